//! Reads a recording's bytes back into a run, and says what is wrong with one that is damaged.

use std::io::Read;

use flate2::read::MultiGzDecoder;

use super::mirror::Mirror;
use super::resources::Resources;
use super::{Contents, Header, RecordingError, TOO_LARGE};
use crate::files::disk::MAX_BYTES;
use crate::files::error::ContentError;
use crate::files::kind::FileKind;
use crate::files::preset::StoredParams;
use crate::files::syntax::SourceText;
use crate::game::{Bookmark, Run};
use crate::params::Params;

const NOT_A_RECORDING: &str = "this is a compressed file, but not a Ghostlight recording";

/// A recording that has been opened: the run, with its name, bookmarks and looks.
pub struct Recording {
    pub run: Run,
    pub name: String,
    pub bookmarks: Vec<Bookmark>,
    /// The sliders as they stood when it was saved.
    pub looks: Params,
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
