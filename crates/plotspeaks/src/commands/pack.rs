//! `pack check`, and loading packs to play.

use crate::terminal;
use anyhow::{Context, anyhow};
use plotspeaks_dialogue::Narrator;
use plotspeaks_engine::{Lexicon, Pack};
use std::{fs::File, io::Read, path::Path};

pub fn load(path: &Path, lexicon: &Lexicon) -> anyhow::Result<Pack> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(Pack::MOST_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("the pack {} cannot be read; check the path", path.display()))?;
    Pack::parse(bytes, lexicon)
        .map_err(|faults| anyhow!("the pack {} cannot be played:\n{faults}", path.display()))
}

/// The summary leaves out answers, pars and examples, since whoever checks a pack may play it too.
pub fn check(path: &Path, lexicon: &Lexicon) -> anyhow::Result<()> {
    let pack = load(path, lexicon)?;
    if let Some(title) = pack.title() {
        terminal::print(&format!("Title: {title}"))?;
    }
    let letters = pack.letters().iter().map(|puzzle| puzzle.category().to_owned());
    let puzzles: Vec<_> = letters
        .chain(pack.ladders().iter().map(|puzzle| format!("{} to {}", puzzle.start(), puzzle.end())))
        .collect();
    let game = Narrator::english().name_of(&pack.game());
    terminal::print(&format!(
        "{game}, {}, ready to play:",
        super::records::counted(puzzles.len(), "puzzle")
    ))?;
    for (puzzle, number) in puzzles.iter().zip(1..) {
        terminal::print(&format!("{number:4}. {puzzle}"))?;
    }
    Ok(())
}
