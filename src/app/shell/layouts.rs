//! Switches between layouts. Each bundled one keeps the user's arrangement of it, until it is reset.

use std::path::Path;

use super::App;
use super::dock::Dock;
use crate::files::{self, Layout, Tab, bundled};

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

impl App {
    /// `given` comes from the command line, and `last` from the last window.
    pub(super) fn choose_first_layout(&mut self, given: Option<Layout>, last: Option<Layout>) {
        if let Some(last) = last {
            // Settings of release 0.1 do not say which layout the tabs came from.
            self.state
                .settings
                .layout
                .get_or_insert_with(|| nearest_bundled(&last).to_owned());
            self.dock = Dock::new(&last);
        } else {
            self.state.settings.layout = Some(bundled::LAYOUTS[0].name.to_owned());
        }
        match given {
            Some(given) if as_bundled(nearest_bundled(&given)).as_ref() == Some(&given) => {
                self.switch_layout(nearest_bundled(&given));
            }
            Some(given) => self.open_layout(&given),
            None => {}
        }
    }

    pub(super) fn switch_layout(&mut self, name: &str) {
        self.keep_arrangement();
        if let Some(layout) = self.config.arrangement(name).or_else(|| as_bundled(name)) {
            self.dock = Dock::new(&layout);
            self.state.settings.layout = Some(name.to_owned());
        }
    }

    /// One from a file, which is no arrangement of a bundled layout.
    pub(super) fn open_layout(&mut self, layout: &Layout) {
        self.keep_arrangement();
        self.dock = Dock::new(layout);
        self.state.settings.layout = Some(String::new());
    }

    /// A layout from a file gives way to the first bundled one.
    pub(super) fn reset_layout(&mut self) {
        let current = self.state.settings.layout.as_deref().and_then(as_bundled);
        match current {
            Some(layout) => self.dock = Dock::new(&layout),
            None => self.switch_layout(bundled::LAYOUTS[0].name),
        }
    }

    fn keep_arrangement(&mut self) {
        let Some(name) = self.state.settings.layout.clone() else {
            return;
        };
        let Some(bundled) = as_bundled(&name) else {
            return;
        };
        let own = self
            .dock
            .layout()
            .filter(|own| Some(own) != Dock::new(&bundled).layout().as_ref());
        if let Err(error) = self.config.keep_arrangement(&name, own) {
            self.notices.error(error);
        }
    }
}
