//! A browser's files, which are of two sorts.
//!
//! Those under [`BROWSER_STORAGE`] are in the browser's storage. Any other is the user's, and is known by its
//! name alone: it can be read once it has been picked or dropped, and writing it downloads it.

use std::collections::BTreeSet;
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use web_time::{Duration, SystemTime, UNIX_EPOCH};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::script;
use crate::host::paths::BROWSER_STORAGE;

enum Location<'a> {
    BrowserStorage(&'a str),
    UserFile(&'a str),
}

fn location(path: &Path) -> Location<'_> {
    let text = path.to_str().unwrap_or_default();
    if path.starts_with(BROWSER_STORAGE) {
        Location::BrowserStorage(text)
    } else {
        Location::UserFile(text.rsplit(['/', '\\']).next().unwrap_or_default())
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let bytes = match location(path) {
        Location::BrowserStorage(path) => script::read_kept(path),
        Location::UserFile(name) => script::read_opened(name),
    };
    bytes.ok_or_else(|| {
        io::Error::new(
            io::ErrorKind::NotFound,
            "it is not among the files that were opened",
        )
    })
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match location(path) {
        Location::UserFile(name) => script::download(name, bytes),
        Location::BrowserStorage(path) => match script::write_kept(path, bytes).as_deref() {
            None => {}
            Some("QuotaExceededError") => return Err(io::ErrorKind::StorageFull.into()),
            Some(_) => return Err(io::ErrorKind::PermissionDenied.into()),
        },
    }
    Ok(())
}

pub fn open(path: &Path) -> io::Result<impl Read> {
    read(path).map(Cursor::new)
}

pub fn is_file(path: &Path) -> bool {
    match location(path) {
        Location::BrowserStorage(path) => script::kept_time(path).is_some(),
        Location::UserFile(name) => script::is_opened(name),
    }
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    let Location::BrowserStorage(path) = location(path) else {
        return None;
    };
    UNIX_EPOCH.checked_add(Duration::from_millis(script::kept_time(path)? as u64))
}

/// Whether this tab wrote the file last, also if that was before a reload.
pub fn modified_by_this_tab(path: &Path) -> bool {
    matches!(location(path), Location::BrowserStorage(path) if script::was_kept_by_this_tab(path))
}

/// The files and folders in a folder of the browser's storage. Any other folder holds the files that were opened.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    if let Location::UserFile(_) = location(folder) {
        return script::opened_names()
            .into_iter()
            .map(PathBuf::from)
            .collect();
    }
    let entry = |path: String| {
        Some(folder.join(Path::new(&path).strip_prefix(folder).ok()?.iter().next()?))
    };
    script::kept_paths()
        .into_iter()
        .filter_map(entry)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect()
}

/// Does nothing, since a folder is only the start of its files' paths.
pub fn create_dir_all(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn create_unique_folder(parent: &Path, prefix: &str) -> io::Result<PathBuf> {
    Ok(parent.join(format!("{prefix}{}", script::unique_name())))
}

pub fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    if let Location::BrowserStorage(path) = location(path.as_ref()) {
        script::remove_kept(path);
    }
    Ok(())
}

pub fn remove_dir_all(folder: impl AsRef<Path>) -> io::Result<()> {
    script::kept_paths()
        .iter()
        .filter(|path| Path::new(path).starts_with(&folder))
        .try_for_each(remove_file)
}

pub fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    write(to.as_ref(), &read(from.as_ref())?)?;
    remove_file(from)
}

/// A lock among tabs, held until it is dropped or the tab closes.
pub struct Lock(String);

impl Lock {
    /// Takes the lock. Fails if this or another tab holds it.
    pub fn take(path: &Path) -> io::Result<Self> {
        let name = path.display().to_string();
        if script::take_lock(&name) {
            Ok(Self(name))
        } else {
            Err(io::ErrorKind::WouldBlock.into())
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        script::free_lock(&self.0);
    }
}

/// A lock that holds nothing. A download replaces nothing, so there is no other writer to keep out.
pub struct WriteLock;

impl WriteLock {
    pub fn take(_: &Path) -> io::Result<Self> {
        Ok(Self)
    }
}

/// A file being written. It is stored or downloaded only when it is finished.
pub struct NewFile {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl NewFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        Ok(Self {
            path: path.to_owned(),
            bytes: Vec::new(),
        })
    }

    pub fn finish(self) -> io::Result<()> {
        write(&self.path, &self.bytes)
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.try_reserve(bytes.len())?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Many files that belong together, such as the frames of a film. They are downloaded as one ZIP archive.
pub struct FileSet {
    archive: ZipWriter<zip::write::StreamWriter<NewFile>>,
    /// The folder that the names in the archive start from.
    root: PathBuf,
}

impl FileSet {
    pub fn new(name: &Path) -> Self {
        let file = NewFile {
            path: name.with_extension("zip"),
            bytes: Vec::new(),
        };
        Self {
            archive: ZipWriter::new_stream(file),
            root: name.parent().unwrap_or(name).to_owned(),
        }
    }

    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let name = path.strip_prefix(&self.root).unwrap_or(path);
        self.archive
            .start_file(name.display(), SimpleFileOptions::default())?;
        self.archive.write_all(bytes)
    }

    pub fn finish(self) -> io::Result<()> {
        self.archive.finish()?.into_inner().finish()
    }
}
