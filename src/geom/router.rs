//! The graph on which paths are found. A shortest path is straight except where it bends around a
//! corner that juts into the floor, so the nodes are those corners and the links are the clear lines
//! between them.
//!
//! A place that is walked to again and again keeps its distance from every corner, which speeds up
//! the searches for it: see [`Router::expect_paths_to`].

use std::f64::consts::{FRAC_PI_2, FRAC_PI_8, PI};
use std::sync::{Arc, OnceLock};

use super::grid::GridPoint;
use super::half_edge::NONE;
use super::mesh::Located;
use super::offset::around_arc;
use super::{Bounds, DoorId, DoorSet, Mesh, Point, Region, Segment, TangledEdges};

/// How far a route bends at each step around a corner. It then passes within 1.02 radii of it.
const MAX_BEND: f64 = FRAC_PI_8;

/// Even a walker of no width keeps this far from a closed door, so that it is on one side of it.
const DOOR_SKIN: f64 = 1e-7;

/// Covers the grid's rounding when a distance is compared with the radius.
pub(super) const TOLERANCE: f64 = 1e-8;

/// A place where a shortest path may bend.
pub(super) struct Corner {
    pub at: Point,
    cell: GridPoint,
    /// The two walls that meet here, as offsets. Zero at a door's corner.
    walls: [GridPoint; 2],
    /// The door whose end it is, for a corner that exists only while that door is closed.
    pub door: Option<DoorId>,
}

impl Corner {
    /// Whether a shortest path from `p` could bend here. A taut path only touches a corner along a
    /// line that has both its walls on one side.
    fn is_tangent_from(&self, p: GridPoint) -> bool {
        let [a, b] = self.walls.map(|wall| (p - self.cell).cross(wall).signum());
        a * b >= 0
    }
}

/// A straight step to a corner.
#[derive(Clone, Copy)]
pub(super) struct CornerLink {
    pub corner: u32,
    pub length: f64,
}

/// A point where a walker fits, with the corners that a path from it may head for.
pub struct PathEndpoint {
    pub(super) at: Point,
    pub(super) located: Located,
    pub(super) links: Vec<CornerLink>,
}

/// The graph of corners on which walkers of one radius find their paths.
pub struct Router {
    pub(super) radius: f64,
    pub(super) floor: Arc<Mesh>,
    /// Where the walker's centre can be, with every door open.
    pub(super) free: Mesh,
    pub(super) corners: Vec<Corner>,
    /// For each vertex of `free`, its corner or [`NONE`].
    corner_at_vertex: Vec<u32>,
    /// The links from each corner, filled on first use. They depend on the map alone.
    links: Vec<OnceLock<Vec<CornerLink>>>,
    doors: Vec<DoorLine>,
    /// The places that many paths lead to, sorted by key.
    expected: Vec<ExpectedPlace>,
}

/// A place that is walked to again and again.
struct ExpectedPlace {
    /// The bits of its coordinates.
    key: [u64; 2],
    /// Worked out on first use. `None` if the walker does not fit there.
    destination: OnceLock<Option<Destination>>,
}

/// What is kept of an expected place, to speed up each search for it.
pub(super) struct Destination {
    pub endpoint: PathEndpoint,
    /// The walking distance from each corner, with every door open.
    remaining: Vec<f64>,
}

struct DoorLine {
    line: Segment,
    /// Holds every place where a walker would touch it.
    bounds: Bounds,
}

