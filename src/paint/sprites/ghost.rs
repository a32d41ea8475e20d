//! The ghost. It is one see-through silhouette, so it is drawn from a distance field into an image:
//! overlapping shapes would show darker where they meet. Lengths here are shares of its size.

use std::f64::consts::TAU;

use egui::{Color32, ColorImage, Pos2, Rect, Shape, Vec2, pos2, vec2};
use rand::RngExt;

use crate::paint::pen::WHOLE_IMAGE;
use crate::paint::{Pen, color};
use crate::params::GhostParams;
use crate::sim::{PlayerId, Stream, random_stream};

const MAX_TENDRILS: usize = 8;

/// The bottom of the body, where the tendrils start.
const HEM: f32 = 0.25;

/// How far the glow reaches from the silhouette.
const GLOW_REACH: f32 = 0.16;

/// An image is at most this many pixels to the size; a larger ghost stretches it.
const MOST_PIXELS: f32 = 420.0;

/// What is random about one tendril. Both are from 0 to 1.
struct Tendril {
    length: f64,
    phase: f64,
}

/// What is random about one player's tail.
pub struct Tail {
    tendrils: [Tendril; MAX_TENDRILS],
}

impl Tail {
    pub fn new(seed: u64, player: PlayerId) -> Self {
        let mut random = random_stream(seed, Stream::Tail(player));
        Self {
            tendrils: std::array::from_fn(|_| Tendril { length: random.random(), phase: random.random() }),
        }
    }

    fn length(&self, ghost: &GhostParams, tendril: usize) -> f64 {
        ghost.tail_length * (1.0 + (self.tendrils[tendril].length - 0.5) * ghost.length_variation)
    }

    /// How far a tendril is to the side at the share `along` of its length.
    pub fn sway(&self, ghost: &GhostParams, tendril: usize, along: f64, time: f64) -> f64 {
        let phase = tendril as f64 * ghost.phase_offset.to_radians() + self.tendrils[tendril].phase * 0.3;
        (time * ghost.wave_frequency * TAU + phase + along * 3.0).sin() * ghost.wave_amplitude * along * along
    }
}

/// The height above the floor.
pub fn hover(ghost: &GhostParams, time: f64) -> f64 {
    ghost.hover_offset + (time * ghost.hover_frequency * TAU).sin() * ghost.hover_amplitude
}

pub fn alpha(ghost: &GhostParams, time: f64) -> f64 {
    (ghost.base_alpha + (time * ghost.alpha_frequency * TAU).sin() * ghost.alpha_amplitude).clamp(0.0, 1.0)
}

/// An image that a ghost never leaves.
#[derive(Clone, Copy)]
pub struct GhostFrame {
    pub size: [usize; 2],
    /// The pixel of the place on the floor that the ghost is over.
    pub origin: Pos2,
    /// Pixels to the ghost's size.
    pub scale: f32,
}

impl GhostFrame {
    pub fn around(ghost: &GhostParams, scale: f64) -> Self {
        let glow = f64::from(GLOW_REACH);
        let above = ((0.7 + glow + ghost.hover_offset + ghost.hover_amplitude) * scale).ceil() + 1.0;
        let tips = f64::from(HEM) + ghost.tail_length * (1.0 + ghost.length_variation / 2.0) + 0.05;
        let below =
            ((tips + glow - ghost.hover_offset + ghost.hover_amplitude).max(0.0) * scale).ceil() + 1.0;
        let half = (((0.5 + ghost.wave_amplitude).max(0.7) + glow) * scale).ceil() + 1.0;
        Self {
            size: [2 * half as usize, (above + below) as usize],
            origin: pos2(half as f32, above as f32),
            scale: scale as f32,
        }
    }
}

/// About the signed distance to an ellipse.
fn ellipse(p: Vec2, centre: Vec2, radii: Vec2) -> f32 {
    let length = |v: Vec2| v.length_sq().sqrt();
    let unit = (p - centre) / radii;
    let slope = length(unit / radii);
    if slope > 1e-6 { length(unit) * (length(unit) - 1.0) / slope } else { -radii.min_elem() }
}

/// The union of two distances, with the crease between them filled to the width `fillet`.
fn merge(a: f32, b: f32, fillet: f32) -> f32 {
    let near = (fillet - (a - b).abs()).max(0.0) / fillet;
    a.min(b) - near * near * fillet / 4.0
}

/// A tendril where it crosses one row of pixels.
struct Strand {
    middle: f32,
    half_width: f32,
    /// How far the row is past either end.
    beyond: f32,
    /// Turns a distance along the row into one across the tendril.
    slant: f32,
    opacity: f32,
}

fn strands(ghost: &GhostParams, tail: &Tail, time: f64, y: f32) -> Vec<Strand> {
    if y <= 0.0 {
        return Vec::new();
    }
    let spacing = 1.0 / (ghost.tendrils + 1) as f32;
    let strands = (0..ghost.tendrils as usize).map(|tendril| {
        let length = tail.length(ghost, tendril) as f32;
        let along = ((y - HEM) / length).clamp(0.0, 1.0);
        let sway = |along: f32| tail.sway(ghost, tendril, along.into(), time) as f32;
        let slope = (sway(along + 0.01) - sway(along)) / (0.01 * length);
        Strand {
            middle: spacing * (tendril + 1) as f32 - 0.5 + sway(along),
            half_width: spacing * (0.5 - 0.36 * along),
            beyond: (y - HEM - length).max(HEM - y).max(0.0),
            slant: 1.0 / slope.hypot(1.0),
            opacity: 1.0 - along * (1.0 - ghost.tip_alpha as f32),
        }
    });
    strands.collect()
}

