//! What a link holds.

use std::hash::Hasher;

use fnv::FnvHasher;

use crate::files::workspace::KeptView;
use crate::game::{InputLog, Moment, Setup};
use crate::sim::Tick;

/// The longest fragment of a link. With an address before it, it still fits a command line on
/// Windows.
pub(super) const MAX_CHARACTERS: usize = 32_000;

pub(super) const TOO_LONG: &str = "it is past the limit of 32,000 characters";

/// One moment of one game, with the view of it.
#[derive(Clone)]
pub struct Link {
    /// The setup that the game began with, but with the looks of the moment.
    pub setup: Setup,
    pub log: InputLog,
    pub tick: Tick,
    pub view: KeptView,
    /// The heat map that is shown, by its public name.
    pub heat: Option<String>,
    /// The sender's [`fingerprint`] of the moment.
    pub check: Option<u32>,
}

/// Hashes the tick, where each player is, and who lives, to tell whether two games came to the same
/// moment.
pub fn fingerprint(moment: &Moment) -> u32 {
    let mut hasher = FnvHasher::default();
    hasher.write(&moment.tick.0.to_le_bytes());
    for player in moment.game_state.everyone().iter() {
        let at = moment.place(player);
        hasher.write(&at.x.to_le_bytes());
        hasher.write(&at.y.to_le_bytes());
        hasher.write_u8(moment.game_state.is_alive(player).into());
    }
    (hasher.finish() >> 32) as u32
}
