//! The living players and the ghosts.

use std::f64::consts::{PI, TAU};

use egui::{Shape, Vec2, vec2};

use super::effects::{KILL_TIME, particle};
use crate::geom::{Point, pt};
use crate::paint::animation::ease;
use crate::paint::sprites::Figure;
use crate::paint::sprites::crewmate::{BOB_PERIOD, CrewmateSprite, GAIT_PERIOD, bob, gait_lift};
use crate::paint::sprites::ghost::GhostSprite;
use crate::paint::{Figures, Pen, Scene, color};
use crate::sim::{
    Activity, EventKind, Life, PlayerId, SabotageKind, TICKS_PER_SECOND, Tick, VentPhase, WorkKind,
};

/// Seconds after a kill for which a killer who stands still keeps facing the body.
const GLOATING_TIME: f64 = 1.5;

/// A ghost that gets further than this in one tick, in units, was moved, as it is to a meeting.
const MAX_DRIFT: f64 = 2.0;

pub fn draw_living(pen: &mut Pen, scene: &Scene, figures: &Figures) {
    let mut players: Vec<PlayerId> = (figures.shown & scene.moment.game_state.living())
        .iter()
        .collect();
    players.retain(|&player| {
        pen.is_near(figures.spot(player), 4.0) && !scene.moment.is_hidden(player)
    });
    players.sort_by(|&a, &b| figures.spot(a).y.total_cmp(&figures.spot(b).y));
    for &player in &players {
        draw_selection(pen, scene, figures, player);
    }
    for player in players {
        draw_figure(pen, scene, figures, player);
    }
}

/// A glow around the player who is pointed at, and a ring around the selected one.
fn draw_selection(pen: &mut Pen, scene: &Scene, figures: &Figures, player: PlayerId) {
    let at = pen.at(figures.spot(player));
    if scene.options.highlighted == Some(player) {
        pen.glow(
            at,
            Vec2::splat(figures.size * 2.0 + 8.0),
            0.5,
            color::white(0.55),
        );
    }
    if scene.options.selected != Some(player) || scene.is_viewer_in_the_dark(player) {
        return;
    }
    // A ghost's ring lies on the floor, where it cannot be taken for a part of the ghost.
    let (centre, radii) = if scene.moment.game_state.is_alive(player) {
        (at, Vec2::splat(1.05))
    } else {
        (
            at + vec2(0.0, ghost_sprite(scene, player).floor() * figures.size),
            vec2(0.85, 0.24),
        )
    };
    for stroke in [(3.5, color::black(0.45)), (1.5, color::white(1.0))] {
        pen.add(Shape::ellipse_stroke(centre, radii * figures.size, stroke));
    }
}

fn draw_figure(pen: &mut Pen, scene: &Scene, figures: &Figures, player: PlayerId) {
    let moment = &scene.moment;
    let status = scene.moment.status(player);
    let mut at = figures.spot(player);
    let size = f64::from(figures.size) / pen.view.scale;
    // Each player is out of step with the others.
    let phase_angle = |period: f64| (scene.time() / period + f64::from(player.0) * 0.37) * TAU;
    let mut figure = CrewmateSprite::new(pen.at(at), figures.size, scene.suit(player));
    figure.facing = vec2(status.facing.x as f32, status.facing.y as f32);
    let mut lift = 0.0;
    match status.activity {
        Activity::Idle => lift = scene.looks.look.idle_bob * bob(phase_angle(BOB_PERIOD)),
        Activity::Walking => {
            let eased = ease(scene.age(walking_since(scene, player)) / 0.15);
            figure.stride = (phase_angle(GAIT_PERIOD).sin() * eased) as f32;
            lift = size * gait_lift(phase_angle(GAIT_PERIOD)) * eased;
        }
        Activity::Working { work, since, .. } => {
            let lean = ease(scene.age(since) / 0.25);
            figure.tilt = (0.2 * lean * status.facing.x) as f32;
            at = at + status.facing * 0.12 * lean;
            if work == WorkKind::VisualTask {
                let sweep = (scene.pulse(1.2) - 0.5) * size * 1.3;
                pen.glow(
                    pen.at(at),
                    Vec2::splat(pen.points(size * 1.6)),
                    0.4,
                    color::fade(color::COMPLETE, 0.35),
                );
                pen.line(
                    at + pt(-size, sweep),
                    at + pt(size, sweep),
                    (1.5, color::COMPLETE),
                );
            }
        }
        Activity::Venting {
            phase,
            vent,
            since,
            until,
        } => {
            let done = ease(scene.progress(since, until));
            let out = match phase {
                VentPhase::Entering => 1.0 - done,
                VentPhase::Inside => return,
                VentPhase::Leaving => done,
            };
            at = moment
                .level
                .map
                .vents
                .get(vent.index())
                .map_or(at, |vent| vent.at.lerp(at, out));
            figure.size *= out as f32;
        }
    }
    if let Some(Lunge { toward, extent }) = lunge(scene, player) {
        // Straight above or below the victim, either side is right.
        let way = toward - at;
        figure.facing = vec2(if way.x < 0.0 { -1.0 } else { 1.0 }, way.unit().y as f32);
        figure.tilt = 0.5 * extent as f32 * figure.facing.x;
        at = at.lerp(toward, 0.45 * extent);
    }
    if moment.game_state.is_sabotaged(SabotageKind::Oxygen) {
        // Gasping for air.
        figure.size *= 1.0 + 0.07 * (2.0 * scene.pulse(0.7) as f32 - 1.0);
        let breath = (phase_angle(0.7) / TAU).rem_euclid(1.0);
        let mouth = at
            + pt(
                status.facing.x.signum() * (0.6 + 0.4 * breath),
                -0.2 - 0.5 * breath,
            ) * size;
        particle(
            pen,
            mouth,
            size * (0.08 + 0.12 * breath),
            color::fade(color::hex(0xCFEBFF), 0.8 * (1.0 - breath)),
        );
    }
    CrewmateSprite {
        at: pen.at(at),
        ..figure
    }
    .backlight(pen);
    CrewmateSprite {
        at: pen.at(at),
        ..figure
    }
    .shadow(pen);
    CrewmateSprite {
        at: pen.at(at - pt(0.0, lift)),
        ..figure
    }
    .draw(pen);
}

