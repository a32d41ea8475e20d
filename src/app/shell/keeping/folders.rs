//! The folders of workspaces, and their locks.

use std::io;
use std::path::{Path, PathBuf};

use crate::files::FileError;
use crate::files::workspace::{INDEX_FILE, Workspace};
use crate::host::storage::{self, Lock};

const LOCK_FILE: &str = "lock";

/// A folder that this window has to itself.
pub struct WorkspaceFolder {
    pub path: PathBuf,
    lock: Lock,
}

impl WorkspaceFolder {
    /// Makes a new folder in `parent`, and claims it.
    pub fn create(parent: &Path) -> io::Result<Self> {
        Self::claim(&storage::create_unique_folder(parent, "work-")?)
    }

    /// Takes the lock of a folder. It fails if another window has that open.
    pub fn claim(path: &Path) -> io::Result<Self> {
        Ok(Self {
            path: path.to_owned(),
            lock: Lock::take(&path.join(LOCK_FILE))?,
        })
    }

    pub fn has(&self, file: &str) -> bool {
        storage::is_file(&self.path.join(file))
    }

    /// Removes every file that is not `needed`. What cannot be removed only takes up room.
    pub fn tidy(&self, needed: &[&str]) {
        for path in storage::entries(&self.path) {
            if ![LOCK_FILE, INDEX_FILE]
                .iter()
                .chain(needed)
                .any(|name| path.ends_with(name))
            {
                _ = storage::remove_file(path);
            }
        }
    }

    pub fn delete(self) {
        // Without its index, no other window takes it for a workspace.
        _ = storage::remove_file(self.path.join(INDEX_FILE));
        drop(self.lock);
        _ = storage::remove_dir_all(self.path);
    }
}

/// A folder that no window has open.
pub struct ClosedWorkspace {
    pub folder: PathBuf,
    pub workspace: Result<Workspace, FileError>,
}

/// The workspaces that no window has open, the one that was changed last first. A reloaded page's own come
/// before all others.
pub fn closed_workspaces(parent: &Path) -> Vec<ClosedWorkspace> {
    let is_closed = |folder: &PathBuf| {
        storage::is_file(&folder.join(INDEX_FILE)) && WorkspaceFolder::claim(folder).is_ok()
    };
    let read = |folder: PathBuf| ClosedWorkspace {
        workspace: Workspace::load(&folder),
        folder,
    };
    let mut found: Vec<_> = storage::entries(parent)
        .into_iter()
        .filter(is_closed)
        .map(read)
        .collect();
    found.sort_by_cached_key(|ClosedWorkspace { folder, workspace }| {
        let written = Workspace::last_written(folder);
        let changed = workspace
            .as_ref()
            .map_or(written, |workspace| workspace.changed);
        std::cmp::Reverse((
            storage::modified_by_this_tab(&folder.join(INDEX_FILE)),
            changed,
            written,
        ))
    });
    found
}
