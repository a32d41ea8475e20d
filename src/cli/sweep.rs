use std::fs::File;
use std::io::{Write, stdout};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context as _, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::jobs::JobsFlag;
use super::outputs::tell_of_backup;
use super::setup::{AgentFlags, SetupFlags};
use super::values::parse_seeds;
use super::{INTERRUPTED, Outcome, status, tell};
use crate::files::{Fingerprint, SweepTable, SweepWriter, TableLock};
use crate::game::Setup;
use crate::host;
use crate::study::{self, Calibration, CalibrationScores, Pool, SweepPlan, SweepReport};

/// The table while rows are added to it.
struct OpenTable {
    writer: SweepWriter<File>,
    lock: TableLock,
}

/// Empty once the table has been closed.
type SharedTable = Arc<Mutex<Option<OpenTable>>>;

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
    #[arg(long, value_name = "FROM..TO", value_parser = parse_seeds)]
    seeds: Range<u64>,
    #[command(flatten)]
    jobs: JobsFlag,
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

impl Args {
    pub fn run(self) -> Outcome {
        let (plan, fingerprint) = self.plan()?;
        let keys = plan.keys();
        let lock = TableLock::take(&self.output)?;
        // Only a resumed sweep holds its rows in memory, to put them in order at the end.
        let mut table = SweepTable::planned(&plan, fingerprint);
        let resumes = self.resume && self.output.is_file() && !host::paths::is_stream(&self.output);
        if resumes {
            self.read_finished_rows(&mut table, &plan)?;
        } else {
            // The old table moves only if the new one can be written.
            if self.output.is_file() {
                super::check_writable(&self.output)?;
            }
            tell_of_backup(table.keep_other_games(&self.output, |_, seed| plan.seeds.contains(&seed))?);
        }
        // For each setting, the seeds that need not be played, in order.
        let done: Vec<Vec<u64>> = table.groups().map(|games| games.keys().copied().collect()).collect();
        let games_done: u64 = done.iter().map(|seeds| seeds.len() as u64).sum();
        let writer = self.open_output(&table, &keys, fingerprint)?;
        let open_table = Arc::new(Mutex::new(Some(OpenTable { writer, lock })));

        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
        let progress = ProgressBar::new(plan.games() - games_done).with_style(style);
        self.stop_between_rows(open_table.clone(), progress.clone())?;

        let mut report = SweepReport::default();
        let mut built_in_turns = 0;
        let mut calibrations =
            vec![Calibration::default(); if self.calibration { plan.settings.len() } else { 0 }];
        let play = |row| {
            let (setting, seed) = plan.game_of_row(row);
            let is_done = done[setting].binary_search(&seed).is_ok();
            (!is_done).then(|| study::play_scored(&plan.setup(setting, seed)))
        };
        let threads = self.jobs.threads();
        let pool = Pool { threads, stop: &AtomicBool::new(false) };
        let played = pool.run_on_threads(plan.games(), play, |row, game| {
            let Some(game) = game else { return anyhow::Ok(()) };
            let (setting_index, seed) = plan.game_of_row(row);
            let setting = &plan.settings[setting_index];
            let (game, calibration) = game.with_context(|| {
                let title = SweepReport::title(&keys, setting);
                format!("seed {seed} of {title} (the rows before it are kept)")
            })?;
            if let Some(open) = &mut *open_table.lock().unwrap_or_else(PoisonError::into_inner) {
                open.writer.row(setting, &game).with_context(|| self.unwritable())?;
            }
            progress.inc(1);
            built_in_turns += u64::from(game.built_in_turns);
            report.add(&keys, setting, &game);
            if self.calibration {
                calibrations[setting_index].merge(&calibration);
            }
            if resumes {
                table.add(setting, game).map_err(anyhow::Error::msg)?;
            }
            Ok(())
        });
        progress.finish_and_clear();
        if built_in_turns > 0 {
            tell("warning", format_args!("outside agents left {built_in_turns} turns to the built-in ones"));
        }
        // Windows cannot replace a file that is open, so only the lock is held from here on.
        let _lock = open_table.lock().unwrap_or_else(PoisonError::into_inner).take().map(|open| open.lock);
        played?;
        if resumes {
            table.save(&self.output)?;
            report = table.report();
        }
        write!(stdout(), "{report}")?;
        print_calibrations(&plan, &calibrations)?;
        Ok(status(true))
    }

