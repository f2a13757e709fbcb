//! Lifts the pitch at the end of a question, which Piper's voices let fall like a statement's.
//!
//! The last voiced stretch is cut into single periods and laid down again closer together
//! (TD-PSOLA), which raises the pitch and leaves the vowels as they were.

use plotspeaks_audio::level;
use std::f32::consts::PI;

const RISE_SECONDS: f32 = 0.26;
/// The pitch at the end, against the pitch where the rise begins.
const RISE: f32 = 1.45;
const PITCHES: [usize; 2] = [60, 330];
/// How like itself one period on a sound must be, to count as voiced.
const VOICED: f32 = 0.55;
/// Sound this far under the phrase's level is too faint to carry a pitch.
const FAINT_DB: f32 = 14.0;

/// The period of the voice just before `end`, in samples, if there is a voice there.
fn period_before(samples: &[f32], end: usize, rate: usize) -> Option<usize> {
    let (shortest, longest) = (rate / PITCHES[1], rate / PITCHES[0]);
    let start = end.checked_sub(2 * longest)? + longest;
    let likeness = |lag: usize| {
        let (now, then) = (&samples[start..end], &samples[start - lag..end - lag]);
        let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        dot(now, then) / (dot(now, now) * dot(then, then)).sqrt().max(1e-9)
    };
    let all: Vec<_> = (shortest..longest).map(|lag| (lag, likeness(lag))).collect();
    let best = all.iter().map(|(_, likeness)| *likeness).fold(VOICED, f32::max);
    // Two periods match as well as one, so the first peak that is nearly the best is taken.
    all.windows(3)
        .find(|near| near[1].1 >= (0.9 * best).max(VOICED) && near[1].1 >= near[0].1.max(near[2].1))
        .map(|near| near[1].0)
}

pub(super) fn lift_ending(samples: &mut [f32], rate: usize) -> Option<()> {
    let (step, faint) = (rate / 100, level(samples) - FAINT_DB);
    let is_voiced = |&end: &usize| {
        level(&samples[end - step..end]) > faint && period_before(samples, end, rate).is_some()
    };
    // The very last of a voice is often a creak, so the rise ends where three frames are still clear.
    let is_clear = |end: &usize| *end > 3 * step && (0..3).all(|back| is_voiced(&(end - back * step)));
    let end = (step..=samples.len()).rev().step_by(step).find(is_clear)?;
    let earliest = end.saturating_sub((RISE_SECONDS * rate as f32) as usize);
    let mut periods: Vec<_> =
        (earliest..=end).step_by(step).filter_map(|at| period_before(samples, at, rate)).collect();
    periods.sort_unstable();
    let usual = *periods.get(periods.len() / 2)?;

    // One mark a period, each on its period's peak, for as far back as the voice goes.
    let peak = |from: usize, to: usize| (from..to).max_by(|&a, &b| samples[a].total_cmp(&samples[b]));
    let mut marks = Vec::new();
    let mut mark = peak(end.checked_sub(usual)?, end)?;
    while mark > earliest.max(2 * usual) && level(&samples[mark - usual..mark]) > faint {
        let period = period_before(samples, mark, rate)
            .filter(|period| period.abs_diff(usual) < usual / 3)
            .unwrap_or(usual);
        marks.push((mark, period));
        mark = peak(mark - period - period / 6, mark - period + period / 6)?;
    }
    let (&(last, _), &(first, _)) = (marks.first()?, marks.last().filter(|_| marks.len() > 4)?);

    let original = samples.to_vec();
    samples[first..last].fill(0.0);
    let mut at = first;
    loop {
        let &(source, period) = marks.iter().min_by_key(|(mark, _)| mark.abs_diff(at))?;
        let spacing =
            (usual as f32 / (1.0 + (RISE - 1.0) * (at - first) as f32 / (last - first) as f32)) as usize;
        let reach = period.min(spacing * 5 / 4);
        for offset in 0..2 * reach {
            let (Some(to), Some(from)) =
                ((at + offset).checked_sub(reach), (source + offset).checked_sub(reach))
            else {
                continue;
            };
            if (first..last).contains(&to) {
                samples[to] += original.get(from).unwrap_or(&0.0)
                    * (PI * offset as f32 / (2 * reach) as f32).sin().powi(2);
            }
        }
        if at >= last {
            return Some(());
        }
        at = if at + spacing * 3 / 2 > last { last } else { at + spacing };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_voice_ends_higher_and_noise_is_left_alone() {
        let mut voice: Vec<_> = (0..11_000)
            .map(|n| (-((n % 200) as f32) / 30.0).exp() * ((n % 200) as f32 * 0.2).cos())
            .collect();
        lift_ending(&mut voice, 22_050).unwrap();
        assert_eq!(period_before(&voice, 4000, 22_050), Some(200));
        assert!((135..160).contains(&period_before(&voice, 10_500, 22_050).unwrap()));
        assert_eq!(lift_ending(&mut [0.0; 5000], 22_050), None);
    }
}
