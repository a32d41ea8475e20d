use std::path::PathBuf;

use super::setup::MapFlag;
use super::{Outcome, Outputs, status};
use crate::files::{self, Endings};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapFlag,
    /// Where to write it: .tmx or .tmj for Tiled, .svg for a drawing, or .json
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Args {
    pub fn run(self) -> Outcome {
        let output = Outputs::reading(&self.map.map).claim(&self.output, Endings::EXPORTED_MAP)?;
        output.save(files::exported_map_text(&self.output, &self.map.load()?))?;
        Ok(status(true))
    }
}
