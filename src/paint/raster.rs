//! Fills egui's triangles in software, for pictures that need no GPU and are the same everywhere.

use std::collections::HashMap;

use egui::epaint::{ClippedShape, ImageData, ImageDelta, Primitive, Vertex};
use egui::{Color32, ColorImage, Context, RawInput, Rect, TextureId, TexturesDelta, Ui, vec2};

/// Corners snap to this many steps per pixel, so that triangles which share an edge leave no seam.
const STEPS: i64 = 256;

/// Keeps the products of coordinates within 64 bits.
const MAX_PIXEL_COORDINATE: f32 = 4e6;

/// A software renderer for egui's meshes, with the textures that it has been given.
pub struct Rasterizer {
    /// What a picture starts as.
    pub ground: Color32,
    textures: HashMap<TextureId, ColorImage>,
}

impl Default for Rasterizer {
    fn default() -> Self {
        Self {
            ground: Color32::BLACK,
            textures: HashMap::new(),
        }
    }
}

impl Rasterizer {
    /// Runs `frames` frames of an interface with no window, and draws the last.
    #[cfg(any(feature = "cli", test))]
    pub fn capture_once(
        ctx: &Context,
        size: [usize; 2],
        frames: u32,
        show: impl FnMut(&mut Ui),
    ) -> ColorImage {
        Self::default().capture(ctx, size, frames, show)
    }

