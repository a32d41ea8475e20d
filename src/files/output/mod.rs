//! The one way in which a command's files reach the disk.
//!
//! An [`Output`] locks its name against other writers, leaves the old file alone until there is a result,
//! never shows half of a result, keeps what it replaces, and reports what it did.

mod records;

use std::fmt;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

pub use records::OldFile;
use records::RecordFile;

use super::FileError;
use super::disk::{move_aside, unwritable, with_suffix};
use crate::host::paths::{is_stream, write_target};
use crate::host::storage::{self, FileSet, NewFile, WriteLock};

/// How often, and how far apart, [`Output::halt`] looks whether a write to a pipe has ended.
const MAX_PIPE_CHECKS: u32 = 200;
const PIPE_CHECK_INTERVAL: Duration = Duration::from_millis(10);

/// Stands near the start of every picture that Ghostlight draws. Only those are replaced without a backup.
pub const PICTURE_MARK: &str = "Drawn by Ghostlight";
const MAX_BYTES_TO_MARK: usize = 256;

fn has_picture_mark(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(MAX_BYTES_TO_MARK)];
    start
        .windows(PICTURE_MARK.len())
        .any(|part| part == PICTURE_MARK.as_bytes())
}

/// Whether a file is there that has content, and is no picture that Ghostlight drew.
pub fn is_someone_elses(path: &Path) -> bool {
    let mut start = Vec::new();
    let mut read = || {
        File::open(path)?
            .take(MAX_BYTES_TO_MARK as u64)
            .read_to_end(&mut start)
    };
    path.is_file() && !matches!(read(), Ok(0)) && !has_picture_mark(&start)
}

/// What the user is told about an output.
pub enum OutputNotice<'a> {
    OldFileKept {
        backup: &'a Path,
    },
    Holds {
        games: u64,
    },
    /// The work stopped while all that it had made was what the old file starts with.
    LeftAsItWas,
    LeftoversRemoved {
        count: usize,
    },
}

impl fmt::Display for OutputNotice<'_> {
    /// Writes the notice in words that follow the output's name.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OldFileKept { backup } => {
                write!(
                    f,
                    "held something else, which is kept as {}",
                    backup.display()
                )
            }
            Self::Holds { games: 1 } => write!(f, "holds 1 game"),
            Self::Holds { games } => write!(f, "holds {games} games"),
            Self::LeftAsItWas => {
                write!(f, "already held the finished games, and is left as it was")
            }
            Self::LeftoversRemoved { count } => {
                write!(
                    f,
                    "has fewer pictures than before; the {count} left over were removed"
                )
            }
        }
    }
}

/// A named output, from before the work begins until it is finished or dropped.
///
/// It takes its content in one of four ways: [whole](Self::save), [game by game](Self::append), through
/// [`Write`], or as [several files](Self::add_file). Of one that is dropped, only appended games stay.
pub struct Output {
    path: PathBuf,
    report: fn(&Path, OutputNotice),
    /// Shared with whoever handles signals.
    state: Mutex<State>,
}

struct State {
    /// The file that takes appended games or whole content. `None` once the output is closed.
    records: Option<RecordFile>,
    games: u64,
    pending: Option<NewFile>,
    files: Option<FileSet>,
    /// The names that pictures in `pending` or `files` will take.
    pictures: Vec<PathBuf>,
    /// The lock on the name. `None` for a pipe or a device, which any number may write to.
    lock: Option<WriteLock>,
}

impl Output {
    /// Locks a name for writing, and changes no file. Fails if the name cannot be written or
    /// another program is writing it.
    pub fn claim(
        path: &Path,
        old_file: OldFile,
        report: fn(&Path, OutputNotice),
    ) -> Result<Self, FileError> {
        if path.is_dir() {
            return Err(unwritable(path, io::ErrorKind::IsADirectory.into()));
        }
        // Opening a named pipe waits for its reader, so that is left to the first write.
        let lock = if is_stream(path) {
            None
        } else {
            Some(lock(path)?)
        };
        let records = Some(RecordFile::new(path, old_file));
        let state = State {
            records,
            games: 0,
            pending: None,
            files: None,
            pictures: Vec::new(),
            lock,
        };
        Ok(Self {
            path: path.to_owned(),
            report,
            state: Mutex::new(state),
        })
    }

