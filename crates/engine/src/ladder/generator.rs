//! Deals ladders without end.

use super::Puzzle;
use crate::{
    Deal, Level, Lexicon,
    deal::stage,
    lexicon::{ENGLISH, Graph},
};
use std::collections::BTreeMap;

const PACK_LENGTH: usize = 6;
/// Start words tried before a ladder that was played long ago will do.
const PATIENCE: usize = 200;
/// Words that players also say to the host, which no dealt ladder may need (W15).
const COMMAND_WORDS: &str = "pass stop back hint help quit skip yes pause undo menu done exit bye score again \
    clue wait what next okay sure yeah nope stuck board ready right sorry hello start reset par huh hey fine";
/// Words that make a poor start or end: grammar words, which vanish into the narrator's sentence,
/// and oddities.
const POOR_ENDS: &str = "the and but for nor yet was are has had did does been were its his her him she you our \
    who why how any all not than that this them then they thus with from into onto unto upon what when whom \
    your ours hers some such also else very each both via per off out nth ago got too would could shall \
    might these those their there where which while whose since until among about being \
    most much must less ever never quite just own";
/// A prime above the number of ends, so that stepping by it visits each of them once.
const STRIDE: usize = 7919;

fn is_listed(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Whether a dealt ladder may need `word`.
fn is_plain(word: &str, lexicon: &Lexicon) -> bool {
    lexicon.is_familiar(word) && !is_listed(word, COMMAND_WORDS)
}

/// Whether a dealt ladder may start or end at `word`.
fn is_end(word: &str, lexicon: &Lexicon) -> bool {
    let is_plural = || word.strip_suffix('s').is_some_and(|stem| lexicon.accepts(stem));
    let is_unmistakable = || lexicon.sound_alikes(word).is_empty() && !lexicon.has_two_readings(word);
    is_plain(word, lexicon) && !is_listed(word, POOR_ENDS) && !is_plural() && is_unmistakable()
}

/// The word length and par of each stage of a pack.
fn climb(level: Level) -> [(usize, usize); PACK_LENGTH] {
    match level {
        Level::Easy => [(3, 2), (3, 3), (3, 3), (4, 3), (4, 3), (3, 4)],
        Level::Normal => [(3, 3), (4, 3), (3, 4), (4, 4), (4, 5), (4, 5)],
        Level::Hard => [(4, 4), (4, 5), (5, 5), (4, 6), (5, 6), (4, 7)],
    }
}

pub(super) fn key(start: &str, end: &str) -> String {
    format!("{} {}", start.min(end), start.max(end))
}

pub(super) fn deal(deal: &mut Deal, lexicon: &Lexicon) -> Vec<Puzzle> {
    let length = deal.length(PACK_LENGTH);
    let mut pack: Vec<Puzzle> = Vec::new();
    let mut stocks = BTreeMap::new();
    for index in 0..length {
        let (letters, par) = climb(deal.level())[stage(index, length, PACK_LENGTH)];
        let stock = stocks.entry(letters).or_insert_with(|| Stock::new(letters, lexicon));
        // Each puzzle has its own randomness, so that a blocked word changes only those it touches.
        let mut lots = Deal::new(deal.random(), deal.level());
        let puzzle = stock.as_ref().and_then(|stock| stock.draw(par, &mut lots, deal, &pack));
        pack.extend(puzzle);
    }
    pack
}

/// The words of one length, sorted into what they are good for.
struct Stock<'a> {
    graph: &'a Graph,
    /// Fit for an example.
    plain: Vec<bool>,
    /// Fit for a start or an end, by the built-in list, whatever has been blocked.
    ends: Vec<&'a str>,
}

impl<'a> Stock<'a> {
    fn new(letters: usize, lexicon: &'a Lexicon) -> Option<Self> {
        let graph = lexicon.graph(letters)?;
        let english = ENGLISH.graph(letters)?.words().iter().map(String::as_str);
        Some(Stock {
            graph,
            plain: graph.words().iter().map(|word| is_plain(word, lexicon)).collect(),
            ends: english.filter(|word| is_end(word, &ENGLISH)).collect(),
        })
    }

    fn draw(&self, par: usize, lots: &mut Deal, history: &Deal, pack: &[Puzzle]) -> Option<Puzzle> {
        let is_free =
            |word: &str| !pack.iter().rev().take(PACK_LENGTH).any(|p| p.start() == word || p.end() == word);
        let usable = |word: &str| self.graph.id(word).filter(|&id| self.plain[id] && is_free(word));
        for attempt in 0..2 * PATIENCE {
            let start = *self.ends.get(lots.below(self.ends.len()))?;
            let first = lots.below(self.ends.len());
            let Some(from) = usable(start) else { continue };
            let by_any = self.graph.distances(from, |_| true);
            let by_plain = self.graph.distances(from, |id| self.plain[id]);
            let is_fresh = |end: &str| {
                let pair = key(start, end);
                let dealt = pack.iter().any(|puzzle| key(puzzle.start(), puzzle.end()) == pair);
                pair != "cat dog" && !dealt && (attempt >= PATIENCE || history.last_played(&pair).is_none())
            };
            // A stride, so that words which follow a long gap in the alphabet are not favoured.
            let count = self.ends.len();
            let mut ends = (0..count).map(|step| self.ends[(first + step * STRIDE) % count]);
            let to = ends.find_map(|end| {
                usable(end)
                    .filter(|&to| by_any[to] == Some(par) && by_plain[to] == Some(par) && is_fresh(end))
            });
            if let Some(example) = to.and_then(|to| self.graph.route(from, to, |id| self.plain[id])) {
                return Some(Puzzle::new(example));
            }
        }
        None
    }
}
