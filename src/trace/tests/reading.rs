//! From lines and files to a history.

use std::path::Path;

use super::*;
use crate::geom::pt;
use crate::map::Rgb;
use crate::sim::{Life, Role, Tick};
use crate::trace::compressed;

fn walk() -> Vec<Value> {
    [
        vec![hello(json!({}))],
        frames(
            0.0,
            2.0,
            |time| json!([{ "id": "a", "at": [1.0 + time, 8] }]),
        ),
    ]
    .concat()
}

#[test]
fn places_and_times_are_converted_and_what_a_frame_leaves_out_keeps_its_value() {
    let trace = read(&[
        json!({ "type": "hello", "version": 1.0, "scale": 32, "y_up": true, "players": [{ "id": 7, "name": "Ada", "color": "#102030", "role": "impostor" }] }),
        frame(
            100.0,
            json!([{ "id": 7, "at": [64, -32], "radius": 96, "thought": "hm", "values": { "fear": 1 } }]),
        ),
        frame(
            100.5,
            json!([{ "id": "7", "at": [96, -32], "values": { "fear": 2 } }]),
        ),
        frame(101.0, json!([{ "id": 7, "thought": null }])),
    ]);
    assert_eq!(notes(&trace), [""; 0]);
    let history = trace.history();
    assert_eq!(history.last(), Tick(60));
    assert_eq!(
        [29, 30, 60].map(|tick| history.at(Tick(tick)).place(A)),
        [pt(2.0, 1.0), pt(3.0, 1.0), pt(3.0, 1.0)]
    );
    let then = history.at(Tick(45));
    assert_eq!(
        (then.name(A), then.role(A), then.vision_radius(A)),
        ("Ada", Some(Role::Impostor), 3.0)
    );
    assert_eq!(history.roster.color(A), Some(Rgb([0x10, 0x20, 0x30])));
    assert_eq!(then.report(A).thought.as_deref(), Some("hm"));
    assert_eq!(history.at(Tick(60)).report(A).thought, None);
    assert_eq!(
        history.players[0].values[0].changes,
        [(Tick(0), 1.0), (Tick(30), 2.0)]
    );
    assert!(trace.level().is_none() && then.level.sight.contains(then.place(A)));
    assert_eq!(
        (
            trace.frame_beside(Tick(0), true),
            trace.frame_beside(Tick(45), false)
        ),
        (Some(Tick(30)), Some(Tick(30)))
    );
}

#[test]
fn players_come_go_and_die() {
    let trace = read(&[
        hello(json!({})),
        frame(0.0, json!([{ "id": "a", "at": [1, 8], "sees": ["b"] }])),
        frame(1.0, json!([{ "id": "b", "at": [2, 8] }])),
        event(2.0, "kill", json!({ "killer": "a", "victim": "b" })),
        frame(2.0, json!([{ "id": "b", "state": "ghost" }])),
        frame(3.0, json!([{ "id": "b", "state": "gone" }])),
    ]);
    let at = |tick| trace.history().at(Tick(tick));
    assert_eq!(
        [0, 60, 120, 180].map(|tick| at(tick).game_state.everyone().len()),
        [1, 2, 2, 1]
    );
    assert!(at(60).status(A).sees.contains(B));
    assert_eq!(
        at(120).game_state.player(B).life,
        Life::Killed {
            tick: Tick(120),
            by: Some(A)
        }
    );
    assert_eq!(at(0).role(A), None);
    assert_eq!(
        at(120).describe(&at(120).events()[0].kind),
        "a kills b in Storage, seen by nobody"
    );
}

