//! Whatever is replaced or deleted goes to Earlier work, or else the user is offered its file.

use super::*;
use crate::app::session::MAX_BRANCHES;
use crate::app::session::Piece;

impl User {
    /// Opens the latest entry.
    pub(super) fn open_earlier_work(&mut self) {
        self.command("earlier work");
        let first = self.harness.get_all_by_label("Open").next().unwrap().rect();
        self.click_with(PointerButton::Primary, first.center());
    }

    /// Takes a seat and walks a little. Gives the seed, and the number of inputs.
    pub(super) fn play_a_little(&mut self) -> (u64, usize) {
        self.command("play as crew");
        self.harness.key_down(Key::D);
        self.wait(12);
        self.harness.key_up(Key::D);
        self.wait(6);
        self.press(Key::P);
        (
            self.session().seed(),
            self.session().run().unwrap().log().len(),
        )
    }

    fn has_game(&self, (seed, inputs): (u64, usize)) -> bool {
        let mut runs = self
            .session()
            .all_branches()
            .iter()
            .map(|branch| branch.run().unwrap());
        runs.any(|run| run.setup().seed == seed && run.log().len() == inputs)
    }

    /// Makes that many forks, each at an earlier tick than the last.
    fn fork(&mut self, count: usize) {
        for _ in 0..count {
            self.execute(Command::Step(-1));
            let mut params = self.session().params().clone();
            params.vision.crew_radius += 0.25;
            self.execute(Command::SetParams {
                params: params.into(),
                label: "radius".to_owned(),
            });
            self.wait(2);
        }
        self.wait(2);
    }
}

#[test]
fn a_preset_says_what_it_loaded_and_the_tuning_that_it_replaced_outlasts_a_restart() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(home.path(), "tune");
    user.fill("vision.crew_radius value", "8");
    assert!(user.sees("Preset: Default, with 1 changed"));
    user.command("preset poltergeist");
    user.wait(20);
    assert!(user.reads("Loaded the preset Poltergeist") && user.reads("Your tuning is kept"));
    user.command("preset real lobby");

    let mut user = user.restart(home.path(), "tune");
    assert!(user.sees("Preset: Real lobby") && user.app().keeper.earlier_work().len() == 1);
    user.command("earlier work");
    assert!(user.sees("Default with crew radius 8"));
    user.click("Use its tuning");
    assert!(
        user.session().params().vision.crew_radius == 8.0
            && user.sees("Preset: Default, with 1 changed")
    );
}

#[test]
fn a_played_game_outlasts_a_restart_of_the_game_a_fork_and_another_game() {
    let ways: [fn(&mut User); 3] = [
        |user| user.command("restart the game"),
        |user| user.fork(1),
        |user| user.command("play as impostor"),
    ];
    for way in ways {
        let home = tempfile::tempdir().unwrap();
        let mut user = User::at_home(home.path(), "tune");
        let game = user.play_a_little();
        way(&mut user);
        assert!(user.restart(home.path(), "tune").has_game(game));
    }
}

#[test]
fn a_played_game_goes_to_earlier_work_for_a_link_a_map_a_recording_and_the_bin() {
    let ways: [fn(&mut User); 4] = [
        |user| {
            user.command("play as crew");
            user.paste("#seed=50");
        },
        |user| user.command("map vision lab"),
        |user| user.with_file("open a map", Path::new("tests/formats/recording-1.glr")),
        |user| {
            user.command("new game with");
            user.command("hand back");
            user.command("tab branches");
            user.click("Delete Seed 2");
        },
    ];
    for way in ways {
        let home = tempfile::tempdir().unwrap();
        let mut user = User::at_home(home.path(), "tune");
        let game = user.play_a_little();
        way(&mut user);
        assert!(!user.has_game(game) && user.dialog().is_none());
        let mut user = user.restart(home.path(), "tune");
        user.open_earlier_work();
        assert!(user.has_game(game));
    }
}

#[test]
fn a_fork_knows_its_original_after_a_restart() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(home.path(), "rewind");
    user.go_to(Tick(100));
    user.fork(1);
    let mut user = user.restart(home.path(), "rewind");
    user.press(Key::C);
    assert!(user.sees("Against “Seed 1”"));
}

#[test]
fn branches_past_the_limit_move_to_earlier_work() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(home.path(), "rewind");
    user.go_to(Tick(40));
    user.fork(MAX_BRANCHES);
    let open = user.titles();
    user.open_earlier_work();
    // The first game of all is no fork, and its seed brings it back.
    assert!(open.len() <= MAX_BRANCHES && open.len() + user.titles().len() == MAX_BRANCHES);
}

#[test]
fn where_nothing_can_be_kept_branches_past_the_limit_wait_for_an_answer() {
    let mut user = User::paused("rewind");
    user.go_to(Tick(40));
    user.fork(MAX_BRANCHES);
    assert!(user.sees("Save these branches first?") && user.titles().len() == MAX_BRANCHES + 1);
    user.click(&format!("Save the game “{}”", user.titles()[1]));
    user.enter(user.path("first.glr").to_str().unwrap());
    assert_eq!(
        crate::files::load_recording(&user.path("first.glr"))
            .unwrap()
            .run
            .history()
            .last(),
        Tick(39)
    );
    user.click("Cancel");
    user.wait(5);
    assert!(user.dialog().is_none() && user.titles().len() == MAX_BRANCHES + 1);
    user.fork(1);
    user.click("Discard");
    assert!(user.titles().len() < MAX_BRANCHES);
}

