use std::io::{Write, stdout};

use serde_json::json;

use super::{Outcome, status};
use crate::params::{Domain, Params, TUNABLES, Tunable};

#[derive(clap::Args)]
pub struct Args {
    /// Print a JSON array
    #[arg(long)]
    json: bool,
    /// Print the reference page of the manual
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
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
        Domain::Switch => ("switch", json!([false, true])),
        Domain::Choice(names) => ("choice", json!(names)),
    };
    json!({
        "key": tunable.key,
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
            "\n## {}\n\n| Key | Default | Range | Unit | Class | Meaning |\n|---|---|---|---|---|---|\n",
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
                "| `{key}` | {} | {domain} | {unit} | {} | {} |\n",
                tunable.get(defaults),
                class.name(),
                tunable.help()
            );
        }
    }
    page
}
