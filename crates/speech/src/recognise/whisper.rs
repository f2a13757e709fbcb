//! Whisper, one decoder step at a time, so that alternatives can be scored and not just the best text.

use crate::{Error, check_processor};
use plotspeaks_audio::RATE;
use std::path::Path;
use whisper_rs::{FullParams, SamplingStrategy, WhisperContext, WhisperContextParameters, WhisperState, WhisperTokenId};

pub(super) type Token = WhisperTokenId;

/// The encoder has one position for each 20 ms.
const SAMPLES_PER_POSITION: usize = RATE as usize / 50;
/// The encoder's cost follows its context. Whisper's own is 1500; under 200, letters suffer.
const SHORTEST_CONTEXT: usize = 256;
const LONGEST_CONTEXT: usize = 1500;
/// Without this much silence after the speech, the decoder does not know when to stop.
const TRAILING_POSITIONS: usize = 128;

/// One Whisper model.
pub struct Whisper {
    context: WhisperContext,
    state: WhisperState,
    audio_context: usize,
    pub(super) threads: usize,
}

pub(super) fn open(path: &Path) -> Result<(WhisperContext, WhisperState), Error> {
    check_processor()?;
    whisper_rs::install_logging_hooks();
    let fail = |_| Error::Load(path.into(), "it is not a whisper.cpp model".into());
    let context = WhisperContext::new_with_params(path, WhisperContextParameters::default()).map_err(fail)?;
    let state = context.create_state().map_err(fail)?;
    Ok((context, state))
}

impl Whisper {
    /// Loads a ggml file, to run on `threads` threads.
    pub fn load(path: &Path, threads: usize) -> Result<Self, Error> {
        let (context, state) = open(path)?;
        Ok(Whisper { context, state, audio_context: 0, threads })
    }

    /// Encodes `audio`, which is mono at [`RATE`].
    pub fn listen(&mut self, audio: &[f32]) -> Result<super::Decoder<'_>, Error> {
        // The model was trained on sound at an ordinary level, and a quiet microphone is not.
        let peak = audio.iter().fold(1e-4_f32, |peak, sample| peak.max(sample.abs()));
        let mut levelled: Vec<_> = audio.iter().map(|sample| sample * 0.5 / peak).collect();
        levelled.resize(levelled.len().max(RATE as usize / 2), 0.0);

        let needed = (levelled.len() / SAMPLES_PER_POSITION + TRAILING_POSITIONS).next_multiple_of(64);
        let shortest = std::env::var("X_CTX").map_or(SHORTEST_CONTEXT, |v| v.parse().unwrap());
        self.set_audio_context(if needed <= 256 { shortest } else { needed.min(LONGEST_CONTEXT) })?;
        self.state.pcm_to_mel(&levelled, 1).and_then(|()| self.state.encode(0, self.threads)).map_err(Error::inference)?;
        Ok(super::Decoder::new(self, audio.len()))
    }

    /// Only `full` sets the context, which then stays on the state. Given exactly 100 ms to
    /// transcribe, it does that and returns before encoding anything.
    fn set_audio_context(&mut self, positions: usize) -> Result<(), Error> {
        if self.audio_context != positions {
            let mut params = quiet_params();
            params.set_audio_ctx(positions as i32);
            params.set_duration_ms(100);
            params.set_n_threads(1);
            self.state.full(params, &[0.0; RATE as usize / 5]).map_err(Error::inference)?;
            self.audio_context = positions;
        }
        Ok(())
    }

    pub(super) fn tokenize(&self, text: &str) -> Vec<Token> {
        self.context.tokenize(&text.replace('\0', ""), text.len() + 1).unwrap_or_default()
    }

    pub(super) fn text(&self, tokens: &[Token]) -> String {
        let bytes = tokens.iter().filter(|&&token| token < self.end()).filter_map(|&token| self.context.token_to_bytes(token).ok());
        String::from_utf8_lossy(&bytes.flatten().copied().collect::<Vec<_>>()).into_owned()
    }

    /// The end of the text. Every token after it is special.
    pub(super) fn end(&self) -> Token {
        self.context.token_eot()
    }

    /// The tokens that come before a transcript, with `prompt` as the text that preceded it.
    pub(super) fn preamble(&self, prompt: &str) -> Vec<Token> {
        let context = &self.context;
        let mut tokens = self.tokenize(prompt);
        if !tokens.is_empty() {
            tokens.insert(0, context.token_prev());
        }
        tokens.push(context.token_sot());
        if context.is_multilingual() {
            tokens.extend([context.token_lang(0), context.token_transcribe()]);
        }
        tokens.push(context.token_not());
        tokens
    }

    /// The log-probability of each token coming after `tokens`, the first `known` of which the
    /// decoder has already seen.
    pub(super) fn next(&mut self, tokens: &[Token], known: usize) -> Result<Vec<f32>, Error> {
        // The logits can be read only after a call with a single token.
        let last = tokens.len() - 1;
        if known < last {
            self.state.decode(&tokens[known..last], known, self.threads).map_err(Error::inference)?;
        }
        self.state.decode(&tokens[last..], last, self.threads).map_err(Error::inference)?;
        let logits = &self.state.get_logits().map_err(Error::inference)?[..=self.end() as usize];
        let most = logits.iter().copied().fold(f32::MIN, f32::max);
        let total: f32 = logits.iter().filter(|&&logit| logit > most - 16.0).map(|logit| (logit - most).exp()).sum();
        let scale = most + total.ln();
        Ok(logits.iter().map(|logit| logit - scale).collect())
    }
}

pub(super) fn quiet_params() -> FullParams<'static, 'static> {
    let mut params = FullParams::new(SamplingStrategy::Greedy { best_of: 5 });
    params.set_print_progress(false);
    params
}
