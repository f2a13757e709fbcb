//! People's own packs: read in either format, then checked.

mod check;
mod lines;
mod native;

use crate::{GameId, Lexicon, any_game::store, ladder, letters, text};
use serde::{Deserialize, Serialize};
use std::{fmt, sync::Arc};

pub(crate) const MOST_PUZZLES: usize = 500;
/// In characters. A fault may quote its file, and a line can be as long as the file.
const LONGEST_FAULT: usize = 600;

/// A checked pack of puzzles for one game.
///
/// ```
/// use plotspeaks_engine::{Lexicon, Pack};
///
/// let words = Lexicon::english();
/// let pack = Pack::parse("cold to warm || head to tail", &words).unwrap();
/// assert_eq!(pack.ladders()[0].par(), 4);
///
/// let error = Pack::parse("cold to warm\nhead to toe", &words).unwrap_err();
/// assert_eq!(error.faults()[0].line, Some(2));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pack {
    title: Option<String>,
    letters: Arc<Vec<letters::Puzzle>>,
    ladders: Arc<Vec<ladder::Puzzle>>,
}

/// One thing wrong with a pack.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The line it is on, from 1, unless it concerns the whole file.
    pub line: Option<usize>,
    /// The cause and the remedy.
    pub message: String,
}

/// Everything wrong with a pack. It displays one fault a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"))]
pub struct PackError(Vec<Fault>);

/// A pack as written, not yet checked.
#[derive(Default)]
struct Draft {
    title: Option<String>,
    entries: Vec<(usize, Entry)>,
    faults: Vec<Fault>,
}

enum Entry {
    Letters { category: String, answer: String, aliases: Vec<String> },
    Ladder { start: String, end: String, par: Option<usize>, example: Option<Vec<String>> },
}

impl Pack {
    /// The largest pack file, in bytes.
    pub const MOST_BYTES: usize = 1_000_000;

    /// Reads a pack, in TOML or the one-line form, from text or from a file's bytes in any common
    /// encoding.
    ///
    /// # Errors
    /// Every fault found, each with its line.
    pub fn parse(source: impl AsRef<[u8]>, lexicon: &Lexicon) -> Result<Pack, PackError> {
        let bytes = source.as_ref();
        let whole = |message: &str| Err(PackError(vec![Fault { line: None, message: message.into() }]));
        if bytes.len() > Self::MOST_BYTES {
            return whole("the file is over 1 MB, the most that a pack can be; split it into smaller packs");
        }
        let text = text::decode_text(bytes);
        if text.contains('\0')
            || [b"PK\x03\x04".as_slice(), b"{\\rtf", b"%PDF"].iter().any(|magic| bytes.starts_with(magic))
        {
            return whole("this is not a plain text file; save it as text (.txt) and try again");
        }
        let text: String = text.chars().filter_map(plain_character).collect();
        let draft = if native::is_toml(&text) { native::read(&text) } else { lines::read(&text) };
        check::check(draft, lexicon)
    }

    /// The game it is for.
    pub fn game(&self) -> GameId {
        if self.letters.is_empty() { GameId::LADDER } else { GameId::LETTERS }
    }

    /// Its title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Its puzzles, if it is for Letter by Letter.
    pub fn letters(&self) -> &[letters::Puzzle] {
        &self.letters
    }

    /// Its puzzles, if it is for Word Ladder.
    pub fn ladders(&self) -> &[ladder::Puzzle] {
        &self.ladders
    }

    pub(crate) fn puzzles(&self) -> Vec<serde_json::Value> {
        self.letters.iter().map(store).chain(self.ladders.iter().map(store)).collect()
    }
}

/// Undoes what word processors do to spaces and marks. Quotes are left to each format.
fn plain_character(c: char) -> Option<char> {
    match c {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => None,
        '\n' | '\t' => Some(c),
        '：' => Some(':'),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    }
}

impl PackError {
    /// The faults, in the order of their lines.
    pub fn faults(&self) -> &[Fault] {
        &self.0
    }
}

impl Fault {
    fn at(line: usize, message: impl Into<String>) -> Self {
        let printable = |c: char| if c.is_control() { ' ' } else { c };
        let message = message.into().chars().take(LONGEST_FAULT).map(printable).collect();
        Fault { line: Some(line), message }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}
