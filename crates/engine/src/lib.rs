//! The rules of Plot Speaks, with no I/O, clocks, threads or English sentences.
//!
//! There are two types to learn. A [`Host`] runs a sitting, from the menu to the farewell. Give it
//! an [`Input`] and it returns a [`Turn`]: the [`Event`]s to tell the players, and what it expects
//! next. The `plotspeaks-dialogue` crate makes inputs from English, and English from turns.
//!
//! ```
//! use plotspeaks_engine::{Host, Letter, Lexicon, Options, Pack, Reading, Utterance};
//!
//! let words = Lexicon::english();
//! let mut options = Options::default();
//! options.players = vec!["Sam".into()];
//! options.skip_intro = true;
//! options.packs.push(Pack::parse("animal: otter", &words)?);
//!
//! let mut host = Host::new(&words, options);
//! host.start();
//! let guess = Reading::Letter { letter: Letter::try_from('t')?, word: None };
//! let turn = host.step(Utterance::typed([guess]).into());
//! assert_eq!(turn.scene.puzzle.board.as_deref(), Some("_TT__"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The whole sitting is a serde value ([`State`]), and all randomness comes from
//! [`Options::seed`]. To add a game, implement [`Game`].
#![warn(missing_docs)]

mod any_game;
mod deal;
mod event;
mod game;
mod host;
mod input;
pub mod ladder;
mod letter;
pub mod letters;
mod lexicon;
mod pack;
mod text;
mod turn;

pub use deal::{Day, Deal, Level, UnknownLevel};
pub use event::{Cue, Event, HostEvent, Player};
pub use game::{Game, GameId, Outcome, Score, Table};
pub use host::{Host, Memory, Options, RestoreError, State};
pub use input::{Choice, Command, Form, Input, Place, Reading, Source, Step, Utterance};
pub use letter::{Letter, NotALetter};
pub use lexicon::Lexicon;
pub use pack::{Fault, Pack, PackError};
pub use text::{decode_text, number_words};
pub use turn::{
    Delivery, Expectation, Expects, Feedback, Moves, Record, RoundResult, Scene, Turn, Uptake, View, Wait,
};
