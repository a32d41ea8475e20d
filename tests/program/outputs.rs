//! No command destroys a file by surprise, and long work survives.

use std::fs::{read, read_to_string, write};

use super::*;

const SWEEP: &str =
    "sweep --map vision-lab --vary kill.range=1.5,2 --vary meeting.reveal_roles=true --seeds 0..2";

#[test]
fn a_table_of_other_games_is_kept_as_a_backup_and_so_is_an_older_backup() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| stderr(&ghostlight_in(folder.path(), arguments).assert().success());
    let text = |name: &str| read_to_string(folder.path().join(name)).unwrap();
    run(&format!("{SWEEP} -o @a.csv"));
    let first = text("a.csv");
    assert!(
        !run(&format!("{SWEEP} -o @a.csv")).contains(".bak"),
        "the same games lose nothing"
    );
    assert!(run("sweep --map vision-lab --seeds 5..6 -o @a.csv").contains("a.csv.bak"));
    assert_eq!(text("a.csv.bak"), first);
    let second = text("a.csv");
    run(&format!("{SWEEP} -o @b.csv"));
    assert!(run("merge @b.csv -o @a.csv").contains("a.csv.bak"));
    assert_eq!([text("a.csv.bak"), text("a.csv.bak.1")], [second, first]);
    assert!(!folder.path().join("a.csv.lock").exists());
}

#[cfg(unix)]
#[test]
fn a_second_sweep_on_one_table_is_refused_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rows.csv");
    let mut first = start(&[
        "sweep",
        "--seeds",
        "0..100000000",
        "--jobs",
        "1",
        "-o",
        path.to_str().unwrap(),
    ]);
    wait_until(|| path.exists());
    std::os::unix::fs::symlink(&path, folder.path().join("link.csv")).unwrap();
    let refusals = [
        "sweep --seeds 0..1 -o @rows.csv",
        "sweep --seeds 0..1 --resume -o @link.csv",
        "run --events @rows.csv",
    ]
    .map(|arguments| ghostlight_in(folder.path(), arguments).assert());
    first.kill().unwrap();
    first.wait().unwrap();
    for refusal in refusals {
        assert!(stderr(&refusal.code(1)).contains("another command is writing"));
    }
    ghostlight_in(folder.path(), "sweep --seeds 0..1 -o @rows.csv")
        .assert()
        .success();
}

#[test]
fn a_table_that_was_cut_off_early_is_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.csv");
    ghostlight_in(folder.path(), &format!("{SWEEP} -o @a.csv"))
        .assert()
        .success();
    let whole = read_to_string(&path).unwrap();
    for kept in [0, 9, whole.find('\n').unwrap() + 1, whole.len() - 5] {
        write(&path, &whole[..kept]).unwrap();
        ghostlight_in(folder.path(), &format!("{SWEEP} --resume -o @a.csv"))
            .assert()
            .success();
        assert_eq!(read_to_string(&path).unwrap(), whole);
    }
}

#[test]
fn a_table_that_a_spreadsheet_saved_reads_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let merged = |name: &str| {
        ghostlight_in(folder.path(), &format!("merge @{name} -o @out-{name}")).assert()
    };
    ghostlight_in(folder.path(), &format!("{SWEEP} -o @a.csv"))
        .assert()
        .success();
    let clean = read_to_string(folder.path().join("a.csv")).unwrap();
    let german = clean
        .replace(',', ";")
        .replace("1.5", "1,5")
        .replace("true", "TRUE");
    let variants = [
        format!("\u{FEFF}{}", german.replace('\n', "\r\n")),
        format!("sep=;\n;;;\n{}\n;;;\n", german.replace('\n', ";;\n")),
        clean.replace("1.5", "\"1,5\"").trim_end().to_owned(),
        clean.replace(',', "\t"),
        format!("Kill range, first try\n\n{german}"),
        clean.repeat(2),
    ];
    for (index, variant) in variants.iter().enumerate() {
        write(folder.path().join(format!("{index}.csv")), variant).unwrap();
        merged(&format!("{index}.csv")).success();
        assert_eq!(
            read_to_string(folder.path().join(format!("out-{index}.csv"))).unwrap(),
            clean,
            "{variant}"
        );
    }
    let last_hash = clean.trim_end().rsplit(',').nth(4).unwrap();
    write(
        folder.path().join("e.csv"),
        clean.replace(last_hash, "1.23457E+15").trim_end(),
    )
    .unwrap();
    assert!(
        stderr(&merged("e.csv").code(1)).contains("a spreadsheet may have read it as a number")
    );
}

