//! Bytes to and from the disk.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempPath;

use super::FileError;
use super::paths::write_target;

/// The largest file that is read.
pub(super) const MAX_BYTES: u64 = 64 << 20;

/// Whether the bytes start as a gzip file does, and so a recording.
pub(super) fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1F, 0x8B])
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    let length = read.map_err(|error| FileError::new(path, format!("cannot be read: {error}")))?;
    if length as u64 > MAX_BYTES {
        return Err(FileError::new(path, "the file is past the size limit of 64 MiB"));
    }
    Ok(bytes)
}

pub(super) fn read(path: &Path) -> Result<String, FileError> {
    decode(path, &read_bytes(path)?)
}

/// UTF-8, or UTF-16 if a byte-order mark says so.
pub(super) fn decode(path: &Path, bytes: &[u8]) -> Result<String, FileError> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        return Err(FileError::new(path, "the file is not UTF-8 text; save it as UTF-8"));
    }
    Ok(text.into_owned())
}

/// Replaces the file in one step, so that a failure leaves the old one whole.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    let mut file = PendingFile::create(path)?;
    file.write_all(bytes.as_ref()).map_err(|error| unwritable(path, error))?;
    file.finish()
}

pub(super) fn unwritable(path: &Path, error: io::Error) -> FileError {
    // The full message would name the temporary file, which the user never asked for.
    let cause = if error.kind() == io::ErrorKind::NotFound {
        "no such folder".to_owned()
    } else {
        error.kind().to_string()
    };
    FileError::new(path, format!("cannot be written: {cause}"))
}

/// A pipe, a device or this program's own output, which are written to and never replaced.
pub fn is_stream(path: &Path) -> bool {
    ["/dev/fd", "/dev/stdout", "/dev/stderr"].iter().any(|stream| path.starts_with(stream))
        || fs::metadata(path).is_ok_and(|old| !old.is_file())
}

/// `None` for a path that is no [stream](is_stream).
pub fn open_stream(path: &Path) -> io::Result<Option<File>> {
    // Opening these by name would start again at the top of a file that they were redirected to.
    #[cfg(unix)]
    {
        use std::os::fd::AsFd;
        match path.to_str() {
            Some("/dev/stdout" | "/dev/fd/1") => {
                return Ok(Some(io::stdout().as_fd().try_clone_to_owned()?.into()));
            }
            Some("/dev/stderr" | "/dev/fd/2") => {
                return Ok(Some(io::stderr().as_fd().try_clone_to_owned()?.into()));
            }
            _ => {}
        }
    }
    if !is_stream(path) {
        return Ok(None);
    }
    File::options().append(true).open(path).map(Some)
}

/// Refuses to let a file that the user did not name replace one of another kind. `is_own_kind` is given the old bytes.
pub fn check_side_file(
    path: &Path,
    kind: &str,
    is_own_kind: impl Fn(&[u8]) -> bool,
) -> Result<(), FileError> {
    if !path.is_file() || read_bytes(path).is_ok_and(|old| old.is_empty() || is_own_kind(&old)) {
        return Ok(());
    }
    Err(FileError::new(
        path,
        format!("this is not {kind}, and would be replaced by one; choose another name"),
    ))
}

/// A file being written. It takes the old one's place only when it is finished.
pub struct PendingFile {
    path: PathBuf,
    file: File,
    /// `None` when writing to a pipe or a device.
    replacement: Option<Replacement>,
}

/// A temporary file, and the file whose place it will take.
struct Replacement {
    temporary: TempPath,
    target: PathBuf,
}

impl PendingFile {
    pub fn create(path: &Path) -> Result<Self, FileError> {
        Self::open(path).map_err(|error| unwritable(path, error))
    }

    fn open(path: &Path) -> io::Result<Self> {
        if let Some(stream) = open_stream(path)? {
            return Ok(Self { path: path.to_owned(), file: stream, replacement: None });
        }
        // Renaming over a link would cut it.
        let target = write_target(path).ok_or(io::ErrorKind::InvalidFilename)?;
        let old = fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        let folder =
            target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let (file, temporary) =
            tempfile::Builder::new().make_in(folder, |temporary| File::create_new(temporary))?.into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { path: path.to_owned(), file, replacement: Some(Replacement { temporary, target }) })
    }

    pub fn finish(self) -> Result<(), FileError> {
        let Self { path, file, replacement } = self;
        let Some(Replacement { temporary, target }) = replacement else { return Ok(()) };
        let synced = file.sync_all();
        drop(file);
        synced.and_then(|()| Ok(temporary.persist(target)?)).map_err(|error| unwritable(&path, error))
    }
}

impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
