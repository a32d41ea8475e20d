//! Decontamination zones, and the timers of those that are occupied.

use egui::{Shape, vec2};

use crate::geom::{
    Bounds, EdgeSource, Region, Segment, horizontal_chords, pt, ring_contains, ring_edges,
};
use crate::map::{Level, Zone};
use crate::paint::animation::noise;
use crate::paint::{Pen, Scene, color, theme};

/// The number of scan lines in each zone.
const SCAN_LINES: u32 = 4;
const MOTES: u64 = 12;

pub fn draw(pen: &mut Pen, level: &Level, time: f64) {
    for (salt, zone) in (0..).zip(&level.map.decontamination) {
        draw_zone(pen, zone, time, salt);
    }
}

pub fn draw_timers(pen: &mut Pen, scene: &Scene) {
    let moment = &scene.moment;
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
}

/// A green floor with scan lines that sweep across it, and motes that rise.
fn draw_zone(pen: &mut Pen, zone: &Zone, time: f64, salt: u64) {
    let bounds = Bounds::of(zone.outline.iter().copied());
    if !bounds.overlaps(pen.view.bounds()) {
        return;
    }
    let green = color::hex(0x3DFF7A);
    let size = bounds.size();
    pen.fill(
        &Region::polygon(&zone.outline, EdgeSource::default()).triangles(),
        color::fade(green, 0.28),
    );
    pen.outline(&zone.outline, (1.0, color::fade(green, 0.6)));
    // With the axes swapped, the upright scan lines are horizontal.
    let edges: Vec<Segment> = ring_edges(&zone.outline).map(Segment::transposed).collect();
    let scans = (0..SCAN_LINES).flat_map(|line| {
        let swept = (time * 0.35 + f64::from(line) / f64::from(SCAN_LINES)).rem_euclid(1.0);
        horizontal_chords(&edges, bounds.min.x + size.x * swept)
            .into_iter()
            .map(Segment::transposed)
    });
    pen.hairlines(scans, color::fade(green, 0.55));
    for mote in (0..MOTES).map(|mote| mote + salt * MOTES) {
        let risen = (time * (0.2 + 0.25 * noise(mote, 1)) + noise(mote, 2)).rem_euclid(1.0);
        let at = pt(
            bounds.min.x + size.x * noise(mote, 3),
            bounds.max.y - size.y * risen,
        );
        if ring_contains(&zone.outline, at) {
            super::effects::particle(
                pen,
                at,
                0.06,
                color::fade(
                    color::lighten(green, 0.6),
                    (risen * std::f64::consts::PI).sin(),
                ),
            );
        }
    }
}