#[test]
fn outputs_are_compared_as_files_not_as_spellings() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("ship.ron");
    std::fs::copy("maps/vision-lab.ron", &map).unwrap();
    std::fs::hard_link(&map, folder.path().join("twin.ron")).unwrap();
    std::fs::create_dir(folder.path().join("sub")).unwrap();
    for (arguments, message) in [
        ("run --record o.glr --events ./o.glr", "two outputs"),
        ("run --events o.csv --suspicion sub/../o.csv", "two outputs"),
        (
            "run --map ship.ron --events twin.ron",
            "the file that is being read",
        ),
    ] {
        let said = stderr(
            &ghostlight(arguments)
                .current_dir(folder.path())
                .assert()
                .code(1),
        );
        assert!(said.contains(message), "{said}");
    }
    assert_eq!(read(map).unwrap(), read("maps/vision-lab.ron").unwrap());
}

#[cfg(unix)]
#[test]
fn a_link_to_a_file_that_is_not_there_yet_stays_a_link() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("real")).unwrap();
    std::os::unix::fs::symlink("real/map.json", folder.path().join("link.json")).unwrap();
    std::os::unix::fs::symlink("loop.json", folder.path().join("loop.json")).unwrap();
    ghostlight_in(
        folder.path(),
        "run --events @link.json --suspicion @real/map.json",
    )
    .assert()
    .code(1);
    ghostlight_in(folder.path(), "export -o @link.json")
        .assert()
        .success();
    ghostlight_in(folder.path(), "export -o @loop.json")
        .assert()
        .code(1);
    assert!(
        ["link.json", "loop.json"]
            .iter()
            .all(|name| folder.path().join(name).is_symlink())
    );
    assert!(folder.path().join("real/map.json").is_file());
}

#[test]
fn only_a_picture_that_ghostlight_drew_is_replaced_without_a_backup() {
    let folder = tempfile::tempdir().unwrap();
    let art = include_bytes!("../../docs/your-game.png");
    for (command, name) in [
        ("render --size 64x48 -o @a.png", "a.png"),
        ("render --size 64x48 -o @b.jpg", "b.jpg"),
        ("render --size 64x48 --until 3 -o @c.gif", "c.gif"),
        ("render --size 64x48 --until 3 -o @d.png", "d-0001.png"),
        ("sprites --suit red -o @e.png", "e.png"),
    ] {
        let path = |suffix: &str| folder.path().join(format!("{name}{suffix}"));
        write(path(""), art).unwrap();
        for seed in 1..=2 {
            ghostlight_in(folder.path(), &format!("{command} --seed {seed}"))
                .assert()
                .success();
        }
        assert!(
            read(path(".bak")).unwrap() == art && !path(".bak.1").exists(),
            "{name}"
        );
    }
}

#[test]
fn a_picture_is_what_its_name_says() {
    let folder = tempfile::tempdir().unwrap();
    let render =
        |rest: &str| ghostlight_in(folder.path(), &format!("render --size 64x48 {rest}")).assert();
    render("-o @x.JPG").success();
    render("--until 3 -o @film.jpg").success();
    for name in ["x.JPG", "film-0002.jpg"] {
        assert!(
            read(folder.path().join(name))
                .unwrap()
                .starts_with(&[0xFF, 0xD8, 0xFF])
        );
    }
    assert!(stderr(&render("-o @x.webp").code(1)).contains(".png, .jpg or .gif"));
    write(folder.path().join("notes-0001.png"), "no picture").unwrap();
    render("--until 3 -o @notes.png").code(1);
    assert_eq!(
        read(folder.path().join("notes-0001.png")).unwrap(),
        b"no picture"
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_game_so_far() {
    let folder = tempfile::tempdir().unwrap();
    let [asked, recording] = ["asked", "game.glr"].map(|name| folder.path().join(name));
    let agent = format!("red=read line; touch {}; sleep 600", asked.display());
    let child = start(&[
        "run",
        "--agent",
        &agent,
        "--record",
        recording.to_str().unwrap(),
    ]);
    wait_until(|| asked.exists());
    signal_twice("INT", child.id());
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
    assert!(
        stdout(
            &ghostlight_in(folder.path(), "check @game.glr")
                .assert()
                .success()
        )
        .contains("valid recording")
    );
}
