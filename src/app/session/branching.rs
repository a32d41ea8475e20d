//! Moving between branches, and in and out of recordings.

use std::path::Path;

use super::Session;
use crate::files::{self, Recording};
use crate::game::{Branches, Gesture};
use crate::params::Params;
use crate::sim::Tick;

impl Session {
    /// Lets `change` switch or delete branches. The map and the sliders then show those of the current one.
    pub fn rearrange(&mut self, gesture: Gesture, change: impl FnOnce(&mut Branches)) {
        let (lineup, Some(branches)) = (self.cast.lineup(), self.branches_mut()) else { return };
        let before = branches.current().id;
        change(branches);
        if branches.current().id == before {
            return;
        }
        let run = &mut branches.current_mut().run;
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
        let cast = std::mem::take(&mut self.cast);
        self.restart(seed);
        self.cast = cast;
    }

    /// How many named or bookmarked branches are in no recording.
    pub fn unsaved_branches(&self) -> usize {
        self.branches.iter().flat_map(Branches::all).filter(|branch| branch.is_unsaved).count()
    }

    /// Whether opening another map, or quitting, has to ask first.
    pub fn has_unsaved_work(&self) -> bool {
        self.is_unsaved() || self.unsaved_branches() > 0
    }

    pub fn open_recording(&mut self, Recording { mut run, name, bookmarks, looks }: Recording) {
        let end = run.history().at(Tick::NEVER);
        self.params = super::Undoable::new(end.rules.with_looks(&looks));
        (self.seed, self.preset_path, self.saved_params) = (end.history.seed, None, self.params().clone());
        self.open_map(end.level.clone(), None, true);
        run.set_lineup(self.cast.lineup());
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
