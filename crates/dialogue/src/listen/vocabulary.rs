//! The word lists of `vocabulary.toml`.

use plotspeaks_engine::{Letter, Level};
use serde::Deserialize;
use std::{
    collections::{BTreeMap, HashMap},
    sync::LazyLock,
};

pub(crate) static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    toml::from_str(include_str!("../../assets/vocabulary.toml")).expect("the built-in vocabulary is valid")
});

#[derive(Deserialize)]
pub(crate) struct Vocabulary {
    pub wake_first: Entries,
    pub wake_second: Entries,
    pub wake_whole: Entries,
    pub wake_doubtful: Entries,
    pub hesitations: Entries,
    pub openers: Entries,
    pub closers: Entries,
    pub corrections: Entries,
    pub phantoms: Entries,
    pub padding: Entries,
    pub courtesies: Entries,
    pub agreements: Entries,
    pub refusals: Entries,
    pub negations: Entries,
    pub requests: Entries,
    pub remarks: Entries,
    pub grammar: Entries,
    pub everyday_letters: Entries,
    pub before_a_guess: Entries,
    pub after_a_guess: Entries,
    pub between_letters: Entries,
    pub frames: Entries,
    pub sentence_starts: Entries,
    pub not_requests: Entries,
    pub doubts: Entries,
    pub joiners: Entries,
    pub unfinished: Entries,
    pub not_names: Entries,
    pub contractions: HashMap<String, String>,
    pub names: HashMap<String, String>,
    pub run_together: HashMap<String, Letter>,
    pub numbers: HashMap<String, usize>,
    pub levels: HashMap<String, Level>,
    pub letters: BTreeMap<Letter, LetterWords>,
}

#[derive(Deserialize)]
pub(crate) struct LetterWords {
    pub names: Entries,
    pub nato: Entries,
    pub confirm: Option<String>,
}

/// A list of words and short phrases.
#[derive(Deserialize)]
#[serde(from = "String")]
pub(crate) struct Entries(Vec<Vec<String>>);

impl From<String> for Entries {
    fn from(text: String) -> Self {
        Entries(text.split(',').map(|entry| entry.split_whitespace().map(String::from).collect()).collect())
    }
}

impl Entries {
    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|entry| entry == &[word])
    }

    /// Whether `words` begins with an entry.
    pub fn opens(&self, words: &[impl AsRef<str>]) -> bool {
        self.at_start(words).next().is_some()
    }

    /// Whether an entry stands anywhere in `words`.
    pub fn is_in(&self, words: &[impl AsRef<str>]) -> bool {
        (0..words.len()).any(|at| self.opens(&words[at..]))
    }

    pub fn iter(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|entry| entry.join(" "))
    }

    /// The lengths of the entries that `words` begins with.
    pub fn at_start<'a>(&'a self, words: &'a [impl AsRef<str>]) -> impl Iterator<Item = usize> + 'a {
        self.0
            .iter()
            .filter(|entry| words.get(..entry.len()).is_some_and(|head| same(entry, head)))
            .map(Vec::len)
    }

    /// The lengths of the entries that `words` ends with.
    pub fn at_end<'a>(&'a self, words: &'a [impl AsRef<str>]) -> impl Iterator<Item = usize> + 'a {
        let tail = |length: usize| words.len().checked_sub(length).map(|start| &words[start..]);
        self.0
            .iter()
            .filter(move |entry| tail(entry.len()).is_some_and(|tail| same(entry, tail)))
            .map(Vec::len)
    }
}

fn same(entry: &[String], words: &[impl AsRef<str>]) -> bool {
    entry.iter().zip(words).all(|(a, b)| a == b.as_ref())
}

const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth";

/// "First", "twenty-third".
pub(crate) fn ordinal(number: usize) -> String {
    let cardinal = plotspeaks_engine::number_words(number);
    let irregular = |n: usize| ORDINALS.split(' ').nth(n.wrapping_sub(1));
    match (irregular(number), cardinal.rsplit_once('-').zip(irregular(number % 10))) {
        (Some(word), _) => word.to_owned(),
        (_, Some(((tens, _), unit))) => format!("{tens}-{unit}"),
        _ => cardinal.strip_suffix('y').map_or(format!("{cardinal}th"), |stem| format!("{stem}ieth")),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn ordinals_reach_the_longest_answer() {
        let words = [1, 12, 13, 20, 22, 60].map(super::ordinal);
        assert_eq!(words, ["first", "twelfth", "thirteenth", "twentieth", "twenty-second", "sixtieth"]);
    }
}
