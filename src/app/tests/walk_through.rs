//! The manual's walk-through tells of one game, which has to go as it says.

use super::*;
use crate::files::link::Link;

/// Five seconds before the kill that gets Green ejected.
fn before_the_kill() -> User {
    let link = "#seed=102&tick=6300&set=agents.impostors=framer";
    assert!(include_str!("../../../docs/walk-through.md").contains(link));
    let mut user = User::paused("inspect");
    user.harness.set_size(vec2(1920.0, 1080.0));
    user.app_mut()
        .open_link(&Link::parse(link).unwrap())
        .unwrap();
    user.wait_until(|user| user.session().cursor() == Tick(6300));
    user.command("tab meeting");
    assert!(user.sees("misled by Pink's lies") && user.sees("the vote flips"));
    user.click("Pink kills White");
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
    assert!(user.sees("Ejected: Pink (impostor)") && user.sees("Ejected: Green (crew)"));
    assert!(user.sees("First different decision: Pink") && !user.sees("First different statement"));
}

#[test]
fn a_change_that_only_alters_what_is_said_is_shown_as_that() {
    let mut user = before_the_kill();
    user.go_to(Tick(3605));
    user.fill("vision.crew_radius value", "9");
    compare(&mut user);
    assert!(user.sees("No goal or vote differs") && user.sees("I saw White in Reactor"));
    user.click("First different statement");
    assert!(user.moment().game_state.meeting.is_some());
}
