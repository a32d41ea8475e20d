//! Files that name a switch which is gone, and the log through which the user hears of it.

use assert_cmd::cargo::cargo_bin_cmd;

/// Gives stdout and stderr of a command that succeeds.
fn run(arguments: &[&str], log: &str) -> [String; 2] {
    let done = cargo_bin_cmd!("ghostlight")
        .env("RUST_LOG", log)
        .args(arguments)
        .assert()
        .success();
    let output = done.get_output();
    [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned())
}

#[test]
fn a_preset_or_a_link_with_a_retired_switch_opens_with_a_note_if_it_was_on() {
    let folder = tempfile::tempdir().unwrap();
    let [preset, picture] =
        ["old.ron", "moment.png"].map(|name| folder.path().join(name).display().to_string());
    let [usual, _] = run(&["run", "--json"], "off");
    for key in ["kill.through_glass", "meeting.seats_across_walls"] {
        for is_on in [false, true] {
            std::fs::write(
                &preset,
                format!(r#"(kind: "preset", version: 1, values: {{"{key}": {is_on}}})"#),
            )
            .unwrap();
            let [result, notes] = run(&["run", "--json", "--preset", &preset], "off");
            assert_eq!(
                (&result, notes.matches(key).count()),
                (&usual, usize::from(is_on))
            );
            let link = format!("#seed=3&set={key}={is_on}");
            let [_, notes] = run(
                &["render", "--link", &link, "--size", "32x32", "-o", &picture],
                "off",
            );
            assert_eq!(notes.matches(key).count(), usize::from(is_on));
        }
    }
}

#[test]
fn the_log_says_how_a_map_was_imported() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("map.ron").display().to_string();
    let [_, log] = run(
        &["import", "tests/formats/tiles.tmx", "-o", &map],
        "ghostlight=debug",
    );
    assert!(
        log.contains("bytes of tests/formats/tiles.tmx") && log.contains("is taken as"),
        "{log}"
    );
}
