//! What a room is for, as its name suggests.

use egui::Color32;
use strum::VariantArray;

use crate::paint::color::hex;

/// The purpose of a room, which chooses its emblem, furniture and floor colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum RoomKind {
    Cafeteria,
    Weapons,
    Shields,
    Navigation,
    Oxygen,
    Admin,
    Storage,
    Electrical,
    Security,
    Reactor,
    Medbay,
    Engine,
    Communications,
}

impl RoomKind {
    pub fn of(name: &str) -> Option<Self> {
        let name = name.to_lowercase().replace(' ', "");
        Self::VARIANTS
            .iter()
            .copied()
            .find(|kind| kind.words().iter().any(|word| name.contains(word)))
    }

    fn words(self) -> &'static [&'static str] {
        match self {
            Self::Cafeteria => &["cafe", "kitchen", "dining", "canteen"],
            Self::Weapons => &["weapon", "armory", "armoury"],
            Self::Shields => &["shield"],
            Self::Navigation => &["nav", "cockpit", "bridge"],
            Self::Oxygen => &["o2", "oxygen", "greenhouse"],
            Self::Admin => &["admin", "office"],
            Self::Storage => &["storage", "cargo", "warehouse"],
            Self::Electrical => &["electric", "power"],
            Self::Security => &["security"],
            Self::Reactor => &["reactor"],
            Self::Medbay => &["medbay", "medical", "infirmary", "sickbay"],
            Self::Engine => &["engine"],
            Self::Communications => &["communication", "comms", "radio"],
        }
    }

    /// The floor's colour, for a room that has no colour of its own.
    pub fn floor_color(self) -> Color32 {
        hex(match self {
            Self::Cafeteria => 0xB0B0B0,
            Self::Weapons => 0x2B4C7E,
            Self::Shields => 0xD4C04A,
            Self::Navigation => 0x3A5F7D,
            Self::Oxygen => 0x6B9BD1,
            Self::Admin => 0xA89968,
            Self::Storage => 0xC17A3A,
            Self::Electrical => 0xE0C341,
            Self::Security => 0x7D7D7D,
            Self::Reactor => 0x5A9B8E,
            Self::Medbay => 0x4DBDBD,
            Self::Engine => 0xD17A3D,
            Self::Communications => 0x7BA3D0,
        })
    }
}
