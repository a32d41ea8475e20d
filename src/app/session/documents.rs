//! What the user edits: the map, the parameters, and the values of an attached game.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::undo::{UndoDirection, UndoStep, Undoable};
use crate::files::{self, FileError, bundled};
use crate::game::Gesture;
use crate::map::Map;
use crate::params::{Params, Values};

/// The documents that the user can edit and undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DocumentKind {
    Map,
    /// The parameters, whose file is called a preset.
    Preset,
    /// The values of the attached game's tunables. They have no file of their own.
    GameValues,
}

/// A tuning as it is stored somewhere.
#[derive(Clone, Debug, PartialEq)]
pub struct Preset {
    pub name: String,
    /// The preset's file. `None` unless it is in a file of its own.
    pub path: Option<PathBuf>,
    pub params: Params,
}

impl Preset {
    pub fn in_file(path: &Path, params: Params) -> Self {
        let name = path.file_name().unwrap_or_default().display().to_string();
        Self {
            name,
            path: Some(path.to_owned()),
            params,
        }
    }

    /// A bundled preset by its name, or else the one in that file.
    pub fn load(name: &Path) -> Result<Self, FileError> {
        let params = files::load_preset(name)?;
        Ok(match bundled::find(bundled::PRESETS, name) {
            Some(preset) => Self {
                name: preset.title.to_owned(),
                path: None,
                params,
            },
            None => Self::in_file(name, params),
        })
    }
}

/// A tuning that the user has pinned, to compare with.
#[derive(Debug, PartialEq)]
pub struct Baseline {
    pub name: String,
    pub params: Params,
    /// Whether its values are in no preset.
    pub is_unsaved: bool,
}

/// The open map, parameters and game values. Every change to a document can be undone, and each
/// knows whether it differs from its file.
pub struct Documents {
    map: Undoable<Arc<Map>>,
    /// The map as it is on disk or bundled in the program; `None` if it is in neither.
    saved_map: Option<Arc<Map>>,
    map_path: Option<PathBuf>,
    params: Undoable<Params>,
    /// The one that the parameters were last opened from or saved to.
    preset: Preset,
    /// The presets that undo and redo bring back: for each step that opened one, the preset on that
    /// step's other side.
    other_presets: Vec<(Gesture, Preset)>,
    pinned: Option<Arc<Baseline>>,
    /// The values of an attached game's own tunables. Empty while no game is attached.
    game_values: Undoable<Values>,
}

impl Documents {
    /// Opens a map and parameters. Both start out as saved, with no file.
    pub(super) fn new(map: Arc<Map>, params: Params) -> Self {
        Self {
            map: Undoable::new(map.clone()),
            saved_map: Some(map),
            map_path: None,
            params: Undoable::new(params.clone()),
            preset: Preset {
                name: if params == Params::default() {
                    "Default"
                } else {
                    "As opened"
                }
                .to_owned(),
                path: None,
                params,
            },
            other_presets: Vec::new(),
            pinned: None,
            game_values: Undoable::new(Values::new()),
        }
    }

    pub fn map(&self) -> &Arc<Map> {
        self.map.get()
    }

    pub fn params(&self) -> &Params {
        self.params.get()
    }

    pub fn saved_map(&self) -> Option<&Arc<Map>> {
        self.saved_map.as_ref()
    }

    pub fn saved_params(&self) -> &Params {
        &self.preset.params
    }

    /// The title of a bundled preset, the name of a file, or else what the tuning came with.
    pub fn preset_name(&self) -> &str {
        &self.preset.name
    }

    pub fn pinned(&self) -> Option<&Arc<Baseline>> {
        self.pinned.as_ref()
    }

    pub fn pin(&mut self, baseline: Option<Baseline>) {
        self.pinned = baseline.map(Arc::new);
    }

    /// What the tuning is compared with: the pinned one, or else the preset as it was last opened or saved.
    pub fn baseline(&self) -> &Params {
        self.pinned()
            .map_or(self.saved_params(), |pinned| &pinned.params)
    }

    pub fn baseline_name(&self) -> &str {
        self.pinned()
            .map_or(self.preset_name(), |pinned| &pinned.name)
    }

    /// A document's file. `None` for a document that is new, imported or bundled.
    pub fn path(&self, kind: DocumentKind) -> Option<&Path> {
        match kind {
            DocumentKind::Map => self.map_path.as_deref(),
            DocumentKind::Preset => self.preset.path.as_deref(),
            DocumentKind::GameValues => None,
        }
    }

