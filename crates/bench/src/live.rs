//! The real program on the virtual sound server: the gap, interruptions, echo, and what it costs.

use crate::{
    Bench,
    corpus::voiced,
    table::{heading, percentile, row},
};
use anyhow::Context;
use plotspeaks_audio::{RATE, resample};
use plotspeaks_speech::{Kind, Piece, StockWhisper, Voice};
use plotspeaks_studio::{Echo, Game, Room, Server, Turn};
use std::time::{Duration, Instant};

/// The silence that the obvious pipeline waits for.
const STOCK_WAIT_MS: f64 = 500.0;
/// Just longer than the pause between two of the narrator's sentences.
const SENTENCE_GAP: Duration = Duration::from_millis(450);
const TURNS: usize = 30;
const ECHO_TURNS: usize = 100;

struct Session {
    game: Game,
    room: Room,
    launched: Instant,
    _server: Server,
    _folder: tempfile::TempDir,
}

fn between(from: Instant, to: Instant) -> f64 {
    to.saturating_duration_since(from).as_secs_f64() * 1000.0
}

impl Session {
    fn start(bench: &Bench, pack: &str, arguments: &str, echo: Option<Echo>) -> anyhow::Result<Self> {
        let (server, folder) = (Server::start()?, tempfile::tempdir()?);
        let room = Room::open(&server, echo)?;
        std::fs::write(folder.path().join("pack.txt"), pack)?;
        let mut command = server.command(bench.program()?);
        command
            .args([
                "play",
                "--json",
                "--verbose",
                "--players=Sam",
                "--seed=1",
                "--pack=pack.txt",
                "--data-dir=.",
            ])
            .args(arguments.split_whitespace());
        command.arg("--models").arg(bench.store.folder()).current_dir(folder.path());
        let launched = Instant::now();
        Ok(Session { game: Game::start(&mut command)?, room, launched, _server: server, _folder: folder })
    }

    /// `first`, and any turns that follow while it is being said.
    fn hear_out(&self, first: Turn) -> anyhow::Result<Vec<Turn>> {
        let mut turns = vec![first];
        while let Some(last) = turns.last() {
            self.room.narrator_finishes(last.at)?;
            match self.game.turn_within(Duration::ZERO) {
                Some(next) => turns.push(next),
                None => break,
            }
        }
        Ok(turns)
    }

    /// The turns that `clip` brings; none if it went unheard.
    fn say(&self, clip: &[f32]) -> anyhow::Result<Vec<Turn>> {
        self.room.say(clip)?;
        self.game.turn_within(Duration::from_secs(3)).map_or(Ok(Vec::new()), |first| self.hear_out(first))
    }

    /// The numbers after `words` in the log.
    fn logged(&self, words: &str) -> Vec<f64> {
        self.game
            .log()
            .lines()
            .filter_map(|line| line.split_once(words)?.1.split_whitespace().next()?.parse().ok())
            .collect()
    }
}

/// What a player would say next, in someone's real voice.
fn next_clip(bench: &Bench, turn: &Turn, routes: &[Vec<String>], count: usize) -> anyhow::Result<Vec<f32>> {
    let guesses: Vec<_> = "etaoinshrdlucmfwypvbgkqjxz".chars().map(String::from).collect();
    match (turn.text("expects"), next_rung(turn, routes)) {
        ("letter", _) => bench.corpus.saying(&["letters", "letters-cut"], &guesses[count % 26], count),
        ("rung" | "spelling", Some(word)) => bench.corpus.saying(&["words", "rhymes"], word, count),
        _ => bench.corpus.saying(&["commands"], "yes", count),
    }
}

fn next_rung<'a>(turn: &Turn, routes: &'a [Vec<String>]) -> Option<&'a String> {
    let route = routes.get(turn.json["puzzle"].as_u64()? as usize - 1)?;
    let at = turn.json["ladder"].as_array()?.last()?.as_str()?;
    route.iter().skip_while(|word| *word != at).nth(1).or(route.get(1))
}

