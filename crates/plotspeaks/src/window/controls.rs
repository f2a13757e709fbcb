//! The right of the window: captions, and every way to answer without speaking.

use super::{
    screen::{METER_BARS, Screen},
    theme::{AMBER, CREAM, DIM, EDGE, bold},
};
use crate::voice::Activity;
use eframe::egui::{
    Align, Button, Event, FontId, Id, Key, Layout, RichText, Role, ScrollArea, Sense, Shape, Stroke,
    TextEdit, Ui, WidgetInfo, accesskit::Live, vec2,
};
use plotspeaks_engine::{Expects, Letter, Moves};

const CAPTION_SIZE: f32 = 29.0;
const SMALLEST_CAPTION: f32 = 15.0;
const LONGEST_ENTRY: usize = 400;

/// What is being typed, and how.
#[derive(Default)]
pub struct Entry {
    pub text: String,
    pub keys_shown: bool,
    /// The keys spell a whole answer, where they would otherwise each be a guess.
    solving: bool,
}

/// What the game is doing, as a word and a shape, and the microphone's level.
pub fn status(ui: &mut Ui, screen: &Screen, muted: bool) {
    let word = match screen.activity {
        Activity::Starting => "Starting",
        Activity::Speaking => "Speaking",
        Activity::Thinking => "Thinking",
        Activity::Paused => "Paused",
        _ if muted => "Muted",
        Activity::Listening | Activity::Hearing => "Listening",
    };
    ui.horizontal(|ui| {
        let (centre, painter) = (ui.allocate_space(vec2(24.0, 24.0)).1.center(), ui.painter());
        let bar = |x: f32, height: f32| {
            Shape::line_segment(
                [centre + vec2(x, -height), centre + vec2(x, height)],
                Stroke::new(3.5, AMBER),
            )
        };
        painter.extend(match word {
            "Listening" => vec![
                Shape::circle_filled(centre, 5.0, AMBER),
                Shape::circle_stroke(centre, 10.0, Stroke::new(1.5, AMBER)),
            ],
            "Speaking" => vec![bar(-9.0, 3.0), bar(-3.0, 10.0), bar(3.0, 6.0), bar(9.0, 3.0)],
            "Paused" => vec![bar(-4.0, 8.0), bar(4.0, 8.0)],
            "Muted" => vec![
                Shape::circle_stroke(centre, 10.0, Stroke::new(2.0, DIM)),
                Shape::line_segment(
                    [centre - vec2(7.0, 7.0), centre + vec2(7.0, 7.0)],
                    Stroke::new(2.0, DIM),
                ),
            ],
            _ => [-8.0, 0.0, 8.0].map(|x| Shape::circle_filled(centre + vec2(x, 0.0), 2.6, AMBER)).into(),
        });
        ui.label(RichText::new(word).font(bold(17.0)).color(AMBER));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            meter(ui, if muted { 0 } else { screen.bars })
        });
    });
}

fn meter(ui: &mut Ui, bars: u8) {
    let (rect, response) = ui.allocate_exact_size(vec2(f32::from(METER_BARS) * 8.0, 22.0), Sense::hover());
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Meter, true, format!("Microphone level {bars} of {METER_BARS}"))
    });
    for bar in 0..METER_BARS {
        let height = if bar < bars { 8.0 + 2.0 * f32::from(bar) } else { 4.0 };
        ui.painter().vline(
            rect.left() + 4.0 + 8.0 * f32::from(bar),
            rect.bottom() - height..=rect.bottom(),
            Stroke::new(5.0, if bar < bars { AMBER } else { EDGE }),
        );
    }
    ui.small(RichText::new("Mic").color(DIM));
}

/// Both sides' last words, as large as fits.
pub fn captions(ui: &mut Ui, screen: &Screen, notices: &[String], text_size: f32) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let bottom = ui.cursor().top() + ui.available_height();
        for notice in notices {
            ui.label(RichText::new(notice).small().color(AMBER));
        }
        if !screen.player.is_empty() {
            ui.label(
                RichText::new(format!("You: {}", screen.player))
                    .font(FontId::proportional(18.0 * text_size))
                    .color(DIM),
            );
        }
        let room = vec2(ui.available_width(), bottom - ui.cursor().top());
        let fits = |size: &f32| {
            ui.painter().layout(screen.narrator.clone(), FontId::proportional(*size), CREAM, room.x).size().y
                <= room.y
        };
        let mut sizes = (0..=(CAPTION_SIZE - SMALLEST_CAPTION) as u8)
            .map(|less| (CAPTION_SIZE - f32::from(less)) * text_size);
        let size = sizes.find(fits).unwrap_or(SMALLEST_CAPTION * text_size);
        let caption = ui.label(RichText::new(&screen.narrator).font(FontId::proportional(size)));
        // A screen reader takes over only when the narrator cannot be heard.
        if screen.fault.is_some() {
            ui.ctx().accesskit_node_builder(caption.id, |node| node.set_live(Live::Polite));
        }
    });
}

