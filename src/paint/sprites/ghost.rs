//! The ghost. It is one see-through silhouette, so it is drawn from a distance field into an image:
//! overlapping shapes would show darker where they meet. Lengths here are shares of its size.

use std::f64::consts::TAU;

use egui::{Color32, ColorImage, Pos2, Rect, Shape, Vec2, pos2, vec2};
use rand::RngExt;

use super::proportions::*;
use crate::paint::pen::WHOLE_IMAGE;
use crate::paint::{Pen, color};
use crate::params::GhostParams;
use crate::sim::{PlayerId, Stream, random_stream};

const MAX_TENDRILS: usize = 8;

/// Half the width of the bean, which is a little narrower than a living player's.
const HALF_WIDTH: f32 = 0.52;

/// How far the tips of the tail trail behind the body.
const TRAIL: f32 = 0.1;

/// The rim is this many times as opaque as the body. At the default opacity that is what it takes for one
/// of its two lines to have a contrast of 3:1 with any ground.
const RIM_STRENGTH: f32 = 2.2;
const RIM_DARK: Color32 = color::hex(0x05070C);

/// On a ghost of fewer points than this, the rim stays as wide as at this size, or it would thin to nothing.
const MIN_RIM_SIZE: f32 = 38.0;

/// On a small ghost the rim's edges are up to this many times as crisp, so that each line fills at least one pixel.
const RIM_SHARPNESS: f32 = 2.0;

/// How far the glow reaches past the rim. On a small ghost it widens as the rim does.
const GLOW_REACH: f32 = 0.125;

/// An image is at most this many pixels to the size; a larger ghost stretches it.
const MAX_PIXELS: f32 = 420.0;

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
            tendrils: std::array::from_fn(|_| Tendril {
                length: random.random(),
                phase: random.random(),
            }),
        }
    }

    /// With nothing random about it.
    #[cfg(test)]
    pub fn even() -> Self {
        Self {
            tendrils: std::array::from_fn(|_| Tendril {
                length: 0.5,
                phase: 0.0,
            }),
        }
    }

    fn length(&self, ghost: &GhostParams, tendril: usize) -> f64 {
        ghost.tail_length * (1.0 + (self.tendrils[tendril].length - 0.5) * ghost.length_variation)
    }

    /// How far a tendril is to the side at the share `along` of its length.
    pub fn sway(&self, ghost: &GhostParams, tendril: usize, along: f64, time: f64) -> f64 {
        let phase =
            tendril as f64 * ghost.phase_offset.to_radians() + self.tendrils[tendril].phase * 0.3;
        (time * ghost.wave_frequency * TAU + phase + along * 3.0).sin()
            * ghost.wave_amplitude
            * along
            * along
    }
}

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
    pub fn around(ghost: &GhostParams, scale: f64) -> Self {
        Self::with_rim(ghost, scale, 1.0)
    }

    fn with_rim(ghost: &GhostParams, scale: f64, rim_factor: f32) -> Self {
        let margin = (f64::from(GLOW_REACH) + ghost.rim_width) * f64::from(rim_factor);
        let pixels = |length: f64| ((length + margin).max(0.0) * scale).ceil() + 2.0;
        let above = pixels(f64::from(-TOP) + ghost.hover_offset + ghost.hover_amplitude);
        let tips = f64::from(HEM) + ghost.tail_length * (1.0 + ghost.length_variation / 2.0);
        let below = pixels(tips - ghost.hover_offset + ghost.hover_amplitude);
        let half = pixels(
            (f64::from(HALF_WIDTH + TRAIL) + ghost.wave_amplitude).max(f64::from(-PACK.min.x)),
        );
        Self {
            size: [2 * half as usize, (above + below) as usize],
            origin: pos2(half as f32, above as f32),
            scale: scale as f32,
            rim_factor,
        }
    }
}

fn length(v: Vec2) -> f32 {
    v.length_sq().sqrt()
}

/// About the signed distance to an ellipse.
fn ellipse(p: Vec2, centre: Vec2, radii: Vec2) -> f32 {
    let unit = (p - centre) / radii;
    let slope = length(unit / radii);
    if slope > 1e-6 {
        length(unit) * (length(unit) - 1.0) / slope
    } else {
        -radii.min_elem()
    }
}

