//! The ghost. It is one see-through silhouette, so it is drawn from a distance field into an image:
//! overlapping shapes would show darker where they meet. Lengths here are shares of its size.
//!
//! `docs/exporting.md` states these formulas for other engines.

use std::f64::consts::TAU;

use egui::{Color32, ColorImage, Pos2, Rect, Shape, Vec2, pos2, vec2};

use super::distance::smooth_step;
use super::figure::Figure;
use super::proportions::{FEET, TOP};
use super::tail::{SWEEP, Tail, TailRow, TailSample};
use crate::paint::WHOLE_IMAGE;
use crate::paint::{Pen, color};
use crate::params::GhostParams;
use crate::sim::PlayerId;

/// The size, in points, below which a ghost's rim gets no narrower, or it would thin to nothing.
const MIN_RIM_SIZE: f32 = 38.0;

/// How far above the hem the rim begins to fade, and the share of the tail after which it is gone.
const RIM_FADE_START: f32 = 0.25;
const RIM_FADE_END: f32 = 0.6;

/// How far the glow reaches past the rim.
const GLOW_REACH: f32 = 0.2;

/// The width over which an edge goes soft at the hem. At the tips it is twice that.
const SOFTNESS: f32 = 0.025;

/// An image is at most this many pixels to the size; a larger ghost stretches it.
const MAX_PIXELS: f32 = 420.0;

/// A trail is this many fainter copies of the ghost. The first has this share of its opacity.
const TRAIL_COPIES: u8 = 12;
const TRAIL_OPACITY: f64 = 0.3;

/// The height above the floor.
pub fn hover(ghost: &GhostParams, time: f64) -> f64 {
    ghost.hover_offset + (time * ghost.hover_frequency * TAU).sin() * ghost.hover_amplitude
}

pub fn alpha(ghost: &GhostParams, time: f64) -> f64 {
    (ghost.base_alpha + (time * ghost.alpha_frequency * TAU).sin() * ghost.alpha_amplitude)
        .clamp(0.0, 1.0)
}

/// An image that a ghost never leaves.
#[derive(Clone, Copy)]
pub struct GhostFrame {
    pub size: [usize; 2],
    /// The pixel of the place on the floor that the ghost is over.
    pub origin: Pos2,
    /// Pixels to the ghost's size.
    pub scale: f32,
    /// What the rim's width is multiplied by.
    pub rim_factor: f32,
}

impl GhostFrame {
    #[cfg(feature = "app")]
    pub fn around(ghost: &GhostParams, figure: Figure, scale: f32) -> Self {
        Self::with_rim(ghost, figure, scale, 1.0)
    }

    fn with_rim(ghost: &GhostParams, figure: Figure, scale: f32, rim_factor: f32) -> Self {
        let rim = Rim::new(ghost, figure, scale, rim_factor);
        // Pixel art hovers by whole texels, which can be a little more than the tuning says.
        let texel = figure
            .crisp_art(scale)
            .map_or(0.0, |art| 1.0 / art.pixels_per_size());
        let margin = rim.outer_edge() + rim.glow_reach + texel;
        let pixels = |length: f32| ((length + margin).max(0.0) * scale).ceil() + 2.0;
        let (lift, bob) = (ghost.hover_offset as f32, ghost.hover_amplitude as f32);
        let above = pixels(-TOP + lift + bob);
        let tips = figure.hem() + (ghost.tail_length * (1.0 + ghost.length_variation / 2.0)) as f32;
        let below = pixels(tips - lift + bob);
        let hem = figure.hem_span();
        let swing = hem.max.max(-hem.min) + SWEEP + ghost.wave_amplitude as f32;
        let half = pixels(swing.max(figure.reach()));
        Self {
            size: [2 * half as usize, (above + below) as usize],
            origin: pos2(half, above),
            scale,
            rim_factor,
        }
    }

    /// The place that the middle of a pixel shows.
    pub fn place(&self, column: usize, row: usize) -> Vec2 {
        (pos2(column as f32 + 0.5, row as f32 + 0.5) - self.origin) / self.scale
    }
}

/// The two lines around a ghost, a light one inside a dark one, and the glow beyond them.
struct Rim {
    /// The width of each line.
    width: f32,
    /// How far outside the figure the lines meet. Art has an outline of its own, which they must not cover.
    offset: f32,
    glow_reach: f32,
    /// From 0 to 1 as the ghost gets small on the screen. A bold rim has a contrast of 3:1 with any ground.
    boldness: f32,
}

impl Rim {
    fn new(ghost: &GhostParams, figure: Figure, scale: f32, factor: f32) -> Self {
        let mut width = ghost.rim_width as f32 * factor;
        if let Some(art) = figure.crisp_art(scale) {
            width = (width * art.pixels_per_size()).ceil() / art.pixels_per_size();
        }
        Self {
            width,
            offset: if matches!(figure, Figure::Art(_)) {
                width
            } else {
                0.0
            },
            glow_reach: GLOW_REACH * factor.sqrt(),
            boldness: if width > 0.0 {
                (factor - 1.0).min(1.0)
            } else {
                0.0
            },
        }
    }

