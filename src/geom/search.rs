//! A* over a [`Router`]'s corners.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::mesh::NONE;
use super::router::{PathEndpoint, TOLERANCE};
use super::{DoorId, DoorSet, Point, Router, Segment};

#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// From the start to the goal, both included.
    pub points: Vec<Point>,
}

impl Path {
    pub fn length(&self) -> f64 {
        self.legs().map(Segment::length).sum()
    }

    pub fn legs(&self) -> impl Iterator<Item = Segment> + '_ {
        self.points.windows(2).map(|pair| Segment::new(pair[0], pair[1]))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathEnd {
    Start,
    Goal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoPath {
    OffFloor(PathEnd),
    NearWall(PathEnd),
    NearDoor(PathEnd, DoorId),
    /// The closed doors on the path that would be taken if all were open.
    Locked(DoorSet),
    TooNarrow,
    Disconnected,
}

/// The corners that a search expanded, in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SearchTrace {
    pub expansions: Vec<Expansion>,
}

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
    /// Priority and cost as bits, which order like the non-negative floats that they are.
    open: BinaryHeap<Reverse<(u64, u32, u64)>>,
}

impl Frontier {
    fn new(corners: usize) -> Self {
        let open = BinaryHeap::with_capacity(64);
        Self { cost: vec![f64::INFINITY; corners], parent: vec![NONE; corners], open }
    }

    fn improves(&self, corner: u32, cost: f64) -> bool {
        cost < self.cost[corner as usize]
    }

    fn reach(&mut self, corner: u32, parent: u32, cost: f64, estimate: f64) {
        self.cost[corner as usize] = cost;
        self.parent[corner as usize] = parent;
        self.open.push(Reverse(((cost + estimate).to_bits(), corner, cost.to_bits())));
    }

    fn pop(&mut self) -> Option<(u32, f64)> {
        let mut entries = std::iter::from_fn(|| self.open.pop().map(|Reverse((_, at, cost))| (at, cost)));
        let current = entries.find(|&(corner, cost)| self.cost[corner as usize].to_bits() == cost);
        current.map(|(corner, cost)| (corner, f64::from_bits(cost)))
    }
}

impl Router {
    pub fn path(&self, from: Point, to: Point, closed: &DoorSet) -> Result<Path, NoPath> {
        self.find(from, to, closed, None)
    }

