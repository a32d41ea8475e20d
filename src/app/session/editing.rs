//! Changes to the map and the parameters, and how the game follows them.

use std::path::PathBuf;
use std::sync::Arc;

use super::Session;
use super::compiler::LevelCompiler;
use super::documents::DocumentKind;
use super::messages::SessionMessage;
use super::undo::UndoDirection;
use crate::game::{Gesture, Run};
use crate::map::{Level, Map, MapError};
use crate::paint::LevelShapes;
use crate::params::{Class, Params};
use crate::sim::{Edit, EditError, Intervention, Tick};

/// The undo label for going back to [`Session::earlier_rules`].
const EARLIER_RULES_LABEL: &str = "return to earlier rules";

impl Session {
    /// Replaces the map, forgets its undo steps and its branches, and starts a new game.
    pub fn open_map(&mut self, level: impl Into<Arc<Level>>, path: Option<PathBuf>, is_saved: bool) {
        let level = level.into();
        self.documents.open_map(level.map.clone(), path, is_saved);
        self.compiler = LevelCompiler::new(level);
        self.branches = None;
        self.restart(self.seed);
    }

    /// A map that does not compile is refused, and changes nothing.
    pub fn set_map(&mut self, map: Map, label: &str, gesture: Gesture) -> Result<(), MapError> {
        if map != **self.map() {
            let map = Arc::new(map);
            self.follow_map(&map, gesture)?;
            self.documents.set_map(map, label, gesture);
        }
        Ok(())
    }

    pub fn set_params(&mut self, params: Params, label: &str, gesture: Gesture) {
        let before = self.params().clone();
        self.documents.set_params(params, label, gesture);
        self.follow_params(&before, gesture);
    }

    pub fn undo_or_redo(
        &mut self,
        kind: DocumentKind,
        direction: UndoDirection,
        gesture: Gesture,
    ) -> Result<(), MapError> {
        let params_before = self.params().clone();
        self.documents.undo_or_redo(kind, direction);
        match kind {
            DocumentKind::Map => self.follow_map(&self.map().clone(), gesture)?,
            DocumentKind::Preset => self.follow_params(&params_before, gesture),
        }
        Ok(())
    }

    pub fn intervene(&mut self, intervention: Intervention, gesture: Gesture) -> Result<(), EditError> {
        self.act_on_world(Edit::Intervene(intervention), gesture)
    }

    /// For an edit of neither the map nor the rules. In the past, it goes on from the rules of its tick.
    pub(super) fn act_on_world(&mut self, edit: Edit, gesture: Gesture) -> Result<(), EditError> {
        self.level().play_area.check_playable()?;
        let earlier_rules = self.earlier_rules();
        self.try_edit_game(edit, None)?;
        if let Some(params) = earlier_rules {
            self.documents.set_params(params, EARLIER_RULES_LABEL, gesture);
        }
        self.update_game_rules();
        self.update_game_level(None);
        Ok(())
    }

    /// The parameters as the tick on screen has them, if a later tick of its game changed a rule.
    pub fn earlier_rules(&self) -> Option<Params> {
        let moment = self.moment()?;
        let latest = moment.history.at(Tick::NEVER).rules;
        let is_earlier = !std::ptr::eq::<Params>(moment.rules, latest)
            && moment.rules.differs_in(Class::Rule, latest)
            && !latest.differs_in(Class::Rule, self.params());
        is_earlier.then(|| moment.rules.with_looks(self.params()))
    }

    /// Sets the parameters to [`Self::earlier_rules`], so that an edit in the past changes no other rule.
    pub fn rewind_rules(&mut self, label: &str, gesture: Gesture) {
        if let Some(params) = self.earlier_rules() {
            self.documents.set_params(params, label, gesture);
        }
    }

    /// Takes in a level that has finished compiling, gives its shapes, and starts on any newer map.
    pub fn poll_compiler(&mut self) -> anyhow::Result<Option<LevelShapes>> {
        let Some(compiled) = self.compiler.poll()? else { return Ok(self.compiler.take_ready_shapes()) };
        if compiled.shapes.is_ok() {
            self.follow_level(compiled.gesture);
        }
        if compiled.map != *self.map() {
            self.follow_map(&self.map().clone(), compiled.gesture)?;
        }
        Ok(Some(compiled.shapes?))
    }

