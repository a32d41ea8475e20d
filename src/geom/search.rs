//! Shortest paths, by A* (Hart, Nilsson and Raphael, 1968) over a [`Router`]'s corners.
//!
//! The search always goes on from the open corner c with the least f(c) = g(c) + h(c). Here g is the length of the
//! shortest way to c that has been found, and h the straight distance from c to the goal. No way is shorter than
//! h, so the first corner to be expanded that has a clear line to the goal lies on a shortest path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::half_edge::NONE;
use super::router::{CornerLink, PathEndpoint, TOLERANCE};
use super::{DoorId, DoorSet, Point, Router, Segment};

/// A way to walk, as straight legs.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// The points from the start to the goal, both included.
    pub points: Vec<Point>,
}

impl Path {
    pub fn length(&self) -> f64 {
        self.legs().map(Segment::length).sum()
    }

    pub fn legs(&self) -> impl Iterator<Item = Segment> + '_ {
        self.points
            .windows(2)
            .map(|pair| Segment::new(pair[0], pair[1]))
    }
}

/// The start or the goal of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathEnd {
    Start,
    Goal,
}

/// Why there is no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoPath {
    OffFloor(PathEnd),
    NearWall(PathEnd),
    NearDoor(PathEnd, DoorId),
    /// Closed doors bar every way. These are the ones on the path that would be taken if all were
    /// open.
    Locked(DoorSet),
    TooNarrow,
    Disconnected,
}

/// The corners that a search expanded, in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SearchTrace {
    pub expansions: Vec<Expansion>,
}

/// One step of a search: a corner that was taken from the frontier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Expansion {
    pub at: Point,
    pub came_from: Point,
    /// The length of the best way here.
    pub cost: f64,
    /// The straight line from here to the goal.
    pub estimate: f64,
}

/// The best known ways to each corner, and the corners still to expand.
struct Frontier {
    cost: Vec<f64>,
    parent: Vec<u32>,
    /// Whether each corner's best way has been taken from `open`. Its older entries there are then out of date.
    is_taken: Vec<bool>,
    open: BinaryHeap<Reverse<OpenCorner>>,
}

/// A corner in the queue: the bits of its priority, which order as it does since it is not negative,
/// and below them its index. One number compares faster than two.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct OpenCorner(u128);

/// A corner, with the length of the shortest way to it.
struct Reached {
    corner: u32,
    cost: f64,
}

/// How far the polygon around a corner may lie outside the true arc, as a share of the radius.
const ARC_EXCESS: f64 = 0.03;

impl Frontier {
    fn new(corners: usize) -> Self {
        let open = BinaryHeap::with_capacity(64);
        Self {
            cost: vec![f64::INFINITY; corners],
            parent: vec![NONE; corners],
            is_taken: vec![false; corners],
            open,
        }
    }

    fn improves(&self, corner: u32, cost: f64) -> bool {
        cost < self.cost[corner as usize]
    }

    fn reach(&mut self, corner: u32, parent: u32, cost: f64, estimate: f64) {
        self.cost[corner as usize] = cost;
        self.parent[corner as usize] = parent;
        self.is_taken[corner as usize] = false;
        let priority = u128::from((cost + estimate).to_bits());
        self.open
            .push(Reverse(OpenCorner(priority << 64 | u128::from(corner))));
    }

    /// Follows every link from a place that is `cost` away, with no goal to aim for.
    fn follow(&mut self, links: &[CornerLink], cost: f64) {
        for link in links {
            if self.improves(link.corner, cost + link.length) {
                self.reach(link.corner, NONE, cost + link.length, 0.0);
            }
        }
    }

    /// Takes the open corner with the lowest priority value.
    fn pop(&mut self) -> Option<Reached> {
        while let Some(Reverse(OpenCorner(entry))) = self.open.pop() {
            let corner = entry as u32;
            if !std::mem::replace(&mut self.is_taken[corner as usize], true) {
                return Some(Reached {
                    corner,
                    cost: self.cost[corner as usize],
                });
            }
        }
        None
    }
}

