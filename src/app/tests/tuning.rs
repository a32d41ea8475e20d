//! The sliders.

use super::*;
use crate::geom::pt;
use crate::params::{Params, TUNABLES};
use crate::sim::EventKind;

impl User {
    fn edits(&self) -> usize {
        self.moment()
            .history
            .events()
            .iter()
            .filter(|event| matches!(event.kind, EventKind::Edit { .. }))
            .count()
    }

    pub(super) fn slide(&mut self, key: &str, share: f32) {
        let slider = self.find(key);
        self.drag(slider.center(), slider.lerp_inside(vec2(share, 0.5)));
    }

    /// The size on screen of the largest vision outline of the crew's first player.
    fn crew_polygon(&self) -> f32 {
        let game_state = self.moment().game_state;
        let ink = crate::paint::color::player_on(
            crate::sim::Roster::COLORS,
            (game_state.living() - game_state.impostors())
                .iter()
                .next()
                .unwrap(),
            true,
        );
        let outlines =
            self.harness
                .output()
                .shapes
                .iter()
                .filter_map(|clipped| match &clipped.shape {
                    egui::Shape::Path(path)
                        if path.closed
                            && path.stroke.color == egui::epaint::ColorMode::Solid(ink) =>
                    {
                        Some(path.visual_bounding_rect().area())
                    }
                    _ => None,
                });
        outlines.fold(0.0, f32::max)
    }
}

#[test]
fn dragging_a_slider_takes_the_keyboard_from_the_search_field() {
    let mut user = User::paused("tune");
    user.click("Search tunables");
    user.slide("vision.crew_radius", 0.3);
    user.press(Key::Period);
    assert_eq!(user.session().cursor(), Tick(1));
}

#[test]
fn pause_step_tune_move_a_wall_save_and_load_in_a_fresh_window() {
    let mut user = User::new("inspect");
    user.wait(20);
    user.click("Pause");
    let paused = user.session().cursor();
    assert!(paused > Tick(10));
    user.press(Key::Period);
    user.press(Key::Period);
    user.click("Step back");
    assert_eq!(user.session().cursor(), paused.plus(1));

    user.click("Controls");
    user.click("Vision cones");
    let before = user.crew_polygon();
    user.slide("vision.crew_radius", 0.3);
    let radius = user.session().params().vision.crew_radius;
    assert!(
        radius > 7.0 && before > 0.0 && user.crew_polygon() > before * 1.5,
        "{radius}: {before} to {}",
        user.crew_polygon()
    );
    assert_eq!(
        (
            user.session().cursor(),
            user.moment().rules.vision.crew_radius,
            user.edits()
        ),
        (paused.plus(1), radius, 1)
    );

    user.command("layout edit");
    let sees_across = |user: &User| {
        user.moment()
            .level
            .sight
            .sees(pt(25.5, 19.0), pt(25.5, 23.0), &Default::default())
    };
    assert!(sees_across(&user));
    user.drag_between(pt(24.2, 21.0), pt(26.0, 21.0));
    assert!(!sees_across(&user) && user.edits() == 2);

    let preset = user.path("mine.ron");
    user.with_file("save preset as", &preset);
    let mut fresh = User::paused("inspect");
    fresh.with_file("open a map", &preset);
    assert_eq!(
        (
            fresh.session().params(),
            fresh.moment().rules.vision.crew_radius
        ),
        (user.session().params(), radius)
    );
}

#[test]
fn looks_keep_the_future_rules_replace_it_and_setup_values_restart() {
    let mut user = User::paused("tune");
    user.go_to(Tick(500));
    user.go_to(Tick(200));
    user.slide("vision.fade_start", 0.1);
    assert_eq!((user.moment().history.last(), user.edits()), (Tick(500), 0));
    user.fill("vision.impostor_radius value", "12.25");
    assert_eq!(
        (
            user.moment().history.last(),
            user.moment().rules.vision.impostor_radius
        ),
        (Tick(200), 12.25)
    );
    user.fill("Search tunables", "game.players");
    user.slide("game.players", 0.0);
    assert_eq!(
        (
            user.session().cursor(),
            user.moment().game_state.players.len()
        ),
        (Tick(0), 5)
    );
}

#[test]
fn one_drag_is_one_undo_step_and_resets_work() {
    let mut user = User::paused("tune");
    user.slide("vision.crew_radius", 0.9);
    let tuned = user.session().params().clone();
    user.slide("vision.knee_alpha", 0.9);
    user.chord(Modifiers::COMMAND, Key::Z);
    assert_eq!(*user.session().params(), tuned);
    user.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    user.click("Reset vision.crew_radius");
    assert_eq!(
        user.session()
            .params()
            .differences(&Params::default())
            .map(|tunable| tunable.key)
            .collect::<Vec<_>>(),
        ["vision.knee_alpha"]
    );
    user.click("Reset all tunables");
    user.click("Discard");
    assert_eq!(*user.session().params(), Params::default());
}

#[test]
fn every_tunable_has_a_control_that_search_finds_and_drawing_leaves_alone() {
    let mut user = User::paused("tune");
    user.harness.set_size(vec2(1280.0, 900.0));
    for group in TUNABLES.chunk_by(|a, b| a.group == b.group) {
        user.fill(
            "Search tunables",
            &format!("{}.", group[0].key.split('.').next().unwrap()),
        );
        assert!(
            group.iter().all(|tunable| user.sees(tunable.key)),
            "{}",
            group[0].group
        );
    }
    assert_eq!(*user.session().params(), Params::default());
}

