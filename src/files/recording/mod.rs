//! A whole run in one file: two lines of JSON, gzipped. The first says what the file is.

mod check;
mod mirror;
mod positions;
mod stored_minds;
mod stored_run;
mod stored_world;

use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use serde::de::{Error as _, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use mirror::{Mirror, mirror_struct};
use stored_run::{Resources, StoredRun};
pub use stored_world::StoredEvent;

use super::FileError;
use super::disk::MAX_BYTES;
use super::error::ContentError;
use super::kind::{FileKind, RECORDING_VERSION};
use super::map::MapFile;
use super::preset::{RecordedParams, StoredParams};
use super::syntax::SourceText;
use crate::game::{Bookmark, Run};
use crate::map::{Level, Map};
use crate::params::Params;
use crate::sim::{MAX_PLAYERS, Tick, among_seats};

pub const EXTENSION: &str = "glr";

/// Each version of the map is compiled on opening, so their number and their vertices together are limited.
const MOST_MAPS: usize = 1_000;
const MOST_VERTICES: usize = 500_000;

/// More than fit into the size limit when written in full.
const MOST_PARAMS: usize = 100_000;

const TOO_LARGE: &str = "the recording is past the size limit of 64 MiB once decompressed";
const TOO_MANY_MAPS: &str =
    "the recording is past the limit of 1,000 versions of its map, with 500,000 vertices in all";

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

/// For items that take far more memory than their shortest text.
fn at_most<'de, D: Deserializer<'de>, T: Deserialize<'de>, const MOST: usize>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    struct Items<T>(Vec<T>, usize);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Items<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
            let Self(mut items, most) = self;
            while let Some(item) = list.next_element()? {
                if items.len() == most {
                    return Err(A::Error::custom(format!(
                        "it is past the limit of {most} versions of its map or parameters"
                    )));
                }
                items.push(item);
            }
            Ok(items)
        }
    }
    from.deserialize_seq(Items(Vec::new(), MOST))
}

fn is_past_limit<'a>(maps: impl ExactSizeIterator<Item = &'a Map>) -> bool {
    maps.len() > MOST_MAPS || maps.map(Map::vertices).sum::<usize>() > MOST_VERTICES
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
    let (run, Resources { levels, params }) = StoredRun::store(run);
    anyhow::ensure!(!is_past_limit(levels.iter().map(|level| &*level.map)), TOO_MANY_MAPS);
    let header = Header {
        kind: FileKind::Recording,
        version: RECORDING_VERSION,
        players: params[0].game.players as usize,
    };
    let contents = Contents {
        name: name.to_owned(),
        bookmarks: bookmarks.iter().map(Mirror::store).collect(),
        looks: StoredParams(looks.clone()),
        maps: levels.iter().map(|level| Map::clone(&level.map).into()).collect(),
        params: params.iter().map(|params| RecordedParams(StoredParams(Params::clone(params)))).collect(),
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

    let maps: Vec<Map> = contents.maps.into_iter().map(Map::from).collect();
    if is_past_limit(maps.iter()) {
        return Err(TOO_MANY_MAPS.to_owned().into());
    }
    let mut resources = Resources::default();
    for RecordedParams(StoredParams(params)) in contents.params {
        params.check().map_err(|error| damaged(&error))?;
        if params.game.players as usize != players {
            return Err(damaged(&"its players do not match its parameters"));
        }
        resources.params.push(Arc::new(params));
    }
    for map in maps {
        let level = Level::compile(map).map_err(|error| error.to_string())?;
        level.play_area.check_playable().map_err(|error| damaged(&error))?;
        resources.levels.push(Arc::new(level));
    }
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