impl Router {
    /// Builds the graph for walkers of `radius`. `floor` is the triangulation of `region`.
    pub fn new(
        region: &Region,
        floor: Arc<Mesh>,
        doors: &[Segment],
        radius: f64,
    ) -> Result<Self, TangledEdges> {
        let reach = radius.max(DOOR_SKIN);
        let bend = if radius > DOOR_SKIN {
            MAX_BEND
        } else {
            FRAC_PI_2
        };
        // A closed door is an obstacle too, so a half circle of corners goes round each of its
        // ends.
        let door_corners = DoorId::each(doors).flat_map(|(id, door)| {
            let across = if door.a == door.b {
                Point::new(1.0, 0.0)
            } else {
                door.direction().perp()
            };
            let cap =
                move |end: Point, start: Point| around_arc(start, PI, bend).map(move |p| end + p);
            cap(door.a, across * reach)
                .chain(cap(door.b, -across * reach))
                .map(move |p| (p, id))
        });
        // Most doors end in walls, and nothing can walk around those ends.
        let (extra, owners): (Vec<Point>, Vec<DoorId>) = door_corners
            .filter(|&(p, _)| floor.contains(p) && floor.clearance(p) >= radius)
            .unzip();
        let free = Mesh::with_vertices(&region.inset(radius, MAX_BEND), &[], &extra)?;

        let mut corners = Vec::new();
        let mut corner_at_vertex = vec![NONE; free.vertices.len()];
        let mut add = |cell: GridPoint, walls, door| {
            if let Ok(vertex) = free.vertices.binary_search(&cell)
                && corner_at_vertex[vertex] == NONE
            {
                corner_at_vertex[vertex] = corners.len() as u32;
                corners.push(Corner {
                    at: cell.point(),
                    cell,
                    walls,
                    door,
                });
            }
        };
        for wall in free.wall_edges() {
            // Turn around the vertex to the wall that ends where this one starts.
            let mut incoming = free.previous(wall);
            while free.edge(incoming).twin != NONE {
                incoming = free.previous(free.edge(incoming).twin);
            }
            let [cell, ahead] = free.ends(wall);
            let walls = [ahead - cell, free.edge(incoming).from - cell];
            // Only a corner that juts into the floor can bend a shortest path.
            if walls[0].cross(walls[1]) < 0 {
                add(cell, walls, None);
            }
        }
        for (&p, door) in extra.iter().zip(owners) {
            add(GridPoint::snap(p), Default::default(), Some(door));
        }

        let links = corners.iter().map(|_| OnceLock::new()).collect();
        let doors = doors
            .iter()
            .map(|&line| DoorLine {
                line,
                bounds: Bounds::of([line.a, line.b]).grown(reach),
            })
            .collect();
        Ok(Self {
            radius,
            floor,
            free,
            corners,
            corner_at_vertex,
            links,
            doors,
            expected: Vec::new(),
        })
    }

    /// Where the walker's centre can be, with every door open.
    pub fn free_space(&self) -> &Mesh {
        &self.free
    }

    /// Finds the corners that a path from `at` may head for. `None` if the walker does not fit
    /// there.
    pub fn endpoint(&self, at: Point) -> Option<PathEndpoint> {
        let located = self.free.locate(at).ok()?;
        let mut seen = Vec::with_capacity(32);
        let see = |vertex: u32| {
            let index = self.corner_at_vertex[vertex as usize];
            if self
                .corners
                .get(index as usize)
                .is_some_and(|corner| corner.is_tangent_from(located.at))
            {
                seen.push(index);
            }
        };
        self.free
            .expand(&located, f64::INFINITY, &DoorSet::NONE, see, |_, _| {});
        seen.sort_unstable();
        seen.dedup();
        let link = |corner: u32| CornerLink {
            corner,
            length: self.corners[corner as usize].at.distance(at),
        };
        Some(PathEndpoint {
            at,
            located,
            links: seen.into_iter().map(link).collect(),
        })
    }

    /// The corners that a shortest path may go on to from corner `from`, with every door open.
    pub(super) fn links(&self, from: u32) -> &[CornerLink] {
        self.links[from as usize].get_or_init(|| {
            let corner = &self.corners[from as usize];
            let mut links = self
                .endpoint(corner.at)
                .map_or_else(Vec::new, |endpoint| endpoint.links);
            links.retain(|link| {
                link.corner != from
                    && corner.is_tangent_from(self.corners[link.corner as usize].cell)
            });
            links
        })
    }

