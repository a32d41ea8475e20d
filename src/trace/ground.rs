//! The empty ground under a game that has no map.

use std::sync::Arc;

use crate::geom::{Bounds, Point};
use crate::map::{Area, Level, Map, MapError};

/// The least room between a player and the ground's edge, in units.
const MIN_MARGIN: f64 = 6.0;

/// A level with no floor at all, for the time before anyone has a place.
pub(super) fn nothing() -> Result<Arc<Level>, MapError> {
    Level::compile(Map::default()).map(Arc::new)
}

/// A larger ground, if one of `places` is near the edge of `ground` or past it.
pub(super) fn grown_for(
    ground: &Level,
    places: impl Iterator<Item = Point> + Clone,
) -> Option<Arc<Level>> {
    let inner = ground.has_floor().then(|| ground.bounds.grown(-MIN_MARGIN));
    let is_inside = |at: Point| inner.is_some_and(|inner| inner.contains(at));
    if places.clone().all(is_inside) {
        return None;
    }
    let used = Bounds::of(places.chain(inner.into_iter().flat_map(Bounds::corners)));
    // Growing by a share of its size keeps the number of new levels small, however far players walk.
    let spare = MIN_MARGIN.max(used.size().x.max(used.size().y) / 4.0);
    let corners = used.grown(MIN_MARGIN + spare).corners();
    let area = Area {
        id: "ground".to_owned(),
        name: "the open".to_owned(),
        color: None,
        backdrop: true,
        outline: corners.map(|corner| corner.rounded(1.0).limited()).to_vec(),
        holes: Vec::new(),
    };
    let map = Map {
        name: "Empty ground".to_owned(),
        corridors: vec![area],
        ..Map::default()
    };
    let level = Level::compile(map).ok()?;
    (level.bounds != ground.bounds).then(|| Arc::new(level))
}
