//! Edits to the map of a running game.

use super::*;
use crate::map::{Item, Map};

fn edit_map(world: &mut World, change: impl FnOnce(&mut Map)) {
    let mut map = Map::clone(&world.level.map);
    change(&mut map);
    world
        .edit(&Edit::Level(Arc::new(Level::compile(map).unwrap())))
        .unwrap();
}

#[test]
fn an_impostor_loses_a_task_whose_finished_stage_went_out_of_reach() {
    let mut world = usual();
    for player in world.game_state.players.iter_mut() {
        player.tasks = Default::default();
    }
    world.assign(GREEN, false, &["filter"]);
    world.assign(RED, false, &["manifolds", "chart"]);
    world.game_state.task_mut(RED, 0).stages_done = 1;
    world.order(RED, Goal::FakeTask(0));
    world.wait_until(|world| world.activity(RED).work().is_some());
    edit_map(&mut world, |map| {
        map.consoles[console("manifolds").index()].at = pt(-50.0, 0.0)
    });
    world.wait(2.0);
    assert_eq!(
        (
            world.game_state.player(RED).tasks.len(),
            world.activity(RED)
        ),
        (0, Activity::Idle)
    );
}

#[test]
fn an_impostor_stays_in_its_vent_through_other_edits_and_moves_with_it() {
    let mut world = with_red_in_a_vent();
    edit_map(&mut world, |map| {
        map.remove_all(&[Item::Camera(0), Item::Console(0), Item::Vent(9)])
    });
    edit_map(&mut world, |map| map.vents.rotate_left(1));
    edit_map(&mut world, |map| {
        map.vents
            .iter_mut()
            .find(|vent| vent.id == "cafeteria")
            .unwrap()
            .at = FLOOR
    });
    let Activity::Venting {
        phase: VentPhase::Inside,
        vent,
        ..
    } = world.activity(RED)
    else {
        panic!()
    };
    assert_eq!(
        (&*world.level.map.vents[vent.index()].id, world.at(RED)),
        ("cafeteria", FLOOR)
    );
    assert_eq!(vent_exits(&world), 0);
}

#[test]
fn every_edit_that_takes_an_impostor_out_of_a_vent_gives_one_exit() {
    let edits: [fn(&mut World); 3] = [
        |world| {
            edit_map(world, |map| {
                map.remove(Item::Vent(vent("cafeteria").index()))
            })
        },
        |world| {
            world
                .edit(&Edit::Intervene(Intervention::Move(RED, FLOOR)))
                .unwrap()
        },
        |world| {
            world
                .edit(&Edit::Intervene(Intervention::Kill(RED)))
                .unwrap()
        },
    ];
    for edit in edits {
        for is_climbing_out in [false, true] {
            let mut world = with_red_in_a_vent();
            if is_climbing_out {
                world.order(RED, Goal::LeaveVent);
                world.step();
            }
            edit(&mut world);
            assert_eq!(
                (world.activity(RED), vent_exits(&world)),
                (Activity::Idle, 1)
            );
        }
    }
}

fn with_red_in_a_vent() -> World {
    let mut world = usual();
    world.put(&[(RED, pt(42.1, 4.6))]);
    world.order(RED, Goal::Vent(vent("cafeteria")));
    world.wait_until(|world| world.activity(RED).is_hidden());
    world
}

fn vent_exits(world: &World) -> usize {
    let is_exit = |kind: &EventKind| matches!(kind, EventKind::VentExit { player: RED, vent, .. } if vent == "cafeteria");
    world
        .events()
        .iter()
        .filter(|event| is_exit(&event.kind))
        .count()
}

#[test]
fn deleting_a_room_moves_those_in_it_to_the_nearest_floor() {
    let mut world = usual();
    edit_map(&mut world, |map| {
        map.remove(Item::Room(room("navigation").index()))
    });
    assert!(
        world
            .actors
            .iter()
            .all(|actor| actor.at.within(1e-6, pt(65.6, 11.5)))
    );
}

#[test]
fn a_win_by_ejection_is_not_lost_to_the_time_limit() {
    let mut world = world(|rules| rules.game.time_limit = 10.0);
    world.wait(9.9);
    begin_meeting(&mut world, PINK, None);
    for impostor in [RED, BLUE] {
        world.game_state.players[impostor.index()].life = Life::Ejected { tick: Tick(0) };
    }
    world.wait(1.0);
    assert_eq!(world.game_state.ended, Some(Cause::Ejection));
}
