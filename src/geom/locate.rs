//! Finds the few triangles that may hold a point.

use super::{Bounds, Point, pt, ring_edges};

/// A uniform grid that lists, for each cell, the triangles that touch it.
pub(super) struct Locator {
    origin: Point,
    cells_per_unit: f64,
    columns: usize,
    rows: usize,
    /// Cell `i` owns `triangles[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    triangles: Vec<u32>,
}

/// Covers the rounding between a point's float position and its exact one.
const SLACK: f64 = 1e-6;

/// The grid has about this many cells for each triangle, within the two limits below.
const CELLS_PER_TRIANGLE: usize = 8;
const MAX_CELLS: usize = 1 << 16;
const MAX_CELLS_PER_SIDE: f64 = 512.0;

impl Locator {
    pub fn new(triangles: &[[Point; 3]]) -> Self {
        let bounds = Bounds::of(triangles.iter().flatten().copied());
        let size = bounds.size() + pt(SLACK, SLACK);
        let wanted = (triangles.len() * CELLS_PER_TRIANGLE).clamp(1, MAX_CELLS) as f64;
        let cells_per_unit = (wanted / (size.x * size.y))
            .sqrt()
            .min(MAX_CELLS_PER_SIDE / size.x.max(size.y));
        let count = |length: f64| (length * cells_per_unit) as usize + 1;
        let columns = count(size.x);
        let rows = count(size.y);
        let starts = vec![0; columns * rows + 1];
        let mut locator = Self {
            origin: bounds.min,
            cells_per_unit,
            columns,
            rows,
            starts,
            triangles: Vec::new(),
        };

        let spans: Vec<(u32, std::ops::Range<u32>)> = (0..)
            .zip(triangles)
            .flat_map(|(index, corners)| locator.spans(corners).map(move |span| (index, span)))
            .collect();
        // A counting sort: count each cell's triangles, sum the counts up to where each list ends, and
        // fill the lists from the back, which leaves `starts` at their starts.
        for cell in spans.iter().flat_map(|(_, span)| span.clone()) {
            locator.starts[cell as usize] += 1;
        }
        let mut total = 0;
        for start in &mut locator.starts {
            total += *start;
            *start = total;
        }
        locator.triangles = vec![0; total as usize];
        for (index, span) in spans {
            for cell in span {
                let start = &mut locator.starts[cell as usize];
                *start -= 1;
                locator.triangles[*start as usize] = index;
            }
        }
        locator
    }

    /// The cells that a triangle touches, row by row.
    fn spans<'a>(
        &'a self,
        corners: &'a [Point; 3],
    ) -> impl Iterator<Item = std::ops::Range<u32>> + 'a {
        let bounds = Bounds::of(*corners).grown(SLACK);
        (self.row(bounds.min.y)..=self.row(bounds.max.y)).map(move |row| {
            let top = self.origin.y + row as f64 / self.cells_per_unit - SLACK;
            let bottom = top + 1.0 / self.cells_per_unit + 2.0 * SLACK;
            let mut left = f64::MAX;
            let mut right = f64::MIN;
            for edge in ring_edges(corners)
                .filter(|e| e.a.y.max(e.b.y) >= top && e.a.y.min(e.b.y) <= bottom)
            {
                for end in [edge.a, edge.b] {
                    let rise = end.y.clamp(top, bottom) - end.y;
                    let slide = if rise == 0.0 {
                        0.0
                    } else {
                        rise * (edge.b.x - edge.a.x) / (edge.b.y - edge.a.y)
                    };
                    left = left.min(end.x + slide);
                    right = right.max(end.x + slide);
                }
            }
            let cell = |x: f64| (row * self.columns + self.column(x)) as u32;
            cell(left - SLACK)..cell(right + SLACK) + 1
        })
    }

    fn column(&self, x: f64) -> usize {
        (((x - self.origin.x) * self.cells_per_unit) as u32 as usize).min(self.columns - 1)
    }

    fn row(&self, y: f64) -> usize {
        (((y - self.origin.y) * self.cells_per_unit) as u32 as usize).min(self.rows - 1)
    }

    /// Every triangle that may contain `p`.
    pub fn candidates(&self, p: Point) -> &[u32] {
        let cell = self.row(p.y) * self.columns + self.column(p.x);
        &self.triangles[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }
}
