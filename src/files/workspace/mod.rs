//! A workspace: all that one window had open, kept so that the next start brings it back.
//!
//! It is a folder. `workspace.ron` names the other files in it: maps, a recording for each game that a seed
//! alone would not bring back, pictures, a baseline, and the results of experiments.

mod kept;
mod results;
mod stored;

use std::path::Path;

pub use kept::{
    AttachmentKind, Choices, KeptAttachment, KeptBranch, KeptCamera, KeptView, Workspace,
};
pub use results::{load_results, save_results};

use super::kind::WORKSPACE_VERSION;
use super::syntax::{SourceText, to_ron};
use super::{FileError, write};
use crate::host::storage;

pub const INDEX_FILE: &str = "workspace.ron";

/// RON breaks lines down to this depth, which puts each value on a line of its own.
const LINE_DEPTH: usize = 2;

impl Workspace {
    pub fn load(folder: &Path) -> Result<Self, FileError> {
        let path = folder.join(INDEX_FILE);
        let source = SourceText::read(&path)?;
        let stored::Header { version } = source.parse().map_err(|error| error.in_file(&path))?;
        if version > WORKSPACE_VERSION {
            return Err(FileError::new(
                &path,
                "it was written by a newer release of Ghostlight",
            ));
        }
        let mut workspace = Self::from(
            source
                .parse::<stored::Workspace>()
                .map_err(|error| error.in_file(&path))?,
        );
        workspace
            .params
            .check()
            .map_err(|error| FileError::new(&path, error))?;
        if version == 1 {
            workspace.changed = Self::last_written(folder);
        }
        Ok(workspace)
    }

    /// When the index in a folder was written, in microseconds since 1970; 0 if there is none.
    pub fn last_written(folder: &Path) -> u64 {
        let since_1970 = storage::modified(&folder.join(INDEX_FILE))
            .map(|time| time.duration_since(web_time::UNIX_EPOCH));
        since_1970
            .and_then(Result::ok)
            .unwrap_or_default()
            .as_micros() as u64
    }

    pub fn save(&self, folder: &Path) -> Result<(), FileError> {
        write(
            &folder.join(INDEX_FILE),
            to_ron(&stored::Workspace::from(self.clone()), LINE_DEPTH),
        )
    }
}
