//! The ghost's tail: drips that hang from the hem, sway, and run into each other. Lengths are shares of the size.

use std::f64::consts::TAU;

use egui::{Rangef, vec2};
use rand::RngExt;

use super::distance::{length, smooth_min, smooth_step};
use crate::params::GhostParams;
use crate::sim::{PlayerId, Stream, random_stream};

const MAX_TENDRILS: usize = 8;

/// How far the tips hang back behind the body.
pub const SWEEP: f32 = 0.1;

/// The share of the tail's length over which the drips hang together as one sheet.
const SHEET: f32 = 0.45;

/// The width of a drip's round tip, as a share of its width at the hem.
const TIP_WIDTH: f32 = 0.8;

/// The share of a drip's length over which it narrows to that.
const NARROWING: f32 = 0.7;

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

    /// A tail with nothing random about it.
    #[cfg(test)]
    pub fn even() -> Self {
        Self {
            tendrils: std::array::from_fn(|_| Tendril {
                length: 0.5,
                phase: 0.0,
            }),
        }
    }

    /// For each tendril, its length and its phase.
    #[cfg(feature = "app")]
    pub fn drips(&self) -> impl Iterator<Item = [f64; 2]> {
        self.tendrils
            .iter()
            .map(|tendril| [tendril.length, tendril.phase])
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

/// The tail at one place.
pub struct TailSample {
    /// The distance to its edge; negative inside.
    pub distance: f32,
    /// How far down it the place is, from 0 at the hem to 1 at a tip.
    pub along: f32,
}

/// A tendril where it crosses one row of pixels.
struct Strand {
    middle: f32,
    half_width: f32,
    /// How far the row is past the middle of its round tip.
    beyond: f32,
    along: f32,
}

/// The tail where it crosses one row of pixels.
pub struct TailRow {
    strands: Vec<Strand>,
    /// Half the width of a drip at the hem, and so also how round the gaps between drips are.
    root: f32,
    /// How far the row is below the end of the sheet.
    below_sheet: f32,
}

impl TailRow {
    /// The row that is `down` below the `hem`, whose width the drips share out.
    pub fn new(ghost: &GhostParams, tail: &Tail, hem: Rangef, time: f64, down: f32) -> Self {
        let root = hem.span() / 2.0 / ghost.tendrils as f32;
        let strands = (0..ghost.tendrils as usize).map(|tendril| {
            let length = tail.length(ghost, tendril) as f32;
            let tip_radius = (root * TIP_WIDTH).min(length / 2.0);
            let to_tip = (down / (length - tip_radius)).min(1.0);
            let sway =
                tail.sway(ghost, tendril, to_tip.into(), time) as f32 - SWEEP * to_tip * to_tip;
            Strand {
                middle: hem.min + root * (2 * tendril + 1) as f32 + sway,
                half_width: egui::lerp(root..=tip_radius, smooth_step(to_tip / NARROWING)),
                beyond: (down - length + tip_radius).max(0.0),
                along: (down / length).min(1.0),
            }
        });
        Self {
            strands: strands.collect(),
            root,
            below_sheet: down - SHEET * ghost.tail_length as f32,
        }
    }

    pub fn at(&self, x: f32) -> TailSample {
        let mut nearest = f32::MAX;
        let mut left = f32::MAX;
        let mut right = f32::MIN;
        let mut along = 0.0;
        let mut weights = 0.0;
        for strand in &self.strands {
            let from_middle = length(vec2(x - strand.middle, strand.beyond));
            nearest = nearest.min(from_middle - strand.half_width);
            left = left.min(strand.middle - strand.half_width);
            right = right.max(strand.middle + strand.half_width);
            // Drips of different lengths fade at different rates, and must meet without a seam.
            let weight = (0.02 + from_middle).powi(-4);
            along += weight * strand.along;
            weights += weight;
        }
        let past_sides = (left - x).max(x - right);
        TailSample {
            distance: smooth_min(nearest, self.below_sheet, self.root).max(past_sides),
            along: along / weights,
        }
    }
}
