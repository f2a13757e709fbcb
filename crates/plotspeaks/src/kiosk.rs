//! What only a kiosk has: the operator's file, and its service manager.

use crate::{
    cli::Game,
    storage::{Parsed, parse, read_text},
};
use anyhow::bail;
use serde::Deserialize;
use std::{
    num::NonZero,
    path::{Path, PathBuf},
    time::Duration,
};

const KEYS: [&str; 6] = ["games", "packs", "round_length", "greeting", "quiet_seconds", "warning_seconds"];

/// Feedback is kept in at most two files of this size.
pub const FEEDBACK_BYTES: u64 = 5_000_000;

/// The operator's file; docs/kiosk.md describes each key.
#[derive(Clone, Debug, Deserialize)]
#[serde(default)]
pub struct Operator {
    pub games: Vec<Game>,
    pub packs: Vec<PathBuf>,
    pub round_length: Option<NonZero<usize>>,
    pub greeting: String,
    pub quiet_seconds: NonZero<u16>,
    pub warning_seconds: NonZero<u16>,
}

impl Default for Operator {
    fn default() -> Self {
        Operator {
            games: Vec::new(),
            packs: Vec::new(),
            round_length: None,
            greeting: String::new(),
            quiet_seconds: const { NonZero::new(45).unwrap() },
            warning_seconds: const { NonZero::new(20).unwrap() },
        }
    }
}

impl Operator {
    /// Any fault is fatal: nobody will be there to read a warning.
    pub fn load(path: &Path) -> anyhow::Result<Self> {
        let mut operator: Operator = match parse(&read_text(path)?, &KEYS) {
            Parsed::Read(operator, faults) if faults.is_empty() => operator,
            Parsed::Read(_, faults) => bail!("{} has faults:\n{}", path.display(), faults.join("\n")),
            Parsed::Broken(why) => bail!("{}, {why}", path.display()),
            Parsed::Newer => bail!("{} is for a newer Plot Speaks; update to use it", path.display()),
        };
        let beside = path.parent().unwrap_or(Path::new(""));
        operator.packs.iter_mut().for_each(|pack| *pack = beside.join(&pack));
        Ok(operator)
    }
}

/// Tells systemd, if it started the program, that all is well.
pub fn notify_ready() {
    #[cfg(target_os = "linux")]
    let _ = sd_notify::notify(&[sd_notify::NotifyState::Ready]);
}

/// Feeds systemd's watchdog.
pub fn notify_alive() {
    #[cfg(target_os = "linux")]
    let _ = sd_notify::notify(&[sd_notify::NotifyState::Watchdog]);
}

/// How often the watchdog wants feeding, if there is one.
pub fn watchdog_interval() -> Option<Duration> {
    #[cfg(target_os = "linux")]
    return sd_notify::watchdog_enabled().map(|limit| limit / 3);
    #[cfg(not(target_os = "linux"))]
    None
}
