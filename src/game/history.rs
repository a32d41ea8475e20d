//! All that happened in a run, as plain data. The window draws from this alone.

use std::sync::Arc;

use super::{Game, Track};
use crate::agent::{Agent, Belief, Decision, Evidence, Suspicion, Temperament};
use crate::geom::Point;
use crate::map::Level;
use crate::params::Params;
use crate::sim::{ActorStatus, Event, GameState, PlayerId, PlayerSet, Route, Tick};

/// A list of positions grows by this many ticks at a time, since doubling would waste up to half of a long history.
const PLACES_AHEAD: usize = 3_600;

/// The record of one player.
#[derive(Clone)]
pub struct PlayerHistory {
    /// By tick.
    pub places: Vec<Point>,
    pub statuses: Track<ActorStatus>,
    pub routes: Track<Option<Arc<Route>>>,
    pub decisions: Vec<Decision>,
    pub suspicion: Track<Suspicion>,
    /// In order of tick, from tick 0. Another is added when today's agent takes over a recorded
    /// game that it reads differently than the agent that played it.
    pub reasonings: Vec<Reasoning>,
}

/// How one built-in agent saw the game.
#[derive(Clone)]
pub struct Reasoning {
    /// From this tick on, it is the one that is shown. Its evidence may be older.
    pub since: Tick,
    pub temperament: Temperament,
    /// The belief before any evidence.
    pub prior: Belief,
    pub evidence: Vec<Arc<Evidence>>,
}

impl Reasoning {
    fn new(since: Tick, agent: &Agent) -> Self {
        let prior = agent.belief().replayed(&[], None);
        Self { since, temperament: agent.temperament, prior, evidence: Vec::new() }
    }

    /// Whether the agent, as it is at `tick`, has had this very past.
    fn is_continued_by(&self, agent: &Agent, tick: Tick) -> bool {
        self.temperament == agent.temperament
            && agent.evidence.starts_with(&self.evidence)
            && agent.evidence[self.evidence.len()..].iter().all(|item| item.tick == tick)
    }
}

impl PlayerHistory {
    /// Says whether the agent's belief has changed. `may_be_new` is set if it may not be the agent that was recorded last.
    fn record_reasoning(&mut self, tick: Tick, agent: &Agent, may_be_new: bool) -> bool {
        let is_new =
            may_be_new && self.reasonings.last().is_none_or(|last| !last.is_continued_by(agent, tick));
        if is_new {
            self.reasonings.pop_if(|last| last.since == tick);
            self.reasonings.push(Reasoning::new(tick, agent));
        }
        let Some(Reasoning { evidence, .. }) = self.reasonings.last_mut() else { return false };
        let fresh = agent.evidence.get(evidence.len()..).unwrap_or_default();
        evidence.extend_from_slice(fresh);
        is_new || !fresh.is_empty()
    }

    fn cut(&mut self, tick: Tick) {
        self.places.truncate(tick.0 as usize + 1);
        self.places.shrink_to(tick.0 as usize + PLACES_AHEAD);
        self.statuses.cut(tick);
        self.routes.cut(tick);
        self.suspicion.cut(tick);
        self.decisions.truncate(self.decisions.partition_point(|decision| decision.tick <= tick));
        self.reasonings.retain(|reasoning| reasoning.since <= tick);
        if let Some(Reasoning { evidence, .. }) = self.reasonings.last_mut() {
            evidence.truncate(evidence.partition_point(|item| item.tick <= tick));
        }
    }
}

#[derive(Clone)]
pub struct History {
    pub seed: u64,
    pub last: Tick,
    pub levels: Track<Arc<Level>>,
    pub rules: Track<Arc<Params>>,
    pub outside_seats: Track<PlayerSet>,
    pub game_states: Track<GameState>,
    pub events: Vec<Event>,
    pub players: Vec<PlayerHistory>,
    /// False for one that was read from a file or cut, until a game has been recorded into it again.
    pub is_following_game: bool,
}

