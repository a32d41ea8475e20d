//! Writes a workspace's files in the background, so that no frame waits for the disk.

use std::sync::Arc;

use super::WorkspaceFolder;
use crate::files::workspace::{KeptBranch, Workspace};
use crate::files::{self, FileError, Recording};
use crate::host::storage;
use crate::host::task::Task;
use crate::map::Map;

/// A new state of a workspace, with its map and those of its recordings that are not in the folder yet.
pub struct Update {
    pub workspace: Workspace,
    pub map: Arc<Map>,
    /// Each with its file's name.
    pub recordings: Vec<(String, Recording)>,
}

/// Dropping it waits for the last update, and frees the folder.
pub struct Writer {
    folder: Arc<WorkspaceFolder>,
    writing: Option<Task<Result<(), FileError>>>,
}

impl Writer {
    pub fn start(folder: WorkspaceFolder) -> Self {
        Self { folder: Arc::new(folder), writing: None }
    }

    pub fn is_busy(&self) -> bool {
        self.writing.is_some()
    }

    /// It must not be busy.
    pub fn send(&mut self, update: Update) {
        let folder = self.folder.clone();
        self.writing = Some(Task::start(async move || write(&folder, &update)));
    }

    /// Gives the error of an update that has finished. With `wait`, that is the one under way.
    pub fn collect(&mut self, wait: bool) -> Result<(), FileError> {
        self.writing.take_if(|task| wait || task.is_finished()).and_then(Task::join).unwrap_or(Ok(()))
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        _ = self.collect(true);
    }
}

/// The index is replaced only when all that it names is there, so a kill at any moment leaves a whole workspace.
/// A game that cannot be recorded does not keep the map and the tuning from being written.
fn write(folder: &WorkspaceFolder, update: &Update) -> Result<(), FileError> {
    let mut workspace = update.workspace.clone();
    let map_path = folder.path.join(&workspace.map_file);
    if !storage::is_file(&map_path) {
        files::save_map(&map_path, &update.map)?;
    }
    let mut result = Ok(());
    for (file, Recording { run, name, bookmarks, looks }) in &update.recordings {
        result = result.and(files::save_recording(&folder.path.join(file), run, name, bookmarks, looks));
    }
    let is_there = |branch: &KeptBranch| storage::is_file(&folder.path.join(&branch.file));
    if !workspace.branches.iter().all(is_there) {
        // The games as they were last kept are better than none.
        match Workspace::load(&folder.path) {
            Ok(older) if !older.branches.is_empty() => workspace.branches = older.branches,
            _ => workspace.branches.retain(is_there),
        }
    }
    workspace.save(&folder.path)?;
    folder.tidy(&workspace.files().collect::<Vec<_>>());
    result
}
