//! All that happened in a run, as plain data. The window draws from this alone.

use std::sync::Arc;

use super::Game;
use super::track::Track;
use crate::agent::{Belief, Decision, Evidence, Suspicion, Temperament};
use crate::geom::Point;
use crate::map::Level;
use crate::params::Params;
use crate::sim::{ActorStatus, Event, GameState, PlayerId, PlayerSet, Route, Tick};

/// HudLayout grow by this many ticks at a time, since doubling would waste up to half of a long history.
const PLACES_AHEAD: usize = 3_600;

/// The record of one player.
#[derive(Clone)]
pub(super) struct PlayerHistory {
    /// By tick.
    pub places: Vec<Point>,
    pub statuses: Track<ActorStatus>,
    pub routes: Track<Option<Arc<Route>>>,
    pub decisions: Vec<Decision>,
    pub evidence: Vec<Arc<Evidence>>,
    pub suspicion: Track<Suspicion>,
    /// The belief before any evidence.
    pub prior: Belief,
    pub temperament: Temperament,
}

#[derive(Clone)]
pub struct History {
    pub seed: u64,
    pub(super) last: Tick,
    pub(super) levels: Track<Arc<Level>>,
    pub(super) rules: Track<Arc<Params>>,
    pub(super) outside_seats: Track<PlayerSet>,
    pub(super) game_states: Track<GameState>,
    pub(super) events: Vec<Event>,
    pub(super) players: Vec<PlayerHistory>,
}

impl History {
    /// Starts with a game at tick 0.
    pub(super) fn new(game: &mut Game) -> Self {
        let world = &game.world;
        let players = world.actors.iter().zip(&game.agents).map(|(actor, mind)| PlayerHistory {
            places: Vec::new(),
            statuses: Track::new(actor.status),
            routes: Track::new(actor.route.clone()),
            decisions: Vec::new(),
            evidence: Vec::new(),
            suspicion: Track::new(mind.belief().suspicion()),
            prior: mind.belief().replayed(&[], None),
            temperament: mind.temperament,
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
        };
        history.record(game);
        history
    }

    /// Adds the game's tick, which is the one after the last, or the last again after an edit.
    pub(super) fn record(&mut self, game: &mut Game) {
        let (tick, world) = (game.world.tick, &mut game.world);
        self.last = tick;
        self.levels.record(tick, &world.level, Arc::ptr_eq);
        self.rules.record(tick, &world.rules, Arc::ptr_eq);
        self.game_states.record(tick, &world.game_state, PartialEq::eq);
        let reseated = *self.outside_seats.at(tick) != game.outside_seats;
        self.outside_seats.record(tick, &game.outside_seats, PartialEq::eq);
        self.events.append(&mut world.events);
        for (player, life) in world.game_state.everyone().iter().zip(&mut self.players) {
            let (actor, mind) = (&world.actors[player.index()], &game.agents[player.index()]);
            life.places.truncate(tick.0 as usize);
            if life.places.len() == life.places.capacity() {
                life.places.reserve_exact(PLACES_AHEAD);
            }
            life.places.push(actor.at);
            life.statuses.record(tick, &actor.status, PartialEq::eq);
            life.routes.record(tick, &actor.route, |a, b| {
                a.as_ref().map(Arc::as_ptr) == b.as_ref().map(Arc::as_ptr) || a == b
            });
            let learnt = life.evidence.len() < mind.evidence.len();
            life.evidence.extend_from_slice(&mind.evidence[life.evidence.len().min(mind.evidence.len())..]);
            if game.outside_seats.contains(player) {
                life.suspicion.record(tick, &game.voiced[player.index()], PartialEq::eq);
            } else if learnt || reseated {
                life.suspicion.record(tick, &mind.belief().suspicion(), PartialEq::eq);
            }
        }
        for (player, decision) in game.decisions.drain(..) {
            self.players[player.index()].decisions.push(decision);
        }
        game.mail.clear();
    }

    /// Forgets all after `tick`.
    pub(super) fn cut(&mut self, tick: Tick) {
        self.last = tick;
        self.levels.cut(tick);
        self.rules.cut(tick);
        self.outside_seats.cut(tick);
        self.game_states.cut(tick);
        self.events.truncate(self.events.partition_point(|event| event.tick <= tick));
        for life in &mut self.players {
            life.places.truncate(tick.0 as usize + 1);
            life.places.shrink_to(tick.0 as usize + PLACES_AHEAD);
            life.statuses.cut(tick);
            life.routes.cut(tick);
            life.suspicion.cut(tick);
            life.decisions.truncate(life.decisions.partition_point(|decision| decision.tick <= tick));
            life.evidence.truncate(life.evidence.partition_point(|item| item.tick <= tick));
        }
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
    fn life(&self, player: PlayerId) -> &'a PlayerHistory {
        &self.history.players[player.index()]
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
        self.life(player).places[self.tick.0 as usize]
    }

    /// Where the player was on every tick so far.
    pub fn places(&self, player: PlayerId) -> &'a [Point] {
        &self.life(player).places[..=self.tick.0 as usize]
    }

    pub fn status(&self, player: PlayerId) -> &'a ActorStatus {
        self.life(player).statuses.at(self.tick)
    }

    /// The player's stances so far, each with the tick at which it began.
    pub fn statuses(&self, player: PlayerId) -> &'a [(Tick, ActorStatus)] {
        self.life(player).statuses.until(self.tick)
    }

    pub fn route(&self, player: PlayerId) -> Option<&'a Route> {
        self.life(player).routes.at(self.tick).as_deref()
    }

    /// The boards so far, each with the tick at which it began.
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
        let all = &self.life(player).decisions;
        &all[..all.partition_point(|decision| decision.tick <= self.tick)]
    }

    pub fn evidence(&self, player: PlayerId) -> &'a [Arc<Evidence>] {
        let all = &self.life(player).evidence;
        &all[..all.partition_point(|item| item.tick <= self.tick)]
    }

    pub fn prior(&self, player: PlayerId) -> &'a Belief {
        &self.life(player).prior
    }

    pub fn suspicion(&self, player: PlayerId) -> &'a Suspicion {
        self.life(player).suspicion.at(self.tick)
    }

    /// The player's suspicions so far, each with the tick at which it began.
    pub fn suspicions(&self, player: PlayerId) -> &'a [(Tick, Suspicion)] {
        self.life(player).suspicion.until(self.tick)
    }

    pub fn temperament(&self, player: PlayerId) -> Temperament {
        self.life(player).temperament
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

    /// How far the player sees: without limit as a ghost.
    pub fn vision_radius(&self, player: PlayerId) -> f64 {
        if self.game_state.is_alive(player) {
            self.game_state.vision_radius(player, self.rules)
        } else {
            f64::INFINITY
        }
    }
}
