//! The settings file.

mod preferences;
mod v1;

use std::path::Path;

pub use preferences::{ImportAnswers, Settings};

use super::FileError;
use super::syntax::{SourceText, to_ron};

/// RON breaks lines down to this depth, which puts each setting on a line of its own.
const LINE_DEPTH: usize = 2;

impl Settings {
    /// The settings as the text of their file.
    pub fn text(&self) -> String {
        to_ron(&v1::Settings::from(self.clone()), LINE_DEPTH)
    }
}

/// Reads the settings. A key that the file lacks gets its default.
pub fn load_settings(path: &Path) -> Result<Settings, FileError> {
    let stored: v1::Settings = SourceText::read(path)?
        .parse()
        .map_err(|error| error.in_file(path))?;
    Ok(stored.into())
}
