//! `save.json`: the puzzles played, and each game's unfinished round.

use super::folder::{Folder, replace};
use plotspeaks_engine::{Host, Memory};
use serde::{Deserialize, Serialize};
use std::{io, path::PathBuf};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Saved<M> {
    version: u32,
    memory: M,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

enum Found {
    Memory(Memory),
    Newer,
    Damaged(String),
}

pub struct SaveFile {
    folder: Folder,
    path: PathBuf,
    /// This sitting's memory when it was last stored.
    stored: Memory,
}

impl SaveFile {
    /// Opens the save in `folder`, and gives `host` what it remembers.
    pub fn open(folder: &Folder, host: &mut Host) -> Self {
        let mut file =
            SaveFile { folder: folder.clone(), path: folder.file("save.json"), stored: Memory::default() };
        let damage = match file.read() {
            Ok(Found::Memory(memory)) => host.remember(memory).err().map(|error| error.to_string()),
            Ok(Found::Damaged(why)) => Some(why),
            Ok(Found::Newer) => {
                folder.warn_newer(&file.path);
                None
            }
            // The first write reports it.
            Err(_) => None,
        };
        if let Some(why) = damage {
            folder.write(|| folder.set_aside(&file.path, &why));
        }
        file.stored = host.memory().clone();
        file
    }

    fn read(&self) -> io::Result<Found> {
        let bytes = match std::fs::read(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(Found::Memory(Memory::default()));
            }
            other => other?,
        };
        if serde_json::from_slice(&bytes).is_ok_and(|found: Versioned| found.version > VERSION) {
            return Ok(Found::Newer);
        }
        // The parser's own message could quote an answer.
        let damaged = |error: serde_json::Error| {
            Found::Damaged(format!("it cannot be read from line {}", error.line()))
        };
        Ok(serde_json::from_slice(&bytes)
            .map_or_else(damaged, |saved: Saved<Memory>| Found::Memory(saved.memory)))
    }

    /// Stores what has changed, on top of whatever another copy of the program has stored meanwhile.
    pub fn store(&mut self, memory: &Memory) {
        let write = || {
            let mut merged = match self.read()? {
                Found::Memory(on_disk) => on_disk,
                Found::Newer => return Ok(()),
                Found::Damaged(why) => {
                    self.folder.set_aside(&self.path, &why).map(|()| self.stored.clone())?
                }
            };
            merged.apply_changes(&self.stored, memory);
            replace(&self.path, &serde_json::to_vec(&Saved { version: VERSION, memory: &merged })?)
        };
        if *memory != self.stored && self.folder.write(write) {
            self.stored = memory.clone();
        }
    }
}
