//! Each kind of finding, and what must not be one.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::*;
use crate::geom::{Point, Segment, pt};
use crate::trace::FindingKind as Kind;

fn audit(more: Value, messages: Vec<Value>) -> Trace {
    let trace = read(&[vec![hello(more)], messages].concat());
    assert_eq!(notes(&trace), [""; 0]);
    trace
}

fn kinds(trace: &Trace) -> Vec<Kind> {
    trace
        .findings()
        .iter()
        .map(|finding| finding.kind)
        .collect()
}

fn sentences(trace: &Trace) -> Vec<String> {
    trace
        .findings()
        .iter()
        .map(|finding| finding.describe(trace.history()))
        .collect()
}

/// Two players who stand still for two seconds, with these fields.
fn standing(a: Value, b: Value) -> Vec<Value> {
    let with_id = |id: &str, mut fields: Value| {
        fields["id"] = id.into();
        fields
    };
    frames(0.0, 2.0, |_| {
        json!([with_id("a", a.clone()), with_id("b", b.clone())])
    })
}

#[test]
fn a_sighting_through_a_wall_is_one_sentence_for_its_whole_stretch() {
    let players = json!([{ "id": "a", "name": "Red" }, { "id": "b", "name": "Blue" }]);
    let sees = |time| {
        if (1.0..=1.8).contains(&time) {
            json!(["b"])
        } else {
            json!([])
        }
    };
    let trace = audit(
        json!({ "players": players }),
        frames(
            0.0,
            3.0,
            |time| json!([{ "id": "a", "at": [9, 1], "radius": 5, "sees": sees(time) }, { "id": "b", "at": [12, 1] }]),
        ),
    );
    assert_eq!(
        sentences(&trace),
        ["Red saw Blue through the east wall of Storage, from 0:01.0 to 0:01.8"]
    );
    let obstacle = trace.findings()[0].obstacle.clone().unwrap();
    assert_eq!(
        (&*obstacle.item, obstacle.at),
        ("edge of room storage", pt(10.0, 1.0))
    );
}

#[test]
fn each_fault_of_standing_players_is_found_and_no_other() {
    let cases = [
        (
            json!({ "at": [2, 8], "radius": 3, "sees": ["b"] }),
            json!({ "at": [8, 8] }),
            vec![Kind::SightPastRadius],
        ),
        (
            json!({ "at": [2, 8], "radius": 9, "sees": [] }),
            json!({ "at": [8, 8] }),
            vec![Kind::SightMissed],
        ),
        (
            json!({ "at": [2, 8], "radius": 9, "sees": ["b"] }),
            json!({ "at": [8, 8], "state": "ghost" }),
            vec![Kind::GhostSeen],
        ),
        (
            json!({ "at": [10.5, 1], "radius": 9, "sees": ["b"] }),
            json!({ "at": [8, 8] }),
            vec![Kind::InsideWall],
        ),
        (
            json!({ "at": [9, 1], "radius": 2, "sees": ["b"] }),
            json!({ "at": [13, 1] }),
            vec![Kind::SightThroughWall, Kind::SightPastRadius],
        ),
        // What is not reported, and what ghosts and the hidden do, is not judged.
        (
            json!({ "at": [2, 8], "radius": 9 }),
            json!({ "at": [8, 8] }),
            vec![],
        ),
        (
            json!({ "at": [1, 8], "sees": ["b"] }),
            json!({ "at": [9, 8], "sees": [] }),
            vec![],
        ),
        (
            json!({ "at": [2, 8], "radius": 9, "sees": [] }),
            json!({ "at": [8, 8], "state": "hidden" }),
            vec![],
        ),
        (
            json!({ "at": [10.5, 1], "state": "ghost", "radius": 1, "sees": ["b"] }),
            json!({ "at": [18, 8] }),
            vec![],
        ),
        (json!({ "at": [10.1, 1] }), json!({ "at": [18, 8] }), vec![]),
    ];
    for (a, b, expected) in cases {
        assert_eq!(
            kinds(&audit(json!({}), standing(a.clone(), b))),
            expected,
            "{a}"
        );
    }
}

