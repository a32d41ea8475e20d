//! A triangulated floor, and where points are on it.

use std::sync::OnceLock;

use smallvec::SmallVec;

use super::edges::EdgeIndex;
use super::grid::{GridPoint, side};
use super::half_edge::{FloorPart, HalfEdge, NONE};
use super::locate::Locator;
use super::triangulate::{TangledEdges, Triangles, triangulate};
use super::{DoorId, DoorSet, EdgeSource, Point, Region, Segment};

/// Steps of a few grid cells to each side. A point computed to be on a slanted wall may round to its
/// wrong side, and one of these brings it back.
const NUDGES: [(i64, i64); 9] =
    [(0, 0), (2, 0), (-2, 0), (0, 2), (0, -2), (2, 2), (2, -2), (-2, 2), (-2, -2)];

/// What stopped a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocker {
    Wall(EdgeSource),
    Door(DoorId),
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("({}, {}) is not on the floor", .0.x, .0.y)]
pub struct OffFloor(pub Point);

/// A point on the floor, with the first edge of every triangle that it touches.
pub(super) struct Located {
    pub at: GridPoint,
    pub triangles: SmallVec<[u32; 4]>,
}

/// A triangulated floor whose doors can be closed per query. Queries leave no trace in it.
pub struct Mesh {
    pub(super) vertices: Vec<GridPoint>,
    pub(super) edges: Vec<HalfEdge>,
    gates: Vec<DoorSet>,
    /// The part of each triangle.
    parts: Vec<FloorPart>,
    locator: Locator,
    /// Built on first use.
    walls: OnceLock<WallIndex>,
}

/// Finds the walls near a point.
struct WallIndex {
    index: EdgeIndex,
    /// The part that each wall bounds.
    parts: Vec<FloorPart>,
}

impl Mesh {
    pub fn new(floor: &Region, doors: &[Segment]) -> Result<Self, TangledEdges> {
        Self::with_vertices(floor, doors, &[])
    }

    pub(super) fn with_vertices(
        floor: &Region,
        doors: &[Segment],
        extra: &[Point],
    ) -> Result<Self, TangledEdges> {
        let Triangles { vertices, edges, gates, parts } = triangulate(floor, doors, extra)?;
        let locator = Locator::new(&corners(&edges).collect::<Vec<_>>());
        Ok(Self { vertices, edges, gates, parts, locator, walls: OnceLock::new() })
    }

    pub fn triangles(&self) -> impl Iterator<Item = ([Point; 3], FloorPart)> + '_ {
        corners(&self.edges).zip(self.parts.iter().copied())
    }

    /// Every edge of the floor, with the floor on its left.
    pub fn walls(&self) -> impl Iterator<Item = (Segment, Blocker)> + '_ {
        (0..self.edges.len() as u32)
            .filter_map(|edge| Some((self.segment(edge), self.cross(edge, &DoorSet::NONE).err()?)))
    }

    pub fn contains(&self, p: Point) -> bool {
        self.locate(p).is_ok()
    }

    pub fn part_at(&self, p: Point) -> Option<FloorPart> {
        self.locate(p).ok().and_then(|located| self.parts_of(&located).next())
    }

    pub(super) fn parts_of<'a>(&'a self, located: &'a Located) -> impl Iterator<Item = FloorPart> + 'a {
        located.triangles.iter().map(|&edge| self.parts[edge as usize / 3])
    }

    /// The nearest point of each wall, the nearest first, with the part that the wall bounds.
    pub fn wall_points(&self, p: Point) -> impl Iterator<Item = (Point, FloorPart)> + '_ {
        let WallIndex { index, parts } = self.walls.get_or_init(|| {
            let walls = (0..self.edges.len() as u32).filter(|&edge| self.edge(edge).twin == NONE);
            let (segments, parts) = walls.map(|e| (self.segment(e), self.parts[e as usize / 3])).unzip();
            WallIndex { index: EdgeIndex::new(segments), parts }
        });
        index.by_distance(p).map(move |(wall, segment)| (segment.nearest(p), parts[wall]))
    }

    /// `p` if it is on the floor, or else the nearest point that is.
    pub fn nearest(&self, p: Point) -> Option<Point> {
        std::iter::once(p).chain(self.wall_points(p).map(|(q, _)| q)).find(|&q| self.contains(q))
    }

    /// The distance from `p` to the nearest wall.
    pub fn clearance(&self, p: Point) -> f64 {
        self.wall_points(p).next().map_or(0.0, |(wall, _)| wall.distance(p))
    }

    pub(super) fn locate(&self, p: Point) -> Result<Located, OffFloor> {
        if !(p.x.is_finite() && p.y.is_finite()) {
            return Err(OffFloor(p));
        }
        let at = GridPoint::snap(p);
        let candidates = self.locator.candidates(p);
        let mut tries = NUDGES.into_iter().map(|(x, y)| GridPoint { x: at.x + x, y: at.y + y });
        tries.find_map(|at| self.touching(at, candidates)).ok_or(OffFloor(p))
    }

    /// Those of the candidate triangles that hold `at`, if any does.
    fn touching(&self, at: GridPoint, candidates: &[u32]) -> Option<Located> {
        let mut triangles = SmallVec::new();
        for &triangle in candidates {
            let first = triangle * 3;
            let [a, b, c] = [first, first + 1, first + 2].map(|edge| self.edge(edge).from);
            let inside = side(a, b, at).min(side(b, c, at)).min(side(c, a, at));
            if inside >= 0 {
                triangles.push(first);
            }
            if inside > 0 {
                break;
            }
        }
        (!triangles.is_empty()).then_some(Located { at, triangles })
    }

    pub(super) fn edge(&self, edge: u32) -> &HalfEdge {
        &self.edges[edge as usize]
    }

    pub(super) fn previous(&self, edge: u32) -> u32 {
        self.edge(self.edge(edge).next).next
    }

    pub(super) fn ends(&self, edge: u32) -> [GridPoint; 2] {
        let edge = self.edge(edge);
        [edge.from, self.edge(edge.next).from]
    }

    fn segment(&self, edge: u32) -> Segment {
        let [a, b] = self.ends(edge);
        Segment::new(a.point(), b.point())
    }

    /// The twin of `edge`, or what keeps a line from crossing to it.
    #[inline]
    pub(super) fn cross(&self, edge: u32, closed: &DoorSet) -> Result<u32, Blocker> {
        let &HalfEdge { twin, tag, .. } = self.edge(edge);
        if twin == NONE {
            return Err(Blocker::Wall(EdgeSource(tag)));
        }
        let gate = self.gates.get(tag as usize);
        match gate.and_then(|doors| doors.iter().find(|&door| closed.contains(door))) {
            Some(door) => Err(Blocker::Door(door)),
            None => Ok(twin),
        }
    }
}

fn corners(edges: &[HalfEdge]) -> impl Iterator<Item = [Point; 3]> + '_ {
    edges.as_chunks::<3>().0.iter().map(|sides| sides.map(|edge| edge.from.point()))
}

impl Region {
    /// Triangles that cover the region, for drawing. Empty if it cannot be triangulated.
    pub fn triangles(&self) -> Vec<[Point; 3]> {
        triangulate(self, &[], &[]).map_or_else(|_| Vec::new(), |mesh| corners(&mesh.edges).collect())
    }
}
