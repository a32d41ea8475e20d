//! The system's files.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use same_file::Handle;
#[cfg(feature = "app")]
pub use std::fs::remove_file;
pub use std::fs::rename;
#[cfg(feature = "app")]
pub use std::fs::{create_dir_all, remove_dir_all};
use tempfile::TempPath;

use crate::host::paths::{folder_of, open_stream, write_target};

pub fn open(path: &Path) -> io::Result<impl Read> {
    File::open(path)
}

/// Whether a path is a plain file. A folder is not, and nor is a pipe, which could keep a reader
/// waiting.
pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

/// Always false, since a window is never reloaded.
pub fn modified_by_this_tab(_: &Path) -> bool {
    false
}

/// The files and folders in a folder; none if it cannot be read.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .collect()
}

/// Makes a folder whose name no other has.
pub fn create_unique_folder(parent: &Path, prefix: &str) -> io::Result<PathBuf> {
    fs::create_dir_all(parent)?;
    Ok(tempfile::Builder::new()
        .prefix(prefix)
        .tempdir_in(parent)?
        .keep())
}

/// A lock on a file, held until it is dropped or the program ends, however that happens.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Takes the lock. Fails if it is held already.
    pub fn take(path: &Path) -> io::Result<Self> {
        let file = File::options().append(true).create(true).open(path)?;
        file.try_lock()?;
        Ok(Self { _file: file })
    }
}

/// A lock whose file is there only while it is held. The system frees it when the program dies.
pub struct WriteLock {
    path: PathBuf,
    file: File,
}

impl WriteLock {
    /// Takes the lock. Fails with `WouldBlock` if it is held already.
    pub fn take(path: &Path) -> io::Result<Self> {
        let file = File::options().append(true).create(true).open(path)?;
        // Some network drives have no locks. A command there goes on without one.
        let is_busy = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        // Its last holder may have removed it since it was opened.
        let own = file.try_clone().and_then(Handle::from_file).ok();
        if is_busy || own != Handle::from_path(path).ok() {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        Ok(Self {
            path: path.to_owned(),
            file,
        })
    }
}

impl Drop for WriteLock {
    fn drop(&mut self) {
        // One with something in it is somebody else's file of that name.
        if self.file.metadata().is_ok_and(|own| own.len() == 0) {
            _ = fs::remove_file(&self.path);
        }
    }
}

/// A file being written. It takes the old one's place only when it is finished.
pub struct NewFile {
    file: File,
    /// The file to replace, or `None` when writing to a pipe or a device.
    replacement: Option<Replacement>,
}

/// A temporary file, and the file whose place it will take.
struct Replacement {
    temporary: TempPath,
    target: PathBuf,
}

impl Replacement {
    fn carry_out(self) -> io::Result<()> {
        Ok(self.temporary.persist(self.target)?)
    }
}

impl NewFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        if let Some(stream) = open_stream(path)? {
            return Ok(Self {
                file: stream,
                replacement: None,
            });
        }
        // Renaming over a link would cut it.
        let target = write_target(path).ok_or(io::ErrorKind::InvalidFilename)?;
        let old = fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        let folder = folder_of(&target);
        let (file, temporary) = tempfile::Builder::new()
            .make_in(folder, |temporary| File::create_new(temporary))?
            .into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self {
            file,
            replacement: Some(Replacement { temporary, target }),
        })
    }

    /// Flushes the file to the disk, and puts it in the old one's place.
    pub fn finish(self) -> io::Result<()> {
        self.close()?.map_or(Ok(()), Replacement::carry_out)
    }

    fn close(self) -> io::Result<Option<Replacement>> {
        if self.replacement.is_some() {
            self.file.sync_all()?;
        }
        Ok(self.replacement)
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Many files that belong together, such as the frames of a film. None replaces an old file until all are written.
pub struct FileSet(Vec<Replacement>);

impl FileSet {
    pub fn new(_name: &Path) -> Self {
        Self(Vec::new())
    }

    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = NewFile::create(path)?;
        file.write_all(bytes)?;
        self.0.extend(file.close()?);
        Ok(())
    }

    pub fn finish(self) -> io::Result<()> {
        self.0.into_iter().try_for_each(Replacement::carry_out)
    }
}
