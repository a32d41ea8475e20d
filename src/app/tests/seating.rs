//! Agents in other processes.

use super::*;
use crate::remote::tests::DILIGENT;
use crate::sim::Winner;

fn seat(command: &str) -> User {
    let mut user = User::paused("inspect");
    user.command("tab seats");
    user.fill("Command", &command.replace('\n', " "));

    user.press(Key::P);
    user
}

#[test]
fn the_agent_panel_shows_what_a_process_returned() {
    let mut user = seat(DILIGENT);
    user.wait_until(|user| user.session().cursor() > Tick(0));
    user.press(Key::Home);
    user.command("tab agent");
    user.click("Raw response");
    assert!(user.sees("Answered ") && user.sees(" ms") && user.sees(r#"{"choice":"#));
}

#[test]
fn the_window_shows_who_thinks_and_stays_usable() {
    let mut user = seat("sleep 600");
    user.wait_until(|user| user.sees("Red is thinking"));
    user.press(Key::Num3);
    assert_eq!(
        (user.session().cursor(), user.state().options.selected),
        (Tick(0), Some(PlayerId(2)))
    );
}

#[test]
fn a_failure_pauses_and_offers_a_retry_or_a_built_in_agent() {
    let mut user = seat("echo 'out of ideas' >&2; exit 1");
    for answer in ["Retry", "Seat a built-in agent"] {
        user.wait_until(|user| user.sees("out of ideas"));
        assert!(!user.session().time().is_playing());
        user.click(answer);
    }
    user.wait(30);
    assert!(user.session().cursor() > Tick(20) && user.moment().outside_seats().is_empty());
}

#[test]
fn a_trial_scores_the_agent_as_a_sweep_would_and_opens_its_worst_game_with_no_process() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(home.path(), "study");
    user.command("tab seats");
    let switch = user.path("on");
    std::fs::write(&switch, "").unwrap();
    user.fill(
        "Command",
        &format!(
            "test -e '{}' || exit 1; {}",
            switch.display(),
            DILIGENT.replace('\n', " ")
        ),
    );
    user.fill("Games", "4");
    user.click("Play them");
    user.wait_until(|user| user.sees("of 4 games"));

    let setup = crate::game::Setup {
        lineup: user.session().agent_commands().lineup(),
        ..user.session().setup()
    };
    let lost = (0..4).filter_map(|seed| {
        let mut is_impostor = false;
        let game = crate::game::Setup {
            seed,
            ..setup.clone()
        }
        .play(|game, _| is_impostor = game.world.game_state.impostors().contains(PlayerId(0)))
        .unwrap();
        (game.winner
            != if is_impostor {
                Winner::Impostors
            } else {
                Winner::Crew
            })
        .then_some(game)
    });
    let lost: Vec<_> = lost.collect();
    assert!(user.sees(&format!(
        "Red's side wins {:.1}%",
        25.0 * (4 - lost.len()) as f64
    )));

    std::fs::remove_file(switch).unwrap();
    user.click(&format!("Seed {} ", lost[0].seed));
    assert!(user.session().is_at_end() && user.moment().outside_seats().contains(PlayerId(0)));
    assert_eq!(user.summary(), lost[0]);

    user.click("Play them");
    user.wait_until(|user| user.sees("Seed 0: Red's agent failed"));

    // The results that the second trial replaced come back from their file.
    user.open_earlier_work();
    assert!(user.sees("of 4 games") && user.sees("seated earlier"));
    user.click(&format!("Seed {} ", lost[0].seed));
    assert_eq!(user.summary(), lost[0]);
}

#[test]
fn a_trial_stops_its_agent_when_other_work_is_opened_though_its_tab_is_hidden() {
    let mut user = User::paused("study");
    user.command("tab seats");
    let pids = user.path("pids");
    user.fill(
        "Command",
        &format!("echo $$ >>'{}'; exec sleep 1000", pids.display()),
    );
    let started = || std::fs::read_to_string(&pids).unwrap_or_default();
    let before = started().lines().count();
    user.click("Play them");
    user.wait_until(|_| started().lines().count() > before);
    user.command("layout tune");
    user.command("start afresh");
    let is_alive = |pid: &str| {
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -0 {pid}")])
            .output()
            .unwrap()
            .status
            .success()
    };
    user.wait_until(|_| !started().lines().any(is_alive));
}
