use std::fs::read_to_string;

use ghostlight::{Map, Params};
use serde_json::{Value, json};

use super::*;

/// If a change to the rules or the agents is meant, update this and `tests/pinned-games.txt`.
#[test]
fn a_game_is_the_same_in_every_process() {
    let printed = printed_json(&ghostlight("run --seed 1 --json").assert().success());
    assert_eq!(
        printed,
        json!(ghostlight::play(&Map::load("skeld").unwrap(), &Params::default(), 1).unwrap())
    );
    assert_eq!(printed["ticks"], 6980);
    assert_eq!(printed["hash"], "07cb0ded0de5c362");
    let fields: Vec<&String> = printed.as_object().unwrap().keys().collect();
    let expected = "seed ticks winner cause kills meetings ejected_impostors ejected_crew tasks_done tasks_total hash built_in_turns outside_turns";
    assert_eq!(fields, expected.split(' ').collect::<Vec<_>>());
}

#[test]
fn events_add_up_to_the_summary() {
    let folder = tempfile::tempdir().unwrap();
    let run = ghostlight_in(
        folder.path(),
        "run --map VISION-LAB --preset full-lobby --json --events @e.jsonl",
    )
    .assert()
    .success();
    let game = printed_json(&run);
    let events = json_lines(&read_to_string(folder.path().join("e.jsonl")).unwrap());
    assert_eq!(
        json!(
            events
                .iter()
                .filter(|event| event["kind"] == "kill")
                .count()
        ),
        game["kills"]
    );
    assert_eq!(
        events.last().unwrap(),
        &json!({ "tick": game["ticks"], "kind": "end", "winner": game["winner"], "cause": game["cause"] })
    );
}

#[test]
fn bad_input_exits_1_and_bad_usage_2() {
    for (arguments, status, message) in [
        (
            "run --set vision.crew_radus=3",
            1,
            "did you mean `vision.crew_radius`?",
        ),
        ("run --set vision.crew_radius=NaN", 1, "out of range"),
        ("run --set vision.crew_radius=4,5", 1, "has a comma"),
        (
            "run --set game.players=4",
            1,
            "impostors must be fewer than the crew",
        ),
        (
            "run --map nowhere",
            1,
            "skeld, long-haul, outpost, vision-lab",
        ),
        (
            "run --map @preset-1.ron",
            1,
            "this is a preset, where a map is needed",
        ),
        (
            "render --size 8193x10 -o unwritten.png",
            1,
            "8,192 pixels per side",
        ),
        (
            "render --view coral -o unwritten.png",
            1,
            "Coral is not in a game of 8 players",
        ),
        (
            "check @map-1.ron @missing.ron",
            1,
            "missing.ron: cannot be read",
        ),
        (
            "run --map @map-1.ron --events @map-1.ron",
            1,
            "would replace the file that is being read",
        ),
        ("run --seed many", 2, "--seed"),
        (
            "render --overlay sparkles -o unwritten.png",
            2,
            "possible values: vision",
        ),
        ("sweep --seeds 5..5 -o unwritten.csv", 2, "FROM below TO"),
        (
            "import @traced.json --as props=sofa -o unwritten.ron",
            2,
            "`sofa` is not a kind",
        ),
    ] {
        let said = stderr(&ghostlight(arguments).assert().code(status));
        assert!(said.contains(message), "{arguments}: {said}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_it_names_the_commands_that_need_none() {
    let said = stderr(&ghostlight("").assert().code(1));
    assert!(
        said.contains("no display") && said.contains("run, render, probe"),
        "{said}"
    );
}

fn with_closed_stdout(arguments: &[&str]) -> std::process::Output {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    std::process::Command::new(env!("CARGO_BIN_EXE_ghostlight"))
        .args(arguments)
        .stdout(writer)
        .output()
        .unwrap()
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let output = with_closed_stdout(&["params"]);
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
}

#[test]
fn a_closed_pipe_hides_no_output_that_failed() {
    let folder = tempfile::tempdir().unwrap();
    let output = with_closed_stdout(&[
        "run",
        "--map",
        "vision-lab",
        "--record",
        folder.path().to_str().unwrap(),
    ]);
    assert_eq!(output.status.code(), Some(1));
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("cannot be written"),
        "{output:?}"
    );
}

#[test]
fn params_lists_every_key_with_its_default() {
    let listed: Vec<Value> =
        serde_json::from_str(&stdout(&ghostlight("params --json").assert().success())).unwrap();
    assert_eq!(
        listed
            .iter()
            .map(|entry| entry["key"].as_str().unwrap())
            .collect::<Vec<_>>(),
        Params::keys().collect::<Vec<_>>()
    );
    assert_eq!(listed[0]["default"], json!(5.0));
    assert_eq!(listed[0]["range"], json!([0.5, 30.0]));
    assert_eq!(listed[0]["unit"], "units");
}

#[test]
fn an_imported_map_plays_renders_and_exports() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| ghostlight_in(folder.path(), arguments).assert().success();
    run("import tests/formats/traced.json --scale 10 -o @traced.ron");
    assert_ne!(
        printed_json(&run("run --map @traced.ron --json"))["winner"],
        "none"
    );
    for (flags, size) in [
        ("--ui --size 640x360", (640, 360)),
        ("--view 2 --size 1x1", (1, 1)),
        ("--ui --size 3x2", (3, 2)),
    ] {
        run(&format!(
            "render --map @traced.ron --tick 300 --overlay vision,rays,paths {flags} -o @shot.png"
        ));
        assert_eq!(
            image::image_dimensions(folder.path().join("shot.png")).unwrap(),
            size
        );
    }
    run("export --map @traced.ron -o @out.json");
    let export: Value =
        serde_json::from_str(&read_to_string(folder.path().join("out.json")).unwrap()).unwrap();
    let table = |key: &str| {
        export[key]
            .as_array()
            .unwrap()
            .iter()
            .filter(|segment| segment["id"] == "table")
            .count()
    };
    assert_eq!([table("walk_segments"), table("sight_segments")], [4, 0]);
}

