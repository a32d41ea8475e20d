//! Maps in other people's formats.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::disk::{has_ldtk_extension, has_tiled_extension};
use super::kind::FileKind;
use super::syntax::{SourceText, from_json};
use super::traced::{self, TracedFile};
use super::value_limit::limit_values;
use super::{
    Aliases, FileError, ImportedMap, LabelledMap, disk, has_extension, ldtk, tiled, universal_vtt,
};

/// A file that has been read, but not yet converted.
pub enum ForeignMap {
    Traced(TracedFile),
    /// A map from Tiled, from LDtk, or in Universal VTT.
    Labelled(Box<LabelledMap>),
}

/// The keys that tell the kinds of JSON apart: Ghostlight's has a `kind`, Tiled's an `orientation`,
/// LDtk's `defs`, and a traced map none of them.
#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
struct TellingKeys {
    kind: Option<IgnoredAny>,
    orientation: Option<IgnoredAny>,
    defs: Option<IgnoredAny>,
}

/// Whether a file is for [`read_foreign`] rather than [`open`](super::open).
pub fn is_foreign(path: &Path) -> bool {
    let lacks_kind = |text: String| {
        serde_json::from_str(&text).is_ok_and(|keys: TellingKeys| keys.kind.is_none())
    };
    has_tiled_extension(path)
        || has_ldtk_extension(path)
        || has_vtt_extension(path)
        || part_of_a_map(path).is_some()
        || (has_extension(path, "json") && disk::read(path).is_ok_and(lacks_kind))
}

/// Picks the file to open from several that come together. The others may be its tilesets, levels,
/// images and preset.
pub fn main_file(paths: &[PathBuf]) -> Option<&PathBuf> {
    paths.iter().min_by_key(|path| {
        let is_any = |extensions: &[&str]| extensions.iter().any(|own| has_extension(path, own));
        let is_map = is_any(&["tmx", "tmj", "ldtk"]);
        let is_picture = is_any(&["png", "jpg", "jpeg"]);
        let is_part = part_of_a_map(path).is_some();
        // A map brings the preset that it names.
        let is_preset = paths.len() > 1
            && is_any(&["ron", "json"])
            && SourceText::read(path).is_ok_and(|source| source.expect(FileKind::Preset).is_ok());
        (!is_map, is_part, is_picture, is_preset)
    })
}

fn has_vtt_extension(path: &Path) -> bool {
    universal_vtt::EXTENSIONS
        .iter()
        .any(|own| has_extension(path, own))
}

/// What a file is, if it is only a part of a Tiled or LDtk map.
fn part_of_a_map(path: &Path) -> Option<&'static str> {
    #[derive(Deserialize)]
    struct TiledType {
        r#type: String,
    }
    let mut ending = path.extension()?.to_str()?.to_ascii_lowercase();
    if ending == "json" {
        ending = serde_json::from_str::<TiledType>(&disk::read(path).ok()?)
            .ok()?
            .r#type;
    }
    match &*ending {
        "tsx" | "tsj" | "tileset" => Some("a Tiled tileset"),
        "tx" | "tj" | "template" => Some("a Tiled template"),
        "tiled-project" => Some("a Tiled project"),
        "ldtkl" => Some("one level of an LDtk project"),
        _ => None,
    }
}

pub fn read_foreign(path: &Path) -> Result<ForeignMap, FileError> {
    let text = disk::read(path)?;
    let refuse = |cause: &str| Err(FileError::new(path, cause));
    if text.trim().is_empty() {
        return refuse("the file is empty");
    }
    if let Some(part) = part_of_a_map(path) {
        return refuse(&format!(
            "this is {part}, not a map; open the map that uses it"
        ));
    }
    let labelled = |map: LabelledMap| ForeignMap::Labelled(map.into());
    if has_vtt_extension(path) {
        return universal_vtt::read(path).map(labelled);
    }
    if has_ldtk_extension(path) {
        return ldtk::read(path).map(labelled);
    }
    if has_tiled_extension(path) || text.trim_start().starts_with('<') {
        return tiled::read(path).map(labelled);
    }
    limit_values(&text, b"{[").map_err(|error| error.in_file(path))?;
    match from_json(&text) {
        Ok(TellingKeys {
            orientation: Some(_),
            ..
        }) => tiled::read(path).map(labelled),
        Ok(TellingKeys { defs: Some(_), .. }) => ldtk::read(path).map(labelled),
        Ok(TellingKeys { kind: None, .. }) => {
            log::debug!(
                "{} has no `orientation`, `defs` or `kind`, so it is read as a traced map",
                path.display()
            );
            Ok(ForeignMap::Traced(TracedFile {
                path: path.to_owned(),
                text,
            }))
        }
        Err(error) if !has_extension(path, "ron") => Err(error.in_file(path)),
        _ => refuse(
            "this is one of Ghostlight's own files, where a traced, Tiled or LDtk map is needed",
        ),
    }
}

impl ForeignMap {
    /// Converts the map at `scale` pixels to a unit, or else at its usual scale.
    pub fn convert(&self, scale: Option<f64>, aliases: &Aliases) -> Result<ImportedMap, FileError> {
        match self {
            Self::Labelled(map) => {
                map.convert(scale.unwrap_or_else(|| map.usual_scale(aliases)), aliases)
            }
            Self::Traced(traced) => {
                let mut imported = traced.convert(scale.unwrap_or(traced::USUAL_SCALE))?;
                if !aliases.0.is_empty() {
                    imported
                        .notes
                        .push("a traced map has no labels to give kinds to".to_owned());
                }
                Ok(imported)
            }
        }
    }
}
