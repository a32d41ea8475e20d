//! How the window's tabs are arranged.

/// A tab of the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    YourGame,
    Audit,
}

/// A group of tabs, or a split into two smaller trees.
#[derive(Clone, Debug, PartialEq)]
pub enum DockTree {
    /// A group of tabs. The first is on top unless `active` names another.
    Tabs { tabs: Vec<Tab>, active: Option<Tab> },
    /// Two trees side by side. `share` is the left part's share of the width.
    Beside {
        share: f32,
        left: Box<DockTree>,
        right: Box<DockTree>,
    },
    /// One tree above another. `share` is the top part's share of the height.
    Above {
        share: f32,
        top: Box<DockTree>,
        bottom: Box<DockTree>,
    },
}

impl DockTree {
    /// Every group of tabs in the tree.
    pub fn groups(&self) -> Vec<&[Tab]> {
        match self {
            Self::Tabs { tabs, .. } => vec![tabs],
            Self::Beside {
                left: first,
                right: second,
                ..
            }
            | Self::Above {
                top: first,
                bottom: second,
                ..
            } => [first.groups(), second.groups()].concat(),
        }
    }
}

/// An arrangement of the window's tabs. No tab is in it twice, and no group of tabs is empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub dock: DockTree,
}

impl Layout {
    pub fn new(dock: DockTree) -> Self {
        Self { dock }
    }
}
