//! What painting a frame gives.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::time::Duration;

use egui::{Rect, Shape};

use super::free_space::FreeSpace;
use super::{Figures, View};
use crate::geom::Point;
use crate::sim::{PlayerId, Tick};

/// Something drawn that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClickTarget {
    /// The button with which `player` reports the body of `victim`.
    Report {
        player: PlayerId,
        victim: PlayerId,
    },
    /// A row of the player list.
    Listed(PlayerId),
    Minimap(View),
    /// A body, or the card that tells of its kill.
    Kill {
        victim: PlayerId,
        tick: Tick,
        place: Point,
        is_card: bool,
    },
    /// A line of the story on the end screen.
    Moment {
        tick: Tick,
        place: Option<Point>,
    },
}

/// One painted frame: the shapes of the world and the HUD, and what can be clicked.
#[derive(Default)]
pub struct Picture {
    /// The ship and all on it, from the bottom layer up.
    pub world: Vec<Shape>,
    /// The index in `world` at which to insert shapes that are to lie on the floor.
    pub floor: usize,
    /// What goes over the world and over any tool's marks.
    pub hud: Vec<Shape>,
    pub targets: Vec<(Rect, ClickTarget)>,
    /// What the HUD covers.
    pub space: FreeSpace,
    /// What the mark under the pointer means.
    pub hint: Option<String>,
    pub figures: Figures,
    pub particles: usize,
    /// The time spent on vision polygons.
    pub vision_time: Duration,
}
