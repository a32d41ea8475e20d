//! Bodies, and the buttons that report them.

use std::f32::consts::FRAC_PI_2;

use egui::{Align2, Rect, Vec2, vec2};

use super::effects::KILL_TIME;
use crate::geom::pt;
use crate::paint::animation::{ease, ease_out};
use crate::paint::sprites::crewmate::{BODY_SIZE, CrewmateSprite};
use crate::paint::{ClickTarget, Figures, Pen, Scene, color, theme};
use crate::sim::{Activity, Body, Life, PlayerId};

/// Seconds in which bodies fade once a meeting is called.
const CLEARING: f64 = 0.5;

/// A body that is drawn, and how far it has faded.
struct ShownBody {
    body: Body,
    /// How much of it is left, from 1 down to 0 as a meeting clears it away.
    left: f64,
}

fn shown(scene: &Scene) -> Vec<ShownBody> {
    let mut bodies = &scene.moment.game_state.bodies;
    let mut left = 1.0;
    if let Some(meeting) = &scene.moment.game_state.meeting {
        bodies = &scene
            .moment
            .back_at(meeting.since.plus(-1))
            .game_state
            .bodies;
        left -= scene.age(meeting.since) / CLEARING;
    }
    bodies
        .iter()
        .filter(|body| left > 0.0 && scene.sees(body.at))
        .map(|&body| ShownBody { body, left })
        .collect()
}

/// What the bodies cover on the screen.
pub fn rects(pen: &Pen, scene: &Scene, figures: &Figures) -> Vec<Rect> {
    let size = vec2(1.9, 1.2) * figures.size;
    shown(scene)
        .iter()
        .map(|shown| Rect::from_center_size(pen.at(shown.body.at), size))
        .collect()
}

/// The bodies that the spectator can click to go to their kills. One under a player leaves the click to that player.
pub fn click_targets(pen: &Pen, scene: &Scene, figures: &Figures) -> Vec<(Rect, ClickTarget)> {
    if scene.viewer().is_some() || scene.options.plain || scene.options.keyboard_player.is_some() {
        return Vec::new();
    }
    let is_clear = |rect: &Rect| {
        figures
            .shown
            .iter()
            .all(|player| !figures.rect(scene, &pen.view, player).intersects(*rect))
    };
    let bodies = rects(pen, scene, figures).into_iter().zip(shown(scene));
    bodies
        .filter(|(rect, _)| is_clear(rect))
        .map(|(rect, ShownBody { body, .. })| {
            (
                rect,
                ClickTarget::Kill {
                    victim: body.victim,
                    tick: body.since,
                    place: body.at,
                    is_card: false,
                },
            )
        })
        .collect()
}

pub fn draw(pen: &mut Pen, scene: &Scene, figures: &Figures) {
    for ShownBody { body, left } in shown(scene) {
        let age = scene.age(body.since);
        let aged = (age / scene.looks.look.body_ageing).min(1.0);
        let fallen = ease(age / KILL_TIME);
        let killer = match scene.moment.game_state.player(body.victim).life {
            Life::Killed {
                by: Some(killer), ..
            } => scene.moment.back_at(body.since).place(killer),
            _ => body.at - pt(1.0, 0.0),
        };
        let away = (body.at - killer).unit();
        let recoil = away
            * 0.35
            * (age / KILL_TIME * std::f64::consts::PI)
                .min(std::f64::consts::PI)
                .sin();
        let suit = color::desaturate(scene.suit(body.victim), 0.45 * aged as f32);
        let size = figures.size;
        let opacity = left * (1.0 - 0.5 * aged);
        let floor = pen.at(body.at);
        let side = if away.x < 0.0 { -1.0 } else { 1.0 };

        // A shadow, and a spreading pool of the suit's colour.
        let pool = size * (ease_out(age / 0.8) * (1.0 - 0.3 * aged)) as f32;
        pen.glow(
            floor + vec2(0.0, size * 0.35),
            vec2(1.1, 0.55) * size,
            0.5,
            color::black(0.4 * opacity),
        );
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
            ..CrewmateSprite::new(pen.at(body.at + recoil), size * BODY_SIZE, suit)
        };
        if age < KILL_TIME * 0.3 {
            figure.draw(pen)
        } else {
            figure.draw_body(pen, fallen as f32)
        }
    }
}

/// Sets bodies off from the spectator's fog.
pub fn draw_glow(pen: &mut Pen, scene: &Scene, figures: &Figures) {
    if scene.viewer().is_some() {
        return;
    }
    for ShownBody { body, left } in shown(scene) {
        let radius = figures.size * 1.9;
        pen.glow(
            pen.at(body.at),
            Vec2::splat(radius),
            0.2,
            color::fade(color::lighten(scene.suit(body.victim), 0.45), 0.3 * left),
        );
    }
}

/// Draws the buttons that report bodies, and gives where each can be clicked.
pub fn draw_report_buttons(
    pen: &mut Pen,
    scene: &Scene,
    figures: &Figures,
) -> Vec<(Rect, ClickTarget)> {
    let moment = &scene.moment;
    let game_state = scene.moment.game_state;
    let mut targets = Vec::new();
    // The button would make a player report, which only our own can be made to.
    if game_state.ended.is_some() || !moment.has_minds() {
        return targets;
    }
    for body in game_state
        .bodies
        .iter()
        .filter(|body| scene.age(body.since) > KILL_TIME * 0.6)
    {
        let can_report = |&player: &PlayerId| {
            moment.can_report(player, body.at)
                && !matches!(moment.status(player).activity, Activity::Venting { .. })
        };
        let reporters = (game_state.living() & scene.knowledge().open_minds())
            .iter()
            .filter(can_report);
        // The subject if it can report, or else the nearest who can.
        let rank = |&player: &_| {
            (
                Some(player) != scene.subject(),
                moment.place(player).distance(body.at).to_bits(),
            )
        };
        let Some(player) = reporters.min_by_key(rank) else {
            continue;
        };
        let reach = pen.points(1.0).max(19.0);
        let centre = pen.at(body.at) + vec2(0.0, figures.size * 1.1 + reach);
        let hovered = scene
            .options
            .pointer
            .is_some_and(|pointer| pen.at(pointer).distance(centre) <= reach);
        let swelling = if hovered { 1.1 } else { 1.0 };
        let radius = reach * (0.96 + 0.08 * scene.pulse(1.0) as f32) * swelling;
        pen.glow(
            centre,
            Vec2::splat(radius * 1.4),
            0.6,
            color::fade(color::ALERT, 0.4),
        );
        pen.add(egui::epaint::CircleShape {
            center: centre,
            radius,
            fill: color::hex(0xE01010),
            stroke: (1.5, color::white(1.0)).into(),
        });
        pen.text(
            centre,
            Align2::CENTER_CENTER,
            "REPORT",
            theme::bold(reach * 0.44),
            color::white(1.0),
        );
        targets.push((
            Rect::from_center_size(centre, Vec2::splat(2.0 * reach)),
            ClickTarget::Report {
                player,
                victim: body.victim,
            },
        ));
    }
    targets
}
