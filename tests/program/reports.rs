//! `explain` and `balance`.

use serde_json::Value;

use crate::{ghostlight, ghostlight_in, json_lines, printed_json, stderr, stdout};

#[test]
fn explain_has_a_meeting_for_each_verdict_of_the_events_live_and_from_a_recording() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| stdout(&ghostlight_in(folder.path(), arguments).assert().success());
    run("run --seed 1 --events @events.jsonl --record @game.glr");
    let events = json_lines(&std::fs::read_to_string(folder.path().join("events.jsonl")).unwrap());
    let outcome = |row: &Value| [row["tick"].clone(), row["ejected"].clone()];
    let verdicts: Vec<_> = events
        .iter()
        .filter(|event| event.get("ejected").is_some())
        .map(outcome)
        .collect();
    assert!(!verdicts.is_empty());

    let explained = run("explain --seed 1 --json");
    let meetings: Vec<_> = json_lines(&explained)[0]["meetings"]
        .as_array()
        .unwrap()
        .iter()
        .map(outcome)
        .collect();
    assert_eq!(meetings, verdicts);
    assert_eq!(run("explain --recording @game.glr --json"), explained);
    assert_eq!(
        run("explain --seed 1").matches("\nMeeting ").count(),
        verdicts.len()
    );
}

#[test]
fn balance_gives_the_win_rate_of_its_seeds_and_the_strongest_lever_first() {
    let folder = tempfile::tempdir().unwrap();
    let run = ghostlight_in(folder.path(), "balance --seeds 0..6 --json -o @report.html")
        .assert()
        .success();
    let report = printed_json(&run);
    let has_crew_won = |seed: &u64| {
        printed_json(&ghostlight(&format!("run --seed {seed} --json")).assert())["winner"] == "crew"
    };
    assert_eq!(
        report["crew_wins"],
        (0..6).filter(has_crew_won).count() as f64 / 6.0
    );

    let levers = report["levers"].as_array().unwrap();
    assert!(
        levers
            .iter()
            .all(|lever| ghostlight::Params::keys().any(|key| lever["key"] == key))
    );
    let effects: Vec<f64> = levers
        .iter()
        .map(|lever| lever["effect"].as_f64().unwrap().abs())
        .collect();
    assert!(
        effects.len() > 3 && effects.is_sorted_by(|a, b| a >= b),
        "{effects:?}"
    );

    let page = std::fs::read_to_string(folder.path().join("report.html")).unwrap();
    assert!(page.contains("<svg") && !page.contains("<script") && !page.contains("src="));
}

#[test]
fn balance_refuses_a_target_that_is_no_share() {
    let refusal = stderr(&ghostlight("balance --target 140%").assert().code(2));
    assert!(refusal.contains("like 0.45 or 45%"), "{refusal}");
}

#[test]
fn balance_names_no_winner_of_games_that_timed_out() {
    let arguments = "balance --set game.time_limit=10 --set kill.first_cooldown=60 --seeds 0..6";
    let report = stdout(&ghostlight(arguments).assert().success());
    assert!(
        report.contains("Time runs out in 100.0%") && !report.contains("That favours"),
        "{report}"
    );
    assert!(report.contains("game.time_limit"), "{report}");
}

#[test]
fn explain_and_dataset_find_the_same_statements_false() {
    let folder = tempfile::tempdir().unwrap();
    ghostlight_in(folder.path(), "dataset --seeds 4..8 -o @a.jsonl")
        .assert()
        .success();
    let lines = json_lines(&std::fs::read_to_string(folder.path().join("a.jsonl")).unwrap());
    let mut compared = 0;
    for seed in 4..8 {
        let mut labelled: Vec<&Value> = Vec::new();
        for line in lines
            .iter()
            .filter(|line| line["seed"] == seed && line["truth"] == "false")
        {
            // `explain` lists a claim once for each meeting.
            if !labelled.iter().any(|own| {
                ["meeting", "player", "claim"]
                    .iter()
                    .all(|key| own[key] == line[key])
            }) {
                labelled.push(line);
            }
        }
        let explained =
            printed_json(&ghostlight(&format!("explain --seed {seed} --json")).assert());
        let meetings = explained["meetings"].as_array().unwrap();
        let told = meetings
            .iter()
            .flat_map(|meeting| meeting["false_statements"].as_array().unwrap());
        assert_eq!(
            told.map(|own| [&own["said_at"], &own["speaker"], &own["lie"]])
                .collect::<Vec<_>>(),
            labelled
                .iter()
                .map(|own| [&own["tick"], &own["player"], &own["knew_better"]])
                .collect::<Vec<_>>()
        );
        compared += labelled.len();
    }
    assert!(compared > 0);
}
