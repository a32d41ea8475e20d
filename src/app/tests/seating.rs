//! Agents in other processes.

use super::*;
use crate::remote::tests::DILIGENT;

fn seat(command: &str) -> User {
    let mut user = User::paused("inspect");
    user.command("tab seats");
    user.fill("Command", &command.replace('\n', " "));
    user.click("Seat it and restart");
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
    assert_eq!((user.session().cursor(), user.app().state.options.selected), (Tick(0), Some(PlayerId(2))));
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
