//! The thread between the devices' ring buffers and the rest of the program.

mod capture;
mod playback;

use crate::{
    DeviceName, Devices, Direction, Ear, Fault, VoiceEvent,
    device::{Link, Report, supervise},
    level,
    zeros::ZeroWatch,
};
use capture::Capture;
use playback::Playback;
use std::{
    sync::{
        atomic::Ordering::Relaxed,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant, SystemTime},
};

const TICK: Duration = Duration::from_millis(8);
/// With nobody speaking, waking less often saves more than it delays.
const IDLE_TICK: Duration = Duration::from_millis(32);
const LEVEL_INTERVAL: Duration = Duration::from_millis(100);
/// A tick this late by the wall clock means that the computer slept.
const SLEPT: Duration = Duration::from_secs(5);

/// Something that the devices did or heard.
#[derive(Clone, Debug, PartialEq)]
pub enum SoundEvent {
    /// Both devices work, for the first time or after a fault.
    Ready {
        /// The microphone.
        input: DeviceName,
        /// The speaker.
        output: DeviceName,
    },
    /// Something is wrong, and is being retried.
    Fault {
        /// What, and what to do about it.
        fault: Fault,
        /// Whether the speaker still works.
        can_speak: bool,
    },
    /// A step in someone's utterance.
    Voice(VoiceEvent),
    /// The clip with this tag has left the loudspeaker.
    Played(u64),
    /// Whether players can now be heard over the narrator.
    Duplex(bool),
    /// The microphone's recent peak in decibels, ten times a second.
    Level(f32),
}

enum Order {
    Play { clip: Vec<f32>, rate: u32, tag: u64 },
    Stop,
    Listen(bool),
    Patience(Duration),
    DistrustEcho,
}

/// The microphone and the speaker. Dropping it closes them.
pub struct Sound {
    orders: Sender<Order>,
    choices: Sender<Devices>,
}

impl Sound {
    /// Opens the devices in the background, and keeps them open. `tell` gets every event.
    pub fn start(devices: Devices, ear: Ear, tell: impl FnMut(SoundEvent) + Send + 'static) -> Sound {
        let (orders, order_queue) = mpsc::channel();
        let (choices, choice_queue) = mpsc::channel();
        let (reports, report_queue) = mpsc::channel();
        thread::spawn(move || supervise(devices, &choice_queue, &reports));
        thread::spawn(move || Pump::new(ear, Box::new(tell)).run(&order_queue, &report_queue));
        Sound { orders, choices }
    }

    /// Plays `clip` after those before it. [`SoundEvent::Played`] reports `tag` when it is over.
    pub fn play(&self, clip: Vec<f32>, rate: u32, tag: u64) {
        self.order(Order::Play { clip, rate, tag });
    }

    /// Falls silent at once, and forgets what was still to be played.
    pub fn stop(&self) {
        self.order(Order::Stop);
    }

    /// Opens or mutes the microphone. Muting lets an utterance under way come to its end.
    pub fn listen(&self, open: bool) {
        self.order(Order::Listen(open));
    }

    /// See [`Ear::set_patience`].
    pub fn set_patience(&self, patience: Duration) {
        self.order(Order::Patience(patience));
    }

    /// See [`Ear::distrust_echo`].
    pub fn distrust_echo(&self) {
        self.order(Order::DistrustEcho);
    }

    /// Moves to other devices.
    pub fn choose(&self, devices: Devices) {
        let _ = self.choices.send(devices);
    }

    fn order(&self, order: Order) {
        let _ = self.orders.send(order);
    }
}

struct Open {
    link: Link,
    capture: Capture,
    playback: Playback,
    zeros: ZeroWatch,
    input: Result<DeviceName, Fault>,
    output: DeviceName,
}

struct Pump {
    ear: Ear,
    tell: Box<dyn FnMut(SoundEvent) + Send>,
    open: Option<Open>,
    /// The last `Ready` or `Fault` told.
    health: Option<SoundEvent>,
    listening: bool,
    in_utterance: bool,
    duplex: bool,
    peak: f32,
    level_told: Instant,
}

impl Pump {
    fn new(ear: Ear, tell: Box<dyn FnMut(SoundEvent) + Send>) -> Self {
        Pump {
            ear,
            tell,
            open: None,
            health: None,
            listening: true,
            in_utterance: false,
            duplex: false,
            peak: f32::MIN,
            level_told: Instant::now(),
        }
    }

