use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::Ordering;

use anyhow::Context as _;
use indicatif::ProgressBar;

use super::jobs::JobsFlag;
use super::outcome::catch_interrupt;
use super::setup::{AgentFlags, SetupFlags};
use super::values::parse_seeds;
use super::{INTERRUPTED, Outcome, status, tell};
use crate::files::{self, PendingFile};
use crate::game::Setup;
use crate::learning::dataset::game_lines;
use crate::study::Pool;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    agents: AgentFlags,
    /// The seeds to play, without TO
    #[arg(long, value_name = "FROM..TO", value_parser = parse_seeds, conflicts_with = "seed")]
    seeds: Range<u64>,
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
        self.setup.protect_from(&self.output)?;
        let base = self.agents.seat(self.setup.load()?)?;
        let mut file = BufWriter::new(PendingFile::create(&self.output)?);
        let stop = catch_interrupt()?;
        let games = self.seeds.end - self.seeds.start;
        let progress = ProgressBar::new(games);
        let play = |index| {
            let seed = self.seeds.start + index;
            let lines = game_lines(&Setup { seed, ..base.clone() }, self.glances)
                .with_context(|| format!("seed {seed}"))?;
            anyhow::Ok(lines.iter().map(|line| format!("{line}\n")).collect::<String>())
        };
        let pool = Pool { threads: self.jobs.threads(), stop: &stop };
        let played = pool.run_on_threads(games, play, |_, text| {
            file.write_all(text?.as_bytes()).map_err(|error| files::unwritable(&self.output, error))?;
            progress.inc(1);
            anyhow::Ok(())
        });
        progress.finish_and_clear();
        let was_interrupted = stop.load(Ordering::Relaxed);
        // The finished games are kept whatever stopped the rest, but an empty file replaces no older one.
        if progress.position() > 0 {
            file.into_inner()
                .map_err(|error| files::unwritable(&self.output, error.into_error()))?
                .finish()?;
            tell("note", format_args!("{} holds {} games", self.output.display(), progress.position()));
        }
        if was_interrupted {
            return Ok(ExitCode::from(INTERRUPTED));
        }
        played?;
        Ok(status(true))
    }
}