    fn unwritable(&self) -> String {
        format!("{}: cannot be written", self.output.display())
    }

    fn read_finished_rows(&self, table: &mut SweepTable, plan: &SweepPlan) -> anyhow::Result<()> {
        table.read_to_resume(&self.output)?;
        let is_planned = table.groups().len() == plan.settings.len()
            && table.groups().flat_map(|games| games.keys()).all(|seed| plan.seeds.contains(seed));
        ensure!(
            is_planned,
            "{}: it has rows for seeds or values that this sweep does not play",
            self.output.display()
        );
        Ok(())
    }

    /// Writes the header and the rows so far, and gives a writer for the rest.
    fn open_output(
        &self,
        table: &SweepTable,
        keys: &[&str],
        fingerprint: Fingerprint,
    ) -> anyhow::Result<SweepWriter<File>> {
        if let Some(stream) = host::paths::open_stream(&self.output).with_context(|| self.unwritable())? {
            let mut writer = SweepWriter::new(stream, fingerprint);
            writer.header(keys).with_context(|| self.unwritable())?;
            return Ok(writer);
        }
        table.save(&self.output)?;
        let file = File::options().append(true).open(&self.output).with_context(|| self.unwritable())?;
        Ok(SweepWriter::new(file, fingerprint))
    }

    fn plan(&self) -> anyhow::Result<(SweepPlan, Fingerprint)> {
        super::refuse_to_share(&[&self.output])?;
        self.setup.protect_from(&self.output)?;
        let agent_commands = self.agents.agent_commands();
        let base = Setup { lineup: agent_commands.lineup(), ..self.setup.unchecked()? };
        let axes =
            self.vary.iter().map(|text| text.parse().map_err(|cause| anyhow!("--vary {text}: {cause}")));
        let plan = SweepPlan::new(base, axes.collect::<Result<_, _>>()?, self.seeds.clone())
            .map_err(anyhow::Error::msg)?;
        for skipped in &plan.skipped {
            let title = SweepReport::title(&plan.keys(), &skipped.setting);
            tell("note", format_args!("skipped {title}: {}", skipped.conflict));
        }
        let agents: String = agent_commands.seats.iter().map(|seating| format!("{seating}\n")).collect();
        let fingerprint = Fingerprint::of(&plan, &agents);
        Ok((plan, fingerprint))
    }

    /// Makes Ctrl-C wait for a row that is being written.
    fn stop_between_rows(&self, open_table: SharedTable, progress: ProgressBar) -> anyhow::Result<()> {
        let output = self.output.clone();
        Ok(ctrlc::set_handler(move || {
            let mut held = open_table.lock().unwrap_or_else(PoisonError::into_inner);
            *held = None;
            progress.finish_and_clear();
            tell(
                "note",
                format_args!(
                    "interrupted; {} keeps the finished rows. Add --resume to go on from them",
                    output.display()
                ),
            );
            std::process::exit(INTERRUPTED.into());
        })?)
    }
}

fn print_calibrations(plan: &SweepPlan, calibrations: &[Calibration]) -> std::io::Result<()> {
    for (setting, calibration) in plan.settings.iter().zip(calibrations) {
        let Some(CalibrationScores { error, log_loss, uniform_log_loss }) = calibration.scores() else {
            continue;
        };
        let title = SweepReport::title(&plan.keys(), setting);
        writeln!(
            stdout(),
            "{title}, at votes: calibration error {error:.3}, log loss {log_loss:.2} (uniform {uniform_log_loss:.2})"
        )?;
    }
    Ok(())
}
