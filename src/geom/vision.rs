//! Exact vision, by triangular expansion.
//!
//! The floor is triangulated so that every wall and door is a side of a triangle. A *view* is the part of a side
//! that lies between two directions from the eye, and the first views are the sides of the eye's own triangle.
//!
//! A view that meets a wall or a closed door, or lies past the radius, ends as a [`Wedge`]. Any other goes on into the
//! triangle behind its side. If that triangle's third corner lies between the two directions, it splits the view
//! in two; if not, the view passes whole through one of the other sides. So only triangles in sight are visited.
//!
//! The method is from Bungiu, Hemmer, Hershberger, Huang and Kröller, "Efficient Computation of Visibility
//! Polygons" (2014).

use smallvec::SmallVec;

use super::grid::GridPoint;
use super::mesh::Located;
use super::{Blocker, DoorSet, Mesh, OffFloor, Point, Segment};

/// An outline's points that are this close count as one.
const SAME_POINT: f64 = 1e-9;

/// Directions of length 1 that are this close count as one.
const SAME_DIRECTION: f64 = 1e-6;

/// The part of an edge seen between two directions from the eye.
#[derive(Clone, Copy)]
pub(super) struct EdgeView {
    edge: u32,
    right: GridPoint,
    left: GridPoint,
}

/// A triangle of visible floor with its tip at the eye. Its points are relative to the eye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wedge {
    pub right: Point,
    pub left: Point,
    /// What the far side lies on; `None` where that side is out of range.
    pub ends_on: Option<Blocker>,
}

/// All that an eye sees: its wedges in order of angle, cut off at the radius.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vision {
    pub eye: Point,
    /// How far the eye sees. Infinite for unlimited vision.
    pub radius: f64,
    pub wedges: Vec<Wedge>,
}

impl Mesh {
    /// Works out all that an eye sees within `radius` while `closed` are closed.
    pub fn vision(&self, eye: Point, radius: f64, closed: &DoorSet) -> Result<Vision, OffFloor> {
        let mut vision = Vision {
            wedges: Vec::with_capacity(32),
            ..Vision::default()
        };
        self.vision_into(eye, radius, closed, &mut vision)
            .map(|()| vision)
    }

    /// Works out [`Self::vision`] in the memory of an earlier result.
    pub fn vision_into(
        &self,
        eye: Point,
        radius: f64,
        closed: &DoorSet,
        vision: &mut Vision,
    ) -> Result<(), OffFloor> {
        let start = self.locate(eye)?;
        vision.eye = eye;
        vision.radius = radius;
        let wedges = &mut vision.wedges;
        wedges.clear();
        let add = |view: EdgeView, ends_on| {
            let [a, b] = self.ends(view.edge).map(|end| end - start.at);
            wedges.push(Wedge {
                right: meet(view.right, a, b),
                left: meet(view.left, a, b),
                ends_on,
            });
        };
        self.expand(&start, radius, closed, |_| {}, add);
        Ok(())
    }

    /// Reports every visible vertex, some more than once, and every final view in order of angle.
    pub(super) fn expand(
        &self,
        start: &Located,
        radius: f64,
        closed: &DoorSet,
        mut on_vertex: impl FnMut(u32),
        mut on_end: impl FnMut(EdgeView, Option<Blocker>),
    ) {
        let eye = start.at;
        let mut open: SmallVec<[EdgeView; 32]> = SmallVec::new();
        for edge in start.triangles.iter().flat_map(|&first| first..first + 3) {
            on_vertex(self.edge(edge).vertex);
            let [right, left] = self.ends(edge).map(|end| end - eye);
            if right.cross(left) > 0 {
                open.push(EdgeView { edge, right, left });
            }
        }
        // By falling angle, since views are taken from the back.
        let lower_half = |d: GridPoint| (d.y, d.x) < (0, 0);
        open.sort_unstable_by(|a, b| {
            lower_half(b.right)
                .cmp(&lower_half(a.right))
                .then(a.right.cross(b.right).cmp(&0))
        });

        while let Some(mut view) = open.pop() {
            let ends_on = loop {
                let twin = match self.cross_edge(view.edge, closed) {
                    Ok(twin) => twin,
                    Err(blocker) => break Some(blocker),
                };
                if radius.is_finite()
                    && out_of_range(self.ends(view.edge).map(|end| end - eye), radius)
                {
                    break None;
                }
                // The triangle behind has two more sides: one from the right end to its apex, and one on to the left end.
                let to_apex = self.edge(twin).next;
                let from_apex = self.edge(to_apex).next;
                let apex = self.edge(from_apex).from - eye;
                let past_right = view.right.cross(apex);
                let before_left = apex.cross(view.left);
                // An apex on the view's very border is seen, but splitting there would leave a view of no width.
                if past_right >= 0 && before_left >= 0 {
                    on_vertex(self.edge(from_apex).vertex);
                }
                // The left part waits and the right one goes on, so that views end in order of angle.
                if past_right > 0 && before_left > 0 {
                    open.push(EdgeView {
                        edge: from_apex,
                        right: apex,
                        left: view.left,
                    });
                    view.left = apex;
                }
                view.edge = if past_right > 0 { to_apex } else { from_apex };
            };
            on_end(view, ends_on);
        }
    }
}

