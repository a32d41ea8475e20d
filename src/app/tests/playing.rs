//! Playback, the camera, sound, and how the layouts look.

use super::*;
use crate::app::canvas::CameraMode;
use crate::app::shell::sound::{SoundEffect, heard_since, synthesize};
use crate::paint::{Overlay, Viewpoint};

#[test]
fn no_two_shortcuts_clash_and_every_listed_command_has_a_title() {
    let all = shortcuts();
    for (index, later) in all.iter().enumerate() {
        for earlier in &all[..index] {
            let is_hidden = earlier.keys.logical_key == later.keys.logical_key
                && later.keys.modifiers.matches_logically(earlier.keys.modifiers);
            assert!(!is_hidden, "{:?}", later.command);
        }
    }
    let user = User::paused("inspect");
    let state = &user.app().state;
    for command in CommandGroup::all(state).into_iter().flat_map(|group| group.commands) {
        assert_ne!(command.title(state), "", "{command:?}");
    }
}

#[test]
fn speeds_scale_the_ticks_in_a_second() {
    for (words, ticks) in [("1× speed", 60), ("10× speed", 600), ("0.25× speed", 15)] {
        let mut user = User::new("inspect");
        user.command(words);
        let start = user.session().cursor();
        user.wait(60);
        assert!((user.session().cursor().0 - start.0).abs_diff(ticks) <= 1, "{words}");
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
fn no_shortcut_fires_while_typing() {
    let mut user = User::paused("inspect");
    user.click("Search tunables");
    for key in [Key::P, Key::V, Key::Period, Key::Num3, Key::N] {
        user.press(key);
    }
    let state = &user.app().state;
    assert_eq!(
        (state.session.cursor(), state.session.seed(), state.options.selected),
        (Tick(0), 1, Some(PlayerId(0)))
    );
    assert!(!state.options.overlays.has(Overlay::Vision));
    user.fill("Game seed", "18446744073709551615");
    assert_eq!(user.moment().history.seed, u64::MAX);
}

#[test]
fn the_camera_pans_zooms_follows_and_resets() {
    let mut user = User::paused("inspect");
    let mode = |user: &User| user.app().canvas.camera.mode();
    let view = |user: &User| user.app().canvas.view.unwrap();
    let overview = view(&user);
    user.drag(overview.rect.center(), overview.rect.center() + vec2(-60.0, 0.0));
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
    assert_eq!(user.app().state.options.viewpoint, Viewpoint::Player(PlayerId(3)));
    user.click("Minimap view");
    user.wait(120);
    assert!(view(&user).centre.within(0.5, user.session().level().bounds.center()));
    user.press(Key::Space);
    user.wait(120);
    assert_eq!((mode(&user), view(&user)), (CameraMode::Overview, overview));
}

#[test]
fn v_switches_the_debug_overlay_and_remembers_its_parts() {
    let mut user = User::paused("inspect");
    let overlays = |user: &User| user.app().state.options.overlays.iter().count();
    user.press(Key::V);
    user.click("Controls");
    user.click("Pathfinding");
    assert_eq!(overlays(&user), 6);
    user.press(Key::V);
    assert_eq!(overlays(&user), 0);
    user.press(Key::V);
    assert_eq!(overlays(&user), 6);
}

#[test]
fn a_whole_game_makes_its_sounds_and_each_is_well_formed() {
    let mut user = User::paused("inspect");
    user.command("tab intervene");
    user.click("Sabotage reactor");
    user.press(Key::Period);
    assert_eq!(heard_since(&user.app().state.scene().unwrap(), Tick(0)), []);
    user.go_to(Tick(80));
    assert_eq!(heard_since(&user.app().state.scene().unwrap(), Tick(60)), [SoundEffect::Klaxon]);
    user.press(Key::End);
    let heard = heard_since(&user.app().state.scene().unwrap(), Tick(0));
    assert!(
        [SoundEffect::Kill, SoundEffect::Report, SoundEffect::Task]
            .iter()
            .all(|effect| heard.contains(effect)),
        "{heard:?}"
    );
    for effect in [
        SoundEffect::Kill,
        SoundEffect::Report,
        SoundEffect::Klaxon,
        SoundEffect::Door,
        SoundEffect::Vent,
        SoundEffect::Task,
    ] {
        let samples = synthesize(effect);
        let peak = samples.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
        assert!(
            (0.15..1.0).contains(&peak) && samples[0].abs() + samples[samples.len() - 1].abs() < 0.01,
            "{effect:?}: {peak}"
        );
    }
    user.click("Next game");
    assert!(user.session().seed() == 2 && user.session().time().is_playing());
}

#[test]
fn every_tab_draws_at_every_stage_of_a_game_and_at_any_size() {
    let mut user = User::paused("inspect");
    for (tick, size) in
        [(Tick(1), vec2(1280.0, 720.0)), (Tick(3000), vec2(300.0, 200.0)), (Tick::NEVER, vec2(1.0, 1.0))]
    {
        user.harness.set_size(size);
        user.app_mut().state.session.seek(tick);
        for tab in Tab::ALL {
            user.app_mut().dock.reveal(tab);
            user.wait(2);
            assert!(user.app().dock.is_visible(tab));
        }
    }
}

#[test]
fn the_layouts_look_as_they_did() {
    for (layout, tick, light) in
        [("inspect", 2400, false), ("tune", 300, true), ("watch", 420, false), ("edit", 0, true)]
    {
        let mut user = User::paused(layout);
        user.go_to(Tick(tick));
        if light {
            user.command("light theme");
        }
        user.hover(Pos2::ZERO);
        user.wait(120);
        crate::paint::tests::assert_snapshot(layout, &user.screenshot());
    }
}

#[test]
fn the_ship_fills_the_default_layout_and_no_part_of_the_hud_covers_it() {
    for (size, share) in [(vec2(1920.0, 1080.0), 0.4), (vec2(1280.0, 720.0), 1.0 / 3.0)] {
        let folder = tempfile::tempdir().unwrap();
        let mut user = User::with_config(None, UserConfig::at(folder.path()));
        user.harness.set_size(size);
        user.wait(4);
        let view = user.app().canvas.view.unwrap();
        let level = user.session().level();
        let covered = view.screen_rect(level.bounds).area() / (size.x * size.y);
        println!("{size:?}: {covered:.3}");
        assert!(covered >= share, "{covered} of {size:?}");
        for part in crate::paint::hud::HudLayout::new(view.rect, Default::default(), 8).covered() {
            assert!(
                level.floors.iter().all(|floor| !view.screen_rect(floor.bounds).intersects(part)),
                "{part:?}"
            );
        }
    }
}
