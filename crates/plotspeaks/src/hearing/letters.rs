//! Tells the 26 letters apart, from how Whisper would begin to write one.
//!
//! A letter's score starts as the probability of the tokens that name it (" B", " Bee"). A linear
//! correction, fitted on real voices by `plotspeaks-bench fit`, then adds what the other likely
//! tokens give away: " Ah" speaks for a British R, and " And" for N.

use plotspeaks_dialogue::Listener;
use plotspeaks_engine::Letter;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One score for each letter, from A to Z.
pub type Scores = [f32; 26];

/// The fitted corrections, by the name of the model that each belongs to.
pub type LetterWeights = BTreeMap<String, Correction>;

/// What is added to one model's scores.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Correction {
    /// The weight of the names' own log-probability.
    pub scale: f32,
    pub bias: Scores,
    /// Tokens, each with the weight of its log-probability for every letter.
    pub tokens: Vec<(usize, Scores)>,
}

impl Default for Correction {
    fn default() -> Self {
        Correction { scale: 1.0, bias: [0.0; 26], tokens: Vec::new() }
    }
}

pub fn built_in_weights() -> LetterWeights {
    serde_json::from_str(include_str!("../../../../models/letter-weights.json"))
        .expect("the built-in weights are valid")
}

/// The tokens that name each letter.
pub struct LetterNames(Vec<Vec<usize>>);

impl LetterNames {
    /// Finds them in a model's `vocabulary`.
    pub fn new(vocabulary: &[String]) -> Self {
        let listener = Listener::english();
        let mut letters = BTreeMap::new();
        for letter in Letter::all() {
            letters.extend(
                listener
                    .names_of(letter)
                    .iter()
                    .filter_map(|name| name.split(' ').next())
                    .map(|name| (format!(" {name}"), letter)),
            );
        }
        let mut tokens = vec![Vec::new(); 26];
        for (token, text) in vocabulary.iter().enumerate().filter(|(_, text)| text.len() < 9) {
            letters
                .get(&text.to_lowercase())
                .into_iter()
                .for_each(|letter| tokens[letter.index()].push(token));
        }
        LetterNames(tokens)
    }

    /// Each letter's log-probability, given that of every opening token.
    pub fn scores(&self, opening: &[f32]) -> Scores {
        std::array::from_fn(|letter| {
            self.0[letter].iter().map(|&token| opening[token].exp()).sum::<f32>().max(1e-12).ln()
        })
    }
}

impl Correction {
    /// The log-probability of each of its tokens, less their mean, which says only how sure the
    /// model was.
    pub fn features(&self, opening: &[f32]) -> Vec<f32> {
        let values: Vec<_> =
            self.tokens.iter().map(|(token, _)| opening.get(*token).copied().unwrap_or(0.0)).collect();
        let mean = values.iter().sum::<f32>() / values.len().max(1) as f32;
        values.into_iter().map(|value| value - mean).collect()
    }

    /// The corrected scores.
    pub fn apply(&self, named: &Scores, features: &[f32]) -> Scores {
        let mut scores: Scores = std::array::from_fn(|letter| self.scale * named[letter] + self.bias[letter]);
        for ((_, weights), feature) in self.tokens.iter().zip(features) {
            scores.iter_mut().zip(weights).for_each(|(score, weight)| *score += weight * feature);
        }
        scores
    }
}

/// Scores as probabilities that add up to 1.
pub fn probabilities(scores: &Scores) -> Scores {
    let most = scores.iter().copied().fold(f32::MIN, f32::max);
    let total: f32 = scores.iter().map(|score| (score - most).exp()).sum();
    scores.map(|score| (score - most).exp() / total)
}
