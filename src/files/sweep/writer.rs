use std::io::Write;

use super::Fingerprint;
use super::v1::{COLUMNS, GameCells};
use crate::game::Summary;
use crate::params::Value;

/// Writes each row whole and at once, so that an interrupted sweep leaves a valid table.
pub struct SweepWriter<W: Write> {
    output: csv::Writer<W>,
    fingerprint: String,
}

impl<W: Write> SweepWriter<W> {
    pub fn new(output: W, fingerprint: Fingerprint) -> Self {
        Self {
            output: csv::WriterBuilder::new().has_headers(false).from_writer(output),
            fingerprint: fingerprint.to_string(),
        }
    }

    pub fn header(&mut self, keys: &[&str]) -> csv::Result<()> {
        self.output.write_record(keys.iter().chain(&COLUMNS))?;
        Ok(self.output.flush()?)
    }

    pub fn row(&mut self, setting: &[Value], game: &Summary) -> csv::Result<()> {
        let values: Vec<String> = setting.iter().map(Value::to_string).collect();
        self.output.serialize((values, GameCells::from(game.clone()), &self.fingerprint))?;
        Ok(self.output.flush()?)
    }
}
