use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::Ordering;

use super::outcome::catch_interrupt;
use super::result::ResultFlags;
use super::setup::{AgentFlags, SetupFlags};
use super::{INTERRUPTED, Outcome, status, tell};
use crate::files;
use crate::game::Run;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    agents: AgentFlags,
    #[command(flatten)]
    result: ResultFlags,
    /// Write a recording, which the window and `replay` open
    #[arg(long, value_name = "FILE.glr")]
    record: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Outcome {
        let outputs: Vec<&PathBuf> = self.result.outputs().chain(&self.record).collect();
        super::refuse_to_share(&outputs)?;
        for path in &outputs {
            self.setup.protect_from(path)?;
        }
        let setup = self.agents.seat(self.setup.load()?)?;
        for path in outputs.iter().filter(|path| !path.exists()) {
            super::check_writable(path)?;
        }
        let mut run = Run::new(&setup)?;
        let interrupted = catch_interrupt()?;
        let mut played = run.play_while(|| !interrupted.load(Ordering::Relaxed));
        // Ctrl-C may have reached an outside agent too, whose end is then no failure of its own.
        let was_interrupted = interrupted.load(Ordering::Relaxed) && !run.is_over();
        if was_interrupted {
            played = Err(anyhow::anyhow!("interrupted at tick {}", run.history().last().0));
        }
        if let Err(error) = &played {
            tell("error", error);
        }
        // A long game is not played twice for one output that fails.
        let mut recorded = Ok(());
        if let Some(path) = &self.record {
            recorded = files::save_recording(path, &run, "", &[], &setup.params);
            if recorded.is_ok() && played.is_err() {
                tell("note", format_args!("{} holds the game up to there", path.display()));
            }
        }
        let exported = self.result.export(run.history());
        let printed = match run.game() {
            Some(game) if played.is_ok() => self.result.print(game, &[], None),
            _ => Ok(()),
        };
        // A closed pipe ends the program with success, so a file that failed must come first.
        recorded?;
        exported?;
        printed?;
        Ok(if was_interrupted { ExitCode::from(INTERRUPTED) } else { status(played.is_ok()) })
    }
}
