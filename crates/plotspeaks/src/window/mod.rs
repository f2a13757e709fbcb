//! The window: a companion to the voice, which runs on a thread of its own and never waits for it.

mod app;
mod board;
mod controls;
mod history;
mod ladder;
mod porch;
mod room;
mod screen;
mod settings;
mod stage;
#[cfg(test)]
mod tests;
mod theme;

use crate::{
    commands::setup,
    launch::Launch,
    voice::{self, Control, Face},
};
use app::App;
use eframe::egui::{Context, ViewportBuilder};
use screen::{Screen, Setup, Shared};
use std::{sync::mpsc, thread::JoinHandle};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

/// What to do about a setup that has failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Retry {
    Again,
    WithoutVoice,
}

pub fn has_display() -> bool {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

pub fn run(launch: Launch) -> anyhow::Result<()> {
    let kiosk = launch.waits.unattended;
    let viewport = ViewportBuilder::default()
        .with_app_id("plotspeaks")
        .with_icon(room::icon())
        .with_inner_size([1100.0, 660.0])
        .with_min_inner_size([640.0, 400.0])
        .with_fullscreen(kiosk);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let (steer, controls) = unbounded_channel();
    let mut waiting = Some((launch, controls));
    let mut game: Option<(JoinHandle<anyhow::Result<()>>, Shared)> = None;
    let shown = eframe::run_native(
        "Plot Speaks",
        options,
        Box::new(|created| {
            let (launch, controls) = waiting.take().ok_or("the window was opened twice")?;
            let (retry, retries) = mpsc::channel();
            let screen = Shared::new(Screen::default());
            let app = App::new(
                &created.egui_ctx,
                screen.clone(),
                launch.environment.clone(),
                kiosk,
                steer.clone(),
                retry,
            );
            let (shared, context) = (screen.clone(), created.egui_ctx.clone());
            game = Some((
                std::thread::spawn(move || play(launch, controls, &retries, &shared, &context)),
                screen,
            ));
            Ok(Box::new(app))
        }),
    );
    if let (Err(error), Some((launch, _))) = (&shown, waiting) {
        tracing::warn!("the window could not be opened ({error}), so the game is in the terminal");
        return voice::run_in_terminal(launch);
    }
    let _ = steer.send(Control::Quit);
    // A download under way is not waited for; the next run takes it up again.
    if let Some((game, _)) =
        game.filter(|(_, screen)| !matches!(screen.lock().setup, Some(Setup::Running(_))))
    {
        game.join().map_err(|_| anyhow::anyhow!("the game stopped unexpectedly; your round is saved"))??;
    }
    shown.map_err(|error| {
        anyhow::anyhow!("the window failed ({error}); `plotspeaks play --no-window` needs none")
    })
}

fn play(
    launch: Launch,
    controls: UnboundedReceiver<Control>,
    retries: &mpsc::Receiver<Retry>,
    screen: &Shared,
    context: &Context,
) -> anyhow::Result<()> {
    let set_up = |setup| {
        screen.lock().setup = setup;
        context.request_repaint();
    };
    let store = &launch.environment.store;
    let install = || {
        let models = setup::needed(&launch.environment.settings)?;
        let is_whole = models.iter().all(|model| store.seems_to_have(model));
        if is_whole {
            Ok(())
        } else {
            setup::install(store, &models, &mut |progress| set_up(Some(Setup::Running(progress))))
        }
    };
    let has_models = loop {
        let Err(error) = install() else { break true };
        set_up(Some(Setup::Failed(format!("{error:#}"))));
        match retries.recv() {
            Ok(Retry::Again) => {}
            Ok(Retry::WithoutVoice) => break false,
            Err(_) => return Err(error),
        }
    };
    set_up(None);
    let (shared, painter) = (screen.clone(), context.clone());
    let show = Box::new(move |update| {
        if shared.lock().apply(update) {
            painter.request_repaint();
        }
    });
    let played = voice::run(launch, Face { controls, show, has_window: true, has_models });
    screen.lock().ended = Some(played.as_ref().map(drop).map_err(|error| format!("{error:#}")));
    context.request_repaint();
    played
}
