//! The stored form of a run: its log of inputs and its history, which holds what each mind chose.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::check::{check, has_sound_tasks, is_in_order, is_plausible};
use super::error::RecordingError;
use super::mirror::Mirror;
use super::named_players::{NamedPlayers, named_in, names_players};
use super::positions::{pack, unpack};
use super::resources::Resources;
use super::stored_minds::{
    StoredAnswer, StoredDecision, StoredEvidence, StoredSuspicion, StoredTemperament,
};
use super::stored_world::{
    StoredEvent, StoredGameState, StoredIntervention, StoredKeyboardInput, StoredPlayer,
    StoredRoute, StoredStatus,
};
use crate::agent::Belief;
use crate::game::{
    History, Input, MindHistory, Minds, PlayerHistory, PlayerReport, Reasoning, Run, Setup, Track,
};
use crate::geom::pt;
use crate::sim::{Edit, GameState, Player, PlayerId, PlayerSet, Roster, Tick};

/// The longest that any game can last.
const MAX_TICKS: u32 = 72_000;

/// The most reasonings for one player. Each release that takes a recording over adds at most one,
/// and each takes memory to open.
const MAX_REASONINGS: usize = 64;

/// A value over time: each change with its tick.
type Changes<T> = Vec<(Tick, T)>;

/// The stored form of a [`Run`].
#[derive(Serialize, Deserialize)]
pub struct StoredRun {
    seed: u64,
    last: Tick,
    /// The outside seats at the start.
    opening_guests: PlayerSet,
    log: Vec<(Tick, StoredInput)>,
    levels: Changes<usize>,
    rules: Changes<usize>,
    /// The outside seats.
    guests: Changes<PlayerSet>,
    /// The states of the game without their players, who change one at a time and so are stored apart.
    boards: Changes<StoredGameState>,
    events: Vec<StoredEvent>,
    players: Vec<StoredPlayerHistory>,
}

/// The stored form of an input. Maps and rules are positions in the game's resources.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredInput {
    Rules(usize),
    Map(usize),
    Intervene(StoredIntervention),
    Answer(PlayerId, StoredAnswer),
    Dismiss(PlayerId),
    /// An input from the keyboard. New in version 2.
    Keyboard(StoredKeyboardInput),
}

/// The stored form of one player's history.
#[derive(Serialize, Deserialize)]
struct StoredPlayerHistory {
    x: Vec<i64>,
    y: Vec<i64>,
    states: Changes<StoredPlayer>,
    stances: Changes<StoredStatus>,
    routes: Changes<Option<Box<StoredRoute>>>,
    decisions: Vec<StoredDecision>,
    suspicion: Changes<StoredSuspicion>,
    /// The evidence of the agent that started the game. With the next two fields, it is that
    /// agent's reasoning.
    evidence: Vec<StoredEvidence>,
    candidates: PlayerSet,
    temperament: StoredTemperament,
    /// The reasonings of agents that took the game over. New in version 2.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    later_reasonings: Vec<StoredReasoning>,
}

/// The stored form of the reasoning of an agent that took a recorded game over.
#[derive(Serialize, Deserialize)]
struct StoredReasoning {
    since: Tick,
    evidence: Vec<StoredEvidence>,
    /// Whom it could suspect at the start.
    candidates: PlayerSet,
    temperament: StoredTemperament,
}

names_players! { StoredRun, |run| {
    let StoredRun { seed: _, last: _, levels: _, rules: _, opening_guests, log, guests, boards, events, players } = run;
    named_in!(opening_guests, log, guests, boards, events, players)
} }

names_players! { StoredInput, |input| match input {
    StoredInput::Rules(_) | StoredInput::Map(_) => PlayerSet::NONE,
    StoredInput::Intervene(intervention) => named_in!(intervention),
    StoredInput::Answer(player, answer) => named_in!(player, answer),
    StoredInput::Dismiss(player) => named_in!(player),
    StoredInput::Keyboard(input) => named_in!(input),
} }

names_players! { StoredPlayerHistory, |player| {
    let StoredPlayerHistory {
        x: _, y: _, suspicion: _, temperament: _,
        states, stances, routes, decisions, evidence, candidates, later_reasonings,
    } = player;
    named_in!(states, stances, routes, decisions, evidence, candidates, later_reasonings)
} }

names_players! { StoredReasoning, |reasoning| named_in!(&reasoning.evidence, &reasoning.candidates) }

fn store_track<Live: Clone, Stored: Mirror<Live>>(track: &Track<Live>) -> Changes<Stored> {
    track.changes().iter().map(Mirror::store).collect()
}

fn load_track<Live: Clone>(
    changes: Changes<impl Mirror<Live>>,
    last: Tick,
) -> Result<Track<Live>, RecordingError> {
    Track::from_changes(changes.load(), last).ok_or(RecordingError::OutOfOrder)
}

