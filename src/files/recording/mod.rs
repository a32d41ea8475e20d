//! A whole run in one file: two lines of JSON, gzipped. The first says what the file is.

mod check;
#[cfg(feature = "app")]
mod decoding;
mod error;
mod mirror;
mod named_players;
mod positions;
mod resources;
#[cfg(any(feature = "app", feature = "python"))]
mod stored_log;
mod stored_minds;
mod stored_run;
mod stored_world;

use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

#[cfg(feature = "app")]
pub use decoding::{Recording, decode};
pub use error::RecordingError;
use mirror::{Mirror, mirror_struct};
use named_players::{named_in, names_players};
use resources::{limited_maps, limited_params};
#[cfg(any(feature = "app", feature = "python"))]
pub use stored_log::StoredLog;
use stored_run::StoredRun;
#[cfg(feature = "app")]
pub use stored_world::StoredEvent;

use super::FileError;
use super::disk::MAX_BYTES;
use super::error::ContentError;
use super::kind::{FileKind, RECORDING_VERSION};
use super::map::MapFile;
use super::preset::{RecordedParams, StoredParams};
use crate::game::{Bookmark, Run};
use crate::params::Params;
use crate::sim::Tick;

#[cfg(feature = "app")]
pub const EXTENSION: &str = "glr";

const TOO_LARGE: &str = "the recording is past the size limit of 64 MiB once decompressed";

/// The first line of a recording, which says what the file is.
#[derive(Serialize, Deserialize)]
struct Header {
    kind: FileKind,
    version: u32,
    players: usize,
}

mirror_struct! { StoredBookmark for Bookmark { tick: Tick, name: String } }

/// The second line of a recording, which holds the game.
#[derive(Serialize, Deserialize)]
struct Contents {
    name: String,
    bookmarks: Vec<StoredBookmark>,
    looks: StoredParams,
    #[serde(deserialize_with = "limited_maps")]
    maps: Vec<MapFile>,
    #[serde(deserialize_with = "limited_params")]
    params: Vec<RecordedParams>,
    run: StoredRun,
}

pub fn save_recording(
    path: &Path,
    run: &Run,
    name: &str,
    bookmarks: &[Bookmark],
    looks: &Params,
) -> Result<(), FileError> {
    let bytes = encode(run, name, bookmarks, looks)
        .map_err(|error| ContentError::from(error.to_string()).in_file(path))?;
    super::write(path, bytes)
}

/// Refuses what could not be opened again.
pub fn encode(
    run: &Run,
    name: &str,
    bookmarks: &[Bookmark],
    looks: &Params,
) -> anyhow::Result<Vec<u8>> {
    let (run, resources) = StoredRun::store(run);
    anyhow::ensure!(!resources.is_past_limit(), RecordingError::TooManyMaps);
    let header = Header {
        kind: FileKind::Recording,
        version: RECORDING_VERSION,
        players: resources.params[0].game.players as usize,
    };
    let contents = Contents {
        name: name.to_owned(),
        bookmarks: bookmarks.iter().map(Mirror::store).collect(),
        looks: StoredParams(looks.clone()),
        maps: resources.stored_maps(0),
        params: resources.stored_params(0),
        run,
    };
    let text = format!(
        "{}\n{}\n",
        serde_json::to_string(&header)?,
        serde_json::to_string(&contents)?
    );
    anyhow::ensure!(text.len() as u64 <= MAX_BYTES, TOO_LARGE);
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(text.as_bytes())?;
    Ok(packer.finish()?)
}
