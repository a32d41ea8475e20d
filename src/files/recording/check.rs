//! Refuses a history that no game could have made, so that nothing that draws or replays it can fail.

use std::collections::BTreeSet;

use super::error::RecordingError;
use crate::agent::Suspicion;
use crate::game::{History, MindHistory, Moment, PlayerHistory, Reasoning};
use crate::geom::MAX_DOORS;
use crate::map::ConsoleId;
use crate::sim::{Activity, EventKind, GameState, MAX_PLAYERS, Player, PlayerId, PlayerSet, Tick};

/// The limit on speaking turns. It and `MAX_TASKS` are well past what any setting gives.
const MAX_TURNS: usize = 100;
const MAX_TASKS: usize = 64;

/// The most panels at which one sabotage is repaired.
const MAX_PANELS: usize = 2;

pub fn is_in_order(ticks: impl Iterator<Item = Tick>, last: Tick) -> bool {
    ticks.chain([last]).is_sorted()
}

/// Bounds a state before it is copied for each change of a player.
pub fn is_plausible(game_state: &GameState) -> bool {
    let meeting = game_state.meeting.as_ref();
    meeting.is_none_or(|meeting| {
        meeting.votes.len() <= MAX_PLAYERS && meeting.turns.len() <= MAX_TURNS
    }) && game_state.bodies.len() <= MAX_PLAYERS
        && game_state.locks.len() <= MAX_DOORS * 2
        && game_state
            .sabotage
            .as_ref()
            .is_none_or(|sabotage| sabotage.panels.len() <= MAX_PANELS)
}

pub fn has_sound_tasks(player: &Player) -> bool {
    player.tasks.len() <= MAX_TASKS
        && player
            .tasks
            .iter()
            .all(|task| task.stages_done <= task.stages.len())
}

/// Refuses a history of which some part cannot be right.
pub fn check(history: &History) -> Result<(), RecordingError> {
    if !is_in_order(history.events.iter().map(|event| event.tick), history.last) {
        return Err(RecordingError::OutOfOrder);
    }
    let mut changes: BTreeSet<Tick> = history
        .levels
        .ticks()
        .chain(history.game_states.ticks())
        .collect();
    let minds = history.minds.iter().flat_map(|minds| &minds.players);
    for (player, mind) in history.players.iter().zip(minds) {
        check_player(player, mind, history.last)?;
        changes.extend(player.statuses.ticks());
    }
    if !changes
        .into_iter()
        .all(|tick| fits_its_map(&history.at(tick)))
    {
        return Err(RecordingError::NotOnMap);
    }
    let overdone =
        |kind: &EventKind| matches!(kind, EventKind::Task { stage, stages, .. } if stage > stages);
    if history.events.iter().any(|event| overdone(&event.kind)) {
        return Err(RecordingError::OverdoneTask);
    }
    Ok(())
}

/// Checks that one player's history and mind are possible in a game that ends at `last`.
fn check_player(
    player: &PlayerHistory,
    mind: &MindHistory,
    last: Tick,
) -> Result<(), RecordingError> {
    let mut routes = player.routes.changes().iter().flat_map(|(_, route)| route);
    let has_ordered_evidence =
        |reasoning: &Reasoning| is_in_order(reasoning.evidence.iter().map(|item| item.tick), last);
    let is_whole = player.places.len() == last.0 as usize + 1
        && is_in_order(mind.decisions.iter().map(|decision| decision.tick), last)
        && is_in_order(
            mind.reasonings.iter().map(|reasoning| reasoning.since),
            last,
        )
        && mind.reasonings.iter().all(has_ordered_evidence)
        && mind
            .decisions
            .iter()
            .all(|decision| !decision.ranked.is_empty())
        && routes.all(|route| !route.points.is_empty());
    if !is_whole {
        return Err(RecordingError::OutOfOrder);
    }
    if player.places.iter().any(|&at| at.limited() != at) {
        return Err(RecordingError::PlaceOutOfRange);
    }
    let is_chance = |suspicion: &Suspicion| {
        PlayerSet::first(MAX_PLAYERS)
            .iter()
            .all(|player| (0.0..=1.0).contains(&suspicion.of(player)))
    };
    let cases = |reasoning: &Reasoning| {
        reasoning
            .evidence
            .iter()
            .map(|item| item.cases())
            .sum::<usize>()
    };
    if mind
        .reasonings
        .iter()
        .any(|reasoning| cases(reasoning) > MAX_PLAYERS)
        || !player
            .suspicion
            .changes()
            .iter()
            .all(|(_, suspicion)| is_chance(suspicion))
    {
        return Err(RecordingError::ImpossibleBeliefs);
    }
    Ok(())
}

/// Whether all that a moment refers to is on the map of that moment.
fn fits_its_map(moment: &Moment) -> bool {
    let game_state = moment.game_state;
    let level = moment.level;
    let map = &moment.level.map;
    let is_console = |console: ConsoleId| console.index() < map.consoles.len();
    let doors = game_state
        .locks
        .iter()
        .flat_map(|lock| lock.doors.iter())
        .chain(game_state.closed.iter());
    let fits = |player: PlayerId| {
        let status = moment.status(player);
        let is_placed = match status.activity {
            Activity::Working { console, .. } => is_console(console),
            Activity::Venting { vent, .. } => vent.index() < map.vents.len(),
            Activity::Idle | Activity::Walking => true,
        };
        is_placed
            && status
                .decontaminating
                .is_none_or(|stay| stay.zone < map.decontamination.len())
            && game_state.player(player).tasks.iter().all(|task| {
                task.stages[task.stages_done..]
                    .iter()
                    .all(|stage| is_console(stage.console))
            })
    };
    doors.into_iter().all(|door| door.index() < map.doors.len())
        && game_state
            .locks
            .iter()
            .all(|lock| lock.room.index() < level.floors.len())
        && game_state
            .sabotage
            .iter()
            .flat_map(|sabotage| &sabotage.panels)
            .all(|&panel| is_console(panel))
        && game_state.everyone().iter().all(fits)
}
