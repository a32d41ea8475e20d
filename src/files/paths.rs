//! Which file a path leads to, and how an old file is kept.

use std::fs;
use std::path::{Path, PathBuf};

use super::FileError;

/// A longer chain of symbolic links is taken to be a loop.
const MOST_LINKS: usize = 40;

/// Where a write to `path` lands, through every symbolic link, whether or not that file exists yet.
/// `None` for links that go round in a loop.
pub fn write_target(path: &Path) -> Option<PathBuf> {
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder =
            target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        match (fs::read_link(&target), folder.canonicalize(), target.file_name()) {
            (Ok(next), ..) => target = folder.join(next),
            (Err(_), Ok(folder), Some(name)) => return Some(folder.join(name)),
            _ => return Some(target),
        }
    }
    None
}

/// Whether two paths are one file, however they are spelt or linked. Neither need exist.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    if a.is_file() && b.is_file() {
        return same_file::is_same_file(a, b).unwrap_or(false);
    }
    let (Some(a), Some(b)) = (write_target(a), write_target(b)) else { return false };
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    a == b || ignores_case && a.as_os_str().eq_ignore_ascii_case(&b)
}

/// With something after its whole name: `a.csv` becomes `a.csv.bak`.
pub(super) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Renames a file to end in `suffix`, and gives its new path. One that had that name gets a number after it.
pub fn move_aside(path: &Path, suffix: &str) -> Result<PathBuf, FileError> {
    let file =
        if path.is_symlink() { write_target(path).unwrap_or(path.to_owned()) } else { path.to_owned() };
    let aside = with_suffix(&file, suffix);
    let refusal = |error| FileError::new(path, format!("cannot be kept as {}: {error}", aside.display()));
    let is_taken = |path: &Path| path.symlink_metadata().is_ok();
    if is_taken(&aside)
        && let Some(free) =
            (1_u32..).map(|number| with_suffix(&aside, &format!(".{number}"))).find(|own| !is_taken(own))
    {
        fs::rename(&aside, free).map_err(refusal)?;
    }
    fs::rename(&file, &aside).map_err(refusal)?;
    Ok(aside)
}
