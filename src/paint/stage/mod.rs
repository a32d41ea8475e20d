//! Small scenes that show a tuning with no game: for the labs, and for choosing a preset.

mod ghost;
mod sight;

use egui::{Align2, Color32, Painter, Pos2, Rect, vec2};
pub use ghost::{GhostAct, GhostStage};
pub use sight::SightStage;

use super::{color, theme};

/// Writes a few words on a dark tag, which reads on any ground.
pub fn caption(painter: &Painter, at: Pos2, anchor: Align2, words: &str) -> Rect {
    let galley = painter.layout_no_wrap(words.to_owned(), theme::bold(11.0), Color32::WHITE);
    let margin = vec2(5.0, 2.0);
    let tag = anchor.anchor_size(at, galley.size() + 2.0 * margin);
    painter.rect_filled(tag, 4.0, color::black(0.65));
    painter.galley(tag.min + margin, galley, Color32::WHITE);
    tag
}
