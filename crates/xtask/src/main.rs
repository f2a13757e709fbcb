//! `cargo xtask`: rebuilds the word data, and packages the program.

mod package;
mod words;

use clap::Parser;
use std::path::{Path, PathBuf};

#[derive(Parser)]
enum Task {
    /// Rebuild data/words from SCOWL, CMUdict and the curated lists
    Words {
        /// Change nothing, and fail if the files in the repository differ
        #[arg(long)]
        check: bool,
    },
    /// Build a .deb and a tarball for x86-64 Linux
    Package {
        /// Include the recognisers and the voice, so that no setup is needed
        #[arg(long)]
        with_models: bool,
        /// The folder to put them in
        #[arg(long, value_name = "DIR", default_value = "dist")]
        out: PathBuf,
    },
}

fn main() -> anyhow::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize()?;
    match Task::parse() {
        Task::Words { check } => words::rebuild(&root, check),
        Task::Package { with_models, out } => package::build(&root, &std::path::absolute(out)?, with_models),
    }
}