    pub fn is_map_unsaved(&self) -> bool {
        self.saved_map()
            .is_none_or(|saved| !Arc::ptr_eq(saved, self.map()) && saved != self.map())
    }

    /// Whether the parameters differ from the preset that they came from, which may be a bundled one.
    pub fn is_tuning_unsaved(&self) -> bool {
        self.preset.params != *self.params()
    }

    /// Whether a preset that has a file differs from it.
    pub fn is_preset_unsaved(&self) -> bool {
        self.preset.path.is_some() && self.is_tuning_unsaved()
    }

    /// Says which file the map belongs in, and what that file holds.
    pub fn set_map_file(&mut self, path: PathBuf, saved: Arc<Map>) {
        self.map_path = Some(path);
        self.saved_map = Some(saved);
    }

    /// Says what a map that has no file was opened as.
    pub(super) fn set_saved_map(&mut self, saved: Arc<Map>) {
        self.saved_map = Some(saved);
    }

    /// Says which preset the parameters belong to.
    pub fn set_preset(&mut self, preset: Preset) {
        self.preset = preset;
    }

    /// The same as part of an undo step, so that the values which undo brings back are not saved to this one's file.
    pub fn switch_preset(&mut self, preset: Preset, gesture: Gesture) {
        self.other_presets
            .push((gesture, std::mem::replace(&mut self.preset, preset)));
    }

    /// The step that undo or redo would take in one document.
    pub fn next_step(&self, kind: DocumentKind, direction: UndoDirection) -> Option<&UndoStep> {
        match kind {
            DocumentKind::Map => self.map.next_step(direction),
            DocumentKind::Preset => self.params.next_step(direction),
            DocumentKind::GameValues => self.game_values.next_step(direction),
        }
    }

    /// The document that was changed last, or for redo the one that was undone last.
    pub fn last_changed(&self, direction: UndoDirection) -> Option<DocumentKind> {
        let gesture = |kind| self.next_step(kind, direction).map(|step| step.gesture.0);
        let kinds = [
            DocumentKind::Map,
            DocumentKind::Preset,
            DocumentKind::GameValues,
        ]
        .into_iter();
        let with_steps = kinds.filter(|&kind| gesture(kind).is_some());
        match direction {
            UndoDirection::Undo => with_steps.max_by_key(|&kind| gesture(kind)),
            UndoDirection::Redo => with_steps.min_by_key(|&kind| gesture(kind)),
        }
    }

    pub(super) fn set_map(&mut self, map: Arc<Map>, label: &str, gesture: Gesture) {
        self.map.set(map, label, gesture);
    }

    pub(super) fn set_params(&mut self, params: Params, label: &str, gesture: Gesture) {
        self.params.set(params, label, gesture);
    }

    pub(super) fn undo_or_redo(&mut self, kind: DocumentKind, direction: UndoDirection) {
        match kind {
            DocumentKind::Map => self.map.take_step(direction),
            DocumentKind::GameValues => self.game_values.take_step(direction),
            DocumentKind::Preset => {
                let step = self.params.next_step(direction).map(|step| step.gesture);
                if let Some((_, other)) = self
                    .other_presets
                    .iter_mut()
                    .find(|(gesture, _)| Some(*gesture) == step)
                {
                    std::mem::swap(&mut self.preset, other);
                }
                self.params.take_step(direction);
            }
        }
    }

    /// Replaces the map, and forgets its undo steps.
    pub(super) fn open_map(&mut self, map: Arc<Map>, path: Option<PathBuf>, is_saved: bool) {
        self.saved_map = is_saved.then(|| map.clone());
        self.map = Undoable::new(map);
        self.map_path = path;
    }

    /// The attached game's values as the user last set them, in its own units.
    pub(super) fn game_values(&self) -> &Values {
        self.game_values.get()
    }

    pub(super) fn set_game_values(&mut self, values: Values, label: &str, gesture: Gesture) {
        self.game_values.set(values, label, gesture);
    }

    /// Replaces the game's values, and forgets their undo steps.
    pub(super) fn open_game_values(&mut self, values: Values) {
        self.game_values = Undoable::new(values);
    }

    /// Replaces the parameters, and forgets their undo steps.
    pub(super) fn open_params(&mut self, params: Params) {
        self.params = Undoable::new(params);
    }
}
