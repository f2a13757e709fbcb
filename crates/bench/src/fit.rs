//! Fits the letter weights: multinomial logistic regression, held close to the plain scores.

use crate::{
    Bench,
    corpus::{Condition, FOLDS},
};
use anyhow::Context;
use plotspeaks::internal::{
    Settings,
    letters::{Correction, LetterNames, LetterWeights, Scores, probabilities},
};
use plotspeaks_audio::{Clip, Ear, RATE, read_wav, resample};
use plotspeaks_engine::Letter;
use plotspeaks_speech::{Kind, Piece, Silero, Voice, Whisper, catalogue};
use std::{
    path::{Path, PathBuf},
    time::Duration,
};

const TOKENS: usize = 200;
/// How strongly the token weights, and the biases, are drawn to zero.
const WEIGHT_DECAY: f32 = 200.0;
const BIAS_DECAY: f32 = 2.0;
const STEPS: usize = 400;
/// Apart from the seeds that `hearing` measures with, so that no noisy clip is seen twice.
const SEEDS: u64 = 1 << 32;

struct Example {
    /// `None` for a synthetic voice, which is in every fit.
    fold: Option<usize>,
    letter: Letter,
    clip: Clip,
}

struct Row {
    fold: Option<usize>,
    letter: usize,
    named: Scores,
    features: Vec<f32>,
}

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

/// Where the weights that were fitted without `fold` are left for `hearing`.
pub fn held_out_path(fold: usize) -> PathBuf {
    root().join(format!("target/letter-weights-without-fold-{fold}.json"))
}

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    let examples = examples(bench)?;
    let settings = Settings::default();
    let fitted = std::thread::scope(|scope| {
        let threads = [&settings.quick_model, &settings.model]
            .map(|name| scope.spawn(|| Ok((name.clone(), fit_model(bench, name, &examples)?))));
        threads
            .into_iter()
            .map(|thread| thread.join().expect("fitting does not panic"))
            .collect::<anyhow::Result<Vec<_>>>()
    })?;
    let paths = (0..FOLDS).map(held_out_path).chain([root().join("models/letter-weights.json")]);
    for (index, path) in paths.enumerate() {
        let weights: LetterWeights =
            fitted.iter().map(|(name, all)| (name.clone(), all[index].clone())).collect();
        std::fs::write(&path, serde_json::to_string(&weights)?.replace("]],[", "]],\n[") + "\n")
            .with_context(|| path.display().to_string())?;
    }
    println!("Fitted on {} clips. Rebuild to use the new weights.", examples.len());
    Ok(())
}

fn examples(bench: &Bench) -> anyhow::Result<Vec<Example>> {
    let mut spoken = Vec::new();
    for recording in bench.corpus.of(&["letters", "letters-cut"]) {
        let letter = Letter::of(&recording.text).next().context("a letter's text is no letter")?;
        spoken.push((Some(bench.corpus.fold_of(&recording.speaker)), letter, read_wav(&recording.path)?));
    }
    for model in catalogue().iter().filter(|model| model.kind == Kind::Voice && bench.store.has(model)) {
        let mut voice = Voice::load(&bench.store, &model.name)?;
        for letter in Letter::all() {
            let samples = voice.speak(&[Piece::Letter(letter.lower())], 0.85)?;
            spoken.push((None, letter, resample(&samples, voice.sample_rate(), RATE)));
        }
    }
    let mut ear = Ear::new(Box::new(Silero::load(&bench.store)?), Duration::from_secs(1), false);
    let mut examples = Vec::new();
    for ((fold, letter, speech), seed) in spoken.into_iter().zip(SEEDS..) {
        for condition in [Condition::Quiet, Condition::Noise, Condition::Room] {
            let longest = ear
                .utterances(&bench.corpus.mix(&speech, condition, seed))
                .into_iter()
                .max_by_key(|clip| clip.spoken);
            examples.extend(longest.map(|clip| Example { fold, letter, clip }));
        }
    }
    Ok(examples)
}

