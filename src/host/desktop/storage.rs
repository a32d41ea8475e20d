//! The system's files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub use std::fs::{create_dir_all, remove_dir_all, remove_file, rename};
use tempfile::TempPath;

use crate::host::paths::{folder_of, open_stream, write_target};

pub fn open(path: &Path) -> io::Result<impl Read> {
    File::open(path)
}

/// False for a folder, and for a pipe, which could keep a reader waiting.
pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

/// A window is never reloaded.
pub fn modified_by_this_tab(_: &Path) -> bool {
    false
}

/// The files and folders in a folder; none if it cannot be read.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// Makes a folder whose name no other has.
pub fn create_unique_folder(parent: &Path, prefix: &str) -> io::Result<PathBuf> {
    fs::create_dir_all(parent)?;
    Ok(tempfile::Builder::new().prefix(prefix).tempdir_in(parent)?.keep())
}

/// Held until it is dropped or the program ends, however that happens.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Fails if it is held already.
    pub fn take(path: &Path) -> io::Result<Self> {
        let file = File::options().append(true).create(true).open(path)?;
        file.try_lock()?;
        Ok(Self { _file: file })
    }
}

/// A file being written. It takes the old one's place only when it is finished.
pub struct NewFile {
    file: File,
    /// `None` when writing to a pipe or a device.
    replacement: Option<Replacement>,
}

/// A temporary file, and the file whose place it will take.
struct Replacement {
    temporary: TempPath,
    target: PathBuf,
}

impl NewFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        if let Some(stream) = open_stream(path)? {
            return Ok(Self { file: stream, replacement: None });
        }
        // Renaming over a link would cut it.
        let target = write_target(path).ok_or(io::ErrorKind::InvalidFilename)?;
        let old = fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        let folder = folder_of(&target);
        let (file, temporary) =
            tempfile::Builder::new().make_in(folder, |temporary| File::create_new(temporary))?.into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file, replacement: Some(Replacement { temporary, target }) })
    }

    pub fn finish(self) -> io::Result<()> {
        let Self { file, replacement } = self;
        let Some(Replacement { temporary, target }) = replacement else { return Ok(()) };
        file.sync_all()?;
        drop(file);
        Ok(temporary.persist(target)?)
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

/// Many files that belong together, such as the frames of a film. Here each is a file of its own.
pub struct FileSet;

impl FileSet {
    pub fn new(_name: &Path) -> Self {
        Self
    }

    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = NewFile::create(path)?;
        file.write_all(bytes)?;
        file.finish()
    }

    pub fn finish(self) -> io::Result<()> {
        Ok(())
    }
}
