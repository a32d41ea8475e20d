//! Arrows round the player, which show the way to the nearest task and to a repair, and a ring round its prey.

use egui::{Color32, Shape, vec2};

use crate::app::session::AppState;
use crate::game::Moment;
use crate::geom::{DoorSet, Point};
use crate::paint::{Figures, Pen, color};
use crate::sim::{Goal, PlayerId, SabotageKind};

/// An arrow points at the place that lies this many units along the way.
const LOOK_AHEAD: f64 = 4.0;

/// The distance, in units, within which a console gets no arrow.
const ARRIVED: f64 = 1.5;

pub fn paint_pointers(pen: &mut Pen, state: &AppState, figures: &Figures) {
    let (Some((player, moment)), Some(scene)) = (state.seat(), state.scene()) else {
        return;
    };
    let game_state = moment.game_state;
    if game_state.meeting.is_some() || moment.status(player).activity.is_hidden() {
        return;
    }
    let at = moment.place(player);
    let is_alive = game_state.is_alive(player);
    let stand = |console| Some(moment.level.play_area.console(console)?.stand);
    let mut arrow = |to: Point, distance: f32, ink: Color32| {
        let Some(way) = way_to(moment, player, to) else {
            return;
        };
        let direction = vec2(way.x as f32, way.y as f32);
        let tip = pen.at(scene.place(player)) + direction * (figures.size + distance);
        let wing = |side: f32| tip - direction * 9.0 + direction.rot90() * 8.0 * side;
        for stroke in [(7.0, color::black(0.8)), (3.5, ink)] {
            pen.add(Shape::line(vec![wing(1.0), tip, wing(-1.0)], stroke));
            pen.add(Shape::line_segment([tip - direction * 18.0, tip], stroke));
        }
    };

    let has_list = !game_state.is_sabotaged(SabotageKind::Comms)
        && (is_alive || !game_state.impostors().contains(player));
    let consoles = game_state
        .player(player)
        .tasks
        .iter()
        .filter_map(|task| stand(task.next_stage()?.console));
    let distance = |to: Point| {
        if is_alive {
            moment.level.walking_distance(at, to)
        } else {
            at.distance(to)
        }
    };
    if let Some(nearest) = consoles
        .filter(|_| has_list)
        .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    {
        arrow(nearest, 46.0, color::AVAILABLE);
    }
    let panels = game_state
        .sabotage
        .iter()
        .flat_map(|sabotage| &sabotage.panels)
        .filter(|_| is_alive);
    for panel in panels.filter_map(|&panel| stand(panel)) {
        arrow(panel, 72.0, color::hex(0xFF4040));
    }
    if let Ok(Goal::Kill(victim)) = moment.controls(player).kill() {
        pen.add(Shape::circle_stroke(
            pen.at(scene.place(victim)),
            figures.size * 1.1,
            (2.5, color::ALERT),
        ));
    }
    if let Some(&destination) = moment.route(player).and_then(|route| route.points.last()) {
        pen.ring(destination, 0.3, (2.0, color::ACCENT));
    }
}

/// The direction in which to set off. It takes every door as open, since the player may not know better.
fn way_to(moment: Moment, player: PlayerId, to: Point) -> Option<Point> {
    let at = moment.place(player);
    if at.within(ARRIVED, to) {
        return None;
    }
    let mut ahead = to;
    if moment.game_state.is_alive(player) {
        let mut left = LOOK_AHEAD;
        for leg in moment
            .level
            .router
            .path(at, to, &DoorSet::NONE)
            .ok()?
            .legs()
        {
            if leg.length() > left {
                ahead = leg.a.lerp(leg.b, left / leg.length());
                break;
            }
            left -= leg.length();
        }
    }
    Some((ahead - at).unit())
}
