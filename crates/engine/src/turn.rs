//! The host's answer to one input. Nothing here holds a secret of an unfinished puzzle.

use crate::{Day, Event, GameId, Letter, Level, Player};
use serde::{Deserialize, Serialize};

/// One turn of the narrator.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// What to say, in order, with the question last. Empty when the input was ignored.
    pub events: Vec<Event>,
    /// What should come next.
    pub expectation: Expectation,
    /// The table as it now stands.
    pub scene: Scene,
    /// What became of the input.
    pub uptake: Uptake,
    /// How to say it.
    pub delivery: Delivery,
    /// Things to keep.
    pub records: Vec<Record>,
}

/// What became of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Uptake {
    /// It was a move, an answer or a command.
    Acted,
    /// It was thinking aloud or small talk.
    Humoured,
    /// It was unclear, or may not have been meant for the game.
    Doubted,
    /// It was passed over in silence, as while paused.
    Ignored,
}

/// How the players want to be spoken to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Delivery {
    /// Steps faster (or, below zero, slower) than the usual rate, from -3 to 3.
    pub pace: i8,
    /// Steps louder (or quieter) than the usual volume, from -3 to 3.
    pub volume: i8,
    /// Picks among a line's variants. It depends only on the seed and the number of turns.
    pub variant: u64,
}

/// The kind of answer that a turn asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Expects {
    /// A guess in Letter by Letter.
    Letter,
    /// The next word of a ladder.
    Rung,
    /// A move in a game of your own.
    Move,
    /// A word, letter by letter.
    Spelling,
    /// A confirmation, or the reply to an offer.
    YesNo,
    /// One side of an either-or.
    Choice,
    /// A game.
    #[default]
    Menu,
    /// The reply to the how-to-play's offer, or to one of its beats.
    Intro,
    /// A name or two.
    Name,
    /// A rating.
    Stars,
    /// Free text.
    Comment,
    /// A command that ends the pause.
    Paused,
    /// A visitor to a kiosk.
    Wake,
    /// The sitting is over.
    Nothing,
}

/// The kind of move that the open puzzle takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moves {
    /// Letters, and tries at a whole answer.
    Letters,
    /// Chains of words.
    Rungs,
    /// Any words.
    Words,
}

/// How long to wait before sending [`Input::Silence`](crate::Input::Silence).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wait {
    /// A few seconds, after a check-in.
    Short,
    /// About 45 seconds.
    #[default]
    Long,
    /// About 20 seconds, after a kiosk's warning.
    Last,
    /// Silence changes nothing.
    Forever,
}

/// What a recogniser may know: public facts only.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expectation {
    /// The kind of answer asked for.
    pub expects: Expects,
    /// The moves that are possible too, since a clear move overrides a question.
    pub moves: Option<Moves>,
    /// How many letters the answer, or each rung, has.
    pub length: Option<usize>,
    /// Every legal next rung, whether or not it leads anywhere.
    pub rungs: Vec<String>,
    /// The letter that is being confirmed.
    pub confirming: Option<Letter>,
    /// The letter that the player has just denied saying.
    pub denied: Option<Letter>,
    /// How long to wait.
    pub wait: Wait,
}

impl Expectation {
    /// Expects `expects`, with the moves that go with it.
    pub fn of(expects: Expects) -> Self {
        let moves = match expects {
            Expects::Letter => Some(Moves::Letters),
            Expects::Rung => Some(Moves::Rungs),
            Expects::Move => Some(Moves::Words),
            _ => None,
        };
        Expectation { expects, moves, ..Self::default() }
    }
}

/// The table, for a screen or another program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scene {
    /// The games on offer.
    pub menu: Vec<GameId>,
    /// The game being played.
    pub game: Option<GameId>,
    /// The number of the current or just-finished puzzle, from 1.
    pub number: Option<usize>,
    /// How many puzzles the round has.
    pub puzzles: usize,
    /// Whether that puzzle is over.
    pub over: bool,
    /// The round's points so far.
    pub total: u32,
    /// Everyone playing.
    pub players: Vec<Player>,
    /// Whose turn it is.
    pub player: Option<Player>,
    /// The level of the next deal.
    pub level: Level,
    /// The puzzle itself.
    pub puzzle: View,
}

/// What can be seen of a puzzle. Each game fills the fields that it has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    /// The category.
    pub category: Option<String>,
    /// Lamps still lit.
    pub lamps: Option<u8>,
    /// Capitals and `_`, with one space between words.
    pub board: Option<String>,
    /// Letters tried that are not there.
    pub misses: Vec<Letter>,
    /// The ladder so far, from its start word.
    pub ladder: Option<Vec<String>>,
    /// The ladder's end word.
    pub target: Option<String>,
    /// The ladder's par, once it is over.
    pub par: Option<usize>,
}

/// Something worth keeping after the sitting.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Record {
    /// A round reached its ending with at least one puzzle played.
    Round(RoundResult),
    /// The players left feedback.
    Feedback(Feedback),
}

/// How a round went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RoundResult {
    /// The game.
    pub game: GameId,
    /// The names that were known. Empty at a kiosk.
    pub players: Vec<String>,
    /// The level asked for.
    pub level: Level,
    /// The date of the daily pack, if it was that.
    pub daily: Option<Day>,
    /// The points.
    pub total: u32,
    /// Puzzles solved, lost or given up.
    pub played: usize,
    /// Puzzles solved.
    pub solved: usize,
}

/// What the players said of the game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Feedback {
    /// The game they had played.
    pub game: Option<GameId>,
    /// The names that were known. Empty at a kiosk.
    pub players: Vec<String>,
    /// Stars out of five.
    pub stars: Option<u8>,
    /// Anything wrong or confusing.
    pub problems: Option<String>,
    /// Anything for the makers.
    pub message: Option<String>,
}