impl Router {
    /// Finds the shortest path while `closed` are closed, or says why there is none.
    pub fn path(&self, from: Point, to: Point, closed: &DoorSet) -> Result<Path, NoPath> {
        self.find(from, to, closed, None)
    }

    /// [`Self::path`], with a record of how the search went.
    #[cfg(feature = "app")]
    pub fn traced_path(
        &self,
        from: Point,
        to: Point,
        closed: &DoorSet,
    ) -> (Result<Path, NoPath>, SearchTrace) {
        let mut trace = SearchTrace::default();
        (self.find(from, to, closed, Some(&mut trace)), trace)
    }

    fn find(
        &self,
        from: Point,
        to: Point,
        closed: &DoorSet,
        trace: Option<&mut SearchTrace>,
    ) -> Result<Path, NoPath> {
        if closed.is_empty() && self.free.sees(from, to, closed) {
            return Ok(Path {
                points: vec![from, to],
            });
        }
        // With every door open, a goal that is walked to often has its distances ready, and the
        // search can skip the corners that are on no shortest path. A trace shows the plain search.
        let start = self.admit(from, PathEnd::Start, closed)?;
        if closed.is_empty()
            && trace.is_none()
            && start.at == from
            && let Some(goal) = self.destination(to)
            && let Some(path) = self.search(
                &start,
                &goal.endpoint,
                closed,
                goal.shortest_ways(&start),
                None,
            )
        {
            return Ok(path);
        }
        let goal = self.admit(to, PathEnd::Goal, closed)?;
        let parts = |endpoint| self.free.parts_of(endpoint);
        if !parts(&start.located).any(|part| parts(&goal.located).any(|other| part == other)) {
            let joined = self.floor.part_at(from) == self.floor.part_at(to);
            return Err(if joined && self.radius > 0.0 {
                NoPath::TooNarrow
            } else {
                NoPath::Disconnected
            });
        }
        if let Some(mut path) = self.search(&start, &goal, closed, |_, _| true, trace) {
            if start.at != from {
                path.points.insert(0, from);
            }
            if goal.at != to {
                path.points.push(to);
            }
            return Ok(path);
        }
        // The ends are connected, so doors are in the way. Search again with all open to name them.
        let open = self
            .search(&start, &goal, &DoorSet::NONE, |_, _| true, None)
            .ok_or(NoPath::Disconnected)?;
        Err(NoPath::Locked(
            open.legs()
                .flat_map(|leg| self.doors_across(leg, closed))
                .collect(),
        ))
    }

    /// Checks that a walker fits at `p`.
    fn admit(&self, p: Point, end: PathEnd, closed: &DoorSet) -> Result<PathEndpoint, NoPath> {
        let endpoint = match self.endpoint(p) {
            Some(endpoint) => endpoint,
            None if !self.floor.contains(p) => return Err(NoPath::OffFloor(end)),
            None if self.floor.clearance(p) < self.radius - TOLERANCE => {
                return Err(NoPath::NearWall(end));
            }
            // Between a corner's true arc and the polygon around it.
            None => {
                let near = self
                    .free
                    .nearest(p)
                    .filter(|near| near.within(self.radius * ARC_EXCESS + TOLERANCE, p));
                near.and_then(|near| self.endpoint(near))
                    .ok_or(NoPath::TooNarrow)?
            }
        };
        match self.doors_at(p, closed).next() {
            Some(door) if self.radius > 0.0 => Err(NoPath::NearDoor(end, door)),
            _ => Ok(endpoint),
        }
    }

