//! What a ghost is made from, above its hem: our own suit, or the user's art.
//!
//! Lengths are shares of the size, for a figure that faces right.

use egui::{Color32, Rangef, Vec2, vec2};

use super::art::Art;
use super::distance::{ellipse, length, smooth_min};
use super::proportions::*;
use crate::paint::color;

/// Half the width of the bean, which is a little narrower than a living player's.
const HALF_WIDTH: f32 = 0.52;

/// How round the corners are where the pack meets the bean.
const PACK_JOIN: f32 = 0.06;

/// The width of the dark line around the visor.
const VISOR_FRAME: f32 = 0.045;

/// The character that a ghost is made from.
#[derive(Clone, Copy)]
pub enum Figure<'a> {
    Suit(Color32),
    Art(&'a Art),
}

impl<'a> Figure<'a> {
    /// The user's art if there is any, or else a suit of that colour.
    pub fn art_or_suit(art: Option<&'a Art>, suit: Color32) -> Self {
        art.map_or(Self::Suit(suit), Self::Art)
    }

    /// The height at which the tail begins.
    pub fn hem(self) -> f32 {
        match self {
            Self::Suit(_) => HEM,
            Self::Art(art) => art.hem(),
        }
    }

    /// Where the tail begins and ends, from left to right.
    pub(super) fn hem_span(self) -> Rangef {
        match self {
            Self::Suit(_) => Rangef::new(-HALF_WIDTH, HALF_WIDTH),
            Self::Art(art) => art.hem_span(),
        }
    }

    /// How far it reaches to the wider of its sides.
    pub(super) fn reach(self) -> f32 {
        match self {
            Self::Suit(_) => -PACK.min.x,
            Self::Art(art) => art.bounds().right().max(-art.bounds().left()),
        }
    }

    /// The colour that the rim, the glow and the tail take after.
    pub(super) fn color(self) -> Color32 {
        match self {
            Self::Suit(suit) => suit,
            Self::Art(art) => art.tail_color(),
        }
    }

    /// The art, if it is pixel art and has at least one pixel of the picture to each of its own.
    pub(super) fn crisp_art(self, scale: f32) -> Option<&'a Art> {
        match self {
            Self::Art(art) if art.is_pixel_art() && scale >= art.pixels_per_size() => Some(art),
            _ => None,
        }
    }

    /// The distance to its body from a place above the hem.
    pub(super) fn body_distance(self, p: Vec2) -> f32 {
        match self {
            Self::Suit(_) if p.y < HEAD_CENTRE.y => {
                ellipse(p, HEAD_CENTRE, vec2(HALF_WIDTH, HEAD_RADII.y))
            }
            Self::Suit(_) => p.x.abs() - HALF_WIDTH,
            Self::Art(art) => art.distance(p),
        }
    }

    /// The distance to all of it, given that to its `body` or tail. A suit also has a pack.
    pub(super) fn edge_distance(self, p: Vec2, body: f32) -> f32 {
        match self {
            Self::Suit(_) => smooth_min(body, pack_distance(p), PACK_JOIN),
            Self::Art(_) => body,
        }
    }

    /// Its colour at a place that is `body` from its body's edge, with `scale` pixels to the size.
    pub(super) fn paint(self, p: Vec2, body: f32, scale: f32) -> Color32 {
        match self {
            Self::Suit(suit) => suit_paint(p, body, suit, scale),
            Self::Art(art) => art.paint(p, scale),
        }
    }
}

/// A figure as a picture that is trimmed to its top, with its feet and its hem in pixels.
#[cfg(feature = "app")]
pub struct Portrait {
    pub image: egui::ColorImage,
    pub feet: egui::Pos2,
    pub hem: f32,
}

#[cfg(feature = "app")]
impl Figure<'_> {
    /// The picture from which another engine can make the same ghost.
    pub fn portrait(self) -> Portrait {
        /// A suit's pixels to its size, at which its top, hem and feet are all on whole pixels.
        const SCALE: f32 = 100.0;
        if let Self::Art(art) = self {
            let (image, in_file) = art.image();
            let marks = art.marks();
            let in_image = |at: egui::Pos2| {
                ((at - in_file.min) * image.height() as f32 / in_file.height()).round()
            };
            return Portrait {
                image: image.clone(),
                feet: in_image(marks.feet.into()).to_pos2(),
                hem: in_image(egui::pos2(0.0, marks.hem)).y,
            };
        }
        let feet = (vec2(self.reach() + 0.02, FEET - TOP) * SCALE).round();
        let size = [2 * feet.x as usize, feet.y as usize];
        let pixel = |index: usize| {
            let middle =
                vec2((index % size[0]) as f32, (index / size[0]) as f32) + Vec2::splat(0.5);
            let p = (middle - feet) / SCALE + vec2(0.0, FEET);
            let body = self.body_distance(p);
            color::fade(
                self.paint(p, body, SCALE),
                (0.5 - self.edge_distance(p, body) * SCALE).into(),
            )
        };
        Portrait {
            image: egui::ColorImage::new(size, (0..size[0] * size[1]).map(pixel).collect()),
            feet: feet.to_pos2(),
            hem: ((HEM - TOP) * SCALE).round(),
        }
    }
}

fn pack_distance(p: Vec2) -> f32 {
    let corner =
        (p - PACK.center().to_vec2()).abs() - PACK.size() / 2.0 + Vec2::splat(PACK_ROUNDING);
    length(corner.max(Vec2::ZERO)) + corner.max_elem().min(0.0) - PACK_ROUNDING
}

/// The colour of the suit, the pack or the visor.
fn suit_paint(p: Vec2, bean: f32, suit: Color32, scale: f32) -> Color32 {
    let cover = |distance: f32| (0.5 - distance * scale).clamp(0.0, 1.0);
    let on_bean = cover(bean);
    let paint = if on_bean < 1.0 {
        color::darken(suit, 0.15 * (1.0 - on_bean))
    } else {
        suit
    };
    if (p.y - VISOR_CENTRE.y).abs() > VISOR_RADII.y + 0.15 {
        return paint;
    }
    let centre = VISOR_CENTRE - vec2(0.06, 0.0);
    let visor = ellipse(p, centre, VISOR_RADII);
    if cover(visor - VISOR_FRAME) == 0.0 {
        return paint;
    }
    let glint = ellipse(p, centre + GLINT_OFFSET, GLINT_RADII);
    paint
        .lerp_to_gamma(color::darken(suit, 0.78), cover(visor - VISOR_FRAME))
        .lerp_to_gamma(color::GHOST_VISOR, cover(visor))
        .lerp_to_gamma(Color32::WHITE, 0.6 * cover(glint))
}
