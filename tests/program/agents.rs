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
    let replayed =
        json_lines(&stdout(&ghostlight_in(folder.path(), "replay @game.glr --json").assert().success()))
            .remove(0);
    assert!(
        replayed["ticks"].as_u64() > Some(0)
            && replayed["cause"].is_null()
            && replayed["first_difference"].is_null()
    );
    let mut text = String::new();
    flate2::read::GzDecoder::new(std::fs::File::open(folder.path().join("game.glr")).unwrap())
        .read_to_string(&mut text)
        .unwrap();
    assert!(!text.contains("gave up"), "a recording holds no command");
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
