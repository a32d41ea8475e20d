//! The defaults of a map's classes, which Tiled keeps in a project file beside or above the map.

use std::collections::BTreeMap;
use std::path::Path;

use super::model::{Project, Properties};
use crate::files::syntax::from_json;
use crate::files::value_limit::limit_values;
use crate::files::{FileError, disk, has_extension};
use crate::host::storage;

/// The default properties of each class, by its name.
#[derive(Default)]
pub struct ClassDefaults(BTreeMap<String, Properties>);

impl ClassDefaults {
    /// Reads the nearest project in `folder` or above it. With none, no class has defaults.
    pub fn find(folder: &Path) -> Result<Self, FileError> {
        let absolute = std::path::absolute(folder.join(".")).unwrap_or(folder.to_owned());
        let projects = absolute.ancestors().find_map(|folder| {
            storage::entries(folder)
                .into_iter()
                .filter(|path| has_extension(path, "tiled-project") && storage::is_file(path))
                .min()
        });
        let Some(path) = projects else {
            return Ok(Self::default());
        };
        let text = disk::read(&path)?;
        let project: Project = limit_values(&text, b"{[")
            .and_then(|()| from_json(&text))
            .map_err(|error| error.in_file(&path))?;
        Ok(Self(
            project
                .property_types
                .into_iter()
                .map(|class| (class.name, class.members))
                .collect(),
        ))
    }

    /// The properties of something of a `class`: its `own`, and the defaults that those do not override.
    pub fn apply(&self, class: &str, own: &Properties) -> Properties {
        self.0
            .get(class)
            .map_or_else(|| own.clone(), |defaults| own.over(defaults))
    }
}
