//! Random sequences of all that a user does. Nothing that they made may go, and no document may change unasked.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::*;
use crate::app::command::TimeTravel;
use crate::app::session::Piece;
use crate::files::tests::mutants::random_source;
use crate::files::workspace::{AttachmentKind, Workspace, load_results};
use crate::files::{self, bundled};
use crate::game::Run;
use crate::params::Params;

/// One thing that the user made, as it is found in a window or on disk.
#[derive(Clone, Debug, PartialEq)]
enum Made {
    Tuning(Box<Params>),
    Map(Box<Map>),
    /// Its seed, and the tick of each input.
    Game(u64, Vec<Tick>),
    /// By its target, which is never the same twice.
    Report(u32),
}

impl Made {
    fn game(run: &Run) -> Self {
        Self::Game(
            run.setup().seed,
            run.log().iter().map(|(tick, _)| *tick).collect(),
        )
    }

    /// A game may have been played on.
    fn is_within(&self, found: &Self) -> bool {
        match (self, found) {
            (Self::Game(seed, inputs), Self::Game(found_seed, found)) => {
                seed == found_seed && found.starts_with(inputs)
            }
            _ => self == found,
        }
    }
}

fn found_on_disk(home: &Path) -> Vec<Made> {
    let mut found = Vec::new();
    for folder in home
        .join("workspaces")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let workspace = Workspace::load(&folder).unwrap();
        found.push(Made::Tuning(workspace.params.clone().into()));
        found.push(Made::Map(
            Map::clone(
                &files::load_draft(&folder.join(&workspace.map_file))
                    .unwrap()
                    .map,
            )
            .into(),
        ));
        for branch in &workspace.branches {
            found.push(Made::game(
                &files::load_recording(&folder.join(&branch.file))
                    .unwrap()
                    .run,
            ));
        }
        for report in workspace
            .attachments
            .iter()
            .filter(|own| own.kind == AttachmentKind::BalanceReport)
        {
            let target = |_, results: serde_json::Value| results["target"].as_f64();
            found.push(Made::Report(
                (load_results(&folder.join(&report.file), target).unwrap() * 100.0).round() as u32,
            ));
        }
    }
    found
}

/// What the user knows of their work.
struct Model {
    params: Params,
    map: Map,
    made: Vec<Made>,
    reports: u32,
}

impl Model {
    fn note(&mut self, made: Made) {
        if !self.made.contains(&made) {
            self.made.push(made);
        }
    }

    /// Before a step that may replace the documents.
    fn note_documents(&mut self, user: &User) {
        for piece in user.app().workbench.work().unsaved() {
            match piece {
                Piece::Tuning => self.note(Made::Tuning(self.params.clone().into())),
                Piece::Map => self.note(Made::Map(self.map.clone().into())),
                _ => {}
            }
        }
    }

    /// An edit takes the place of what it was made in.
    fn forget(&mut self, edited: &Made) {
        self.made.retain(|made| made != edited);
    }
}

