//! Reads a history as it stood at one tick.

use std::sync::Arc;

use super::{History, PlayerHistory, Reasoning};
use crate::agent::{Belief, Decision, Evidence, Suspicion, Temperament};
use crate::geom::Point;
use crate::map::Level;
use crate::params::Params;
use crate::sim::{
    ActorStatus, Claim, Event, EventKind, GameState, PlayerId, PlayerSet, Route, Tick,
};

#[derive(Clone, Copy, Default)]
pub struct Statement<'a> {
    pub claims: &'a [Claim],
    pub speech: &'a str,
}

impl History {
    /// The events after one tick, up to and including another.
    pub fn events_between(&self, after: Tick, until: Tick) -> &[Event] {
        let events = self.at(until).events();
        &events[events.partition_point(|event| event.tick <= after)..]
    }

    /// What a player said on a tick. One who passed left no event.
    pub fn statement_at(&self, speaker: PlayerId, tick: Tick) -> Option<Statement<'_>> {
        self.events_between(tick.plus(-1), tick)
            .iter()
            .find_map(|event| match &event.kind {
                EventKind::Statement {
                    player,
                    claims,
                    speech,
                } if *player == speaker => Some(Statement { claims, speech }),
                _ => None,
            })
    }

    /// The game at `tick`, or at the last tick if that is earlier.
    pub fn at(&self, tick: Tick) -> Moment<'_> {
        let tick = tick.min(self.last);
        Moment {
            history: self,
            tick,
            level: self.levels.at(tick),
            rules: self.rules.at(tick),
            game_state: self.game_states.at(tick),
        }
    }
}

/// One tick of a history. Nothing that it gives depends on later ticks.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub history: &'a History,
    pub tick: Tick,
    pub level: &'a Arc<Level>,
    pub rules: &'a Params,
    pub game_state: &'a GameState,
}

impl<'a> Moment<'a> {
    fn player_history(&self, player: PlayerId) -> &'a PlayerHistory {
        &self.history.players[player.index()]
    }

    fn reasoning(&self, player: PlayerId) -> &'a Reasoning {
        let all = &self.player_history(player).reasonings;
        all.iter()
            .rfind(|reasoning| reasoning.since <= self.tick)
            .unwrap_or(&all[0])
    }

    /// The seats that outside agents hold.
    pub fn outside_seats(&self) -> PlayerSet {
        *self.history.outside_seats.at(self.tick)
    }

    /// The same history at an earlier tick.
    pub fn back_at(&self, tick: Tick) -> Self {
        self.history.at(tick.min(self.tick))
    }

    pub fn place(&self, player: PlayerId) -> Point {
        self.player_history(player).places[self.tick.0 as usize]
    }

    /// Where the player was on every tick so far.
    pub fn places(&self, player: PlayerId) -> &'a [Point] {
        &self.player_history(player).places[..=self.tick.0 as usize]
    }

    pub fn status(&self, player: PlayerId) -> &'a ActorStatus {
        self.player_history(player).statuses.at(self.tick)
    }

    /// The player's statuses so far, each with the tick at which it began.
    pub fn statuses(&self, player: PlayerId) -> &'a [(Tick, ActorStatus)] {
        self.player_history(player).statuses.until(self.tick)
    }

    pub fn route(&self, player: PlayerId) -> Option<&'a Route> {
        self.player_history(player).routes.at(self.tick).as_deref()
    }

    /// The states of the game so far, each with the tick at which it began.
    pub fn game_states(&self) -> &'a [(Tick, GameState)] {
        self.history.game_states.until(self.tick)
    }

    pub fn events(&self) -> &'a [Event] {
        &self.history.events[..self
            .history
            .events
            .partition_point(|event| event.tick <= self.tick)]
    }

    /// The events of the last `seconds`, oldest first.
    pub fn recent(&self, seconds: f64) -> &'a [Event] {
        let events = self.events();
        &events[events.partition_point(|event| self.tick.since(event.tick) >= seconds)..]
    }

    pub fn decisions(&self, player: PlayerId) -> &'a [Decision] {
        let all = &self.player_history(player).decisions;
        &all[..all.partition_point(|decision| decision.tick <= self.tick)]
    }

    pub fn evidence(&self, player: PlayerId) -> &'a [Arc<Evidence>] {
        let all = &self.reasoning(player).evidence;
        &all[..all.partition_point(|item| item.tick <= self.tick)]
    }

    pub fn prior(&self, player: PlayerId) -> &'a Belief {
        &self.reasoning(player).prior
    }

    pub fn suspicion(&self, player: PlayerId) -> &'a Suspicion {
        self.player_history(player).suspicion.at(self.tick)
    }

    /// The player's suspicions so far, each with the tick at which it began.
    pub fn suspicions(&self, player: PlayerId) -> &'a [(Tick, Suspicion)] {
        self.player_history(player).suspicion.until(self.tick)
    }

    pub fn temperament(&self, player: PlayerId) -> Temperament {
        self.reasoning(player).temperament
    }

    /// The last glance at which `observer` had `other` in view, and where `other` was.
    pub fn last_seen(&self, observer: PlayerId, other: PlayerId) -> Option<(Tick, Point)> {
        let statuses = self.statuses(observer);
        let index = statuses
            .iter()
            .rposition(|(_, status)| status.sees.contains(other))?;
        let end = statuses
            .get(index + 1)
            .map_or(self.tick, |(lost, _)| lost.plus(-1));
        let interval = self.back_at(end).rules.agents.glance_interval;
        // An edit makes everyone glance out of turn.
        let regular = Tick(end.0 - end.0 % interval);
        let glance = if self.back_at(regular).status(observer).sees.contains(other) {
            regular
        } else {
            end
        };
        Some((glance, self.back_at(glance).place(other)))
    }

    /// Whether a living player sees a place with its own eyes.
    pub fn sees(&self, player: PlayerId, place: Point) -> bool {
        self.would_see(player, self.place(player), place)
    }

    /// The same if it stood at `eye`.
    pub fn would_see(&self, player: PlayerId, eye: Point, place: Point) -> bool {
        place.within(self.vision_radius(player), eye)
            && self.level.sight.sees(eye, place, &self.game_state.closed)
    }

    /// How far the player sees: without limit as a ghost.
    pub fn vision_radius(&self, player: PlayerId) -> f64 {
        if self.game_state.is_alive(player) {
            self.game_state.vision_radius(player, self.rules)
        } else {
            f64::INFINITY
        }
    }
}