    fn run(mut self, orders: &Receiver<Order>, reports: &Receiver<Report>) {
        let mut last_tick = SystemTime::now();
        loop {
            let is_busy = self.in_utterance || self.open.as_ref().is_some_and(|open| open.playback.is_busy());
            let order = orders.recv_timeout(if is_busy { TICK } else { IDLE_TICK });
            let tick = SystemTime::now();
            if tick.duration_since(std::mem::replace(&mut last_tick, tick)).is_ok_and(|late| late > SLEPT) {
                self.close(Fault::Slept);
            }
            reports.try_iter().for_each(|report| self.on_report(report));
            match order {
                Ok(order) => self.obey(order),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            self.advance(Instant::now());
        }
    }

    fn on_report(&mut self, report: Report) {
        match report {
            // The first cause is the one worth telling; the streams closing is only its effect.
            Report::Failed(Fault::Lost(_)) if self.open.is_none() => {}
            Report::Failed(fault) => self.close(fault),
            Report::Opened { link, input, output } => {
                let now = Instant::now();
                self.ear.reset();
                let (capture, playback) = (Capture::new(&link, now), Playback::new(now));
                self.open =
                    Some(Open { link, capture, playback, zeros: ZeroWatch::default(), input, output });
            }
        }
    }

    fn close(&mut self, fault: Fault) {
        if let Some(open) = self.open.take() {
            open.link.shared.broken.store(true, Relaxed);
        }
        let withdrawn = self.ear.withdraw();
        self.tell_voice(withdrawn);
        self.tell_health(SoundEvent::Fault { fault, can_speak: false });
    }

    fn obey(&mut self, order: Order) {
        match (order, &mut self.open) {
            (Order::Play { clip, rate, tag }, Some(open)) => {
                open.playback.queue(&open.link, &clip, rate, tag)
            }
            (Order::Stop, Some(open)) => open.playback.stop(&open.link),
            (Order::Play { .. } | Order::Stop, None) => {}
            (Order::Listen(open), _) => self.listening = open,
            (Order::Patience(patience), _) => self.ear.set_patience(patience),
            (Order::DistrustEcho, _) => self.ear.distrust_echo(),
        }
    }

    fn advance(&mut self, now: Instant) {
        let Some(open) = &mut self.open else { return };
        let finished = open.playback.advance(&mut open.link, now);
        let (mut heard, played) = open.capture.take(&mut open.link, now);
        if open.link.shared.broken.load(Relaxed) {
            return self.close(Fault::Lost(Direction::Input));
        }
        if let Some(direction) = open.capture.stalled(&open.link, now) {
            return self.close(Fault::Stalled(direction));
        }
        let muted = open.zeros.push(&heard, open.playback.is_busy() || self.in_utterance);
        let health = match open.input.clone() {
            Ok(_) if muted => SoundEvent::Fault { fault: Fault::Muted, can_speak: true },
            Ok(input) => SoundEvent::Ready { input, output: open.output.clone() },
            Err(fault) => SoundEvent::Fault { fault, can_speak: true },
        };
        self.tell_health(health);
        finished.into_iter().for_each(|tag| (self.tell)(SoundEvent::Played(tag)));

        if !self.listening {
            heard.fill(0.0);
        }
        self.peak = self.peak.max(level(&heard));
        if now - self.level_told >= LEVEL_INTERVAL {
            self.level_told = now;
            (self.tell)(SoundEvent::Level(std::mem::replace(&mut self.peak, f32::MIN)));
        }
        let events = self.ear.push(&heard, &played);
        self.tell_voice(events);
        if self.duplex != self.ear.is_duplex() {
            self.duplex = !self.duplex;
            (self.tell)(SoundEvent::Duplex(self.duplex));
        }
    }

    fn tell_voice(&mut self, events: Vec<VoiceEvent>) {
        for event in events {
            self.in_utterance = !matches!(event, VoiceEvent::Ended | VoiceEvent::Withdrawn);
            (self.tell)(SoundEvent::Voice(event));
        }
    }

    fn tell_health(&mut self, health: SoundEvent) {
        if self.health.as_ref() != Some(&health) {
            self.health = Some(health.clone());
            (self.tell)(health);
        }
    }
}
