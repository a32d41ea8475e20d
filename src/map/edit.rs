//! Changes to the document that keep its references whole.

#![cfg_attr(
    not(feature = "app"),
    allow(dead_code, reason = "the tests of the core use only some of this")
)]

use std::collections::BTreeSet;

use super::{ConsoleKind, Item, Map};
use crate::geom::Point;

impl Map {
    /// Moves items by an offset.
    pub fn translate(&mut self, items: &[Item], by: Point) {
        for &item in items {
            for point in self.points_mut(item) {
                // Rounding keeps a grid position from picking up noise in its last digits.
                *point = (*point + by).on_grid();
            }
        }
    }

    /// The list that holds an item's vertex, and its position there.
    fn ring_of(&mut self, item: Item, mut vertex: usize) -> Option<(&mut Vec<Point>, usize)> {
        let rings: Vec<&mut Vec<Point>> = match item {
            Item::Wall(index) => vec![&mut self.walls.get_mut(index)?.points],
            Item::Zone(index) => vec![&mut self.decontamination.get_mut(index)?.outline],
            _ => {
                let area = self.area_mut(item)?;
                std::iter::once(&mut area.outline)
                    .chain(&mut area.holes)
                    .collect()
            }
        };
        for ring in rings {
            match vertex.checked_sub(ring.len()) {
                Some(later) => vertex = later,
                None => return Some((ring, vertex)),
            }
        }
        None
    }

    /// Splits the side that starts at vertex `after`. Only outlines and walls can take more vertices.
    pub fn insert_vertex(&mut self, item: Item, after: usize, p: Point) -> bool {
        let Some((ring, index)) = self.ring_of(item, after) else {
            return false;
        };
        ring.insert(index + 1, p);
        true
    }

    /// Removes a vertex, and says whether it did. It refuses to leave too few.
    pub fn remove_vertex(&mut self, item: Item, vertex: usize) -> bool {
        let fewest = if self.is_closed(item) { 3 } else { 2 };
        let Some((ring, index)) = self.ring_of(item, vertex) else {
            return false;
        };
        if ring.len() <= fewest {
            return false;
        }
        ring.remove(index);
        true
    }

    /// Changes a console's kind. If it is no longer for tasks, it leaves those that it was in.
    pub fn set_console_kind(&mut self, index: usize, kind: ConsoleKind) {
        let console = &mut self.consoles[index];
        let before = std::mem::replace(&mut console.kind, kind);
        if before != ConsoleKind::Task || kind == ConsoleKind::Task {
            return;
        }
        let id = console.id.clone();
        if !self
            .consoles
            .iter()
            .any(|other| other.id == id && other.kind == ConsoleKind::Task)
        {
            self.drop_from_tasks(&id);
        }
    }

    /// Takes a console out of every stage, and with it the stages and tasks that had no other.
    fn drop_from_tasks(&mut self, console: &str) {
        self.tasks.retain_mut(|task| {
            task.stages.retain_mut(|stage| {
                let had_any = !stage.consoles.is_empty();
                stage.consoles.retain(|own| own != console);
                !had_any || !stage.consoles.is_empty()
            });
            !task.stages.is_empty()
        });
    }

    /// Deletes an item, and every reference to it unless another item still answers to its id. Later items of its
    /// kind move up by one.
    pub fn remove(&mut self, item: Item) {
        if self.points(item).is_empty() {
            return;
        }
        match item {
            Item::Room(index) => {
                let room = self.rooms.remove(index);
                self.forget_area(&room.id);
            }
            Item::Corridor(index) => {
                let corridor = self.corridors.remove(index);
                self.forget_area(&corridor.id);
            }
            Item::Console(index) => {
                let console = self.consoles.remove(index);
                if self.consoles.iter().all(|other| other.id != console.id) {
                    self.drop_from_tasks(&console.id);
                }
            }
            Item::Vent(index) => {
                let vent = self.vents.remove(index);
                if self.vents.iter().all(|other| other.id != vent.id) {
                    for other in &mut self.vents {
                        other.links.retain(|link| *link != vent.id);
                    }
                }
            }
            Item::Zone(index) => _ = self.decontamination.remove(index),
            Item::Wall(index) => _ = self.walls.remove(index),
            Item::Door(index) => _ = self.doors.remove(index),
            Item::Camera(index) => _ = self.cameras.remove(index),
            Item::Button => self.button = None,
        }
    }

    /// Clears the doors' references to a removed area. They lock with the nearest room from now on.
    fn forget_area(&mut self, id: &str) {
        for door in self
            .doors
            .iter_mut()
            .filter(|door| door.room.as_deref() == Some(id))
        {
            if self
                .rooms
                .iter()
                .chain(&self.corridors)
                .all(|area| area.id != id)
            {
                door.room = None;
            }
        }
    }

    /// Does [`Self::remove`] for several items.
    pub fn remove_all(&mut self, items: &[Item]) {
        // From the last to the first, so that no removal moves an item that is still to go.
        let sorted: BTreeSet<Item> = items.iter().copied().collect();
        for item in sorted.into_iter().rev() {
            self.remove(item);
        }
    }

    fn id_mut(&mut self, item: Item) -> Option<&mut String> {
        match item {
            Item::Room(_) | Item::Corridor(_) => self.area_mut(item).map(|it| &mut it.id),
            Item::Zone(i) => self.decontamination.get_mut(i).map(|it| &mut it.id),
            Item::Wall(i) => self.walls.get_mut(i).map(|it| &mut it.id),
            Item::Door(i) => self.doors.get_mut(i).map(|it| &mut it.id),
            Item::Console(i) => self.consoles.get_mut(i).map(|it| &mut it.id),
            Item::Vent(i) => self.vents.get_mut(i).map(|it| &mut it.id),
            Item::Camera(i) => self.cameras.get_mut(i).map(|it| &mut it.id),
            Item::Button => None,
        }
    }

    /// Changes an item's id, and every reference to it unless another item still answers to the old one.
    pub fn rename(&mut self, item: Item, id: &str) {
        let Some(own) = self.id_mut(item) else { return };
        let old = std::mem::replace(own, id.to_owned());
        if self
            .items()
            .any(|other| other.kind() == item.kind() && self.id(other) == old)
        {
            return;
        }
        let references: Vec<&mut String> = match item {
            Item::Room(_) | Item::Corridor(_) => self
                .doors
                .iter_mut()
                .filter_map(|door| door.room.as_mut())
                .collect(),
            Item::Console(_) => self
                .tasks
                .iter_mut()
                .flat_map(|task| &mut task.stages)
                .flat_map(|stage| &mut stage.consoles)
                .collect(),
            Item::Vent(_) => self
                .vents
                .iter_mut()
                .flat_map(|vent| &mut vent.links)
                .collect(),
            _ => Vec::new(),
        };
        for reference in references {
            if *reference == old {
                *reference = id.to_owned();
            }
        }
    }

    /// Links two vents both ways, or parts them.
    pub fn link_vents(&mut self, a: usize, b: usize, linked: bool) {
        if a == b {
            return;
        }
        for (own, other) in [(a, b), (b, a)] {
            let id = self.vents[other].id.clone();
            self.vents[own].links.retain(|link| *link != id);
            if linked {
                self.vents[own].links.push(id);
            }
        }
    }
}
