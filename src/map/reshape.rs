//! Changes to the shape of items: moving a side, resizing, flipping, turning and aligning.

use std::collections::BTreeMap;

use super::contents::WALL_DEPTH;
use super::{Item, Map};
use crate::geom::{Bounds, Point, Segment, pt};

/// A point this near to a side is on it.
const ON_SIDE: f64 = 1e-6;

/// One of the points that an item is made of.
#[derive(Clone, Copy)]
pub struct Vertex {
    pub item: Item,
    pub index: usize,
    pub at: Point,
}

/// A change to several items together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Arrangement {
    FlipAcross,
    FlipDown,
    RotateLeft,
    RotateRight,
    AlignLeft,
    AlignCentres,
    AlignRight,
    AlignTop,
    AlignMiddles,
    AlignBottom,
    JoinWalls,
}

impl Arrangement {
    pub fn title(self) -> &'static str {
        match self {
            Self::FlipAcross => "Flip left and right",
            Self::FlipDown => "Flip top and bottom",
            Self::RotateLeft => "Rotate left",
            Self::RotateRight => "Rotate right",
            Self::AlignLeft => "Align left edges",
            Self::AlignCentres => "Align centres in a column",
            Self::AlignRight => "Align right edges",
            Self::AlignTop => "Align top edges",
            Self::AlignMiddles => "Align centres in a row",
            Self::AlignBottom => "Align bottom edges",
            Self::JoinWalls => "Join walls",
        }
    }

    /// Whether there is anything for it to do to these items.
    pub fn applies_to(self, map: &Map, items: &[Item]) -> bool {
        match self {
            Self::FlipAcross | Self::FlipDown | Self::RotateLeft | Self::RotateRight => {
                !items.is_empty()
            }
            Self::JoinWalls => map.can_join(items),
            _ => items.len() > 1,
        }
    }
}

impl Map {
    pub fn vertices_of(&self, item: Item) -> impl DoubleEndedIterator<Item = Vertex> + use<> {
        self.points(item)
            .into_iter()
            .enumerate()
            .map(move |(index, at)| Vertex { item, index, at })
    }

    pub fn bounds_of(&self, items: &[Item]) -> Bounds {
        Bounds::of(items.iter().flat_map(|&item| self.points(item)))
    }

    /// Puts each vertex at an offset from where it was listed.
    pub fn move_vertices(&mut self, vertices: &[Vertex], by: Point) {
        for own in vertices.chunk_by(|a, b| a.item == b.item) {
            let mut points = self.points_mut(own[0].item);
            for vertex in own {
                if let Some(point) = points.get_mut(vertex.index) {
                    **point = (vertex.at + by).on_grid();
                }
            }
        }
    }

    /// The vertices that move with one side of an item. For a floor, those include the ends of the corridors that
    /// meet it there, and the doors, furniture and equipment along it.
    pub fn moving_with_side(&self, item: Item, side: Segment) -> Vec<Vertex> {
        let is_on = |p: Point| side.distance(p) < ON_SIDE;
        let mut moving: Vec<Vertex> = self
            .vertices_of(item)
            .filter(|vertex| vertex.at == side.a || vertex.at == side.b)
            .collect();
        if self.area(item).is_none() {
            return moving;
        }
        for other in self.items().filter(|&other| other != item) {
            let shared: Vec<Segment> = self
                .edges(other)
                .into_iter()
                .filter(|edge| is_on(edge.a) && is_on(edge.b))
                .collect();
            moving.extend(self.vertices_of(other).filter(|vertex| {
                match other {
                    Item::Wall(_) if self.is_closed(other) => !shared.is_empty(),
                    _ if self.is_closed(other) => shared
                        .iter()
                        .any(|edge| edge.a == vertex.at || edge.b == vertex.at),
                    _ => side.distance(vertex.at) <= WALL_DEPTH,
                }
            }));
        }
        moving
    }

