//! The living players and the ghosts.

use std::f64::consts::{PI, TAU};

use egui::{Vec2, vec2};

use super::effects::{KILL_TIME, particle};
use crate::geom::{Point, pt};
use crate::paint::animation::ease;
use crate::paint::sprites::crewmate::CrewmateSprite;
use crate::paint::sprites::ghost::GhostSprite;
use crate::paint::{Pen, Scene, color};
use crate::sim::{Activity, EventKind, Life, PlayerId, SabotageKind, Tick, VentPhase, WorkKind};

/// Seconds of one bob while standing, and of two steps while walking.
const BOB_PERIOD: f64 = 2.0;
const GAIT_PERIOD: f64 = 0.42;

pub fn draw_living(pen: &mut Pen, scene: &Scene) {
    let mut players: Vec<PlayerId> = (scene.shown() & scene.moment.game_state.living()).iter().collect();
    players.sort_by(|&a, &b| scene.place(a).y.total_cmp(&scene.place(b).y));
    for player in players {
        if pen.is_near(scene.place(player), 4.0) {
            draw_selection(pen, scene, player);
            draw_figure(pen, scene, player);
        }
    }
}

/// A glow around the player who is pointed at, and a ring around the selected one.
fn draw_selection(pen: &mut Pen, scene: &Scene, player: PlayerId) {
    let at = scene.place(player);
    let size = scene.looks.ghost.size;
    if scene.options.highlighted == Some(player) {
        pen.glow(pen.at(at), Vec2::splat(pen.points(size * 2.0) + 8.0), 0.5, color::white(0.55));
    }
    if scene.options.selected == Some(player) {
        pen.ring(at, size * 1.1, (3.5, color::black(0.45)));
        pen.ring(at, size * 1.1, (1.5, color::white(1.0)));
    }
}

fn draw_figure(pen: &mut Pen, scene: &Scene, player: PlayerId) {
    let moment = &scene.moment;
    let status = scene.moment.status(player);
    let mut at = scene.place(player);
    let size = scene.looks.ghost.size;
    // Each player is out of step with the others.
    let phase_angle = |period: f64| (scene.time() / period + f64::from(player.0) * 0.37) * TAU;
    let mut figure = CrewmateSprite::new(pen.at(at), pen.points(size), scene.suit(player));
    figure.facing = vec2(status.facing.x as f32, status.facing.y as f32);
    let mut lift = 0.0;
    match status.activity {
        Activity::Idle => lift = scene.looks.look.idle_bob * (0.5 + 0.5 * phase_angle(BOB_PERIOD).sin()),
        Activity::Walking => {
            let eased = ease(scene.age(walking_since(scene, player)) / 0.15);
            figure.stride = (phase_angle(GAIT_PERIOD).sin() * eased) as f32;
            lift = 0.07 * size * phase_angle(GAIT_PERIOD).cos().abs() * eased;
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
                pen.line(at + pt(-size, sweep), at + pt(size, sweep), (1.5, color::COMPLETE));
            }
        }
        Activity::Venting { phase, vent, since, until } => {
            let done = ease(scene.age(since) / until.since(since).max(0.01));
            let out = match phase {
                VentPhase::Entering => 1.0 - done,
                VentPhase::Inside => return,
                VentPhase::Leaving => done,
            };
            at = moment.level.map.vents.get(vent.index()).map_or(at, |vent| vent.at.lerp(at, out));
            figure.size *= out as f32;
        }
    }
    if let Some(Lunge { toward, extent }) = lunge(scene, player) {
        at = at.lerp(toward, 0.6 * extent);
        figure.tilt = (0.5 * extent * status.facing.x) as f32;
    }
    if moment.game_state.is_sabotaged(SabotageKind::Oxygen) {
        // Gasping for air.
        figure.size *= 1.0 + 0.07 * (2.0 * scene.pulse(0.7) as f32 - 1.0);
        let breath = (phase_angle(0.7) / TAU).rem_euclid(1.0);
        let mouth = at + pt(status.facing.x.signum() * (0.6 + 0.4 * breath), -0.2 - 0.5 * breath) * size;
        particle(
            pen,
            mouth,
            size * (0.08 + 0.12 * breath),
            color::fade(color::hex(0xCFEBFF), 0.8 * (1.0 - breath)),
        );
    }
    CrewmateSprite { at: pen.at(at), ..figure }.shadow(pen);
    CrewmateSprite { at: pen.at(at - pt(0.0, lift)), ..figure }.draw(pen);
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
    /// From 0 to 1 and back.
    extent: f64,
}

fn lunge(scene: &Scene, player: PlayerId) -> Option<Lunge> {
    for event in scene.moment.recent(KILL_TIME) {
        if let EventKind::Kill { killer, at, .. } = event.kind
            && killer == Some(player)
            && scene.notices(event)
        {
            let done = (scene.age(event.tick) / KILL_TIME).min(1.0);
            return Some(Lunge { toward: at, extent: (done.sqrt() * PI).sin() });
        }
    }
    None
}

/// Ghosts go over the fog, which would otherwise change the opacity that is being tuned.
pub fn draw_ghosts(pen: &mut Pen, scene: &Scene) {
    let moment = &scene.moment;
    let ghost = &scene.looks.ghost;
    for player in (scene.shown() - moment.game_state.living()).iter() {
        let (Life::Killed { tick, .. } | Life::Ejected { tick }) = moment.game_state.player(player).life
        else {
            continue;
        };
        if pen.is_near(scene.place(player), ghost.size * 4.0) {
            draw_selection(pen, scene, player);
            let faces_left = moment.status(player).facing.x < 0.0;
            let sprite =
                GhostSprite { ghost, seed: moment.history.seed, player, time: scene.time(), faces_left };
            sprite.draw(
                pen,
                "ghost",
                pen.at(scene.place(player)),
                pen.points(ghost.size),
                ease(scene.age(tick) / KILL_TIME),
            );
        }
    }
}
