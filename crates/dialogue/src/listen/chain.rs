//! Words as a chain of rungs (W2).

use super::{
    spelling,
    tokens::{Joint, Token},
    vocabulary::VOCABULARY,
};
use plotspeaks_engine::{Expectation, Expects, Step};

pub(super) fn steps(tokens: &[Token], expectation: &Expectation) -> Vec<Step> {
    let length = expectation.length.unwrap_or(0);
    let asked_to_spell = expectation.expects == Expects::Spelling;
    let mut steps = Vec::new();
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let rest = &tokens[at..];
        // "See, bee, bet" is a chain and "see ay tee" a spelling: names count as letters only
        // where they make one word of the right length and could not all be rungs.
        let (named, taken) = spelling::run(rest, |_| true);
        let could_be_rungs = rest[..taken].iter().all(|token| token.word.len() == length);
        let by_name = asked_to_spell || named.len() == length && !could_be_rungs;
        let (letters, taken) = if by_name {
            (named, taken)
        } else {
            spelling::run(rest, |token| spelling::written_letter(token).is_some())
        };
        if letters.len() > 1 {
            let size = if length > 0 && letters.len() % length == 0 { length } else { letters.len() };
            steps.extend(letters.chunks(size).map(|word| Step::Spelled(spelling::joined(word))));
            at += taken;
            continue;
        }
        at += 1;
        let word = token.plain();
        let explains = word == "as" && rest.get(1).is_some_and(|next| next.word == "in") && !steps.is_empty();
        if explains {
            // "Bear, as in the animal" adds no rung.
            at += tokens[at..].iter().take_while(|token| token.joint != Joint::Break).count();
        } else if tokens.len() > 1 && VOCABULARY.joiners.has(&word) {
            steps.push(Step::Joiner(word));
        } else if !word.is_empty() {
            steps.push(Step::Word(word));
        }
    }
    // With nothing else there, the last joiner was the word: "okay, then".
    if steps.iter().all(|step| matches!(step, Step::Joiner(_)))
        && let Some(Step::Joiner(word)) =
            steps.pop_if(|step| word_of(step).is_some_and(|word| word.len() == length))
    {
        steps.push(Step::Word(word));
    }
    steps
}

pub(super) fn word_of(step: &Step) -> Option<&str> {
    match step {
        Step::Word(word) | Step::Unclear(word) | Step::Spelled(word) | Step::Joiner(word) => Some(word),
        _ => None,
    }
}

/// A correction replaces the last word of a chain, or all of it if the chain is begun again.
pub(super) fn corrected(mut before: Vec<Step>, after: Vec<Step>) -> Vec<Step> {
    before.retain(|step| !matches!(step, Step::Joiner(_)));
    let first = after.iter().find(|step| !matches!(step, Step::Joiner(_)));
    let restart = before.iter().position(|step| Some(step) == first);
    before.truncate(restart.unwrap_or(before.len().saturating_sub(1)));
    before.extend(after);
    before
}
