//! A grid of bytes over a part of the world, from which fog and heat maps are drawn.

use egui::{Color32, ColorImage};

use crate::geom::{Bounds, Point, pt};

/// A grid of `size` texels, row by row, stretched over `span`.
pub struct ScalarField {
    pub span: Bounds,
    pub size: [usize; 2],
    pub values: Vec<u8>,
}

impl ScalarField {
    /// A field of square texels with a side of `texel` units, from the corner at `min`.
    pub fn new(min: Point, texel: f64, size: [usize; 2], values: Vec<u8>) -> Self {
        let max = min + pt(size[0] as f64, size[1] as f64) * texel;
        Self {
            span: Bounds { min, max },
            size,
            values,
        }
    }

    /// A 1-2-1 blur in both directions. Each row runs on into the next, so a field needs a margin at its sides.
    pub fn blur(&mut self) {
        for stride in [1, self.size[0]] {
            let before = self.values.clone();
            let rows = before
                .iter()
                .zip(&before[stride.min(before.len())..])
                .zip(&before[(2 * stride).min(before.len())..]);
            for (value, ((&a, &b), &c)) in self.values.iter_mut().skip(stride).zip(rows) {
                *value = ((u16::from(a) + 2 * u16::from(b) + u16::from(c) + 2) / 4) as u8;
            }
        }
    }

    pub fn image(&self, color: impl Fn(u8) -> Color32) -> ColorImage {
        let table: [Color32; 256] = std::array::from_fn(|value| color(value as u8));
        ColorImage::new(
            self.size,
            self.values
                .iter()
                .map(|&value| table[usize::from(value)])
                .collect(),
        )
    }
}
