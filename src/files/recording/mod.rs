//! A whole run in one file: two lines of JSON, gzipped. The first says what the file is.

mod check;
mod mirror;
mod positions;
mod resources;
mod stored_log;
mod stored_minds;
mod stored_run;
mod stored_world;

use std::io::{Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use mirror::{Mirror, mirror_struct};
use resources::{MOST_MAPS, MOST_PARAMS, Resources, TOO_MANY_MAPS, at_most};
pub use stored_log::StoredLog;
use stored_run::StoredRun;
pub use stored_world::StoredEvent;

use super::FileError;
use super::disk::MAX_BYTES;
use super::error::ContentError;
use super::kind::{FileKind, RECORDING_VERSION};
use super::map::MapFile;
use super::preset::{RecordedParams, StoredParams};
use super::syntax::SourceText;
use crate::game::{Bookmark, Run};
use crate::params::Params;
use crate::sim::{MAX_PLAYERS, Tick, among_seats};

pub const EXTENSION: &str = "glr";

const TOO_LARGE: &str = "the recording is past the size limit of 64 MiB once decompressed";

pub struct Recording {
    pub run: Run,
    pub name: String,
    pub bookmarks: Vec<Bookmark>,
    /// The sliders as they stood when it was saved.
    pub looks: Params,
}

#[derive(Serialize, Deserialize)]
struct Header {
    kind: FileKind,
    version: u32,
    players: usize,
}

mirror_struct! { StoredBookmark for Bookmark { tick: Tick, name: String } }

#[derive(Serialize, Deserialize)]
struct Contents {
    name: String,
    bookmarks: Vec<StoredBookmark>,
    looks: StoredParams,
    #[serde(deserialize_with = "at_most::<_, _, MOST_MAPS>")]
    maps: Vec<MapFile>,
    #[serde(deserialize_with = "at_most::<_, _, MOST_PARAMS>")]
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
pub fn encode(run: &Run, name: &str, bookmarks: &[Bookmark], looks: &Params) -> anyhow::Result<Vec<u8>> {
    let (run, resources) = StoredRun::store(run);
    anyhow::ensure!(!resources.is_past_limit(), TOO_MANY_MAPS);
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
    let text = format!("{}\n{}\n", serde_json::to_string(&header)?, serde_json::to_string(&contents)?);
    anyhow::ensure!(text.len() as u64 <= MAX_BYTES, TOO_LARGE);
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(text.as_bytes())?;
    Ok(packer.finish()?)
}

pub fn decode(bytes: &[u8]) -> Result<Recording, ContentError> {
    let damaged = |cause: &dyn std::fmt::Display| {
        ContentError::from(format!("the recording is damaged: {:.200}", cause.to_string()))
    };
    let mut text = Vec::new();
    match MultiGzDecoder::new(bytes).take(MAX_BYTES + 1).read_to_end(&mut text) {
        Ok(length) if length as u64 > MAX_BYTES => return Err(TOO_LARGE.to_owned().into()),
        Ok(_) => {}
        Err(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => {
            return Err("the recording is cut off before its end".to_owned().into());
        }
        Err(error) => return Err(damaged(&error)),
    }
    let (first, rest) = text.split_at(text.iter().position(|&byte| byte == b'\n').unwrap_or(0));
    let Ok(first) = str::from_utf8(first) else { return Err(not_a_recording()) };
    match SourceText::json(first).kind() {
        Ok(FileKind::Recording) => {}
        Err(fault) if first.contains("\"recording\"") => return Err(fault.cause.into()),
        _ => return Err(not_a_recording()),
    }
    let Header { players, .. } = serde_json::from_str(first).map_err(|error| damaged(&error))?;
    let contents: Contents = among_seats(players.min(MAX_PLAYERS), || serde_json::from_slice(rest))
        .map_err(|error| damaged(&ContentError::from(error).cause))?;

    let mut resources = Resources::default();
    resources.add_stored(contents.maps, contents.params, players).map_err(|cause| damaged(&cause))?;
    let StoredParams(looks) = contents.looks;
    let mut bookmarks: Vec<Bookmark> = contents.bookmarks.load();
    looks.check().map_err(|error| damaged(&error))?;
    bookmarks.sort_by_key(|bookmark| bookmark.tick);
    Ok(Recording {
        run: contents.run.load(&resources).map_err(|cause| damaged(&cause))?,
        name: contents.name,
        bookmarks,
        looks,
    })
}

fn not_a_recording() -> ContentError {
    "this is a compressed file, but not a Ghostlight recording".to_owned().into()
}
