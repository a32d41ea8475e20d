//! Opening and saving files loses nothing.

use super::*;
use crate::files;
use crate::geom::pt;

impl User {
    pub(super) fn scribble(&mut self) {
        self.draw("Wall", pt(28.0, 11.0), pt(31.0, 11.0));
    }
}

#[test]
fn where_nothing_can_be_kept_whatever_would_lose_unsaved_work_asks_first() {
    let mut user = User::paused("edit");
    user.scribble();
    let edited = user.map().clone();
    let ways: [&dyn Fn(&mut User); 5] = [
        &|user| user.command("new map"),
        &|user| user.command("map vision lab"),
        &|user| user.with_file("open a map", Path::new("tests/formats/map-1.ron")),
        &|user| user.with_file("import a map", Path::new("tests/formats/traced.json")),
        &|user| {
            user.harness
                .input_mut()
                .viewports
                .entry(egui::ViewportId::ROOT)
                .or_default()
                .events
                .push(egui::ViewportEvent::Close);
            user.wait(1);
            for viewport in user.harness.input_mut().viewports.values_mut() {
                viewport.events.clear();
            }
            user.wait(3);
        },
    ];
    for way in ways {
        way(&mut user);
        assert!(user.sees("Save your work first?"));
        user.click("Cancel");
        assert!(*user.map() == edited && !user.app().may_close);
    }
    user.command("new map");
    user.click("Save the map The Skeld");
    user.enter(user.path("no such folder/kept.ron").to_str().unwrap());
    assert_eq!(*user.map(), edited);
    user.command("new map");
    user.click("Save the map The Skeld");
    user.enter(user.path("kept.ron").to_str().unwrap());
    assert!(user.sees("Save the game") && !user.sees("Save the map"));
    user.click("Discard");
    assert!(
        user.map().rooms.is_empty()
            && *files::load_map(&user.path("kept.ron")).unwrap().map == edited
    );
}

#[test]
fn a_reference_picture_that_cannot_be_kept_is_saved_beside_the_map() {
    let mut user = User::paused("edit");
    user.execute(Command::Open("tests/formats/map-2.png".into()));
    user.wait(3);
    user.chord(Modifiers::COMMAND, Key::Q);
    user.click("Save the reference picture");
    user.enter(user.path("ship.ron").to_str().unwrap());
    assert!(user.app().may_close && user.path("ship.picture.png").is_file());
}

#[test]
fn quitting_asks_about_a_changed_preset_too() {
    let mut user = User::paused("tune");
    user.with_file("save preset as", &user.path("mine.ron"));
    user.fill("ghost.size value", "2");
    user.chord(Modifiers::COMMAND, Key::Q);
    assert!(user.sees("Save your work first?") && !user.app().may_close);
    user.click("Save your tuning");
    assert!(
        user.app().may_close
            && files::load_preset(&user.path("mine.ron"))
                .unwrap()
                .ghost
                .size
                == 2.0
    );
}

#[test]
fn a_failed_load_leaves_the_open_work_alone() {
    let mut user = User::paused("edit");
    std::fs::write(
        user.path("bad.ron"),
        "(kind: \"map\", version: 1, rooms: [(",
    )
    .unwrap();
    user.with_file("open a map", &user.path("bad.ron"));
    assert!(user.map().name == "The Skeld" && user.app().feedback.notice_count() == 1);
}

#[test]
fn a_file_changed_on_disk_reloads_or_asks_if_there_are_unsaved_edits() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(home.path(), "edit");
    let map = user.path("ship.ron");
    let preset = user.path("mine.ron");
    user.with_file("save map as", &map);
    user.with_file("save preset as", &preset);
    let rewrite = |path: &Path, from: &str, to: &str| {
        std::fs::write(
            path,
            std::fs::read_to_string(path).unwrap().replace(from, to),
        )
        .unwrap()
    };
    rewrite(&preset, "\"ghost.tendrils\": 4", "\"ghost.tendrils\": 6");
    user.wait_until(|user| user.session().params().ghost.tendrils == 6);
    rewrite(&map, "The Skeld", "Second");
    user.wait_until(|user| user.map().name == "Second");
    assert!(!user.session().documents().is_map_unsaved());

    user.scribble();
    rewrite(&map, "Second", "Third");
    user.wait_until(|user| user.sees("Reload the file?"));
    user.click("Keep my edits");
    assert!(user.map().name == "Second" && user.session().documents().is_map_unsaved());
    rewrite(&map, "Third", "Fourth");
    user.wait_until(|user| user.sees("Reload the file?"));
    user.click("Reload");
    assert!(user.map().name == "Fourth" && !user.session().documents().is_map_unsaved());
    assert_eq!(
        user.app().keeper.earlier_work()[0].workspace.map_name,
        "Second"
    );
}

