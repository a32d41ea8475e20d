//! Playing, pausing and stepping.

use super::*;

#[test]
fn speeds_scale_the_ticks_in_a_second() {
    for (words, ticks) in [("1× speed", 60), ("10× speed", 600), ("0.25× speed", 15)] {
        let mut user = User::new("inspect");
        user.command(words);
        let start = user.session().cursor();
        user.wait(60);
        assert!(
            (user.session().cursor().0 - start.0).abs_diff(ticks) <= 1,
            "{words}"
        );
    }
}

#[test]
fn a_paused_untouched_window_asks_for_no_repaint() {
    for layout in ["inspect", "watch", "edit"] {
        let mut user = User::paused(layout);
        user.press(Key::V);
        user.wait(90);
        assert!(
            !user.harness.ctx.has_requested_repaint(),
            "{layout}: {:?}",
            user.harness.ctx.repaint_causes()
        );
    }
}

#[test]
fn stepping_back_draws_what_stepping_forward_drew() {
    let mut user = User::paused("watch");
    user.go_to(Tick(1500));
    user.wait(120);
    let forward = user.screenshot();
    user.press(Key::PageDown);
    user.press(Key::PageUp);
    user.wait(120);
    let below_the_timeline = |image: &ColorImage| image.pixels[1280 * 70..].to_vec();
    assert!(below_the_timeline(&user.screenshot()) == below_the_timeline(&forward));
}

#[test]
fn the_end_screen_leads_to_the_next_game() {
    let mut user = User::paused("inspect");
    user.press(Key::End);
    user.click("Next game");
    assert!(user.session().seed() == 2 && user.session().time().is_playing());
}
