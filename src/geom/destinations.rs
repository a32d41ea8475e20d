//! Speeds up the search for paths to the places that are walked to again and again.

use std::sync::OnceLock;

use super::router::{Destination, ExpectedPlace, PathEndpoint};
use super::{Point, Router};

/// A destination keeps a number for each corner, so a larger graph has none.
const MAX_CORNERS: usize = 4_000;
const MAX_DESTINATIONS: usize = 1_000;

/// Far more than adding up a path's legs in another order can change its length.
const LENGTH_SLACK: f64 = 1e-6;

impl Destination {
    /// Says of a corner, and of the length of a way there from `start`, whether that is part of a shortest path.
    /// A search that skips all other corners finds the very same path.
    pub fn shortest_ways(&self, start: &PathEndpoint) -> impl Fn(u32, f64) -> bool {
        let lengths = start
            .links
            .iter()
            .map(|link| link.length + self.remaining[link.corner as usize]);
        let shortest = lengths.fold(f64::INFINITY, f64::min) + LENGTH_SLACK;
        move |corner, cost| cost + self.remaining[corner as usize] <= shortest
    }
}

fn key(p: Point) -> [u64; 2] {
    [p.x.to_bits(), p.y.to_bits()]
}

impl Router {
    /// Names the places that many paths will lead to. It changes no result.
    pub fn expect_paths_to(&mut self, places: impl Iterator<Item = Point>) {
        if self.corners.len() <= MAX_CORNERS {
            let mut keys: Vec<[u64; 2]> = places.take(MAX_DESTINATIONS).map(key).collect();
            keys.sort_unstable();
            self.expected = keys
                .into_iter()
                .map(|key| ExpectedPlace {
                    key,
                    destination: OnceLock::new(),
                })
                .collect();
        }
    }

    pub(super) fn destination(&self, at: Point) -> Option<&Destination> {
        let index = self
            .expected
            .binary_search_by_key(&key(at), |place| place.key)
            .ok()?;
        let destination = self.expected[index].destination.get_or_init(|| {
            let endpoint = self.endpoint(at)?;
            Some(Destination {
                remaining: self.distances_to_corners(&endpoint),
                endpoint,
            })
        });
        destination.as_ref()
    }
}
