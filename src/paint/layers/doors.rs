//! Doors, and the signs on locked ones.

use egui::{Shape, Stroke, vec2};

use crate::geom::{DoorId, Point, Segment, pt};
use crate::map::Level;
use crate::paint::animation::ease;
use crate::paint::{Pen, Scene, color, theme};
use crate::sim::{Event, EventKind};

/// Seconds in which a sabotaged door slams.
const SLAM_TIME: f64 = 0.1;

const HALF_THICKNESS: f64 = 0.17;

/// Draws the doors as they are with no game running.
pub fn draw_idle(pen: &mut Pen, level: &Level) {
    for &door in &level.doors {
        draw_door(pen, door, 0.0);
    }
}

pub fn draw(pen: &mut Pen, scene: &Scene) {
    for (id, &line) in DoorId::each(&scene.moment.level.doors) {
        let in_view = scene.knowledge().sees_door(line);
        draw_door(pen, line, if in_view { shut(scene, id) } else { 0.0 });
    }
}

/// How far a door is across its opening, from 0 to 1.
fn shut(scene: &Scene, door: DoorId) -> f64 {
    let closed = scene.moment.game_state.closed.contains(door);
    let slide = scene.looks.look.door_slide;
    let mut last_move = None;
    for [(_, before), (tick, _)] in scene.moment.game_states().array_windows().rev() {
        if scene.age(*tick) >= slide.max(SLAM_TIME) {
            break;
        }
        if before.closed.contains(door) != closed {
            last_move = Some(*tick);
            break;
        }
    }
    let Some(since) = last_move else {
        return f64::from(closed);
    };
    let by_impostor = |event: &Event| {
        event.tick == since
            && matches!(
                event.kind,
                EventKind::Lock {
                    player: Some(_),
                    ..
                }
            )
    };
    let slammed = closed
        && scene
            .moment
            .recent(slide + SLAM_TIME)
            .iter()
            .any(by_impostor);
    let duration = if slammed { SLAM_TIME } else { slide };
    let moved = ease(scene.age(since) / duration);
    if closed { moved } else { 1.0 - moved }
}

/// The corners of a bar along a line, `half` thick to each side.
fn slab(pen: &Pen, from: Point, to: Point, half: f64) -> Vec<egui::Pos2> {
    let side = (to - from).unit().perp() * half;
    [from - side, to - side, to + side, from + side]
        .map(|corner| pen.at(corner))
        .to_vec()
}

/// Draws a door: two leaves that meet in the middle when `shut` is 1, and a post at each end.
fn draw_door(pen: &mut Pen, line: Segment, shut: f64) {
    if !pen.is_near(line.middle(), line.length()) || line.a == line.b {
        return;
    }
    let metal = color::DOOR;
    pen.add(Shape::convex_polygon(
        slab(pen, line.a, line.b, HALF_THICKNESS),
        color::black(0.22),
        Stroke::NONE,
    ));
    for end in [line.a, line.b] {
        let inward = (line.middle() - end).unit();
        if shut > 0.01 {
            let edge = end.lerp(line.middle(), shut);
            pen.add(Shape::convex_polygon(
                slab(pen, end, edge, HALF_THICKNESS),
                metal,
                (1.0, color::lighten(metal, 0.4)),
            ));
            pen.add(Shape::convex_polygon(
                slab(pen, edge - inward * 0.08, edge, HALF_THICKNESS),
                color::darken(color::WARNING, 0.2),
                Stroke::NONE,
            ));
        }
        pen.add(Shape::convex_polygon(
            slab(pen, end - inward * 0.2, end, 0.3),
            color::lighten(metal, 0.2),
            (1.0, color::darken(metal, 0.5)),
        ));
    }
}

/// Draws the warnings on locked doors, and gives their rectangles.
pub fn draw_signs(pen: &mut Pen, scene: &Scene) -> Vec<egui::Rect> {
    let mut signs = Vec::new();
    let moment = &scene.moment;
    let font = theme::bold(10.0 * pen.view.zoom().clamp(0.9, 1.4) as f32);
    let seen_closed = scene.knowledge().closed_doors();
    for (id, &line) in DoorId::each(&moment.level.doors).filter(|&(id, _)| seen_closed.contains(id))
    {
        let locks = moment
            .game_state
            .locks
            .iter()
            .filter(|lock| lock.doors.contains(id));
        let Some(lock) = locks.max_by_key(|lock| lock.until) else {
            continue;
        };
        let red = color::fade(color::ALERT, 0.45 + 0.55 * scene.pulse(0.8));
        pen.add(Shape::closed_line(
            slab(pen, line.a, line.b, HALF_THICKNESS + 0.08),
            (2.0, red),
        ));
        super::effects::sound_waves(
            pen,
            line.middle(),
            scene.age(lock.since) / 0.6,
            2.2,
            color::MUTED,
        );
        let above = pen.at(pt(line.middle().x, line.a.y.min(line.b.y) - 0.3)) - vec2(0.0, 9.0);
        signs.push(pen.tag(
            above,
            format!("LOCKED {:.0}", lock.until.since(moment.tick).ceil()),
            font.clone(),
            color::hex(0xFF5555),
        ));
    }
    signs
}
