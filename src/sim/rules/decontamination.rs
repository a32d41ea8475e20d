//! Zones that take a fixed time to cross.

use std::sync::Arc;

use crate::geom::Bounds;
use crate::map::Level;

/// What is worked out once about a decontamination zone.
pub(in crate::sim) struct ZoneExtent {
    pub bounds: Bounds,
    /// Its longer side, which takes the decontamination time to cross.
    pub length: f64,
}

impl ZoneExtent {
    pub fn all(level: &Level) -> Arc<[Self]> {
        let boxes = level
            .map
            .decontamination
            .iter()
            .map(|zone| Bounds::of(zone.outline.iter().copied()));
        boxes
            .map(|bounds| Self {
                bounds,
                length: bounds.size().x.max(bounds.size().y),
            })
            .collect()
    }
}
