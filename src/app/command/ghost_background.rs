//! The grounds that a ghost can be tried on.

use egui::Color32;

use serde::{Deserialize, Serialize};

use crate::paint::color;

/// What is behind the ghost in the Ghost lab, and in its GIF.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GhostBackground {
    Space,
    Cafeteria,
    Weapons,
    White,
    Checks,
}

impl GhostBackground {
    pub const ALL: [Self; 5] = [
        Self::Space,
        Self::Cafeteria,
        Self::Weapons,
        Self::White,
        Self::Checks,
    ];

    /// Pixels on a side of one square of [`Self::Checks`].
    pub const CHECK_SIDE: usize = 16;

    pub fn color(self, x: usize, y: usize) -> Color32 {
        match self {
            Self::Space => color::BACKGROUND,
            Self::Cafeteria => color::hex(0xB0B0B0),
            Self::Weapons => color::hex(0x2B4C7E),
            Self::White => Color32::WHITE,
            Self::Checks => {
                let is_dark = (x / Self::CHECK_SIDE + y / Self::CHECK_SIDE).is_multiple_of(2);
                Color32::from_gray(if is_dark { 110 } else { 170 })
            }
        }
    }
}
