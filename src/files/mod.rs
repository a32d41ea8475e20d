//! Loading and saving: maps, presets, layouts and recordings, their versions, and other people's formats.

#[cfg(feature = "app")]
mod balance_page;
pub mod bundled;
mod disk;
#[cfg(feature = "app")]
mod endings;
mod error;
#[cfg(feature = "app")]
mod export;
#[cfg(feature = "app")]
mod foreign;
#[cfg(feature = "paint")]
mod hud_parts;
#[cfg(feature = "app")]
mod imported;
mod kind;
#[cfg(feature = "app")]
mod labelled;
#[cfg(feature = "app")]
mod layout;
#[cfg(feature = "app")]
mod ldtk;
#[cfg(feature = "app")]
pub mod link;
#[cfg(feature = "app")]
mod logs;
mod map;
#[cfg(feature = "app")]
mod output;
mod parser_errors;
#[cfg(feature = "app")]
mod picture;
mod preset;
pub mod recording;
#[cfg(feature = "app")]
mod settings;
mod stored;
#[cfg(feature = "app")]
mod svg;
#[cfg(any(feature = "app", feature = "python"))]
mod sweep;
mod syntax;
#[cfg(feature = "app")]
mod tiled;
#[cfg(feature = "app")]
mod traced;
#[cfg(feature = "app")]
mod universal_vtt;
mod value_limit;
#[cfg(feature = "app")]
pub mod workspace;

#[cfg(all(test, feature = "app"))]
pub mod tests;

use std::path::Path;

#[cfg(feature = "cli")]
pub use balance_page::balance_page;
#[cfg(feature = "app")]
pub use balance_page::save_balance_page;
#[cfg(feature = "app")]
pub use disk::keep_comments;
#[cfg(any(feature = "app", feature = "python"))]
pub use disk::write_document;
#[cfg(feature = "app")]
pub use disk::{check_side_file, is_gzip, move_aside, read_bytes, rest_of_sequence, unwritable};
pub use disk::{has_extension, write};
#[cfg(feature = "app")]
pub use endings::Endings;
pub use error::FileError;
#[cfg(feature = "cli")]
pub use export::exported_map_text;
#[cfg(feature = "app")]
pub use export::{compiled_map_json, export_map};
#[cfg(feature = "app")]
pub use foreign::{ForeignMap, is_foreign, main_file, read_foreign};
#[cfg(feature = "paint")]
pub use hud_parts::HudParts;
#[cfg(feature = "app")]
pub use imported::ImportedMap;
#[cfg(feature = "app")]
pub use labelled::{Aliases, LabelGroup, LabelledMap, MapArt, ObjectKind, Thing};
#[cfg(feature = "app")]
pub use layout::{DockTree, Layout, Tab};
#[cfg(feature = "app")]
pub use logs::event_json;
#[cfg(feature = "cli")]
pub use logs::{events_log, suspicion_log};
#[cfg(feature = "app")]
pub use logs::{export_events, export_suspicion};
#[cfg(feature = "cli")]
pub use map::NO_FLOOR;
#[cfg(any(feature = "app", feature = "python"))]
pub use map::map_from_json;
#[cfg(any(feature = "app", feature = "python"))]
pub use map::{Companions, excerpt_text, map_json};
#[cfg(feature = "app")]
pub use map::{NamedPicture, PictureSpot, draft_from_json, read_excerpt};
#[cfg(feature = "cli")]
pub use output::{OldFile, is_someone_elses};
#[cfg(feature = "app")]
pub use output::{Output, PICTURE_MARK};
#[cfg(feature = "app")]
pub use picture::{Picture, load_picture};
#[cfg(feature = "app")]
pub use recording::Recording;
pub use recording::save_recording;
#[cfg(feature = "app")]
pub use settings::{ImportAnswers, Settings, load_settings};
#[cfg(any(feature = "app", feature = "python"))]
pub use sweep::Fingerprint;
#[cfg(feature = "app")]
pub use sweep::SweepTable;

use crate::map::Level;
#[cfg(any(feature = "app", feature = "python"))]
use crate::map::Map;
use crate::params::Params;
#[cfg(any(feature = "app", feature = "python"))]
use crate::params::Values;
use error::ContentError;
use kind::FileKind;
use syntax::SourceText;

/// The most pixels on a side of any image that is read or written.
#[cfg(any(feature = "app", feature = "python"))]
pub const MAX_IMAGE_SIDE: u32 = 8192;