/// For a place above the hem.
fn bean_distance(p: Vec2) -> f32 {
    if p.y < HEAD_CENTRE.y {
        ellipse(p, HEAD_CENTRE, vec2(HALF_WIDTH, HEAD_RADII.y))
    } else {
        p.x.abs() - HALF_WIDTH
    }
}

fn pack_distance(p: Vec2) -> f32 {
    let corner =
        (p - PACK.center().to_vec2()).abs() - PACK.size() / 2.0 + Vec2::splat(PACK_ROUNDING);
    length(corner.max(Vec2::ZERO)) + corner.max_elem().min(0.0) - PACK_ROUNDING
}

/// The ghost, less its pack, at one place.
struct BodySample {
    /// To its edge; negative inside.
    distance: f32,
    /// The share of the body's opacity that is left there.
    opacity: f32,
}

/// A tendril where it crosses one row of pixels.
struct Strand {
    middle: f32,
    half_width: f32,
    /// How far the row is past the middle of its round tip.
    beyond: f32,
    opacity: f32,
}

/// The tail where it crosses one row of pixels. Its tendrils share out the whole hem. They hang as one
/// sheet at first, and part lower down.
struct TailRow {
    strands: Vec<Strand>,
    /// How far the row is below the end of the sheet.
    below_sheet: f32,
}

impl TailRow {
    fn new(ghost: &GhostParams, tail: &Tail, time: f64, y: f32) -> Self {
        let root = HALF_WIDTH / ghost.tendrils as f32;
        let down = (y - HEM).max(0.0);
        let strands = (0..ghost.tendrils as usize).map(|tendril| {
            let length = tail.length(ghost, tendril) as f32;
            let tip_radius = (root * 0.5).min(length / 2.0);
            let along = (down / (length - tip_radius)).min(1.0);
            let sway = tail.sway(ghost, tendril, along.into(), time) as f32 - TRAIL * along * along;
            Strand {
                middle: root * (2 * tendril + 1) as f32 - HALF_WIDTH + sway,
                half_width: egui::lerp(root..=tip_radius, along * along * along),
                beyond: (down - length + tip_radius).max(0.0),
                opacity: 1.0 - (down / length).min(1.0) * (1.0 - ghost.tip_alpha as f32),
            }
        });
        Self {
            strands: strands.collect(),
            below_sheet: down - 0.42 * ghost.tail_length as f32,
        }
    }

    fn at(&self, x: f32) -> BodySample {
        let mut nearest = f32::MAX;
        let mut left = f32::MAX;
        let mut right = f32::MIN;
        let mut opacity = 0.0;
        let mut weights = 0.0;
        for strand in &self.strands {
            let from_middle = length(vec2(x - strand.middle, strand.beyond));
            nearest = nearest.min(from_middle - strand.half_width);
            left = left.min(strand.middle - strand.half_width);
            right = right.max(strand.middle + strand.half_width);
            // Tendrils of different lengths fade at different rates, and must meet without a seam.
            let weight = (0.02 + from_middle).powi(-4);
            opacity += weight * strand.opacity;
            weights += weight;
        }
        let sheet = (left - x).max(x - right).max(self.below_sheet);
        BodySample {
            distance: nearest.min(sheet),
            opacity: opacity / weights,
        }
    }
}

/// The colour of the suit, the pack or the visor. `cover` turns a distance into the share of a pixel inside it.
fn paint_at(p: Vec2, bean: f32, suit: Color32, cover: impl Fn(f32) -> f32) -> Color32 {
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
    if cover(visor - 0.045) == 0.0 {
        return paint;
    }
    paint
        .lerp_to_gamma(color::darken(suit, 0.78), cover(visor - 0.045))
        .lerp_to_gamma(color::GHOST_VISOR, cover(visor))
        .lerp_to_gamma(
            Color32::WHITE,
            0.6 * cover(ellipse(p, centre + GLINT_OFFSET, GLINT_RADII)),
        )
}

