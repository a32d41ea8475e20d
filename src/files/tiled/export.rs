//! A map as Tiled's layers and objects, from which the importer makes the very same map again.
//!
//! Every length is scaled by a power of two and moved by a whole number toward zero, which loses no digit.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::flatten::EXPORT_VERSION;
use crate::files::labelled::property;
use crate::files::{ObjectKind, map};
use crate::geom::{Bounds, Point, pt};
use crate::map::{Area, Blocks, ConsoleKind, Map, Rgb, Wall, WallShape};

/// Pixels to a unit, and to a tile.
pub const TILE: f64 = 32.0;

/// A map as Tiled's layers and properties, ready to be written in either syntax.
pub struct ExportedMap {
    /// The map's size in tiles.
    pub size: Point,
    /// The offset of every layer, in pixels. It brings what has negative coordinates onto the map.
    pub offset: Point,
    pub properties: Vec<ExportedProperty>,
    pub layers: Vec<ExportedLayer>,
    pub next_object_id: usize,
}

/// A layer of objects.
pub struct ExportedLayer {
    pub name: &'static str,
    pub color: &'static str,
    pub objects: Vec<ExportedObject>,
}

/// One item of the map, as a Tiled object in pixels.
pub struct ExportedObject {
    pub id: usize,
    pub name: String,
    pub class: String,
    pub at: Point,
    pub rotation: f64,
    pub shape: ObjectShape,
    /// The outline, measured from `at`.
    pub points: Vec<Point>,
    pub properties: Vec<ExportedProperty>,
}

/// The shapes of Tiled's objects that an export uses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ObjectShape {
    Point,
    Polygon,
    Polyline,
}

/// A custom property, with Tiled's name for its type.
pub struct ExportedProperty {
    pub name: String,
    pub r#type: &'static str,
    pub value: Value,
}

fn typed(name: &str, r#type: &'static str, value: impl Into<Value>) -> ExportedProperty {
    ExportedProperty {
        name: name.to_owned(),
        r#type,
        value: value.into(),
    }
}

fn color(rgb: Option<Rgb>) -> Option<ExportedProperty> {
    rgb.map(|rgb| {
        typed(
            property::COLOR,
            "color",
            String::from(rgb).replace('#', "#ff").to_lowercase(),
        )
    })
}

/// Hands out the ids of objects.
#[derive(Default)]
struct ObjectMaker {
    last_id: usize,
}

impl ObjectMaker {
    fn unnamed(&mut self, class: String, shape: ObjectShape, points: &[Point]) -> ExportedObject {
        let pixels: Vec<Point> = points.iter().map(|&p| p * TILE).collect();
        // Points are stored relative to `at`. With a whole number between them and zero,
        // subtracting it and adding it back is exact.
        let nearest_zero = Bounds::of(pixels.iter().copied()).clamp(Point::ZERO);
        let at = if shape == ObjectShape::Point {
            nearest_zero
        } else {
            pt(nearest_zero.x.trunc(), nearest_zero.y.trunc())
        };
        self.last_id += 1;
        ExportedObject {
            id: self.last_id,
            name: String::new(),
            class,
            at,
            rotation: 0.0,
            shape,
            points: pixels.into_iter().map(|p| p - at).collect(),
            properties: Vec::new(),
        }
    }

    fn item(
        &mut self,
        kind: ObjectKind,
        id: &str,
        shape: ObjectShape,
        points: &[Point],
    ) -> ExportedObject {
        let mut object = self.unnamed(kind.name(), shape, points);
        object.properties.push(typed(property::ID, "string", id));
        object
    }

    /// Each area, followed by its holes.
    fn areas(&mut self, kind: ObjectKind, areas: &[Area]) -> Vec<ExportedObject> {
        let mut objects = Vec::new();
        for area in areas {
            let mut object = self.item(kind, &area.id, ObjectShape::Polygon, &area.outline);
            object.name.clone_from(&area.name);
            object.properties.extend(color(area.color));
            if area.backdrop {
                object
                    .properties
                    .push(typed(property::BACKDROP, "bool", true));
            }
            let area_id = object.id;
            objects.push(object);
            for hole in &area.holes {
                let mut object = self.unnamed("hole".to_owned(), ObjectShape::Polygon, hole);
                object
                    .properties
                    .push(typed(property::HOLE_IN, "object", area_id));
                objects.push(object);
            }
        }
        objects
    }

    fn wall(&mut self, wall: &Wall) -> ExportedObject {
        let kind = match (wall.blocks, wall.shape) {
            (Blocks::Both, _) => ObjectKind::Wall,
            (Blocks::Sight, _) => ObjectKind::Curtain,
            (Blocks::Walking, WallShape::Line) => ObjectKind::Window,
            (Blocks::Walking, WallShape::Polygon) => ObjectKind::Furniture,
        };
        let shape = if wall.shape == WallShape::Line {
            ObjectShape::Polyline
        } else {
            ObjectShape::Polygon
        };
        let mut object = self.item(kind, &wall.id, shape, &wall.points);
        if shape == ObjectShape::Polyline || wall.thickness != Wall::USUAL_THICKNESS {
            object
                .properties
                .push(typed(property::THICKNESS, "float", wall.thickness));
        }
        object.properties.extend(color(wall.color));
        object
    }

