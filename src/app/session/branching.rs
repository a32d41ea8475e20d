//! Moving between branches, and in and out of recordings.

use std::path::Path;
use std::sync::Arc;

use anyhow::Context as _;

use super::Session;
use super::compiler::LevelCompiler;
use crate::files::{self, Recording};
use crate::game::{Branch, BranchId, Branches, Gesture, InputLog, Run, Setup, SetupError};
use crate::map::Map;
use crate::params::Params;
use crate::sim::Tick;

const SWITCH_LABEL: &str = "switch of branch";
const EXPERIMENT_LABEL: &str = "game from an experiment";

impl Session {
    pub fn switch_branch(&mut self, id: BranchId, gesture: Gesture) {
        self.change_branches(gesture, |branches| branches.switch(id));
    }

    pub fn delete_branch(&mut self, id: BranchId, gesture: Gesture) {
        self.change_branches(gesture, |branches| branches.delete(id));
    }

    /// If `change` makes another branch the current one, the documents take on its map and rules.
    fn change_branches(&mut self, gesture: Gesture, change: impl FnOnce(&mut Branches)) {
        let lineup = self.agent_commands.lineup();
        let unsaved_map = self.documents.is_map_unsaved().then(|| self.map().clone());
        let Some(branches) = self.branches_mut() else { return };
        let id_before = branches.current().id;
        change(branches);
        if branches.current().id == id_before {
            return;
        }
        let is_map_left_behind = unsaved_map.is_some_and(|map| map != *last_map(branches.current()));
        if let Some(left) = branches.get_mut(id_before) {
            left.has_unsaved_map = is_map_left_behind;
        }
        let current = branches.current_mut();
        current.has_unsaved_map = false;
        current.run.set_lineup(lineup);

        let end = current.run.history().at(Tick::NEVER);
        let last_tick = end.tick;
        let level = end.level.clone();
        let rules = end.rules.clone();
        self.seed = end.history.seed;
        self.documents.set_rules(&rules, SWITCH_LABEL, gesture);
        self.documents.set_map(level.map.clone(), SWITCH_LABEL, gesture);
        self.compiler = LevelCompiler::new(level);
        self.time.forget_jump();
        self.seek(self.cursor().min(last_tick));
    }

    /// Starts one game of an experiment, with the built-in agents that played it there.
    pub fn open_game(&mut self, rules: &Params, seed: u64, gesture: Gesture) {
        self.documents.set_rules(rules, EXPERIMENT_LABEL, gesture);
        let agent_commands = std::mem::take(&mut self.agent_commands);
        self.start_game(seed);
        self.agent_commands = agent_commands;
    }

    /// Shows the end of a game that outside agents have played. They are asked again only in a fork of it.
    pub fn open_played_game(
        &mut self,
        rules: &Params,
        seed: u64,
        log: &InputLog,
        gesture: Gesture,
    ) -> Result<(), SetupError> {
        let setup = Setup {
            lineup: self.agent_commands.lineup(),
            ..Setup::new(self.level().clone(), rules.clone(), seed)
        };
        let run = Run::from_log(&setup, log, Tick::NEVER)?;
        let last_tick = run.history().last();
        self.documents.set_rules(rules, EXPERIMENT_LABEL, gesture);
        self.seed = seed;
        self.begin_run(run);
        self.time.rewind();
        self.seek(last_tick);
        Ok(())
    }

    /// The named or bookmarked branches that are in no recording.
    pub fn unsaved_branches(&self) -> impl Iterator<Item = &Branch> {
        self.all_branches().iter().filter(|branch| branch.is_unsaved)
    }

    /// The unsaved map on screen, or else the newest one that was left behind in another branch.
    pub fn unsaved_map(&self) -> Option<&Arc<Map>> {
        if self.documents.is_map_unsaved() {
            return Some(self.map());
        }
        self.all_branches().iter().rfind(|branch| branch.has_unsaved_map).map(last_map)
    }

    /// Whether opening another map, or quitting, has to ask first.
    pub fn has_unsaved_work(&self) -> bool {
        self.unsaved_map().is_some() || self.unsaved_branches().next().is_some()
    }

    /// Also while the map cannot host a game.
    pub fn current_branch_id(&self) -> Option<BranchId> {
        self.branches.as_ref().map(|branches| branches.current().id)
    }

    /// Also while the map cannot host a game.
    pub fn all_branches(&self) -> &[Branch] {
        self.branches.as_ref().map(Branches::all).unwrap_or_default()
    }

    /// With a `gesture`, undo brings back the parameters as they stood.
    pub fn open_recording(&mut self, recording: Recording, gesture: Option<Gesture>) {
        let Recording { mut run, name, bookmarks, looks } = recording;
        let end = run.history().at(Tick::NEVER);
        let params = end.rules.with_looks(&looks);
        self.documents.set_preset_file(None, params.clone());
        match gesture {
            Some(gesture) => self.documents.set_params(params, "values of the recording", gesture),
            None => self.documents.open_params(params),
        }
        self.seed = end.history.seed;
        self.open_map(end.level.clone(), None, true);

        run.set_lineup(self.agent_commands.lineup());
        let branch = self.branches.insert(Branches::new(run)).current_mut();
        branch.name = name;
        branch.bookmarks = bookmarks;
        branch.is_kept = true;
    }

    /// Saves the current branch, as far as it has been played.
    pub fn save_recording(&mut self, path: &Path) -> anyhow::Result<()> {
        let looks = self.params().clone();
        let branch = self.branches_mut().context("there is no game to record")?.current_mut();
        files::save_recording(path, &branch.run, &branch.name, &branch.bookmarks, &looks)?;
        branch.is_unsaved = false;
        Ok(())
    }
}

fn last_map(branch: &Branch) -> &Arc<Map> {
    &branch.run.history().at(Tick::NEVER).level.map
}
