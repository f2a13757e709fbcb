//! Who has the floor: the rules of taking turns by voice, with no clock or device of their own.
//!
//! Recognition starts at a player's first short pause. If the words are complete, the move is made
//! at once, but provisionally: should the player go on within their patience, the narrator stops,
//! the move is withdrawn, and the whole utterance is understood afresh.

mod faults;
mod narration;
#[cfg(test)]
mod tests;
mod utterance;

use crate::{
    hearing::Heard,
    sitting::{Said, Sitting},
};
use narration::Narration;
use plotspeaks_audio::{Clip, Fault, VoiceEvent};
use plotspeaks_engine::{Delivery, Expectation, Expects, Input, Uptake, Wait};
use plotspeaks_speech::Phrase;
use std::time::{Duration, Instant};
use utterance::Utterance;

/// The wait after a check-in of the how-to-play.
const SHORT_WAIT: Duration = Duration::from_secs(4);

/// How long silence may last.
#[derive(Clone, Copy, Debug)]
pub struct Waits {
    pub long: Duration,
    /// After a kiosk's warning.
    pub last: Duration,
    pub unattended: bool,
}

impl Waits {
    pub const ATTENDED: Waits =
        Waits { long: Duration::from_secs(45), last: Duration::from_secs(20), unattended: false };
}

/// One phrase of one attempt at saying a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor {
    pub take: u32,
    pub phrase: u32,
}

/// Something that has happened.
#[derive(Debug)]
pub enum Happening {
    /// The devices work.
    Ready,
    Fault {
        fault: Fault,
        can_speak: bool,
    },
    Duplex(bool),
    Voice(VoiceEvent),
    Recognised {
        clip: u64,
        heard: Box<Heard>,
    },
    Played(Cursor),
    Typed(String),
    /// The push-to-talk button went down or came up.
    Talk(bool),
    /// The [deadline](Floor::deadline) has passed.
    Deadline,
}

/// Something to do.
#[derive(Debug)]
pub enum Action {
    Announce {
        said: Box<Said>,
        replaces: bool,
    },
    /// Show what the player said.
    Caption(String),
    /// Say `phrases`, the first of which is `from`.
    Speak {
        from: Cursor,
        phrases: Vec<Phrase>,
        delivery: Delivery,
    },
    Hush,
    Recognise {
        clip: u64,
        sound: Clip,
        expectation: Expectation,
    },
    DistrustEcho,
}

/// What the game is doing, for a screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    #[default]
    Starting,
    Listening,
    Hearing,
    Thinking,
    Speaking,
    Paused,
}

pub struct Floor {
    pub sitting: Sitting,
    waits: Waits,
    begun: bool,
    duplex: bool,
    fault: Option<faults::Trouble>,
    /// The devices are back, and the recap waits for whoever is speaking.
    owes_recap: Option<faults::Recap>,
    narration: Option<Narration>,
    takes: u32,
    /// Oldest first. All but the last have ended, and wait only for the recogniser.
    utterances: Vec<Utterance>,
    clips: u64,
    /// Interruptions running that came through the echo canceller and said nothing new.
    false_alarms: usize,
    /// When the last question had been asked.
    waiting_since: Option<Instant>,
    actions: Vec<Action>,
}

impl Floor {
    pub fn new(sitting: Sitting, waits: Waits) -> Self {
        Floor {
            sitting,
            waits,
            begun: false,
            duplex: false,
            fault: None,
            owes_recap: None,
            narration: None,
            takes: 0,
            utterances: Vec::new(),
            clips: 0,
            false_alarms: 0,
            waiting_since: None,
            actions: Vec::new(),
        }
    }

    pub fn handle(&mut self, happening: Happening, now: Instant) -> Vec<Action> {
        match happening {
            Happening::Ready => self.on_ready(),
            Happening::Fault { fault, can_speak } => self.on_fault(fault, can_speak),
            Happening::Duplex(duplex) => self.duplex = duplex,
            Happening::Voice(event) => self.on_voice(event),
            Happening::Recognised { clip, heard } => self.on_recognised(clip, *heard),
            Happening::Played(cursor) => self.on_played(cursor),
            Happening::Typed(text) => self.on_typed(&text),
            Happening::Talk(true) => self.hold_narration(),
            Happening::Talk(false) if self.utterances.is_empty() => self.take_up_narration(),
            Happening::Talk(false) => {}
            Happening::Deadline if self.deadline().is_some_and(|deadline| deadline <= now) => {
                self.take(Input::Silence)
            }
            Happening::Deadline => {}
        }
        self.recap_if_owed();
        if self.narration.is_none() && self.begun {
            self.waiting_since.get_or_insert(now);
        }
        std::mem::take(&mut self.actions)
    }

    /// When silence will have lasted too long.
    pub fn deadline(&self) -> Option<Instant> {
        let is_held = self.narration.is_some()
            || !self.utterances.is_empty()
            || self.fault.is_some() && !self.waits.unattended;
        let wait = match self.sitting.expectation().wait {
            _ if is_held => return None,
            Wait::Short => SHORT_WAIT,
            Wait::Long => self.waits.long,
            Wait::Last => self.waits.last,
            _ => return None,
        };
        Some(self.waiting_since? + wait)
    }

    /// Whether the farewell has been said in full.
    pub fn is_finished(&self) -> bool {
        self.sitting.is_over()
            && self.narration.is_none()
            && self.utterances.iter().all(|utterance| !utterance.is_provisional())
    }

    pub fn activity(&self) -> Activity {
        match self.utterances.last() {
            _ if !self.begun => Activity::Starting,
            _ if self.narration.as_ref().is_some_and(|narration| !narration.held) => Activity::Speaking,
            _ if self.sitting.expectation().expects == Expects::Paused => Activity::Paused,
            Some(utterance) if utterance.is_speaking() => Activity::Hearing,
            Some(_) => Activity::Thinking,
            None if self.fault.is_some() => Activity::Paused,
            None => Activity::Listening,
        }
    }

    fn on_typed(&mut self, text: &str) {
        // A key or a touch outranks whatever the microphone was making of things.
        self.utterances.clear();
        self.sitting.confirm();
        self.actions.push(Action::Caption(text.into()));
        self.take(self.sitting.listener.typed(text, self.sitting.expectation()).into());
    }

    fn take(&mut self, input: Input) {
        let said = self.sitting.step(input);
        self.announce(said, false);
    }

    fn announce(&mut self, said: Said, replaces: bool) {
        self.begun = true;
        self.owes_recap = None;
        // Passing talk must not keep a kiosk's last visitor in its memory.
        if !self.waits.unattended || matches!(said.turn.uptake, Uptake::Acted | Uptake::Humoured) {
            self.waiting_since = None;
        }
        self.narrate(&said);
        self.actions.push(Action::Announce { said: Box::new(said), replaces });
    }
}
