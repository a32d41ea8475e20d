//! Changes to the map and the parameters, and how the game follows them.

use std::path::PathBuf;
use std::sync::Arc;

use super::compiler::LevelCompiler;
use super::documents::DocumentKind;
use super::messages::SessionMessage;
use super::undo::UndoDirection;
use super::{Branches, Preset, Session};
use crate::game::{Gesture, Moment};
use crate::map::{Level, Map, MapError};
use crate::paint::LevelShapes;
use crate::params::{Class, Params};
use crate::sim::{Edit, EditError, Intervention, KeyboardInput, Tick};

impl Session {
    /// Replaces the map, forgets its undo steps and its games, and starts a new one. Traces stay.
    pub fn open_map(
        &mut self,
        level: impl Into<Arc<Level>>,
        path: Option<PathBuf>,
        is_saved: bool,
    ) {
        let level = level.into();
        self.stop_sharing_edits();
        self.documents.open_map(level.map.clone(), path, is_saved);
        self.compiler = LevelCompiler::new(level);
        let was_watching = self.trace().is_some();
        self.branches = self.branches.take().and_then(Branches::into_traces);
        if !was_watching {
            return self.restart(self.seed);
        }
        // A game with no map of its own was waiting for this one.
        if self
            .trace()
            .is_some_and(|trace| trace.about().is_none_or(|about| about.own_map.is_none()))
        {
            let level = self.level().clone();
            self.change_view(|view| view.level = Some(level.clone()));
        }
    }

    /// Takes the preset of the map that was just opened, and starts its game again under that.
    pub fn open_preset_of_map(&mut self, preset: Preset) {
        self.documents.open_params(preset.params.clone());
        self.documents.set_preset(preset);
        if self.trace().is_none() && !self.replace_unplayed_game() {
            self.restart(self.seed);
        }
    }

    /// Replaces the map, as one undo step. A map that does not compile is refused, and changes nothing.
    pub fn set_map(&mut self, map: Map, label: &str, gesture: Gesture) -> Result<(), MapError> {
        if map != **self.map() {
            let map = Arc::new(map);
            self.note_games_on_open_map();
            self.compile_and_apply_map(&map, gesture)?;
            self.documents.set_map(map, label, gesture);
        }
        Ok(())
    }

    /// Makes the map at the tick on screen the one that is edited. The game stays as it is.
    pub fn use_map_of_game(&mut self, gesture: Gesture) {
        let Some(level) = self.moment().map(|moment| moment.level.clone()) else {
            return;
        };
        self.stop_sharing_edits();
        self.documents
            .set_map(level.map.clone(), "the game's map", gesture);
        self.compiler = LevelCompiler::new(level);
    }

    pub fn set_params(&mut self, params: Params, label: &str, gesture: Gesture) {
        let before = self.params().clone();
        self.documents.set_params(params, label, gesture);
        self.apply_params_to_game(&before, gesture);
    }

    pub fn undo_or_redo(
        &mut self,
        kind: DocumentKind,
        direction: UndoDirection,
        gesture: Gesture,
    ) -> Result<(), MapError> {
        let params_before = self.params().clone();
        if kind == DocumentKind::Map {
            self.note_games_on_open_map();
        }
        self.documents.undo_or_redo(kind, direction);
        match kind {
            DocumentKind::Map => self.compile_and_apply_map(&self.map().clone(), gesture)?,
            DocumentKind::Preset => self.apply_params_to_game(&params_before, gesture),
            DocumentKind::GameValues => self.send_game_values(),
        }
        Ok(())
    }

    pub fn intervene(&mut self, intervention: Intervention) -> Result<(), EditError> {
        self.act_on_world(Edit::Intervene(intervention))
    }

    /// Makes an edit of neither the map nor the rules. The game goes on with the latest of both.
    pub(super) fn act_on_world(&mut self, edit: Edit) -> Result<(), EditError> {
        self.level().play_area.check_playable()?;
        self.try_edit_game(edit, None)?;
        self.update_game_rules();
        self.update_game_level(None);
        Ok(())
    }

    /// Takes in a level that has finished compiling, gives its shapes, and starts on any newer map.
    pub fn poll_compiler(&mut self) -> anyhow::Result<Option<LevelShapes>> {
        let Some(compiled) = self.compiler.poll()? else {
            return Ok(self.compiler.take_ready_shapes());
        };
        if compiled.shapes.is_ok() {
            self.apply_level_to_game(compiled.gesture);
        }
        if compiled.map != *self.map() {
            self.compile_and_apply_map(&self.map().clone(), compiled.gesture)?;
        }
        Ok(Some(compiled.shapes?))
    }

