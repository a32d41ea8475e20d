//! The user's preferences.

use std::path::{Path, PathBuf};

use crate::files::{Aliases, HudParts};

/// How many recent files are remembered.
const RECENT_FILES: usize = 8;
/// How many imports keep their answers.
const MAX_IMPORTS: usize = 50;

/// The user's preferences, which last from one start to the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub light: bool,
    /// The volume of the sounds, from 0 to 1.
    pub volume: f32,
    pub reduced_motion: bool,
    pub symbols: bool,
    pub centre_on_meetings: bool,
    pub tips: bool,
    pub parts: HudParts,
    /// The bundled layout that the tabs were last arranged from, by name.
    pub layout: Option<String>,
    /// The files that were last used, the newest first.
    pub recent: Vec<PathBuf>,
    /// The address of the web page that copied links lead to. Empty for the usual one.
    pub page_address: String,
    /// The answers that the last few imports were given, the newest first.
    pub imports: Vec<ImportAnswers>,
}

/// How to read one of another program's maps.
#[derive(Clone, Debug, PartialEq)]
pub struct ImportAnswers {
    pub file: PathBuf,
    /// Pixels to a unit, or `None` for the map's usual scale.
    pub scale: Option<f64>,
    pub aliases: Aliases,
    pub makes_playable: bool,
    /// Whether its own art is laid under the map editor.
    pub keeps_art: bool,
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
            imports: Vec::new(),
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
            imports,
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
        if let Some(newest) = imports.first().filter(|_| *imports != old.imports) {
            self.remember_import(newest.clone());
        }
        if let Some(newest) = recent.first().filter(|_| *recent != old.recent) {
            self.remember(newest);
        }
    }

    /// The answers that a file was last imported with.
    pub fn answers_for(&self, file: &Path) -> Option<&ImportAnswers> {
        let file = std::path::absolute(file).unwrap_or(file.to_owned());
        self.imports.iter().find(|answers| answers.file == file)
    }

    pub fn remember_import(&mut self, mut answers: ImportAnswers) {
        answers.file = std::path::absolute(&answers.file).unwrap_or(answers.file);
        if answers.file.to_str().is_some() {
            self.imports.retain(|other| other.file != answers.file);
            self.imports.insert(0, answers);
            self.imports.truncate(MAX_IMPORTS);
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
