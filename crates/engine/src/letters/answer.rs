//! A hidden answer, and what counts as saying it (L7).

use crate::{Letter, Lexicon, text};
use serde::{Deserialize, Serialize};

pub(crate) const MOST_LETTERS: usize = 60;
pub(crate) const MOST_WORDS: usize = 12;
const IGNORED: [&str; 4] = ["a", "an", "the", "and"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Answer {
    /// As the narrator says it.
    pub text: String,
    pub aliases: Vec<String>,
}

/// Words reduced to the two forms in which they are compared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Attempt {
    pub words: Vec<String>,
}

impl Attempt {
    pub fn new(text: &str) -> Self {
        Attempt { words: text::plain_words(text) }
    }

    pub fn letters(&self) -> String {
        self.words.concat()
    }

    /// The letters without "a", "an", "the" and "and", unless nothing else is there.
    pub fn essence(&self) -> String {
        let kept: String =
            self.words.iter().map(String::as_str).filter(|word| !IGNORED.contains(word)).collect();
        if kept.is_empty() { self.letters() } else { kept }
    }

    pub fn is_same_as(&self, other: &Attempt) -> bool {
        let ours = [self.letters(), self.essence()];
        !ours[0].is_empty() && (ours.contains(&other.letters()) || ours.contains(&other.essence()))
    }

    pub fn has_length(&self, length: usize) -> bool {
        let without_article =
            self.words.iter().skip_while(|word| IGNORED.contains(&word.as_str())).map(String::len);
        [self.letters().len(), self.essence().len(), without_article.sum()].contains(&length)
    }

    pub fn is_real(&self, lexicon: &Lexicon) -> bool {
        self.words.iter().all(|word| lexicon.accepts(word))
    }

    /// Word for word the same by ear, so that only the recogniser's spelling could differ.
    fn sounds_like(&self, other: &Attempt, lexicon: &Lexicon) -> bool {
        let [ours, theirs] = [self, other]
            .map(|a| a.words.iter().filter(|w| !IGNORED.contains(&w.as_str())).collect::<Vec<_>>());
        let alike = |(a, b): (&&String, &&String)| a == b || lexicon.sound_alikes(a).contains(&b.as_str());
        !ours.is_empty() && ours.len() == theirs.len() && ours.iter().zip(&theirs).all(alike)
    }
}

impl Answer {
    pub fn words(&self) -> Vec<Vec<Letter>> {
        text::plain_words(&self.text).iter().map(|word| Letter::of(word).collect()).collect()
    }

    pub fn letters(&self) -> Vec<Letter> {
        self.words().concat()
    }

    fn forms(&self) -> impl Iterator<Item = Attempt> {
        std::iter::once(&self.text).chain(&self.aliases).map(|form| Attempt::new(form))
    }

    pub fn is(&self, attempt: &Attempt) -> bool {
        self.forms().any(|form| form.is_same_as(attempt))
    }

    pub fn sounds_like(&self, attempt: &Attempt, lexicon: &Lexicon) -> bool {
        self.forms().any(|form| form.sounds_like(attempt, lexicon))
    }

    /// Spelled `letters` broken into words of this answer's lengths, if there are just enough.
    pub fn shape(&self, letters: &str) -> Option<Attempt> {
        let mut rest = letters;
        let mut words = Vec::new();
        for word in self.words() {
            let (head, tail) = rest.split_at_checked(word.len())?;
            words.push(head.to_owned());
            rest = tail;
        }
        rest.is_empty().then_some(Attempt { words })
    }
}