/// The ghost at `time`, facing right.
pub fn render(
    ghost: &GhostParams,
    tail: &Tail,
    suit: Color32,
    time: f64,
    frame: GhostFrame,
) -> ColorImage {
    let lift = hover(ghost, time) as f32;
    let alpha = alpha(ghost, time) as f32;
    let rim_width = ghost.rim_width as f32 * frame.rim_factor;
    let glow_reach = GLOW_REACH * frame.rim_factor;
    let rim_light = color::lighten(suit, 0.85);
    let sharpness = if rim_width > 0.0 {
        RIM_SHARPNESS.min(frame.rim_factor)
    } else {
        1.0
    };
    let glow_color = color::lighten(suit, 0.3);
    let cover = |distance: f32| (0.5 - distance * frame.scale).clamp(0.0, 1.0);
    let mut image = ColorImage::filled(frame.size, Color32::TRANSPARENT);
    for (row, pixels) in image.pixels.chunks_mut(frame.size[0]).enumerate() {
        let y = (row as f32 + 0.5 - frame.origin.y) / frame.scale + lift;
        let tail_row = (y > HEM).then(|| TailRow::new(ghost, tail, time, y));
        // The glow thins out down the tail, or it would fill the gaps between the tendrils.
        let glow =
            ghost.glow_alpha as f32 * (1.0 - (y - HEM) / ghost.tail_length as f32).clamp(0.0, 1.0);
        for (column, pixel) in pixels.iter_mut().enumerate() {
            let p = vec2((column as f32 + 0.5 - frame.origin.x) / frame.scale, y);
            let BodySample {
                distance: bean,
                opacity,
            } = match &tail_row {
                Some(tail_row) => tail_row.at(p.x),
                None => BodySample {
                    distance: bean_distance(p),
                    opacity: 1.0,
                },
            };
            let edge = bean.min(pack_distance(p));
            if edge > rim_width + glow_reach.max(1.0 / frame.scale) {
                continue;
            }
            let body_alpha = alpha * opacity;
            let rim_alpha = (body_alpha * RIM_STRENGTH).min(1.0);
            let halo = (1.0 - (edge - rim_width) / glow_reach).clamp(0.0, 1.0);
            // From the inside out. Each band has its share of the pixel, so none lies over another.
            let [core, inside, within_rim] = [edge + rim_width, edge, edge - rim_width]
                .map(|distance| cover(distance * sharpness));
            let bands = [
                (
                    if core > 0.0 {
                        paint_at(p, bean, suit, cover)
                    } else {
                        suit
                    },
                    core * body_alpha,
                ),
                (rim_light, (inside - core) * rim_alpha),
                (RIM_DARK, (within_rim - inside) * rim_alpha),
                (
                    glow_color,
                    (1.0 - within_rim) * halo * halo * glow * body_alpha,
                ),
            ];
            let [r, g, b, a] = [0, 1, 2, 3].map(|channel| {
                bands.iter().fold(0.5, |sum, (color, share)| {
                    sum + f32::from(color[channel]) * share
                }) as u8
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
    /// A faint patch on the floor, which shrinks as the ghost rises.
    pub fn shadow(&self, pen: &mut Pen, at: Pos2, size: f32, opacity: f64) {
        let spread = 1.0 / (1.0 + 1.5 * hover(self.ghost, self.time).max(0.0) as f32);
        let below = HEM + self.ghost.tail_length as f32 + 0.08;
        let darkness = 0.55 * alpha(self.ghost, self.time) * opacity;
        pen.glow(
            at + vec2(0.0, below * size),
            vec2(0.85, 0.26) * size * spread,
            0.35,
            color::black(darkness),
        );
    }

    /// `size` is in points. `slot` names the image, which lasts until the slot is drawn again.
    pub fn draw(&self, pen: &mut Pen, slot: &'static str, at: Pos2, size: f32, opacity: f64) {
        let scale = (size * pen.density).clamp(1.0, MAX_PIXELS);
        let mut frame = GhostFrame::with_rim(
            self.ghost,
            scale.into(),
            (MIN_RIM_SIZE / size).clamp(1.0, 3.0),
        );
        let pixel = size / scale;
        // The image lies on whole pixels, and the ghost is moved within it, so that its rim stays sharp.
        let corner = at / pixel - frame.origin.to_vec2();
        let within = corner - corner.round();
        frame.origin += vec2(if self.faces_left { -within.x } else { within.x }, within.y);
        let tail = Tail::new(self.seed, self.player);
        let image = render(
            self.ghost,
            &tail,
            color::player(self.player),
            self.time,
            frame,
        );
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
        pen.add(Shape::image(texture, rect, uv, color::white(opacity)));
    }
}
