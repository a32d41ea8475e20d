//! Loading and saving: maps, presets and layouts, their versions, and other people's formats.

pub mod bundled;
mod disk;
mod layout;
mod map;
mod preset;
mod syntax;
mod traced;

#[cfg(test)]
mod tests;

use std::path::Path;

pub use disk::{Draft, FileError, has_extension, write};
pub use layout::{Dock, Layout, Tab};
pub use map::map_text;
pub use preset::{preset_json, preset_text};
pub use traced::USUAL_SCALE;

use crate::map::Level;
use crate::params::Params;
use syntax::{Fault, Kind, Source};

/// The contents of any of Ghostlight's own files.
pub enum Document {
    Map(Box<Level>),
    Preset(Box<Params>),
    Layout(Layout),
}

/// Reads a file of whichever kind it says it is.
pub fn open(path: &Path) -> Result<Document, FileError> {
    let source = Source::read(path)?;
    let document = source.kind().and_then(|kind| match kind {
        Kind::Map => map::parse(&source).map(|level| Document::Map(level.into())),
        Kind::Preset => preset::parse(&source).map(|params| Document::Preset(params.into())),
        Kind::Layout => layout::parse(&source).map(Document::Layout),
    });
    document.map_err(|fault| fault.in_file(path))
}

/// A bundled map by name, or else a file.
pub fn load_map(name: &Path) -> Result<Level, FileError> {
    load(name, Kind::Map, bundled::MAPS, map::parse)
}

/// A bundled preset by name, or else a file.
pub fn load_preset(name: &Path) -> Result<Params, FileError> {
    load(name, Kind::Preset, bundled::PRESETS, preset::parse)
}

/// A bundled layout by name, or else a file.
pub fn load_layout(name: &Path) -> Result<Layout, FileError> {
    load(name, Kind::Layout, bundled::LAYOUTS, layout::parse)
}

fn load<T>(
    name: &Path,
    kind: Kind,
    shelf: &[bundled::Item],
    parse: fn(&Source) -> Result<T, Fault>,
) -> Result<T, FileError> {
    let source = match bundled::find(shelf, name) {
        Some(item) => Source::ron(item.text),
        None if name.extension().is_none() && !name.exists() => {
            let names: Vec<&str> = shelf.iter().map(|item| item.name).collect();
            let cause = format!("no such file, and no bundled {kind} of that name: {}", names.join(", "));
            return Err(Fault::from(cause).in_file(name));
        }
        None => Source::read(name)?,
    };
    source.expect(kind).and_then(|()| parse(&source)).map_err(|fault| fault.in_file(name))
}

/// A map converted from another format, with notes on what had to be changed or left out.
pub struct Imported {
    pub level: Level,
    pub notes: Vec<String>,
}

/// Converts a traced JSON map, drawn at `scale` pixels per unit.
pub fn import(path: &Path, scale: Option<f64>) -> Result<Imported, FileError> {
    let text = disk::read(path)?;
    let imported = traced::convert(&text, scale.unwrap_or(USUAL_SCALE)).and_then(|(mut map, notes)| {
        map.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Imported { level: map::compile(map)?, notes })
    });
    imported.map_err(|fault| fault.in_file(path))
}
