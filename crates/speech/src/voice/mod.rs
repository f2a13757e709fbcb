//! The narrator's voice.
//!
//! piper-rs drops punctuation, misreads letters and omits the pad after its start symbol, so it is
//! given finished phonemes and not text.

mod espeak;
mod phrasing;
mod rise;

pub use phrasing::{Phrase, Piece, phrases};

use crate::{Error, Kind, Model, Store, runtime};
use espeak::Espeak;
use phrasing::Unit;
use piper_rs::{ModelConfig, Piper};
use plotspeaks_audio::level;

/// The name of each letter, from A to Z, in eSpeak's IPA.
const LETTER_NAMES: [&str; 26] = [
    "ˈeɪ",
    "bˈiː",
    "sˈiː",
    "dˈiː",
    "ˈiː",
    "ˈɛf",
    "dʒˈiː",
    "ˈeɪtʃ",
    "ˈaɪ",
    "dʒˈeɪ",
    "kˈeɪ",
    "ˈɛl",
    "ˈɛm",
    "ˈɛn",
    "ˈəʊ",
    "pˈiː",
    "kjˈuː",
    "ˈɑːɹ",
    "ˈɛs",
    "tˈiː",
    "jˈuː",
    "vˈiː",
    "dˈʌbəljˌuː",
    "ˈɛks",
    "wˈaɪ",
    // Lengthened, or it is heard as "said".
    "zːˈɛd",
];

/// Phoneme lengths, against the voice's own, for ordinary phrases, those that name a letter, and lists.
const PLAIN_LENGTH: f32 = 1.05;
const LETTER_LENGTH: f32 = 1.2;
const CAREFUL_LENGTH: f32 = 1.25;
/// Less randomness than the voices' default, which now and then swallows a sound.
const NOISE: f32 = 0.3;
/// The level of every phrase, which leaves room to be louder.
const LOUDNESS_DB: f32 = -19.0;
/// Sound this far under a phrase's level is silence.
const SILENCE_DB: f32 = 32.0;
/// The voice may rest so long at a comma that a player takes the turn to be over. At its own
/// phoneme length, a pause keeps only this many hundredths of a second at either side.
const HALF_PAUSE: f32 = 14.0;

/// A Piper voice.
pub struct Voice {
    piper: Piper,
    espeak: Espeak,
    sample_rate: u32,
}

impl Voice {
    /// Loads the voice called `name`, or the `.onnx` file at that path.
    pub fn load(store: &Store, name: &str) -> Result<Self, Error> {
        let path = store.resolve(Kind::Voice, name)?;
        let config_path = path.with_added_extension("json");
        let config = std::fs::read(&config_path).map_err(|error| error.to_string());
        let config: ModelConfig = config
            .and_then(|bytes| serde_json::from_slice(&bytes).map_err(|error| error.to_string()))
            .map_err(|error| Error::Load(config_path, error))?;
        let espeak =
            Espeak::new(store.locate(Model::named(Kind::Support, "espeak-ng-data")?)?, &config.espeak.voice)?;
        let sample_rate = config.audio.sample_rate;
        Ok(Voice {
            piper: Piper::from_session(runtime::session(store, &path, 2)?, config),
            espeak,
            sample_rate,
        })
    }

    /// The rate of its samples.
    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// One phrase, with no silence at either end. A `speed` of 1 is the usual one.
    pub fn render(&mut self, phrase: &Phrase, speed: f32) -> Result<Vec<f32>, Error> {
        let names_letter = phrase.units.iter().any(|unit| matches!(unit, Unit::Letter(_)));
        let length = match (phrase.careful, names_letter) {
            (true, _) => CAREFUL_LENGTH,
            (false, true) => LETTER_LENGTH,
            (false, false) => PLAIN_LENGTH,
        } / speed;
        let phonemes = self.phonemes(phrase);
        let (samples, _) = self
            .piper
            .create(&phonemes, true, None, Some(length), Some(NOISE), Some(NOISE))
            .map_err(Error::inference)?;
        let mut samples = trimmed(&samples, self.sample_rate as usize / 100, (HALF_PAUSE * length) as usize);
        bring_to_level(&mut samples);
        if phrase.rises() {
            rise::lift_ending(&mut samples, self.sample_rate as usize);
        }
        Ok(samples)
    }

