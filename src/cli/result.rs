//! What `run` and `replay` both write.

use std::io::{Write, stdout};
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::files;
use crate::game::{Game, History};
use crate::sim::{Cause, Tick};

#[derive(clap::Args)]
pub struct ResultFlags {
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Write every event: as CSV to a .csv file, and otherwise as JSON Lines
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Write who suspected whom over time, likewise
    #[arg(long, value_name = "FILE")]
    suspicion: Option<PathBuf>,
}

impl ResultFlags {
    pub fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.events.iter().chain(&self.suspicion)
    }

    pub fn export(&self, history: &History) -> anyhow::Result<()> {
        if let Some(path) = &self.events {
            files::export_events(path, history)?;
        }
        if let Some(path) = &self.suspicion {
            files::export_suspicion(path, history)?;
        }
        Ok(())
    }

    /// `fields` are added to the JSON, or else `note` to the text.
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
        writeln!(out, "{}.", cause.map_or("The game is not over", Cause::describe))?;
        writeln!(out, "seed      {}", game.seed)?;
        writeln!(out, "length    {} ({} ticks)", Tick(game.ticks), game.ticks)?;
        writeln!(out, "kills     {}", game.kills)?;
        writeln!(out, "meetings  {}", game.meetings)?;
        writeln!(out, "ejected   impostors {}, crew {}", game.ejected_impostors, game.ejected_crew)?;
        writeln!(out, "tasks     {} of {}", game.tasks_done, game.tasks_total)?;
        writeln!(out, "hash      {}", game.hash)?;
        if game.built_in_turns > 0 {
            writeln!(out, "Outside agents left {} turns to the built-in ones.", game.built_in_turns)?;
        }
        if let Some(note) = note {
            writeln!(out, "{note}")?;
        }
        Ok(())
    }
}
