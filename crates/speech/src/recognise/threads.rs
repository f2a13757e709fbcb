//! How many threads to run a model on.
//!
//! whisper.cpp's threads spin while they wait for each other. When another program holds a core,
//! several threads are therefore many times slower than one.

use std::time::Duration;

/// A run this many times slower than the best was fighting for a core.
const CROWDED: u32 = 3;
/// Runs on one thread before several are tried again.
const RUNS_ALONE: usize = 6;

pub(super) struct Threads {
    most: usize,
    best: Duration,
    runs_alone: usize,
}

impl Threads {
    pub fn new(most: usize) -> Self {
        Threads { most, best: Duration::MAX, runs_alone: 0 }
    }

    pub fn count(&self) -> usize {
        if self.runs_alone > 0 { 1 } else { self.most }
    }

    /// Takes the time that one unit of work has just taken.
    pub fn observe(&mut self, time: Duration) {
        self.best = self.best.min(time);
        self.runs_alone = match self.runs_alone {
            0 if time / CROWDED > self.best => RUNS_ALONE,
            runs => runs.saturating_sub(1),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowded_processor_gets_one_thread_for_a_while() {
        let mut threads = Threads::new(2);
        let counts = [10, 12, 90, 20, 20, 20, 20, 20, 20].map(|time| {
            threads.observe(Duration::from_millis(time));
            threads.count()
        });
        assert_eq!(counts, [2, 2, 1, 1, 1, 1, 1, 1, 2]);
    }
}
