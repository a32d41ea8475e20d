//! Cuts openings in walls and in the hull, and joins corridors to their rooms.

use std::collections::BTreeSet;

use super::{Area, Blocks, Item, Map, Wall, WallShape, area_floors};
use crate::geom::{
    Bounds, EdgeSource, Point, Region, Segment, ring_contains, ring_edges, signed_area,
};

/// The width of an opening that one click cuts.
const DOORWAY_WIDTH: f64 = 2.0;
/// No thicker a wall, or gap between two floors, is cut through.
const MAX_DEPTH: f64 = 4.0;
/// A corridor's side is one of its ends if it is this short, or no longer than the sides next to it.
const MAX_END_WIDTH: f64 = 3.0;
/// A corridor also opens a wall that it only reaches, by this much past its ends.
const END_REACH: f64 = 0.3;
/// Walls that are this near to each other, or to a corridor's side, leave no way between.
const TOUCH: f64 = 0.3;
/// A step that is sure to pass an edge, whatever the rounding.
const MARGIN: f64 = 1e-3;
/// Lengths below this are rounding.
const TINY: f64 = 1e-6;

/// Why no opening can be cut at a place.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum CannotCut {
    #[error("There is no wall here. Click on a wall, or on the hull between two floors")]
    NoWall,
    #[error("There is no floor within {MAX_DEPTH} units behind this wall")]
    NothingBehind,
}

/// The way through a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Doorway {
    /// Where a door would stand: from jamb to jamb, halfway through.
    pub door: Segment,
    depth: f64,
    /// The wall that is cut, or `None` for the hull, which a piece of floor bridges.
    wall: Option<usize>,
}

impl Doorway {
    /// A doorway through what lies behind `face`, up to `depth` along `way`.
    fn behind(face: Segment, way: Point, depth: f64, wall: Option<usize>) -> Self {
        let [a, b] = [face.a, face.b].map(|end| (end + way * (depth / 2.0)).on_grid());
        Self {
            door: Segment::new(a, b),
            depth,
            wall,
        }
    }

    pub fn outline(&self) -> Vec<Point> {
        let Segment { a, b } = self.door;
        let half = self.door.direction().perp() * (self.depth / 2.0);
        [a - half, b - half, b + half, a + half]
            .map(Point::on_grid)
            .to_vec()
    }
}

/// The stretch of a side that is a doorway wide, as near to `centre` as it fits.
fn stretch_of(side: Segment, centre: Point) -> Segment {
    let half = DOORWAY_WIDTH.min(side.length()) / 2.0;
    let along = (centre - side.a)
        .dot(side.direction())
        .min(side.length() - half)
        .max(half);
    Segment::new(
        side.a + side.direction() * (along - half),
        side.a + side.direction() * (along + half),
    )
}

/// The share of `line` at which it crosses `other`, if it does.
fn crossing(line: Segment, other: Segment) -> Option<f64> {
    let (along, across) = (line.b - line.a, other.b - other.a);
    let share = (other.a - line.a).cross(across) / along.cross(across);
    let others_share = (other.a - line.a).cross(along) / along.cross(across);
    let within = -TINY..=1.0 + TINY;
    (within.contains(&share) && within.contains(&others_share)).then(|| share.clamp(0.0, 1.0))
}

/// How far `face` must move along `way` until its ends and its middle have each met one of `edges`. Those of the
/// three that meet none within `reach` are left out.
fn depth_to(edges: &[Segment], face: Segment, way: Point, reach: f64) -> Option<f64> {
    let depth_at = |from: Point| {
        let ray = Segment::new(from, from + way * reach);
        let depths = edges
            .iter()
            .filter_map(|&edge| Some(crossing(ray, edge)? * reach));
        depths.filter(|&depth| depth > TINY).reduce(f64::min)
    };
    let middle = depth_at(face.middle())?;
    Some(
        [face.a, face.b]
            .into_iter()
            .filter_map(depth_at)
            .fold(middle, f64::max),
    )
}

