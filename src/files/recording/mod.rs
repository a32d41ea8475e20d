//! A whole run in one file: two lines of JSON, gzipped. The first says what the file is.

mod check;
mod error;
mod mirror;
mod named_players;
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

pub use error::RecordingError;
use mirror::{Mirror, mirror_struct};
use named_players::{named_in, names_players};
use resources::{Resources, limited_maps, limited_params};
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
use crate::sim::Tick;

pub const EXTENSION: &str = "glr";

const TOO_LARGE: &str = "the recording is past the size limit of 64 MiB once decompressed";
const NOT_A_RECORDING: &str = "this is a compressed file, but not a Ghostlight recording";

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

pub fn decode(bytes: &[u8]) -> Result<Recording, ContentError> {
    let text = decompress(bytes)?;
    let end_of_header = text.iter().position(|&byte| byte == b'\n').unwrap_or(0);
    let (header, body) = text.split_at(end_of_header);
    let Header { players, .. } = parse_header(header)?;
    let contents: Contents =
        serde_json::from_slice(body).map_err(|error| damaged(ContentError::from(error).cause))?;

    let mut resources = Resources::default();
    resources
        .add_stored(contents.maps, contents.params, players)
        .map_err(past_limit_or_damaged)?;
    let StoredParams(looks) = contents.looks;
    looks.check().map_err(damaged)?;
    let mut bookmarks: Vec<Bookmark> = contents.bookmarks.load();
    bookmarks.sort_by_key(|bookmark| bookmark.tick);
    let run = contents.run.load(&resources).map_err(damaged)?;
    Ok(Recording {
        run,
        name: contents.name,
        bookmarks,
        looks,
    })
}

fn decompress(bytes: &[u8]) -> Result<Vec<u8>, ContentError> {
    let mut text = Vec::new();
    match MultiGzDecoder::new(bytes)
        .take(MAX_BYTES + 1)
        .read_to_end(&mut text)
    {
        Ok(length) if length as u64 > MAX_BYTES => Err(TOO_LARGE.into()),
        Ok(_) => Ok(text),
        Err(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => {
            Err("the recording is cut off before its end".into())
        }
        Err(error) => Err(damaged(error)),
    }
}

fn parse_header(line: &[u8]) -> Result<Header, ContentError> {
    let line = str::from_utf8(line).map_err(|_| NOT_A_RECORDING)?;
    match SourceText::json(line).kind() {
        Ok(FileKind::Recording) => serde_json::from_str(line).map_err(damaged),
        Err(error) if line.contains("\"recording\"") => Err(error.cause.into()),
        _ => Err(NOT_A_RECORDING.into()),
    }
}

fn damaged(cause: impl ToString) -> ContentError {
    format!("the recording is damaged: {:.200}", cause.to_string()).into()
}

fn past_limit_or_damaged(error: RecordingError) -> ContentError {
    match error {
        RecordingError::TooManyMaps | RecordingError::TooManyParams => error.to_string().into(),
        _ => damaged(error),
    }
}
