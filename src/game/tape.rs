//! A run as plain data for a recording. The serialized form of these types, and of all that they
//! hold, is a file format: add to it with defaults, and never rename.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::history::PlayerHistory;
use super::run::Input;
use super::track::Track;
use super::{History, Moment, Run, Setup};
use crate::agent::{Answer, Belief, Decision, Evidence, Exchange, Scored, Suspicion, Temperament};
use crate::geom::{Point, pt};
use crate::map::{ConsoleId, Level};
use crate::params::Params;
use crate::sim::{
    Action, Activity, ActorStatus, Edit, Event, EventKind, GameState, Intervention, MAX_PLAYERS, Player,
    PlayerId, PlayerSet, Route, Tick,
};

/// The longest that any game can last.
const MOST_TICKS: u32 = 72_000;

/// The maps and parameters that a tape refers to by position. The first of each started the game.
#[derive(Default)]
pub struct Props {
    pub levels: Vec<Arc<Level>>,
    pub params: Vec<Arc<Params>>,
}

#[derive(Serialize, Deserialize)]
pub struct Tape {
    seed: u64,
    last: Tick,
    #[serde(rename = "opening_guests")]
    first_outside_seats: PlayerSet,
    log: Vec<(Tick, Logged)>,
    levels: Track<usize>,
    rules: Track<usize>,
    #[serde(rename = "guests")]
    outside_seats: Track<PlayerSet>,
    /// Without their players, who change one at a time and so have tracks of their own.
    #[serde(rename = "boards")]
    game_states: Track<GameState>,
    events: Vec<Event>,
    players: Vec<Reel>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Logged {
    Rules(usize),
    Map(usize),
    Intervene(Intervention),
    Answer(PlayerId, #[serde(with = "StoredAnswer")] Answer),
    Dismiss(PlayerId),
}

/// [`Answer`] is public, and its stored form is not.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Answer")]
struct StoredAnswer {
    action: Action,
    ranked: Vec<Scored>,
    choice: String,
    reasoning: String,
    suspicion: Option<Box<Suspicion>>,
    exchange: Option<Box<Exchange>>,
}

/// One player.
#[derive(Serialize, Deserialize)]
struct Reel {
    x: Vec<i64>,
    y: Vec<i64>,
    states: Track<Player>,
    #[serde(rename = "stances")]
    statuses: Track<ActorStatus>,
    routes: Track<Option<Arc<Route>>>,
    decisions: Vec<Decision>,
    evidence: Vec<Arc<Evidence>>,
    suspicion: Track<Suspicion>,
    /// Whom it could suspect at the start.
    candidates: PlayerSet,
    temperament: Temperament,
}

/// The second differences of the values' bits. That loses nothing, and is all but zero at a steady pace.
fn pack(values: impl Iterator<Item = f64>) -> Vec<i64> {
    let (mut last, mut pace) = (0_i64, 0_i64);
    let change = |value: f64| {
        let bits = value.to_bits() as i64;
        let step = bits.wrapping_sub(std::mem::replace(&mut last, bits));
        step.wrapping_sub(std::mem::replace(&mut pace, step))
    };
    values.map(change).collect()
}

fn unpack(changes: &[i64]) -> impl Iterator<Item = f64> {
    changes.iter().scan((0_i64, 0_i64), |(bits, pace), &change| {
        *pace = pace.wrapping_add(change);
        *bits = bits.wrapping_add(*pace);
        Some(f64::from_bits(*bits as u64))
    })
}

fn shelve<T>(shelf: &mut Vec<Arc<T>>, item: &Arc<T>) -> usize {
    shelf.iter().position(|own| Arc::ptr_eq(own, item)).unwrap_or_else(|| {
        shelf.push(item.clone());
        shelf.len() - 1
    })
}

impl Run {
    pub fn to_tape(&self) -> (Tape, Props) {
        let history = &self.history;
        let mut props =
            Props { levels: vec![self.setup.level.clone()], params: vec![self.setup.params.clone()] };
        let log = self.log.iter().map(|(tick, input)| {
            let logged = match input {
                Input::Edit(Edit::Rules(rules), _) => Logged::Rules(shelve(&mut props.params, rules)),
                Input::Edit(Edit::Level(level), _) => Logged::Map(shelve(&mut props.levels, level)),
                Input::Edit(Edit::Intervene(intervention), _) => Logged::Intervene(*intervention),
                Input::Answer(player, answer) => Logged::Answer(*player, Answer::clone(answer)),
                Input::Dismiss(player) => Logged::Dismiss(*player),
            };
            (*tick, logged)
        });
        let players = history.players.iter().enumerate().map(|(seat, life)| Reel {
            x: pack(life.places.iter().map(|at| at.x)),
            y: pack(life.places.iter().map(|at| at.y)),
            states: history.game_states.map(|game_state| game_state.players[seat].clone()),
            statuses: life.statuses.clone(),
            routes: life.routes.clone(),
            decisions: life.decisions.clone(),
            evidence: life.evidence.clone(),
            suspicion: life.suspicion.clone(),
            candidates: life.prior.candidates(),
            temperament: life.temperament,
        });
        let tape = Tape {
            seed: history.seed,
            last: history.last,
            first_outside_seats: self.first_outside_seats,
            log: log.collect(),
            levels: history.levels.map(|level| shelve(&mut props.levels, level)),
            rules: history.rules.map(|rules| shelve(&mut props.params, rules)),
            outside_seats: history.outside_seats.clone(),
            game_states: history
                .game_states
                .map(|game_state| GameState { players: Vec::new(), ..game_state.clone() }),
            events: history.events.clone(),
            players: players.collect(),
        };
        (tape, props)
    }

    /// Plays nothing. The error says which part of the tape cannot be right. Every player that it
    /// names must be in a game of the size that the first parameters give.
    pub fn from_tape(tape: Tape, props: &Props) -> Result<Self, &'static str> {
        let (last, missing) = (tape.last, "it refers to a map or parameters that it does not hold");
        let level = |index: &usize| props.levels.get(*index).cloned();
        let rules = |index: &usize| props.params.get(*index).cloned();
        let setup = Setup::new(level(&0).ok_or(missing)?, rules(&0).ok_or(missing)?, tape.seed);
        let game = &setup.params.game;
        if tape.players.len() != game.players as usize
            || props.params.iter().any(|own| own.differs_in(crate::params::Class::Setup, &setup.params))
        {
            return Err("its players do not match its parameters");
        }
        let in_order = last.0 <= MOST_TICKS
            && tape.levels.is_sound(last)
            && tape.rules.is_sound(last)
            && tape.outside_seats.is_sound(last)
            && tape.game_states.is_sound(last)
            && is_in_order(tape.log.iter().map(|(tick, _)| *tick), last)
            && is_in_order(tape.events.iter().map(|event| event.tick), last)
            && tape.players.iter().all(|reel| reel.is_sound(last));
        if !in_order {
            return Err("its ticks are out of order, or a part is incomplete");
        }
        let log = tape.log.into_iter().map(|(tick, logged)| {
            let input = match logged {
                Logged::Rules(index) => Input::Edit(Edit::Rules(rules(&index)?), None),
                Logged::Map(index) => Input::Edit(Edit::Level(level(&index)?), None),
                Logged::Intervene(intervention) => Input::Edit(Edit::Intervene(intervention), None),
                Logged::Answer(player, answer) => Input::Answer(player, answer.into()),
                Logged::Dismiss(player) => Input::Dismiss(player),
            };
            Some((tick, input))
        });
        let log = log.collect::<Option<_>>().ok_or(missing)?;
        let history = History {
            seed: tape.seed,
            last,
            levels: tape.levels.try_map(level).ok_or(missing)?,
            rules: tape.rules.try_map(rules).ok_or(missing)?,
            outside_seats: tape.outside_seats,
            game_states: join(&tape.game_states, &tape.players)
                .ok_or("a state of the game holds more than a game can")?,
            events: tape.events,
            players: tape
                .players
                .into_iter()
                .map(|reel| reel.into_biography(game.impostors as usize))
                .collect::<Result<_, _>>()?,
        };
        let statuses =
            history.players.iter().flat_map(|life| life.statuses.changes().iter().map(|change| change.0));
        let others = history
            .levels
            .changes()
            .iter()
            .map(|change| change.0)
            .chain(history.game_states.changes().iter().map(|change| change.0));
        if !statuses
            .chain(others)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .all(|tick| fits_its_map(&history.at(tick)))
        {
            return Err("it refers to something that is not on its map");
        }
        if history
            .events
            .iter()
            .any(|event| matches!(event.kind, EventKind::Task { stage, stages, .. } if stage > stages))
        {
            return Err("a task has more stages done than it has");
        }
        Ok(Self::recorded(setup, tape.first_outside_seats, history, log))
    }
}

fn is_in_order(ticks: impl Iterator<Item = Tick>, last: Tick) -> bool {
    ticks.chain([last]).is_sorted()
}

/// Puts the players back into the boards.
fn join(game_states: &Track<GameState>, reels: &[Reel]) -> Option<Track<GameState>> {
    let is_plausible = |game_state: &GameState| {
        let meeting = game_state
            .meeting
            .as_ref()
            .is_none_or(|meeting| meeting.votes.len() <= MAX_PLAYERS && meeting.turns_left() <= 100);
        meeting
            && game_state.bodies.len() <= MAX_PLAYERS
            && game_state.locks.len() <= crate::geom::MAX_DOORS * 2
            && game_state.sabotage.as_ref().is_none_or(|own| own.panels.len() <= 2)
    };
    game_states.changes().iter().all(|(_, game_state)| is_plausible(game_state)).then_some(())?;
    let at = |tick| GameState {
        players: reels.iter().map(|reel| reel.states.at(tick).clone()).collect(),
        ..game_states.at(tick).clone()
    };
    let states = reels.iter().flat_map(|reel| reel.states.changes().iter().map(|change| change.0));
    let mut joined = Track::new(at(Tick(0)));
    for tick in states.chain(game_states.changes().iter().map(|change| change.0)).collect::<BTreeSet<_>>() {
        joined.record(tick, &at(tick), PartialEq::eq);
    }
    Some(joined)
}

impl Reel {
    fn is_sound(&self, last: Tick) -> bool {
        let has_sound_tasks = |player: &Player| {
            player.tasks.len() <= 64 && player.tasks.iter().all(|task| task.stages_done <= task.stages.len())
        };
        [&self.x, &self.y].iter().all(|axis| axis.len() == last.0 as usize + 1)
            && self.states.is_sound(last)
            && self.statuses.is_sound(last)
            && self.routes.is_sound(last)
            && self.suspicion.is_sound(last)
            && is_in_order(self.decisions.iter().map(|decision| decision.tick), last)
            && is_in_order(self.evidence.iter().map(|item| item.tick), last)
            && self.decisions.iter().all(|decision| !decision.ranked.is_empty())
            && self.states.changes().iter().all(|(_, player)| has_sound_tasks(player))
            && self.routes.changes().iter().flat_map(|(_, route)| route).all(|route| !route.points.is_empty())
    }

