//! The JSON of a map that was traced over a picture, in pixels. `docs/files.md` describes it.

use serde::Deserialize;

use super::error::ContentError;
use super::ids::Ids;
use crate::geom::{DoorSet, EdgeSource, Point, Region, Sight, pt};
use crate::map::{
    Area, Blocks, Console, ConsoleKind, Door, Level, Map, Rgb, SecurityCamera, Vent, Wall, WallShape,
};

/// Pixels per unit.
pub const USUAL_SCALE: f64 = 32.0;

/// Converted points are rounded to this many steps per unit, which keeps the file readable.
const STEPS: f64 = 1e6;

/// A door with no wall this near to one side is not in an opening.
const WIDEST_OPENING: f64 = 8.0;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a traced map")]
struct Traced {
    walkable_zones: Option<Vec<Zone>>,
    labeled_zones: Option<Vec<Zone>>,
    walls: Option<Vec<Solid>>,
    obstacles: Option<Vec<Obstacle>>,
    vents: Option<Vec<TracedVent>>,
    tasks: Option<Vec<Placed>>,
    doors: Option<Vec<Placed>>,
    cameras: Option<Vec<TracedCamera>>,
    emergency_button: Option<Placed>,
    #[serde(flatten)]
    rest: serde_json::Map<String, serde_json::Value>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a point with x and y")]
struct Pixel {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a zone with vertices")]
struct Zone {
    vertices: Vec<Pixel>,
    holes: Option<Vec<Vec<Pixel>>>,
    is_room: Option<bool>,
    room_name: Option<String>,
    name: Option<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "a wall with vertices")]
struct Solid {
    vertices: Vec<Pixel>,
    color: Option<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "an obstacle with a position, a width and a height")]
struct Obstacle {
    r#type: Option<String>,
    position: Pixel,
    width: f64,
    height: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a vent with a position")]
struct TracedVent {
    id: Option<VentName>,
    position: Pixel,
    connected_to: Option<Vec<VentName>>,
}

type VentName = crate::params::Value;

#[derive(Deserialize)]
#[serde(expecting = "an item with a position")]
struct Placed {
    position: Pixel,
    r#type: Option<String>,
    orientation: Option<String>,
    room: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a camera with a position")]
struct TracedCamera {
    position: Pixel,
    direction: Option<f64>,
    vision_range: Option<f64>,
    vision_angle: Option<f64>,
}

pub(super) fn convert(text: &str, scale: f64) -> Result<(Map, Vec<String>), ContentError> {
    let traced: Traced = super::syntax::from_json(text)?;
    let mut builder = Builder { scale, map: Map::default(), notes: Vec::new(), ids: Ids::default() };
    for (key, _) in
        traced.rest.iter().filter(|(_, value)| value.as_array().is_some_and(|list| !list.is_empty()))
    {
        builder.notes.push(format!("the list `{key}` is not part of the format and was left out"));
    }
    builder.floors(&traced.walkable_zones.unwrap_or_default(), &traced.labeled_zones.unwrap_or_default())?;
    builder.walls(&traced.walls.unwrap_or_default(), &traced.obstacles.unwrap_or_default())?;
    builder.vents(&traced.vents.unwrap_or_default())?;
    builder.tasks(&traced.tasks.unwrap_or_default())?;
    builder.cameras(&traced.cameras.unwrap_or_default())?;
    builder.doors(&traced.doors.unwrap_or_default())?;
    builder.map.button = traced.emergency_button.map(|button| builder.point(button.position)).transpose()?;
    Ok((builder.map, builder.notes))
}

struct Builder {
    scale: f64,
    map: Map,
    notes: Vec<String>,
    ids: Ids,
}

impl Builder {
    fn point(&self, Pixel { x, y }: Pixel) -> Result<Point, String> {
        Point::try_from([x / self.scale, y / self.scale]).map(|point| point.rounded(1e9))
    }

    /// Empty, with a note, if the points enclose nothing.
    fn ring(&mut self, pixels: &[Pixel], what: &str) -> Result<Vec<Point>, String> {
        let mut ring = pixels.iter().map(|&pixel| self.point(pixel)).collect::<Result<Vec<_>, _>>()?;
        ring.dedup();
        if ring.len() > 1 && ring.first() == ring.last() {
            ring.pop();
        }
        if ring.len() < 3 {
            self.notes.push(format!("{what} with fewer than 3 points was left out"));
            ring.clear();
        }
        Ok(ring)
    }

