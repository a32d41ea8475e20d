//! How the window's tabs are arranged. The dock library's own state changes with its releases, so
//! files hold this small tree instead.

use serde::{Deserialize, Deserializer, Serialize, de};

use super::error::ContentError;
use super::kind::{FileKind, LAYOUT_VERSION};
use super::syntax::{SourceText, to_ron};
use crate::params::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tab {
    Canvas,
    Tuning,
    GhostLab,
    VisionLab,
    MapEditor,
    Outline,
    Properties,
    Tasks,
    Problems,
    Agent,
    Suspicion,
    Paths,
    Sight,
    Meeting,
    Events,
    Intervene,
    Security,
    Admin,
    Performance,
    Timeline,
    Breakpoints,
    Branches,
    Experiments,
    Seats,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum DockTree {
    /// The first is on top unless `active` names another.
    Tabs {
        tabs: Vec<Tab>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        active: Option<Tab>,
    },
    /// `share` is the left part's share of the width.
    Beside {
        #[serde(deserialize_with = "share")]
        share: f32,
        left: Box<DockTree>,
        right: Box<DockTree>,
    },
    /// `share` is the top part's share of the height.
    Above {
        #[serde(deserialize_with = "share")]
        share: f32,
        top: Box<DockTree>,
        bottom: Box<DockTree>,
    },
}

fn share<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
    let share = f32::deserialize(input)?;
    let refusal = || de::Error::custom(format!("{share} is out of range: a share is from 0 to 1"));
    (0.0..=1.0).contains(&share).then_some(share).ok_or_else(refusal)
}

impl DockTree {
    fn groups(&self) -> Vec<&[Tab]> {
        match self {
            Self::Tabs { tabs, .. } => vec![tabs],
            Self::Beside { left: first, right: second, .. }
            | Self::Above { top: first, bottom: second, .. } => [first.groups(), second.groups()].concat(),
        }
    }
}

/// No tab is in it twice, and no group of tabs is empty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    kind: FileKind,
    version: Value,
    pub dock: DockTree,
}

impl Layout {
    pub fn new(dock: DockTree) -> Self {
        Self { kind: FileKind::Layout, version: (LAYOUT_VERSION as i32).into(), dock }
    }

    pub fn text(&self) -> String {
        to_ron(self, usize::MAX)
    }
}

pub(super) fn parse(source: &SourceText) -> Result<Layout, ContentError> {
    let layout = Layout::new(source.parse::<Layout>()?.dock);
    let groups = layout.dock.groups();
    if groups.iter().any(|tabs| tabs.is_empty()) {
        return Err(source.error_at("[]", "a group of tabs is empty"));
    }
    let tabs = groups.concat();
    if let Some((_, tab)) = tabs.iter().enumerate().find(|(index, tab)| tabs[..*index].contains(tab)) {
        let name = to_ron(tab, 0);
        return Err(source.error_at(name.trim(), format!("the tab `{}` is there twice", name.trim())));
    }
    Ok(layout)
}
