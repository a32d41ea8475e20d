//! The folders of workspaces, and their locks.

use std::io;
use std::path::{Path, PathBuf};

use crate::files::workspace::INDEX_FILE;
use crate::host::storage::{self, Lock};

const LOCK_FILE: &str = "lock";

/// A folder that this window has to itself.
pub struct WorkspaceFolder {
    pub path: PathBuf,
    lock: Lock,
}

impl WorkspaceFolder {
    pub fn create(parent: &Path) -> io::Result<Self> {
        Self::claim(&storage::create_unique_folder(parent, "work-")?)
    }

    /// Fails if another window has it open.
    pub fn claim(path: &Path) -> io::Result<Self> {
        Ok(Self { path: path.to_owned(), lock: Lock::take(&path.join(LOCK_FILE))? })
    }

    /// Removes every file that is not `needed`. What cannot be removed only takes up room.
    pub fn tidy(&self, needed: &[&str]) {
        for path in storage::entries(&self.path) {
            if ![LOCK_FILE, INDEX_FILE].iter().chain(needed).any(|name| path.ends_with(name)) {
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

/// The workspaces that no window has open, the latest first. A reloaded page's own come before all others.
pub fn closed_workspaces(parent: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in storage::entries(parent) {
        if let Some(written) = storage::modified(&path.join(INDEX_FILE))
            && WorkspaceFolder::claim(&path).is_ok()
        {
            found.push((storage::modified_by_this_tab(&path.join(INDEX_FILE)), written, path));
        }
    }
    found.sort();
    found.into_iter().rev().map(|(_, _, path)| path).collect()
}
