//! A layout as version 1 stores it, and its conversions to and from the live [`tree::Layout`].
//!
//! Every name here is part of the format. A new tab adds a line to [`Tab`].

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::tree::{self, DockTree};
use crate::files::kind::{FileKind, LAYOUT_VERSION};
use crate::files::stored::{convert_all, stored_enum};
use crate::params::Value;

/// The whole of a layout file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    kind: FileKind,
    version: Value,
    dock: Dock,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Dock {
    Tabs {
        tabs: Vec<Tab>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        active: Option<Tab>,
    },
    Beside {
        #[serde(deserialize_with = "share")]
        share: f32,
        left: Box<Dock>,
        right: Box<Dock>,
    },
    Above {
        #[serde(deserialize_with = "share")]
        share: f32,
        top: Box<Dock>,
        bottom: Box<Dock>,
    },
}

stored_enum! {
    Tab for tree::Tab {
        Canvas = Canvas,
        Tuning = Tuning,
        GhostLab = GhostLab,
        VisionLab = VisionLab,
        MapEditor = MapEditor,
        Outline = Outline,
        Properties = Properties,
        Tasks = Tasks,
        Problems = Problems,
        Agent = Agent,
        Suspicion = Suspicion,
        Paths = Paths,
        Sight = Sight,
        Meeting = Meeting,
        Events = Events,
        Intervene = Intervene,
        Security = Security,
        Admin = Admin,
        Performance = Performance,
        Timeline = Timeline,
        Breakpoints = Breakpoints,
        Branches = Branches,
        Experiments = Experiments,
        Seats = Seats,
        YourGame = YourGame,
        Audit = Audit,
    }
}

fn share<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
    let share = f32::deserialize(input)?;
    if (0.0..=1.0).contains(&share) {
        return Ok(share);
    }
    Err(D::Error::custom(format!(
        "{share} is out of range: a share is from 0 to 1"
    )))
}

impl From<tree::Layout> for Layout {
    fn from(live: tree::Layout) -> Self {
        Self {
            kind: FileKind::Layout,
            version: Value::Whole(LAYOUT_VERSION.into()),
            dock: live.dock.into(),
        }
    }
}

impl From<Layout> for tree::Layout {
    fn from(stored: Layout) -> Self {
        Self::new(stored.dock.into())
    }
}

impl From<DockTree> for Dock {
    fn from(live: DockTree) -> Self {
        let boxed = |part: Box<DockTree>| Box::new(Self::from(*part));
        match live {
            DockTree::Tabs { tabs, active } => Self::Tabs {
                tabs: convert_all(tabs),
                active: active.map(Into::into),
            },
            DockTree::Beside { share, left, right } => Self::Beside {
                share,
                left: boxed(left),
                right: boxed(right),
            },
            DockTree::Above { share, top, bottom } => Self::Above {
                share,
                top: boxed(top),
                bottom: boxed(bottom),
            },
        }
    }
}

impl From<Dock> for DockTree {
    fn from(stored: Dock) -> Self {
        let boxed = |part: Box<Dock>| Box::new(Self::from(*part));
        match stored {
            Dock::Tabs { tabs, active } => Self::Tabs {
                tabs: convert_all(tabs),
                active: active.map(Into::into),
            },
            Dock::Beside { share, left, right } => Self::Beside {
                share,
                left: boxed(left),
                right: boxed(right),
            },
            Dock::Above { share, top, bottom } => Self::Above {
                share,
                top: boxed(top),
                bottom: boxed(bottom),
            },
        }
    }
}
