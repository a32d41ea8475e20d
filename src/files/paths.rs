//! How an old file is kept.

use std::path::{Path, PathBuf};

use super::FileError;
use crate::host::paths::write_target;
use crate::host::storage;

/// With something after its whole name: `a.csv` becomes `a.csv.bak`.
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
