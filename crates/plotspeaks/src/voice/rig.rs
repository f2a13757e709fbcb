//! The devices and the two inference threads, as the loop drives them.

use super::{
    Activity, Control, Event,
    floor::{Action, Cursor, Happening},
    recogniser::Recogniser,
    speaker::{self, Order, Synthesised},
};
use crate::{hearing::patience_for, launch::Environment, sitting::Sitting, storage::Settings};
use plotspeaks_audio::{Ear, Sound, SoundEvent, VoiceEvent};
use plotspeaks_engine::Delivery;
use plotspeaks_speech::Silero;
use std::{
    sync::mpsc::Sender,
    time::{Duration, Instant},
};
use tokio::sync::mpsc::UnboundedSender;

/// What one "faster" and one "louder" do.
const PACE_STEP: f32 = 1.12;
const VOLUME_STEP: f32 = 1.4;
/// A Bluetooth speaker still holds this much sound when the device says that all is played.
const DRAIN: Duration = Duration::from_millis(400);
/// A recogniser that takes this long has hung.
const HUNG: Duration = Duration::from_secs(60);

pub struct Rig {
    sound: Sound,
    speaker: Sender<Order>,
    recogniser: Recogniser,
    settings: Settings,
    /// The take being spoken, and how.
    speaking: Option<(u32, Delivery)>,
    /// When the turn being spoken was ordered, until its first phrase is ready.
    ordered: Option<Instant>,
    recognising_since: Option<Instant>,
    muted: bool,
    talking: bool,
}

pub fn cursor_of(tag: u64) -> Cursor {
    Cursor { take: (tag >> 32) as u32, phrase: tag as u32 }
}

impl Rig {
    pub fn start(
        Environment { store, settings, .. }: &Environment,
        events: &UnboundedSender<Event>,
    ) -> anyhow::Result<Self> {
        let teller = || {
            let events = events.clone();
            move |event| drop(events.send(event))
        };
        let speaker = speaker::spawn(store.clone(), settings.voice.clone(), teller());
        let ear = Ear::new(Box::new(Silero::load(store)?), settings.pause(), settings.interruptions);
        let tell = teller();
        let sound = Sound::start(settings.devices(), ear, move |event| tell(Event::Sound(event)));
        let recogniser = Recogniser::spawn(store.clone(), settings.clone(), teller());
        let settings = settings.clone();
        Ok(Rig {
            sound,
            speaker,
            recogniser,
            settings,
            speaking: None,
            ordered: None,
            recognising_since: None,
            muted: false,
            talking: false,
        })
    }

    fn order(&self, order: Order) {
        let _ = self.speaker.send(order);
    }

    fn speed(&self, delivery: Delivery) -> f32 {
        self.settings.rate as f32 * PACE_STEP.powi(delivery.pace.into())
    }

    pub fn observe(&mut self, event: &Event) {
        match event {
            Event::Sound(SoundEvent::Voice(VoiceEvent::Resumed)) => self.recogniser.abandon_latest(),
            Event::Floor(Happening::Recognised { .. }) => self.recognising_since = None,
            _ => {}
        }
    }

    pub fn is_responsive(&self) -> bool {
        self.recognising_since.is_none_or(|since| since.elapsed() < HUNG)
    }

    pub fn act(&mut self, action: Action) {
        match action {
            Action::Speak { from, phrases, delivery } => {
                (self.speaking, self.ordered) = (Some((from.take, delivery)), Some(Instant::now()));
                self.order(Order::Say { from, phrases, speed: self.speed(delivery) });
            }
            Action::Hush => {
                self.speaking = None;
                self.order(Order::Hush);
                self.sound.stop();
            }
            Action::Recognise { clip, sound, expectation } => {
                self.recognising_since.get_or_insert_with(Instant::now);
                self.recogniser.recognise(clip, sound, expectation);
            }
            Action::DistrustEcho => self.sound.distrust_echo(),
            Action::Announce { .. } | Action::Caption(_) => {}
        }
    }

    pub fn play(&mut self, Synthesised { cursor, samples, rate }: &Synthesised) {
        let Some((_, delivery)) = self.speaking.filter(|(take, _)| *take == cursor.take) else { return };
        if let Some(ordered) = self.ordered.take() {
            tracing::debug!("first phrase in {} ms", ordered.elapsed().as_millis());
        }
        let mut samples = samples.clone();
        speaker::amplify(
            &mut samples,
            self.settings.volume as f32 * VOLUME_STEP.powi(delivery.volume.into()),
        );
        self.sound.play(samples, *rate, u64::from(cursor.take) << 32 | u64::from(cursor.phrase));
    }

    /// Gets ready for whatever the sitting now expects.
    pub fn follow(&mut self, sitting: &Sitting, activity: Activity, is_new_turn: bool) {
        self.order(Order::Yield(matches!(activity, Activity::Hearing | Activity::Thinking)));
        if is_new_turn {
            self.sound.set_patience(patience_for(sitting.expectation(), self.settings.pause()));
            let speed = self.speed(sitting.now().said.turn.delivery);
            self.order(Order::Prepare { phrases: speaker::likely_openings(sitting), speed });
        }
    }

    pub fn steer(&mut self, control: &Control) {
        match control {
            Control::Mute(muted) => self.muted = *muted,
            Control::Talk(down) => self.talking = *down,
            Control::Settings(settings) => {
                if settings.voice != self.settings.voice {
                    self.order(Order::Change { voice: settings.voice.clone() });
                }
                self.sound.choose(settings.devices());
                self.sound.set_patience(settings.pause());
                self.settings = (**settings).clone();
            }
            Control::Typed(_) | Control::Level(_) | Control::Quit => return,
        }
        self.sound.listen(!self.muted && (self.talking || !self.settings.push_to_talk));
    }

    /// Lets the last word out of the loudspeaker.
    pub async fn drain(&self) {
        if self.speaking.is_some() {
            tokio::time::sleep(DRAIN).await;
        }
    }
}
