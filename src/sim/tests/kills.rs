//! Kills, ghosts and vents.

use super::*;

fn murder(world: &mut World, victim: PlayerId) {
    world.put(&[(RED, FLOOR), (victim, FLOOR + pt(1.0, 0.0))]);
    world.order(RED, Goal::Kill(victim));
    world.step();
}

#[test]
fn a_kill_leaves_a_body_and_a_ghost_and_starts_the_cooldown() {
    let mut world = usual();
    murder(&mut world, GREEN);
    assert_eq!(
        world.game_state.bodies,
        [Body {
            victim: GREEN,
            at: FLOOR + pt(1.0, 0.0),
            since: Tick(1)
        }]
    );
    assert!(!world.game_state.is_alive(GREEN));
    world.put(&[(PINK, FLOOR)]);
    assert_eq!(
        world.wait_until(|world| world.may(RED, |goal| goal == Goal::Kill(PINK))),
        world.rules.kill.cooldown
    );
}

#[test]
fn a_kill_needs_range_and_a_clear_line() {
    let mut world = usual();
    for (gap, can) in [(1.8, true), (1.81, false)] {
        world.put(&[(RED, FLOOR), (GREEN, FLOOR + pt(0.0, gap - 1e-9))]);
        assert_eq!(can_kill(&world, RED, GREEN), can);
    }
    world.put(&[(RED, pt(34.0, 12.5)), (GREEN, pt(34.0, 14.0))]);
    assert!(can_kill(&world, RED, GREEN));
    lock_room(&mut world, None, room("cafeteria"));
    assert!(!can_kill(&world, RED, GREEN));
}

#[test]
fn cooldowns_run_at_the_start() {
    let world = World::new(SKELD.clone(), Arc::default(), 1).unwrap();
    let game_state = &world.game_state;
    assert_eq!(
        [
            game_state.players[0].kill_ready,
            game_state.sabotage_ready,
            game_state.button_ready
        ],
        [600, 600, 900].map(Tick)
    );
}

#[test]
fn a_kill_is_witnessed_on_its_own_tick_by_those_in_sight() {
    let mut world = world(|rules| rules.agents.glance_interval = 60);
    world.put(&[
        (PINK, FLOOR - pt(0.0, 4.0) + pt(2.5, 0.0)),
        (ORANGE, FLOOR + pt(0.0, 5.1)),
    ]);
    murder(&mut world, GREEN);
    let saw = |player| {
        world.perceived(player, |seen| {
            matches!(seen, Observation::SawKill { killer: RED, .. })
        })
    };
    assert_eq!([saw(PINK), saw(ORANGE)], [true, false]);
}

#[test]
fn impostors_win_at_parity() {
    let mut world = world(|rules| rules.game.players = 5);
    murder(&mut world, GREEN);
    assert_eq!(world.game_state.ended, Some(Cause::Parity));
}

#[test]
fn ghosts_see_all_are_seen_by_none_and_may_only_work_or_sabotage() {
    let mut world = usual();
    murder(&mut world, GREEN);
    kill(&mut world, None, BLUE);
    start_sabotage(&mut world, None, SabotageKind::Lights);
    world.clear_observations();
    world.put(&[(PINK, FLOOR)]);
    assert!(!world.perceived(PINK, |seen| matches!(
        seen,
        Observation::Saw(GREEN | BLUE, _)
    )));
    assert_eq!(
        world.actors[GREEN.index()].status.sees,
        world.game_state.living()
    );
    assert!(!world.may(GREEN, |goal| !matches!(
        goal,
        Goal::Wait | Goal::Task(_) | Goal::Patrol(_)
    )));
    assert!(!world.may(BLUE, |goal| !matches!(
        goal,
        Goal::Wait | Goal::Lock(_) | Goal::Patrol(_)
    )));
    end_sabotage(&mut world, None);
    world.wait_until(|world| world.may(BLUE, |goal| matches!(goal, Goal::Sabotage(_))));
}

#[test]
fn vents_are_for_impostors_who_are_seen_going_in_and_out_but_not_inside() {
    let mut world = usual();
    assert!(!world.may(GREEN, |goal| matches!(goal, Goal::Vent(_))));
    world.put(&[
        (RED, pt(42.1, 4.6)),
        (GREEN, pt(40.0, 4.6)),
        (PINK, pt(41.0, 20.5)),
    ]);
    world.game_state.players[RED.index()].kill_ready = Tick(600);
    world.order(RED, Goal::Vent(vent("cafeteria")));
    world.wait_until(|world| matches!(world.activity(RED), Activity::Venting { .. }));
    assert_eq!(
        world.wait_until(|world| world.activity(RED).is_hidden()),
        0.3
    );
    assert!(!world.may(RED, |goal| goal == Goal::Vent(vent("medbay"))));
    world.order(RED, Goal::Vent(vent("admin")));
    world.wait(2.0);
    assert!(!world.perceived(PINK, |seen| matches!(seen, Observation::Saw(RED, _))));
    assert!(world.game_state.player(RED).kill_ready.since(world.tick) > 9.9);
    world.order(RED, Goal::LeaveVent);
    world.wait(0.4);
    for onlooker in [GREEN, PINK] {
        assert!(world.perceived(onlooker, |seen| matches!(
            seen,
            Observation::SawVent { player: RED, .. }
        )));
    }
}

#[test]
fn in_a_crowd_an_onlooker_learns_only_who_stood_within_reach() {
    for (crowd, can_tell) in [(3, false), (4, true), (0, true)] {
        let mut world = world(|rules| rules.kill.crowd = crowd);
        let [first, second, onlooker] = [PINK, PlayerId(4), PlayerId(5)];
        world.put(&[
            (first, FLOOR + pt(2.0, 0.0)),
            (second, FLOOR + pt(1.0, 1.0)),
            (onlooker, FLOOR + pt(-2.0, 0.0)),
        ]);
        murder(&mut world, GREEN);
        let within_reach = PlayerSet::only(RED).with(first).with(second);
        assert_eq!(
            world.perceived(onlooker, |seen| matches!(seen, Observation::SawKill { .. })),
            can_tell
        );
        assert_eq!(
            world.perceived(onlooker, |seen| matches!(seen, Observation::SawKillInCrowd { suspects, .. } if *suspects == within_reach)),
            !can_tell
        );
        assert!(world.may(onlooker, |goal| goal == Goal::Report(GREEN)));
    }
}
