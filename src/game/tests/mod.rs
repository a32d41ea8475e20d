//! Tests of games, runs and histories, and the helpers that they share.

#[cfg(feature = "app")]
mod conditions;
mod forks;
#[cfg(feature = "app")]
mod keyboard;
mod outside_seats;
mod pinned;

use std::sync::Arc;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::*;
use crate::agent::{Answer, Mind, Question, Reply};
use crate::geom::{Segment, pt};
use crate::map::tests::{bundled, line};
use crate::map::{Item, Level, PLAYER_RADIUS};
use crate::params::Params;
use crate::sim::tests::{GREEN, SKELD};
use crate::sim::{
    Activity, Cause, Edit, EditError, EventKind, Goal, Intervention, PlayerSet, SabotageKind, Tick,
};

pub fn setup(map: &str, seed: u64, change: impl FnOnce(&mut Params)) -> Setup {
    let mut params = Params::default();
    change(&mut params);
    let level = if map == "skeld" {
        SKELD.clone()
    } else {
        Arc::new(bundled(map))
    };
    Setup::new(level, params, seed)
}

fn finish(setup: &Setup) -> Summary {
    setup.play(|_, _| {}).unwrap()
}

/// To its end, with a history.
pub fn played(setup: &Setup) -> Run {
    let mut run = Run::new(setup).unwrap();
    run.wait_for(Tick::NEVER).unwrap();
    run
}

pub fn run_to(seed: u64, tick: u32) -> Run {
    let mut run = Run::new(&setup("skeld", seed, |_| {})).unwrap();
    run.wait_for(Tick(tick)).unwrap();
    run
}

pub fn radius(units: f64) -> Edit {
    Edit::Rules(setup("skeld", 0, |rules| rules.vision.crew_radius = units).params)
}

/// All that a history holds of a tick, in a form that can be compared.
fn portrait(run: &Run, tick: Tick) -> impl PartialEq + std::fmt::Debug {
    let moment = run.history().at(tick);
    let players = moment.game_state.everyone().iter().map(move |p| {
        (
            moment.place(p),
            moment.status(p),
            moment.route(p),
            moment.decisions(p),
            moment.evidence(p),
            moment.suspicion(p),
        )
    });
    (
        moment.game_state,
        moment.events(),
        moment.rules,
        &moment.level.map,
        players.collect::<Vec<_>>(),
    )
}

#[test]
fn neither_looks_nor_recording_change_a_game() {
    let plain = finish(&setup("skeld", 3, |_| {}));
    let restyled = setup("skeld", 3, |rules| {
        let looks = crate::params::TUNABLES
            .iter()
            .filter(|tunable| tunable.class == crate::params::Class::Look);
        for tunable in looks {
            tunable.set_nearest(rules, f64::MAX);
        }
    });
    assert_eq!(finish(&restyled), plain);
    assert_eq!(run_to(3, u32::MAX).game().unwrap().summary(), Some(plain));
}

#[test]
fn nobody_is_ever_in_a_wall_through_a_door_or_stuck() {
    for (seed, map) in (0..24).zip(["skeld", "vision-lab"].iter().cycle()) {
        let players = 4 + seed as u32 / 2;
        let setup = setup(map, seed, |rules| {
            rules.game.players = players;
            rules.game.impostors = (players / 4).min(3);
        });
        let mut game = Game::start(&setup).unwrap();
        let level = &setup.level;
        let mut busy = vec![Tick(0); players as usize];
        while !game.is_over() {
            let before: Vec<_> = game
                .world
                .actors
                .iter()
                .map(|actor| (actor.at, actor.status.activity))
                .collect();
            let was_closed = game.world.game_state.closed;
            let meetings = game.world.game_state.meetings;
            game.step();
            let (game_state, actors) = (&game.world.game_state, &game.world.actors);
            let tick = &game.world.tick;
            for player in game_state.living().iter() {
                let (was_at, was) = before[player.index()];
                let actor = &actors[player.index()];
                let context = || {
                    format!(
                        "{map}, seed {seed}: {player} at {tick}, {:?} {:?}",
                        actor.at, actor.status
                    )
                };
                if tick.0.is_multiple_of(5) {
                    assert!(
                        level.walk.contains(actor.at)
                            && level.walk.clearance(actor.at) > PLAYER_RADIUS - 1e-6,
                        "{}",
                        context()
                    );
                }
                let walked = game_state.meetings == meetings && !was.is_hidden();
                for door in game_state.closed.iter() {
                    let line = level.doors[door.index()];
                    let step = Segment::new(was_at, actor.at);
                    assert!(
                        line.distance(actor.at) > PLAYER_RADIUS - 1e-6,
                        "{}",
                        context()
                    );
                    assert!(
                        !(walked && was_closed.contains(door)) || line.gap(step) > 0.0,
                        "{}",
                        context()
                    );
                }
                if was_at != actor.at
                    || actor.status.activity != Activity::Idle
                    || game_state.meeting.is_some()
                {
                    busy[player.index()] = *tick;
                }
                assert!(tick.since(busy[player.index()]) < 30.0, "{}", context());
            }
        }
        assert_ne!(
            game.world.game_state.ended,
            Some(Cause::Timeout),
            "{map}, seed {seed}"
        );
    }
}

