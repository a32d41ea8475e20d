//! Changes to the document that keep its references whole.

use std::collections::{BTreeMap, BTreeSet};

use super::{Area, Item, Map, Task};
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
            let inside = |area: &Area| {
                ring_contains(&area.outline, p) && !area.holes.iter().any(|hole| ring_contains(hole, p))
            };
            let near =
                |width: f64| self.edges(item).iter().any(|edge| edge.distance(p) <= reach.max(width / 2.0));
            match item {
                Item::Room(index) => inside(&self.rooms[index]),
                Item::Corridor(index) => inside(&self.corridors[index]),
                _ if self.is_closed(item) => ring_contains(&points, p) || near(0.0),
                Item::Wall(index) => near(self.walls[index].thickness),
                Item::Door(_) => near(DOOR_PICK_WIDTH),
                _ => points[0].within(reach.max(POINT_PICK_RADIUS), p),
            }
        })
    }

    pub fn translate(&mut self, items: &[Item], by: Point) {
        for &item in items {
            for point in self.points_mut(item) {
                // Rounding keeps a grid position from picking up noise in its last digits.
                *point = (*point + by).on_grid().limited();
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
                std::iter::once(&mut area.outline).chain(&mut area.holes).collect()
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

    pub fn area_mut(&mut self, item: Item) -> Option<&mut Area> {
        match item {
            Item::Room(index) => self.rooms.get_mut(index),
            Item::Corridor(index) => self.corridors.get_mut(index),
            _ => None,
        }
    }

    /// Splits the side that starts at vertex `after`. Only outlines and walls can take more vertices.
    pub fn insert_vertex(&mut self, item: Item, after: usize, p: Point) -> bool {
        let Some((ring, index)) = self.ring_of(item, after) else { return false };
        ring.insert(index + 1, p);
        true
    }

    /// Refuses to leave too few.
    pub fn remove_vertex(&mut self, item: Item, vertex: usize) -> bool {
        let fewest = if self.is_closed(item) { 3 } else { 2 };
        let Some((ring, index)) = self.ring_of(item, vertex) else { return false };
        if ring.len() <= fewest {
            return false;
        }
        ring.remove(index);
        true
    }

    /// Takes a console out of every stage, and with it the stages and tasks that had no other.
    pub fn drop_from_tasks(&mut self, console: &str) {
        self.tasks.retain_mut(|task| {
            task.stages.retain_mut(|stage| {
                let had_any = !stage.consoles.is_empty();
                stage.consoles.retain(|own| own != console);
                !had_any || !stage.consoles.is_empty()
            });
            !task.stages.is_empty()
        });
    }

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
        if self.items().any(|other| other.kind() == item.kind() && self.id(other) == old) {
            return;
        }
        let references: Vec<&mut String> = match item {
            Item::Room(_) | Item::Corridor(_) => {
                self.doors.iter_mut().filter_map(|door| door.room.as_mut()).collect()
            }
            Item::Console(_) => self
                .tasks
                .iter_mut()
                .flat_map(|task| &mut task.stages)
                .flat_map(|stage| &mut stage.consoles)
                .collect(),
            Item::Vent(_) => self.vents.iter_mut().flat_map(|vent| &mut vent.links).collect(),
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

    /// A map of these items alone, with the tasks and links that they have among themselves.
    pub fn excerpt(&self, items: &[Item]) -> Self {
        let kept: BTreeSet<Item> = items.iter().copied().collect();
        let mut excerpt = self.clone();
        excerpt.remove_all(&self.items().filter(|item| !kept.contains(item)).collect::<Vec<_>>());
        // Stages that end up empty stay, so that the others keep their positions.
        excerpt.tasks.clone_from(&self.tasks);
        for stage in excerpt.tasks.iter_mut().flat_map(|task| &mut task.stages) {
            stage.consoles.retain(|id| excerpt.consoles.iter().any(|console| console.id == *id));
        }
        excerpt.tasks.retain(|task| task.stages.iter().any(|stage| !stage.consoles.is_empty()));
        excerpt
    }

    /// Gives `other`'s items new ids, and its rooms new names, where they would clash with this map's.
    fn rename_clashes(&self, other: &mut Self) {
        let mut taken: BTreeSet<String> =
            [self, &*other].iter().flat_map(|map| map.items().map(|item| map.id(item).to_owned())).collect();
        let own: BTreeSet<(&str, &str)> = self.items().map(|item| (item.kind(), self.id(item))).collect();
        // The number to try next after each stem, which is a name without its own number.
        let mut next: BTreeMap<String, u32> = BTreeMap::new();
        for item in other.items().filter(|&item| item != Item::Button) {
            if own.contains(&(item.kind(), other.id(item))) {
                let stem = other
                    .id(item)
                    .trim_end_matches(|c: char| c.is_ascii_digit())
                    .trim_end_matches('-')
                    .to_owned();
                let number = next.entry(stem.clone()).or_insert(1);
                while !taken.insert(format!("{stem}-{number}")) {
                    *number += 1;
                }
                other.rename(item, &format!("{stem}-{number}"));
            }
        }
        let mut names: BTreeSet<String> = self.rooms.iter().map(|room| room.name.clone()).collect();
        for room in other.rooms.iter_mut().filter(|room| !room.name.is_empty()) {
            let stem = room.name.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end().to_owned();
            let number = next.entry(stem.clone()).or_insert(1);
            while !names.insert(room.name.clone()) {
                *number += 1;
                room.name = format!("{stem} {number}");
            }
        }
    }

    /// Adds all of another map, with new ids and room names where they would clash. Gives the added items.
    pub fn merge(&mut self, mut other: Self) -> Vec<Item> {
        self.rename_clashes(&mut other);
        let before: BTreeSet<Item> = self.items().collect();
        self.rooms.extend(other.rooms);
        self.corridors.extend(other.corridors);
        self.walls.extend(other.walls);
        self.doors.extend(other.doors);
        self.consoles.extend(other.consoles);
        self.vents.extend(other.vents);
        self.cameras.extend(other.cameras);
        self.decontamination.extend(other.decontamination);
        self.button = self.button.or(other.button);
        for task in other.tasks {
            self.merge_task(task);
        }
        self.items().filter(|item| !before.contains(item)).collect()
    }

    /// Adds a task's consoles to the task of that name, stage by stage.
    fn merge_task(&mut self, task: Task) {
        let index = match self.tasks.iter().position(|own| own.name == task.name) {
            Some(index) => index,
            None => {
                self.tasks.push(Task { stages: Vec::new(), ..task.clone() });
                self.tasks.len() - 1
            }
        };
        let stages = &mut self.tasks[index].stages;
        let count = task.stages.len();
        for (position, stage) in task.stages.into_iter().enumerate() {
            if stage.consoles.is_empty() {
                continue;
            }
            // A task with fewer stages has lost this one, as by a cut.
            if stages.len() < count {
                stages.insert(position.min(stages.len()), stage);
            } else {
                stages[position].consoles.extend(stage.consoles);
            }
        }
    }
}
