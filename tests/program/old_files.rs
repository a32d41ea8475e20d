//! What becomes of an existing file when a command fails, is stopped, or has another result.

use std::fs::{read, read_to_string, write};
use std::path::Path;

use super::*;

fn names_in(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<String> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn every_command_keeps_what_it_replaces_unless_that_is_the_same() {
    for (command, name) in [
        ("run --map vision-lab --record", "a.glr"),
        ("run --map vision-lab --events", "a.csv"),
        (
            "replay tests/formats/recording-2.glr --suspicion",
            "a.jsonl",
        ),
        ("dataset --map vision-lab --seeds 0..2 -o", "a.jsonl"),
        ("sweep --map vision-lab --seeds 0..2 -o", "a.csv"),
        ("merge tests/formats/sweep-1.csv -o", "a.csv"),
        ("balance --map vision-lab --seeds 0..1 -o", "a.html"),
        ("export --map vision-lab -o", "a.json"),
        ("import tests/formats/traced.json --scale 10 -o", "a.ron"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let [path, backup] = [name, &format!("{name}.bak")].map(|name| folder.path().join(name));
        let run = || {
            stderr(
                &ghostlight_in(folder.path(), &format!("{command} @{name}"))
                    .assert()
                    .success(),
            )
        };
        write(&path, "a week's work").unwrap();
        assert!(run().contains(&format!("{name}.bak")), "{command}");
        assert!(!run().contains(".bak"), "{command}");
        assert_eq!(
            names_in(folder.path()),
            [name.to_owned(), format!("{name}.bak")]
        );
        assert_eq!(read_to_string(&backup).unwrap(), "a week's work");

        // The new content is all there, and the old has more.
        let new = read(&path).unwrap();
        let longer = [&new[..], b"more\n"].concat();
        write(&path, &longer).unwrap();
        run();
        assert!(
            read(&path).unwrap() == new && read(&backup).unwrap() == longer,
            "{command}"
        );
    }
}

#[test]
fn an_ending_that_is_not_written_is_refused_with_those_that_are() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path().join("my.ron"), "a map").unwrap();
    for (arguments, endings) in [
        ("export -o @my.ron", ".tmx, .tmj, .svg or .json"),
        ("export -o @ship.tscn", ".tmx, .tmj, .svg or .json"),
        (
            "import tests/formats/traced.json -o @ship.tmx",
            ".ron or .json",
        ),
        ("run --record @my.ron", ".glr"),
        ("run --events @events.xlsx", ".csv, .jsonl"),
        ("sweep --seeds 0..1 -o @rows.parquet", ".csv"),
        ("merge tests/formats/sweep-1.csv -o @rows.xlsx", ".csv"),
        ("dataset --seeds 0..1 -o @games.csv", ".jsonl"),
        ("balance -o @report.pdf", ".html"),
        ("sprites -o @crew.jpg", ".png"),
    ] {
        let said = stderr(&ghostlight_in(folder.path(), arguments).assert().code(1));
        assert!(
            said.contains(&format!("end the name in {endings}")),
            "{said}"
        );
    }
    assert_eq!(names_in(folder.path()), ["my.ron"]);
    assert_eq!(
        read_to_string(folder.path().join("my.ron")).unwrap(),
        "a map"
    );
}

#[test]
fn a_shorter_film_or_atlas_leaves_nothing_of_a_longer_one() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| ghostlight_in(folder.path(), arguments).assert().success();
    run("render --size 32x24 -o @f-2024.png");
    run("render --size 32x24 --until 12 -o @f.png");
    run("sprites --pixels 256 --fps 10 --seconds 1 -o @s.png");
    assert!(
        ["f-0005.png", "s.page2.png"]
            .iter()
            .all(|name| folder.path().join(name).exists())
    );
    run("render --size 32x24 --until 3 -o @f.png");
    run("sprites --pixels 8 -o @s.png");
    assert_eq!(
        names_in(folder.path()),
        ["f-0001.png", "f-0002.png", "f-2024.png", "s.json", "s.png"]
    );
}

