//! Keeps unsaved work where a crash cannot lose it.
//!
//! Each window writes its own map file, beside a note that it holds locked. The system frees the
//! lock when the process dies, so a note that can be locked was left by a crash.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files;
use crate::map::Map;

/// One copy of a map. The note holds the path that the map came from, if any.
#[derive(Debug)]
pub struct RecoveryCopy {
    note: PathBuf,
    lock: File,
    pub origin: Option<PathBuf>,
}

impl RecoveryCopy {
    pub fn map_path(&self) -> PathBuf {
        self.note.with_extension("ron")
    }

    /// What cannot be removed is offered again, which loses nothing.
    pub fn discard(self) {
        _ = fs::remove_file(self.map_path());
        drop(self.lock);
        _ = fs::remove_file(self.note);
    }
}

#[derive(Default)]
pub struct RecoveryFiles {
    folder: Option<PathBuf>,
    /// This window's copy.
    own: Option<RecoveryCopy>,
    /// The map that was last written, or that failed to be.
    written: Option<Arc<Map>>,
}

impl RecoveryFiles {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, ..Self::default() }
    }

    /// The work of one window that crashed.
    pub fn find_abandoned(&self) -> Option<RecoveryCopy> {
        let paths = fs::read_dir(self.folder.as_ref()?).ok()?.flatten().map(|entry| entry.path());
        paths.filter(|path| files::has_extension(path, "note")).find_map(|note| {
            let lock = File::options().read(true).write(true).open(&note).ok()?;
            lock.try_lock().ok()?;
            let origin =
                std::io::read_to_string(&lock).ok().filter(|path| !path.is_empty()).map(PathBuf::from);
            let copy = RecoveryCopy { note, lock, origin };
            copy.map_path().is_file().then_some(copy)
        })
    }

    /// Writes the unsaved map if it has changed, or removes the copy once there is none.
    pub fn update(&mut self, unsaved: Option<&Arc<Map>>, origin: Option<&Path>) -> anyhow::Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        if self.written.as_ref().map(Arc::as_ptr) == unsaved.map(Arc::as_ptr) {
            return Ok(());
        }
        self.written = unsaved.cloned();
        let old = self.own.take();
        if let Some(map) = unsaved {
            fs::create_dir_all(folder)?;
            let (mut lock, note) =
                tempfile::Builder::new().prefix("map-").suffix(".note").tempfile_in(folder)?.keep()?;
            lock.try_lock()?;
            let origin = origin.and_then(|path| std::path::absolute(path).ok());
            lock.write_all(origin.as_deref().and_then(Path::to_str).unwrap_or_default().as_bytes())?;
            let copy = self.own.insert(RecoveryCopy { note, lock, origin });
            files::save_map(&copy.map_path(), map)?;
        }
        if let Some(old) = old {
            old.discard();
        }
        Ok(())
    }
}
