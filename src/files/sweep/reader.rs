//! Reads a sweep's table, also after a spreadsheet, pandas or R has saved it. Columns are found by their names.

use std::cmp::Ordering;

use csv::StringRecord;

use super::Fingerprint;
use super::columns::{COLUMNS, StoredRow, Version};
use crate::files::error::ContentError;
use crate::game::Summary;
use crate::params::{ParamError, Tunable, Value};
use crate::study::Setting;

/// The hexadecimal digits in a game's hash.
const HASH_DIGITS: usize = 16;

/// How far down the header may be, below a title or notes.
const MAX_LINES_ABOVE_HEADER: usize = 50;

#[derive(Debug, thiserror::Error)]
enum ReadError {
    #[error("the file is empty")]
    Empty,
    #[error("this is not a sweep's table: no line names the columns {}", COLUMNS.join(","))]
    NoHeader,
    #[error("the table lacks the column `{0}`")]
    MissingColumn(&'static str),
    #[error("the column `{0}` is there twice")]
    RepeatedColumn(String),
    #[error("the row has {cells} cells, where the header has {columns}")]
    TooManyCells { cells: usize, columns: usize },
    #[error("the row has nothing under `{0}`")]
    EmptyCell(&'static str),
    #[error(transparent)]
    BadValue(#[from] ParamError),
    #[error("{0}: it must be plain digits, which a spreadsheet may have reformatted")]
    BadNumber(&'static str),
    #[error("{0}")]
    BadCell(csv::DeserializeErrorKind),
    #[error(transparent)]
    Csv(csv::Error),
    #[error(
        "the hash is not {HASH_DIGITS} hexadecimal digits; a spreadsheet may have read it as a number"
    )]
    BadHash,
    #[error("the fingerprint is not one that a sweep wrote")]
    BadFingerprint,
}

/// The rows of one file, with the settings in their sweep's order.
pub struct ReadTable {
    pub header_line: usize,
    pub version: Version,
    /// The tunables that are varied, in the order of each row's `setting`.
    pub keys: Vec<&'static str>,
    pub rows: Vec<ReadRow>,
}

/// One game of a table, with the line that it is on.
pub struct ReadRow {
    pub line: usize,
    pub setting: Setting,
    setting_index: Option<usize>,
    pub game: Summary,
    pub fingerprint: Fingerprint,
}

/// Parses a sweep's table. A last line that an interruption cut short is left out, and so is any
/// column that is not a sweep's.
pub fn read_table(text: &str) -> Result<ReadTable, ContentError> {
    // A spreadsheet picks the separator by its locale. The right one is the one that gives a
    // header.
    let found = [b',', b';', b'\t'].into_iter().find_map(|separator| {
        let mut records = records(text, separator);
        let names = records
            .by_ref()
            .take(MAX_LINES_ABOVE_HEADER)
            .find(is_header)?;
        Some((names, records.peekable()))
    });
    let Some((names, mut records)) = found else {
        let error = if text.trim().is_empty() {
            ReadError::Empty
        } else {
            ReadError::NoHeader
        };
        return Err(error.to_string().into());
    };
    let header =
        Header::new(&names).map_err(|error| ContentError::on_line(line_of(&names), error))?;
    let mut rows = Vec::new();
    while let Some(record) = records.next() {
        let is_unfinished = records.peek().is_none() && !text.ends_with(['\n', '\r']);
        // Tables that were joined with `cat` repeat their header.
        if is_unfinished && header.is_cut_off(&record) || record == names {
            continue;
        }
        rows.push(
            header
                .parse(&record)
                .map_err(|error| ContentError::on_line(line_of(&record), error))?,
        );
    }
    restore_order(&mut rows);
    let keys = header
        .varied
        .iter()
        .map(|(tunable, _)| tunable.key)
        .collect();
    Ok(ReadTable {
        header_line: line_of(&names),
        version: header.version,
        keys,
        rows,
    })
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All);
    let records = builder
        .from_reader(text.as_bytes())
        .into_records()
        .flatten();
    records.filter(|record| record.iter().any(|cell| !cell.is_empty()))
}

fn line_of(record: &StringRecord) -> usize {
    record
        .position()
        .map_or(0, |position| position.line() as usize)
}

/// Normalizes a column's name: "Tasks done" becomes `tasks_done`.
fn plain_name(name: &str) -> String {
    name.to_lowercase().replace([' ', '-'], "_")
}

/// Whether a line is the header. It need only name most of the columns, so that a missing one can
/// be reported.
fn is_header(record: &StringRecord) -> bool {
    2 * record
        .iter()
        .filter(|name| COLUMNS.contains(&plain_name(name).as_str()))
        .count()
        > COLUMNS.len()
}

/// Where in a row each value is.
struct Header {
    version: Version,
    varied: Vec<(&'static Tunable, usize)>,
    fixed: Vec<(&'static str, usize)>,
    fixed_names: StringRecord,
    width: usize,
}

impl Header {
    fn new(record: &StringRecord) -> Result<Self, ReadError> {
        let names: Vec<String> = record.iter().map(plain_name).collect();
        let position = |name: &str| names.iter().position(|own| own == name);
        let mut varied = Vec::new();
        for (index, name) in names.iter().enumerate() {
            let tunable = Tunable::find_stored(name).ok();
            if (tunable.is_some() || COLUMNS.contains(&name.as_str()))
                && position(name) != Some(index)
            {
                return Err(ReadError::RepeatedColumn(name.clone()));
            }
            varied.extend(tunable.map(|tunable| (tunable, index)));
        }
        let old_columns = Version::One.columns();
        let has_new_column = COLUMNS
            .iter()
            .any(|name| !old_columns.contains(name) && position(name).is_some());
        let version = if has_new_column {
            Version::Two
        } else {
            Version::One
        };
        let locate = |name| Ok((name, position(name).ok_or(ReadError::MissingColumn(name))?));
        let fixed = version
            .columns()
            .into_iter()
            .map(locate)
            .collect::<Result<_, ReadError>>()?;
        Ok(Self {
            version,
            varied,
            fixed,
            fixed_names: version.columns().into(),
            width: names.len(),
        })
    }

    /// Whether an interruption cut a row short. Only a sweep is ever interrupted within a row, and
    /// it writes the fingerprint last.
    fn is_cut_off(&self, record: &StringRecord) -> bool {
        self.fixed.contains(&("fingerprint", self.width - 1))
            && record.len() <= self.width
            && record
                .get(self.width - 1)
                .is_none_or(|cell| Fingerprint::parse(&cell.to_lowercase()).is_none())
    }

    fn parse(&self, record: &StringRecord) -> Result<ReadRow, ReadError> {
        // A separator within a value has shifted the cells, and they could be read under the wrong names.
        if record.iter().skip(self.width).any(|cell| !cell.is_empty()) {
            return Err(ReadError::TooManyCells {
                cells: record.len(),
                columns: self.width,
            });
        }
        let cell = |name, index| {
            record
                .get(index)
                .filter(|cell| !cell.is_empty())
                .ok_or(ReadError::EmptyCell(name))
        };
        let mut setting = Setting::new();
        for &(tunable, index) in &self.varied {
            // Cells are written without separators of thousands, so a comma can only be a decimal one.
            setting.push(
                tunable.checked(&cell(tunable.key, index)?.replace(',', ".").as_str().into())?,
            );
        }
        let mut cells = StringRecord::new();
        for &(name, index) in &self.fixed {
            // pandas writes a count as 3.0 once its column has been through a join.
            let text = cell(name, index)?;
            cells.push_field(&text.strip_suffix(".0").unwrap_or(text).to_lowercase());
        }
        let row: StoredRow = cells
            .deserialize(Some(&self.fixed_names))
            .map_err(|error| self.bad_cell(error))?;
        let fingerprint = Fingerprint::parse(&row.fingerprint).ok_or(ReadError::BadFingerprint)?;
        let setting_index = row.setting_index;
        let game = row.into_game();
        if game.hash.len() != HASH_DIGITS
            || !game.hash.bytes().all(|digit| digit.is_ascii_hexdigit())
        {
            return Err(ReadError::BadHash);
        }
        Ok(ReadRow {
            line: line_of(record),
            setting,
            setting_index,
            game,
            fingerprint,
        })
    }

    fn bad_cell(&self, error: csv::Error) -> ReadError {
        let csv::ErrorKind::Deserialize { err, .. } = error.kind() else {
            return ReadError::Csv(error);
        };
        match (
            err.kind(),
            err.field().and_then(|field| self.fixed.get(field as usize)),
        ) {
            (csv::DeserializeErrorKind::ParseInt(_), Some((name, _))) => ReadError::BadNumber(name),
            (kind, _) => ReadError::BadCell(kind.clone()),
        }
    }
}

/// Puts the settings back in the order of their sweep, whose first one is the baseline.
fn restore_order(rows: &mut [ReadRow]) {
    // Version 1 has only the order of the rows. Once that is lost, the lowest values are the best guess.
    let is_next = |[a, b]: &[ReadRow; 2]| a.setting != b.setting || a.game.seed < b.game.seed;
    let mut runs: Vec<&Setting> = rows
        .chunk_by(|a, b| a.setting == b.setting)
        .map(|run| &run[0].setting)
        .collect();
    runs.sort_by(|a, b| compare_settings(a, b));
    let is_as_written =
        rows.array_windows().all(is_next) && runs.array_windows().all(|[a, b]| a != b);
    rows.sort_by(|a, b| match a.setting_index {
        None if is_as_written => Ordering::Equal,
        _ => a
            .setting_index
            .cmp(&b.setting_index)
            .then_with(|| compare_settings(&a.setting, &b.setting)),
    });
}

fn compare_settings(a: &[Value], b: &[Value]) -> Ordering {
    let compare = |pair: (&Value, &Value)| match pair {
        (Value::Whole(a), Value::Whole(b)) => a.cmp(b),
        (Value::Real(a), Value::Real(b)) => a.total_cmp(b),
        (a, b) => a.to_string().cmp(&b.to_string()),
    };
    a.iter()
        .zip(b)
        .map(compare)
        .find(|order| order.is_ne())
        .unwrap_or(Ordering::Equal)
}