#[test]
fn bad_lines_are_named_and_passed_over_and_unknown_names_are_noted_once() {
    let lines = [
        hello(json!({ "sacle": 2 })).to_string(),
        frame(0.0, json!([{ "id": "a", "at": [1, 8], "seas": [] }])).to_string(),
        "Segmentation fault".to_owned(),
        frame(1.0, json!([{ "id": "a", "at": [2, 8], "seas": [] }])).to_string(),
        frame(0.5, json!([{ "id": "a", "at": [9, 9] }])).to_string(),
        frame(1e9, json!([{ "id": "a", "at": [9, 9] }])).to_string(),
        frame(1.5, json!([{ "id": "a", "at": [1e12, 9] }])).to_string(),
        json!({ "type": "ping" }).to_string(),
        json!({ "type": "ping" }).to_string(),
        event(1.0, "door_kicked", json!({ "text": "Bang" })).to_string(),
        event(1.0, "kill", json!({ "killer": "a" })).to_string(),
        frame(2.0, json!([{ "id": "a", "at": [3, 8] }])).to_string(),
        r#"{"type": "frame", "time": 3, "play"#.to_owned(),
    ];
    let trace = read_with(View::default(), &lines.join("\n"));
    let lines: Vec<usize> = trace.notes().all().iter().map(|note| note.line).collect();
    assert_eq!(lines, [1, 2, 3, 5, 6, 7, 8, 11, 13], "{:#?}", notes(&trace));
    assert!(notes(&trace)[0].contains("`sacle`") && notes(&trace)[4].contains("3 hours"));
    let end = trace.history().at(Tick::NEVER);
    assert_eq!(
        (end.tick, end.place(A), trace.frames().len()),
        (Tick(120), pt(3.0, 8.0), 3)
    );
    assert_eq!(end.describe(&end.events()[0].kind), "Bang");
}

#[test]
fn thirty_two_players_are_taken_and_one_more_ends_the_game_there() {
    let crowd = |count: usize| {
        (0..count)
            .map(|id| json!({ "id": id, "at": [1, 8], "suspicions": { "31": 0.5 } }))
            .collect::<Value>()
    };
    let trace = read(&[
        hello(json!({})),
        frame(0.0, crowd(32)),
        frame(1.0, crowd(33)),
        frame(2.0, crowd(1)),
    ]);
    assert_eq!(
        trace.refusal().unwrap().to_string(),
        "line 3: the game is past the limit of 32 players"
    );
    let end = trace.history().at(Tick::NEVER);
    assert_eq!(
        (
            end.tick,
            end.game_state.everyone().len(),
            end.suspicion(A).of(PlayerId(31))
        ),
        (Tick(0), 32, 0.5)
    );
}

