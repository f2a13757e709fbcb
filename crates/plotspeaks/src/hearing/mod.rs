//! From a clip to what the player meant. The quick model goes first, and the larger joins it only
//! when it is unsure. Neither is told anything but what is expected.

mod chain;
mod heard;
pub mod letters;
mod passes;
mod recordings;
mod weighing;

pub use heard::Heard;
pub use recordings::{Recordings, expectation_for};

use crate::storage::Settings;
use letters::{Correction, LetterNames, LetterWeights};
use plotspeaks_audio::{Clip, RATE};
use plotspeaks_dialogue::{Gist, Listener};
use plotspeaks_engine::{Expectation, Expects, Lexicon};
use plotspeaks_speech::{Error, Kind, Store, Whisper};
use std::{collections::VecDeque, time::Duration};
use weighing::Scales;

/// The quick model's word stands alone from this confidence.
const QUICK_ENOUGH: f32 = 0.96;
/// A wrong rung can be taken back, where a wrong letter has cost a lamp.
const QUICK_ENOUGH_RUNG: f32 = 0.92;
/// Longer talk than this is not a call to a paused game or a waiting kiosk.
const LONGEST_CALL: usize = RATE as usize * 7 / 2;
/// Enough for the words of the longest chain.
const REMEMBERED: usize = 8;
/// More threads than this gain nothing on so small a model.
const MOST_THREADS: usize = 4;

/// The pause that ends an utterance: longer where people stop to think between words.
pub fn patience_for(expectation: &Expectation, usual: Duration) -> Duration {
    if matches!(expectation.expects, Expects::Spelling | Expects::Comment) {
        usual.mul_f32(1.6)
    } else {
        usual
    }
}

struct Model {
    name: String,
    whisper: Whisper,
    names: LetterNames,
    correction: Correction,
}

pub struct Hearing {
    /// One or two, the quick one first.
    models: Vec<Model>,
    listener: Listener,
    lexicon: Lexicon,
    /// The latest verdicts: a chain is heard afresh at each pause, and only its last word is new.
    recent: VecDeque<(Clip, Expectation, Heard)>,
}

impl Hearing {
    pub fn load(store: &Store, settings: &Settings) -> Result<Self, Error> {
        let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        let load = |name: &String| {
            let whisper = Whisper::load(&store.resolve(Kind::Whisper, name)?, threads)?;
            Ok(Model {
                name: name.clone(),
                names: LetterNames::new(whisper.vocabulary()),
                whisper,
                correction: Correction::default(),
            })
        };
        let mut models = vec![load(&settings.model)?];
        if !settings.quick_model.is_empty() && settings.quick_model != settings.model {
            let quick: Model = load(&settings.quick_model)?;
            models.splice(..0, quick.whisper.shares_vocabulary(&models[0].whisper).then_some(quick));
        }
        let mut hearing = Hearing {
            models,
            listener: Listener::english(),
            lexicon: settings.lexicon(),
            recent: VecDeque::new(),
        };
        hearing.use_weights(&letters::built_in_weights());
        Ok(hearing)
    }

    fn use_weights(&mut self, weights: &LetterWeights) {
        self.models
            .iter_mut()
            .for_each(|model| model.correction = weights.get(&model.name).cloned().unwrap_or_default());
    }

    /// `is_outdated` is asked between the costly steps, and true means that the answer is not needed.
    pub fn hear(
        &mut self,
        clip: &Clip,
        expectation: &Expectation,
        is_outdated: &dyn Fn() -> bool,
    ) -> Result<Heard, Error> {
        if expectation.expects == Expects::Rung
            && let Some(chain) = self.hear_chain(clip, expectation, is_outdated)?
        {
            return Ok(chain);
        }
        self.hear_whole(clip, expectation, is_outdated)
    }

    fn hear_whole(
        &mut self,
        clip: &Clip,
        expectation: &Expectation,
        is_outdated: &dyn Fn() -> bool,
    ) -> Result<Heard, Error> {
        if let Some((.., heard)) =
            self.recent.iter().find(|known| known.0 == *clip && known.1 == *expectation)
        {
            return Ok(heard.clone());
        }
        let mut heard = Heard::nothing();
        for count in 1..=self.models.len() {
            if is_outdated() {
                return Ok(heard);
            }
            self.models[count - 1].whisper.listen(&clip.samples)?;
            let scales = Scales {
                listener: &self.listener,
                lexicon: &self.lexicon,
                expectation,
                overlap: clip.overlap,
            };
            let next = passes::decode(&mut self.models[..count], clip, &scales)?;
            // Where the two together are at a loss, the quick model's answer is the better guess.
            let is_at_a_loss = !next.is_sure() && !scales.is_asked_for(&next.gist);
            heard = if is_at_a_loss && scales.is_asked_for(&heard.gist) { heard.doubted() } else { next };
            // A whole answer or a name has no list to be checked against, so it gets both models.
            let is_open = matches!(heard.gist, Gist::Other | Gist::Spelling(_))
                || matches!(heard.gist, Gist::Words(_)) && expectation.rungs.is_empty();
            let is_idle_talk =
                matches!(expectation.expects, Expects::Wake | Expects::Paused) && clip.spoken > LONGEST_CALL;
            let enough = if matches!(heard.gist, Gist::Words(_)) { QUICK_ENOUGH_RUNG } else { QUICK_ENOUGH };
            if heard.confidence >= enough && !is_open || is_idle_talk && heard.gist == Gist::Other {
                break;
            }
        }
        if expectation.expects == Expects::Rung && clip.stretches.is_empty() {
            self.recent.truncate(REMEMBERED - 1);
            self.recent.push_front((clip.clone(), expectation.clone(), heard.clone()));
        }
        Ok(heard)
    }
}
