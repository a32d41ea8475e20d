//! The Ghost lab and the Vision lab.

use super::*;
use crate::app::canvas::CameraMode;
use crate::geom::pt;
use crate::paint::tests::art::knight;

#[test]
fn the_ghost_lab_exports_an_atlas_with_its_json_and_a_gif() {
    let mut user = User::paused("tune");
    user.harness.set_size(vec2(1280.0, 1200.0));
    user.wait(3);
    user.click("The ghost alone");
    user.wait(20);
    user.fill("Length of the loop", "0.5");
    user.fill("Pixels to the size", "40");
    for (button, name) in [("Atlas of Red…", "spook"), ("GIF…", "spook.gif")] {
        user.click(button);
        user.enter(user.path(name).to_str().unwrap());
    }
    let description: serde_json::Value =
        serde_json::from_slice(&std::fs::read(user.path("spook.json")).unwrap()).unwrap();
    assert_eq!(
        (
            description["animations"].as_object().unwrap().len(),
            description["meta"]["image"].as_str()
        ),
        (4, Some("spook.png"))
    );
    assert_eq!(description["pixels_per_size"], 40);
    assert!(user.path("spook.png").is_file());
    let film = std::fs::read(user.path("spook.gif")).unwrap();
    assert!(film.starts_with(b"GIF89a"));
    assert_eq!(
        gif::Decoder::new(&film[..]).unwrap().into_iter().count(),
        10
    );
}

#[test]
fn the_vision_lab_follows_its_eye_and_marks_the_ray_under_the_pointer() {
    let mut user = User::paused("tune");
    user.harness.set_size(vec2(1280.0, 1200.0));
    user.command("tab vision lab");
    user.click("Rays against exact vision");
    user.press(Key::Space);
    user.wait(90);
    user.click_with(PointerButton::Secondary, user.on_canvas(pt(12.0, 25.0)));
    user.drag_between(pt(12.0, 25.0), pt(34.0, 3.5));
    assert!(user.sees("Exact area 78.540") && user.sees("180 rays, 0 of them at corners"));
    user.hover(user.find("4.0° 5.000 nothing").center());
    let ray = user.state().hovered.ray.unwrap();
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
fn a_lab_opens_close_up_until_the_whole_map_is_asked_for() {
    let mut user = User::paused("tune");
    user.wait(60);
    let view = user.canvas().view.unwrap();
    assert!(view.zoom() > 2.0 && view.centre.within(0.1, user.moment().place(PlayerId(0))));
    user.press(Key::Space);
    assert_eq!(user.canvas().camera.mode(), CameraMode::Overview);
    user.command("layout edit");
    assert_eq!(user.canvas().camera.mode(), CameraMode::Overview);
}

#[test]
fn the_vision_lab_shows_both_roles_with_the_lights_out_and_says_what_a_radius_means() {
    let mut user = User::paused("tune");
    user.harness.set_size(vec2(1280.0, 900.0));
    user.command("tab vision lab");
    assert!(
        user.reads("Crew, 5 units") && user.reads("Impostor, 7 units") && !user.sees("Exact area")
    );
    user.click("Lights out");
    user.fill("vision.lights_factor value", "0.5");
    assert!(user.reads("Crew, 1.25 units") && user.reads("Crew, 2.5 units") && user.sees("(was "));
    assert!(user.sees("of a room") && user.sees("of warning") && user.sees("of kills"));

    let bend = user.find("Bend of the fade").center();
    user.drag(bend, bend + vec2(-150.0, -20.0));
    let vision = &user.session().params().vision;
    assert!(
        vision.fade_knee < 0.6 && vision.fade_start == vision.fade_knee && vision.knee_alpha > 0.6,
        "{vision:?}"
    );
}

#[test]
fn a_character_is_dropped_marked_exported_and_kept() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(home.path(), "tune");
    let picture = user.path("knight.png");
    knight(4).save(&picture).unwrap();
    user.harness.set_size(vec2(1280.0, 1100.0));
    user.execute(Command::Open(picture.clone()));
    user.wait(3);
    let marks = |user: &User| user.state().options.art.as_ref().unwrap().marks();
    let before = marks(&user);
    for (handle, by) in [("Hem", vec2(0.0, -28.0)), ("Feet", vec2(14.0, 0.0))] {
        let from = user.find(handle).center() + vec2(if handle == "Hem" { 90.0 } else { 0.0 }, 0.0);
        user.drag(from, from + by);
    }
    let marked = marks(&user);
    assert!(
        marked.hem < before.hem && marked.feet[0] > before.feet[0],
        "{marked:?}"
    );

    user.click("Atlas of your character…");
    user.enter(user.path("atlas.png").to_str().unwrap());
    let atlas = image::open(user.path("atlas.png")).unwrap().into_rgba8();
    assert!(atlas.pixels().any(|pixel| pixel.0 == [250, 220, 60, 255]));

    std::fs::remove_file(picture).unwrap();
    let mut user = user.restart(home.path(), "tune");
    assert_eq!(marks(&user), marked);
    user.command("remove your character");
    assert!(user.state().options.art.is_none());
    user.command("earlier work");
    user.click("Open");
    assert_eq!(marks(&user), marked);
}

#[test]
fn a_picture_with_no_transparency_is_refused_with_the_cause() {
    let mut user = User::paused("tune");
    let picture = user.path("photo.png");
    image::RgbImage::new(20, 20).save(&picture).unwrap();
    let ctx = user.harness.ctx.clone();
    let refusal = user
        .app_mut()
        .execute(&ctx, Command::Open(picture))
        .unwrap_err();
    assert!(refusal.to_string().contains("no transparency") && user.state().options.art.is_none());
}

#[test]
fn a_trail_follows_a_moving_ghost_and_not_one_that_stays() {
    let mut user = User::paused("tune");
    user.command("side by side");
    user.fill("Search tunables", "trail");
    user.click("Pause the preview");
    let mut has_trail = |act: &str| {
        user.click(act);
        let [without, with] = ["0", "1"].map(|seconds| {
            user.fill("ghost.trail value", seconds);
            user.screenshot().region_by_pixels([910, 130], [360, 180])
        });
        with != without
    };
    assert!(has_trail("Drifting") && !has_trail("Hovering"));
}
