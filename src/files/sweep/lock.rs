//! Keeps two programs from writing one table at a time.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::files::FileError;
use crate::files::disk::unwritable;
use crate::files::paths::with_suffix;
use crate::host::paths::{is_stream, write_target};

/// The lock is on a file beside the table. The table itself is replaced now and then, and on Windows
/// a lock on it would keep readers out. The system frees the lock when the program dies.
pub struct TableLock {
    /// `None` for a stream, which any number may write to.
    held: Option<LockFile>,
}

struct LockFile {
    path: PathBuf,
    file: File,
}

impl TableLock {
    pub fn take(table: &Path) -> Result<Self, FileError> {
        if is_stream(table) {
            return Ok(Self { held: None });
        }
        let path = with_suffix(&write_target(table).unwrap_or(table.to_owned()), ".lock");
        let file = File::options().append(true).create(true).open(&path);
        let file = file.map_err(|error| unwritable(table, error))?;
        // Some network drives have no locks. A sweep there goes on without one.
        let is_busy = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        // Its last holder may have removed it since it was opened.
        let own = file.try_clone().and_then(Handle::from_file).ok();
        if is_busy || own != Handle::from_path(&path).ok() {
            return Err(FileError::new(
                table,
                "another sweep is writing this table; wait for it, or choose another name",
            ));
        }
        Ok(Self { held: Some(LockFile { path, file }) })
    }
}

impl Drop for TableLock {
    fn drop(&mut self) {
        // One with something in it is somebody else's file of that name.
        if let Some(LockFile { path, file }) = &self.held
            && file.metadata().is_ok_and(|own| own.len() == 0)
        {
            _ = fs::remove_file(path);
        }
    }
}
