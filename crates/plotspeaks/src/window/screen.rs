//! What the window shows, as the game's thread last reported it.

use crate::voice::{Activity, Update};
use plotspeaks_audio::Fault;
use plotspeaks_engine::{Event, Expectation, Expects, HostEvent, Scene, letters::LettersEvent};
use plotspeaks_speech::Progress;
use std::sync::{Arc, Mutex, MutexGuard};

pub const METER_BARS: u8 = 8;
/// A quiet room lights no bar, and so causes no redrawing.
const METER_FLOOR_DB: f32 = -52.0;
const DB_PER_BAR: f32 = 5.0;

#[derive(Clone, Debug)]
pub enum Setup {
    Running(Progress),
    Failed(String),
}

#[derive(Clone, Debug, Default)]
pub struct Screen {
    pub setup: Option<Setup>,
    pub scene: Scene,
    pub expectation: Expectation,
    /// The two sides of the either-or that is being asked, if one is.
    pub choices: &'static [&'static str],
    pub narrator: String,
    pub player: String,
    pub activity: Activity,
    pub bars: u8,
    /// A voice has been picked up since the window opened.
    pub has_heard: bool,
    pub fault: Option<Fault>,
    /// How the game ended, once it has.
    pub ended: Option<Result<(), String>>,
}

impl Screen {
    /// Returns whether anything visible changed.
    pub fn apply(&mut self, update: Update) -> bool {
        match update {
            Update::Said(said) => {
                if !said.speech.is_empty() || said.turn.expectation.expects == Expects::Wake {
                    self.narrator = said.speech.to_string();
                }
                if said.turn.expectation.expects == Expects::Wake {
                    self.player.clear();
                }
                self.choices = said.turn.events.last().map_or(self.choices, choices);
                (self.scene, self.expectation) = (said.turn.scene, said.turn.expectation);
            }
            Update::Heard(text) => self.player = text,
            Update::Activity(activity) => {
                self.activity = activity;
                self.has_heard |= activity == Activity::Hearing;
            }
            Update::Fault(fault) => self.fault = fault,
            Update::Level(level) => {
                let bars = ((level - METER_FLOOR_DB) / DB_PER_BAR).clamp(0.0, METER_BARS.into());
                // A level that hovers between two bars must not flicker.
                let has_moved =
                    !(-0.4..1.4).contains(&(bars - f32::from(self.bars))) || bars == 0.0 && self.bars > 0;
                self.bars = if has_moved { bars as u8 } else { self.bars };
                return has_moved;
            }
        }
        true
    }
}

fn choices(question: &Event) -> &'static [&'static str] {
    match question {
        Event::Host(HostEvent::AskFinish) => &["Finish it", "Give it up"],
        Event::Host(HostEvent::AskAnother) => &["Another round", "Done"],
        Event::Host(HostEvent::AskMenuOrAgain) => &["Main menu", "Play again", "Neither"],
        Event::Letters(LettersEvent::AskLetterOrAnswer { .. }) => &["The letter", "The answer", "Neither"],
        _ => &[],
    }
}

#[derive(Clone)]
pub struct Shared(Arc<Mutex<Screen>>);

impl Shared {
    pub fn new(screen: Screen) -> Self {
        Shared(Arc::new(Mutex::new(screen)))
    }

    pub fn lock(&self) -> MutexGuard<'_, Screen> {
        self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}
