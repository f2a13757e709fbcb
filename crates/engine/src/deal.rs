//! What a game is told when it deals a pack.

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use serde::{Deserialize, Serialize};
use std::{collections::HashMap, fmt, str::FromStr};

/// How hard a pack should be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are the levels")]
pub enum Level {
    Easy,
    #[default]
    Normal,
    Hard,
}

/// Text that names no [`Level`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no level {0:?}; use easy, normal or hard")]
pub struct UnknownLevel(String);

impl Level {
    /// Every level, from the easiest.
    pub const ALL: &[Level] = &[Level::Easy, Level::Normal, Level::Hard];
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Level::Easy => "easy",
            Level::Normal => "normal",
            Level::Hard => "hard",
        })
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Self, UnknownLevel> {
        let named = |level: &&Level| level.to_string().eq_ignore_ascii_case(text);
        Level::ALL.iter().find(named).copied().ok_or_else(|| UnknownLevel(text.to_owned()))
    }
}

/// A date, as the number of days since 1 January 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(pub i32);

/// A request for a pack, with the seeded randomness to fill it.
#[derive(Debug)]
pub struct Deal<'a> {
    rng: ChaCha8Rng,
    level: Level,
    length: Option<usize>,
    played: HashMap<&'a str, usize>,
}

impl<'a> Deal<'a> {
    /// A deal for players who have seen no puzzle yet.
    pub fn new(seed: u64, level: Level) -> Self {
        Deal { rng: ChaCha8Rng::seed_from_u64(seed), level, length: None, played: HashMap::new() }
    }

    pub(crate) fn after(mut self, played: &'a [String]) -> Self {
        self.played = played.iter().map(String::as_str).zip(0..).collect();
        self
    }

    pub(crate) fn of_length(mut self, length: Option<usize>) -> Self {
        self.length = length;
        self
    }

    /// The level asked for.
    pub fn level(&self) -> Level {
        self.level
    }

    /// How many puzzles to deal, given the game's `usual` number.
    pub fn length(&self, usual: usize) -> usize {
        self.length.unwrap_or(usual).clamp(1, crate::pack::MOST_PUZZLES)
    }

    /// When the puzzle with this [key](crate::Game::key) was last played: greater is more recent,
    /// and `None` is never.
    pub fn last_played(&self, key: &str) -> Option<usize> {
        self.played.get(key).copied()
    }

    /// A random number below `bound`; 0 if `bound` is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        // Reduced here, not by the library, whose sampling may change and take the daily pack along.
        (self.random() % bound.max(1) as u64) as usize
    }

    pub(crate) fn random(&mut self) -> u64 {
        self.rng.random()
    }
}

/// Which of `stages` stages the puzzle at `index` of `length` belongs to.
pub(crate) fn stage(index: usize, length: usize, stages: usize) -> usize {
    (2 * index + 1) * stages / (2 * length)
}
