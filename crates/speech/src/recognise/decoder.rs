//! Turns what one or two models have listened to into transcripts with probabilities.

use super::whisper::{Token, Whisper, normalised};
use crate::Error;
use std::sync::Arc;

/// Rivals less likely than this, against the best, are left in the tail.
const NEGLIGIBLE: f32 = 0.003;
/// A word's beginning is followed up only if it has this share of the best whole word's weight.
const WORTH_A_STEP: f32 = 0.04;
/// Decoder steps spent on the rivals of a single word.
const WORD_STEPS: usize = 5;
const MOST_TRANSCRIPTS: usize = 40;
/// After a full stop, this much chance of the end is taken as the end: with a short context,
/// Whisper would rather say everything again than stop.
const MAY_END: f32 = 0.2;

/// The tokens that may come next, likeliest first, with their probabilities.
type Step = Vec<(Token, f32)>;

/// What a transcript may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One sentence.
    Brief,
    /// Any text.
    Free,
    /// Nothing but letters, one by one.
    Letters {
        /// Whisper may stop after the first, so it is made to write this many.
        at_least: usize,
    },
}

/// One way to write what was heard.
#[derive(Clone, Debug, PartialEq)]
pub struct Transcript {
    /// The words.
    pub text: String,
    /// Its share of the belief. The shares of a set add up to at most 1.
    pub probability: f32,
}

/// Decodes with the weighted mean of its models' log-probabilities.
pub struct Decoder<'a> {
    models: Vec<(&'a mut Whisper, f32, Vec<Token>)>,
    vocabulary: Arc<[String]>,
}

fn is_inside_word(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphanumeric() || c == '\'')
}

/// A long word can also be written in pieces, so a rival that is only its first piece is no rival.
fn is_same_word(rival: &str, chosen: &str) -> bool {
    rival == chosen || !rival.is_empty() && chosen.len() >= rival.len() + 3 && chosen.starts_with(rival)
}

fn is_stop(text: &str) -> bool {
    text.contains(['.', '!', '?'])
}

/// A dash or an opening quote says nothing, and once begun Whisper writes them without end.
fn is_ornament(text: &str) -> bool {
    text.starts_with(' ') && !text.contains(char::is_alphanumeric) && !opens_noise(text)
}

/// A bracket opens the description of a noise.
fn opens_noise(text: &str) -> bool {
    text.contains(['[', '(', '*', '♪'])
}

fn is_spelling(text: &str) -> bool {
    matches!(text.as_bytes(), [] | [b',' | b'.' | b'-' | b'A'..=b'Z'] | [b' ', b'A'..=b'Z'] | b" double")
}

/// "KU, N" as "K U, N", so that no two letters are read as a word.
fn letters_apart(text: &str) -> String {
    let mut apart = String::new();
    for c in text.trim().chars() {
        if c.is_ascii_uppercase() && apart.ends_with(|last: char| last.is_ascii_alphabetic()) {
            apart.push(' ');
        }
        apart.push(c);
    }
    apart
}

