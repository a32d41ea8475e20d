//! The properties by which a map that Ghostlight exported comes back as it was.

use std::collections::BTreeMap;

use serde_json::Value;

use super::content::Shape;
use super::error::ImportError;
use crate::map::{Rgb, Task};

/// The names of the properties. They are public.
pub mod property {
    // Of the map.
    pub const VERSION: &str = "ghostlight_version";
    pub const NAME: &str = "name";
    pub const TASKS: &str = "tasks";
    /// The pixel that is the origin of the map's units.
    pub const ORIGIN_X: &str = "origin_x";
    pub const ORIGIN_Y: &str = "origin_y";

    // Of objects.
    pub const ID: &str = "id";
    pub const COLOR: &str = "color";
    pub const BACKDROP: &str = "backdrop";
    pub const HOLE_IN: &str = "hole_in";
    pub const THICKNESS: &str = "thickness";
    pub const ROOM: &str = "room";
    pub const ANGLE: &str = "angle";
    pub const RANGE: &str = "range";
}

/// What the map's own properties say.
#[derive(Clone, Debug, PartialEq)]
pub struct Exported {
    pub name: Option<String>,
    pub tasks: Vec<Task>,
}

/// A property's value as text. XML has every value as text, and JSON has numbers and switches as
/// such.
pub fn text_of(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

impl Shape {
    /// The id of the area that it is a hole in.
    pub(super) fn hole_in(&self) -> Option<String> {
        self.properties.get(property::HOLE_IN).map(text_of)
    }
}

/// Reads the custom properties of a map or an object by name.
#[derive(Clone, Copy)]
pub struct PropertyReader<'a>(pub &'a BTreeMap<String, Value>);

impl PropertyReader<'_> {
    pub fn text(self, name: &str) -> Option<String> {
        self.0.get(name).map(text_of)
    }

    pub fn number(self, name: &str, usual: f64) -> Result<f64, ImportError> {
        let Some(text) = self.text(name) else {
            return Ok(usual);
        };
        let number = text
            .trim()
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| ImportError::NotANumber {
            name: name.to_owned(),
            text,
        })
    }

    pub fn color(self) -> Result<Option<Rgb>, ImportError> {
        let text = self.text(property::COLOR).filter(|text| !text.is_empty());
        // Tiled puts the opacity first.
        let opaque = |text: String| {
            text.get(3..)
                .filter(|rest| rest.len() == 6)
                .unwrap_or(&text)
                .to_owned()
        };
        text.map(opaque)
            .map(Rgb::try_from)
            .transpose()
            .map_err(ImportError::Color)
    }
}
