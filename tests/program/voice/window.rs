//! A real window under Xvfb.

use super::{Player, Studio, alone};
use crate::{
    home::PROGRAM,
    typed::{OTTER, otter},
};
use plotspeaks_studio::{Game, Process, Room, Server};
use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

#[test]
fn the_window_is_played_by_voice_and_by_keyboard() {
    let mut xvfb = Command::new("Xvfb");
    xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1100x660x24"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut xvfb = Process(xvfb.spawn().expect("run scripts/test, which installs Xvfb"));
    let display =
        format!(":{}", BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
    let xdotool = |arguments: &[&str]| {
        assert!(Command::new("xdotool").env("DISPLAY", &display).args(arguments).status().unwrap().success())
    };

    let (_alone, player, server, home) = (alone(), Player::new(), Server::start().unwrap(), otter());
    let room = Room::open(&server, None).unwrap();
    let game =
        Game::start(home.aim(server.command(PROGRAM).env("DISPLAY", &display), &format!("{OTTER} --json")))
            .unwrap();
    let studio = Studio { game, room, server, player, home, _alone };
    studio.listen();
    studio.say_until("O, as in orange.", |turn| turn.text("board") == "___ O____");

    xdotool(&["search", "--name", "Plot Speaks", "windowfocus", "--sync"]);
    xdotool(&["type", "--delay", "60", "sea otter\n"]);
    assert_eq!(studio.listen().text("board"), "SEA OTTER");
    xdotool(&["key", "Escape"]);
    assert_eq!(studio.listen().text("expects"), "paused");
}
