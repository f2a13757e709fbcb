//! Replays `tests/transcripts/*.txt`, whose README gives the format.

use crate::{brevity::assert_brief, sitting::Sitting};
use plotspeaks_engine::{Day, GameId, Input, Lexicon, Memory, Options, Pack, Record, Source, Turn, Wait};
use std::{env, fs, path::Path};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/transcripts");
const REWRITE: &str = "UPDATE_TRANSCRIPTS";
const INDENT: &str = "    ";

#[test]
fn the_narrator_says_what_the_transcripts_say() {
    let mut paths: Vec<_> = fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();
    assert!(!paths.is_empty());
    let faults: Vec<_> = paths.iter().filter_map(|path| check(path).err()).collect();
    assert!(faults.is_empty(), "{}\n\nIf that is intended, run again with {REWRITE}=1.", faults.join("\n\n"));
}

fn check(path: &Path) -> Result<(), String> {
    let written = fs::read_to_string(path).unwrap();
    let played = replay(&written);
    if env::var_os(REWRITE).is_some() {
        fs::write(path, played.join("\n") + "\n").unwrap();
        return Ok(());
    }
    let written: Vec<_> = written.lines().collect();
    let pair = |at: usize| (written.get(at).copied(), played.get(at).map(String::as_str));
    match (0..written.len().max(played.len())).find(|&at| pair(at).0 != pair(at).1) {
        None => Ok(()),
        Some(at) => {
            let (written, played) = (pair(at).0.unwrap_or_default(), pair(at).1.unwrap_or_default());
            Err(format!("{}:{}\nwritten: {written}\n played: {played}", path.display(), at + 1))
        }
    }
}

/// The transcript with its indented lines made anew.
fn replay(transcript: &str) -> Vec<String> {
    let mut played = Vec::new();
    let mut sitting: Option<Sitting> = None;
    let (mut options, mut memory) = (Options::default(), Memory::default());
    for line in transcript.lines().filter(|line| !line.starts_with(INDENT)) {
        played.push(line.to_owned());
        let (keyword, text) = line.split_once(':').map_or((line, ""), |(word, text)| (word, text.trim()));
        let source = match keyword {
            "typed" => Some(Source::Typed),
            "heard" => Some(Source::Heard),
            "unclear" => Some(Source::Unclear),
            _ => None,
        };
        if line.is_empty() || line.starts_with('#') {
            continue;
        } else if source.is_some() || keyword == "silence" {
            let sitting = sitting.as_mut().expect("`start` comes before any input");
            sitting.step(source.map_or(Input::Silence, |source| sitting.input(source, text)));
        } else if keyword == "start" {
            let (options, memory) = (std::mem::take(&mut options), std::mem::take(&mut memory));
            sitting = Some(Sitting::after(memory, &Lexicon::english(), options));
        } else if keyword == "deals" {
            deal_next(sitting.as_mut().expect("`start` comes before `deals`"), text);
            continue;
        } else if keyword == "remember" {
            let stored = serde_json::to_string(sitting.as_ref().expect("an earlier sitting").host.memory());
            memory = serde_json::from_str(&stored.unwrap()).unwrap();
            continue;
        } else {
            set(&mut options, keyword, text);
            continue;
        }
        let sitting = sitting.as_ref().unwrap();
        assert_brief(&sitting.turn);
        let said = format!("{} [{}]", sitting.words(), notes(&sitting.turn).join("; "));
        played.push(format!("{INDENT}{}", said.trim_start()));
    }
    played
}

/// Fixes the next deal, so that a round from the menu does not change with the built-in puzzles.
fn deal_next(sitting: &mut Sitting, pack: &str) {
    let mut state = serde_json::to_value(sitting.host.state()).unwrap();
    state["options"]["packs"] = serde_json::json!([Pack::parse(pack, &Lexicon::english()).unwrap()]);
    sitting.host.restore(serde_json::from_value(state).unwrap()).unwrap();
}

fn set(options: &mut Options, keyword: &str, text: &str) {
    match keyword {
        "pack" => options.packs.push(Pack::parse(text, &Lexicon::english()).unwrap()),
        "players" => options.players = text.split(", ").map(String::from).collect(),
        "game" => options.game = Some(GameId::new(text.to_owned())),
        "seed" => options.seed = text.parse().unwrap(),
        "today" => options.today = Some(Day(text.parse().unwrap())),
        "skip intro" => options.skip_intro = true,
        "fresh" => options.fresh = true,
        "unattended" => options.unattended = true,
        _ => panic!("a transcript has the unknown keyword {keyword:?}"),
    }
}

/// What the turn expects, and whatever else about it is out of the ordinary.
fn notes(turn: &Turn) -> Vec<String> {
    let mut notes =
        vec![serde_json::to_value(turn.expectation.expects).unwrap().as_str().unwrap().to_owned()];
    if turn.expectation.wait != Wait::Long {
        notes.push(format!("wait {:?}", turn.expectation.wait).to_lowercase());
    }
    for (name, steps) in [("pace", turn.delivery.pace), ("volume", turn.delivery.volume)] {
        notes.extend((steps != 0).then(|| format!("{name} {steps:+}")));
    }
    notes.extend(turn.records.iter().map(|record| match record {
        Record::Round(round) => format!("records {}", serde_json::to_string(round).unwrap()),
        Record::Feedback(feedback) => format!("records {}", serde_json::to_string(feedback).unwrap()),
        other => format!("records {other:?}"),
    }));
    notes
}
