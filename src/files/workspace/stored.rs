//! A workspace's index as it is stored, and its conversions to and from the live one.
//!
//! Version 1 lacks the fields that have a default. Version 3 adds two kinds of attachment: a baseline and art.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::kept;
use crate::files::kind::WORKSPACE_VERSION;
use crate::files::preset::StoredParams;
use crate::files::stored::{convert_all, stored_enum};
use crate::game::{BranchId, Fork};
use crate::geom::Point;
use crate::params::Params;
use crate::sim::{MAX_SEATS, PlayerId, Tick};

/// The index's version, which is read before the rest.
#[derive(Deserialize)]
pub struct Header {
    pub version: u32,
}

/// The stored form of a workspace's index.
#[derive(Serialize, Deserialize)]
pub struct Workspace {
    version: u32,
    #[serde(default)]
    changed: u64,
    #[serde(default)]
    set_aside_as: Option<String>,
    map_name: String,
    map_file: String,
    #[serde(default)]
    saved_map_file: Option<String>,
    map_path: Option<String>,
    map_unsaved: bool,
    #[serde(default)]
    preset_name: Option<String>,
    preset_path: Option<String>,
    seed: u64,
    tick: u32,
    /// The selected player. This and the next field are seats, from 0.
    selected: Option<u8>,
    viewer: Option<u8>,
    overlays: Vec<String>,
    camera: Option<Camera>,
    branches: Vec<Branch>,
    #[serde(default)]
    attachments: Vec<Attachment>,
    #[serde(default)]
    choices: BTreeMap<String, String>,
    values: StoredParams,
    saved_values: StoredParams,
}

/// The stored form of the camera.
#[derive(Serialize, Deserialize)]
struct Camera {
    centre: Point,
    zoom: f64,
    following: bool,
}

/// The stored form of a branch's entry.
#[derive(Serialize, Deserialize)]
struct Branch {
    /// The branch's id. Without one, its place in the list is its id.
    #[serde(default)]
    id: Option<u32>,
    file: String,
    /// The id of the branch that it came from, and the tick.
    #[serde(default)]
    fork: Option<(u32, u32)>,
    current: bool,
    #[serde(default)]
    compared: bool,
    kept: bool,
    unsaved: bool,
    #[serde(default)]
    played: bool,
    /// Whether its map is in no other file. Only version 1 has this.
    #[serde(default, skip_serializing)]
    unsaved_map: bool,
}

/// The stored form of an attachment's entry.
#[derive(Serialize, Deserialize)]
struct Attachment {
    kind: AttachmentKind,
    file: String,
    unsaved: bool,
}

stored_enum! {
    AttachmentKind for kept::AttachmentKind {
        ReferencePicture = ReferencePicture,
        BalanceReport = BalanceReport,
        Sweep = Sweep,
        Solution = Solution,
        Search = Search,
        Trial = Trial,
        Baseline = Baseline,
        GhostArt = GhostArt,
    }
}

impl From<kept::Workspace> for Workspace {
    fn from(live: kept::Workspace) -> Self {
        // A path that is not text cannot be stored. The copy of its file still is.
        let text = |path: Option<PathBuf>| path?.into_os_string().into_string().ok();
        let camera = |own: kept::KeptCamera| Camera {
            centre: own.centre,
            zoom: own.zoom,
            following: own.is_following,
        };
        Self {
            version: WORKSPACE_VERSION,
            changed: live.changed,
            set_aside_as: live.set_aside_as,
            map_name: live.map_name,
            map_file: live.map_file,
            saved_map_file: live.saved_map_file,
            map_path: text(live.map_path),
            map_unsaved: live.is_map_unsaved,
            preset_name: Some(live.preset_name),
            preset_path: text(live.preset_path),
            seed: live.seed,
            tick: live.tick.0,
            selected: live.view.selected.map(|player| player.0),
            viewer: live.view.viewer.map(|player| player.0),
            overlays: live.view.overlays,
            camera: live.view.camera.map(camera),
            branches: convert_all(live.branches),
            attachments: convert_all(live.attachments),
            choices: live.choices.0,
            values: StoredParams(live.params),
            saved_values: StoredParams(live.saved_params),
        }
    }
}

impl From<Workspace> for kept::Workspace {
    fn from(stored: Workspace) -> Self {
        let player = |seat: Option<u8>| {
            seat.filter(|&seat| usize::from(seat) < MAX_SEATS)
                .map(PlayerId)
        };
        let camera = stored
            .camera
            .filter(|camera| camera.zoom.is_normal() && camera.zoom > 0.0);
        let preset_path = stored.preset_path.map(PathBuf::from);
        let unnamed = if stored.saved_values.0 == Params::default() {
            "Default"
        } else {
            "As opened"
        };
        let file_name = || Some(preset_path.as_ref()?.file_name()?.display().to_string());
        let branches = stored
            .branches
            .into_iter()
            .zip(0..)
            .map(|(branch, place)| branch.load(place, stored.version));
        Self {
            changed: stored.changed,
            set_aside_as: stored.set_aside_as,
            map_name: stored.map_name,
            map_file: stored.map_file,
            saved_map_file: stored.saved_map_file,
            map_path: stored.map_path.map(PathBuf::from),
            is_map_unsaved: stored.map_unsaved,
            params: stored.values.0,
            saved_params: stored.saved_values.0,
            preset_name: stored
                .preset_name
                .or_else(file_name)
                .unwrap_or_else(|| unnamed.to_owned()),
            preset_path,
            branches: branches.collect(),
            attachments: convert_all(stored.attachments),
            choices: kept::Choices(stored.choices),
            seed: stored.seed,
            tick: Tick(stored.tick),
            view: kept::KeptView {
                selected: player(stored.selected),
                viewer: player(stored.viewer),
                overlays: stored.overlays,
                camera: camera.map(|own| kept::KeptCamera {
                    centre: own.centre,
                    zoom: own.zoom,
                    is_following: own.following,
                }),
            },
        }
    }
}

impl From<kept::KeptBranch> for Branch {
    fn from(live: kept::KeptBranch) -> Self {
        Self {
            id: Some(live.id.0),
            file: live.file,
            fork: live.fork.map(|fork| (fork.parent.0, fork.tick.0)),
            current: live.is_current,
            compared: live.is_compared,
            kept: live.is_kept,
            unsaved: live.is_unsaved,
            played: live.is_played,
            unsaved_map: false,
        }
    }
}

impl Branch {
    fn load(self, place: u32, version: u32) -> kept::KeptBranch {
        let id = self.id.unwrap_or(place);
        // A parent is older than its fork, so that a line of ancestors ends.
        let fork = self.fork.filter(|&(parent, _)| parent < id);
        kept::KeptBranch {
            id: BranchId(id),
            file: self.file,
            fork: fork.map(|(parent, tick)| Fork {
                parent: BranchId(parent),
                tick: Tick(tick),
            }),
            is_current: self.current,
            is_compared: self.compared,
            is_kept: self.kept || self.unsaved_map,
            // Version 1 calls only a named branch unsaved.
            is_unsaved: self.unsaved || self.unsaved_map || version == 1 && self.played,
            is_played: self.played,
        }
    }
}

impl From<kept::KeptAttachment> for Attachment {
    fn from(live: kept::KeptAttachment) -> Self {
        Self {
            kind: live.kind.into(),
            file: live.file,
            unsaved: live.is_unsaved,
        }
    }
}

impl From<Attachment> for kept::KeptAttachment {
    fn from(stored: Attachment) -> Self {
        Self {
            kind: stored.kind.into(),
            file: stored.file,
            is_unsaved: stored.unsaved,
        }
    }
}
