use std::f32::consts::FRAC_PI_2;

use egui::{Align2, Rect, Vec2, vec2};

use super::players::KILL_TIME;
use crate::geom::pt;
use crate::paint::scene::{ease, ease_out};
use crate::paint::sprites::crewmate::CrewmateSprite;
use crate::paint::{ClickTarget, Pen, Scene, color, theme};
use crate::sim::{Body, Life};

/// Seconds in which bodies fade once a meeting is called.
const CLEARING: f64 = 0.5;

/// Each body on view, with how much of it is left.
fn shown(scene: &Scene) -> Vec<(Body, f64)> {
    let moment = &scene.moment;
    let (bodies, left) = match &moment.game_state.meeting {
        Some(meeting) => (
            &moment.back_at(meeting.since.plus(-1)).game_state.bodies,
            1.0 - scene.age(meeting.since) / CLEARING,
        ),
        None => (&moment.game_state.bodies, 1.0),
    };
    bodies.iter().filter(|body| left > 0.0 && scene.sees(body.at)).map(|&body| (body, left)).collect()
}

pub fn draw(pen: &mut Pen, scene: &Scene) {
    for (body, left) in shown(scene) {
        let age = scene.age(body.since);
        let (aged, fallen) = ((age / scene.looks.look.body_ageing).min(1.0), ease(age / KILL_TIME));
        let killer = match scene.moment.game_state.player(body.victim).life {
            Life::Killed { by: Some(killer), .. } => scene.moment.back_at(body.since).place(killer),
            _ => body.at - pt(1.0, 0.0),
        };
        let away = (body.at - killer).unit();
        let recoil = away * 0.35 * (age / KILL_TIME * std::f64::consts::PI).min(std::f64::consts::PI).sin();
        let suit = color::desaturate(scene.suit(body.victim), 0.45 * aged as f32);
        let (size, opacity) = (pen.points(scene.looks.ghost.size), left * (1.0 - 0.5 * aged));
        let (floor, side) = (pen.at(body.at), if away.x < 0.0 { -1.0 } else { 1.0 });

        let pool = size * (ease_out(age / 0.8) * (1.0 - 0.3 * aged)) as f32;
        pen.glow(floor + vec2(0.0, size * 0.35), vec2(1.1, 0.55) * size, 0.5, color::black(0.4 * opacity));
        pen.glow(
            floor + vec2(0.0, size * 0.25),
            vec2(1.4, 0.8) * pool,
            0.93,
            color::fade(suit, 0.5 * opacity),
        );
        let figure = CrewmateSprite {
            facing: vec2(-side, 0.0),
            tilt: side * FRAC_PI_2 * fallen as f32,
            opacity,
            ..CrewmateSprite::new(pen.at(body.at + recoil), size * 0.85, suit)
        };
        if age < KILL_TIME * 0.3 { figure.draw(pen) } else { figure.draw_body(pen, fallen as f32) }
    }
}

/// Keeps bodies in sight through the spectator's fog.
pub fn draw_glow(pen: &mut Pen, scene: &Scene) {
    for (body, left) in shown(scene).into_iter().filter(|_| scene.viewer().is_none()) {
        let radius = pen.points(scene.looks.ghost.size * 1.9);
        pen.glow(
            pen.at(body.at),
            Vec2::splat(radius),
            0.2,
            color::fade(color::lighten(color::player(body.victim), 0.45), 0.3 * left),
        );
    }
}

pub fn draw_report_buttons(pen: &mut Pen, scene: &Scene) -> Vec<(Rect, ClickTarget)> {
    let (moment, game_state) = (&scene.moment, scene.moment.game_state);
    let mut targets = Vec::new();
    for body in game_state
        .bodies
        .iter()
        .filter(|body| game_state.ended.is_none() && scene.age(body.since) > KILL_TIME * 0.6)
    {
        let can_report = |&player: &crate::sim::PlayerId| {
            let at = moment.place(player);
            at.within(moment.rules.meeting.report_range.min(moment.vision_radius(player)), body.at)
                && !matches!(moment.status(player).activity, crate::sim::Activity::Venting { .. })
                && moment.level.sight.sees(at, body.at, &game_state.closed)
        };
        let reporters = (game_state.living() & scene.open_minds()).iter().filter(can_report);
        let rank =
            |&player: &_| (Some(player) != scene.subject(), moment.place(player).distance(body.at).to_bits());
        let Some(player) = reporters.min_by_key(rank) else { continue };
        let reach = pen.points(1.0).max(19.0);
        let centre = pen.at(body.at) + vec2(0.0, pen.points(0.8) + reach);
        let hovered = scene.options.pointer.is_some_and(|pointer| pen.at(pointer).distance(centre) <= reach);
        let radius = reach * (0.96 + 0.08 * scene.pulse(1.0) as f32) * if hovered { 1.1 } else { 1.0 };
        pen.glow(centre, Vec2::splat(radius * 1.4), 0.6, color::fade(color::ALERT, 0.4));
        pen.add(egui::epaint::CircleShape {
            center: centre,
            radius,
            fill: color::hex(0xE01010),
            stroke: (1.5, color::white(1.0)).into(),
        });
        pen.text(centre, Align2::CENTER_CENTER, "REPORT", theme::bold(reach * 0.44), color::white(1.0));
        targets.push((
            Rect::from_center_size(centre, Vec2::splat(2.0 * reach)),
            ClickTarget::Report { player, victim: body.victim },
        ));
    }
    targets
}
