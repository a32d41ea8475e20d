//! Our own games as traces: whole, clean, and not once a fault is planted.

use super::*;
use crate::game::tests::setup;
use crate::game::{History, Run};
use crate::sim::{EventKind, PlayerSet, Tick};
use crate::trace::{FindingKind as Kind, trace_of};

fn played(map: &str, seed: u64) -> Run {
    let mut run = Run::new(&setup(map, seed, |_| {})).unwrap();
    run.wait_for(Tick::NEVER).unwrap();
    run
}

fn text_of_game(history: &History) -> String {
    String::from_utf8(trace_of(history, |_| "#FFFFFF".to_owned())).unwrap()
}

#[test]
fn a_game_comes_back_from_its_trace_and_audits_clean() {
    // A watcher leaves the cameras on the tick of a glance in seed 53, and on its first tick there in 928.
    for (map, seed) in [
        ("skeld", 1),
        ("skeld", 928),
        ("skeld", 53),
        ("vision-lab", 3),
    ] {
        let run = played(map, seed);
        let trace = read_with(View::default(), &text_of_game(run.history()));
        assert_eq!(
            (notes(&trace), trace.findings(), trace.unjudged()),
            (vec![], &[][..], vec![]),
            "{map} {seed}"
        );
        let [ours, theirs] =
            [run.history(), trace.history()].map(|history| history.at(Tick::NEVER));
        let story = |end: &crate::game::Moment| {
            Vec::from_iter(
                end.events()
                    .iter()
                    .map(|event| (event.tick, end.describe(&event.kind))),
            )
        };
        assert_eq!(story(&ours), story(&theirs));
        assert_eq!(
            (ours.tick, ours.game_state.ended),
            (theirs.tick, theirs.game_state.ended)
        );
        for tick in (0..ours.tick.0).step_by(97).map(Tick) {
            let [ours, theirs] = [ours, theirs].map(|end| end.back_at(tick));
            assert_eq!(
                (ours.game_state.living(), ours.game_state.closed),
                (theirs.game_state.living(), theirs.game_state.closed)
            );
            for player in ours.game_state.everyone().iter() {
                assert!(ours.place(player).within(1e-3, theirs.place(player)));
                assert_eq!(
                    ours.game_state.player(player).life,
                    theirs.game_state.player(player).life
                );
            }
        }
    }
}

/// The kinds that are found once `plant` has changed the messages.
fn found_after(text: &str, plant: impl FnOnce(&mut Vec<Value>)) -> Vec<Kind> {
    let mut messages: Vec<Value> = text
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    plant(&mut messages);
    let mut kinds: Vec<Kind> = read(&messages)
        .findings()
        .iter()
        .map(|finding| finding.kind)
        .collect();
    kinds.sort();
    kinds.dedup();
    kinds
}

/// Calls `change` with each player's update in each frame, and the frame's tick.
fn each_update(messages: &mut [Value], mut change: impl FnMut(Tick, PlayerId, &mut Value)) {
    for frame in messages
        .iter_mut()
        .filter(|message| message["type"] == "frame")
    {
        let tick = Tick(0).after(frame["time"].as_f64().unwrap());
        let updates = frame["players"].as_array_mut().unwrap();
        for player in PlayerSet::first(8).iter() {
            if updates.iter().all(|update| update["id"] != player.name()) {
                updates.push(json!({ "id": player.name() }));
            }
            change(
                tick,
                player,
                updates
                    .iter_mut()
                    .find(|update| update["id"] == player.name())
                    .unwrap(),
            );
        }
    }
}

#[test]
fn with_each_kind_of_fault_planted_exactly_that_fault_is_found() {
    let run = played("skeld", 2);
    let history = run.history();
    let text = text_of_game(history);
    // A game whose `sees` follows this rule, given the radius, the distance, a clear line and a ghost.
    let seeing = |rule: fn(f64, f64, bool, bool) -> bool| {
        found_after(&text, |messages| {
            each_update(messages, |tick, player, update| {
                let now = history.at(tick);
                let sees = now
                    .game_state
                    .everyone()
                    .without(player)
                    .iter()
                    .filter(|&other| {
                        let [eye, at] = [player, other].map(|own| now.place(own));
                        rule(
                            now.vision_radius(player),
                            eye.distance(at),
                            now.level.sight.sees(eye, at, &now.game_state.closed),
                            !now.game_state.is_alive(other),
                        )
                    });
                update["sees"] = sees.map(PlayerId::name).collect();
            });
        })
    };
    assert_eq!(
        seeing(|radius, distance, _, is_ghost| distance <= radius && !is_ghost),
        [Kind::SightThroughWall]
    );
    assert_eq!(
        seeing(
            |radius, distance, is_clear, is_ghost| distance <= 1.3 * radius
                && is_clear
                && !is_ghost
        ),
        [Kind::SightPastRadius]
    );
    assert_eq!(
        seeing(
            |radius, distance, is_clear, is_ghost| distance <= 0.7 * radius
                && is_clear
                && !is_ghost
        ),
        [Kind::SightMissed]
    );
    assert_eq!(
        seeing(|radius, distance, is_clear, _| distance <= radius && is_clear),
        [Kind::GhostSeen]
    );

    // A newcomer whom nobody is near, in the far corners of the ship.
    let with_newcomer = |places: &[(f64, [f64; 2])], kill: bool| {
        found_after(&text, |messages| {
            for frame in messages
                .iter_mut()
                .filter(|message| message["type"] == "frame")
                .take(120)
            {
                let time = frame["time"].as_f64().unwrap();
                let (_, at) = places.iter().rfind(|(from, _)| *from <= time).unwrap();
                let state = if time < 1.9 { "alive" } else { "gone" };
                frame["players"]
                    .as_array_mut()
                    .unwrap()
                    .push(json!({ "id": "x", "at": at, "state": state }));
            }
            messages.extend(
                kill.then(|| event(1.0, "kill", json!({ "killer": "x", "victim": "Red" }))),
            );
        })
    };
    let level = history.at(Tick(0)).level;
    let middle_of = |name: &str| {
        let room = level
            .floors
            .iter()
            .find(|floor| floor.name == name)
            .unwrap();
        <[f64; 2]>::from(
            level
                .router
                .free_space()
                .nearest(room.bounds.center())
                .unwrap(),
        )
    };
    let [reactor, navigation] = ["Reactor", "Navigation"].map(middle_of);
    assert_eq!(
        with_newcomer(&[(0.0, [-5.0, -5.0])], false),
        [Kind::InsideWall]
    );
    assert_eq!(
        with_newcomer(&[(0.0, reactor), (1.0, navigation)], false),
        [Kind::WalkThroughWall]
    );
    let set_range = |messages: &mut Vec<Value>, range: f64| {
        messages.insert(
            1,
            json!({ "type": "set", "values": { "kill.range": range } }),
        )
    };
    assert!(
        history
            .events()
            .iter()
            .any(|event| matches!(event.kind, EventKind::Kill { .. }))
    );
    assert_eq!(
        found_after(&text, |messages| set_range(messages, 0.0)),
        [Kind::KillOutOfRange]
    );
    assert_eq!(
        with_newcomer(&[(0.0, reactor)], true),
        [Kind::KillThroughWall, Kind::KillOutOfRange]
    );
}
