//! Small maps for tests, and tests of the map itself.

mod compiling;
#[cfg(feature = "app")]
mod editing;
#[cfg(feature = "app")]
mod mistakes;

use std::path::Path;

use super::*;
use crate::geom::{Point, pt};

pub fn rectangle(left: f64, top: f64, right: f64, bottom: f64) -> Vec<Point> {
    vec![
        pt(left, top),
        pt(right, top),
        pt(right, bottom),
        pt(left, bottom),
    ]
}

pub fn area(id: &str, outline: Vec<Point>) -> Area {
    Area {
        id: id.to_owned(),
        outline,
        ..Area::default()
    }
}

pub fn solid(id: &str, outline: Vec<Point>) -> Wall {
    Wall::new(id.to_owned(), WallShape::Polygon, Blocks::Both, outline)
}

pub fn line(id: &str, from: Point, to: Point) -> Wall {
    Wall::new(id.to_owned(), WallShape::Line, Blocks::Both, vec![from, to])
}

pub fn door(id: &str, from: Point, to: Point) -> Door {
    Door {
        id: id.to_owned(),
        room: None,
        from,
        to,
    }
}

/// A room of 10 by 10 at the origin.
pub fn square(walls: Vec<Wall>) -> Map {
    Map {
        rooms: vec![area("room", rectangle(0.0, 0.0, 10.0, 10.0))],
        walls,
        ..Map::default()
    }
}

pub fn bundled(name: &str) -> Level {
    crate::files::load_map(Path::new(name)).unwrap()
}