#[test]
fn a_store_that_stops_taking_files_is_told_of_at_once_with_an_offer_to_save() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(home.path(), "tune");
    user.wait_until(|_| {
        home.path()
            .join("workspaces")
            .read_dir()
            .is_ok_and(|mut all| all.any(|own| own.unwrap().path().join("workspace.ron").exists()))
    });
    std::fs::rename(
        home.path().join("workspaces"),
        home.path().join("elsewhere"),
    )
    .unwrap();
    user.fill("vision.crew_radius value", "8");
    user.wait_until(|user| user.sees("Closing this window would lose"));
    user.click("Save your tuning");
    user.enter(user.path("mine.ron").to_str().unwrap());
    assert!(
        user.dialog().is_none()
            && !user
                .app()
                .workbench
                .work()
                .unsaved()
                .contains(&Piece::Tuning)
    );
}

#[test]
fn a_double_click_on_delete_deletes_nothing_for_good() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(home.path(), "tune");
    user.fill("vision.crew_radius value", "8");
    user.command("reset all");
    user.command("earlier work");
    let delete = user.find("Delete").center();
    for _ in 0..2 {
        user.click_with(PointerButton::Primary, delete);
    }
    assert_eq!(user.app().keeper.earlier_work().len(), 1);
    user.wait(40);
    user.click_with(PointerButton::Primary, delete);
    assert!(user.app().keeper.earlier_work().is_empty());
}

#[test]
fn the_art_of_an_import_goes_with_its_map() {
    let mut user = User::paused("edit");
    let art = crate::app::panels::ReferencePicture::imported(
        image::RgbaImage::new(4, 4),
        user.session().level().bounds,
    );
    for command in ["new map", "map vision lab"] {
        user.app_mut()
            .workbench
            .panels
            .editor
            .set_picture(Some(art.clone()));
        user.command(command);
        assert!(user.app().workbench.panels.editor.picture().is_none());
    }
}

#[test]
fn earlier_edits_are_not_saved_over_a_file_that_has_moved_on() {
    let home = tempfile::tempdir().unwrap();
    let [map, preset] = ["ship.ron", "mine.ron"].map(|name| home.path().join(name));
    let mut user = User::at_home(home.path(), "edit");
    user.with_file("save map as", &map);
    user.with_file("save preset as", &preset);
    user.scribble();
    user.command("layout tune");
    user.fill("vision.crew_radius value", "8");
    user.command("reset all");
    user.fill("vision.crew_radius value", "9");
    user.execute(Command::SetMap {
        map: Map {
            name: "Newer".to_owned(),
            ..user.map().clone()
        }
        .into(),
        label: String::new(),
    });
    user.chord(Modifiers::COMMAND, Key::S);
    let entry = user.app().keeper.earlier_work().remove(0).folder;
    user.execute(Command::OpenEarlierWork(entry));
    for save in ["save map", "save preset"] {
        user.command(save);
        assert!(matches!(user.dialog(), Some(Dialog::Path(_))), "{save}");
        user.click("Cancel");
    }
    assert_eq!(crate::files::load_map(&map).unwrap().map.name, "Newer");
    assert_eq!(
        crate::files::load_preset(&preset)
            .unwrap()
            .vision
            .crew_radius,
        9.0
    );
}

#[test]
fn undoing_the_load_of_a_preset_goes_back_to_the_file_before_it() {
    let mut user = User::paused("tune");
    user.with_file("save preset as", &user.path("mine.ron"));
    user.with_file("open a map", Path::new("presets/poltergeist.ron"));
    user.chord(Modifiers::COMMAND, Key::Z);
    assert!(user.sees("Preset: mine.ron") && !user.session().documents().is_tuning_unsaved());
    user.chord(Modifiers::COMMAND, Key::Y);
    assert!(
        user.sees("Preset: poltergeist.ron") && !user.session().documents().is_tuning_unsaved()
    );
}

#[test]
fn a_game_that_was_left_comes_back_as_far_as_it_was_played() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(home.path(), "tune");
    user.press(Key::M);
    user.go_to(Tick(500));
    user.go_to(Tick(300));
    user.fork(1);
    let user = user.restart(home.path(), "tune");
    assert_eq!(user.session().all_branches()[0].history().last(), Tick(500));
}

#[test]
fn a_reference_picture_that_is_replaced_or_removed_is_kept() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(home.path(), "edit");
    for width in [8, 9] {
        image::RgbaImage::new(width, 4)
            .save(user.path("plan.png"))
            .unwrap();
        user.with_file("open a map", &user.path("plan.png"));
    }
    user.execute(Command::RemovePicture);
    assert!(
        user.app().workbench.panels.editor.picture().is_none()
            && user.app().keeper.earlier_work().len() == 2
    );
    user.open_earlier_work();
    assert!(user.app().workbench.panels.editor.picture().is_some());
}

#[test]
fn a_deleted_game_comes_back_among_the_branches_and_changes_no_document() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(home.path(), "rewind");
    let game = user.play_a_little();
    let (played, title) = (
        user.session().current_branch_id().unwrap(),
        user.titles().pop().unwrap(),
    );
    user.fork(1);
    user.execute(Command::DeleteBranch(played));
    user.fill("vision.crew_radius value", "3");
    user.command("earlier work");
    user.click("Add its games");
    assert!(user.has_game(game) && user.titles().len() == 2 && user.titles()[1] == title);
    assert_eq!(user.session().params().vision.crew_radius, 3.0);
}