    /// Draws frames into an image like [`Self::capture_once`], for a context whose earlier frames
    /// this rasterizer has seen.
    pub fn capture(
        &mut self,
        ctx: &Context,
        size: [usize; 2],
        frames: u32,
        mut show: impl FnMut(&mut Ui),
    ) -> ColorImage {
        let mut shapes = Vec::new();
        for frame in 0..frames {
            let screen =
                Rect::from_min_size(egui::Pos2::ZERO, vec2(size[0] as f32, size[1] as f32));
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
        for (&id, changes) in &delta.set {
            for change in changes {
                self.apply(id, change);
            }
        }
        delta.clear();
    }

    fn apply(&mut self, id: TextureId, change: &ImageDelta) {
        let ImageData::Color(image) = &change.image;
        if let Some([left, top]) = change.pos
            && let Some(whole) = self.textures.get_mut(&id)
        {
            for (row, pixels) in image.pixels.chunks(image.width().max(1)).enumerate() {
                let start = (top + row) * whole.width() + left;
                whole.pixels[start..start + pixels.len()].copy_from_slice(pixels);
            }
        } else {
            self.textures.insert(id, (**image).clone());
        }
    }

    /// Tessellates shapes and fills their triangles into an image of `size` pixels.
    pub fn draw(&self, ctx: &Context, shapes: Vec<ClippedShape>, size: [usize; 2]) -> ColorImage {
        let mut image = ColorImage::filled(size, self.ground);
        let density = ctx.pixels_per_point();
        #[cfg(test)]
        super::tests::assert_finite(ctx, &shapes);
        for clipped in ctx.tessellate(shapes, density) {
            let Primitive::Mesh(mesh) = &clipped.primitive else {
                continue;
            };
            let Some(texture) = self.textures.get(&mesh.texture_id) else {
                continue;
            };
            let clip = clipped.clip_rect * density;
            let edge = |value: f32, axis: usize| (value.round() as i64).clamp(0, size[axis] as i64);
            let clip = [
                edge(clip.min.x, 0),
                edge(clip.min.y, 1),
                edge(clip.max.x, 0),
                edge(clip.max.y, 1),
            ];
            for corners in mesh.triangles() {
                fill_triangle(
                    &mut image,
                    clip,
                    density,
                    corners.map(|index| mesh.vertices[index as usize]),
                    texture,
                );
            }
        }
        image
    }
}

fn channels(color: Color32) -> [f32; 4] {
    color.to_array().map(f32::from)
}

/// A corner of a triangle, in steps.
#[derive(Clone, Copy)]
struct Snapped {
    x: i64,
    y: i64,
}

/// A triangle's edge function: along one row of pixels, how far inside one side each pixel is.
/// Divided by the triangle's area, that is the weight of the corner across from the side.
#[derive(Clone, Copy)]
struct EdgeFunction {
    /// The value at the middle of the row's first pixel.
    start: i64,
    /// The change from one pixel to the next.
    slope: i64,
    /// A pixel that is exactly on a level side belongs to the triangle below it.
    is_top: bool,
}

impl EdgeFunction {
    fn new(a: Snapped, b: Snapped, row: i64) -> Self {
        Self {
            start: (b.x - a.x) * (row * STEPS + STEPS / 2 - a.y) - (b.y - a.y) * (STEPS / 2 - a.x),
            slope: (a.y - b.y) * STEPS,
            is_top: b.x > a.x,
        }
    }
}

/// Blends one triangle into the image, within the clip rectangle.
fn fill_triangle(
    image: &mut ColorImage,
    [left, top, right, bottom]: [i64; 4],
    density: f32,
    mut corners: [Vertex; 3],
    texture: &ColorImage,
) {
    let snap = |v: f32| {
        ((v * density).clamp(-MAX_PIXEL_COORDINATE, MAX_PIXEL_COORDINATE) * STEPS as f32).round()
            as i64
    };
    let mut at = corners.map(|corner| Snapped {
        x: snap(corner.pos.x),
        y: snap(corner.pos.y),
    });
    let area =
        (at[1].x - at[0].x) * (at[2].y - at[0].y) - (at[1].y - at[0].y) * (at[2].x - at[0].x);
    if area == 0 {
        return;
    }
    if area < 0 {
        at.swap(1, 2);
        corners.swap(1, 2);
    }
    let colors = corners.map(|corner| channels(corner.color));
    let flat_texel = (corners[0].uv == corners[1].uv && corners[1].uv == corners[2].uv)
        .then(|| sample(texture, [corners[0].uv.x, corners[0].uv.y].map(f64::from)));
    let [a, b, c] = at;
    let first_row = top.max(a.y.min(b.y).min(c.y) / STEPS);
    let end_row = bottom.min(a.y.max(b.y).max(c.y) / STEPS + 1);
    for row in first_row..end_row {
        let edges = [
            EdgeFunction::new(b, c, row),
            EdgeFunction::new(c, a, row),
            EdgeFunction::new(a, b, row),
        ];
        let mut from = left;
        let mut to = right;
        for EdgeFunction {
            start,
            slope,
            is_top,
        } in edges
        {
            match slope {
                1.. => from = from.max(-start.div_euclid(slope)),
                0 if start > 0 || start == 0 && is_top => {}
                // The whole row is outside a level side.
                0 => to = from.min(left),
                _ => to = to.min((start - 1).div_euclid(-slope) + 1),
            }
        }
        for column in from..to {
            let exact_share =
                edges.map(|edge| (edge.start + edge.slope * column) as f64 / area.abs() as f64);
            let share = exact_share.map(|share| share as f32);
            let uv = || {
                [0, 1].map(|axis| {
                    (0..3)
                        .map(|i| f64::from(corners[i].uv[axis]) * exact_share[i])
                        .sum()
                })
            };
            let texel = flat_texel.unwrap_or_else(|| sample(texture, uv()));
            let over: [f32; 4] = std::array::from_fn(|c| {
                (0..3).map(|i| colors[i][c] * share[i]).sum::<f32>() * texel[c] / 255.0
            });
            let pixel = &mut image[(column as usize, row as usize)];
            let [r, g, b, a] = [0, 1, 2, 3]
                .map(|c| (over[c] + f32::from(pixel[c]) * (1.0 - over[3] / 255.0) + 0.5) as u8);
            *pixel = Color32::from_rgba_premultiplied(r, g, b, a);
        }
    }
}

/// The texels on either side of a place, along one axis.
struct Neighbours {
    before: usize,
    after: usize,
    /// How far the place is from the one to the other.
    share: f32,
}

impl Neighbours {
    /// The texels on either side of `place`, which is from 0 to 1 across `size` texels.
    fn around(place: f64, size: usize) -> Self {
        let at = (place * size as f64 - 0.5).clamp(0.0, (size - 1) as f64);
        Self {
            before: at as usize,
            after: (at as usize + 1).min(size - 1),
            share: at.fract() as f32,
        }
    }
}

/// Samples a texture. Bilinear, and clamped at the edges. In double precision, since a glyph's
/// pixels would otherwise depend on where it lies in the font's image, and so on what was drawn
/// before.
fn sample(texture: &ColorImage, [u, v]: [f64; 2]) -> [f32; 4] {
    let x = Neighbours::around(u, texture.width());
    let y = Neighbours::around(v, texture.height());
    let texels = [
        (x.before, y.before),
        (x.after, y.before),
        (x.before, y.after),
        (x.after, y.after),
    ];
    let [a, b, c, d] = texels.map(|texel| channels(texture[texel]));
    std::array::from_fn(|i| {
        egui::lerp(
            egui::lerp(a[i]..=b[i], x.share)..=egui::lerp(c[i]..=d[i], x.share),
            y.share,
        )
    })
}
