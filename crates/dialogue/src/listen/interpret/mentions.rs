//! The last resort: a request that no template covers, known by a few words inside it.

use super::Interpreter;
use crate::listen::{
    chain,
    fillers::Trim,
    parse::Parse,
    phrasebook::Tier,
    tokens::{self, Token},
    vocabulary::VOCABULARY,
};
use plotspeaks_engine::{Expects, Reading};

/// Anything longer is a conversation, in which any word may turn up.
const LONGEST_REQUEST: usize = 18;
const LONGEST_CURT_REQUEST: usize = 5;

impl Interpreter<'_> {
    /// A move in an open template, unless its words are no move and mention something to ask for.
    pub(super) fn open_or_mentioned(&self, tokens: &[Token], trims: &[Trim]) -> Option<Parse> {
        let open = self.open(trims);
        let is_move = open.as_ref().is_some_and(|parse| parse.any(|reading| self.is_likely_move(reading)));
        if is_move { open } else { self.mentioned(tokens).or(open) }
    }

    fn is_likely_move(&self, reading: &Reading) -> bool {
        match reading {
            Reading::Words(text) => self.fits(text),
            Reading::Chain(steps) => steps.iter().filter_map(chain::word_of).all(|word| self.fits(word)),
            Reading::Names(_) => self.expectation.expects == Expects::Name,
            _ => true,
        }
    }

    pub(super) fn mentioned(&self, tokens: &[Token]) -> Option<Parse> {
        let is_excluded = tokens.len() > LONGEST_REQUEST
            || self.expectation.expects == Expects::Comment
            || VOCABULARY.negations.is_in(tokens)
            || VOCABULARY.not_requests.is_in(tokens)
            || self.takes_rungs() && chain::is_list(tokens, self.expectation);
        if is_excluded {
            return None;
        }
        let mut parse = self.by_template(tokens, Tier::Mention)?;
        if let Some(first) = parse.readings.iter().find(|reading| matches!(reading, Reading::Command(..))) {
            parse.readings = vec![first.clone()];
        }
        let is_wanted = if parse.is_letter() {
            VOCABULARY.requests.is_in(tokens)
        } else {
            !parse.is_command() || self.is_request(tokens)
        };
        // "Hangman or Word Ladder" chooses neither.
        (is_wanted && parse.readings.len() == 1).then_some(parse)
    }

    /// A few words are taken for a request as they stand, unless they could be a try at the answer.
    fn is_request(&self, tokens: &[Token]) -> bool {
        let is_curt = tokens.len() <= LONGEST_CURT_REQUEST && !self.fits(&tokens::text(tokens));
        // Skipping the how-to-play loses nothing, and is rarely put as a request.
        is_curt || VOCABULARY.requests.is_in(tokens) || self.expectation.expects == Expects::Intro
    }
}
