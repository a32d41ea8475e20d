//! The results of one experiment, with the map and the parameters that they came from, as gzipped JSON.

use std::io::{Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::files::map::{MapFile, compile_draft};
use crate::files::preset::StoredParams;
use crate::files::{FileError, disk};
use crate::game::Setup;
use crate::map::Map;
use crate::params::Params;

/// The limit on a file's unpacked text: several times what the window's largest sweep takes.
const MAX_TEXT_BYTES: u64 = 512 << 20;

/// An experiment's results, with the map and the parameters that they came from.
#[derive(Serialize, Deserialize)]
struct ResultsFile<T> {
    map: MapFile,
    values: StoredParams,
    results: T,
}

pub fn save_results(path: &Path, base: &Setup, results: impl Serialize) -> Result<(), FileError> {
    let map = Map::clone(&base.level.map).into();
    let file = ResultsFile {
        map,
        values: StoredParams(Params::clone(&base.params)),
        results,
    };
    let encode = || -> anyhow::Result<Vec<u8>> {
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        packer.write_all(&serde_json::to_vec(&file)?)?;
        Ok(packer.finish()?)
    };
    disk::write(path, encode().map_err(|error| FileError::new(path, error))?)
}

/// Reads an experiment's file. `build` joins the results with their setup, and gives `None` if they
/// do not fit it.
pub fn load_results<T: DeserializeOwned, R>(
    path: &Path,
    build: impl FnOnce(Setup, T) -> Option<R>,
) -> Result<R, FileError> {
    let damaged = |cause: &dyn std::fmt::Display| {
        FileError::new(path, format!("the results are damaged: {cause}"))
    };
    let mut text = Vec::new();
    GzDecoder::new(&disk::read_bytes(path)?[..])
        .take(MAX_TEXT_BYTES)
        .read_to_end(&mut text)
        .map_err(|error| damaged(&error))?;
    let ResultsFile {
        map,
        values: StoredParams(params),
        results,
    } = serde_json::from_slice(&text).map_err(|error| damaged(&error))?;
    params.check().map_err(|error| damaged(&error))?;
    let level = compile_draft(map.into()).map_err(|error| error.in_file(path))?;
    build(Setup::new(level, params, 0), results)
        .ok_or_else(|| damaged(&"they do not fit their map and rules"))
}