    /// Claims a name without keeping its old file. The window does this, as it has asked the user
    /// first.
    pub fn replacing(path: &Path) -> Result<Self, FileError> {
        Self::claim(path, OldFile::Replace, |_, _| {})
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes these bytes the whole content, also in place of games that were appended, and finishes.
    pub fn save(&self, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
        self.change_records(0, |records| records.set_content(bytes.as_ref()))?;
        self.finish()
    }

    /// Adds the lines of some games, all of them or none. They stay even if the program is killed.
    pub fn append(&self, lines: &[u8], games: u64) -> Result<(), FileError> {
        self.change_records(games, |records| records.append(lines))
    }

    fn change_records(
        &self,
        games: u64,
        change: impl FnOnce(&mut RecordFile) -> Result<Option<PathBuf>, FileError>,
    ) -> Result<(), FileError> {
        let mut state = self.state();
        let records = state
            .records
            .as_mut()
            .ok_or_else(|| FileError::new(&self.path, "it is closed"))?;
        let backup = change(records)?;
        state.games += games;
        if let Some(backup) = &backup {
            (self.report)(&self.path, OutputNotice::OldFileKept { backup });
        }
        Ok(())
    }

    /// Adds one of several pictures, or their description. None appears until the output is finished.
    pub fn add_file(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        let mut state = self.state();
        if has_picture_mark(bytes) {
            state.pictures.push(path.to_owned());
        }
        let files = state.files.get_or_insert_with(|| FileSet::new(&self.path));
        files
            .add(path, bytes)
            .map_err(|error| unwritable(path, error))
    }

    /// Puts all that was written in its place.
    pub fn finish(&self) -> Result<(), FileError> {
        self.finish_and_remove(&[])
    }

    /// Finishes, and removes the files that only an earlier and longer output of this name had.
    pub fn finish_and_remove(&self, leftovers: &[PathBuf]) -> Result<(), FileError> {
        self.change_records(0, RecordFile::finish)?;
        let mut state = self.state();
        let refusal = |error| unwritable(&self.path, error);
        if state.pending.is_some() {
            state.pictures.push(self.path.clone());
        }
        for path in state.pictures.iter().filter(|path| is_someone_elses(path)) {
            let backup = &move_aside(path, ".bak")?;
            (self.report)(path, OutputNotice::OldFileKept { backup });
        }
        let leftovers: Vec<_> = leftovers
            .iter()
            .take_while(|path| !is_someone_elses(path))
            .collect();
        state
            .pending
            .take()
            .map_or(Ok(()), NewFile::finish)
            .map_err(refusal)?;
        state
            .files
            .take()
            .map_or(Ok(()), FileSet::finish)
            .map_err(refusal)?;
        for path in &leftovers {
            storage::remove_file(path).map_err(|error| unwritable(path, error))?;
        }
        if !leftovers.is_empty() {
            (self.report)(
                &self.path,
                OutputNotice::LeftoversRemoved {
                    count: leftovers.len(),
                },
            );
        }
        self.close(&mut state);
        Ok(())
    }

    /// Closes the output from another thread, between two writes, for a program that is about to exit.
    /// Any later use of it waits for ever. Gives the number of games that were appended.
    pub fn halt(&self) -> u64 {
        // A write to a pipe that nobody reads never ends, and there is nothing to clear away after one.
        let is_writing = || matches!(self.state.try_lock(), Err(TryLockError::WouldBlock));
        let is_still_writing = |_| {
            std::thread::sleep(PIPE_CHECK_INTERVAL);
            is_writing()
        };
        if is_stream(&self.path) && (0..MAX_PIPE_CHECKS).all(is_still_writing) {
            return 0;
        }
        let mut state = self.state();
        let games = state.games;
        self.close(&mut state);
        std::mem::forget(state);
        games
    }

    /// Removes what is unfinished, says what stays, and frees the lock.
    fn close(&self, state: &mut State) {
        if let Some(records) = state.records.take().filter(|_| state.games > 0) {
            let notice = match records.leaves_old_file() {
                true => OutputNotice::LeftAsItWas,
                false => OutputNotice::Holds { games: state.games },
            };
            (self.report)(&self.path, notice);
        }
        state.pending = None;
        state.files = None;
        state.lock = None;
    }
}

/// Streams a picture that is too large to hold in memory. It appears when the output is finished.
impl Write for &Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.state().pending {
            Some(file) => file.write(bytes),
            empty => empty.insert(NewFile::create(&self.path)?).write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.close(&mut self.state());
    }
}

/// Locks a name, by a file beside the output. The output itself gets replaced, and on Windows a
/// lock on it would keep readers out.
fn lock(path: &Path) -> Result<WriteLock, FileError> {
    // A bad name should show before the long work, and not after it.
    drop(NewFile::create(path).map_err(|error| unwritable(path, error))?);
    let target = write_target(path).unwrap_or(path.to_owned());
    WriteLock::take(&with_suffix(&target, ".lock")).map_err(|error| match error.kind() {
        io::ErrorKind::WouldBlock => FileError::new(
            path,
            "another command is writing this file; wait for it, or choose another name",
        ),
        _ => unwritable(path, error),
    })
}
