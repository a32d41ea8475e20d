use std::cell::RefCell;
use std::io::{self, Write, stdout};
use std::num::NonZeroU16;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::setup::{SetupFlags, parse_seeds};
use super::{Outcome, status};
use crate::agent::ImpostorStyle;
use crate::files;
use crate::host;
use crate::sim::Cause;
use crate::study::balance::{Advice, BalanceReport, Table, Topic, USUAL_GAMES, USUAL_TARGET};
use crate::study::{self, Estimate, Pool};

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
    /// Games played at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroU16>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also save the report as one page
    #[arg(short, long, value_name = "FILE.html")]
    output: Option<PathBuf>,
}

fn parse_share(text: &str) -> Result<f64, &'static str> {
    let (digits, whole) = text.trim().strip_suffix('%').map_or((text, 1.0), |digits| (digits, 100.0));
    let share = digits.trim().parse().ok().map(|number: f64| number / whole);
    share.filter(|&share| share > 0.0 && share < 1.0).ok_or("write a share between 0 and 1, like 0.45 or 45%")
}

impl Args {
    pub fn run(self) -> Outcome {
        if let Some(output) = &self.output {
            super::refuse_to_share(&[output])?;
            self.setup.protect_from(output)?;
            // A path that cannot be written is refused before the games, not after them.
            if !host::paths::is_stream(output) {
                drop(files::PendingFile::create(output)?);
            }
        }
        let first = self.setup.seed.unwrap_or(0);
        let seeds = self.seeds.unwrap_or(first..first.saturating_add(USUAL_GAMES));
        let report =
            RefCell::new(BalanceReport::new(self.setup.load()?, seeds, self.target.unwrap_or(USUAL_TARGET))?);

        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} games")?;
        let progress = ProgressBar::no_length().with_style(style);
        let lock = || {
            let report = report.borrow_mut();
            progress.set_length(report.games_planned);
            progress.set_position(report.games_played);
            if let Some(rate) = report.baseline.tally.win_rate() {
                progress.set_message(format!("The crew wins {}", rate.percent().text("%")));
            }
            report
        };
        let threads = self.jobs.map_or_else(study::cores, |jobs| jobs.get().into());
        let filled =
            pollster::block_on(BalanceReport::fill(lock, Pool { threads, stop: &AtomicBool::new(false) }));
        progress.finish_and_clear();
        filled?;

        let report = report.into_inner();
        if let Some(output) = &self.output {
            files::save_balance_page(output, &report)?;
        }
        if self.json {
            writeln!(stdout(), "{}", as_json(&report))?;
        } else {
            print(&mut stdout().lock(), &report)?;
        }
        Ok(status(true))
    }
}

fn print(out: &mut impl Write, report: &BalanceReport) -> io::Result<()> {
    for headline in report.headlines() {
        writeln!(out, "{}.", headline.text)?;
    }
    if let Some(advice) = report.advice {
        writeln!(out, "{}", advice.text(report.target))?;
    }
    let tables = Topic::ALL.map(|topic| report.table(topic));
    tables.iter().filter(|table| !table.rows.is_empty()).try_for_each(|table| print_table(out, table))
}

fn print_table(out: &mut impl Write, table: &Table) -> io::Result<()> {
    writeln!(out, "\n{}. {}", table.title, table.note)?;
    let titles: Vec<String> = table.columns.iter().map(|&title| title.to_owned()).collect();
    let mut lines = vec![(' ', titles)];
    for row in &table.rows {
        let texts = row.cells.iter().map(|cell| cell.text.replace(char::is_control, " "));
        lines.push((if row.is_warning { '!' } else { ' ' }, texts.collect()));
    }
    let width =
        |column: usize| lines.iter().map(|(_, texts)| texts[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..table.columns.len()).map(width).collect();
    for (mark, texts) in &lines {
        let padded = texts
            .iter()
            .zip(&widths)
            .map(|(text, width)| text.clone() + &" ".repeat(width - text.chars().count()));
        writeln!(out, "{mark} {}", padded.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}

/// Adds a figure to `object` as `name`, and its interval as `name_interval`.
fn with_estimate(mut object: Value, name: &str, estimate: Option<Estimate>) -> Value {
    object[name] = json!(estimate.map(|estimate| estimate.value));
    object[format!("{name}_interval")] = json!(estimate.map(|estimate| [estimate.low, estimate.high]));
    object
}

fn as_json(report: &BalanceReport) -> Value {
    let baseline = &report.baseline;
    let level = &report.base.level;
    let whole = json!({ "map": level.map.name, "games": baseline.tally.games, "target": report.target });
    let whole = with_estimate(whole, "crew_wins", baseline.tally.win_rate());
    let mut whole = with_estimate(whole, "seconds", baseline.tally.length());

    let causes = Cause::ALL.into_iter().zip(baseline.endings).map(|(cause, games)| {
        let row = json!({ "cause": cause, "games": games.count, "example": games.first });
        with_estimate(row, "share", baseline.share(games))
    });
    whole["causes"] = causes.collect();
    let styles = ImpostorStyle::ALL.into_iter().zip(baseline.styles).map(|(style, own)| {
        let row = json!({ "style": style.name(), "games": own.games.count, "example": own.games.first });
        with_estimate(row, "crew_wins", Estimate::of_trials(own.crew_wins.count, own.games.count))
    });
    whole["styles"] = styles.collect();
    let places = baseline.places_by_kills().into_iter().map(|(area, place)| {
        json!({
            "name": level.area_name(area),
            "games_visited": place.visits.count,
            "kills": place.kills.count,
            "unseen_kills": place.unseen.count,
            "seconds_until_found": place.until_found.mean(),
            "example": place.kills.first.or(place.visits.first),
        })
    });
    whole["places"] = places.collect();
    let repairs = report.repairs.iter().map(|walk| {
        let figures = baseline.sabotages[walk.kind as usize];
        json!({
            "system": walk.kind,
            "furthest_place": level.area_name(walk.from),
            "seconds_at_worst": walk.seconds,
            "timer": walk.timer,
            "sabotaged": figures.started.count,
            "seconds_until_fixed": figures.until_fixed.mean(),
            "games_lost": figures.losses.count,
            "example": figures.losses.first.or(figures.started.first),
        })
    });
    whole["repairs"] = repairs.collect();
    let levers = report.levers().into_iter().map(|lever| {
        let row = json!({
            "key": lever.tunable().key,
            "from": lever.low.value(),
            "to": lever.high.value(),
            "seeds": report.lever_seeds,
            "example": lever.example(),
        });
        with_estimate(row, "effect", lever.effect())
    });
    whole["levers"] = levers.collect();
    whole["suggestion"] = match report.advice {
        Some(Advice::Set(own)) => {
            let row = json!({
                "key": own.change.tunable.key,
                "value": own.change.value(),
                "games": own.games,
                "on_target": own.crew_wins.holds(report.target),
            });
            with_estimate(row, "crew_wins", Some(own.crew_wins))
        }
        _ => Value::Null,
    };
    whole
}