#[test]
fn a_save_that_fails_loses_neither_the_old_file_nor_the_open_work() {
    let mut user = User::paused("edit");
    let path = user.path("ship.ron");
    user.with_file("save map as", &path);
    let old = std::fs::read(&path).unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    user.scribble();
    user.chord(Modifiers::COMMAND, Key::S);
    assert!(user.session().documents().is_map_unsaved() && std::fs::read(&path).unwrap() == old);
}

#[test]
fn the_map_stays_as_it_is_in_another_branch_until_that_ones_is_asked_for() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(home.path(), "edit");
    let original = user.map().clone();
    for tick in [60, 30] {
        user.go_to(Tick(tick));
    }
    user.scribble();
    let edited = user.map().clone();
    user.command("tab branches");
    user.click("Switch to Seed 1");
    assert!(*user.map() == edited && *user.moment().level.map == original);
    user.click("Use this game's map");
    assert!(*user.map() == original && user.titles().len() == 2);
    user.chord(Modifiers::COMMAND, Key::Z);
    assert!(*user.map() == edited);
}

#[test]
fn undo_brings_back_the_sliders_that_a_recording_replaced() {
    let mut user = User::paused("tune");
    user.fill("ghost.size value", "2");
    user.with_file("open a map", Path::new("tests/formats/recording-1.glr"));
    user.click("Discard");
    assert_ne!(user.session().params().ghost.size, 2.0);
    user.chord(Modifiers::COMMAND, Key::Z);
    assert_eq!(user.session().params().ghost.size, 2.0);
}

#[test]
fn a_dropped_map_opens_and_is_then_among_the_recent_files() {
    #[derive(Debug)]
    struct Dropped(PathBuf);
    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &Path {
            &self.0
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            std::fs::read(&self.0).map_err(|error| error.to_string())
        }
    }
    let mut user = User::paused("edit");
    user.harness
        .input_mut()
        .dropped_files
        .push(std::sync::Arc::new(Dropped(
            "tests/formats/map-1.ron".into(),
        )));
    user.wait(2);
    assert_eq!(user.map().name, "Version 1");
    user.chord(Modifiers::COMMAND, Key::N);
    assert_ne!(user.map().name, "Version 1");
    let listed = user.state().settings.recent[0].display().to_string();
    for label in ["File", "Open recent", &listed] {
        user.click(label);
    }
    assert_eq!(user.map().name, "Version 1");
}

#[test]
fn save_export_undo_and_quit_first_take_what_is_being_typed() {
    let mut user = User::paused("tune");
    let preset = user.path("mine.ron");
    let size_on_disk = || files::load_preset(&preset).unwrap().vision.crew_radius;
    user.with_file("save preset as", &preset);
    for (key, typed) in [(Key::S, 6.5), (Key::E, 7.5)] {
        user.type_into("vision.crew_radius value", &typed.to_string());
        user.chord(Modifiers::COMMAND, key);
        assert_eq!(size_on_disk(), typed);
    }
    user.type_into("vision.crew_radius value", "9");
    user.chord(Modifiers::COMMAND, Key::Z);
    assert_eq!(user.session().params().vision.crew_radius, 7.5);
    user.chord(Modifiers::COMMAND, Key::Y);
    assert_eq!(user.session().params().vision.crew_radius, 9.0);
    user.type_into("vision.crew_radius value", "10");
    user.click("Undo crew radius");
    assert_eq!(user.session().params().vision.crew_radius, 9.0);

    user.type_into("Search tunables", "radius");
    user.chord(Modifiers::COMMAND, Key::Z);
    assert_eq!(user.session().params().vision.crew_radius, 9.0);
    user.type_into("vision.crew_radius value", "11");
    user.chord(Modifiers::COMMAND, Key::Q);
    user.click("Save your tuning");
    assert!(user.sees("Save the game") && !user.sees("Save your tuning"));
    user.click("Discard");
    assert!(user.app().may_close && size_on_disk() == 11.0);
}

#[test]
fn an_export_replaces_no_file_of_another_kind_and_is_what_its_name_says() {
    let mut user = User::paused("tune");
    user.harness.set_size(vec2(1280.0, 1100.0));
    user.wait(3);
    user.fill("Pixels to the size", "8");
    files::save_preset(&user.path("look.json"), &Default::default()).unwrap();
    let preset = std::fs::read(user.path("look.json")).unwrap();
    for name in ["look.png", "look.gif"] {
        user.click("Atlas of Red…");
        user.enter(user.path(name).to_str().unwrap());
        assert!(
            !user.path(name).exists() && std::fs::read(user.path("look.json")).unwrap() == preset
        );
    }
    let map = user.path("ship.json");
    user.with_file("save map as", &map);
    user.with_file("export map as", &map);
    assert!(files::load_map(&map).is_ok());
}
