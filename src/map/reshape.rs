//! Moves a side of an item, or resizes it, and takes along what is attached.

use std::collections::BTreeMap;

use super::contents::WALL_DEPTH;
use super::{Area, Item, Map};
use crate::geom::{Bounds, Point, Segment, pt};

/// A point this near to a side is on it.
const ON_SIDE: f64 = 1e-6;

/// A vent or a console in a room follows a side that it is this near to.
const EQUIPMENT_REACH: f64 = 1.0;

/// A solid at a side is taken to be at most this thick there.
const MAX_THICKNESS: f64 = 4.0;

/// The outer corner of a wall of tiles is within this many of its thicknesses from the inner one.
const CORNER_REACH: f64 = 1.5;

/// One of the points that an item is made of.
#[derive(Clone, Copy)]
pub struct Vertex {
    pub item: Item,
    pub index: usize,
    pub at: Point,
    /// How much of a move it makes: less than all on a side that tilts.
    share: f64,
}

impl Map {
    pub fn vertices_of(&self, item: Item) -> impl DoubleEndedIterator<Item = Vertex> + use<> {
        self.points(item)
            .into_iter()
            .enumerate()
            .map(move |(index, at)| Vertex {
                item,
                index,
                at,
                share: 1.0,
            })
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
                    **point = (vertex.at + by * vertex.share).on_grid();
                }
            }
        }
    }

    /// The vertices that move with one side of an item. For a floor, those include what is attached to that side,
    /// and to a slanted side next to it, which tilts.
    pub fn moving_with_side(&self, item: Item, side: Segment) -> Vec<Vertex> {
        let is_end = |p: Point| p == side.a || p == side.b;
        let key = |vertex: Vertex| ((vertex.item, vertex.index), vertex);
        let surroundings = Surroundings::of(self, item);
        let mut moving = BTreeMap::new();
        for &next in &surroundings.sides {
            let tilts = is_end(next.a) != is_end(next.b)
                && next.direction().dot(side.direction()).abs() > ON_SIDE;
            if tilts {
                moving.extend(
                    surroundings
                        .attached_to(next)
                        .into_iter()
                        .map(|(vertex, along)| {
                            let share = if is_end(next.b) { along } else { 1.0 - along };
                            key(Vertex { share, ..vertex })
                        }),
                );
            }
        }
        let attached = surroundings
            .attached_to(side)
            .into_iter()
            .map(|(vertex, _)| vertex);
        let own = self.vertices_of(item).filter(|vertex| is_end(vertex.at));
        moving.extend(attached.chain(own).map(key));
        moving.into_values().collect()
    }

    /// Stretches an item to a size from its top left corner. What is attached to its sides follows.
    pub fn resize(&mut self, item: Item, size: Point) {
        let bounds = self.bounds_of(&[item]);
        let stretch = |offset: f64, old: f64, new: f64| {
            if old > 0.0 {
                offset / old * new
            } else {
                offset
            }
        };
        let stretched = |point: Point| {
            let offset = point - bounds.min;
            bounds.min
                + pt(
                    stretch(offset.x, bounds.size().x, size.x),
                    stretch(offset.y, bounds.size().y, size.y),
                )
        };
        let mut moves = BTreeMap::new();
        let surroundings = Surroundings::of(self, item);
        for &side in &surroundings.sides {
            for (vertex, along) in surroundings.attached_to(side) {
                let on_side = side.a.lerp(side.b, along);
                let shift = stretched(on_side) - on_side;
                // Nothing slides along a level or upright side, so corridors there keep their width.
                let (_, by) = moves
                    .entry((vertex.item, vertex.index))
                    .or_insert((vertex, Point::ZERO));
                if side.a.y != side.b.y {
                    by.x = shift.x;
                }
                if side.a.x != side.b.x {
                    by.y = shift.y;
                }
            }
        }
        let moved = moves.into_values().map(|(vertex, by)| Vertex {
            at: vertex.at + by,
            ..vertex
        });
        self.move_vertices(&moved.collect::<Vec<_>>(), Point::ZERO);
        for point in self.points_mut(item) {
            *point = stretched(*point).on_grid();
        }
    }
}

/// Finds what is attached to the sides of one floor.
struct Surroundings<'a> {
    map: &'a Map,
    area: Option<&'a Area>,
    sides: Vec<Segment>,
    /// Every other item, with its bounds. Empty if the item is no floor, since nothing is attached to that.
    others: Vec<(Item, Bounds)>,
}

impl<'a> Surroundings<'a> {
    fn of(map: &'a Map, item: Item) -> Self {
        let others = map
            .items()
            .filter(|&other| other != item && map.area(item).is_some());
        Self {
            map,
            area: map.area(item),
            sides: map.edges(item),
            others: others
                .map(|other| (other, map.bounds_of(&[other])))
                .collect(),
        }
    }

