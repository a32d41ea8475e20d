//! Glass: the walls that can be seen through, but neither passed nor reached through.

use super::Map;
use crate::geom::{Point, Segment};

/// Something this near the middle line of a pane is set into it.
const IN_THE_PANE: f64 = 1e-6;

/// The middle lines of a map's windows. Furniture is low, so it is not among them.
pub struct Glass(Vec<Segment>);

impl Glass {
    pub fn of(map: &Map) -> Self {
        let windows = map.walls.iter().filter(|wall| wall.is_window());
        let panes = windows.flat_map(|wall| wall.points.windows(2));
        Self(panes.map(|ends| Segment::new(ends[0], ends[1])).collect())
    }

    /// Whether a pane stands between a player and a target. One that is set into a pane is on both its sides.
    pub fn separates(&self, player: Point, target: Point) -> bool {
        let line = Segment::new(player, target);
        self.0
            .iter()
            .any(|pane| pane.gap(line) == 0.0 && pane.distance(target) > IN_THE_PANE)
    }
}