    /// Every link between corners that can be walked while `closed` are closed, once.
    #[cfg(feature = "app")]
    pub fn graph<'a>(&'a self, closed: &'a DoorSet) -> impl Iterator<Item = Segment> + 'a {
        let corners =
            (0..self.corners.len() as u32).filter(|&corner| self.is_active(corner, closed));
        let pairs =
            corners.flat_map(|from| self.links(from).iter().map(move |link| (from, link.corner)));
        pairs
            .filter(|&(from, to)| from < to && self.is_active(to, closed))
            .map(|(from, to)| {
                Segment::new(self.corners[from as usize].at, self.corners[to as usize].at)
            })
            .filter(|&leg| self.doors_across(leg, closed).next().is_none())
    }

    /// Whether a corner exists while `closed` are closed.
    pub(super) fn is_active(&self, corner: u32, closed: &DoorSet) -> bool {
        self.corners[corner as usize]
            .door
            .is_none_or(|door| closed.contains(door))
    }

    /// Those of `closed` that a walker would touch along `leg`.
    pub fn doors_across(&self, leg: Segment, closed: &DoorSet) -> impl Iterator<Item = DoorId> {
        let reach = self.radius.max(DOOR_SKIN) - TOLERANCE;
        closed.iter().filter(move |door| {
            self.doors
                .get(door.index())
                .is_some_and(|DoorLine { line, bounds }| {
                    bounds.overlaps(Bounds::of([leg.a, leg.b])) && line.gap(leg) < reach
                })
        })
    }

    /// Those of `closed` that a walker standing at `p` would touch.
    pub fn doors_at(&self, p: Point, closed: &DoorSet) -> impl Iterator<Item = DoorId> {
        self.doors_across(Segment::new(p, p), closed)
    }
}

/// A map with more corners is a large one, on which a search of the whole map is costly.
const MAX_CORNERS_OF_SMALL_MAP: usize = 4_000;
const MAX_DESTINATIONS: usize = 1_000;

/// The tolerance in comparing lengths: far more than adding up a path's legs in another order can
/// change one.
const LENGTH_SLACK: f64 = 1e-6;

impl Destination {
    /// A test of whether a corner, reached from `start` by a way of a given length, is on a
    /// shortest path. A search that skips all other corners finds the very same path.
    pub fn shortest_ways(&self, start: &PathEndpoint) -> impl Fn(u32, f64) -> bool {
        let lengths = start
            .links
            .iter()
            .map(|link| link.length + self.remaining[link.corner as usize]);
        let shortest = lengths.fold(f64::INFINITY, f64::min) + LENGTH_SLACK;
        move |corner, cost| cost + self.remaining[corner as usize] <= shortest
    }
}

fn key(p: Point) -> [u64; 2] {
    [p.x.to_bits(), p.y.to_bits()]
}

impl Router {
    /// Whether a search of the whole map is cheap.
    pub fn is_small(&self) -> bool {
        self.corners.len() <= MAX_CORNERS_OF_SMALL_MAP
    }

    /// Names the places that many paths will lead to. It changes no result. Each keeps a number for
    /// every corner, so a large map keeps none.
    pub fn expect_paths_to(&mut self, places: impl Iterator<Item = Point>) {
        if self.is_small() {
            let mut keys: Vec<[u64; 2]> = places.take(MAX_DESTINATIONS).map(key).collect();
            keys.sort_unstable();
            self.expected = keys
                .into_iter()
                .map(|key| ExpectedPlace {
                    key,
                    destination: OnceLock::new(),
                })
                .collect();
        }
    }

    /// The distances to a place that [`Self::expect_paths_to`] named. `None` for any other place.
    pub(super) fn destination(&self, at: Point) -> Option<&Destination> {
        let index = self
            .expected
            .binary_search_by_key(&key(at), |place| place.key)
            .ok()?;
        let destination = self.expected[index].destination.get_or_init(|| {
            let endpoint = self.endpoint(at)?;
            Some(Destination {
                remaining: self.distances_to_corners(&endpoint, f64::INFINITY),
                endpoint,
            })
        });
        destination.as_ref()
    }
}
