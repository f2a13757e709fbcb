//! Long runs: memory over a thousand turns, a thousand visitors, and false wakes.

use crate::{
    Bench,
    corpus::speech_level,
    table::{heading, row},
};
use plotspeaks::internal::{Recordings, Settings, pieces};
use plotspeaks_audio::{RATE, level, read_wav, resample};
use plotspeaks_dialogue::{Listener, Narrator};
use plotspeaks_engine::{Expects, GameId, Host, Lexicon, Options};
use plotspeaks_speech::{Kind, Piece, Voice, catalogue, phrases};
use plotspeaks_studio::Game;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use std::process::Command;

const THOUSAND: usize = 1000;
const CAFE_MINUTES: usize = 10;
const CALLS: [&str; 4] = ["Plot Speaks.", "Hello, Plot Speaks.", "Word Ladder.", "Letter by Letter."];
/// Passing talk, some of it close to the kiosk's names.
const TALK: [&str; 22] = [
    "Shall we get a coffee, and look at the paintings upstairs?",
    "The plot of that film made no sense at all.",
    "She speaks three languages, you know.",
    "I need a ladder to reach the top shelf.",
    "Did you post that letter yesterday?",
    "In a word, no.",
    "There are lots of peaks in the Lake District.",
    "What speakers did you buy in the end?",
    "Letters keep coming for the last tenant.",
    "The latter, I think.",
    "Hang on, man, I'm coming.",
    "Is there a toilet on this floor?",
    "Little by little, it's getting better.",
    "The second one, please.",
    "We could play a game later.",
    "Lots of people speak too quickly.",
    "Hold the ladder.",
    "A wooden ladder.",
    "Who speaks next?",
    "Nobody speaks.",
    "Which letter?",
    "What a plot!",
];

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    heading("Endurance", &["Measurement", "Result"]);
    type Run = fn(&Bench) -> anyhow::Result<String>;
    let runs: [(&str, Run); 3] = [("Turns", turns), ("Visitors", visitors), ("False wakes", false_wakes)];
    for (name, run) in runs.into_iter().filter(|(name, _)| bench.wants(name)) {
        row(&[name, &run(bench)?]);
    }
    Ok(())
}

fn own_memory() -> anyhow::Result<f64> {
    plotspeaks_studio::memory_of(std::process::id(), "VmRSS")
}

fn listed(megabytes: &[f64]) -> String {
    megabytes.iter().map(|size| format!("{size:.0}")).collect::<Vec<_>>().join(", ")
}

/// Recognition, rules and synthesis for every turn, in this process and without waiting for the sound.
fn turns(bench: &Bench) -> anyhow::Result<String> {
    let settings = Settings::default();
    let (mut recordings, mut voice) =
        (Recordings::load(&bench.store, &settings)?, Voice::load(&bench.store, &settings.voice)?);
    let mut options = Options::default();
    (options.game, options.players, options.skip_intro) = (Some(GameId::LETTERS), vec!["Sam".into()], true);
    let mut host = Host::new(&Lexicon::english(), options);
    let (mut turn, mut rng, mut sizes) = (host.start(), ChaCha8Rng::seed_from_u64(1), Vec::new());
    let (letters, mut yeses) = (bench.corpus.of(&["letters", "nato"]), bench.corpus.of(&["commands"]));
    yeses.retain(|recording| recording.text == "yes");
    let count = THOUSAND / bench.every();
    for done in 1..=count {
        let said = match if turn.expectation.expects == Expects::Letter { &letters } else { &yeses }
            .choose(&mut rng)
        {
            Some(recording) if matches!(turn.expectation.expects, Expects::Letter | Expects::YesNo) => {
                recordings.hear(&read_wav(&recording.path)?, &turn.expectation)?.utterance
            }
            _ => Listener::english().typed(
                ["letter by letter", "the letter", "plot speaks resume", "skip"][done % 4],
                &turn.expectation,
            ),
        };
        turn = host.step(said.into());
        if let Some(opening) = phrases(&pieces(&Narrator::english().narrate(&turn))).first() {
            voice.render(opening, 1.0)?;
        }
        if done % (count / 5).max(1) == 0 {
            sizes.push(own_memory()?);
        }
    }
    Ok(format!("{count} turns; memory at each fifth: {} MB", listed(&sizes)))
}