fn plain(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl<'a> Decoder<'a> {
    /// `models` have listened to the same sound and share a vocabulary; their weights add up to 1.
    /// `prompt` is taken as the text that came before, and sets the style of what follows.
    pub fn new(models: Vec<(&'a mut Whisper, f32)>, prompt: &str) -> Self {
        let vocabulary = models.first().map(|(model, _)| model.vocabulary.clone()).unwrap_or_default();
        let with_preamble = |(model, weight): (&'a mut Whisper, f32)| {
            let preamble = model.preamble(prompt);
            (model, weight, preamble)
        };
        Decoder { models: models.into_iter().map(with_preamble).collect(), vocabulary }
    }

    fn text(&self, tokens: &[Token]) -> String {
        tokens.iter().map(|&token| self.vocabulary[token as usize].as_str()).collect()
    }

    fn next(&mut self, tokens: &[Token], shape: Shape) -> Result<Step, Error> {
        let mut mean = vec![0.0; self.vocabulary.len()];
        for (model, weight, preamble) in &mut self.models {
            let next = model.next(&[preamble, tokens].concat())?;
            mean.iter_mut().zip(next.iter()).for_each(|(mean, next)| *mean += *weight * next);
        }
        if matches!(shape, Shape::Letters { .. }) {
            let others = mean.iter_mut().zip(self.vocabulary.iter()).filter(|(_, text)| !is_spelling(text));
            others.for_each(|(mean, _)| *mean = -1000.0);
        }
        let next = normalised(&mean);
        let mut likely: Vec<_> = (0..)
            .zip(next.iter())
            .filter(|(_, log)| **log > -10.0)
            .map(|(token, log)| (token, log.exp()))
            .collect();
        likely.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(likely)
    }

    /// The likeliest tokens, each with what else might have stood in its place.
    fn best_path(&mut self, most_tokens: usize, shape: Shape) -> Result<Vec<Step>, Error> {
        let mut steps: Vec<Step> = Vec::new();
        while steps.len() < most_tokens {
            let tokens: Vec<_> = steps.iter().map(|step| step[0].0).collect();
            let mut step = self.next(&tokens, shape)?;
            let text = |token: Token| self.vocabulary[token as usize].as_str();
            let written = self.text(&tokens).matches(char::is_uppercase).count();
            let must_go_on = matches!(shape, Shape::Letters { at_least } if written < at_least);
            step.retain(|&(token, _)| !(is_ornament(text(token)) || must_go_on && text(token).is_empty()));
            let kept: f32 = step.iter().map(|(_, share)| share).sum();
            step.iter_mut().for_each(|(_, share)| *share /= kept);
            let after_stop = tokens.last().is_some_and(|&last| is_stop(text(last)));
            let may_end = step.iter().any(|&(token, share)| text(token).is_empty() && share > MAY_END);
            let Some(best) = step.first().map(|&(best, _)| text(best)) else { break };
            if best.is_empty()
                || after_stop && may_end
                || shape == Shape::Brief && is_stop(best) && !tokens.is_empty()
            {
                break;
            }
            step.truncate(MOST_TRANSCRIPTS);
            steps.push(step);
            let pieces: Vec<_> = steps.iter().map(|step| text(step[0].0)).collect();
            let noise = (tokens.is_empty() && opens_noise(best)).then_some(1);
            if let Some(length) = noise.or_else(|| before_repeat(&pieces)) {
                steps.truncate(length);
                break;
            }
        }
        Ok(steps)
    }

    /// The likeliest text first, then its rivals: the same with one token changed.
    pub fn sentence(&mut self, most_tokens: usize, shape: Shape) -> Result<Vec<Transcript>, Error> {
        let steps = self.best_path(most_tokens, shape)?;
        let tokens: Vec<_> = steps.iter().map(|step| step[0].0).collect();
        let mut rivals = vec![(self.text(&tokens), 1.0)];
        let mut total = 1.0;
        for (at, step) in steps.iter().enumerate() {
            let (chosen, chosen_share) = (plain(&self.text(&tokens[at..=at])), step[0].1);
            // Where a comma goes changes no word.
            if chosen.is_empty() && at > 0 {
                continue;
            }
            let (same, others): (Vec<_>, Vec<_>) = step
                .iter()
                .partition(|(token, _)| is_same_word(&plain(&self.vocabulary[*token as usize]), &chosen));
            let share = same.iter().map(|(_, share)| share).sum::<f32>().max(chosen_share);
            total += (1.0 - share).max(0.0) / share;
            for &(token, rival_share) in
                others.iter().filter(|(_, rival_share)| rival_share / share > NEGLIGIBLE)
            {
                let changed = [&tokens[..at], &[token], &tokens[at + 1..]].concat();
                rivals.push((self.text(&changed), rival_share / share));
            }
        }
        rivals[1..].sort_by(|a, b| b.1.total_cmp(&a.1));
        rivals.truncate(MOST_TRANSCRIPTS);
        Ok(rivals
            .into_iter()
            .map(|(text, weight)| Transcript {
                text: if matches!(shape, Shape::Letters { .. }) {
                    letters_apart(&text)
                } else {
                    text.trim().into()
                },
                probability: weight / total,
            })
            .collect())
    }

    /// Every likely way to write a single word. The search looks `boost` times harder at words in
    /// `favoured`, which are in lower case, but the probabilities are the models' own.
    pub fn word(&mut self, favoured: &[String], boost: f32) -> Result<Vec<Transcript>, Error> {
        let weight = |text: &str, probability: f32, whole: bool| {
            let text = plain(text);
            let fits = |word: &String| if whole { *word == text } else { word.starts_with(&text) };
            if !text.is_empty() && favoured.iter().any(fits) { probability * boost } else { probability }
        };
        let mut open = vec![(Vec::new(), 1.0, 1.0)];
        let mut words: Vec<Transcript> = Vec::new();
        let mut best = 0.0_f32;
        for _ in 0..=WORD_STEPS {
            open.sort_by(|a: &(Vec<Token>, f32, f32), b| a.2.total_cmp(&b.2));
            let Some((tokens, probability, _)) =
                open.pop_if(|(.., priority)| *priority > best * WORTH_A_STEP)
            else {
                break;
            };
            let text = self.text(&tokens);
            let mut ending = probability;
            if tokens.is_empty() || !plain(&text).is_empty() {
                for (token, share) in self.next(&tokens, Shape::Brief)? {
                    let piece = &self.vocabulary[token as usize];
                    if tokens.is_empty() || is_inside_word(piece) {
                        ending -= probability * share;
                        let priority = if probability * share * boost > NEGLIGIBLE {
                            weight(&(text.clone() + piece), probability * share, false)
                        } else {
                            0.0
                        };
                        open.extend(
                            (priority > NEGLIGIBLE)
                                .then(|| ([&tokens[..], &[token]].concat(), probability * share, priority)),
                        );
                    }
                }
            }
            if !tokens.is_empty() {
                best = best.max(weight(&text, ending, true));
                words.push(Transcript { text, probability: ending.max(0.0) });
            }
        }
        words.extend(open.iter().map(|(tokens, probability, _)| Transcript {
            text: self.text(tokens),
            probability: *probability,
        }));
        words.iter_mut().for_each(|word| word.text = word.text.trim().into());
        words.sort_by(|a, b| {
            weight(&b.text, b.probability, true).total_cmp(&weight(&a.text, a.probability, true))
        });
        words.truncate(MOST_TRANSCRIPTS);
        Ok(words)
    }
}

/// If the text has begun again after a full stop, or has said one run three times over, the number
/// of pieces that come before the repeating.
fn before_repeat(pieces: &[&str]) -> Option<usize> {
    let words: Vec<_> =
        pieces.iter().map(|piece| plain(piece)).zip(0..).filter(|(word, _)| !word.is_empty()).collect();
    let same = |a: &[(String, usize)], b: &[(String, usize)]| a.iter().zip(b).all(|(a, b)| a.0 == b.0);
    if let [_, _, .., (_, again), _] = words[..]
        && same(&words[..2], &words[words.len() - 2..])
        && is_stop(pieces[again - 1])
    {
        return Some(again);
    }
    (1..=words.len() / 3).find_map(|period| {
        let tail = &words[words.len() - 3 * period..];
        tail.chunks(period).all(|run| same(run, tail)).then_some(tail[period].1)
    })
}

#[cfg(test)]
mod tests {
    fn kept(text: &str) -> Option<usize> {
        super::before_repeat(&text.split(' ').collect::<Vec<_>>())
    }

    #[test]
    fn a_text_that_begins_again_is_cut_and_a_word_that_repeats_is_not() {
        assert_eq!(kept("W A R D . W A"), Some(5));
        assert_eq!(kept("Oh yes yes yes"), Some(2));
        assert_eq!(kept("M , A , M , A"), None);
        assert_eq!(kept("cot . dot . dog"), None);
    }
}
