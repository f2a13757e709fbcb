//! One module for each command that is not a game.

mod doctor;
mod hear;
pub mod pack;
pub mod records;
mod say;
pub mod setup;

use crate::{
    cli::{Cli, Command, PackCommand, Play},
    kiosk::Operator,
    launch::{self, Environment},
    storage::{Folder, Settings},
    terminal,
};
use plotspeaks_dialogue::Narrator;
use plotspeaks_speech::Store;

pub fn run(cli: Cli) -> anyhow::Result<()> {
    let folder = Folder::new(cli.data_folder());
    let environment =
        Environment { settings: Settings::load(&folder), store: Store::new(cli.models_folder()), folder };
    match cli.command.unwrap_or(Command::Play(Play::default())) {
        Command::Play(play) => launch::play(play, None, environment),
        Command::Kiosk { play, config } => {
            let usual = Some(environment.folder.file("kiosk.toml")).filter(|path| path.exists());
            let operator = config.or(usual).map_or(Ok(Operator::default()), |path| Operator::load(&path))?;
            launch::play(play, Some(operator), environment)
        }
        Command::Setup { also } => setup::run(&environment, &also),
        Command::Doctor { quick } => doctor::run(&environment, quick),
        Command::Hear { files, expect, from } => hear::run(&environment, files, expect, from),
        Command::Say { text, out, spell, voice } => {
            say::run(&environment, &text, &out, spell, voice.as_deref())
        }
        Command::Pack(PackCommand::Check { file }) => pack::check(&file, &environment.settings.lexicon()),
        Command::Stats => records::stats(&environment.folder),
        Command::Feedback { csv } => records::feedback(&environment.folder, csv),
        Command::Script => Ok(terminal::print(Narrator::english_source().trim_end())?),
    }
}