impl History {
    /// Starts with a game at tick 0.
    pub(super) fn new(game: &mut Game) -> Self {
        let world = &game.world;
        let players = world.actors.iter().zip(&game.agents).map(|(actor, agent)| PlayerHistory {
            places: Vec::new(),
            statuses: Track::new(actor.status),
            routes: Track::new(actor.route.clone()),
            decisions: Vec::new(),
            suspicion: Track::new(agent.belief().suspicion()),
            reasonings: vec![Reasoning::new(Tick(0), agent)],
        });
        let mut history = Self {
            seed: game.seed,
            last: Tick(0),
            levels: Track::new(world.level.clone()),
            rules: Track::new(world.rules.clone()),
            outside_seats: Track::new(game.outside_seats),
            game_states: Track::new(world.game_state.clone()),
            events: Vec::new(),
            players: players.collect(),
            is_following_game: true,
        };
        history.record(game);
        history
    }

    /// Adds the game's tick, which is the one after the last, or the last again after an edit.
    pub(super) fn record(&mut self, game: &mut Game) {
        self.events.append(&mut game.world.events);
        let world = &game.world;
        let tick = world.tick;
        self.last = tick;
        self.levels.record(tick, &world.level, Arc::ptr_eq);
        self.rules.record(tick, &world.rules, Arc::ptr_eq);
        self.game_states.record(tick, &world.game_state, PartialEq::eq);
        let reseated = *self.outside_seats.at(tick) != game.outside_seats;
        self.outside_seats.record(tick, &game.outside_seats, PartialEq::eq);

        for (player, record) in world.game_state.everyone().iter().zip(&mut self.players) {
            let actor = &world.actors[player.index()];
            let agent = &game.agents[player.index()];
            record.places.truncate(tick.0 as usize);
            if record.places.len() == record.places.capacity() {
                record.places.reserve_exact(PLACES_AHEAD);
            }
            record.places.push(actor.at);
            record.statuses.record(tick, &actor.status, PartialEq::eq);
            record.routes.record(tick, &actor.route, |a, b| {
                a.as_ref().map(Arc::as_ptr) == b.as_ref().map(Arc::as_ptr) || a == b
            });
            let belief_changed = record.record_reasoning(tick, agent, !self.is_following_game);
            if game.outside_seats.contains(player) {
                record.suspicion.record(tick, game.reported_suspicion(player), PartialEq::eq);
            } else if belief_changed || reseated {
                record.suspicion.record(tick, &agent.belief().suspicion(), PartialEq::eq);
            }
        }
        for (player, decision) in game.decisions.drain(..) {
            self.players[player.index()].decisions.push(decision);
        }
        game.drop_unread();
        self.is_following_game = true;
    }

    /// Forgets all after `tick`.
    pub(super) fn cut(&mut self, tick: Tick) {
        self.last = tick;
        self.levels.cut(tick);
        self.rules.cut(tick);
        self.outside_seats.cut(tick);
        self.game_states.cut(tick);
        self.events.truncate(self.events.partition_point(|event| event.tick <= tick));
        for player in &mut self.players {
            player.cut(tick);
        }
        self.is_following_game = false;
    }

    /// The last tick played so far.
    pub fn last(&self) -> Tick {
        self.last
    }

    /// Every event so far, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The events after one tick, up to and including another.
    pub fn events_between(&self, after: Tick, until: Tick) -> &[Event] {
        let events = self.at(until).events();
        &events[events.partition_point(|event| event.tick <= after)..]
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
        all.iter().rfind(|reasoning| reasoning.since <= self.tick).unwrap_or(&all[0])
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
        &self.history.events[..self.history.events.partition_point(|event| event.tick <= self.tick)]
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
        let index = statuses.iter().rposition(|(_, status)| status.sees.contains(other))?;
        let end = statuses.get(index + 1).map_or(self.tick, |(lost, _)| lost.plus(-1));
        let interval = self.back_at(end).rules.agents.glance_interval;
        // An edit makes everyone glance out of turn.
        let regular = Tick(end.0 - end.0 % interval);
        let glance = if self.back_at(regular).status(observer).sees.contains(other) { regular } else { end };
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
