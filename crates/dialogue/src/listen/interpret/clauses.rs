//! One clause that says it all, among others that are only talk: "That's a tough one. Is there a B?"

use super::Interpreter;
use crate::listen::{
    chain, fillers,
    parse::{self, Parse},
    spelling,
    tokens::{self, Joint, Token},
    vocabulary::VOCABULARY,
};
use plotspeaks_engine::{Command, Expects, Form, Reading};

/// Anything with more clauses is a list or a conversation.
const MOST_CLAUSES: usize = 6;
/// A negation in a longer clause is about something else: "I give up, I do not know it".
const LONGEST_RETORT: usize = 3;

/// A run of clauses, and what stands either side of it.
struct Part<'a> {
    before: &'a [Token],
    words: &'a [Token],
    after: &'a [Token],
}

impl Interpreter<'_> {
    pub(super) fn by_clause(&self, tokens: &[Token]) -> Option<Parse> {
        let breaks: Vec<_> = (1..tokens.len()).filter(|&at| tokens[at].joint == Joint::Break).collect();
        if breaks.is_empty() || breaks.len() >= MOST_CLAUSES || self.must_stay_whole(tokens) {
            return None;
        }
        let endings = breaks.iter().map(|&start| (start, tokens.len()));
        let middles = breaks.windows(2).rev().map(|pair| (pair[0], pair[1]));
        let openings = breaks.iter().rev().map(|&end| (0, end));
        let parts = endings.chain(middles).chain(openings).map(|(start, end)| Part {
            before: &tokens[..start],
            words: &tokens[start..end],
            after: &tokens[end..],
        });
        // The first that is least vague: "I give up, this is too hard" is not merely stuck.
        let best = parts.filter_map(|part| self.part(&part)).min_by_key(Vagueness::of)?;
        if Vagueness::of(&best) < Vagueness::Words {
            Some(best)
        } else {
            self.mentioned(tokens).or(Some(best))
        }
    }

    fn must_stay_whole(&self, tokens: &[Token]) -> bool {
        let trims = || fillers::trims(tokens);
        match self.expectation.expects {
            Expects::Comment => true,
            _ if self.takes_rungs() => {
                chain::is_list(tokens, self.expectation)
                    || chain::framed(tokens, self.expectation).is_some_and(|steps| steps.len() > 1)
            }
            // "Sam, Alex", and "is it ready, steady, go".
            _ => self.open(&trims()).is_some_and(|parse| !parse.is_answer() || !has_second_sentence(tokens)),
        }
    }

    fn part(&self, part: &Part) -> Option<Parse> {
        if part.before.last().is_some_and(|last| is_negation(last) && !is_refusal(last)) {
            return None;
        }
        let trims = fillers::trims(part.words);
        let parse = self
            .exact(&trims)
            .or_else(|| self.unpadded(part.words))
            .or_else(|| self.open(&trims).filter(|parse| self.is_offered(parse, part)))
            .or_else(|| {
                self.mentioned(part.words).filter(|parse| parse.is_command() && part.after.is_empty())
            })
            .or_else(|| self.lone_move(part))?;
        (self.stands_alone(&parse, part) && !is_retracted(&parse, part)).then_some(parse)
    }

    /// One word may be only a filler, another item in a list, or a letter's name by chance.
    fn stands_alone(&self, parse: &Parse, part: &Part) -> bool {
        let [only] = part.words else { return true };
        if parse.is_small_talk() {
            false
        } else if parse.is_letter() {
            !spelling::is_everyday_word(only)
                && (spelling::written_letter(only).is_some() || self.is_amid_talk(part))
        } else {
            let is_reply = self.expectation.moves.is_none() || self.is_asking() && !parse.is_costly();
            is_reply || self.is_amid_talk(part)
        }
    }

    /// Whether an open match has a frame of its own, unlike any word taken for a name.
    fn is_offered(&self, parse: &Parse, part: &Part) -> bool {
        let is_framed = part.words.iter().any(|token| VOCABULARY.grammar.has(&token.word));
        let is_name = parse.any(|reading| matches!(reading, Reading::Names(_)));
        // "Cord, and after a think I'll try card" must not lose its first rung.
        if self.takes_rungs() && part.before.iter().any(|token| self.is_legal_rung(token)) {
            return self.is_amid_talk(part);
        }
        !is_name || is_framed || self.expectation.expects == Expects::Name && self.is_amid_talk(part)
    }

    /// "Cot, is that a word?", "oh, I've got it, jellyfish".
    fn lone_move(&self, part: &Part) -> Option<Parse> {
        let is_move = if self.takes_rungs() {
            chain::is_list(part.words, self.expectation)
        } else {
            self.takes_answers() && part.words[1..].iter().all(|token| token.joint != Joint::Break)
        };
        (is_move && self.is_amid_talk(part)).then(|| self.bare_core(&fillers::trims(part.words)))
    }

    /// Whether the rest is fillers, phrases that the game knows, or the same words again.
    fn is_amid_talk(&self, part: &Part) -> bool {
        let is_talk = |clause: &[Token]| {
            fillers::is_filler(clause)
                || tokens::text(clause) == tokens::text(part.words)
                || spelling::spelled(clause)
                    .is_some_and(|letters| spelling::joined(&letters) == tokens::text(part.words))
                    && !self.takes_rungs()
                || self
                    .exact(&fillers::trims(clause))
                    .is_some_and(|parse| clause.len() > 1 || parse.is_small_talk())
        };
        [part.before, part.after]
            .iter()
            .flat_map(|side| side.chunk_by(|_, next| next.joint != Joint::Break))
            .all(is_talk)
    }
}

/// "Give up? Never!"
fn is_retracted(parse: &Parse, part: &Part) -> bool {
    let is_retort = part.after.len() <= LONGEST_RETORT || part.words.len() == 1;
    (parse.is_costly() || parse.is_letter()) && is_retort && part.after.iter().any(is_negation)
}

fn is_negation(token: &Token) -> bool {
    VOCABULARY.negations.has(&token.word)
}

fn is_refusal(token: &Token) -> bool {
    VOCABULARY.refusals.has(&token.word)
}

/// Whether a later clause starts a sentence of its own: "Is it tiger? I think it is."
fn has_second_sentence(tokens: &[Token]) -> bool {
    let starts_sentence = |rest: &[Token]| {
        VOCABULARY.sentence_starts.opens(rest) || ["is", "it"].contains(&rest[0].word.as_str())
    };
    (1..tokens.len()).any(|at| tokens[at].joint == Joint::Break && starts_sentence(&tokens[at..]))
}

/// How little a clause says, from least to most vague.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Vagueness {
    Definite,
    Agreement,
    Words,
    /// "Sorry" and "I don't know" are often only a way in to what matters.
    Preamble,
    SmallTalk,
}

impl Vagueness {
    fn of(parse: &Parse) -> Self {
        let is_preamble = |reading: &Reading| {
            matches!(
                reading,
                Reading::Command(Command::Stuck, _) | Reading::Command(Command::Repeat, Form::Bare)
            )
        };
        if parse.any(is_preamble) {
            Vagueness::Preamble
        } else if parse.has(&Reading::Yes) {
            Vagueness::Agreement
        } else if parse.is_definite() {
            Vagueness::Definite
        } else if parse.any(parse::is_loose) && !parse.is_small_talk() {
            Vagueness::Words
        } else {
            Vagueness::SmallTalk
        }
    }
}
