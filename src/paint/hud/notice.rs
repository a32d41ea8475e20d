//! A few lines of text over the canvas, such as a warning or what a slider does.

use egui::{Align2, Color32, Rect, Shape, pos2, vec2};

use crate::paint::{Pen, color, theme};

const MAX_WIDTH: f32 = 460.0;
const PADDING: egui::Vec2 = vec2(9.0, 5.0);

/// Draws lines on a card near one `side` of the canvas, and off the `subject`. The first line is bold.
pub fn notice(
    pen: &mut Pen,
    side: Align2,
    lines: &[(String, Color32)],
    subject: Option<Rect>,
) -> Rect {
    let width = (pen.view.rect.width() - 40.0).clamp(40.0, MAX_WIDTH);
    let mut size = egui::Vec2::ZERO;
    let mut galleys = Vec::new();
    for (index, (words, ink)) in lines.iter().enumerate() {
        let font = if index == 0 {
            theme::bold(13.0)
        } else {
            theme::regular(12.0)
        };
        let galley = pen.layout(words, font, width);
        let down = size.y;
        size = vec2(size.x.max(galley.size().x), down + galley.size().y + 1.0);
        galleys.push((galley, down, *ink));
    }
    let card = pen.place_card(side, size + 2.0 * PADDING, subject);
    pen.rect(card, 6.0, color::black(0.92));
    for (galley, down, ink) in galleys {
        let corner = pos2(
            card.center().x - galley.size().x / 2.0,
            card.top() + PADDING.y + down,
        );
        pen.add(Shape::galley(corner, galley, ink));
    }
    card
}