/// The contents of any of Ghostlight's own files.
#[cfg(feature = "app")]
pub enum Document {
    Map(Box<Level>),
    Preset(Box<Params>),
    Layout(Layout),
    Recording(Box<Recording>),
}

/// Reads a file of whichever kind it says it is. A map may have no floor yet.
#[cfg(feature = "app")]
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

#[cfg(feature = "app")]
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
#[cfg(feature = "app")]
pub fn load_draft(name: &Path) -> Result<Level, FileError> {
    load(name, FileKind::Map, bundled::MAPS, map::parse_draft)
}

/// A bundled preset by name, or else a file.
pub fn load_preset(name: &Path) -> Result<Params, FileError> {
    load(name, FileKind::Preset, bundled::PRESETS, preset::parse)
}

/// The preset that a map's file names, if any. One that cannot be read is an error that says who named it.
#[cfg(any(feature = "app", feature = "python"))]
pub fn preset_named_by(map: &Path) -> Result<Option<std::path::PathBuf>, FileError> {
    let path = Companions::of(map).preset_path(map);
    match path.as_deref().map(load_preset) {
        Some(Err(error)) => Err(FileError::new(
            map,
            format!("the preset that it names cannot be read: {error}"),
        )),
        _ => Ok(path),
    }
}

/// Every value of a preset: ours, and over them those that only a game can have.
#[cfg(feature = "app")]
pub fn load_preset_values(name: &Path) -> Result<Values, FileError> {
    let mut values = load_preset(name)?.values();
    let (_, of_game) = load(
        name,
        FileKind::Preset,
        bundled::PRESETS,
        preset::parse_with_game_values,
    )?;
    values.extend(of_game);
    Ok(values)
}

/// A bundled layout by name, or else a file.
#[cfg(feature = "app")]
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

/// Saves a map. Any preset or picture that the old file named stays named.
#[cfg(any(feature = "app", feature = "python"))]
pub fn save_map(path: &Path, map: &Map) -> Result<(), FileError> {
    write_document(path, &map_text(path, map, &Companions::of(path)))
}

/// The text of a map's file of that name.
#[cfg(any(feature = "app", feature = "python"))]
pub fn map_text(path: &Path, map: &Map, companions: &Companions) -> String {
    document_text(path, &companions.file_of(map), map::LINE_DEPTH)
}

/// Saves a preset with every key, so that it keeps its meaning when defaults move.
#[cfg(any(feature = "app", feature = "python"))]
pub fn save_preset(path: &Path, params: &Params) -> Result<(), FileError> {
    save_game_preset(path, params, &game_values_to_keep(path, params))
}

/// The values in a preset's file that no slider can hold, and that saving `params` must not lose: those of a game's
/// own keys, and those past the end of a slider that has not moved.
#[cfg(any(feature = "app", feature = "python"))]
pub fn game_values_to_keep(path: &Path, params: &Params) -> Values {
    let source = SourceText::read(path).ok();
    let (saved, mut values) = source
        .and_then(|source| preset::parse_with_game_values(&source).ok())
        .unwrap_or_default();
    values.retain(|key, _| {
        crate::params::Tunable::find(key)
            .ok()
            .is_none_or(|tunable| tunable.raw(&saved) == tunable.raw(params))
    });
    values
}

/// Writes a preset that also has values for keys of a `game`'s own.
#[cfg(any(feature = "app", feature = "python"))]
pub fn save_game_preset(path: &Path, params: &Params, game: &Values) -> Result<(), FileError> {
    write_document(path, &preset_text(path, params, game))
}

/// The text of a preset's file of that name.
#[cfg(any(feature = "app", feature = "python"))]
pub fn preset_text(path: &Path, params: &Params, game: &Values) -> String {
    if has_extension(path, "json") {
        preset::json_text(params, game)
    } else {
        preset::ron_text(params, game)
    }
}

#[cfg(feature = "app")]
pub fn save_layout(path: &Path, layout: &Layout) -> Result<(), FileError> {
    write_document(
        path,
        &document_text(
            path,
            &layout::LayoutFile::from(layout.clone()),
            layout::LINE_DEPTH,
        ),
    )
}

/// JSON if the name ends that way, and otherwise RON that breaks lines down to `depth`.
#[cfg(any(feature = "app", feature = "python"))]
fn document_text(path: &Path, document: &impl serde::Serialize, depth: usize) -> String {
    if has_extension(path, "json") {
        format!("{:#}\n", serde_json::json!(document))
    } else {
        syntax::to_ron(document, depth)
    }
}