    fn outer_edge(&self) -> f32 {
        self.offset + self.width
    }
}

/// Red, green and blue from 0 to 255, which are not rounded between the steps of mixing.
type Paint = [f32; 3];

const BLACK: Paint = [0.0; 3];
const WHITE: Paint = [255.0; 3];

fn paint_of(color: Color32) -> Paint {
    [color.r(), color.g(), color.b()].map(f32::from)
}

fn mix(from: Paint, to: Paint, share: f32) -> Paint {
    std::array::from_fn(|channel| egui::lerp(from[channel]..=to[channel], share))
}

/// A colour with the tuned saturation and tint. The tint keeps some of the shading, so that a face still shows.
fn tinted(ghost: &GhostParams, color: Color32) -> Paint {
    let own = paint_of(color);
    let grey = 0.299 * own[0] + 0.587 * own[1] + 0.114 * own[2];
    let saturated =
        mix([grey; 3], own, ghost.saturation as f32).map(|channel| channel.clamp(0.0, 255.0));
    let tint = mix(
        BLACK,
        paint_of(ghost.tint.into()),
        0.65 + 0.35 * grey / 255.0,
    );
    mix(saturated, tint, ghost.tint_strength as f32)
}

/// The pixel that some colours share, each with the opacity that it adds.
fn pixel_of(bands: [(Paint, f32); 4]) -> Color32 {
    let mut sum = [0.5; 4];
    for ([r, g, b], opacity) in bands {
        let color = [r, g, b, 255.0];
        sum = std::array::from_fn(|channel| sum[channel] + color[channel] * opacity);
    }
    let [r, g, b, a] = sum.map(|channel| channel as u8);
    Color32::from_rgba_premultiplied(r, g, b, a)
}

/// The ghost at `time`, facing right.
pub fn render(
    ghost: &GhostParams,
    tail: &Tail,
    figure: Figure,
    time: f64,
    frame: GhostFrame,
) -> ColorImage {
    let crisp_art = figure.crisp_art(frame.scale);
    let mut lift = hover(ghost, time) as f32;
    if let Some(art) = crisp_art {
        lift = (lift * art.pixels_per_size()).round() / art.pixels_per_size();
    }
    let place = |column: usize, row: usize| {
        let p = frame.place(column, row) + vec2(0.0, lift);
        crisp_art.map_or(p, |art| art.snapped(p))
    };
    let alpha = alpha(ghost, time) as f32;
    let tail_length = ghost.tail_length as f32;
    let rim = Rim::new(ghost, figure, frame.scale, frame.rim_factor);
    let rim_alpha = (alpha * (1.7 + 0.5 * rim.boldness)).min(1.0);
    let own = tinted(ghost, figure.color());
    let [glow_paint, pale] = [0.3, 0.6].map(|share| mix(own, WHITE, share));
    let light_paint = mix(own, WHITE, 0.6 + 0.25 * rim.boldness);
    let dark_paint = mix(own, BLACK, 0.8 + 0.17 * rim.boldness);

    let mut image = ColorImage::filled(frame.size, Color32::TRANSPARENT);
    for (row, pixels) in image.pixels.chunks_mut(frame.size[0]).enumerate() {
        let down = place(0, row).y - figure.hem();
        let tail_row =
            (down > 0.0).then(|| TailRow::new(ghost, tail, figure.hem_span(), time, down));
        let rim_left = 1.0
            - smooth_step((down + RIM_FADE_START) / (RIM_FADE_START + RIM_FADE_END * tail_length));
        // The ghost pales towards its tips, where a dim colour would look like dirt and not like mist.
        let paling = 0.5 * smooth_step((down + 0.4) / (tail_length + 0.4));
        for (column, pixel) in pixels.iter_mut().enumerate() {
            let p = place(column, row);
            let TailSample {
                distance: body,
                along,
            } = match &tail_row {
                Some(tail_row) => tail_row.at(p.x),
                None => TailSample {
                    distance: figure.body_distance(p),
                    along: 0.0,
                },
            };
            let edge = figure.edge_distance(p, body);
            if edge > rim.outer_edge() + rim.glow_reach.max(1.0 / frame.scale) {
                continue;
            }
            let softness = match crisp_art {
                Some(_) => f32::EPSILON,
                None => {
                    (SOFTNESS * (1.0 + along)).max(1.0 / frame.scale)
                        / (1.0 + rim.boldness * rim_left)
                }
            };
            let within = |limit: f32| (0.5 - (edge - limit) / softness).clamp(0.0, 1.0);
            // From the inside out, each band has its share of the pixel, so none lies over another.
            let light = (within(rim.offset) - within(rim.offset - rim.width)) * rim_left;
            let dark = (within(rim.outer_edge()) - within(rim.offset)) * rim_left;
            let inside = within(0.0) - if rim.offset == 0.0 { light } else { 0.0 };
            let outside = 1.0 - inside - light - dark;

            let mut paint = own;
            if inside > 0.0 {
                // It is lighter near its edge, as a bubble is.
                let sheen = 0.6 * rim_left * (1.0 + edge / 0.25).clamp(0.0, 1.0).powi(2);
                let sheen = if rim.offset == 0.0 { sheen } else { 0.0 };
                let color = tinted(ghost, figure.paint(p, body, frame.scale));
                paint = mix(color, pale, 1.0 - 0.8 * (1.0 - sheen) * (1.0 - paling));
            }
            let opacity = alpha * (1.0 - along * (1.0 - ghost.tip_alpha as f32));
            let halo = (1.0 - (edge - rim.outer_edge()) / rim.glow_reach).clamp(0.0, 1.0);
            // The glow thins out down the tail, or it would fill the gaps between the drips.
            let glow = ghost.glow_alpha as f32 * (1.0 - along) * halo * halo;
            *pixel = pixel_of([
                (paint, inside * opacity),
                (light_paint, light * rim_alpha),
                (dark_paint, dark * rim_alpha),
                (glow_paint, outside * glow * opacity),
            ]);
        }
    }
    image
}

