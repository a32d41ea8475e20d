//! Quick estimates of walking distance, for agents who weigh many goals and alibis at a time.

use std::sync::OnceLock;

use super::Level;
use crate::geom::{PathEndpoint, Point, pt};

/// About this many cells cover a large map, so that the table stays small.
const MOST_CELLS: f64 = 2_000.0;
const SMALLEST_CELL: f64 = 1.5;

/// One of the sample points between which distances are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Spot(u32);

/// Distances between sample points about a cell apart, with every door open.
pub struct DistanceTable {
    origin: Point,
    cell: f64,
    columns: usize,
    /// Each cell's nearest spot.
    nearest: Vec<Spot>,
    spots: Vec<PathEndpoint>,
    /// Filled on first use. A row depends on the map alone.
    rows: Vec<OnceLock<Vec<f32>>>,
}

impl DistanceTable {
    pub(super) fn new(level: &Level) -> Self {
        let size = level.bounds.size();
        let cell =
            (size.x * size.y / MOST_CELLS).sqrt().max(size.x.max(size.y) / MOST_CELLS).max(SMALLEST_CELL);
        let (origin, columns, rows) =
            (level.bounds.min, (size.x / cell) as usize + 1, (size.y / cell) as usize + 1);
        let centre =
            |index: usize| origin + pt((index % columns) as f64 + 0.5, (index / columns) as f64 + 0.5) * cell;
        let stands: Vec<Point> = (0..columns * rows)
            .map(|index| level.play_area.nearest_in_play(&level.router, centre(index)))
            .collect();

        let (mut spots, mut places) = (Vec::new(), Vec::new());
        for (index, &stand) in stands.iter().enumerate() {
            if (spots.is_empty() || stand.within(cell * 0.71, centre(index)))
                && let Some(endpoint) = level.router.endpoint(stand)
            {
                spots.push(endpoint);
                places.push(stand);
            }
        }
        let nearest = stands.iter().map(|&stand| {
            let distances = places.iter().map(|&place| (place - stand).dot(place - stand).to_bits());
            Spot(distances.zip(0..).min().map_or(0, |(_, spot)| spot))
        });
        let (nearest, rows) = (nearest.collect(), spots.iter().map(|_| OnceLock::new()).collect());
        Self { origin, cell, columns, nearest, spots, rows }
    }

    fn spot(&self, p: Point) -> Spot {
        let cell = (p - self.origin) / self.cell;
        let row = (cell.y as usize).min(self.nearest.len() / self.columns - 1);
        self.nearest[row * self.columns + (cell.x as usize).min(self.columns - 1)]
    }

    /// How far an estimate may be from the true distance.
    pub fn margin(&self) -> f64 {
        self.cell * 1.5
    }
}

impl Level {
    /// Roughly how far a player walks from one point to another. Cheapest when `from` repeats.
    pub fn walking_distance(&self, from: Point, to: Point) -> f64 {
        let travel = self.travel();
        let (Spot(start), Spot(end)) = (travel.spot(from), travel.spot(to));
        let Some(row) = travel.rows.get(start as usize) else { return from.distance(to) };
        let row =
            row.get_or_init(|| self.router.distances(&travel.spots[start as usize], travel.spots.iter()));
        f64::from(row[end as usize]).max(from.distance(to))
    }
}
