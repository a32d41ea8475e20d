use std::fs::{read_to_string, write};

use super::*;

#[test]
fn a_sweep_has_a_row_for_each_game_whatever_the_jobs_and_skips_conflicts() {
    let folder = tempfile::tempdir().unwrap();
    let [one, three] = [1, 3].map(|jobs| {
        let arguments = format!(
            "sweep --map vision-lab --vary game.players=4..6:1 --seeds 3..6 --jobs {jobs} -o @rows.csv"
        );
        assert!(
            stderr(&ghostlight_in(folder.path(), &arguments).assert().success())
                .contains("skipped game.players=4")
        );
        read_to_string(folder.path().join("rows.csv")).unwrap()
    });
    assert_eq!(one, three);
    let starts: Vec<&str> = one
        .lines()
        .map(|line| &line[..line.match_indices(',').nth(1).unwrap().0])
        .collect();
    assert_eq!(
        starts,
        [
            "game.players,seed",
            "5,3",
            "5,4",
            "5,5",
            "6,3",
            "6,4",
            "6,5"
        ]
    );
    let alone = printed_json(
        &ghostlight("run --map vision-lab --set game.players=6 --seed 5 --json").assert(),
    );
    assert!(
        one.lines()
            .last()
            .unwrap()
            .contains(alone["hash"].as_str().unwrap())
    );
}

const SWEEP: &str = "sweep --map vision-lab --vary kill.cooldown=10,30";

#[test]
fn parts_merge_and_a_cut_table_resumes_into_the_same_bytes_and_summary() {
    let folder = tempfile::tempdir().unwrap();
    let run =
        |arguments: String| stdout(&ghostlight_in(folder.path(), &arguments).assert().success());
    let read = |name: &str| read_to_string(folder.path().join(name)).unwrap();
    let summary = run(format!("{SWEEP} --seeds 0..6 -o @whole.csv"));
    let whole = read("whole.csv");
    run(format!("{SWEEP} --seeds 0..4 -o @a.csv"));
    run(format!(
        "{SWEEP} --seeds 3..6 --set ghost.tendrils=2 -o @b.csv"
    ));
    write(
        folder.path().join("b.csv"),
        format!("\u{feff}{}", read("b.csv").replace('\n', "\r\n")),
    )
    .unwrap();
    assert_eq!(
        run("merge @b.csv @a.csv -o @merged.csv".to_owned()),
        summary
    );
    assert_eq!(read("merged.csv"), whole);

    write(folder.path().join("cut.csv"), &whole[..whole.len() * 2 / 3]).unwrap();
    for name in ["cut.csv", "a.csv", "missing.csv"] {
        assert_eq!(
            run(format!("{SWEEP} --seeds 0..6 --resume -o @{name}")),
            summary
        );
        assert_eq!(read(name), whole);
    }
}

#[test]
fn resuming_and_merging_refuse_a_mismatch_and_leave_the_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| ghostlight_in(folder.path(), arguments).assert();
    run(&format!("{SWEEP} --seeds 0..2 -o @a.csv")).success();
    run(&format!(
        "{SWEEP} --seeds 2..4 --set kill.range=2 -o @b.csv"
    ))
    .success();
    let before = read_to_string(folder.path().join("a.csv")).unwrap();
    write(
        folder.path().join("c.csv"),
        before.replacen("\n10,", "\n=1+1,", 1),
    )
    .unwrap();
    for (arguments, message) in [
        (
            "merge @a.csv @b.csv -o @a.csv",
            "b.csv:2: the fingerprint does not match: this game was played with other parameters",
        ),
        (
            "merge @c.csv -o @a.csv",
            "c.csv:2: kill.cooldown = =1+1 is not a number",
        ),
        (
            "sweep --vary kill.cooldown=10,30 --seeds 0..4 --resume -o @a.csv",
            "played with another map",
        ),
        (
            "sweep --map vision-lab --seeds 0..4 --resume -o @a.csv",
            "varies kill.cooldown, not nothing",
        ),
        (
            &format!("{SWEEP} --seeds 1..4 --resume -o @a.csv"),
            "that this sweep does not play",
        ),
    ] {
        let said = stderr(&run(arguments).code(1));
        assert!(said.contains(message), "{said}");
        assert_eq!(read_to_string(folder.path().join("a.csv")).unwrap(), before);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_finished_rows() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rows.csv");
    let child = start(&[
        "sweep",
        "--seeds",
        "0..100000000",
        "-o",
        path.to_str().unwrap(),
    ]);
    wait_until(|| read_to_string(&path).is_ok_and(|text| text.lines().count() > 3));
    signal("INT", child.id());
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.code() == Some(130)
            && String::from_utf8_lossy(&output.stderr).contains("--resume")
    );
    let rows = read_to_string(&path).unwrap().lines().count() - 1;
    assert!(
        stdout(
            &ghostlight_in(folder.path(), "merge @rows.csv")
                .assert()
                .success()
        )
        .starts_with(&format!("all games: {rows} games"))
    );
}

