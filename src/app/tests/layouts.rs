//! How the layouts look, and how they are kept.

use super::*;
use crate::files;

#[test]
fn every_tab_draws_at_every_stage_of_a_game_and_at_any_size() {
    let mut user = User::paused("inspect");
    for (tick, size) in [
        (Tick(1), vec2(1280.0, 720.0)),
        (Tick(3000), vec2(740.0, 420.0)),
        (Tick::NEVER, vec2(1.0, 1.0)),
    ] {
        user.harness.set_size(size);
        user.state_mut().session.seek(tick);
        for tab in Tab::ALL {
            user.app_mut().workbench.dock.reveal(tab);
            user.wait(2);
            assert!(user.dock().is_visible(tab));
        }
    }
}

#[test]
fn the_layouts_look_as_they_did() {
    for (layout, tick, light) in [
        ("inspect", 2400, false),
        ("tune", 300, true),
        ("watch", 420, false),
        ("edit", 0, true),
    ] {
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
    for (size, share) in [
        (vec2(1920.0, 1080.0), 0.4),
        (vec2(1280.0, 720.0), 1.0 / 3.0),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut user = User::with_config(None, UserConfig::at(folder.path()));
        user.harness.set_size(size);
        user.wait(4);
        let view = user.canvas().view.unwrap();
        let level = user.session().level();
        let covered = view.screen_rect(level.bounds).area() / (size.x * size.y);

        assert!(covered >= share, "{covered} of {size:?}");
        for part in crate::paint::hud::HudLayout::new(view.rect, Default::default(), 8).covered() {
            assert!(
                level
                    .floors
                    .iter()
                    .all(|floor| !view.screen_rect(floor.bounds).intersects(part)),
                "{part:?}"
            );
        }
    }
}

#[test]
fn the_layout_and_settings_return_and_damaged_ones_are_kept_aside() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::with_config(None, UserConfig::at(folder.path()));
    user.click("Watch");
    user.command("tab ghost lab");
    user.command("reduced motion");
    let layout = user.dock().layout();
    let mut again = User::with_config(None, UserConfig::at(folder.path()));
    assert!(again.dock().layout() == layout && again.state().options.reduced_motion);
    again.with_file("save layout", &again.path("mine.ron"));
    again.command("reset the layout");
    assert_eq!(
        again.dock().layout(),
        files::load_layout(Path::new("watch")).ok()
    );
    again.with_file("open a map", &again.path("mine.ron"));
    assert_eq!(again.dock().layout(), layout);

    std::fs::write(folder.path().join("layout.ron"), "(kind: ").unwrap();
    let damaged = User::with_config(None, UserConfig::at(folder.path()));
    assert!(
        damaged.dock().layout() == Some(dock::default_layout())
            && damaged.app().feedback.notice_count() == 1
    );
    assert_eq!(
        std::fs::read_to_string(folder.path().join("layout.ron.old")).unwrap(),
        "(kind: "
    );
}

#[test]
fn a_frozen_layout_opens_whole() {
    let layout = files::load_layout(Path::new("tests/formats/layout-1.ron")).unwrap();
    assert_eq!(dock::Dock::new(&layout).layout(), Some(layout));
}