#[test]
fn on_one_vast_floor_those_with_nothing_to_do_keep_moving() {
    use crate::geom::Bounds;
    use crate::map::{Area, Console, ConsoleKind, Level, Map};
    let outline = Bounds {
        min: pt(0.0, 0.0),
        max: pt(240.0, 140.0),
    }
    .corners()
    .to_vec();
    let mut map = Map {
        corridors: vec![Area {
            id: "floor".into(),
            outline,
            ..Area::default()
        }],
        ..Map::default()
    };
    for (id, at) in [("near", pt(110.0, 70.0)), ("far", pt(238.0, 138.0))] {
        map.add_task_console(
            "Tidy",
            Console {
                id: id.into(),
                kind: ConsoleKind::Task,
                at,
            },
        );
    }
    let mut params = crate::params::Params::default();
    params.game.walk_speed = 1.5;
    params.kill.first_cooldown = 120.0;
    let mut game = Game::start(&Setup::new(Level::compile(map).unwrap(), params, 1)).unwrap();
    let mut busy = [Tick(0); 8];
    while !game.is_over() {
        game.step();
        let (actors, tick) = (&game.world.actors, &game.world.tick);
        for (actor, busy) in actors.iter().zip(&mut busy) {
            *busy = if actor.status.activity == Activity::Idle {
                *busy
            } else {
                *tick
            };
            assert!(tick.since(*busy) < 30.0, "{:?} at {tick}", actor.status);
        }
    }
    assert!(game.world.tick.seconds() > 80.0);
}

#[test]
fn an_edit_in_the_past_gives_the_game_that_playing_straight_would() {
    let mut random = Pcg64Mcg::seed_from_u64(5);
    for seed in 0..6 {
        let mut walled = (*SKELD.map).clone();
        walled.walls.push(line(
            "new",
            pt(random.random_range(26.0..42.0), -6.0),
            pt(31.0, 6.0),
        ));
        walled.remove(Item::Console(random.random_range(0..40)));
        walled.remove(Item::Vent(random.random_range(0..14)));
        let edits = [
            radius(8.0),
            Edit::Level(Arc::new(Level::compile(walled).unwrap())),
            Edit::Intervene(Intervention::Move(GREEN, pt(0.0, 0.0))),
            Edit::Intervene(Intervention::Sabotage(SabotageKind::Lights)),
            Edit::Intervene(Intervention::Kill(GREEN)),
        ];
        let mut straight = run_to(seed, 0);
        let mut rewound = run_to(seed, 0);
        let mut tick = Tick(0);
        for edit in edits {
            tick = tick.plus([0, 1_800, random.random_range(0..700)][random.random_range(0..3)]);
            straight.wait_for(tick).unwrap();
            rewound.wait_for(tick.plus(900)).unwrap();
            assert_eq!(
                straight.edit(tick, edit.clone(), None).err(),
                rewound.edit(tick, edit, None).err()
            );
        }
        for run in [&mut straight, &mut rewound] {
            run.wait_for(Tick::NEVER).unwrap();
        }
        assert_eq!(
            straight.game().unwrap().summary(),
            rewound.game().unwrap().summary()
        );
        assert_eq!(straight.history().first_difference(rewound.history()), None);
        assert_eq!(rewound.replay().unwrap().difference, None);
        for tick in [
            Tick(0),
            Tick(600),
            tick,
            Tick(random.random_range(0..9_000)),
            Tick::NEVER,
        ] {
            assert!(
                portrait(&straight, tick) == portrait(&rewound, tick),
                "seed {seed} at {tick}"
            );
        }
    }
}

