//! What belongs to a room, and so moves with it.

use super::{Area, Item, Map};
use crate::geom::{Point, ring_edges};

/// A door, its jambs and what hangs on a wall may lie this many units outside the room's outline.
pub(super) const WALL_DEPTH: f64 = 0.6;

impl Area {
    /// Whether a point is in it, or hangs on one of its walls.
    pub(super) fn touches(&self, p: Point) -> bool {
        let mut edges = self.rings().flat_map(|ring| ring_edges(ring));
        self.contains(p) || edges.any(|edge| edge.distance(p) <= WALL_DEPTH)
    }
}

impl Map {
    /// Adds to a list of items what is in its rooms and corridors: consoles, vents, doors,
    /// furniture and so on.
    pub fn with_contents(&self, items: &[Item]) -> Vec<Item> {
        let areas: Vec<&Area> = items.iter().filter_map(|&item| self.area(item)).collect();
        let contents = self.items().filter(|item| {
            !items.contains(item) && areas.iter().any(|area| self.belongs_to(*item, area))
        });
        items.iter().copied().chain(contents).collect()
    }

    /// Whether an item moves with an area. Each item has at most one such area.
    fn belongs_to(&self, item: Item, area: &Area) -> bool {
        if self.area(item).is_some() {
            return false;
        }
        if let Item::Door(index) = item
            && let Some(room) = self.doors[index]
                .room
                .as_ref()
                .filter(|room| self.areas().any(|own| own.id == **room))
        {
            return *room == area.id;
        }
        let points = self.points(item);
        if !points.iter().all(|&p| area.touches(p)) {
            return false;
        }
        // Of the areas that it touches, a room goes before a corridor, and one that it is in before one that it is beside.
        let middle =
            points.iter().fold(Point::ZERO, |sum, &p| sum + p) / points.len().max(1) as f64;
        let is_point = points.len() == 1;
        let candidates = self
            .areas()
            .enumerate()
            .filter(|(_, own)| points.iter().all(|&p| own.touches(p)));
        let owner = candidates.min_by_key(|(index, own)| {
            let is_corridor = *index >= self.rooms.len();
            let is_beside = !own.contains(middle);
            if is_point {
                (is_beside, is_corridor)
            } else {
                (is_corridor, is_beside)
            }
        });
        owner.is_some_and(|(_, owner)| std::ptr::eq(owner, area))
    }
}
