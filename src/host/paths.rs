//! Which file a path leads to. A browser has no links or streams, so there each path is itself.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// The folder that stands for a browser's own storage.
#[cfg(feature = "app")]
pub const BROWSER_STORAGE: &str = "/browser storage";

/// A longer chain of symbolic links is taken to be a loop.
const MAX_LINKS: usize = 40;

/// The folder that holds a file, which is `.` for a bare name.
pub fn folder_of(file: &Path) -> &Path {
    file.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Where a write to `path` lands, through every symbolic link, whether or not that file exists yet.
/// `None` for links that go round in a loop.
pub fn write_target(path: &Path) -> Option<PathBuf> {
    let mut target = path.to_owned();
    for _ in 0..MAX_LINKS {
        let folder = folder_of(&target);
        match (
            fs::read_link(&target),
            folder.canonicalize(),
            target.file_name(),
        ) {
            (Ok(next), ..) => target = folder.join(next),
            (Err(_), Ok(folder), Some(name)) => return Some(folder.join(name)),
            _ => return Some(target),
        }
    }
    None
}

/// Whether two paths are one file, however they are spelt or linked. Neither need exist.
#[cfg(feature = "app")]
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    if a.is_file() && b.is_file() {
        return same_file::is_same_file(a, b).unwrap_or(false);
    }
    let (Some(a), Some(b)) = (write_target(a), write_target(b)) else {
        return false;
    };
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    a == b || ignores_case && a.as_os_str().eq_ignore_ascii_case(&b)
}

/// Whether a path is a pipe, a device or this program's own output. Those are written to and never
/// replaced.
pub fn is_stream(path: &Path) -> bool {
    ["/dev/fd", "/dev/stdout", "/dev/stderr"]
        .iter()
        .any(|stream| path.starts_with(stream))
        || fs::metadata(path).is_ok_and(|old| !old.is_file())
}

/// Opens a [stream](is_stream) for writing. `None` if the path is no stream.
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
