//! Layout files. The dock library's own state changes with its releases, so they hold a small tree
//! of splits and tabs instead.

mod tree;
mod v1;

pub use tree::{DockTree, Layout, Tab};
pub(super) use v1::Layout as LayoutFile;

use super::error::ContentError;
use super::syntax::{SourceText, to_ron};

/// RON breaks lines at every depth.
pub(super) const LINE_DEPTH: usize = usize::MAX;

impl Layout {
    /// The layout as the text of a RON file.
    pub fn text(&self) -> String {
        to_ron(&LayoutFile::from(self.clone()), LINE_DEPTH)
    }
}

/// Parses a layout, and refuses an empty group or a tab that is there twice.
pub(super) fn parse(source: &SourceText) -> Result<Layout, ContentError> {
    let layout = Layout::from(source.parse::<LayoutFile>()?);
    let groups = layout.dock.groups();
    if groups.iter().any(|tabs| tabs.is_empty()) {
        return Err(source.error_at("[]", "a group of tabs is empty"));
    }
    let mut seen = Vec::new();
    for tab in groups.concat() {
        if seen.contains(&tab) {
            let written = to_ron(&v1::Tab::from(tab), 0);
            let name = written.trim();
            return Err(source.error_at(name, format!("the tab `{name}` is there twice")));
        }
        seen.push(tab);
    }
    Ok(layout)
}
