//! A living crewmate and a dead body, in the ghost's proportions. Lengths are shares of the sprite's `size`.

use std::f32::consts::{PI, TAU};

use egui::emath::Rot2;
use egui::{Color32, Pos2, Shape, Stroke, Vec2, vec2};

use super::proportions::*;
use crate::paint::{Pen, color};

const VISOR: Color32 = color::hex(0x6FB7D9);
const BONE: Color32 = color::hex(0xF2EEE3);

/// Seconds of one bob while standing, and of two steps while walking.
pub const BOB_PERIOD: f64 = 2.0;
pub const GAIT_PERIOD: f64 = 0.42;

/// A body is this share of a living player's size.
pub const BODY_SIZE: f32 = 0.85;

/// How high a standing player is, from 0 to 1, at an angle through one bob.
pub fn bob(angle: f64) -> f64 {
    0.5 + 0.5 * angle.sin()
}

/// How high a walker is, at an angle through two steps.
pub fn gait_lift(angle: f64) -> f64 {
    0.07 * angle.cos().abs()
}

/// A crewmate's figure on the screen, with its pose.
#[derive(Clone, Copy)]
pub struct CrewmateSprite {
    pub at: Pos2,
    /// The figure's size, in points.
    pub size: f32,
    pub suit: Color32,
    /// The direction that it faces, of length 1. The figure turns to that side, and its visor
    /// toward it.
    pub facing: Vec2,
    /// Radians, clockwise.
    pub tilt: f32,
    /// The position of the legs, from -1 to 1 through a step.
    pub stride: f32,
    pub opacity: f64,
}

/// The points of an arc between two angles.
fn ellipse(centre: Vec2, radii: Vec2, from: f32, to: f32) -> impl Iterator<Item = Vec2> {
    let steps = ((to - from) / TAU * 24.0).round();
    (0..(steps as u8 + 1).min(24)).map(move |step| {
        centre + Vec2::angled(from + (to - from) * f32::from(step) / steps) * radii
    })
}

/// An upright block with round corners.
fn block(min: Vec2, max: Vec2, radius: f32) -> impl Iterator<Item = Vec2> {
    let low = min + Vec2::splat(radius);
    let high = max - Vec2::splat(radius);
    let corners = [high, vec2(low.x, high.y), low, vec2(high.x, low.y)]
        .into_iter()
        .zip([0.0, 0.5, 1.0, 1.5]);
    corners.flat_map(move |(centre, start)| {
        (0..4_u8)
            .map(move |step| centre + Vec2::angled((start + f32::from(step) / 6.0) * PI) * radius)
    })
}

impl CrewmateSprite {
    pub fn new(at: Pos2, size: f32, suit: Color32) -> Self {
        Self {
            at,
            size,
            suit,
            facing: Vec2::X,
            tilt: 0.0,
            stride: 0.0,
            opacity: 1.0,
        }
    }

    /// Draws one convex part, mirrored, tilted and scaled with the figure.
    fn part(&self, pen: &mut Pen, outline: impl Iterator<Item = Vec2>, fill: Color32, edged: bool) {
        let mirror = self.facing.x < 0.0;
        let turn = Rot2::from_angle(self.tilt);
        let mut points: Vec<Pos2> = outline
            .map(|p| self.at + turn * vec2(if mirror { -p.x } else { p.x }, p.y) * self.size)
            .collect();
        // Points that are close together on the screen are dropped, since a vertex costs the same at any size.
        points.dedup_by(|a, b| a.distance_sq(*b) < (self.size * 0.13).min(2.2).powi(2));

        if mirror {
            points.reverse();
        }
        let edge = Stroke::new(
            (self.size * 0.06).clamp(1.1, 7.0),
            color::fade(color::darken(self.suit, 0.78), self.opacity),
        );
        pen.add(Shape::convex_polygon(
            points,
            color::fade(fill, self.opacity),
            if edged { edge } else { Stroke::NONE },
        ));
    }

    fn legs(&self, pen: &mut Pen) {
        for (x, swing, shade) in [(-0.27, -self.stride, 0.22), (0.25, self.stride, 0.1)] {
            let foot = vec2(x + 0.14 * swing, FEET - 0.1 * swing.max(0.0));
            self.part(
                pen,
                block(vec2(foot.x - 0.2, 0.1), foot + vec2(0.2, 0.0), 0.13),
                color::darken(self.suit, shade),
                true,
            );
        }
    }

