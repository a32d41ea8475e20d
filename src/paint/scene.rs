//! All that one frame is drawn from.

use std::f64::consts::TAU;

use egui::Color32;

use super::animation::noise;
use super::{PaintOptions, ViewerKnowledge, color};
use crate::game::Moment;
use crate::geom::Point;
use crate::params::Params;
use crate::sim::{Event, PlayerId, PlayerSet, Role, SabotageKind, TICKS_PER_SECOND, Tick};

/// A longer move in one tick is a jump, which is not smoothed.
const MAX_STEP: f64 = 0.3;

/// The shortest stretch of time, in seconds. A stretch of no ticks counts as this long.
const MIN_STRETCH: f64 = 0.01;

/// Seconds in which sabotaged lights go out, and for which they flicker hard.
const LIGHTS_FADE: f64 = 0.4;
const LIGHTS_FAILING: f64 = 0.8;

const FLICKERS_PER_SECOND: f64 = 12.0;

/// The share of the darkness that is left during a flicker.
const FLICKER_DARKNESS: f64 = 0.6;

/// The inputs of one frame: a moment of a game, the looks and the viewer's options.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub moment: Moment<'a>,
    /// The parameters, of which only the tunables of class `Look`, which change no game, are read.
    pub looks: &'a Params,
    pub options: &'a PaintOptions,
    /// Seconds by which the picture is ahead of the tick: a little under 0 between two ticks, and
    /// above 0 while the last animations of a finished game play out.
    pub lead: f64,
}

impl<'a> Scene<'a> {
    pub fn time(&self) -> f64 {
        self.moment.tick.seconds() + self.lead
    }

    /// Seconds since `tick`.
    pub fn age(&self, tick: Tick) -> f64 {
        (self.moment.tick.since(tick) + self.lead).max(0.0)
    }

    /// How far the picture is through a stretch of ticks: 0 at its start, 1 at its end, and more after that.
    pub fn progress(&self, since: Tick, until: Tick) -> f64 {
        self.age(since) / until.since(since).max(MIN_STRETCH)
    }

    /// A pulse from 0 to 1 and back once in each `period`; a steady half with reduced motion.
    pub fn pulse(&self, period: f64) -> f64 {
        if self.options.reduced_motion {
            0.5
        } else {
            0.5 + 0.5 * (self.time() * TAU / period).sin()
        }
    }

    /// What may be shown. The methods below are short for its most common questions.
    pub fn knowledge(&self) -> ViewerKnowledge<'a> {
        ViewerKnowledge::new(
            self.moment,
            self.options.viewpoint,
            self.options.reveal_roles,
        )
    }

    /// What a player is called.
    pub fn name(&self, player: PlayerId) -> &'a str {
        self.moment.name(player)
    }

    /// The colour of a player's suit.
    pub fn suit(&self, player: PlayerId) -> Color32 {
        color::suit(self.moment.roster(), player)
    }

    /// A player's colour for text and lines on the canvas.
    pub fn ink(&self, player: PlayerId) -> Color32 {
        color::player_on(self.moment.roster(), player, true)
    }

    pub fn viewer(&self) -> Option<PlayerId> {
        self.knowledge().viewer()
    }

    pub fn sees(&self, place: Point) -> bool {
        self.knowledge().sees(place)
    }

    pub fn notices(&self, event: &Event) -> bool {
        self.knowledge().notices(event)
    }

    /// The players in the viewer's sight.
    pub fn shown(&self) -> PlayerSet {
        let knowledge = self.knowledge();
        self.moment
            .game_state
            .everyone()
            .iter()
            .filter(|&player| knowledge.sees_player(player))
            .collect()
    }

    /// The player whose tasks and thoughts are drawn: the viewer, or else the selected one.
    pub fn subject(&self) -> Option<PlayerId> {
        let selected = self
            .options
            .selected
            .filter(|&player| self.moment.game_state.everyone().contains(player));
        self.viewer().or(selected)
    }

    /// Whether this is a player's own view, shrunk by the lights to what its name and its ring would cover.
    pub fn is_viewer_in_the_dark(&self, player: PlayerId) -> bool {
        let game_state = self.moment.game_state;
        self.knowledge().living_viewer() == Some(player)
            && game_state.is_sabotaged(SabotageKind::Lights)
            && game_state.player(player).role == Role::Crew
    }

    /// Whether a player's overlays are drawn in full: the subject's, or everyone's while there is none.
    pub fn is_in_focus(&self, player: PlayerId) -> bool {
        self.subject().is_none_or(|subject| subject == player)
    }

    /// Where a player is drawn. Between two ticks, a walker is between its two places.
    pub fn place(&self, player: PlayerId) -> Point {
        match *self.moment.places(player) {
            [.., before, now] if self.lead < 0.0 && before.within(MAX_STEP, now) => {
                now.lerp(before, -self.lead * TICKS_PER_SECOND)
            }
            _ => self.moment.place(player),
        }
    }

    /// How far out the lights are, from 0 to 1. They flicker as they fail, and now and then after.
    pub fn darkness(&self) -> f64 {
        let Some(sabotage) = &self.moment.game_state.sabotage else {
            return 0.0;
        };
        if self.options.plain || sabotage.kind != SabotageKind::Lights {
            return 0.0;
        }
        let age = self.age(sabotage.since);
        let chance = if age < LIGHTS_FAILING { 0.5 } else { 0.025 };
        let flickers =
            !self.options.reduced_motion && noise((age * FLICKERS_PER_SECOND) as u64, 7) < chance;
        let darkness = (age / LIGHTS_FADE).min(1.0);
        if flickers {
            darkness * FLICKER_DARKNESS
        } else {
            darkness
        }
    }
}
