//! Turns a traced map's pixels into a map.

use std::collections::BTreeMap;

use super::model::{
    Pixel, TracedCamera, TracedItem, TracedMap, TracedObstacle, TracedVent, TracedWall, TracedZone,
};
use crate::files::error::ContentError;
use crate::files::ids::Ids;
use crate::files::map::compile_draft;
use crate::files::value_limit::MAX_VALUES;
use crate::geom::{Bounds, BoxIndex, DoorSet, EdgeSource, Point, Region, Sight, pt};
use crate::map::{
    Area, AreaFloor, Blocks, Console, ConsoleKind, Door, Map, Rgb, SecurityCamera, Vent, Wall,
    WallShape, area_floors, check_limits,
};

/// Converted points are rounded to this many steps per unit, which keeps the file readable.
const STEPS_PER_UNIT: f64 = 1e6;

/// A door with no wall this near to one side is not in an opening.
const MAX_OPENING_WIDTH: f64 = 8.0;

/// How far a door reaches to a side where it finds no wall.
const LOOSE_DOOR_REACH: f64 = 0.75;

/// Adds to `notes` what had to be changed or left out.
pub fn build(traced: TracedMap, scale: f64, notes: &mut Vec<String>) -> Result<Map, ContentError> {
    for (key, value) in &traced.rest {
        if value.as_array().is_some_and(|list| !list.is_empty()) {
            notes.push(format!(
                "the list `{key}` is not part of the format and was left out"
            ));
        }
    }
    let mut builder = TracedBuilder {
        scale,
        map: Map::default(),
        notes,
        ids: Ids::default(),
    };
    builder.floors(
        &traced.walkable_zones.unwrap_or_default(),
        &traced.labeled_zones.unwrap_or_default(),
    )?;
    builder.walls(
        &traced.walls.unwrap_or_default(),
        &traced.obstacles.unwrap_or_default(),
    )?;
    builder.vents(&traced.vents.unwrap_or_default())?;
    builder.tasks(&traced.tasks.unwrap_or_default())?;
    builder.cameras(&traced.cameras.unwrap_or_default())?;
    builder.doors(&traced.doors.unwrap_or_default())?;
    if let Some(button) = traced.emergency_button {
        builder.map.button = Some(builder.point(button.position)?);
    }
    Ok(builder.map)
}

/// For each room, its part of `floor` that no earlier room has.
fn claims(floor: &Region, rooms: &[&AreaFloor]) -> Vec<Region> {
    let bounds: Vec<Bounds> = rooms.iter().map(|room| room.bounds).collect();
    let index = BoxIndex::new(bounds.iter().copied());
    let mut claims = vec![Region::default(); rooms.len()];
    floor.visit_near(&bounds, &mut |own, near| {
        let earlier = index
            .overlapping(bounds[own])
            .into_iter()
            .take_while(|&other| other < own);
        claims[own] = Region::combine([near], earlier.map(|other| &rooms[other].region))
            .intersection(&rooms[own].region);
    });
    claims
}

struct TracedBuilder<'a> {
    scale: f64,
    map: Map,
    notes: &'a mut Vec<String>,
    ids: Ids,
}

