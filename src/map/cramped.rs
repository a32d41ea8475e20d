//! Whether a map leaves its players too little room for a good game.

use super::Level;
use crate::geom::{Point, rings_contain};

/// A floor smaller than this is cramped. It is in square units, and about four times what a
/// crewmate usually sees.
const CRAMPED_AREA: f64 = 300.0;

/// Players in a cramped space are shut in if it is less than this share of the floor.
const SHUT_IN_SHARE: f64 = 0.2;

impl Level {
    /// Whether the whole walkable floor is cramped.
    pub fn is_small(&self) -> bool {
        self.walk_region.area() < CRAMPED_AREA
    }

    /// The share of the floor that players start in, if that is a small piece of a much larger one.
    pub(super) fn shut_in_share(&self) -> Option<f64> {
        self.play_area.part?;
        let start = self.seat(0, 1);
        let mut pieces = self.walk_region.parts();
        let reached = pieces
            .find(|piece| rings_contain(&piece.outlines().collect::<Vec<Vec<Point>>>(), start))?
            .area();
        let share = reached / self.walk_region.area();
        (reached < CRAMPED_AREA && share < SHUT_IN_SHARE).then_some(share)
    }

    /// A warning if they do.
    pub fn shut_in_warning(&self) -> Option<String> {
        self.play_area.check_playable().ok()?;
        Some(format!(
            "players are shut in {:.0}% of the floor, where bodies are found at once: open a wall, or make the map playable",
            (self.shut_in_share()? * 100.0).ceil()
        ))
    }
}
