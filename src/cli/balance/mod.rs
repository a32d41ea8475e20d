//! `ghostlight balance`: reports whether a map and its rules are fair, and what to change.

mod json;
mod text;

use std::cell::RefCell;
use std::io::{Write, stdout};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use indicatif::{ProgressBar, ProgressStyle};

use super::jobs::JobsFlag;
use super::setup::SetupFlags;
use super::values::{ValueError, parse_seeds};
use super::{Outcome, Outputs, status};
use crate::files::{self, Endings};
use crate::study::Pool;
use crate::study::balance::{BalanceReport, USUAL_GAMES, USUAL_TARGET};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: SetupFlags,
    /// The seeds to play, without TO [default: 0..1000]
    #[arg(long, value_name = "FROM..TO", value_parser = parse_seeds, conflicts_with = "seed")]
    seeds: Option<Range<u64>>,
    /// The share of the games that the crew should win, like 0.45 or 45% [default: 50%]
    #[arg(long, value_name = "SHARE", value_parser = parse_share)]
    target: Option<f64>,
    #[command(flatten)]
    jobs: JobsFlag,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also save the report as one page
    #[arg(short, long, value_name = "FILE.html")]
    output: Option<PathBuf>,
}

fn parse_share(text: &str) -> Result<f64, ValueError> {
    let (digits, whole) = text
        .trim()
        .strip_suffix('%')
        .map_or((text, 1.0), |digits| (digits, 100.0));
    let share = digits.trim().parse().ok().map(|number: f64| number / whole);
    share
        .filter(|&share| share > 0.0 && share < 1.0)
        .ok_or(ValueError::NotAShare)
}

impl Args {
    pub fn run(self) -> Outcome {
        let claim = |path| Outputs::reading(self.setup.inputs()).claim(path, Endings::PAGE);
        let output = self.output.as_deref().map(claim).transpose()?;
        let first = self.setup.seed.unwrap_or(0);
        let seeds = self
            .seeds
            .unwrap_or(first..first.saturating_add(USUAL_GAMES));
        let report = RefCell::new(BalanceReport::new(
            self.setup.load()?,
            seeds,
            self.target.unwrap_or(USUAL_TARGET),
        )?);

        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} games")?;
        let progress = ProgressBar::no_length().with_style(style);
        let lock = || {
            let report = report.borrow_mut();
            progress.set_length(report.games_planned);
            progress.set_position(report.findings.games_played);
            if let Some(rate) = report.findings.baseline.tally.win_rate() {
                progress.set_message(format!("The crew wins {}", rate.percent().text("%")));
            }
            report
        };
        let threads = self.jobs.threads();
        let filled = pollster::block_on(BalanceReport::fill(
            lock,
            Pool {
                threads,
                stop: &AtomicBool::new(false),
            },
        ));
        progress.finish_and_clear();
        filled?;

        let report = report.into_inner();
        if let Some(output) = output {
            output.save(files::balance_page(&report).into_string())?;
        }
        if self.json {
            writeln!(stdout(), "{}", json::as_json(&report))?;
        } else {
            text::print(&mut stdout().lock(), &report)?;
        }
        Ok(status(true))
    }
}
