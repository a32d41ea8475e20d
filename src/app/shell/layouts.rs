//! Switches between layouts. Each bundled one keeps the user's arrangement of it, until it is reset.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::dock::Dock;
use super::feedback::Feedback;
use super::user_config::write_config_file;
use super::workbench::Workbench;
use crate::files::{self, Layout, Tab, bundled};
use crate::host::storage;

/// The user's arrangements of the bundled layouts. The settings name the one that the dock shows.
pub struct Layouts {
    /// Where arrangements are stored. With no folder, they last as long as the window.
    folder: Option<PathBuf>,
    /// The arrangements that this window has read or left, by layout name. `None` is one that is as bundled.
    arrangements: BTreeMap<String, Option<Layout>>,
}

impl Layouts {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self {
            folder,
            arrangements: BTreeMap::new(),
        }
    }

    /// Sets up the dock of a new window: the layout `given` on the command line, or else the `last` one used.
    pub fn choose_first(
        &mut self,
        given: Option<Layout>,
        last: Option<Layout>,
        workbench: &mut Workbench,
        feedback: &mut Feedback,
    ) {
        if let Some(last) = last {
            // Settings of release 0.1 do not say which layout the tabs came from.
            workbench
                .state
                .settings
                .layout
                .get_or_insert_with(|| nearest_bundled(&last).to_owned());
            workbench.dock = Dock::new(&last);
        } else {
            workbench.state.settings.layout = Some(bundled::LAYOUTS[0].name.to_owned());
        }
        match given {
            // A bundled layout that is named on the command line still comes as the user arranged it.
            Some(given) if as_bundled(nearest_bundled(&given)).as_ref() == Some(&given) => {
                self.switch(nearest_bundled(&given), workbench, feedback);
            }
            Some(given) => self.open(&given, workbench, feedback),
            None => {}
        }
    }

    /// Switches to a bundled layout, as the user last arranged it.
    pub fn switch(&mut self, name: &str, workbench: &mut Workbench, feedback: &mut Feedback) {
        self.leave_current(workbench, feedback);
        if let Some(layout) = self.arrangement(name).or_else(|| as_bundled(name)) {
            workbench.dock = Dock::new(&layout);
            workbench.state.settings.layout = Some(name.to_owned());
        }
    }

    /// Shows a layout from a file, which is no arrangement of a bundled one.
    pub fn open(&mut self, layout: &Layout, workbench: &mut Workbench, feedback: &mut Feedback) {
        self.leave_current(workbench, feedback);
        workbench.dock = Dock::new(layout);
        workbench.state.settings.layout = Some(String::new());
    }

    /// Puts the current layout back as it is bundled. A layout from a file gives way to the first bundled one.
    pub fn reset(&mut self, workbench: &mut Workbench, feedback: &mut Feedback) {
        let current = workbench
            .state
            .settings
            .layout
            .as_deref()
            .and_then(as_bundled);
        match current {
            Some(layout) => workbench.dock = Dock::new(&layout),
            None => self.switch(bundled::LAYOUTS[0].name, workbench, feedback),
        }
    }

    /// Remembers how the dock is arranged, before another layout takes its place.
    fn leave_current(&mut self, workbench: &Workbench, feedback: &mut Feedback) {
        let Some(name) = workbench.state.settings.layout.clone() else {
            return;
        };
        let Some(bundled) = as_bundled(&name) else {
            return;
        };
        let own = workbench
            .dock
            .layout()
            .filter(|own| Some(own) != Dock::new(&bundled).layout().as_ref());
        feedback.report(self.store_arrangement(&name, own));
    }

    /// How the user left a bundled layout, unless that is as it comes.
    fn arrangement(&mut self, name: &str) -> Option<Layout> {
        let path = self
            .folder
            .as_ref()
            .map(|folder| folder.join(arrangement_file(name)));
        let read = || files::load_layout(&path?).ok();
        self.arrangements
            .entry(name.to_owned())
            .or_insert_with(read)
            .clone()
    }

    /// Stores an arrangement, but only if this window has changed it, since another window may have too.
    fn store_arrangement(&mut self, name: &str, layout: Option<Layout>) -> anyhow::Result<()> {
        if self.arrangement(name) == layout {
            return Ok(());
        }
        self.arrangements.insert(name.to_owned(), layout.clone());
        match (&self.folder, layout) {
            (Some(folder), Some(layout)) => {
                write_config_file(folder, &arrangement_file(name), layout.text())?
            }
            (Some(folder), None) => _ = storage::remove_file(folder.join(arrangement_file(name))),
            (None, _) => {}
        }
        Ok(())
    }
}

fn arrangement_file(name: &str) -> String {
    format!("layout-{name}.ron")
}

/// The bundled layout of that name, without the user's changes.
fn as_bundled(name: &str) -> Option<Layout> {
    files::load_layout(Path::new(
        bundled::find(bundled::LAYOUTS, Path::new(name))?.name,
    ))
    .ok()
}

/// The name of the bundled layout that has the most tabs in common with this one.
fn nearest_bundled(layout: &Layout) -> &'static str {
    let tabs = layout.dock.groups().concat();
    let distance = |other: &Layout| {
        let others = other.dock.groups().concat();
        Tab::ALL
            .iter()
            .filter(|tab| tabs.contains(tab) != others.contains(tab))
            .count()
    };
    let names = bundled::LAYOUTS.iter().map(|own| own.name);
    names
        .min_by_key(|name| as_bundled(name).map(|own| distance(&own)))
        .unwrap_or_default()
}
