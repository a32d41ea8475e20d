//! Loading and saving: maps, presets, layouts and recordings, their versions, and other people's formats.

mod balance_page;
pub mod bundled;
mod disk;
mod endings;
mod error;
mod export;
mod foreign;
mod ids;
mod imported;
mod kind;
mod labelled;
mod layout;
mod ldtk;
pub mod link;
mod logs;
mod map;
mod output;
mod parser_errors;
mod paths;
#[cfg(feature = "paint")]
mod picture;
mod preset;
pub mod recording;
mod settings;
mod stored;
mod svg;
mod sweep;
mod syntax;
mod tiled;
mod traced;
mod value_limit;
pub mod workspace;

#[cfg(test)]
pub mod tests;

use std::path::Path;

pub use balance_page::{balance_page, save_balance_page};
pub use disk::{check_side_file, has_extension, rest_of_sequence, write};
pub use endings::Endings;
pub use error::FileError;
pub use export::{export_map, exported_map_text};
pub use foreign::{ForeignMap, is_foreign, main_file, read_foreign};
pub use imported::ImportedMap;
pub use labelled::{Aliases, LabelGroup, LabelledMap, ObjectKind};
pub use layout::{DockTree, Layout, Tab};
pub use logs::{events_log, export_events, export_suspicion, suspicion_log};
#[cfg(feature = "python")]
pub use map::map_from_json;
pub use map::{NO_FLOOR, excerpt_text, map_json, read_excerpt};
pub use output::{OldFile, Output};
pub use paths::move_aside;
#[cfg(feature = "paint")]
pub use picture::{Picture, load_picture};
pub use recording::{Recording, save_recording};
pub use settings::{HudParts, Settings, load_settings};
pub use sweep::{Fingerprint, SweepTable};

use crate::map::{Level, Map};
use crate::params::Params;
use error::ContentError;
use kind::FileKind;
use syntax::SourceText;

/// The most pixels on a side of any image that is read or written.
pub const MAX_IMAGE_SIDE: u32 = 8192;

/// The contents of any of Ghostlight's own files.
pub enum Document {
    Map(Box<Level>),
    Preset(Box<Params>),
    Layout(Layout),
    Recording(Box<Recording>),
}

/// Reads a file of whichever kind it says it is. A map may have no floor yet.
pub fn open(path: &Path) -> Result<Document, FileError> {
    let bytes = disk::read_bytes(path)?;
    if disk::is_gzip(&bytes) {
        return recording::decode(&bytes)
            .map(|recording| Document::Recording(recording.into()))
            .map_err(|error| error.in_file(path));
    }
    let source = SourceText::decode(path, &bytes)?;
    let document = source.kind().and_then(|kind| match kind {
        FileKind::Map => map::parse_draft(&source).map(|level| Document::Map(level.into())),
        FileKind::Preset => preset::parse(&source).map(|params| Document::Preset(params.into())),
        FileKind::Layout => layout::parse(&source).map(Document::Layout),
        FileKind::Recording => {
            Err("this recording has been unpacked; pack it again with gzip".into())
        }
    });
    document.map_err(|error| error.in_file(path))
}

pub fn load_recording(path: &Path) -> Result<Recording, FileError> {
    let kind = match open(path)? {
        Document::Recording(recording) => return Ok(*recording),
        Document::Map(_) => FileKind::Map,
        Document::Preset(_) => FileKind::Preset,
        Document::Layout(_) => FileKind::Layout,
    };
    Err(FileError::new(
        path,
        format!("this is a {kind}, where a recording is needed"),
    ))
}

/// A bundled map by name, or else a file.
pub fn load_map(name: &Path) -> Result<Level, FileError> {
    load(name, FileKind::Map, bundled::MAPS, map::parse)
}

/// A map that may have no floor yet.
pub fn load_draft(name: &Path) -> Result<Level, FileError> {
    load(name, FileKind::Map, bundled::MAPS, map::parse_draft)
}

/// A bundled preset by name, or else a file.
pub fn load_preset(name: &Path) -> Result<Params, FileError> {
    load(name, FileKind::Preset, bundled::PRESETS, preset::parse)
}

/// A bundled layout by name, or else a file.
pub fn load_layout(name: &Path) -> Result<Layout, FileError> {
    load(name, FileKind::Layout, bundled::LAYOUTS, layout::parse)
}

fn load<T>(
    name: &Path,
    kind: FileKind,
    bundled_files: &[bundled::BundledFile],
    parse: fn(&SourceText) -> Result<T, ContentError>,
) -> Result<T, FileError> {
    let source = match bundled::find(bundled_files, name) {
        Some(file) => SourceText::ron(file.text),
        None if name.extension().is_none() && !name.exists() => {
            let cause = format!(
                "no such file, and no bundled {kind} of that name: {}",
                bundled::names(bundled_files)
            );
            return Err(FileError::new(name, cause));
        }
        None => SourceText::read(name)?,
    };
    source
        .expect(kind)
        .and_then(|()| parse(&source))
        .map_err(|error| error.in_file(name))
}

pub fn save_map(path: &Path, map: &Map) -> Result<(), FileError> {
    write(path, map_text(path, map))
}

/// The text of a map's file of that name.
pub fn map_text(path: &Path, map: &Map) -> String {
    document_text(path, &map::MapFile::from(map.clone()), map::LINE_DEPTH)
}

/// With every key, so that it keeps its meaning when defaults move.
pub fn save_preset(path: &Path, params: &Params) -> Result<(), FileError> {
    let text = if has_extension(path, "json") {
        preset::json_text(params)
    } else {
        preset::ron_text(params)
    };
    write(path, text)
}

pub fn save_layout(path: &Path, layout: &Layout) -> Result<(), FileError> {
    write(
        path,
        document_text(
            path,
            &layout::LayoutFile::from(layout.clone()),
            layout::LINE_DEPTH,
        ),
    )
}

/// JSON if the name ends that way, and otherwise RON that breaks lines down to `depth`.
fn document_text(path: &Path, document: &impl serde::Serialize, depth: usize) -> String {
    if has_extension(path, "json") {
        format!("{:#}\n", serde_json::json!(document))
    } else {
        syntax::to_ron(document, depth)
    }
}
