//! One ladder's state, its hints and its score.

use super::{LadderEvent, Rung, route};
use crate::{Letter, Lexicon, Score, Step};
use serde::{Deserialize, Serialize};

/// Stuck turns in a row before a hint is offered (W9).
const STUCK_RUN: u8 = 2;

/// A puzzle of Word Ladder, with the progress made on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    /// A shortest ladder, from the start word to the end word.
    example: Vec<String>,
    /// The words climbed after the start.
    pub(super) rungs: Vec<String>,
    stuck: u8,
    offered: bool,
    /// The word at which the place has been hinted.
    hinted_at: Option<String>,
    pub(super) pending: Option<Pending>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Pending {
    Spelling(Query),
    HintOffer,
    GiveUp,
}

/// A word that waits for its spelling (W3).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Query {
    /// What to take it as if the spelling fails; `None` drops it.
    pub fallback: Option<String>,
    pub rest: Vec<Step>,
    /// Earlier words of the same chain were accepted, and the turn has yet to pass for them.
    pub mid_chain: bool,
}

impl Puzzle {
    pub(crate) fn new(example: Vec<String>) -> Self {
        Puzzle { example, rungs: Vec::new(), stuck: 0, offered: false, hinted_at: None, pending: None }
    }

    /// The start word.
    pub fn start(&self) -> &str {
        self.example.first().map_or("", String::as_str)
    }

    /// The end word.
    pub fn end(&self) -> &str {
        self.example.last().map_or("", String::as_str)
    }

    /// The fewest steps.
    pub fn par(&self) -> usize {
        self.example.len().saturating_sub(1)
    }

    /// One shortest ladder, with both its ends.
    pub fn example(&self) -> &[String] {
        &self.example
    }

    pub(super) fn at(&self) -> &str {
        self.rungs.last().map_or(self.start(), String::as_str)
    }

    pub(super) fn ladder(&self) -> Vec<String> {
        self.example.iter().take(1).chain(&self.rungs).cloned().collect()
    }

    pub(super) fn climb(&mut self, word: String) {
        self.rungs.push(word);
        self.stuck = 0;
        self.offered = false;
        self.hinted_at = None;
    }

    pub(super) fn note_stuck(&mut self) {
        self.stuck = self.stuck.saturating_add(1);
        if self.stuck >= STUCK_RUN && !self.offered {
            self.offered = true;
            self.pending = Some(Pending::HintOffer);
        }
    }

    pub(super) fn score(&self) -> Score {
        let over = self.rungs.len() as i64 - self.par() as i64;
        let points = match over {
            ..=0 => 3,
            1..=2 => 2,
            _ => 1,
        };
        // Fewest steps over par, then the higher par (W14).
        let merit = -over * 1000 + self.par() as i64;
        Score::new(format!("{} to {}", self.start(), self.end()), points).with_merit(merit)
    }

    /// The next word on a shortest way from the top of `ladder` that repeats none of it (W10).
    fn next_word(&self, ladder: &[String], lexicon: &Lexicon) -> Option<String> {
        let at = ladder.last()?;
        let shortest = route::solve_avoiding(at, self.end(), ladder, lexicon)?;
        let example: Vec<_> = self.example.iter().skip_while(|word| *word != at).collect();
        let is_open = example.iter().skip(1).all(|word| lexicon.accepts(word) && !ladder.contains(word));
        let next = if is_open && example.len() == shortest.len() {
            example.get(1).copied()
        } else {
            shortest.get(1)
        };
        next.cloned()
    }

    pub(super) fn hint(&mut self, lexicon: &Lexicon) -> LadderEvent {
        let ladder = self.ladder();
        self.offered |= self.stuck >= STUCK_RUN;
        let Some(next) = self.next_word(&ladder, lexicon) else {
            let way_out =
                (1..ladder.len()).rev().find(|&kept| self.next_word(&ladder[..kept], lexicon).is_some());
            return way_out.map_or(LadderEvent::NoRoute, |kept| LadderEvent::HintBack {
                to: rung(&ladder[kept - 1], lexicon),
            });
        };
        let at = self.at().to_owned();
        let place = route::differences(&at, &next).first().copied().unwrap_or(0);
        let again = self.hinted_at.replace(at.clone()).is_some_and(|word| word == at);
        match Letter::of(&next).nth(place).filter(|_| again) {
            Some(letter) => LadderEvent::HintLetter { place: place + 1, letter },
            None => LadderEvent::HintPlace { place: place + 1, at: rung(&at, lexicon) },
        }
    }
}

/// `word` for the narrator, spelled if it has two readings.
pub(super) fn rung(word: &str, lexicon: &Lexicon) -> Rung {
    Rung { word: word.to_owned(), spell: lexicon.has_two_readings(word) }
}

pub(super) fn rungs(words: &[String], lexicon: &Lexicon) -> Vec<Rung> {
    words.iter().map(|word| rung(word, lexicon)).collect()
}
