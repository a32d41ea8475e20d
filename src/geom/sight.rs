//! Line of sight, by walking the triangles that a line passes through.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use smallvec::{SmallVec, smallvec};

use super::grid::{GridPoint, side};
use super::mesh::{Located, NUDGE_REACH};
use super::{Blocker, DoorSet, Mesh, OffFloor, Point};

/// Whether a line of sight is clear, and if not, what it hits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sight {
    Clear,
    Blocked(Hit),
}

/// Where a line of sight is stopped, and by what.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub at: Point,
    pub by: Blocker,
}

/// Where a walk stopped: on an edge that it would cross, or at the vertex that starts the edge.
#[derive(Clone, Copy)]
struct Stop {
    edge: u32,
    at_vertex: bool,
    by: Blocker,
}

/// How a line leaves a triangle: through a side, or through the vertex that starts one.
enum Exit {
    Side(u32),
    Vertex(u32),
}

/// Edges that start at one vertex, each standing for its triangle's corner there.
type Corners = SmallVec<[u32; 2]>;

/// The corners at a vertex that can be reached from one of them without crossing anything.
struct AroundVertex {
    corners: SmallVec<[u32; 12]>,
    /// What ends them, or `None` if they go all the way round.
    ended_by: Option<Blocker>,
}

impl Mesh {
    /// Whether `to` can be seen from `from`. Grazing a wall is clear; a gap of no width is not.
    pub fn sight(&self, from: Point, to: Point, closed: &DoorSet) -> Result<Sight, OffFloor> {
        let start = self.locate(from)?;
        let target = self
            .locate(to)
            .map_or(GridPoint::snap(to), |located| located.at);
        Ok(self.first_hit(&start, target, closed))
    }

    /// Follows a line from a located point to `target`, and finds where it is stopped.
    pub(super) fn first_hit(&self, start: &Located, target: GridPoint, closed: &DoorSet) -> Sight {
        let from = start.at.approx();
        // From a point that several triangles share, the one that lets the line go furthest counts.
        let mut furthest: Option<Hit> = None;
        for &triangle in &start.triangles {
            let Err(stop) = self.walk(triangle, start.at, target, closed) else {
                return Sight::Clear;
            };
            let hit = Hit {
                at: self.stop_point(stop, start.at, target),
                by: stop.by,
            };
            if furthest.is_none_or(|other| hit.at.distance(from) > other.at.distance(from)) {
                furthest = Some(hit);
            }
        }
        furthest.map_or(Sight::Clear, Sight::Blocked)
    }

    /// [`Self::sight`] as a yes or no. Nothing off the floor sees or is seen.
    pub fn sees(&self, from: Point, to: Point, closed: &DoorSet) -> bool {
        self.locate(from)
            .is_ok_and(|eye| self.sees_from(&eye, to, closed))
    }

    /// [`Self::sees`], for an eye that looks at several points. The eye must have been located on this mesh.
    pub fn sees_from(&self, eye: &Located, to: Point, closed: &DoorSet) -> bool {
        if !(to.x.is_finite() && to.y.is_finite()) {
            return false;
        }
        // Locating the target costs as much as the walk, and only matters if that would nudge it.
        if let [triangle] = eye.triangles[..] {
            let target = GridPoint::snap(to);
            match self.walk(triangle, eye.at, target, closed) {
                Ok(()) => return true,
                Err(stop) if self.stops_any_nudge(stop, eye.at, target) => return false,
                Err(_) => {}
            }
        }
        self.locate(to)
            .is_ok_and(|end| self.reaches(eye, end.at, closed))
    }

    /// Whether the line would cross the edge that stopped it even if its target were nudged.
    fn stops_any_nudge(&self, stop: Stop, from: GridPoint, to: GridPoint) -> bool {
        let is_far_from_line = |a: GridPoint, b: GridPoint, p: GridPoint| {
            let along = b - a;
            side(a, b, p).abs() > NUDGE_REACH * i128::from(along.x.abs() + along.y.abs())
        };
        let [a, b] = self.ends(stop.edge);
        !stop.at_vertex
            && is_far_from_line(a, b, to)
            && is_far_from_line(from, to, a)
            && is_far_from_line(from, to, b)
    }

    /// Whether the line from a located point to `to` is clear.
    pub(super) fn reaches(&self, start: &Located, to: GridPoint, closed: &DoorSet) -> bool {
        start
            .triangles
            .iter()
            .any(|&triangle| self.walk(triangle, start.at, to, closed).is_ok())
    }

