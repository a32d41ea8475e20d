//! A moment as one viewer sees it. Layers ask here what may be shown, so a player's view gives nothing away.

use std::f64::consts::TAU;

use egui::Color32;

use super::{PaintOptions, Viewpoint, color};
use crate::game::Moment;
use crate::geom::Point;
use crate::params::Params;
use crate::sim::{Event, EventKind, Life, PlayerId, PlayerSet, Role, SabotageKind, Tick};

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub moment: Moment<'a>,
    /// Only the looks in them are read.
    pub looks: &'a Params,
    pub options: &'a PaintOptions,
    /// Seconds by which the picture is ahead of the tick: a little under 0 between two ticks, and
    /// above 0 while the last animations of a finished game play out.
    pub lead: f64,
}

impl Scene<'_> {
    pub fn time(&self) -> f64 {
        self.moment.tick.seconds() + self.lead
    }

    pub fn age(&self, tick: Tick) -> f64 {
        (self.moment.tick.since(tick) + self.lead).max(0.0)
    }

    /// From 0 to 1 and back once in each `period`; a steady half with reduced motion.
    pub fn pulse(&self, period: f64) -> f64 {
        if self.options.reduced_motion { 0.5 } else { 0.5 + 0.5 * (self.time() * TAU / period).sin() }
    }

    pub fn viewer(&self) -> Option<PlayerId> {
        match self.options.viewpoint {
            Viewpoint::Player(player) if self.moment.game_state.everyone().contains(player) => Some(player),
            _ => None,
        }
    }

    /// The viewer, if it is one whose sight has limits.
    pub fn mortal(&self) -> Option<PlayerId> {
        self.viewer().filter(|&player| self.moment.game_state.is_alive(player))
    }

    /// The player whose tasks and thoughts are shown.
    pub fn subject(&self) -> Option<PlayerId> {
        self.viewer()
            .or(self.options.selected.filter(|&player| self.moment.game_state.everyone().contains(player)))
    }

    /// Those whose vision and minds may be drawn.
    pub fn open_minds(&self) -> PlayerSet {
        self.viewer().map_or(self.moment.game_state.everyone(), PlayerSet::only)
    }

    pub fn sees(&self, p: Point) -> bool {
        let moment = &self.moment;
        self.mortal().is_none_or(|viewer| {
            let eye = moment.place(viewer);
            p.within(moment.vision_radius(viewer), eye)
                && moment.level.sight.sees(eye, p, &moment.game_state.closed)
        })
    }

    pub fn shows(&self, player: PlayerId) -> bool {
        let (moment, game_state) = (&self.moment, self.moment.game_state);
        let in_view = || !moment.status(player).activity.is_hidden() && self.sees(moment.place(player));
        self.mortal().is_none_or(|viewer| {
            viewer == player || game_state.is_alive(player) && (game_state.meeting.is_some() || in_view())
        })
    }

    pub fn shown(&self) -> PlayerSet {
        self.moment.game_state.everyone().iter().filter(|&player| self.shows(player)).collect()
    }

    pub fn marks_as_impostor(&self, player: PlayerId) -> bool {
        let is_impostor = |player| self.moment.game_state.player(player).role == Role::Impostor;
        is_impostor(player) && self.viewer().map_or(self.options.reveal_roles, is_impostor)
    }

    /// A player's life as far as the viewer knows.
    pub fn known_life(&self, player: PlayerId) -> Life {
        let (moment, life) = (&self.moment, self.moment.game_state.player(player).life);
        let (Some(viewer), Life::Killed { by, .. }) = (self.mortal(), life) else { return life };
        let Some(body) = moment.game_state.bodies.iter().find(|body| body.victim == player) else {
            return life;
        };
        let set_out_to_report =
            |status: &crate::sim::ActorStatus| status.goal == Some(crate::sim::Goal::Report(player));
        let found = moment
            .statuses(viewer)
            .iter()
            .rev()
            .take_while(|(tick, _)| *tick >= body.since)
            .any(|(_, s)| set_out_to_report(s));
        if by == Some(viewer) || found || self.sees(body.at) { life } else { Life::Alive }
    }

    /// Whether the viewer is in a position to notice an event.
    pub fn notices(&self, event: &Event) -> bool {
        let Some(viewer) = self.mortal() else { return true };
        match event.kind {
            EventKind::Task { player, .. } => player == viewer,
            EventKind::Kill { killer, witnesses, .. } => killer == Some(viewer) || witnesses.contains(viewer),
            EventKind::VentEnter { at, .. } | EventKind::VentExit { at, .. } => self.sees(at),
            EventKind::Lock { .. } => self
                .moment
                .game_state
                .closed
                .iter()
                .any(|door| self.sees(self.moment.level.doors[door.index()].middle())),
            _ => true,
        }
    }

    /// Between two ticks, a walker is between its two places.
    pub fn place(&self, player: PlayerId) -> Point {
        match *self.moment.places(player) {
            [.., before, now] if self.lead < 0.0 && before.within(0.3, now) => {
                now.lerp(before, -self.lead * crate::sim::TICKS_PER_SECOND)
            }
            _ => self.moment.place(player),
        }
    }

    /// How far out the lights are, from 0 to 1. They flicker as they fail, and now and then after.
    pub fn darkness(&self) -> f64 {
        let sabotage = self.moment.game_state.sabotage.as_ref().filter(|_| !self.options.plain);
        let Some(sabotage) = sabotage.filter(|s| s.kind == SabotageKind::Lights) else {
            return 0.0;
        };
        let age = self.age(sabotage.since);
        let chance = if age < 0.8 { 0.5 } else { 0.025 };
        let flickers = !self.options.reduced_motion && noise((age * 12.0) as u64, 7) < chance;
        (age / 0.4).min(1.0) * if flickers { 0.6 } else { 1.0 }
    }

    pub fn suit(&self, player: PlayerId) -> Color32 {
        color::desaturate(color::player(player), 0.4 * self.darkness() as f32)
    }
}

/// A fixed value from 0 to 1 for each pair of numbers, so that what looks random is the same on every replay.
pub fn noise(a: u64, b: u64) -> f64 {
    let mixed = (a.wrapping_mul(0x9E37_79B9_7F4A_7C15)
        ^ b.wrapping_add(1).wrapping_mul(0xD6E8_FEB8_6659_FD93))
    .wrapping_mul(0xBF58_476D_1CE4_E5B9);
    ((mixed ^ mixed >> 31).wrapping_mul(0x94D0_49BB_1331_11EB) >> 40) as f64 / f64::from(1 << 24)
}

/// The cubic Bézier from 0 to 1 that starts and ends at rest.
pub fn ease(t: f64) -> f64 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

pub fn ease_out(t: f64) -> f64 {
    1.0 - (1.0 - t.clamp(0.0, 1.0)).powi(3)
}