    fn vents(&mut self, map: &Map) -> Vec<ExportedObject> {
        let ids: BTreeMap<&str, usize> = map
            .vents
            .iter()
            .map(|vent| &*vent.id)
            .zip(self.last_id + 1..)
            .collect();
        let mut objects = Vec::new();
        for vent in &map.vents {
            let mut object = self.item(ObjectKind::Vent, &vent.id, ObjectShape::Point, &[vent.at]);
            // Tiled sorts properties by name, so the numbers have one length.
            let digits = vent.links.len().to_string().len();
            for (number, &target) in
                (1..).zip(vent.links.iter().filter_map(|link| ids.get(&**link)))
            {
                object
                    .properties
                    .push(typed(&format!("link_{number:0digits$}"), "object", target));
            }
            objects.push(object);
        }
        objects
    }

    fn doors(&mut self, map: &Map) -> Vec<ExportedObject> {
        let mut objects = Vec::new();
        for door in &map.doors {
            let mut object = self.item(
                ObjectKind::Door,
                &door.id,
                ObjectShape::Polyline,
                &[door.from, door.to],
            );
            if let Some(room) = door.room.as_deref() {
                object
                    .properties
                    .push(typed(property::ROOM, "string", room));
            }
            objects.push(object);
        }
        objects
    }

    fn cameras(&mut self, map: &Map) -> Vec<ExportedObject> {
        let mut objects = Vec::new();
        for camera in &map.cameras {
            let mut object = self.item(
                ObjectKind::Camera,
                &camera.id,
                ObjectShape::Point,
                &[camera.at],
            );
            object.rotation = camera.direction;
            object
                .properties
                .push(typed(property::ANGLE, "float", camera.angle));
            object
                .properties
                .push(typed(property::RANGE, "float", camera.range));
            objects.push(object);
        }
        objects
    }
}

fn console_kind(kind: ConsoleKind) -> ObjectKind {
    match kind {
        ConsoleKind::Task => ObjectKind::Task,
        ConsoleKind::Reactor => ObjectKind::ReactorPanel,
        ConsoleKind::Oxygen => ObjectKind::OxygenKeypad,
        ConsoleKind::Lights => ObjectKind::LightPanel,
        ConsoleKind::Comms => ObjectKind::Radio,
        ConsoleKind::Security => ObjectKind::SecurityDesk,
        ConsoleKind::Admin => ObjectKind::AdminTable,
    }
}

impl ExportedMap {
    pub fn new(map: &Map) -> Self {
        let mut objects = ObjectMaker::default();
        let corridors = objects.areas(ObjectKind::Corridor, &map.corridors);
        let rooms = objects.areas(ObjectKind::Room, &map.rooms);
        let zones = map.decontamination.iter();
        let zones = zones
            .map(|own| {
                objects.item(
                    ObjectKind::Decontamination,
                    &own.id,
                    ObjectShape::Polygon,
                    &own.outline,
                )
            })
            .collect();
        let walls = map.walls.iter().map(|wall| objects.wall(wall)).collect();
        let doors = objects.doors(map);
        let consoles = map.consoles.iter();
        let consoles = consoles
            .map(|own| {
                objects.item(
                    console_kind(own.kind),
                    &own.id,
                    ObjectShape::Point,
                    &[own.at],
                )
            })
            .collect();
        let vents = objects.vents(map);
        let cameras = objects.cameras(map);
        let button = map
            .button
            .iter()
            .map(|&at| objects.item(ObjectKind::Button, "button", ObjectShape::Point, &[at]))
            .collect();
        let layers = [
            ("Corridors", "#8a94a0", corridors),
            ("Rooms", "#4fb3e8", rooms),
            ("Decontamination", "#5fe0a0", zones),
            ("Walls", "#d5783c", walls),
            ("Doors", "#e8b04a", doors),
            ("Consoles", "#f5e04a", consoles),
            ("Vents", "#b58af5", vents),
            ("Cameras", "#38c8b4", cameras),
            ("Button", "#e5383b", button),
        ];

        let bounds = Bounds::of(
            map.items()
                .flat_map(|item| map.points(item))
                .chain([Point::ZERO]),
        );
        let shift = pt((-bounds.min.x).ceil(), (-bounds.min.y).ceil()).rounded(1.0);
        let offset = shift * TILE;
        Self {
            size: pt(
                (bounds.max.x + shift.x).floor() + 1.0,
                (bounds.max.y + shift.y).floor() + 1.0,
            ),
            offset,
            properties: vec![
                typed(property::VERSION, "int", EXPORT_VERSION),
                typed(property::NAME, "string", &*map.name),
                typed(property::ORIGIN_X, "int", json!(offset.x as i64)),
                typed(property::ORIGIN_Y, "int", json!(offset.y as i64)),
                typed(property::TASKS, "string", map::tasks_text(&map.tasks)),
            ],
            layers: layers
                .into_iter()
                .map(|(name, color, objects)| ExportedLayer {
                    name,
                    color,
                    objects,
                })
                .collect(),
            next_object_id: objects.last_id + 1,
        }
    }
}
