//! Judges a chain of words in order (W2, W3, W5).

use super::{
    LadderEvent, Puzzle, Refusal, Rung,
    puzzle::{Pending, Query, rung, rungs},
    route,
};
use crate::{Letter, Lexicon, Outcome, Place, Step, Table, lexicon::LONGEST_WORD};

pub(super) struct Climb<'a> {
    puzzle: &'a mut Puzzle,
    lexicon: &'a Lexicon,
    spoken: bool,
    accepted: Vec<Rung>,
    /// The turn is owed for words accepted before a spelling was asked for.
    owed: bool,
}

/// What a spoken word turns out to be.
enum Heard {
    /// This word, to be spelled back if `chosen` from sound-alikes.
    Word {
        word: String,
        chosen: bool,
    },
    NeedsSpelling {
        fallback: Option<String>,
    },
    AskAgain,
}

/// Why a chain stopped early.
enum Stop {
    Refused(String, Refusal),
    Query(Query),
    VagueEdit,
    Unclear,
}

impl<'a> Climb<'a> {
    pub fn new(puzzle: &'a mut Puzzle, lexicon: &'a Lexicon, spoken: bool) -> Self {
        Climb { puzzle, lexicon, spoken, accepted: Vec::new(), owed: false }
    }

    /// Goes on with a chain that waited for a spelling. `spelled` is the answer, if one came.
    pub fn resume(mut self, query: Query, spelled: Option<String>, table: &mut Table) -> Outcome {
        self.owed = query.mid_chain;
        let mut steps = query.rest;
        match (spelled, query.fallback) {
            (Some(word), _) => steps.insert(0, Step::Spelled(word)),
            (None, Some(word)) if self.is_legal(&word) => self.accept(word, true),
            _ => {
                table.say(LadderEvent::Dropped { at: rung(self.puzzle.at(), self.lexicon) });
                steps.clear();
            }
        }
        let stop = self.follow(&steps);
        self.conclude(stop, table)
    }

    pub fn judge(mut self, steps: &[Step], table: &mut Table) -> Outcome {
        let steps = &self.without_echoes(steps);
        let recited = self.recited(steps);
        let stop = self.follow(&steps[recited..]);
        if self.accepted.is_empty() {
            match stop {
                None if recited > 0 => {
                    table.say(LadderEvent::AlreadyAt { at: rung(self.puzzle.at(), self.lexicon) })
                }
                None => return Outcome::Unclear,
                Some(_) if self.is_talk(&steps[recited..]) => return Outcome::Unclear,
                Some(_) => {}
            }
        }
        self.conclude(stop, table)
    }

    /// "Bare, B-E-A-R" and "cot, cot" each name one word, and a spelling settles which.
    fn without_echoes(&self, steps: &[Step]) -> Vec<Step> {
        let mut kept: Vec<Step> = Vec::new();
        for step in steps {
            let alike = |a: &str, b: &str| a == b || self.spoken && self.lexicon.sound_alikes(a).contains(&b);
            match (kept.last(), step) {
                (Some(Step::Word(a) | Step::Unclear(a)), Step::Spelled(b)) if alike(a, b) => drop(kept.pop()),
                (Some(Step::Spelled(a)), Step::Word(b) | Step::Unclear(b)) if alike(a, b) => continue,
                (Some(Step::Word(a)), Step::Word(b)) if a == b => continue,
                _ => {}
            }
            kept.push(step.clone());
        }
        kept
    }

    /// Several words, few of which are even the right length, are conversation and not a chain.
    fn is_talk(&self, steps: &[Step]) -> bool {
        let words: Vec<_> =
            steps.iter().filter(|step| !matches!(step, Step::Joiner(_))).filter_map(word_of).collect();
        let fitting = words.iter().filter(|word| word.len() == self.puzzle.at().len()).count();
        words.len() >= 3
            && fitting * 3 < words.len() * 2
            && !words.iter().any(|word| self.lexicon.is_rude(word))
    }

    /// How many leading steps only recite the ladder up to where it stands.
    fn recited(&self, steps: &[Step]) -> usize {
        let ladder = self.puzzle.ladder();
        let is = |word: &str, rung: &String| {
            word == rung
                || self.spoken
                    && self.lexicon.sound_alikes(word).contains(&rung.as_str())
                    && !self.is_legal(word)
        };
        let mut remaining = ladder.as_slice();
        for (index, step) in steps.iter().enumerate() {
            match word_of(step).and_then(|word| remaining.iter().position(|rung| is(word, rung))) {
                Some(at) if at + 1 == remaining.len() => return index + 1,
                Some(at) => remaining = &remaining[at + 1..],
                None if matches!(step, Step::Joiner(_)) => {}
                None => break,
            }
        }
        0
    }

    fn is_legal(&self, word: &str) -> bool {
        route::refusal(&self.puzzle.ladder(), word, self.lexicon).is_none()
    }

    fn is_solved(&self) -> bool {
        self.puzzle.at() == self.puzzle.end()
    }

    fn accept(&mut self, word: String, chosen: bool) {
        self.accepted
            .push(Rung { spell: chosen || self.lexicon.has_two_readings(&word), word: word.clone() });
        self.puzzle.climb(word);
    }

