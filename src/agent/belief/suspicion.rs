//! For each player, the chance that it is an impostor.

use crate::sim::{MAX_SEATS, PlayerId, PlayerSet};

/// The chance that each player is an impostor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Suspicion(pub [f64; MAX_SEATS]);

impl Suspicion {
    /// From the chances of the first seats, in order. The rest get 0.
    pub fn from_chances(chances: &[f64]) -> Self {
        Self(std::array::from_fn(|seat| {
            chances.get(seat).copied().unwrap_or_default()
        }))
    }

    pub fn of(&self, player: PlayerId) -> f64 {
        self.0[player.index()]
    }

    pub(in crate::agent) fn set(&mut self, player: PlayerId, chance: f64) {
        self.0[player.index()] = chance;
    }

    /// The most suspected of `players`.
    pub fn top(&self, players: PlayerSet) -> Option<PlayerId> {
        players
            .iter()
            .max_by(|&a, &b| self.of(a).total_cmp(&self.of(b)))
    }
}
