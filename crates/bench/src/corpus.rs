//! The recordings, and the noise and room that are mixed into them.

use anyhow::{Context, ensure};
use plotspeaks_audio::{RATE, level, read_wav};
use plotspeaks_engine::{Lexicon, ladder};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use realfft::RealFftPlanner;
use std::path::{Path, PathBuf};

/// Speakers are dealt into this many groups, each measured with weights fitted on the others.
pub const FOLDS: usize = 4;
const PLAYER_DB: f32 = -22.0;
const NOISE_BELOW_SPEECH_DB: f32 = 10.0;

pub struct Recording {
    pub path: PathBuf,
    pub set: String,
    pub speaker: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Quiet,
    Noise,
    Room,
}

pub struct Corpus {
    recordings: Vec<Recording>,
    pub noises: Vec<(PathBuf, Vec<f32>)>,
    /// An impulse response, from its direct sound on, with unit energy.
    pub room: Vec<f32>,
}

impl Corpus {
    pub fn open(folder: &Path) -> anyhow::Result<Self> {
        let manifest = folder.join("manifest.tsv");
        let text = std::fs::read_to_string(&manifest)
            .with_context(|| format!("{} cannot be read", manifest.display()))?;
        let recording = |line: &str| {
            let mut cells = line.split('\t').map(String::from);
            Some(Recording {
                path: folder.join(cells.next()?),
                set: cells.next()?,
                speaker: cells.next()?,
                text: cells.next().unwrap_or_default(),
            })
        };
        let mut corpus = Corpus {
            recordings: text.lines().skip(1).filter_map(recording).collect(),
            noises: Vec::new(),
            room: Vec::new(),
        };
        corpus.noises = corpus
            .of(&["noise"])
            .iter()
            .map(|noise| Ok((noise.path.clone(), read_wav(&noise.path)?)))
            .collect::<anyhow::Result<_>>()?;
        let room = read_wav(&corpus.of(&["rooms"]).first().context("the corpus has no `rooms` set")?.path)?;
        ensure!(!corpus.noises.is_empty(), "the corpus has no `noise` set");
        let direct = (0..room.len())
            .max_by(|&a, &b| room[a].abs().total_cmp(&room[b].abs()))
            .unwrap_or(0)
            .saturating_sub(16);
        let size = room.iter().map(|s| s * s).sum::<f32>().sqrt();
        corpus.room = room[direct..].iter().map(|sample| sample / size).collect();
        Ok(corpus)
    }

    pub fn of(&self, sets: &[&str]) -> Vec<&Recording> {
        self.recordings.iter().filter(|recording| sets.contains(&recording.set.as_str())).collect()
    }

    /// Ladders of three steps whose every rung someone has recorded.
    pub fn ladders(&self) -> Vec<Vec<String>> {
        let lexicon = Lexicon::english();
        let mut words: Vec<_> =
            self.of(&["words", "rhymes"]).iter().map(|recording| recording.text.clone()).collect();
        words.retain(|word| lexicon.is_familiar(word) && lexicon.sound_alikes(word).is_empty());
        words.sort_unstable();
        words.dedup();
        let route = |start: &String| {
            words
                .iter()
                .filter_map(|end| ladder::solve(start, end, &lexicon))
                .find(|route| route.len() == 4 && route.iter().all(|word| words.contains(word)))
        };
        words.iter().rev().filter_map(route).collect()
    }

    /// A recording of `text`, taking each speaker in turn.
    pub fn saying(&self, sets: &[&str], text: &str, turn: usize) -> anyhow::Result<Vec<f32>> {
        let all: Vec<_> = self.of(sets).into_iter().filter(|recording| recording.text == text).collect();
        let chosen =
            all.get(turn % all.len().max(1)).with_context(|| format!("the corpus has no {text:?}"))?;
        Ok(voiced(&read_wav(&chosen.path)?))
    }

    /// The group of a speaker of letters. Those who say the whole alphabet come first, so that each
    /// falls in a different one.
    pub fn fold_of(&self, speaker: &str) -> usize {
        let mut speakers = Vec::new();
        for recording in [self.of(&["letters"]), self.of(&["letters-cut"])].concat() {
            if !speakers.contains(&recording.speaker.as_str()) {
                speakers.push(&recording.speaker);
            }
        }
        speakers.iter().position(|known| *known == speaker).unwrap_or(0) % FOLDS
    }

    /// `speech` under `condition`, with `seed` choosing the stretch of noise.
    pub fn mix(&self, speech: &[f32], condition: Condition, seed: u64) -> Vec<f32> {
        let padded = |lead: usize, tail: usize| [&vec![0.0; lead], speech, &vec![0.0; tail]].concat();
        let mixed = match condition {
            Condition::Quiet => return speech.to_vec(),
            Condition::Room => convolve(&padded(RATE as usize / 4, 0), &self.room),
            Condition::Noise => {
                let mut rng = ChaCha8Rng::seed_from_u64(seed);
                let (_, noise) = &self.noises[rng.random_range(0..self.noises.len())];
                let mut mixed = padded(RATE as usize / 2, RATE as usize * 3 / 4);
                let stretch: Vec<_> = noise
                    .iter()
                    .copied()
                    .cycle()
                    .skip(rng.random_range(0..noise.len()))
                    .take(mixed.len())
                    .collect();
                let gain =
                    10_f32.powf((speech_level(speech) - NOISE_BELOW_SPEECH_DB - level(&stretch)) / 20.0);
                mixed.iter_mut().zip(stretch).for_each(|(sample, noise)| *sample += gain * noise);
                mixed
            }
        };
        let peak = mixed.iter().fold(1.0_f32, |peak, sample| peak.max(sample.abs()));
        mixed.into_iter().map(|sample| sample / peak).collect()
    }
}

/// At a speaking level, with no silence at either end.
pub fn voiced(clip: &[f32]) -> Vec<f32> {
    let loudness = speech_level(clip);
    let frames: Vec<_> = clip.chunks(160).collect();
    let is_sound = |frame: &&[f32]| level(frame) > loudness - 35.0;
    let span = frames.iter().position(is_sound).unwrap_or(0)..=frames.iter().rposition(is_sound).unwrap_or(0);
    frames[span].concat().iter().map(|sample| sample * 10_f32.powf((PLAYER_DB - loudness) / 20.0)).collect()
}

/// The level of the frames within 20 dB of the loudest.
pub fn speech_level(samples: &[f32]) -> f32 {
    let loudest = samples.chunks(320).map(level).fold(f32::MIN, f32::max);
    level(
        &samples
            .chunks(320)
            .filter(|frame| level(frame) > loudest - 20.0)
            .flatten()
            .copied()
            .collect::<Vec<_>>(),
    )
}

pub fn convolve(signal: &[f32], response: &[f32]) -> Vec<f32> {
    let length = signal.len() + response.len();
    let size = length.next_power_of_two();
    let mut planner = RealFftPlanner::<f32>::new();
    let (forward, inverse) = (planner.plan_fft_forward(size), planner.plan_fft_inverse(size));
    let [mut product, other] = [signal, response].map(|samples| {
        let mut bins = forward.make_output_vec();
        forward
            .process(&mut [samples, &vec![0.0; size - samples.len()]].concat(), &mut bins)
            .expect("the sizes are the plan's own");
        bins
    });
    product.iter_mut().zip(other).for_each(|(bin, other)| *bin *= other / size as f32);
    let mut output = inverse.make_output_vec();
    inverse.process(&mut product, &mut output).expect("the sizes are the plan's own");
    output.truncate(length);
    output
}
