//! Presets, and whole games of built-in agents.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use pyo3::prelude::*;
use serde_json::{Value, json};

use super::error::refusal;
use super::map::PyMap;
use crate::files::{self, Fingerprint};
use crate::game::Setup;
use crate::params::{Params, TUNABLES};
use crate::study::{Pool, SweepPlan, SweepReport, cores};

/// Keys, each with its value as a user would type it.
pub type Changes = Vec<(String, String)>;

/// The values may still conflict with each other.
fn params_with(mut params: Params, changes: &Changes) -> PyResult<Params> {
    for (key, value) in changes {
        params.set(key, value.as_str()).map_err(refusal)?;
    }
    Ok(params)
}

pub fn setup(map: &PyMap, changes: &Changes, seed: u64) -> PyResult<Setup> {
    Ok(Setup::new(
        map.0.0.clone(),
        params_with(Params::default(), changes)?,
        seed,
    ))
}

/// Gives every key's value, as JSON.
#[pyfunction]
pub fn load_params(preset: PathBuf, changes: Changes) -> PyResult<String> {
    let params = params_with(files::load_preset(&preset).map_err(refusal)?, &changes)?;
    let values = TUNABLES
        .iter()
        .map(|tunable| (tunable.key.to_owned(), json!(tunable.get(&params))));
    Ok(Value::Object(values.collect()).to_string())
}

#[pyfunction]
pub fn save_preset(path: PathBuf, changes: Changes) -> PyResult<()> {
    let params = params_with(Params::default(), &changes)?;
    params.check().map_err(refusal)?;
    files::save_preset(&path, &params).map_err(refusal)
}

#[pyfunction]
pub fn play(py: Python, map: &PyMap, changes: Changes, seed: u64) -> PyResult<String> {
    let setup = setup(map, &changes, seed)?;
    Ok(json!(py.detach(|| setup.play(|_, _| {})).map_err(refusal)?).to_string())
}

/// `axes` are written as `--vary` takes them. Gives each row as JSON, and a note on each setting that was skipped.
#[pyfunction]
pub fn sweep(
    py: Python,
    map: &PyMap,
    changes: Changes,
    axes: Vec<String>,
    seeds: (u64, u64),
    jobs: Option<u16>,
) -> PyResult<(Vec<String>, Vec<String>)> {
    let axes = axes
        .iter()
        .map(|text| text.parse())
        .collect::<Result<_, _>>()
        .map_err(refusal)?;
    let plan = SweepPlan::new(setup(map, &changes, 0)?, axes, seeds.0..seeds.1).map_err(refusal)?;
    let keys = plan.keys();
    let fingerprint = py.detach(|| Fingerprint::of(&plan, "")).to_string();
    let play = |row| {
        let (setting, seed) = plan.game_of_row(row);
        plan.setup(setting, seed).play(|_, _| {})
    };
    let mut rows = Vec::new();
    py.detach(|| {
        let pool = Pool {
            threads: jobs.map_or_else(cores, usize::from),
            stop: &AtomicBool::new(false),
        };
        pool.run_on_threads(plan.games(), play, |index, game| {
            let (setting_index, _) = plan.game_of_row(index);
            let setting = keys.iter().zip(&plan.settings[setting_index]);
            let mut row: serde_json::Map<_, _> = setting
                .map(|(key, value)| (key.to_string(), json!(value)))
                .collect();
            if let Value::Object(fields) = json!(game.map_err(refusal)?) {
                row.extend(fields);
            }
            row.insert("setting_index".to_owned(), json!(setting_index));
            row.insert("fingerprint".to_owned(), json!(fingerprint));
            rows.push(Value::Object(row).to_string());
            Python::attach(|py| py.check_signals())
        })
    })?;
    let skipped = plan.skipped.iter().map(|own| {
        format!(
            "skipped {}: {}",
            SweepReport::title(&keys, &own.setting),
            own.conflict
        )
    });
    Ok((rows, skipped.collect()))
}
