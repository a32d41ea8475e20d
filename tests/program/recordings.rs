use std::fs::{read, read_to_string, write};

use super::*;

#[test]
fn a_recording_replays_renders_and_exports_like_its_game() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| stdout(&ghostlight_in(folder.path(), arguments).assert().success());
    let mut played = json_lines(&run(
        "run --seed 3 --json --record @game.glr --suspicion @a.csv",
    ))
    .remove(0);
    for field in ["first_difference", "differs_in"] {
        played[field] = serde_json::Value::Null;
    }
    assert_eq!(
        json_lines(&run("replay @game.glr --json --suspicion @b.csv")),
        [played]
    );
    run("render --seed 3 --tick 2006 --size 320x180 -o @played.png");
    run("render --recording @game.glr --tick 2000 --until 2006 --size 320x180 -o @frame.png");
    for pair in [["a.csv", "b.csv"], ["played.png", "frame-0003.png"]] {
        let [ours, theirs] = pair.map(|name| read(folder.path().join(name)).unwrap());
        assert!(ours == theirs, "{pair:?}");
    }
    let whole = read(folder.path().join("game.glr")).unwrap();
    write(folder.path().join("cut.glr"), &whole[..whole.len() - 99]).unwrap();
    assert!(
        stderr(
            &ghostlight_in(folder.path(), "replay @cut.glr")
                .assert()
                .code(1)
        )
        .contains("cut.glr: the recording is cut off")
    );
}

#[test]
fn a_rooms_name_stays_text_in_a_table_of_events() {
    let folder = tempfile::tempdir().unwrap();
    write(
        folder.path().join("map.ron"),
        read_to_string("maps/skeld.ron")
            .unwrap()
            .replace("name: \"Admin\"", "name: \"=1+1\""),
    )
    .unwrap();
    ghostlight_in(folder.path(), "run --map @map.ron --events @events.csv")
        .assert()
        .success();
    let table = read_to_string(folder.path().join("events.csv")).unwrap();
    assert!(table.contains(",'=1+1,") && !table.contains(",=1+1"));
}
