//! Godot's text format for scenes and resources, in which whatever the user named stays text.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::shapes::PIXELS_PER_UNIT;
use crate::geom::Point;
use crate::map::Rgb;

/// A property's name and its value, as Godot writes that.
pub type Property<'a> = (&'a str, String);

/// A text as a string literal.
pub fn quoted(text: &str) -> String {
    let plain = text.replace(char::is_control, " ");
    format!("\"{}\"", plain.replace('\\', "\\\\").replace('"', "\\\""))
}

fn pixels(at: Point) -> String {
    format!(
        "{}, {}",
        (at.x * PIXELS_PER_UNIT) as f32,
        (at.y * PIXELS_PER_UNIT) as f32
    )
}

/// A place in map units, as one in pixels.
pub fn vector(at: Point) -> String {
    format!("Vector2({})", pixels(at))
}

pub fn vectors(places: &[Point]) -> String {
    format!(
        "PackedVector2Array({})",
        Vec::from_iter(places.iter().copied().map(pixels)).join(", ")
    )
}

pub fn color(Rgb(channels): Rgb, opacity: f64) -> String {
    let [r, g, b] = channels.map(|channel| f32::from(channel) / 255.0);
    format!("Color({r}, {g}, {b}, {opacity})")
}

/// A `.tscn` or `.tres` file, section by section.
pub struct GodotFile {
    text: String,
    /// The paths of its nodes so far.
    nodes: BTreeSet<String>,
}

impl GodotFile {
    pub fn scene() -> Self {
        Self {
            text: "[gd_scene format=3]\n".to_owned(),
            nodes: BTreeSet::new(),
        }
    }

    pub fn resource(class: &str) -> Self {
        Self {
            text: format!("[gd_resource type=\"{class}\" format=3]\n"),
            nodes: BTreeSet::new(),
        }
    }

    fn section(&mut self, heading: &str, properties: &[Property]) {
        _ = writeln!(self.text, "\n[{heading}]");
        for (name, value) in properties {
            _ = writeln!(self.text, "{name} = {value}");
        }
    }

    /// Names another file of the project, and gives the value that stands for it.
    pub fn import(&mut self, class: &str, path: &str) -> String {
        let id = path.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        self.section(
            &format!("ext_resource type=\"{class}\" path=\"res://{path}\" id=\"{id}\""),
            &[],
        );
        format!("ExtResource(\"{id}\")")
    }

    /// Adds a resource, and gives the value that stands for it. These come after all imports.
    pub fn define(&mut self, class: &str, id: &str, properties: &[Property]) -> String {
        self.section(
            &format!("sub_resource type=\"{class}\" id=\"{id}\""),
            properties,
        );
        format!("SubResource(\"{id}\")")
    }

    /// Adds what a resource's file is of, which comes last.
    pub fn main_resource(&mut self, properties: &[Property]) {
        self.section("resource", properties);
    }

    /// Adds the first node of a scene.
    pub fn root(&mut self, name: &str, class: &str, properties: &[Property]) {
        self.section(
            &format!("node name=\"{name}\" type=\"{class}\""),
            properties,
        );
    }

    /// Adds a node. Its name loses what Godot forbids there, and gets a number if a sibling has it.
    pub fn node(&mut self, parent: &str, name: &str, class: &str, properties: &[Property]) {
        let is_forbidden = |letter: char| letter.is_control() || ".:@/\"%\\".contains(letter);
        let stem = name.replace(is_forbidden, "_");
        let stem = Some(stem.trim())
            .filter(|stem| !stem.is_empty())
            .unwrap_or(class);
        let mut name = stem.to_owned();
        if !self.nodes.insert(format!("{parent}/{name}")) {
            // The number of nodes so far is seldom taken, so many of one name cost no more than few.
            let mut numbered = (self.nodes.len()..).map(|number| format!("{stem} {number}"));
            name = numbered
                .find(|own| self.nodes.insert(format!("{parent}/{own}")))
                .unwrap_or_default();
        }
        self.section(
            &format!(
                "node name={} type=\"{class}\" parent=\"{parent}\"",
                quoted(&name)
            ),
            properties,
        );
    }

    pub fn finish(self) -> String {
        self.text
    }
}
