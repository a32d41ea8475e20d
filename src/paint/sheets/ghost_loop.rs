//! A ghost's motion as one loop.

use egui::{Color32, ColorImage};

use serde::{Deserialize, Serialize};

use crate::paint::sprites::art::Art;
use crate::paint::sprites::ghost::{GhostFrame, render};
use crate::paint::sprites::{Figure, Tail};
use crate::paint::{color, export};
use crate::params::{GhostParams, Params};
use crate::sim::PlayerId;

/// How far rounding may move a frequency, as a share of the tuned one.
const FREQUENCY_TOLERANCE: f64 = 0.05;

/// The longest loop that is tried.
const MAX_LOOP_SECONDS: u32 = 10;

/// One seamless loop of a ghost.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GhostLoop {
    pub seconds: f64,
    /// Frames per second.
    pub rate: u32,
    /// Pixels to the ghost's size.
    pub pixels: u32,
    pub player: PlayerId,
}

impl GhostLoop {
    /// The shortest loop, in seconds, in which no frequency has to move by more than [`FREQUENCY_TOLERANCE`].
    /// If there is none, it is the one that comes nearest.
    pub fn shortest_true_length(params: &Params, rate: u32) -> f64 {
        let frequencies =
            |GhostParams {
                 hover_frequency,
                 alpha_frequency,
                 wave_frequency,
                 ..
             }: &GhostParams| { [*hover_frequency, *alpha_frequency, *wave_frequency] };
        let error = |seconds: &f64| {
            let rounded = Self {
                seconds: *seconds,
                rate,
                pixels: 1,
                player: PlayerId(0),
            }
            .rounded(params);
            let pairs = frequencies(&params.ghost)
                .into_iter()
                .zip(frequencies(&rounded.ghost));
            let errors = pairs
                .filter(|&(tuned, _)| tuned > 0.0)
                .map(|(tuned, used)| (used / tuned - 1.0).abs());
            errors.fold(FREQUENCY_TOLERANCE, f64::max).to_bits()
        };
        let lengths =
            (1..=MAX_LOOP_SECONDS * rate).map(|frames| f64::from(frames) / f64::from(rate));
        lengths.min_by_key(error).unwrap_or(1.0)
    }

    pub fn frames(&self) -> usize {
        ((self.seconds * f64::from(self.rate)).round() as usize).max(1)
    }

    /// The length in seconds, rounded to a whole number of frames.
    pub fn length(&self) -> f64 {
        self.frames() as f64 / f64::from(self.rate)
    }

    /// The parameters with each frequency moved to a whole number of cycles in the loop. What moves keeps moving.
    pub fn rounded(&self, params: &Params) -> Params {
        let mut params = params.clone();
        let ghost = &mut params.ghost;
        for frequency in [
            &mut ghost.hover_frequency,
            &mut ghost.alpha_frequency,
            &mut ghost.wave_frequency,
        ] {
            *frequency = (*frequency * self.length())
                .round()
                .max(f64::from(*frequency > 0.0))
                / self.length();
        }
        params
    }

    fn figure<'a>(&self, art: Option<&'a Art>) -> Figure<'a> {
        Figure::art_or_suit(art, color::player(self.player))
    }

    pub fn frame(&self, params: &Params, art: Option<&Art>) -> GhostFrame {
        let pixels = self.pixels as f32;
        let scale = art.map_or(pixels, |art| art.sharp_scale(pixels));
        GhostFrame::around(&params.ghost, self.figure(art), scale)
    }

    pub(super) fn images(
        &self,
        params: &Params,
        art: Option<&Art>,
        seed: u64,
        frame: GhostFrame,
    ) -> impl Iterator<Item = ColorImage> {
        let ghost = self.rounded(params).ghost;
        let tail = Tail::new(seed, self.player);
        (0..self.frames()).map(move |index| {
            render(
                &ghost,
                &tail,
                self.figure(art),
                index as f64 / f64::from(self.rate),
                frame,
            )
        })
    }

    /// Encodes the loop as a GIF. `background` gives the colour behind each pixel.
    pub fn gif(
        &self,
        params: &Params,
        art: Option<&Art>,
        seed: u64,
        background: impl Fn(usize, usize) -> Color32,
    ) -> anyhow::Result<Vec<u8>> {
        let frames = self
            .images(params, art, seed, self.frame(params, art))
            .map(|mut image| {
                let width = image.width();
                for (i, pixel) in image.pixels.iter_mut().enumerate() {
                    *pixel = background(i % width, i / width).blend(*pixel);
                }
                image
            });
        export::gif(frames, self.rate.into())
    }
}
