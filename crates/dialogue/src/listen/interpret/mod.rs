//! From tokens to readings. The ways of reading are tried from the surest to the least sure.

mod address;
mod clauses;
mod corrections;
mod mentions;
mod whole;

use super::{
    fillers,
    parse::{self, Parse},
    phrasebook::{Phrasebook, Tier},
    tokens::{self, Token},
    vocabulary::VOCABULARY,
};
use plotspeaks_engine::{Command, Expectation, Expects, Moves, Reading};

/// How many corrections and leading replies are peeled off. It bounds the work on "no, no, no…".
const DEEPEST: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Interpreter<'a> {
    book: &'a Phrasebook,
    expectation: &'a Expectation,
    depth: usize,
}

impl<'a> Interpreter<'a> {
    pub fn new(book: &'a Phrasebook, expectation: &'a Expectation) -> Self {
        Interpreter { book, expectation, depth: 0 }
    }

    pub fn interpret(&self, all: &[Token]) -> Parse {
        if all.is_empty() || all.len() > tokens::MOST_WORDS {
            return Parse::default();
        }
        let words = tokens::without(all, &VOCABULARY.hesitations);
        let mut parse = match self.hummed_reply(all, &words) {
            Some(reply) => reply,
            None if words.is_empty() => Parse::of([Reading::Thinking]),
            None => self.addressed(&words).unwrap_or_else(|| self.unaddressed(&words)),
        };
        if parse.is_definite() && !parse.has(&Reading::Wake) {
            parse.remove(parse::is_small_talk);
        }
        if self.takes_answers() && !(parse.has(&Reading::Wake) && parse.is_command()) {
            parse.add(self.possible_answers(&words));
            parse.add([Reading::Words(tokens::text(all))]);
        }
        parse
    }

    /// "Uh huh" and "mm hmm" are made of hesitations, so they get their chance before those go.
    fn hummed_reply(&self, all: &[Token], words: &[Token]) -> Option<Parse> {
        let reply = (words.len() < all.len()).then(|| self.by_template(all, Tier::Exact))??;
        (reply.has(&Reading::Yes) || reply.has(&Reading::No)).then_some(reply)
    }

    fn unaddressed(&self, tokens: &[Token]) -> Parse {
        // A waiting kiosk overhears all day, so it looks for nothing inside longer talk.
        let mut parse = if self.expectation.expects == Expects::Wake {
            self.exact(&fillers::trims(tokens)).unwrap_or_default()
        } else {
            self.read(tokens)
        };
        if parse.is_costly() && self.expectation.moves.is_some() && VOCABULARY.doubts.is_in(tokens) {
            return Parse::of([Reading::Thinking]);
        }
        // Only when said alone does "carry on" end a pause without the prefix (H7).
        let is_resume = |reading: &Reading| matches!(reading, Reading::Command(Command::ResumeAlone, _));
        if parse.any(is_resume) {
            let alone = self.by_template(&tokens::without(tokens, &VOCABULARY.courtesies), Tier::Exact);
            if !alone.is_some_and(|alone| alone.any(is_resume)) {
                parse.remove(is_resume);
            }
        }
        parse
    }

    fn read(&self, tokens: &[Token]) -> Parse {
        let trims = fillers::trims(tokens);
        self.exact(&trims)
            .or_else(|| self.unpadded(tokens))
            .or_else(|| self.spelled(&trims))
            .or_else(|| self.deeper()?.corrected(tokens))
            .or_else(|| self.deeper()?.after_no(tokens))
            .or_else(|| self.deeper()?.after_yes(tokens))
            .or_else(|| self.by_clause(tokens))
            .or_else(|| self.open_or_mentioned(tokens, &trims))
            .unwrap_or_else(|| self.bare_core(&trims))
    }

    fn deeper(&self) -> Option<Self> {
        (self.depth < DEEPEST).then_some(Interpreter { depth: self.depth + 1, ..*self })
    }

    /// The answer may look like a filler, a correction or a command, and must win all the same (L8).
    fn possible_answers(&self, tokens: &[Token]) -> Vec<Reading> {
        let trims = fillers::trims(tokens);
        let offered = trims.iter().filter_map(|trim| self.by_template(trim.core, Tier::Open));
        let offered = offered.flat_map(|parse| parse.readings).filter_map(|reading| match reading {
            Reading::Answer(text) | Reading::Words(text) => Some(text),
            _ => None,
        });
        trims.iter().map(|trim| tokens::text(trim.core)).chain(offered).map(Reading::Words).collect()
    }

    fn by_template(&self, tokens: &[Token], tier: Tier) -> Option<Parse> {
        self.book.read(tokens, tier, self.expectation)
    }

    fn takes_answers(&self) -> bool {
        matches!(self.expectation.moves, Some(Moves::Letters | Moves::Words))
    }

    fn takes_rungs(&self) -> bool {
        self.expectation.moves == Some(Moves::Rungs)
    }

    /// Whether `text` has as many letters as the answer, or as a rung.
    fn fits(&self, text: &str) -> bool {
        Some(text.replace(' ', "").len()) == self.expectation.length
    }

    fn is_legal_rung(&self, token: &Token) -> bool {
        self.expectation.rungs.contains(&token.word)
    }

    /// Whether the pending question can be answered with a yes or a no.
    fn is_asking(&self) -> bool {
        matches!(self.expectation.expects, Expects::YesNo | Expects::Intro | Expects::Choice)
    }
}
