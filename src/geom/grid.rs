//! The fixed integer grid on which all geometric decisions are exact.

use std::ops::Sub;

use super::point::{CELLS_PER_UNIT, Point, pt};

/// Keeps wild query points within the range where the arithmetic is exact.
const MAX_CELL_COORDINATE: f64 = 4e15;

/// A point or an offset in whole cells of the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct GridPoint {
    pub x: i64,
    pub y: i64,
}

impl GridPoint {
    /// The grid point nearest to `p`.
    pub fn snap(p: Point) -> Self {
        // The cast truncates; `round` would be a library call on the hottest path.
        let cell = |v: f64| {
            ((v * CELLS_PER_UNIT).clamp(-MAX_CELL_COORDINATE, MAX_CELL_COORDINATE)
                + 0.5_f64.copysign(v)) as i64
        };
        Self {
            x: cell(p.x),
            y: cell(p.y),
        }
    }

    /// The same place in world units.
    pub fn point(self) -> Point {
        pt(
            self.x as f64 / CELLS_PER_UNIT,
            self.y as f64 / CELLS_PER_UNIT,
        )
    }

    /// Like [`Self::point`] but for a last-digit error, without the division.
    pub fn approx(self) -> Point {
        pt(self.x as f64, self.y as f64) * (1.0 / CELLS_PER_UNIT)
    }

    /// The exact cross product. Positive when `other` points to the left of `self`, "left" being
    /// the floor's side of a wall.
    pub fn cross(self, other: Self) -> i128 {
        i128::from(self.x) * i128::from(other.y) - i128::from(self.y) * i128::from(other.x)
    }

    pub fn dot(self, other: Self) -> i128 {
        i128::from(self.x) * i128::from(other.x) + i128::from(self.y) * i128::from(other.y)
    }
}

impl Sub for GridPoint {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self {
            x: self.x - other.x,
            y: self.y - other.y,
        }
    }
}

/// Which side of the line from `a` to `b` a point is on: positive to the left, and zero on it.
pub fn side(a: GridPoint, b: GridPoint, p: GridPoint) -> i128 {
    (b - a).cross(p - a)
}

/// Where two segments cross, if each has its ends strictly on both sides of the other.
pub fn crossing([a, b]: [GridPoint; 2], [c, d]: [GridPoint; 2]) -> Option<GridPoint> {
    let from_a = side(c, d, a);
    let from_b = side(c, d, b);
    let crosses = from_a.signum() * from_b.signum() < 0
        && side(a, b, c).signum() * side(a, b, d).signum() < 0;
    crosses.then(|| {
        let t = from_a as f64 / (from_a - from_b) as f64;
        let along = |from: i64, to: i64| from + ((to - from) as f64 * t).round() as i64;
        GridPoint {
            x: along(a.x, b.x),
            y: along(a.y, b.y),
        }
    })
}
