//! Breaks a turn into phrases that are synthesised one at a time, so that speech can start early.

use std::time::Duration;

/// A first sentence of more words than this is broken at a comma, to start sooner.
const LONG_OPENING: usize = 7;
/// The model's time and memory grow quickly with a phrase's length, so endless text is cut.
const BREATH: usize = 20;
/// After this many words, a comma ends the phrase.
const LONG_CLAUSE: usize = 9;
/// The voice hurries through a longer list.
const LIST_ITEMS: usize = 5;

/// A stretch of what is to be said.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    /// Plain words and punctuation. Nothing in it is markup.
    Words(String),
    /// One letter, by its name.
    Letter(char),
    /// Letters, slowly.
    Spelling(String),
    /// The gap between the items of a list.
    Beat,
}

impl Piece {
    /// Reads a caption's conventions back: a capital alone is a letter, "C-A-T" is a spelling, and
    /// commas between single words are the beats of a list.
    pub fn from_caption(caption: &str) -> Vec<Piece> {
        let words: Vec<_> = caption.split_whitespace().collect();
        let is_item =
            |at: Option<usize>| at.and_then(|at| words.get(at)).is_some_and(|word| word.ends_with(','));
        let mut pieces = Vec::new();
        for (at, word) in words.iter().enumerate() {
            let bare = word.trim_end_matches(|c: char| c.is_ascii_punctuation());
            let marks = &word[bare.len()..];
            let is_letters = bare.split('-').all(|part| matches!(part.as_bytes(), [b'A'..=b'Z']));
            // "A lamp" and "I think" are words; "A is", "I as in" and "No A," are letters.
            let next = words.get(at + 1).copied().unwrap_or("is");
            let starts_sentence = at == 0 || words[at - 1].ends_with(['.', '!', '?']);
            let is_word = marks.is_empty()
                && !["is", "as", "appears", "and", "completes", "finishes"].contains(&next)
                && (bare == "I" || bare == "A" && starts_sentence);
            let piece = match bare.chars().next() {
                Some(letter) if is_letters && bare.len() == 1 && !is_word => Piece::Letter(letter),
                Some(_) if is_letters && bare.len() > 1 => Piece::Spelling(bare.into()),
                _ => Piece::Words(format!(" {bare}")),
            };
            let is_beat = marks == "," && is_item(at.checked_sub(1)) && !matches!(piece, Piece::Spelling(_));
            for piece in [piece, if is_beat { Piece::Beat } else { Piece::Words(marks.into()) }] {
                match (pieces.last_mut(), piece) {
                    (Some(Piece::Words(text)), Piece::Words(more)) => text.push_str(&more),
                    (_, piece) => pieces.push(piece),
                }
            }
        }
        pieces
    }
}

/// What is synthesised in one go.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Phrase {
    pub(super) units: Vec<Unit>,
    /// Letters and lists are said slowly and evenly.
    pub(super) careful: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Unit {
    Words(String),
    Letter(char),
    Mark(char),
}

impl Phrase {
    /// Its words, in lower case, with letters standing alone.
    pub fn words(&self) -> Vec<String> {
        let words = |unit: &Unit| match unit {
            Unit::Words(words) => words.split_whitespace().map(str::to_lowercase).collect(),
            Unit::Letter(letter) => vec![letter.to_string()],
            Unit::Mark(_) => Vec::new(),
        };
        self.units.iter().flat_map(words).collect()
    }

    /// Whether a sentence ends with it.
    pub fn ends_sentence(&self) -> bool {
        matches!(self.units.last(), Some(Unit::Mark('.' | '!' | '?')))
    }

    /// Whether it is a question whose pitch should rise. "Which…" and "this or that" fall.
    pub(super) fn rises(&self) -> bool {
        let falls = |word: &String| ["what", "what's", "which", "how", "who", "or"].contains(&word.as_str());
        self.units.last() == Some(&Unit::Mark('?')) && !self.words().iter().any(falls)
    }

    /// The silence that follows it.
    pub(super) fn pause(&self) -> Duration {
        Duration::from_millis(match self.units.last() {
            _ if self.ends_sentence() => 280,
            _ if self.careful => 240,
            Some(Unit::Mark(':' | ';')) => 190,
            _ => 110,
        })
    }
}

#[derive(Default)]
struct Builder {
    done: Vec<Phrase>,
    open: Phrase,
    beats: usize,
}

