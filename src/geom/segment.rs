//! Straight lines between two points, in floating point.

use super::Point;

/// A straight line from `a` to `b`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    pub a: Point,
    pub b: Point,
}

impl Segment {
    pub fn new(a: Point, b: Point) -> Self {
        Self { a, b }
    }

    pub fn middle(self) -> Point {
        self.a.lerp(self.b, 0.5)
    }

    pub fn length(self) -> f64 {
        self.a.distance(self.b)
    }

    /// The direction from `a` to `b`, at length 1. Zero for a segment of no length.
    pub fn direction(self) -> Point {
        (self.b - self.a).unit()
    }

    /// The segment with `x` and `y` swapped.
    #[cfg(feature = "paint")]
    pub fn transposed(self) -> Self {
        Self::new(self.a.transposed(), self.b.transposed())
    }

    /// Where it crosses the horizontal line at `y`. An end that is on the line counts as above it.
    pub fn x_at(self, y: f64) -> Option<f64> {
        let Self { a, b } = self;
        ((a.y > y) != (b.y > y)).then(|| a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x))
    }

    /// The point of the segment that is nearest to `to`.
    pub fn nearest(self, to: Point) -> Point {
        let along = self.b - self.a;
        let reach = (to - self.a).dot(along);
        if reach <= 0.0 {
            self.a
        } else if reach >= along.dot(along) {
            self.b
        } else {
            self.a + along * (reach / along.dot(along))
        }
    }

    pub fn distance(self, to: Point) -> f64 {
        self.nearest(to).distance(to)
    }

    /// The smallest distance between the two segments: zero if they cross.
    pub fn gap(self, other: Self) -> f64 {
        let straddles =
            |s: Self, t: Self| (s.b - s.a).cross(t.a - s.a) * (s.b - s.a).cross(t.b - s.a) < 0.0;
        if straddles(self, other) && straddles(other, self) {
            return 0.0;
        }
        let ours = self.distance(other.a).min(self.distance(other.b));
        ours.min(other.distance(self.a)).min(other.distance(self.b))
    }
}
