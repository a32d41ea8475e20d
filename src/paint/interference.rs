//! The grain and drifting scan lines of a poor signal.

use egui::{Color32, ColorImage, Mesh, Rect, Shape, vec2};

use super::animation::noise;
use super::{Pen, Scene, color};

/// Texels on a side of the image of grain.
const GRAIN_SIZE: usize = 512;

/// How often in a second another part of that image is shown.
const GRAIN_RATE: f64 = 20.0;

/// Points between scan lines.
const LINE_PITCH: f32 = 5.0;

fn grain_image() -> ColorImage {
    let texels = (0..GRAIN_SIZE * GRAIN_SIZE)
        .map(|texel| Color32::from_gray((noise(texel as u64, 0) * 255.0) as u8));
    ColorImage::new([GRAIN_SIZE; 2], texels.collect())
}

/// Draws the interference over `rect`. `strength` is the opacity of the grain.
pub fn draw(pen: &mut Pen, scene: &Scene, rect: Rect, strength: f64) {
    let grain = pen.textures.keep(pen.ctx, "grain", grain_image);
    let time = if scene.options.reduced_motion {
        0.0
    } else {
        scene.time()
    };
    let frame = (time * GRAIN_RATE) as u64;
    let uv_size = (rect.size() / (1.5 * GRAIN_SIZE as f32)).min(vec2(0.9, 0.9));
    let uv_min = vec2(noise(frame, 1) as f32, noise(frame, 2) as f32) * (vec2(1.0, 1.0) - uv_size);
    pen.add(Shape::image(
        grain,
        rect,
        Rect::from_min_size(uv_min.to_pos2(), uv_size),
        color::white(strength),
    ));

    let drift = (time * 12.0).rem_euclid(4.0) as f32;
    let mut lines = Mesh::default();
    for line in 0..(rect.height() / LINE_PITCH) as u16 {
        let top = rect.top() + LINE_PITCH * f32::from(line) + drift;
        lines.add_colored_rect(
            Rect::from_x_y_ranges(rect.x_range(), top..=top + 1.0),
            color::black(0.22),
        );
    }
    pen.mesh(lines);
}
