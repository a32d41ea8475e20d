//! `ghostlight dataset`: writes games as JSON Lines for machine learning.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::Context as _;
use indicatif::ProgressBar;

use super::jobs::JobsFlag;
use super::seeds::SeedsFlag;
use super::setup::{AgentFlags, SetupFlags};
use super::{Outcome, Outputs, status};
use crate::files::Endings;
use crate::game::Setup;
use crate::learning::dataset::game_lines;
use crate::study::Pool;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    agents: AgentFlags,
    #[command(flatten)]
    seeds: SeedsFlag,
    /// Also write where each player saw the others at every glance
    #[arg(long)]
    glances: bool,
    #[command(flatten)]
    jobs: JobsFlag,
    /// Where to write the lines
    #[arg(short, long, value_name = "FILE.jsonl")]
    output: PathBuf,
}

impl Args {
    pub fn run(self) -> Outcome {
        let output = Outputs::reading(self.setup.inputs()).claim(&self.output, Endings::DATASET)?;
        let base = self.agents.seat(self.setup.load()?)?;
        let programs = self.agents.agent_commands().named_files();
        let seeds = self.seeds.range(self.setup.seed)?;
        let games = seeds.end - seeds.start;
        let progress = ProgressBar::new(games);
        let play = |index| {
            let seed = seeds.start + index;
            let lines = game_lines(
                &Setup {
                    seed,
                    ..base.clone()
                },
                self.glances,
            )
            .with_context(|| format!("seed {seed}"))?;
            programs.check_unchanged()?;
            anyhow::Ok(
                lines
                    .iter()
                    .map(|line| format!("{line}\n"))
                    .collect::<String>(),
            )
        };
        let pool = Pool {
            threads: self.jobs.threads(),
            stop: &AtomicBool::new(false),
        };
        let played = pool.run_on_threads(games, play, |_, text| {
            output.append(text?.as_bytes(), 1)?;
            progress.inc(1);
            anyhow::Ok(())
        });
        progress.finish_and_clear();
        played?;
        output.finish()?;
        Ok(status(true))
    }
}