#[cfg(unix)]
#[test]
fn a_typo_in_an_agents_command_changes_no_file() {
    for (command, name) in [
        ("run --record", "a.glr"),
        ("run --events", "a.csv"),
        ("dataset --seeds 0..3 -o", "a.jsonl"),
        ("sweep --seeds 0..3 -o", "a.csv"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        write(folder.path().join(name), "old").unwrap();
        for output in [name.to_owned(), format!("new-{name}")] {
            let arguments = format!("{command} @{output} --agent red=pyhton3");
            assert!(
                !stderr(&ghostlight_in(folder.path(), &arguments).assert().code(1))
                    .contains("holds")
            );
        }
        assert_eq!(names_in(folder.path()), [name]);
        assert_eq!(read_to_string(folder.path().join(name)).unwrap(), "old");
    }
}

#[cfg(unix)]
fn assert_holds_whole_games(path: &Path, said: &str) {
    let text = read_to_string(path).unwrap();
    let games = json_lines(&text)
        .iter()
        .filter(|line| line["type"] == "game")
        .count();
    assert!(
        said.contains(&format!("holds {games} game")),
        "{games}: {said}"
    );
    let folder = tempfile::tempdir().unwrap();
    let whole = format!("dataset --map vision-lab --seeds 0..{games} -o @whole.jsonl");
    ghostlight_in(folder.path(), &whole).assert().success();
    assert!(text == read_to_string(folder.path().join("whole.jsonl")).unwrap());
}

#[cfg(unix)]
#[test]
fn a_running_dataset_keeps_other_writers_out_and_its_games_through_two_signals() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.jsonl");
    write(&path, "old").unwrap();
    let arguments = [
        "dataset",
        "--map",
        "vision-lab",
        "--seeds",
        "0..100000000",
        "--jobs",
        "1",
        "-o",
    ];
    let child = start(&[&arguments[..], &[path.to_str().unwrap()]].concat());
    wait_until(|| folder.path().join("a.jsonl.bak").exists());
    let refusals = ["dataset --seeds 0..1 -o @a.jsonl", "run --events @a.jsonl"]
        .map(|arguments| ghostlight_in(folder.path(), arguments).assert());
    signal_twice("TERM", child.id());
    let output = child.wait_with_output().unwrap();
    for refusal in refusals {
        assert!(stderr(&refusal.code(1)).contains("another command is writing"));
    }
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(names_in(folder.path()), ["a.jsonl", "a.jsonl.bak"]);
    assert_holds_whole_games(&path, &String::from_utf8_lossy(&output.stderr));
}

/// A limit on the size of a file stands in for the full disk: both take a part of a write, and refuse the rest.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_whole_games_or_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let limited = |blocks: u32, arguments: &str| {
        let script = format!("ulimit -f {blocks}; exec \"$0\" {arguments}");
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_ghostlight")])
            .current_dir(folder.path());
        stderr(&shell.assert().code(1))
    };
    let said = limited(6_000, "dataset --map vision-lab --seeds 0..1000 -o a.jsonl");
    assert_holds_whole_games(&folder.path().join("a.jsonl"), &said);

    write(folder.path().join("a.glr"), "old").unwrap();
    assert!(limited(1, "run --record a.glr").contains("a.glr: cannot be written"));
    assert_eq!(read_to_string(folder.path().join("a.glr")).unwrap(), "old");
    assert_eq!(names_in(folder.path()), ["a.glr", "a.jsonl"]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_film_leaves_the_old_one_and_nothing_else() {
    for (name, old) in [("f.gif", "f.gif"), ("f.png", "f-0001.png")] {
        let folder = tempfile::tempdir().unwrap();
        ghostlight_in(
            folder.path(),
            &format!("render --size 32x24 --until 0 -o @{name}"),
        )
        .assert()
        .success();
        let before = read(folder.path().join(old)).unwrap();
        let path = folder.path().join(name);
        let arguments = [
            "render", "--size", "320x240", "--until", "150", "--speed", "0.05", "--fps", "50", "-o",
        ];
        let child = start(&[&arguments[..], &[path.to_str().unwrap()]].concat());
        // The old film, the lock, and the new one under way.
        wait_until(|| names_in(folder.path()).len() > 2);
        signal_twice("INT", child.id());
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
        assert_eq!(names_in(folder.path()), [old]);
        assert!(read(folder.path().join(old)).unwrap() == before);
    }
}
