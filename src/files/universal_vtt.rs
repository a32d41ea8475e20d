//! Reads Universal VTT, which dungeon map makers write for virtual tabletops: walls, doors and one picture.

use std::path::Path;
use std::sync::Arc;

use base64::Engine as _;
use serde::Deserialize;

use super::labelled::{Art, Labels, Layer, Outline, Placement, Shape, Stamp};
use super::syntax::from_json;
use super::value_limit::limit_values;
use super::{FileError, LabelledMap, disk};
use crate::geom::{Bounds, Point, pt};

pub const EXTENSIONS: [&str; 3] = ["dd2vtt", "uvtt", "df2vtt"];
/// A square is five feet, and many doors are narrower. At two units to a square, a player passes them.
const UNITS_PER_SQUARE: f64 = 2.0;

/// The whole file. Places are in squares of the grid.
#[derive(Deserialize)]
#[serde(expecting = "a Universal VTT map")]
struct VttMap {
    resolution: Resolution,
    #[serde(default)]
    line_of_sight: Vec<Vec<Place>>,
    /// The outlines of pillars, statues and the like.
    #[serde(default)]
    objects_line_of_sight: Vec<Vec<Place>>,
    #[serde(default)]
    portals: Vec<Portal>,
    /// The picture, in Base64.
    #[serde(default)]
    image: String,
}

#[derive(Deserialize)]
struct Resolution {
    /// The top left of the picture.
    #[serde(default)]
    map_origin: Place,
    map_size: Place,
    pixels_per_grid: f64,
}

#[derive(Clone, Copy, Default, Deserialize)]
struct Place {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
struct Portal {
    /// The two ends of a door.
    bounds: Vec<Place>,
}

pub(super) fn read(path: &Path) -> Result<LabelledMap, FileError> {
    let text = disk::read(path)?;
    let map: VttMap = limit_values(&text, b"{[")
        .and_then(|()| from_json(&text))
        .map_err(|error| error.in_file(path))?;
    let Resolution {
        map_origin,
        map_size,
        pixels_per_grid,
    } = map.resolution;
    if pixels_per_grid <= 0.0 || map_size.x <= 0.0 || map_size.y <= 0.0 {
        return Err(FileError::new(
            path,
            "map_size and pixels_per_grid must be above 0",
        ));
    }
    let pixel = |place: &Place| pt(place.x, place.y) * pixels_per_grid;
    let extent = Bounds {
        min: pixel(&map_origin),
        max: pixel(&map_origin) + pixel(&map_size),
    };
    let mut flat = LabelledMap {
        path: path.to_owned(),
        usual_cell: pixels_per_grid / UNITS_PER_SQUARE,
        extents: vec![extent],
        ..LabelledMap::default()
    };

    let doors = map
        .portals
        .into_iter()
        .map(|portal| portal.bounds)
        .collect();
    for (labels, lines, are_solids) in [
        (&["walls"][..], map.line_of_sight, false),
        (&["objects", "walls"], map.objects_line_of_sight, true),
        (&["doors"], doors, false),
    ] {
        let layer = Arc::new(Layer {
            name: labels[0].to_owned(),
            labels: labels.iter().map(|&label| label.to_owned()).collect(),
            is_hidden: false,
        });
        for line in lines {
            let mut points: Vec<Point> = line.iter().map(pixel).collect();
            points.dedup();
            let is_closed = are_solids
                && points.len() > 3
                && points[0].within(pixels_per_grid / 10.0, points[points.len() - 1]);
            points.pop_if(|_| is_closed);
            let number = format!("object {}", flat.shapes.len() + 1);
            let labels = Labels {
                number,
                layer: layer.clone(),
                ..Labels::default()
            };
            flat.shapes.push(Shape {
                labels,
                outline: Outline { points, is_closed },
                ..Shape::default()
            });
        }
    }

    match base64::engine::general_purpose::STANDARD.decode(map.image.trim()) {
        Ok(image) if image.is_empty() => {}
        Ok(image) => {
            flat.own_image = Some(image);
            let stamp = Stamp {
                image: path.into(),
                source: None,
                placement: Placement::of(|pixel| extent.min + pixel),
                opacity: 1.0,
                clear_color: None,
            };
            flat.art.push(Art::Stamp(stamp));
        }
        Err(error) => flat
            .notes
            .push(format!("skipped the picture, which is not Base64: {error}")),
    }
    Ok(flat)
}
