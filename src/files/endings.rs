//! The endings that a file's name may have, for each thing that is written.

#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, reason = "only the commands use some of this")
)]

use std::path::Path;

use super::{FileError, has_extension};
use crate::host::paths::is_stream;

/// A kind of output, and the endings under which it is written.
#[derive(Clone, Copy)]
pub struct Endings {
    what: &'static str,
    endings: &'static [&'static str],
}

impl Endings {
    pub const MAP: Self = Self {
        what: "a map",
        endings: &["ron", "json"],
    };
    pub const PRESET: Self = Self {
        what: "a preset",
        endings: &["ron", "json"],
    };
    pub const EXPORTED_MAP: Self = Self {
        what: "an exported map",
        endings: &["tmx", "tmj", "svg", "json"],
    };
    pub const RECORDING: Self = Self {
        what: "a recording",
        endings: &["glr"],
    };
    pub const LOG: Self = Self {
        what: "a log",
        endings: &["csv", "jsonl", "ndjson", "json", "log", "txt"],
    };
    pub const TRACE: Self = Self {
        what: "a trace",
        endings: &["jsonl", "ndjson", "json", "trace", "log", "txt", "gz"],
    };
    pub const TABLE: Self = Self {
        what: "a table",
        endings: &["csv", "txt"],
    };
    pub const DATASET: Self = Self {
        what: "a dataset",
        endings: &["jsonl", "ndjson", "json", "txt"],
    };
    pub const PAGE: Self = Self {
        what: "a report",
        endings: &["html", "htm"],
    };
    pub const PICTURE: Self = Self {
        what: "a picture",
        endings: &["jpeg", "png", "jpg", "gif"],
    };
    pub const SPRITE_SHEET: Self = Self {
        what: "a sprite sheet",
        endings: &["png"],
    };

    /// Refuses a name that promises another format. One with no ending, or a pipe's, promises none.
    pub fn check(self, path: &Path) -> Result<(), FileError> {
        let Some(ending) = path.extension() else {
            return Ok(());
        };
        if self.endings.iter().any(|own| has_extension(path, own)) || is_stream(path) {
            return Ok(());
        }
        let choices = match self.endings {
            [others @ .., last] if !others.is_empty() => {
                format!("{} or .{last}", others.join(", ."))
            }
            only => only.concat(),
        };
        let (what, ending) = (self.what, ending.display());
        Err(FileError::new(
            path,
            format!("{what} cannot be written as .{ending}; end the name in .{choices}"),
        ))
    }
}
