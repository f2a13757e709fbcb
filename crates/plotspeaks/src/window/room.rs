//! The room and the things in it, all painted.

use super::theme::{AMBER, CREAM, INK, WOOD, WOOD_DARK, WOOD_LIGHT, bold};
use eframe::egui::{
    Align2, Color32, IconData, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, pos2, vec2,
};
use std::f32::consts::TAU;

pub const FLOOR_HEIGHT: f32 = 46.0;

fn gradient(painter: &Painter, rect: Rect, top: Color32, bottom: Color32) {
    let mut mesh = Mesh::default();
    for (corner, colour) in [
        (rect.left_top(), top),
        (rect.right_top(), top),
        (rect.left_bottom(), bottom),
        (rect.right_bottom(), bottom),
    ] {
        mesh.colored_vertex(corner, colour);
    }
    mesh.add_triangle(0, 1, 2);
    mesh.add_triangle(1, 2, 3);
    painter.add(mesh);
}

/// Light that fades from `centre` to nothing at `radius`.
pub fn glow(painter: &Painter, centre: Pos2, radius: f32, colour: Color32) {
    const RINGS: u32 = 8;
    const SPOKES: u32 = 32;
    let mut mesh = Mesh::default();
    for ring in 0..=RINGS {
        let reach = ring as f32 / RINGS as f32;
        for spoke in 0..SPOKES {
            let angle = TAU * spoke as f32 / SPOKES as f32;
            mesh.colored_vertex(
                centre + radius * reach * vec2(angle.cos(), angle.sin()),
                colour.gamma_multiply((1.0 - reach).powi(2)),
            );
            let (here, next) = (ring * SPOKES + spoke, ring * SPOKES + (spoke + 1) % SPOKES);
            if ring < RINGS {
                mesh.add_triangle(here, next, here + SPOKES);
                mesh.add_triangle(next, here + SPOKES, next + SPOKES);
            }
        }
    }
    painter.add(mesh);
}

pub fn walls(painter: &Painter, rect: Rect) {
    let (wall, floor) = rect.split_top_bottom_at_y(rect.bottom() - FLOOR_HEIGHT);
    gradient(painter, wall, Color32::from_rgb(0x1b, 0x13, 0x20), Color32::from_rgb(0x37, 0x21, 0x24));
    for stripe in 0..=(rect.width() / 44.0) as usize {
        let band = Rect::from_min_size(wall.min + vec2(stripe as f32 * 44.0, 0.0), vec2(20.0, wall.height()));
        painter.rect_filled(band, 0, Color32::from_black_alpha(14));
    }
    gradient(painter, floor, Color32::from_rgb(0x3d, 0x26, 0x19), Color32::from_rgb(0x22, 0x15, 0x0e));
    for depth in [0.25, 0.58] {
        painter.hline(
            rect.x_range(),
            floor.top() + FLOOR_HEIGHT * depth,
            Stroke::new(1.0, Color32::from_black_alpha(70)),
        );
    }
    plank(
        painter,
        Rect::from_x_y_ranges(rect.x_range().expand(8.0), wall.bottom() - 12.0..=wall.bottom()),
        WOOD_DARK,
    );
}

pub fn plank(painter: &Painter, rect: Rect, colour: Color32) {
    painter.rect_filled(rect.translate(vec2(1.5, 3.0)), 4, Color32::from_black_alpha(70));
    painter.rect_filled(rect, 3, colour);
    let light = Stroke::new(1.5, colour.lerp_to_gamma(CREAM, 0.2));
    if rect.width() > rect.height() {
        painter.hline(rect.x_range().shrink(2.0), rect.top() + 1.5, light);
    } else {
        painter.vline(rect.left() + 2.0, rect.y_range().shrink(2.0), light);
    }
}

