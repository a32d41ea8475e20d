//! The banner and countdown of a sabotage.

use egui::{Align2, Shape, vec2};
use egui_material_icons::icons::{ICON_CHECKLIST, ICON_MAP, ICON_VIDEOCAM};

use crate::paint::animation::ease_out;
use crate::paint::layers::sabotage::tint;
use crate::paint::{Pen, Scene, color, theme};
use crate::sim::{SabotageKind, Tick};

pub(super) fn draw(pen: &mut Pen, scene: &Scene) {
    let game_state = scene.moment.game_state;
    let Some(sabotage) = &game_state.sabotage else {
        return;
    };
    if game_state.meeting.is_some() || game_state.ended.is_some() {
        return;
    }
    let kind = sabotage.kind;

    let seconds_left = sabotage.deadline.since(scene.moment.tick);
    // A trace does not say when time runs out.
    let has_countdown = sabotage.deadline != Tick::NEVER;
    let title = match kind {
        SabotageKind::Oxygen if !has_countdown => "OXYGEN LOW".to_owned(),
        SabotageKind::Reactor => "REACTOR MELTDOWN".to_owned(),
        SabotageKind::Oxygen => {
            format!(
                "OXYGEN {:.0}%",
                90.0 * seconds_left / sabotage.deadline.since(sabotage.since)
            )
        }
        SabotageKind::Lights => "LIGHTS OUT".to_owned(),
        SabotageKind::Comms => "COMMS DOWN".to_owned(),
    };
    let height = match kind {
        SabotageKind::Comms => 66.0,
        _ if has_countdown => 66.0,
        _ if scene.moment.has_minds() => 44.0,
        _ => 28.0,
    };
    let card = pen.place_card(Align2::LEFT_TOP, vec2(180.0, height), None);
    pen.rect(card, 6.0, color::black(0.78));
    pen.border(
        card,
        6.0,
        (1.5, color::fade(tint(kind), 0.5 + 0.5 * scene.pulse(1.0))),
    );
    pen.text(
        card.center_top() + vec2(0.0, 14.0),
        Align2::CENTER_CENTER,
        title,
        theme::bold(13.0),
        color::lighten(tint(kind), 0.45),
    );
    let below = card.center_top() + vec2(0.0, 43.0);
    if has_countdown {
        let bounce = if scene.options.reduced_motion {
            0.0
        } else {
            1.0 - ease_out((seconds_left.ceil() - seconds_left) / 0.3)
        };
        pen.text(
            below,
            Align2::CENTER_CENTER,
            format!("{:.0}", seconds_left.ceil()),
            theme::bold(34.0 + 10.0 * bounce as f32),
            color::hex(0xFF2B2B),
        );
    }
    if kind == SabotageKind::Lights && scene.moment.has_minds() {
        let words = format!(
            "The crew sees {}× as far",
            scene.moment.rules.vision.lights_factor as f32
        );
        pen.text(
            below - vec2(0.0, 12.0),
            Align2::CENTER_CENTER,
            words,
            theme::regular(11.0),
            color::white(0.9),
        );
    }
    if kind == SabotageKind::Comms {
        // What no longer works, struck through.
        for (icon, x) in [
            (ICON_CHECKLIST, -44.0),
            (ICON_MAP, 0.0),
            (ICON_VIDEOCAM, 44.0),
        ] {
            let at = below + vec2(x, 0.0);
            pen.icon(at, icon, 26.0, color::MUTED);
            pen.add(Shape::line_segment(
                [at + vec2(-13.0, 13.0), at + vec2(13.0, -13.0)],
                (3.0, color::ALERT),
            ));
        }
    }
}
