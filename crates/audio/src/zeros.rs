//! Notices a microphone that delivers only zeros.
//!
//! A real microphone always hisses a little, so zeros mean that it is muted. But noise gates and
//! virtual devices give zeros between words, so how long is too long depends on what came before.

use crate::millis;

/// Unbroken sound for this long shows that there is no gate.
const UNGATED: usize = millis(5000);
const AFTER_HISS: usize = millis(3000);
const NEVER_HEARD: usize = millis(12_000);
/// Behind a gate, long enough for the host's own gentle prompt to come first.
const BEHIND_GATE: usize = millis(60_000);
/// A run of zeros this long is a gate closing, and not a quiet signal crossing zero.
const GAP: usize = millis(100);

/// The first sound after zeros may be a word, which should be answered before any recap.
const RECOVERY: usize = millis(400);

#[derive(Default)]
pub(crate) struct ZeroWatch {
    zeros: usize,
    /// Zeros since the narrator last spoke: nobody is expected to answer before that.
    waited: usize,
    unbroken: usize,
    heard: bool,
    hisses: bool,
    muted: bool,
    recovering: usize,
}

impl ZeroWatch {
    /// Returns whether the microphone now seems muted.
    pub fn push(&mut self, samples: &[f32], someone_is_speaking: bool) -> bool {
        self.recovering = self.recovering.saturating_sub(samples.len());
        if samples.iter().any(|&sample| sample != 0.0) {
            if self.muted {
                self.recovering = RECOVERY.saturating_sub(samples.len());
            }
            // A person's own long speech is no proof of a hiss.
            self.unbroken = if self.zeros > GAP { 0 } else { self.unbroken }
                + if someone_is_speaking { 0 } else { samples.len() };
            self.hisses |= self.unbroken > UNGATED;
            (self.zeros, self.waited, self.heard, self.muted) = (0, 0, true, false);
            return self.recovering > 0;
        }
        self.zeros += samples.len();
        self.waited = if someone_is_speaking { 0 } else { self.waited + samples.len() };
        self.muted |= match (self.hisses, self.heard) {
            (true, _) => self.zeros > AFTER_HISS,
            (false, false) => self.waited > NEVER_HEARD,
            (false, true) => self.waited > BEHIND_GATE,
        };
        self.muted || self.recovering > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds_until_muted(seconds_of_sound: usize) -> usize {
        let mut watch = ZeroWatch::default();
        (0..seconds_of_sound).for_each(|_| assert!(!watch.push(&[0.001; 16_000], false)));
        let seconds = (1..).find(|_| watch.push(&[0.0; 16_000], false)).unwrap();
        assert!(watch.push(&[0.001], false) && !watch.push(&[0.001; 16_000], false), "sound soon ends it");
        seconds
    }

    #[test]
    fn patience_with_zeros_depends_on_what_came_before() {
        assert_eq!([10, 0, 1].map(seconds_until_muted), [4, 13, 61]);
    }
}
