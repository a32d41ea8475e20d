//! Files of every released format version. They are never edited: each must keep opening, whole.

use ghostlight::{Map, Params, Point, Value};

use super::*;

#[test]
fn check_finds_a_frozen_file_of_each_kind_valid() {
    let run =
        ghostlight("check @map-1.ron @preset-1.ron @preset-1.json @layout-1.ron @recording-1.glr")
            .assert()
            .success();
    assert_eq!(
        stdout(&run)
            .lines()
            .map(|line| line.rsplit(' ').next().unwrap())
            .collect::<Vec<_>>(),
        ["map", "preset", "preset", "layout", "recording"]
    );
}

#[test]
fn a_version_1_map_keeps_every_field() {
    let folder = tempfile::tempdir().unwrap();
    ghostlight_in(
        folder.path(),
        "export --map tests/formats/map-1.ron -o @map.json",
    )
    .assert()
    .success();
    let read = |path: std::path::PathBuf| {
        serde_json::from_str::<serde_json::Value>(&std::fs::read_to_string(path).unwrap()).unwrap()
    };
    assert_eq!(
        read(folder.path().join("map.json"))["map"],
        read("tests/formats/map-1.json".into())
    );
    let map = Map::load("tests/formats/map-1.json").unwrap();
    assert_eq!(
        [&[][..], &["hatch"]].map(|closed| map.sees(
            Point::new(9.0, 5.0),
            Point::new(13.0, 5.0),
            closed
        )),
        [Ok(true), Ok(false)]
    );
}

#[test]
fn a_version_1_preset_keeps_every_value() {
    let text = std::fs::read_to_string("tests/formats/preset-1.json").unwrap();
    let stored: serde_json::Value = serde_json::from_str(&text).unwrap();
    for params in ["ron", "json"]
        .map(|format| Params::load(format!("tests/formats/preset-1.{format}")).unwrap())
    {
        for (key, value) in stored["values"].as_object().unwrap() {
            assert_eq!(
                params.get(key).unwrap(),
                serde_json::from_value::<Value>(value.clone()).unwrap(),
                "{key}"
            );
        }
    }
}

#[test]
fn a_version_1_recording_draws_and_keeps_its_events() {
    let folder = tempfile::tempdir().unwrap();
    let file = "tests/formats/recording-1.glr";
    let draw = format!("render --recording {file} --tick 600 --ui --size 640x360 -o @shot.png");
    ghostlight_in(folder.path(), &draw).assert().success();
    ghostlight_in(
        folder.path(),
        &format!("replay {file} --events @events.jsonl"),
    )
    .assert()
    .code(0);
    let events = json_lines(&std::fs::read_to_string(folder.path().join("events.jsonl")).unwrap());
    let end =
        serde_json::json!({"tick": 6800, "kind": "end", "winner": "impostors", "cause": "parity"});
    assert_eq!((events.len(), events.last()), (84, Some(&end)));
}

#[test]
fn replay_exits_with_1_and_names_the_tick_at_which_a_corrected_rule_changes_a_recording() {
    use std::io::Write;
    // Version 1 stored no exit from a vent that an edit took away. This game is given such a gap.
    let mut parts = json_lines(&unzipped(
        "tests/formats/recording-1-deleted-vent.glr".as_ref(),
    ));
    parts[1]["run"]["events"]
        .as_array_mut()
        .unwrap()
        .retain(|event| event["tick"] != 4381);
    let folder = tempfile::tempdir().unwrap();
    let file = std::fs::File::create(folder.path().join("gap.glr")).unwrap();
    let mut packer = flate2::write::GzEncoder::new(file, flate2::Compression::fast());
    writeln!(packer, "{}\n{}", parts[0], parts[1]).unwrap();
    packer.finish().unwrap();

    let run = ghostlight_in(folder.path(), "replay @gap.glr --json")
        .assert()
        .code(1);
    assert_eq!(printed_json(&run)["first_difference"], 4381);
}

#[test]
fn a_sweep_of_each_version_merges_into_itself() {
    assert_merges_into_itself("tests/formats/sweep-1.csv");
    assert!(
        assert_merges_into_itself("tests/formats/sweep-2.csv").contains("built-in agents took")
    );
}

/// Gives the summary.
fn assert_merges_into_itself(file: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let run = ghostlight_in(folder.path(), &format!("merge {file} -o @merged.csv"))
        .assert()
        .success();
    assert!(stdout(&run).starts_with("kill.cooldown=10: 3 games"));
    assert_eq!(
        std::fs::read(folder.path().join("merged.csv")).unwrap(),
        std::fs::read(file).unwrap()
    );
    stdout(&run)
}

/// Only other programs read these two formats. The frozen datasets have the first line of each type.
#[test]
fn datasets_and_atlases_keep_the_fields_of_their_frozen_files() {
    let folder = tempfile::tempdir().unwrap();
    for command in [
        "dataset --map vision-lab --seeds 0..1 -o @games.jsonl",
        "sprites --pixels 8 -o @atlas.png",
    ] {
        ghostlight_in(folder.path(), command).assert().success();
    }
    let frozen = |name: &str| std::fs::read_to_string(format!("tests/formats/{name}")).unwrap();
    let written = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let assert_has_fields_of = |new: &serde_json::Value, old: &serde_json::Value| {
        for key in old.as_object().unwrap().keys() {
            assert!(new.get(key).is_some(), "{key}");
        }
    };
    let lines = json_lines(&written("games.jsonl"));
    for old in json_lines(&(frozen("dataset-1.jsonl") + &frozen("dataset-2.jsonl"))) {
        assert_has_fields_of(
            lines
                .iter()
                .find(|line| line["type"] == old["type"])
                .unwrap(),
            &old,
        );
    }
    let [new, old]: [serde_json::Value; 2] = [written("atlas.json"), frozen("atlas-3.json")]
        .map(|text| serde_json::from_str(&text).unwrap());
    for part in ["", "/frames/0", "/textures/0", "/meta", "/values"] {
        assert_has_fields_of(new.pointer(part).unwrap(), old.pointer(part).unwrap());
    }
}
