//! The user's preferences.

use std::path::{Path, PathBuf};

/// How many recent files are remembered.
const RECENT_FILES: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub light: bool,
    /// From 0 to 1.
    pub volume: f32,
    pub reduced_motion: bool,
    pub symbols: bool,
    pub centre_on_meetings: bool,
    pub tips: bool,
    pub parts: HudParts,
    /// The newest first.
    pub recent: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            light: false,
            volume: 0.5,
            reduced_motion: false,
            symbols: false,
            centre_on_meetings: true,
            tips: true,
            parts: HudParts::default(),
            recent: Vec::new(),
        }
    }
}

/// Which parts of the canvas's own interface are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HudParts {
    pub task_bar: bool,
    pub player_list: bool,
    pub minimap: bool,
    pub controls: bool,
}

impl HudParts {
    pub const NONE: Self = Self { task_bar: false, player_list: false, minimap: false, controls: false };
}

impl Default for HudParts {
    fn default() -> Self {
        Self { task_bar: true, player_list: true, minimap: true, controls: true }
    }
}

impl Settings {
    /// Puts a file at the top of the recent ones.
    pub fn remember(&mut self, path: &Path) {
        // A path that is not text could not be stored.
        if let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some()) {
            self.recent.retain(|other| *other != path);
            self.recent.insert(0, path);
            self.recent.truncate(RECENT_FILES);
        }
    }
}