/// A window onto a night sky.
pub fn night_window(painter: &Painter, rect: Rect) {
    glow(painter, rect.center(), rect.height() * 1.1, Color32::from_rgba_unmultiplied(110, 130, 200, 36));
    gradient(painter, rect, Color32::from_rgb(0x12, 0x1a, 0x3a), Color32::from_rgb(0x2f, 0x3c, 0x6b));
    for (x, y) in
        [(0.15, 0.14), (0.34, 0.33), (0.2, 0.68), (0.62, 0.62), (0.85, 0.8), (0.4, 0.86), (0.9, 0.42)]
    {
        painter.circle_filled(rect.lerp_inside(vec2(x, y)), 1.1, CREAM);
    }
    let moon = rect.lerp_inside(vec2(0.72, 0.22));
    glow(painter, moon, rect.width() * 0.27, CREAM.gamma_multiply(0.5));
    painter.circle_filled(moon, rect.width() * 0.1, CREAM);
    painter.vline(rect.center().x, rect.y_range(), Stroke::new(4.0, WOOD_DARK));
    painter.hline(rect.x_range(), rect.center().y, Stroke::new(4.0, WOOD_DARK));
    painter.rect_stroke(rect, 2, Stroke::new(6.0, WOOD_DARK), StrokeKind::Outside);
    plank(
        painter,
        Rect::from_center_size(rect.center_bottom() + vec2(0.0, 8.0), vec2(rect.width() + 26.0, 8.0)),
        WOOD,
    );
}

/// A row of lamps standing on `shelf`, each from 0 for out to 1 for lit.
pub fn lamps(painter: &Painter, shelf: Rect, brightness: &[f32]) {
    let spacing = shelf.width() / brightness.len() as f32;
    let unit = spacing / 64.0;
    let foot = |index: usize| pos2(shelf.left() + spacing * (index as f32 + 0.5), shelf.top());
    for (index, lit) in brightness.iter().enumerate() {
        glow(
            painter,
            foot(index) - vec2(0.0, 40.0 * unit),
            105.0 * unit,
            Color32::from_rgba_unmultiplied(255, 170, 70, 105).gamma_multiply(*lit),
        );
    }
    for side in [0.12, 0.88] {
        let top = shelf.lerp_inside(vec2(side, 1.0));
        let bracket =
            vec![top + vec2(-7.0, 0.0) * unit, top + vec2(7.0, 0.0) * unit, top + vec2(0.0, 20.0) * unit];
        painter.add(Shape::convex_polygon(bracket, WOOD_DARK, Stroke::NONE));
    }
    plank(painter, shelf, WOOD);
    brightness.iter().enumerate().for_each(|(index, lit)| lamp(painter, foot(index), unit, *lit));
}

