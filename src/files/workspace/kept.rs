//! What a workspace's index holds.

use std::path::PathBuf;

use crate::geom::Point;
use crate::params::Params;
use crate::sim::{PlayerId, Tick};

/// What `workspace.ron` holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Workspace {
    pub map_name: String,
    /// The copy of the map in the folder.
    pub map_file: String,
    /// The user's own file of the map.
    pub map_path: Option<PathBuf>,
    pub is_map_unsaved: bool,
    pub params: Params,
    /// As the preset had them.
    pub saved_params: Params,
    pub preset_path: Option<PathBuf>,
    pub branches: Vec<KeptBranch>,
    pub seed: u64,
    pub tick: Tick,
    pub view: KeptView,
}

#[derive(Clone, Debug, PartialEq)]
pub struct KeptBranch {
    /// Its recording in the folder.
    pub file: String,
    pub is_current: bool,
    pub is_kept: bool,
    pub is_unsaved: bool,
    pub has_unsaved_map: bool,
    /// A person or an outside agent has had a hand in it, and it has no name.
    pub is_played: bool,
}

/// What the canvas showed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeptView {
    pub selected: Option<PlayerId>,
    /// `None` for the spectator.
    pub viewer: Option<PlayerId>,
    /// By their public names.
    pub overlays: Vec<String>,
    /// `None` for the view of the whole map.
    pub camera: Option<KeptCamera>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeptCamera {
    pub centre: Point,
    pub zoom: f64,
    pub is_following: bool,
}

impl Workspace {
    /// Whether it holds anything that is in none of the user's own files.
    pub fn has_work(&self) -> bool {
        self.is_map_unsaved
            || self.params != self.saved_params
            || self
                .branches
                .iter()
                .any(|branch| branch.is_unsaved || branch.has_unsaved_map || branch.is_played)
    }

    /// The files in its folder that it needs, besides its index.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&*self.map_file).chain(self.branches.iter().map(|branch| &*branch.file))
    }
}