/// The real kiosk, typed, so that a visit takes milliseconds.
fn visitors(bench: &Bench) -> anyhow::Result<String> {
    let folder = tempfile::tempdir()?;
    let mut kiosk = Game::start(
        Command::new(bench.program()?)
            .args(["kiosk", "--text", "--json", "--seed=1", "--data-dir"])
            .arg(folder.path()),
    )?;
    kiosk.next_turn()?;
    let (mut rng, mut sizes, mut names) = (ChaCha8Rng::seed_from_u64(1), Vec::new(), Vec::<String>::new());
    let (mut carried, mut left_midway) = (0, 0);
    for visitor in 1..=THOUSAND {
        let name =
            format!("Zan{}", (0..4).map(|_| char::from(rng.random_range(b'a'..=b'z'))).collect::<String>());
        let mut turn = kiosk.send(["plot speaks", "hangman", "word ladder"][visitor % 3])?;
        carried += usize::from(
            !turn.json["player"].is_null() || !turn.json["puzzle"].is_null() || turn.json["total"] != 0,
        );
        let (stay, walks_off) = (rng.random_range(2..25), rng.random_bool(0.6));
        for step in 0.. {
            let comment = format!("{name} thought that it was good fun");
            let guess = char::from(rng.random_range(b'a'..=b'z')).to_string();
            let line = match turn.text("expects") {
                "wake" => break,
                _ if step >= stay && walks_off || step > 60 => r#"{"silence": true}"#,
                "stars" => "four",
                "comment" => &comment,
                "yes_no" if step >= stay => "yes",
                _ if step >= stay => "goodbye",
                "menu" => "word ladder",
                "name" => &name,
                "letter" | "rung" => [guess.as_str(), "hint", "louder", "faster", "give up"]
                    .choose(&mut rng)
                    .copied()
                    .unwrap_or_default(),
                _ => ["yes", "no"].choose(&mut rng).copied().unwrap_or_default(),
            };
            left_midway +=
                usize::from(step == stay && walks_off && matches!(turn.text("expects"), "letter" | "rung"));
            turn = kiosk.send(line)?;
            carried +=
                usize::from(names.last().is_some_and(|earlier| turn.json.to_string().contains(earlier)));
        }
        names.push(name);
        if visitor % (THOUSAND / 5) == 0 {
            sizes.push(kiosk.memory("VmRSS")?);
        }
    }
    let stored = std::fs::read_dir(folder.path())?
        .map(|entry| std::fs::read_to_string(entry?.path()))
        .collect::<Result<String, _>>()?;
    let on_disk = names.iter().filter(|name| stored.contains(*name)).count();
    let (sizes, disk) = (listed(&sizes), stored.len() / 1000);
    Ok(format!(
        "{THOUSAND} visitors, {left_midway} leaving mid-puzzle; memory at each fifth: {sizes} MB; {disk} KB on disk with {on_disk} names; {carried} things carried over"
    ))
}

/// A café, with people's unrelated words and synthetic passing talk 10 dB above it.
fn false_wakes(bench: &Bench) -> anyhow::Result<String> {
    let corpus = &bench.corpus;
    let (_, cafe) = corpus
        .noises
        .iter()
        .find(|(path, _)| path.to_string_lossy().contains("coffee"))
        .unwrap_or(&corpus.noises[0]);
    let mut voices = catalogue()
        .iter()
        .filter(|model| model.kind == Kind::Voice && bench.store.has(model))
        .map(|model| Ok((&model.name, Voice::load(&bench.store, &model.name)?)))
        .collect::<anyhow::Result<Vec<_>>>()?;
    anyhow::ensure!(!voices.is_empty(), "no voice is installed; run `plotspeaks setup`");
    let synthetic = |voice: &mut Voice, text: &str| {
        anyhow::Ok(resample(&voice.speak(&[Piece::Words(text.into())], 1.0)?, voice.sample_rate(), RATE))
    };
    let mut recordings = Recordings::load(&bench.store, &Settings::default())?;
    let mut options = Options::default();
    options.unattended = true;
    let mut kiosk = Host::new(&Lexicon::english(), options);
    let waiting = kiosk.start().expectation;
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut wakes_in = |speech: &[f32], rng: &mut ChaCha8Rng| {
        let gain = 10_f32.powf((level(cafe) + 10.0 - speech_level(speech)) / 20.0);
        let spaced = std::iter::repeat_n(0.0, RATE as usize)
            .chain(speech.iter().copied())
            .chain(std::iter::repeat_n(0.0, RATE as usize * 3 / 2));
        let sound: Vec<_> = spaced
            .zip(cafe.iter().cycle().skip(rng.random_range(0..cafe.len())))
            .map(|(speech, noise)| gain * speech + noise)
            .collect();
        let heard = recordings.utterances(&sound, &waiting).collect::<Result<Vec<_>, _>>()?;
        for heard in heard.iter().filter(|_| bench.options.list) {
            eprintln!("{:.3}\t{:?}\t{:?}", heard.confidence, heard.gist, heard.text);
        }
        let woke = heard.into_iter().find(|heard| {
            kiosk.clone().step(heard.utterance.clone().into()).expectation.expects != Expects::Wake
        });
        anyhow::Ok((sound.len(), woke.map(|heard| heard.text)))
    };
    let people = corpus.of(&["words", "spelled", "commands", "events"]);
    let (mut listened, mut false_wakes) = (0, Vec::new());
    while listened < CAFE_MINUTES * 60 * RATE as usize / bench.every() {
        let speech = match people.choose(&mut rng).filter(|_| rng.random_bool(0.6)) {
            Some(recording) => read_wav(&recording.path)?,
            None => {
                let speaker = rng.random_range(0..voices.len());
                synthetic(&mut voices[speaker].1, TALK[rng.random_range(0..TALK.len())])?
            }
        };
        let (length, woke) = wakes_in(&speech, &mut rng)?;
        listened += length;
        false_wakes.extend(woke);
    }
    let (calls, mut true_wakes) = (CALLS.repeat(3), Vec::new());
    for (name, voice) in &mut voices {
        for talk in TALK {
            false_wakes.extend(wakes_in(&synthetic(voice, talk)?, &mut rng)?.1);
        }
        let mut woke = 0;
        for call in &calls {
            woke += usize::from(wakes_in(&synthetic(voice, call)?, &mut rng)?.1.is_some());
        }
        true_wakes.push(format!("{woke} of {} by {name}", calls.len()));
    }
    let minutes = listened as f64 / f64::from(RATE) / 60.0;
    Ok(format!(
        "{} in {minutes:.1} minutes and every line of talk in every voice {false_wakes:?}; calls that woke it: {}",
        false_wakes.len(),
        true_wakes.join(", ")
    ))
}