/// One correction without each fold, and then one with everything.
fn fit_model(bench: &Bench, name: &str, examples: &[Example]) -> anyhow::Result<Vec<Correction>> {
    let mut whisper = Whisper::load(&bench.store.resolve(Kind::Whisper, name)?, 1)?;
    let names = LetterNames::new(whisper.vocabulary());
    let mut opening =
        |example: &Example| whisper.listen(&example.clip.samples).and_then(|()| whisper.opening());
    let openings = examples.iter().map(&mut opening).collect::<Result<Vec<_>, _>>()?;

    // The tokens that are often in the running; capped, so that no single clip can put one there.
    let mut presence: Vec<_> = (0..openings[0].len())
        .map(|token| (token, openings.iter().map(|o| o[token].exp().min(0.02)).sum::<f32>()))
        .collect();
    presence.sort_by(|a, b| b.1.total_cmp(&a.1));
    let blank = Correction {
        tokens: presence[..TOKENS].iter().map(|(token, _)| (*token, [0.0; 26])).collect(),
        ..Correction::default()
    };
    let mut rows: Vec<_> = (examples.iter().zip(&openings))
        .map(|(example, opening)| Row {
            fold: example.fold,
            letter: example.letter.index(),
            named: names.scores(opening),
            features: blank.features(opening),
        })
        .collect();
    let means: Vec<_> = (0..TOKENS)
        .map(|at| rows.iter().map(|row| row.features[at]).sum::<f32>() / rows.len() as f32)
        .collect();
    rows.iter_mut()
        .for_each(|row| row.features.iter_mut().zip(&means).for_each(|(feature, mean)| *feature -= mean));

    let fit_without = |fold: usize| {
        let mut fitted =
            descend(blank.clone(), &rows.iter().filter(|row| row.fold != Some(fold)).collect::<Vec<_>>());
        let round = |value: f32| (value * 1e4).round() / 1e4;
        fitted.tokens.iter_mut().for_each(|(_, weights)| *weights = weights.map(round));
        // The features were centred for fitting; the bias takes that over.
        fitted.bias =
            fitted.apply(&[0.0; 26], &means.iter().map(|mean| -mean).collect::<Vec<_>>()).map(round);
        fitted
    };
    Ok((0..=FOLDS).map(fit_without).collect())
}

/// Gradient descent with a step of its own for each parameter (Adam).
fn descend(mut fitted: Correction, rows: &[&Row]) -> Correction {
    let mut moments = vec![(0.0_f32, 0.0_f32); 27 + 26 * TOKENS];
    for step in 0..STEPS {
        let mut slope = Correction {
            scale: 0.0,
            bias: fitted.bias.map(|bias| BIAS_DECAY * bias),
            tokens: fitted.tokens.clone(),
        };
        slope
            .tokens
            .iter_mut()
            .for_each(|(_, weights)| *weights = weights.map(|weight| WEIGHT_DECAY * weight));
        for row in rows {
            let mut errors = probabilities(&fitted.apply(&row.named, &row.features));
            errors[row.letter] -= 1.0;
            slope.scale += errors.iter().zip(row.named).map(|(error, named)| error * named).sum::<f32>();
            let by_feature =
                slope.tokens.iter_mut().map(|(_, weights)| weights).zip(row.features.iter().copied());
            for (slopes, feature) in by_feature.chain([(&mut slope.bias, 1.0)]) {
                slopes.iter_mut().zip(errors).for_each(|(slope, error)| *slope += error * feature);
            }
        }
        let cooling = 1.0 - step as f32 / STEPS as f32;
        for (index, ((value, slope), (mean, square))) in
            parameters(&mut fitted).zip(parameters(&mut slope)).zip(&mut moments).enumerate()
        {
            *mean = 0.9 * *mean + 0.1 * *slope;
            *square = 0.99 * *square + 0.01 * slope.powi(2);
            *value -= if index < 27 { 0.03 } else { 0.002 } * cooling * *mean / (square.sqrt() + 1e-6);
        }
    }
    fitted
}

/// The scale, the 26 biases, then the token weights.
fn parameters(correction: &mut Correction) -> impl Iterator<Item = &mut f32> {
    std::iter::once(&mut correction.scale)
        .chain(&mut correction.bias)
        .chain(correction.tokens.iter_mut().flat_map(|(_, weights)| weights))
}
