//! Recordings, through the same voice detection and recognition as the microphone.

use super::{Heard, Hearing, letters::LetterWeights, patience_for};
use crate::storage::Settings;
use plotspeaks_audio::Ear;
use plotspeaks_dialogue::Gist;
use plotspeaks_engine::{Expectation, Expects, Lexicon, Moves, ladder};
use plotspeaks_speech::{Error, Silero, Store};
use std::time::Duration;

/// Hears whole recordings.
pub struct Recordings {
    ear: Ear,
    hearing: Hearing,
    patience: Duration,
}

/// What a game would expect, with the ladder at `from` if there is one.
pub fn expectation_for(expects: Expects, from: Option<&str>, lexicon: &Lexicon) -> Expectation {
    let mut expectation = Expectation::of(expects);
    if let Some(word) = from.filter(|_| expects != Expects::Letter) {
        expectation.moves = Some(Moves::Rungs);
        expectation.length = Some(word.len());
        expectation.rungs = ladder::neighbours(word, lexicon);
    } else if expects == Expects::Spelling {
        expectation.moves = Some(Moves::Letters);
    }
    expectation
}

impl Recordings {
    /// Loads the models that `settings` names.
    pub fn load(store: &Store, settings: &Settings) -> Result<Self, Error> {
        let ear = Ear::new(Box::new(Silero::load(store)?), settings.pause(), false);
        Ok(Recordings { ear, hearing: Hearing::load(store, settings)?, patience: settings.pause() })
    }

    /// Swaps in weights that were fitted without the speaker who is about to be measured.
    pub fn use_weights(&mut self, weights: &LetterWeights) {
        self.hearing.use_weights(weights);
    }

    /// Each utterance in `recording`, in turn.
    pub fn utterances<'a>(
        &'a mut self,
        recording: &[f32],
        expectation: &'a Expectation,
    ) -> impl Iterator<Item = Result<Heard, Error>> + use<'a> {
        self.hearing.recent.clear();
        self.ear.set_patience(patience_for(expectation, self.patience));
        self.ear
            .utterances(recording)
            .into_iter()
            .map(|clip| self.hearing.hear(&clip, expectation, &|| false))
    }

    /// The first utterance that a game would act on, or else the nearest thing to one.
    pub fn hear(&mut self, recording: &[f32], expectation: &Expectation) -> Result<Heard, Error> {
        let mut best = Heard::nothing();
        for heard in self.utterances(recording, expectation) {
            let heard = heard?;
            if heard.is_sure() && heard.gist != Gist::Other {
                return Ok(heard);
            }
            let worth =
                |heard: &Heard| (heard.gist != Gist::Nothing, heard.gist != Gist::Other, heard.confidence);
            if worth(&heard) > worth(&best) {
                best = heard;
            }
        }
        Ok(best)
    }
}