/// One ghost on the screen.
pub struct GhostSprite<'a> {
    pub ghost: &'a GhostParams,
    pub seed: u64,
    pub player: PlayerId,
    pub figure: Figure<'a>,
    pub time: f64,
    pub faces_left: bool,
}

impl GhostSprite<'_> {
    /// How far below its place its shadow lies.
    pub fn floor(&self) -> f32 {
        (self.figure.hem() + self.ghost.tail_length as f32 + 0.08).max(FEET)
    }

    /// A faint patch on the floor, which shrinks as the ghost rises.
    pub fn shadow(&self, pen: &mut Pen, at: Pos2, size: f32, opacity: f64) {
        let spread = 1.0 / (1.0 + 1.5 * hover(self.ghost, self.time).max(0.0) as f32);
        let darkness = 0.55 * alpha(self.ghost, self.time) * opacity;
        pen.glow(
            at + vec2(0.0, self.floor() * size),
            vec2(0.85, 0.26) * size * spread,
            0.35,
            color::black(darkness),
        );
    }

    /// Draws the ghost. `size` is in points. `slot` names the image, which lasts until the slot is
    /// drawn again.
    pub fn draw(&self, pen: &mut Pen, slot: &'static str, at: Pos2, size: f32, opacity: f64) {
        self.draw_with_trail(pen, slot, at, size, opacity, |_| None);
    }

    /// Draws the ghost over its trail. `offset_before` says where it was so many seconds ago, in points from `at`.
    pub fn draw_with_trail(
        &self,
        pen: &mut Pen,
        slot: &'static str,
        at: Pos2,
        size: f32,
        opacity: f64,
        offset_before: impl Fn(f64) -> Option<Vec2>,
    ) {
        let scale = (size * pen.density).clamp(1.0, MAX_PIXELS);
        let rim_factor = (MIN_RIM_SIZE / size).clamp(1.0, 3.0);
        let mut frame = GhostFrame::with_rim(self.ghost, self.figure, scale, rim_factor);
        let pixel = size / scale;
        // The image lies on whole pixels, and the ghost is moved within it, so that its rim stays sharp.
        let corner = at / pixel - frame.origin.to_vec2();
        let within = corner - corner.round();
        frame.origin += vec2(if self.faces_left { -within.x } else { within.x }, within.y);
        let tail = Tail::new(self.seed, self.player);
        let image = render(self.ghost, &tail, self.figure, self.time, frame);
        let texture = pen
            .textures
            .put(pen.ctx, (slot, self.player.index()), image);
        let rect = Rect::from_min_size(
            corner.round() * pixel,
            vec2(frame.size[0] as f32, frame.size[1] as f32) * pixel,
        );
        let uv = if self.faces_left {
            Rect::from_min_max(pos2(1.0, 0.0), pos2(0.0, 1.0))
        } else {
            WHOLE_IMAGE
        };
        let copies = if self.ghost.trail > 0.0 {
            TRAIL_COPIES
        } else {
            0
        };
        let mut nearer = Vec2::ZERO;
        for copy in 1..=copies {
            let age = f64::from(copy) / f64::from(copies + 1);
            let Some(offset) = offset_before(age * self.ghost.trail) else {
                break;
            };
            // Copies that lie on each other would add up, so a ghost that stands still has none.
            let apart = ((offset - nearer).length() / (0.3 * size)).min(1.0);
            nearer = offset;
            let share = TRAIL_OPACITY * (1.0 - age) * f64::from(apart);
            let offset = offset
                + vec2(
                    0.0,
                    (hover(self.ghost, self.time)
                        - hover(self.ghost, self.time - age * self.ghost.trail))
                        as f32
                        * size,
                );
            pen.add(Shape::image(
                texture,
                rect.translate(offset),
                uv,
                color::white(share * opacity),
            ));
        }
        pen.add(Shape::image(texture, rect, uv, color::white(opacity)));
    }
}
