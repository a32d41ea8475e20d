use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Context as _;

use super::v1::{COLUMNS, GameCells};
use super::{Fingerprint, SweepWriter};
use crate::files::error::ContentError;
use crate::files::{FileError, disk, move_aside};
use crate::game::Summary;
use crate::host;
use crate::params::{Tunable, Value};
use crate::study::{Setting, SweepPlan, SweepReport};

/// The hexadecimal digits in a game's hash.
const HASH_DIGITS: usize = 16;

/// A sweep's rows in memory, to resume from, merge or export.
#[derive(Default)]
pub struct SweepTable {
    /// The tunables that are varied.
    keys: Vec<&'static str>,
    /// `None` until there is a plan or a row.
    fingerprint: Option<Fingerprint>,
    /// In order of first appearance.
    groups: Vec<GamesBySeed>,
    /// Each setting's index in `groups`, by its title.
    group_by_title: BTreeMap<String, usize>,
}

struct GamesBySeed {
    setting: Setting,
    by_seed: BTreeMap<u64, Summary>,
}

struct SweepRow {
    setting: Setting,
    game: Summary,
    fingerprint: Fingerprint,
}

impl SweepTable {
    /// With the plan's settings in order, and no games yet.
    pub fn planned(plan: &SweepPlan, fingerprint: Fingerprint) -> Self {
        let mut table = Self { keys: plan.keys(), fingerprint: Some(fingerprint), ..Self::default() };
        for setting in &plan.settings {
            table.group(setting);
        }
        table
    }

    /// The games of a setting, which is added if it is new.
    fn group(&mut self, setting: &[Value]) -> &mut BTreeMap<u64, Summary> {
        let title = SweepReport::title(&self.keys, setting);
        let index = *self.group_by_title.entry(title).or_insert(self.groups.len());
        if index == self.groups.len() {
            self.groups.push(GamesBySeed { setting: setting.to_vec(), by_seed: BTreeMap::new() });
        }
        &mut self.groups[index].by_seed
    }

    /// A game that is there already must have ended the same way.
    pub fn add(&mut self, setting: &[Value], game: Summary) -> Result<(), String> {
        let kept = self.group(setting).entry(game.seed).or_insert_with(|| game.clone());
        if *kept != game {
            return Err(format!("seed {} is there twice, with different results", game.seed));
        }
        Ok(())
    }

