//! Lays the window out, and passes on what the player does in it.

use super::{
    Retry,
    controls::{self, Entry},
    history::HistoryPage,
    room,
    screen::{Screen, Setup, Shared},
    settings::SettingsPage,
    stage,
    theme::{self, AMBER, CREAM, DIM, bold},
};
use crate::{launch::Environment, storage::Settings, voice::Control};
use eframe::egui::{
    Align, Align2, Button, CentralPanel, Context, Event, Frame, Id, Key, Layout, Panel, ProgressBar, Rect,
    RichText, Role, ScrollArea, Sense, Ui, UiBuilder, ViewportCommand, WidgetInfo, vec2,
};
use plotspeaks_engine::Expects;
use std::sync::mpsc::Sender;
use tokio::sync::mpsc::UnboundedSender;

const BAR_HEIGHT: f32 = 52.0;
const MARGIN: f32 = 12.0;

enum Page {
    Play,
    Settings(SettingsPage),
    History(HistoryPage),
}

pub struct App {
    screen: Shared,
    /// Its settings are the ones in force, and stored.
    environment: Environment,
    /// The settings as they stand on the page, perhaps in the middle of a drag.
    edited: Settings,
    kiosk: bool,
    first_run: bool,
    page: Page,
    entry: Entry,
    answers_height: f32,
    muted: bool,
    talking: bool,
    steer: UnboundedSender<Control>,
    retry: Sender<Retry>,
}

impl eframe::App for App {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        let ended = self.screen.lock().ended.clone();
        match ended {
            Some(result) if result.is_ok() || self.kiosk => context.send_viewport_cmd(ViewportCommand::Close),
            None if self.kiosk && context.input(|input| input.viewport().close_requested()) => {
                context.send_viewport_cmd(ViewportCommand::CancelClose)
            }
            _ => {}
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}

fn within(ui: &mut Ui, rect: Rect, add: impl FnOnce(&mut Ui)) {
    ui.scope_builder(UiBuilder::new().max_rect(rect), add);
}

fn in_card(ui: &mut Ui, rect: Rect, add: impl FnOnce(&mut Ui)) {
    let card = theme::card();
    let inside = rect - card.total_margin();
    ui.painter().add(card.paint(inside));
    within(ui, inside, add);
}

impl App {
    pub fn new(
        context: &Context,
        screen: Shared,
        environment: Environment,
        kiosk: bool,
        steer: UnboundedSender<Control>,
        retry: Sender<Retry>,
    ) -> Self {
        theme::install(context);
        let first_run = !kiosk && !environment.folder.file("save.json").exists();
        let edited = environment.settings.clone();
        let mut entry = Entry::default();
        entry.keys_shown = kiosk;
        let app = App {
            screen,
            environment,
            edited,
            kiosk,
            first_run,
            page: Page::Play,
            entry,
            answers_height: 0.0,
            muted: false,
            talking: false,
            steer,
            retry,
        };
        // Closes the microphone if it is push-to-talk.
        app.send(Control::Mute(false));
        app
    }

    fn send(&self, control: Control) {
        let _ = self.steer.send(control);
    }

    fn say(&self, text: &str) {
        self.send(Control::Typed(text.into()));
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let screen = self.screen.lock().clone();
        theme::fit(ui.ctx(), self.edited.text_size as f32);
        let whole = ui.max_rect();
        room::walls(ui.painter(), whole);
        match (&screen.setup, &screen.ended) {
            (_, Some(Err(fault))) => self.setup(ui, whole, &Setup::Failed(fault.clone()), false),
            (Some(setup), _) => self.setup(ui, whole, setup, true),
            _ if screen.expectation.expects == Expects::Wake => self.invitation(ui, whole, &screen),
            _ => {
                let (bar, body) = whole.split_top_bottom_at_y(whole.top() + BAR_HEIGHT);
                match self.page {
                    Page::Play => self.play(ui, body, &screen),
                    _ => self.other_page(ui, body),
                }
                within(ui, bar.shrink2(vec2(MARGIN, 0.0)), |ui| self.bar(ui, &screen));
            }
        }
    }

