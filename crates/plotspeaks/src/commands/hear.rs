//! `hear`: recordings through the microphone's own path.

use crate::{
    cli::Expect,
    hearing::{Recordings, expectation_for},
    launch::Environment,
    terminal,
};
use anyhow::ensure;
use plotspeaks_engine::Lexicon;
use serde::Deserialize;
use serde_json::{Value, json};
use std::{path::PathBuf, time::Instant};

#[derive(Deserialize)]
struct Request {
    audio: PathBuf,
    expect: Option<Expect>,
    from: Option<String>,
}

pub fn run(
    environment: &Environment,
    files: Vec<PathBuf>,
    expect: Expect,
    from: Option<String>,
) -> anyhow::Result<()> {
    let mut recordings = Recordings::load(&environment.store, &environment.settings)?;
    let lexicon = environment.settings.lexicon();
    let mut answer = |request: Result<Request, String>| {
        let audio = request.as_ref().ok().map(|request| request.audio.to_string_lossy().into_owned());
        let heard = request.and_then(|request| {
            let from = request.from.as_deref().or(from.as_deref());
            hear(&mut recordings, &request.audio, request.expect.unwrap_or(expect), from, &lexicon)
                .map_err(|error| error.to_string())
        });
        let mut line = heard.clone().unwrap_or_else(|error| json!({ "error": error }));
        line["audio"] = audio.into();
        terminal::print(&line.to_string()).map(|()| heard.err())
    };
    if files.is_empty() {
        let parse = |line: String| {
            serde_json::from_str(&line)
                .map_err(|error| format!(r#"{error}; send {{"audio": FILE, "expect": "letter"}}"#))
        };
        return Ok(terminal::lines().try_for_each(|line| answer(line.and_then(parse)).map(drop))?);
    }
    let mut faults = Vec::new();
    for audio in files {
        faults.extend(answer(Ok(Request { audio, expect: None, from: None }))?);
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

fn hear(
    recordings: &mut Recordings,
    audio: &std::path::Path,
    expect: Expect,
    from: Option<&str>,
    lexicon: &Lexicon,
) -> anyhow::Result<Value> {
    let is_word = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    ensure!(from.is_none_or(is_word), "`from` must be one word, in the letters A to Z");
    let recording = plotspeaks_audio::read_wav(audio)?;
    let started = Instant::now();
    let heard = recordings.hear(&recording, &expectation_for(expect.into(), from, lexicon))?;
    let (kind, value) = heard.kind_and_value();
    Ok(
        json!({ "text": heard.text, "kind": kind, "value": value, "sure": heard.is_sure(), "ms": started.elapsed().as_millis() }),
    )
}
