//! Vents and the links between them.

use egui::{Rect, Vec2, vec2};

use crate::geom::Point;
use crate::map::{Level, VentId};
use crate::paint::animation::ease;
use crate::paint::{Overlay, Pen, Scene, color, theme};
use crate::sim::{Activity, VentPhase};

const GRATE_SIDE: f64 = 0.8;

/// Draws a vent's grate. `open` and `glow` are from 0 to 1.
fn grate(pen: &mut Pen, at: Point, open: f64, glow: f64) {
    if !pen.is_near(at, 1.5) {
        return;
    }
    let side = pen.points(GRATE_SIDE);
    let hole = Rect::from_center_size(pen.at(at), Vec2::splat(side));
    pen.rect(
        hole.translate(vec2(0.0, side * 0.1)).expand(side * 0.06),
        side * 0.15,
        color::black(0.3),
    );
    pen.glow(
        hole.center(),
        Vec2::splat(side * 1.3),
        0.3,
        color::fade(color::ALERT, 0.6 * glow),
    );
    let inside = color::hex(0x0C0D10).lerp_to_gamma(color::hex(0xFF2A1A), glow as f32);
    pen.rect(hole, side * 0.1, inside);
    let lid = hole.translate(vec2(side * 0.9 * open as f32, 0.0));
    pen.rect(lid, side * 0.1, color::hex(0x565C66));
    for slat in 0..5_u8 {
        let top = lid.top() + side * (0.13 + 0.16 * f32::from(slat));
        pen.rect(
            Rect::from_x_y_ranges(
                lid.left() + side * 0.13..=lid.right() - side * 0.13,
                top..=top + side * 0.085,
            ),
            0.0,
            inside,
        );
    }
    pen.border(lid, side * 0.1, (1.0, color::hex(0x23262B)));
}

/// Draws the vents as they are with no game running.
pub fn draw_idle(pen: &mut Pen, level: &Level) {
    for vent in &level.map.vents {
        grate(pen, vent.at, 0.0, 0.0);
    }
}

pub fn draw(pen: &mut Pen, scene: &Scene) {
    let moment = &scene.moment;
    let map = &scene.moment.level.map;
    let impostors = moment.game_state.living() & moment.game_state.impostors();
    for (id, vent) in VentId::each(&map.vents) {
        let mut open: f64 = 0.0;
        let mut glow: f64 = 0.0;
        for player in (impostors & scene.shown()).iter() {
            if let Activity::Venting {
                phase: VentPhase::Inside,
                vent: hideout,
                ..
            } = moment.status(player).activity
                && hideout == id
                && scene.knowledge().is_known_impostor(player)
            {
                glow = 0.65 + 0.35 * scene.pulse(1.0);
            }
            // The grate slides open during a climb, and takes as long to slide back.
            let mut activities = moment
                .statuses(player)
                .iter()
                .rev()
                .map(|(_, status)| status.activity);
            let last_climb = activities.find(|activity| {
                matches!(
                    activity,
                    Activity::Venting {
                        phase: VentPhase::Entering | VentPhase::Leaving,
                        ..
                    }
                )
            });
            if let Some(Activity::Venting {
                vent: climbed,
                since,
                until,
                ..
            }) = last_climb
                && climbed == id
                && scene.sees(vent.at)
            {
                let done = scene.progress(since, until);
                open = open.max(ease(1.0 - (done - 1.0).abs()));
            }
        }
        grate(pen, vent.at, open, glow);

        let at_hand = |player| {
            scene.knowledge().is_known_impostor(player)
                && moment.can_use(player, moment.level.play_area.vent(id))
        };
        let in_range = (impostors & scene.knowledge().open_minds())
            .iter()
            .any(at_hand);
        if in_range {
            let rect =
                Rect::from_center_size(pen.at(vent.at), Vec2::splat(pen.points(GRATE_SIDE) + 6.0));
            pen.border(rect, 4.0, (2.0, color::COMPLETE));
        }
    }
}

/// The links of the vents that are pointed at or in use, or of all of them as an overlay.
pub fn draw_network(pen: &mut Pen, scene: &Scene) {
    let moment = &scene.moment;
    let level = scene.moment.level;
    let user = scene.subject().filter(|&player| {
        scene.knowledge().is_known_impostor(player) && moment.game_state.is_alive(player)
    });
    if scene.viewer().is_some() && user.is_none() || scene.options.hides_names {
        return;
    }
    for (id, vent) in VentId::each(&level.map.vents) {
        let in_use =
            user.is_some_and(|player| moment.can_use(player, moment.level.play_area.vent(id)));
        let shows_all = scene.options.overlays.has(Overlay::Vents);
        let linked = level
            .play_area
            .vent_links(id)
            .iter()
            .map(|link| &level.map.vents[link.index()]);
        if shows_all || in_use {
            let green = color::hex(0x7CFF9A);
            for other in linked.clone() {
                pen.dotted(&[vent.at, other.at], 1.4, color::fade(green, 0.8));
                pen.explain(&[vent.at, other.at], || {
                    format!(
                        "Impostors can crawl from {} to {}",
                        level.place_name(vent.at),
                        level.place_name(other.at)
                    )
                });
                let way = (other.at - vent.at).unit();
                pen.arrowhead(pen.at(vent.at + way * 1.5), way, 8.0, green);
            }
            for named in linked.filter(|_| !shows_all).chain([vent]) {
                pen.tag(
                    pen.at(named.at) + vec2(0.0, pen.points(0.5) + 9.0),
                    &named.id,
                    theme::regular(10.0),
                    green,
                );
            }
        } else if scene
            .options
            .pointer
            .is_some_and(|pointer| pointer.within(GRATE_SIDE, vent.at))
        {
            for other in linked {
                pen.line(vent.at, other.at, (1.5, color::white(0.35)));
            }
        }
    }
}
