//! Finds out whether the microphone can hear the speaker, and how late.

use crate::{level, millis};
use realfft::{ComplexToReal, RealFftPlanner, RealToComplex};
use std::{collections::VecDeque, sync::Arc};

const WINDOW: usize = 8192;
/// Bluetooth speakers come to about half of this.
pub(super) const LONGEST_DELAY: usize = millis(1000);
const TRANSFORM: usize = 32_768;
/// How far a peak must stand out from its neighbours, in standard deviations.
const PROMINENCE: f32 = 10.0;
/// Below this, nothing was played.
const SILENT_DB: f32 = -65.0;

pub(super) struct Probe {
    heard: VecDeque<f32>,
    played: VecDeque<f32>,
    forward: Arc<dyn RealToComplex<f32>>,
    inverse: Arc<dyn ComplexToReal<f32>>,
}

impl Probe {
    pub fn new() -> Self {
        let mut planner = RealFftPlanner::new();
        Probe {
            heard: vec![0.0; WINDOW].into(),
            played: vec![0.0; WINDOW + LONGEST_DELAY].into(),
            forward: planner.plan_fft_forward(TRANSFORM),
            inverse: planner.plan_fft_inverse(TRANSFORM),
        }
    }

    pub fn push(&mut self, heard: &[f32], played: &[f32]) {
        for (history, samples) in [(&mut self.heard, heard), (&mut self.played, played)] {
            history.extend(samples);
            history.drain(..samples.len());
        }
    }

    /// The `length` samples that were being played `delay` samples ago.
    pub fn played(&self, delay: usize, length: usize) -> impl Iterator<Item = f32> {
        let end = self.played.len() - delay.min(LONGEST_DELAY);
        self.played.range(end - length..end).copied()
    }

    /// The echo's delay in samples, by cross-correlation with the spectrum flattened (GCC-PHAT).
    /// That leaves one sharp peak for a copy of the same sound, even a distorted one, and none for
    /// another voice.
    pub fn delay(&mut self) -> Option<usize> {
        if level(self.played.make_contiguous()) < SILENT_DB {
            return None;
        }
        let spectrum = |history: &VecDeque<f32>| {
            // Faded at both ends, or the two windows' own edges would correlate.
            let fade = |at: usize| (at.min(history.len() - 1 - at) as f32 / 256.0).min(1.0);
            let mut padded: Vec<_> =
                history.iter().enumerate().map(|(at, sample)| sample * fade(at)).collect();
            padded.resize(TRANSFORM, 0.0);
            let mut bins = self.forward.make_output_vec();
            self.forward.process(&mut padded, &mut bins).ok().map(|()| bins)
        };
        let (heard, mut product) = (spectrum(&self.heard)?, spectrum(&self.played)?);
        let band = TRANSFORM / 80..TRANSFORM * 3 / 8;
        for (index, (bin, heard)) in product.iter_mut().zip(heard).enumerate() {
            *bin *= heard.conj();
            *bin *= if band.contains(&index) { 1.0 / (bin.norm() + 1e-12) } else { 0.0 };
        }
        let mut correlation = self.inverse.make_output_vec();
        self.inverse.process(&mut product, &mut correlation).ok()?;
        let (lag, peak) = correlation[..=LONGEST_DELAY]
            .iter()
            .map(|c| c.abs())
            .enumerate()
            .max_by(|a, b| a.1.total_cmp(&b.1))?;
        // Against its neighbours: when both sounds are brief, all the correlation is in one stretch.
        let near = &correlation[lag.saturating_sub(800)..lag + 800];
        let spread = near.iter().map(|c| c.abs()).sum::<f32>() / near.len() as f32 * 1.25;
        (peak > PROMINENCE * spread && spread > 0.0).then_some(LONGEST_DELAY - lag)
    }
}
