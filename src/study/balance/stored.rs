//! A report without its map and rules, as a workspace stores it.
//!
//! The names of the fields, here and in the types that they hold, are those of the file. The frozen workspace
//! under `tests/formats` fails to open if one is renamed without a `serde` alias.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::baseline::Baseline;
use super::levers::Lever;
use super::repairs::RepairWalk;
use super::{Advice, BalanceReport};
use crate::game::Setup;

#[derive(Serialize, Deserialize)]
pub struct StoredReport {
    seeds: Range<u64>,
    target: f64,
    baseline: Baseline,
    repairs: Vec<RepairWalk>,
    levers: Vec<Lever>,
    lever_seeds: u64,
    advice: Option<Advice>,
    games_played: u64,
}

impl StoredReport {
    pub fn of(report: &BalanceReport) -> Self {
        let BalanceReport {
            seeds,
            target,
            baseline,
            repairs,
            levers,
            lever_seeds,
            advice,
            games_played,
            ..
        } = report.clone();
        Self {
            seeds,
            target,
            baseline,
            repairs,
            levers,
            lever_seeds,
            advice,
            games_played,
        }
    }

    /// `None` if it tells of rooms that the map of `base` lacks.
    pub fn with_base(self, base: Setup) -> Option<BalanceReport> {
        let Self {
            seeds,
            target,
            baseline,
            repairs,
            levers,
            lever_seeds,
            advice,
            games_played,
        } = self;
        let fits_map = baseline
            .places
            .keys()
            .all(|area| area.index() < base.level.floors.len());
        fits_map.then(|| BalanceReport {
            map_warning: base.level.shut_in_warning(),
            games_planned: games_played,
            base,
            seeds,
            target,
            baseline,
            repairs,
            levers,
            lever_seeds,
            advice,
            games_played,
        })
    }
}
