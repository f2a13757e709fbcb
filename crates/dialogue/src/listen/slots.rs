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
    /// "A", "an", "any" or "the", running straight into the next word.
    Article,
    /// A break before the next word. It takes no token.
    Comma,
    Letter,
    /// A letter that is not also an everyday word, like "you" or "I".
    PlainLetter,
    /// A letter written as one, that is no part of a word or a list: not "T-shirt" or "R or S".
    LoneLetter,
    /// A letter that is named only to be ruled out.
    OtherLetter,
    /// An article and a letter that were written as something else: "any", "AC".
    RunTogether,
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
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Value<'t> {
    Nothing,
    Letter(Letter, Option<String>),
    Word(String),
    Place(Place),
    Name(String),
    Number(usize),
    Level(Level),
    Text(&'t [Token]),
}

/// What the slots of one match captured, in order.
pub(super) struct Values<'t>(pub Vec<Value<'t>>);

impl<'t> Values<'t> {
    pub fn letter(&self) -> Option<(Letter, Option<String>)> {
        self.0.iter().find_map(|value| {
            if let Value::Letter(l, word) = value { Some((*l, word.clone())) } else { None }
        })
    }

    pub fn word(&self) -> Option<String> {
        self.0.iter().find_map(|value| if let Value::Word(word) = value { Some(word.clone()) } else { None })
    }

    pub fn place(&self) -> Option<Place> {
        self.0.iter().find_map(|value| if let Value::Place(place) = value { Some(*place) } else { None })
    }

    pub fn number(&self) -> Option<usize> {
        self.0.iter().find_map(|value| if let Value::Number(number) = value { Some(*number) } else { None })
    }

    pub fn level(&self) -> Option<Level> {
        self.0.iter().find_map(|value| if let Value::Level(level) = value { Some(*level) } else { None })
    }

    pub fn text(&self) -> Option<&'t [Token]> {
        self.0.iter().find_map(|value| if let Value::Text(text) = value { Some(*text) } else { None })
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.0
            .iter()
            .filter_map(|value| if let Value::Name(name) = value { Some(name.clone()) } else { None })
    }
}

impl Slot {
    pub fn named(name: &str) -> Option<Slot> {
        Some(match name {
            "article" => Slot::Article,
            "comma" => Slot::Comma,
            "letter" => Slot::Letter,
            "other_letter" => Slot::OtherLetter,
            "letters" => Slot::Letters,
            "run_together" => Slot::RunTogether,
            "nato" => Slot::Nato,
            "word" => Slot::Word,
            "rung" => Slot::Rung,
            "place" => Slot::Place,
            "name" => Slot::Name,
            "number" => Slot::Number,
            "level" => Slot::Level,
            "text" => Slot::Text,
            "lone_letter" => Slot::LoneLetter,
            "plain_letter" => Slot::PlainLetter,
            _ => return None,
        })
    }

    /// Every way to read this slot at the start of `tokens`, with how many of them it takes.
    pub fn read(self, tokens: &[Token]) -> Vec<(usize, Value<'_>)> {
        let Some(first) = tokens.first() else { return Vec::new() };
        let one = |value: Option<Value<'static>>| value.map(|value| (1, value)).into_iter().collect();
        let letters = || spelling::letters_at(tokens).into_iter();
        match self {
            Slot::Article => one(is_article(tokens).then_some(Value::Nothing)),
            Slot::Comma => (first.joint == Joint::Break).then_some((0, Value::Nothing)).into_iter().collect(),
            Slot::PlainLetter if spelling::is_everyday_word(first) => Vec::new(),
            Slot::Letter | Slot::PlainLetter => {
                letters().map(|(length, letter, word)| (length, Value::Letter(letter, word))).collect()
            }
            Slot::LoneLetter => one(lone_letter(tokens).map(|letter| Value::Letter(letter, None))),
            Slot::OtherLetter => letters().map(|(length, ..)| (length, Value::Nothing)).collect(),
            Slot::Nato => {
                letters().filter_map(|(length, _, word)| Some((length, Value::Word(word?)))).collect()
            }
            Slot::Letters => one(plural_letter(first).map(|letter| Value::Letter(letter, None))),
            Slot::RunTogether => run_together(tokens)
                .map(|(length, letter)| (length, Value::Letter(letter, None)))
                .into_iter()
                .collect(),
            Slot::Word => {
                (1..=example_length(tokens)).map(|length| (length, Value::Word(first.word.clone()))).collect()
            }
            Slot::Rung => match spelling::spelled(tokens).filter(|letters| letters.len() > 1) {
                Some(letters) => vec![(tokens.len(), Value::Word(spelling::joined(&letters)))],
                None => one(Some(Value::Word(first.plain()))),
            },
            Slot::Place => {
                places(tokens).into_iter().map(|(length, place)| (length, Value::Place(place))).collect()
            }
            Slot::Name if let Some(name) = spelled_name(tokens) => vec![(tokens.len(), Value::Name(name))],
            Slot::Name => (1..=tokens.len().min(3))
                .rev()
                .filter_map(|length| Some((length, Value::Name(name(&tokens[..length])?))))
                .collect(),
            Slot::Number => one(number(&first.word).map(Value::Number)),
            Slot::Level => one(level(&first.word).map(Value::Level)),
            // The "do" of "don't" introduces nothing.
            Slot::Text if first.written.is_empty() && first.word == "not" => Vec::new(),
            Slot::Text => {
                (1..=tokens.len()).rev().map(|length| (length, Value::Text(&tokens[..length]))).collect()
            }
        }
    }
}