pub fn gap(bench: &Bench) -> anyhow::Result<()> {
    let mut stock = StockWhisper::load(&bench.store.resolve(Kind::Whisper, "base.en")?)?;
    let mut voice = Voice::load(&bench.store, &plotspeaks::internal::Settings::default().voice)?;
    let routes: Vec<_> = bench.corpus.ladders().into_iter().step_by(2).take(TURNS).collect();
    let ladders: String = routes.iter().map(|route| format!("{} to {}\n", route[0], route[3])).collect();
    let letters = "animal: toad || animal: horse || food: rice || food: lemon\n".repeat(10);
    let mut times: [Vec<f64>; 8] = Default::default();
    let [gaps, to_turn, to_sound, recognition, synthesis, stock_gaps, launches, stops] = &mut times;
    let mut notes = Vec::new();
    for (name, pack) in [("Letter by Letter", &letters), ("Word Ladder", &ladders)] {
        let session = Session::start(bench, pack, "--skip-intro", None)?;
        let mut turn = session.hear_out(session.game.next_turn()?)?.remove(0);
        launches.push(between(session.launched, session.room.narrator_starts(session.launched)?));
        let (mut exchanges, mut longest_pause, mut last_rung) = (Vec::new(), 0.0_f64, None);
        for count in 0..TURNS / bench.every() {
            let is_misheard = turn.text("expects") == "rung" && next_rung(&turn, &routes) == last_rung;
            if turn.text("expects") == "spelling" || is_misheard {
                // As a player would, it spells a misheard word. Nobody recorded these spellings, so
                // a synthetic voice gives them, unmeasured.
                let spelled = voice
                    .speak(&[Piece::Spelling(next_rung(&turn, &routes).cloned().unwrap_or_default())], 1.2)?;
                turn = session
                    .say(&voiced(&resample(&spelled, voice.sample_rate(), RATE)))?
                    .pop()
                    .unwrap_or(turn);
            }
            last_rung = next_rung(&turn, &routes).filter(|_| turn.text("expects") == "rung");
            let (clip, began) = (next_clip(bench, &turn, &routes, count)?, Instant::now());
            let Some(reply) = session.say(&clip)?.pop() else { continue };
            let last_sound =
                *session.room.microphone_sounds(began).last().context("the player was silent")?;
            let sounds = session.room.narrator_sounds(reply.at);
            gaps.push(between(last_sound, sounds[0]));
            to_turn.push(between(last_sound, reply.at));
            to_sound.push(between(reply.at, sounds[0]));
            longest_pause =
                sounds.windows(2).map(|pair| between(pair[0], pair[1])).fold(longest_pause, f64::max);
            if bench.options.list {
                eprintln!("{:.0}\t{}", between(last_sound, sounds[0]), reply.text("say"));
            }
            exchanges.push((clip, reply.text("say").to_owned()));
            turn = reply;
        }
        recognition.extend(session.logged("recognised in"));
        synthesis.extend(session.logged("first phrase in"));
        stops.extend(interruptions(bench, &session)?);

        let (before, quiet) = (session.game.processor_time()?, Duration::from_secs(10));
        std::thread::sleep(quiet);
        let idle = 100.0 * (session.game.processor_time()? - before).as_secs_f64() / quiet.as_secs_f64();
        let (points, peak) = (&turn.json["total"], session.game.memory("VmHWM")?);
        notes.push(format!("{name}: {points} points won, longest pause inside a reply {longest_pause:.0} ms, {idle:.1}% of a core in a quiet room, peak memory {peak:.0} MB"));
        drop(session);
        for (clip, reply) in exchanges.iter().step_by(4) {
            let started = Instant::now();
            stock.transcribe(clip)?;
            voice.speak(&[Piece::Words(reply.clone())], 1.0)?;
            stock_gaps.push(STOCK_WAIT_MS + between(started, Instant::now()));
        }
    }
    let (ours, stock_median) =
        ([0.5, 0.95].map(|fraction| percentile(gaps, fraction)), percentile(stock_gaps, 0.5));
    heading("The gap", &["Stage", "Count", "Median ms", "95th percentile"]);
    let names = [
        "Gap at the devices",
        "- last sound to turn",
        "- turn to first sound",
        "Recognition alone",
        "First phrase alone",
        "Stock pipeline",
        "Launch to first speech",
        "Interruption to silence",
    ];
    for (name, times) in names.iter().zip(&times) {
        row(&[
            name,
            &times.len().to_string(),
            &format!("{:.0}", percentile(times, 0.5)),
            &format!("{:.0}", percentile(times, 0.95)),
        ]);
    }
    println!("\n- Against the stock median: {:.2} and {:.2}", ours[0] / stock_median, ours[1] / stock_median);
    notes.iter().for_each(|note| println!("- {note}"));
    Ok(())
}