impl Builder {
    fn close(&mut self) {
        self.beats = 0;
        let phrase = std::mem::take(&mut self.open);
        self.done.extend((!phrase.units.is_empty()).then_some(phrase));
    }

    fn mark(&mut self, mark: char) {
        // A mark after a spelling belongs to that spelling.
        let phrase = if self.open.units.is_empty() { self.done.last_mut() } else { Some(&mut self.open) };
        if let Some(phrase) = phrase {
            phrase.units.pop_if(|unit| matches!(unit, Unit::Mark(_)));
            phrase.units.push(Unit::Mark(mark));
        }
        if mark != ',' || self.open.words().len() >= LONG_CLAUSE && !self.open.careful {
            self.close();
        }
    }

    fn words(&mut self, text: &str) {
        let is_mark = |c: char| ".,;:!?".contains(c);
        for clause in text.split_inclusive(is_mark) {
            let words = clause.trim_end_matches(is_mark);
            let all: Vec<_> = words
                .split_whitespace()
                .filter(|word| word.contains(|c: char| c.is_alphanumeric() || c == '&'))
                .collect();
            for group in all.chunks(BREATH) {
                if self.open.words().len() + group.len() > 2 * BREATH {
                    self.close();
                }
                self.open.units.push(Unit::Words(group.join(" ")));
            }
            clause[words.len()..].chars().for_each(|mark| self.mark(mark));
        }
    }
}

/// The phrases of `pieces`, in order.
pub fn phrases(pieces: &[Piece]) -> Vec<Phrase> {
    let mut builder = Builder::default();
    for piece in pieces {
        match piece {
            Piece::Words(text) => builder.words(text),
            Piece::Letter(letter) => builder.open.units.push(Unit::Letter(letter.to_ascii_lowercase())),
            Piece::Beat => {
                builder.open.careful = true;
                builder.mark(',');
                builder.beats += 1;
                if builder.beats == LIST_ITEMS {
                    builder.close();
                    builder.open.careful = true;
                }
            }
            Piece::Spelling(word) => {
                builder.close();
                let letters: Vec<_> =
                    word.to_ascii_lowercase().chars().filter(char::is_ascii_lowercase).collect();
                for group in letters.chunks(LIST_ITEMS + 2) {
                    let units =
                        group.iter().flat_map(|&letter| [Unit::Letter(letter), Unit::Mark(',')]).collect();
                    builder.done.push(Phrase { units, careful: true });
                }
            }
        }
    }
    builder.close();
    let mut phrases = builder.done;
    if let Some(first) =
        phrases.first_mut().filter(|first| first.words().len() > LONG_OPENING && !first.careful)
    {
        let long_enough =
            |at: usize| Phrase { units: first.units[..at].to_vec(), careful: false }.words().len() > 1;
        if let Some(at) =
            (1..first.units.len() - 1).find(|&at| first.units[at] == Unit::Mark(',') && long_enough(at))
        {
            let rest = Phrase { units: first.units.split_off(at + 1), careful: false };
            phrases.insert(1, rest);
        }
    }
    phrases
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(pieces: &[Piece]) -> Vec<String> {
        phrases(pieces).iter().map(|phrase| phrase.words().join(" ")).collect()
    }

    #[test]
    fn a_long_opening_starts_with_its_first_clause() {
        let text = Piece::Words(", and a lamp goes out, leaving six. Your guess?".into());
        assert_eq!(
            split(&[Piece::Words("No ".into()), Piece::Letter('Q'), text]),
            ["no q", "and a lamp goes out leaving six", "your guess"]
        );
    }

    #[test]
    fn a_caption_tells_letters_from_words() {
        let letters = |caption| {
            Piece::from_caption(caption)
                .into_iter()
                .filter(|piece| !matches!(piece, Piece::Words(_)))
                .collect::<Vec<_>>()
        };
        assert_eq!(
            letters("A lamp, I think. Yes, A is first. No I."),
            [Piece::Letter('A'), Piece::Letter('I')]
        );
        assert_eq!(letters("From cat, C-A-T, to dog."), [Piece::Spelling("C-A-T".into())]);
    }

    #[test]
    fn a_spelling_stands_alone_and_takes_the_mark_after_it() {
        let pieces = [
            Piece::Words("To dog, ".into()),
            Piece::Spelling("DOG".into()),
            Piece::Words(". Next word?".into()),
        ];
        assert_eq!(split(&pieces), ["to dog", "d o g", "next word"]);
        assert!(phrases(&pieces)[1].ends_sentence());
    }
}
