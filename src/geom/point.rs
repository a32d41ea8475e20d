//! Points, segments, boxes and rings, in floating point.

use std::ops::{Add, Div, Mul, Neg, Sub};

use serde::{Deserialize, Serialize};

/// No coordinate of a map or a query lies further than this from the origin.
pub const MAX_COORDINATE: f64 = 100_000.0;

/// The grid on which geometry is exact. It is decimal, so that a point typed on a slanted wall is
/// exactly on it. At the coordinate limit a grid value is still a whole `f64`, and a cross product
/// fits an `i128`.
pub(super) const CELLS_PER_UNIT: f64 = 1e9;

/// A place or a direction in world units. `y` grows downward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "[f64; 2]", into = "[f64; 2]")]
pub struct Point {
    /// Units to the right of the origin.
    pub x: f64,
    /// Units below the origin.
    pub y: f64,
}

/// Shorthand for a [`Point`].
pub const fn pt(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub(crate) const ZERO: Self = pt(0.0, 0.0);

    /// The point at `x`, `y`.
    pub const fn new(x: f64, y: f64) -> Self {
        pt(x, y)
    }

    /// The straight-line distance to `other`.
    pub fn distance(self, other: Self) -> f64 {
        (other - self).length()
    }

    pub(crate) fn from_angle(radians: f64) -> Self {
        let (sin, cos) = libm::sincos(radians);
        pt(cos, sin)
    }

    pub(crate) fn angle(self) -> f64 {
        libm::atan2(self.y, self.x)
    }

    /// The signed turn from this direction to `other`, in radians.
    pub(crate) fn angle_to(self, other: Self) -> f64 {
        libm::atan2(self.cross(other), self.dot(other))
    }

    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub(crate) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub(crate) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub(crate) fn within(self, range: f64, of: Self) -> bool {
        (of - self).dot(of - self) <= range * range
    }

    /// The same direction at length 1. Zero stays zero.
    pub(crate) fn unit(self) -> Self {
        let length = self.length();
        if length > 0.0 { self / length } else { self }
    }

    /// A quarter turn toward the side that [`Self::cross`] counts as positive.
    pub(crate) fn perp(self) -> Self {
        pt(-self.y, self.x)
    }

    pub(crate) fn rotated(self, radians: f64) -> Self {
        let turn = Self::from_angle(radians);
        self * turn.x + self.perp() * turn.y
    }

    pub(crate) fn lerp(self, to: Self, t: f64) -> Self {
        self + (to - self) * t
    }

    /// The nearest point whose coordinates are whole multiples of `1 / per_unit`.
    pub(crate) fn rounded(self, per_unit: f64) -> Self {
        // Adding zero turns -0.0 into 0.0, which files and tables would otherwise show.
        pt((self.x * per_unit).round() / per_unit + 0.0, (self.y * per_unit).round() / per_unit + 0.0)
    }

    /// Drops the rounding noise below the grid on which geometry is exact.
    pub(crate) fn on_grid(self) -> Self {
        self.rounded(CELLS_PER_UNIT)
    }

    /// The nearest point that a map may hold.
    pub(crate) fn limited(self) -> Self {
        pt(self.x.clamp(-MAX_COORDINATE, MAX_COORDINATE), self.y.clamp(-MAX_COORDINATE, MAX_COORDINATE))
    }
}

impl TryFrom<[f64; 2]> for Point {
    type Error = String;

    fn try_from([x, y]: [f64; 2]) -> Result<Self, String> {
        if !x.is_finite() || !y.is_finite() {
            Err(format!("({x}, {y}) is not a place: coordinates must be finite numbers"))
        } else if x.abs().max(y.abs()) > MAX_COORDINATE {
            Err(format!("({x}, {y}) is past the coordinate limit of 100,000 units from the origin"))
        } else {
            Ok(pt(x, y))
        }
    }
}

impl From<Point> for [f64; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        pt(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        pt(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Point {
    type Output = Self;
    fn neg(self) -> Self {
        pt(-self.x, -self.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        pt(self.x * factor, self.y * factor)
    }
}

impl Div<f64> for Point {
    type Output = Self;
    fn div(self, divisor: f64) -> Self {
        pt(self.x / divisor, self.y / divisor)
    }
}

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
        let straddles = |s: Self, t: Self| (s.b - s.a).cross(t.a - s.a) * (s.b - s.a).cross(t.b - s.a) < 0.0;
        if straddles(self, other) && straddles(other, self) {
            return 0.0;
        }
        let ours = self.distance(other.a).min(self.distance(other.b));
        ours.min(other.distance(self.a)).min(other.distance(self.b))
    }
}

/// An axis-aligned box. [`Self::EMPTY`] has `min` above `max` and contains nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: pt(f64::MAX, f64::MAX), max: pt(f64::MIN, f64::MIN) };

    pub fn of(points: impl IntoIterator<Item = Point>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, p| Self {
            min: pt(bounds.min.x.min(p.x), bounds.min.y.min(p.y)),
            max: pt(bounds.max.x.max(p.x), bounds.max.y.max(p.y)),
        })
    }

    pub fn is_empty(self) -> bool {
        self.min.x > self.max.x || self.min.y > self.max.y
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: pt(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            max: pt(self.max.x.min(other.max.x), self.max.y.min(other.max.y)),
        }
    }

    pub fn size(self) -> Point {
        pt((self.max.x - self.min.x).max(0.0), (self.max.y - self.min.y).max(0.0))
    }

    pub fn center(self) -> Point {
        self.min * 0.5 + self.max * 0.5
    }

    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min - pt(by, by), max: self.max + pt(by, by) }
    }

    pub fn contains(self, p: Point) -> bool {
        self.min.x <= p.x && p.x <= self.max.x && self.min.y <= p.y && p.y <= self.max.y
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }

    pub fn clamp(self, p: Point) -> Point {
        pt(p.x.min(self.max.x).max(self.min.x), p.y.min(self.max.y).max(self.min.y))
    }

    pub fn corners(self) -> [Point; 4] {
        [self.min, pt(self.max.x, self.min.y), self.max, pt(self.min.x, self.max.y)]
    }
}

/// The sides of a closed ring, the closing one last.
pub fn ring_edges(ring: &[Point]) -> impl Iterator<Item = Segment> + '_ {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&a, &b)| Segment { a, b })
}

/// Whether `p` is inside a ring of either winding.
pub fn ring_contains(ring: &[Point], p: Point) -> bool {
    let passes_right_of_p = |Segment { a, b }: &Segment| {
        (a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    ring_edges(ring).filter(passes_right_of_p).count() % 2 == 1
}
