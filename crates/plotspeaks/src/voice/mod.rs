//! Playing by voice: one loop over a closed set of events. Inference runs on its own threads.

mod floor;
mod recogniser;
mod rig;
mod speaker;

pub use floor::{Activity, Waits};
pub use speaker::{amplify, pieces};

use crate::{
    commands::setup,
    kiosk,
    launch::Launch,
    report::{Report, masked},
    sitting::Said,
    storage::Settings,
    terminal,
};
use anyhow::bail;
use floor::{Action, Floor, Happening};
use plotspeaks_audio::{Direction, Fault, SoundEvent};
use plotspeaks_engine::Level;
use rig::Rig;
use std::{io::IsTerminal, time::Instant};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

/// What a keyboard or a window can ask for.
#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    Typed(String),
    Mute(bool),
    /// The push-to-talk button went down or came up.
    Talk(bool),
    Settings(Box<Settings>),
    Level(Level),
    Quit,
}

/// What a screen may want to show.
#[derive(Clone, Debug)]
pub enum Update {
    Said(Box<Said>),
    Heard(String),
    Activity(Activity),
    Level(f32),
    Fault(Option<Fault>),
}

enum Event {
    Sound(SoundEvent),
    Floor(Happening),
    Synthesised(speaker::Synthesised),
    /// The recogniser is ready.
    Loaded,
    Failed(anyhow::Error),
}

/// How the loop is shown and steered.
pub struct Face {
    pub controls: UnboundedReceiver<Control>,
    pub show: Box<dyn FnMut(Update) + Send>,
    /// A window stays useful with no sound; a terminal would only sit there.
    pub has_window: bool,
    /// False when the models could not be installed, and the window is played by keyboard alone.
    pub has_models: bool,
}

pub fn run_in_terminal(launch: Launch) -> anyhow::Result<()> {
    let (steer, controls) = unbounded_channel();
    if std::io::stdin().is_terminal() && !launch.waits.unattended {
        std::thread::spawn(move || {
            terminal::lines().flatten().try_for_each(|line| steer.send(Control::Typed(line)))
        });
    }
    let store = &launch.environment.store;
    let models = setup::needed(&launch.environment.settings)?;
    if models.iter().any(|model| !store.seems_to_have(model)) {
        setup::install_in_terminal(store, &models)?;
    }
    run(launch, Face { controls, show: Box::new(drop), has_window: false, has_models: true })
}

pub fn run(launch: Launch, face: Face) -> anyhow::Result<()> {
    let (tell, events) = unbounded_channel();
    let rig = if face.has_models { Some(Rig::start(&launch.environment, &tell)?) } else { None };
    if rig.is_none() {
        let _ = tell.send(Event::Floor(Happening::Fault {
            fault: Fault::Missing(Direction::Output),
            can_speak: false,
        }));
    }
    let Launch { sitting, waits, json, .. } = launch;
    let game = Loop {
        floor: Floor::new(sitting, waits),
        rig,
        face,
        json,
        unattended: waits.unattended,
        activity: Activity::Starting,
    };
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(game.run(events))
}

struct Loop {
    floor: Floor,
    rig: Option<Rig>,
    face: Face,
    json: bool,
    unattended: bool,
    activity: Activity,
}

async fn until(deadline: Option<Instant>) {
    match deadline {
        Some(deadline) => tokio::time::sleep_until(deadline.into()).await,
        None => std::future::pending().await,
    }
}

async fn stop_signal() -> std::io::Result<()> {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        let mut terminate = signal(SignalKind::terminate())?;
        tokio::select! { interrupted = tokio::signal::ctrl_c() => interrupted, _ = terminate.recv() => Ok(()) }
    }
    #[cfg(not(unix))]
    tokio::signal::ctrl_c().await
}

