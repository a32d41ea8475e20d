//! Converts between a game's own places and ours, and guesses better units where its players are off the floor.

use super::message::{LineError, Place};
use crate::geom::{Point, pt};
use crate::map::Level;

/// The lengths in one unit that games commonly use.
const COMMON_SCALES: [f64; 16] = [
    32.0, 16.0, 64.0, 1.0, 100.0, 8.0, 10.0, 20.0, 24.0, 40.0, 48.0, 50.0, 128.0, 256.0, 2.0, 4.0,
];

/// How a game measures.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Units {
    /// How many of the game's units make one map unit.
    pub scale: f64,
    /// Whether its y grows upward, where ours grows downward.
    pub y_up: bool,
}

impl Default for Units {
    fn default() -> Self {
        Self {
            scale: 1.0,
            y_up: false,
        }
    }
}

impl Units {
    /// The scales that a game may have.
    pub const SCALES: std::ops::RangeInclusive<f64> = 1e-6..=1e6;

    fn y_factor(self) -> f64 {
        if self.y_up { -1.0 } else { 1.0 }
    }

    /// Where a place of the game is on our map.
    pub(super) fn to_map(self, [x, y]: Place) -> Result<Point, LineError> {
        let point = pt(x, y * self.y_factor()) / self.scale;
        if point.limited() == point {
            Ok(point)
        } else {
            Err(LineError::FarPlace(x, y))
        }
    }

    /// What the game calls a point of our map.
    pub fn to_game(self, point: Point) -> Place {
        let place = (pt(point.x, point.y * self.y_factor()) * self.scale).rounded(1e6);
        [place.x, place.y]
    }

    /// The share of `places` that these units put on the floor.
    pub(super) fn share_on_floor(self, places: &[Place], level: &Level) -> f64 {
        let is_on_floor = |&&place: &&Place| {
            self.to_map(place)
                .is_ok_and(|at| level.area_at(at).is_some())
        };
        places.iter().filter(is_on_floor).count() as f64 / places.len().max(1) as f64
    }

    /// Common units that put nearly all of `places` on the floor, if there are any.
    pub(super) fn guess_from(self, places: &[Place], level: &Level) -> Option<Self> {
        // Too large a scale shrinks all places into one room, so of equal fits the smallest scale wins.
        // Of those `max_by` takes the last, which has the game's own direction of y.
        let scales = COMMON_SCALES.into_iter().chain([self.scale]);
        let candidates =
            scales.flat_map(|scale| [!self.y_up, self.y_up].map(|y_up| Self { scale, y_up }));
        let fits = candidates.map(|units| (units, units.share_on_floor(places, level)));
        let best = fits.max_by(|(a, a_share), (b, b_share)| {
            a_share.total_cmp(b_share).then(b.scale.total_cmp(&a.scale))
        });
        best.filter(|&(_, share)| share >= 0.9)
            .map(|(units, _)| units)
    }
}
