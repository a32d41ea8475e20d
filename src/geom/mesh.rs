//! A triangulated floor, and where points are on it.

use std::sync::OnceLock;

use smallvec::SmallVec;

use super::edges::EdgeIndex;
use super::grid::GridPoint;
use super::half_edge::{FloorPart, HalfEdge, NONE};
use super::locate::Locator;
use super::triangulate::{TangledEdges, Triangles, triangulate};
use super::{DoorId, DoorSet, EdgeSource, Point, Region, Segment};

/// Steps of a few grid cells to each side. A point computed to be on a slanted wall may round to its
/// wrong side, and one of these brings it back.
const NUDGES: [(i64, i64); 9] = [
    (0, 0),
    (2, 0),
    (-2, 0),
    (0, 2),
    (0, -2),
    (2, 2),
    (2, -2),
    (-2, 2),
    (-2, -2),
];

/// No nudge moves a point by this many cells.
pub(super) const NUDGE_REACH: i128 = 3;

/// A part's walls are looked for among this many of the nearest, before it gets an index of its own.
const NEAR_WALLS: usize = 128;

/// What stopped a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocker {
    Wall(EdgeSource),
    Door(DoorId),
}

/// A query's point is outside the floor, or not finite.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("({}, {}) is not on the floor", .0.x, .0.y)]
pub struct OffFloor(pub Point);

/// A point on the floor, with the first edge of every triangle that it touches.
pub struct Located {
    pub(super) at: GridPoint,
    pub(super) triangles: SmallVec<[u32; 4]>,
}

/// A triangulated floor whose doors can be closed per query. Queries leave no trace in it.
pub struct Mesh {
    pub(super) vertices: Vec<GridPoint>,
    pub(super) edges: Vec<HalfEdge>,
    gates: Vec<DoorSet>,
    /// The part of each triangle.
    parts: Vec<FloorPart>,
    locator: Locator,
    /// An index of all walls, built on first use.
    walls: OnceLock<WallIndex>,
    /// An index of the walls of each part by itself, in the order of the parts.
    walls_by_part: Vec<PartWalls>,
}

/// Finds the walls near a point.
struct WallIndex {
    index: EdgeIndex,
    /// The part that each wall bounds.
    parts: Vec<FloorPart>,
}

struct PartWalls {
    part: FloorPart,
    /// An index of the part's walls, built on first use.
    index: OnceLock<EdgeIndex>,
}

impl Mesh {
    /// Triangulates a floor, with edges along the doors.
    pub fn new(floor: &Region, doors: &[Segment]) -> Result<Self, TangledEdges> {
        Self::with_vertices(floor, doors, &[])
    }

    /// Does [`Self::new`], and makes each `extra` point a vertex.
    pub(super) fn with_vertices(
        floor: &Region,
        doors: &[Segment],
        extra: &[Point],
    ) -> Result<Self, TangledEdges> {
        let Triangles {
            vertices,
            edges,
            gates,
            parts,
        } = triangulate(floor, doors, extra)?;
        let locator = Locator::new(&corners(&edges).collect::<Vec<_>>());
        let walls_by_part = parts
            .chunk_by(PartialEq::eq)
            .map(|own| PartWalls {
                part: own[0],
                index: OnceLock::new(),
            })
            .collect();
        Ok(Self {
            vertices,
            edges,
            gates,
            parts,
            locator,
            walls: OnceLock::new(),
            walls_by_part,
        })
    }

