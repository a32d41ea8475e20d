//! Carries a running game over to an edited map.

use std::sync::Arc;

use crate::geom::DoorSet;
use crate::map::{AreaId, ConsoleId, Level, Map};
use crate::sim::rules::decontamination::ZoneExtent;
use crate::sim::{Activity, AssignedStage, Assignment, Occasion, PlayerId, Role, World};

/// Stands for the console of a finished stage that is no longer on the map.
const GONE: ConsoleId = ConsoleId(u16::MAX);

impl World {
    pub(in crate::sim) fn change_level(&mut self, level: Arc<Level>) {
        let old = std::mem::replace(&mut self.level, level.clone())
            .map
            .clone();
        self.zones = ZoneExtent::all(&level);
        let lost_a_stage = self.carry_tasks_over(&old);
        self.carry_locks_over(&old);
        self.carry_sabotage_over(&old);
        for body in &mut self.game_state.bodies {
            body.at = level.settle(body.at, &DoorSet::NONE);
        }
        let same_ids = ids(&old)
            .iter()
            .zip(ids(&level.map))
            .all(|(old, new)| new.starts_with(old));
        for player in self.game_state.everyone().iter() {
            self.carry_player_over(player, &old, same_ids && !lost_a_stage);
        }
        self.update_closed();
        if self.game_state.meeting.is_none() {
            self.end_if_won();
        }
    }

    /// Drops each stage whose console is gone, and each task that this leaves with nothing to do.
    /// Says whether any stage went.
    fn carry_tasks_over(&mut self, old: &Map) -> bool {
        let mut lost_a_stage = false;
        for player in &mut self.game_state.players {
            let mut kept = Vec::new();
            for task in player.tasks.iter() {
                let moved = carried_over(task, old, &self.level);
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

    fn carry_locks_over(&mut self, old: &Map) {
        let level = &self.level;
        self.game_state.locks.retain_mut(|lock| {
            let Some(was) = old.areas().nth(lock.room.index()) else {
                return false;
            };
            let Some((room, _)) =
                AreaId::each(level.map.areas()).find(|(_, area)| area.id == was.id)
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

    /// A sabotage that has lost a panel could never be repaired, so it ends.
    fn carry_sabotage_over(&mut self, old: &Map) {
        let Some(sabotage) = &mut self.game_state.sabotage else {
            return;
        };
        let panels = sabotage.kind.panels(&self.level);
        let needed = sabotage.panels.len();
        let moved = sabotage
            .panels
            .iter()
            .filter_map(|&panel| same_console(panel, old, &self.level));
        sabotage.panels = moved.filter(|panel| panels.contains(panel)).collect();
        if sabotage.panels.len() < needed {
            self.clear_sabotage();
        }
    }

    /// Puts a player back on the floor, and lets them go on with their goal if it still means the same.
    fn carry_player_over(&mut self, player: PlayerId, old: &Map, keep_goal: bool) {
        let level = self.level.clone();
        let alive = self.game_state.is_alive(player);
        let can_go_on = match self.actors[player.index()].status.activity {
            Activity::Working { console, .. } => level
                .play_area
                .console(console)
                .is_some_and(|at| self.can_use(player, at, self.rules.tasks.reach)),
            Activity::Venting { .. } => self.follow_vent(player, old),
            Activity::Idle | Activity::Walking => true,
        };
        let actor = self.actor(player);
        if alive {
            actor.at = level.settle(actor.at, &DoorSet::NONE);
        }
        actor.known_closed.clear();
        actor.cut_off.clear();
        if !keep_goal || !can_go_on {
            actor.status.decontaminating = None;
            actor.stop();
            self.prompt_for_goal(player, Occasion::Edited);
        }
        self.plan(player);
    }
}

/// The console on `level` that has the id of one on the `old` map, if players can reach it.
fn same_console(console: ConsoleId, old: &Map, level: &Level) -> Option<ConsoleId> {
    let name = &old.consoles.get(console.index())?.id;
    let mut consoles = ConsoleId::each(&level.map.consoles);
    consoles
        .find(|(id, own)| own.id == *name && level.play_area.console(*id).is_some())
        .map(|(id, _)| id)
}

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
