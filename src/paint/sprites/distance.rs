//! Signed distances to shapes, which are negative inside.

use egui::{Pos2, Vec2};

/// The steps from a cell to those before it in reading order, up to a knight's move away. With these,
/// a chamfer distance is within 3% of the true one (Borgefors, 1986).
const STEPS_BACK: [[isize; 2]; 8] = [
    [-1, 0],
    [-1, -1],
    [0, -1],
    [1, -1],
    [-2, -1],
    [2, -1],
    [-1, -2],
    [1, -2],
];

/// A vector's length, without the care for overflow that makes [`Vec2::length`] slow.
pub fn length(v: Vec2) -> f32 {
    v.length_sq().sqrt()
}

/// Rises from 0 to 1 as `share` does, with no corner at either end.
pub fn smooth_step(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The union of two shapes, with the corners where they meet rounded over `width`.
pub fn smooth_min(a: f32, b: f32, width: f32) -> f32 {
    let near = (width - (a - b).abs()).max(0.0) / width;
    a.min(b) - near * near * width / 4.0
}

/// About the signed distance to an ellipse.
pub fn ellipse(p: Vec2, centre: Vec2, radii: Vec2) -> f32 {
    let unit = (p - centre) / radii;
    let slope = length(unit / radii);
    if slope > 1e-6 {
        length(unit) * (length(unit) - 1.0) / slope
    } else {
        -radii.min_elem()
    }
}

/// The distance to any shape, from the middle of each cell of a grid.
pub struct DistanceField {
    size: [usize; 2],
    distances: Vec<f32>,
}

impl DistanceField {
    /// `cover` is the share of each cell that the shape covers, row by row.
    pub fn new(size: [usize; 2], cover: &[f32]) -> Self {
        let outside = distances_to(size, cover.iter().copied());
        let inside = distances_to(size, cover.iter().map(|cover| 1.0 - cover));
        let signed = |(cell, &cover): (usize, &f32)| {
            if cover < 0.5 {
                outside[cell]
            } else {
                -inside[cell]
            }
        };
        Self {
            size,
            distances: cover.iter().enumerate().map(signed).collect(),
        }
    }

    /// The distance in cells from a place, which may be off the grid.
    pub fn at(&self, place: Pos2) -> f32 {
        let corner = Pos2::new(self.size[0] as f32, self.size[1] as f32);
        let on_grid = place.clamp(Pos2::ZERO, corner);
        let cells = nearest_cells(self.size, on_grid);
        let distance: f32 = cells
            .iter()
            .map(|&(cell, weight)| self.distances[cell] * weight)
            .sum();
        distance + length(place - on_grid)
    }
}

/// The four cells around a place, each by its index and with its weight in a bilinear blend.
pub fn nearest_cells([width, height]: [usize; 2], place: Pos2) -> [(usize, f32); 4] {
    let around = |at: f32, side: usize| {
        let at = (at - 0.5).clamp(0.0, (side - 1) as f32);
        let first = at as usize;
        let share = at - first as f32;
        [(first, 1.0 - share), ((first + 1).min(side - 1), share)]
    };
    let (columns, rows) = (around(place.x, width), around(place.y, height));
    std::array::from_fn(|corner| {
        let ((x, across), (y, down)) = (columns[corner % 2], rows[corner / 2]);
        (y * width + x, across * down)
    })
}

/// The chamfer distance from each cell to the edge of what is covered: one pass forward, and one back.
fn distances_to([width, height]: [usize; 2], cover: impl Iterator<Item = f32> + Clone) -> Vec<f32> {
    let mut distances: Vec<f32> = cover
        .clone()
        .map(|cover| {
            if cover >= 0.5 {
                0.5 - cover
            } else {
                (width + height) as f32
            }
        })
        .collect();
    let steps = STEPS_BACK.map(|[x, y]| (x, y, length(Vec2::new(x as f32, y as f32))));
    for _ in 0..2 {
        for cell in 0..distances.len() {
            for (across, down, step) in steps {
                let x = (cell % width).wrapping_add_signed(across);
                let y = (cell / width).wrapping_add_signed(down);
                if x < width && y < height {
                    distances[cell] = distances[cell].min(distances[y * width + x] + step);
                }
            }
        }
        // This turns the grid by half a turn, so the same steps serve the pass back.
        distances.reverse();
    }
    // Only beside the shape does a partly covered cell tell where the edge is. Elsewhere it is a faint shadow.
    for (distance, cover) in distances.iter_mut().zip(cover) {
        if *distance < 1.0 && cover > 0.0 {
            *distance = 0.5 - cover;
        }
    }
    distances
}

#[cfg(test)]
#[test]
fn the_field_of_a_disc_is_within_a_cell_of_its_true_distances() {
    let exact = |at: Pos2| at.distance(Pos2::new(30.0, 25.0)) - 12.0;
    let middle = |cell: usize| Pos2::new((cell % 60) as f32 + 0.5, (cell / 60) as f32 + 0.5);
    let cover =
        Vec::from_iter((0..60 * 50).map(|cell| (0.5 - exact(middle(cell))).clamp(0.0, 1.0)));
    let field = DistanceField::new([60, 50], &cover);
    for at in (0..60 * 50).map(middle) {
        assert!((field.at(at) - exact(at)).abs() < 0.8, "{at}");
    }
}
