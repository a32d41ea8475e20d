//! What `run` and `replay` both write.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use super::Outputs;
use crate::files::{self, Endings, Output};
use crate::game::{Game, Run};
use crate::map::Rgb;
use crate::paint::color;
use crate::sim::{Cause, Tick};
use crate::study::BuiltInTurns;
use crate::trace;

#[derive(clap::Args)]
pub struct ResultFlags {
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Write every event: as CSV to a .csv file, or as JSON Lines to a .jsonl file
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Write who suspected whom over time, likewise
    #[arg(long, value_name = "FILE")]
    suspicion: Option<PathBuf>,
    /// Write the game as a trace, with its map; gzipped if the name ends in .gz
    #[arg(long, value_name = "FILE.jsonl")]
    trace: Option<PathBuf>,
}

/// The outputs that those flags name.
pub struct Logs {
    events: Option<Arc<Output>>,
    suspicion: Option<Arc<Output>>,
    trace: Option<Arc<Output>>,
}

impl Logs {
    /// Writes both logs. One that fails does not keep the others from being written.
    pub fn save(&self, run: &Run) -> anyhow::Result<()> {
        let history = run.history();
        let save = |output: &Option<Arc<Output>>,
                    content: &dyn Fn(&Path) -> anyhow::Result<Vec<u8>>| {
            output.as_ref().map_or(anyhow::Ok(()), |output| {
                Ok(output.save(content(output.path())?)?)
            })
        };
        let color_of = |player| {
            let [r, g, b, _] = color::player(player).to_array();
            String::from(Rgb([r, g, b]))
        };
        let events = save(&self.events, &|path| files::events_log(path, history));
        let suspicion = save(&self.suspicion, &|path| {
            files::suspicion_log(path, history, Some(run))
        });
        let trace = save(&self.trace, &|path| {
            Ok(trace::compressed(path, trace::trace_of(history, color_of)))
        });
        events.and(suspicion).and(trace)
    }
}

impl ResultFlags {
    pub fn claim_logs(&self, outputs: &mut Outputs) -> anyhow::Result<Logs> {
        let mut claim = |path: &Option<PathBuf>, endings| {
            path.as_ref()
                .map(|path| outputs.claim(path, endings))
                .transpose()
        };
        Ok(Logs {
            events: claim(&self.events, Endings::LOG)?,
            suspicion: claim(&self.suspicion, Endings::LOG)?,
            trace: claim(&self.trace, Endings::TRACE)?,
        })
    }

    /// Prints a game's result. `fields` are added to the JSON, or else `note` to the text.
    pub fn print(
        &self,
        played: &Game,
        fields: &[(&str, Value)],
        note: Option<String>,
    ) -> std::io::Result<()> {
        // A game that is not over has no winner, like one that timed out, and no cause.
        let cause = played.world.game_state.ended;
        let game = played.summary_as(cause.unwrap_or(Cause::Timeout));
        let mut out = stdout();
        if self.json {
            let mut object = json!(game);
            for (name, value) in fields {
                object[name] = value.clone();
            }
            object["cause"] = json!(cause);
            return writeln!(out, "{object}");
        }
        let ending = cause.map_or("The game is not over", Cause::describe);
        writeln!(
            out,
            "{}.",
            BuiltInTurns::of(&game).beside(ending.to_owned())
        )?;
        writeln!(out, "seed      {}", game.seed)?;
        writeln!(out, "length    {} ({} ticks)", Tick(game.ticks), game.ticks)?;
        writeln!(out, "kills     {}", game.kills)?;
        writeln!(out, "meetings  {}", game.meetings)?;
        writeln!(
            out,
            "ejected   impostors {}, crew {}",
            game.ejected_impostors, game.ejected_crew
        )?;
        writeln!(out, "tasks     {} of {}", game.tasks_done, game.tasks_total)?;
        writeln!(out, "hash      {}", game.hash)?;
        if let Some(note) = note {
            writeln!(out, "{note}")?;
        }
        Ok(())
    }
}
