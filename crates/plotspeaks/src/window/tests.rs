//! The window, through the tree that a screen reader gets.

use super::{
    Retry,
    app::App,
    screen::{Screen, Setup, Shared},
};
use crate::{
    launch::Environment,
    sitting::{Keeper, Sitting},
    storage::{Folder, Journal, Settings},
    voice::{Activity, Control, Update},
};
use eframe::egui::{Key, Role, Vec2, vec2};
use egui_kittest::{Harness, kittest::Queryable};
use plotspeaks_dialogue::Narrator;
use plotspeaks_engine::{Host, Lexicon, Options, Pack};
use plotspeaks_speech::{Progress, Store};
use std::sync::mpsc;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

const SMALLEST: Vec2 = vec2(800.0, 480.0);

/// The window, with a real sitting behind it.
struct Desk {
    harness: Harness<'static, App>,
    screen: Shared,
    sitting: Sitting,
    controls: UnboundedReceiver<Control>,
    retries: mpsc::Receiver<Retry>,
    folder: tempfile::TempDir,
}

impl Desk {
    fn new(pack: Option<&str>, kiosk: bool, size: Vec2) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let environment = Environment {
            folder: Folder::new(folder.path().into()),
            store: Store::new(folder.path().into()),
            settings: Settings::default(),
        };
        let mut options = Options::default();
        (options.players, options.skip_intro, options.unattended) =
            (vec!["Sam".into(), "Alex".into()], true, kiosk);
        options.packs.extend(pack.map(|pack| Pack::parse(pack, &Lexicon::english()).unwrap()));
        let keeper = Keeper { history: Some(Journal::history(&environment.folder)), ..Keeper::default() };
        let sitting = Sitting::new(Host::new(&Lexicon::english(), options), Narrator::english(), keeper);
        let screen = Shared::new(Screen { activity: Activity::Listening, ..Screen::default() });
        screen.lock().apply(Update::Said(Box::new(sitting.now().said.clone())));
        let ((steer, controls), (retry, retries), shared) =
            (unbounded_channel(), mpsc::channel(), screen.clone());
        let builder = Harness::builder().with_size(size).with_max_steps(40);
        let harness = builder
            .build_eframe(|created| App::new(&created.egui_ctx, shared, environment, kiosk, steer, retry));
        let mut desk = Desk { harness, screen, sitting, controls, retries, folder };
        desk.settle();
        desk
    }

    /// Plays what the window has sent, and returns its other controls. Running fails if the window
    /// never stops redrawing.
    fn settle(&mut self) -> Vec<Control> {
        self.harness.run();
        let mut others = Vec::new();
        while let Ok(control) = self.controls.try_recv() {
            let Control::Typed(text) = control else {
                others.push(control);
                continue;
            };
            let said =
                self.sitting.step(self.sitting.listener.typed(&text, self.sitting.expectation()).into());
            assert_eq!(said.turn.uptake, plotspeaks_engine::Uptake::Acted, "{text:?} was not understood");
            self.screen.lock().apply(Update::Heard(text));
            self.screen.lock().apply(Update::Said(Box::new(said)));
        }
        self.harness.run();
        others
    }

    fn press(&mut self, buttons: &[&str]) -> Vec<Control> {
        let mut press = |button: &&str| {
            self.harness.get_by_role_and_label(Role::Button, button).click();
            self.settle()
        };
        buttons.iter().flat_map(&mut press).collect()
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }
}

#[test]
fn letter_by_letter_is_played_by_touch_alone() {
    let mut desk = Desk::new(Some("animal: sea otter || food: toast"), false, SMALLEST);
    desk.press(&["Keys", "T", "Q"]);
    for text in [
        "6 lamps lit",
        "next word, blank, T, T, blank",
        "Missed:  Q",
        "You: Q",
        "no letter Q",
        "Sam's turn",
        "Puzzle 1 of 2",
        "Listening",
    ] {
        assert!(desk.shows(text), "{text}");
    }
    desk.press(&[
        "Board", "Hint", "Solve", "S", "E", "A", "Space", "O", "T", "T", "E", "R", "R", "Delete", "Send",
    ]);
    assert!(desk.shows("5 points"));
    desk.press(&[
        "Yes",
        "Pause",
        "Resume",
        "Wrap up",
        "Give it up",
        "Done",
        "Yes",
        "4",
        "Skip",
        "Skip",
        "Main menu",
        "Hard",
        "Describe them",
        "Word Ladder",
    ]);
    assert!(desk.shows("0 steps, heading for"));
    desk.press(&["History"]);
    assert!(desk.shows("Recent scores in Letter by Letter: 5") && desk.shows("1 day"));
}

