//! What lies around the ship.

use egui::vec2;

use crate::paint::animation::noise;
use crate::paint::{Pen, color, theme};

/// The background, with stars that slide a little as the view moves. In a player's view it lies under that
/// player's `fog` as the ship does, or the unseen ship would look like a hole in it.
pub fn draw(pen: &mut Pen, fog: Option<f64>) {
    let rect = pen.view.rect;
    if let Some(fog) = fog {
        pen.rect(rect, 0.0, color::darken(color::BACKGROUND, fog as f32));
        return;
    }
    pen.rect(rect, 0.0, theme::space(pen.ctx));
    let ink = if theme::is_dark(pen.ctx) {
        color::white(0.3)
    } else {
        color::black(0.1)
    };
    for depth in 1..=2_u8 {
        let slide = pen.view.centre * f64::from(depth);
        let stars = (0..(rect.area() / 16_000.0).min(200.0) as u64).map(|star| {
            let share = |axis: u64, slide: f64, span: f32| {
                (noise(star, axis + 2 * u64::from(depth)) - slide / f64::from(span)).rem_euclid(1.0)
                    as f32
            };
            rect.min
                + vec2(
                    share(0, slide.x, rect.width()),
                    share(1, slide.y, rect.height()),
                ) * rect.size()
        });
        pen.dots(stars, 0.4 + 0.3 * f32::from(depth), ink);
    }
}
