//! Lays the window out, and passes on what the player does in it.

use super::{
    Retry,
    controls::{self, Entry},
    history::HistoryPage,
    porch, room,
    screen::{Screen, Setup, Shared},
    settings::SettingsPage,
    stage,
    theme::{self, AMBER, bold, in_card, within},
};
use crate::{launch::Environment, storage::Settings, voice::Control};
use eframe::egui::{
    Align, Button, CentralPanel, Context, Frame, Key, Layout, Panel, Rect, RichText, ScrollArea, Sense, Ui,
    ViewportCommand, vec2,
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
            (_, Some(Err(fault))) => porch::setup(ui, whole, &Setup::Failed(fault.clone()), None),
            (Some(setup), _) => porch::setup(ui, whole, setup, Some(&self.retry)),
            _ if screen.expectation.expects == Expects::Wake => {
                self.entry = Entry::default();
                self.entry.keys_shown = true;
                if porch::invitation(ui, whole, &screen) {
                    self.say("Plot Speaks");
                }
            }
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