#[test]
fn a_radius_may_come_from_the_tunables_and_a_closed_door_blocks() {
    let tunables = json!({ "scale": 1, "tunables": [{ "key": "vision.crew_radius", "value": 3 }] });
    let far = || {
        standing(
            json!({ "at": [8, 5], "sees": ["b"] }),
            json!({ "at": [13, 5] }),
        )
    };
    assert_eq!(kinds(&audit(tunables, far())), [Kind::SightPastRadius]);
    let mut closed = far();
    closed[20]["closed"] = json!(["hatch"]);
    let trace = audit(json!({}), closed);
    assert_eq!(
        sentences(&trace),
        ["a saw b through the closed door hatch, from 0:01.2 to 0:02.0"]
    );
    assert!(trace.unjudged()[0].contains("`radius`"));
}

#[test]
fn a_walk_through_a_wall_is_found_but_not_a_cut_corner_a_vent_or_a_meeting() {
    let through = frames(
        0.0,
        1.0,
        |time| json!([{ "id": "a", "at": [3.01 + 4.0 * time, 1] }]),
    );
    assert_eq!(
        sentences(&audit(json!({}), through)),
        ["a walked through the wall screen in Storage, at 0:00.5"]
    );
    let mut door = frames(
        0.0,
        1.0,
        |time| json!([{ "id": "a", "at": [8.05 + 4.0 * time, 5] }]),
    );
    door[0]["closed"] = json!(["hatch"]);
    assert_eq!(kinds(&audit(json!({}), door)), [Kind::WalkThroughWall]);

    let at = |time: f64, x: f64, y: f64| frame(time, json!([{ "id": "a", "at": [x, y] }]));
    let hidden = frame(0.1, json!([{ "id": "a", "state": "hidden" }]));
    let shown = frame(0.2, json!([{ "id": "a", "state": "alive", "at": [12, 1] }]));
    let by_a = |time, kind| event(time, kind, json!({ "player": "a" }));
    let verdict = event(20.0, "verdict", json!({ "ejected": null }));
    for (messages, expected) in [
        (vec![at(0.0, 9.0, 1.0), at(0.1, 12.0, 1.0)], 1),
        (vec![at(0.0, 4.5, 3.4), at(0.5, 5.5, 3.4)], 0),
        (vec![at(0.0, 9.0, 1.0), at(5.0, 12.0, 1.0)], 0),
        (vec![at(0.0, 9.0, 1.0), hidden, shown], 0),
        (
            vec![
                at(0.0, 9.0, 1.0),
                by_a(0.05, "vent_enter"),
                at(1.0, 9.0, 1.0),
                at(1.1, 12.0, 1.0),
                by_a(1.2, "vent_exit"),
            ],
            0,
        ),
        (
            vec![
                at(0.0, 9.0, 1.0),
                at(0.1, 12.0, 1.0),
                by_a(0.1, "emergency"),
                at(19.0, 12.0, 1.0),
                verdict,
                at(25.0, 12.0, 1.0),
                at(25.1, 9.0, 1.0),
                at(25.2, 12.0, 1.0),
            ],
            1,
        ),
    ] {
        assert_eq!(
            kinds(&audit(json!({}), messages.clone())),
            vec![Kind::WalkThroughWall; expected],
            "{}",
            text_of(&messages)
        );
    }
}

#[test]
fn a_kill_is_judged_by_the_wall_and_by_a_range_that_is_known() {
    let kill = |range: Option<f64>, killer: [f64; 2], victim: [f64; 2]| {
        let tunables =
            Vec::from_iter(range.map(|range| json!({ "key": "kill.range", "value": range })));
        let mut messages = standing(json!({ "at": killer }), json!({ "at": victim }));
        // Wherever its line stands in the file.
        messages.push(event(1.02, "kill", json!({ "killer": "a", "victim": "b" })));
        kinds(&audit(json!({ "tunables": tunables }), messages))
    };
    assert_eq!(
        kill(Some(2.0), [4.5, 1.0], [5.5, 1.0]),
        [Kind::KillThroughWall]
    );
    assert_eq!(
        kill(Some(2.0), [2.0, 8.0], [5.0, 8.0]),
        [Kind::KillOutOfRange]
    );
    assert_eq!(kill(Some(2.0), [2.0, 8.0], [4.1, 8.0]), []);
    assert_eq!(kill(None, [2.0, 8.0], [5.0, 8.0]), []);
}

