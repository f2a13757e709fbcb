//! The page of settings.

use super::theme::DIM;
use crate::storage::Settings;
use eframe::egui::{Button, ComboBox, Grid, RichText, Slider, Ui, vec2};
use plotspeaks_audio::{Direction, list_devices};
use plotspeaks_engine::Level;
use plotspeaks_speech::{Kind, Store, catalogue};
use std::{
    ops::RangeInclusive,
    sync::{Arc, OnceLock},
};

/// Each choice's setting and label.
type Choices = Vec<(String, String)>;

pub struct SettingsPage {
    /// Microphones and speakers. Listing can take seconds, so it has a thread of its own.
    devices: Arc<OnceLock<[Choices; 2]>>,
    voices: Choices,
}

impl SettingsPage {
    pub fn open(store: &Store, when_listed: impl FnOnce() + Send + 'static) -> Self {
        let devices = Arc::new(OnceLock::new());
        let listed = devices.clone();
        std::thread::spawn(move || {
            let choices = |direction| {
                list_devices(direction).into_iter().map(|device| (device.id, device.label)).collect()
            };
            listed.get_or_init(|| [choices(Direction::Input), choices(Direction::Output)]);
            when_listed();
        });
        let voices =
            catalogue().iter().filter(|model| model.kind == Kind::Voice && store.seems_to_have(model));
        SettingsPage {
            devices,
            voices: voices.map(|model| (model.name.clone(), model.name.clone())).collect(),
        }
    }

    pub fn show(&self, ui: &mut Ui, settings: &mut Settings) {
        ui.spacing_mut().slider_width = 300.0;
        ui.spacing_mut().interact_size.y = 30.0;
        let [microphones, speakers] = self.devices.get().cloned().unwrap_or_default();
        let with_default =
            |devices: Choices| [vec![(String::new(), "System default".into())], devices].concat();
        Grid::new("settings").spacing(vec2(28.0, 7.0)).min_col_width(130.0).show(ui, |ui| {
            choose(ui, "Microphone", &mut settings.microphone, &with_default(microphones));
            choose(ui, "Speaker", &mut settings.speaker, &with_default(speakers));
            choose(ui, "Voice", &mut settings.voice, &self.voices);
            slide(ui, "Speaking rate", &mut settings.rate, Settings::RATES, " ×");
            slide(ui, "Volume", &mut settings.volume, Settings::VOLUMES, " ×");
            slide(ui, "Patience", &mut settings.patience, Settings::PATIENCES, " s");
            slide(ui, "Text size", &mut settings.text_size, Settings::TEXT_SIZES, " ×");
            ui.label("Level");
            ui.horizontal(|ui| {
                for (level, name) in Level::ALL.iter().zip(["Easy", "Normal", "Hard"]) {
                    if ui.add(Button::new(name).selected(settings.level == *level)).clicked() {
                        settings.level = *level;
                    }
                }
            });
            ui.end_row();
            ui.label("Listening");
            ui.checkbox(&mut settings.push_to_talk, "Push to talk (hold F3)");
            ui.end_row();
        });
        ui.label(RichText::new("Patience is how long you may pause before your turn is over. More voices come with \"plotspeaks setup --also NAME\".").small().color(DIM));
    }
}

fn choose(ui: &mut Ui, name: &str, setting: &mut String, choices: &Choices) {
    let label = ui.label(name);
    let shown = choices
        .iter()
        .find(|(value, _)| value == setting)
        .map_or(setting.clone(), |(_, label)| label.clone());
    let list = ComboBox::from_id_salt(name).width(380.0).truncate().selected_text(shown).show_ui(ui, |ui| {
        for (value, label) in choices {
            ui.selectable_value(setting, value.clone(), label);
        }
    });
    list.response.labelled_by(label.id);
    ui.end_row();
}

fn slide(ui: &mut Ui, name: &str, setting: &mut f64, range: RangeInclusive<f64>, unit: &str) {
    let label = ui.label(name);
    let mut value = *setting;
    let slider = ui
        .add(Slider::new(&mut value, range).step_by(0.05).fixed_decimals(2).suffix(unit))
        .labelled_by(label.id);
    // The slider rounds to its steps by itself, which is not the player changing anything.
    if (value - *setting).abs() > 0.026 || slider.dragged() {
        *setting = (value * 100.0).round() / 100.0;
    }
    ui.end_row();
}
