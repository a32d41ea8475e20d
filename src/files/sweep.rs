//! A sweep's rows as CSV. Every cell is a number, or a word that the program chose, so none can be a formula.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::Hasher;
use std::io::Write;
use std::path::Path;

use anyhow::Context as _;
use fnv::FnvHasher;

use super::error::ContentError;
use super::{FileError, disk};
use crate::game::{Setup, Summary};
use crate::map::Map;
use crate::params::{Class, Params, TUNABLES, Tunable, Value};
use crate::study::{Setting, SweepPlan, SweepReport};

/// After the varied keys: the fields of a [`Summary`], and the fingerprint.
const COLUMNS: [&str; 12] = [
    "seed",
    "ticks",
    "winner",
    "cause",
    "kills",
    "meetings",
    "ejected_impostors",
    "ejected_crew",
    "tasks_done",
    "tasks_total",
    "hash",
    "fingerprint",
];

/// All that decides a sweep's games, but for its seeds and the values that it varies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint([u32; 3]);

impl Fingerprint {
    const PARTS: [(char, &str); 3] =
        [('m', "another map"), ('p', "other parameters or agents"), ('e', "another version of the engine")];

    /// `agents` names the outside agents, if there are any.
    pub fn of(plan: &SweepPlan, agents: &str) -> Self {
        let fixed = TUNABLES
            .iter()
            .filter(|tunable| tunable.class != Class::Look && !plan.keys().contains(&tunable.key));
        let params: String =
            fixed.map(|tunable| format!("{}={};", tunable.key, tunable.get(&plan.base.params))).collect();
        let map = super::excerpt_text(&Map { name: String::new(), ..Map::clone(&plan.base.level.map) });
        // One game's outcome tells apart two builds that share a version number.
        let witness = super::load_map(Path::new("skeld"))
            .ok()
            .and_then(|level| Setup::new(level, Params::default(), 0).play(|_, _| {}).ok());
        let engine =
            format!("{} {}", env!("CARGO_PKG_VERSION"), witness.map_or(String::new(), |game| game.hash));
        Self([map, params + agents, engine].map(|text| {
            let mut hasher = FnvHasher::default();
            hasher.write(text.as_bytes());
            (hasher.finish() >> 32 ^ hasher.finish()) as u32
        }))
    }

    fn parse(text: &str) -> Option<Self> {
        let parts: [&str; 3] = text.split('-').collect::<Vec<_>>().try_into().ok()?;
        let number = |index: usize| {
            u32::from_str_radix(
                parts[index].strip_prefix(Self::PARTS[index].0).filter(|digits| digits.len() == 8)?,
                16,
            )
            .ok()
        };
        Some(Self([number(0)?, number(1)?, number(2)?]))
    }

    /// What sets the other apart, to follow "played with".
    fn mismatch(self, other: Self) -> Option<String> {
        let parts: Vec<&str> = (0..3)
            .filter(|&index| self.0[index] != other.0[index])
            .map(|index| Self::PARTS[index].1)
            .collect();
        (!parts.is_empty()).then(|| parts.join(" and "))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "m{:08x}-p{:08x}-e{:08x}", self.0[0], self.0[1], self.0[2])
    }
}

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
        self.output.serialize((
            setting.iter().map(Value::to_string).collect::<Vec<_>>(),
            game,
            &self.fingerprint,
        ))?;
        Ok(self.output.flush()?)
    }
}

/// Rows in memory, to resume from, merge or export.
#[derive(Default)]
pub struct SweepTable {
    keys: Vec<&'static str>,
    /// `None` until there is a plan or a row.
    fingerprint: Option<Fingerprint>,
    /// In order of first appearance, each with its games by seed.
    groups: Vec<(Setting, BTreeMap<u64, Summary>)>,
    /// Each setting's place in the groups, by title.
    places: BTreeMap<String, usize>,
}

impl SweepTable {
    /// With the plan's settings in order, and no games yet.
    pub fn planned(plan: &SweepPlan, fingerprint: Fingerprint) -> Self {
        let mut table = Self { keys: plan.keys(), fingerprint: Some(fingerprint), ..Self::default() };
        plan.settings.iter().for_each(|setting| _ = table.group(setting));
        table
    }

    fn group(&mut self, setting: &[Value]) -> &mut BTreeMap<u64, Summary> {
        let place = *self.places.entry(SweepReport::title(&self.keys, setting)).or_insert(self.groups.len());
        if place == self.groups.len() {
            self.groups.push((setting.to_vec(), BTreeMap::new()));
        }
        &mut self.groups[place].1
    }

    /// A game that is there already must have ended the same way.
    pub fn add(&mut self, setting: &[Value], game: Summary) -> Result<(), String> {
        let (seed, old) = (game.seed, self.group(setting).entry(game.seed).or_insert_with(|| game.clone()));
        if *old == game { Ok(()) } else { Err(format!("seed {seed} is there twice, with different results")) }
    }

