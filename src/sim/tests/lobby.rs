//! The rules that a lobby can switch.

use super::*;
use crate::map::tests::{area, line, rectangle};
use crate::map::{Blocks, Map, Wall, WallShape};

/// A hall of 20 by 30, which `divider` all but splits. The button is one unit from it.
fn hall(divider: Wall, change: impl FnOnce(&mut Params)) -> World {
    let console = crate::map::Console {
        at: pt(12.0, 1.0),
        ..SKELD.map.consoles[0].clone()
    };
    let stage = crate::map::TaskStage {
        seconds: 5.0,
        consoles: vec![console.id.clone()],
    };
    let map = Map {
        rooms: vec![area("hall", rectangle(0.0, 0.0, 20.0, 30.0))],
        walls: vec![divider],
        tasks: vec![crate::map::Task {
            stages: vec![stage],
            ..SKELD.map.tasks[0].clone()
        }],
        consoles: vec![console],
        button: Some(pt(9.0, 3.0)),
        ..Map::default()
    };
    let mut rules = Params::default();
    change(&mut rules);
    World::new(Arc::new(Level::compile(map).unwrap()), Arc::new(rules), 1).unwrap()
}

fn partition(blocks: Blocks) -> Wall {
    Wall {
        blocks,
        ..line("partition", pt(10.0, 0.0), pt(10.0, 28.0))
    }
}

#[test]
fn everyone_starts_on_the_buttons_side_of_a_wall_or_a_window() {
    for blocks in [Blocks::Both, Blocks::Walking] {
        for players in [4, 8, 15] {
            let world = hall(partition(blocks), |rules| {
                rules.game.players = players;
                rules.game.impostors = 1;
            });
            assert!(
                world
                    .actors
                    .iter()
                    .all(|actor| actor.at.x < 10.0 && actor.at.within(5.0, pt(9.0, 3.0)))
            );
        }
    }
}

#[test]
fn a_kill_reaches_over_furniture_but_not_through_glass() {
    let can_kill = |world: World| world.reach().can_kill(pt(10.65, 4.41), pt(9.0, 5.0));
    let counter = Wall::new(
        "counter".to_owned(),
        WallShape::Polygon,
        Blocks::Walking,
        rectangle(9.8, 0.0, 10.2, 28.0),
    );
    assert!(can_kill(hall(counter, |_| {})));
    assert!(!can_kill(hall(partition(Blocks::Walking), |_| {})));
}

#[test]
fn doors_and_sabotages_exclude_each_other() {
    let is_lock = |goal| matches!(goal, Goal::Lock(_));
    let is_sabotage = |goal| matches!(goal, Goal::Sabotage(_));
    let mut world = usual();
    world.order(RED, Goal::Lock(room("storage")));
    assert!(world.may(BLUE, is_lock) && !world.may(BLUE, is_sabotage));
    world.wait(world.rules.ship.lock_time);
    world.order(BLUE, Goal::Sabotage(SabotageKind::Lights));
    assert!(!world.may(RED, is_lock));
}

#[test]
fn anonymous_votes_tell_the_counts_alone() {
    let mut world = world(|rules| rules.meeting.anonymous_votes = true);
    begin_meeting(&mut world, GREEN, None);
    for voter in world.game_state.living().iter() {
        world.act(
            voter,
            Action::Vote(if voter == RED {
                Ballot::Skip
            } else {
                Ballot::Eject(RED)
            }),
        );
    }
    world.wait_until(|world| !world.game_state.is_alive(RED));
    assert!(world.perceived(GREEN, |seen| {
        matches!(seen, Observation::Verdict { votes, counts, .. }
            if votes.is_empty() && *counts == [(Ballot::Eject(RED), 7), (Ballot::Skip, 1)])
    }));
}

#[test]
fn a_task_shows_onlookers_and_the_bar_only_what_the_lobby_allows() {
    use crate::params::BarUpdates;
    for bar_updates in [BarUpdates::Meetings, BarUpdates::Never] {
        let mut world = world(|rules| {
            rules.tasks.visual = false;
            rules.tasks.bar_updates = bar_updates;
        });
        let id = SKELD.map.consoles[0].id.clone();
        world.assign(GREEN, true, &[&id]);
        world.put(&[(GREEN, beside(&id)), (PINK, beside(&id))]);
        world.order(GREEN, Goal::Task(0));
        world.wait_until(|world| world.game_state.player(GREEN).tasks[0].is_done());
        assert!(!world.perceived(PINK, |seen| {
            matches!(
                seen,
                Observation::TaskBarMoved
                    | Observation::Saw(
                        _,
                        Sighting {
                            doing: Doing::VisualTask,
                            ..
                        }
                    )
            )
        }));
        let is_shown = bar_updates == BarUpdates::Meetings;
        assert_eq!(world.situation(PINK).task_bar, is_shown.then_some(0.0));
        begin_meeting(&mut world, GREEN, None);
        assert_eq!(
            world.situation(PINK).task_bar,
            is_shown.then(|| world.game_state.task_share())
        );
    }
}

#[test]
fn nothing_is_used_or_reported_through_glass() {
    let mut map = Map::clone(&hall(partition(Blocks::Walking), |_| {}).level.map);
    map.walls[0].thickness = 0.1;
    map.consoles[0].at = pt(10.5, 12.0);
    map.vents = vec![crate::map::Vent {
        id: "vent".to_owned(),
        at: pt(10.5, 14.0),
        links: Vec::new(),
    }];
    map.button = Some(pt(9.7, 3.0));
    let mut world = World::new(Arc::new(Level::compile(map).unwrap()), Arc::default(), 1).unwrap();
    let area = &world.level.play_area;
    for station in [
        area.console(ConsoleId(0)).unwrap(),
        area.vent(VentId(0)).unwrap(),
    ] {
        assert!(station.stand.x > 10.0);
        assert!(!world.reach().can_use(pt(9.5, station.at.y), station, 5.0));
        assert!(world.reach().can_use(pt(11.5, station.at.y), station, 5.0));
    }
    assert!(world.reach().is_at_button(pt(9.0, 3.0)) && !world.reach().is_at_button(pt(10.5, 3.0)));
    assert!(!world.reach().can_report(pt(9.5, 5.0), pt(10.5, 5.0), 5.0));

    // The way round the end of the glass is over 35 units long.
    let walker = (world.game_state.everyone() - world.game_state.impostors())
        .iter()
        .next()
        .unwrap();
    world.order(walker, Goal::Task(0));
    let seconds = world.wait_until(|world| world.activity(walker).work().is_some());
    assert!(seconds * world.rules.game.walk_speed > 35.0 && world.at(walker).x > 10.0);
}

#[test]
fn a_console_that_is_set_into_glass_is_used_from_either_side() {
    let mut map = Map::clone(&hall(partition(Blocks::Walking), |_| {}).level.map);
    map.consoles[0].at = pt(10.0, 12.0);
    let world = World::new(Arc::new(Level::compile(map).unwrap()), Arc::default(), 1).unwrap();
    let console = world.level.play_area.console(ConsoleId(0)).unwrap();
    assert!(
        [9.0, 11.0]
            .into_iter()
            .all(|x| world.reach().can_use(pt(x, 12.0), console, 1.5))
    );
}
