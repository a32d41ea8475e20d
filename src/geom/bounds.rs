//! Boxes whose sides run along the axes.

use super::{Point, pt};

/// An axis-aligned box. [`Self::EMPTY`] has `min` above `max` and contains nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub const EMPTY: Self = Self {
        min: pt(f64::MAX, f64::MAX),
        max: pt(f64::MIN, f64::MIN),
    };

    /// The smallest box that holds the points.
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
        pt(
            (self.max.x - self.min.x).max(0.0),
            (self.max.y - self.min.y).max(0.0),
        )
    }

    pub fn center(self) -> Point {
        self.min * 0.5 + self.max * 0.5
    }

    /// The box with each side moved outward by `by`, or inward if that is negative.
    pub fn grown(self, by: f64) -> Self {
        Self {
            min: self.min - pt(by, by),
            max: self.max + pt(by, by),
        }
    }

    pub fn contains(self, p: Point) -> bool {
        self.min.x <= p.x && p.x <= self.max.x && self.min.y <= p.y && p.y <= self.max.y
    }

    /// Whether two boxes share a point. Touching counts.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }

    /// The point of the box that is nearest to `p`.
    pub fn clamp(self, p: Point) -> Point {
        pt(
            p.x.min(self.max.x).max(self.min.x),
            p.y.min(self.max.y).max(self.min.y),
        )
    }

    /// The four corners, clockwise on screen from the top left.
    pub fn corners(self) -> [Point; 4] {
        [
            self.min,
            pt(self.max.x, self.min.y),
            self.max,
            pt(self.min.x, self.max.y),
        ]
    }
}
