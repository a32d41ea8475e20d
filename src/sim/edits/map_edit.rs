//! Carries a running game over to an edited map.

use std::sync::Arc;

use crate::geom::DoorSet;
use crate::map::{AreaId, ConsoleId, Level, Map};
use crate::sim::goals::route::plan_route;
use crate::sim::rules::doors::update_closed_doors;
use crate::sim::rules::sabotage::clear_sabotage;
use crate::sim::rules::vent::follow_vent;
use crate::sim::rules::victory::end_if_won;
use crate::sim::state::decontamination::DecontaminationZones;
use crate::sim::state::world_state::WorldState;
use crate::sim::{Activity, AssignedStage, Assignment, Occasion, PlayerId, Role};

/// Stands for the console of a finished stage that is no longer on the map.
const GONE: ConsoleId = ConsoleId(u16::MAX);

/// Swaps in an edited map. The game refers to rooms and equipment by position in the map's lists, so
/// each is looked up again by its id.
pub(in crate::sim) fn change_level(world: &mut WorldState, level: Arc<Level>) {
    let old = std::mem::replace(&mut world.level, level.clone())
        .map
        .clone();
    world.zones = DecontaminationZones::of(&level);
    let lost_a_stage = carry_tasks_over(world, &old);
    carry_locks_over(world, &old);
    carry_sabotage_over(world, &old);
    for body in &mut world.game_state.bodies {
        body.at = level.settle(body.at, &DoorSet::NONE);
    }
    // A goal names its target by position, so it survives only if the lists have merely grown.
    let same_ids = ids(&old)
        .iter()
        .zip(ids(&level.map))
        .all(|(old, new)| new.starts_with(old));
    for player in world.game_state.everyone().iter() {
        carry_player_over(world, player, &old, same_ids && !lost_a_stage);
    }
    update_closed_doors(world);
    if world.game_state.meeting.is_none() {
        end_if_won(world);
    }
}

/// Drops each stage whose console is gone, and each task that this leaves with nothing to do.
/// Says whether any stage went.
fn carry_tasks_over(world: &mut WorldState, old: &Map) -> bool {
    let mut lost_a_stage = false;
    for player in &mut world.game_state.players {
        let mut kept = Vec::new();
        for task in player.tasks.iter() {
            let moved = carried_over(task, old, &world.level);
            // An impostor's list starts over, so it must not keep stages whose consoles are gone.
            let is_stale = player.role == Role::Impostor
                && moved.stages.iter().any(|stage| stage.console == GONE);
            lost_a_stage |= is_stale || moved.stages.len() < task.stages.len();
            if !is_stale && (task.is_done() || !moved.is_done()) {
                kept.push(moved);
            }
        }
        player.tasks = Arc::new(kept);
    }
    lost_a_stage
}

/// Keeps each lock whose room is still there and still has doors.
fn carry_locks_over(world: &mut WorldState, old: &Map) {
    let level = &world.level;
    world.game_state.locks.retain_mut(|lock| {
        let Some(was) = old.areas().nth(lock.room.index()) else {
            return false;
        };
        let Some((room, _)) = AreaId::each(level.map.areas()).find(|(_, area)| area.id == was.id)
        else {
            return false;
        };
        let Some(doors) = level.play_area.doors_of(room) else {
            return false;
        };
        lock.room = room;
        lock.doors = doors;
        true
    });
}

/// Finds the sabotage's panels on the new map. One that has lost a panel could never be repaired, so it ends.
fn carry_sabotage_over(world: &mut WorldState, old: &Map) {
    let Some(sabotage) = &mut world.game_state.sabotage else {
        return;
    };
    let panels = sabotage.kind.panels(&world.level);
    let needed = sabotage.panels.len();
    let moved = sabotage
        .panels
        .iter()
        .filter_map(|&panel| same_console(panel, old, &world.level));
    sabotage.panels = moved.filter(|panel| panels.contains(panel)).collect();
    if sabotage.panels.len() < needed {
        clear_sabotage(world);
    }
}

/// Puts a player back on the floor, and lets them go on with their goal if it still means the same.
fn carry_player_over(world: &mut WorldState, player: PlayerId, old: &Map, keep_goal: bool) {
    let level = world.level.clone();
    let alive = world.game_state.is_alive(player);
    let can_go_on = match world.actor(player).status.activity {
        Activity::Working { console, .. } => level.play_area.console(console).is_some_and(|at| {
            world
                .reach()
                .can_use(world.actor(player).at, at, world.rules.tasks.reach)
        }),
        Activity::Venting { .. } => follow_vent(world, player, old),
        Activity::Idle | Activity::Walking => true,
    };
    let actor = world.actor_mut(player);
    if alive {
        actor.at = level.settle(actor.at, &DoorSet::NONE);
    }
    actor.awareness.forget_doors();
    if !keep_goal || !can_go_on {
        actor.status.decontaminating = None;
        actor.stop();
        world.prompt_for_goal(player, Occasion::Edited);
    }
    plan_route(world, player);
}

/// The console on `level` that has the id of one on the `old` map, if players can reach it.
fn same_console(console: ConsoleId, old: &Map, level: &Level) -> Option<ConsoleId> {
    let name = &old.consoles.get(console.index())?.id;
    let mut consoles = ConsoleId::each(&level.map.consoles);
    consoles
        .find(|(id, own)| own.id == *name && level.play_area.console(*id).is_some())
        .map(|(id, _)| id)
}

/// A task with its consoles on the new map. An unfinished stage whose console is gone is dropped.
fn carried_over(task: &Assignment, old: &Map, level: &Level) -> Assignment {
    let mut stages = Vec::new();
    for (index, &stage) in task.stages.iter().enumerate() {
        match same_console(stage.console, old, level) {
            Some(console) => stages.push(AssignedStage { console, ..stage }),
            None if index < task.stages_done => stages.push(AssignedStage {
                console: GONE,
                ..stage
            }),
            None => {}
        }
    }
    Assignment {
        stages: stages.into(),
        ..task.clone()
    }
}

/// The ids in each list that a running game refers to by position.
fn ids(map: &Map) -> [Vec<&String>; 4] {
    [
        map.areas().map(|area| &area.id).collect(),
        map.decontamination.iter().map(|zone| &zone.id).collect(),
        map.consoles.iter().map(|console| &console.id).collect(),
        map.vents.iter().map(|vent| &vent.id).collect(),
    ]
}
