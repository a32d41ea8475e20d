//! Maps that come from other programs, and what goes out to them.

use egui::{OutputCommand, ViewportCommand};

use super::*;
use crate::geom::pt;

#[test]
fn a_tiled_map_is_imported_through_its_table_and_a_picture_is_traced_over() {
    let mut user = User::paused("edit");
    let tmx = user.path("deck.tmx");
    let picture = user.path("plan.png");
    let objects =
        r#"<object name="walls" width="64" height="16"/><object name="wifi" x="99" y="99"/>"#;
    std::fs::write(&tmx, format!(r#"<map orientation="orthogonal" width="20" height="20" tilewidth="16" tileheight="16"><objectgroup>{objects}</objectgroup></map>"#)).unwrap();
    user.with_file("import a map", &tmx);
    user.click("Kind of wifi");
    user.click("task");
    user.click("Import");
    user.wait_until(|user| user.dialog().is_none());
    assert!(
        user.map().tasks[0].name == "wifi"
            && user.session().moment().is_some()
            && user.session().documents().is_map_unsaved()
    );

    image::RgbaImage::from_pixel(8, 8, image::Rgba([255, 0, 255, 255]))
        .save(&picture)
        .unwrap();
    user.with_file("open a map", &picture);
    let at = user.on_canvas(pt(15.2, 5.2));
    let pixel = user.screenshot()[(at.x as usize, at.y as usize)];
    assert!(pixel.r() > pixel.g() + 90, "{pixel:?}");
}

/// Two rooms with a doorway between them, on a layer whose name says nothing.
fn write_tile_map(user: &User) -> PathBuf {
    let is_wall = |x, y| x == 0 || x == 16 || y == 0 || y == 8 || x == 8 && y != 4;
    let cells: Vec<String> = (0..17 * 9)
        .map(|index| u8::from(is_wall(index % 17, index / 17)).to_string())
        .collect();
    image::RgbaImage::from_pixel(16, 16, image::Rgba([255, 0, 255, 255]))
        .save(user.path("brick.png"))
        .unwrap();
    let text = format!(
        r#"<map orientation="orthogonal" width="17" height="9" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16" columns="1"><image source="brick.png"/></tileset>
        <layer name="Bricks"><data encoding="csv">{}</data></layer></map>"#,
        cells.join(",")
    );
    std::fs::write(user.path("hut.tmx"), text).unwrap();
    user.path("hut.tmx")
}

#[test]
fn a_tile_map_is_previewed_and_made_playable_in_one_step_that_can_be_undone() {
    let mut user = User::paused("edit");
    user.with_file("import a map", &write_tile_map(&user));
    user.wait_until(|user| user.sees("walls 0") && user.sees("may be walls or floor: Bricks (54)"));
    user.click("Kind of Bricks");
    user.click("wall");
    user.wait_until(|user| user.sees("rooms 2") && !user.sees("may be walls"));
    user.click("Import");
    user.wait_until(|user| user.dialog().is_none());
    assert!(user.map().rooms.len() == 2 && user.session().moment().is_some());
    let at = user.on_canvas(pt(8.3, 2.3));
    let pixel = user.screenshot()[(at.x as usize, at.y as usize)];
    assert!(
        pixel.r() > pixel.g() + 90,
        "the art is not there: {pixel:?}"
    );

    user.chord(Modifiers::COMMAND, Key::Z);
    assert!(
        user.map().rooms.is_empty() && user.map().tasks.is_empty() && !user.map().walls.is_empty()
    );
    user.command("layout watch");
    user.click("Make playable");
    assert!(user.session().why_waiting().is_none() && user.map().vents.len() == 2);
}

impl User {
    /// Answers the window's request for a picture of itself, as the system would.
    fn give_screenshot(&mut self, words: &str) -> ColorImage {
        self.chord(Modifiers::COMMAND, Key::K);
        self.harness.event(Event::Text(words.to_owned()));
        self.wait(2);
        self.harness.key_down(Key::Enter);
        for _ in 0..10 {
            self.wait(1);
            for command in self
                .harness
                .output()
                .viewport_output
                .values()
                .flat_map(|output| &output.commands)
            {
                if let ViewportCommand::Screenshot(callback) = command {
                    let window = self.screenshot();
                    callback.clone().complete(window.clone().into());
                    self.harness.key_up(Key::Enter);
                    self.wait(1);
                    return window;
                }
            }
        }
        panic!("no picture was asked for");
    }
}

#[test]
fn the_canvas_is_saved_and_copied_as_it_is() {
    let mut user = User::paused("watch");
    let window = user.give_screenshot("save a picture of the canvas");
    user.wait(3);
    user.enter(user.path("shot").to_str().unwrap());
    let saved = image::open(user.path("shot.png")).unwrap().into_rgba8();
    let rect = user.canvas().view.unwrap().rect;
    let canvas = window.region(
        &egui::Rect::from_min_max(rect.min.ceil(), rect.max.floor()),
        None,
    );
    assert!(saved.as_raw() == canvas.as_raw());

    user.give_screenshot("copy a picture of the canvas");
    let copied = &user.harness.output().platform_output.commands;
    assert!(matches!(&copied[..], [OutputCommand::CopyImage(picture)] if *picture == canvas));
}

#[test]
fn a_film_shows_what_the_canvas_does() {
    let mut user = User::paused("watch");
    let film = |user: &mut User, name: &str, camera: Option<&str>| {
        user.command("export a film");
        user.click("PNG frames");
        if let Some(camera) = camera {
            user.click(camera);
        }
        user.click("Export");
        user.enter(user.path(name).to_str().unwrap());
        user.wait_until(|user| user.sees("Saved 1 frames"));
        user.click("Close");
        let frame = image::open(user.path(&format!("{name}-0001.png")))
            .unwrap()
            .into_rgba8();
        frame
            .pixels()
            .filter(|pixel| pixel[0] > 110 && pixel[2] > 110)
            .count()
    };
    user.command("follow red");
    user.wait(60);
    // The Cafeteria's pale floor fills more of a picture that is closer to it.
    assert!(film(&mut user, "near", None) > 2 * film(&mut user, "far", Some("Whole map")));
}

#[test]
fn the_map_and_an_atlas_are_exported() {
    let mut user = User::paused("tune");
    for name in ["map.tmx", "map.svg"] {
        user.with_file("export map", &user.path(name));
    }
    assert!(
        std::fs::read_to_string(user.path("map.tmx"))
            .unwrap()
            .contains(r#"name="Cafeteria" type="room""#)
    );
    assert!(
        std::fs::read_to_string(user.path("map.svg"))
            .unwrap()
            .contains(r#"inkscape:label="Walls""#)
    );
    user.command("tab ghost lab");
    user.harness.get_by_label("Atlas of Red…").click_accesskit();
    user.wait(4);
    user.enter(user.path("atlas").to_str().unwrap());
    assert!(
        std::fs::read_to_string(user.path("atlas.json"))
            .unwrap()
            .contains(r#""name": "atlas-walk""#)
    );
}

#[test]
fn the_export_menu_writes_a_project_with_the_tuning_as_it_is() {
    let mut user = User::paused("tune");
    user.fill("vision.crew_radius value", "6.5");
    user.command("layout inspect");
    for item in ["File", "Export", "For Godot…"] {
        user.click(item);
    }
    user.enter(user.path("my.game").to_str().unwrap());
    let tuning = std::fs::read_to_string(user.path("my.game/ship/tuning.tres")).unwrap();
    assert!(
        tuning.contains("vision_crew_radius = 6.5") && user.path("my.game/project.godot").is_file()
    );
}
