//! Writes a workspace's files on another thread, so that no frame waits for the disk.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use super::WorkspaceFolder;
use crate::files::workspace::Workspace;
use crate::files::{self, FileError, Recording};
use crate::map::Map;

/// A new state of a workspace, with those of its files that are not in the folder yet.
pub struct Update {
    pub workspace: Workspace,
    pub map: Option<Arc<Map>>,
    /// Each with its file's name.
    pub recordings: Vec<(String, Recording)>,
}

pub struct Writer {
    updates: Sender<Update>,
    results: Receiver<Result<(), FileError>>,
    thread: JoinHandle<()>,
    is_busy: bool,
}

impl Writer {
    pub fn start(folder: WorkspaceFolder) -> Self {
        let (updates, queue) = channel::<Update>();
        let (report, results) = channel();
        let thread = std::thread::spawn(move || {
            for update in queue {
                _ = report.send(write(&folder, &update));
            }
        });
        Self { updates, results, thread, is_busy: false }
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// It must not be busy.
    pub fn send(&mut self, update: Update) {
        self.is_busy = self.updates.send(update).is_ok();
    }

    /// Gives the error of an update that has finished. With `wait`, that is the one under way.
    pub fn collect(&mut self, wait: bool) -> Result<(), FileError> {
        let result =
            if wait && self.is_busy { self.results.recv().ok() } else { self.results.try_recv().ok() };
        self.is_busy &= result.is_none() && !wait;
        result.unwrap_or(Ok(()))
    }

    /// Waits for the last update, and frees the folder.
    pub fn close(self) {
        drop(self.updates);
        _ = self.thread.join();
    }
}

/// The index is replaced only when all that it names is there, so a kill at any moment leaves a whole workspace.
/// A game that cannot be recorded does not keep the map and the tuning from being written.
fn write(folder: &WorkspaceFolder, update: &Update) -> Result<(), FileError> {
    let mut workspace = update.workspace.clone();
    if let Some(map) = &update.map {
        files::save_map(&folder.path.join(&workspace.map_file), map)?;
    }
    let mut result = Ok(());
    for (file, Recording { run, name, bookmarks, looks }) in &update.recordings {
        if let Err(error) = files::save_recording(&folder.path.join(file), run, name, bookmarks, looks) {
            workspace.branches.retain(|branch| branch.file != *file);
            result = Err(error);
        }
    }
    workspace.save(&folder.path)?;
    folder.tidy(&workspace.files().collect::<Vec<_>>());
    result
}
