//! The values that a template can capture.

use super::{
    spelling,
    tokens::{Joint, Token},
    vocabulary::{VOCABULARY, ordinal},
};
use plotspeaks_engine::{Letter, Level, Place, number_words};

/// The furthest place that an edit can name.
const MOST_PLACES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    /// "A", "an" or "the", running straight into the next word.
    Article,
    /// A break before the next word. It takes no token.
    Comma,
    Letter,
    /// A letter that is named only to be ruled out.
    OtherLetter,
    /// A letter in the plural: "any E's".
    Letters,
    Nato,
    /// The one or two words of "as in…".
    Word,
    /// One word, said or spelled.
    Rung,
    Place,
    Name,
    Number,
    Level,
    Text,
    /// Text that must turn out to be a command.
    Command,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Nothing,
    Letter(Letter, Option<String>),
    Word(String),
    Place(Place),
    Name(String),
    Number(usize),
    Level(Level),
    Text(Vec<Token>),
}

impl Slot {
    pub fn named(name: &str) -> Option<Slot> {
        Some(match name {
            "article" => Slot::Article,
            "comma" => Slot::Comma,
            "letter" => Slot::Letter,
            "other_letter" => Slot::OtherLetter,
            "letters" => Slot::Letters,
            "nato" => Slot::Nato,
            "word" => Slot::Word,
            "rung" => Slot::Rung,
            "place" => Slot::Place,
            "name" => Slot::Name,
            "number" => Slot::Number,
            "level" => Slot::Level,
            "text" => Slot::Text,
            "command" => Slot::Command,
            _ => return None,
        })
    }

    /// Every way to read this slot at the start of `tokens`, with how many of them it takes.
    pub fn read(self, tokens: &[Token]) -> Vec<(usize, Value)> {
        let Some(first) = tokens.first() else { return Vec::new() };
        let one = |value: Option<Value>| value.map(|value| (1, value)).into_iter().collect();
        let letters = || spelling::letters_at(tokens).into_iter();
        match self {
            Slot::Article => one(is_article(tokens).then_some(Value::Nothing)),
            Slot::Comma => (first.joint == Joint::Break).then_some((0, Value::Nothing)).into_iter().collect(),
            Slot::Letter => {
                letters().map(|(length, letter, word)| (length, Value::Letter(letter, word))).collect()
            }
            Slot::OtherLetter => letters().map(|(length, ..)| (length, Value::Nothing)).collect(),
            Slot::Nato => {
                letters().filter_map(|(length, _, word)| Some((length, Value::Word(word?)))).collect()
            }
            Slot::Letters => one(plural_letter(first).map(|letter| Value::Letter(letter, None))),
            Slot::Word if first.word.len() < 2 && tokens.len() < 2 || VOCABULARY.closers.has(&first.word) => {
                Vec::new()
            }
            Slot::Word => {
                (1..=tokens.len().min(2)).map(|length| (length, Value::Word(first.word.clone()))).collect()
            }
            Slot::Rung => match spelling::spelled(tokens).filter(|letters| letters.len() > 1) {
                Some(letters) => vec![(tokens.len(), Value::Word(spelling::joined(&letters)))],
                None => one(Some(Value::Word(first.plain()))),
            },
            Slot::Place => {
                places(tokens).into_iter().map(|(length, place)| (length, Value::Place(place))).collect()
            }
            Slot::Name => (1..=tokens.len().min(3))
                .rev()
                .filter_map(|length| Some((length, Value::Name(name(&tokens[..length])?))))
                .collect(),
            Slot::Number => one(number(&first.word).map(Value::Number)),
            Slot::Level => one(level(&first.word).map(Value::Level)),
            Slot::Text | Slot::Command => (1..=tokens.len())
                .rev()
                .map(|length| (length, Value::Text(tokens[..length].to_vec())))
                .collect(),
        }
    }
}

/// "A, B" and "A E" are two letters; "a B" and "an E" are one.
fn is_article(tokens: &[Token]) -> bool {
    let [article, next, ..] = tokens else { return false };
    let fits = match article.word.as_str() {
        "a" => !["a", "e", "i", "o"].contains(&next.word.as_str()),
        other => other == "an" || other == "the",
    };
    fits && next.joint == Joint::Space
}

fn plural_letter(token: &Token) -> Option<Letter> {
    let stem = Token { word: token.word.strip_suffix('s')?.to_owned(), ..token.clone() };
    spelling::letters_at(&[stem]).first().map(|(_, letter, _)| *letter)
}

fn number(word: &str) -> Option<usize> {
    (0..=MOST_PLACES).find(|&n| number_words(n) == word).or(VOCABULARY.numbers.get(word).copied())
}

fn level(word: &str) -> Option<Level> {
    match word {
        "easier" | "simple" | "beginner" | "gentle" => Some(Level::Easy),
        "medium" | "regular" | "standard" => Some(Level::Normal),
        "harder" | "difficult" | "expert" | "tough" => Some(Level::Hard),
        _ => word.parse().ok(),
    }
}

/// "A", "second A", "first letter", "letter two", "middle one".
fn places(tokens: &[Token]) -> Vec<(usize, Place)> {
    let mut found: Vec<_> = spelling::letters_at(tokens)
        .into_iter()
        .map(|(length, letter, _)| (length, Place::Of(letter)))
        .collect();
    let [first, rest @ ..] = tokens else { return found };
    let next = rest.first().map_or("", |token| token.word.as_str());
    let place = match first.word.as_str() {
        "last" | "final" | "end" => Place::Last,
        "middle" => Place::Middle,
        "letter" | "position" | "number" => {
            found.extend(number(next).map(|nth| (2, Place::Nth(nth))));
            return found;
        }
        word => match (1..=MOST_PLACES).find(|&nth| ordinal(nth) == word) {
            Some(nth) => Place::Nth(nth),
            None => return found,
        },
    };
    if ["letter", "one", "position"].contains(&next) {
        found.push((2, place));
    }
    for (length, letter, _) in spelling::letters_at(rest) {
        match place {
            Place::Nth(nth) => found.push((length + 1, Place::NthOf(nth, letter))),
            Place::Last => found.push((length + 1, Place::LastOf(letter))),
            _ => found.push((length + 1, place)),
        }
    }
    found.push((1, place));
    found
}

fn name(tokens: &[Token]) -> Option<String> {
    if let [only] = tokens
        && let Some(name) = VOCABULARY.names.get(&only.word)
    {
        return Some(name.clone());
    }
    let mut name = String::new();
    for (index, token) in tokens.iter().enumerate() {
        let is_filler =
            VOCABULARY.not_names.has(&token.word) || index > 0 && VOCABULARY.closers.has(&token.word);
        if is_filler || token.written.is_empty() || token.written.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        match token.joint {
            _ if index == 0 => {}
            Joint::Space if index == 1 || tokens[1].joint == Joint::Hyphen => name.push(' '),
            Joint::Hyphen => name.push('-'),
            _ => return None,
        }
        name.push_str(&capitalised(&token.written));
    }
    Some(name)
}

/// Mixed case is kept as given, for the McDonalds; so are initials, for the JJs.
fn capitalised(written: &str) -> String {
    let is_shouted = !written.contains(char::is_lowercase) && written.chars().count() > 2;
    let word = if is_shouted { written.to_lowercase() } else { written.to_owned() };
    let mut characters = word.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
