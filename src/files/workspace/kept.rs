//! What a workspace's index holds.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::game::{BranchId, Fork};
use crate::geom::Point;
use crate::params::Params;
use crate::sim::{PlayerId, Tick};

/// What `workspace.ron` holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Workspace {
    /// When the user last changed the work, in microseconds since 1970; 0 if never. Looking is no change.
    pub changed: u64,
    /// The name of what was set aside, such as "Your tuning", if the workspace holds only what was
    /// replaced in other work.
    pub set_aside_as: Option<String>,
    pub map_name: String,
    /// The copy of the map in the folder.
    pub map_file: String,
    /// The copy of the map as it was last opened or saved, if it has been edited since.
    pub saved_map_file: Option<String>,
    /// The user's own file of the map.
    pub map_path: Option<PathBuf>,
    pub is_map_unsaved: bool,
    pub params: Params,
    /// The parameters as the preset had them.
    pub saved_params: Params,
    pub preset_name: String,
    pub preset_path: Option<PathBuf>,
    pub branches: Vec<KeptBranch>,
    pub attachments: Vec<KeptAttachment>,
    pub seed: u64,
    pub tick: Tick,
    pub view: KeptView,
    pub choices: Choices,
}

/// A branch as the workspace's index lists it.
#[derive(Clone, Debug, PartialEq)]
pub struct KeptBranch {
    pub id: BranchId,
    /// The name of its recording in the folder.
    pub file: String,
    pub fork: Option<Fork>,
    pub is_current: bool,
    pub is_compared: bool,
    pub is_kept: bool,
    pub is_unsaved: bool,
    /// A person or an outside agent has had a hand in it.
    pub is_played: bool,
}

/// A picture, a baseline or a result, in a file of the folder.
#[derive(Clone, Debug, PartialEq)]
pub struct KeptAttachment {
    pub kind: AttachmentKind,
    pub file: String,
    pub is_unsaved: bool,
}

/// A workspace has at most one attachment of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttachmentKind {
    ReferencePicture,
    BalanceReport,
    Sweep,
    Solution,
    Search,
    Trial,
    Baseline,
    GhostArt,
}

impl AttachmentKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::ReferencePicture => "reference picture",
            Self::BalanceReport => "balance report",
            Self::Sweep => "sweep",
            Self::Solution => "solved value",
            Self::Search => "search for games",
            Self::Trial => "trial of your agents",
            Self::Baseline => "pinned baseline",
            Self::GhostArt => "picture of your character",
        }
    }
}

/// How the panels' controls were set, as JSON by the name of each group.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices(pub(super) BTreeMap<String, String>);

impl Choices {
    pub fn put(&mut self, name: &str, value: &impl Serialize) {
        self.0.extend(
            serde_json::to_string(value)
                .ok()
                .map(|text| (name.to_owned(), text)),
        );
    }

    /// A group that is missing, or that this release cannot read, gets its defaults.
    pub fn get<T: DeserializeOwned + Default>(&self, name: &str) -> T {
        self.0
            .get(name)
            .and_then(|text| serde_json::from_str(text).ok())
            .unwrap_or_default()
    }
}

/// What the canvas showed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeptView {
    pub selected: Option<PlayerId>,
    /// The player whose view is shown, or `None` for the spectator.
    pub viewer: Option<PlayerId>,
    /// The overlays that are on, by their public names.
    pub overlays: Vec<String>,
    /// The camera, or `None` for the view of the whole map.
    pub camera: Option<KeptCamera>,
}

/// The camera's position and zoom, and whether it follows a player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeptCamera {
    pub centre: Point,
    pub zoom: f64,
    pub is_following: bool,
}

impl Workspace {
    /// Whether it holds anything that is in none of the user's own files.
    pub fn has_work(&self) -> bool {
        self.set_aside_as.is_some()
            || self.is_map_unsaved
            || self.params != self.saved_params
            || self.branches.iter().any(|branch| branch.is_unsaved)
            || self
                .attachments
                .iter()
                .any(|attachment| attachment.is_unsaved)
    }

    /// Whether both hold the same map and tuning, for the same files.
    pub fn has_documents_of(&self, other: &Self) -> bool {
        self.map_file == other.map_file
            && self.is_map_unsaved == other.is_map_unsaved
            && self.map_path == other.map_path
            && self.params == other.params
            && self.saved_params == other.saved_params
            && self.preset_path == other.preset_path
    }

    /// Whether they differ in no more than what was being looked at.
    pub fn has_work_of(&self, other: &Self) -> bool {
        self.has_documents_of(other) && self.seed == other.seed && self.files().eq(other.files())
    }

    /// The files in its folder that it needs, besides its index.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let maps = std::iter::once(&self.map_file).chain(&self.saved_map_file);
        let games = self.branches.iter().map(|branch| &branch.file);
        let attachments = self.attachments.iter().map(|attachment| &attachment.file);
        maps.chain(games).chain(attachments).map(String::as_str)
    }
}