/// From a player's first sound over the narrator to the narrator's last.
fn interruptions(bench: &Bench, session: &Session) -> anyhow::Result<Vec<f64>> {
    let mut times = Vec::new();
    for count in 0..(3 / bench.every()).max(1) {
        let help = bench.corpus.saying(&["commands"], "help", count)?;
        session.room.say(&help)?;
        let Some(turn) = session.game.turn_within(Duration::from_secs(3)) else { continue };
        session.room.narrator_starts(turn.at)?;
        std::thread::sleep(Duration::from_millis(1100));
        let began = Instant::now();
        session.say(&help)?;
        let first = *session.room.microphone_sounds(began).first().context("the player was silent")?;
        let sounds = session.room.narrator_sounds(first);
        let end = sounds.windows(2).find(|pair| between(pair[0], pair[1]) > 250.0).map(|pair| pair[0]);
        times.extend(end.filter(|_| between(first, sounds[0]) < 250.0).map(|end| between(first, end)));
    }
    Ok(times)
}

/// Speaker looped into microphone.
pub fn echo(bench: &Bench) -> anyhow::Result<()> {
    let mut voice = Voice::load(&bench.store, "en_US-ljspeech-medium")?;
    let mut synthetic = |text: &str| {
        anyhow::Ok(voiced(&resample(
            &voice.speak(&Piece::from_caption(text), 0.9)?,
            voice.sample_rate(),
            RATE,
        )))
    };
    let response: Vec<_> =
        bench.corpus.room.iter().take(RATE as usize / 2).map(|sample| sample * 0.6).collect();
    heading(
        "Echo",
        &["Loudspeaker", "Utterances", "Answered", "Answered itself", "Interruptions at the end"],
    );
    for (name, distorted, turns) in
        [("Clean", false, ECHO_TURNS * 3 / 4), ("Overdriven", true, ECHO_TURNS / 4)]
            .into_iter()
            .filter(|(name, ..)| bench.wants(name))
    {
        let echo = Echo { delay: Duration::from_millis(60), response: response.clone(), distorted };
        let session = Session::start(bench, &"animal: hippopotamus\n".repeat(50), "", Some(echo))?;
        let (mut turn, mut answered, mut unasked) = (session.game.next_turn()?, 0, 0);
        let turns = turns / bench.every();
        for count in 0..turns {
            let clip = match (turn.text("expects"), count % 5) {
                ("letter", 0) => synthetic("What can I say?")?,
                ("letter", 1) => synthetic("Plot Speaks, pause the story.")?,
                ("letter", _) => {
                    bench.corpus.saying(&["nato"], &bench.corpus.of(&["nato"])[count].text, count)?
                }
                ("paused", _) => synthetic("Plot Speaks, resume.")?,
                _ => bench.corpus.saying(&["commands"], "yes", count)?,
            };
            session.room.narrator_rests(turn.at, SENTENCE_GAP)?;
            while let Some(own) = session.game.turn_within(Duration::ZERO) {
                unasked += usize::from(own.json["replaces"] != true);
                eprintln!("unasked: {}", own.json);
            }
            session.room.say(&clip)?;
            // Generous, or a late reply would be counted as unasked.
            if let Some(reply) = session.game.turn_within(Duration::from_secs(8)) {
                answered += 1;
                turn = reply;
            }
            if bench.options.list {
                eprintln!("{count} {}", turn.text("say"));
            }
        }
        let log = session.game.log();
        let duplex = log
            .lines()
            .rev()
            .find_map(|line| line.split_once("interruptions are "))
            .map_or("off", |(_, state)| state);
        row(&[name, &turns.to_string(), &answered.to_string(), &unasked.to_string(), duplex]);
    }
    Ok(())
}
