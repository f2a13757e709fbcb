//! `setup`: installs what the settings call for.

use crate::{launch::Environment, storage::Settings, terminal};
use anyhow::ensure;
use indicatif::{ProgressBar, ProgressStyle};
use plotspeaks_speech::{Error, Kind, Model, Progress, Store, catalogue};
use std::time::Duration;

/// The models that `settings` needs, without any that it names by path.
pub fn needed(settings: &Settings) -> Result<Vec<&'static Model>, Error> {
    let named = [
        (Kind::Voice, &settings.voice),
        (Kind::Whisper, &settings.quick_model),
        (Kind::Whisper, &settings.model),
    ];
    let chosen =
        named.into_iter().filter(|(_, name)| !name.is_empty() && !std::path::Path::new(name).is_file());
    let support = catalogue().iter().filter(|model| model.kind == Kind::Support).map(Ok);
    support.chain(chosen.map(|(kind, name)| Model::named(kind, name))).collect()
}

/// Installs whatever of `models` is missing. One failure does not stop the rest, so that the error
/// lists everything that is still needed.
pub fn install(store: &Store, models: &[&Model], progress: &mut dyn FnMut(Progress)) -> anyhow::Result<()> {
    let faults: Vec<_> = models
        .iter()
        .filter_map(|model| store.install(model, progress).err())
        .map(|error| error.to_string())
        .collect();
    ensure!(faults.is_empty(), "{}", faults.join("\n\n"));
    Ok(())
}

pub fn install_in_terminal(store: &Store, models: &[&Model]) -> anyhow::Result<()> {
    let sized =
        ProgressStyle::with_template("{msg:36} [{bar:30}] {bytes}/{total_bytes}")?.progress_chars("=> ");
    let unsized_ = ProgressStyle::with_template("{msg:36} {spinner}")?;
    let mut current: Option<ProgressBar> = None;
    let installed = install(store, models, &mut |Progress { task, bytes }| {
        if let Some(done) = current.take_if(|bar| bar.message() != task) {
            done.finish();
        }
        let bar = current.get_or_insert_with(|| {
            let bar = ProgressBar::no_length()
                .with_style(if bytes.is_some() { &sized } else { &unsized_ }.clone())
                .with_message(task);
            if bar.is_hidden() {
                eprintln!("{}", bar.message());
            }
            bar.enable_steady_tick(Duration::from_millis(120));
            bar
        });
        if let Some((done, total)) = bytes {
            bar.set_length(total);
            bar.set_position(done);
        }
    });
    current.inspect(ProgressBar::finish);
    installed
}

pub fn run(environment: &Environment, also: &[String]) -> anyhow::Result<()> {
    let mut models = needed(&environment.settings)?;
    for name in also {
        let kind = if name.contains('_') { Kind::Voice } else { Kind::Whisper };
        models.push(Model::named(kind, name)?);
    }
    install_in_terminal(&environment.store, &models)?;
    Ok(terminal::print(&format!(
        "Everything is in place and checked (models folder: {}).",
        environment.store.folder().display()
    ))?)
}