/// The answers worth a button now. Each is typed into the game just as it is labelled.
fn replies(screen: &Screen) -> &'static [&'static str] {
    let expectation = &screen.expectation;
    match expectation.expects {
        Expects::Letter => &["Hint", "Board", "Repeat", "Skip it", "Give up"],
        Expects::Rung => &["A hint", "Take that back", "Start over", "Repeat that", "Give up"],
        Expects::Menu => &["Easy", "Normal", "Hard", "Daily pack", "Describe them"],
        Expects::YesNo => &["Yes", "No", "Repeat that"],
        Expects::Intro => &["Yes", "Jump in", "Repeat"],
        Expects::Name => &["No thanks"],
        Expects::Stars => &["1", "2", "3", "4", "5", "Skip"],
        Expects::Comment => &["Skip"],
        Expects::Paused if screen.fault.is_none() => &["Resume"],
        Expects::Choice => screen.choices,
        _ => &[],
    }
}

/// The buttons, the keys and the text field. Returns what the player has said with them.
pub fn answers(ui: &mut Ui, screen: &Screen, entry: &mut Entry) -> Option<String> {
    let mut said = None;
    ui.horizontal_wrapped(|ui| {
        for reply in replies(screen) {
            let is_level = screen.expectation.expects == Expects::Menu
                && reply.eq_ignore_ascii_case(&screen.scene.level.to_string());
            if ui.add(Button::new(*reply).selected(is_level).min_size(vec2(40.0, 0.0))).clicked() {
                said = Some(reply.to_string());
            }
        }
    });
    if entry.keys_shown {
        said = said.or(keys(ui, screen, entry));
    }
    let mut sent = false;
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        entry.keys_shown ^= ui.add(Button::new("Keys").selected(entry.keys_shown)).clicked();
        sent |= ui.button("Send").clicked();
        let id = Id::unique("entry");
        let is_typing = ui.input(|input| {
            input.events.iter().any(|event| matches!(event, Event::Text(text) if text != " "))
        });
        if is_typing {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let field = TextEdit::singleline(&mut entry.text)
            .id(id)
            .hint_text("Or type here")
            .char_limit(LONGEST_ENTRY)
            .align(eframe::egui::Align2::LEFT_CENTER);
        let response = ui.add_sized(vec2(ui.available_width(), 34.0), field.margin(vec2(10.0, 4.0)));
        ui.ctx().accesskit_node_builder(id, |node| node.set_label("Your answer"));
        sent |= (is_typing || response.lost_focus()) && ui.input(|input| input.key_pressed(Key::Enter));
    });
    if sent && !entry.text.trim().is_empty() {
        let text = std::mem::take(&mut entry.text);
        said = Some(if std::mem::take(&mut entry.solving) { format!("Is it {text}") } else { text });
    }
    said
}

fn keys(ui: &mut Ui, screen: &Screen, entry: &mut Entry) -> Option<String> {
    const COLUMNS: usize = 10;
    const GAP: f32 = 3.0;
    let can_guess = screen.expectation.moves == Some(Moves::Letters);
    entry.solving &= can_guess;
    let guessing = can_guess && !entry.solving;
    let view = &screen.scene.puzzle;
    let is_tried = |letter: &Letter| {
        view.misses.contains(letter)
            || view.board.as_ref().is_some_and(|board| board.contains(&letter.to_string()))
    };
    let size = vec2((ui.available_width() + GAP) / COLUMNS as f32 - GAP, 38.0);
    let double = vec2(2.0 * size.x + GAP, size.y);
    let mut guess = None;
    ui.scope(|ui| {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding) = (vec2(GAP, GAP), vec2(0.0, 0.0));
        for row in Letter::all().collect::<Vec<_>>().chunks(COLUMNS) {
            ui.horizontal(|ui| {
                for letter in row {
                    let key = ui
                        .add_enabled_ui(!guessing || !is_tried(letter), |ui| {
                            ui.add_sized(size, Button::new(letter.to_string()))
                        })
                        .inner;
                    match key.clicked() {
                        true if guessing => guess = Some(letter.to_string()),
                        true => entry.text.push(letter.lower()),
                        false => {}
                    }
                }
                if row.len() == COLUMNS {
                    return;
                }
                if guessing {
                    entry.solving = ui.add_sized(double, Button::new("Solve")).clicked();
                    return;
                }
                if ui.add_sized(double, Button::new("Space")).clicked() {
                    entry.text.push(' ');
                }
                if ui.add_sized(double, Button::new("Delete")).clicked() && entry.text.pop().is_none() {
                    entry.solving = false;
                }
            });
        }
    });
    guess
}
