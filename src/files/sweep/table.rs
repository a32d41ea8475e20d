//! A sweep's rows in memory, to resume from, merge or export.

#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, reason = "only the commands use some of this")
)]

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

use super::Fingerprint;
use super::columns::{StoredRow, Version};
use super::fingerprint::Mismatch;
use super::reader::{ReadTable, read_table};
use crate::files::error::ContentError;
use crate::files::{FileError, Output, disk};
use crate::game::Summary;
use crate::params::Value;
use crate::study::{Setting, SweepPlan, SweepReport};

/// Why rows do not belong in a table.
#[derive(Debug, thiserror::Error)]
pub enum TableConflict {
    #[error("seed {0} is there twice, with different results")]
    TwoResults(u64),
    #[error("this table varies {}, not {}", list(.found), list(.expected))]
    OtherKeys {
        found: Vec<&'static str>,
        expected: Vec<&'static str>,
    },
    #[error("the fingerprint does not match: this game was played with {0}")]
    OtherFingerprint(Mismatch),
    #[error(
        "a table without `built_in_turns` was played by other agents, and goes only with others like it; play it again"
    )]
    OtherVersion,
    #[error("it has rows for seeds or values that this sweep does not play")]
    NotPlanned,
}

fn list(keys: &[&str]) -> String {
    if keys.is_empty() {
        "nothing".to_owned()
    } else {
        keys.join(", ")
    }
}

/// The games of a sweep, by setting and by seed.
#[derive(Default)]
pub struct SweepTable {
    /// The tunables that are varied.
    keys: Vec<&'static str>,
    /// The fingerprint that all rows share. `None` until there is a plan or a row.
    fingerprint: Option<Fingerprint>,
    version: Version,
    /// The games of each setting, in the order of the sweep.
    groups: Vec<GamesBySeed>,
    /// Each setting's index in `groups`, by its title.
    group_by_title: BTreeMap<String, usize>,
}

struct GamesBySeed {
    setting: Setting,
    by_seed: BTreeMap<u64, Summary>,
}

impl SweepTable {
    /// A table with the plan's settings in order, and no games yet.
    pub fn planned(plan: &SweepPlan, fingerprint: Fingerprint) -> Self {
        let mut table = Self {
            keys: plan.keys(),
            fingerprint: Some(fingerprint),
            ..Self::default()
        };
        for setting in &plan.settings {
            table.group(setting);
        }
        table
    }

    /// The plan's table, with the games that the file already has. A file that was cut off within
    /// its header has none.
    pub fn resumed(
        path: &Path,
        plan: &SweepPlan,
        fingerprint: Fingerprint,
    ) -> Result<Self, FileError> {
        let mut table = Self::planned(plan, fingerprint);
        let text = disk::read(path)?;
        if table.header().starts_with(text.trim()) {
            return Ok(table);
        }
        let read = read_table(&text).map_err(|error| error.in_file(path))?;
        table.take_in(read).map_err(|error| error.in_file(path))?;
        table
            .check_planned(plan)
            .map_err(|conflict| FileError::new(path, conflict))?;
        Ok(table)
    }

    fn check_planned(&self, plan: &SweepPlan) -> Result<(), TableConflict> {
        let is_planned = self.groups.len() == plan.settings.len()
            && self
                .groups()
                .flat_map(|games| games.keys())
                .all(|seed| plan.seeds.contains(seed));
        if is_planned {
            Ok(())
        } else {
            Err(TableConflict::NotPlanned)
        }
    }

    /// The games of a setting, which is added if it is new.
    fn group(&mut self, setting: &[Value]) -> &mut BTreeMap<u64, Summary> {
        let title = SweepReport::title(&self.keys, setting);
        let index = *self
            .group_by_title
            .entry(title)
            .or_insert(self.groups.len());
        if index == self.groups.len() {
            self.groups.push(GamesBySeed {
                setting: setting.to_vec(),
                by_seed: BTreeMap::new(),
            });
        }
        &mut self.groups[index].by_seed
    }