    fn follow(&mut self, steps: &[Step]) -> Option<Stop> {
        for (index, step) in steps.iter().enumerate() {
            if self.is_solved() {
                break;
            }
            let certain = |word: &String| Heard::Word { word: word.clone(), chosen: false };
            let heard = match step {
                Step::Joiner(word) if !self.is_legal(word) => continue,
                Step::Word(word) | Step::Joiner(word) if self.spoken => self.hear(word, true),
                Step::Word(word) | Step::Joiner(word) | Step::Spelled(word) => certain(word),
                Step::Unclear(word) => self.hear(word, false),
                Step::Edit { place, to } => match locate(*place, self.puzzle.at()) {
                    Some(place) => certain(&route::edited(self.puzzle.at(), place, *to)),
                    None => return Some(Stop::VagueEdit),
                },
            };
            match heard {
                Heard::AskAgain => return Some(Stop::Unclear),
                Heard::NeedsSpelling { fallback } => {
                    let mid_chain = self.owed || !self.accepted.is_empty();
                    return Some(Stop::Query(Query {
                        fallback,
                        rest: steps[index + 1..].to_vec(),
                        mid_chain,
                    }));
                }
                Heard::Word { word, chosen } => {
                    match route::refusal(&self.puzzle.ladder(), &word, self.lexicon) {
                        Some(why) => return Some(Stop::Refused(word, why)),
                        None => self.accept(word, chosen),
                    }
                }
            }
        }
        None
    }

    fn hear(&self, word: &str, clear: bool) -> Heard {
        let mut spellings = self.lexicon.sound_alikes(word);
        spellings.insert(0, word);
        spellings.retain(|spelling| spelling.len() == self.puzzle.at().len());
        let legal = spellings.iter().copied().filter(|spelling| self.is_legal(spelling));
        let commonest = legal.rev().max_by_key(|spelling| self.lexicon.commonness(spelling));
        let end = self.puzzle.end();
        let is_end = word == end || spellings.contains(&end) && self.is_legal(end);
        match commonest {
            _ if is_end && clear => Heard::Word { word: end.to_owned(), chosen: false },
            _ if is_end => Heard::AskAgain,
            _ if !clear => Heard::NeedsSpelling { fallback: None },
            Some(spelling) if spellings.len() > 1 => {
                Heard::NeedsSpelling { fallback: Some(spelling.to_owned()) }
            }
            Some(spelling) => Heard::Word { word: spelling.to_owned(), chosen: spelling != word },
            None => Heard::Word { word: word.to_owned(), chosen: false },
        }
    }

    fn conclude(self, stop: Option<Stop>, table: &mut Table) -> Outcome {
        let solved = self.is_solved();
        let Climb { puzzle, lexicon, spoken, accepted, owed } = self;
        let (steps, climbed) = (puzzle.rungs.len(), !accepted.is_empty());
        if (climbed || owed) && !matches!(stop, Some(Stop::Query(_))) {
            table.pass_turn();
        }
        if solved {
            table.say(LadderEvent::Solved {
                ladder: rungs(&puzzle.ladder(), lexicon),
                steps,
                par: puzzle.par(),
            });
            return Outcome::Solved(puzzle.score());
        }
        if climbed {
            table.say(LadderEvent::Climbed { rungs: accepted, steps });
        }
        let at = rung(puzzle.at(), lexicon);
        match stop {
            None => {}
            Some(Stop::Unclear) if climbed => table.say(crate::HostEvent::Unclear),
            Some(Stop::Unclear) => return Outcome::Unclear,
            Some(Stop::VagueEdit) => table.say(LadderEvent::VagueEdit { at }),
            Some(Stop::Query(query)) => {
                let doubtful = !climbed && query.fallback.is_none();
                puzzle.pending = Some(Pending::Spelling(query));
                if doubtful {
                    return Outcome::Doubtful;
                }
            }
            Some(Stop::Refused(word, why)) => {
                let sayable = why != Refusal::Rude
                    && word.len() <= LONGEST_WORD
                    && word.bytes().all(|b| b.is_ascii_lowercase());
                // Spelled, so that a player who was misheard can tell.
                let spell = spoken && (why == Refusal::NotAWord || lexicon.is_ambiguous_by_ear(&word));
                table.say(LadderEvent::Refused { word: sayable.then_some(Rung { word, spell }), why, at });
                puzzle.note_stuck();
                if !climbed && matches!(why, Refusal::Length { .. } | Refusal::Rude) {
                    return Outcome::Doubtful;
                }
            }
        }
        Outcome::Continues
    }
}

pub(super) fn word_of(step: &Step) -> Option<&str> {
    match step {
        Step::Word(word) | Step::Unclear(word) | Step::Spelled(word) | Step::Joiner(word) => Some(word),
        Step::Edit { .. } => None,
    }
}

/// The one place in `word`, from 0, that an edit names.
fn locate(place: Place, word: &str) -> Option<usize> {
    let places_of = |letter: Letter| word.match_indices(letter.lower()).map(|(at, _)| at).collect::<Vec<_>>();
    let at = match place {
        Place::Of(letter) => places_of(letter).first().copied().filter(|_| places_of(letter).len() == 1),
        Place::NthOf(nth, letter) => {
            let (places, index) = (places_of(letter), nth.checked_sub(1)?);
            places.get(index).copied().or(places.contains(&index).then_some(index))
        }
        Place::LastOf(letter) => places_of(letter).pop(),
        Place::Nth(nth) => nth.checked_sub(1),
        Place::Middle => (word.len() % 2 == 1).then_some(word.len() / 2),
        Place::Last => word.len().checked_sub(1),
    };
    at.filter(|&at| at < word.len())
}