fn nearest_side(sides: &[Segment], to: Point) -> Option<Segment> {
    sides
        .iter()
        .copied()
        .filter(|side| side.a != side.b)
        .min_by(|a, b| a.distance(to).total_cmp(&b.distance(to)))
}

/// The sides of a corridor that are its ends, each with the way out of it.
fn ends_of(outline: &[Point]) -> Vec<(usize, Segment, Point)> {
    let sides: Vec<Segment> = ring_edges(outline).collect();
    let outward = -signed_area(outline).signum();
    let is_end = |index: usize| {
        let neighbours =
            [index + sides.len() - 1, index + 1].map(|other| sides[other % sides.len()].length());
        sides[index].length() <= neighbours[0].min(neighbours[1]).max(MAX_END_WIDTH)
    };
    (0..sides.len())
        .filter(|&index| is_end(index))
        .map(|index| {
            (
                index,
                sides[index],
                sides[index].direction().perp() * outward,
            )
        })
        .collect()
}

fn push_side(outline: &mut [Point], index: usize, by: Point) {
    for end in [index, (index + 1) % outline.len()] {
        outline[end] = (outline[end] + by).on_grid();
    }
}

impl Wall {
    /// Whether it parts one place from another, as a wall or a window does and furniture does not.
    pub(super) fn is_barrier(&self) -> bool {
        self.blocks == Blocks::Both || self.is_window()
    }

    /// The points of each piece that is left outside a polygon.
    fn pieces_outside(&self, cutter: &[Point]) -> Vec<Vec<Point>> {
        if self.shape == WallShape::Polygon {
            let [solid, hole] =
                [&self.points[..], cutter].map(|ring| Region::polygon(ring, EdgeSource::default()));
            let is_cut = solid.intersection(&hole).area() > TINY;
            return if is_cut {
                solid.minus(&hole).solid_outlines()
            } else {
                vec![self.points.clone()]
            };
        }
        let is_inside = |p: Point| {
            ring_contains(cutter, p) && ring_edges(cutter).all(|edge| edge.distance(p) > TINY)
        };
        let mut pieces: Vec<Vec<Point>> = vec![Vec::new()];
        for side in self
            .points
            .array_windows()
            .map(|&[a, b]| Segment::new(a, b))
        {
            let mut shares: Vec<f64> = ring_edges(cutter)
                .filter_map(|edge| crossing(side, edge))
                .chain([0.0, 1.0])
                .collect();
            shares.sort_by(f64::total_cmp);
            let parts = shares
                .array_windows()
                .map(|ends| ends.map(|share| side.a.lerp(side.b, share).on_grid()));
            let mut is_new_side = true;
            for [from, to] in parts.filter(|[from, to]| from.distance(*to) > TINY) {
                let last = pieces.len() - 1;
                if is_inside(from.lerp(to, 0.5)) {
                    pieces.push(Vec::new());
                } else if pieces[last].is_empty() {
                    pieces[last] = vec![from, to];
                } else {
                    // A side that is only touched stays one side.
                    pieces[last].pop_if(|_| !is_new_side);
                    pieces[last].push(to);
                }
                is_new_side = false;
            }
        }
        if pieces.len() == 1 {
            return vec![self.points.clone()];
        }
        pieces.retain(|piece| !piece.is_empty());
        // A closed line that is cut once is one piece, which runs through its old start.
        if pieces.len() > 1 && pieces[0].first() == pieces[pieces.len() - 1].last() {
            let first = pieces.remove(0);
            let last = pieces.len() - 1;
            pieces[last].extend(&first[1..]);
        }
        pieces
    }
}

