use std::io::{Write, stdout};
use std::path::PathBuf;

use super::setup::SetupFlags;
use super::{Outcome, status};
use crate::files;
use crate::game::Game;
use crate::sim::Tick;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: SetupFlags,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Write every event as JSON Lines
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Outcome {
        self.events.iter().try_for_each(|path| self.setup.protect_from(path))?;
        let mut lines = String::new();
        let game = Game::new(&self.setup.load()?)?
            .play_out(|_, event| lines += &format!("{}\n", serde_json::json!(event)));
        if let Some(path) = &self.events {
            files::write(path, lines)?;
        }
        let mut out = stdout();
        if self.json {
            writeln!(out, "{}", serde_json::json!(game))?;
            return Ok(status(true));
        }
        writeln!(out, "{}.", game.cause.describe())?;
        writeln!(out, "seed      {}", game.seed)?;
        writeln!(out, "length    {} ({} ticks)", Tick(game.ticks), game.ticks)?;
        writeln!(out, "kills     {}", game.kills)?;
        writeln!(out, "meetings  {}", game.meetings)?;
        writeln!(out, "ejected   impostors {}, crew {}", game.ejected_impostors, game.ejected_crew)?;
        writeln!(out, "tasks     {} of {}", game.tasks_done, game.tasks_total)?;
        writeln!(out, "hash      {}", game.hash)?;
        Ok(status(true))
    }
}
