//! Real cpal streams and real models, with a second voice as the player.

mod commands;
mod devices;
mod playing;
mod window;

use crate::home::{Home, PROGRAM};
use plotspeaks_audio::{RATE, read_wav, resample};
use plotspeaks_speech::{Piece, Store, Voice};
use plotspeaks_studio::{Echo, Game, Room, Server, Turn};
use std::{
    cell::RefCell,
    sync::{Mutex, MutexGuard},
    time::Duration,
};

const PLAYER_VOICE: &str = "en_US-ljspeech-medium";
/// A synthetic voice says things a little differently each time, and is sometimes asked again.
const TRIES: usize = 4;

/// Two games at once on a small machine would starve each other's sound.
fn alone() -> MutexGuard<'static, ()> {
    static PROCESSOR: Mutex<()> = Mutex::new(());
    PROCESSOR.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

struct Player(RefCell<Voice>);

impl Player {
    fn new() -> Self {
        let store = Store::new(plotspeaks::internal::default_models_folder());
        Player(
            Voice::load(&store, PLAYER_VOICE)
                .expect("run scripts/test, which installs the player's voice")
                .into(),
        )
    }

    fn clip(&self, text: &str) -> Vec<f32> {
        let mut voice = self.0.borrow_mut();
        let phrases = plotspeaks_speech::phrases(&Piece::from_caption(text));
        let spoken: Vec<_> = phrases.iter().flat_map(|phrase| voice.render(phrase, 0.9).unwrap()).collect();
        resample(&spoken, voice.sample_rate(), RATE)
    }
}

/// The program in a room, with a player.
struct Studio {
    game: Game,
    room: Room,
    server: Server,
    player: Player,
    home: Home,
    _alone: MutexGuard<'static, ()>,
}

impl Studio {
    fn new(home: Home, arguments: &str, echo: Option<Echo>) -> Self {
        Self::on(Server::start, home, arguments, |server| Room::open(server, echo))
    }

    fn on(
        server: impl FnOnce() -> anyhow::Result<Server>,
        home: Home,
        arguments: &str,
        room: impl FnOnce(&Server) -> anyhow::Result<Room>,
    ) -> Self {
        let (_alone, player, server) = (alone(), Player::new(), server().unwrap());
        let room = room(&server).unwrap();
        let game =
            Game::start(home.aim(&mut server.command(PROGRAM), &format!("{arguments} --json --verbose")))
                .unwrap();
        Studio { game, room, server, player, home, _alone }
    }

    /// The next turn that is not withdrawn, once it has been said.
    fn listen(&self) -> Turn {
        let mut turn = self.game.next_turn().unwrap();
        loop {
            println!("{}", turn.json);
            if !turn.text("say").is_empty() {
                self.room.narrator_finishes(turn.at).unwrap();
            }
            match self.game.turn_within(Duration::ZERO) {
                Some(next) if next.json["replaces"] == true => turn = next,
                Some(next) => panic!("a turn came unasked: {}\n{}", next.json, self.game.log()),
                None => return turn,
            }
        }
    }

    fn say(&self, text: &str) -> Turn {
        println!("> {text}");
        self.room.say(&self.player.clip(text)).unwrap();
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

fn recorded(home: &Home, name: &str) -> Vec<f32> {
    read_wav(&home.path(name)).unwrap()
}