    /// Every triangle, with the connected piece of floor that it is in.
    pub fn triangles(&self) -> impl Iterator<Item = ([Point; 3], FloorPart)> + '_ {
        corners(&self.edges).zip(self.parts.iter().copied())
    }

    /// Every edge of the floor, with the floor on its left.
    #[cfg(any(feature = "app", test))]
    pub fn walls(&self) -> impl Iterator<Item = (Segment, Blocker)> + '_ {
        (0..self.edges.len() as u32).filter_map(|edge| {
            Some((
                self.segment(edge),
                self.cross_edge(edge, &DoorSet::NONE).err()?,
            ))
        })
    }

    /// Whether `p` is on the floor, whose edge counts.
    pub fn contains(&self, p: Point) -> bool {
        self.locate(p).is_ok()
    }

    /// The connected piece of floor that `p` is on, if any.
    pub fn part_at(&self, p: Point) -> Option<FloorPart> {
        self.locate(p)
            .ok()
            .and_then(|located| self.parts_of(&located).next())
    }

    pub(super) fn parts_of<'a>(
        &'a self,
        located: &'a Located,
    ) -> impl Iterator<Item = FloorPart> + 'a {
        located
            .triangles
            .iter()
            .map(|&edge| self.part_of_edge(edge))
    }

    /// The nearest point of each wall, the nearest first, with the part that the wall bounds.
    pub fn wall_points(&self, p: Point) -> impl Iterator<Item = (Point, FloorPart)> + '_ {
        let WallIndex { index, parts } = self.walls.get_or_init(|| {
            let (segments, parts) = self
                .wall_edges()
                .map(|edge| (self.segment(edge), self.part_of_edge(edge)))
                .unzip();
            WallIndex {
                index: EdgeIndex::new(segments),
                parts,
            }
        });
        index
            .by_distance(p)
            .map(move |(wall, segment)| (segment.nearest(p), parts[wall]))
    }

    /// The nearest point of each wall of one part, the nearest first. The first few come twice.
    pub fn wall_points_of(&self, part: FloorPart, p: Point) -> impl Iterator<Item = Point> + '_ {
        let near = self
            .wall_points(p)
            .take(NEAR_WALLS)
            .filter(move |&(_, own)| own == part)
            .map(|(q, _)| q);
        // Lazily, so that the part gets no index while the near walls will do.
        let far = std::iter::once(part).flat_map(move |part| self.walls_of(part).by_distance(p));
        near.chain(far.map(move |(_, segment)| segment.nearest(p)))
    }

    fn walls_of(&self, part: FloorPart) -> &EdgeIndex {
        let position = self.walls_by_part.partition_point(|own| own.part < part);
        self.walls_by_part[position].index.get_or_init(|| {
            let own = self
                .wall_edges()
                .filter(|&edge| self.part_of_edge(edge) == part);
            EdgeIndex::new(own.map(|edge| self.segment(edge)).collect())
        })
    }

    /// The half-edges that have no triangle beyond them.
    pub(super) fn wall_edges(&self) -> impl Iterator<Item = u32> + '_ {
        (0..self.edges.len() as u32).filter(|&edge| self.edge(edge).twin == NONE)
    }

    fn part_of_edge(&self, edge: u32) -> FloorPart {
        self.parts[edge as usize / 3]
    }

    /// The point of the floor that is nearest to `p`, which is `p` itself if it is on the floor.
    pub fn nearest(&self, p: Point) -> Option<Point> {
        std::iter::once(p)
            .chain(self.wall_points(p).map(|(q, _)| q))
            .find(|&q| self.contains(q))
    }

    /// The distance from `p` to the nearest wall.
    pub fn clearance(&self, p: Point) -> f64 {
        self.wall_points(p)
            .next()
            .map_or(0.0, |(wall, _)| wall.distance(p))
    }

    /// Finds the triangles that hold `p`.
    #[inline]
    pub fn locate(&self, p: Point) -> Result<Located, OffFloor> {
        if !(p.x.is_finite() && p.y.is_finite()) {
            return Err(OffFloor(p));
        }
        let at = GridPoint::snap(p);
        let candidates = self.locator.candidates(p);
        // Nearly every point is strictly inside one triangle.
        if let Some(&triangle) = candidates
            .iter()
            .find(|&&triangle| self.depth_in(triangle, at) > 0)
        {
            return Ok(Located {
                at,
                triangles: SmallVec::from_buf_and_len([triangle * 3; 4], 1),
            });
        }
        self.locate_on_edges(at, candidates).ok_or(OffFloor(p))
    }

    /// Locates a point that is on an edge or a vertex, or just outside a wall by rounding.
    #[cold]
    fn locate_on_edges(&self, at: GridPoint, candidates: &[u32]) -> Option<Located> {
        let mut tries = NUDGES.into_iter().map(|(x, y)| GridPoint {
            x: at.x + x,
            y: at.y + y,
        });
        tries.find_map(|at| self.touching(at, candidates))
    }

    /// Tests a point against a triangle: positive inside, zero on its outline and negative outside.
    #[inline]
    fn depth_in(&self, triangle: u32, at: GridPoint) -> i128 {
        let [a, b, c] = self.edges.as_chunks::<3>().0[triangle as usize].map(|edge| edge.from - at);
        a.cross(b).min(b.cross(c)).min(c.cross(a))
    }

    /// Those of the candidate triangles that hold `at`, if any does.
    fn touching(&self, at: GridPoint, candidates: &[u32]) -> Option<Located> {
        let holding = candidates
            .iter()
            .filter(|&&triangle| self.depth_in(triangle, at) >= 0);
        let triangles: SmallVec<[u32; 4]> = holding.map(|triangle| triangle * 3).collect();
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
    pub(super) fn cross_edge(&self, edge: u32, closed: &DoorSet) -> Result<u32, Blocker> {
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
    edges
        .as_chunks::<3>()
        .0
        .iter()
        .map(|sides| sides.map(|edge| edge.from.point()))
}

impl Region {
    /// Triangles that cover the region, for drawing. Empty if it cannot be triangulated.
    #[cfg(feature = "paint")]
    pub fn triangles(&self) -> Vec<[Point; 3]> {
        triangulate(self, &[], &[])
            .map_or_else(|_| Vec::new(), |mesh| corners(&mesh.edges).collect())
    }
}
