//! The measures that the living player and the ghost share. All are shares of the size, for a figure that faces right.

use egui::{Rect, Vec2, pos2, vec2};

/// The head is the upper half of this ellipse, and the sides go straight down from it.
pub const HEAD_CENTRE: Vec2 = vec2(0.0, -0.2);
pub const HEAD_RADII: Vec2 = vec2(0.55, 0.5);

pub const TOP: f32 = HEAD_CENTRE.y - HEAD_RADII.y;

/// Where the bean ends, and the legs or the tail begin.
pub const HEM: f32 = 0.36;

/// The soles, which stand on the floor.
pub const FEET: f32 = 0.6;

pub const PACK: Rect = Rect::from_min_max(pos2(-0.76, -0.36), pos2(-0.35, 0.24));
pub const PACK_ROUNDING: f32 = 0.12;

pub const VISOR_CENTRE: Vec2 = vec2(0.2, -0.24);
pub const VISOR_RADII: Vec2 = vec2(0.32, 0.19);

/// The offset of the glint from the visor's centre.
pub const GLINT_OFFSET: Vec2 = vec2(0.07, -0.07);
pub const GLINT_RADII: Vec2 = vec2(0.13, 0.055);
