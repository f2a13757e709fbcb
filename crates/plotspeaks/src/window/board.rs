//! Letter by Letter on the stage: the lamps and the board.

use super::{
    room::{self, TILE_PITCH, Tile},
    theme::{AMBER, CREAM, DIM, bold, describe},
};
use crate::commands::records::counted;
use eframe::egui::{Align2, FontId, Id, Rect, Ui, pos2, vec2};
use plotspeaks_engine::View;

const LAMPS: u8 = 7;
const FADE_SECONDS: f32 = 1.1;
const TURN_SECONDS: f32 = 0.35;
const LARGEST_TILE: f32 = 58.0;
const LINE_PITCH: f32 = 1.36;

/// The shelf across the top of `rect`, with `lit` lamps burning. Returns the room below it.
pub fn shelf(ui: &Ui, rect: Rect, lit: u8) -> Rect {
    let width = (rect.width() - 24.0).min(470.0);
    let shelf = Rect::from_center_size(pos2(rect.center().x, rect.top() + 96.0), vec2(width, 11.0));
    let brightness =
        |lamp: u8| ui.ctx().animate_bool_with_time(Id::unique(("lamp", lamp)), lamp < lit, FADE_SECONDS);
    room::lamps(
        &ui.painter().with_clip_rect(ui.ctx().viewport_rect()),
        shelf,
        &(0..LAMPS).map(brightness).collect::<Vec<_>>(),
    );
    rect.with_min_y(shelf.bottom() + 8.0)
}

pub fn show(ui: &Ui, rect: Rect, view: &View, board: &str) {
    let lit = view.lamps.unwrap_or(0);
    let below = shelf(ui, rect, lit);
    let painter = ui.painter();
    let lamps = format!("{} lit", counted(lit.into(), "lamp"));
    painter.text(below.center_top(), Align2::CENTER_TOP, &lamps, FontId::proportional(16.0), DIM);
    describe(ui, rect.with_max_y(below.top()), "lamps", &lamps);

    let category = view.category.clone().unwrap_or_default();
    let heading = painter.layout(
        category.to_uppercase(),
        bold(if category.len() > 30 { 15.0 } else { 21.0 }),
        AMBER,
        below.width() - 20.0,
    );
    let heading_rect = Align2::CENTER_TOP.anchor_size(below.center_top() + vec2(0.0, 38.0), heading.size());
    painter.galley(heading_rect.min, heading, AMBER);

    let area = below
        .with_min_y(heading_rect.bottom() + 8.0)
        .with_max_y(below.bottom() - 44.0)
        .shrink2(vec2(8.0, 0.0));
    let (size, lines) = arrange(board, area.width(), area.height());
    let mut count = 0;
    for (row, line) in lines.iter().enumerate() {
        let y = area.center().y + (row as f32 - (lines.len() - 1) as f32 / 2.0) * size * LINE_PITCH;
        for (column, letter) in line.chars().enumerate().filter(|(_, letter)| *letter != ' ') {
            count += 1;
            let shown =
                ui.ctx().animate_bool_with_time(Id::unique(("tile", count)), letter != '_', TURN_SECONDS);
            let x = area.center().x + (column as f32 - (line.len() - 1) as f32 / 2.0) * size * TILE_PITCH;
            room::tiles(
                painter,
                pos2(x, y),
                size,
                &[Tile::Face(letter, if letter == '_' { 0.0 } else { shown })],
            );
        }
    }
    let tiles = board.chars().map(|tile| match tile {
        '_' => "blank".into(),
        ' ' => "next word".into(),
        letter => letter.to_string(),
    });
    describe(
        ui,
        area,
        "board",
        &format!("Category {category}. Board: {}", tiles.collect::<Vec<String>>().join(", ")),
    );

    if !view.misses.is_empty() {
        let misses = format!(
            "Missed:  {}",
            view.misses.iter().map(ToString::to_string).collect::<Vec<_>>().join("  ")
        );
        let written = painter.text(
            below.center_bottom() - vec2(0.0, 26.0),
            Align2::CENTER_CENTER,
            &misses,
            bold(18.0),
            CREAM.gamma_multiply(0.8),
        );
        describe(ui, written, "misses", &misses);
    }
}

/// The largest tiles at which `board` fits, and its lines. A word is broken only if it must be.
fn arrange(board: &str, width: f32, height: f32) -> (f32, Vec<String>) {
    let longest = board.split(' ').map(str::len).max().unwrap_or(1).clamp(1, 20);
    let at = |columns: usize| {
        let mut lines: Vec<String> = Vec::new();
        for word in
            board.split(' ').flat_map(|word| word.as_bytes().chunks(columns)).map(String::from_utf8_lossy)
        {
            match lines.last_mut().filter(|line| line.len() + 1 + word.len() <= columns) {
                Some(line) => *line += &format!(" {word}"),
                None => lines.push(word.into()),
            }
        }
        let size = (width / columns as f32 / TILE_PITCH)
            .min(height / lines.len() as f32 / LINE_PITCH)
            .min(LARGEST_TILE);
        (size, lines)
    };
    (longest..=30).map(at).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_answers_fit_whole() {
        for board in ["_".repeat(60), ["_____"; 12].join(" "), "_".into()] {
            let (size, lines) = arrange(&board, 480.0, 200.0);
            assert_eq!(lines.concat().matches('_').count(), board.matches('_').count());
            assert!(lines.iter().all(|line| line.len() as f32 * size * TILE_PITCH <= 480.1));
            assert!(size > 18.0 && lines.len() as f32 * size * LINE_PITCH <= 200.1, "{size}");
        }
    }
}
