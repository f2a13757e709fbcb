//! Resolves flags, settings and the operator's file into one way to play.

use crate::{
    cli::Play,
    commands::pack,
    kiosk::{self, Operator},
    sitting::{Keeper, Sitting},
    storage::{Folder, Journal, SaveFile, Settings, day_of, read_text, today},
    typed, voice,
    voice::Waits,
    window,
};
use anyhow::{Context, ensure};
use plotspeaks_dialogue::Narrator;
use plotspeaks_engine::{GameId, Host, Options};
use plotspeaks_speech::Store;
use std::{
    hash::{BuildHasher, RandomState},
    time::Duration,
};

/// What every command starts from.
#[derive(Clone)]
pub struct Environment {
    pub folder: Folder,
    pub store: Store,
    pub settings: Settings,
}

/// A sitting that is ready to begin, and what its front end needs.
pub struct Launch {
    pub environment: Environment,
    pub sitting: Sitting,
    pub waits: Waits,
    pub json: bool,
}

pub fn play(play: Play, operator: Option<Operator>, environment: Environment) -> anyhow::Result<()> {
    let Environment { folder, settings, .. } = &environment;
    let lexicon = settings.lexicon();
    let narrator = narrator(&environment, operator.as_ref())?;
    let mut host = Host::new(&lexicon, options(&play, operator.as_ref(), settings)?);
    let keeper = match operator {
        Some(_) => Keeper {
            save: None,
            history: None,
            feedback: Some(Journal::feedback(folder, Some(kiosk::FEEDBACK_BYTES))),
        },
        None => Keeper {
            save: Some(SaveFile::open(folder, &mut host)),
            history: Some(Journal::history(folder)),
            feedback: Some(Journal::feedback(folder, None)),
        },
    };
    let waits = operator.map_or(Waits::ATTENDED, |operator| Waits {
        long: Duration::from_secs(operator.quiet_seconds.get().into()),
        last: Duration::from_secs(operator.warning_seconds.get().into()),
        unattended: true,
    });
    let launch =
        Launch { environment, sitting: Sitting::new(host, narrator, keeper), waits, json: play.json };
    if play.text {
        typed::run(launch)
    } else if play.no_window || !window::has_display() {
        voice::run_in_terminal(launch)
    } else {
        window::run(launch)
    }
}

fn options(play: &Play, operator: Option<&Operator>, settings: &Settings) -> anyhow::Result<Options> {
    let mut options = Options::default();
    options.seed = play.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    options.game = play.game.map(GameId::from);
    options.players = play.players.clone().map(|players| players.0).unwrap_or_default();
    options.skip_intro = play.skip_intro;
    options.level = play.level.unwrap_or(settings.level);
    options.today = Some(day_of(today()));
    options.daily = play.daily;
    options.fresh = play.fresh;
    let lexicon = settings.lexicon();
    if let Some(path) = &play.pack {
        let pack = pack::load(path, &lexicon)?;
        let game = pack.game();
        ensure!(
            options.game.as_ref().is_none_or(|chosen| *chosen == game),
            "{} is a pack for the other game; use `play {game}`",
            path.display()
        );
        options.game = Some(game);
        options.packs.push(pack);
    }
    if let Some(operator) = operator {
        options.unattended = true;
        options.games = operator.games.iter().map(|&game| game.into()).collect();
        options.round_length = operator.round_length.map(usize::from);
        for path in &operator.packs {
            options.packs.push(pack::load(path, &lexicon)?);
        }
    }
    Ok(options)
}

fn narrator(environment: &Environment, operator: Option<&Operator>) -> anyhow::Result<Narrator> {
    let Environment { folder, settings, .. } = environment;
    let mut narrator = Narrator::english();
    let named = !settings.script.as_os_str().is_empty();
    let path = folder.file(if named { settings.script.clone() } else { "script.toml".into() });
    if named || path.exists() {
        narrator = narrator
            .with_script(&read_text(&path)?)
            .with_context(|| format!("the script {} has faults", path.display()))?;
        if let missing @ [_, ..] = narrator.inherited_lines() {
            let some = missing[..missing.len().min(5)].join(", ");
            folder.warn(format!(
                "the script {} is missing {} of the lines, which keep their built-in words: {some}",
                path.display(),
                missing.len()
            ));
        }
    }
    Ok(match operator.filter(|operator| !operator.greeting.trim().is_empty()) {
        Some(operator) => narrator.with_greeting(&operator.greeting),
        None => narrator,
    })
}
