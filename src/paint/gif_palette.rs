//! From a picture to a GIF frame of 256 colours.

use std::collections::HashMap;

use color_quant::NeuQuant;
use egui::{Color32, ColorImage};

use super::color;
use crate::sim::{MAX_PLAYERS, PlayerSet};

/// How many colours are learnt from each frame. The rest are fixed, and one is transparent.
const LEARNT_COLORS: usize = 232;

/// About how many pixels are learnt from.
const SAMPLES: usize = 30_000;

/// The colours that every palette has. They mean something, and often cover too few pixels to be
/// learnt.
fn fixed() -> impl Iterator<Item = Color32> {
    let signals = [
        color::AVAILABLE,
        color::COMPLETE,
        color::ALERT,
        color::WARNING,
        color::ACCENT,
    ];
    let players = PlayerSet::first(MAX_PLAYERS).iter().map(color::player);
    players
        .chain(signals)
        .chain([color::BACKGROUND, Color32::WHITE, Color32::BLACK])
}

/// A pixel that is the same as `before` is left transparent, which keeps the file small.
pub fn frame(image: &ColorImage, before: &[Color32]) -> gif::Frame<'static> {
    let changes = || {
        let pixels = image.pixels.iter().enumerate();
        pixels.map(|(at, pixel)| Some(*pixel).filter(|pixel| before.get(at) != Some(pixel)))
    };
    let changed: Vec<u8> = changes()
        .flatten()
        .chain([Color32::BLACK])
        .flat_map(|c| c.to_array())
        .collect();
    // The learner needs many more samples than it has colours.
    let samples = changed.repeat((SAMPLES * 4).div_ceil(changed.len()));
    let learnt = NeuQuant::new(
        (samples.len() / 4 / SAMPLES).clamp(1, 30) as i32,
        LEARNT_COLORS,
        &samples,
    );
    let mut palette: Vec<[u8; 3]> = learnt.color_map_rgb().as_chunks().0.to_vec();
    palette.extend(fixed().map(|color| [color.r(), color.g(), color.b()]));
    let transparent = palette.len() as u8;

    let nearest = |pixel: Color32| {
        let error = |&index: &usize| {
            (0..3)
                .map(|c| u32::from(palette[index][c].abs_diff(pixel[c])).pow(2))
                .sum::<u32>()
        };
        (LEARNT_COLORS..palette.len())
            .chain([learnt.index_of(&pixel.to_array())])
            .min_by_key(error)
            .unwrap_or(0) as u8
    };
    let mut index_by_color = HashMap::new();
    let index = |pixel: Option<Color32>| {
        pixel.map_or(transparent, |pixel| {
            *index_by_color
                .entry(pixel)
                .or_insert_with(|| nearest(pixel))
        })
    };
    let indices: Vec<u8> = changes().map(index).collect();
    palette.push([0; 3]);
    let [width, height] = image.size.map(|side| side as u16);
    gif::Frame::from_palette_pixels(width, height, indices, palette.concat(), Some(transparent))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_speck_of_a_players_colour_keeps_it_among_many_others() {
        let ground =
            (0..200 * 200_u32).map(|at| Color32::from_rgb((at % 200) as u8, (at / 200) as u8, 90));
        let mut image = ColorImage::new([200, 200], ground.collect());
        let suits: Vec<Color32> = PlayerSet::first(MAX_PLAYERS)
            .iter()
            .map(color::player)
            .collect();
        image.pixels[..suits.len()].copy_from_slice(&suits);
        let first = frame(&image, &[]);
        let palette = first.palette.unwrap();
        let shown = |at: usize| palette.as_chunks().0[usize::from(first.buffer[at])];
        for (at, pixel) in image.pixels.iter().enumerate() {
            let [r, g, b] = shown(at);
            let error = r
                .abs_diff(pixel.r())
                .max(g.abs_diff(pixel.g()))
                .max(b.abs_diff(pixel.b()));
            assert!(
                error <= if at < suits.len() { 0 } else { 32 },
                "{pixel:?} became {:?}",
                shown(at)
            );
        }
        let still = frame(&image, &image.pixels);
        assert!(
            still
                .buffer
                .iter()
                .all(|&index| Some(index) == still.transparent)
        );
    }
}
