//! `ghostlight export`: writes a project for an engine, or a map for Tiled, as SVG, or as compiled JSON.

use std::io::{Write, stdout};
use std::path::PathBuf;

use super::art::ArtFlags;
use super::setup::SetupFlags;
use super::{Outcome, Outputs, status, tell};
use crate::files::{self, Endings};
use crate::kit::Engine;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("of_project").args(["preset", "set", "seed", "art"]).multiple(true).requires("engine"))]
pub struct Args {
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    art: ArtFlags,
    /// Write a project that runs, into a folder, instead of the map alone
    #[arg(long = "for", value_name = "ENGINE", ignore_case = true)]
    engine: Option<Engine>,
    /// Where to write it: a folder with --for; otherwise .tmx or .tmj for Tiled, .svg for a drawing, or .json
    #[arg(short, long, value_name = "FOLDER|FILE")]
    output: PathBuf,
}

impl Args {
    pub fn run(self) -> Outcome {
        let Some(engine) = self.engine else {
            let output =
                Outputs::reading(self.setup.inputs()).claim(&self.output, Endings::EXPORTED_MAP)?;
            output.save(files::exported_map_text(
                &self.output,
                &self.setup.map.load()?,
            ))?;
            return Ok(status(true));
        };
        let report = engine.export(&self.setup.load()?, self.art.load()?.as_ref(), &self.output)?;
        if !report.kept.is_empty() {
            tell("note", report);
        }
        writeln!(
            stdout(),
            "Wrote {}. {}",
            self.output.display(),
            engine.next_step()
        )?;
        Ok(status(true))
    }
}