    /// [`Self::path`], with a record of how the search went.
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
            return Ok(Path { points: vec![from, to] });
        }
        let (start, goal) =
            (self.admit(from, PathEnd::Start, closed)?, self.admit(to, PathEnd::Goal, closed)?);
        let parts = |endpoint| self.free.parts_of(endpoint);
        if !parts(&start.located).any(|part| parts(&goal.located).any(|other| part == other)) {
            let joined = self.floor.part_at(from) == self.floor.part_at(to);
            return Err(if joined && self.radius > 0.0 { NoPath::TooNarrow } else { NoPath::Disconnected });
        }
        if let Some(mut path) = self.search(&start, &goal, closed, trace) {
            if start.at != from {
                path.points.insert(0, from);
            }
            path.points.extend((goal.at != to).then_some(to));
            return Ok(path);
        }
        let open = self.search(&start, &goal, &DoorSet::NONE, None).ok_or(NoPath::Disconnected)?;
        Err(NoPath::Locked(open.legs().flat_map(|leg| self.doors_across(leg, closed)).collect()))
    }

    /// Checks that a walker fits at `p`.
    fn admit(&self, p: Point, end: PathEnd, closed: &DoorSet) -> Result<PathEndpoint, NoPath> {
        let endpoint = match self.endpoint(p) {
            Some(endpoint) => endpoint,
            None if !self.floor.contains(p) => return Err(NoPath::OffFloor(end)),
            None if self.floor.clearance(p) < self.radius - TOLERANCE => return Err(NoPath::NearWall(end)),
            // Between a corner's true arc and the polygon around it.
            None => {
                let near = self.free.nearest(p).filter(|near| near.within(self.radius * 0.03 + TOLERANCE, p));
                near.and_then(|near| self.endpoint(near)).ok_or(NoPath::TooNarrow)?
            }
        };
        match self.doors_at(p, closed).next() {
            Some(door) if self.radius > 0.0 => Err(NoPath::NearDoor(end, door)),
            _ => Ok(endpoint),
        }
    }

    fn search(
        &self,
        start: &PathEndpoint,
        goal: &PathEndpoint,
        closed: &DoorSet,
        mut trace: Option<&mut SearchTrace>,
    ) -> Option<Path> {
        // A walker of no width may start or end on a closed door, and leave it by either face.
        let without_own = |closed: &DoorSet, p: Point| {
            let mut others = *closed;
            self.doors_at(p, closed).for_each(|door| others.set(door, false));
            others
        };
        let (leaving, arriving) = (without_own(closed, start.at), without_own(closed, goal.at));
        let is_clear = |a, b, closed: &DoorSet| {
            closed.is_empty() || self.doors_across(Segment::new(a, b), closed).next().is_none()
        };
        if self.free.reaches(&start.located, goal.located.at, &DoorSet::NONE)
            && is_clear(start.at, goal.at, &without_own(&leaving, goal.at))
        {
            return Some(Path { points: vec![start.at, goal.at] });
        }

        let place = |corner: u32| self.corners.get(corner as usize).map_or(start.at, |corner| corner.at);
        let mut frontier = Frontier::new(self.corners.len());
        let (mut current, mut cost) = (NONE, 0.0);
        loop {
            let (links, doors) =
                if current == NONE { (&*start.links, &leaving) } else { (self.links(current), closed) };
            for link in links {
                let (next, cost) = (link.corner, cost + link.length);
                if frontier.improves(next, cost)
                    && self.is_active(next, closed)
                    && is_clear(place(current), place(next), doors)
                {
                    frontier.reach(next, current, cost, place(next).distance(goal.at));
                }
            }
            (current, cost) = frontier.pop()?;
            let at = place(current);
            if let Some(trace) = &mut trace {
                let came_from = place(frontier.parent[current as usize]);
                trace.expansions.push(Expansion { at, came_from, cost, estimate: at.distance(goal.at) });
            }
            // From a corner in view of the goal the estimate is exact, so nothing open can do better.
            if goal.links.binary_search_by_key(&current, |link| link.corner).is_ok()
                && is_clear(at, goal.at, &arriving)
                && is_clear(at, at, closed)
            {
                break;
            }
        }
        let back =
            std::iter::successors(Some(current), |&corner| frontier.parent.get(corner as usize).copied());
        let mut points: Vec<Point> = std::iter::once(goal.at).chain(back.map(place)).collect();
        points.reverse();
        points.dedup();
        Some(Path { points })
    }

    /// The walking distance from `from` to each of `targets` with every door open; infinite if there is no way.
    pub fn distances<'a>(
        &self,
        from: &PathEndpoint,
        targets: impl Iterator<Item = &'a PathEndpoint>,
    ) -> Vec<f32> {
        let mut frontier = Frontier::new(self.corners.len());
        let mut expanding = Some((&*from.links, 0.0));
        while let Some((links, cost)) = expanding {
            for link in links {
                if frontier.improves(link.corner, cost + link.length) {
                    frontier.reach(link.corner, NONE, cost + link.length, 0.0);
                }
            }
            expanding = frontier.pop().map(|(corner, cost)| (self.links(corner), cost));
        }
        let distance = |to: &PathEndpoint| {
            if self.free.reaches(&from.located, to.located.at, &DoorSet::NONE) {
                return from.at.distance(to.at);
            }
            let ways = to.links.iter().map(|link| frontier.cost[link.corner as usize] + link.length);
            ways.fold(f64::INFINITY, f64::min)
        };
        targets.map(|to| distance(to) as f32).collect()
    }
}