    fn id(&mut self, name: &str) -> String {
        self.ids.fresh(name)
    }

    fn area(&mut self, zone: &Zone, name: &str) -> Result<Area, String> {
        let outline = self.ring(&zone.vertices, "a zone")?;
        let holes = zone.holes.iter().flatten().map(|hole| self.ring(hole, "a hole"));
        let mut holes = holes.collect::<Result<Vec<_>, _>>()?;
        holes.retain(|hole| !hole.is_empty());
        Ok(Area { name: name.trim().to_owned(), outline, holes, ..Area::default() })
    }

    /// Labels claim their part of the floor first, then zones that are rooms; the rest is corridor.
    fn floors(&mut self, walkable: &[Zone], labels: &[Zone]) -> Result<(), ContentError> {
        let mut drawn = Map::default();
        for zone in labels.iter().chain(walkable) {
            let name = zone.name.as_ref().or(zone.room_name.as_ref()).filter(|name| !name.trim().is_empty());
            drawn.rooms.push(self.area(zone, name.map_or("Room", String::as_str))?);
        }
        let drawn = Level::compile(drawn).map_err(|error| error.to_string())?;
        let mut rest = Region::combine(drawn.floors[labels.len()..].iter().map(|floor| &floor.region), []);
        if rest.is_empty() {
            return Err("the map has no floor: `walkableZones` is missing or encloses nothing"
                .to_owned()
                .into());
        }
        let is_room =
            labels.iter().map(|_| true).chain(walkable.iter().map(|zone| zone.is_room == Some(true)));
        for (floor, _) in drawn.floors.iter().zip(is_room).filter(|(_, is_room)| *is_room) {
            let rooms = self.pieces(&rest.intersection(&floor.region), &floor.name);
            if rooms.is_empty() {
                self.notes.push(format!("the room {} has no floor of its own and was left out", floor.name));
            }
            self.map.rooms.extend(rooms);
            rest = rest.minus(&floor.region);
        }
        self.map.corridors = self.pieces(&rest, "Corridor");
        self.name_corridors();
        Ok(())
    }

    /// One area for each separate shape, the largest first.
    fn pieces(&mut self, region: &Region, name: &str) -> Vec<Area> {
        let mut shapes: Vec<Vec<Vec<Point>>> = region.shapes().collect();
        shapes.iter_mut().flatten().flatten().for_each(|point| *point = point.rounded(STEPS));
        shapes.sort_by_cached_key(|rings| {
            -(Region::polygon(&rings[0], EdgeSource::default()).area() * STEPS) as i64
        });
        let areas = shapes.into_iter().map(|mut holes| {
            let outline = holes.remove(0);
            Area { id: self.id(name), name: name.to_owned(), outline, holes, ..Area::default() }
        });
        areas.collect()
    }

    fn name_corridors(&mut self) {
        let middle = |area: &Area| crate::geom::Bounds::of(area.outline.iter().copied()).center();
        let rooms: Vec<(Point, &str)> =
            self.map.rooms.iter().map(|room| (middle(room), &*room.name)).collect();
        for corridor in &mut self.map.corridors {
            let at = middle(corridor);
            if let Some((_, room)) = rooms.iter().min_by_key(|(room, _)| room.distance(at).to_bits()) {
                corridor.name = format!("Corridor by {room}");
            }
        }
    }

