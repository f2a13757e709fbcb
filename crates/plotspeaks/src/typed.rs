//! `--text`: one line in, one turn out.

use crate::{
    hearing::Recordings,
    launch::{Environment, Launch},
    report::Report,
    sitting::Sitting,
    terminal,
};
use plotspeaks_engine::Input;
use serde::Deserialize;
use std::path::PathBuf;

const FORMS: &str = r#"send {"heard": TEXT}, {"audio": FILE} or {"silence": true}"#;

#[derive(Deserialize)]
struct JsonLine {
    heard: Option<String>,
    audio: Option<PathBuf>,
    silence: Option<bool>,
}

pub fn run(Launch { environment, mut sitting, json, .. }: Launch) -> anyhow::Result<()> {
    let mut recordings = None;
    Report::new(&sitting.begin()).print(json)?;
    for line in terminal::lines() {
        let input = line.and_then(|line| read(&line, &sitting, &environment, &mut recordings));
        let (said, error) = match input {
            Ok(input) => (sitting.step(input), None),
            Err(error) => (sitting.unchanged(), Some(error)),
        };
        let mut report = Report::new(&said);
        report.error = error;
        report.print(json)?;
        if sitting.is_over() {
            break;
        }
    }
    Ok(())
}

/// The models are loaded for the first recording, and never if there is none.
fn read(
    line: &str,
    sitting: &Sitting,
    environment: &Environment,
    recordings: &mut Option<Recordings>,
) -> Result<Input, String> {
    let expectation = sitting.expectation();
    if !line.starts_with('{') {
        return Ok(sitting.listener.typed(line, expectation).into());
    }
    match serde_json::from_str(line)
        .map_err(|error| format!("this is not valid JSON input ({error}); {FORMS}"))?
    {
        JsonLine { heard: Some(text), audio: None, silence: None } => {
            Ok(sitting.listener.heard(&text, expectation).into())
        }
        JsonLine { silence: Some(true), heard: None, audio: None } => Ok(Input::Silence),
        JsonLine { audio: Some(path), heard: None, silence: None } => {
            let recording = plotspeaks_audio::read_wav(&path).map_err(|error| error.to_string())?;
            let recordings = match recordings {
                Some(loaded) => loaded,
                None => recordings.insert(
                    Recordings::load(&environment.store, &environment.settings)
                        .map_err(|error| error.to_string())?,
                ),
            };
            Ok(recordings.hear(&recording, expectation).map_err(|error| error.to_string())?.utterance.into())
        }
        _ => Err(format!("this JSON is not an input; {FORMS}")),
    }
}
