use std::io::Read;

use super::*;

#[test]
fn a_failed_agent_exits_1_and_leaves_a_recording_that_replays_without_it() {
    let folder = tempfile::tempdir().unwrap();
    let agent = r#"red=read start; for i in 1 2 3; do read q; echo '{"choice":"wait"}'; done; echo 'gave up' >&2"#;
    let said = stderr(
        &ghostlight_in(folder.path(), "run --record @game.glr --agent")
            .arg(agent)
            .assert()
            .code(1),
    );
    assert!(
        said.contains("Red's agent failed at tick") && said.contains("stderr:\ngave up"),
        "{said}"
    );
    let replayed = printed_json(
        &ghostlight_in(folder.path(), "replay @game.glr --json")
            .assert()
            .success(),
    );
    assert!(
        replayed["ticks"].as_u64() > Some(0)
            && replayed["cause"].is_null()
            && replayed["first_difference"].is_null()
    );
    assert!(
        !unzipped(&folder.path().join("game.glr")).contains("gave up"),
        "a recording holds no command"
    );
}

/// The agent's own child holds a named pipe open, so the pipe's end is the child's.
#[test]
fn no_child_outlives_the_program_even_when_that_is_killed() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    Command::new("mkfifo").arg(&pipe).assert().success();
    let mut child = start(&[
        "run",
        "--agent",
        &format!(
            "red=trap '' TERM HUP; sleep 600 > '{}' & wait",
            pipe.display()
        ),
    ]);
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
    assert_eq!(
        Ok(recorded),
        ghostlight::play_with(&map, &params, 1, &lineup)
    );
    ghostlight_in(folder.path(), "replay @game.glr")
        .assert()
        .success();
    assert!(unzipped(&path).contains("no hurry"));
}

/// Leaves every turn to the built-in agent.
const IDLER: &str = r#"read start; while read question; do echo '{"choice":"built_in"}'; done"#;

#[test]
fn a_sweep_is_not_resumed_once_a_file_that_its_agent_names_has_changed() {
    for command in [
        "sh 'my agent.sh' 2>>said.txt",
        "cd sub && sh agent.sh",
        "sh -c 'sh sub/agent.sh --prompt=prompt.txt'",
    ] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("sub")).unwrap();
        let put = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
        let sweep = |seeds: &str| {
            let arguments =
                format!("sweep --map vision-lab --seeds {seeds} --resume -o a.csv --agent");
            ghostlight(&arguments)
                .arg(format!("red={command}"))
                .current_dir(folder.path())
                .assert()
        };
        for name in ["my agent.sh", "sub/agent.sh", "prompt.txt"] {
            put(name, IDLER);
        }
        sweep("0..1").success();
        put("said.txt", "what an agent writes is no part of it");
        sweep("0..2").success();
        let edited = ["prompt.txt", "my agent.sh"]
            .into_iter()
            .find(|name| command.contains(name));
        put(
            edited.unwrap_or("sub/agent.sh"),
            &format!("{IDLER} # edited"),
        );
        assert!(stderr(&sweep("0..3").code(1)).contains("agents' files"));
        assert_eq!(
            std::fs::read_to_string(folder.path().join("a.csv"))
                .unwrap()
                .lines()
                .count(),
            3
        );
    }
}

#[test]
fn a_script_that_changes_during_a_sweep_stops_it() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("agent.sh"),
        format!("echo '#' >> agent.sh\n{IDLER}\n"),
    )
    .unwrap();
    let mut sweep = ghostlight("sweep --map vision-lab --seeds 0..2 -o a.csv --agent");
    let said = stderr(
        &sweep
            .arg("red=sh agent.sh")
            .current_dir(folder.path())
            .assert()
            .code(1),
    );
    assert!(said.contains("agent.sh was changed"), "{said}");
}

#[test]
fn turns_left_to_the_built_in_agent_are_in_the_table_and_beside_the_win_rate() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| {
        let agent = format!(
            r#"red=read start; read first; echo '{{"choice":"wait"}}'; {}"#,
            &IDLER[12..]
        );
        ghostlight_in(folder.path(), arguments)
            .args(["--agent", &agent])
            .assert()
            .success()
    };
    let game = printed_json(&run("run --map vision-lab --seed 0 --json"));
    let left = game["built_in_turns"].as_u64().unwrap();
    assert_eq!(game["outside_turns"], left + 1);

    let summary = stdout(&run("sweep --map vision-lab --seeds 0..1 -o @a.csv"));
    let share = format!(
        "{:.1}% of the outside agents' turns",
        100.0 * left as f64 / (left + 1) as f64
    );
    assert!(
        summary
            .lines()
            .any(|line| line.contains("crew wins") && line.contains(&share)),
        "{summary}"
    );
    assert!(
        std::fs::read_to_string(folder.path().join("a.csv"))
            .unwrap()
            .contains(&format!(",{left},{},", left + 1))
    );
    assert_eq!(
        stdout(&ghostlight_in(folder.path(), "merge @a.csv").assert()),
        summary
    );
}

#[test]
fn a_belief_that_was_never_reported_is_null_and_a_reported_zero_is_zero() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let agent = r#"red=read start; read first; echo '{"choice":"wait"}'
        while read question; do echo '{"choice":"wait","suspicions":{"blue":0}}'; done"#;
    for command in [
        "run --suspicion @a.csv",
        "run --suspicion @a.jsonl",
        "dataset --seeds 1..2 -o @games.jsonl",
    ] {
        let arguments = format!("{command} --set game.time_limit=10 --agent");
        ghostlight_in(folder.path(), &arguments)
            .arg(agent)
            .assert()
            .success();
    }
    assert!(read("a.csv").contains("\n0,Red,Blue,\n"));
    let rows = json_lines(&read("a.jsonl"));
    let of_blue = rows
        .iter()
        .filter(|row| row["observer"] == "Red" && row["target"] == "Blue");
    assert_eq!(
        of_blue
            .map(|row| row["suspicion"].as_f64())
            .collect::<Vec<_>>(),
        [None, Some(0.0)]
    );
    assert!(
        rows.iter()
            .all(|row| row["observer"] == "Red" || row["suspicion"].is_number())
    );
    let lines = json_lines(&read("games.jsonl"));
    let of_blue = lines
        .iter()
        .filter(|line| line["player"] == "Red")
        .map(|line| line["beliefs"]["Blue"].as_f64());
    assert_eq!(of_blue.take(2).collect::<Vec<_>>(), [None, Some(0.0)]);
}
