//! Which item is under the pointer.

use super::{Item, Map};
use crate::geom::{Point, ring_contains};

/// How wide a door is to the pointer.
const DOOR_PICK_WIDTH: f64 = 0.4;

/// How near the pointer must come to an item that is only a point.
const POINT_PICK_RADIUS: f64 = 0.4;

impl Map {
    /// The topmost item at `p`, counting lines and points within `reach`.
    pub fn item_at(&self, p: Point, reach: f64) -> Option<Item> {
        self.items().rev().find(|&item| {
            let points = self.points(item);
            let near = |width: f64| {
                self.edges(item)
                    .iter()
                    .any(|edge| edge.distance(p) <= reach.max(width / 2.0))
            };
            match item {
                Item::Room(index) => self.rooms[index].contains(p),
                Item::Corridor(index) => self.corridors[index].contains(p),
                _ if self.is_closed(item) => ring_contains(&points, p) || near(0.0),
                Item::Wall(index) => near(self.walls[index].thickness),
                Item::Door(_) => near(DOOR_PICK_WIDTH),
                _ => points[0].within(reach.max(POINT_PICK_RADIUS), p),
            }
        })
    }
}