    /// The games of each setting, by seed.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = &BTreeMap<u64, Summary>> {
        self.groups.iter().map(|group| &group.by_seed)
    }

    /// Takes in a file's rows. A last line that an interruption cut short is left out.
    pub fn read(&mut self, path: &Path) -> Result<(), FileError> {
        self.read_text(&disk::read(path)?).map_err(|error| error.in_file(path))
    }

    /// Like [`Self::read`], but a file that was cut off before its first row holds no games, and is no error.
    pub fn read_to_resume(&mut self, path: &Path) -> Result<(), FileError> {
        let text = disk::read(path)?;
        let header = self.keys.iter().chain(&COLUMNS).copied().collect::<Vec<_>>().join(",");
        if header.starts_with(text.trim()) {
            return Ok(());
        }
        self.read_text(&text).map_err(|error| error.in_file(path))
    }

    /// Moves the file at `path` to a `.bak`, unless it holds only games that `is_replaced` accepts and
    /// that were played under this table's conditions. Gives the path of the `.bak`.
    pub fn keep_other_games(
        &self,
        path: &Path,
        is_replaced: impl Fn(usize, u64) -> bool,
    ) -> Result<Option<PathBuf>, FileError> {
        if !path.is_file() || host::paths::is_stream(path) {
            return Ok(None);
        }
        let mut old = Self { keys: self.keys.clone(), fingerprint: self.fingerprint, ..Self::default() };
        for group in &self.groups {
            old.group(&group.setting);
        }
        let is_same_sweep = old.read_to_resume(path).is_ok()
            && old.groups.len() == self.groups.len()
            && old
                .groups()
                .enumerate()
                .all(|(setting, games)| games.keys().all(|&seed| is_replaced(setting, seed)));
        if is_same_sweep { Ok(None) } else { move_aside(path, ".bak").map(Some) }
    }

    /// Whether it has the game of a seed under the setting at that position.
    pub fn has(&self, setting: usize, seed: u64) -> bool {
        self.groups.get(setting).is_some_and(|group| group.by_seed.contains_key(&seed))
    }

    /// Also as a spreadsheet saves it: with another separator, decimal commas, and empty rows and columns.
    fn read_text(&mut self, text: &str) -> Result<(), ContentError> {
        let on_line = |line: u64, cause: String| ContentError { line: Some(line as usize), cause };
        // No name of a column has any of these in it, so the first that comes is the separator.
        let separator = text.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
        let records = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .trim(csv::Trim::All)
            .from_reader(text.as_bytes())
            .into_records();
        let records = records.flatten().map(without_empty_end);
        // A first line of `sep=;` tells Excel the separator.
        let mut records = records.filter(|record| !record.is_empty() && &record[0] != "sep=").peekable();
        let Some(header) = records.next() else { return Err("the file is empty".into()) };
        let line_of = |record: &csv::StringRecord| record.position().map_or(0, csv::Position::line);
        let tunables = self.read_header(&header).map_err(|cause| on_line(line_of(&header), cause))?;

        while let Some(record) = records.next() {
            let line = line_of(&record);
            let may_be_cut_off = records.peek().is_none() && !text.ends_with(['\n', '\r']);
            if may_be_cut_off && record.iter().next_back().and_then(Fingerprint::parse).is_none() {
                break;
            }
            let row = parse_row(&tunables, &record).map_err(|cause| on_line(line, cause))?;
            let expected = self.fingerprint.get_or_insert(row.fingerprint);
            if let Some(mismatch) = expected.mismatch(row.fingerprint) {
                let cause = format!("the fingerprint does not match: this game was played with {mismatch}");
                return Err(on_line(line, cause));
            }
            self.add(&row.setting, row.game).map_err(|cause| on_line(line, cause))?;
        }
        Ok(())
    }

    /// Gives the tunables that the table varies, which must be those of the rows so far.
    fn read_header(&mut self, header: &csv::StringRecord) -> Result<Vec<&'static Tunable>, String> {
        let names: Vec<&str> = header.iter().collect();
        let Some(keys) = names.strip_suffix(&COLUMNS) else {
            let columns = COLUMNS.join(",");
            return Err(format!("this is not a sweep's table: its first line must end in {columns}"));
        };
        let mut tunables = Vec::new();
        for key in keys {
            tunables.push(Tunable::find(key).map_err(|error| error.to_string())?);
        }
        if self.fingerprint.is_some() && self.keys != keys {
            let list = |keys: &[&str]| if keys.is_empty() { "nothing".to_owned() } else { keys.join(", ") };
            return Err(format!("this table varies {}, not {}", list(keys), list(&self.keys)));
        }
        self.keys = tunables.iter().map(|tunable| tunable.key).collect();
        Ok(tunables)
    }

    pub fn report(&self) -> SweepReport {
        let mut report = SweepReport::default();
        for group in &self.groups {
            for game in group.by_seed.values() {
                report.add(&self.keys, &group.setting, game);
            }
        }
        report
    }

    pub fn save(&self, path: &Path) -> anyhow::Result<()> {
        let fingerprint = self.fingerprint.context("there are no rows to write")?;
        let mut bytes = Vec::new();
        let mut writer = SweepWriter::new(&mut bytes, fingerprint);
        writer.header(&self.keys)?;
        for group in &self.groups {
            for game in group.by_seed.values() {
                writer.row(&group.setting, game)?;
            }
        }
        drop(writer);
        Ok(disk::write(path, bytes)?)
    }
}

fn without_empty_end(mut record: csv::StringRecord) -> csv::StringRecord {
    let empty_cells = record.iter().rev().take_while(|cell| cell.is_empty()).count();
    record.truncate(record.len() - empty_cells);
    record
}

fn parse_row(tunables: &[&Tunable], record: &csv::StringRecord) -> Result<SweepRow, String> {
    let columns = tunables.len() + COLUMNS.len();
    if record.len() != columns {
        return Err(format!("the row has {} cells, where the first line has {columns}", record.len()));
    }
    let mut setting = Setting::new();
    for (tunable, cell) in tunables.iter().zip(record) {
        // Cells are written without separators of thousands, so a comma can only be a decimal one.
        setting.push(
            tunable.checked(&cell.replace(',', ".").as_str().into()).map_err(|error| error.to_string())?,
        );
    }
    let cells: csv::StringRecord = record.iter().skip(tunables.len()).collect();
    let (game, fingerprint): (GameCells, String) = cells.deserialize(None).map_err(describe_bad_cell)?;
    let game = Summary::from(game);
    if game.hash.len() != HASH_DIGITS || !game.hash.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return Err(format!(
            "the hash is not {HASH_DIGITS} hexadecimal digits; a spreadsheet may have read it as a number"
        ));
    }
    let fingerprint =
        Fingerprint::parse(&fingerprint).ok_or("the fingerprint is not one that a sweep wrote")?;
    Ok(SweepRow { setting, game, fingerprint })
}

fn describe_bad_cell(error: csv::Error) -> String {
    let csv::ErrorKind::Deserialize { err, .. } = error.kind() else { return error.to_string() };
    let column = err.field().and_then(|field| COLUMNS.get(field as usize));
    let is_number = matches!(err.kind(), csv::DeserializeErrorKind::ParseInt(_));
    let advice =
        if is_number { "; it must be plain digits, which a spreadsheet may have reformatted" } else { "" };
    format!("{}: {}{advice}", column.unwrap_or(&"a cell"), err.kind())
}