    /// Runs A*. It skips each corner that `is_promising` refuses, given the length of the way
    /// there.
    fn search(
        &self,
        start: &PathEndpoint,
        goal: &PathEndpoint,
        closed: &DoorSet,
        is_promising: impl Fn(u32, f64) -> bool,
        mut trace: Option<&mut SearchTrace>,
    ) -> Option<Path> {
        // A walker of no width may start or end on a closed door, and leave it by either face.
        let without_own = |closed: &DoorSet, p: Point| {
            let mut others = *closed;
            for door in self.doors_at(p, closed) {
                others.set(door, false);
            }
            others
        };
        let leaving = without_own(closed, start.at);
        let arriving = without_own(closed, goal.at);
        let is_clear = |a, b, closed: &DoorSet| {
            closed.is_empty()
                || self
                    .doors_across(Segment::new(a, b), closed)
                    .next()
                    .is_none()
        };
        if self
            .free
            .reaches(&start.located, goal.located.at, &DoorSet::NONE)
            && is_clear(start.at, goal.at, &without_own(&leaving, goal.at))
        {
            return Some(Path {
                points: vec![start.at, goal.at],
            });
        }

        let place = |corner: u32| {
            self.corners
                .get(corner as usize)
                .map_or(start.at, |corner| corner.at)
        };
        let mut frontier = Frontier::new(self.corners.len());
        // The start is no corner, and `NONE` stands for it.
        let mut current = NONE;
        let mut cost = 0.0;
        loop {
            let links = if current == NONE {
                &*start.links
            } else {
                self.links(current)
            };
            let doors = if current == NONE { &leaving } else { closed };
            for link in links {
                let next = link.corner;
                let cost = cost + link.length;
                if is_promising(next, cost)
                    && frontier.improves(next, cost)
                    && self.is_active(next, closed)
                    && is_clear(place(current), place(next), doors)
                {
                    frontier.reach(next, current, cost, place(next).distance(goal.at));
                }
            }
            let reached = frontier.pop()?;
            current = reached.corner;
            cost = reached.cost;
            let at = place(current);
            if let Some(trace) = &mut trace {
                let came_from = place(frontier.parent[current as usize]);
                trace.expansions.push(Expansion {
                    at,
                    came_from,
                    cost,
                    estimate: at.distance(goal.at),
                });
            }
            // From a corner in view of the goal the estimate is exact, so nothing open can do better.
            if goal
                .links
                .binary_search_by_key(&current, |link| link.corner)
                .is_ok()
                && is_clear(at, goal.at, &arriving)
                && is_clear(at, at, closed)
            {
                break;
            }
        }
        let back = std::iter::successors(Some(current), |&corner| {
            frontier.parent.get(corner as usize).copied()
        });
        let mut points: Vec<Point> = std::iter::once(goal.at).chain(back.map(place)).collect();
        points.reverse();
        points.dedup();
        Some(Path { points })
    }

    /// The walking distance to each corner with every door open. One above `limit` may be too long.
    pub(super) fn distances_to_corners(&self, from: &PathEndpoint, limit: f64) -> Vec<f64> {
        let mut frontier = Frontier::new(self.corners.len());
        frontier.follow(&from.links, 0.0);
        while let Some(Reached { corner, cost }) = frontier.pop()
            && cost <= limit
        {
            frontier.follow(self.links(corner), cost);
        }
        frontier.cost
    }

    /// The walking distance from `from` to each of `targets` with every door open; infinite if there is no way
    /// within `limit`.
    pub fn distances<'a>(
        &self,
        from: &PathEndpoint,
        targets: impl Iterator<Item = &'a PathEndpoint>,
        limit: f64,
    ) -> Vec<f32> {
        let to_corners = self.distances_to_corners(from, limit);
        let distance = |to: &PathEndpoint| {
            if !from.at.within(limit, to.at) {
                return f64::INFINITY;
            }
            if self
                .free
                .reaches(&from.located, to.located.at, &DoorSet::NONE)
            {
                return from.at.distance(to.at);
            }
            let ways = to
                .links
                .iter()
                .map(|link| to_corners[link.corner as usize] + link.length);
            ways.filter(|&way| way <= limit)
                .fold(f64::INFINITY, f64::min)
        };
        targets.map(|to| distance(to) as f32).collect()
    }
}
