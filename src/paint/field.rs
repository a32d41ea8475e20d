//! A grid of bytes over a part of the world, from which fog and heat maps are drawn.

use egui::{Color32, ColorImage};

use crate::geom::Bounds;

/// `size` texels, row by row, stretched over `span`.
pub struct ScalarField {
    pub span: Bounds,
    pub size: [usize; 2],
    pub values: Vec<u8>,
}

impl ScalarField {
    /// A 1-2-1 blur in both directions. The outermost texels keep their values.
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
        ColorImage::new(self.size, self.values.iter().map(|&value| table[usize::from(value)]).collect())
    }
}
