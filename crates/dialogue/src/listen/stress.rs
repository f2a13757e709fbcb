//! Any text at all is read without a panic, and quickly.

use super::{Hypothesis, Listener, table};
use plotspeaks_engine::Expectation;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use std::time::{Duration, Instant};

/// Far above what any text takes on a busy machine, and far below what backtracking would.
const PATIENCE: Duration = Duration::from_secs(1);

fn expectations() -> Vec<Expectation> {
    let mut all: Vec<Expectation> = Vec::new();
    for row in table::rows() {
        if !all
            .iter()
            .any(|seen| (seen.expects, seen.moves) == (row.expectation.expects, row.expectation.moves))
        {
            all.push(row.expectation);
        }
    }
    all
}

fn read_in_time(text: &str, expectation: &Expectation) {
    let listener = Listener::english();
    let start = Instant::now();
    listener.weigh(&[Hypothesis::new(text, 0.5)], expectation).utterance(0.9);
    assert!(start.elapsed() < PATIENCE, "{text:.80} took {:?}", start.elapsed());
}

#[test]
fn arbitrary_unicode_is_read() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for expectation in expectations() {
        for _ in 0..100 {
            let length = random.random_range(0..60);
            let character = |_| {
                let top = [0x80, 0x80, 0x400, 0x3000, 0x11_0000][random.random_range(0..5)];
                char::from_u32(random.random_range(0..top))
            };
            read_in_time(&(0..length).filter_map(character).collect::<String>(), &expectation);
        }
    }
}

#[test]
fn shuffled_phrases_are_read() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let words: Vec<_> = table::rows().iter().flat_map(|row| row.phrase.split(' ')).collect();
    for expectation in expectations() {
        for _ in 0..150 {
            let length = [2, 3, 5, 8, 40][random.random_range(0..5)];
            let text: Vec<_> = (0..length).map(|_| words[random.random_range(0..words.len())]).collect();
            read_in_time(&text.join(" "), &expectation);
        }
    }
}

#[test]
fn long_runs_are_read() {
    let runs =
        "no, |okay |yes, |um |please, |cot, no, |yes no |a |b, |don't |plot speaks |is it |double |9|(|Sam, ";
    for expectation in expectations() {
        for run in runs.split('|') {
            for times in [25, 55, 110, 5000] {
                read_in_time(&format!("{}zebra plot speaks", run.repeat(times)), &expectation);
            }
        }
    }
}

#[test]
fn an_ordinary_phrase_takes_under_a_millisecond() {
    let (listener, rows) = (Listener::english(), table::rows());
    let time = |row: &table::Row| {
        let start = Instant::now();
        listener.heard(row.phrase, &row.expectation);
        start.elapsed()
    };
    let mut times: Vec<_> = rows.iter().map(time).collect();
    times.sort();
    let (median, slow) = (times[times.len() / 2], times[times.len() * 99 / 100]);
    println!("median {median:?}, 99th percentile {slow:?}");
    assert!(median < Duration::from_millis(1));
}