/// Whether all of an edge, given relative to the eye, is beyond the radius.
fn out_of_range([a, b]: [GridPoint; 2], radius: f64) -> bool {
    !Segment::new(a.approx(), b.approx())
        .nearest(Point::ZERO)
        .within(radius, Point::ZERO)
}

/// Where the ray from the origin along `direction` meets the edge from `a` to `b`.
fn meet(direction: GridPoint, a: GridPoint, b: GridPoint) -> Point {
    if direction == a || direction == b {
        return direction.approx();
    }
    let right = direction.cross(a);
    let left = direction.cross(b);
    a.approx()
        .lerp(b.approx(), right as f64 / (right - left) as f64)
}

/// A stretch of a vision's rim, relative to the eye.
enum Rim {
    Line(Point, Point),
    Arc(Point, Point),
}

impl Wedge {
    /// The wedge's far side, with the parts beyond `radius` replaced by arcs.
    fn rim(&self, radius: f64) -> SmallVec<[Rim; 3]> {
        let Self { right, left, .. } = *self;
        let on_circle = |p: Point| p.unit() * radius;
        let along = (left - right).unit();
        // Distances along the side from `right`: to the point nearest the eye, and to where the side's
        // line enters and leaves the circle.
        let foot = -right.dot(along);
        let half_chord = (radius * radius - right.cross(along) * right.cross(along))
            .max(0.0)
            .sqrt();
        let enter = foot - half_chord;
        let leave = foot + half_chord;
        let length = right.distance(left);
        let mut rim = SmallVec::new();
        if right.within(radius, Point::ZERO) && left.within(radius, Point::ZERO) {
            rim.push(Rim::Line(right, left));
        } else if enter.max(0.0) >= leave.min(length) {
            rim.push(Rim::Arc(on_circle(right), on_circle(left)));
        } else {
            let first = if enter > 0.0 {
                right + along * enter
            } else {
                right
            };
            let last = if leave < length {
                right + along * leave
            } else {
                left
            };
            if enter > 0.0 {
                rim.push(Rim::Arc(on_circle(right), first));
            }
            rim.push(Rim::Line(first, last));
            if leave < length {
                rim.push(Rim::Arc(last, on_circle(left)));
            }
        }
        rim
    }
}

impl Vision {
    /// The visible area, with true arcs.
    pub fn area(&self) -> f64 {
        let doubled = self
            .wedges
            .iter()
            .flat_map(|wedge| wedge.rim(self.radius))
            .map(|rim| match rim {
                Rim::Line(a, b) => a.cross(b),
                Rim::Arc(a, b) => a.angle_to(b).abs() * self.radius * self.radius,
            });
        doubled.sum::<f64>() / 2.0
    }

    /// The visible polygon. Arcs get a vertex at least every `arc_step` radians.
    pub fn outline(&self, arc_step: f64) -> Vec<Point> {
        let mut outline = Vec::with_capacity(self.wedges.len() * 4);
        self.outline_into(arc_step, &mut outline);
        outline
    }

    /// Works out [`Self::outline`] in the memory of an earlier result.
    pub fn outline_into(&self, arc_step: f64, outline: &mut Vec<Point>) {
        outline.clear();
        let mut push = |p: Point| {
            if outline
                .last()
                .is_none_or(|last| !last.within(SAME_POINT, self.eye + p))
            {
                outline.push(self.eye + p);
            }
        };
        for (wedge, next) in self.wedges.iter().zip(self.wedges.iter().cycle().skip(1)) {
            for rim in wedge.rim(self.radius) {
                let (Rim::Line(a, b) | Rim::Arc(a, b)) = rim;
                push(a);
                if matches!(rim, Rim::Arc(..)) {
                    let turn = a.angle_to(b).abs();
                    let steps = (turn / arc_step).ceil().max(1.0);
                    let step = Point::from_angle(turn / steps);
                    let mut p = a;
                    for _ in 1..steps as u32 {
                        p = p * step.x + p.perp() * step.y;
                        push(p);
                    }
                }
                push(b);
            }
            // An eye on a wall has directions in which it sees nothing.
            if !wedge.left.unit().within(SAME_DIRECTION, next.right.unit()) {
                push(Point::ZERO);
            }
        }
        if outline.len() > 1
            && outline
                .last()
                .is_some_and(|last| last.within(SAME_POINT, outline[0]))
        {
            outline.pop();
        }
    }
}
