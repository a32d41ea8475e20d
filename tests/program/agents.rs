use std::io::Read;

use super::*;

#[test]
fn a_failed_agent_exits_1_and_leaves_a_recording_that_replays_without_it() {
    let folder = tempfile::tempdir().unwrap();
    let agent =
        r#"red=read start; for i in 1 2 3; do read q; echo '{"choice":"wait"}'; done; echo 'gave up' >&2"#;
    let said =
        stderr(&ghostlight_in(folder.path(), "run --record @game.glr --agent").arg(agent).assert().code(1));
    assert!(said.contains("Red's agent failed at tick") && said.contains("stderr:\ngave up"), "{said}");
    let replayed = printed_json(&ghostlight_in(folder.path(), "replay @game.glr --json").assert().success());
    assert!(
        replayed["ticks"].as_u64() > Some(0)
            && replayed["cause"].is_null()
            && replayed["first_difference"].is_null()
    );
    assert!(!unzipped(&folder.path().join("game.glr")).contains("gave up"), "a recording holds no command");
}

/// The agent's own child holds a named pipe open, so the pipe's end is the child's.
#[test]
fn no_child_outlives_the_program_even_when_that_is_killed() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    Command::new("mkfifo").arg(&pipe).assert().success();
    let mut child =
        start(&["run", "--agent", &format!("red=trap '' TERM HUP; sleep 600 > '{}' & wait", pipe.display())]);
    let mut held = std::fs::File::open(&pipe).unwrap();
    signal("KILL", child.id());
    child.wait().unwrap();
    let reader = std::thread::spawn(move || held.read_to_end(&mut Vec::new()));
    wait_until(|| reader.is_finished());
}

#[test]
fn a_rust_mind_is_recorded_with_its_reasoning() {
    use ghostlight::{Answer, Lineup, Map, Mind, Params, Question, Reply};
    struct Idler;
    impl Mind for Idler {
        fn answer(&mut self, question: &Question<'_>) -> Reply {
            Reply::Ready(Answer::new(&question.choices()[0]).because("no hurry"))
        }
    }
    let mut lineup = Lineup::default();
    lineup.seat("red", || Idler).unwrap();
    let map = Map::load("vision-lab").unwrap();
    let params = Params::default();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.glr");
    let recorded = ghostlight::record_with(&map, &params, 1, &lineup, &path).unwrap();
    assert_eq!(Ok(recorded), ghostlight::play_with(&map, &params, 1, &lineup));
    ghostlight_in(folder.path(), "replay @game.glr").assert().success();
    assert!(unzipped(&path).contains("no hurry"));
}
