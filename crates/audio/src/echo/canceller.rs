//! WebRTC's echo canceller.

use crate::RATE;
use sonora::{AudioProcessing, Config, StreamConfig, config::EchoCanceller};

/// The canceller works in blocks of 10 ms.
pub(crate) const BLOCK: usize = RATE as usize / 100;

pub(super) struct Canceller(AudioProcessing);

impl Canceller {
    pub fn new() -> Self {
        let config = Config { echo_canceller: Some(EchoCanceller::default()), ..Config::default() };
        let stream = StreamConfig::new(RATE, 1);
        Canceller(
            AudioProcessing::builder().config(config).capture_config(stream).render_config(stream).build(),
        )
    }

    /// `heard` without the echo of `played`; silence if the canceller fails.
    pub fn clean(&mut self, heard: &[f32], played: &[f32]) -> [f32; BLOCK] {
        let mut output = [0.0; BLOCK];
        let rendered = self.0.process_render_f32(&[played], &mut [&mut output]);
        match rendered.and_then(|()| self.0.process_capture_f32(&[heard], &mut [&mut output])) {
            Ok(()) => output,
            Err(_) => [0.0; BLOCK],
        }
    }
}
