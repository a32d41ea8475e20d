//! Points and directions, in floating point.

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

    /// The direction in radians, from the x axis toward the y axis.
    #[cfg(any(feature = "paint", test))]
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

    /// Whether this point is at most `range` from `of`.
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

    /// The point with `x` and `y` swapped.
    #[cfg(feature = "paint")]
    pub(crate) fn transposed(self) -> Self {
        pt(self.y, self.x)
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
        pt(
            (self.x * per_unit).round() / per_unit + 0.0,
            (self.y * per_unit).round() / per_unit + 0.0,
        )
    }

    /// Drops the rounding noise below the grid on which geometry is exact.
    #[cfg(any(feature = "app", test))]
    pub(crate) fn on_grid(self) -> Self {
        self.rounded(CELLS_PER_UNIT)
    }

    /// The nearest point that a map may hold.
    pub(crate) fn limited(self) -> Self {
        pt(
            self.x.clamp(-MAX_COORDINATE, MAX_COORDINATE),
            self.y.clamp(-MAX_COORDINATE, MAX_COORDINATE),
        )
    }
}

/// Why two numbers are not a usable [`Point`].
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum PointError {
    /// A coordinate is NaN or infinite.
    #[error("({0}, {1}) is not a place: coordinates must be finite numbers")]
    NotFinite(f64, f64),
    /// A coordinate is more than 100,000 units from the origin.
    #[error("({0}, {1}) is past the coordinate limit of 100,000 units from the origin")]
    TooFar(f64, f64),
}

impl TryFrom<[f64; 2]> for Point {
    type Error = PointError;

    fn try_from([x, y]: [f64; 2]) -> Result<Self, PointError> {
        if !x.is_finite() || !y.is_finite() {
            Err(PointError::NotFinite(x, y))
        } else if x.abs().max(y.abs()) > MAX_COORDINATE {
            Err(PointError::TooFar(x, y))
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
