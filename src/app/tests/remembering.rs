//! The window comes back as it was left.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::*;
use crate::app::session::DocumentKind;
use crate::files;
use crate::files::workspace::Workspace;
use crate::geom::pt;

fn window(home: &Path, start: Start) -> User {
    User::starting(start, Some("tune"), UserConfig::at(home))
}

fn tuned_window(home: &Path, start: Start, radius: &str) -> User {
    let mut user = window(home, start);
    user.fill("vision.crew_radius value", radius);
    user
}

fn radius(user: &User) -> f64 {
    user.session().params().vision.crew_radius
}

fn workspaces(home: &Path) -> Vec<Workspace> {
    let folders = std::fs::read_dir(home.join("workspaces"))
        .into_iter()
        .flatten()
        .flatten();
    folders
        .filter_map(|folder| Workspace::load(&folder.path()).ok())
        .collect()
}

#[test]
fn a_restart_brings_back_the_map_the_tuning_the_game_the_selection_and_the_camera() {
    let home = tempfile::tempdir().unwrap();
    let mut user = window(home.path(), Start::Resume);
    user.fill("Game seed", "12");
    user.go_to(Tick(300));
    user.press(Key::M);
    user.go_to(Tick(200));
    user.fill("vision.crew_radius value", "8");
    user.command("layout edit");
    user.scribble();
    user.go_to(Tick(900));
    user.press(Key::Num3);
    user.press(Key::V);
    user.press(Key::Plus);
    user.wait(150);
    let portrait = |user: &User| {
        let options = &user.state().options;
        let places: Vec<Point> = user
            .moment()
            .game_state
            .everyone()
            .iter()
            .map(|own| user.moment().place(own))
            .collect();
        let documents = (
            user.map().clone(),
            user.session().params().clone(),
            user.session().documents().is_map_unsaved(),
        );
        let view = user.canvas().view.unwrap();
        (
            documents,
            user.session().seed(),
            user.session().cursor(),
            places,
            options.selected,
            options.overlays,
            view.centre,
            view.scale,
        )
    };
    let before = portrait(&user);
    user.chord(Modifiers::COMMAND, Key::Q);
    assert!(user.app().may_close, "there is nothing to ask about");
    drop(user);

    let again = User::with_config(None, UserConfig::at(home.path()));
    assert!(portrait(&again) == before);
    assert_eq!(
        again
            .session()
            .all_branches()
            .iter()
            .find(|branch| branch.is_kept)
            .unwrap()
            .bookmarks[0]
            .tick,
        Tick(300)
    );
}

/// Runs itself as a second process, which edits a map and is then killed.
#[test]
fn work_survives_a_kill_and_a_running_window_keeps_its_own() {
    const HOME_VARIABLE: &str = "GHOSTLIGHT_TEST_HOME";
    if let Some(home) = std::env::var_os(HOME_VARIABLE) {
        let mut user = User::with_config(Some("edit"), UserConfig::at(home.as_ref()));
        user.scribble();
        user.wait_until(|_| {
            workspaces(home.as_ref())
                .iter()
                .any(|own| own.is_map_unsaved)
        });
        println!("edited");
        std::io::stdin().lines().next();
        return;
    }
    let home = tempfile::tempdir().unwrap();
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    command
        .args(["work_survives_a_kill", "--nocapture"])
        .env(HOME_VARIABLE, home.path());
    let mut victim = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    assert!(
        BufReader::new(victim.stdout.as_mut().unwrap())
            .lines()
            .any(|line| line.unwrap().ends_with("edited"))
    );
    let second = window(home.path(), Start::Resume);
    assert!(!second.session().documents().is_map_unsaved());
    victim.kill().unwrap();
    victim.wait().unwrap();

    let user = window(home.path(), Start::Resume);
    assert_eq!(
        user.map().walls.last().unwrap().points,
        [pt(28.0, 11.0), pt(31.0, 11.0)]
    );
    assert!(user.session().documents().is_map_unsaved());
}

#[test]
fn work_survives_a_panic_in_the_middle_of_a_drag() {
    let home = tempfile::tempdir().unwrap();
    let crash = || {
        let mut user = window(home.path(), Start::Resume);
        let renamed = Map {
            name: "Half done".to_owned(),
            ..user.map().clone()
        };
        user.state_mut()
            .session
            .set_map(renamed, "drag", Gesture(7))
            .unwrap();
        std::panic::resume_unwind(Box::new("a bug"))
    };
    assert!(std::panic::catch_unwind::<_, ()>(crash).is_err());
    assert_eq!(window(home.path(), Start::Resume).map().name, "Half done");
}

