//! Word Ladder on the stage.

use super::{
    room::{self, TILE_PITCH, Tile},
    theme::{AMBER, DIM, WOOD, WOOD_LIGHT, bold, describe},
};
use crate::commands::records::counted;
use eframe::egui::{Align2, Color32, FontId, Id, Painter, Rect, Shape, Stroke, Ui, pos2, vec2};
use plotspeaks_engine::View;

/// A longer ladder shows its top rungs.
const MOST_SHOWN: usize = 9;
const GROW_SECONDS: f32 = 0.45;

pub fn rails(painter: &Painter, rect: Rect, thickness: f32) {
    for x in [rect.left(), rect.right()] {
        room::plank(
            painter,
            Rect::from_center_size(pos2(x, rect.center().y), vec2(thickness, rect.height())),
            WOOD,
        );
    }
}

pub fn show(ui: &Ui, rect: Rect, view: &View, ladder: &[String]) {
    let painter = ui.painter();
    let target = view.target.clone().unwrap_or_default();
    let (steps, solved) = (ladder.len().saturating_sub(1), ladder.last() == Some(&target));
    let hidden = ladder.len().saturating_sub(MOST_SHOWN);
    let slots = if solved { ladder.len() - hidden } else { (ladder.len() - hidden + 2).max(6) };
    let pitch = ui.ctx().animate_value_with_time(
        Id::unique("pitch"),
        (rect.height() - 16.0) / slots.max(5) as f32,
        GROW_SECONDS,
    );
    let size = (pitch * 0.6).min(rect.width() * 0.5 / target.len().max(1) as f32 / TILE_PITCH).min(44.0);
    let width = target.len() as f32 * size * TILE_PITCH + 50.0;
    let frame = Rect::from_center_size(rect.center() + vec2(0.0, 4.0), vec2(width, rect.height()));
    let rung_y = |slot: usize| rect.bottom() - 24.0 - slot as f32 * pitch;
    let top_slot = if solved { slots - 1 } else { slots.max(5) - 1 };

    if frame.left() - rect.left() > 105.0 {
        room::night_window(
            painter,
            Rect::from_center_size(
                pos2((rect.left() + frame.left()) / 2.0 - 6.0, rect.top() + 110.0),
                vec2(64.0, 92.0),
            ),
        );
    }
    room::glow(
        painter,
        pos2(frame.center().x, rung_y(top_slot) - size / 2.0),
        width * 0.9,
        Color32::from_rgba_unmultiplied(255, 170, 70, if solved { 130 } else { 70 }),
    );
    rails(painter, frame, 15.0);
    let rung = |slot: usize, grown: f32, row: &[Tile], note: &str| {
        let bar =
            Rect::from_center_size(pos2(frame.center().x, rung_y(slot)), vec2((width + 26.0) * grown, 9.0));
        room::plank(painter, bar, WOOD_LIGHT);
        room::tiles(painter, bar.center_top() - vec2(0.0, size * 0.62), size * grown.max(0.1), row);
        painter.text(
            pos2(frame.right() + 24.0, bar.top() - size / 2.0),
            Align2::LEFT_CENTER,
            note,
            FontId::proportional(15.0),
            DIM,
        );
    };
    let height = ui.ctx().animate_value_with_time(Id::unique("rungs"), ladder.len() as f32, GROW_SECONDS);
    for (index, word) in ladder.iter().enumerate().skip(hidden) {
        let before = ladder[index.saturating_sub(1)].chars();
        let row: Vec<_> = word
            .chars()
            .zip(before)
            .map(|(now, was)| if now == was { Tile::Face(now, 1.0) } else { Tile::Changed(now) })
            .collect();
        rung(
            index - hidden,
            (height - index as f32).clamp(0.0, 1.0),
            &row,
            &if index == 0 { "start".into() } else { format!("step {index}") },
        );
    }
    if !solved {
        for slot in ladder.len() - hidden..top_slot {
            let ends = [pos2(frame.left() + 12.0, rung_y(slot)), pos2(frame.right() - 12.0, rung_y(slot))];
            painter.extend(Shape::dashed_line(&ends, Stroke::new(2.0, WOOD.gamma_multiply(0.55)), 7.0, 7.0));
        }
        rung(top_slot, 1.0, &target.chars().map(Tile::Ghost).collect::<Vec<_>>(), "goal");
    }
    let par = view.par.map(|par| format!("Par {par}"));
    if let Some(par) = &par {
        painter.text(
            pos2(frame.left() - 24.0, rect.bottom() - 40.0),
            Align2::RIGHT_CENTER,
            par,
            bold(22.0),
            AMBER,
        );
    }
    let description = format!(
        "Ladder: {}. {}, heading for {target}. {}",
        ladder.join(", "),
        counted(steps, "step"),
        par.unwrap_or_default()
    );
    describe(ui, frame, "ladder", description.trim_end());
}
