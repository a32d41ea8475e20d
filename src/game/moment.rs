//! Reads a history as it stood at one tick.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::sync::Arc;

use super::{History, MindHistory, PlayerHistory, PlayerReport, Reasoning};
use crate::agent::{Decision, Evidence, Suspicion};
use crate::geom::Point;
use crate::map::Level;
use crate::params::Params;
use crate::sim::{
    ActorStatus, Claim, Event, EventKind, GameState, PlayerId, PlayerSet, Role, Roster, Route, Tick,
};

/// What a player said in one turn of a meeting.
#[derive(Clone, Copy, Default)]
pub struct Statement<'a> {
    pub claims: &'a [Claim],
    pub speech: &'a str,
}

impl History {
    /// Every player who has ever been in the game.
    pub fn seats(&self) -> PlayerSet {
        PlayerSet::first(self.players.len())
    }

    /// The record of a player's mind, if one of our agents had its seat.
    pub fn mind(&self, player: PlayerId) -> Option<&MindHistory> {
        self.minds.as_ref()?.players.get(player.index())
    }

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

    /// The temperament, prior and evidence of a player's built-in agent, if it has one.
    pub fn reasoning(&self, player: PlayerId) -> Option<&'a Reasoning> {
        let all = &self.history.mind(player)?.reasonings;
        all.iter().rfind(|reasoning| reasoning.since <= self.tick)
    }

    /// Whether our agents play the game, so that it has scores and evidence.
    pub fn has_minds(&self) -> bool {
        self.history.minds.is_some()
    }

    /// The seats that outside agents hold.
    pub fn outside_seats(&self) -> PlayerSet {
        let minds = self.history.minds.as_ref();
        minds.map_or(PlayerSet::NONE, |minds| *minds.outside_seats.at(self.tick))
    }

    /// The players' names and colours.
    pub fn roster(&self) -> &'a Roster {
        &self.history.roster
    }

    /// What a player is called.
    pub fn name(&self, player: PlayerId) -> &'a str {
        self.roster().name(player)
    }

    /// An event as a sentence, with nothing held back.
    pub fn describe(&self, event: &EventKind) -> String {
        event.describe(self.level, self.roster())
    }

    /// A player's side, unless a trace has not told it.
    pub fn role(&self, player: PlayerId) -> Option<Role> {
        let role = self.game_state.player(player).role;
        self.roster().tells_role(player).then_some(role)
    }

    /// What a trace says of a player besides its place and status.
    pub fn report(&self, player: PlayerId) -> &'a PlayerReport {
        self.player_history(player).reports.at(self.tick)
    }

    /// Whether a player is where nobody can see it, such as inside a vent.
    pub fn is_hidden(&self, player: PlayerId) -> bool {
        self.status(player).activity.is_hidden() || self.report(player).is_hidden
    }

    /// The share of the crew's tasks that is done, unless a trace has not told it.
    pub fn task_share(&self) -> Option<f64> {
        if self.has_minds() {
            Some(self.game_state.task_share())
        } else {
            *self.history.task_shares.at(self.tick)
        }
    }

    /// Whether its `rules` have been swapped for others, to see what those would show.
    pub fn has_other_rules(&self) -> bool {
        !std::ptr::eq(self.rules, &**self.history.rules.at(self.tick))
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

    /// A player's goals and votes so far, with their scores. A trace has none.
    pub fn decisions(&self, player: PlayerId) -> &'a [Decision] {
        let all = self
            .history
            .mind(player)
            .map_or(&[][..], |mind| &mind.decisions);
        &all[..all.partition_point(|decision| decision.tick <= self.tick)]
    }

    /// What a player's built-in agent has learnt so far. A trace has none.
    pub fn evidence(&self, player: PlayerId) -> &'a [Arc<Evidence>] {
        let all = self
            .reasoning(player)
            .map_or(&[][..], |reasoning| &reasoning.evidence);
        &all[..all.partition_point(|item| item.tick <= self.tick)]
    }

    pub fn suspicion(&self, player: PlayerId) -> &'a Suspicion {
        self.player_history(player).suspicion.at(self.tick)
    }

    /// The player's suspicions so far, each with the tick at which it began.
    pub fn suspicions(&self, player: PlayerId) -> &'a [(Tick, Suspicion)] {
        self.player_history(player).suspicion.until(self.tick)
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
        if !self.has_minds() {
            return Some((end, self.back_at(end).place(other)));
        }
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

    /// Whether a player looked at the cameras during this tick.
    ///
    /// Its activity does not always tell, since what it saw there may have sent it off on the same tick.
    #[cfg(feature = "paint")]
    pub fn watches_cameras(&self, player: PlayerId) -> bool {
        use crate::sim::{Goal, WorkKind};

        if self.status(player).activity.work() == Some(WorkKind::Cameras) {
            return true;
        }
        let before = self.back_at(self.tick.plus(-1));
        let Some(Goal::WatchCameras(desk)) = before.status(player).goal else {
            return false;
        };
        self.place(player) == before.place(player)
            && self.can_use(player, self.level.play_area.console(desk))
    }

    /// How far the player sees: without limit as a ghost.
    pub fn vision_radius(&self, player: PlayerId) -> f64 {
        if self.game_state.is_alive(player) {
            let by_the_rules = || self.game_state.vision_radius(player, self.rules);
            self.report(player)
                .vision_radius
                .unwrap_or_else(by_the_rules)
        } else {
            f64::INFINITY
        }
    }
}