    fn walls(&mut self, walls: &[Solid], obstacles: &[Obstacle]) -> Result<(), String> {
        for wall in walls {
            let points = self.ring(&wall.vertices, "a wall")?;
            let color = wall.color.clone().and_then(|color| Rgb::try_from(color).ok());
            if !points.is_empty() {
                let wall = Wall::new(self.id("wall"), WallShape::Polygon, Blocks::Both, points);
                self.map.walls.push(Wall { color, ..wall });
            }
        }
        for Obstacle { r#type, position: Pixel { x, y }, width, height } in obstacles {
            let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
            let corners = corners.map(|(across, down)| Pixel { x: x + width * across, y: y + height * down });
            let points = self.ring(&corners, "an obstacle")?;
            if !points.is_empty() {
                let id = self.id(r#type.as_deref().unwrap_or("furniture"));
                self.map.walls.push(Wall::new(id, WallShape::Polygon, Blocks::Walking, points));
            }
        }
        Ok(())
    }

    /// A repeated id is numbered, and a link to it leads to every vent that had it.
    fn vents(&mut self, vents: &[TracedVent]) -> Result<(), String> {
        let mut renamed: std::collections::BTreeMap<String, Vec<String>> = Default::default();
        for vent in vents {
            let name = vent.id.as_ref().map_or("vent".to_owned(), ToString::to_string);
            let (mut id, copies) = (name.clone(), renamed.entry(name.clone()).or_default());
            if !self.ids.take(&id) {
                id = self.id(&name);
            }
            if !copies.is_empty() {
                self.notes.push(format!("the vent id {name} is used again; the repeat is now {id}"));
            }
            copies.push(id.clone());
            self.map.vents.push(Vent { id, at: self.point(vent.position)?, links: Vec::new() });
        }
        for (own, traced) in self.map.vents.iter_mut().zip(vents) {
            for link in traced.connected_to.iter().flatten().map(ToString::to_string) {
                let targets = renamed.get(&link).cloned().unwrap_or_else(|| vec![link]);
                own.links.extend(targets.into_iter().filter(|target| *target != own.id));
            }
        }
        Ok(())
    }

    fn tasks(&mut self, tasks: &[Placed]) -> Result<(), String> {
        for task in tasks {
            let name =
                task.r#type.as_deref().map(str::trim).filter(|name| !name.is_empty()).unwrap_or("Task");
            let console =
                Console { id: self.id(name), kind: ConsoleKind::Task, at: self.point(task.position)? };
            self.map.add_task_console(name, console);
        }
        Ok(())
    }

    fn cameras(&mut self, cameras: &[TracedCamera]) -> Result<(), String> {
        for camera in cameras {
            let range =
                camera.vision_range.map_or(SecurityCamera::usual_range(), |pixels| pixels / self.scale);
            let angle = camera.vision_angle.unwrap_or(SecurityCamera::usual_angle());
            if !(0.1..=1000.0).contains(&range) || !(1.0..=360.0).contains(&angle) {
                return Err(format!(
                    "a camera is out of range: it sees {range} units (0.1 to 1000) over {angle} degrees (1 to 360)"
                ));
            }
            let (id, at) = (self.id("camera"), self.point(camera.position)?);
            self.map.cameras.push(SecurityCamera {
                id,
                at,
                direction: camera.direction.unwrap_or(0.0) % 360.0,
                angle,
                range,
            });
        }
        Ok(())
    }

    /// Each door reaches from wall to wall along its orientation.
    fn doors(&mut self, doors: &[Placed]) -> Result<(), ContentError> {
        if doors.is_empty() {
            return Ok(());
        }
        let level = Level::compile(self.map.clone()).map_err(|error| error.to_string())?;
        for door in doors {
            let along = match door.orientation.as_deref().map(|text| text.trim().to_lowercase()).as_deref() {
                Some("horizontal") => pt(1.0, 0.0),
                Some("vertical") => pt(0.0, 1.0),
                _ => {
                    return Err("a door's `orientation` must be \"horizontal\" or \"vertical\""
                        .to_owned()
                        .into());
                }
            };
            let (id, placed) = (self.id("door"), self.point(door.position)?);
            let at = level.sight.nearest(placed).unwrap_or(placed);
            let ends = [-along, along].map(|way| {
                match level.sight.sight(at, at + way * WIDEST_OPENING, &DoorSet::NONE) {
                    Ok(Sight::Blocked(hit)) => hit.at,
                    _ => {
                        self.notes
                            .push(format!("{id} has no wall to one side, so it does not span an opening"));
                        (at + way * 0.75).limited()
                    }
                }
            });
            let is_named = |room: &&Area| {
                door.room.as_ref().is_some_and(|name| name.trim().eq_ignore_ascii_case(&room.name))
            };
            let room = self.map.rooms.iter().find(is_named).map(|room| room.id.clone());
            self.map.doors.push(Door { id, room, from: ends[0], to: ends[1] });
        }
        Ok(())
    }
}
