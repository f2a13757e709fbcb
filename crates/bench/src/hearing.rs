//! Accuracy: recordings through the product's `hear` path, beside stock whisper-rs.

use crate::{
    Bench,
    corpus::{Condition, FOLDS, Recording},
    fit,
    table::{heading, percentile, row, share},
};
use plotspeaks::internal::{Heard, Recordings, Settings, expectation_for, letters::LetterWeights};
use plotspeaks_audio::{RATE, read_wav, resample};
use plotspeaks_dialogue::{Gist, Listener};
use plotspeaks_engine::{Expectation, Expects, Letter, Lexicon, ladder};
use plotspeaks_speech::{Kind, Piece, StockWhisper, Voice, catalogue};
use std::{collections::BTreeMap, time::Instant};

const EXAMPLE_WORDS: &str = "apple boat cat dog elephant fish garden house island jelly king lemon monkey nose orange pencil \
    queen rabbit snake tiger umbrella violin water xylophone yellow zebra";

const SENTENCES: [(&str, &str); 3] = [("Is there", "?"), ("Can I have", ", please?"), ("I'll try", ".")];

/// One clip, what was expected of it, and what it really is.
struct Case {
    name: String,
    speaker: String,
    sound: Vec<f32>,
    expectation: Expectation,
    /// `Gist::Nothing` for a sound that must make no move.
    truth: Gist,
}

struct Judge<'a> {
    bench: &'a Bench,
    recordings: Recordings,
    stock: StockWhisper,
    /// For each fold, the weights that never saw its speakers.
    held_out: Option<Vec<LetterWeights>>,
    lexicon: Lexicon,
    notes: Vec<String>,
}

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    let settings = Settings::default();
    let read = |fold| serde_json::from_slice(&std::fs::read(fit::held_out_path(fold)).ok()?).ok();
    let mut judge = Judge {
        bench,
        recordings: Recordings::load(&bench.store, &settings)?,
        stock: StockWhisper::load(&bench.store.resolve(Kind::Whisper, "base.en")?)?,
        held_out: (0..FOLDS).map(read).collect(),
        lexicon: Lexicon::english(),
        notes: Vec::new(),
    };
    heading(
        "Hearing",
        &[
            "Measurement",
            "Clips",
            "Right",
            "Sure but wrong",
            "Asked again",
            "Median ms",
            "Stock right",
            "Stock ms",
        ],
    );
    judge.measure_all()?;
    println!("\nIn the last rows, \"sure but wrong\" is a move that was made and not meant.");
    if judge.held_out.is_none() {
        println!(
            "The letter weights may have been fitted on these speakers. Run `fit` first for held-out figures."
        );
    }
    judge.notes.iter().for_each(|note| println!("- {note}"));
    Ok(())
}

fn letter_of(text: &str) -> Option<Gist> {
    Letter::of(text).next().map(Gist::Letter)
}

