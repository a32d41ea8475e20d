//! The agents here are shell scripts, so that the tests need nothing else.

use std::time::Duration;

use serde_json::Value;

use super::*;
use crate::game::tests::setup;
use crate::game::{Run, Setup};
use crate::sim::{Edit, EventKind, PlayerId, Tick};

/// Does its first task and then waits; accuses nobody, but talks; skips every vote.
pub const DILIGENT: &str = r#"while read -r line; do case "$line" in
    '{"type":"question"'*'"ask":"speak"'*) echo '{"choice":"pass","speech":"I was busy"}';;
    '{"type":"question"'*'"ask":"vote"'*) echo '{"choice":"skip","reasoning":"no idea","suspicions":{"blue":0.75}}';;
    '{"type":"question"'*'"id":"task:0"'*) echo '{"choice":"task:0","reasoning":"first things first","scores":{"task:0":2,"wait":-1}}';;
    '{"type":"question"'*) echo '{"choice":"patrol:reactor"}';;
    esac; done"#;

fn seated(seat: &str, command: &str, seconds: f64) -> Setup {
    let agent_commands = AgentCommands {
        seats: vec![format!("{seat}={command}").parse().unwrap()],
        timeout: Duration::from_secs_f64(seconds),
    };
    Setup {
        lineup: agent_commands.lineup(),
        ..setup("skeld", 1, |_| {})
    }
}

fn first_crewmate() -> PlayerId {
    let game_state = crate::game::Game::start(&setup("skeld", 1, |_| {}))
        .unwrap()
        .world
        .game_state
        .clone();
    (game_state.everyone() - game_state.impostors())
        .iter()
        .next()
        .unwrap()
}

#[test]
fn a_process_plays_a_seat_and_a_fresh_one_is_told_the_past_after_a_fork() {
    let folder = tempfile::tempdir().unwrap();
    let me = first_crewmate();
    let log = folder.path().join("heard.jsonl");
    let setup = seated(
        me.name(),
        &format!("tee '{}' | {DILIGENT}", log.display()),
        60.0,
    );
    let heard = || {
        std::fs::read_to_string(&log)
            .unwrap()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect::<Vec<Value>>()
    };
    let mut run = Run::new(&setup).unwrap();
    run.wait_for(Tick::NEVER).unwrap();
    let first = heard();
    assert_eq!(
        [
            &first[0]["type"],
            &first[0]["role"],
            &first[1]["ask"],
            &first[first.len() - 1]["type"]
        ],
        ["start", "crew", "goal", "end"]
    );
    assert!(
        first[1]["account"]
            .as_str()
            .unwrap()
            .starts_with(&format!("You are {me}, a crewmate."))
    );
    // Nothing before the end gives the roles away.
    assert!(
        first[0].get("seed").is_none()
            && first[1..first.len() - 1]
                .iter()
                .all(|line| line["state"]["partners"] == Value::Array(Vec::new()))
    );
    assert_eq!(
        run.history().at(Tick(0)).decisions(me)[0]
            .ranked
            .iter()
            .map(|scored| scored.score())
            .collect::<Vec<_>>(),
        [2.0, -1.0]
    );

    let original = run
        .edit(Tick(1_200), Edit::Rules(setup.params.clone()), None)
        .unwrap()
        .unwrap();
    run.wait_for(Tick::NEVER).unwrap();
    assert_eq!(original.history().first_difference(run.history()), None);
    let again = heard();
    assert_eq!(again.len(), first.len());
    for (mut again, first) in again.into_iter().zip(first) {
        if first["type"] == "question" && first["tick"].as_u64().unwrap() <= 1_200 {
            assert!(
                again["type"] == "past"
                    && again
                        .as_object_mut()
                        .unwrap()
                        .shift_remove("answer")
                        .is_some()
            );
            again["type"] = "question".into();
        }
        assert_eq!(again, first);
    }
}

