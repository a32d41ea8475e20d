//! A compiled map and its queries.

use std::path::PathBuf;

use pyo3::prelude::*;

use super::error::refusal;
use crate::api::Map;
use crate::files;
use crate::geom::{Point, pt};

#[pyclass(name = "Map", module = "ghostlight._core", frozen)]
pub struct PyMap(pub Map);

type Pair = (f64, f64);

fn point((x, y): Pair) -> Point {
    pt(x, y)
}

fn pairs(points: Vec<Point>) -> Vec<Pair> {
    points.into_iter().map(|point| (point.x, point.y)).collect()
}

fn borrowed(names: &[String]) -> Vec<&str> {
    names.iter().map(String::as_str).collect()
}

#[pymethods]
impl PyMap {
    #[staticmethod]
    fn load(py: Python, name: PathBuf) -> PyResult<Self> {
        py.detach(|| Map::load(name)).map(Self).map_err(refusal)
    }

    #[staticmethod]
    fn from_json(py: Python, text: &str) -> PyResult<Self> {
        py.detach(|| files::map_from_json(text))
            .map(|level| Self(Map(level.into())))
            .map_err(refusal)
    }

    /// The preset that a map's file names.
    #[staticmethod]
    fn preset_of(name: PathBuf) -> PyResult<Option<PathBuf>> {
        files::preset_named_by(&name).map_err(refusal)
    }

    fn json(&self) -> String {
        files::map_json(&self.0.0.map).to_string()
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        files::save_map(&path, &self.0.0.map).map_err(refusal)
    }

    fn sees(&self, eye: Pair, target: Pair, closed: Vec<String>) -> PyResult<bool> {
        self.0
            .sees(point(eye), point(target), &borrowed(&closed))
            .map_err(refusal)
    }

    fn vision(&self, eye: Pair, radius: f64, closed: Vec<String>) -> PyResult<(f64, Vec<Pair>)> {
        let vision = self
            .0
            .vision(point(eye), radius, &borrowed(&closed))
            .map_err(refusal)?;
        Ok((vision.area, pairs(vision.polygon)))
    }

    fn path(
        &self,
        py: Python,
        start: Pair,
        end: Pair,
        radius: f64,
        closed: Vec<String>,
    ) -> PyResult<Vec<Pair>> {
        py.detach(|| {
            self.0
                .path(point(start), point(end), radius, &borrowed(&closed))
        })
        .map(pairs)
        .map_err(refusal)
    }
}