#[test]
fn flags_win_and_destroy_nothing_and_starting_afresh_keeps_the_old_work_in_reach() {
    let home = tempfile::tempdir().unwrap();
    drop(tuned_window(home.path(), Start::Resume, "8"));
    assert_eq!(radius(&window(home.path(), Start::AsGiven)), 5.0);
    let mut user = window(home.path(), Start::Resume);
    assert_eq!(radius(&user), 8.0);
    user.command("start afresh");
    assert_eq!(radius(&user), 5.0);
    drop(user);
    let mut user = window(home.path(), Start::Resume);
    assert_eq!(radius(&user), 5.0);
    user.command("earlier work");
    user.click("Open");
    assert_eq!(radius(&user), 8.0);
}

#[test]
fn two_windows_keep_their_work_and_their_settings_apart() {
    let home = tempfile::tempdir().unwrap();
    let mut first = tuned_window(home.path(), Start::Resume, "8");
    let mut second = tuned_window(home.path(), Start::Resume, "3");
    first.command("light theme");
    second.command("reduced motion");
    drop((first, second));
    let both = [(); 2].map(|()| window(home.path(), Start::Resume));
    assert_eq!(radius(&both[0]) * radius(&both[1]), 24.0);
    assert!(both[0].state().settings.light && both[0].state().settings.reduced_motion);
}

#[test]
fn a_saved_map_is_read_again_and_one_that_is_gone_comes_back_unsaved() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("ship.ron");
    window(home.path(), Start::Resume).with_file("save map as", &path);
    std::fs::write(
        &path,
        std::fs::read_to_string(&path)
            .unwrap()
            .replace("The Skeld", "Second"),
    )
    .unwrap();
    let user = window(home.path(), Start::Resume);
    let documents = user.session().documents();
    assert!(
        user.map().name == "Second"
            && !documents.is_map_unsaved()
            && documents.path(DocumentKind::Map) == Some(&path)
    );
    drop(user);
    std::fs::remove_file(&path).unwrap();
    let user = window(home.path(), Start::Resume);
    assert!(user.map().name == "Second" && user.session().documents().is_map_unsaved());
}

#[test]
fn where_nothing_can_be_kept_quitting_asks() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("workspaces"), "in the way").unwrap();
    let mut user = tuned_window(home.path(), Start::Resume, "8");
    assert!(user.sees("Closing this window would lose"));
    user.click("Close");
    user.chord(Modifiers::COMMAND, Key::Q);
    assert!(user.sees("Save your work first?") && !user.app().may_close);
}

#[test]
fn each_layout_keeps_its_arrangement_until_it_is_reset() {
    let home = tempfile::tempdir().unwrap();
    let mut user = window(home.path(), Start::Resume);
    user.command("tab seats");
    let arranged = user.dock().layout();
    user.click("Watch");
    assert!(!user.dock().is_visible(Tab::Seats));
    drop(user);
    let mut user = User::with_config(None, UserConfig::at(home.path()));
    user.command("layout tune");
    assert_eq!(user.dock().layout(), arranged);
    user.command("reset the layout");
    user.click("Watch");
    user.command("layout tune");
    assert_eq!(
        user.dock().layout(),
        files::load_layout(Path::new("tune")).ok()
    );
}

#[test]
fn the_map_that_a_crash_of_the_first_release_left_moves_to_earlier_work_once() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("recovery");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("map-a.note"), "").unwrap();
    std::fs::copy("tests/formats/map-1.ron", folder.join("map-a.ron")).unwrap();
    drop(window(home.path(), Start::Resume));
    let mut user = window(home.path(), Start::Resume);
    assert!(
        user.app().keeper.earlier_work().len() == 1
            && std::fs::read_dir(folder).unwrap().next().is_none()
    );
    user.open_earlier_work();
    assert!(user.map().name == "Version 1" && user.session().documents().is_map_unsaved());
}

#[test]
fn a_frozen_workspace_of_version_1_opens_whole() {
    let folder = Path::new("tests/formats/workspace-1");
    let workspace = Workspace::load(folder).unwrap();
    let mut session = Session::restore(&workspace, folder).unwrap();
    assert!(session.take_messages().is_empty() && session.run().unwrap().is_edited());
    assert_eq!(
        (session.cursor(), session.seed()),
        (workspace.tick, workspace.seed)
    );
    assert_ne!(session.params().vision.crew_radius, 5.0);
}

