//! The Plot Speaks program: command line, storage, the voice loop and the window.
//!
//! This library exists for the program's own tests, benchmark and packaging, and is not a stable
//! interface. To embed the games, use `plotspeaks-engine` and `plotspeaks-dialogue`.

mod cli;
mod commands;
mod hearing;
mod kiosk;
mod launch;
mod report;
mod sitting;
mod storage;
mod terminal;
mod typed;
mod voice;
mod window;

#[doc(hidden)]
pub mod internal {
    pub use crate::{
        cli::{Cli, default_models_folder},
        hearing::{Heard, Recordings, expectation_for, letters},
        storage::Settings,
        voice::pieces,
    };
}

use clap::Parser;
use std::io::{ErrorKind, Write};

/// Does what the command line says. Wrong usage exits at once, with code 2.
pub fn run() -> anyhow::Result<()> {
    let cli = cli::Cli::parse();
    terminal::start_logging(cli.verbose);
    match commands::run(cli) {
        // Whoever was reading has left, as `head` does.
        Err(error)
            if error.downcast_ref::<std::io::Error>().is_some_and(|e| e.kind() == ErrorKind::BrokenPipe) =>
        {
            Ok(())
        }
        result => result,
    }
}

/// Writes a fault to standard error.
pub fn complain(error: &anyhow::Error) {
    let _ = writeln!(std::io::stderr(), "plotspeaks: {}", terminal::printable(&format!("{error:#}")));
}
