//! Particles and sound waves. Each is a function of its event's age, so a replay draws it the same.

use std::f64::consts::TAU;

use egui::Color32;

use crate::geom::Point;
use crate::paint::animation::{ease_out, noise};
use crate::paint::{Pen, Scene, color};
use crate::sim::EventKind;

/// Seconds that a kill's animation lasts.
pub const KILL_TIME: f64 = 0.5;

/// Seconds that the longest of these effects lasts.
const MAX_EFFECT_SECONDS: f64 = 1.2;

/// The most particles that one frame draws.
const PARTICLE_BUDGET: usize = 999;

pub fn particle(pen: &mut Pen, at: Point, radius: f64, color: Color32) {
    if pen.particles < PARTICLE_BUDGET && pen.is_near(at, radius) {
        pen.particles += 1;
        pen.add(egui::Shape::circle_filled(
            pen.at(at),
            pen.points(radius).max(0.8),
            color,
        ));
    }
}

/// Particles that fly out from a point, up to `reach`.
pub struct Burst {
    pub count: u64,
    pub reach: f64,
    pub radius: f64,
    pub color: Color32,
}

impl Burst {
    /// Draws the burst's particles. `done` is from 0 to 1; outside that nothing is drawn. Each
    /// `salt` scatters the particles in another way.
    pub fn draw(&self, pen: &mut Pen, at: Point, done: f64, salt: u64) {
        if !(0.0..1.0).contains(&done) {
            return;
        }
        for index in 0..self.count {
            let chance = |aspect: u64| noise(salt * 64 + index, aspect);
            let flown = Point::from_angle(chance(0) * TAU)
                * self.reach
                * (0.3 + 0.7 * chance(1))
                * ease_out(done);
            particle(
                pen,
                at + flown,
                self.radius * (0.5 + chance(2)),
                color::fade(self.color, 1.0 - done * done),
            );
        }
    }
}

/// Draws three rings that spread to `reach` as `done` goes from 0 to 1.
pub fn sound_waves(pen: &mut Pen, at: Point, done: f64, reach: f64, color: Color32) {
    for delay in [0.0, 0.2, 0.4] {
        let spread = (done - delay) / 0.6;
        if (0.0..1.0).contains(&spread) {
            pen.ring(
                at,
                reach * ease_out(spread),
                (1.5, color::fade(color, 0.8 * (1.0 - spread))),
            );
        }
    }
}

pub fn draw(pen: &mut Pen, scene: &Scene) {
    for event in scene
        .moment
        .recent(MAX_EFFECT_SECONDS)
        .iter()
        .filter(|event| scene.notices(event))
    {
        let age = scene.age(event.tick);
        let salt = u64::from(event.tick.0);
        match event.kind {
            EventKind::Task { at, .. } => {
                Burst {
                    count: 14,
                    reach: 1.4,
                    radius: 0.07,
                    color: color::COMPLETE,
                }
                .draw(pen, at, age / 0.7, salt);
                sound_waves(pen, at, age / 0.9, 1.8, color::COMPLETE);
            }
            EventKind::Kill { victim, at, .. } => {
                Burst {
                    count: 28,
                    reach: 1.9,
                    radius: 0.09,
                    color: scene.suit(victim),
                }
                .draw(pen, at, (age - 0.08) / (KILL_TIME - 0.08), salt);
            }
            EventKind::VentEnter { at, .. } | EventKind::VentExit { at, .. } => {
                Burst {
                    count: 9,
                    reach: 0.9,
                    radius: 0.17,
                    color: color::fade(color::hex(0xCFCAC0), 0.6),
                }
                .draw(pen, at, age / 0.6, salt);
            }
            EventKind::Report { at, .. } => {
                sound_waves(pen, at, age / MAX_EFFECT_SECONDS, 6.0, color::ALERT)
            }
            EventKind::Emergency { .. } => sound_waves(
                pen,
                scene.moment.level.play_area.hub,
                age / MAX_EFFECT_SECONDS,
                8.0,
                color::ALERT,
            ),
            _ => {}
        }
    }
}
