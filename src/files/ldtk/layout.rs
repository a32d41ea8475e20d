//! Lays the levels of all worlds out on one plane.

use std::collections::BTreeMap;

use super::model::{LdtkLevel, LdtkWorld, WorldLayout};
use crate::geom::{Bounds, BoxIndex, Point, pt};

/// The gap between levels that were moved aside and the rest, in cells.
const GAP: f64 = 8.0;

/// Levels that overlap by less than this many pixels only touch.
const TOUCHING: f64 = 0.5;

/// With more worlds and depths than this, the rest are moved aside without a look at what they overlap.
const MAX_LEVELS_COMPARED: usize = 64;

/// A level, and its rectangle on the plane in pixels.
pub struct PlacedLevel {
    pub level: LdtkLevel,
    pub place: Bounds,
}

/// All of a project's levels on one plane.
pub struct LaidOut {
    pub levels: Vec<PlacedLevel>,
    /// How many are not where their world has them.
    pub moved: usize,
}

/// Places every level. One keeps its place unless another world or depth is there already; then its
/// whole storey moves to the right.
pub fn lay_out(worlds: Vec<LdtkWorld>, cell: f64) -> LaidOut {
    let mut laid = LaidOut {
        levels: Vec::new(),
        moved: 0,
    };
    let mut right_edge = f64::MIN;
    for (index, mut storey) in worlds.into_iter().flat_map(storeys).enumerate() {
        let overlaps = || {
            let taken = BoxIndex::new(laid.levels.iter().map(|placed| placed.place));
            storey
                .iter()
                .any(|placed| !taken.overlapping(placed.place.grown(-TOUCHING)).is_empty())
        };
        if index >= MAX_LEVELS_COMPARED || overlaps() {
            let left_edge = storey
                .iter()
                .map(|placed| placed.place.min.x)
                .fold(f64::MAX, f64::min);
            let by = pt(((right_edge - left_edge) / cell + GAP).ceil() * cell, 0.0);
            for PlacedLevel { place, .. } in &mut storey {
                *place = Bounds {
                    min: place.min + by,
                    max: place.max + by,
                };
            }
            laid.moved += storey.len();
        }
        right_edge = storey
            .iter()
            .map(|placed| placed.place.max.x)
            .fold(right_edge, f64::max);
        laid.levels.extend(storey);
    }
    laid
}

/// A world's levels by their depth, the ground first.
fn storeys(world: LdtkWorld) -> impl Iterator<Item = Vec<PlacedLevel>> {
    let mut storeys: BTreeMap<(u32, i32), Vec<PlacedLevel>> = BTreeMap::new();
    let mut end_of_line = Point::ZERO;
    for level in world.levels {
        let size = pt(level.px_wid, level.px_hei);
        let min = match world.world_layout {
            Some(WorldLayout::LinearHorizontal) => pt(end_of_line.x, 0.0),
            Some(WorldLayout::LinearVertical) => pt(0.0, end_of_line.y),
            Some(WorldLayout::Free | WorldLayout::GridVania) | None => {
                pt(level.world_x, level.world_y)
            }
        };
        end_of_line = end_of_line + size;
        let depth = (level.world_depth.unsigned_abs(), level.world_depth);
        storeys.entry(depth).or_default().push(PlacedLevel {
            level,
            place: Bounds {
                min,
                max: min + size,
            },
        });
    }
    storeys.into_values()
}