impl Map {
    /// The doorway through the wall or the hull at `at`, as near to `centre` as it fits.
    pub fn doorway_at(&self, at: Point, centre: Point) -> Result<Doorway, CannotCut> {
        let is_hit = |&index: &usize| {
            let wall = &self.walls[index];
            let is_near = |side: &Segment| side.distance(at) <= (wall.thickness / 2.0).max(0.2);
            wall.is_barrier()
                && match wall.shape {
                    WallShape::Polygon => ring_contains(&wall.points, at),
                    WallShape::Line => self.edges(Item::Wall(index)).iter().any(is_near),
                }
        };
        let Some(index) = (0..self.walls.len()).rev().find(is_hit) else {
            return self.doorway_in_hull(at, centre);
        };
        let wall = &self.walls[index];
        let sides = self.edges(Item::Wall(index));
        let face = stretch_of(nearest_side(&sides, at).ok_or(CannotCut::NoWall)?, centre);
        if wall.shape == WallShape::Line {
            return Ok(Doorway {
                depth: wall.thickness,
                ..Doorway::behind(face, Point::ZERO, 0.0, Some(index))
            });
        }
        let inward = face.direction().perp() * signed_area(&wall.points).signum();
        let middle = Segment::new(face.middle(), face.middle());
        let depth = depth_to(&sides, middle, inward, MAX_DEPTH).ok_or(CannotCut::NothingBehind)?;
        Ok(Doorway::behind(face, inward, depth, Some(index)))
    }

    fn doorway_in_hull(&self, at: Point, centre: Point) -> Result<Doorway, CannotCut> {
        if self.areas().any(|area| area.contains(at)) {
            return Err(CannotCut::NoWall);
        }
        let near = Bounds::of([at]).grown(2.0 * MAX_DEPTH);
        let floors = area_floors(self)
            .into_iter()
            .filter(|floor| floor.bounds.overlaps(near));
        let sides: Vec<Segment> = floors
            .flat_map(|floor| floor.rings)
            .flat_map(|ring| ring_edges(&ring).collect::<Vec<_>>())
            .collect();
        let side = nearest_side(&sides, at)
            .filter(|side| side.distance(at) < MAX_DEPTH / 2.0)
            .ok_or(CannotCut::NoWall)?;
        let face = stretch_of(side, centre);
        let outward = -face.direction().perp();
        let depth = depth_to(&sides, face, outward, MAX_DEPTH).ok_or(CannotCut::NothingBehind)?;
        Ok(Doorway::behind(face, outward, depth, None))
    }

    /// Opens a doorway that [`Self::doorway_at`] found on this map.
    pub fn cut(&mut self, doorway: Doorway) {
        match doorway.wall {
            Some(index) => self.cut_wall(
                index,
                &Doorway {
                    depth: doorway.depth + 2.0 * MARGIN,
                    ..doorway
                }
                .outline(),
            ),
            None => {
                let id = self.fresh_id("doorway");
                // On a slant, rounding must not leave a crack.
                let is_slanted =
                    doorway.door.a.x != doorway.door.b.x && doorway.door.a.y != doorway.door.b.y;
                let depth = doorway.depth + if is_slanted { 0.02 } else { 0.0 };
                let outline = Doorway { depth, ..doorway }.outline();
                self.corridors.push(Area {
                    id,
                    name: "Doorway".to_owned(),
                    outline,
                    ..Area::default()
                });
            }
        }
    }

    fn cut_wall(&mut self, index: usize, cutter: &[Point]) {
        let pieces = self.walls[index].pieces_outside(cutter);
        self.replace_wall(index, pieces);
    }

    /// Puts pieces in a wall's place. The first keeps its id, and the others come last on the map.
    pub(super) fn replace_wall(&mut self, index: usize, pieces: Vec<Vec<Point>>) {
        let mut pieces = pieces.into_iter();
        let Some(first) = pieces.next() else {
            return self.remove(Item::Wall(index));
        };
        self.walls[index].points = first;
        for points in pieces {
            let wall = &self.walls[index];
            let id = self.fresh_id(
                wall.id
                    .trim_end_matches(|c: char| c.is_ascii_digit())
                    .trim_end_matches('-'),
            );
            self.walls.push(Wall {
                id,
                points,
                ..wall.clone()
            });
        }
    }

