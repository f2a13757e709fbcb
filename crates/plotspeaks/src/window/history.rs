//! The page of history: streaks, and a chart of each game's scores.

use super::theme::{AMBER, CREAM, DIM, EDGE, WOOD_LIGHT, bold};
use crate::{
    commands::records::counted,
    storage::{Dated, Folder, Journal, Streaks, today},
};
use eframe::egui::{
    Align2, CornerRadius, FontId, Rect, RichText, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2,
};
use plotspeaks_dialogue::Narrator;
use plotspeaks_engine::{GameId, RoundResult};

const ROUNDS_SHOWN: usize = 12;

pub struct HistoryPage {
    rounds: Vec<Dated<RoundResult>>,
    daily: Streaks,
    playing: Streaks,
}

impl HistoryPage {
    pub fn open(folder: &Folder) -> Self {
        let rounds = Journal::history(folder).read();
        HistoryPage {
            daily: Streaks::daily(&rounds, today()),
            playing: Streaks::playing(&rounds, today()),
            rounds,
        }
    }

    pub fn show(&self, ui: &mut Ui) {
        let solved: usize = self.rounds.iter().map(|round| round.record.solved).sum();
        let figures = [
            (counted(self.daily.current, "day"), format!("Daily pack streak (best {})", self.daily.longest)),
            (counted(self.playing.current, "day"), format!("Playing streak (best {})", self.playing.longest)),
            (counted(solved, "puzzle"), format!("Solved in {}", counted(self.rounds.len(), "round"))),
        ];
        ui.columns(figures.len(), |columns| {
            for (ui, (figure, meaning)) in columns.iter_mut().zip(figures) {
                ui.label(RichText::new(figure).font(bold(30.0)).color(AMBER));
                ui.label(RichText::new(meaning).color(DIM));
            }
        });
        ui.add_space(18.0);
        ui.columns(2, |columns| {
            columns
                .iter_mut()
                .zip([GameId::LETTERS, GameId::LADDER])
                .for_each(|(ui, game)| self.chart(ui, &game))
        });
    }

    fn chart(&self, ui: &mut Ui, game: &GameId) {
        let name = Narrator::english().name_of(game);
        let all: Vec<_> = self.rounds.iter().filter(|round| round.record.game == *game).collect();
        let Some(best) = all.iter().map(|round| round.record.total).max() else {
            ui.label(RichText::new(&name).font(bold(18.0)));
            ui.label(RichText::new("Finish a round, and its score appears here.").color(DIM));
            return;
        };
        ui.label(RichText::new(format!("{name}, best {best}")).font(bold(18.0)));
        let shown = &all[all.len().saturating_sub(ROUNDS_SHOWN)..];
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width() - 24.0, 220.0), Sense::hover());
        let totals: Vec<_> = shown.iter().map(|round| round.record.total.to_string()).collect();
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Image, true, format!("Recent scores in {name}: {}", totals.join(", ")))
        });
        let (plot, painter) = (rect.shrink2(vec2(0.0, 22.0)), ui.painter());
        let pitch = plot.width() / ROUNDS_SHOWN as f32;
        for (index, round) in shown.iter().enumerate() {
            let total = round.record.total;
            let left = plot.left() + index as f32 * pitch;
            let top = plot.bottom() - (plot.height() * total as f32 / best.max(1) as f32).max(2.0);
            let bar = Rect::from_min_max(pos2(left + 4.0, top), pos2(left + pitch - 4.0, plot.bottom()));
            painter.rect_filled(
                bar,
                CornerRadius { nw: 4, ne: 4, sw: 0, se: 0 },
                if total == best { AMBER } else { WOOD_LIGHT },
            );
            painter.text(bar.center_top(), Align2::CENTER_BOTTOM, total, bold(14.0), CREAM);
        }
        painter.hline(plot.x_range(), plot.bottom(), Stroke::new(1.0, EDGE));
        if let [first, .., last] | [first @ last] = shown {
            let span = if first.date == last.date {
                first.date.to_string()
            } else {
                format!("{} to {}", first.date, last.date)
            };
            painter.text(rect.left_bottom(), Align2::LEFT_BOTTOM, span, FontId::proportional(13.0), DIM);
        }
    }
}
