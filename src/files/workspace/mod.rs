//! A workspace: all that one window had open, kept so that the next start brings it back.
//!
//! It is a folder. `workspace.ron` names the other files in it: a map, and a recording for each game
//! that a seed alone would not bring back.

mod kept;
mod v1;

use std::path::Path;

pub use kept::{KeptBranch, KeptCamera, KeptView, Workspace};

use super::kind::WORKSPACE_VERSION;
use super::syntax::{SourceText, to_ron};
use super::{FileError, write};

pub const INDEX_FILE: &str = "workspace.ron";

/// RON breaks lines down to this depth, which puts each value on a line of its own.
const LINE_DEPTH: usize = 2;

impl Workspace {
    pub fn load(folder: &Path) -> Result<Self, FileError> {
        let path = folder.join(INDEX_FILE);
        let source = SourceText::read(&path)?;
        let v1::Header { version } = source.parse().map_err(|error| error.in_file(&path))?;
        if version > WORKSPACE_VERSION {
            return Err(FileError::new(&path, "it was written by a newer release of Ghostlight"));
        }
        let workspace = Self::from(source.parse::<v1::Workspace>().map_err(|error| error.in_file(&path))?);
        workspace.params.check().map_err(|error| FileError::new(&path, error))?;
        Ok(workspace)
    }

    pub fn save(&self, folder: &Path) -> Result<(), FileError> {
        write(&folder.join(INDEX_FILE), to_ron(&v1::Workspace::from(self.clone()), LINE_DEPTH))
    }
}
