//! Loading and saving: maps, presets, layouts and recordings, their versions, and other people's formats.

pub mod bundled;
mod disk;
mod error;
mod export;
mod foreign;
mod ids;
mod kind;
mod layout;
mod logs;
mod map;
mod preset;
pub mod recording;
mod settings;
mod sweep;
mod syntax;
mod tiled;
mod traced;

#[cfg(test)]
pub mod tests;

use std::path::Path;

pub use disk::{PendingFile, has_extension, open_stream, write};
pub use error::FileError;
pub use export::export_map;
use foreign::finish_import;
pub use foreign::{ForeignMap, ImportedMap, is_foreign, read_foreign};
pub use layout::{DockTree, Layout, Tab};
pub use logs::{export_events, export_suspicion};
pub use map::NO_FLOOR;
pub use recording::{Recording, save_recording};
pub use settings::{HudParts, Settings, load_settings};
pub use sweep::{Fingerprint, SweepTable, SweepWriter};
pub use tiled::{Aliases, LabelGroup, ObjectKind, Tiled};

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
            .map_err(|fault| fault.in_file(path));
    }
    let source = SourceText::decode(path, &bytes)?;
    let document = source.kind().and_then(|kind| match kind {
        FileKind::Map => map::parse_draft(&source).map(|level| Document::Map(level.into())),
        FileKind::Preset => preset::parse(&source).map(|params| Document::Preset(params.into())),
        FileKind::Layout => layout::parse(&source).map(Document::Layout),
        FileKind::Recording => {
            Err("this recording has been unpacked; pack it again with gzip".to_owned().into())
        }
    });
    document.map_err(|fault| fault.in_file(path))
}

pub fn load_recording(path: &Path) -> Result<Recording, FileError> {
    let kind = match open(path)? {
        Document::Recording(recording) => return Ok(*recording),
        Document::Map(_) => FileKind::Map,
        Document::Preset(_) => FileKind::Preset,
        Document::Layout(_) => FileKind::Layout,
    };
    Err(ContentError::from(format!("this is a {kind}, where a recording is needed")).in_file(path))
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
    shelf: &[bundled::BundledFile],
    parse: fn(&SourceText) -> Result<T, ContentError>,
) -> Result<T, FileError> {
    let source = match bundled::find(shelf, name) {
        Some(item) => SourceText::ron(item.text),
        None if name.extension().is_none() && !name.exists() => {
            let names: Vec<&str> = shelf.iter().map(|item| item.name).collect();
            let cause = format!("no such file, and no bundled {kind} of that name: {}", names.join(", "));
            return Err(ContentError::from(cause).in_file(name));
        }
        None => SourceText::read(name)?,
    };
    source.expect(kind).and_then(|()| parse(&source)).map_err(|fault| fault.in_file(name))
}

pub fn save_map(path: &Path, map: &Map) -> Result<(), FileError> {
    save(path, &map::MapFile::from(map.clone()), 2)
}

/// With every key, so that it keeps its meaning when defaults move.
pub fn save_preset(path: &Path, params: &Params) -> Result<(), FileError> {
    save(path, &preset::file(params), 2)
}

pub fn save_layout(path: &Path, layout: &Layout) -> Result<(), FileError> {
    save(path, layout, usize::MAX)
}

/// JSON if the name ends that way, and otherwise RON that breaks lines down to `depth`.
fn save(path: &Path, document: &impl serde::Serialize, depth: usize) -> Result<(), FileError> {
    let json = || format!("{:#}\n", serde_json::json!(document));
    write(path, if has_extension(path, "json") { json() } else { syntax::to_ron(document, depth) })
}

/// Part of a map as text, for the clipboard.
pub fn excerpt_text(map: &Map) -> String {
    syntax::to_ron(&map::MapFile::from(map.clone()), 2)
}

/// `None` if the text is not part of a map.
pub fn read_excerpt(text: &str) -> Option<Map> {
    let source = SourceText::ron(text);
    source.expect(FileKind::Map).and_then(|()| source.parse::<map::MapFile>()).ok().map(Map::from)
}

/// A PNG or JPEG.
#[cfg(feature = "paint")]
pub fn load_picture(path: &Path) -> Result<image::RgbaImage, FileError> {
    let bytes = std::io::Cursor::new(disk::read_bytes(path)?);
    let decoded = image::ImageReader::new(bytes)
        .with_guessed_format()
        .map_err(image::ImageError::from)
        .and_then(|mut reader| {
            let mut limits = image::Limits::default();
            (limits.max_image_width, limits.max_image_height) = (Some(MAX_IMAGE_SIDE), Some(MAX_IMAGE_SIDE));
            reader.limits(limits);
            reader.decode()
        });
    decoded.map(image::DynamicImage::into_rgba8).map_err(|error| {
        let too_large = matches!(error, image::ImageError::Limits(_));
        let cause = if too_large {
            "the image is past the limit of 8,192 pixels per side".to_owned()
        } else {
            format!("not a readable PNG or JPEG: {error}")
        };
        ContentError::from(cause).in_file(path)
    })
}
