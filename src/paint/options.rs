//! What the viewer chose to see.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::sprites::art::Art;
use crate::geom::Point;
use crate::sim::PlayerId;

/// Whose view the canvas shows: the spectator's or one player's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Viewpoint {
    #[default]
    Spectator,
    Player(PlayerId),
}

/// A debug overlay on the canvas.
///
/// Each is drawn in full for the selected player and faintly for the others, or in a player's own view for that player alone.
/// The names are public, as `render --overlay` takes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Overlay {
    /// The outline of exact vision
    Vision,
    /// The rays of the sampled fan
    Rays,
    /// Where those rays meet walls
    Hits,
    /// The vision radius, dashed
    Radius,
    /// A bubble with the goal and why it won
    Reasoning,
    /// How much each player is suspected
    Suspicion,
    /// Planned routes
    Paths,
    /// Shadow quads and corner fans
    Shadows,
    /// Every link between vents
    Vents,
    /// Where the selected player last saw the others
    Memory,
    /// Whom the game says that players see, against exact sight
    Sightings,
}

impl Overlay {
    pub fn title(self) -> &'static str {
        match self {
            Self::Vision => "Vision cones",
            Self::Rays => "Vision rays",
            Self::Hits => "Wall hits",
            Self::Radius => "Vision radius",
            Self::Reasoning => "AI reasoning",
            Self::Suspicion => "Suspicion levels",
            Self::Paths => "Pathfinding",
            Self::Shadows => "Shadow quads",
            Self::Vents => "Vent network",
            Self::Memory => "Last seen",
            Self::Sightings => "Their sight against ours",
        }
    }
}

/// A set of overlays, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overlays(u16);

impl Overlays {
    /// The overlays that the V key switches together, which are all that are declared before
    /// [`Overlay::Shadows`].
    pub const DEBUG: Self = Self((1 << Overlay::Shadows as u16) - 1);

    pub fn has(self, overlay: Overlay) -> bool {
        self.0 >> overlay as u16 & 1 == 1
    }

    pub fn toggle(&mut self, overlay: Overlay) {
        self.0 ^= 1 << overlay as u16;
    }

    pub fn iter(self) -> impl Iterator<Item = Overlay> {
        Overlay::VARIANTS
            .iter()
            .copied()
            .filter(move |&overlay| self.has(overlay))
    }
}

impl FromIterator<Overlay> for Overlays {
    fn from_iter<I: IntoIterator<Item = Overlay>>(overlays: I) -> Self {
        Self(
            overlays
                .into_iter()
                .fold(0, |bits, overlay| bits | 1 << overlay as u16),
        )
    }
}

/// What a heat map on the floor shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Heat {
    /// Where the selected player saw those whom it suspects
    Suspicion,
    /// Where the living have spent their time
    Traffic,
    /// Where players were killed
    Kills,
    /// How much floor can see each spot, cameras included
    Exposure,
}

impl Heat {
    pub fn title(self) -> &'static str {
        match self {
            Self::Suspicion => "Suspicion by place",
            Self::Traffic => "Traffic",
            Self::Kills => "Kills",
            Self::Exposure => "Exposure",
        }
    }
}

/// The viewer's choices of what to draw: the viewpoint, the overlays, the fog and the like.
#[derive(Clone, Debug, PartialEq)]
pub struct PaintOptions {
    pub viewpoint: Viewpoint,
    pub overlays: Overlays,
    pub heat: Option<Heat>,
    pub fog: bool,
    /// Whether the spectator is told the roles. A player's view shows those that the player knows.
    pub reveal_roles: bool,
    pub reduced_motion: bool,
    /// Whether each player has a symbol, for those who cannot tell the colours apart.
    pub symbols: bool,
    /// The map is being edited or studied, so nothing may cover, darken or shake it.
    pub plain: bool,
    /// Leaves out the cards of kills and meetings, while a look is being judged under them.
    pub hides_cards: bool,
    /// The picture is too small for the names of players and rooms.
    pub hides_names: bool,
    pub selected: Option<PlayerId>,
    /// The player who is played from the keyboard. The window then has controls of its own for meetings.
    pub keyboard_player: Option<PlayerId>,
    /// The player whom the pointer is on, here or in a panel.
    pub highlighted: Option<PlayerId>,
    /// Where the pointer is, if it is over the canvas.
    pub pointer: Option<Point>,
    /// How far the player list is scrolled, in points.
    pub list_scroll: f32,
    /// The character that ghosts are made from, in place of their suits.
    pub art: Option<Arc<Art>>,
}

impl PaintOptions {
    /// A new window has the first player selected, so that its panels have something to show.
    pub fn at_start() -> Self {
        Self {
            selected: Some(PlayerId(0)),
            ..Self::default()
        }
    }
}

impl Default for PaintOptions {
    fn default() -> Self {
        Self {
            viewpoint: Viewpoint::Spectator,
            overlays: Overlays::default(),
            heat: None,
            fog: true,
            reveal_roles: true,
            reduced_motion: false,
            symbols: false,
            plain: false,
            hides_cards: false,
            hides_names: false,
            selected: None,
            keyboard_player: None,
            highlighted: None,
            pointer: None,
            list_scroll: 0.0,
            art: None,
        }
    }
}
