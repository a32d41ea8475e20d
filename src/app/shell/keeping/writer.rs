//! Writes a workspace's files in the background, so that no frame waits for the disk.

use std::sync::Arc;

use super::folders::WorkspaceFolder;
use crate::app::session::Storable;
use crate::files::FileError;
use crate::files::workspace::{INDEX_FILE, Workspace};
use crate::host::task::Task;

/// A new state of a workspace, with those of its files that are not in the folder yet.
pub struct Update {
    pub workspace: Workspace,
    pub new_files: Vec<NewFile>,
}

/// A file that is to be written, with its name in the folder.
pub struct NewFile {
    pub name: String,
    pub content: Arc<dyn Storable>,
}

/// Writes updates to one folder in the background, one at a time. Dropping it waits for the last,
/// and frees the folder.
pub struct Writer {
    folder: Arc<WorkspaceFolder>,
    writing: Option<Task<Result<(), FileError>>>,
}

impl Writer {
    pub fn start(folder: WorkspaceFolder) -> Self {
        Self {
            folder: Arc::new(folder),
            writing: None,
        }
    }

    pub fn folder(&self) -> &WorkspaceFolder {
        &self.folder
    }

    pub fn is_busy(&self) -> bool {
        self.writing.is_some()
    }

    /// Starts to write an update. The writer must not be busy.
    pub fn send(&mut self, update: Update) {
        debug_assert!(
            !self.is_busy(),
            "two updates at once would tidy away each other's files"
        );
        let folder = self.folder.clone();
        self.writing = Some(Task::start(async move || write(&folder, update)));
    }

    /// Gives the outcome of an update that has finished. With `wait`, that is the one under way.
    pub fn collect(&mut self, wait: bool) -> Option<Result<(), FileError>> {
        self.writing
            .take_if(|task| wait || task.is_finished())
            .and_then(Task::join)
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        _ = self.collect(true);
    }
}

/// Writes an update's files and then its index, and removes the files that are no longer named.
///
/// The index is replaced only when all that it names is there, so a kill at any moment leaves a
/// whole workspace. A game or an attachment that cannot be written does not keep the rest from
/// being written.
pub fn write(
    folder: &WorkspaceFolder,
    Update {
        mut workspace,
        new_files,
    }: Update,
) -> Result<(), FileError> {
    let mut result = Ok(());
    for NewFile { name, content } in new_files {
        let stored = content.store(&folder.path.join(&name));
        log::debug!("keeping {name} in {}: {stored:?}", folder.path.display());
        if stored.is_err() && name == workspace.map_file {
            return stored;
        }
        result = result.and(stored);
    }
    if !workspace.files().all(|file| folder.has(file)) {
        fall_back_on_older_files(folder, &mut workspace);
    }
    if let Err(error) = workspace.save(&folder.path) {
        // A folder with no index is listed nowhere, so nobody could free what its files take.
        if !folder.has(INDEX_FILE) {
            folder.tidy(&[]);
        }
        return Err(error);
    }
    folder.tidy(&workspace.files().collect::<Vec<_>>());
    result
}

/// Makes `workspace` name only files that exist. A game falls back on its last kept recording, and
/// whatever else is missing is left out.
fn fall_back_on_older_files(folder: &WorkspaceFolder, workspace: &mut Workspace) {
    let older = Workspace::load(&folder.path)
        .map(|older| older.branches)
        .unwrap_or_default();
    for branch in workspace
        .branches
        .iter_mut()
        .filter(|branch| !folder.has(&branch.file))
    {
        if let Some(older) = older.iter().find(|older| older.id == branch.id) {
            branch.file.clone_from(&older.file);
        }
    }
    workspace.branches.retain(|branch| folder.has(&branch.file));
    workspace
        .attachments
        .retain(|attachment| folder.has(&attachment.file));
    workspace.saved_map_file.take_if(|file| !folder.has(file));
}
