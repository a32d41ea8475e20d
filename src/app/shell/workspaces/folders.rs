//! The folders of workspaces, and their locks.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::files::workspace::INDEX_FILE;

const LOCK_FILE: &str = "lock";

/// A folder that this window has to itself.
pub struct WorkspaceFolder {
    pub path: PathBuf,
    lock: File,
}

impl WorkspaceFolder {
    pub fn create(parent: &Path) -> io::Result<Self> {
        fs::create_dir_all(parent)?;
        Self::claim(&tempfile::Builder::new().prefix("work-").tempdir_in(parent)?.keep())
    }

    /// Fails if another window has it open.
    pub fn claim(path: &Path) -> io::Result<Self> {
        let lock = File::options().append(true).create(true).open(path.join(LOCK_FILE))?;
        lock.try_lock()?;
        Ok(Self { path: path.to_owned(), lock })
    }

    /// Removes every file that is not `needed`. What cannot be removed only takes up room.
    pub fn tidy(&self, needed: &[&str]) {
        for entry in fs::read_dir(&self.path).into_iter().flatten().flatten() {
            if ![LOCK_FILE, INDEX_FILE].iter().chain(needed).any(|name| entry.file_name() == **name) {
                _ = fs::remove_file(entry.path());
            }
        }
    }

    pub fn delete(self) {
        // Without its index, no other window takes it for a workspace.
        _ = fs::remove_file(self.path.join(INDEX_FILE));
        drop(self.lock);
        _ = fs::remove_dir_all(self.path);
    }
}

/// The workspaces that no window has open, the latest first.
pub fn closed_workspaces(parent: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let path = entry.path();
        if let Ok(written) = path.join(INDEX_FILE).metadata().and_then(|index| index.modified())
            && WorkspaceFolder::claim(&path).is_ok()
        {
            found.push((written, path));
        }
    }
    found.sort();
    found.into_iter().rev().map(|(_, path)| path).collect()
}