    /// What lies at a side and, if a solid wall is behind that, at the wall's other face.
    fn attached_to(&self, side: Segment) -> Vec<(Vertex, f64)> {
        let mut attached = self.lying_at(side);
        let normal = side.direction().perp();
        let is_inward = self
            .area
            .is_some_and(|area| area.contains(side.middle() + normal * 1e-3));
        let outward = if is_inward { -normal } else { normal };
        let is_solid = |item: Item| matches!(item, Item::Wall(_)) && self.map.is_closed(item);
        let solids = attached.iter().filter(|(vertex, _)| is_solid(vertex.item));
        let depths = solids.map(|(vertex, _)| (vertex.at - side.a).dot(outward));
        if let Some(depth) = depths
            .filter(|depth| (ON_SIDE..=MAX_THICKNESS).contains(depth))
            .reduce(f64::min)
        {
            let face = Segment::new(side.a + outward * depth, side.b + outward * depth);
            attached.extend(
                self.lying_at(face)
                    .into_iter()
                    .filter(|(vertex, _)| !is_solid(vertex.item)),
            );
        }
        attached
    }

    /// The vertices of the ends of the corridors that meet a side, and of the walls, doors, furniture and equipment
    /// along it. Each comes with how far along the side it is, from 0 to 1.
    fn lying_at(&self, side: Segment) -> Vec<(Vertex, f64)> {
        let along = |p: Point| side.nearest(p).distance(side.a) / side.length().max(ON_SIDE);
        let near = Bounds::of([side.a, side.b]).grown(EQUIPMENT_REACH + ON_SIDE);
        let mut attached = Vec::new();
        for &(other, bounds) in self
            .others
            .iter()
            .filter(|(_, bounds)| bounds.overlaps(near))
        {
            let edges = self.map.edges(other);
            let ends_of_edges_within = |reach: f64| -> Vec<Point> {
                let ends = edges.iter().map(|edge| [edge.a, edge.b]);
                ends.filter(|ends| ends.iter().all(|&end| side.distance(end) < reach))
                    .flatten()
                    .collect()
            };
            let on_side = ends_of_edges_within(ON_SIDE);
            let points = match other {
                _ if !self.map.is_closed(other) => {
                    let mut points = self.map.points(other);
                    let is_equipment = matches!(points[..], [at] if self.area.is_some_and(|area| area.contains(at)));
                    let reach = if is_equipment {
                        EQUIPMENT_REACH
                    } else {
                        WALL_DEPTH
                    };
                    points.retain(|&p| side.distance(p) <= reach);
                    points
                }
                _ if on_side.is_empty() => continue,
                Item::Wall(_) if self.is_furniture(&edges, side) => {
                    let middle = along(bounds.center());
                    attached.extend(self.map.vertices_of(other).map(|vertex| (vertex, middle)));
                    continue;
                }
                // An import makes one solid of all walls that touch, so only its part at this side may move.
                Item::Wall(_) => {
                    ends_of_edges_within(CORNER_REACH * thickness_at(&edges, side) + ON_SIDE)
                }
                _ => on_side,
            };
            let vertices = self
                .map
                .vertices_of(other)
                .filter(|vertex| points.contains(&vertex.at));
            attached.extend(vertices.map(|vertex| (vertex, along(vertex.at))));
        }
        attached
    }

    /// Whether a solid at a side moves with it whole: it is shallow or convex, and reaches no side across the floor.
    fn is_furniture(&self, solid: &[Segment], side: Segment) -> bool {
        let is_shallow = solid
            .iter()
            .all(|edge| side.distance(edge.a) <= MAX_THICKNESS);
        let turns = || {
            let pairs = solid.iter().zip(solid.iter().cycle().skip(1));
            pairs.map(|(edge, next)| (edge.b - edge.a).cross(next.b - next.a))
        };
        let is_convex = turns().all(|turn| turn > -ON_SIDE) || turns().all(|turn| turn < ON_SIDE);
        let is_across = |other: &&Segment| other.direction().dot(side.direction()) < -0.5;
        let is_reached =
            |other: &Segment| solid.iter().any(|edge| other.distance(edge.a) < ON_SIDE);
        (is_shallow || is_convex) && !self.sides.iter().filter(is_across).any(is_reached)
    }
}

/// How far it is from a side to the other face of a solid that lies on it. 0 if the solid only ends there.
fn thickness_at(solid: &[Segment], side: Segment) -> f64 {
    let is_parallel = |edge: &&Segment| edge.direction().cross(side.direction()).abs() < ON_SIDE;
    let gaps = solid.iter().filter(is_parallel).map(|&edge| {
        (
            side.gap(edge),
            (edge.a - side.a).cross(side.direction()).abs(),
        )
    });
    gaps.filter(|&(gap, depth)| depth > ON_SIDE && gap <= MAX_THICKNESS)
        .map(|(_, depth)| depth)
        .reduce(f64::min)
        .unwrap_or(0.0)
}
