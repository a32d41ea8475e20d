//! Reads and writes whole files, and moves an old one aside.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::collections::BTreeSet;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::FileError;
use crate::host::paths::write_target;
use crate::host::storage::{self, NewFile};

/// The largest file that is read.
pub(super) const MAX_BYTES: u64 = 64 << 20;

/// Whether the bytes start as a gzip file does, and so a recording.
pub fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1F, 0x8B])
}

/// Whether a path has this extension, in any letter case.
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

/// Reads a whole file, and refuses one past [`MAX_BYTES`].
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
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

/// Reads a whole file as text.
pub(super) fn read(path: &Path) -> Result<String, FileError> {
    decode(path, &read_bytes(path)?)
}

/// Decodes a file's bytes as UTF-8, or as UTF-16 if a byte-order mark says so.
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

/// Writes a map, preset or layout, after [`keep_comments`].
pub fn write_document(path: &Path, text: &str) -> Result<(), FileError> {
    keep_comments(path, text)?;
    write(path, text)
}

/// Copies a file to `NAME.bak`, or the first free `NAME.bak.N`, if it has a comment that `new_text` lacks.
/// Comments are not part of what is read, so saving would otherwise destroy them.
pub fn keep_comments(path: &Path, new_text: &str) -> Result<(), FileError> {
    // A pipe is no file, and nor is a browser's download, which leaves the old file alone.
    if !path.is_file() {
        return Ok(());
    }
    let Ok(bytes) = read_bytes(path) else {
        return Ok(());
    };
    let (old_text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let kept: BTreeSet<&str> = comments(new_text).collect();
    if comments(&old_text).all(|comment| kept.contains(comment)) {
        return Ok(());
    }
    let mut backup = with_suffix(path, ".bak");
    let mut number = 0;
    while backup.symlink_metadata().is_ok() {
        number += 1;
        backup = with_suffix(path, &format!(".bak.{number}"));
    }
    write(&backup, &bytes)
}

/// The rest of each line from where a comment may start. A `//` inside a name counts too, which at worst makes a needless copy.
fn comments(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| {
        let start = ["//", "/*"]
            .iter()
            .filter_map(|mark| line.find(mark))
            .min()?;
        Some(line[start..].trim_end())
    })
}

/// The error for a file that could not be written.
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

/// Lists the existing files of a numbered sequence, from `first` up to a gap or a file that
/// `is_own_kind` refuses. Past a gap, a name like `shot-2024.png` is more likely to be something
/// else.
pub fn rest_of_sequence(
    first: usize,
    path_of: impl Fn(usize) -> PathBuf,
    is_own_kind: impl Fn(&[u8]) -> bool,
) -> Vec<PathBuf> {
    let belongs =
        |path: &PathBuf| path.is_file() && read_bytes(path).is_ok_and(|old| is_own_kind(&old));
    (first..).map(path_of).take_while(belongs).collect()
}

/// Adds a suffix after a path's whole name: `a.csv` becomes `a.csv.bak`.
pub(super) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Renames a file to end in `suffix`, and gives its new path. One that had that name gets a number after it.
pub fn move_aside(path: &Path, suffix: &str) -> Result<PathBuf, FileError> {
    let file = if path.is_symlink() {
        write_target(path).unwrap_or(path.to_owned())
    } else {
        path.to_owned()
    };
    let aside = with_suffix(&file, suffix);
    let refusal = |error| {
        FileError::new(
            path,
            format!("cannot be kept as {}: {error}", aside.display()),
        )
    };
    let is_taken = |path: &Path| path.symlink_metadata().is_ok() || storage::is_file(path);
    if is_taken(&aside)
        && let Some(free) = (1_u32..)
            .map(|number| with_suffix(&aside, &format!(".{number}")))
            .find(|own| !is_taken(own))
    {
        storage::rename(&aside, free).map_err(refusal)?;
    }
    storage::rename(&file, &aside).map_err(refusal)?;
    Ok(aside)
}
