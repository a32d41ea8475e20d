use std::fmt::Write as _;
use std::io::{Write, stdout};
use std::num::NonZeroU16;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::setup::SetupFlags;
use super::{Outcome, status, tell};
use crate::files;
use crate::game::{Setup, SetupError};
use crate::sim::{Cause, Tick};
use crate::study::{self, Axis, Setting, Tally};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: SetupFlags,
    /// Try each of these values; a range includes both ends. Several make a grid
    #[arg(long, value_name = "KEY=A,B,C|KEY=FROM..TO:STEP")]
    vary: Vec<String>,
    /// The seeds that every setting plays, without TO
    #[arg(long, value_name = "FROM..TO", value_parser = seeds)]
    seeds: Range<u64>,
    /// Games played at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroU16>,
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
        self.setup.protect_from(&self.output)?;
        let base = self.setup.unchecked()?;
        base.level.venue.can_host().map_err(SetupError::from)?;
        let axes =
            self.vary.iter().map(|text| text.parse().map_err(|cause| anyhow!("--vary {text}: {cause}")));
        let axes: Vec<Axis> = axes.collect::<Result<_, _>>()?;
        if axes.is_empty() {
            base.params.check()?;
        }
        let settings = study::settings(&base.params, &axes).map_err(anyhow::Error::msg)?;
        let playable = settings.clone().filter(|setting| setting.params.check().is_ok()).count() as u64;
        for setting in settings.clone() {
            if let Err(conflict) = setting.params.check() {
                tell("note", format_args!("skipped {}: {conflict}", title(&axes, &setting)));
            }
        }
        ensure!(playable > 0, "every setting has values that conflict");

        let threads = rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs.map_or(0, |jobs| jobs.get().into()))
            .build()?;
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
        let progress =
            ProgressBar::new(playable.saturating_mul(self.seeds.end - self.seeds.start)).with_style(style);
        let mut table =
            csv::WriterBuilder::new().has_headers(false).from_writer(files::Draft::create(&self.output)?);
        let mut report = String::new();
        for setting in settings.filter(|setting| setting.params.check().is_ok()) {
            let (setup, mut tally) =
                (Setup { params: Arc::new(setting.params.clone()), ..base.clone() }, Tally::default());
            threads.install(|| {
                study::play_seeds(&setup, self.seeds.clone(), |game, forecasts| {
                    if progress.position() == 0 {
                        let fields = serde_json::json!(game);
                        let fields = fields
                            .as_object()
                            .into_iter()
                            .flat_map(|fields| fields.keys().map(String::as_str));
                        table.write_record(axes.iter().map(|axis| axis.tunable.key).chain(fields))?;
                    }
                    table.serialize((
                        setting.values.iter().map(ToString::to_string).collect::<Vec<_>>(),
                        &game,
                    ))?;
                    tally.add(&game, &forecasts);
                    progress.inc(1);
                    anyhow::Ok(())
                })
            })?;
            summarize(&mut report, &title(&axes, &setting), &tally)?;
        }
        progress.finish_and_clear();
        table.into_inner().map_err(|error| error.into_error())?.finish()?;
        write!(stdout(), "{report}")?;
        Ok(status(true))
    }
}

fn title(axes: &[Axis], setting: &Setting) -> String {
    let values =
        axes.iter().zip(&setting.values).map(|(axis, value)| format!("{}={value}", axis.tunable.key));
    if axes.is_empty() { "all games".to_owned() } else { values.collect::<Vec<_>>().join(" ") }
}

fn summarize(out: &mut String, title: &str, tally: &Tally) -> std::fmt::Result {
    let percent = |part: u64, whole: u64| 100.0 * part as f64 / whole.max(1) as f64;
    let ((low, high), games) = (tally.crew_interval(), tally.games);
    let endings = Cause::ALL
        .map(|cause| format!("{} {:.1}%", cause.name(), percent(tally.causes[cause as usize], games)));
    writeln!(out, "{title}: {games} games, {} long on average", Tick((tally.ticks / games) as u32))?;
    writeln!(
        out,
        "  crew wins  {:.1}% (95% interval {:.1} to {:.1})",
        percent(tally.crew_wins, games),
        low * 100.0,
        high * 100.0
    )?;
    writeln!(out, "  endings    {}", endings.join(", "))?;
    let (rate, accuracy) =
        (tally.ejected as f64 / games as f64, percent(tally.ejected_impostors, tally.ejected));
    writeln!(out, "  ejections  {rate:.2} a game, {accuracy:.1}% of them impostors")?;
    if let Some([error, loss, uniform]) = tally.forecasts.scores() {
        writeln!(
            out,
            "  at votes   calibration error {error:.3}, log loss {loss:.2} (uniform {uniform:.2})"
        )?;
    }
    Ok(())
}