#[test]
fn one_drag_is_one_edit() {
    let mut dragged = run_to(1, 900);
    let mut typed = run_to(1, 700);
    for units in [20.0, 1.0, 8.0] {
        dragged
            .edit(Tick(700), radius(units), Some(Gesture(1)))
            .unwrap();
    }
    typed.edit(Tick(700), radius(8.0), None).unwrap();
    assert_eq!(dragged.history().last(), Tick(700));
    assert!(portrait(&dragged, Tick(700)) == portrait(&typed, Tick(700)));
    assert_eq!(
        [699, 700].map(|tick| dragged.history().at(Tick(tick)).rules.vision.crew_radius),
        [5.0, 8.0]
    );
}

#[test]
fn edits_of_two_kinds_in_one_gesture_both_stay() {
    let mut run = run_to(1, 50);
    let level = Arc::new(bundled("skeld"));
    run.edit(Tick(50), Edit::Level(level.clone()), Some(Gesture(1)))
        .unwrap();
    run.edit(Tick(50), radius(8.0), Some(Gesture(1))).unwrap();
    assert!(Arc::ptr_eq(run.history().at(Tick(50)).level, &level));
}

#[test]
fn a_refused_edit_keeps_the_future() {
    let mut run = run_to(1, 900);
    assert_eq!(
        run.edit(Tick(100), Edit::Intervene(Intervention::Repair), None)
            .err(),
        Some(EditError::NothingToRepair)
    );
    assert_eq!(run.history().last(), Tick(900));
}

#[test]
fn an_order_is_carried_out_and_a_struck_down_player_clears_nobody() {
    let mut run = run_to(1, 60);
    let medbay = crate::sim::tests::room("medbay");
    run.edit(
        Tick(60),
        Edit::Intervene(Intervention::Order(GREEN, Goal::Patrol(medbay))),
        None,
    )
    .unwrap();
    let impostor = run
        .game()
        .unwrap()
        .world
        .game_state
        .impostors()
        .without(GREEN)
        .iter()
        .next()
        .unwrap();
    run.edit(
        Tick(60),
        Edit::Intervene(Intervention::Kill(impostor)),
        None,
    )
    .unwrap();
    assert_eq!(
        run.history().at(Tick(60)).status(GREEN).goal,
        Some(Goal::Patrol(medbay))
    );
    run.wait_for(Tick::NEVER).unwrap();
    let end = run.history().at(Tick::NEVER);
    assert!(
        end.events().iter().any(
            |event| matches!(event.kind, EventKind::Report { victim, .. } if victim == impostor)
        )
    );
    assert!(
        (end.game_state.everyone() - end.game_state.impostors())
            .iter()
            .all(|player| end.suspicion(player).of(impostor) > 0.0)
    );
}

#[test]
fn the_history_knows_where_each_player_last_saw_the_others() {
    let run = run_to(2, 500);
    let moment = run.history().at(Tick(500));
    let world = &run.game().unwrap().world;
    for observer in moment.game_state.everyone().iter() {
        for (other, seen) in moment
            .game_state
            .everyone()
            .iter()
            .zip(*world.situation(observer).last_seen)
            .filter(|(_, seen)| seen.is_some())
        {
            assert_eq!(
                moment.last_seen(observer, other),
                seen.map(|seen| (seen.tick, seen.at))
            );
        }
    }
}

#[test]
fn the_extremes_of_every_rule_play_to_an_end() {
    for extreme in [f64::MIN, f64::MAX] {
        let setup = setup("vision-lab", 1, |rules| {
            for tunable in crate::params::TUNABLES.iter() {
                tunable.set_nearest(rules, extreme);
            }
            rules.game.time_limit = 200.0;
        });
        assert!(finish(&setup).ticks <= 12_000);
    }
}
