//! Keeps a command's outputs from destroying its inputs, or one another.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use same_file::Handle;

use super::outcome::tell;
use crate::files::{FileError, PendingFile};
use crate::host::paths::{is_same_file, is_stream};

pub fn refuse_to_overwrite(input: Option<&Path>, output: &Path) -> anyhow::Result<()> {
    let is_input = input.is_some_and(|input| input.is_file() && is_same_file(input, output));
    ensure!(!is_input, "{}: the output would replace the file that is being read", output.display());
    Ok(())
}

/// Two outputs may share a pipe or a device, but not a file. What the command prints is an output too.
pub fn refuse_to_share(outputs: &[&PathBuf]) -> anyhow::Result<()> {
    for (index, path) in outputs.iter().enumerate().filter(|(_, path)| !is_stream(path)) {
        let is_printed_to = path.is_file()
            && Handle::from_path(path).ok().is_some_and(|own| Handle::stdout().ok() == Some(own));
        let is_shared = is_printed_to || outputs[..index].iter().any(|other| is_same_file(other, path));
        ensure!(!is_shared, "{}: two outputs cannot go to one file", path.display());
    }
    Ok(())
}

/// Lets a bad path show before the long work, rather than after it. It changes no file.
pub fn check_writable(output: &Path) -> Result<(), FileError> {
    PendingFile::create(output).map(drop)
}

pub fn tell_of_backup(backup: Option<PathBuf>) {
    if let Some(backup) = backup {
        tell(
            "note",
            format_args!("the output held other games or other data, which is kept as {}", backup.display()),
        );
    }
}
