//! Politeness and fillers at the ends of an utterance.

use super::{tokens::Token, vocabulary::VOCABULARY};

/// The most words of filler that are dropped from either end.
const MOST_DROPPED: usize = 12;

/// One way to split an utterance into fillers and what they surround.
#[derive(Clone, Copy)]
pub(super) struct Trim<'a> {
    pub head: &'a [Token],
    pub core: &'a [Token],
    pub tail: &'a [Token],
}

impl Trim<'_> {
    pub fn is_whole(&self) -> bool {
        self.head.is_empty() && self.tail.is_empty()
    }
}

/// Every way to drop fillers from the ends of `tokens` that leaves something, longest core first.
pub(super) fn trims(tokens: &[Token]) -> Vec<Trim<'_>> {
    let most = tokens.len().min(MOST_DROPPED);
    let heads = reachable(most, |cut| VOCABULARY.openers.at_start(&tokens[cut..]));
    let tails = reachable(most, |cut| VOCABULARY.closers.at_end(&tokens[..tokens.len() - cut]));
    let cuts = heads.iter().flat_map(|&head| tails.iter().map(move |&tail| (head, tokens.len() - tail)));
    let mut trims: Vec<_> = cuts
        .filter(|(start, end)| start < end)
        .map(|(start, end)| Trim { head: &tokens[..start], core: &tokens[start..end], tail: &tokens[end..] })
        .collect();
    trims.sort_by_key(|trim| std::cmp::Reverse(trim.core.len()));
    trims
}

/// Whether `tokens` is nothing but fillers, or nothing at all.
pub(super) fn is_filler(tokens: &[Token]) -> bool {
    let lengths =
        |cut| VOCABULARY.openers.at_start(&tokens[cut..]).chain(VOCABULARY.closers.at_start(&tokens[cut..]));
    reachable(tokens.len(), lengths).last() == Some(&tokens.len())
}

/// The positions up to `most`, in order, that can be reached from 0 by strides of the given lengths.
fn reachable<I: Iterator<Item = usize>>(most: usize, strides: impl Fn(usize) -> I) -> Vec<usize> {
    let mut reached = vec![0];
    for position in 0..most {
        if reached.contains(&position) {
            reached.extend(strides(position).map(|stride| position + stride).filter(|&next| next <= most));
        }
    }
    reached.sort_unstable();
    reached.dedup();
    reached
}
