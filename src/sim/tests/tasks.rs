//! Dealing and doing tasks, walking, and the time limit.

use super::*;
use crate::map::TaskKind;

#[test]
fn everyone_is_dealt_the_same_common_task_and_their_own_others() {
    let world = usual();
    let rules = Params::default().tasks;
    let kind = |task: &Assignment| {
        SKELD
            .map
            .tasks
            .iter()
            .find(|own| own.name == *task.name)
            .unwrap()
            .kind
    };
    for player in &world.game_state.players {
        let count = |wanted| {
            player
                .tasks
                .iter()
                .filter(|task| kind(task) == wanted)
                .count() as u32
        };
        assert_eq!(
            [TaskKind::Common, TaskKind::Long, TaskKind::Short].map(count),
            [rules.common, rules.long, rules.short]
        );
        assert_eq!(
            player.tasks[0].name,
            world.game_state.players[0].tasks[0].name
        );
    }
}

#[test]
fn a_task_is_worked_from_within_reach_stage_by_stage() {
    let mut world = usual();
    world.assign(GREEN, false, &["chart", "filter"]);
    for (stage, id) in [(1, "chart"), (2, "filter")] {
        assert_eq!(world.game_state.task_bar().0, 0);
        world.order(GREEN, Goal::Task(0));
        world.wait_until(|world| world.activity(GREEN).work() == Some(WorkKind::Task));
        let distance = world
            .at(GREEN)
            .distance(SKELD.map.consoles[console(id).index()].at);
        assert!((0.7..=1.5).contains(&distance), "{distance}");
        assert_eq!(
            world.wait_until(|world| world.game_state.player(GREEN).tasks[0].stages_done == stage),
            1.0
        );
    }
    assert_eq!(world.game_state.task_bar().0, 1);
}

#[test]
fn a_console_is_not_worked_through_a_wall() {
    let mut world = world(|rules| rules.tasks.reach = 5.0);
    world.assign(GREEN, false, &["wires-security"]);
    world.put(&[(GREEN, pt(10.5, 11.0))]);
    world.order(GREEN, Goal::Task(0));
    world.wait_until(|world| world.activity(GREEN).work().is_some());
    assert!(world.at(GREEN).x > 12.0);
}

#[test]
fn onlookers_tell_a_visual_task_from_a_pretence() {
    for (worker, goal, shows) in [
        (GREEN, Goal::Task(0), true),
        (RED, Goal::FakeTask(0), false),
    ] {
        let mut world = usual();
        world.assign(worker, true, &["chart"]);
        world.order(worker, goal);
        world.wait(3.0);
        let visual = |seen: &Observation| {
            matches!(
                seen,
                Observation::Saw(
                    _,
                    Sighting {
                        doing: Doing::VisualTask,
                        ..
                    }
                )
            )
        };
        assert_eq!(
            (
                world.perceived(PINK, visual),
                world.game_state.task_bar().0 == 1
            ),
            (shows, shows)
        );
    }
}

#[test]
fn a_ghost_drifts_through_walls_and_can_win_by_tasks() {
    let mut world = usual();
    for player in world.game_state.players.iter_mut() {
        player.tasks = Default::default();
    }
    world.assign(GREEN, false, &["manifolds"]);
    kill(&mut world, None, GREEN);
    world.order(GREEN, Goal::Task(0));
    world.wait_until(|world| !SKELD.walk.contains(world.at(GREEN)));
    world.wait_until(|world| world.game_state.ended == Some(Cause::Tasks));
}

#[test]
fn players_walk_at_their_speed_and_through_each_other() {
    let mut world = usual();
    world.put(&[(GREEN, pt(50.0, 11.5)), (PINK, pt(52.0, 11.5))]);
    world.order(GREEN, Goal::Patrol(room("navigation")));
    world.wait(1.0);
    assert!(
        world
            .at(GREEN)
            .within(1e-9, pt(50.0 + world.rules.game.walk_speed, 11.5))
    );
}

#[test]
fn a_game_that_nobody_wins_times_out() {
    let mut world = world(|rules| rules.game.time_limit = 10.0);
    world.wait(20.0);
    assert_eq!(
        (world.tick, world.game_state.ended.map(Cause::winner)),
        (Tick(600), Some(Winner::None))
    );
}
