//! `ghostlight replay`: plays a recording again, and says whether it comes out the same.

use std::path::PathBuf;

use anyhow::Context as _;
use serde_json::json;

use super::result::ResultFlags;
use super::{Outcome, Outputs, status};
use crate::files;
use crate::game::{Difference, Replay};

#[derive(clap::Args)]
pub struct Args {
    /// A recording
    file: PathBuf,
    #[command(flatten)]
    result: ResultFlags,
}

impl Args {
    pub fn run(self) -> Outcome {
        let logs = self
            .result
            .claim_logs(&mut Outputs::reading([&self.file]))?;
        let recorded = files::load_recording(&self.file)?.run;
        logs.save(&recorded)?;
        let Replay {
            game, difference, ..
        } = recorded
            .replay()
            .context("the recording's map no longer hosts a game")?;
        let fields = [
            ("first_difference", json!(difference.map(|own| own.tick))),
            ("differs_in", json!(difference.map(|own| own.what))),
        ];
        let note = match difference {
            Some(Difference { tick, what }) => {
                format!(
                    "The re-simulation first differs from the recording at tick {}, in {what}.",
                    tick.0
                )
            }
            None => "The re-simulation matches the recording at every tick.".to_owned(),
        };
        let printed = self.result.print(&game, &fields, Some(note));
        // With nobody reading, the status must still tell of a difference.
        if difference.is_none() {
            printed?;
        }
        Ok(status(difference.is_none()))
    }
}
