//! A workspace's index as version 1 stores it, and its conversions to and from the live one.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::kept;
use crate::files::kind::WORKSPACE_VERSION;
use crate::files::preset::StoredParams;
use crate::files::stored::convert_all;
use crate::geom::Point;
use crate::sim::{MAX_PLAYERS, PlayerId, Tick};

#[derive(Deserialize)]
pub struct Header {
    pub version: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Workspace {
    version: u32,
    map_name: String,
    map_file: String,
    map_path: Option<String>,
    map_unsaved: bool,
    preset_path: Option<String>,
    seed: u64,
    tick: u32,
    /// These two are seats, from 0.
    selected: Option<u8>,
    viewer: Option<u8>,
    overlays: Vec<String>,
    camera: Option<Camera>,
    branches: Vec<Branch>,
    values: StoredParams,
    saved_values: StoredParams,
}

#[derive(Serialize, Deserialize)]
struct Camera {
    centre: Point,
    zoom: f64,
    following: bool,
}

#[derive(Serialize, Deserialize)]
struct Branch {
    file: String,
    current: bool,
    kept: bool,
    unsaved: bool,
    unsaved_map: bool,
    #[serde(default)]
    played: bool,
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
            map_name: live.map_name,
            map_file: live.map_file,
            map_path: text(live.map_path),
            map_unsaved: live.is_map_unsaved,
            preset_path: text(live.preset_path),
            seed: live.seed,
            tick: live.tick.0,
            selected: live.view.selected.map(|player| player.0),
            viewer: live.view.viewer.map(|player| player.0),
            overlays: live.view.overlays,
            camera: live.view.camera.map(camera),
            branches: convert_all(live.branches),
            values: StoredParams(live.params),
            saved_values: StoredParams(live.saved_params),
        }
    }
}

impl From<Workspace> for kept::Workspace {
    fn from(stored: Workspace) -> Self {
        let player = |seat: Option<u8>| seat.filter(|&seat| usize::from(seat) < MAX_PLAYERS).map(PlayerId);
        let camera = stored.camera.filter(|camera| camera.zoom.is_normal() && camera.zoom > 0.0);
        Self {
            map_name: stored.map_name,
            map_file: stored.map_file,
            map_path: stored.map_path.map(PathBuf::from),
            is_map_unsaved: stored.map_unsaved,
            params: stored.values.0,
            saved_params: stored.saved_values.0,
            preset_path: stored.preset_path.map(PathBuf::from),
            branches: convert_all(stored.branches),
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
            file: live.file,
            current: live.is_current,
            kept: live.is_kept,
            unsaved: live.is_unsaved,
            played: live.is_played,
            unsaved_map: live.has_unsaved_map,
        }
    }
}

impl From<Branch> for kept::KeptBranch {
    fn from(stored: Branch) -> Self {
        Self {
            file: stored.file,
            is_current: stored.current,
            is_kept: stored.kept,
            is_unsaved: stored.unsaved,
            is_played: stored.played,
            has_unsaved_map: stored.unsaved_map,
        }
    }
}
