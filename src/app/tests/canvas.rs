//! The camera and the overlays.

use super::*;
use crate::app::canvas::CameraMode;
use crate::paint::Viewpoint;

#[test]
fn the_camera_pans_zooms_follows_and_resets() {
    let mut user = User::paused("inspect");
    let mode = |user: &User| user.canvas().camera.mode();
    let view = |user: &User| user.canvas().view.unwrap();
    let overview = view(&user);
    user.drag(
        overview.rect.center(),
        overview.rect.center() + vec2(-60.0, 0.0),
    );
    assert!(mode(&user) == CameraMode::Free && view(&user).centre.x > overview.centre.x + 3.0);
    for _ in 0..12 {
        user.press(Key::Plus);
    }
    user.press(Key::Num3);
    user.wait(120);
    assert_eq!(
        (mode(&user), view(&user).zoom(), view(&user).centre),
        (CameraMode::Following, 3.0, user.moment().place(PlayerId(2)))
    );
    user.click_at(user.moment().place(PlayerId(3)));
    user.press(Key::E);
    assert_eq!(
        user.state().options.viewpoint,
        Viewpoint::Player(PlayerId(3))
    );
    user.click("Minimap view");
    user.wait(120);
    assert!(
        view(&user)
            .centre
            .within(0.5, user.session().level().bounds.center())
    );
    user.press(Key::Space);
    user.wait(120);
    assert_eq!((mode(&user), view(&user)), (CameraMode::Overview, overview));
}

#[test]
fn the_camera_goes_to_a_meeting_unless_a_heat_map_is_being_read() {
    let mut user = User::paused("inspect");
    let mode = |user: &User| user.canvas().camera.mode();
    user.harness.set_size(vec2(1920.0, 1080.0));
    user.command("tab intervene");
    user.click("Call a meeting");
    assert_eq!(mode(&user), CameraMode::Meeting);
    user.command("is it fair");
    user.wait_until(|user| user.sees("The crew wins"));
    user.wait(3);
    assert!(user.moment().game_state.meeting.is_some());
    assert_eq!(mode(&user), CameraMode::Overview);
}

#[test]
fn v_switches_the_debug_overlay_and_remembers_its_parts() {
    let mut user = User::paused("inspect");
    let overlays = |user: &User| user.state().options.overlays.iter().count();
    user.press(Key::V);
    user.click("Controls");
    user.click("Pathfinding");
    assert_eq!(overlays(&user), 6);
    user.press(Key::V);
    assert_eq!(overlays(&user), 0);
    user.press(Key::V);
    assert_eq!(overlays(&user), 6);
}