    /// The games of each setting, by seed.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = &BTreeMap<u64, Summary>> {
        self.groups.iter().map(|(_, games)| games)
    }

    /// Takes in a file's rows. A last line that an interruption cut short is left out.
    pub fn read(&mut self, path: &Path) -> Result<(), FileError> {
        let text = disk::read(path)?;
        let fault =
            |line: u64, cause: String| ContentError { line: Some(line as usize), cause }.in_file(path);
        let mut records = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .trim(csv::Trim::All)
            .from_reader(text.as_bytes())
            .into_records();
        let header = records
            .next()
            .and_then(Result::ok)
            .ok_or_else(|| ContentError::from("the file is empty".to_owned()).in_file(path))?;
        let (names, ours) = (header.iter().collect::<Vec<_>>(), COLUMNS.join(","));
        let keys = names.strip_suffix(&COLUMNS).ok_or_else(|| {
            fault(
                1,
                format!(
                    "this is not a sweep's table: its first line must end in {ours}, with commas between"
                ),
            )
        })?;
        let tunables: Vec<&Tunable> = keys
            .iter()
            .map(|key| Tunable::find(key))
            .collect::<Result<_, _>>()
            .map_err(|error| fault(1, error.to_string()))?;
        if self.fingerprint.is_some() && self.keys != keys {
            let list = |keys: &[&str]| if keys.is_empty() { "nothing".to_owned() } else { keys.join(", ") };
            return Err(fault(1, format!("this table varies {}, not {}", list(keys), list(&self.keys))));
        }
        self.keys = tunables.iter().map(|tunable| tunable.key).collect();

        let mut records =
            records.flatten().filter(|record| record.iter().any(|cell| !cell.is_empty())).peekable();
        while let Some(record) = records.next() {
            let line = record.position().map_or(0, csv::Position::line);
            let (setting, game, fingerprint) = match parse_row(&tunables, &record) {
                Ok(row) => row,
                Err(_) if records.peek().is_none() && !text.ends_with('\n') => break,
                Err(cause) => return Err(fault(line, cause)),
            };
            if let Some(mismatch) = self.fingerprint.get_or_insert(fingerprint).mismatch(fingerprint) {
                return Err(fault(
                    line,
                    format!("the fingerprint does not match: this game was played with {mismatch}"),
                ));
            }
            self.add(&setting, game).map_err(|cause| fault(line, cause))?;
        }
        Ok(())
    }

    fn rows(&self) -> impl Iterator<Item = (&Setting, &Summary)> {
        self.groups.iter().flat_map(|(setting, games)| games.values().map(move |game| (setting, game)))
    }

    pub fn report(&self) -> SweepReport {
        let mut report = SweepReport::default();
        self.rows().for_each(|(setting, game)| report.add(&self.keys, setting, game));
        report
    }

    pub fn save(&self, path: &Path) -> anyhow::Result<()> {
        let mut writer =
            SweepWriter::new(Vec::new(), self.fingerprint.context("there are no rows to write")?);
        writer.header(&self.keys)?;
        self.rows().try_for_each(|(setting, game)| writer.row(setting, game))?;
        Ok(super::write(path, writer.output.get_ref())?)
    }
}

fn parse_row(
    tunables: &[&Tunable],
    record: &csv::StringRecord,
) -> Result<(Setting, Summary, Fingerprint), String> {
    if record.len() != tunables.len() + COLUMNS.len() {
        return Err(format!(
            "the row has {} cells, where the first line has {}",
            record.len(),
            tunables.len() + COLUMNS.len()
        ));
    }
    let (mut setting, mut scratch) = (Setting::new(), Params::default());
    for (tunable, cell) in tunables.iter().zip(record) {
        tunable.set(&mut scratch, &cell.into()).map_err(|error| error.to_string())?;
        setting.push(tunable.get(&scratch));
    }
    let cells: csv::StringRecord = record.iter().skip(tunables.len()).collect();
    let (game, fingerprint): (Summary, String) =
        cells.deserialize(None).map_err(|error| match error.kind() {
            csv::ErrorKind::Deserialize { err, .. } => format!(
                "{}: {}",
                err.field().and_then(|field| COLUMNS.get(field as usize)).unwrap_or(&"a cell"),
                err.kind()
            ),
            _ => error.to_string(),
        })?;
    if game.hash.len() != 16 || !game.hash.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return Err(
            "the hash is not 16 hexadecimal digits; a spreadsheet may have read it as a number".to_owned()
        );
    }
    Ok((
        setting,
        game,
        Fingerprint::parse(&fingerprint).ok_or("the fingerprint is not one that a sweep wrote")?,
    ))
}