    /// Follows a line from triangle to triangle until it arrives or is stopped. `triangle` is the
    /// first edge of one that holds `from`.
    fn walk(
        &self,
        triangle: u32,
        from: GridPoint,
        to: GridPoint,
        closed: &DoorSet,
    ) -> Result<(), Stop> {
        if from == to {
            return Ok(());
        }
        let direction = to - from;
        let mut exit = self.first_exit(triangle, from, direction);
        loop {
            exit = match exit {
                Exit::Side(edge) => {
                    let [right, left] = self.ends(edge);
                    // The target is on this side of the exit, so the line ends in this triangle.
                    if side(right, left, to) >= 0 {
                        return Ok(());
                    }
                    let twin = self.cross_edge(edge, closed).map_err(|by| Stop {
                        edge,
                        at_vertex: false,
                        by,
                    })?;
                    let to_apex = self.edge(twin).next;
                    let from_apex = self.edge(to_apex).next;
                    // The apex is the far vertex of the triangle that is entered; the line passes on one side of it.
                    match direction.cross(self.edge(from_apex).from - from) {
                        1.. => Exit::Side(to_apex),
                        0 => Exit::Vertex(from_apex),
                        _ => Exit::Side(from_apex),
                    }
                }
                Exit::Vertex(edge) => match self.pass_vertices(edge, to, direction, closed)? {
                    Some(edge) => Exit::Side(edge),
                    None => return Ok(()),
                },
            };
        }
    }

    /// Finds how a line leaves the triangle that it starts in.
    #[inline]
    fn first_exit(&self, first: u32, from: GridPoint, direction: GridPoint) -> Exit {
        let corners = &self.edges.as_chunks::<3>().0[first as usize / 3];
        let offset = |corner: u32| corners[corner as usize].from - from;
        let sides = [0, 1, 2].map(|corner| direction.cross(offset(corner)));
        if let Some(corner) =
            (0..3).find(|&corner| sides[corner] < 0 && sides[(corner + 1) % 3] > 0)
        {
            return Exit::Side(first + corner as u32);
        }
        let on_line = (0..3).filter(|&corner| sides[corner as usize] == 0);
        Exit::Vertex(
            first
                + on_line
                    .max_by_key(|&corner| direction.dot(offset(corner)))
                    .unwrap_or(0),
        )
    }

    /// Follows a line that runs exactly through vertices until it ends (`None`) or heads for a side.
    ///
    /// Along a closed door the line may be on either face, so both are followed together.
    #[cold]
    fn pass_vertices(
        &self,
        corner: u32,
        to: GridPoint,
        direction: GridPoint,
        closed: &DoorSet,
    ) -> Result<Option<u32>, Stop> {
        let mut corners: Corners = smallvec![corner];
        loop {
            let vertex = self.edge(corners[0]).from;
            if direction.dot(to - vertex) <= 0 {
                return Ok(None);
            }
            let mut onward = Corners::new();
            let mut blocker = None;
            for &corner in &corners {
                let around = self.around_vertex(corner, closed);
                blocker = blocker.or(around.ended_by);
                for edge in around.corners {
                    let far = self.edge(edge).next;
                    let back = self.previous(edge);
                    let right = (self.edge(far).from - vertex).cross(direction);
                    let left = direction.cross(self.edge(back).from - vertex);
                    match (right, left) {
                        (1.., 1..) => return Ok(Some(far)),
                        (0, 1..) if !onward.contains(&far) => onward.push(far),
                        (1.., 0) if !onward.contains(&back) => onward.push(back),
                        _ => {}
                    }
                }
            }
            if onward.is_empty() {
                // Corners that nothing ends go all the way round, so they would have held the direction.
                return blocker.map_or(Ok(None), |by| {
                    Err(Stop {
                        edge: corners[0],
                        at_vertex: true,
                        by,
                    })
                });
            }
            corners = onward;
        }
    }

    /// Turns round a vertex both ways from a corner, until a wall or a closed door ends each way. A
    /// door is named before a wall, since opening it would change the answer.
    fn around_vertex(&self, corner: u32, closed: &DoorSet) -> AroundVertex {
        let mut corners = smallvec![corner];
        let mut edge = corner;
        let left_end = loop {
            match self.cross_edge(self.previous(edge), closed) {
                Ok(twin) if twin == corner => {
                    return AroundVertex {
                        corners,
                        ended_by: None,
                    };
                }
                Ok(twin) => edge = twin,
                Err(by) => break by,
            }
            corners.push(edge);
        };
        edge = corner;
        loop {
            match self.cross_edge(edge, closed) {
                Ok(twin) => edge = self.edge(twin).next,
                Err(door @ Blocker::Door(_)) => {
                    return AroundVertex {
                        corners,
                        ended_by: Some(door),
                    };
                }
                Err(_) => {
                    return AroundVertex {
                        corners,
                        ended_by: Some(left_end),
                    };
                }
            }
            corners.push(edge);
        }
    }

    /// The point at which a line meets what stopped it.
    fn stop_point(&self, stop: Stop, from: GridPoint, to: GridPoint) -> Point {
        let [a, b] = self.ends(stop.edge);
        if stop.at_vertex {
            return a.point();
        }
        let right = side(from, to, a);
        let left = side(from, to, b);
        GridPoint::snap(
            a.point()
                .lerp(b.point(), right as f64 / (right - left) as f64),
        )
        .point()
    }
}
