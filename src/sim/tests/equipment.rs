//! The ship's equipment: sabotages, doors, decontamination, cameras and the admin table.

use super::*;

fn sabotaged(kind: SabotageKind) -> World {
    let mut world = usual();
    world.order(RED, Goal::Sabotage(kind));
    world
}

fn repair(world: &mut World, player: PlayerId, panel: &str) {
    world.put(&[(player, beside(panel))]);
    world.order(player, Goal::Repair(console(panel)));
    world.wait(4.0);
}

#[test]
fn the_reactor_needs_both_panels_held_at_once() {
    let mut world = sabotaged(SabotageKind::Reactor);
    repair(&mut world, GREEN, "reactor-upper");
    repair(&mut world, GREEN, "reactor-lower");
    assert!(world.game_state.sabotage.is_some());
    repair(&mut world, PINK, "reactor-upper");
    assert!(world.game_state.sabotage.is_none());
}

#[test]
fn oxygen_needs_both_keypads_in_any_order() {
    let mut world = sabotaged(SabotageKind::Oxygen);
    repair(&mut world, GREEN, "oxygen-admin");
    assert!(world.game_state.sabotage.is_some());
    repair(&mut world, GREEN, "oxygen-o2");
    assert!(world.game_state.sabotage.is_none());
}

#[test]
fn an_unfixed_reactor_or_oxygen_ends_the_game() {
    let times = Params::default().sabotage;
    for (kind, cause, time) in [
        (SabotageKind::Reactor, Cause::Reactor, times.reactor_time),
        (SabotageKind::Oxygen, Cause::Oxygen, times.oxygen_time),
    ] {
        assert_eq!(
            sabotaged(kind).wait_until(|world| world.game_state.ended == Some(cause)),
            time
        );
    }
}

#[test]
fn lights_shorten_the_crews_sight_alone_and_one_sabotage_runs_at_a_time() {
    let mut world = sabotaged(SabotageKind::Lights);
    assert_eq!(
        [GREEN, RED].map(|player| world.game_state.vision_radius(player, &world.rules)),
        [1.25, 7.0]
    );
    let may_sabotage = |world: &World| world.may(BLUE, |goal| matches!(goal, Goal::Sabotage(_)));
    assert!(!may_sabotage(&world));
    repair(&mut world, GREEN, "lights");
    assert_eq!(world.game_state.vision_radius(GREEN, &world.rules), 5.0);
    assert!((29.0..29.1).contains(&world.wait_until(may_sabotage)));
}

#[test]
fn comms_disable_the_task_list_cameras_and_admin_table() {
    let mut world = sabotaged(SabotageKind::Comms);
    let needs_comms = |goal| {
        matches!(
            goal,
            Goal::Task(_) | Goal::WatchCameras(_) | Goal::CheckAdmin(_)
        )
    };
    assert!(!world.may(GREEN, needs_comms) && world.situation(GREEN).task_bar.is_none());
    repair(&mut world, GREEN, "radio");
    assert!(world.may(GREEN, needs_comms));
}

#[test]
fn a_map_without_panels_has_no_such_sabotage() {
    let world = World::new(
        Arc::new(crate::map::tests::bundled("vision-lab")),
        Arc::default(),
        1,
    )
    .unwrap();
    let possible = SabotageKind::ALL.map(|kind| !kind.panels(&world.level).is_empty());
    assert_eq!(possible, [false, false, true, false]);
}

#[test]
fn locked_doors_hold_for_ten_seconds_and_cool_down_for_thirty() {
    let mut world = usual();
    world.put(&[(GREEN, FLOOR), (PINK, pt(34.0, 13.8))]);
    world.order(RED, Goal::Lock(room("cafeteria")));
    glance(&mut world);
    assert_eq!(world.game_state.closed.iter().count(), 4);
    assert!(world.actors[GREEN.index()].status.sees.is_empty());
    world.order(GREEN, Goal::Patrol(room("storage")));
    assert!((10.0..10.5).contains(&world.wait_until(|world| world.at(GREEN).y > 13.25)));
    world.wait_until(|world| world.may(RED, |goal| goal == Goal::Lock(room("cafeteria"))));
    assert_eq!(world.tick.seconds(), 30.0);
}

#[test]
fn a_closing_door_moves_a_player_to_the_nearer_side() {
    for offset in [-0.3, -0.01, 0.0, 0.01, 0.3] {
        let mut world = usual();
        world.put(&[(GREEN, pt(34.0, 13.25 + offset))]);
        lock_room(&mut world, None, room("cafeteria"));
        let moved = world.at(GREEN).y - 13.25;
        assert!(
            moved.abs() >= 0.4 - 1e-6 && moved.abs() < 0.6 && moved * offset >= 0.0,
            "{offset}: {moved}"
        );
    }
}

#[test]
fn crossing_decontamination_takes_three_seconds() {
    let mut world = usual();
    world.put(&[(GREEN, pt(10.0, 6.5))]);
    world.order(GREEN, Goal::Patrol(room("lower-engine")));
    world.wait_until(|world| world.at(GREEN).y >= 7.5);
    assert!((world.wait_until(|world| world.at(GREEN).y > 10.5) - 3.0).abs() < 0.05);
}

#[test]
fn the_security_desk_shows_what_the_cameras_see() {
    let mut world = usual();
    world.put(&[
        (GREEN, beside("cameras")),
        (PINK, pt(34.0, 14.0)),
        (ORANGE, pt(37.0, 17.0)),
    ]);
    assert!(world.actors[GREEN.index()].status.sees.is_empty());
    world.order(GREEN, Goal::WatchCameras(console("cameras")));
    world.wait(0.5);
    assert_eq!(
        world.actors[GREEN.index()].status.sees,
        PlayerSet::only(PINK)
    );
}

#[test]
fn the_admin_table_counts_heads_and_bodies_in_rooms() {
    let mut world = usual();
    world.put(&[
        (GREEN, beside("admin-map")),
        (PINK, FLOOR),
        (ORANGE, pt(50.0, 11.5)),
    ]);
    kill(&mut world, None, PINK);
    world.order(GREEN, Goal::CheckAdmin(console("admin-map")));
    world.wait(3.0);
    let expected = Observation::HeadCount(vec![
        (room("cafeteria"), 1),
        (room("navigation"), 5),
        (room("admin"), 1),
    ]);
    assert!(world.perceived(GREEN, |seen| *seen == expected));
}