#[test]
fn speech_is_heard_and_suspicions_are_kept() {
    let mut run = Run::new(&seated("crew", DILIGENT, 60.0)).unwrap();
    run.wait_for(Tick(5)).unwrap();
    run.edit(
        Tick(5),
        Edit::Intervene(crate::sim::Intervention::CallMeeting(PlayerId(0))),
        None,
    )
    .unwrap();
    run.wait_for(Tick(1_300)).unwrap();
    let end = run.history().at(Tick::NEVER);
    assert!(end.events().iter().any(
        |event| matches!(&event.kind, EventKind::Statement { speech, .. } if speech == "I was busy")
    ));
    assert!(run.answers(Tick::NEVER).any(|(_, _, answer)| {
        answer
            .exchange
            .as_ref()
            .unwrap()
            .request
            .contains(r#""kind":"heard_speech""#)
    }));
    assert_eq!(end.suspicion(first_crewmate()).of(PlayerId(1)), 0.75);
}

#[test]
fn each_way_of_failing_gets_its_message_with_the_end_of_stderr() {
    let answer = |line: &str| format!("read a; read b; echo '{line}'; sleep 60");
    for (command, timeout, message) in [
        (
            "echo early >&2; seq 99 >&2; exit 3".to_owned(),
            60.0,
            "exit status: 3)",
        ),
        ("no-such-program-here".to_owned(), 60.0, "not found"),
        ("sleep 60".to_owned(), 0.05, "no answer within 0.05 s"),
        ("yes | tr -d '\\n'".to_owned(), 60.0, "limit of 1 MiB"),
        ("yes ''".to_owned(), 60.0, "limit of 1 MiB"),
        (
            r#"yes '{"choice":"wait","id":1}'"#.to_owned(),
            60.0,
            "question",
        ),
        (
            answer("hello"),
            60.0,
            "its answer is not valid (expected value at line 1 column 1): hello. All that it prints",
        ),
        (
            answer(r#"{"choice":"wiat"}"#),
            60.0,
            "`wiat` is not a legal choice now; did you mean `wait`?",
        ),
        (
            answer(r#"{"choice":"wait","resoning":""}"#),
            60.0,
            "unknown field `resoning`",
        ),
        (
            answer(r#"{"choice":"wait","suspicions":{"coral":1}}"#),
            60.0,
            "`Coral` is not a player in this game",
        ),
        (
            answer(r#"{"choice":"wait","suspicions":{"red":75}}"#),
            60.0,
            "a chance from 0 to 1",
        ),
    ] {
        let said = seated("red", &command, timeout)
            .play(|_, _| {})
            .unwrap_err()
            .to_string();
        let (cause, stderr) = said.split_once("Its command").unwrap();
        assert!(
            cause.contains(message) || stderr.contains(message) && message == "not found",
            "{said}"
        );
        assert!(
            !command.contains("seq") || stderr.ends_with("98\n99") && !stderr.contains("\nearly"),
            "{said}"
        );
    }
}

#[test]
fn a_process_is_told_once_of_a_changed_rule() {
    let mut run = Run::new(&seated("red", DILIGENT, 60.0)).unwrap();
    run.wait_for(Tick(5)).unwrap();
    run.edit(Tick(5), crate::game::tests::radius(8.0), None)
        .unwrap();
    run.wait_for(Tick(3_000)).unwrap();
    let requests = run
        .answers(Tick::NEVER)
        .map(|(_, _, answer)| &answer.exchange.as_ref().unwrap().request);
    let told: Vec<Value> = requests
        .map(|line| {
            serde_json::from_str::<Value>(line).unwrap()["rules"]["vision.crew_radius"].take()
        })
        .collect();
    assert!(told.len() > 2 && told[0].is_null());
    assert_eq!(
        told.iter().filter_map(Value::as_f64).collect::<Vec<_>>(),
        [8.0]
    );
}

#[test]
fn empty_suspicions_clear_the_last_ones() {
    let agent = r#"read a; read b; echo '{"choice":"wait","suspicions":{"blue":1}}'
        while read c; do echo '{"choice":"wait","suspicions":{}}'; done"#;
    let mut run = Run::new(&seated("red", agent, 60.0)).unwrap();
    run.wait_for(Tick(400)).unwrap();
    let of_blue = |tick| {
        run.history()
            .at(Tick(tick))
            .suspicion(PlayerId(0))
            .of(PlayerId(1))
    };
    assert_eq!([0, 400].map(of_blue), [1.0, 0.0]);
}