#[cfg(unix)]
#[test]
fn output_to_stdout_follows_what_a_redirected_file_holds() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("all.txt");
    let script =
        r#"{ echo before; "$0" sweep --map vision-lab --seeds 0..2 -o /dev/stdout; } > "$1""#;
    Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_ghostlight")])
        .arg(&path)
        .assert()
        .success();
    let text = read_to_string(path).unwrap();
    let starts: Vec<&str> = text.lines().take(5).map(|line| &line[..2]).collect();
    assert_eq!(starts, ["be", "se", "0,", "1,", "al"]);
}

/// The table as rows of cells.
fn cells(table: &str) -> Vec<Vec<String>> {
    table
        .lines()
        .map(|line| line.split(',').map(str::to_owned).collect())
        .collect()
}

fn joined(rows: &[Vec<String>]) -> String {
    rows.iter().map(|row| row.join(",") + "\n").collect()
}

#[test]
fn a_table_whose_columns_and_rows_were_rearranged_merges_and_resumes_with_its_baseline() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| stdout(&ghostlight_in(folder.path(), arguments).assert().success());
    let read = |name: &str| read_to_string(folder.path().join(name)).unwrap();
    let sweep = "sweep --map vision-lab --vary kill.cooldown=20,30,10 --vary kill.range=2";
    let longer = run(&format!("{sweep} --seeds 0..3 -o @longer.csv"));
    let summary = run(&format!("{sweep} --seeds 0..2 -o @clean.csv"));
    assert!(summary.contains("against kill.cooldown=20"));

    let mut rows = cells(&read("clean.csv"));
    rows[1..].sort();
    for (index, row) in rows.iter_mut().enumerate() {
        row[2..].reverse();
        row.insert(
            0,
            if index == 0 {
                String::new()
            } else {
                index.to_string()
            },
        );
        row.push(["my notes", "", "odd"][index.min(2)].to_owned());
    }
    rows[0] = rows[0].iter().map(|name| name.to_uppercase()).collect();
    write(folder.path().join("a.csv"), joined(&rows)).unwrap();
    assert_eq!(run("merge @a.csv -o @merged.csv"), summary);
    assert_eq!(read("merged.csv"), read("clean.csv"));

    for row in &mut rows {
        row.swap(1, 2);
    }
    write(folder.path().join("a.csv"), joined(&rows)).unwrap();
    assert_eq!(run("merge @clean.csv @a.csv"), summary);
    assert_eq!(
        run(&format!("{sweep} --seeds 0..3 --resume -o @a.csv")),
        longer
    );
    assert_eq!(
        [read("a.csv"), read("a.csv.bak")],
        [read("longer.csv"), joined(&rows)]
    );
}

#[test]
fn a_version_1_table_is_not_mixed_with_games_of_other_agents() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| ghostlight_in(folder.path(), arguments).assert();
    let read = |name: &str| read_to_string(folder.path().join(name)).unwrap();
    run(&format!("{SWEEP} --seeds 0..3 -o @whole.csv")).success();
    run(&format!("{SWEEP} --seeds 0..2 -o @a.csv")).success();
    let mut rows = cells(&read("a.csv"));
    for (index, row) in rows.iter_mut().enumerate() {
        row.drain(12..15);
        if index > 0 {
            row[12].replace_range(21.., "711599fe");
        }
    }
    write(folder.path().join("a.csv"), joined(&rows)).unwrap();
    run("merge @a.csv @whole.csv").code(1);
    run("merge @a.csv").success();
    let said = stderr(&run(&format!("{SWEEP} --seeds 0..3 --resume -o @a.csv")).code(1));
    assert!(said.contains("play it again"), "{said}");
    assert_eq!(read("a.csv"), joined(&rows));
}

#[test]
fn a_sweep_plays_the_seed_that_it_is_given() {
    let folder = tempfile::tempdir().unwrap();
    ghostlight_in(folder.path(), "sweep --map vision-lab --seed 7 -o @a.csv")
        .assert()
        .success();
    let rows = cells(&read_to_string(folder.path().join("a.csv")).unwrap());
    assert_eq!(
        rows.iter().map(|row| &row[0]).collect::<Vec<_>>(),
        ["seed", "7"]
    );
    ghostlight_in(folder.path(), "sweep --seed 7 --seeds 0..2 -o @a.csv")
        .assert()
        .code(2);
}
