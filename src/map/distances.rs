//! Quick estimates of walking distance, for agents who weigh many goals and alibis at a time.
//!
//! A grid of square cells covers the map. A *sample* is a place to stand near a cell's centre, and
//! the distance between two points is taken to be that between their cells' samples.

use std::sync::OnceLock;

use super::PlayArea;
use crate::geom::{Bounds, PathEndpoint, Point, Router, pt};

/// About this many cells cover a large map, so that the table stays small.
const MAX_CELLS: f64 = 2_000.0;
const MIN_CELL_SIZE: f64 = 1.5;

/// A cell has a sample of its own if there is a place to stand this many cells from its centre,
/// which is half its diagonal.
const SAMPLE_REACH: f64 = 0.71;

/// How many cells an estimate may be off by.
const MARGIN: f64 = 1.5;

/// Distances between samples, with every door open.
pub struct DistanceTable {
    origin: Point,
    /// The length of a cell's side.
    cell: f64,
    columns: usize,
    last_row: usize,
    /// The index of each cell's nearest sample.
    nearest: Vec<u32>,
    samples: Vec<PathEndpoint>,
    /// From each sample to all. Filled on first use; a row depends on the map alone.
    rows: Vec<OnceLock<Vec<f32>>>,
}

impl DistanceTable {
    pub(super) fn new(bounds: Bounds, play_area: &PlayArea, router: &Router) -> Self {
        let size = bounds.size();
        let cell = (size.x * size.y / MAX_CELLS)
            .sqrt()
            .max(size.x.max(size.y) / MAX_CELLS)
            .max(MIN_CELL_SIZE);
        let origin = bounds.min;
        let columns = (size.x / cell) as usize + 1;
        let cells = columns * ((size.y / cell) as usize + 1);
        let centre = |index: usize| {
            origin
                + pt(
                    (index % columns) as f64 + 0.5,
                    (index / columns) as f64 + 0.5,
                ) * cell
        };
        let stands: Vec<Point> = (0..cells)
            .map(|index| play_area.nearest_in_play(router, centre(index)))
            .collect();

        let mut samples = Vec::new();
        let mut sample_points = Vec::new();
        for (index, &stand) in stands.iter().enumerate() {
            if (samples.is_empty() || stand.within(cell * SAMPLE_REACH, centre(index)))
                && let Some(endpoint) = router.endpoint(stand)
            {
                samples.push(endpoint);
                sample_points.push(stand);
            }
        }
        let nearest = stands
            .iter()
            .map(|&stand| nearest_index(&sample_points, stand))
            .collect();
        let rows = samples.iter().map(|_| OnceLock::new()).collect();
        Self {
            origin,
            cell,
            columns,
            last_row: cells / columns - 1,
            nearest,
            samples,
            rows,
        }
    }

    fn sample_at(&self, p: Point) -> usize {
        let cell = (p - self.origin) / self.cell;
        let row = (cell.y as u32 as usize).min(self.last_row);
        let column = (cell.x as u32 as usize).min(self.columns - 1);
        self.nearest[row * self.columns + column] as usize
    }

    /// `router` is the one that the table was made with.
    pub(super) fn estimate(&self, router: &Router, from: Point, to: Point) -> f64 {
        let start = self.sample_at(from);
        let Some(row) = self.rows.get(start) else {
            return from.distance(to);
        };
        let row = row.get_or_init(|| router.distances(&self.samples[start], self.samples.iter()));
        f64::from(row[self.sample_at(to)]).max(from.distance(to))
    }

    /// How far an estimate may be from the true distance.
    pub fn margin(&self) -> f64 {
        self.cell * MARGIN
    }
}

/// The first of the nearest; 0 if there are none.
fn nearest_index(points: &[Point], to: Point) -> u32 {
    // The bits of a float that is not negative order as it does.
    let squared_distances = points
        .iter()
        .map(|&point| (point - to).dot(point - to).to_bits());
    squared_distances
        .zip(0..)
        .min()
        .map_or(0, |(_, index)| index)
}
