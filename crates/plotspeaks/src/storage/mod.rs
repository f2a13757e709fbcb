//! The data folder. Nothing here can stop a game: a fault is reported once, and play goes on.

mod config;
mod folder;
mod journal;
mod save;
mod settings;

pub use config::{Parsed, parse, read_text};
pub use folder::Folder;
pub use journal::{Dated, Journal, Streaks, day_of, today};
pub use save::SaveFile;
pub use settings::Settings;
