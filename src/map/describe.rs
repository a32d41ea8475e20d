//! A level, and the answers to questions about it, in words.

use super::{Item, Level};
use crate::geom::{Blocker, NoPath, PathEnd};

impl Level {
    /// Describes the map in one line: its size, and how many it has of each kind of item.
    #[cfg(feature = "app")]
    pub fn summary(&self) -> String {
        let map = &self.map;
        let counts = [
            ("rooms", map.rooms.len()),
            ("corridors", map.corridors.len()),
            ("walls", map.walls.len()),
            ("doors", map.doors.len()),
            ("consoles", map.consoles.len()),
            ("vents", map.vents.len()),
            ("cameras", map.cameras.len()),
        ];
        let counts = counts
            .map(|(what, count)| format!("{what} {count}"))
            .join(", ");
        let size = self.bounds.size();
        format!("{:.1} x {:.1} units; {counts}", size.x, size.y)
    }

    /// Names what blocks a line: "door storage-west", or "edge of room admin".
    pub fn describe(&self, blocker: Blocker) -> String {
        match self.item_of(blocker) {
            item @ (Item::Room(_) | Item::Corridor(_)) => {
                format!("edge of {}", self.map.describe(item))
            }
            item => self.map.describe(item),
        }
    }

    /// Why a walker of that radius has no path, in words.
    pub fn explain(&self, reason: NoPath, radius: f64) -> String {
        let name = |end| {
            if end == PathEnd::Start {
                "the start"
            } else {
                "the goal"
            }
        };
        match reason {
            NoPath::OffFloor(end) => format!("{} is not on walkable floor", name(end)),
            NoPath::NearWall(end) => {
                format!("{} is closer than the radius {radius} to a wall", name(end))
            }
            NoPath::NearDoor(end, door) => {
                let door = self.describe(Blocker::Door(door));
                format!(
                    "{} is closer than the radius {radius} to the closed {door}",
                    name(end)
                )
            }
            NoPath::Locked(doors) => {
                let names: Vec<String> = doors
                    .iter()
                    .map(|door| self.describe(Blocker::Door(door)))
                    .collect();
                format!(
                    "every way is shut; the shortest is blocked by the closed {}",
                    names.join(" and ")
                )
            }
            NoPath::TooNarrow => format!("every way is too narrow for the radius {radius}"),
            NoPath::Disconnected => "no floor connects the start and the goal".to_owned(),
        }
    }
}
