//! Doors and decontamination zones.

use egui::{Shape, Stroke, vec2};

use crate::geom::{Bounds, DoorId, EdgeSource, Point, Region, Segment, pt, ring_contains};
use crate::map::{Level, Zone};
use crate::paint::animation::{ease, noise};
use crate::paint::{Pen, Scene, color, theme};
use crate::sim::{Event, EventKind};

/// Seconds in which a sabotaged door slams.
const SLAM_TIME: f64 = 0.1;

const HALF_THICKNESS: f64 = 0.17;

fn doors(level: &Level) -> impl Iterator<Item = (DoorId, Segment)> {
    (0..=u8::MAX).map(DoorId).zip(level.doors.iter().copied())
}

pub fn draw(pen: &mut Pen, scene: &Scene) {
    for (index, zone) in scene.moment.level.map.decontamination.iter().enumerate() {
        decontamination(pen, zone, scene.time(), index as u64);
    }
    for (id, line) in doors(scene.moment.level) {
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
    let Some(since) = last_move else { return f64::from(closed) };
    let by_impostor =
        |event: &Event| event.tick == since && matches!(event.kind, EventKind::Lock { player: Some(_), .. });
    let slammed = closed && scene.moment.recent(slide + SLAM_TIME).iter().any(by_impostor);
    let moved = ease(scene.age(since) / if slammed { SLAM_TIME } else { slide });
    if closed { moved } else { 1.0 - moved }
}

/// The corners of a bar along a line, `half` thick to each side.
fn slab(pen: &Pen, from: Point, to: Point, half: f64) -> Vec<egui::Pos2> {
    let side = (to - from).unit().perp() * half;
    [from - side, to - side, to + side, from + side].map(|corner| pen.at(corner)).to_vec()
}

/// Two leaves that meet in the middle when `shut` is 1, and a post at each end.
pub fn draw_door(pen: &mut Pen, line: Segment, shut: f64) {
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

/// Draws the warnings on locked doors and the timers of occupied zones. Gives the rectangles of the warnings.
pub fn draw_signs(pen: &mut Pen, scene: &Scene) -> Vec<egui::Rect> {
    let mut signs = Vec::new();
    let moment = &scene.moment;
    let font = theme::bold(10.0 * pen.view.zoom().clamp(0.9, 1.4) as f32);
    let seen_closed = scene.knowledge().closed_doors();
    for (id, line) in doors(moment.level).filter(|&(id, _)| seen_closed.contains(id)) {
        let locks = moment.game_state.locks.iter().filter(|lock| lock.doors.contains(id));
        let Some(lock) = locks.max_by_key(|lock| lock.until) else { continue };
        let red = color::fade(color::ALERT, 0.45 + 0.55 * scene.pulse(0.8));
        pen.add(Shape::closed_line(slab(pen, line.a, line.b, HALF_THICKNESS + 0.08), (2.0, red)));
        super::effects::sound_waves(pen, line.middle(), scene.age(lock.since) / 0.6, 2.2, color::MUTED);
        let above = pen.at(pt(line.middle().x, line.a.y.min(line.b.y) - 0.3)) - vec2(0.0, 9.0);
        signs.push(pen.tag(
            above,
            format!("LOCKED {:.0}", lock.until.since(moment.tick).ceil()),
            font.clone(),
            color::hex(0xFF5555),
        ));
    }
    for (index, zone) in moment.level.map.decontamination.iter().enumerate() {
        let inside = scene
            .shown()
            .iter()
            .filter_map(|player| moment.status(player).decontaminating)
            .filter(|stay| stay.zone == index);
        if let Some(since) = inside.map(|stay| stay.since).min() {
            let total = moment.rules.ship.decontamination_time;
            let bounds = Bounds::of(zone.outline.iter().copied());
            let left = (total - scene.age(since)).max(0.0);
            let at = pen.at(pt(bounds.max.x + 0.5, bounds.center().y)) + vec2(15.0, 0.0);
            pen.add(Shape::circle_filled(at, 14.0, color::black(0.75)));
            pen.arc(at, 12.5, left / total.max(1e-6), (2.5, color::COMPLETE));
            pen.text(
                at,
                egui::Align2::CENTER_CENTER,
                format!("{left:.1}"),
                theme::bold(10.0),
                color::white(1.0),
            );
        }
    }
    signs
}

/// A green floor with scan lines that sweep across it, and motes that rise.
pub fn decontamination(pen: &mut Pen, zone: &Zone, time: f64, salt: u64) {
    let bounds = Bounds::of(zone.outline.iter().copied());
    if !bounds.overlaps(pen.view.bounds()) {
        return;
    }
    let green = color::hex(0x3DFF7A);
    let size = bounds.size();
    pen.fill(&Region::polygon(&zone.outline, EdgeSource::default()).triangles(), color::fade(green, 0.28));
    pen.outline(&zone.outline, (1.0, color::fade(green, 0.6)));
    let scans = (0..4).flat_map(|line| {
        let x = bounds.min.x + size.x * (time * 0.35 + f64::from(line) / 4.0).rem_euclid(1.0);
        let edges = crate::geom::ring_edges(&zone.outline).filter(|edge| (edge.a.x > x) != (edge.b.x > x));
        let mut cuts: Vec<f64> = edges
            .map(|edge| edge.a.y + (x - edge.a.x) / (edge.b.x - edge.a.x) * (edge.b.y - edge.a.y))
            .collect();
        cuts.sort_by(f64::total_cmp);
        cuts.as_chunks()
            .0
            .iter()
            .map(|&[top, bottom]| Segment::new(pt(x, top), pt(x, bottom)))
            .collect::<Vec<_>>()
    });
    pen.hairlines(scans, color::fade(green, 0.55));
    for mote in (0..12).map(|mote| mote + salt * 12) {
        let risen = (time * (0.2 + 0.25 * noise(mote, 1)) + noise(mote, 2)).rem_euclid(1.0);
        let at = pt(bounds.min.x + size.x * noise(mote, 3), bounds.max.y - size.y * risen);
        if ring_contains(&zone.outline, at) {
            super::effects::particle(
                pen,
                at,
                0.06,
                color::fade(color::lighten(green, 0.6), (risen * std::f64::consts::PI).sin()),
            );
        }
    }
}
