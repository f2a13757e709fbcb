//! Many channels to one.

/// Another channel takes over only when it has this many times the power, so that noise cannot
/// make the choice flicker.
const TAKEOVER: f32 = 4.0;
/// How much of a channel's remembered power is kept for each frame: about half a second's worth.
const MEMORY: f32 = 0.9999;

/// Follows the liveliest channel. Averaging would bury a microphone that is live on one channel of
/// four, and cancel a pair wired in opposite phase.
pub(crate) struct ChannelPicker {
    powers: Vec<f32>,
    chosen: usize,
}

impl ChannelPicker {
    pub fn new(channels: usize) -> Self {
        ChannelPicker { powers: vec![0.0; channels.max(1)], chosen: 0 }
    }

    /// One channel of whole interleaved frames, with anything that is not a number silenced.
    pub fn pick(&mut self, interleaved: &[f32]) -> Vec<f32> {
        let sane = |sample: f32| if sample.is_finite() { sample.clamp(-4.0, 4.0) } else { 0.0 };
        let channels = self.powers.len();
        let kept = MEMORY.powi((interleaved.len() / channels) as i32);
        for (channel, power) in self.powers.iter_mut().enumerate() {
            let samples = || interleaved.iter().skip(channel).step_by(channels).map(|&s| sane(s));
            // Differences, so that a dead channel's constant offset counts for nothing.
            *power =
                *power * kept + samples().zip(samples().skip(1)).map(|(a, b)| (a - b).powi(2)).sum::<f32>();
        }
        let liveliest = (0..channels).max_by(|&a, &b| self.powers[a].total_cmp(&self.powers[b])).unwrap_or(0);
        if self.powers[liveliest] > TAKEOVER * self.powers[self.chosen] {
            self.chosen = liveliest;
        }
        interleaved.chunks_exact(channels).map(|frame| sane(frame[self.chosen])).collect()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_one_live_channel_of_four_comes_through_whole() {
        let voice = [0.5, -0.5, 0.25, -0.25];
        let frames: Vec<_> = voice.iter().flat_map(|&s| [0.9, f32::NAN, s, 0.0]).collect();
        assert_eq!(super::ChannelPicker::new(4).pick(&frames), voice);
    }
}