impl Judge<'_> {
    fn measure_all(&mut self) -> anyhow::Result<()> {
        use Condition::*;
        let lexicon = self.lexicon.clone();
        let expect = |expects| expectation_for(expects, None, &lexicon);
        for (name, condition) in [("quiet", Quiet), ("noise at 10 dB", Noise), ("room echo", Room)] {
            self.measure(&format!("Bare letter, {name}"), &["letters", "letters-cut"], condition, |r, _| {
                Some((expect(Expects::Letter), letter_of(&r.text)?))
            })?;
        }
        self.measure("NATO word", &["nato"], Quiet, |r, _| {
            Some((expect(Expects::Letter), letter_of(&r.text)?))
        })?;
        self.measure_synthetic("B as in boat", |letter| {
            let word = EXAMPLE_WORDS.split_whitespace().nth(letter.index()).unwrap_or_default();
            (String::new(), format!(" as in {word}."))
        })?;
        self.measure_synthetic("Letter in a sentence", |letter| {
            let article = if "aefhilmnorsx".contains(letter.lower()) { "an" } else { "a" };
            let (before, after) = SENTENCES[letter.index() % SENTENCES.len()];
            (format!("{before} {article} "), after.into())
        })?;
        for (name, condition) in [("quiet", Quiet), ("noise at 10 dB", Noise)] {
            self.measure(&format!("Yes and no, {name}"), &["commands"], condition, |r, _| {
                let truth =
                    [("yes", Gist::Yes), ("no", Gist::No)].into_iter().find(|(word, _)| *word == r.text)?.1;
                Some((expect(Expects::YesNo), truth))
            })?;
        }
        self.measure("Command at a letter prompt", &["commands"], Quiet, |r, _| {
            let truth = Listener::english().gist(&r.text, &expect(Expects::Letter));
            matches!(truth, Gist::Command(_)).then(|| (expect(Expects::Letter), truth))
        })?;
        let at = |from: &String| expectation_for(Expects::Rung, Some(from), &lexicon);
        let near = |word: &str| -> Vec<String> {
            let fit = |other: &String| {
                lexicon.is_familiar(other)
                    && lexicon.accepts(word)
                    && !lexicon.sound_alikes(word).contains(&other.as_str())
            };
            ladder::neighbours(word, &lexicon).into_iter().filter(fit).collect()
        };
        let pick = |words: Vec<String>, index: usize| words.get(index * 7 % words.len().max(1)).cloned();
        for (set, condition, name) in [
            ("words", Quiet, "words"),
            ("rhymes", Quiet, "rhymes"),
            ("words", Noise, "words, noise at 10 dB"),
        ] {
            self.measure(&format!("Legal rung, {name}"), &[set], condition, |r, index| {
                Some((at(&pick(near(&r.text), index)?), Gist::Words(r.text.clone())))
            })?;
        }
        if self.bench.wants("Chain of rungs") {
            let cases = self.chains()?;
            self.score("Chain of rungs", cases)?;
        }
        self.measure("Spelling", &["spelled"], Quiet, |r, _| {
            Some((expect(Expects::Spelling), Gist::Spelling(r.text.replace(' ', ""))))
        })?;
        for set in ["words", "rhymes"] {
            // Two steps from the word, so that some of its own neighbours are legal and it is not.
            self.measure(&format!("Illegal word, {set}"), &[set], Quiet, |r, index| {
                let alikes = lexicon.sound_alikes(&r.text);
                let is_illegal = |from: &String| {
                    *from != r.text
                        && !at(from)
                            .rungs
                            .iter()
                            .any(|rung| *rung == r.text || alikes.contains(&rung.as_str()))
                };
                let from = pick(
                    near(&r.text).iter().flat_map(|word| near(word)).filter(is_illegal).collect(),
                    index,
                )?;
                Some((at(&from), Gist::Nothing))
            })?;
        }
        if self.bench.wants("Other sounds") {
            let cases = self.other_sounds()?;
            self.score("Other sounds", cases)?;
        }
        Ok(())
    }

    fn measure(
        &mut self,
        name: &str,
        sets: &[&str],
        condition: Condition,
        case: impl Fn(&Recording, usize) -> Option<(Expectation, Gist)>,
    ) -> anyhow::Result<()> {
        if !self.bench.wants(name) {
            return Ok(());
        }
        let corpus = &self.bench.corpus;
        let mut cases = Vec::new();
        for (index, recording) in corpus.of(sets).into_iter().enumerate() {
            if let Some((expectation, truth)) = case(recording, index) {
                let sound = corpus.mix(&read_wav(&recording.path)?, condition, index as u64);
                let name = recording.path.file_name().unwrap_or_default().to_string_lossy().into();
                cases.push(Case { name, speaker: recording.speaker.clone(), sound, expectation, truth });
            }
        }
        self.score(name, cases)
    }

    /// Every installed voice says every letter, between the words that `around` gives for it.
    fn measure_synthetic(
        &mut self,
        name: &str,
        around: impl Fn(Letter) -> (String, String),
    ) -> anyhow::Result<()> {
        if !self.bench.wants(name) {
            return Ok(());
        }
        let mut cases = Vec::new();
        for model in
            catalogue().iter().filter(|model| model.kind == Kind::Voice && self.bench.store.has(model))
        {
            let mut voice = Voice::load(&self.bench.store, &model.name)?;
            for letter in Letter::all() {
                let (before, after) = around(letter);
                let spoken = voice.speak(
                    &[Piece::Words(before), Piece::Letter(letter.lower()), Piece::Words(after)],
                    0.95,
                )?;
                cases.push(Case {
                    name: format!("{} {letter}", model.name),
                    speaker: String::new(),
                    sound: resample(&spoken, voice.sample_rate(), RATE),
                    expectation: Expectation::of(Expects::Letter),
                    truth: Gist::Letter(letter),
                });
            }
        }
        self.score(&format!("{name} (synthetic)"), cases)
    }

    /// Two or three recorded rungs, with pauses of 300 to 600 ms between them.
    fn chains(&self) -> anyhow::Result<Vec<Case>> {
        let corpus = &self.bench.corpus;
        let chain = |(index, route): (usize, Vec<String>)| {
            let rungs = &route[1..3 + index % 2];
            let mut sound = Vec::new();
            for rung in rungs {
                sound.resize(sound.len() + RATE as usize * (3 + index / 2 % 4) / 10, 0.0);
                sound.extend(corpus.saying(&["words", "rhymes"], rung, index / 8)?);
            }
            Ok(Case {
                name: route.join(" "),
                speaker: String::new(),
                sound,
                expectation: expectation_for(Expects::Rung, Some(&route[0]), &self.lexicon),
                truth: Gist::Words(rungs.join(" ")),
            })
        };
        corpus.ladders().into_iter().enumerate().map(chain).collect()
    }

    /// Each event, stretches of each background, and silence, at each kind of prompt.
    fn other_sounds(&self) -> anyhow::Result<Vec<Case>> {
        let corpus = &self.bench.corpus;
        let mut sounds = vec![("silence".into(), vec![0.0; 3 * RATE as usize])];
        for event in corpus.of(&["events"]) {
            sounds.push((event.path.clone(), read_wav(&event.path)?));
        }
        for (path, noise) in &corpus.noises {
            sounds.extend(
                noise.chunks(5 * RATE as usize).take(5).map(|stretch| (path.clone(), stretch.to_vec())),
            );
        }
        let prompts = [(Expects::Letter, None), (Expects::Rung, Some("cat")), (Expects::YesNo, None)];
        let case = |(path, sound): &(std::path::PathBuf, Vec<f32>), (expects, from)| Case {
            name: path.file_name().unwrap_or_default().to_string_lossy().into(),
            speaker: String::new(),
            sound: sound.clone(),
            expectation: expectation_for(expects, from, &self.lexicon),
            truth: Gist::Nothing,
        };
        Ok(prompts.iter().flat_map(|prompt| sounds.iter().map(|sound| case(sound, *prompt))).collect())
    }

    /// No recogniser could tell "bare" from "bear", and the game asks for the spelling.
    fn is_right(&self, case: &Case, gist: &Gist) -> bool {
        match (&case.truth, gist) {
            (Gist::Words(truth), Gist::Words(word)) => {
                truth == word || self.lexicon.sound_alikes(truth).contains(&word.as_str())
            }
            (Gist::Nothing, Gist::Words(words)) => {
                !case.expectation.rungs.iter().any(|rung| words.split(' ').next() == Some(rung))
            }
            (Gist::Nothing, Gist::Letter(_)) => false,
            (Gist::Nothing, Gist::Yes | Gist::No) => case.expectation.expects != Expects::YesNo,
            (Gist::Nothing, Gist::Command(_)) => !case.speaker.is_empty(),
            (Gist::Nothing, _) => true,
            (truth, gist) => truth == gist,
        }
    }

    fn score(&mut self, name: &str, cases: Vec<Case>) -> anyhow::Result<()> {
        let cases: Vec<_> = cases.into_iter().step_by(self.bench.every()).collect();
        let (mut right, mut sure_but_wrong, mut asked, mut times) = (0, 0, 0, Vec::new());
        let mut confusions: BTreeMap<String, usize> = BTreeMap::new();
        for case in &cases {
            if let Some(weights) = &self.held_out {
                self.recordings.use_weights(&weights[self.bench.corpus.fold_of(&case.speaker)]);
            }
            let started = Instant::now();
            let heard = self.recordings.hear(&case.sound, &case.expectation)?;
            times.push(started.elapsed().as_secs_f64() * 1000.0);
            let is_right = self.is_right(case, &heard.gist);
            right += usize::from(is_right);
            sure_but_wrong += usize::from(!is_right && heard.is_sure());
            asked += usize::from(!heard.is_sure());
            if !is_right {
                let truth = Heard { gist: case.truth.clone(), ..Heard::nothing() }.kind_and_value().1;
                *confusions.entry(format!("{truth}>{}", heard.kind_and_value().1)).or_default() += 1;
            }
            if self.bench.options.list {
                eprintln!(
                    "{name}\t{}\t{:?}\t{:?}\t{is_right}\t{:.3}\t{}\t{:?}",
                    case.name,
                    case.truth,
                    heard.gist,
                    heard.confidence,
                    heard.is_sure(),
                    heard.text
                );
            }
        }
        let (stock_right, stock_ms) = self.score_stock(&cases)?;
        let (count, median) = (cases.len(), format!("{:.0}", percentile(&times, 0.5)));
        row(&[
            name,
            &count.to_string(),
            &share(right, count),
            &share(sure_but_wrong, count),
            &share(asked, count),
            &median,
            &stock_right,
            &stock_ms,
        ]);
        let mut commonest: Vec<_> = confusions.into_iter().collect();
        commonest.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        let listed: Vec<_> =
            commonest.iter().take(10).map(|(pair, count)| format!("{pair} ({count})")).collect();
        self.notes.extend((!listed.is_empty()).then(|| format!("{name}: {}", listed.join(", "))));
        Ok(())
    }

    /// Stock transcripts get the product's own understanding, so that only recognition differs.
    fn score_stock(&mut self, cases: &[Case]) -> anyhow::Result<(String, String)> {
        let wanted = self.bench.options.stock;
        let (mut right, mut times) = (0, Vec::new());
        for case in cases.iter().step_by((cases.len() / wanted.max(1)).max(1)).take(wanted) {
            let started = Instant::now();
            let text = self.stock.transcribe(&case.sound)?;
            times.push(started.elapsed().as_secs_f64() * 1000.0);
            right += usize::from(self.is_right(case, &Listener::english().gist(&text, &case.expectation)));
        }
        Ok((
            format!("{} of {}", share(right, times.len()), times.len()),
            format!("{:.0}", percentile(&times, 0.5)),
        ))
    }
}
