use std::fs::File;
use std::io::{Write, stdout};
use std::num::NonZeroU16;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context as _, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::setup::{AgentFlags, SetupFlags};
use super::{Outcome, status, tell};
use crate::files::{self, Fingerprint, SweepTable, SweepWriter};
use crate::game::Setup;
use crate::study::{self, Calibration, Pool, SweepPlan, SweepReport};

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    agents: AgentFlags,
    /// Try each of these values; a range includes both ends. Several make a grid
    #[arg(long, value_name = "KEY=A,B,C|KEY=FROM..TO:STEP")]
    vary: Vec<String>,
    /// The seeds that every setting plays, without TO
    #[arg(long, value_name = "FROM..TO", value_parser = seeds)]
    seeds: Range<u64>,
    /// Games played at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroU16>,
    /// Keep the rows that the output already has, and play only the others
    #[arg(long)]
    resume: bool,
    /// Also measure how well the crew's beliefs at their votes match the truth
    #[arg(long, conflicts_with = "resume")]
    calibration: bool,
    /// Where to write the rows
    #[arg(short, long, value_name = "FILE.csv")]
    output: PathBuf,
}

fn seeds(text: &str) -> Result<Range<u64>, &'static str> {
    let range =
        text.split_once("..").and_then(|(from, to)| Some(from.trim().parse().ok()?..to.trim().parse().ok()?));
    range.filter(|range| !range.is_empty()).ok_or("write FROM..TO with FROM below TO, like 0..100")
}

impl Args {
    pub fn run(self) -> Outcome {
        let (plan, fingerprint) = self.plan()?;
        let (keys, unwritable) = (plan.keys(), || format!("{}: cannot be written", self.output.display()));
        // Only a resumed sweep holds its rows in memory, to put them in order at the end.
        let (mut table, resumes) =
            (SweepTable::planned(&plan, fingerprint), self.resume && self.output.is_file());
        if resumes {
            table.read(&self.output)?;
            let is_planned = table.groups().len() == plan.settings.len()
                && table.groups().flat_map(|games| games.keys()).all(|seed| plan.seeds.contains(seed));
            ensure!(
                is_planned,
                "{}: it has rows for seeds or values that this sweep does not play",
                self.output.display()
            );
        }
        let done: Vec<Vec<u64>> = table.groups().map(|games| games.keys().copied().collect()).collect();
        let mut writer;
        if let Some(stream) = files::open_stream(&self.output).with_context(unwritable)? {
            writer = SweepWriter::new(stream, fingerprint);
            writer.header(&keys).with_context(unwritable)?;
        } else {
            table.save(&self.output)?;
            let file = File::options().append(true).open(&self.output).with_context(unwritable)?;
            writer = SweepWriter::new(file, fingerprint);
        }

        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
        let progress =
            ProgressBar::new(plan.games() - done.iter().map(|seeds| seeds.len() as u64).sum::<u64>())
                .with_style(style);
        let writer = Arc::new(Mutex::new(writer));
        self.stop_between_rows(writer.clone(), progress.clone())?;

        let (mut report, mut forecasts) = (
            SweepReport::default(),
            vec![Calibration::default(); if self.calibration { plan.settings.len() } else { 0 }],
        );
        let game_at =
            |index: u64| ((index / plan.seed_count()) as usize, plan.seeds.start + index % plan.seed_count());
        let play = |index| {
            let (setting, seed) = game_at(index);
            done[setting]
                .binary_search(&seed)
                .is_err()
                .then(|| study::play_scored(&plan.setup(setting, seed)))
        };
        let pool = Pool {
            threads: self.jobs.map_or_else(study::cores, |jobs| jobs.get().into()),
            stop: &AtomicBool::new(false),
        };
        let played = pool.run(plan.games(), play, |index, game| {
            let ((setting, seed), Some(game)) = (game_at(index), game) else { return Ok(()) };
            let values = &plan.settings[setting];
            let (game, scores) = game.with_context(|| {
                format!("seed {seed} of {} (the rows before it are kept)", SweepReport::title(&keys, values))
            })?;
            writer
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .row(values, &game)
                .with_context(unwritable)?;
            progress.inc(1);
            report.add(&keys, values, &game);
            forecasts.get_mut(setting).into_iter().for_each(|all| all.merge(&scores));
            if resumes { table.add(values, game).map_err(anyhow::Error::msg) } else { Ok(()) }
        });
        progress.finish_and_clear();
        played?;
        if resumes {
            table.save(&self.output)?;
            report = table.report();
        }
        write!(stdout(), "{report}")?;
        for (setting, [error, loss, uniform]) in
            plan.settings.iter().zip(forecasts).filter_map(|(setting, all)| Some((setting, all.scores()?)))
        {
            let title = SweepReport::title(&keys, setting);
            writeln!(
                stdout(),
                "{title}, at votes: calibration error {error:.3}, log loss {loss:.2} (uniform {uniform:.2})"
            )?;
        }
        Ok(status(true))
    }

    fn plan(&self) -> anyhow::Result<(SweepPlan, Fingerprint)> {
        self.setup.protect_from(&self.output)?;
        let agent_commands = self.agents.agent_commands();
        let base = Setup { lineup: agent_commands.lineup(), ..self.setup.unchecked()? };
        let axes =
            self.vary.iter().map(|text| text.parse().map_err(|cause| anyhow!("--vary {text}: {cause}")));
        let plan = SweepPlan::new(base, axes.collect::<Result<_, _>>()?, self.seeds.clone())
            .map_err(anyhow::Error::msg)?;
        for (setting, conflict) in &plan.skipped {
            tell("note", format_args!("skipped {}: {conflict}", SweepReport::title(&plan.keys(), setting)));
        }
        let fingerprint = Fingerprint::of(
            &plan,
            &agent_commands.seats.iter().map(|seating| format!("{seating}\n")).collect::<String>(),
        );
        Ok((plan, fingerprint))
    }

    /// Makes Ctrl-C wait for a row that is being written.
    fn stop_between_rows(
        &self,
        writer: Arc<Mutex<SweepWriter<File>>>,
        progress: ProgressBar,
    ) -> anyhow::Result<()> {
        let output = self.output.clone();
        Ok(ctrlc::set_handler(move || {
            let _held = writer.lock();
            progress.finish_and_clear();
            tell(
                "note",
                format_args!(
                    "interrupted; {} keeps the finished rows. Add --resume to go on from them",
                    output.display()
                ),
            );
            std::process::exit(INTERRUPTED);
        })?)
    }
}