#[test]
fn a_window_that_nobody_touched_does_not_become_the_work_that_returns() {
    let home = tempfile::tempdir().unwrap();
    let first = tuned_window(home.path(), Start::Resume, "8");
    let mut second = window(home.path(), Start::Resume);
    drop(first);
    second.press(Key::Num3);
    second.wait(90);
    drop(second);
    window(home.path(), Start::AsGiven).paste("#seed=9");
    assert_eq!(radius(&window(home.path(), Start::Resume)), 8.0);
}

impl User {
    /// Makes one of everything that a workspace holds.
    fn make_everything(&mut self) {
        self.harness.set_size(vec2(1280.0, 1100.0));
        self.command("preset real lobby");
        self.fill("vision.crew_radius value", "8");
        self.click("Crew win rate");
        self.command("layout edit");
        self.scribble();
        let picture = self.path("plan.png");
        image::RgbaImage::from_pixel(8, 4, image::Rgba([200, 30, 30, 255]))
            .save(&picture)
            .unwrap();
        self.with_file("open a map", &picture);
        self.fill("Picture left", "3");
        self.command("layout study");
        self.experiment("Is it fair?", "2");
        self.click("Sweep");
        self.fill("Tunable values", "2");
        self.experiment("Run the sweep", "3");
        self.click("Solve");
        self.experiment("Find the value", "2");
        self.click("Find a game");
        self.experiment("Search", "4");
        self.command("layout tune");
        self.click("Checks");
        self.go_to(Tick(60));
        self.go_to(Tick(30));
        self.fill("vision.impostor_radius value", "9");
        self.command("heat map traffic");
        self.command("tab breakpoints");
        self.click("Add breakpoint");
    }

    #[track_caller]
    fn assert_has_everything(&mut self) {
        let session = self.session();
        assert!(
            session.documents().is_map_unsaved() && self.sees("Preset: Real lobby, with 2 changed")
        );
        assert_eq!(
            session.documents().saved_map().unwrap().walls.len() + 1,
            self.map().walls.len()
        );
        assert_eq!(session.breakpoints().all().len(), 1);
        assert_eq!(self.state().options.heat, Some(crate::paint::Heat::Traffic));
        assert_eq!(
            self.titles(),
            ["Seed 1", "0:00.5: vision.impostor_radius = 9"]
        );
        let choices = self.app().workbench.work().choices;
        assert_eq!(
            choices.get::<serde_json::Value>("ghost_lab")["ground"],
            "Checks"
        );
        assert_eq!(
            choices.get::<serde_json::Value>("reference_picture")["corner"][0],
            3.0
        );
        self.wait_until(|user| user.sees("the baseline and the saved map"));
        self.command("layout study");
        let pages = [
            ("Balance", "of 2 games"),
            ("Sweep", "in 3 of 3 games"),
            ("Solve", "fresh seeds"),
            ("Find a game", "of 4 games"),
        ];
        for (page, words) in pages {
            self.click(page);
            assert!(
                self.sees(words) && self.sees("stale: Impostor radius"),
                "{page}"
            );
        }
        self.command("layout edit");
        assert!(self.sees("Remove the picture"));
    }
}

#[test]
fn a_restart_brings_back_results_the_picture_the_saved_map_forks_and_choices() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(home.path(), "tune");
    user.make_everything();
    drop(user);
    let files = || {
        workspaces(home.path())
            .remove(0)
            .files()
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let before = files();
    User::at_home(home.path(), "tune").assert_has_everything();
    assert_eq!(files(), before, "nothing is written again");
}

pub(super) fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for file in std::fs::read_dir(from)
        .unwrap()
        .flatten()
        .filter(|file| file.file_name() != "lock")
    {
        std::fs::copy(file.path(), to.join(file.file_name())).unwrap();
    }
}

#[test]
fn a_frozen_workspace_of_version_2_opens_whole() {
    let home = tempfile::tempdir().unwrap();
    copy_folder(
        Path::new("tests/formats/workspace-2"),
        &home.path().join("workspaces/frozen"),
    );
    User::at_home(home.path(), "tune").assert_has_everything();
}

#[test]
fn a_game_that_cannot_be_read_at_one_start_is_not_deleted() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(home.path(), "tune");
    user.press(Key::M);
    drop(user);
    let folder = std::fs::read_dir(home.path().join("workspaces"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let game = folder.join(&Workspace::load(&folder).unwrap().branches[0].file);
    std::fs::write(&game, "damaged").unwrap();
    drop(User::at_home(home.path(), "tune"));
    assert!(game.is_file());
}
