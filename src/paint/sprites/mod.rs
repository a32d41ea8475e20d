//! The figures: living, dead and ghost.

pub mod art;
pub mod crewmate;
mod distance;
mod figure;
pub mod ghost;
pub mod proportions;
mod tail;

pub use figure::Figure;
#[cfg(feature = "app")]
pub use {figure::Portrait, tail::Tail};

use egui::Pos2;
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;

use super::{Pen, Scene, color};
use crate::sim::{MAX_PLAYERS, PlayerId};

/// Tells players apart without colour.
pub fn symbol(player: PlayerId) -> MaterialIcon {
    const SYMBOLS: [MaterialIcon; MAX_PLAYERS] = [
        ICON_FAVORITE,
        ICON_WATER_DROP,
        ICON_PARK,
        ICON_STAR,
        ICON_LOCAL_FIRE_DEPARTMENT,
        ICON_BOLT,
        ICON_DARK_MODE,
        ICON_CLOUD,
        ICON_DIAMOND,
        ICON_PETS,
        ICON_ANCHOR,
        ICON_ADD,
        ICON_CLOSE,
        ICON_MUSIC_NOTE,
        ICON_HEXAGON,
    ];
    SYMBOLS[player.color_index()]
}

/// A disc of a player's colour, with its symbol if those are switched on.
pub fn badge(
    pen: &mut Pen,
    scene: &Scene,
    centre: Pos2,
    radius: f32,
    player: PlayerId,
    opacity: f64,
) {
    let suit = scene.suit(player);
    pen.add(egui::epaint::CircleShape {
        center: centre,
        radius,
        fill: color::fade(suit, opacity),
        stroke: (1.0, color::white(0.55 * opacity)).into(),
    });
    if scene.options.symbols {
        pen.icon(
            centre,
            symbol(player),
            radius * 1.6,
            color::fade(color::ink(suit), opacity),
        );
    }
}
