use std::path::PathBuf;

use super::setup::MapFlag;
use super::{Outcome, status};
use crate::files;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapFlag,
    /// Where to write it: .tmx or .tmj for Tiled, .svg for a drawing, and any other name for JSON
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Args {
    pub fn run(self) -> Outcome {
        super::refuse_to_overwrite(self.map.map.as_deref(), &self.output)?;
        files::export_map(&self.output, &self.map.load()?)?;
        Ok(status(true))
    }
}
