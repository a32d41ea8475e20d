//! Keeps a command's outputs from destroying its inputs, or one another.

use std::path::{Path, PathBuf};

use anyhow::bail;

pub fn refuse_to_overwrite(input: Option<&Path>, output: &Path) -> anyhow::Result<()> {
    if let Some(input) = input
        && let Ok(real_input) = input.canonicalize()
        && let Ok(real_output) = output.canonicalize()
        && real_input == real_output
    {
        bail!("{}: the output would replace the file that is being read", output.display());
    }
    Ok(())
}

/// Two outputs may share a pipe or a device, but not a file.
pub fn refuse_to_share(outputs: &[&PathBuf]) -> anyhow::Result<()> {
    for (index, path) in outputs.iter().enumerate() {
        let is_file = path.is_file() || !path.exists();
        if is_file && outputs[..index].contains(path) {
            bail!("{}: two outputs cannot go to one file", path.display());
        }
    }
    Ok(())
}
