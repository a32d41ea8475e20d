//! Sampled vision, as many engines do it: rays at a fixed step, and more beside each corner.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::f64::consts::TAU;

use super::grid::GridPoint;
use super::{Blocker, DoorSet, EdgeSource, Mesh, OffFloor, Point, Region, Sight, Vision};

/// One ray of sampled vision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Radians from the x axis toward the y axis, in `0..TAU`.
    pub angle: f64,
    pub end: Point,
    /// What stopped the ray, or `None` if it reached the radius.
    pub hit: Option<Blocker>,
    /// Whether it was cast beside a corner rather than at a regular step.
    pub at_corner: bool,
}

/// Sampled vision: the rays that were cast from one eye.
#[derive(Clone, Debug, PartialEq)]
pub struct Fan {
    pub eye: Point,
    /// The rays, in order of angle.
    pub rays: Vec<Ray>,
}

/// Where a ray is to be cast.
struct Aim {
    angle: f64,
    at_corner: bool,
}

/// Keeps a step that divides the circle but for rounding from getting one ray too many.
const STEP_SLACK: f64 = 1e-9;

/// Degrees between the vertices of the exact arcs that a fan is compared with.
const EXACT_ARC_STEP: f64 = 0.25;

impl Mesh {
    /// Casts a ray every `step` radians, and one `corner_offset` to each side of every corner in
    /// view. An offset of zero casts no corner rays.
    pub fn sampled_fan(
        &self,
        eye: Point,
        radius: f64,
        closed: &DoorSet,
        step: f64,
        corner_offset: f64,
    ) -> Result<Fan, OffFloor> {
        let start = self.locate(eye)?;
        let regular = (TAU / step - STEP_SLACK).ceil() as u32;
        let mut aims: Vec<Aim> = (0..regular)
            .map(|ray| Aim {
                angle: f64::from(ray) * step,
                at_corner: false,
            })
            .collect();
        if corner_offset > 0.0 {
            let mut corners = Vec::new();
            self.expand(
                &start,
                radius,
                closed,
                |vertex| corners.push(vertex),
                |_, _| {},
            );
            corners.sort_unstable();
            corners.dedup();
            let offsets = corners
                .into_iter()
                .map(|vertex| self.vertices[vertex as usize].point() - eye);
            for corner in
                offsets.filter(|&offset| offset != Point::ZERO && offset.length() <= radius)
            {
                for by in [-corner_offset, corner_offset] {
                    aims.push(Aim {
                        angle: (corner.angle() + by).rem_euclid(TAU),
                        at_corner: true,
                    });
                }
            }
            aims.sort_by(|a, b| a.angle.total_cmp(&b.angle));
        }
        let rays = aims.into_iter().map(|Aim { angle, at_corner }| {
            let tip = eye + Point::from_angle(angle) * radius;
            match self.first_hit(&start, GridPoint::snap(tip), closed) {
                Sight::Clear => Ray {
                    angle,
                    end: tip,
                    hit: None,
                    at_corner,
                },
                Sight::Blocked(hit) => Ray {
                    angle,
                    end: hit.at,
                    hit: Some(hit.by),
                    at_corner,
                },
            }
        });
        Ok(Fan {
            eye,
            rays: rays.collect(),
        })
    }
}

impl Fan {
    /// The polygon through the ends of the rays.
    pub fn outline(&self) -> Vec<Point> {
        self.rays.iter().map(|ray| ray.end).collect()
    }

    /// What the fan lights that the eye cannot see, and what it leaves dark that the eye can.
    pub fn errors(&self, exact: &Vision) -> [Region; 2] {
        let sampled = Region::polygon(&self.outline(), EdgeSource::default());
        let exact = Region::polygon(
            &exact.outline(EXACT_ARC_STEP.to_radians()),
            EdgeSource::default(),
        );
        [sampled.minus(&exact), exact.minus(&sampled)]
    }
}