#[test]
fn a_vision_slider_shows_its_old_value_and_the_sabotage_that_scales_it() {
    let mut user = User::paused("inspect");
    user.hover(user.find("vision.crew_radius").center());
    assert!(user.reads("Crew radius: 5 units") && !user.reads("Before:"));
    user.slide("vision.crew_radius", 0.4);
    assert!(user.reads("Before: 5 units") && !user.reads("sabotaged"));
    user.command("tab intervene");
    user.click("Sabotage lights");
    user.command("tab tuning");
    assert!(!user.reads("Before:"));
    user.hover(user.find("vision.crew_radius").center());
    assert!(user.reads("The lights are sabotaged"));
}

#[test]
fn tuning_offers_the_first_ghost_while_there_is_none() {
    let mut user = User::paused("tune");
    user.click("Go to the first ghost");
    let ghosts = user.moment().game_state.everyone() - user.moment().game_state.living();
    assert_eq!(
        ghosts.iter().collect::<Vec<_>>(),
        [user.state().options.selected.unwrap()]
    );
    assert!(!user.sees("Go to the first ghost"));
    user.wait(60);
    let ghost = user.moment().place(user.state().options.selected.unwrap());
    let view = user.canvas().view.unwrap();
    assert!(view.zoom() == 3.0 && view.centre.within(0.5, ghost));
    assert!(
        user.moment()
            .game_state
            .bodies
            .iter()
            .all(|body| !body.at.within(3.0, ghost))
    );
}

#[test]
fn a_tap_that_ends_within_its_frame_moves_a_slider() {
    let mut user = User::paused("tune");
    let pos = user.find("vision.crew_radius").lerp_inside(vec2(0.9, 0.5));
    let button = |pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    user.harness
        .input_mut()
        .events
        .extend([Event::PointerMoved(pos), button(true), button(false)]);
    user.wait(4);
    assert!(user.session().params().vision.crew_radius > 15.0);
    assert!(!user.harness.ctx.input(|input| input.pointer.any_down()));
}

#[test]
fn a_slider_in_the_past_changes_one_value_and_the_fork_takes_the_whole_tuning() {
    let mut user = User::paused("tune");
    user.go_to(Tick(400));
    user.fill("Search tunables", "kill.");
    for (key, value) in [("kill.range value", "2"), ("kill.cooldown value", "40")] {
        user.fill(key, value);
    }
    let mut wanted = user.session().params().clone();
    user.press(Key::PageUp);
    assert!(user.sees("Kill cooldown is 18 at this tick") && user.sees("2 marked values differ"));
    user.fill("Search tunables", "radius");
    user.slide("vision.crew_radius", 0.4);
    wanted.vision.crew_radius = user.session().params().vision.crew_radius;
    assert!(
        wanted.vision.crew_radius > 5.0
            && *user.session().params() == wanted
            && *user.moment().rules == wanted
    );
    assert!(user.titles().len() == 2 && !user.sees("marked value"));
    user.fill("vision.crew_radius value", "7");
    assert_eq!(
        user.titles()[1],
        "0:01.6: vision.crew_radius = 7 and 2 more"
    );
}

#[test]
fn a_game_with_other_setup_values_keeps_them_when_a_rule_changes() {
    let mut user = User::paused("tune");
    let mut params = Params::default();
    params.game.players = 12;
    user.execute(Command::OpenGame {
        params: params.into(),
        seed: 4,
        tick: Tick(100),
    });
    user.execute(Command::Select(PlayerId(11)));
    user.fill("vision.crew_radius value", "8");
    let rules = user.moment().rules;
    assert_eq!(
        (
            rules.game.players,
            rules.vision.crew_radius,
            user.session().params().game.players
        ),
        (12, 8.0, 8)
    );
    assert_eq!(user.state().options.selected, Some(PlayerId(11)));
    user.with_file("save recording", &user.path("game.glr"));
    crate::files::load_recording(&user.path("game.glr")).unwrap();
}

#[test]
fn search_knows_plurals_and_everyday_words() {
    let mut user = User::paused("tune");
    for (typed, key) in [
        ("opaque", "ghost.base_alpha"),
        ("Transparent", "ghost.base_alpha"),
        ("tails", "ghost.tendrils"),
        ("color", "ghost.tint"),
    ] {
        user.fill("Search tunables", typed);
        assert!(user.sees(key) && !user.sees("kill.range"), "{typed}");
    }
    user.fill("ghost.tint value", "8cf");
    assert_eq!(
        user.session().params().get("ghost.tint"),
        Ok("#88CCFF".into())
    );
}

#[test]
fn the_tab_key_scrolls_the_list_to_each_control() {
    let mut user = User::paused("tune");
    user.click("vision.crew_radius value");
    let mut has_reached_the_last = false;
    for _ in 0..70 {
        user.press(Key::Tab);
        let focused = user
            .harness
            .query_all_by(|node| node.is_focused())
            .last()
            .unwrap();
        let focused = focused.rect();
        assert!(focused.bottom() <= 720.0, "{focused}");
        has_reached_the_last |=
            user.sees("ghost.speed value") && user.find("ghost.speed value") == focused;
    }
    assert!(has_reached_the_last);
}

#[test]
fn a_reset_that_another_value_blocks_says_so_and_changes_nothing() {
    let mut user = User::paused("tune");
    user.fill("vision.fade_start value", "0.2");
    user.fill("vision.fade_knee value", "0.3");
    user.click("Reset vision.fade_start");
    user.wait(20);
    assert!(user.reads("Fade bends at”") && user.session().params().vision.fade_start == 0.2);
}

#[test]
fn saving_with_nothing_changed_offers_what_is_in_view() {
    for (layout, title) in [("tune", "Save preset as"), ("edit", "Save map as")] {
        let mut user = User::paused(layout);
        user.chord(Modifiers::COMMAND, Key::S);
        assert!(user.sees(title), "{layout}");
    }
}
