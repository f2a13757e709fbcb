//! Speech recognition.

mod decoder;
mod threads;
mod whisper;

pub use decoder::{Decoder, Shape, Transcript};
pub use whisper::Whisper;

use crate::Error;
use plotspeaks_audio::RATE;
use std::path::Path;

/// whisper-rs with its defaults: the yardstick that the benchmark measures against.
pub struct StockWhisper(whisper_rs::WhisperState);

impl StockWhisper {
    /// Loads a ggml file.
    pub fn load(path: &Path) -> Result<Self, Error> {
        Ok(StockWhisper(whisper::open(path)?.1))
    }

    /// What it writes down for `audio`, which is mono at [`RATE`].
    pub fn transcribe(&mut self, audio: &[f32]) -> Result<String, Error> {
        let mut padded = audio.to_vec();
        padded.resize(padded.len().max(RATE as usize * 11 / 10), 0.0);
        self.0.full(whisper::quiet_params(), &padded).map_err(Error::inference)?;
        Ok(self.0.as_iter().map(|segment| segment.to_string()).collect::<String>().trim().to_owned())
    }
}
