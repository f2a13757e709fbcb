//! What is carried from one sitting to the next (H9).

use super::state::Round;
use crate::GameId;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

/// The most puzzles remembered for each game: years of daily play.
const REMEMBERED: usize = 10_000;

/// What outlasts a sitting: the puzzles played, and each game's unfinished round. It holds the
/// answers of those rounds, so store it but do not show it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    /// Oldest first. Shared, so that trying a turn on a copy of the host stays cheap.
    played: Arc<BTreeMap<GameId, Vec<String>>>,
    /// Most recently played last.
    pub(super) unfinished: Vec<Round>,
}

impl Memory {
    pub(super) fn played(&self, game: &GameId) -> &[String] {
        self.played.get(game).map_or(&[], Vec::as_slice)
    }

    pub(super) fn note_played(&mut self, game: &GameId, key: String) {
        let keys = Arc::make_mut(&mut self.played).entry(game.clone()).or_default();
        keys.retain(|known| *known != key);
        keys.push(key);
        keys.drain(..keys.len().saturating_sub(REMEMBERED));
    }

    pub(super) fn round(&self, game: &GameId) -> Option<&Round> {
        self.unfinished.iter().find(|round| round.game == *game)
    }

    pub(super) fn discard(&mut self, game: &GameId) {
        self.unfinished.retain(|round| round.game != *game);
    }

    pub(super) fn keep(&mut self, round: Round) {
        self.discard(&round.game);
        self.unfinished.push(round);
    }

    /// Applies what changed from `before` to `after`, and keeps the rest. Two sittings that share a
    /// store use this so that neither undoes the other's games.
    pub fn apply_changes(&mut self, before: &Memory, after: &Memory) {
        for (game, keys) in after.played.iter() {
            // Keys only ever move to the end, so whatever breaks the old order is new.
            let mut old = before.played(game).iter();
            for key in keys.iter().skip_while(|key| old.any(|known| known == *key)) {
                self.note_played(game, key.clone());
            }
        }
        for round in &before.unfinished {
            if after.round(&round.game).is_none() && self.round(&round.game) == Some(round) {
                self.discard(&round.game);
            }
        }
        for round in after.unfinished.iter().filter(|r| before.round(&r.game) != Some(r)) {
            self.keep(round.clone());
        }
    }
}
