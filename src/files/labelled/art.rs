//! Where a map's own images lie on it.

use std::path::Path;
use std::sync::Arc;

use crate::geom::{Bounds, Point};
use crate::map::Rgb;

/// Takes the unit square to a parallelogram.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Where (0, 0) goes.
    pub origin: Point,
    /// From there to where (1, 0) goes, and to where (0, 1) does.
    pub across: Point,
    pub down: Point,
}

impl Placement {
    /// The placement that moves points as `place` does, which must be an affine map.
    pub fn of(place: impl Fn(Point) -> Point) -> Self {
        let origin = place(Point::ZERO);
        Self {
            origin,
            across: place(Point::new(1.0, 0.0)) - origin,
            down: place(Point::new(0.0, 1.0)) - origin,
        }
    }

    /// The placement onto a rectangle, whose size may be negative.
    pub fn onto(Bounds { min, max }: Bounds) -> Self {
        Self {
            origin: min,
            across: Point::new(max.x - min.x, 0.0),
            down: Point::new(0.0, max.y - min.y),
        }
    }

    pub fn place(self, share: Point) -> Point {
        self.origin + self.across * share.x + self.down * share.y
    }
}

/// A part of an image, laid on the map.
#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    pub image: Arc<Path>,
    /// The part of the image, in its pixels. With none it is the whole image, and the placement is
    /// that of its first pixel.
    pub source: Option<Bounds>,
    pub placement: Placement,
    pub opacity: f64,
    /// The colour in the image that stands for nothing.
    pub clear_color: Option<Rgb>,
}

/// One step in drawing a map.
#[derive(Clone, Debug, PartialEq)]
pub enum Art {
    /// The tiles of the grid with this index.
    Grid(usize),
    Stamp(Stamp),
}
