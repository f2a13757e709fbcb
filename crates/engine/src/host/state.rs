//! Everything a sitting knows, as serde values.

use super::{Memory, Options};
use crate::{Day, Delivery, Event, Feedback, GameId, Level, Player, Score};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Round {
    pub game: GameId,
    pub level: Level,
    pub daily: Option<Day>,
    pub names: Vec<Option<String>>,
    /// The puzzles as dealt.
    pub pack: Arc<Vec<Value>>,
    pub index: usize,
    /// The puzzle at `index`, with its progress.
    pub puzzle: Value,
    pub progress: Progress,
    pub seat: usize,
    /// One entry for each puzzle played; `None` if it was not solved.
    pub scores: Vec<Option<Score>>,
    /// The ending comes as soon as this puzzle is over.
    pub wrapping_up: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Progress {
    Untouched,
    Begun,
    Over,
    Skipped,
}

impl Round {
    pub fn total(&self) -> u32 {
        self.scores.iter().flatten().fold(0, |sum, score| sum.saturating_add(score.points))
    }

    pub fn number(&self) -> usize {
        self.index.saturating_add(1)
    }

    pub fn is_on_last(&self) -> bool {
        self.number() >= self.pack.len()
    }
}

/// The question that the sitting is at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Phase {
    Waiting,
    Menu,
    ResumeOffer { game: GameId },
    IntroOffer,
    Intro { beat: u8 },
    Name { retried: bool },
    AnyoneElse,
    Playing,
    FinishOrGiveUp,
    ConfirmQuit,
    Between,
    Another,
    FeedbackOffer,
    Stars,
    Problems,
    Message,
    MenuOrAgain,
    Gone,
}

impl Phase {
    pub fn is_in_puzzle(&self) -> bool {
        matches!(self, Phase::Playing | Phase::FinishOrGiveUp | Phase::ConfirmQuit)
    }

    pub fn is_in_round(&self) -> bool {
        self.is_in_puzzle() || *self == Phase::Between
    }

    pub fn is_after_ending(&self) -> bool {
        use Phase::*;
        matches!(self, Another | FeedbackOffer | Stars | Problems | Message | MenuOrAgain)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Pause {
    Asked,
    /// Brought on by silence, so any clear move ends it.
    Idle,
}

/// A whole sitting at one turn. A host [restored](crate::Host::restore) from it plays on exactly
/// as the original would. It holds the answers, so store it but do not show it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub(super) version: u32,
    pub(super) options: Options,
    pub(super) memory: Memory,
    pub(super) phase: Phase,
    pub(super) pause: Option<Pause>,
    pub(super) game: Option<GameId>,
    pub(super) round: Option<Round>,
    /// Empty until the name question has been settled.
    pub(super) names: Vec<Option<String>>,
    pub(super) level: Level,
    pub(super) daily: bool,
    pub(super) intro_offered: Vec<GameId>,
    pub(super) resume_declined: Vec<GameId>,
    pub(super) feedback: Feedback,
    pub(super) delivery: Delivery,
    /// The last turn that told something, without its question, for "repeat that".
    pub(super) last_said: Vec<Event>,
    pub(super) last_variant: u64,
    pub(super) was_unclear: bool,
    pub(super) was_silent: bool,
    pub(super) deals: u64,
    pub(super) turns: u64,
}

impl State {
    pub(super) const VERSION: u32 = 1;

    pub(super) fn new(options: Options, memory: Memory) -> Self {
        State {
            version: Self::VERSION,
            memory,
            phase: if options.unattended { Phase::Waiting } else { Phase::Menu },
            pause: None,
            game: None,
            round: None,
            names: options.players.iter().take(2).map(|name| super::names::tidy(name)).collect(),
            level: options.level,
            daily: options.daily,
            intro_offered: Vec::new(),
            resume_declined: Vec::new(),
            feedback: Feedback::default(),
            delivery: Delivery::default(),
            last_said: Vec::new(),
            last_variant: 0,
            was_unclear: false,
            was_silent: false,
            deals: 0,
            turns: 0,
            options,
        }
    }

    pub(super) fn known_names(&self) -> Vec<String> {
        self.names.iter().flatten().cloned().collect()
    }

    /// The seats as they may be stored. A kiosk stores no names.
    pub(super) fn names_to_keep(&self) -> Vec<Option<String>> {
        if self.options.unattended { vec![None; self.names.len()] } else { self.names.clone() }
    }

    pub(super) fn names_on_record(&self) -> Vec<String> {
        self.names_to_keep().into_iter().flatten().collect()
    }

    pub(super) fn players(&self) -> Vec<Player> {
        self.names.iter().zip(1..).map(|(name, seat)| Player { seat, name: name.clone() }).collect()
    }

    pub(super) fn seat(&self) -> usize {
        self.round.as_ref().map_or(0, |round| round.seat) % self.names.len().max(1)
    }

    /// Whose turn it is, when there are two to tell apart.
    pub(super) fn one_of_two(&self) -> Option<Player> {
        self.players().into_iter().nth(self.seat()).filter(|_| self.names.len() > 1)
    }
}
