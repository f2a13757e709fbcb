use super::whisper::{Token, Whisper};
use crate::Error;
pub struct Candidate;
pub struct Transcript;
pub struct Decoder<'a> { whisper: &'a mut Whisper, seen: Vec<Token> }
impl<'a> Decoder<'a> {
    pub(super) fn new(whisper: &'a mut Whisper, _n: usize) -> Self { Decoder { whisper, seen: Vec::new() } }
    pub fn first(&mut self, prompt: &str) -> Result<Vec<f32>, Error> { let t = self.whisper.preamble(prompt); self.seen.clear(); self.whisper.next(&t, 0) }
}
