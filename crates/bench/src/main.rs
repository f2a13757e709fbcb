//! Measures Plot Speaks. docs/benchmarks.md has the method and the current figures.

mod corpus;
mod endurance;
mod engine;
mod fit;
mod hearing;
mod live;
mod narrator;
mod table;

use clap::{Parser, ValueEnum};
use corpus::Corpus;
use plotspeaks::internal::default_models_folder;
use plotspeaks_speech::Store;
use std::path::PathBuf;

#[derive(Parser)]
struct Options {
    /// The parts to run [default: all but fit]
    parts: Vec<Part>,
    /// A folder of recordings with a manifest.tsv of path, set, speaker and text
    #[arg(long, value_name = "DIR")]
    corpus: PathBuf,
    /// The folder of speech models
    #[arg(long, value_name = "DIR", default_value_os_t = default_models_folder())]
    models: PathBuf,
    /// Measure only every Nth clip or turn, for a quick look
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    every: u16,
    /// Clips of each set to give to stock whisper-rs, which is slow
    #[arg(long, value_name = "N", default_value_t = 40)]
    stock: usize,
    /// Run only the measurements whose name contains this, or one of several with | between
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// List every clip's verdict
    #[arg(long)]
    list: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Part {
    /// The speed of dealing and of a turn
    Engine,
    /// Accuracy on the recordings
    Hearing,
    /// How clear each installed voice is
    Narrator,
    /// The real program's gap, start-up, interruptions and cost
    Gap,
    /// The real program with its speaker looped into its microphone
    Echo,
    /// A thousand turns, a thousand visitors, and ten minutes of a café
    Endurance,
    /// Rewrite models/letter-weights.json from the recordings
    Fit,
}

/// What every part works with.
struct Bench {
    options: Options,
    corpus: Corpus,
    store: Store,
}

impl Bench {
    fn wants(&self, name: &str) -> bool {
        self.options.only.split('|').any(|wanted| name.contains(wanted))
    }

    /// The `plotspeaks` that was built beside this program.
    fn program(&self) -> anyhow::Result<PathBuf> {
        let program = std::env::current_exe()?.with_file_name("plotspeaks");
        anyhow::ensure!(
            program.exists(),
            "{} is missing; run `cargo build --release --workspace`",
            program.display()
        );
        Ok(program)
    }

    fn every(&self) -> usize {
        self.options.every.into()
    }
}

fn main() -> anyhow::Result<()> {
    let options = Options::parse();
    let usual = Part::value_variants().iter().copied().filter(|part| *part != Part::Fit);
    let parts = if options.parts.is_empty() { usual.collect() } else { options.parts.clone() };
    let bench = Bench {
        corpus: Corpus::open(&std::path::absolute(&options.corpus)?)?,
        store: Store::new(std::path::absolute(&options.models)?),
        options,
    };
    parts.into_iter().try_for_each(|part| match part {
        Part::Hearing => hearing::run(&bench),
        Part::Engine => {
            engine::run();
            Ok(())
        }
        Part::Narrator => narrator::run(&bench),
        Part::Gap => live::gap(&bench),
        Part::Echo => live::echo(&bench),
        Part::Endurance => endurance::run(&bench),
        Part::Fit => fit::run(&bench),
    })
}
