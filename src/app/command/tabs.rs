//! The tabs that the Window menu and the palette list.

use crate::files::Tab;

impl Tab {
    pub const ALL: [Self; 26] = [
        Self::Canvas,
        Self::Tuning,
        Self::GhostLab,
        Self::VisionLab,
        Self::MapEditor,
        Self::Outline,
        Self::Properties,
        Self::Tasks,
        Self::Problems,
        Self::Agent,
        Self::Suspicion,
        Self::Paths,
        Self::Sight,
        Self::Meeting,
        Self::Events,
        Self::Intervene,
        Self::Timeline,
        Self::Breakpoints,
        Self::Branches,
        Self::Experiments,
        Self::Seats,
        Self::YourGame,
        Self::Audit,
        Self::Security,
        Self::Admin,
        Self::Performance,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Canvas => "Canvas",
            Self::Tuning => "Tuning",
            Self::GhostLab => "Ghost lab",
            Self::VisionLab => "Vision lab",
            Self::MapEditor => "Map editor",
            Self::Outline => "Outline",
            Self::Properties => "Properties",
            Self::Tasks => "Tasks",
            Self::Problems => "Problems",
            Self::Agent => "Agent",
            Self::Suspicion => "Suspicion",
            Self::Paths => "Paths",
            Self::Sight => "Sight",
            Self::Meeting => "Meeting",
            Self::Events => "Events",
            Self::Intervene => "Intervene",
            Self::Security => "Security",
            Self::Admin => "Admin table",
            Self::Performance => "Performance",
            Self::Timeline => "Timeline",
            Self::Breakpoints => "Breakpoints",
            Self::Branches => "Branches",
            Self::Experiments => "Experiments",
            Self::Seats => "Seats",
            Self::YourGame => "Your game",
            Self::Audit => "Audit",
        }
    }
}
