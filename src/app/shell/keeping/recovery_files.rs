//! Finds the unsaved maps that the first release kept for after a crash, so that they can be migrated.
//!
//! Each is beside a note that its window held locked, so a note that can be locked was left by a crash.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::files;

/// One copy of a map. The note holds the path that the map came from, if any.
#[derive(Debug)]
pub struct RecoveryCopy {
    note: PathBuf,
    lock: File,
    pub origin: Option<PathBuf>,
}

impl RecoveryCopy {
    /// The copies in `folder` whose windows are gone.
    pub fn find_all(folder: &Path) -> Vec<Self> {
        let paths = fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let copies = paths
            .filter(|path| files::has_extension(path, "note"))
            .filter_map(|note| {
                let lock = File::options().read(true).write(true).open(&note).ok()?;
                lock.try_lock().ok()?;
                let origin = std::io::read_to_string(&lock)
                    .ok()
                    .filter(|path| !path.is_empty())
                    .map(PathBuf::from);
                let copy = Self { note, lock, origin };
                copy.map_path().is_file().then_some(copy)
            });
        copies.collect()
    }

    pub fn map_path(&self) -> PathBuf {
        self.note.with_extension("ron")
    }

    /// Removes the copy and its note. What cannot be removed is migrated again, which loses
    /// nothing.
    pub fn discard(self) {
        _ = fs::remove_file(self.map_path());
        _ = self.lock.unlock();
        _ = fs::remove_file(self.note);
    }
}
