//! Quick estimates of walking distance, for agents who weigh many goals and alibis at a time.
//!
//! A grid of square cells covers the map. A *sample* is a place to stand near a cell's centre, and
//! the distance between two points is taken to be that between their cells' samples.
//!
//! On a large map, a search of the whole map from every cell that a player enters would take minutes. There, the
//! distance to a *landmark*, such as a console, is read from its own row, and other rows are searched only as far as they are asked.

use std::collections::BTreeSet;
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

/// How far the searches from one sample go, in units of walking.
const SEARCH_LIMITS: [f64; 5] = [12.0, 40.0, 90.0, 200.0, f64::INFINITY];

/// If the stops lie in more cells than this, only the consoles count as landmarks.
const MAX_LANDMARKS: usize = 128;

/// Distances between samples, with every door open.
pub struct DistanceTable {
    origin: Point,
    /// The length of a cell's side.
    cell: f64,
    columns: usize,
    last_row: usize,
    /// The index of each cell's nearest sample.
    nearest: Vec<u32>,
    /// Those of the consoles come first, and then those of the other stops, so that most questions read one short stretch of a row.
    samples: Vec<PathEndpoint>,
    /// How many of the first samples are those of landmarks.
    landmarks: usize,
    /// The distances from each sample to all others, for each of the [`SEARCH_LIMITS`]. A row is
    /// filled on first use, and depends on the map alone.
    rows: Vec<[OnceLock<Box<[f32]>>; SEARCH_LIMITS.len()]>,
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
        let rows = samples.iter().map(|_| Default::default()).collect();
        let mut table = Self {
            landmarks: 0,
            origin,
            cell,
            columns,
            last_row: cells / columns - 1,
            nearest,
            samples,
            rows,
        };
        table.put_stops_first(play_area);
        table
    }

    fn put_stops_first(&mut self, play_area: &PlayArea) {
        let own_samples = |places: &mut dyn Iterator<Item = Point>| -> BTreeSet<usize> {
            places.map(|at| self.sample_at(at)).collect()
        };
        let consoles = own_samples(&mut play_area.console_stands());
        let stops = own_samples(&mut play_area.stops());
        let mut samples: Vec<_> = self.samples.drain(..).enumerate().collect();
        samples.sort_by_key(|(old, _)| (!consoles.contains(old), !stops.contains(old)));
        let mut new_index = vec![0; samples.len().max(1)];
        for (new, (old, sample)) in (0..).zip(samples) {
            new_index[old] = new;
            self.samples.push(sample);
        }
        for index in &mut self.nearest {
            *index = new_index[*index as usize];
        }
        self.landmarks = if stops.len() <= MAX_LANDMARKS {
            stops.len()
        } else {
            consoles.len()
        };
    }

    fn sample_at(&self, p: Point) -> usize {
        let cell = (p - self.origin) / self.cell;
        let row = (cell.y as u32 as usize).min(self.last_row);
        let column = (cell.x as u32 as usize).min(self.columns - 1);
        self.nearest[row * self.columns + column] as usize
    }

    /// Estimates the walking distance between two points. `router` is the one that the table was
    /// made with.
    pub(super) fn estimate(&self, router: &Router, from: Point, to: Point) -> f64 {
        let straight = from.distance(to);
        if self.samples.is_empty() {
            return straight;
        }
        let [start, end] = [from, to].map(|at| self.sample_at(at));
        let look_up = |start: usize, end: usize, search: usize| {
            let row = self.rows[start][search].get_or_init(|| {
                router
                    .distances(
                        &self.samples[start],
                        self.samples.iter(),
                        SEARCH_LIMITS[search],
                    )
                    .into()
            });
            f64::from(row[end])
        };
        let whole_map = SEARCH_LIMITS.len() - 1;
        let walk = if router.is_small() {
            look_up(start, end, whole_map)
        } else if end < self.landmarks {
            look_up(end, start, whole_map)
        } else {
            (0..=whole_map)
                .filter(|&search| straight <= SEARCH_LIMITS[search])
                .map(|search| look_up(start, end, search))
                .find(|walk| walk.is_finite())
                .unwrap_or(f64::INFINITY)
        };
        walk.max(straight)
    }

    /// How far an estimate may be from the true distance.
    pub fn margin(&self) -> f64 {
        self.cell * MARGIN
    }
}

/// The index of the point nearest to `to`: the first if several are, and 0 if there are none.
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
