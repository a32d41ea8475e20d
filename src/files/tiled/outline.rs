//! The outline of each shape that an object can have.

use std::f64::consts::TAU;

use super::model::{Object, Offset};
use crate::files::labelled::Outline;
use crate::geom::{Bounds, Point, pt};

/// The sides of the polygon that stands for a circle. It is a multiple of 4, so that the polygon
/// touches each side of its rectangle.
pub const ROUND_SIDES: u8 = 24;

impl Object {
    pub fn size(&self) -> Point {
        pt(self.width.unwrap_or(0.0), self.height.unwrap_or(0.0))
    }

    /// The object's rotation in degrees, clockwise, and within one turn.
    pub fn degrees(&self) -> f64 {
        let rotation = self.rotation.unwrap_or(0.0);
        if rotation.abs() > 360.0 {
            rotation % 360.0
        } else {
            rotation
        }
    }

    pub fn is_round(&self) -> bool {
        (self.ellipse || self.capsule) && self.size().x * self.size().y != 0.0
    }

    /// Takes a point from the object's own unrotated frame to its layer's.
    pub fn place(&self, p: Point) -> Point {
        pt(self.x, self.y) + p.rotated(self.degrees().to_radians())
    }

    /// The outline of an object that is no tile, in its layer's pixels. With `keeps_repeats`, a
    /// point may come twice in a row.
    pub fn outline(&self, keeps_repeats: bool) -> Outline {
        let size = self.size();
        let listed = |points: &[Offset]| points.iter().map(|p| pt(p.x, p.y)).collect::<Vec<_>>();
        let mut points = match (&self.polygon, &self.polyline) {
            (Some(points), _) | (_, Some(points)) => listed(points),
            _ if self.point => vec![Point::ZERO],
            _ if self.is_round() && self.capsule => capsule(size),
            _ if self.is_round() => (0..ROUND_SIDES)
                .map(rim)
                .map(|p| pt((p.x + 1.0) * size.x, (p.y + 1.0) * size.y) / 2.0)
                .collect(),
            _ => Bounds {
                min: Point::ZERO,
                max: size,
            }
            .corners()
            .to_vec(),
        };
        let is_kept = keeps_repeats && (self.polygon.is_some() || self.polyline.is_some());
        if !is_kept {
            points.dedup();
            if self.polyline.is_none() && points.len() > 1 && points.first() == points.last() {
                points.pop();
            }
        }
        Outline {
            is_closed: self.polyline.is_none() && (is_kept || points.len() > 2),
            points: points.into_iter().map(|p| self.place(p)).collect(),
        }
    }
}

/// A corner of the polygon that stands for the circle of radius 1.
fn rim(corner: u8) -> Point {
    Point::from_angle(TAU * f64::from(corner) / f64::from(ROUND_SIDES))
}

/// A rectangle whose shorter sides are half circles.
fn capsule(size: Point) -> Vec<Point> {
    let radius = size.x.abs().min(size.y.abs()) / 2.0;
    let [top_left, top_right, bottom_right, bottom_left] =
        Bounds::of([Point::ZERO, size]).grown(-radius).corners();
    let quarter = ROUND_SIDES / 4;
    let centres = (0..).zip([bottom_right, bottom_left, top_left, top_right]);
    let arcs = centres.flat_map(|(index, centre): (u8, Point)| {
        (index * quarter..=(index + 1) * quarter)
            .map(move |corner| (centre + rim(corner) * radius).on_grid())
    });
    arcs.collect()
}