    fn follow_params(&mut self, before: &Params, gesture: Gesture) {
        if self.params().differs_in(Class::Setup, before) {
            self.restart(self.seed);
            self.time.hold();
            self.messages
                .push(SessionMessage::Info("The game restarted, since a setup value changed".to_owned()));
        } else if self.params().differs_in(Class::Rule, before) {
            self.update_game_level(None);
            // A drag holds time still, but not for a person who is walking round to feel it.
            let is_felt = self.keyboard_player().is_some() && self.time.is_playing();
            self.edit_game(Edit::Rules(Arc::new(self.params().clone())), (!is_felt).then_some(gesture));
        }
    }

    fn follow_map(&mut self, map: &Arc<Map>, gesture: Gesture) -> Result<(), MapError> {
        let hull_thickness = self.params().look.hull_thickness;
        let is_compiled = self.compiler.compile(map, gesture, hull_thickness)?;
        if is_compiled {
            self.follow_level(gesture);
        }
        Ok(())
    }

    fn follow_level(&mut self, gesture: Gesture) {
        // A restart that had to wait for a playable map is due now.
        let is_stale = |run: &Run| {
            run.history().seed != self.seed
                || run.history().at(Tick(0)).rules.differs_in(Class::Setup, self.params())
        };
        if self.branches.as_ref().is_none_or(|branches| is_stale(&branches.current().run)) {
            self.restart(self.seed);
        } else if !self.replace_unplayed_game() {
            if self.is_game_on_another_level() {
                self.rewind_rules(EARLIER_RULES_LABEL, gesture);
            }
            self.update_game_rules();
            self.update_game_level(Some(gesture));
        }
    }

    /// A game in which nothing has happened yet starts afresh, with the map's new button and tasks. Says whether it did.
    fn replace_unplayed_game(&mut self) -> bool {
        let is_unplayed = self.run().is_some_and(|run| run.history().last() == Tick(0) && !run.is_edited());
        if !is_unplayed {
            return false;
        }
        let Some(fresh) = self.fresh_run() else { return false };
        let Some(branches) = self.branches_mut() else { return false };
        branches.current_mut().run = fresh;
        true
    }

    /// Gives the game the rules as last set, if it has others at the cursor.
    fn update_game_rules(&mut self) {
        if self.moment().is_some_and(|moment| moment.rules.differs_in(Class::Rule, self.params())) {
            self.edit_game(Edit::Rules(Arc::new(self.params().clone())), None);
        }
    }

    fn is_game_on_another_level(&self) -> bool {
        self.moment().is_some_and(|moment| !Arc::ptr_eq(moment.level, self.level()))
    }

    /// Gives the game the newest level. While that cannot host a game, the game waits for one that can.
    fn update_game_level(&mut self, gesture: Option<Gesture>) {
        if self.is_game_on_another_level() {
            self.edit_game(Edit::Level(self.level().clone()), gesture);
        }
    }

    pub(super) fn edit_game(&mut self, edit: Edit, gesture: Option<Gesture>) {
        if let Err(refusal) = self.try_edit_game(edit, gesture) {
            self.messages.error(refusal);
        }
    }

    /// Edits the game at the cursor. In the game's past, that forks a new branch.
    fn try_edit_game(&mut self, edit: Edit, gesture: Option<Gesture>) -> Result<(), EditError> {
        let cursor = self.cursor();
        let Some(branches) = self.branches_mut() else { return Ok(()) };
        let branch_before = branches.current().id;
        let dropped_title = branches.edit(cursor, edit, gesture)?;
        if branches.current().id != branch_before {
            let text = format!("Forked at {cursor}. The old future is kept in Branches");
            self.messages.push(SessionMessage::Info(text));
        }
        if let Some(title) = dropped_title {
            self.messages.branch_dropped(&title);
        }
        if gesture.is_some() {
            self.time.hold();
        }
        self.time.on_game_edited(self.is_at_end());
        Ok(())
    }
}