    fn into_biography(self, impostors: usize) -> Result<PlayerHistory, &'static str> {
        let places: Vec<Point> = unpack(&self.x).zip(unpack(&self.y)).map(|(x, y)| pt(x, y)).collect();
        if places.iter().any(|&at| at.limited() != at) {
            return Err("a position is past the coordinate limit");
        }
        let is_chance = |suspicion: &Suspicion| {
            PlayerSet::first(MAX_PLAYERS).iter().all(|player| (0.0..=1.0).contains(&suspicion.of(player)))
        };
        if self.candidates.len() < impostors
            || self.evidence.iter().map(|item| item.cases()).sum::<usize>() > MAX_PLAYERS
            || !self.suspicion.changes().iter().all(|(_, suspicion)| is_chance(suspicion))
        {
            return Err("a player's beliefs are impossible");
        }
        let Self { statuses, routes, decisions, evidence, suspicion, candidates, temperament, .. } = self;
        Ok(PlayerHistory {
            places,
            statuses,
            routes,
            decisions,
            evidence,
            suspicion,
            prior: Belief::uniform(candidates, impostors),
            temperament,
        })
    }
}

fn fits_its_map(moment: &Moment) -> bool {
    let (game_state, level, map) = (moment.game_state, moment.level, &moment.level.map);
    let is_console = |console: ConsoleId| console.index() < map.consoles.len();
    let doors = game_state.locks.iter().flat_map(|lock| lock.doors.iter()).chain(game_state.closed.iter());
    let fits =
        |player: PlayerId| {
            let status = moment.status(player);
            let is_placed = match status.activity {
                Activity::Working { console, .. } => is_console(console),
                Activity::Venting { vent, .. } => vent.index() < map.vents.len(),
                Activity::Idle | Activity::Walking => true,
            };
            is_placed
                && status.decontaminating.is_none_or(|(zone, _)| zone < map.decontamination.len())
                && game_state.player(player).tasks.iter().all(|task| {
                    task.stages[task.stages_done..].iter().all(|&(console, _)| is_console(console))
                })
        };
    doors.into_iter().all(|door| door.index() < map.doors.len())
        && game_state.locks.iter().all(|lock| lock.room.index() < level.floors.len())
        && game_state.sabotage.iter().flat_map(|sabotage| &sabotage.panels).all(|&panel| is_console(panel))
        && game_state.everyone().iter().all(fits)
}
