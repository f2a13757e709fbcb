//! Finding devices, and keeping streams open on them.

mod streams;
mod supervisor;

pub(crate) use streams::Link;
pub(crate) use supervisor::{Report, supervise};

use cpal::traits::{DeviceTrait, HostTrait};
use std::fmt;

/// Which way sound goes through a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// A microphone.
    Input,
    /// A speaker.
    Output,
}

/// The devices to use, each by all or part of its name. `None` follows the system's default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Devices {
    /// The microphone.
    pub input: Option<String>,
    /// The speaker.
    pub output: Option<String>,
}

/// A device, as people and the system each call it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeviceName {
    /// For people.
    pub label: String,
    /// For the system; unique.
    pub id: String,
}

/// Why sound is not working.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// There is no such device, or it has gone.
    #[error("no {0} was found; plug one in, or check that the sound server is running")]
    Missing(Direction),
    /// The device named in the settings is not there.
    #[error("there is no {0} called {1:?}; plug it in, or choose one that `plotspeaks doctor` lists")]
    NotFound(Direction, String),
    /// It is there, but opens in no format.
    #[error("the {0} cannot be opened ({1}); close any program that is using it, or choose another")]
    Unusable(Direction, String),
    /// It was removed, or another became the default.
    #[error("the {0} was unplugged or changed; reconnecting")]
    Lost(Direction),
    /// It has stopped taking or giving sound.
    #[error("the {0} has stopped responding; reconnecting")]
    Stalled(Direction),
    /// The microphone delivers only zeros.
    #[error("the microphone delivers only silence; unmute it, or check its privacy switch and input volume")]
    Muted,
    /// The computer was asleep.
    #[error("the computer was asleep; reconnecting")]
    Slept,
}

impl Fault {
    /// The device at fault, if it is one in particular.
    pub fn direction(&self) -> Option<Direction> {
        use Fault::*;
        match *self {
            Missing(direction)
            | NotFound(direction, _)
            | Unusable(direction, _)
            | Lost(direction)
            | Stalled(direction) => Some(direction),
            Muted => Some(Direction::Input),
            Slept => None,
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Direction::Input { "microphone" } else { "speaker" })
    }
}

impl Devices {
    fn wanted(&self, direction: Direction) -> Option<&str> {
        if direction == Direction::Input { self.input.as_deref() } else { self.output.as_deref() }
    }
}

fn name_of(device: &cpal::Device) -> DeviceName {
    let id = device.id().map(|id| id.id().to_owned()).unwrap_or_default();
    DeviceName {
        label: device.description().map_or_else(|_| id.clone(), |about| about.name().to_owned()),
        id,
    }
}

fn all(host: &cpal::Host, direction: Direction) -> Vec<cpal::Device> {
    let listed = if direction == Direction::Input { host.input_devices() } else { host.output_devices() };
    // ALSA's "null" swallows and makes up sound as fast as it is asked to.
    listed.into_iter().flatten().filter(|device| name_of(device).id != "null").collect()
}

/// The devices that the system offers.
pub fn list_devices(direction: Direction) -> Vec<DeviceName> {
    all(&cpal::default_host(), direction).iter().map(name_of).collect()
}

fn find(host: &cpal::Host, direction: Direction, devices: &Devices) -> Result<cpal::Device, Fault> {
    let Some(wanted) = devices.wanted(direction) else {
        let default = if direction == Direction::Input {
            host.default_input_device()
        } else {
            host.default_output_device()
        };
        // PulseAudio stands this in when the last real device goes.
        return default
            .filter(|device| !name_of(device).id.starts_with("auto_null"))
            .ok_or(Fault::Missing(direction));
    };
    let wanted_lower = wanted.to_lowercase();
    let closeness = |device: &cpal::Device| {
        let DeviceName { label, id } = name_of(device);
        let names = [id.to_lowercase(), label.to_lowercase()];
        let partial = names.iter().any(|name| name.contains(&wanted_lower));
        // Part of a name should find the microphone, and not the monitor of the same card's speaker.
        partial.then(|| (!names.contains(&wanted_lower), names[0].ends_with(".monitor")))
    };
    let matching = all(host, direction).into_iter().filter_map(|device| Some((closeness(&device)?, device)));
    matching
        .min_by_key(|(closeness, _)| *closeness)
        .map(|(_, device)| device)
        .ok_or_else(|| Fault::NotFound(direction, wanted.into()))
}
