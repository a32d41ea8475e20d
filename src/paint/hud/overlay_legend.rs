//! Says what each mark of the overlays means.

use egui::{Align2, Color32, Pos2, Rect, Shape, pos2, vec2};

use super::layout::{HudLayout, MARGIN};
use crate::paint::layers::sight_lines;
use crate::paint::{Overlay, Pen, Scene, color, theme};

const ROW_HEIGHT: f32 = 17.0;
const SAMPLE_WIDTH: f32 = 22.0;
const GAP: f32 = 12.0;

fn meaning(overlay: Overlay, scene: &Scene) -> String {
    match (overlay, scene.subject()) {
        (Overlay::Suspicion, Some(player)) => format!("{}'s suspicion", scene.name(player)),
        (Overlay::Suspicion, None) => "Crew's suspicion".to_owned(),
        (Overlay::Reasoning, _) => "Goal".to_owned(),
        (Overlay::Vision, _) => "In sight".to_owned(),
        (Overlay::Sightings, _) => {
            "Seen by both, by the game alone, by exact sight alone".to_owned()
        }
        (Overlay::Paths, _) => "Route".to_owned(),
        _ => overlay.title().to_owned(),
    }
}

pub(super) fn draw(pen: &mut Pen, scene: &Scene, hud_layout: &HudLayout) {
    let overlays = scene.options.overlays;
    let span = hud_layout.free_bottom;
    if overlays.iter().next().is_none() || span.span() < 150.0 {
        return;
    }
    let ink = scene
        .subject()
        .map_or(Color32::WHITE, |player| scene.ink(player));
    let title = match scene.subject() {
        Some(player) if scene.viewer().is_some() => scene.name(player).to_owned(),
        Some(player) => format!("{} in full, the others faintly", scene.name(player)),
        None => "Everyone; select a player to see only theirs in full".to_owned(),
    };
    let title = pen.layout(title, theme::bold(11.0), f32::INFINITY);
    let has_room_for_title = title.size().x < span.span() - 2.0 * MARGIN;
    let mut entries = Vec::from_iter(has_room_for_title.then_some((None, title)));
    for overlay in overlays.iter() {
        entries.push((
            Some(overlay),
            pen.layout(meaning(overlay, scene), theme::regular(11.0), f32::INFINITY),
        ));
    }
    // Entries flow into rows, as words do.
    let mut corners = Vec::new();
    let mut next = Pos2::ZERO;
    let mut widest: f32 = 0.0;
    for (overlay, galley) in &entries {
        let width = galley.size().x + if overlay.is_some() { SAMPLE_WIDTH } else { 0.0 };
        if next.x > 0.0 && next.x + width > span.span() - 2.0 * MARGIN {
            next = pos2(0.0, next.y + ROW_HEIGHT);
        }
        corners.push(next.to_vec2());
        widest = widest.max(next.x + width);
        next.x += width + GAP;
    }
    let size = vec2(widest + 2.0 * MARGIN, next.y + ROW_HEIGHT + 6.0);
    let card = pen.place_card(Align2::CENTER_BOTTOM, size, None);
    pen.rect(card, 5.0, color::black(0.85));
    for ((overlay, galley), corner) in entries.into_iter().zip(corners) {
        let at = card.min + vec2(MARGIN, 5.0) + corner;
        match overlay {
            Some(overlay) => {
                sample(
                    pen,
                    overlay,
                    Rect::from_min_size(at + vec2(0.0, 1.0), vec2(17.0, 11.0)),
                    ink,
                );
                pen.add(Shape::galley(
                    at + vec2(SAMPLE_WIDTH, 0.0),
                    galley,
                    color::white(0.9),
                ));
            }
            None => pen.add(Shape::galley(at, galley, ink)),
        }
    }
}

/// Draws a small example of an overlay, for its row of the legend.
fn sample(pen: &mut Pen, overlay: Overlay, rect: Rect, ink: Color32) {
    let across = [rect.left_center(), rect.right_center()];
    let dots = |pen: &mut Pen, radius: f32, color: Color32| {
        for share in [0.1, 0.5, 0.9] {
            pen.add(Shape::circle_filled(
                rect.lerp_inside(vec2(share, 0.5)),
                radius,
                color,
            ));
        }
    };
    match overlay {
        Overlay::Vision => pen.add(Shape::line_segment(across, (2.0, ink))),
        Overlay::Rays => {
            for end in [rect.right_top(), rect.right_center(), rect.right_bottom()] {
                pen.add(Shape::line_segment(
                    [rect.left_center(), end],
                    (1.0, color::fade(ink, 0.7)),
                ));
            }
        }
        Overlay::Hits => {
            pen.add(Shape::line_segment(
                across.map(|end| end + vec2(0.0, 3.0)),
                (2.0, color::MUTED),
            ));
            dots(pen, 1.4, ink);
        }
        Overlay::Radius => pen
            .shapes
            .extend(Shape::dashed_line(&across, (1.0, ink), 4.0, 2.5)),
        Overlay::Reasoning => pen.border(rect, 3.0, (1.0, ink)),
        Overlay::Suspicion => pen.arc(rect.center(), 5.0, 0.7, (2.5, color::heat(0.8))),
        Overlay::Sightings => {
            for (share, ink) in [0.1, 0.5, 0.9]
                .into_iter()
                .zip(sight_lines::COMPARISON_COLORS)
            {
                pen.add(Shape::circle_filled(
                    rect.lerp_inside(vec2(share, 0.5)),
                    2.8,
                    ink,
                ));
            }
        }
        Overlay::Paths => dots(pen, 2.0, ink),
        Overlay::Shadows => pen.border(rect, 0.0, (1.0, color::WARNING)),
        Overlay::Vents => dots(pen, 1.4, color::hex(0x7CFF9A)),
        Overlay::Memory => pen.add(Shape::circle_stroke(
            rect.center(),
            5.0,
            (1.0, color::MUTED),
        )),
    }
}
