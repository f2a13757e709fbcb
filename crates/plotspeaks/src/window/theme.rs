//! Colours, type and scale.

use eframe::egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Id, Rect, Role,
    Sense, Stroke, TextStyle, Theme, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};

pub const CREAM: Color32 = Color32::from_rgb(0xf7, 0xec, 0xd7);
pub const DIM: Color32 = Color32::from_rgb(0xc4, 0xb0, 0x9c);
pub const AMBER: Color32 = Color32::from_rgb(0xff, 0xc2, 0x5c);
pub const INK: Color32 = Color32::from_rgb(0x2e, 0x1d, 0x14);
pub const WOOD: Color32 = Color32::from_rgb(0x8a, 0x58, 0x32);
pub const WOOD_LIGHT: Color32 = Color32::from_rgb(0xb0, 0x77, 0x45);
pub const WOOD_DARK: Color32 = Color32::from_rgb(0x4f, 0x30, 0x1d);
pub const PANEL: Color32 = Color32::from_rgb(0x1a, 0x12, 0x17);
pub const EDGE: Color32 = Color32::from_rgb(0x4d, 0x39, 0x38);
const BUTTON: Color32 = Color32::from_rgb(0x3b, 0x2a, 0x2b);

/// The layout is made for this many points, and zoomed to fill the window.
const CANVAS: Vec2 = vec2(900.0, 540.0);

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn install(context: &Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    let faces: [(_, _, &[u8]); 2] = [
        ("medium", FontFamily::Proportional, include_bytes!("../../../../assets/fonts/Quicksand-Medium.ttf")),
        ("bold", bold(1.0).family, include_bytes!("../../../../assets/fonts/Quicksand-Bold.ttf")),
    ];
    for (name, family, bytes) in faces {
        fonts.font_data.insert(name.into(), FontData::from_static(bytes).into());
        fonts.families.insert(family, [vec![name.into()], fallbacks.clone()].concat());
    }
    context.set_fonts(fonts);
    context.set_theme(Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(9.0, 6.0);
        style.spacing.interact_size.y = 34.0;
        style.spacing.icon_width = 22.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        // A blinking cursor would redraw the window for ever.
        visuals.text_cursor.blink = false;
        visuals.weak_text_color = Some(DIM);
        visuals.extreme_bg_color = Color32::from_rgb(0x10, 0x0b, 0x0e);
        visuals.window_fill = PANEL;
        visuals.slider_trailing_fill = true;
        visuals.selection.bg_fill = WOOD;
        visuals.selection.stroke = Stroke::new(1.5, CREAM);
        visuals.widgets.noninteractive.fg_stroke.color = CREAM;
        let widgets = &mut visuals.widgets;
        let states = [
            (&mut widgets.inactive, BUTTON, EDGE),
            (&mut widgets.hovered, WOOD_DARK, WOOD_LIGHT),
            (&mut widgets.active, WOOD_DARK, AMBER),
            (&mut widgets.open, WOOD_DARK, AMBER),
        ];
        for (state, fill, edge) in states {
            (state.bg_fill, state.weak_bg_fill, state.expansion) = (fill, fill, 0.0);
            (state.bg_stroke, state.fg_stroke) = (Stroke::new(1.0, edge), Stroke::new(1.5, CREAM));
            state.corner_radius = CornerRadius::same(9);
        }
    });
}

/// Zooms to the window's size, and sets the text's.
pub fn fit(context: &Context, text_size: f32) {
    let window = context.viewport_rect().size() * context.zoom_factor();
    let zoom = (window / CANVAS).min_elem().max(0.5);
    if (zoom - context.zoom_factor()).abs() > 0.01 {
        context.set_zoom_factor(zoom);
    }
    // Captions grow by the whole of the setting, and controls by less, so that they still fit.
    let size = 15.0 * text_size.powf(0.4);
    context.all_styles_mut(|style| {
        style.text_styles.insert(TextStyle::Body, FontId::proportional(size + 1.0));
        style.text_styles.insert(TextStyle::Small, FontId::proportional(size - 2.0));
        style.text_styles.insert(TextStyle::Button, bold(size));
        style.text_styles.insert(TextStyle::Heading, bold(size + 9.0));
    });
}

fn card() -> Frame {
    Frame::new().fill(PANEL).stroke(Stroke::new(1.0, EDGE)).corner_radius(16).inner_margin(14)
}

/// Tells a screen reader what is painted in `rect`.
pub fn describe(ui: &Ui, rect: Rect, name: &str, description: &str) {
    ui.interact(rect, Id::unique(name), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(Role::Image, true, description));
}

pub fn within(ui: &mut Ui, rect: Rect, add: impl FnOnce(&mut Ui)) {
    ui.scope_builder(UiBuilder::new().max_rect(rect), add);
}

pub fn in_card(ui: &mut Ui, rect: Rect, add: impl FnOnce(&mut Ui)) {
    let card = card();
    let inside = rect - card.total_margin();
    ui.painter().add(card.paint(inside));
    within(ui, inside, add);
}
