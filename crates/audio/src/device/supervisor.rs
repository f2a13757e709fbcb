//! The one thread that owns the streams, and rebuilds them when a device goes. Calls to a sound
//! server can block, so nothing else waits on this thread.

use super::{DeviceName, Devices, Direction, Fault, Link, find, name_of, streams};
use std::{
    sync::{
        atomic::Ordering::Relaxed,
        mpsc::{Receiver, RecvTimeoutError, Sender},
    },
    time::Duration,
};

const CHECK_INTERVAL: Duration = Duration::from_millis(500);

pub(crate) enum Report {
    /// The speaker is open, so that a missing microphone can at least be spoken of.
    Opened {
        link: Link,
        input: Result<DeviceName, Fault>,
        output: DeviceName,
    },
    Failed(Fault),
}

/// Runs until `choices` is dropped.
pub(crate) fn supervise(mut devices: Devices, choices: &Receiver<Devices>, reports: &Sender<Report>) {
    let wait = |devices: &mut Devices| match choices.recv_timeout(CHECK_INTERVAL) {
        Ok(chosen) => Some(std::mem::replace(devices, chosen) != *devices),
        Err(RecvTimeoutError::Timeout) => Some(false),
        Err(RecvTimeoutError::Disconnected) => None,
    };
    loop {
        // A new connection each time: the last may have been to a server that has since restarted.
        let host = cpal::default_host();
        let opened = find(&host, Direction::Output, &devices)
            .and_then(|device| Ok((streams::open_output(&device)?, name_of(&device))));
        let ((_speaker, mut link), output) = match opened {
            Ok(opened) => opened,
            Err(fault) => {
                if reports.send(Report::Failed(fault)).is_err()
                    || wait(&mut devices).and(wait(&mut devices)).is_none()
                {
                    return;
                }
                continue;
            }
        };
        let shared = link.shared.clone();
        let open_input = |devices: &Devices| {
            find(&host, Direction::Input, devices)
                .and_then(|device| Ok((streams::open_input(&device, &shared)?, name_of(&device))))
        };
        let (_microphone, input) = match open_input(&devices) {
            Ok(((stream, captured), name)) => {
                link.captured = Some(captured);
                (Some(stream), Ok(name))
            }
            Err(fault) => (None, Err(fault)),
        };
        let _ = reports.send(Report::Opened { link, input: input.clone(), output: output.clone() });

        // A sound server moves a stream elsewhere when its device goes, and says nothing. ALSA
        // reports the loss itself, and listing its devices is slow.
        let can_move = host.id().name() != "ALSA";
        let fault = loop {
            let Some(rechosen) = wait(&mut devices) else { return };
            let has_moved = |direction, name: &DeviceName| {
                can_move && find(&host, direction, &devices).map(|d| name_of(&d)).as_ref() != Ok(name)
            };
            if has_moved(Direction::Output, &output) {
                break Some(Fault::Lost(Direction::Output));
            } else if input.as_ref().is_ok_and(|name| has_moved(Direction::Input, name)) {
                break Some(Fault::Lost(Direction::Input));
            } else if rechosen
                || shared.broken.load(Relaxed)
                || input.is_err() && open_input(&devices).is_ok()
            {
                break None;
            }
        };
        let _ = reports.send(Report::Failed(fault.or(input.err()).unwrap_or(Fault::Lost(Direction::Input))));
    }
}