    fn setup(&self, ui: &mut Ui, rect: Rect, setup: &Setup, can_retry: bool) {
        let below = super::board::shelf(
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
                    ui.add(
                        ProgressBar::new(done as f32 / total.max(1) as f32).fill(AMBER).desired_height(14.0),
                    );
                }
                Setup::Failed(fault) => {
                    ui.heading("Speech is not ready");
                    ui.horizontal(|ui| {
                        for (label, retry) in
                            [("Try again", Retry::Again), ("Play without voice", Retry::WithoutVoice)]
                        {
                            if can_retry && ui.button(label).clicked() {
                                let _ = self.retry.send(retry);
                            }
                        }
                    });
                    ScrollArea::vertical().show(ui, |ui| ui.small(fault));
                }
            }
        });
    }

    /// A kiosk between visitors.
    fn invitation(&mut self, ui: &mut Ui, rect: Rect, screen: &Screen) {
        self.entry = Entry::default();
        self.entry.keys_shown = true;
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
        if response.clicked() || pressed {
            self.say("Plot Speaks");
        }
    }

    fn bar(&mut self, ui: &mut Ui, screen: &Screen) {
        let pressed = |key| ui.input(|input| input.key_pressed(key));
        let (mut mute, mut pause) = (pressed(Key::F2), pressed(Key::Escape));
        if pressed(Key::F11) && !self.kiosk {
            ui.ctx().send_viewport_cmd(ViewportCommand::Fullscreen(
                !ui.input(|input| input.viewport().fullscreen.unwrap_or(false)),
            ));
        }
        let paused = screen.expectation.expects == Expects::Paused;
        ui.horizontal_centered(|ui| {
            ui.label(RichText::new("Plot Speaks").font(bold(22.0)).color(AMBER));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if !matches!(self.page, Page::Play) {
                    if ui.button("Back to the game").clicked() || std::mem::take(&mut pause) {
                        self.page = Page::Play;
                    }
                    return;
                }
                if !self.kiosk {
                    if ui.button("Settings").clicked() {
                        let context = ui.ctx().clone();
                        self.page = Page::Settings(SettingsPage::open(&self.environment.store, move || {
                            context.request_repaint()
                        }));
                    }
                    if ui.button("History").clicked() {
                        self.page = Page::History(HistoryPage::open(&self.environment.folder));
                    }
                    mute |= ui
                        .add(Button::new(if self.muted { "Unmute" } else { "Mute" }).selected(self.muted))
                        .clicked();
                }
                if ui.button(if screen.scene.number.is_some() { "Wrap up" } else { "Leave" }).clicked() {
                    self.say(if screen.scene.number.is_some() {
                        "Plot Speaks, wrap it up"
                    } else {
                        "Plot Speaks, goodbye"
                    });
                }
                pause |= ui.button(if paused { "Carry on" } else { "Pause" }).clicked();
                if screen.scene.game.is_some() && !paused && ui.button("Menu").clicked() {
                    self.say("Main menu");
                }
            });
        });
        if mute && !self.kiosk {
            self.muted = !self.muted;
            self.send(Control::Mute(self.muted));
        }
        if pause {
            self.say(if paused { "Plot Speaks, resume" } else { "Plot Speaks, pause" });
        }
    }

    fn play(&mut self, ui: &mut Ui, rect: Rect, screen: &Screen) {
        let (left, right) = rect.split_left_right_at_x(rect.right() - (rect.width() * 0.44).min(520.0));
        let mut said = stage::show(ui, left, screen);
        let notices = self.notices(screen);
        in_card(ui, right.with_max_x(right.right() - MARGIN).with_max_y(right.bottom() - MARGIN), |ui| {
            controls::status(ui, screen, self.muted || self.edited.push_to_talk && !self.talking);
            let answers = Panel::bottom("answers")
                .frame(Frame::NONE)
                .show_separator_line(false)
                .resizable(false)
                .show(ui, |ui| {
                    ui.add_space(6.0);
                    if self.edited.push_to_talk {
                        self.talk_button(ui);
                    }
                    said = said.take().or(controls::answers(ui, screen, &mut self.entry));
                });
            // A panel is placed by its size in the frame before.
            let height = answers.response.rect.height();
            if (std::mem::replace(&mut self.answers_height, height) - height).abs() > 0.5 {
                ui.ctx().request_discard("the answers changed size");
                ui.ctx().request_repaint();
            }
            CentralPanel::default()
                .frame(Frame::NONE)
                .show(ui, |ui| controls::captions(ui, screen, &notices, self.edited.text_size as f32));
        });
        said.inspect(|text| self.say(text));
    }

    fn notices(&self, screen: &Screen) -> Vec<String> {
        let sound = match &screen.fault {
            Some(fault) => Some(format!("Sound: {fault}. You can still type or touch.")),
            None if !self.first_run || screen.scene.number.is_some() => None,
            None if screen.has_heard => Some("Microphone check: I can hear you.".into()),
            None => Some("Microphone check: say something, and the meter should move. If not, choose a microphone in Settings.".into()),
        };
        // Faults of the files are shown until a puzzle opens, and never to a kiosk's visitors.
        let files = if self.kiosk || screen.scene.number.is_some() {
            Vec::new()
        } else {
            self.environment.folder.notices()
        };
        sound.into_iter().chain(files).collect()
    }

    fn talk_button(&mut self, ui: &mut Ui) {
        let button = ui.add_sized(
            vec2(ui.available_width(), 34.0),
            Button::new("Hold to talk (F3)").selected(self.talking).sense(Sense::click_and_drag()),
        );
        let talking = button.is_pointer_button_down_on() || ui.input(|input| input.key_down(Key::F3));
        if std::mem::replace(&mut self.talking, talking) != talking {
            self.send(Control::Talk(talking));
        }
    }

    fn other_page(&mut self, ui: &mut Ui, rect: Rect) {
        let width = rect.width().min(900.0) - 2.0 * MARGIN;
        in_card(
            ui,
            Rect::from_center_size(
                rect.center() - vec2(0.0, MARGIN / 2.0),
                vec2(width, rect.height() - MARGIN),
            ),
            |ui| {
                ui.heading(if matches!(self.page, Page::Settings(_)) { "Settings" } else { "History" });
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match &self.page {
                    Page::Settings(page) => page.show(ui, &mut self.edited),
                    Page::History(page) => page.show(ui),
                    Page::Play => {}
                });
            },
        );
        let Environment { settings, folder, .. } = &self.environment;
        if self.edited != *settings && !ui.input(|input| input.pointer.any_down()) {
            self.edited.store(settings, folder);
            if self.edited.level != settings.level {
                self.send(Control::Level(self.edited.level));
            }
            self.send(Control::Settings(Box::new(self.edited.clone())));
            self.environment.settings = self.edited.clone();
        }
    }
}
