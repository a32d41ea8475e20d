//! The preset and the reference picture that a map's file can name, so that they open with it.
//!
//! Only a map that is opened from a file has them. One in a link, a recording or a trace names no file.
#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::stored::{MapFile, NamedPicture};
use crate::files::bundled;
use crate::files::kind::MAP_VERSION;
use crate::files::syntax::SourceText;
use crate::geom::Point;
use crate::map::Map;
use crate::params::Value;

/// How a picture lies on a map. The fields' names are stored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PictureSpot {
    pub corner: Point,
    pub pixels_per_unit: f64,
    pub opacity: f64,
}

impl NamedPicture {
    pub fn new(file: String, spot: PictureSpot) -> Self {
        Self {
            file,
            corner: Some(spot.corner),
            pixels_per_unit: Some(spot.pixels_per_unit),
            opacity: Some(spot.opacity),
        }
    }
}

/// What a map's file names. A path starts from the map's folder.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Companions {
    /// A bundled preset's name, or a file.
    pub preset: Option<String>,
    pub picture: Option<NamedPicture>,
}

impl Companions {
    /// Those that the map's file names. A file that is no map has none.
    pub fn of(map: &Path) -> Self {
        let source = match bundled::find(bundled::MAPS, map) {
            Some(file) => Some(SourceText::ron(file.text)),
            // A pipe can be read only once.
            None => crate::host::storage::is_file(map)
                .then(|| SourceText::read(map).ok())
                .flatten(),
        };
        let file = source.and_then(|source| source.parse::<MapFile>().ok());
        file.map_or_else(Self::default, |file| Self {
            preset: file.preset,
            picture: file.picture,
        })
    }

    /// The file of a companion of `map`.
    pub fn path(map: &Path, name: &str) -> PathBuf {
        map.with_file_name(name)
    }

    /// What to load as the preset of `map`, if it names one.
    pub fn preset_path(&self, map: &Path) -> Option<PathBuf> {
        let name = self.preset.as_ref()?;
        let is_bundled = bundled::find(bundled::PRESETS, Path::new(name)).is_some();
        Some(if is_bundled {
            name.into()
        } else {
            Self::path(map, name)
        })
    }

    /// The same companions, for a copy of the map `from` that is saved as `to`.
    pub fn moved(mut self, from: &Path, to: &Path) -> Self {
        let folder = |map: &Path| {
            std::path::absolute(map)
                .ok()
                .and_then(|map| Some(map.parent()?.to_owned()))
        };
        let Some(old_folder) = folder(from).filter(|old| Some(old) != folder(to).as_ref()) else {
            return self;
        };
        let preset = self
            .preset
            .as_mut()
            .filter(|name| bundled::find(bundled::PRESETS, Path::new(name)).is_none());
        for name in preset
            .into_iter()
            .chain(self.picture.as_mut().map(|picture| &mut picture.file))
        {
            *name = old_folder.join(&name).display().to_string();
        }
        self
    }

    /// The file of a map that names these.
    pub(in crate::files) fn file_of(&self, map: &Map) -> MapFile {
        let mut file = MapFile::from(map.clone());
        if *self != Self::default() {
            file.version = Value::Whole(MAP_VERSION.into());
            file.preset = self.preset.clone();
            file.picture = self.picture.clone();
        }
        file
    }
}
