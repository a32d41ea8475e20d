//! Puts a project together: a kit, and the data that is added to it.

use std::path::Path;

use super::contents::{ATLAS, Contents, kit_files};
use super::folder::{self, ExportReport, ProjectFile};
use super::godot;
use crate::files;
use crate::game::Setup;
use crate::paint::sprites::art::Art;

/// What a project is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Engine {
    /// A Godot 4 project
    Godot,
    /// A static page on Phaser
    Web,
}

impl Engine {
    /// What the user does next.
    pub fn next_step(self) -> &'static str {
        match self {
            Self::Godot => "Open its project.godot in Godot 4, and press play",
            Self::Web => "Run `npm install` in it for its copy of Phaser, and serve the folder",
        }
    }

    /// Writes a project with a map, a tuning and any `art` into `folder`. No file that the user has changed is replaced.
    pub fn export(
        self,
        setup: &Setup,
        art: Option<&Art>,
        folder: &Path,
    ) -> anyhow::Result<ExportReport> {
        anyhow::ensure!(
            setup.level.router.free_space().triangles().next().is_some(),
            "the map has no floor that a player could stand on"
        );
        let contents = Contents::new(setup, art)?;
        let mut files = match self {
            Self::Godot => godot::files(&contents),
            Self::Web => web_files(&contents),
        };
        files.push(ProjectFile::new(
            "ship/map.json",
            format!("{}\n", files::map_json(&setup.level.map)),
        ));
        files.push(ProjectFile::new(
            "ship/character.png",
            contents.character.png()?,
        ));
        for (path, bytes) in contents.sheet.pages(Path::new(ATLAS)) {
            files.push(ProjectFile::new(
                &path.to_string_lossy().replace('\\', "/"),
                bytes,
            ));
        }
        Ok(folder::write(folder, &files)?)
    }
}

fn web_files(contents: &Contents) -> Vec<ProjectFile> {
    let json = |path: &str, value: serde_json::Value| ProjectFile::new(path, format!("{value}\n"));
    let tuning = Path::new("ship/tuning.json");
    let data = [
        json("ship/shapes.json", serde_json::json!(contents.shapes)),
        json("ship/character.json", serde_json::json!(contents.character)),
        json(
            "ship/crew.json",
            contents.sheet.description(Path::new(ATLAS)),
        ),
        ProjectFile::new(
            "ship/tuning.json",
            files::preset_text(tuning, &contents.setup.params, &Default::default()),
        ),
    ];
    let kit = kit_files!("web": "README.md", "package.json", "index.html", "scene.mjs", "game.mjs", "ghost.mjs", "sight.mjs", "level.mjs", "ghostlight.mjs");
    kit.into_iter().chain(data).collect()
}
