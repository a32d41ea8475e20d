//! What returns at the next start: the settings and the last layout.

use std::path::{Path, PathBuf};

use directories::ProjectDirs;

use crate::files::{self, FileError, Layout, Settings};

const SETTINGS_FILE: &str = "settings.ron";
const LAYOUT_FILE: &str = "layout.ron";

/// The folder for the user's own files. Pictures and most tests run without one.
#[derive(Default)]
pub struct UserConfig {
    folder: Option<PathBuf>,
    /// Someone is at the window, so system dialogs and speakers may be used.
    is_real_user: bool,
    /// As of the last call to [`Self::store`].
    stored: Option<StoredConfig>,
}

struct StoredConfig {
    settings: Settings,
    layout: Option<Layout>,
}

pub struct LoadedConfig {
    pub settings: Settings,
    pub layout: Option<Layout>,
    /// One for each file that could not be read.
    pub errors: Vec<String>,
}

impl UserConfig {
    /// In the platform's usual folder for settings.
    pub fn of_user() -> Self {
        let folder = ProjectDirs::from("", "", "Ghostlight").map(|folders| folders.config_dir().to_owned());
        Self { folder, is_real_user: true, stored: None }
    }

    #[cfg(test)]
    pub fn at(folder: &Path) -> Self {
        Self { folder: Some(folder.to_owned()), ..Self::default() }
    }

    pub(super) fn recovery_folder(&self) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| folder.join("recovery"))
    }

    pub(super) fn is_real_user(&self) -> bool {
        self.is_real_user
    }

    pub(super) fn load(&self) -> LoadedConfig {
        let mut errors = Vec::new();
        // With no folder, there is no user who could put the tips away for good.
        let default_settings = Settings { tips: self.folder.is_some(), ..Settings::default() };
        let settings =
            self.read(SETTINGS_FILE, files::load_settings, &mut errors).unwrap_or(default_settings);
        let layout = self.read(LAYOUT_FILE, files::load_layout, &mut errors);
        LoadedConfig { settings, layout, errors }
    }

    /// A file that cannot be read is moved aside, and an error says so.
    fn read<T>(
        &self,
        name: &str,
        load: fn(&Path) -> Result<T, FileError>,
        errors: &mut Vec<String>,
    ) -> Option<T> {
        let path = self.folder.as_ref()?.join(name);
        if !path.exists() {
            return None;
        }
        match load(&path) {
            Ok(value) => Some(value),
            Err(error) => {
                let mut text = format!("{error}. The default is used instead.");
                let aside = path.with_extension("ron.old");
                if std::fs::rename(&path, &aside).is_ok() {
                    text += &format!(" It is kept as {}.", aside.display());
                }
                errors.push(text);
                None
            }
        }
    }

    /// Writes whatever has changed since the last call. The first call only takes note.
    pub(super) fn store(&mut self, settings: &Settings, layout: Option<Layout>) -> anyhow::Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let new = StoredConfig { settings: settings.clone(), layout: layout.clone() };
        let Some(old) = self.stored.replace(new) else { return Ok(()) };
        if *settings != old.settings {
            write(folder, SETTINGS_FILE, settings.text())?;
        }
        if layout != old.layout
            && let Some(layout) = layout
        {
            write(folder, LAYOUT_FILE, layout.text())?;
        }
        Ok(())
    }
}

fn write(folder: &Path, name: &str, text: String) -> anyhow::Result<()> {
    std::fs::create_dir_all(folder)?;
    files::write(&folder.join(name), text)?;
    Ok(())
}