/// The item's position in the list, to which it is added if need be.
fn position_in<T>(list: &mut Vec<Arc<T>>, item: &Arc<T>) -> usize {
    list.iter()
        .position(|own| Arc::ptr_eq(own, item))
        .unwrap_or_else(|| {
            list.push(item.clone());
            list.len() - 1
        })
}

fn item_at<T>(list: &[Arc<T>], position: usize) -> Result<Arc<T>, RecordingError> {
    list.get(position)
        .cloned()
        .ok_or(RecordingError::MissingResource)
}

fn track_of<T>(
    list: &[Arc<T>],
    positions: Changes<usize>,
    last: Tick,
) -> Result<Track<Arc<T>>, RecordingError> {
    let changes = positions
        .into_iter()
        .map(|(tick, position)| Ok((tick, item_at(list, position)?)));
    Track::from_changes(changes.collect::<Result<_, RecordingError>>()?, last)
        .ok_or(RecordingError::OutOfOrder)
}

impl StoredRun {
    /// The stored form of a run, and the maps and parameters that it refers to.
    pub fn store(run: &Run) -> (Self, Resources) {
        let history = run.history();
        let minds = history.minds.as_ref();
        let mut resources = Resources::starting_with(run.setup());
        // Players are stored apart from the rest of the state, so that a change to one does not
        // store them all again.
        let without_players = |game_state: &GameState| GameState {
            players: Vec::new(),
            ..game_state.clone()
        };
        let stored = Self {
            seed: history.seed,
            last: history.last,
            opening_guests: run.first_outside_seats(),
            log: run
                .log()
                .iter()
                .map(|(tick, input)| (*tick, StoredInput::store(input, &mut resources)))
                .collect(),
            levels: store_track(
                &history
                    .levels
                    .map(|level| position_in(&mut resources.levels, level)),
            ),
            rules: store_track(
                &history
                    .rules
                    .map(|rules| position_in(&mut resources.params, rules)),
            ),
            guests: minds
                .map(|minds| store_track(&minds.outside_seats))
                .unwrap_or_default(),
            boards: store_track(&history.game_states.map(without_players)),
            events: Mirror::store(&history.events),
            players: minds
                .iter()
                .flat_map(|minds| &minds.players)
                .enumerate()
                .map(|(seat, mind)| StoredPlayerHistory::store(history, seat, mind))
                .collect(),
        };
        (stored, resources)
    }

    /// Checks the run, and plays nothing.
    pub fn load(self, resources: &Resources) -> Result<Run, RecordingError> {
        let last = self.last;
        let setup = Setup::new(
            item_at(&resources.levels, 0)?,
            item_at(&resources.params, 0)?,
            self.seed,
        );
        if self.players.len() != setup.params.game.players as usize {
            return Err(RecordingError::WrongPlayerCount);
        }
        self.check_players(setup.params.game.players)?;
        if last.0 > MAX_TICKS || !is_in_order(self.log.iter().map(|(tick, _)| *tick), last) {
            return Err(RecordingError::OutOfOrder);
        }
        let mut log = Vec::new();
        for (tick, input) in self.log {
            log.push((tick, input.load(resources)?));
        }
        let mut players = Vec::new();
        let mut minds = Vec::new();
        let mut player_states = Vec::new();
        for mut player in self.players {
            player_states.push(load_track(std::mem::take(&mut player.states), last)?);
            let (player, mind) = player.load(last, setup.params.game.impostors as usize)?;
            players.push(player);
            minds.push(mind);
        }
        let history = History {
            seed: self.seed,
            last,
            levels: track_of(&resources.levels, self.levels, last)?,
            rules: track_of(&resources.params, self.rules, last)?,
            roster: Roster::default(),
            game_states: with_players(&load_track(self.boards, last)?, &player_states)?,
            events: self.events.load(),
            players,
            task_shares: Track::new(None),
            minds: Some(Minds {
                outside_seats: load_track(self.guests, last)?,
                players: minds,
                is_following_game: false,
            }),
        };
        // The window and the replay trust a history, so a file's is checked as a whole before they
        // see it.
        check(&history)?;
        Ok(Run::recorded(setup, self.opening_guests, history, log))
    }
}

/// Puts the players back into the states of the game.
fn with_players(
    game_states: &Track<GameState>,
    players: &[Track<Player>],
) -> Result<Track<GameState>, RecordingError> {
    if !game_states
        .changes()
        .iter()
        .all(|(_, game_state)| is_plausible(game_state))
        || !players
            .iter()
            .flat_map(Track::changes)
            .all(|(_, player)| has_sound_tasks(player))
    {
        return Err(RecordingError::OversizedState);
    }
    let at = |tick| GameState {
        players: players
            .iter()
            .map(|player| player.at(tick).clone())
            .collect(),
        ..game_states.at(tick).clone()
    };
    // The whole state changes at each tick at which any of its parts does.
    let ticks: BTreeSet<Tick> = players
        .iter()
        .flat_map(Track::ticks)
        .chain(game_states.ticks())
        .collect();
    let mut joined = Track::new(at(Tick(0)));
    for tick in ticks {
        joined.record(tick, &at(tick), PartialEq::eq);
    }
    Ok(joined)
}

