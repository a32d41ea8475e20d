//! A few lines of text over the canvas, such as a warning or what a slider does.

use std::sync::Arc;

use egui::{Align2, Color32, Galley, Rect, Shape, Vec2, pos2, vec2};

use crate::paint::{Pen, color, theme};

/// The widths at which its text may wrap. It takes the first that leaves it a free place.
const WIDTHS: [f32; 4] = [460.0, 300.0, 200.0, 140.0];
const PADDING: Vec2 = vec2(9.0, 5.0);
const LINE_GAP: f32 = 1.0;

/// Draws lines on a card near one `side` of the canvas, and off the `subject`. The first line is bold.
pub fn notice(
    pen: &mut Pen,
    side: Align2,
    lines: &[(String, Color32)],
    subject: Option<Rect>,
) -> Rect {
    let canvas = pen.view.rect;
    let wrapped = |width: f32| Text::new(pen, lines, (canvas.width() - 40.0).clamp(40.0, width));
    let text = WIDTHS
        .into_iter()
        .map(wrapped)
        .find(|text| pen.space.has_room(canvas, text.card_size, subject))
        .unwrap_or_else(|| wrapped(WIDTHS[0]));
    let card = pen.place_card(side, text.card_size, subject);
    pen.rect(card, 6.0, color::black(0.92));
    let mut top = card.top() + PADDING.y;
    for (galley, ink) in text.lines {
        let corner = pos2(card.center().x - galley.size().x / 2.0, top);
        top += galley.size().y + LINE_GAP;
        pen.add(Shape::galley(corner, galley, ink));
    }
    card
}

/// A notice's lines, wrapped to one width.
struct Text {
    lines: Vec<(Arc<Galley>, Color32)>,
    card_size: Vec2,
}

impl Text {
    fn new(pen: &Pen, words: &[(String, Color32)], width: f32) -> Self {
        let mut size = Vec2::ZERO;
        let mut lines = Vec::new();
        for (index, (words, ink)) in words.iter().enumerate() {
            let font = if index == 0 {
                theme::bold(13.0)
            } else {
                theme::regular(12.0)
            };
            let galley = pen.layout(words, font, width);
            size = vec2(
                size.x.max(galley.size().x),
                size.y + galley.size().y + LINE_GAP,
            );
            lines.push((galley, *ink));
        }
        Self {
            lines,
            card_size: size + 2.0 * PADDING,
        }
    }
}
