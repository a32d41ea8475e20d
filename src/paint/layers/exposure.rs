//! How exposed each spot of the floor is. Sight is mutual, so the floor that can see a spot is the floor that it sees.

use std::f64::consts::PI;

use crate::geom::{DoorSet, Point, pt};
use crate::map::Level;
use crate::paint::field::ScalarField;
use crate::paint::level_shapes::{Fitting, LevelShapes};
use crate::paint::{Pen, color};
use crate::sim::camera_sees;

const CELLS_ACROSS: f64 = 150.0;

/// A camera counts as this share of a full circle of onlookers.
const CAMERA_WEIGHT: f64 = 0.35;

/// The steps from a cell to itself and to the eight around it, the nearest first.
const NEIGHBOURS: [Point; 9] = [
    pt(0.0, 0.0),
    pt(1.0, 0.0),
    pt(-1.0, 0.0),
    pt(0.0, 1.0),
    pt(0.0, -1.0),
    pt(1.0, 1.0),
    pt(-1.0, 1.0),
    pt(1.0, -1.0),
    pt(-1.0, -1.0),
];

/// How exposed a spot is: from 0, seen from nowhere, to 1, seen from a full circle of `radius`.
pub fn exposure(level: &Level, at: Point, radius: f64) -> Option<f64> {
    let floor =
        level.sight.vision(at, radius, &DoorSet::NONE).ok()?.area() / (PI * radius * radius);
    let cameras = (0..level.map.cameras.len())
        .filter(|&camera| camera_sees(level, camera, at, &DoorSet::NONE));
    Some((floor + CAMERA_WEIGHT * cameras.count() as f64).min(1.0))
}

/// The exposure of the whole floor.
pub fn sample_level(level: &Level, radius: f64) -> ScalarField {
    let bounds = level.bounds.grown(1.0);
    let cell = bounds.size().x.max(bounds.size().y) / CELLS_ACROSS;
    let size = <[f64; 2]>::from(bounds.size() / cell).map(|side| side as usize + 1);
    let values = (0..size[0] * size[1]).map(|index| {
        let middle = bounds.min
            + pt(
                (index % size[0]) as f64 + 0.5,
                (index / size[0]) as f64 + 0.5,
            ) * cell;
        // A cell in a wall borrows from the floor beside it, so that filtering does not darken the floor's edge.
        let value = NEIGHBOURS
            .into_iter()
            .find_map(|step| exposure(level, middle + step * cell, radius));
        (value.unwrap_or(0.0) * 255.0) as u8
    });
    ScalarField::new(bounds.min, cell, size, values.collect())
}

pub fn draw(pen: &mut Pen, level_shapes: &LevelShapes, field: &ScalarField) {
    let texture = pen.textures.put(
        pen.ctx,
        ("heat", 0),
        field.image(|value| color::heat(f64::from(value) / 255.0)),
    );
    pen.fill_from(
        &level_shapes.open.triangles,
        texture,
        field.span,
        color::white(0.85),
    );
    for Fitting { patch, .. } in level_shapes
        .fittings
        .iter()
        .filter(|fitting| fitting.wall.blocks.sight())
    {
        pen.fill(&patch.triangles, patch.color);
    }
}