/// An oil lamp. One that is out has no flame, so it differs in shape and not only in colour.
fn lamp(painter: &Painter, foot: Pos2, unit: f32, lit: f32) {
    let at = |x: f32, up: f32| foot + vec2(x, -up) * unit;
    let brass = Color32::from_rgb(0x5e, 0x4a, 0x33).lerp_to_gamma(Color32::from_rgb(0xd0, 0x98, 0x42), lit);
    painter.add(Shape::convex_polygon(
        vec![at(-14.0, 0.0), at(-6.0, 6.0), at(6.0, 6.0), at(14.0, 0.0)],
        brass,
        Stroke::NONE,
    ));
    painter.add(Shape::ellipse_filled(at(0.0, 13.0), vec2(13.0, 8.5) * unit, brass));
    let glass = Color32::from_rgba_unmultiplied(130, 130, 160, 36)
        .lerp_to_gamma(Color32::from_rgba_unmultiplied(255, 205, 120, 150), lit);
    let rim = Stroke::new(unit, Color32::from_rgb(0x6d, 0x64, 0x72).lerp_to_gamma(AMBER, lit));
    let outline = [(7.0, 23.0), (13.5, 30.0), (15.5, 38.0), (14.0, 47.0), (10.0, 58.0), (6.0, 68.0)];
    let chimney =
        outline.iter().map(|&(x, up)| at(-x, up)).chain(outline.iter().rev().map(|&(x, up)| at(x, up)));
    painter.add(Shape::convex_polygon(chimney.collect(), glass, rim));
    painter.rect_filled(
        Rect::from_two_pos(at(-8.5, 19.0), at(8.5, 24.0)),
        2.0 * unit,
        brass.lerp_to_gamma(INK, 0.25),
    );
    painter
        .line_segment([at(0.0, 24.0), at(0.0, 29.0)], Stroke::new(1.6 * unit, INK.lerp_to_gamma(CREAM, 0.3)));
    if lit > 0.02 {
        glow(painter, at(0.0, 37.0), 24.0 * unit, Color32::from_rgb(255, 236, 180).gamma_multiply(lit));
        let flame = [
            (0.0, 0.0),
            (-4.0, 2.5),
            (-5.2, 7.0),
            (-3.4, 14.0),
            (0.0, 23.0),
            (3.4, 14.0),
            (5.2, 7.0),
            (4.0, 2.5),
        ];
        painter.add(Shape::convex_polygon(
            flame.map(|(x, up)| at(x * lit, 27.5 + up * lit)).into(),
            Color32::from_rgb(255, 250, 228),
            Stroke::NONE,
        ));
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tile {
    /// A letter, from 0 for still hidden to 1 for fully turned over.
    Face(char, f32),
    /// A letter that changed: amber, and underlined for those who cannot tell amber from cream.
    Changed(char),
    /// A letter that is yet to be reached.
    Ghost(char),
}

pub fn tile(painter: &Painter, rect: Rect, tile: Tile) {
    let round = rect.width() * 0.16;
    let (letter, shown, face) = match tile {
        Tile::Face(letter, shown) => (letter, shown, CREAM),
        Tile::Changed(letter) => (letter, 1.0, AMBER),
        Tile::Ghost(letter) => (letter, 0.0, CREAM),
    };
    let font = bold(rect.height() * 0.66);
    painter.rect(
        rect,
        round,
        Color32::from_black_alpha(110),
        Stroke::new(1.3, WOOD_LIGHT),
        StrokeKind::Inside,
    );
    if let Tile::Ghost(_) = tile {
        painter.text(rect.center(), Align2::CENTER_CENTER, letter.to_ascii_uppercase(), font, AMBER);
    } else if shown > 0.0 {
        let turned = rect.scale_from_center2(vec2(shown, 1.0));
        painter.rect_filled(
            turned.translate(vec2(0.0, rect.height() * 0.06)),
            round,
            face.lerp_to_gamma(WOOD_DARK, 0.55),
        );
        painter.rect_filled(turned, round, face);
        painter.text(
            rect.center() - vec2(0.0, 1.0),
            Align2::CENTER_CENTER,
            letter.to_ascii_uppercase(),
            font,
            INK.gamma_multiply(shown.powi(3)),
        );
    }
    if let Tile::Changed(_) = tile {
        painter.hline(
            rect.x_range().shrink(rect.width() * 0.22),
            rect.bottom() - rect.height() * 0.13,
            Stroke::new(rect.height() * 0.07, INK),
        );
    }
}

/// A row of tiles, each `size` wide, centred on `centre`.
pub fn tiles(painter: &Painter, centre: Pos2, size: f32, row: &[Tile]) {
    for (index, each) in row.iter().enumerate() {
        let offset = (index as f32 - (row.len() - 1) as f32 / 2.0) * size * TILE_PITCH;
        tile(painter, Rect::from_center_size(centre + vec2(offset, 0.0), vec2(size, size * 1.12)), *each);
    }
}

/// From one tile's centre to the next, in tile widths.
pub const TILE_PITCH: f32 = 1.12;

/// The window's icon: a flame on a dark disc.
pub fn icon() -> IconData {
    const SIZE: u32 = 64;
    let pixel = |index: u32| {
        let point = vec2((index % SIZE) as f32 + 0.5, (index / SIZE) as f32 + 0.5) / SIZE as f32 * 2.0
            - vec2(1.0, 1.0);
        let height = ((point.y + 0.7) / 1.3).clamp(0.0, 1.0);
        let flame =
            ((0.85 * height * (1.0 - height.powi(3)).sqrt() * 0.75 - point.x.abs()) * 24.0).clamp(0.0, 1.0);
        let colour = Color32::from_rgb(0x37, 0x21, 0x24).lerp_to_gamma(AMBER, flame);
        [colour.r(), colour.g(), colour.b(), ((1.0 - point.length()) * 32.0 * 255.0) as u8]
    };
    IconData { rgba: (0..SIZE * SIZE).flat_map(pixel).collect(), width: SIZE, height: SIZE }
}