    /// The silence that follows `phrase`, in samples.
    pub fn pause_after(&self, phrase: &Phrase, speed: f32) -> usize {
        (phrase.pause().as_secs_f32() * self.sample_rate as f32 / speed) as usize
    }

    /// All of `pieces`, with the pauses between their phrases.
    pub fn speak(&mut self, pieces: &[Piece], speed: f32) -> Result<Vec<f32>, Error> {
        let mut samples = Vec::new();
        for phrase in phrases(pieces) {
            samples.extend(self.render(&phrase, speed)?);
            samples.resize(samples.len() + self.pause_after(&phrase, speed), 0.0);
        }
        Ok(samples)
    }

    fn phonemes(&self, phrase: &Phrase) -> String {
        let mut phonemes = String::new();
        let before = std::iter::once(None).chain(phrase.units.iter().map(Some));
        for (before, unit) in before.zip(&phrase.units) {
            phonemes += match (before, unit) {
                (_, Unit::Mark(_)) | (None, Unit::Words(_)) => "",
                // Or it runs into the next word: "O is" becomes "always".
                (Some(Unit::Letter(_)), _) => ", ",
                // An opening letter gets this space too, or B begins like "the".
                _ => " ",
            };
            match unit {
                Unit::Words(words) => phonemes += &self.espeak.phonemes(words),
                Unit::Letter(letter) => {
                    phonemes += LETTER_NAMES.get((*letter as usize).wrapping_sub('a' as usize)).unwrap_or(&"")
                }
                Unit::Mark(mark) => phonemes.push(*mark),
            }
        }
        // Without a closing mark the last word is clipped, and without the pad the first is blurred.
        let closing = if matches!(phrase.units.last(), Some(Unit::Mark(_))) { "" } else { "." };
        format!("_{phonemes}{closing}")
    }
}

/// Without the silence at either end, or the middle of any longer than twice `half_pause` frames.
fn trimmed(samples: &[f32], frame: usize, half_pause: usize) -> Vec<f32> {
    let threshold = level(samples) - SILENCE_DB;
    let sounds: Vec<_> = samples.chunks(frame).map(|frame| level(frame) > threshold).collect();
    let first = sounds.iter().position(|&sound| sound).unwrap_or(0).saturating_sub(1);
    let last = sounds.iter().rposition(|&sound| sound).unwrap_or(0) + 2;
    let is_kept = |at: usize| {
        (first..=last).contains(&at)
            && sounds[at.saturating_sub(half_pause)..sounds.len().min(at + half_pause + 1)].contains(&true)
    };
    samples
        .chunks(frame)
        .enumerate()
        .filter(|(at, _)| is_kept(*at))
        .flat_map(|(_, frame)| frame)
        .copied()
        .collect()
}

fn bring_to_level(samples: &mut [f32]) {
    let peak = samples.iter().fold(1e-3_f32, |peak, sample| peak.max(sample.abs()));
    let gain = 10_f32.powf((LOUDNESS_DB - level(samples)) / 20.0).min(0.9 / peak);
    samples.iter_mut().for_each(|sample| *sample *= gain);
}

#[cfg(test)]
mod tests {
    #[test]
    fn silence_is_cut_from_the_ends_and_from_a_long_pause_only() {
        let samples: Vec<_> = "....##...#..........#.....".chars().map(|c| f32::from(c == '#')).collect();
        let kept: String =
            super::trimmed(&samples, 1, 2).iter().map(|&s| if s > 0.0 { '#' } else { '.' }).collect();
        assert_eq!(kept, ".##...#....#..");
    }
}
