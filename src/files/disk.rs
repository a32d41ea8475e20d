//! Bytes to and from the disk.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::FileError;
use crate::host::storage::{self, NewFile};

/// The largest file that is read.
pub(super) const MAX_BYTES: u64 = 64 << 20;

/// Whether the bytes start as a gzip file does, and so a recording.
pub(super) fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1F, 0x8B])
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub(super) fn has_tiled_extension(path: &Path) -> bool {
    has_extension(path, "tmx") || has_extension(path, "tmj")
}

pub(super) fn has_ldtk_extension(path: &Path) -> bool {
    has_extension(path, "ldtk") || has_extension(path, "ldtkl")
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    let read =
        storage::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    let length = read.map_err(|error| FileError::new(path, format!("cannot be read: {error}")))?;
    log::debug!("read {length} bytes of {}", path.display());
    if length as u64 > MAX_BYTES {
        return Err(FileError::new(
            path,
            "the file is past the size limit of 64 MiB",
        ));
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
        return Err(FileError::new(
            path,
            "the file is not UTF-8 text; save it as UTF-8",
        ));
    }
    Ok(text.into_owned())
}

/// Replaces the file in one step, so that a failure leaves the old one whole.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    let written = NewFile::create(path).and_then(|mut file| {
        file.write_all(bytes.as_ref())?;
        file.finish()
    });
    written.map_err(|error| unwritable(path, error))
}

pub fn unwritable(path: &Path, error: io::Error) -> FileError {
    // The full message would name the temporary file, which the user never asked for.
    let cause = if error.kind() == io::ErrorKind::NotFound {
        "no such folder".to_owned()
    } else {
        error.kind().to_string()
    };
    FileError::new(path, format!("cannot be written: {cause}"))
}

/// Refuses to let a file that the user did not name replace one of another kind. `is_own_kind` is given the old bytes.
pub fn check_side_file(
    path: &Path,
    kind: &str,
    is_own_kind: impl Fn(&[u8]) -> bool,
) -> Result<(), FileError> {
    if !storage::is_file(path)
        || read_bytes(path).is_ok_and(|old| old.is_empty() || is_own_kind(&old))
    {
        return Ok(());
    }
    Err(FileError::new(
        path,
        format!("this is not {kind}, and would be replaced by one; choose another name"),
    ))
}

/// The existing files of a numbered sequence, from `first` up to a gap or a file that `is_own_kind` refuses.
/// Past a gap, a name like `shot-2024.png` is more likely to be something else.
pub fn rest_of_sequence(
    first: usize,
    path_of: impl Fn(usize) -> PathBuf,
    is_own_kind: impl Fn(&[u8]) -> bool,
) -> Vec<PathBuf> {
    let belongs =
        |path: &PathBuf| path.is_file() && read_bytes(path).is_ok_and(|old| is_own_kind(&old));
    (first..).map(path_of).take_while(belongs).collect()
}
