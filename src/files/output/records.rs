//! A file that grows by whole records, and takes the old file's place only once it differs from that.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::files::FileError;
use crate::files::disk::{move_aside, unwritable, write};
use crate::host::paths::{open_stream, write_target};
use crate::host::storage::{self, NewFile};

/// What becomes of an existing file when different content takes its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OldFile {
    /// It is renamed to end in `.bak`.
    Keep,
    /// It is kept likewise, unless the new content only adds to its end.
    Extend,
    Replace,
}

/// A file that is written record by record. Each method that writes gives the path of the old file,
/// if it has just moved that aside.
pub(super) struct RecordFile {
    path: PathBuf,
    old_file: OldFile,
    /// The bytes of all records so far.
    length: u64,
    stage: Stage,
}

/// How far the new content has taken the old file's place.
enum Stage {
    Unopened,
    /// Every record so far is what the old file starts with, which has been read that far and not touched.
    Repeating(File),
    /// The name leads to the new content.
    Written,
    Stream(File),
}

impl RecordFile {
    pub fn new(path: &Path, old_file: OldFile) -> Self {
        Self {
            path: path.to_owned(),
            old_file,
            length: 0,
            stage: Stage::Unopened,
        }
    }

    /// Whether the old file is still untouched.
    pub fn leaves_old_file(&self) -> bool {
        matches!(self.stage, Stage::Unopened | Stage::Repeating(_))
    }

    fn refusal(&self) -> impl Fn(io::Error) -> FileError + use<> {
        let path = self.path.clone();
        move |error| unwritable(&path, error)
    }

    /// Adds a record. While the records only repeat the old file, nothing is written.
    pub fn append(&mut self, record: &[u8]) -> Result<Option<PathBuf>, FileError> {
        let refusal = self.refusal();
        if let Stage::Unopened = self.stage {
            if let Some(stream) = open_stream(&self.path).map_err(&refusal)? {
                self.stage = Stage::Stream(stream);
            } else if self.old_file != OldFile::Replace
                && let Ok(old) = File::open(&self.path)
            {
                self.stage = Stage::Repeating(old);
            }
        }
        let mut backup = None;
        match &mut self.stage {
            // An old file that cannot be read may hold anything.
            Stage::Unopened => {
                backup = self.replace(
                    record,
                    self.old_file != OldFile::Replace && self.path.is_file(),
                )?;
            }
            Stage::Repeating(old) => {
                let mut next = Vec::new();
                old.take(record.len() as u64)
                    .read_to_end(&mut next)
                    .map_err(refusal)?;
                if next != record {
                    let was_empty = self.length == 0 && next.is_empty();
                    let is_extended = self.old_file == OldFile::Extend && record.starts_with(&next);
                    backup = self.replace(record, !was_empty && !is_extended)?;
                }
            }
            Stage::Written => self.append_to_written(record).map_err(refusal)?,
            Stage::Stream(stream) => stream.write_all(record).map_err(refusal)?,
        }
        self.length += record.len() as u64;
        Ok(backup)
    }

    fn append_to_written(&self, record: &[u8]) -> io::Result<()> {
        let written = File::options()
            .append(true)
            .open(&self.path)?
            .write_all(record);
        if written.is_err() {
            // A full disk takes a part of the record.
            File::options()
                .write(true)
                .open(&self.path)?
                .set_len(self.length)?;
        }
        written
    }

    /// Puts `content` in place of all records so far.
    pub fn set_content(&mut self, content: &[u8]) -> Result<Option<PathBuf>, FileError> {
        if let Stage::Written = self.stage {
            write(&self.path, content)?;
            self.length = content.len() as u64;
            return Ok(None);
        }
        self.stage = Stage::Unopened;
        self.length = 0;
        self.append(content)
    }

    /// Ends the content here, where the old file may go on.
    pub fn finish(&mut self) -> Result<Option<PathBuf>, FileError> {
        let refusal = self.refusal();
        let Stage::Repeating(old) = &self.stage else {
            return Ok(None);
        };
        if old.metadata().map_err(refusal)?.len() > self.length {
            return self.replace(&[], true);
        }
        self.stage = Stage::Written;
        Ok(None)
    }

    /// Gives the name to a new file with the records so far and `record`. A failure leaves the old file as it was.
    fn replace(&mut self, record: &[u8], keeps_old: bool) -> Result<Option<PathBuf>, FileError> {
        let refusal = self.refusal();
        let mut new = NewFile::create(&self.path).map_err(&refusal)?;
        if self.length > 0 {
            let old = File::open(&self.path).map_err(&refusal)?;
            io::copy(&mut old.take(self.length), &mut new).map_err(&refusal)?;
        }
        new.write_all(record).map_err(&refusal)?;
        // Windows cannot replace a file that is open.
        self.stage = Stage::Unopened;
        let backup = keeps_old
            .then(|| move_aside(&self.path, ".bak"))
            .transpose()?;
        if let Err(error) = new.finish() {
            if let (Some(backup), Some(target)) = (backup, write_target(&self.path)) {
                _ = storage::rename(backup, target);
            }
            return Err(refusal(error));
        }
        self.stage = Stage::Written;
        Ok(backup)
    }
}