#[test]
fn a_kill_is_judged_from_before_the_killer_leaps_or_the_victim_is_taken_away() {
    let kill = event(1.0, "kill", json!({ "killer": "a", "victim": "b" }));
    let before = frames(
        0.0,
        0.95,
        |_| json!([{ "id": "a", "at": [4.5, 1] }, { "id": "b", "at": [5.5, 1] }]),
    );
    for after in [
        json!([{ "id": "a", "at": [5.5, 1] }, { "id": "b", "state": "ghost" }]),
        json!([{ "id": "b", "state": "gone" }]),
    ] {
        let after = frame(1.0, after);
        for order in [[kill.clone(), after.clone()], [after.clone(), kill.clone()]] {
            assert_eq!(
                kinds(&audit(json!({}), [&before[..], &order].concat())),
                [Kind::KillThroughWall],
                "{order:?}"
            );
        }
    }
}

#[test]
fn a_walk_through_a_thick_wall_is_one_fault() {
    let slow = frames(
        0.0,
        1.5,
        |time| json!([{ "id": "a", "at": [9.02 + 2.0 * time, 1] }]),
    );
    assert_eq!(kinds(&audit(json!({}), slow)), [Kind::WalkThroughWall]);
}

#[test]
fn what_only_an_event_tells_explains_a_missed_sighting() {
    let looking = |from, to, sees: Value| {
        frames(
            from,
            to,
            |_| json!([{ "id": "a", "at": [2, 8], "sees": sees }, { "id": "b", "at": [6, 8] }]),
        )
    };
    let tunables = json!({ "tunables": [{ "key": "vision.crew_radius", "value": 5 }] });
    for (kind, fields, expected) in [
        ("kill", json!({ "victim": "b" }), 0),
        ("sabotage", json!({ "system": "lights" }), 0),
        ("vent_enter", json!({ "player": "b" }), 0),
        ("sabotage", json!({ "system": "comms" }), 1),
    ] {
        let messages = [
            looking(0.0, 1.0, json!(["b"])),
            vec![event(1.0, kind, fields)],
            looking(1.05, 3.0, json!([])),
        ]
        .concat();
        assert_eq!(
            kinds(&audit(tunables.clone(), messages)),
            vec![Kind::SightMissed; expected],
            "{kind}"
        );
    }
    let apart = frame(
        1.0,
        json!([{ "id": "a", "at": [2, 8], "sees": [] }, { "id": "b", "at": [18, 8] }]),
    );
    let at_the_table = frame(2.0, json!([{ "id": "b", "at": [3, 8] }]));
    assert_eq!(
        kinds(&audit(
            tunables,
            vec![
                apart,
                at_the_table,
                event(2.0, "emergency", json!({ "player": "a" }))
            ]
        )),
        []
    );
}

/// Whether a line crosses any edge of the two rooms, tried one edge at a time.
fn is_blocked(line: Segment) -> bool {
    let walls = [
        [10.0, 0.0, 10.0, 4.0],
        [10.0, 4.0, 11.0, 4.0],
        [11.0, 4.0, 11.0, 0.0],
        [10.0, 10.0, 10.0, 6.0],
        [10.0, 6.0, 11.0, 6.0],
        [11.0, 6.0, 11.0, 10.0],
    ];
    let screen = [
        [4.9, 0.0, 4.9, 4.0],
        [4.9, 4.0, 5.1, 4.0],
        [5.1, 4.0, 5.1, 0.0],
    ];
    walls
        .iter()
        .chain(&screen)
        .any(|&[x, y, to_x, to_y]| Segment::new(pt(x, y), pt(to_x, to_y)).gap(line) == 0.0)
}

