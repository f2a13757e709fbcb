//! The left of the window: the puzzle, or the way to one.

use super::{
    board, ladder,
    room::{self, Tile},
    screen::Screen,
    theme::{self, AMBER, CREAM, DIM, EDGE, PANEL, WOOD_LIGHT, bold, describe},
};
use crate::commands::records::counted;
use eframe::egui::{
    Align2, Color32, FontId, Id, Painter, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2,
};
use plotspeaks_dialogue::Narrator;
use plotspeaks_engine::{Expects, GameId, Scene};

/// Returns what a touch on it says.
pub fn show(ui: &Ui, rect: Rect, screen: &Screen) -> Option<String> {
    let (above, floor) = rect.split_top_bottom_at_y(rect.bottom() - room::FLOOR_HEIGHT);
    let view = &screen.scene.puzzle;
    scoreboard(ui, floor, &screen.scene);
    match (&view.board, &view.ladder) {
        _ if screen.expectation.expects == Expects::Menu => return menu(ui, above, &screen.scene),
        (Some(board), _) => board::show(ui, above, view, board),
        (_, Some(words)) => ladder::show(ui, above, view, words),
        _ => {
            let name = screen.scene.game.as_ref().map(|game| Narrator::english().name_of(game));
            title(ui, above, name.as_deref().unwrap_or("Plot Speaks"));
        }
    }
    None
}

/// The lamps, and `name` in tiles. Returns the room below.
pub fn title(ui: &Ui, rect: Rect, name: &str) -> Rect {
    let below = board::shelf(ui, rect, 7);
    let words: Vec<_> = name.split(' ').collect();
    let size = (below.height() * 0.6 / words.len() as f32 / 1.3).min(56.0);
    let mut y = below.top() + 30.0;
    for word in words {
        room::tiles(
            ui.painter(),
            pos2(rect.center().x, y + size * 0.65),
            size,
            &word.chars().map(|letter| Tile::Face(letter, 1.0)).collect::<Vec<_>>(),
        );
        y += size * 1.3;
    }
    describe(ui, below.with_max_y(y), "title", name);
    below.with_min_y(y)
}

fn menu(ui: &Ui, rect: Rect, scene: &Scene) -> Option<String> {
    let below = board::shelf(ui, rect, 7);
    let area = Rect::from_center_size(
        below.center() + vec2(0.0, 2.0),
        vec2(below.width().min(490.0) - 20.0, (below.height() - 60.0).min(270.0)),
    );
    let (left, right) = area.split_left_right_at_fraction(0.5);
    let games = [
        (GameId::LETTERS, left, "Find the hidden word\nbefore the lamps go out"),
        (GameId::LADDER, right, "Climb from word to word,\none letter at a time"),
    ];
    let mut chosen = None;
    for (game, place, blurb) in games.into_iter().filter(|(game, ..)| scene.menu.contains(game)) {
        let (name, card) = (Narrator::english().name_of(&game), place.shrink2(vec2(7.0, 0.0)));
        let response = ui.interact(card, Id::unique(&name), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        let edge = if response.hovered() || response.has_focus() {
            Stroke::new(2.5, AMBER)
        } else {
            Stroke::new(1.0, EDGE)
        };
        let painter = ui.painter();
        painter.rect(card, 16, PANEL.gamma_multiply(0.8), edge, StrokeKind::Inside);
        emblem(painter, &game, card.with_max_y(card.bottom() - 96.0).shrink(16.0));
        painter.text(card.center_bottom() - vec2(0.0, 80.0), Align2::CENTER_CENTER, &name, bold(23.0), CREAM);
        for (line, up) in blurb.lines().zip([48.0, 28.0]) {
            painter.text(
                card.center_bottom() - vec2(0.0, up),
                Align2::CENTER_CENTER,
                line,
                FontId::proportional(15.0),
                DIM,
            );
        }
        chosen = chosen.or(response.clicked().then_some(name));
    }
    chosen
}

fn emblem(painter: &Painter, game: &GameId, rect: Rect) {
    room::glow(painter, rect.center(), 100.0, Color32::from_rgba_unmultiplied(255, 170, 70, 50));
    let face = |letter| Tile::Face(letter, if letter == '_' { 0.0 } else { 1.0 });
    if *game == GameId::LETTERS {
        return room::tiles(painter, rect.center(), 38.0, &['l', '_', 'm', 'p'].map(face));
    }
    let frame = Rect::from_center_size(rect.center(), vec2(108.0, rect.height()));
    ladder::rails(painter, frame, 8.0);
    let words = [
        [face('c'), face('a'), face('t')],
        [face('c'), Tile::Changed('o'), face('t')],
        [Tile::Changed('d'), face('o'), face('t')],
    ];
    for (index, word) in words.iter().enumerate() {
        let bar = Rect::from_center_size(
            pos2(frame.center().x, frame.bottom() - 10.0 - index as f32 * frame.height() / 3.15),
            vec2(122.0, 5.0),
        );
        room::plank(painter, bar, WOOD_LIGHT);
        room::tiles(painter, bar.center_top() - vec2(0.0, 15.0), 24.0, word);
    }
}

/// Whose turn it is, and the score, on the floorboards.
fn scoreboard(ui: &Ui, rect: Rect, scene: &Scene) {
    let Some(number) = scene.number else { return };
    let rect = rect.shrink2(vec2(18.0, 0.0));
    let score =
        format!("Puzzle {number} of {}  ·  {}", scene.puzzles, counted(scene.total as usize, "point"));
    let written = ui.painter().text(rect.right_center(), Align2::RIGHT_CENTER, &score, bold(17.0), CREAM);
    describe(ui, written, "score", &score);
    let Some(player) = &scene.player else { return };
    let name = player.name.clone().unwrap_or_else(|| format!("Player {}", player.seat));
    let turn = if scene.players.len() > 1 && !scene.over {
        format!("{name}'s turn")
    } else {
        scene.players.iter().filter_map(|p| p.name.clone()).collect::<Vec<_>>().join(" and ")
    };
    let painter = ui.painter().with_clip_rect(rect.with_max_x(written.left() - 12.0));
    theme::describe(
        ui,
        painter.text(rect.left_center(), Align2::LEFT_CENTER, &turn, bold(17.0), AMBER),
        "turn",
        &turn,
    );
}
