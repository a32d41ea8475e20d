//! All that happened in a run, as plain data. The window draws from this alone.

use std::sync::Arc;

use super::{Game, Track};
use crate::agent::{Agent, Belief, Decision, Evidence, Suspicion, Temperament};
use crate::geom::Point;
use crate::map::Level;
use crate::params::Params;
use crate::sim::{ActorStatus, Event, GameState, PlayerSet, Route, Tick};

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
        Self {
            since,
            temperament: agent.temperament,
            prior,
            evidence: Vec::new(),
        }
    }

    /// Whether the agent, as it is at `tick`, has had this very past.
    fn is_continued_by(&self, agent: &Agent, tick: Tick) -> bool {
        self.temperament == agent.temperament
            && agent.evidence.starts_with(&self.evidence)
            && agent.evidence[self.evidence.len()..]
                .iter()
                .all(|item| item.tick == tick)
    }
}

impl PlayerHistory {
    /// Says whether the agent's belief has changed. `may_be_new` is set if it may not be the agent that was recorded last.
    fn record_reasoning(&mut self, tick: Tick, agent: &Agent, may_be_new: bool) -> bool {
        let is_new = may_be_new
            && self
                .reasonings
                .last()
                .is_none_or(|last| !last.is_continued_by(agent, tick));
        if is_new {
            self.reasonings.pop_if(|last| last.since == tick);
            self.reasonings.push(Reasoning::new(tick, agent));
        }
        let Some(Reasoning { evidence, .. }) = self.reasonings.last_mut() else {
            return false;
        };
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
        self.decisions.truncate(
            self.decisions
                .partition_point(|decision| decision.tick <= tick),
        );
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
        let players = world
            .actors
            .iter()
            .zip(&game.agents)
            .map(|(actor, agent)| PlayerHistory {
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
        self.game_states
            .record(tick, &world.game_state, PartialEq::eq);
        let reseated = *self.outside_seats.at(tick) != game.outside_seats;
        self.outside_seats
            .record(tick, &game.outside_seats, PartialEq::eq);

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
                record
                    .suspicion
                    .record(tick, game.reported_suspicion(player), PartialEq::eq);
            } else if belief_changed || reseated {
                record
                    .suspicion
                    .record(tick, &agent.belief().suspicion(), PartialEq::eq);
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
        self.events
            .truncate(self.events.partition_point(|event| event.tick <= tick));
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
}
