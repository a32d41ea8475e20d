//! Brings a session back from a workspace.

use std::path::Path;
use std::sync::Arc;

use super::Session;
use super::compiler::LevelCompiler;
use crate::files::workspace::Workspace;
use crate::files::{self, FileError, Recording};
use crate::game::{Branches, Setup};
use crate::sim::Tick;

impl Session {
    /// Paused at the tick that was on screen. A branch that cannot be read is left out, with a message.
    pub fn restore(workspace: &Workspace, folder: &Path) -> Result<Self, FileError> {
        let copy = Arc::new(files::load_draft(&folder.join(&workspace.map_file))?);
        // The user's own files may have changed, or gone, while no window was open.
        let map_on_disk =
            workspace.map_path.as_deref().and_then(|path| files::load_draft(path).ok()).map(Arc::new);
        let preset_on_disk = workspace.preset_path.as_deref().and_then(|path| files::load_preset(path).ok());
        let newer_map = map_on_disk.as_ref().filter(|own| !workspace.is_map_unsaved && own.map != copy.map);
        let newer_preset = preset_on_disk
            .as_ref()
            .filter(|&own| workspace.params == workspace.saved_params && *own != workspace.params);
        let level = newer_map.unwrap_or(&copy).clone();
        let params = newer_preset.unwrap_or(&workspace.params).clone();

        let mut session = Self::new(Setup::new(level.clone(), params, workspace.seed));
        let is_saved = !workspace.is_map_unsaved && workspace.map_path.is_none();
        session.documents.open_map(level.map.clone(), workspace.map_path.clone(), is_saved);
        if let Some((path, on_disk)) = workspace.map_path.clone().zip(map_on_disk.as_ref()) {
            session.documents.set_map_file(path, on_disk.map.clone());
        }
        let saved_params = preset_on_disk.as_ref().unwrap_or(&workspace.saved_params).clone();
        session.documents.set_preset_file(workspace.preset_path.clone(), saved_params);
        session.restore_branches(workspace, folder, newer_map.is_some() || newer_preset.is_some());
        session.seek(workspace.tick);
        Ok(session)
    }

    /// With `is_outdated`, the game that was on screen stays among the branches, and a new one is shown.
    fn restore_branches(&mut self, workspace: &Workspace, folder: &Path, is_outdated: bool) {
        let fresh = self.branches.as_ref().map(|branches| branches.current().id);
        let mut current = None;
        for kept in &workspace.branches {
            let Recording { run, name, bookmarks, .. } = match files::load_recording(&folder.join(&kept.file))
            {
                Ok(recording) => recording,
                Err(error) => {
                    self.messages.error(error);
                    continue;
                }
            };
            let branches = match &mut self.branches {
                Some(branches) => {
                    branches.add_recorded(run);
                    branches
                }
                None => self.branches.insert(Branches::new(run)),
            };
            let branch = branches.current_mut();
            branch.name = name;
            branch.bookmarks = bookmarks;
            branch.is_kept = kept.is_kept;
            branch.is_unsaved = kept.is_unsaved;
            branch.has_unsaved_map = kept.has_unsaved_map;
            if kept.is_current && !is_outdated {
                current = Some(branch.id);
            }
        }
        let (Some(branches), Some(shown)) = (&mut self.branches, current.or(fresh)) else { return };
        branches.switch(shown);
        if let Some(fresh) = fresh.filter(|&fresh| fresh != shown) {
            branches.delete(fresh);
        }
        let level = branches.current().run.history().at(Tick::NEVER).level;
        if level.map == *self.documents.map() {
            self.compiler = LevelCompiler::new(level.clone());
        }
    }
}
