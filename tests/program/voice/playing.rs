//! Whole puzzles, and taking turns.

use super::{Studio, clip};
use crate::{home::Home, typed::OTTER};
use plotspeaks_audio::RATE;
use plotspeaks_studio::{Echo, Room, Server, Turn};
use serde_json::json;
use std::{
    process::Command,
    time::{Duration, Instant},
};

fn pack(text: &str) -> Home {
    Home::new().with("pack.txt", text)
}

fn climbed(steps: usize) -> impl Fn(&Turn) -> bool {
    move |turn| turn.json["ladder"].as_array().is_some_and(|ladder| ladder.len() == steps + 1)
}

#[test]
fn letter_by_letter_is_won_by_voice_and_played_to_the_farewell() {
    let mut studio = Studio::new(pack("animal: tiger"), OTTER, None);
    assert_eq!(studio.listen().text("board"), "_____");
    studio.say_until("R, as in rabbit.", |turn| turn.text("board") == "____R");
    studio.say_until("Is there a T?", |turn| turn.text("expects") == "yes_no");
    studio.say_until("Yes.", |turn| turn.text("board") == "T___R");
    let won = studio.say_until("I think it's a tiger.", |turn| turn.text("board") == "TIGER");
    assert_eq!(won.json["total"], won.json["lamps"]);
    studio.say_until("I'm done.", |turn| turn.text("expects") == "yes_no");
    studio.say_until("Goodbye.", |turn| turn.text("expects") == "nothing");
    assert!(studio.game.finish().unwrap().success());
    assert!(studio.home.read("history.jsonl").contains(r#""solved":1"#));
}

#[test]
fn word_ladder_is_won_by_voice_and_a_pause_does_not_split_a_chain() {
    let studio = Studio::new(pack("fish to cash || cold to warm"), OTTER, None);
    studio.listen();
    let chain = [clip("Wish."), vec![0.0; RATE as usize * 6 / 10], clip("Wash.")].concat();
    studio.room.say(&chain).unwrap();
    assert_eq!(studio.listen().json["ladder"], json!(["fish", "wish", "wash"]));
    let won = studio.say_until("The word is cash.", climbed(3));
    assert_eq!(
        (&won.json["ladder"], &won.json["total"]),
        (&json!(["fish", "wish", "wash", "cash"]), &json!(3))
    );
}

#[test]
fn a_player_can_talk_over_the_narrator_and_ctrl_c_loses_nothing() {
    let mut studio = Studio::new(pack("animal: tiger"), OTTER, None);
    let guess = clip("G, as in golf.");
    let opening = studio.game.next_turn().unwrap();
    studio.room.narrator_starts(opening.at).unwrap();
    std::thread::sleep(Duration::from_secs(2));
    studio.room.say(&guess).unwrap();
    assert_eq!(studio.listen().text("board"), "__G__");

    studio.game.signal("INT").unwrap();
    assert!(studio.game.finish().unwrap().success());
    assert_eq!(studio.home.play("play letters", &["yes"])[1]["board"], "__G__");
}

/// A direct sound, and a tail that dies away in a quarter of a second.
fn small_room() -> Vec<f32> {
    let tail = (0..4000_u32).map(|n| {
        0.03 * (n.wrapping_mul(n).wrapping_mul(2_654_435_761) as i32 as f32 / i32::MAX as f32)
            * (-(n as f32) / 600.0).exp()
    });
    [0.0; 8].into_iter().chain([0.6]).chain(tail).take(4000).collect()
}

#[test]
fn on_loudspeakers_it_never_obeys_the_control_phrases_that_it_reads_out() {
    for distorted in [false, true] {
        let echo = Echo { delay: Duration::from_millis(80), response: small_room(), distorted };
        let studio = Studio::new(Home::new(), "play letters --players Sam --seed 1", Some(echo));
        studio.listen();
        studio.say_until("Yes, please.", |turn| turn.text("say").contains("category"));
        studio.say_until("Got it.", |turn| turn.text("say").contains("seven lamps"));
        let phrases = studio.say_until("Carry on.", |turn| turn.text("say").contains("wrap it up"));
        assert_eq!(phrases.text("expects"), "intro");
        assert_eq!(studio.say("Yes, please.").json["lamps"], 7);
        assert!(studio.game.turn_within(Duration::from_secs(2)).is_none());
    }
}

#[test]
fn a_kiosk_wakes_to_its_name_forgets_a_quiet_visitor_and_feeds_the_watchdog() {
    let home = Home::new().with("kiosk.toml", "quiet_seconds = 2\nwarning_seconds = 2");
    let socket = home.path("systemd");
    let systemd = std::os::unix::net::UnixDatagram::bind(&socket).unwrap();
    let notify = |command: &mut Command| {
        command.env("NOTIFY_SOCKET", socket).env("WATCHDOG_USEC", "9000000");
    };
    let studio = Studio::with(home, "kiosk", notify, Server::start, |server| Room::open(server, None));

    let started = Instant::now();
    assert_eq!(studio.listen().text("expects"), "wake");
    studio.room.say(&clip("Shall we get a coffee, and look at the paintings upstairs?")).unwrap();
    assert!(
        studio.game.turn_within(Duration::from_secs(3)).is_none()
            && studio.room.narrator_sounds(started).is_empty()
    );
    assert_eq!(studio.say("Hello, Plot Speaks.").text("expects"), "menu");
    assert!(studio.listen().text("say").contains("clear this game"));
    assert_eq!(studio.listen().text("expects"), "wake");

    systemd.set_nonblocking(true).unwrap();
    let mut buffer = [0; 64];
    let told: Vec<_> = std::iter::from_fn(|| {
        systemd
            .recv(&mut buffer)
            .ok()
            .map(|length| String::from_utf8_lossy(&buffer[..length]).trim().to_owned())
    })
    .collect();
    assert!(
        told.contains(&"READY=1".into())
            && told.iter().filter(|message| *message == "WATCHDOG=1").count() > 1,
        "{told:?}"
    );
}