impl TracedBuilder<'_> {
    fn point(&self, Pixel { x, y }: Pixel) -> Result<Point, String> {
        Point::try_from([x / self.scale, y / self.scale]).map(Point::on_grid)
    }

    /// Empty, with a note, if the points enclose nothing.
    fn ring(&mut self, pixels: &[Pixel], what: &str) -> Result<Vec<Point>, String> {
        let mut ring = pixels
            .iter()
            .map(|&pixel| self.point(pixel))
            .collect::<Result<Vec<_>, _>>()?;
        ring.dedup();
        if ring.len() > 1 && ring.first() == ring.last() {
            ring.pop();
        }
        if ring.len() < 3 {
            self.notes
                .push(format!("{what} with fewer than 3 points was left out"));
            ring.clear();
        }
        Ok(ring)
    }

    fn area(&mut self, zone: &TracedZone, name: &str) -> Result<Area, String> {
        let outline = self.ring(&zone.vertices, "a zone")?;
        let holes = zone
            .holes
            .iter()
            .flatten()
            .map(|hole| self.ring(hole, "a hole"));
        let mut holes = holes.collect::<Result<Vec<_>, _>>()?;
        holes.retain(|hole| !hole.is_empty());
        Ok(Area {
            name: name.trim().to_owned(),
            outline,
            holes,
            ..Area::default()
        })
    }

    /// Labels claim their part of the floor first, then zones that are rooms; the rest is corridor.
    fn floors(
        &mut self,
        walkable: &[TracedZone],
        labels: &[TracedZone],
    ) -> Result<(), ContentError> {
        let mut drawn = Map::default();
        for zone in labels.iter().chain(walkable) {
            let name = zone
                .name
                .as_ref()
                .or(zone.room_name.as_ref())
                .filter(|name| !name.trim().is_empty());
            drawn
                .rooms
                .push(self.area(zone, name.map_or("Room", String::as_str))?);
        }
        check_limits(&drawn).map_err(|error| error.to_string())?;
        let floors = area_floors(&drawn);
        let (label_floors, walkable_floors) = floors.split_at(labels.len());
        let all = Region::combine(walkable_floors.iter().map(|floor| &floor.region), []);
        if all.is_empty() {
            return Err(
                "the map has no floor: `walkableZones` is missing or encloses nothing".into(),
            );
        }
        let mut rooms: Vec<&AreaFloor> = label_floors.iter().collect();
        for (floor, zone) in walkable_floors.iter().zip(walkable) {
            if zone.is_room == Some(true) {
                rooms.push(floor);
            }
        }
        for (room, claimed) in rooms.iter().zip(claims(&all, &rooms)) {
            let pieces = self.pieces(&claimed, &room.name);
            if pieces.is_empty() {
                self.notes.push(format!(
                    "the room {} has no floor of its own and was left out",
                    room.name
                ));
            }
            self.map.rooms.extend(pieces);
        }
        let unclaimed = Region::combine([&all], rooms.iter().map(|room| &room.region));
        self.map.corridors = self.pieces(&unclaimed, "Corridor");
        self.name_corridors();
        Ok(())
    }

    /// One area for each separate shape, the largest first.
    fn pieces(&mut self, region: &Region, name: &str) -> Vec<Area> {
        let mut shapes: Vec<Vec<Vec<Point>>> = region.shapes().collect();
        for point in shapes.iter_mut().flatten().flatten() {
            *point = point.rounded(STEPS_PER_UNIT);
        }
        shapes.sort_by_cached_key(|rings| {
            -(Region::polygon(&rings[0], EdgeSource::default()).area() * STEPS_PER_UNIT) as i64
        });
        let mut areas = Vec::new();
        for mut rings in shapes {
            let outline = rings.remove(0);
            areas.push(Area {
                id: self.ids.fresh(name),
                name: name.to_owned(),
                outline,
                holes: rings,
                ..Area::default()
            });
        }
        areas
    }

    /// Names each corridor after the nearest room.
    fn name_corridors(&mut self) {
        let middle = |area: &Area| Bounds::of(area.outline.iter().copied()).center();
        let rooms = BoxIndex::new(self.map.rooms.iter().map(|room| Bounds::of([middle(room)])));
        for corridor in &mut self.map.corridors {
            if let Some((room, _)) = rooms.by_distance(middle(corridor)).next() {
                corridor.name = format!("Corridor by {}", self.map.rooms[room].name);
            }
        }
    }

    fn walls(&mut self, walls: &[TracedWall], obstacles: &[TracedObstacle]) -> Result<(), String> {
        for wall in walls {
            let points = self.ring(&wall.vertices, "a wall")?;
            let color = wall
                .color
                .clone()
                .and_then(|color| Rgb::try_from(color).ok());
            if !points.is_empty() {
                let wall = Wall::new(
                    self.ids.fresh("wall"),
                    WallShape::Polygon,
                    Blocks::Both,
                    points,
                );
                self.map.walls.push(Wall { color, ..wall });
            }
        }
        for TracedObstacle {
            r#type,
            position: Pixel { x, y },
            width,
            height,
        } in obstacles
        {
            let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
            let corners = corners.map(|(across, down)| Pixel {
                x: x + width * across,
                y: y + height * down,
            });
            let points = self.ring(&corners, "an obstacle")?;
            if !points.is_empty() {
                let id = self.ids.fresh(r#type.as_deref().unwrap_or("furniture"));
                self.map
                    .walls
                    .push(Wall::new(id, WallShape::Polygon, Blocks::Walking, points));
            }
        }
        Ok(())
    }

    /// A repeated id is numbered, and a link to it leads to every vent that had it.
    fn vents(&mut self, vents: &[TracedVent]) -> Result<(), String> {
        let mut renamed: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for vent in vents {
            let name = vent
                .id
                .as_ref()
                .map_or("vent".to_owned(), ToString::to_string);
            let id = if self.ids.take(&name) {
                name.clone()
            } else {
                self.ids.fresh(&name)
            };
            let copies = renamed.entry(name.clone()).or_default();
            if !copies.is_empty() {
                self.notes.push(format!(
                    "the vent id {name} is used again; the repeat is now {id}"
                ));
            }
            copies.push(id.clone());
            self.map.vents.push(Vent {
                id,
                at: self.point(vent.position)?,
                links: Vec::new(),
            });
        }
        let mut links = 0;
        for (own, traced) in self.map.vents.iter_mut().zip(vents) {
            for link in traced
                .connected_to
                .iter()
                .flatten()
                .map(ToString::to_string)
            {
                let targets = renamed.get(&link).cloned().unwrap_or_else(|| vec![link]);
                links += targets.len();
                if links > MAX_VALUES {
                    return Err(
                        "the vents' links are past the limit of 1,000,000 values, as so many share an id"
                            .to_owned(),
                    );
                }
                own.links
                    .extend(targets.into_iter().filter(|target| *target != own.id));
            }
        }
        Ok(())
    }

    fn tasks(&mut self, tasks: &[TracedItem]) -> Result<(), String> {
        for task in tasks {
            let name = task
                .r#type
                .as_deref()
                .map(str::trim)
                .filter(|name| !name.is_empty())
                .unwrap_or("Task");
            let console = Console {
                id: self.ids.fresh(name),
                kind: ConsoleKind::Task,
                at: self.point(task.position)?,
            };
            self.map.add_task_console(name, console);
        }
        Ok(())
    }

    fn cameras(&mut self, cameras: &[TracedCamera]) -> Result<(), String> {
        for camera in cameras {
            let range = camera
                .vision_range
                .map_or(SecurityCamera::USUAL_RANGE, |pixels| pixels / self.scale);
            let angle = camera.vision_angle.unwrap_or(SecurityCamera::USUAL_ANGLE);
            if !SecurityCamera::RANGES.contains(&range) || !SecurityCamera::ANGLES.contains(&angle)
            {
                return Err(format!(
                    "a camera is out of range: it sees {range} units (0.1 to 1000) over {angle} degrees (1 to 360)"
                ));
            }
            let id = self.ids.fresh("camera");
            let at = self.point(camera.position)?;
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
    fn doors(&mut self, doors: &[TracedItem]) -> Result<(), ContentError> {
        if doors.is_empty() {
            return Ok(());
        }
        let level = compile_draft(self.map.clone())?;
        for door in doors {
            let along = match door
                .orientation
                .as_deref()
                .map(|text| text.trim().to_lowercase())
                .as_deref()
            {
                Some("horizontal") => pt(1.0, 0.0),
                Some("vertical") => pt(0.0, 1.0),
                _ => {
                    return Err(
                        "a door's `orientation` must be \"horizontal\" or \"vertical\"".into(),
                    );
                }
            };
            let id = self.ids.fresh("door");
            let placed = self.point(door.position)?;
            let at = level.sight.nearest(placed).unwrap_or(placed);
            let mut end_toward = |way: Point| match level.sight.sight(
                at,
                at + way * MAX_OPENING_WIDTH,
                &DoorSet::NONE,
            ) {
                Ok(Sight::Blocked(hit)) => hit.at,
                _ => {
                    self.notes.push(format!(
                        "{id} has no wall to one side, so it does not span an opening"
                    ));
                    (at + way * LOOSE_DOOR_REACH).limited()
                }
            };
            let from = end_toward(-along);
            let to = end_toward(along);
            let is_named = |room: &&Area| {
                door.room
                    .as_ref()
                    .is_some_and(|name| name.trim().eq_ignore_ascii_case(&room.name))
            };
            let room = self
                .map
                .rooms
                .iter()
                .find(is_named)
                .map(|room| room.id.clone());
            self.map.doors.push(Door { id, room, from, to });
        }
        Ok(())
    }
}
