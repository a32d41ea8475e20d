//! The colour scale of a heat map.

use egui::{Align2, Rect, vec2};

use crate::paint::{Heat, Pen, Scene, color, theme};

const SWATCHES: u8 = 40;
const HEIGHT: f32 = 36.0;

pub(super) fn draw(pen: &mut Pen, scene: &Scene, heat: Heat) {
    let title = match (heat, scene.subject()) {
        (Heat::Suspicion, Some(player)) => format!("{}'s suspicion, 0 to 100%", scene.name(player)),
        (Heat::Suspicion, None) => "Select a player to map".to_owned(),
        _ => format!("{}, least to most", heat.title()),
    };
    heat_legend(pen, title);
}

/// The colours of a heat map, under a title.
pub fn heat_legend(pen: &mut Pen, title: String) {
    let card = pen.place_card(Align2::CENTER_BOTTOM, vec2(180.0, HEIGHT), None);
    pen.rect(card, 5.0, color::black(0.75));
    pen.text(
        card.center_top() + vec2(0.0, 4.0),
        Align2::CENTER_TOP,
        title,
        theme::regular(11.0),
        color::white(1.0),
    );
    for step in 0..SWATCHES {
        let swatch = Rect::from_min_size(
            card.min + vec2(10.0 + 4.0 * f32::from(step), 22.0),
            vec2(4.0, 8.0),
        );
        pen.rect(
            swatch,
            0.0,
            color::heat(f64::from(step) / f64::from(SWATCHES - 1)),
        );
    }
}
