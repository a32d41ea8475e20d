//! `ghostlight merge`: joins the tables of several sweeps, and summarizes them.

use std::io::{Write, stdout};
use std::path::PathBuf;

use super::{Outcome, Outputs, status, tell};
use crate::files::{Endings, SweepTable};

#[derive(clap::Args)]
pub struct Args {
    /// Tables that `sweep` wrote
    #[arg(required = true, value_name = "FILE.csv")]
    files: Vec<PathBuf>,
    /// Where to write the whole table; without it, only the summary is printed
    #[arg(short, long, value_name = "FILE.csv")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Outcome {
        // The output may be one of the tables, since all are read before it is written.
        let claim = |path| Outputs::reading([]).claim(path, Endings::TABLE);
        let output = self.output.as_deref().map(claim).transpose()?;
        let mut table = SweepTable::default();
        for path in &self.files {
            table.read(path)?;
        }
        let first = table
            .groups()
            .next()
            .ok_or(anyhow::anyhow!("there are no rows to merge"))?;
        if table.groups().any(|games| !games.keys().eq(first.keys())) {
            tell(
                "warning",
                "not every setting has played the same seeds; is a part unfinished?",
            );
        }
        if let Some((before, after)) = first
            .keys()
            .zip(first.keys().skip(1))
            .find(|&(before, after)| after - before > 1)
        {
            tell(
                "warning",
                format_args!(
                    "seeds {}..{after} are not among the rows; is a part missing?",
                    before + 1
                ),
            );
        }
        if let Some(output) = output {
            output.save(table.text())?;
        }
        write!(stdout(), "{}", table.report())?;
        Ok(status(true))
    }
}