impl Loop {
    async fn run(mut self, mut events: UnboundedReceiver<Event>) -> anyhow::Result<()> {
        let mut stopped = std::pin::pin!(stop_signal());
        let watchdog = kiosk::watchdog_interval();
        let mut next_feed = watchdog.map(|_| Instant::now());
        while !self.floor.is_finished() {
            tokio::select! {
                Some(event) = events.recv() => self.on_event(event)?,
                Some(control) = self.face.controls.recv() => match control {
                    Control::Quit => break,
                    control => self.on_control(control)?,
                },
                () = until(self.floor.deadline()) => self.handle(Happening::Deadline)?,
                () = until(next_feed) => {
                    next_feed = watchdog.map(|interval| Instant::now() + interval);
                    if self.rig.as_ref().is_none_or(Rig::is_responsive) {
                        kiosk::notify_alive();
                    }
                }
                signalled = &mut stopped => return Ok(signalled?),
            }
        }
        if let Some(rig) = &self.rig {
            rig.drain().await;
        }
        Ok(())
    }

    fn on_event(&mut self, event: Event) -> anyhow::Result<()> {
        if let Some(rig) = &mut self.rig {
            rig.observe(&event);
        }
        let happening = match event {
            Event::Failed(error) => return Err(error),
            Event::Loaded => {
                kiosk::notify_ready();
                return Ok(());
            }
            Event::Synthesised(phrase) => {
                self.rig.iter_mut().for_each(|rig| rig.play(&phrase));
                return Ok(());
            }
            Event::Sound(SoundEvent::Level(level)) => {
                (self.face.show)(Update::Level(level));
                return Ok(());
            }
            Event::Sound(SoundEvent::Ready { input, output }) => {
                tracing::debug!("listening on {}, speaking on {}", input.label, output.label);
                (self.face.show)(Update::Fault(None));
                Happening::Ready
            }
            Event::Sound(SoundEvent::Fault { fault, can_speak }) => {
                if self.activity == Activity::Starting && !self.face.has_window && !self.unattended {
                    bail!("{fault}\nTo play by typing instead, run `plotspeaks play --text`.");
                }
                tracing::warn!("{fault}");
                (self.face.show)(Update::Fault(Some(fault.clone())));
                Happening::Fault { fault, can_speak }
            }
            Event::Sound(SoundEvent::Voice(event)) => Happening::Voice(event),
            Event::Sound(SoundEvent::Played(tag)) => Happening::Played(rig::cursor_of(tag)),
            Event::Sound(SoundEvent::Duplex(duplex)) => {
                tracing::debug!("interruptions are {}", if duplex { "on" } else { "off" });
                Happening::Duplex(duplex)
            }
            Event::Floor(happening) => happening,
        };
        self.handle(happening)
    }

    fn on_control(&mut self, control: Control) -> anyhow::Result<()> {
        if let Some(rig) = &mut self.rig {
            rig.steer(&control);
        }
        match control {
            Control::Typed(text) => self.handle(Happening::Typed(text)),
            Control::Talk(down) => self.handle(Happening::Talk(down)),
            Control::Level(level) => {
                self.floor.sitting.set_level(level);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Under systemd, standard output is the system's log, which must hold no visitor's name.
    fn prints_captions(&self) -> bool {
        let is_logged = self.unattended && std::env::var_os("JOURNAL_STREAM").is_some();
        !self.face.has_window && !is_logged
    }

    fn handle(&mut self, happening: Happening) -> anyhow::Result<()> {
        let mut announced = false;
        for action in self.floor.handle(happening, Instant::now()) {
            match action {
                Action::Announce { said, replaces } => {
                    announced = true;
                    if self.json || self.prints_captions() && !said.speech.is_empty() {
                        let mut report = Report::new(&said);
                        report.replaces = replaces;
                        report.print(self.json)?;
                    }
                    (self.face.show)(Update::Said(said));
                }
                Action::Caption(text) => {
                    let text = masked(text.trim());
                    if !self.json && self.prints_captions() {
                        terminal::print(&format!("> {text}"))?;
                    }
                    (self.face.show)(Update::Heard(text));
                }
                action => {
                    if let Some(rig) = &mut self.rig {
                        rig.act(action);
                    }
                }
            }
        }
        let activity = self.floor.activity();
        if let Some(rig) = &mut self.rig {
            rig.follow(&self.floor.sitting, activity, announced);
        }
        if std::mem::replace(&mut self.activity, activity) != activity {
            (self.face.show)(Update::Activity(activity));
        }
        Ok(())
    }
}
