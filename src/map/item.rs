//! One way to point at, read and change anything on a map.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use super::{Area, Map, WallShape};
use crate::geom::{Point, Segment, ring_edges};

/// A thing on a map, by its position in the list of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Item {
    Corridor(usize),
    Room(usize),
    Zone(usize),
    Wall(usize),
    Door(usize),
    Console(usize),
    Vent(usize),
    Camera(usize),
    Button,
}

impl Item {
    pub fn kind(self) -> &'static str {
        match self {
            Self::Corridor(_) => "corridor",
            Self::Room(_) => "room",
            Self::Zone(_) => "decontamination zone",
            Self::Wall(_) => "wall",
            Self::Door(_) => "door",
            Self::Console(_) => "console",
            Self::Vent(_) => "vent",
            Self::Camera(_) => "camera",
            Self::Button => "button",
        }
    }
}

/// The points of an item, shared or mutable as `$iter` and `$get` make them.
macro_rules! points {
    ($map:ident, $item:ident, $get:ident, $iter:ident, $($borrow:tt)+) => {
        match $item {
            Item::Room(i) => $map.rooms.$get(i).map(|a| a.outline.$iter().chain(a.holes.$iter().flatten()).collect()),
            Item::Corridor(i) => {
                $map.corridors.$get(i).map(|a| a.outline.$iter().chain(a.holes.$iter().flatten()).collect())
            }
            Item::Zone(i) => $map.decontamination.$get(i).map(|zone| zone.outline.$iter().collect()),
            Item::Wall(i) => $map.walls.$get(i).map(|wall| wall.points.$iter().collect()),
            Item::Door(i) => $map.doors.$get(i).map(|door| vec![$($borrow)+ door.from, $($borrow)+ door.to]),
            Item::Console(i) => $map.consoles.$get(i).map(|console| vec![$($borrow)+ console.at]),
            Item::Vent(i) => $map.vents.$get(i).map(|vent| vec![$($borrow)+ vent.at]),
            Item::Camera(i) => $map.cameras.$get(i).map(|camera| vec![$($borrow)+ camera.at]),
            Item::Button => Some($map.button.$iter().collect()),
        }
        .unwrap_or_default()
    };
}

impl Map {
    /// Everything on the map, from the bottom of the picture to its top.
    pub fn items(&self) -> impl DoubleEndedIterator<Item = Item> + use<> {
        let corridors = (0..self.corridors.len()).map(Item::Corridor);
        corridors
            .chain((0..self.rooms.len()).map(Item::Room))
            .chain((0..self.decontamination.len()).map(Item::Zone))
            .chain((0..self.walls.len()).map(Item::Wall))
            .chain((0..self.doors.len()).map(Item::Door))
            .chain((0..self.consoles.len()).map(Item::Console))
            .chain((0..self.vents.len()).map(Item::Vent))
            .chain((0..self.cameras.len()).map(Item::Camera))
            .chain(self.button.map(|_| Item::Button))
    }

    /// The number of points in all items together.
    pub fn vertex_count(&self) -> usize {
        self.items().map(|item| self.points(item).len()).sum()
    }

    pub(super) fn area(&self, item: Item) -> Option<&Area> {
        match item {
            Item::Room(index) => self.rooms.get(index),
            Item::Corridor(index) => self.corridors.get(index),
            _ => None,
        }
    }

    pub fn area_mut(&mut self, item: Item) -> Option<&mut Area> {
        match item {
            Item::Room(index) => self.rooms.get_mut(index),
            Item::Corridor(index) => self.corridors.get_mut(index),
            _ => None,
        }
    }

    /// An item's text id. Empty if there is no such item.
    pub fn id(&self, item: Item) -> &str {
        let id = match item {
            Item::Room(i) => self.rooms.get(i).map(|it| &it.id),
            Item::Corridor(i) => self.corridors.get(i).map(|it| &it.id),
            Item::Zone(i) => self.decontamination.get(i).map(|it| &it.id),
            Item::Wall(i) => self.walls.get(i).map(|it| &it.id),
            Item::Door(i) => self.doors.get(i).map(|it| &it.id),
            Item::Console(i) => self.consoles.get(i).map(|it| &it.id),
            Item::Vent(i) => self.vents.get(i).map(|it| &it.id),
            Item::Camera(i) => self.cameras.get(i).map(|it| &it.id),
            Item::Button => return "button",
        };
        id.map_or("", String::as_str)
    }

    /// Names an item for a message: "wall partition".
    pub fn describe(&self, item: Item) -> String {
        if item == Item::Button {
            return "the button".to_owned();
        }
        let kind = item.kind();
        let id = self.id(item);
        // "wall-3" says what it is already.
        if id.split('-').next() == Some(kind) {
            id.to_owned()
        } else {
            format!("{kind} {id}")
        }
    }

    /// An item's vertices: for an area, the outline's and then the holes'.
    pub fn points(&self, item: Item) -> Vec<Point> {
        let points: Vec<&Point> = points!(self, item, get, iter, &);
        points.into_iter().copied().collect()
    }

    pub fn points_mut(&mut self, item: Item) -> Vec<&mut Point> {
        points!(self, item, get_mut, iter_mut, &mut)
    }

    /// An item's sides, each at the index of the vertex where it starts.
    pub fn edges(&self, item: Item) -> Vec<Segment> {
        if let Some(area) = self.area(item) {
            return area.rings().flat_map(|ring| ring_edges(ring)).collect();
        }
        let points = self.points(item);
        let sides = if self.is_closed(item) {
            points.len()
        } else {
            points.len().saturating_sub(1)
        };
        ring_edges(&points).take(sides).collect()
    }

    /// Whether the item's points enclose an area.
    pub fn is_closed(&self, item: Item) -> bool {
        match item {
            Item::Room(_) | Item::Corridor(_) | Item::Zone(_) => true,
            Item::Wall(i) => self
                .walls
                .get(i)
                .is_some_and(|wall| wall.shape == WallShape::Polygon),
            _ => false,
        }
    }

    /// An unused id: `stem-N` for the lowest `N` that no item has.
    pub fn fresh_id(&self, stem: &str) -> String {
        let taken: std::collections::BTreeSet<&str> =
            self.items().map(|item| self.id(item)).collect();
        (1..)
            .map(|n| format!("{stem}-{n}"))
            .find(|id| !taken.contains(id.as_str()))
            .unwrap_or_default()
    }
}