/// "A, B" and "A E" are two letters; "a B" and "an E" are one.
fn is_article(tokens: &[Token]) -> bool {
    let [article, next, ..] = tokens else { return false };
    let fits = match article.word.as_str() {
        "a" => !["a", "e", "i", "o"].contains(&next.word.as_str()),
        // "Any E's" is not about S.
        "any" => plural_letter(next).is_none(),
        other => other == "an" || other == "the",
    };
    fits && next.joint == Joint::Space
}

/// How many words at the start of `tokens` can be the example in "as in…": "boat", "ice cream".
fn example_length(tokens: &[Token]) -> usize {
    match tokens {
        [first, ..] if VOCABULARY.closers.has(&first.word) => 0,
        [only] => usize::from(only.word.len() > 1),
        [first, second, ..] if second.joint != Joint::Break && !VOCABULARY.grammar.has(&first.word) => 2,
        _ => tokens.len().min(1),
    }
}

fn lone_letter(tokens: &[Token]) -> Option<Letter> {
    let (first, rest) = tokens.split_first()?;
    let ends_phrase = |next: &Token| {
        let lists = [&VOCABULARY.grammar, &VOCABULARY.closers, &VOCABULARY.frames];
        next.joint == Joint::Break
            || next.joint == Joint::Space && lists.iter().any(|list| list.has(&next.word))
    };
    let is_another =
        |token: &Token| spelling::written_letter(token).is_some() && !VOCABULARY.grammar.has(&token.word);
    spelling::written_letter(first)
        .filter(|_| rest.first().is_none_or(ends_phrase) && !rest.iter().any(is_another))
}

fn run_together(tokens: &[Token]) -> Option<(usize, Letter)> {
    if let [b'A', letter] = tokens.first()?.written.as_bytes()
        && b"BCDGJKPQTUVWYZ".contains(letter)
    {
        return Some((1, Letter::try_from(char::from(*letter)).ok()?));
    }
    (1..=tokens.len().min(2)).find_map(|length| {
        let words: Vec<_> = tokens[..length].iter().map(|token| token.word.as_str()).collect();
        Some((length, *VOCABULARY.run_together.get(&words.join(" "))?))
    })
}

fn plural_letter(token: &Token) -> Option<Letter> {
    // "Is" and "us" are words, unless written "I's" and "U's".
    if VOCABULARY.grammar.has(&token.word) && !token.written.contains('\'') {
        return None;
    }
    let word = token.word.strip_suffix('s')?.to_owned();
    let stem = Token { written: word.clone(), word, joint: token.joint };
    spelling::letters_at(&[stem]).first().map(|(_, letter, _)| *letter)
}

fn number(word: &str) -> Option<usize> {
    (0..=MOST_PLACES).find(|&n| number_words(n) == word).or(VOCABULARY.numbers.get(word).copied())
}

fn level(word: &str) -> Option<Level> {
    VOCABULARY.levels.get(word).copied().or_else(|| word.parse().ok())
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

/// "S-A-M". Two letters are more likely two names, or initials.
fn spelled_name(tokens: &[Token]) -> Option<String> {
    let letters: Vec<_> = tokens.iter().map(spelling::written_letter).collect::<Option<_>>()?;
    (letters.len() > 2).then(|| capitalised(&spelling::joined(&letters)))
}

fn name(tokens: &[Token]) -> Option<String> {
    if let [only] = tokens
        && let Some(name) = VOCABULARY.names.get(&only.word)
    {
        return Some(name.clone());
    }
    let mut name = String::new();
    for (index, token) in tokens.iter().enumerate() {
        let is_filler = VOCABULARY.grammar.has(&token.word)
            || VOCABULARY.not_names.has(&token.word)
            || index > 0 && VOCABULARY.closers.has(&token.word);
        if is_filler || token.written.is_empty() || token.written.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        match token.joint {
            _ if index == 0 => {}
            Joint::Space if index == 1 || tokens[1].joint == Joint::Hyphen => name.push(' '),
            Joint::Hyphen => name.push('-'),
            _ => return None,
        }
        // "Ella's playing".
        name.push_str(&capitalised(token.written.strip_suffix("'s").unwrap_or(&token.written)));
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
