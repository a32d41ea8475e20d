//! Where every command gets its outputs, with their checks, their notes on stderr and their care at a signal.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use same_file::Handle;

use super::outcome::tell;
use super::signals;
use crate::files::{Endings, OldFile, Output, is_someone_elses};
use crate::host::paths::{is_same_file, is_stream};

#[derive(Debug, thiserror::Error)]
enum Clash {
    #[error("{}: the output would replace the file that is being read", .0.display())]
    WithInput(PathBuf),
    #[error("{}: two outputs cannot go to one file", .0.display())]
    WithOutput(PathBuf),
}

/// The files of one command. Claim each before the work begins.
pub struct Outputs {
    inputs: Vec<PathBuf>,
    claimed: Vec<PathBuf>,
}

impl Outputs {
    /// Starts the outputs of a command that reads `inputs`. No output may replace one of those.
    pub fn reading<'a>(inputs: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        Self {
            inputs: inputs.into_iter().cloned().collect(),
            claimed: Vec::new(),
        }
    }

    /// Claims an output that keeps the file that it replaces.
    pub fn claim(&mut self, path: &Path, endings: Endings) -> anyhow::Result<Arc<Output>> {
        self.claim_with(path, endings, OldFile::Keep)
    }

    /// Claims an output that keeps no copy of a picture that Ghostlight drew, since one is drawn again and again
    /// until it is right.
    pub fn claim_picture(&mut self, path: &Path, endings: Endings) -> anyhow::Result<Arc<Output>> {
        let old_file = if is_someone_elses(path) {
            OldFile::Keep
        } else {
            OldFile::Replace
        };
        self.claim_with(path, endings, old_file)
    }

    pub fn claim_with(
        &mut self,
        path: &Path,
        endings: Endings,
        old_file: OldFile,
    ) -> anyhow::Result<Arc<Output>> {
        self.check_clash(path)?;
        endings.check(path)?;
        self.claimed.push(path.to_owned());
        signals::halt_at_signal(|| {
            Output::claim(path, old_file, |path, notice| {
                tell("note", format_args!("{} {notice}", path.display()));
            })
        })
    }

    /// Refuses a path that is already in use. Outputs may share a pipe or a device, but not a file.
    /// What the command prints is an output too.
    fn check_clash(&self, path: &Path) -> Result<(), Clash> {
        if self
            .inputs
            .iter()
            .any(|input| input.is_file() && is_same_file(input, path))
        {
            return Err(Clash::WithInput(path.to_owned()));
        }
        if is_stream(path) {
            return Ok(());
        }
        let own = path
            .is_file()
            .then(|| Handle::from_path(path).ok())
            .flatten();
        let is_printed_to = own.is_some() && own == Handle::stdout().ok();
        if is_printed_to || self.claimed.iter().any(|other| is_same_file(other, path)) {
            return Err(Clash::WithOutput(path.to_owned()));
        }
        Ok(())
    }
}
