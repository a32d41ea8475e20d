//! The kinds of Ghostlight's own documents, and the version of each stored format.
//!
//! A release reads every version from 1 up to the one here, and writes that one, or for a map or a
//! preset the oldest that can hold it. A frozen file of each is in `tests/formats`.

use std::fmt;

use serde::{Deserialize, Serialize};

pub const MAP_VERSION: u32 = 2;
pub const PRESET_VERSION: u32 = 2;
pub const LAYOUT_VERSION: u32 = 1;
pub const RECORDING_VERSION: u32 = 3;
#[cfg(feature = "app")]
pub const WORKSPACE_VERSION: u32 = 3;
#[cfg(feature = "app")]
pub const LINK_VERSION: u32 = 1;
#[cfg(feature = "app")]
pub const COMPILED_MAP_VERSION: u32 = 1;
/// The version of the settings. The file names no version, since keys can come and go without one.
#[cfg_attr(
    not(all(test, feature = "app")),
    allow(dead_code, reason = "only the name of its frozen file holds it")
)]
pub const SETTINGS_VERSION: u32 = 1;
/// The version of a sweep's table. The table names no version, and is known by its columns.
#[cfg_attr(
    not(all(test, feature = "app")),
    allow(dead_code, reason = "only the name of its frozen file holds it")
)]
pub const SWEEP_VERSION: u32 = 2;

/// What a document says that it is, in its key `kind`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum FileKind {
    Map,
    Preset,
    Layout,
    Recording,
}

impl FileKind {
    const ALL: [Self; 4] = [Self::Map, Self::Preset, Self::Layout, Self::Recording];

    fn name(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Preset => "preset",
            Self::Layout => "layout",
            Self::Recording => "recording",
        }
    }

    pub fn newest_version(self) -> u32 {
        match self {
            Self::Map => MAP_VERSION,
            Self::Preset => PRESET_VERSION,
            Self::Layout => LAYOUT_VERSION,
            Self::Recording => RECORDING_VERSION,
        }
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl From<FileKind> for String {
    fn from(kind: FileKind) -> Self {
        kind.to_string()
    }
}

/// The key `kind` holds a word that is no [`FileKind`].
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a kind of file: write \"map\", \"preset\" or \"layout\"")]
pub struct UnknownFileKind(String);

impl TryFrom<String> for FileKind {
    type Error = UnknownFileKind;

    fn try_from(text: String) -> Result<Self, UnknownFileKind> {
        Self::ALL
            .into_iter()
            .find(|kind| kind.name().eq_ignore_ascii_case(&text))
            .ok_or(UnknownFileKind(text))
    }
}