    /// Stretches an item to a size from its top left corner. What is along its right and bottom sides follows.
    pub fn resize(&mut self, item: Item, size: Point) {
        let bounds = self.bounds_of(&[item]);
        let growth = size - bounds.size();
        let mut followers = [BTreeMap::new(), BTreeMap::new()];
        for side in self.edges(item) {
            let is_far = [
                side.a.x == bounds.max.x && side.b.x == bounds.max.x,
                side.a.y == bounds.max.y && side.b.y == bounds.max.y,
            ];
            for (followers, _) in followers
                .iter_mut()
                .zip(is_far)
                .filter(|(_, is_far)| *is_far)
            {
                let others = self
                    .moving_with_side(item, side)
                    .into_iter()
                    .filter(|vertex| vertex.item != item);
                followers.extend(others.map(|vertex| ((vertex.item, vertex.index), vertex)));
            }
        }
        for (followers, by) in followers
            .into_iter()
            .zip([pt(growth.x, 0.0), pt(0.0, growth.y)])
        {
            // One in the corner may have moved along the other axis already.
            let now = followers.into_values().map(|vertex| Vertex {
                at: self.points(vertex.item)[vertex.index],
                ..vertex
            });
            self.move_vertices(&now.collect::<Vec<_>>(), by);
        }
        let stretch = |offset: f64, old: f64, new: f64| {
            if old > 0.0 {
                offset / old * new
            } else {
                offset
            }
        };
        for point in self.points_mut(item) {
            let offset = *point - bounds.min;
            let stretched = pt(
                stretch(offset.x, bounds.size().x, size.x),
                stretch(offset.y, bounds.size().y, size.y),
            );
            *point = (bounds.min + stretched).on_grid();
        }
    }

    /// Applies an arrangement to items, and to the contents of those that are floors. Gives what is left of the items.
    pub fn arrange(&mut self, items: &[Item], arrangement: Arrangement) -> Vec<Item> {
        let centre = self.bounds_of(items).center();
        match arrangement {
            Arrangement::FlipAcross => self.transform(items, centre, |p| pt(-p.x, p.y)),
            Arrangement::FlipDown => self.transform(items, centre, |p| pt(p.x, -p.y)),
            // A turn about a point of the half-unit grid keeps on that grid whatever was on it.
            Arrangement::RotateLeft => self.transform(items, centre.rounded(2.0), |p| -p.perp()),
            Arrangement::RotateRight => self.transform(items, centre.rounded(2.0), Point::perp),
            Arrangement::AlignLeft => self.align(items, |bounds| pt(bounds.min.x, 0.0)),
            Arrangement::AlignCentres => self.align(items, |bounds| pt(bounds.center().x, 0.0)),
            Arrangement::AlignRight => self.align(items, |bounds| pt(bounds.max.x, 0.0)),
            Arrangement::AlignTop => self.align(items, |bounds| pt(0.0, bounds.min.y)),
            Arrangement::AlignMiddles => self.align(items, |bounds| pt(0.0, bounds.center().y)),
            Arrangement::AlignBottom => self.align(items, |bounds| pt(0.0, bounds.max.y)),
            Arrangement::JoinWalls => return self.join_walls(items),
        }
        items.to_vec()
    }

    fn transform(&mut self, items: &[Item], centre: Point, turn: fn(Point) -> Point) {
        for item in self.with_contents(items) {
            for point in self.points_mut(item) {
                *point = (centre + turn(*point - centre)).on_grid();
            }
            if let Item::Camera(index) = item {
                let direction = &mut self.cameras[index].direction;
                let degrees = turn(Point::from_angle(direction.to_radians()))
                    .angle()
                    .to_degrees();
                *direction = (degrees * 1e6).round() / 1e6 + 0.0;
            }
        }
    }

    /// Moves each item until its `anchor` is that of them all.
    fn align(&mut self, items: &[Item], anchor: fn(Bounds) -> Point) {
        let common = anchor(self.bounds_of(items));
        let moves: Vec<(Vec<Item>, Point)> = items
            .iter()
            .map(|&item| {
                let mut moved = self.with_contents(&[item]);
                moved.retain(|other| *other == item || !items.contains(other));
                (moved, common - anchor(self.bounds_of(&[item])))
            })
            .collect();
        for (moved, by) in moves {
            self.translate(&moved, by);
        }
    }
}
