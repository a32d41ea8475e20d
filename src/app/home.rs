//! What returns at the next start: the settings and the last layout.

use std::path::PathBuf;

use directories::ProjectDirs;

pub use crate::files::Settings;
use crate::files::{self, FileError, Layout};

/// The folder for the user's own state. Pictures and most tests run without one.
#[derive(Default)]
pub struct Home {
    folder: Option<PathBuf>,
    /// A real user's, so system dialogs and speakers may be used.
    real: bool,
    stored: Option<(Settings, Option<Layout>)>,
}

impl Home {
    /// The platform's usual folder for settings.
    pub fn of_user() -> Self {
        let folder = ProjectDirs::from("", "", "Ghostlight").map(|folders| folders.config_dir().to_owned());
        Self { folder, real: true, stored: None }
    }

    #[cfg(test)]
    pub fn at(folder: &std::path::Path) -> Self {
        Self { folder: Some(folder.to_owned()), ..Self::default() }
    }

    pub(super) fn recovery_folder(&self) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| folder.join("recovery"))
    }

    pub(super) fn is_real(&self) -> bool {
        self.real
    }

    /// A file that cannot be read is moved aside, with a notice.
    pub(super) fn load(&mut self) -> (Settings, Option<Layout>, Vec<String>) {
        let mut notices = Vec::new();
        // With no folder, there is no user who could put the tips away for good.
        let usual = Settings { tips: self.folder.is_some(), ..Settings::default() };
        let settings = self.read("settings.ron", files::load_settings, &mut notices).unwrap_or(usual);
        (settings, self.read("layout.ron", files::load_layout, &mut notices), notices)
    }

    fn read<T>(
        &self,
        name: &str,
        load: fn(&std::path::Path) -> Result<T, FileError>,
        notices: &mut Vec<String>,
    ) -> Option<T> {
        let path = Some(self.folder.as_ref()?.join(name)).filter(|path| path.exists())?;
        let set_aside = |error: &FileError| {
            let aside = path.with_extension("ron.old");
            let kept = std::fs::rename(&path, &aside)
                .map_or(String::new(), |()| format!(" It is kept as {}.", aside.display()));
            notices.push(format!("{error}. The default is used instead.{kept}"));
        };
        load(&path).inspect_err(set_aside).ok()
    }

    /// Writes whatever has changed since the last call. The first call only takes note.
    pub(super) fn store(&mut self, settings: &Settings, layout: Option<Layout>) -> anyhow::Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let Some((old_settings, old_layout)) = self.stored.replace((settings.clone(), layout.clone())) else {
            return Ok(());
        };
        let changed = [
            ("settings.ron", (*settings != old_settings).then(|| settings.text())),
            (
                "layout.ron",
                layout.filter(|layout| Some(layout) != old_layout.as_ref()).map(|layout| layout.text()),
            ),
        ];
        for (name, text) in changed.into_iter().filter_map(|(name, text)| Some((name, text?))) {
            std::fs::create_dir_all(folder)?;
            files::write(&folder.join(name), text)?;
        }
        Ok(())
    }
}
