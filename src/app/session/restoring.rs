//! Brings a session back from a workspace.

use std::path::Path;
use std::sync::Arc;

use super::compiler::LevelCompiler;
use super::{Branch, Branches};
use super::{Preset, Session, Source};
use crate::files::workspace::{KeptBranch, Workspace};
use crate::files::{self, FileError, Recording};
use crate::game::Setup;
use crate::sim::Tick;
use crate::trace::{self, View};

impl Session {
    /// Restores a session, paused at the tick that was on screen. A branch that cannot be read is
    /// left out, with a message.
    pub fn restore(workspace: &Workspace, folder: &Path) -> Result<Self, FileError> {
        let copy = Arc::new(files::load_draft(&folder.join(&workspace.map_file))?);
        // The user's own files may have changed, or gone, while no window was open.
        let map_on_disk = workspace
            .map_path
            .as_deref()
            .and_then(|path| files::load_draft(path).ok())
            .map(Arc::new);
        let preset_on_disk = workspace
            .preset_path
            .as_deref()
            .and_then(|path| files::load_preset(path).ok());
        let newer_map = map_on_disk
            .as_ref()
            .filter(|own| !workspace.is_map_unsaved && own.map != copy.map);
        let newer_preset = preset_on_disk
            .as_ref()
            .filter(|&own| workspace.params == workspace.saved_params && *own != workspace.params);
        log::debug!(
            "newer on disk: the map {}, the preset {}",
            newer_map.is_some(),
            newer_preset.is_some()
        );
        let level = newer_map.unwrap_or(&copy).clone();
        let params = newer_preset.unwrap_or(&workspace.params).clone();

        let mut session = Self::new(Setup::new(level.clone(), params, workspace.seed));
        let opened_as = workspace.saved_map_file.as_ref().and_then(|file| {
            files::load_draft(&folder.join(file))
                .map_err(|error| session.messages.error(error))
                .ok()
        });
        // Edits that were made to an older state of a file no longer belong in it, or Save would undo the newer.
        let is_map_overtaken = opened_as
            .as_ref()
            .zip(map_on_disk.as_ref())
            .is_some_and(|(then, now)| then.map != now.map);
        let is_preset_overtaken = newer_preset.is_none()
            && preset_on_disk
                .as_ref()
                .is_some_and(|now| *now != workspace.saved_params && *now != workspace.params);

        let map_path = workspace.map_path.clone().filter(|_| !is_map_overtaken);
        let is_saved = !workspace.is_map_unsaved && map_path.is_none();
        session
            .documents
            .open_map(level.map.clone(), map_path.clone(), is_saved);
        match (map_path, &map_on_disk, opened_as) {
            (Some(path), Some(on_disk), _) => {
                session.documents.set_map_file(path, on_disk.map.clone())
            }
            (None, _, Some(opened_as)) => session.documents.set_saved_map(opened_as.map),
            _ => {}
        }
        let own_preset = preset_on_disk.as_ref().filter(|_| !is_preset_overtaken);
        session.documents.set_preset(Preset {
            name: workspace.preset_name.clone(),
            path: workspace
                .preset_path
                .clone()
                .filter(|_| !is_preset_overtaken),
            params: own_preset.unwrap_or(&workspace.saved_params).clone(),
        });
        session.restore_branches(
            workspace,
            folder,
            newer_map.is_some() || newer_preset.is_some(),
        );
        session.seek(workspace.tick);
        Ok(session)
    }

    /// Adds the games of another workspace to the branches, and shows the last of them.
    pub fn add_games(&mut self, workspace: &Workspace, folder: &Path) -> Result<(), FileError> {
        let games: Vec<Branch> = workspace
            .branches
            .iter()
            .map(|kept| read_branch(kept, folder))
            .collect::<Result<_, _>>()?;
        for game in games {
            // Its id and its original belong to other work, so it is known by its title from now on.
            let name = game.title();
            let Some(branches) = self.branches_mut() else {
                break;
            };
            let shown = branches.current().id;
            let added = branches.add(game.source);
            added.name = name;
            added.bookmarks = game.bookmarks;
            let id = added.id;
            branches.switch(shown);
            self.switch_branch(id);
        }
        Ok(())
    }

    /// Loads a workspace's branches from their recordings. With `is_outdated`, the game that was on
    /// screen stays among the branches, and a new one is shown.
    fn restore_branches(&mut self, workspace: &Workspace, folder: &Path, is_outdated: bool) {
        let read = workspace
            .branches
            .iter()
            .map(|kept| read_branch(kept, folder));
        let readable =
            read.filter_map(|branch| branch.map_err(|error| self.messages.error(error)).ok());
        let Some(mut branches) = Branches::restore(readable.collect()) else {
            return;
        };
        let marked = |is_marked: fn(&KeptBranch) -> bool| {
            workspace.branches.iter().find(|kept| is_marked(kept))
        };
        let current = marked(|kept| kept.is_current)
            .filter(|kept| !is_outdated && branches.get(kept.id).is_some());
        match (current, self.fresh_run()) {
            (Some(current), _) => branches.switch(current.id),
            (None, Some(fresh)) => _ = branches.add(fresh),
            (None, None) => self.is_restart_due = true,
        }
        branches.compare(marked(|kept| kept.is_compared).map(|kept| kept.id));
        // With a level of its own, the session would take the game to be on another map.
        let level = branches.current().history().at(Tick::NEVER).level;
        if level.map == *self.documents.map() {
            self.compiler = LevelCompiler::new(level.clone());
        }
        self.branches = Some(branches);
    }
}

fn read_branch(kept: &KeptBranch, folder: &Path) -> Result<Branch, FileError> {
    let path = folder.join(&kept.file);
    let game = trace::is_trace(&path).then(|| trace::load_games(&path, &View::default()));
    let (source, name, bookmarks) = match game.transpose()?.and_then(|mut games| games.last.pop()) {
        Some(game) => (Source::from(game.trace), game.name, game.bookmarks),
        None => {
            let Recording {
                run,
                name,
                bookmarks,
                ..
            } = files::load_recording(&path)?;
            (run.into(), name, bookmarks)
        }
    };
    let mut branch = Branch::new(kept.id, source);
    branch.name = name;
    branch.bookmarks = bookmarks;
    branch.fork = kept.fork;
    branch.is_kept = kept.is_kept;
    if !kept.is_unsaved {
        branch.mark_saved();
    }
    Ok(branch)
}
