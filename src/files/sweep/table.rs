use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Context as _;

use super::v1::{COLUMNS, GameCells};
use super::{Fingerprint, SweepWriter};
use crate::files::error::ContentError;
use crate::files::{FileError, disk};
use crate::game::Summary;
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
    groups: Vec<SettingGames>,
    /// Each setting's index in `groups`, by its title.
    group_by_title: BTreeMap<String, usize>,
}

struct SettingGames {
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
            self.groups.push(SettingGames { setting: setting.to_vec(), by_seed: BTreeMap::new() });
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

    fn read_text(&mut self, text: &str) -> Result<(), ContentError> {
        let on_line = |line: u64, cause: String| ContentError { line: Some(line as usize), cause };
        let mut records = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .trim(csv::Trim::All)
            .from_reader(text.as_bytes())
            .into_records();
        let Some(Ok(header)) = records.next() else { return Err("the file is empty".into()) };
        let tunables = self.read_header(&header).map_err(|cause| on_line(1, cause))?;

        let mut records =
            records.flatten().filter(|record| record.iter().any(|cell| !cell.is_empty())).peekable();
        while let Some(record) = records.next() {
            let line = record.position().map_or(0, csv::Position::line);
            let may_be_cut = records.peek().is_none() && !text.ends_with('\n');
            let row = match parse_row(&tunables, &record) {
                Ok(row) => row,
                Err(_) if may_be_cut => break,
                Err(cause) => return Err(on_line(line, cause)),
            };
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
            return Err(format!(
                "this is not a sweep's table: its first line must end in {columns}, with commas between"
            ));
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

fn parse_row(tunables: &[&Tunable], record: &csv::StringRecord) -> Result<SweepRow, String> {
    let columns = tunables.len() + COLUMNS.len();
    if record.len() != columns {
        return Err(format!("the row has {} cells, where the first line has {columns}", record.len()));
    }
    let mut setting = Setting::new();
    for (tunable, cell) in tunables.iter().zip(record) {
        setting.push(tunable.checked(&cell.into()).map_err(|error| error.to_string())?);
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
    format!("{}: {}", column.unwrap_or(&"a cell"), err.kind())
}
