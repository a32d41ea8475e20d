//! The sliders, and the labs.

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

    fn slide(&mut self, key: &str, share: f32) {
        let slider = self.find(key);
        self.drag(slider.center(), slider.lerp_inside(vec2(share, 0.5)));
    }

    /// The size on screen of the largest vision outline of the crew's first player.
    fn crew_polygon(&self) -> f32 {
        let game_state = self.moment().game_state;
        let ink = crate::paint::color::player_on(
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
fn the_ghost_lab_exports_a_sheet_with_its_json_and_a_gif() {
    let mut user = User::paused("tune");
    user.harness.set_size(vec2(1280.0, 1100.0));
    user.wait(3);
    user.click("The ghost alone");
    user.wait(20);
    user.fill("Length of the loop", "0.5");
    user.fill("Pixels to the size", "40");
    for (button, name) in [("Sprite sheet…", "spook"), ("GIF…", "spook.gif")] {
        user.click(button);
        user.enter(user.path(name).to_str().unwrap());
    }
    let description: serde_json::Value =
        serde_json::from_slice(&std::fs::read(user.path("spook.json")).unwrap()).unwrap();
    assert_eq!(
        (
            description["frames"].as_array().unwrap().len(),
            description["image"].as_str()
        ),
        (10, Some("spook.png"))
    );
    assert_eq!(description["pixels_per_size"], 40);
    assert!(
        user.path("spook.png").is_file()
            && std::fs::read(user.path("spook.gif"))
                .unwrap()
                .starts_with(b"GIF89a")
    );
}

#[test]
fn the_vision_lab_follows_its_eye_and_marks_the_ray_under_the_pointer() {
    let mut user = User::paused("tune");
    user.command("tab vision lab");
    user.click_with(PointerButton::Secondary, user.on_canvas(pt(12.0, 25.0)));
    user.drag_between(pt(12.0, 25.0), pt(34.0, 3.5));
    assert!(user.sees("Exact area 78.540") && user.sees("180 rays, 0 of them at corners"));
    user.hover(user.find("4.0° 5.000 nothing").center());
    let ray = user.app().state.hovered.ray.unwrap();
    assert!(((ray.b - ray.a).angle().to_degrees() - 4.0).abs() < 1e-6);
}

#[test]
fn a_plot_names_a_mark_between_whole_numbers() {
    let mut user = User::paused("tune");
    user.harness.set_size(vec2(1280.0, 1200.0));
    user.command("tab vision lab");
    let fade = user.find("Fade, by share of the radius");
    let axis = egui::Rect::from_min_size(fade.left_bottom(), vec2(40.0, 105.0));
    let labels = user
        .harness
        .output()
        .shapes
        .iter()
        .filter_map(|clipped| match &clipped.shape {
            egui::Shape::Text(text) if axis.contains(text.pos) => Some(text.galley.text()),
            _ => None,
        });
    assert!(labels.collect::<Vec<_>>().contains(&"0.5"));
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
        [user.app().state.options.selected.unwrap()]
    );
    assert!(!user.sees("Go to the first ghost"));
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
    assert!(user.sees("Cooldown is 18 at this tick") && user.sees("2 marked values differ"));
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
    assert_eq!(user.app().state.options.selected, Some(PlayerId(11)));
    user.with_file("save recording", &user.path("game.glr"));
    crate::files::load_recording(&user.path("game.glr")).unwrap();
}
