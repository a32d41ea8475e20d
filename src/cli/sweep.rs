//! `ghostlight sweep`: plays many seeds under each setting, and writes a row for each game.

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::{Context as _, anyhow};
use indicatif::{ProgressBar, ProgressStyle};

use super::jobs::JobsFlag;
use super::seeds::SeedsFlag;
use super::setup::{AgentFlags, SetupFlags};
use super::{Outcome, Outputs, signals, status, tell};
use crate::files::{Endings, Fingerprint, OldFile, SweepTable};
use crate::game::Setup;
use crate::host;
use crate::remote::AgentCommands;
use crate::study::{self, Calibration, CalibrationScores, Pool, SweepPlan, SweepReport};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    agents: AgentFlags,
    /// Try each of these values; a range includes both ends. Several make a grid
    #[arg(long, value_name = "KEY=A,B,C|KEY=FROM..TO:STEP")]
    vary: Vec<String>,
    #[command(flatten)]
    seeds: SeedsFlag,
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
        let old_file = if self.resume {
            OldFile::Extend
        } else {
            OldFile::Keep
        };
        let output = Outputs::reading(self.setup.inputs()).claim_with(
            &self.output,
            Endings::TABLE,
            old_file,
        )?;
        signals::advise_at_signal("Add --resume to go on from the finished rows");
        let agents = self.agents.agent_commands();
        let plan = self.plan(&agents)?;
        let keys = plan.keys();
        let named_files = agents.named_files();
        let commands: String = agents
            .seats
            .iter()
            .map(|seating| format!("{seating}\n"))
            .collect();
        let fingerprint = Fingerprint::of(&plan, &(commands + &named_files.digest()));

        // Only a resumed sweep holds its rows in memory, to put them in order at the end.
        let resumes = self.resume && self.output.is_file() && !host::paths::is_stream(&self.output);
        let mut table = match resumes {
            true => SweepTable::resumed(&self.output, &plan, fingerprint)?,
            false => SweepTable::planned(&plan, fingerprint),
        };
        // For each setting, the seeds that need not be played, in order.
        let done: Vec<Vec<u64>> = table
            .groups()
            .map(|games| games.keys().copied().collect())
            .collect();
        let games_done: u64 = done.iter().map(|seeds| seeds.len() as u64).sum();
        // The header and the old rows go out with the first new row, so a sweep that gets none changes nothing.
        let mut unwritten = (table.text(), games_done);

        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
        let progress = ProgressBar::new(plan.games() - games_done).with_style(style);
        let mut report = SweepReport::default();
        let mut calibrations = vec![
            Calibration::default();
            if self.calibration {
                plan.settings.len()
            } else {
                0
            }
        ];
        let play = |row| {
            let (setting, seed) = plan.game_of_row(row);
            if done[setting].binary_search(&seed).is_ok() {
                return anyhow::Ok(None);
            }
            let setup = plan.setup(setting, seed);
            let game = if self.calibration {
                study::play_scored(&setup)
            } else {
                setup
                    .play(|_, _| {})
                    .map(|summary| (summary, Calibration::default()))
            };
            let game = game.with_context(|| {
                format!(
                    "seed {seed} of {}",
                    SweepReport::title(&keys, &plan.settings[setting])
                )
            })?;
            named_files.check_unchanged()?;
            Ok(Some(game))
        };
        let pool = Pool {
            threads: self.jobs.threads(),
            stop: &AtomicBool::new(false),
        };
        let played = pool.run_on_threads(plan.games(), play, |row, game| {
            let Some((game, calibration)) = game? else {
                return anyhow::Ok(());
            };
            let (setting_index, _) = plan.game_of_row(row);
            let setting = &plan.settings[setting_index];
            let (lines, games) = std::mem::take(&mut unwritten);
            output.append(
                (lines + &table.line(setting_index, &game)).as_bytes(),
                games + 1,
            )?;
            progress.inc(1);
            if self.calibration {
                calibrations[setting_index].merge(&calibration);
            }
            if resumes {
                table.add(setting, game)?;
            } else {
                report.add(&keys, setting, &game);
            }
            Ok(())
        });
        progress.finish_and_clear();
        played?;
        if resumes {
            output.save(table.text())?;
            report = table.report();
        } else {
            output.finish()?;
        }
        write!(stdout(), "{report}")?;
        print_calibrations(&plan, &calibrations)?;
        Ok(status(true))
    }

    fn plan(&self, agents: &AgentCommands) -> anyhow::Result<SweepPlan> {
        let base = Setup {
            lineup: agents.lineup(),
            ..self.setup.unchecked()?
        };
        let axes = self.vary.iter().map(|text| {
            text.parse()
                .map_err(|cause| anyhow!("--vary {text}: {cause}"))
        });
        let plan = SweepPlan::new(
            base,
            axes.collect::<Result<_, _>>()?,
            self.seeds.range(self.setup.seed)?,
        )
        .map_err(anyhow::Error::msg)?;
        for skipped in &plan.skipped {
            let title = SweepReport::title(&plan.keys(), &skipped.setting);
            tell(
                "note",
                format_args!("skipped {title}: {}", skipped.conflict),
            );
        }
        Ok(plan)
    }
}

fn print_calibrations(plan: &SweepPlan, calibrations: &[Calibration]) -> std::io::Result<()> {
    for (setting, calibration) in plan.settings.iter().zip(calibrations) {
        let Some(CalibrationScores {
            error,
            log_loss,
            uniform_log_loss,
        }) = calibration.scores()
        else {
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