#[test]
fn a_hello_that_cannot_be_read_is_refused_and_not_guessed_at() {
    for (more, cause) in [
        (json!({ "version": 2 }), "version 2"),
        (json!({ "scale": 0 }), "`scale`"),
        (json!({ "scale": "32" }), "expected f64"),
        (json!({ "map": "/etc/passwd" }), "the map itself"),
    ] {
        let text = text_of(&[
            hello(more),
            frame(0.0, json!([{ "id": "a", "at": [1, 1] }])),
        ]);
        let error = games_in(text.as_bytes()).err().unwrap();
        assert!(
            error.contains("game.jsonl:1: ") && error.contains(cause),
            "{error}"
        );
    }
    assert!(games_in(b"").err().unwrap().contains("no trace"));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = text_of(&walk());
    let utf16: Vec<u8> = std::iter::once(0xFEFF)
        .chain(text.encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect();
    let packed = compressed(Path::new("a.gz"), text.clone().into_bytes());
    for bytes in [
        format!("\u{FEFF}{text}").into_bytes(),
        text.replace('\n', "\r\n\r\n").into_bytes(),
        text.trim().into(),
        utf16,
        packed,
    ] {
        let trace = games_in(&bytes).unwrap().remove(0).trace;
        assert_eq!((trace.frames().len(), notes(&trace)), (41, vec![]));
    }
}

#[test]
fn a_gzip_stream_that_was_cut_off_keeps_what_came_before() {
    let packed = compressed(Path::new("a.gz"), text_of(&walk()).into_bytes());
    let trace = games_in(&packed[..packed.len() - 30])
        .unwrap()
        .remove(0)
        .trace;
    assert!(trace.frames().len() > 20 && notes(&trace).last().unwrap().contains("cut off"));
}

#[test]
fn a_second_hello_starts_another_game() {
    let games = games_in(text_of(&[walk(), walk()[..5].into()].concat()).as_bytes()).unwrap();
    assert_eq!(
        Vec::from_iter(games.iter().map(|game| game.trace.frames().len())),
        [41, 4]
    );
}

#[test]
fn a_trace_longer_than_our_games_is_whole() {
    let trace = read(&[
        hello(json!({})),
        frame(0.0, json!([{ "id": "a", "at": [1, 8] }])),
        frame(7_200.0, json!([{ "id": "a", "at": [2, 8] }])),
    ]);
    assert_eq!(trace.history().at(Tick::NEVER).tick.to_string(), "120:00.0");
}

#[test]
fn the_frozen_trace_opens_whole() {
    let game = load_games(Path::new("tests/formats/trace-1.jsonl"), &View::default())
        .unwrap()
        .last
        .remove(0);
    let (trace, end) = (&game.trace, game.trace.history().at(Tick::NEVER));
    assert_eq!(
        (&*game.name, game.bookmarks.len(), notes(trace)),
        ("Frozen", 1, vec![])
    );
    assert_eq!(
        (
            trace.title(),
            end.tick,
            end.events().len(),
            trace.tuning().all().len()
        ),
        ("Moth", Tick(120), 3, 2)
    );
    assert_eq!(
        (
            end.name(B),
            end.place(A),
            end.task_share(),
            end.rules.kill.range
        ),
        ("Bo", pt(3.0, 2.0), Some(0.5), 3.0)
    );
    assert!(
        !end.game_state.is_alive(B)
            && end.game_state.bodies.len() == 1
            && !end.game_state.closed.is_empty()
    );
}

#[test]
fn a_chosen_map_overrules_later_ones_and_an_early_event_waits_for_its_frames() {
    let mut moved = two_rooms();
    moved["name"] = json!("Moved");
    let mut messages = walk();
    messages.insert(10, json!({ "type": "map", "map": moved }));
    messages.insert(10, event(1.3, "laugh", json!({})));
    let trace = read(&messages);
    assert_eq!(
        (trace.frames().len(), trace.history().events()[0].tick),
        (41, Tick(78))
    );
    assert_eq!(trace.level().unwrap().map.name, "Moved");
    let level = Some(trace.history().at(Tick(0)).level.clone());
    assert_eq!(
        read_again(
            trace,
            View {
                level,
                ..View::default()
            }
        )
        .level()
        .unwrap()
        .map
        .name,
        "Two rooms"
    );
}

#[test]
fn an_odd_tunable_or_claim_is_named_and_costs_nothing_else() {
    let tunables = json!([{ "key": "tint", "value": [1, 0, 0] }, { "key": "boss", "value": null }, 7, { "key": "kill.range", "value": 2 }]);
    let statement = json!({ "player": "a", "speech": "Hm", "claims": [{ "claim": "hunch" }] });
    let trace = read(&[
        hello(json!({ "tunables": tunables })),
        frame(0.0, json!([{ "id": "a", "at": [1, 1] }])),
        event(0.0, "statement", statement),
    ]);
    assert!(trace.has_frames() && trace.tuning().all().len() == 1);
    let notes = notes(&trace);
    assert!(
        notes.len() == 4 && notes[0].contains("`tint`") && notes[3].contains("a claim"),
        "{notes:?}"
    );
}

#[test]
fn no_mutated_trace_panics_or_hangs() {
    use crate::files::tests::mutants::{mutant, random_source};
    // The spaces mark the numbers that a mutant may have swapped.
    let text = std::fs::read_to_string("tests/formats/trace-1.jsonl")
        .unwrap()
        .replace("\":", "\": ")
        .replace(',', ", ");
    let mut random = random_source(7);
    let mut with_frames = 0;
    for _ in 0..300 {
        for game in games_in(mutant(&text, &mut random).as_bytes()).unwrap_or_default() {
            let history = game.trace.history();
            assert!(
                game.trace
                    .findings()
                    .iter()
                    .all(|finding| !finding.describe(history).is_empty())
            );
            with_frames += usize::from(!game.trace.frames().is_empty());
        }
    }
    assert!((100..300).contains(&with_frames), "{with_frames}");
}
