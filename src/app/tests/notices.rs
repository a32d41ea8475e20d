//! An error stays until it has had its time on screen.

use super::*;

/// Long enough for a notice to slide in.
const FRAMES_TO_APPEAR: usize = 20;

impl User {
    fn get_error(&mut self, text: &str) {
        self.app_mut().feedback.error(text);
    }
}

#[test]
fn an_error_stays_when_other_notices_follow() {
    let mut user = User::paused("watch");
    user.with_file("open a map", Path::new("missing.ron"));
    user.press(Key::L);
    user.wait(FRAMES_TO_APPEAR);
    let error = user.painted_text("missing.ron").unwrap();
    let info = user.painted_text("Mark a range first").unwrap();
    assert!(info.bottom() < error.top() && user.harness.ctx.content_rect().contains_rect(error));

    for _ in 0..6 {
        user.app_mut().feedback.success("Saved something");
    }
    user.wait(FRAMES_TO_APPEAR);
    assert_eq!(user.painted_text("missing.ron"), Some(error));
    assert_eq!(user.app().feedback.notice_count(), 4);
}

#[test]
fn a_repeated_error_shows_once_and_leaves_other_errors_alone() {
    let mut user = User::paused("watch");
    user.get_error("the first error");
    for _ in 0..10 {
        user.get_error("the repeated error");
        user.wait(1);
    }
    assert!(
        user.painted_text("the first error").is_some()
            && user.painted_text("the repeated error").is_some()
    );
    assert_eq!(user.app().feedback.notice_count(), 2);
}

#[test]
fn errors_that_do_not_fit_wait_their_turn() {
    let mut user = User::paused("watch");
    for number in 1..=5 {
        user.get_error(&format!("error number {number}"));
    }
    user.wait(FRAMES_TO_APPEAR);
    assert!(
        user.painted_text("error number 1").is_some()
            && user.painted_text("error number 5").is_none()
    );
    user.wait(12 * 60);
    assert!(
        user.painted_text("error number 1").is_none()
            && user.painted_text("error number 5").is_some()
    );
}

#[test]
fn a_seed_or_a_colour_that_cannot_be_read_is_refused_with_the_reason() {
    let mut user = User::paused("edit");
    user.click_at(crate::geom::pt(22.0, 12.0));
    user.fill("Colour", "teal");
    user.fill("Game seed", "-3");
    user.wait(FRAMES_TO_APPEAR);
    assert!(user.reads("“-3” is no seed") && user.reads("teal"));
    assert!(user.session().seed() == 1 && !user.session().documents().is_map_unsaved());
}