    /// Restarts or edits our own game, as the change from `before` needs. A change of looks needs neither.
    fn apply_params_to_game(&mut self, before: &Params, gesture: Gesture) {
        if self.trace().is_some() {
            return;
        }
        // The game on screen may have the new values already, if they were taken from it.
        let needs = |class: Class| {
            let differs = |moment: Moment| moment.rules.differs_in(class, self.params());
            self.params().differs_in(class, before)
                && self
                    .moment()
                    .is_none_or(|moment| differs(moment) || differs(moment.history.at(Tick::NEVER)))
        };
        if needs(Class::Setup) {
            self.restart(self.seed);
            self.time.hold();
            self.messages.push(SessionMessage::Info(
                "The game restarted, since a setup value changed".to_owned(),
            ));
        } else if needs(Class::Rule) {
            self.update_game_level(None);
            // A drag holds time still, but not for a person who is walking round to feel it.
            let is_person_playing = self.keyboard_player().is_some() && self.time.is_playing();
            self.give_game_the_rules((!is_person_playing).then_some(gesture));
        }
    }

    /// Compiles a map for the game. A large one is finished later, in [`Self::poll_compiler`].
    fn compile_and_apply_map(&mut self, map: &Arc<Map>, gesture: Gesture) -> Result<(), MapError> {
        let hull_thickness = self.params().look.hull_thickness;
        let is_compiled = self.compiler.compile(map, gesture, hull_thickness)?;
        if is_compiled {
            self.apply_level_to_game(gesture);
        }
        Ok(())
    }

    /// Puts our own game on the newest level, by restarting it or by an edit at the cursor.
    fn apply_level_to_game(&mut self, gesture: Gesture) {
        if self.trace().is_some() {
            return;
        }
        if self.is_restart_due || self.branches.is_none() {
            self.restart(self.seed);
        } else if !self.replace_unplayed_game() && self.is_game_on_another_level() {
            self.update_game_rules();
            self.update_game_level(Some(gesture));
        }
    }

    /// Restarts a game that is still at tick 0, so that it has the map's new button and tasks. Says whether it did.
    fn replace_unplayed_game(&mut self) -> bool {
        let is_unplayed = self
            .run()
            .is_some_and(|run| run.history().last() == Tick(0) && !run.is_edited());
        if !is_unplayed {
            return false;
        }
        let Some(fresh) = self.fresh_run() else {
            return false;
        };
        let Some(branches) = self.branches_mut() else {
            return false;
        };
        // A fork needs the very game that it came from.
        if branches.is_parent(branches.current().id) {
            return false;
        }
        branches.current_mut().source = fresh.into();
        true
    }

    /// Gives the game the rules as last set, if it has others at the cursor.
    fn update_game_rules(&mut self) {
        if self
            .moment()
            .is_some_and(|moment| moment.rules.differs_in(Class::Rule, self.params()))
        {
            self.give_game_the_rules(None);
        }
    }

    fn give_game_the_rules(&mut self, gesture: Option<Gesture>) {
        let Some(moment) = self.moment() else { return };
        // The game may have begun with other setup values, and keeps those to its end.
        let rules = self.params().with_class_of(Class::Setup, moment.rules);
        self.edit_game(Edit::Rules(Arc::new(rules)), gesture);
    }

    fn is_game_on_another_level(&self) -> bool {
        self.moment()
            .is_some_and(|moment| !Arc::ptr_eq(moment.level, self.level()))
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
        // Recorded keys do not fit a future that is no longer the same, so the seat would stand idle in the fork.
        let invalidates_recorded_input =
            !matches!(edit, Edit::Keyboard(_)) && !self.is_live() && self.time.thinking().is_none();
        let unseated = self
            .keyboard_player()
            .filter(|_| invalidates_recorded_input);
        let Some(branches) = self.branches_mut() else {
            return Ok(());
        };
        let branch_before = branches.current().id;
        let compared_before = branches.compared().map(|branch| branch.id);
        if unseated.is_some() {
            branches.edit(cursor, Edit::Keyboard(KeyboardInput::HandBack), None)?;
        }
        let result = branches.edit(cursor, edit, gesture);
        let fork = Some(branches.current().id).filter(|&id| id != branch_before);
        if let (Err(_), Some(fork)) = (result, fork) {
            branches.delete(fork);
            branches.compare(compared_before);
        }
        result?;
        if fork.is_some() {
            let mut text = format!("Forked at {cursor}. The old future is kept in Branches");
            if let Some(player) = unseated {
                text += &format!(
                    ". {player}'s agent plays your seat from here; take {player} over to play on yourself"
                );
            }
            self.messages.push(SessionMessage::Info(text));
        }
        if gesture.is_some() {
            self.time.hold();
        }
        self.time.on_game_edited(self.is_at_end());
        Ok(())
    }
}
