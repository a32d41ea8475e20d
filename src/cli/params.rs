//! `ghostlight params`: lists the tunables, or writes a preset.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::setup::TuningFlags;
use super::{Outcome, Outputs, status};
use crate::files::{self, Endings};
use crate::params::{Domain, Params, TUNABLES, Tunable};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("values").args(["preset", "set"]).multiple(true).requires("output"))]
pub struct Args {
    /// Print a JSON array
    #[arg(long)]
    json: bool,
    /// Print the reference page of the manual
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    #[command(flatten)]
    tuning: TuningFlags,
    /// Write a preset with every key, instead of listing them
    #[arg(short, long, value_name = "FILE.json|FILE.ron", conflicts_with_all = ["json", "markdown"])]
    output: Option<PathBuf>,
}

impl Args {
    /// Writes the preset. It may replace the one that it reads, since the old file is kept.
    fn write_preset(&self, path: &Path) -> Outcome {
        let output = Outputs::reading([]).claim(path, Endings::PRESET)?;
        let preset = self.tuning.preset.as_deref();
        let params = self.tuning.params(preset)?;
        params.check()?;
        let of_game = preset
            .map(|path| files::game_values_to_keep(path, &params))
            .unwrap_or_default();
        output.save(files::preset_text(path, &params, &of_game))?;
        Ok(status(true))
    }

    pub fn run(self) -> Outcome {
        if let Some(path) = &self.output {
            return self.write_preset(path);
        }
        let mut out = stdout().lock();
        let defaults = Params::default();
        if self.json {
            let entries: serde_json::Value = TUNABLES
                .iter()
                .map(|tunable| json_entry(tunable, &defaults))
                .collect();
            writeln!(out, "{entries:#}")?;
        } else if self.markdown {
            write!(out, "{}", markdown_page(&defaults))?;
        } else {
            for tunable in TUNABLES {
                writeln!(out, "{}", text_entry(tunable, &defaults))?;
            }
        }
        Ok(status(true))
    }
}

fn text_entry(tunable: &Tunable, defaults: &Params) -> String {
    let Tunable {
        key,
        domain,
        unit,
        class,
        ..
    } = tunable;
    let value = format!("{} {unit}", tunable.get(defaults));
    format!(
        "{key} = {}  ({domain}; {})\n    {}",
        value.trim_end(),
        class.name(),
        tunable.help()
    )
}

fn json_entry(tunable: &Tunable, defaults: &Params) -> serde_json::Value {
    let (kind, range) = match tunable.domain {
        Domain::Real(min, max) => ("number", json!([min, max])),
        Domain::Whole(min, max) => ("integer", json!([min as i64, max as i64])),
        Domain::Color => ("color", json!(["#000000", "#FFFFFF"])),
        Domain::Switch => ("switch", json!([false, true])),
        Domain::Choice(names) => ("choice", json!(names)),
    };
    json!({
        "key": tunable.key,
        "label": tunable.label,
        "type": kind,
        "default": tunable.get(defaults),
        "range": range,
        "unit": tunable.unit,
        "class": tunable.class,
        "help": tunable.help(),
    })
}

fn markdown_page(defaults: &Params) -> String {
    let mut page = "# Parameters\n\n`ghostlight params --markdown` prints this page. [Tuning](tuning.md) explains the three classes.\n".to_owned();
    for group in TUNABLES.chunk_by(|a, b| a.group == b.group) {
        page += &format!(
            "\n## {}\n\n| Key | Label | Default | Range | Unit | Class | Meaning |\n|---|---|---|---|---|---|---|\n",
            group[0].group
        );
        for tunable in group {
            let Tunable {
                key,
                domain,
                unit,
                class,
                ..
            } = tunable;
            page += &format!(
                "| `{key}` | {} | {} | {domain} | {unit} | {} | {} |\n",
                tunable.label,
                tunable.get(defaults),
                class.name(),
                tunable.help()
            );
        }
    }
    page
}