    fn visor(&self, pen: &mut Pen) {
        let centre = VISOR_CENTRE + vec2(0.1 * (self.facing.x.abs() - 1.0), 0.07 * self.facing.y);
        self.part(pen, ellipse(centre, VISOR_RADII, 0.0, TAU), VISOR, true);
        self.part(
            pen,
            ellipse(centre + GLINT_OFFSET, GLINT_RADII, 0.0, TAU),
            color::lighten(VISOR, 0.8),
            false,
        );
    }

    /// A soft ellipse under the feet.
    pub fn shadow(&self, pen: &mut Pen) {
        pen.glow(
            self.at + vec2(0.0, 0.56) * self.size,
            vec2(0.78, 0.3) * self.size,
            0.55,
            color::black(0.5 * self.opacity),
        );
    }

    pub fn draw(&self, pen: &mut Pen) {
        self.draw_silhouette(pen);
        self.visor(pen);
    }

    /// A pale halo behind a suit that is too dark to show on a dark floor.
    pub fn backlight(&self, pen: &mut Pen) {
        if color::contrast(self.suit, Color32::BLACK) < 4.0 {
            let centre = self.at + vec2(-0.08 * self.facing.x.signum(), -0.05) * self.size;
            pen.glow(
                centre,
                vec2(0.98, 0.98) * self.size,
                0.6,
                color::white(0.55 * self.opacity),
            );
        }
    }

    /// The suit and the visor as lines in the suit's colour.
    #[cfg(feature = "app")]
    pub fn draw_outline(&self, pen: &mut Pen) {
        let legs = [
            (0.55, 0.62),
            (0.12, 0.62),
            (0.12, 0.36),
            (-0.12, 0.36),
            (-0.12, 0.62),
            (-0.55, 0.62),
        ];
        let suit = ellipse(HEAD_CENTRE, HEAD_RADII, PI, TAU).chain(legs.map(Vec2::from));
        let place = |p: Vec2| self.at + vec2(p.x * self.facing.x.signum(), p.y) * self.size;
        for ring in [
            suit.map(place).collect::<Vec<_>>(),
            ellipse(VISOR_CENTRE, vec2(0.26, 0.15), 0.0, TAU)
                .map(place)
                .collect(),
        ] {
            pen.add(egui::Shape::closed_line(
                ring.clone(),
                (3.5, color::black(0.6)),
            ));
            pen.add(egui::Shape::closed_line(ring, (1.5, self.suit)));
        }
    }

    /// The suit without its visor.
    pub fn draw_silhouette(&self, pen: &mut Pen) {
        let bean = || {
            let hem = ellipse(vec2(0.33, HEM - 0.2), Vec2::splat(0.2), 0.0, PI / 2.0).chain(
                ellipse(vec2(-0.33, HEM - 0.2), Vec2::splat(0.2), PI / 2.0, PI),
            );
            ellipse(HEAD_CENTRE, HEAD_RADII, PI, TAU).chain(hem)
        };
        self.part(
            pen,
            block(PACK.min.to_vec2(), PACK.max.to_vec2(), PACK_ROUNDING),
            color::darken(self.suit, 0.15),
            true,
        );
        self.legs(pen);
        self.part(pen, bean(), color::darken(self.suit, 0.16), true);
        self.part(
            pen,
            ellipse(vec2(0.05, -0.22), vec2(0.45, 0.43), 0.0, TAU),
            self.suit,
            false,
        );
    }

    /// Draws the body, cut in half and lying on its side, with the halves `parted` from 0 to 1.
    pub fn draw_body(&self, pen: &mut Pen, parted: f32) {
        let along = Rot2::from_angle(self.tilt) * Vec2::Y * self.size * parted;
        let lower = Self {
            at: self.at + along * 0.16,
            ..*self
        };
        lower.legs(pen);
        lower.part(
            pen,
            block(vec2(-0.06, -0.36), vec2(0.06, 0.0), 0.02),
            BONE,
            true,
        );
        for x in [-0.08, 0.08] {
            lower.part(
                pen,
                ellipse(vec2(x, -0.38), Vec2::splat(0.09), 0.0, TAU),
                BONE,
                false,
            );
        }
        lower.part(
            pen,
            block(vec2(-0.53, -0.06), vec2(0.53, 0.36), 0.1),
            color::darken(self.suit, 0.1),
            true,
        );
        let upper = Self {
            at: self.at - along * 0.34,
            tilt: self.tilt + 0.3 * parted,
            ..*self
        };
        upper.part(
            pen,
            ellipse(vec2(0.0, -0.06), vec2(0.55, 0.62), PI, TAU),
            self.suit,
            true,
        );
        Self {
            facing: vec2(self.facing.x * 0.3, -1.0),
            ..upper
        }
        .visor(pen);
    }
}
