//! The zones that take a fixed time to cross.

use std::sync::Arc;

use crate::geom::{Bounds, Point, ring_contains};
use crate::map::Level;
use crate::params::Params;
use crate::sim::Decontaminating;

/// The bounding box of each of a map's decontamination zones, in the map's order.
#[derive(Clone)]
pub(in crate::sim) struct DecontaminationZones(Arc<[Bounds]>);

impl DecontaminationZones {
    pub fn of(level: &Level) -> Self {
        let zones = level.map.decontamination.iter();
        Self(
            zones
                .map(|zone| Bounds::of(zone.outline.iter().copied()))
                .collect(),
        )
    }

    /// The position in the map's list of the first zone that holds `p`.
    pub fn zone_at(&self, level: &Level, p: Point) -> Option<usize> {
        debug_assert_eq!(
            self.0.len(),
            level.map.decontamination.len(),
            "the zones are this level's"
        );
        let mut zones = self.0.iter().zip(&level.map.decontamination);
        zones.position(|(bounds, zone)| bounds.contains(p) && ring_contains(&zone.outline, p))
    }

    /// The speed at which crossing the zone's longer side takes the decontamination time.
    pub fn speed_limit(&self, stay: Decontaminating, rules: &Params) -> f64 {
        let size = self.0[stay.zone].size();
        size.x.max(size.y) / rules.ship.decontamination_time
    }
}