#[test]
fn it_prints_its_version_and_completions() {
    assert_eq!(
        stdout(&ghostlight("--version").assert().success()),
        format!("ghostlight {}\n", env!("CARGO_PKG_VERSION"))
    );
    assert!(stdout(&ghostlight("completions zsh").assert().success()).contains("--agent-timeout"));
}

/// With `UPDATE_SNAPSHOTS` set, it writes the page instead.
#[test]
fn the_parameter_reference_is_current() {
    let page = stdout(&ghostlight("params --markdown").assert().success());
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        std::fs::write("docs/parameters.md", &page).unwrap();
    }
    assert_eq!(
        read_to_string("docs/parameters.md")
            .unwrap()
            .replace("\r\n", "\n"),
        page
    );
}

#[test]
fn a_link_is_drawn_as_its_flags_are() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |arguments: &str| {
        ghostlight_in(
            folder.path(),
            &format!("render --size 320x200 -o @a.png {arguments}"),
        )
        .assert()
        .success();
        std::fs::read(folder.path().join("a.png")).unwrap()
    };
    let by_link = draw(
        "--link https://example.org/#seed=14&tick=500&set=vision.crew_radius%3D7&view=blue&zoom=1",
    );
    assert!(
        by_link == draw("--seed 14 --tick 500 --set vision.crew_radius=7 --view blue --zoom 1")
    );
    let refused = ghostlight("#map=maps/skeld.ron").assert().code(1);
    assert!(stderr(&refused).contains("only a bundled map"));
}

#[test]
fn a_dataset_has_the_games_of_its_seeds_in_order() {
    let folder = tempfile::tempdir().unwrap();
    ghostlight_in(
        folder.path(),
        "dataset --seeds 6..8 --jobs 2 --glances -o @games.jsonl",
    )
    .assert()
    .success();
    let lines = json_lines(&std::fs::read_to_string(folder.path().join("games.jsonl")).unwrap());
    let hashes: Vec<_> = lines
        .iter()
        .filter(|line| line["type"] == "game")
        .map(|line| line["hash"].clone())
        .collect();
    let hash_of = |seed| {
        printed_json(&ghostlight(&format!("run --json --seed {seed}")).assert())["hash"].clone()
    };
    assert_eq!(hashes, [6, 7].map(hash_of));
    assert!(
        lines
            .iter()
            .any(|line| line["glances"][0]["saw"][0]["player"].is_string())
    );
}

#[test]
fn a_map_that_hosts_no_game_says_why_once_and_a_name_that_no_font_has_is_warned_of() {
    let folder = tempfile::tempdir().unwrap();
    // No font has a character that Unicode has not assigned.
    let room = "(id: \"a\", name: \"\u{378}\", outline: [(0, 0), (9, 0), (9, 9), (0, 9)])";
    std::fs::write(
        folder.path().join("m.ron"),
        format!("(kind: \"map\", version: 1, name: \"M\", rooms: [{room}])"),
    )
    .unwrap();
    let run = |arguments: &str| ghostlight_in(folder.path(), arguments).assert();
    assert_eq!(
        stderr(&run("run --map @m.ron").code(1))
            .matches("no task can be reached")
            .count(),
        1
    );
    assert!(!stdout(&run("check @m.ron").success()).contains("valid"));
    assert!(
        stderr(&run("render --map @m.ron --size 320x240 -o @m.png").success()).contains("U+0378")
    );
}