/// The ghost at `time`, facing right.
pub fn render(ghost: &GhostParams, tail: &Tail, suit: Color32, time: f64, frame: GhostFrame) -> ColorImage {
    let lift = hover(ghost, time) as f32;
    let alpha = alpha(ghost, time) as f32;
    let pack_color = color::darken(suit, 0.15);
    let glow_color = color::lighten(suit, 0.3);
    let cover = |distance: f32| (0.5 - distance * frame.scale).clamp(0.0, 1.0);
    let mut image = ColorImage::filled(frame.size, Color32::TRANSPARENT);
    for (row, pixels) in image.pixels.chunks_mut(frame.size[0]).enumerate() {
        let y = (row as f32 + 0.5 - frame.origin.y) / frame.scale + lift;
        let strands = strands(ghost, tail, time, y);
        for (column, pixel) in pixels.iter_mut().enumerate() {
            let p = vec2((column as f32 + 0.5 - frame.origin.x) / frame.scale, y);
            let corner = p.abs() - vec2(0.55, HEM) + Vec2::splat(0.2);
            let waist = corner.max(Vec2::ZERO).length_sq().sqrt() + corner.max_elem().min(0.0) - 0.2;
            let body = ellipse(p, vec2(0.0, -0.2), vec2(0.6, 0.5)).min(waist);
            let mut nearest = f32::MAX;
            let mut opacity = 1.0;
            for strand in &strands {
                let across = vec2((p.x - strand.middle) * strand.slant, strand.beyond).length_sq().sqrt()
                    - strand.half_width;
                if across < nearest {
                    nearest = across;
                    opacity = strand.opacity;
                }
            }
            let pack = ellipse(p, vec2(-0.5, -0.1), vec2(0.2, 0.3));
            let edge = merge(body, nearest, 0.12).min(pack);
            if edge > GLOW_REACH {
                continue;
            }
            let mut paint = suit.lerp_to_gamma(pack_color, cover(pack));
            if body < 0.0 {
                // The visor, and the glint on it.
                paint = paint
                    .lerp_to_gamma(color::GHOST_VISOR, cover(ellipse(p, vec2(0.08, -0.2), vec2(0.3, 0.18))));
                paint = paint.lerp_to_gamma(
                    Color32::WHITE,
                    0.6 * cover(ellipse(p, vec2(0.15, -0.28), vec2(0.08, 0.05))),
                );
            }
            let halo = ((GLOW_REACH - edge) / (GLOW_REACH - 0.04)).min(1.0);
            // The glow thins out down the tail, or it would fill the gaps between the tendrils.
            let halo = halo
                * halo
                * ghost.glow_alpha as f32
                * (1.0 - (y - HEM) / ghost.tail_length as f32).clamp(0.0, 1.0);
            let inside = cover(edge);
            let weights = [inside, (1.0 - inside) * halo].map(|share| share * alpha * opacity);
            let [r, g, b, a] = [0, 1, 2, 3].map(|c| {
                (f32::from(paint[c]) * weights[0] + f32::from(glow_color[c]) * weights[1] + 0.5) as u8
            });
            *pixel = Color32::from_rgba_premultiplied(r, g, b, a);
        }
    }
    image
}

/// One ghost on the screen.
pub struct GhostSprite<'a> {
    pub ghost: &'a GhostParams,
    pub seed: u64,
    pub player: PlayerId,
    pub time: f64,
    pub faces_left: bool,
}

impl GhostSprite<'_> {
    /// `size` is in points. `slot` names the image, which lasts until the slot is drawn again.
    pub fn draw(&self, pen: &mut Pen, slot: &'static str, at: Pos2, size: f32, opacity: f64) {
        // Small ghosts get twice the pixels, so that they glide between pixels without blurring.
        let pixels = size * pen.density;
        let frame = GhostFrame::around(
            self.ghost,
            (pixels * if pixels < 24.0 { 2.0 } else { 1.0 }).clamp(1.0, MOST_PIXELS).into(),
        );
        let image = render(
            self.ghost,
            &Tail::new(self.seed, self.player),
            color::player(self.player),
            self.time,
            frame,
        );
        let texture = pen.textures.put(pen.ctx, (slot, self.player.index()), image);
        let stretch = size / frame.scale;
        let rect = Rect::from_min_size(
            at - frame.origin.to_vec2() * stretch,
            vec2(frame.size[0] as f32, frame.size[1] as f32) * stretch,
        );
        let uv =
            if self.faces_left { Rect::from_min_max(pos2(1.0, 0.0), pos2(0.0, 1.0)) } else { WHOLE_IMAGE };
        pen.add(Shape::image(texture, rect, uv, color::white(opacity)));
    }
}
