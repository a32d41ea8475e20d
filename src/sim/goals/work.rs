//! Work at a console: tasks, repairs, the cameras and the admin table.

use crate::map::ConsoleId;
use crate::sim::rules::perceive::show_head_count;
use crate::sim::rules::sabotage::repair_panel;
use crate::sim::rules::victory::end_if_won;
use crate::sim::state::world_state::WorldState;
use crate::sim::{Activity, EventKind, Goal, Observation, PlayerId, SabotageKind, WorkKind};

/// Seconds that an agent spends at the cameras, and at the admin table.
const WATCH_SECONDS: f64 = 8.0;
const COUNT_HEADS_SECONDS: f64 = 2.0;

/// Sets a player to work at a console, for as long as the goal takes.
pub(in crate::sim) fn begin_work(
    world: &mut WorldState,
    player: PlayerId,
    goal: Goal,
    console: ConsoleId,
) {
    let task = |slot: u8| &world.game_state.player(player).tasks[usize::from(slot)];
    let duration = |slot| {
        task(slot).next_stage().map_or(0.0, |stage| {
            stage.seconds * world.rules.tasks.duration_factor
        })
    };
    let (work, seconds) = match goal {
        Goal::Task(slot) if task(slot).visual && world.rules.tasks.visual => {
            (WorkKind::VisualTask, duration(slot))
        }
        Goal::Task(slot) => (WorkKind::Task, duration(slot)),
        Goal::FakeTask(slot) => (WorkKind::Pretence, duration(slot)),
        Goal::WatchCameras(_) => (WorkKind::Cameras, WATCH_SECONDS),
        Goal::CheckAdmin(_) => (WorkKind::Admin, COUNT_HEADS_SECONDS),
        // What is left is a repair. A reactor panel is held until the other one is too, so
        // `time_limit` stands for no end, and `step_sabotage` ends the work.
        _ if world.game_state.is_sabotaged(SabotageKind::Reactor) => {
            (WorkKind::Repair, world.rules.game.time_limit)
        }
        _ => (WorkKind::Repair, world.rules.sabotage.repair_time),
    };
    let since = world.tick;
    let until = world.tick.after(seconds);
    let actor = world.actor_mut(player);
    actor.status.activity = Activity::Working {
        work,
        console,
        since,
        until,
    };
    actor.walk.stop();
}

/// Ends a player's work, and carries out its result.
pub(in crate::sim) fn complete_work(
    world: &mut WorldState,
    player: PlayerId,
    goal: Goal,
    console: ConsoleId,
) {
    world.finish_goal(player);
    match goal {
        Goal::Task(slot) => complete_stage(world, player, usize::from(slot), console),
        Goal::FakeTask(slot) => {
            // An impostor's list never runs out.
            let task = world.game_state.task_mut(player, slot.into());
            task.stages_done = (task.stages_done + 1) % task.stages.len();
        }
        Goal::Repair(_) => repair_panel(world, player, console),
        Goal::CheckAdmin(_) => show_head_count(world, player),
        _ => {}
    }
}

/// Finishes a stage of a crewmate's task, which may move the task bar and win the game.
fn complete_stage(world: &mut WorldState, player: PlayerId, slot: usize, console: ConsoleId) {
    let task = world.game_state.task_mut(player, slot);
    task.stages_done += 1;
    let name = task.name.clone();
    let stage = task.stages_done;
    let stages = task.stages.len();
    let at = world.level.map.consoles[console.index()].at;
    world.emit(EventKind::Task {
        player,
        task: name,
        stage,
        stages,
        at,
    });
    if stage == stages && world.is_task_bar_live() {
        world
            .outbox
            .tell(world.game_state.living(), &Observation::TaskBarMoved);
    }
    end_if_won(world);
}
