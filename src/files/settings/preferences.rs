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
    /// The bundled layout that the tabs were last arranged from, by name.
    pub layout: Option<String>,
    /// The newest first.
    pub recent: Vec<PathBuf>,
    /// Of the web page that copied links lead to. Empty for the usual one.
    pub page_address: String,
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
            layout: None,
            recent: Vec::new(),
            page_address: String::new(),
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
    pub const NONE: Self = Self {
        task_bar: false,
        player_list: false,
        minimap: false,
        controls: false,
    };
}

impl Default for HudParts {
    fn default() -> Self {
        Self {
            task_bar: true,
            player_list: true,
            minimap: true,
            controls: true,
        }
    }
}

impl Settings {
    /// Takes over what another window changed from `old` to `new`, and keeps the rest.
    pub fn take_changes(&mut self, old: &Self, new: &Self) {
        fn take<T: Clone + PartialEq>(own: &mut T, old: &T, new: &T) {
            if old != new {
                own.clone_from(new);
            }
        }
        let Self {
            light,
            volume,
            reduced_motion,
            symbols,
            centre_on_meetings,
            tips,
            parts,
            layout,
            recent,
            page_address,
        } = new;
        take(&mut self.light, &old.light, light);
        take(&mut self.volume, &old.volume, volume);
        take(
            &mut self.reduced_motion,
            &old.reduced_motion,
            reduced_motion,
        );
        take(&mut self.symbols, &old.symbols, symbols);
        take(
            &mut self.centre_on_meetings,
            &old.centre_on_meetings,
            centre_on_meetings,
        );
        take(&mut self.tips, &old.tips, tips);
        take(&mut self.parts, &old.parts, parts);
        take(&mut self.layout, &old.layout, layout);
        take(&mut self.page_address, &old.page_address, page_address);
        if let Some(newest) = recent.first().filter(|_| *recent != old.recent) {
            self.remember(newest);
        }
    }

    /// Puts a file at the top of the recent ones.
    pub fn remember(&mut self, path: &Path) {
        // A path that is not text could not be stored.
        if let Some(path) = std::path::absolute(path)
            .ok()
            .filter(|path| path.to_str().is_some())
        {
            self.recent.retain(|other| *other != path);
            self.recent.insert(0, path);
            self.recent.truncate(RECENT_FILES);
        }
    }
}
