//! What painting a frame gives.

use std::time::Duration;

use egui::{Rect, Shape};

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
    /// A line of the story on the end screen.
    Moment {
        tick: Tick,
        place: Option<Point>,
    },
}

#[derive(Default)]
pub struct Picture {
    /// The ship and all on it, from the bottom layer up.
    pub world: Vec<Shape>,
    /// The index in `world` at which to insert shapes that are to lie on the floor.
    pub floor: usize,
    /// What goes over the world and over any tool's marks.
    pub hud: Vec<Shape>,
    pub targets: Vec<(Rect, ClickTarget)>,
    pub figures: Figures,
    pub particles: usize,
    /// Spent on vision polygons.
    pub vision_time: Duration,
}
