//! `ghostlight run`: plays one game without a window.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::Ordering;

use anyhow::Context as _;

use super::result::ResultFlags;
use super::setup::{AgentFlags, SetupFlags};
use super::{INTERRUPTED, Outcome, Outputs, signals, status, tell};
use crate::files::{Endings, recording};
use crate::game::Run;
use crate::sim::Tick;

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
        let mut outputs = Outputs::reading(self.setup.inputs());
        let record = self
            .record
            .as_ref()
            .map(|path| outputs.claim(path, Endings::RECORDING))
            .transpose()?;
        let logs = self.result.claim_logs(&mut outputs)?;
        let setup = self.agents.seat(self.setup.load()?)?;
        let mut run = Run::new(&setup)?;
        let interrupted = signals::catch_first_signal()?;
        let mut played = run.play_while(|| !interrupted.load(Ordering::Relaxed));
        // Ctrl-C may have reached an outside agent too, whose end is then no failure of its own.
        let was_interrupted = interrupted.load(Ordering::Relaxed) && !run.is_over();
        if was_interrupted {
            played = Err(anyhow::anyhow!(
                "interrupted at tick {}",
                run.history().last().0
            ));
        }
        if let Err(error) = &played {
            tell("error", error);
        }
        if has_agent_that_never_started(&run) {
            return Ok(if was_interrupted {
                ExitCode::from(INTERRUPTED)
            } else {
                ExitCode::FAILURE
            });
        }
        // A long game is not played twice for one output that fails.
        let recorded = record.map_or(anyhow::Ok(()), |output| {
            let name = output.path().display();
            output.save(
                recording::encode(&run, "", &[], &setup.params)
                    .with_context(|| name.to_string())?,
            )?;
            if played.is_err() {
                tell("note", format_args!("{name} holds the game up to there"));
            }
            Ok(())
        });
        let exported = logs.save(&run);
        let printed = match run.game() {
            Some(game) if played.is_ok() => self.result.print(game, &[], None),
            _ => Ok(()),
        };
        // A closed pipe ends the program with success, so a file that failed must come first.
        recorded?;
        exported?;
        printed?;
        Ok(if was_interrupted {
            ExitCode::from(INTERRUPTED)
        } else {
            status(played.is_ok())
        })
    }
}

/// Whether an agent failed before its first answer, as one with a typo in its command does. That is no result.
fn has_agent_that_never_started(run: &Run) -> bool {
    run.failure().is_some_and(|failure| {
        run.answers(Tick::NEVER)
            .all(|(_, player, _)| player != failure.player)
    })
}
