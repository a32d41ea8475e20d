//! What all of Ghostlight's files share: RON or JSON text with a kind and a version.

use std::fmt;
use std::path::Path;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::error::ContentError;
use super::kind::FileKind;
use super::parser_errors::explain_json_error;
use super::value_limit::limit_values;
use super::{FileError, disk, has_extension};

pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, ContentError> {
    serde_json::from_str(text).map_err(|error| explain_json_error(error, text))
}

/// The text of one of Ghostlight's own files.
pub struct SourceText {
    text: String,
    is_json: bool,
    /// Whether its file has the ending of a Tiled or LDtk map.
    is_named_as_foreign: bool,
}

impl SourceText {
    pub fn ron(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            is_json: false,
            is_named_as_foreign: false,
        }
    }

    #[cfg(any(feature = "app", feature = "python"))]
    pub fn json(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            is_json: true,
            is_named_as_foreign: false,
        }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::decode(path, &disk::read_bytes(path)?)
    }

    pub fn decode(path: &Path, bytes: &[u8]) -> Result<Self, FileError> {
        if disk::is_gzip(bytes) {
            return Err(FileError::new(
                path,
                "this is a recording or another compressed file, where text is needed",
            ));
        }
        Ok(Self {
            text: disk::decode(path, bytes)?,
            is_json: has_extension(path, "json"),
            is_named_as_foreign: disk::has_tiled_extension(path) || disk::has_ldtk_extension(path),
        })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, ContentError> {
        limit_values(&self.text, b",")?;
        if self.is_json {
            from_json(&self.text)
        } else {
            Ok(options().from_str(&self.text)?)
        }
    }

    /// The kind that the file declares, if this release can read its version.
    pub fn kind(&self) -> Result<FileKind, ContentError> {
        #[derive(Deserialize)]
        #[serde(rename = "")]
        struct KindAndVersion {
            kind: Option<FileKind>,
            version: Option<f64>,
        }
        if self.text.trim().is_empty() {
            return Err("the file is empty".into());
        }
        let KindAndVersion { kind, version } = match self.parse() {
            Err(_) if self.is_named_as_foreign => {
                return Err("a Tiled or LDtk map needs `ghostlight import` first".into());
            }
            Err(_)
                if !self.is_json
                    && !self.text.contains("kind")
                    && !self.text.trim_start().starts_with(['(', '/', '#']) =>
            {
                return Err("this is a text file, but no map, preset, layout or trace".into());
            }
            parsed => parsed?,
        };
        let Some(kind) = kind else {
            return Err(if self.is_json {
                self.error_at(
                    "",
                    "this is not a Ghostlight file; a traced map needs `ghostlight import` first",
                )
            } else {
                self.error_at(
                    "(",
                    "the key `kind` is missing: add kind: \"map\", \"preset\" or \"layout\"",
                )
            });
        };
        let Some(version) = version else {
            return Err(self.error_at("kind", "the key `version` is missing: add version: 1"));
        };
        let newest = kind.newest_version();
        if version > f64::from(newest) {
            let cause = format!(
                "version {version} is newer than this release reads ({newest}); update Ghostlight"
            );
            return Err(self.error_at("version", cause));
        }
        if !(1..=newest).any(|known| f64::from(known) == version) {
            return Err(self.error_at("version", format!("there is no version {version}")));
        }
        Ok(kind)
    }

    pub fn expect(&self, wanted: FileKind) -> Result<(), ContentError> {
        match self.kind()? {
            kind if kind == wanted => Ok(()),
            kind => Err(self.error_at(
                "kind",
                format!("this is a {kind}, where a {wanted} is needed"),
            )),
        }
    }

    /// An error at the first line that has `word` outside a comment.
    pub fn error_at(&self, word: &str, cause: impl fmt::Display) -> ContentError {
        let mut code = self
            .text
            .lines()
            .map(|line| line.split("//").next().unwrap_or(line));
        ContentError {
            line: code
                .position(|line| line.contains(word))
                .map(|index| index + 1),
            cause: cause.to_string(),
        }
    }
}

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// RON in which everything nested deeper than `depth` stays on one line.
pub fn to_ron(value: &impl Serialize, depth: usize) -> String {
    let style = PrettyConfig::new().depth_limit(depth).new_line("\n");
    options()
        .to_string_pretty(value, style)
        .expect("our own types always serialize")
        + "\n"
}
