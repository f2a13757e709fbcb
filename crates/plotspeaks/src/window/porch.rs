//! The screens that come before a game: setup, and a kiosk's invitation.

use super::{
    Retry, board, room,
    screen::{Screen, Setup},
    stage,
    theme::{AMBER, CREAM, DIM, bold, in_card},
};
use eframe::egui::{
    Align2, Event, Id, ProgressBar, Rect, RichText, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2,
};
use std::sync::mpsc::Sender;

/// `retries` is `None` for a fault that trying again cannot mend.
pub fn setup(ui: &mut Ui, rect: Rect, setup: &Setup, retries: Option<&Sender<Retry>>) {
    let below = board::shelf(
        ui,
        rect.with_min_y(rect.top() + 16.0),
        if matches!(setup, Setup::Running(_)) { 7 } else { 2 },
    );
    let height = if matches!(setup, Setup::Running(_)) { 190.0 } else { below.height() - 90.0 };
    in_card(ui, Rect::from_center_size(below.center() - vec2(0.0, 16.0), vec2(720.0, height)), |ui| {
        match setup {
            Setup::Running(progress) => {
                ui.heading("Lighting the lamps");
                ui.label("Plot Speaks is fetching its voice and its ears. This happens once; afterwards it never needs the network.");
                ui.add_space(10.0);
                let (done, total) = progress.bytes.unwrap_or((0, 0));
                let size = if total > 0 {
                    format!(": {} of {} MB", done / 1_000_000, total / 1_000_000)
                } else {
                    String::new()
                };
                ui.label(RichText::new(format!("{}{size}", progress.task)).color(DIM));
                ui.add(ProgressBar::new(done as f32 / total.max(1) as f32).fill(AMBER).desired_height(14.0));
            }
            Setup::Failed(fault) => {
                ui.heading("Speech is not ready");
                ui.horizontal(|ui| {
                    for (label, retry) in
                        [("Try again", Retry::Again), ("Play without voice", Retry::WithoutVoice)]
                    {
                        if let Some(retries) = retries
                            && ui.button(label).clicked()
                        {
                            let _ = retries.send(retry);
                        }
                    }
                });
                ScrollArea::vertical().show(ui, |ui| ui.small(fault));
            }
        }
    });
}

/// A kiosk between visitors. True if one has touched it or pressed a key.
pub fn invitation(ui: &mut Ui, rect: Rect, screen: &Screen) -> bool {
    let below = stage::title(ui, rect.shrink2(vec2(0.0, 50.0)), "Plot Speaks");
    for side in [0.12, 0.88] {
        room::night_window(
            ui.painter(),
            Rect::from_center_size(rect.lerp_inside(vec2(side, 0.5)), vec2(96.0, 132.0)),
        );
    }
    let words = if screen.fault.is_some() {
        "Touch the screen to play"
    } else {
        "Say \"Plot Speaks\", or touch the screen, to play"
    };
    ui.painter().text(below.center(), Align2::CENTER_CENTER, words, bold(26.0), CREAM);
    let response = ui.interact(rect, Id::unique("wake"), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, words));
    let pressed = ui.input(|input| {
        input.events.iter().any(|event| matches!(event, Event::Key { pressed: true, repeat: false, .. }))
    });
    response.clicked() || pressed
}