fn walking_since(scene: &Scene, player: PlayerId) -> Tick {
    // An onlooker cannot tell when a walk began out of sight, so only the spectator's figures ease into it.
    if scene.knowledge().living_viewer().is_some() {
        return Tick(0);
    }
    let walk = scene
        .moment
        .statuses(player)
        .iter()
        .rev()
        .take_while(|(_, status)| status.activity == Activity::Walking);
    walk.last().map_or(Tick(0), |(tick, _)| *tick)
}

/// A killer's leap at the victim.
struct Lunge {
    toward: Point,
    /// How far the lunge has gone, from 0 to 1 and back.
    extent: f64,
}

fn lunge(scene: &Scene, player: PlayerId) -> Option<Lunge> {
    let is_standing = scene.moment.status(player).activity == Activity::Idle;
    let lasts = if is_standing && scene.moment.game_state.meeting.is_none() {
        GLOATING_TIME
    } else {
        KILL_TIME
    };
    for event in scene.moment.recent(lasts) {
        if let EventKind::Kill { killer, at, .. } = event.kind
            && killer == Some(player)
            && scene.notices(event)
        {
            let done = (scene.age(event.tick) / KILL_TIME).min(1.0);
            return Some(Lunge {
                toward: at,
                extent: (done.sqrt() * PI).sin(),
            });
        }
    }
    None
}

pub fn draw_ghosts(pen: &mut Pen, scene: &Scene, figures: &Figures) {
    let mut ghosts = Vec::new();
    for player in (figures.shown - scene.moment.game_state.living()).iter() {
        if let Life::Killed { tick, .. } | Life::Ejected { tick } =
            scene.moment.game_state.player(player).life
            && pen.is_near(figures.spot(player), scene.looks.ghost.size * 4.0)
        {
            ghosts.push((player, ease(scene.age(tick) / KILL_TIME)));
        }
    }
    // All shadows first, so that they share a draw call.
    for &(player, opacity) in &ghosts {
        draw_selection(pen, scene, figures, player);
        ghost_sprite(scene, player).shadow(
            pen,
            pen.at(figures.spot(player)),
            figures.size,
            opacity,
        );
    }
    for (player, opacity) in ghosts {
        let (at, view) = (pen.at(figures.spot(player)), pen.view);
        let offset_before = |seconds| {
            let then = place_as_ghost(scene, player, seconds)?;
            Some(view.screen_from_world(then) - view.screen_from_world(scene.place(player)))
        };
        ghost_sprite(scene, player).draw_with_trail(
            pen,
            "ghost",
            at,
            figures.size,
            opacity,
            offset_before,
        );
    }
}

/// Where a ghost was some seconds ago. `None` if it was alive then, or has been moved rather than drifted since.
fn place_as_ghost(scene: &Scene, player: PlayerId, seconds: f64) -> Option<Point> {
    let ticks = (seconds * TICKS_PER_SECOND).round() as u32;
    let then = scene
        .moment
        .back_at(Tick(scene.moment.tick.0.checked_sub(ticks)?));
    let places = &scene.moment.places(player)[then.tick.0 as usize..];
    let has_drifted = places
        .windows(2)
        .all(|step| step[0].within(MAX_DRIFT, step[1]));
    (has_drifted && !then.game_state.is_alive(player)).then(|| then.place(player))
}

pub fn ghost_sprite<'a>(scene: &Scene<'a>, player: PlayerId) -> GhostSprite<'a> {
    GhostSprite {
        ghost: &scene.looks.ghost,
        seed: scene.moment.history.seed,
        player,
        figure: Figure::art_or_suit(scene.options.art.as_deref(), scene.suit(player)),
        time: scene.time(),
        faces_left: scene.moment.status(player).facing.x < 0.0,
    }
}
