//! Real cpal streams and real models, with a second voice as the player.

mod commands;
mod devices;
mod playing;
mod window;

use crate::home::{Home, PROGRAM};
use plotspeaks_audio::read_wav;

use plotspeaks_studio::{Echo, Game, Room, Server, Turn};
use std::{
    process::Command,
    sync::{Mutex, MutexGuard},
    time::Duration,
};

/// Like a person, the player is sometimes asked again.
const TRIES: usize = 4;

/// Two games at once on a small machine would starve each other's sound.
fn alone() -> MutexGuard<'static, ()> {
    static PROCESSOR: Mutex<()> = Mutex::new(());
    PROCESSOR.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

/// `text` in the player's voice: Flite's, which says a thing the same way every time.
fn clip(text: &str) -> Vec<f32> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let spoken = Command::new("flite").args(["-voice", "rms", "-t", text, "-o"]).arg(file.path()).status();
    assert!(spoken.expect("run scripts/test, which installs flite").success());
    let samples = read_wav(file.path()).unwrap();
    let is_sound = |sample: &f32| sample.abs() > 0.004;
    samples[samples.iter().position(is_sound).unwrap()..=samples.iter().rposition(is_sound).unwrap()].to_vec()
}

/// The program in a room, with a player.
struct Studio {
    game: Game,
    room: Room,
    server: Server,

    home: Home,
    _alone: MutexGuard<'static, ()>,
}

impl Studio {
    fn new(home: Home, arguments: &str, echo: Option<Echo>) -> Self {
        Self::with(home, arguments, |_| {}, Server::start, |server| Room::open(server, echo))
    }

    fn with(
        home: Home,
        arguments: &str,
        prepare: impl FnOnce(&mut Command),
        server: impl FnOnce() -> anyhow::Result<Server>,
        room: impl FnOnce(&Server) -> anyhow::Result<Room>,
    ) -> Self {
        let (_alone, server) = (alone(), server().unwrap());
        let room = room(&server).unwrap();
        // As systemd does, this names the program's own process in WATCHDOG_PID.
        let mut command = server.command("sh");
        prepare(command.args(["-c", r#"WATCHDOG_PID=$$ exec "$0" "$@""#, PROGRAM]));
        let game = Game::start(home.aim(&mut command, &format!("{arguments} --json --verbose"))).unwrap();
        Studio { game, room, server, home, _alone }
    }

    /// The next turn that is not withdrawn, once it has been said.
    fn listen(&self) -> Turn {
        let mut turn = self.game.next_turn().unwrap();
        loop {
            println!("{}", turn.json);
            if !turn.text("say").is_empty() {
                self.room.narrator_finishes(turn.at).unwrap();
            }
            match self.game.turn_within(Duration::from_millis(500)) {
                Some(next) if next.json["replaces"] == true => turn = next,
                Some(next) => panic!("a turn came unasked: {}\n{}", next.json, self.game.log()),
                None => return turn,
            }
        }
    }

    fn say(&self, text: &str) -> Turn {
        println!("> {text}");
        self.room.say(&clip(text)).unwrap();
        self.listen()
    }

    /// Says `text` until the game has `understood`.
    fn say_until(&self, text: &str, understood: impl Fn(&Turn) -> bool) -> Turn {
        (0..TRIES)
            .map(|_| self.say(text))
            .find(understood)
            .unwrap_or_else(|| panic!("{text:?} was never understood\n{}", self.game.log()))
    }

    /// Waits for a turn that expects `expects`, through any that tell of a fault.
    fn turn_expecting(&self, expects: &str) -> Turn {
        std::iter::repeat_with(|| self.game.next_turn().unwrap())
            .inspect(|turn| println!("{}", turn.json))
            .find(|turn| turn.text("expects") == expects)
            .unwrap()
    }
}
