//! Which players have a clear line to each other, kept for as long as neither moves.

use crate::geom::{DoorSet, Point};
use crate::sim::{MAX_PLAYERS, PlayerId, PlayerSet};

/// The lines between players that have been worked out. A line is the same from either end.
#[derive(Clone, Default)]
pub(in crate::sim) struct LinesOfSight {
    /// Where the players stood, and which doors were closed.
    places: [Point; MAX_PLAYERS],
    closed: DoorSet,
    /// By player: those to whom its line is known.
    known: [PlayerSet; MAX_PLAYERS],
    /// By player: those to whom its line was clear when it was last worked out.
    clear: [PlayerSet; MAX_PLAYERS],
}

impl LinesOfSight {
    /// Forgets the lines of whoever has moved, and all of them if a door has.
    pub fn forget_changed(
        &mut self,
        places: impl Iterator<Item = (PlayerId, Point)>,
        closed: DoorSet,
    ) {
        let mut moved = PlayerSet::NONE;
        for (player, at) in places {
            if self.places[player.index()] != at || self.closed != closed {
                self.places[player.index()] = at;
                self.known[player.index()] = PlayerSet::NONE;
                moved = moved.with(player);
            }
        }
        self.closed = closed;
        for known in &mut self.known {
            *known = *known - moved;
        }
    }

    /// Those to whom the line from `player` is known.
    pub fn known(&self, player: PlayerId) -> PlayerSet {
        self.known[player.index()]
    }

    /// Those to whom the line from `player` is known to be clear.
    pub fn clear(&self, player: PlayerId) -> PlayerSet {
        self.known(player) & self.clear[player.index()]
    }

    pub fn note(&mut self, a: PlayerId, b: PlayerId, is_clear: bool) {
        for (own, other) in [(a.index(), b), (b.index(), a)] {
            self.known[own] = self.known[own].with(other);
            self.clear[own] = if is_clear {
                self.clear[own].with(other)
            } else {
                self.clear[own].without(other)
            };
        }
    }
}
