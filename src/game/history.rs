//! All that happened in a game, as plain data. The window draws from this alone.
//!
//! A history knows nothing of where it comes from. Our simulation writes one through `recorder.rs`, and a
//! trace of someone else's game through `trace/`. Both call [`History::begin_tick`], and then record what
//! they know of each player.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::sync::Arc;

use super::{Minds, Track};
use crate::agent::Suspicion;
use crate::geom::Point;
use crate::map::Level;
use crate::params::Params;
use crate::sim::{ActorStatus, Event, GameState, Player, PlayerId, Roster, Route, Tick};

/// A list of positions grows by this many ticks at a time, since doubling would waste up to half of a long history.
const PLACES_AHEAD: usize = 3_600;

/// The record of one player.
#[derive(Clone)]
pub struct PlayerHistory {
    /// Where it was, by tick.
    pub places: Vec<Point>,
    /// What it did, and whom it saw.
    pub statuses: Track<ActorStatus>,
    pub routes: Track<Option<Arc<Route>>>,
    pub suspicion: Track<Suspicion>,
    /// What a trace tells of it besides. In our own games this stays at its default.
    pub reports: Track<PlayerReport>,
    /// The numbers that a trace gives for plotting.
    pub values: Vec<Series>,
}

/// What someone else's game says of a player, where ours follows from the rules and the agents.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayerReport {
    /// Whether the player is hidden from everyone, as in a vent.
    pub is_hidden: bool,
    pub vision_radius: Option<f64>,
    pub thought: Option<Arc<str>>,
    /// Whom it sees is the game's own word. Otherwise that is what exact sight gave.
    pub has_sightings: bool,
    /// The game has given its `state`, since the last event that told of its death.
    pub has_state: bool,
}

/// A named number over time.
#[derive(Clone)]
pub struct Series {
    pub name: String,
    /// Each new value, in order of tick.
    pub changes: Vec<(Tick, f32)>,
}

/// A game from its first tick to the last one so far. Each value is stored only where it changes.
#[derive(Clone)]
pub struct History {
    /// What dealt the game. It also varies the ghosts' tails, and is 0 for a trace.
    pub seed: u64,
    pub last: Tick,
    pub roster: Roster,
    pub levels: Track<Arc<Level>>,
    pub rules: Track<Arc<Params>>,
    pub game_states: Track<GameState>,
    pub events: Vec<Event>,
    pub players: Vec<PlayerHistory>,
    /// The share of tasks that a trace says are done. Ours follows from the players' tasks.
    pub task_shares: Track<Option<f64>>,
    /// What our agents chose and believed, and why. A trace has none.
    pub minds: Option<Minds>,
}

impl History {
    /// A history at tick 0, with no player yet.
    pub fn new(seed: u64, level: Arc<Level>, rules: Arc<Params>) -> Self {
        Self {
            seed,
            last: Tick(0),
            roster: Roster::default(),
            levels: Track::new(level),
            rules: Track::new(rules),
            game_states: Track::new(GameState::default()),
            events: Vec::new(),
            players: Vec::new(),
            task_shares: Track::new(None),
            minds: None,
        }
    }

    /// Adds a seat. Its player counts as absent on every tick so far, until a state says otherwise.
    pub fn add_player(&mut self, player: &Player) -> PlayerId {
        let id = PlayerId(self.players.len() as u8);
        self.game_states.change_all(|game_state| {
            game_state.players.push(player.clone());
            game_state.absent = game_state.absent.with(id);
        });
        self.players.push(PlayerHistory {
            places: vec![Point::ZERO; self.last.0 as usize + 1],
            statuses: Track::new(ActorStatus::STANDING),
            routes: Track::new(None),
            suspicion: Track::new(Suspicion::default()),
            reports: Track::new(PlayerReport::default()),
            values: Vec::new(),
        });
        id
    }

    /// Makes `tick` the last one, which it may be already. Everyone stays in place over any ticks between.
    pub fn begin_tick(
        &mut self,
        tick: Tick,
        level: &Arc<Level>,
        rules: &Arc<Params>,
        game_state: &GameState,
    ) {
        debug_assert!(tick >= self.last, "a history only grows, unless it is cut");
        debug_assert_eq!(game_state.players.len(), self.players.len());
        self.last = tick;
        self.levels.record(tick, level, Arc::ptr_eq);
        self.rules.record(tick, rules, Arc::ptr_eq);
        self.game_states.record(tick, game_state, PartialEq::eq);
        let length = tick.0 as usize + 1;
        for PlayerHistory { places, .. } in &mut self.players {
            if length > places.capacity() {
                places.reserve_exact(length - places.len() + PLACES_AHEAD);
            }
            places.resize(length, places.last().copied().unwrap_or_default());
        }
    }

    /// Records where a player is on the last tick, what it does and sees, and where it means to walk.
    pub fn record_player(
        &mut self,
        player: PlayerId,
        at: Point,
        status: &ActorStatus,
        route: &Option<Arc<Route>>,
    ) {
        let record = &mut self.players[player.index()];
        record.places[self.last.0 as usize] = at;
        record.statuses.record(self.last, status, PartialEq::eq);
        record.routes.record(self.last, route, |a, b| {
            a.as_ref().map(Arc::as_ptr) == b.as_ref().map(Arc::as_ptr) || a == b
        });
    }

    /// Records whom a player suspects on the last tick.
    pub fn record_suspicion(&mut self, player: PlayerId, suspicion: &Suspicion) {
        self.players[player.index()]
            .suspicion
            .record(self.last, suspicion, PartialEq::eq);
    }

    /// Forgets all after `tick`. Only our own games are cut, so a trace's values are left alone.
    pub(super) fn cut(&mut self, tick: Tick) {
        self.last = tick;
        self.levels.cut(tick);
        self.rules.cut(tick);
        self.game_states.cut(tick);
        self.events
            .truncate(self.events.partition_point(|event| event.tick <= tick));
        for player in &mut self.players {
            player.places.truncate(tick.0 as usize + 1);
            player.places.shrink_to(tick.0 as usize + PLACES_AHEAD);
            player.statuses.cut(tick);
            player.routes.cut(tick);
            player.suspicion.cut(tick);
        }
        if let Some(minds) = &mut self.minds {
            minds.cut(tick);
        }
    }

    /// The last tick so far.
    pub fn last(&self) -> Tick {
        self.last
    }

    /// Every event so far, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}