#[test]
fn word_ladder_is_played_by_keyboard_alone() {
    let mut desk = Desk::new(Some("cold to warm"), false, SMALLEST);
    desk.harness.event(eframe::egui::Event::Text("cord".into()));
    desk.harness.run();
    desk.harness.key_press(Key::Enter);
    desk.settle();
    assert!(desk.shows("Ladder: cold, cord. 1 step, heading for warm") && !desk.shows("Par"));
    desk.press(&["A hint", "Take that back", "Repeat that"]);
    desk.harness.key_press(Key::F2);
    assert_eq!(desk.settle(), [Control::Mute(true)]);
    assert!(desk.shows("Muted"));
    desk.harness.key_press(Key::Escape);
    desk.settle();
    assert!(desk.shows("We're paused"));
}

#[test]
fn a_changed_setting_is_stored_and_put_in_force() {
    let mut desk = Desk::new(None, false, SMALLEST);
    assert_eq!(desk.press(&["Settings"]), []);
    desk.harness.get_by_label("Push to talk (hold F3)").click();
    assert_eq!(
        desk.settle(),
        [Control::Settings(Box::new(Settings { push_to_talk: true, ..Settings::default() }))]
    );
    assert!(
        std::fs::read_to_string(desk.folder.path().join("settings.toml"))
            .unwrap()
            .contains("push_to_talk = true")
    );
    desk.press(&["Back to the game"]);
    desk.harness.key_down(Key::F3);
    assert_eq!(desk.settle(), [Control::Talk(true)]);
    desk.harness.key_up(Key::F3);
    assert_eq!(desk.settle(), [Control::Talk(false)]);
}

#[test]
fn a_kiosk_wakes_to_a_touch_and_offers_no_settings() {
    let mut desk = Desk::new(None, true, SMALLEST);
    desk.harness.get_by_label_contains("touch the screen").click();
    desk.settle();
    assert!(desk.shows("Word Ladder") && !desk.shows("Settings") && !desk.shows("History"));
    desk.press(&["Leave"]);
    assert!(desk.shows("touch the screen") && !desk.shows("You:"));
}

#[test]
fn first_run_shows_progress_then_a_way_on_then_the_microphone_check() {
    let mut desk = Desk::new(None, false, SMALLEST);
    desk.screen.lock().setup = Some(Setup::Running(Progress {
        task: "Downloading tiny.en".into(),
        bytes: Some((5_000_000, 151_000_000)),
    }));
    desk.settle();
    assert!(desk.shows("Downloading tiny.en: 5 of 151 MB"));
    desk.screen.lock().setup = Some(Setup::Failed("no network".into()));
    desk.settle();
    desk.press(&["Play without voice"]);
    assert_eq!(desk.retries.try_recv(), Ok(Retry::WithoutVoice));
    desk.screen.lock().setup = None;
    desk.screen.lock().apply(Update::Activity(Activity::Hearing));
    desk.settle();
    assert!(desk.shows("I can hear you"));
}

#[test]
fn every_button_is_on_screen_at_any_size() {
    let pack = "a very long name for one small category: every cloud has a silver lining and it never rains but pours";
    for size in [SMALLEST, vec2(1080.0, 1920.0), vec2(3840.0, 2160.0)] {
        let mut desk = Desk::new(Some(pack), false, size);
        desk.press(&["Keys", "Board"]);
        let window = desk.harness.ctx.viewport_rect().expand(1.0);
        for button in desk.harness.get_all_by_role(Role::Button) {
            assert!(window.contains_rect(button.rect()), "{size:?}: {button:?}");
        }
    }
}

#[test]
fn a_quiet_room_causes_no_redrawing() {
    let mut screen = Screen::default();
    assert!([-70.0, -55.0, -60.0, -51.0].into_iter().all(|level| !screen.apply(Update::Level(level))));
    assert!(screen.apply(Update::Level(-25.0)) && screen.apply(Update::Level(-70.0)));
}
