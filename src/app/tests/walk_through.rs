//! The manual's walk-through tells of one game, which has to go as it says.

use super::*;
use crate::files::link::Link;

/// Five seconds before the kill that gets Green ejected.
fn before_the_kill() -> User {
    let link = "#seed=113&tick=2760&set=agents.impostors=framer";
    assert!(include_str!("../../../docs/walk-through.md").contains(link));
    let mut user = User::paused("inspect");
    user.harness.set_size(vec2(1920.0, 1080.0));
    user.app_mut()
        .open_link(&Link::parse(link).unwrap())
        .unwrap();
    user.wait_until(|user| user.session().cursor() == Tick(2760));
    user.command("tab meeting");
    assert!(user.sees("misled by Red's lies") && user.sees("the vote flips"));
    user.scroll_and_click("Red kills Orange");
    user.press(Key::PageUp);
    user
}

fn compare(user: &mut User) {
    user.command("layout rewind");
    user.press(Key::C);
    user.wait_until(|user| user.sees("This: The") && user.sees("Other: The"));
}

#[test]
fn a_shorter_kill_range_turns_the_game() {
    let mut user = before_the_kill();
    user.fill("Search tunables", "kill range");
    user.fill("kill.range value", "0.5");
    compare(&mut user);
    assert!(user.sees("This: The crew wins") && user.sees("Other: The impostors win"));
    assert!(user.sees("Ejected: Red (impostor)") && user.sees("Ejected: Green (crew)"));
    assert!(user.sees("First different decision: Red") && !user.sees("First different statement"));
}

#[test]
fn a_change_that_only_alters_what_is_said_is_shown_as_that() {
    let mut user = before_the_kill();
    user.go_to(Tick(1675));
    user.fill("Search tunables", "vote threshold");
    user.fill("agents.vote_threshold value", "0.7");
    compare(&mut user);
    assert!(user.sees("No goal or vote differs") && user.sees("I think it is Green"));
    user.click("First different statement");
    assert!(user.moment().game_state.meeting.is_some());
}