#[test]
fn a_game_that_looks_late_and_off_centre_is_clean_and_is_not_without_the_slack() {
    let mut strict_findings = 0;
    for seed in 0..12 {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let (late, phase) = (
            random.random_range(0.0..0.15),
            random.random_range(0.0..6.0),
        );
        let offset = Point::from_angle(random.random_range(0.0..6.3)) * 0.1;
        let circle =
            |centre: Point, radius: f64, angle: f64| centre + Point::from_angle(angle) * radius;
        let places = |time: f64| {
            [
                circle(pt(7.5, 5.0), 1.9, 2.0 * time),
                circle(pt(15.0, 5.0), 3.0, phase - 1.3 * time),
                circle(pt(2.5, 4.0), 1.8, phase + time),
            ]
        };
        let players = |time: f64| {
            let then = places((time - late).max(0.0));
            let sees = |eye: usize| {
                Vec::from_iter((0..3).filter(|&other| {
                    other != eye
                        && then[other].within(7.0, then[eye] + offset)
                        && !is_blocked(Segment::new(then[eye] + offset, then[other]))
                }))
            };
            (0..3)
                .map(
                    |id| json!({ "id": id, "at": places(time)[id], "radius": 7, "sees": sees(id) }),
                )
                .collect()
        };
        let trace = audit(json!({}), frames(0.0, 20.0, players));
        assert_eq!(sentences(&trace), [""; 0], "seed {seed}");
        let strict = View {
            slack_time: Some(0.0),
            slack_distance: Some(0.0),
            ..View::default()
        };
        strict_findings += read_again(trace, strict).findings().len();
    }
    assert!(strict_findings > 100);
}

#[test]
fn a_player_who_respawns_is_judged_again_and_one_with_no_state_is_said_not_to_be() {
    for has_state in [true, false] {
        let player = |time: f64| {
            let state = (has_state || time == 0.0).then_some("alive");
            json!([{ "id": "a", "at": [2.0 + time / 2.0, 2], "state": state }])
        };
        let kill = vec![event(1.0, "kill", json!({ "victim": "a" }))];
        let trace = audit(
            json!({}),
            [frames(0.0, 1.0, player), kill, frames(1.05, 8.0, player)].concat(),
        );
        let expected = Vec::from_iter(has_state.then_some(Kind::WalkThroughWall));
        assert_eq!(kinds(&trace), expected);
        assert_eq!(
            trace.unjudged().concat().contains("died by an event"),
            !has_state
        );
    }
}

#[test]
fn missed_sightings_are_judged_again_once_frames_turn_the_lights_on() {
    let players = |_| json!([{ "id": "a", "at": [7, 8], "role": "crew", "sees": [] }, { "id": "b", "at": [9, 8] }]);
    let mut messages = frames(0.0, 3.0, players);
    messages[0]["sabotage"] = json!("lights");
    messages[20]["sabotage"] = Value::Null;
    messages.insert(0, event(0.0, "sabotage", json!({ "system": "lights" })));
    let tunables = json!([{ "key": "vision.crew_radius", "value": 5 }, { "key": "vision.lights_factor", "value": 0.25 }]);
    assert_eq!(
        kinds(&audit(json!({ "tunables": tunables }), messages)),
        [Kind::SightMissed]
    );
}

#[test]
fn a_witness_who_saw_only_the_victim_is_no_fault_of_the_game() {
    let players = json!([{ "id": "a", "at": [6, 3] }, { "id": "b", "at": [5, 5] }, { "id": "c", "at": [4, 3], "radius": 5 }]);
    let kill = event(0.0, "kill", json!({ "killer": "a", "victim": "b" }));
    let trace = audit(json!({}), vec![frame(0.0, players), kill]);
    let end = trace.history().at(crate::sim::Tick::NEVER);
    let watched = crate::game::explain::WatchedKill::of(&end, &end.events()[0]).unwrap();
    assert_eq!(
        watched.players[0].words,
        "saw the victim fall, but not the killer"
    );
}

#[test]
fn a_game_gets_a_second_to_move_a_player_out_of_a_new_wall() {
    let mut walled = two_rooms();
    walled["walls"][0] = json!({ "id": "block", "points": [[3, 0], [3, 9]], "thickness": 2 });
    for (seconds, expected) in [(0.5, &[][..]), (2.0, &[Kind::InsideWall])] {
        let player = |time: f64| json!([{ "id": "a", "at": [if time < 1.0 + seconds { 3.0 } else { 1.5 }, 5] }]);
        let edit = vec![json!({ "type": "map", "map": walled })];
        let trace = audit(
            json!({}),
            [frames(0.0, 1.0, player), edit, frames(1.05, 4.0, player)].concat(),
        );
        assert_eq!(kinds(&trace), expected);
    }
}