    /// Adds a game. If it is there already, it must have ended the same way.
    pub fn add(&mut self, setting: &[Value], game: Summary) -> Result<(), TableConflict> {
        let kept = self
            .group(setting)
            .entry(game.seed)
            .or_insert_with(|| game.clone());
        if *kept != game {
            return Err(TableConflict::TwoResults(game.seed));
        }
        Ok(())
    }

    /// The games of each setting, by seed.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = &BTreeMap<u64, Summary>> {
        self.groups.iter().map(|group| &group.by_seed)
    }

    /// Every game in order, with the index of its setting.
    fn games(&self) -> impl Iterator<Item = (usize, &Summary)> {
        self.groups()
            .enumerate()
            .flat_map(|(setting, games)| games.values().map(move |game| (setting, game)))
    }

    /// Takes in a file's rows.
    pub fn read(&mut self, path: &Path) -> Result<(), FileError> {
        read_table(&disk::read(path)?)
            .and_then(|read| self.take_in(read))
            .map_err(|error| error.in_file(path))
    }

    fn take_in(&mut self, read: ReadTable) -> Result<(), ContentError> {
        if self.fingerprint.is_none() {
            self.keys = read.keys.clone();
            self.version = read.version;
        }
        let positions: Vec<usize> = self
            .keys
            .iter()
            .filter_map(|key| read.keys.iter().position(|own| own == key))
            .collect();
        if positions.len() != self.keys.len().max(read.keys.len()) {
            let conflict = TableConflict::OtherKeys {
                found: read.keys,
                expected: self.keys.clone(),
            };
            return Err(ContentError::on_line(read.header_line, conflict));
        }
        if read.version != self.version && !read.rows.is_empty() {
            return Err(ContentError::on_line(
                read.header_line,
                TableConflict::OtherVersion,
            ));
        }
        for row in read.rows {
            let setting: Setting = positions
                .iter()
                .map(|&position| row.setting[position].clone())
                .collect();
            let added = match self
                .fingerprint
                .get_or_insert(row.fingerprint)
                .mismatch(row.fingerprint)
            {
                Some(mismatch) => Err(TableConflict::OtherFingerprint(mismatch)),
                None => self.add(&setting, row.game),
            };
            added.map_err(|conflict| ContentError::on_line(row.line, conflict))?;
        }
        Ok(())
    }

    /// Summarizes the games, setting by setting.
    pub fn report(&self) -> SweepReport {
        let mut report = SweepReport::default();
        for (setting, game) in self.games() {
            report.add(&self.keys, &self.groups[setting].setting, game);
        }
        report
    }

    fn header(&self) -> String {
        csv_line((&self.keys, self.version.columns()))
    }

    /// The line of a game of the setting with that index. The game need not be in the table.
    pub fn line(&self, setting: usize, game: &Summary) -> String {
        let values: Vec<String> = self.groups[setting]
            .setting
            .iter()
            .map(Value::to_string)
            .collect();
        let fingerprint = self
            .fingerprint
            .map(|own| own.to_string())
            .unwrap_or_default();
        csv_line((
            values,
            StoredRow::new(game, setting, fingerprint, self.version),
        ))
    }

    /// The table as the text of a CSV file.
    pub fn text(&self) -> String {
        let lines = self.games().map(|(setting, game)| self.line(setting, game));
        std::iter::once(self.header()).chain(lines).collect()
    }

    /// Writes it over any old file, unless a command is writing that.
    pub fn save(&self, path: &Path) -> anyhow::Result<()> {
        Ok(Output::replacing(path)?.save(self.text())?)
    }
}

fn csv_line(cells: impl Serialize) -> String {
    const LINE_CAPACITY: usize = 256;
    let mut bytes = Vec::new();
    let mut builder = csv::WriterBuilder::new();
    let mut writer = builder
        .has_headers(false)
        .buffer_capacity(LINE_CAPACITY)
        .from_writer(&mut bytes);
    writer
        .serialize(cells)
        .expect("a row is numbers and words, and memory takes any of those");
    drop(writer);
    String::from_utf8_lossy(&bytes).into_owned()
}
