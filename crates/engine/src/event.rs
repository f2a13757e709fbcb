//! What comes out of the engine: things to tell the players, as plain values.

use crate::{Command, GameId, Level, ladder::LadderEvent, letters::LettersEvent};
use serde::{Deserialize, Serialize};

/// One thing to tell or ask the players. Each is one sentence, unless its comment says otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// From the host, in any game.
    Host(HostEvent),
    /// From Letter by Letter.
    Letters(LettersEvent),
    /// From Word Ladder.
    Ladder(LadderEvent),
    /// From a game of your own.
    Cue(Cue),
}

/// A line of your own game's script, by its name, with the values of its placeholders.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cue {
    /// The line's key in the game's section of the script.
    pub line: String,
    /// Placeholder names and their text.
    pub values: Vec<(String, String)>,
}

impl Cue {
    /// The line called `line`.
    pub fn new(line: impl Into<String>) -> Self {
        Cue { line: line.into(), values: Vec::new() }
    }

    /// Fills the placeholder `name`.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.values.push((name.to_owned(), value.to_string()));
        self
    }
}

/// Someone at the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Player {
    /// 1 or 2.
    pub seat: usize,
    /// Their name, if it is known.
    pub name: Option<String>,
}

/// What the host says, whatever the game. Variants that begin with `Ask` are questions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it; comments mark the exceptions")]
pub enum HostEvent {
    Welcome,
    AskGame {
        games: Vec<GameId>,
    },
    Describe {
        game: GameId,
    },
    LevelSet {
        level: Level,
    },
    DailySet,
    Unfinished {
        game: GameId,
        puzzle: usize,
        total: u32,
    },
    AskResume,
    AskIntro,
    /// Two sentences. `beat` is 1 to 3.
    Intro {
        beat: u8,
    },
    AskCheckIn {
        beat: u8,
    },
    /// The welcome to a game and its scene: two sentences.
    ColdOpen {
        names: Vec<String>,
    },
    AskName,
    AskSecondName,
    Greet {
        names: Vec<String>,
    },
    /// More than two names were given.
    TwoTeams {
        names: Vec<String>,
    },
    Nameless,
    AskAnyoneElse,
    Renamed {
        name: String,
    },
    /// The prompt for a move. It names the player when there are two.
    AskMove {
        player: Option<Player>,
    },
    Points {
        points: u32,
        total: u32,
    },
    AskGoOn,
    AskFinish,
    Finishing,
    AskQuit,
    Total {
        total: u32,
        played: usize,
        outstanding: bool,
    },
    NonePlayed,
    Best {
        title: String,
        points: u32,
    },
    AskAnother,
    NewRound,
    AskFeedback,
    AskStars,
    AskProblems,
    AskMessage,
    FeedbackKept,
    Thanks,
    AskMenuOrAgain,
    Farewell,
    /// Two sentences, and no question. `idle` means that silence caused it.
    Paused {
        idle: bool,
    },
    Resumed,
    StillThere,
    /// A kiosk is about to forget its visitor.
    LeavingSoon {
        paused: bool,
    },
    Unclear,
    TakeYourTime,
    Acknowledged,
    /// What can be said for a move.
    MoveHelp,
    /// What else can be said in a puzzle.
    CommandHelp,
    /// What can be said to the pending question.
    ReplyHelp {
        expects: crate::Expects,
    },
    Score {
        total: u32,
        played: usize,
    },
    WhoseTurn {
        player: Option<Player>,
    },
    Adjusted {
        change: Command,
    },
    AtLimit,
    /// A command that means nothing just now.
    NotNow,
}

impl From<HostEvent> for Event {
    fn from(event: HostEvent) -> Self {
        Event::Host(event)
    }
}

impl From<LettersEvent> for Event {
    fn from(event: LettersEvent) -> Self {
        Event::Letters(event)
    }
}

impl From<LadderEvent> for Event {
    fn from(event: LadderEvent) -> Self {
        Event::Ladder(event)
    }
}

impl From<Cue> for Event {
    fn from(cue: Cue) -> Self {
        Event::Cue(cue)
    }
}
