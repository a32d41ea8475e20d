//! Finds floors that were meant to meet and do not, and corridors that lead nowhere.

use std::collections::BTreeSet;

use super::{AreaId, Level};
use crate::geom::{Point, Region, Segment, ring_edges};

/// Floors with a thinner gap than this between them look as if they touched. It is the hull's usual thickness.
pub(super) const NEAR: f64 = 0.5;
/// A step that is sure to leave a floor.
const MARGIN: f64 = 1e-3;
/// A shorter side is no way through, and a longer one is no end of a corridor.
const MIN_SIDE: f64 = 0.8;
const MAX_END: f64 = 3.0;
/// A corridor with more corners than this is a whole deck.
const MAX_CORNERS: usize = 64;

/// A gap between two floors that touch nowhere.
pub(super) struct NearTouch {
    pub own: AreaId,
    pub other: AreaId,
    /// A place in the gap.
    pub at: Point,
}

/// Where to look out from a side. Two sides that face each other over a way's width do so at an end of one of them.
fn lookouts(side: Segment) -> impl Iterator<Item = Point> {
    let step = side.direction() * MIN_SIDE;
    let ends = [side.a + step, side.b - step].into_iter();
    std::iter::once(side.middle()).chain(ends.filter(move |_| side.length() > 2.0 * MIN_SIDE))
}

impl Level {
    /// Looks out from the middle and near the ends of every side of every floor. Corridors come first, as theirs are the ends to move.
    pub(super) fn near_touches(&self) -> Vec<NearTouch> {
        let mut found = Vec::new();
        let mut touching = BTreeSet::new();
        let pair = |a: AreaId, b: AreaId| (a.min(b), a.max(b));
        for (own, floor) in AreaId::each(&self.floors)
            .collect::<Vec<_>>()
            .into_iter()
            .rev()
        {
            let sides = floor.rings.iter().flat_map(|ring| ring_edges(ring));
            for (side, from) in sides.flat_map(|side| lookouts(side).map(move |from| (side, from)))
            {
                let out = |distance: f64| from - side.direction().perp() * distance;
                let reach = if !floor.is_room && side.length() <= MAX_END {
                    NEAR + MARGIN
                } else {
                    NEAR - MARGIN
                };
                match [MARGIN, reach].map(|distance| self.area_at(out(distance))) {
                    [Some(other), _] => _ = touching.insert(pair(own, other)),
                    [None, Some(other)] if other != own && side.length() >= MIN_SIDE => {
                        found.push(NearTouch {
                            own,
                            other,
                            at: out(MARGIN),
                        })
                    }
                    [None, _] => {}
                }
            }
        }
        found.retain(|gap| touching.insert(pair(gap.own, gap.other)));
        found
    }

    /// The corridors that meet only one other floor, and hold nothing to go there for.
    pub(super) fn dead_ends(&self) -> Vec<AreaId> {
        let map = &self.map;
        let things = map
            .consoles
            .iter()
            .map(|console| console.at)
            .chain(map.vents.iter().map(|vent| vent.at))
            .chain(map.button);
        let in_use: BTreeSet<AreaId> = things.filter_map(|at| self.nearest_area(at)).collect();
        let middles = self.play_area.middles.iter().map(|middle| middle.area);
        let is_dead_end = |area: &AreaId| {
            let floor = &self.floors[area.index()];
            let corners: usize = floor.rings.iter().map(Vec::len).sum();
            if floor.is_room
                || in_use.contains(area)
                || corners > MAX_CORNERS
                || map.corridors[area.index() - map.rooms.len()].backdrop
            {
                return false;
            }
            // Each way in is a separate piece of what its rim shares with other floors.
            let rim = floor.region.inset(-MARGIN, 1.0).minus(&floor.region);
            let neighbours = self
                .floors_near(floor.bounds.grown(MARGIN))
                .filter(|other| !std::ptr::eq(*other, floor));
            let others = Region::combine(neighbours.map(|other| &other.region), []);
            let ways_in = rim.intersection(&others);
            ways_in.parts().count() == 1 && ways_in.area() < rim.area() / 2.0
        };
        middles.filter(is_dead_end).collect()
    }
}
