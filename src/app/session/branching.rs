//! Moving between branches, and in and out of recordings and the games of experiments.

use std::path::Path;

use anyhow::Context as _;

use super::{Branch, Branches};
use super::{Preset, Session, Source};
use crate::files::{self, Recording};
use crate::game::{BranchId, Gesture, InputLog, Run, Setup, SetupError};
use crate::params::Params;
use crate::sim::Tick;
use crate::trace::TraceCopy;

impl Session {
    pub fn switch_branch(&mut self, id: BranchId) {
        self.change_branches(|branches| branches.switch(id));
    }

    pub fn delete_branch(&mut self, id: BranchId) {
        self.change_branches(|branches| branches.delete(id));
    }

    /// Applies a change to the branches. If `change` makes another branch the current one, that is
    /// shown at the same tick.
    fn change_branches(&mut self, change: impl FnOnce(&mut Branches)) {
        let Some(branches) = &mut self.branches else {
            return;
        };
        let id_before = branches.current().id;
        change(branches);
        if branches.current().id == id_before {
            return;
        }
        if let Some(run) = branches.current_mut().run_mut() {
            run.set_lineup(self.agent_commands.lineup());
            self.seed = run.setup().seed;
        }
        let last_tick = branches.current().history().last();
        self.time.forget_jump();
        self.seek(self.cursor().min(last_tick));
    }

    /// Starts one game of an experiment, with the rules and the built-in agents that played it there.
    pub fn open_game(&mut self, rules: &Params, seed: u64) -> Result<(), SetupError> {
        self.begin_run(Run::new(&Setup::new(
            self.level().clone(),
            rules.clone(),
            seed,
        ))?);
        Ok(())
    }

    /// Shows the end of a game that outside agents have played. They are asked again only in a fork of it.
    pub fn open_played_game(
        &mut self,
        rules: &Params,
        seed: u64,
        log: &InputLog,
    ) -> Result<(), SetupError> {
        let setup = Setup {
            lineup: self.agent_commands.lineup(),
            ..Setup::new(self.level().clone(), rules.clone(), seed)
        };
        let run = Run::from_log(&setup, log, Tick::NEVER)?;
        let last_tick = run.history().last();
        self.begin_run(run);
        self.seek(last_tick);
        Ok(())
    }

    /// The id of the current branch, even while the map cannot host a game.
    pub fn current_branch_id(&self) -> Option<BranchId> {
        self.branches.as_ref().map(|branches| branches.current().id)
    }

    /// The open branches, even while the map cannot host a game.
    pub fn all_branches(&self) -> &[Branch] {
        self.branches
            .as_ref()
            .map(Branches::all)
            .unwrap_or_default()
    }

    /// Finds a branch by its id, even while the map cannot host a game.
    pub fn branch(&self, id: BranchId) -> Option<&Branch> {
        self.branches.as_ref()?.get(id)
    }

    /// Replaces the map, the tuning and all branches. With a `gesture`, undo brings back the tuning.
    pub fn open_recording(&mut self, recording: Recording, gesture: Option<Gesture>) {
        let Recording {
            mut run,
            name,
            bookmarks,
            looks,
        } = recording;
        let end = run.history().at(Tick::NEVER);
        let params = end.rules.with_looks(&looks);
        let preset = Preset {
            name: "As recorded".to_owned(),
            path: None,
            params: params.clone(),
        };
        match gesture {
            Some(gesture) => {
                self.documents.switch_preset(preset, gesture);
                self.documents
                    .set_params(params, "values of the recording", gesture);
            }
            None => {
                self.documents.set_preset(preset);
                self.documents.open_params(params);
            }
        }
        self.seed = end.history.seed;
        (self.branches, self.rereading) = (None, None);
        self.open_map(end.level.clone(), None, true);

        run.set_lineup(self.agent_commands.lineup());
        let branch = self.branches.insert(Branches::new(run)).current_mut();
        branch.name = name;
        branch.bookmarks = bookmarks;
        branch.is_kept = true;
        branch.mark_saved();
    }

    /// Saves a branch, or else the current one, as far as it has been played.
    pub fn save_recording(&mut self, id: Option<BranchId>, path: &Path) -> anyhow::Result<()> {
        let id = id.or(self.branches().map(|branches| branches.current().id));
        let branch = self
            .branches
            .as_mut()
            .zip(id)
            .and_then(|(branches, id)| branches.get_mut(id));
        let branch = branch.context("there is no game to record")?;
        let (name, bookmarks) = (&branch.name, &branch.bookmarks);
        match &branch.source {
            Source::Run(run) => {
                files::save_recording(path, run, name, bookmarks, self.documents.params())?
            }
            Source::Trace(trace) => TraceCopy::new(trace, name, bookmarks).save(path)?,
        }
        branch.mark_saved();
        Ok(())
    }
}