/// Takes one step, and says what it was. `model` gets the changes that were asked for, and no others.
fn step(user: &mut User, model: &mut Model, random: &mut Pcg64Mcg) -> &'static str {
    let branches = user.session().all_branches();
    let branch = branches[random.random_range(0..branches.len())].id;
    match random.random_range(0..16) {
        0..3 => {
            model.forget(&Made::Tuning(model.params.clone().into()));
            let (key, value) = [
                ("vision.crew_radius", 3.0),
                ("vision.impostor_radius", 6.0),
                ("ghost.size", 1.0),
            ][random.random_range(0..3)];
            let value = value + f64::from(random.random_range(1..100)) / 100.0;
            model.params.set(key, value).unwrap();
            user.command("layout tune");
            user.fill(&format!("{key} value"), &value.to_string());
            "tune"
        }
        3 => {
            model.forget(&Made::Map(model.map.clone().into()));
            model.map.consoles[0].at.x += 0.01;
            user.execute(Command::SetMap {
                map: model.map.clone().into(),
                label: "move".to_owned(),
            });
            "edit"
        }
        4 | 5 => {
            user.play_a_little();
            "play"
        }
        6 | 7 => {
            user.execute(Command::Step(40));
            user.execute(Command::Step(-random.random_range(1..50)));
            "go back, so that the next change forks"
        }
        8 => {
            user.execute(Command::TimeTravel(TimeTravel::Compare(Some(branch))));
            user.wait(1);
            user.execute(Command::TimeTravel(TimeTravel::SwitchBranch(branch)));
            user.execute(Command::TimeTravel(TimeTravel::Compare(None)));
            "compare and switch"
        }
        9 => {
            user.execute(Command::DeleteBranch(branch));
            "delete a branch"
        }
        10 => {
            let preset = random.random_range(0..bundled::PRESETS.len());
            model.params = files::load_preset(Path::new(bundled::PRESETS[preset].name)).unwrap();
            user.execute(Command::BundledPreset(preset));
            "open a preset"
        }
        11 => {
            let map = random.random_range(0..bundled::MAPS.len());
            model.map = Map::clone(
                &files::load_map(Path::new(bundled::MAPS[map].name))
                    .unwrap()
                    .map,
            );
            // A map that comes with a preset opens with it.
            if let Ok(params) = files::load_preset(Path::new(bundled::MAPS[map].name)) {
                model.params = params;
            }
            user.execute(Command::BundledMap(map));
            "open a map"
        }
        12 => {
            model.params = Params::default();
            model.map = Map::clone(&crate::sim::tests::SKELD.map);
            user.execute(Command::OpenLink("#seed=90&tick=20".to_owned()));
            "open a link"
        }
        13 if model.reports < 2 => {
            model.reports += 1;
            let target = 45 + model.reports;
            user.command("layout study");
            user.fill("Target win rate", &target.to_string());
            user.experiment("Is it fair?", "2");
            model.note(Made::Report(target));
            "report"
        }
        14 => {
            let mut params = Params::default();
            params.game.players = 6;
            params.kill.cooldown = 50.0;
            user.execute(Command::OpenGame {
                params: params.into(),
                seed: 70,
                tick: Tick(30),
            });
            "open an example game"
        }
        _ => {
            user.execute(Command::Restart);
            "restart the game"
        }
    }
}

#[test]
fn no_sequence_loses_work_or_changes_a_document_unasked() {
    for seed in 0..3 {
        let home = tempfile::tempdir().unwrap();
        let mut random = random_source(100 + seed);
        let mut user = User::at_home(home.path(), "tune");
        let mut model = Model {
            params: Params::default(),
            map: user.map().clone(),
            made: Vec::new(),
            reports: 0,
        };
        let mut steps = Vec::new();
        for count in 1..=48 {
            steps.push(step(&mut user, &mut model, &mut random));
            user.wait(2);
            model.note_documents(&user);
            for branch in user
                .session()
                .all_branches()
                .iter()
                .filter(|branch| branch.is_unsaved() && !branch.run().unwrap().is_untouched())
            {
                model.note(Made::game(branch.run().unwrap()));
            }
            if count % 12 == 0 {
                let before = (
                    user.app().workbench.work().unsaved(),
                    user.titles(),
                    user.session().cursor(),
                );
                drop(user);
                let found = found_on_disk(home.path());
                let lost = model
                    .made
                    .iter()
                    .find(|made| !found.iter().any(|found| made.is_within(found)));
                assert!(lost.is_none(), "{lost:?} is gone after {steps:?}");
                user = User::at_home(home.path(), "tune");
                assert_eq!(
                    (
                        user.app().workbench.work().unsaved(),
                        user.titles(),
                        user.session().cursor()
                    ),
                    before,
                    "{steps:?}"
                );
                steps.push("restart the window");
            }
            assert!(
                *user.session().params() == model.params && *user.map() == model.map,
                "{steps:?}"
            );
            assert!(user.dialog().is_none(), "{steps:?}");
        }
        assert!(model.made.len() > 8, "{}", model.made.len());
    }
}
