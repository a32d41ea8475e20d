//! The share of the crew's tasks that is done.

use egui::{Align2, Color32, Rect, Shape, pos2, vec2};

use crate::paint::animation::{ease_out, noise};
use crate::paint::layers::effects::Burst;
use crate::paint::{Pen, Scene, color, theme};
use crate::sim::{EventKind, SabotageKind};

/// Seconds in which the fill catches up with a finished task.
const CATCH_UP: f64 = 0.5;

fn fill_color(share: f64) -> Color32 {
    match share {
        ..0.5 => color::COMPLETE,
        ..0.75 => color::hex(0xADFF2F),
        ..1.0 => color::AVAILABLE,
        _ => color::hex(0xFFD700),
    }
}

pub fn draw(pen: &mut Pen, scene: &Scene, rect: Rect) {
    let moment = &scene.moment;
    pen.rect(rect, 4.0, color::PANEL);
    let is_down = moment.game_state.is_sabotaged(SabotageKind::Comms);
    let Some(shown) = scene.knowledge().task_bar().filter(|_| !is_down) else {
        let words = if is_down { "NO SIGNAL" } else { "TASKS HIDDEN" };
        pen.text(
            rect.center(),
            Align2::CENTER_CENTER,
            words,
            theme::bold(14.0),
            color::MUTED,
        );
        pen.border(rect, 4.0, (2.0, color::MUTED));
        return;
    };
    let (done, total) = shown.game_state.task_bar();
    let finishes = shown.recent(1.0).iter().filter(|event| {
        moment.tick.since(event.tick) < 1.0
            && matches!(event.kind, EventKind::Task { stage, stages, .. } if stage == stages)
    });
    let lag: f64 = finishes
        .clone()
        .map(|event| 1.0 - ease_out(scene.age(event.tick) / CATCH_UP))
        .sum();
    let share = shown.task_share().unwrap_or_default();
    // A trace tells the share alone, so its fill has no tasks to catch up with.
    let filled = if total == 0 {
        share
    } else {
        (f64::from(done) - lag).max(0.0) / f64::from(total)
    };
    let inner = rect.shrink(2.0);
    let edge = inner.left() + inner.width() * filled as f32;
    let fill = fill_color(share);
    pen.rect(inner.with_max_x(edge), 2.0, fill);
    pen.rect(
        inner.with_max_x(edge).with_min_y(inner.center().y + 4.0),
        2.0,
        color::black(0.14),
    );
    let has_room_for_dividers = inner.width() / total as f32 > 3.0;
    if has_room_for_dividers {
        for task in 1..total {
            let x = inner.left() + inner.width() * task as f32 / total as f32;
            pen.add(Shape::vline(
                x,
                inner.y_range(),
                (
                    1.0,
                    if x < edge {
                        color::black(0.4)
                    } else {
                        color::white(0.14)
                    },
                ),
            ));
        }
    }
    let tip = pos2(edge, inner.center().y);
    if share > 0.0 {
        pen.glow(
            tip,
            vec2(16.0, 20.0),
            0.1,
            color::fade(color::lighten(fill, 0.7), 0.75),
        );
    }
    pen.border(rect, 4.0, (2.0, Color32::WHITE));
    let percent = pen.layout(
        format!("{:.0}%", (share * 100.0).floor()),
        theme::bold(15.0),
        f32::INFINITY,
    );
    pen.outlined(
        rect.right_center() - vec2(percent.size().x + 10.0, percent.size().y / 2.0),
        percent,
        Color32::WHITE,
        color::black(0.8),
    );

    let unit = 1.0 / pen.view.scale;
    let burst = Burst {
        count: 18,
        reach: 38.0 * unit,
        radius: 2.0 * unit,
        color: fill,
    };
    for event in finishes {
        let age = scene.age(event.tick);
        let salt = u64::from(event.tick.0);
        burst.draw(pen, pen.view.world_from_screen(tip), age / 0.8, salt);
        if share < 1.0 {
            continue;
        }
        // Fireworks for the last task.
        for rocket in 0..12_u8 {
            let at = pen
                .view
                .world_from_screen(rect.lerp_inside(vec2(noise(rocket.into(), 5) as f32, 0.7)));
            Burst {
                reach: 70.0 * unit,
                ..burst
            }
            .draw(
                pen,
                at,
                (age - 0.14 * f64::from(rocket)) / 1.1,
                salt + u64::from(rocket),
            );
        }
    }
}