impl StoredInput {
    pub fn store(input: &Input, resources: &mut Resources) -> Self {
        match input {
            Input::Edit(Edit::Rules(rules), _) => {
                Self::Rules(position_in(&mut resources.params, rules))
            }
            Input::Edit(Edit::Level(level), _) => {
                Self::Map(position_in(&mut resources.levels, level))
            }
            Input::Edit(Edit::Intervene(intervention), _) => {
                Self::Intervene(Mirror::store(intervention))
            }
            Input::Edit(Edit::Keyboard(input), _) => Self::Keyboard(Mirror::store(input)),
            Input::Answer(player, answer) => Self::Answer(*player, StoredAnswer::store(answer)),
            Input::Dismiss(player) => Self::Dismiss(*player),
        }
    }

    pub fn load(self, resources: &Resources) -> Result<Input, RecordingError> {
        Ok(match self {
            Self::Rules(position) => {
                Input::Edit(Edit::Rules(item_at(&resources.params, position)?), None)
            }
            Self::Map(position) => {
                Input::Edit(Edit::Level(item_at(&resources.levels, position)?), None)
            }
            Self::Intervene(intervention) => {
                Input::Edit(Edit::Intervene(intervention.load()), None)
            }
            Self::Keyboard(input) => Input::Edit(Edit::Keyboard(input.load()), None),
            Self::Answer(player, answer) => Input::Answer(player, Arc::new(answer.load())),
            Self::Dismiss(player) => Input::Dismiss(player),
        })
    }
}

impl StoredPlayerHistory {
    fn store(history: &History, seat: usize, mind: &MindHistory) -> Self {
        let player = &history.players[seat];
        let first = StoredReasoning::store(&mind.reasonings[0]);
        Self {
            x: pack(player.places.iter().map(|at| at.x)),
            y: pack(player.places.iter().map(|at| at.y)),
            states: store_track(
                &history
                    .game_states
                    .map(|game_state| game_state.players[seat].clone()),
            ),
            stances: store_track(&player.statuses),
            routes: store_track(&player.routes),
            decisions: Mirror::store(&mind.decisions),
            suspicion: store_track(&player.suspicion),
            evidence: first.evidence,
            candidates: first.candidates,
            temperament: first.temperament,
            later_reasonings: mind.reasonings[1..]
                .iter()
                .map(StoredReasoning::store)
                .collect(),
        }
    }

    fn load(
        self,
        last: Tick,
        impostors: usize,
    ) -> Result<(PlayerHistory, MindHistory), RecordingError> {
        if self.x.len() != self.y.len() {
            return Err(RecordingError::OutOfOrder);
        }
        if self.later_reasonings.len() > MAX_REASONINGS {
            return Err(RecordingError::ImpossibleBeliefs);
        }
        let first = StoredReasoning {
            since: Tick(0),
            evidence: self.evidence,
            candidates: self.candidates,
            temperament: self.temperament,
        };
        let reasonings = std::iter::once(first).chain(self.later_reasonings);
        let player = PlayerHistory {
            places: unpack(&self.x)
                .zip(unpack(&self.y))
                .map(|(x, y)| pt(x, y))
                .collect(),
            statuses: load_track(self.stances, last)?,
            routes: load_track(self.routes, last)?,
            suspicion: load_track(self.suspicion, last)?,
            reports: Track::new(PlayerReport::default()),
            values: Vec::new(),
        };
        let mind = MindHistory {
            decisions: self.decisions.load(),
            reasonings: reasonings
                .map(|reasoning| reasoning.load(impostors))
                .collect::<Result<_, _>>()?,
        };
        Ok((player, mind))
    }
}

impl StoredReasoning {
    fn store(reasoning: &Reasoning) -> Self {
        Self {
            since: reasoning.since,
            evidence: reasoning
                .evidence
                .iter()
                .map(|item| StoredEvidence::store(item))
                .collect(),
            candidates: reasoning.prior.candidates(),
            temperament: Mirror::store(&reasoning.temperament),
        }
    }

    fn load(self, impostors: usize) -> Result<Reasoning, RecordingError> {
        if self.candidates.len() < impostors {
            return Err(RecordingError::ImpossibleBeliefs);
        }
        Ok(Reasoning {
            since: self.since,
            temperament: self.temperament.load(),
            prior: Belief::uniform(self.candidates, impostors),
            evidence: self
                .evidence
                .into_iter()
                .map(|item| Arc::new(item.load()))
                .collect(),
        })
    }
}
