//! A traced map as its JSON has it.

use serde::Deserialize;

/// The root of a traced map. Every key is optional.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a traced map")]
pub struct TracedMap {
    pub walkable_zones: Option<Vec<TracedZone>>,
    pub labeled_zones: Option<Vec<TracedZone>>,
    pub walls: Option<Vec<TracedWall>>,
    pub obstacles: Option<Vec<TracedObstacle>>,
    pub vents: Option<Vec<TracedVent>>,
    pub tasks: Option<Vec<TracedItem>>,
    pub doors: Option<Vec<TracedItem>>,
    pub cameras: Option<Vec<TracedCamera>>,
    pub emergency_button: Option<TracedItem>,
    /// The keys that are no part of the format.
    #[serde(flatten)]
    pub rest: serde_json::Map<String, serde_json::Value>,
}

/// A point in the picture's pixels.
#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a point with x and y")]
pub struct Pixel {
    pub x: f64,
    pub y: f64,
}

/// A polygon of floor, or one that names a room.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a zone with vertices")]
pub struct TracedZone {
    pub vertices: Vec<Pixel>,
    pub holes: Option<Vec<Vec<Pixel>>>,
    pub is_room: Option<bool>,
    pub room_name: Option<String>,
    pub name: Option<String>,
}

/// A solid polygon.
#[derive(Deserialize)]
#[serde(expecting = "a wall with vertices")]
pub struct TracedWall {
    pub vertices: Vec<Pixel>,
    pub color: Option<String>,
}

/// A rectangle of furniture, placed by its middle.
#[derive(Deserialize)]
#[serde(expecting = "an obstacle with a position, a width and a height")]
pub struct TracedObstacle {
    pub r#type: Option<String>,
    pub position: Pixel,
    pub width: f64,
    pub height: f64,
}

/// A vent, with the ids of those that it leads to.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a vent with a position")]
pub struct TracedVent {
    pub id: Option<VentName>,
    pub position: Pixel,
    pub connected_to: Option<Vec<VentName>>,
}

/// A vent's id may be text or a number.
pub type VentName = crate::params::Value;

/// A task, a door or the button.
#[derive(Deserialize)]
#[serde(expecting = "an item with a position")]
pub struct TracedItem {
    pub position: Pixel,
    pub r#type: Option<String>,
    pub orientation: Option<String>,
    pub room: Option<String>,
}

/// A security camera. Its range is in pixels, and its angles are in degrees.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a camera with a position")]
pub struct TracedCamera {
    pub position: Pixel,
    pub direction: Option<f64>,
    pub vision_range: Option<f64>,
    pub vision_angle: Option<f64>,
}
