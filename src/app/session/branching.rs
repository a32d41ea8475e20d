//! Moving between branches, and in and out of recordings.

use std::path::Path;
use std::sync::Arc;

use super::Session;
use crate::files::{self, Recording};
use crate::game::{Branch, Branches, Gesture};
use crate::map::Map;
use crate::params::Params;
use crate::sim::Tick;

impl Session {
    /// Lets `change` switch or delete branches. The map and the sliders then show those of the current one.
    pub fn rearrange(&mut self, gesture: Gesture, change: impl FnOnce(&mut Branches)) {
        let (lineup, unsaved) = (self.agent_commands.lineup(), self.is_unsaved().then(|| self.map().clone()));
        let Some(branches) = self.branches_mut() else { return };
        let before = branches.current().id;
        change(branches);
        if branches.current().id == before {
            return;
        }
        let is_left_behind = unsaved.is_some_and(|map| map != *last_map(branches.current()));
        branches.get_mut(before).into_iter().for_each(|left| left.has_unsaved_map = is_left_behind);
        let Branch { run, has_unsaved_map, .. } = branches.current_mut();
        *has_unsaved_map = false;
        run.set_lineup(lineup);
        let end = run.history().at(Tick::NEVER);
        let (seed, last, level, rules) = (end.history.seed, end.tick, end.level.clone(), end.rules.clone());
        self.params.set(rules.with_looks(self.params()), "switch of branch", gesture);
        self.map.set(level.map.clone(), "switch of branch", gesture);
        (self.seed, self.level, self.compiling, self.came_from) = (seed, level, None, None);
        self.seek(self.cursor.min(last));
    }

    /// Starts one game of an experiment, with the built-in agents that played it there.
    pub fn open_game(&mut self, rules: &Params, seed: u64, gesture: Gesture) {
        self.params.set(rules.with_looks(self.params()), "game from an experiment", gesture);
        let agent_commands = std::mem::take(&mut self.agent_commands);
        self.restart(seed);
        self.agent_commands = agent_commands;
    }

    /// The named or bookmarked branches that are in no recording.
    pub fn unsaved_branches(&self) -> impl Iterator<Item = &Branch> {
        self.branches.iter().flat_map(Branches::all).filter(|branch| branch.is_unsaved)
    }

    /// The unsaved map on screen, or else the newest one that was left behind in another branch.
    pub fn unsaved_map(&self) -> Option<&Arc<Map>> {
        let mut left = self.branches.iter().flat_map(Branches::all).filter(|branch| branch.has_unsaved_map);
        self.is_unsaved().then(|| self.map()).or_else(|| left.next_back().map(last_map))
    }

    /// Whether opening another map, or quitting, has to ask first.
    pub fn has_unsaved_work(&self) -> bool {
        self.unsaved_map().is_some() || self.unsaved_branches().next().is_some()
    }

    /// With a `gesture`, undo brings back the sliders as they stood.
    pub fn open_recording(&mut self, recording: Recording, gesture: Option<Gesture>) {
        let Recording { mut run, name, bookmarks, looks } = recording;
        let end = run.history().at(Tick::NEVER);
        match (end.rules.with_looks(&looks), gesture) {
            (params, Some(gesture)) => self.params.set(params, "values of the recording", gesture),
            (params, None) => self.params = super::Undoable::new(params),
        }
        (self.seed, self.preset_path, self.saved_params) = (end.history.seed, None, self.params().clone());
        self.open_map(end.level.clone(), None, true);
        run.set_lineup(self.agent_commands.lineup());
        let branch = self.branches.insert(Branches::new(run)).current_mut();
        (branch.name, branch.bookmarks, branch.is_kept) = (name, bookmarks, true);
    }

    /// The current branch, as far as it has been played.
    pub fn save_recording(&mut self, path: &Path) -> anyhow::Result<()> {
        let looks = self.params().clone();
        let branch = self.branches_mut().ok_or(anyhow::anyhow!("there is no game to record"))?.current_mut();
        files::save_recording(path, &branch.run, &branch.name, &branch.bookmarks, &looks)?;
        branch.is_unsaved = false;
        Ok(())
    }
}

fn last_map(branch: &Branch) -> &Arc<Map> {
    &branch.run.history().at(Tick::NEVER).level.map
}
