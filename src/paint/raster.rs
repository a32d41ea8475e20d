//! Fills egui's triangles in software, for pictures that need no GPU and are the same everywhere.

use std::collections::HashMap;

use egui::epaint::{ClippedShape, ImageData, Primitive, Vertex};
use egui::{Color32, ColorImage, Context, RawInput, Rect, TextureId, TexturesDelta, Ui, vec2};

/// Corners snap to this many steps per pixel, so that triangles which share an edge leave no seam.
const STEPS: i64 = 256;

/// Keeps the products of coordinates within 64 bits.
const FURTHEST_PIXEL: f32 = 4e6;

#[derive(Default)]
pub struct Rasterizer {
    textures: HashMap<TextureId, ColorImage>,
}

impl Rasterizer {
    /// Runs `frames` frames of an interface with no window, and draws the last.
    pub fn shoot(ctx: &Context, size: [usize; 2], frames: u32, show: impl FnMut(&mut Ui)) -> ColorImage {
        Self::default().capture(ctx, size, frames, show)
    }

    /// Like [`Self::shoot`], for a context whose earlier frames this rasterizer has seen.
    pub fn capture(
        &mut self,
        ctx: &Context,
        size: [usize; 2],
        frames: u32,
        mut show: impl FnMut(&mut Ui),
    ) -> ColorImage {
        let mut shapes = Vec::new();
        for frame in 0..frames {
            let screen = Rect::from_min_size(egui::Pos2::ZERO, vec2(size[0] as f32, size[1] as f32));
            let input = RawInput {
                screen_rect: Some(screen),
                time: Some(frame.into()),
                max_texture_side: Some(8192),
                ..RawInput::default()
            };
            let mut output = ctx.run_ui(input, &mut show);
            self.update(&mut output.textures_delta);
            shapes = std::mem::take(&mut output.shapes);
        }
        self.draw(ctx, shapes, size)
    }

    pub fn update(&mut self, delta: &mut TexturesDelta) {
        for (&id, change) in
            delta.set.iter().flat_map(|(id, changes)| changes.iter().map(move |change| (id, change)))
        {
            let ImageData::Color(image) = &change.image;
            match (change.pos, self.textures.get_mut(&id)) {
                (Some([left, top]), Some(whole)) => {
                    for (row, pixels) in image.pixels.chunks(image.width().max(1)).enumerate() {
                        let start = (top + row) * whole.width() + left;
                        whole.pixels[start..start + pixels.len()].copy_from_slice(pixels);
                    }
                }
                _ => _ = self.textures.insert(id, (**image).clone()),
            }
        }
        delta.clear();
    }

    pub fn draw(&self, ctx: &Context, shapes: Vec<ClippedShape>, size: [usize; 2]) -> ColorImage {
        let (mut image, density) = (ColorImage::filled(size, Color32::BLACK), ctx.pixels_per_point());
        #[cfg(test)]
        super::tests::assert_finite(ctx, &shapes);
        for clipped in ctx.tessellate(shapes, density) {
            let Primitive::Mesh(mesh) = &clipped.primitive else { continue };
            let Some(texture) = self.textures.get(&mesh.texture_id) else { continue };
            let clip = clipped.clip_rect * density;
            let edge = |value: f32, axis: usize| (value.round() as i64).clamp(0, size[axis] as i64);
            let clip = [edge(clip.min.x, 0), edge(clip.min.y, 1), edge(clip.max.x, 0), edge(clip.max.y, 1)];
            for corners in mesh.triangles() {
                fill(&mut image, clip, density, corners.map(|index| mesh.vertices[index as usize]), texture);
            }
        }
        image
    }
}

fn channels(color: Color32) -> [f32; 4] {
    color.to_array().map(f32::from)
}

fn fill(
    image: &mut ColorImage,
    [left, top, right, bottom]: [i64; 4],
    density: f32,
    mut corners: [Vertex; 3],
    texture: &ColorImage,
) {
    let snap = |v: f32| ((v * density).clamp(-FURTHEST_PIXEL, FURTHEST_PIXEL) * STEPS as f32).round() as i64;
    let mut at = corners.map(|corner| (snap(corner.pos.x), snap(corner.pos.y)));
    let area = (at[1].0 - at[0].0) * (at[2].1 - at[0].1) - (at[1].1 - at[0].1) * (at[2].0 - at[0].0);
    if area == 0 {
        return;
    }
    if area < 0 {
        at.swap(1, 2);
        corners.swap(1, 2);
    }
    let colors = corners.map(|corner| channels(corner.color));
    let flat = (corners[0].uv == corners[1].uv && corners[1].uv == corners[2].uv)
        .then(|| sample(texture, corners[0].uv));
    let heights = at.map(|(_, y)| y / STEPS);
    for row in top.max(heights[0].min(heights[1]).min(heights[2]))
        ..bottom.min(heights[0].max(heights[1]).max(heights[2]) + 1)
    {
        // Each corner's weight at the middle of the row's first pixel, and its change per pixel.
        let weights = [(at[1], at[2]), (at[2], at[0]), (at[0], at[1])].map(|(a, b)| {
            (
                (b.0 - a.0) * (row * STEPS + STEPS / 2 - a.1) - (b.1 - a.1) * (STEPS / 2 - a.0),
                (a.1 - b.1) * STEPS,
                b.0 > a.0,
            )
        });
        let (mut from, mut to) = (left, right);
        for (start, slope, is_top) in weights {
            match slope {
                1.. => from = from.max(-start.div_euclid(slope)),
                0 if start > 0 || start == 0 && is_top => {}
                0 => to = from.min(left),
                _ => to = to.min((start - 1).div_euclid(-slope) + 1),
            }
        }
        for column in from..to {
            let share = weights.map(|(start, slope, _)| (start + slope * column) as f32 / area.abs() as f32);
            let uv = || (0..3).fold(egui::Pos2::ZERO, |uv, i| uv + corners[i].uv.to_vec2() * share[i]);
            let texel = flat.unwrap_or_else(|| sample(texture, uv()));
            let over: [f32; 4] = std::array::from_fn(|c| {
                (0..3).map(|i| colors[i][c] * share[i]).sum::<f32>() * texel[c] / 255.0
            });
            let pixel = &mut image[(column as usize, row as usize)];
            let [r, g, b] =
                [0, 1, 2].map(|c| (over[c] + f32::from(pixel[c]) * (1.0 - over[3] / 255.0) + 0.5) as u8);
            *pixel = Color32::from_rgb(r, g, b);
        }
    }
}

/// Bilinear, and clamped at the edges.
fn sample(texture: &ColorImage, uv: egui::Pos2) -> [f32; 4] {
    let [(x0, x1, across), (y0, y1, down)] =
        [(uv.x, texture.width()), (uv.y, texture.height())].map(|(share, size)| {
            let at = (share * size as f32 - 0.5).clamp(0.0, (size - 1) as f32);
            (at as usize, (at as usize + 1).min(size - 1), at.fract())
        });
    let [a, b, c, d] = [(x0, y0), (x1, y0), (x0, y1), (x1, y1)].map(|texel| channels(texture[texel]));
    std::array::from_fn(|i| {
        egui::lerp(egui::lerp(a[i]..=b[i], across)..=egui::lerp(c[i]..=d[i], across), down)
    })
}