    /// Opens every wall and window that a corridor crosses or ends at.
    pub fn open_walls_across(&mut self, corridor: usize) {
        let outline = &self.corridors[corridor].outline;
        let mut cutter = outline.clone();
        for (index, side, outward) in ends_of(outline) {
            // The sides of a short stub count as ends too, but must not widen the opening.
            let ends_at_wall = (0..self.walls.len())
                .flat_map(|wall| self.edges(Item::Wall(wall)))
                .any(|edge| edge.distance(side.a).max(edge.distance(side.b)) < TINY);
            if ends_at_wall {
                push_side(&mut cutter, index, outward * END_REACH);
            }
        }
        let bounds = Bounds::of(cutter.iter().copied());
        let is_near = |&index: &usize| {
            self.walls[index].is_barrier() && self.bounds_of(&[Item::Wall(index)]).overlaps(bounds)
        };
        let near: Vec<usize> = (0..self.walls.len()).filter(is_near).collect();
        let free = self.standing_free(&near, &cutter);
        // From the last, since a wall that is all inside is removed.
        for index in near.into_iter().rev().filter(|index| !free.contains(index)) {
            self.cut_wall(index, &cutter);
        }
    }

    /// Those of some walls that stand within an outline as a crate or a hut does in a yard: neither they nor the
    /// walls that they are joined to reach across it.
    fn standing_free(&self, walls: &[usize], outline: &[Point]) -> BTreeSet<usize> {
        let sides: Vec<Segment> = ring_edges(outline).collect();
        let are_neighbours =
            |a: usize, b: usize| a.abs_diff(b) <= 1 || a.abs_diff(b) == sides.len() - 1;
        let touches =
            |edges: &[Segment], other: &Segment| edges.iter().any(|edge| edge.gap(*other) <= TOUCH);
        let shape = |&index: &usize| {
            let item = Item::Wall(index);
            (
                index,
                self.bounds_of(&[item]).grown(TOUCH),
                self.edges(item),
            )
        };
        let mut left: Vec<_> = walls.iter().map(shape).collect();
        let mut free = BTreeSet::new();
        while let Some(first) = left.pop() {
            let (mut unvisited, mut joined, mut reached) =
                (vec![first], Vec::new(), BTreeSet::new());
            while let Some((index, bounds, edges)) = unvisited.pop() {
                joined.push(index);
                reached.extend((0..sides.len()).filter(|&side| touches(&edges, &sides[side])));
                unvisited.extend(left.extract_if(.., |(_, other_bounds, other_edges)| {
                    other_bounds.overlaps(bounds)
                        && other_edges.iter().any(|other| touches(&edges, other))
                }));
            }
            if reached
                .iter()
                .all(|&a| reached.iter().all(|&b| are_neighbours(a, b)))
            {
                joined.retain(|&index| self.walls[index].pieces_outside(outline).is_empty());
                free.extend(joined);
            }
        }
        free
    }

    /// Lengthens a corridor at each end that stops at most `reach` short of another floor.
    pub fn join_corridor(&mut self, corridor: usize, reach: f64) {
        let others: Vec<&Area> = self
            .areas()
            .filter(|area| !std::ptr::eq(*area, &self.corridors[corridor]))
            .collect();
        let edges: Vec<Segment> = others
            .iter()
            .flat_map(|area| area.rings())
            .flat_map(|ring| ring_edges(ring))
            .collect();
        let mut outline = self.corridors[corridor].outline.clone();
        for (index, side, outward) in ends_of(&outline) {
            let is_joined = others
                .iter()
                .any(|area| area.contains(side.middle() + outward * MARGIN));
            let is_near = depth_to(
                &edges,
                Segment::new(side.middle(), side.middle()),
                outward,
                reach + TINY,
            )
            .is_some();
            if let Some(depth) = depth_to(&edges, side, outward, reach + side.length())
                .filter(|_| is_near && !is_joined)
            {
                push_side(&mut outline, index, outward * depth);
            }
        }
        self.corridors[corridor].outline = outline;
    }

    /// Whether [`Self::join_corridor`] would change anything.
    pub(super) fn would_join(&self, corridor: usize, reach: f64) -> bool {
        let mut joined = self.clone();
        joined.join_corridor(corridor, reach);
        joined.corridors[corridor] != self.corridors[corridor]
    }
}
