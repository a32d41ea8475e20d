//! A map's file that names its preset and its reference picture.

use super::*;
use crate::files::Companions;

fn picture_corner(user: &User) -> Option<Point> {
    Some(user.app().workbench.panels.editor.picture()?.spot().corner)
}

#[test]
fn a_map_brings_back_the_tuning_and_the_picture_that_it_was_saved_with() {
    let mut user = User::paused("tune");
    user.fill("vision.crew_radius value", "8");
    user.harness.set_size(vec2(1280.0, 1100.0));
    user.command("layout edit");
    user.execute(Command::Open("tests/formats/map-2.png".into()));
    user.wait(3);
    user.fill("Picture left", "3");
    let map = user.path("ship.ron");
    std::fs::write(user.path("ship.preset.ron"), "someone else's").unwrap();
    user.with_file("with its preset and picture", &map);
    assert_eq!(
        std::fs::read(user.path("ship.preset.ron")).unwrap(),
        b"someone else's"
    );
    let unsaved = user.app().workbench.work().unsaved();
    assert!(
        unsaved
            .iter()
            .all(|piece| matches!(piece, crate::app::session::Piece::Game(_)))
    );

    // A plain save keeps the names, also into another folder, and moves the picture.
    user.fill("Picture left", "4");
    std::fs::create_dir(user.path("copy")).unwrap();
    user.with_file("save map as", &user.path("copy/ship.json"));
    for (name, left) in [("ship.ron", 3.0), ("copy/ship.json", 4.0)] {
        let mut fresh = User::paused("edit");
        fresh.with_file("open a map", &user.path(name));
        assert_eq!(fresh.moment().rules.vision.crew_radius, 8.0);
        assert_eq!(
            (picture_corner(&fresh).unwrap().x, fresh.titles().len()),
            (left, 1)
        );
    }
}

#[test]
fn a_map_opens_without_the_files_that_it_names_and_says_so() {
    let mut user = User::paused("edit");
    let map = user.path("shed.ron");
    std::fs::copy("tests/formats/map-2.ron", &map).unwrap();
    user.with_file("open a map", &map);
    user.wait(20);
    assert!(
        user.map().name == "Shed"
            && user.reads("the preset that it names")
            && user.reads("the picture that it names")
    );
    user.command("save map");
    assert_eq!(
        Companions::of(&map),
        Companions::of(Path::new("tests/formats/map-2.ron"))
    );

    user.with_file("open a map", Path::new("tests/formats/map-2.ron"));
    assert_eq!(picture_corner(&user), Some(crate::geom::pt(1.0, 2.0)));
    assert_eq!(user.session().documents().preset_name(), "preset-1.ron");
}
