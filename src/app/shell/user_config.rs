//! The folder of the user's settings and layouts.

use std::path::{Path, PathBuf};

use directories::ProjectDirs;

use crate::files::{self, FileError, Layout, Settings};
use crate::host::paths::BROWSER_STORAGE;
use crate::host::{self, storage};

const SETTINGS_FILE: &str = "settings.ron";
const LAYOUT_FILE: &str = "layout.ron";

/// The folder for the user's own files. Pictures and most tests run without one.
#[derive(Default)]
pub struct UserConfig {
    folder: Option<PathBuf>,
    /// Whether someone is at the window, so that system dialogs and speakers may be used.
    is_real_user: bool,
    /// The settings and the layout at the last call to [`Self::store`].
    stored: Option<StoredConfig>,
}

/// What was last stored, to tell what this window has changed since.
struct StoredConfig {
    settings: Settings,
    layout: Option<Layout>,
}

/// The settings and the last layout, as read at the start.
pub struct LoadedConfig {
    pub settings: Settings,
    pub layout: Option<Layout>,
    /// A message for each file that could not be read.
    pub errors: Vec<String>,
}

impl UserConfig {
    /// The configuration of a real user, in the platform's usual folder for settings.
    pub fn of_user() -> Self {
        let folder = if host::CAN.use_paths {
            ProjectDirs::from("", "", "Ghostlight").map(|folders| folders.config_dir().to_owned())
        } else {
            Some(BROWSER_STORAGE.into())
        };
        Self {
            folder,
            is_real_user: true,
            ..Self::default()
        }
    }

    #[cfg(test)]
    pub fn at(folder: &Path) -> Self {
        Self {
            folder: Some(folder.to_owned()),
            ..Self::default()
        }
    }

    pub(super) fn folder(&self) -> Option<PathBuf> {
        self.folder.clone()
    }

    /// Where the first release left maps after a crash.
    pub(super) fn recovery_folder(&self) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| folder.join("recovery"))
    }

    pub(super) fn workspaces_folder(&self) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| folder.join("workspaces"))
    }

    pub(super) fn is_real_user(&self) -> bool {
        self.is_real_user
    }

    /// Reads the settings and the last layout. Defaults stand in for what is missing or damaged.
    pub(super) fn load(&self) -> LoadedConfig {
        let mut errors = Vec::new();
        // With no folder, there is no user who could put the tips away for good.
        let default_settings = Settings {
            tips: self.folder.is_some(),
            ..Settings::default()
        };
        let settings = self
            .read(SETTINGS_FILE, files::load_settings, &mut errors)
            .unwrap_or(default_settings);
        let layout = self.read(LAYOUT_FILE, files::load_layout, &mut errors);
        LoadedConfig {
            settings,
            layout,
            errors,
        }
    }

    /// Reads one file of the folder. One that cannot be read is moved aside, and an error says so.
    fn read<T>(
        &self,
        name: &str,
        load: fn(&Path) -> Result<T, FileError>,
        errors: &mut Vec<String>,
    ) -> Option<T> {
        let path = self.folder.as_ref()?.join(name);
        if !storage::is_file(&path) {
            return None;
        }
        match load(&path) {
            Ok(value) => Some(value),
            Err(error) => {
                let mut text = format!("{error}. The default is used instead.");
                if let Ok(aside) = files::move_aside(&path, ".old") {
                    text += &format!(" It is kept as {}.", aside.display());
                }
                errors.push(text);
                None
            }
        }
    }

    /// Writes whatever has changed since the last call. The first call only takes note.
    pub(super) fn store(
        &mut self,
        settings: &Settings,
        layout: Option<Layout>,
    ) -> anyhow::Result<()> {
        let Some(folder) = &self.folder else {
            return Ok(());
        };
        let new = StoredConfig {
            settings: settings.clone(),
            layout: layout.clone(),
        };
        let Some(old) = self.stored.replace(new) else {
            return Ok(());
        };
        if *settings != old.settings || layout != old.layout {
            // Another window may have changed other settings since.
            let mut merged =
                files::load_settings(&folder.join(SETTINGS_FILE)).unwrap_or(old.settings.clone());
            merged.take_changes(&old.settings, settings);
            if layout != old.layout {
                merged.layout.clone_from(&settings.layout);
            }
            write_config_file(folder, SETTINGS_FILE, merged.text())?;
        }
        if layout != old.layout
            && let Some(layout) = layout
        {
            write_config_file(folder, LAYOUT_FILE, layout.text())?;
        }
        Ok(())
    }
}

/// Writes a file into the settings folder, which is made if need be.
pub(super) fn write_config_file(folder: &Path, name: &str, text: String) -> anyhow::Result<()> {
    storage::create_dir_all(folder)?;
    files::write(&folder.join(name), text)?;
    Ok(())
}
