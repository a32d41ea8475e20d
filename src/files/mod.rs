//! Loading and saving: maps, presets and layouts, their versions, and other people's formats.

pub mod bundled;
mod disk;
mod layout;
mod map;
mod preset;
mod settings;
mod syntax;
mod traced;

#[cfg(test)]
mod tests;

use std::path::Path;

pub use disk::{Draft, FileError, has_extension, write};
pub use layout::{Dock, Layout, Tab};
pub use settings::{Parts, Settings, load_settings};

use crate::map::{Level, Map};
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

/// Whether a file is for [`import`] rather than [`open`].
pub fn is_foreign(path: &Path) -> bool {
    let lacks_kind = |text: String| serde_json::from_str::<serde_json::Value>(&text).is_ok_and(|json| json.get("kind").is_none());
    has_extension(path, "json") && disk::read(path).is_ok_and(lacks_kind)
}

/// A map converted from another format, with notes on what had to be changed or left out.
pub struct Imported {
    pub level: Level,
    pub notes: Vec<String>,
}

/// Converts a traced JSON map, drawn at `scale` pixels per unit.
pub fn import(path: &Path, scale: Option<f64>) -> Result<Imported, FileError> {
    let text = disk::read(path)?;
    let imported = traced::convert(&text, scale.unwrap_or(traced::USUAL_SCALE)).and_then(|(mut map, notes)| {
        map.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Imported { level: map::compile(map)?, notes })
    });
    imported.map_err(|fault| fault.in_file(path))
}
