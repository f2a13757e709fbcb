//! Where a round's pack comes from: the options, the date or the game's own deal (H9).

use super::{
    Host, Reply,
    state::{Progress, Round},
};
use crate::{Day, Deal, Level, any_game::AnyGame};
use serde_json::Value;
use std::{mem, sync::Arc};

/// Spreads small numbers, such as dates and counts of deals, over the whole range of seeds.
const SEED_SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

impl Host {
    pub(super) fn begin_round(&mut self, reply: &mut Reply) {
        let Some(game) = self.state.game.as_ref().and_then(|id| self.game(id)).cloned() else {
            return self.go_to_menu();
        };
        self.state.deals = self.state.deals.wrapping_add(1);
        let (pack, daily) = self.next_pack(game.as_ref());
        let state = &mut self.state;
        if state.names.is_empty() {
            state.names.push(None);
        }
        state.round = Some(Round {
            game: game.id(),
            level: if daily.is_some() { Level::Normal } else { state.level },
            daily,
            names: state.names_to_keep(),
            pack: Arc::new(pack),
            index: 0,
            puzzle: Value::Null,
            progress: Progress::Untouched,
            seat: 0,
            scores: Vec::new(),
            wrapping_up: false,
        });
        self.open_puzzle(0, reply);
    }

    /// The puzzles, and their date if they are the daily pack.
    fn next_pack(&mut self, game: &dyn AnyGame) -> (Vec<Value>, Option<Day>) {
        let own =
            if self.state.options.unattended { self.draw_kiosk_pack(game) } else { self.take_pack(game) };
        if let Some(pack) = own {
            return (pack, None);
        }
        match self.state.options.today {
            Some(day) if mem::take(&mut self.state.daily) => {
                let seed = (day.0 as u64).wrapping_mul(SEED_SPREAD);
                (game.deal(&mut Deal::new(seed, Level::Normal)), Some(day))
            }
            _ => (game.deal(&mut self.next_deal(game)), None),
        }
    }

    fn next_deal(&self, game: &dyn AnyGame) -> Deal<'_> {
        let state = &self.state;
        Deal::new(state.options.seed ^ state.deals.wrapping_mul(SEED_SPREAD), state.level)
            .after(state.memory.played(&game.id()))
            .of_length(state.options.round_length)
    }

    /// A player's own pack is played once, in order.
    fn take_pack(&mut self, game: &dyn AnyGame) -> Option<Vec<Value>> {
        let options = &mut self.state.options;
        let first = options.packs.iter().position(|pack| pack.game() == game.id())?;
        let mut puzzles = options.packs.remove(first).puzzles();
        puzzles.truncate(options.round_length.unwrap_or(usize::MAX).max(1));
        Some(puzzles)
    }

    /// A kiosk draws on one of its packs for every round, unplayed puzzles first.
    fn draw_kiosk_pack(&self, game: &dyn AnyGame) -> Option<Vec<Value>> {
        let packs: Vec<_> = self.state.options.packs.iter().filter(|pack| pack.game() == game.id()).collect();
        let mut deal = self.next_deal(game);
        let puzzles = packs.get(deal.below(packs.len()))?.puzzles();
        let mut order: Vec<_> = (0..puzzles.len()).collect();
        order.sort_by_cached_key(|&at| {
            let key = game.load(&puzzles[at]).map(|puzzle| puzzle.key()).unwrap_or_default();
            (deal.last_played(&key), deal.random())
        });
        order.truncate(deal.length(puzzles.len()));
        order.sort_unstable();
        Some(order.into_iter().map(|at| puzzles[at].clone()).collect())
    }
}
