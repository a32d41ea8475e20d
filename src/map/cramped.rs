//! Whether a map leaves its players too little room for a good game.

use super::Level;
use crate::geom::{Point, rings_contain};

/// In square units: about four times what a crewmate usually sees.
const CRAMPED_AREA: f64 = 300.0;

/// Players in a cramped space are shut in if it is less than this share of the floor.
const SHUT_IN_SHARE: f64 = 0.2;

impl Level {
    pub fn is_small(&self) -> bool {
        self.walk_region.area() < CRAMPED_AREA
    }

    /// A warning if players start in a small piece of a much larger floor.
    pub fn shut_in_warning(&self) -> Option<String> {
        self.play_area.check_playable().ok()?;
        let start = self.seat(0, 1);
        let mut pieces = self.walk_region.parts();
        let reached = pieces
            .find(|piece| rings_contain(&piece.outlines().collect::<Vec<Vec<Point>>>(), start))?
            .area();
        let share = reached / self.walk_region.area();
        (reached < CRAMPED_AREA && share < SHUT_IN_SHARE).then(|| {
            format!(
                "players are shut in {:.0}% of the floor, where bodies are found at once: open a wall, or move the \
                 button and make the map playable from there",
                (share * 100.0).ceil()
            )
        })
    }
}
