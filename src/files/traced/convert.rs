//! Turns a traced map's pixels into pieces for the [`MapBuilder`].
//!
//! The format leaves two things to work out: which part of the floor is which room, and how far a
//! door reaches from its one point.

use std::collections::BTreeMap;

use super::model::{
    Pixel, TracedCamera, TracedItem, TracedMap, TracedObstacle, TracedVent, TracedWall, TracedZone,
};
use crate::files::error::ContentError;
use crate::files::labelled::{Details, MapBuilder, ObjectKind, Piece};
use crate::files::value_limit::MAX_VALUES;
use crate::geom::{Bounds, BoxIndex, DoorSet, EdgeSource, Point, PointError, Region, Sight, pt};
use crate::map::{
    Area, AreaFloor, Level, Map, MapError, Rgb, SecurityCamera, area_floors, check_limits,
};

/// Converted points are rounded to this many steps per unit, which keeps the file readable.
const STEPS_PER_UNIT: f64 = 1e6;

/// A door with no wall this near to one side is not in an opening.
const MAX_OPENING_WIDTH: f64 = 8.0;

/// How far a door reaches to a side where it finds no wall.
const LOOSE_DOOR_REACH: f64 = 0.75;

/// Why a traced map that parses cannot be imported.
#[derive(Debug, thiserror::Error)]
enum TracedError {
    #[error("the map has no floor: `walkableZones` is missing or encloses nothing")]
    NoFloor,
    #[error("the vents' links are past the limit of 1,000,000 values, as so many share an id")]
    TooManyLinks,
    #[error(
        "a camera is out of range: it sees {range} units (0.1 to 1000) over {angle} degrees (1 to 360)"
    )]
    CameraOutOfRange { range: f64, angle: f64 },
    #[error("a door's `orientation` must be \"horizontal\" or \"vertical\"")]
    DoorOrientation,
    #[error(transparent)]
    Point(#[from] PointError),
    #[error(transparent)]
    Map(#[from] MapError),
}

/// Converts a traced map at `scale` pixels to a unit, and adds to `notes` what had to be changed
/// or left out.
pub fn convert(
    traced: &TracedMap,
    scale: f64,
    notes: &mut Vec<String>,
) -> Result<Map, ContentError> {
    for (key, value) in &traced.rest {
        if value.as_array().is_some_and(|list| !list.is_empty()) {
            notes.push(format!(
                "the list `{key}` is not part of the format and was left out"
            ));
        }
    }
    let mut builder = MapBuilder::default();
    Conversion { scale, notes }
        .add_all(traced, &mut builder)
        .map_err(ContentError::new)?;
    builder.finish(notes)
}

struct Conversion<'n> {
    /// Pixels to a unit.
    scale: f64,
    notes: &'n mut Vec<String>,
}

/// The items of a list that may be missing or `null`.
fn items<T>(list: &Option<Vec<T>>) -> &[T] {
    list.as_deref().unwrap_or_default()
}

impl Conversion<'_> {
    fn add_all(&mut self, traced: &TracedMap, builder: &mut MapBuilder) -> Result<(), TracedError> {
        self.add_floors(
            items(&traced.walkable_zones),
            items(&traced.labeled_zones),
            builder,
        )?;
        self.add_walls(items(&traced.walls), items(&traced.obstacles), builder)?;
        self.add_vents(items(&traced.vents), builder)?;
        for task in items(&traced.tasks) {
            let name = task
                .r#type
                .as_deref()
                .map(str::trim)
                .filter(|name| !name.is_empty());
            builder.add(self.point_piece(
                ObjectKind::Task,
                name.unwrap_or("Task"),
                task.position,
            )?);
        }
        for camera in items(&traced.cameras) {
            builder.add(self.camera(camera)?);
        }
        self.add_doors(items(&traced.doors), builder)?;
        if let Some(button) = &traced.emergency_button {
            builder.add(self.point_piece(ObjectKind::Button, "button", button.position)?);
        }
        Ok(())
    }

    fn point(&self, Pixel { x, y }: Pixel) -> Result<Point, PointError> {
        Point::try_from([x / self.scale, y / self.scale]).map(Point::on_grid)
    }

    fn point_piece<'n, 'a>(
        &self,
        kind: ObjectKind,
        name: &'n str,
        pixel: Pixel,
    ) -> Result<Piece<'n, 'a>, PointError> {
        Ok(Piece::open(kind, name, vec![self.point(pixel)?]))
    }

    /// Converts an outline. It comes back empty, with a note, if it has too few points.
    fn ring(&mut self, pixels: &[Pixel], what: &str) -> Result<Vec<Point>, PointError> {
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

    fn area(&mut self, zone: &TracedZone, name: &str) -> Result<Area, PointError> {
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

    /// Divides the floor. Labels claim their part first, then zones that are rooms; the rest is corridor.
    fn add_floors(
        &mut self,
        walkable: &[TracedZone],
        labels: &[TracedZone],
        builder: &mut MapBuilder,
    ) -> Result<(), TracedError> {
        // The zones as drawn are only a scratch map, by which to check the limits and get regions.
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
        check_limits(&drawn)?;
        let floors = area_floors(&drawn);
        let (label_floors, walkable_floors) = floors.split_at(labels.len());
        let all = Region::combine(walkable_floors.iter().map(|floor| &floor.region), []);
        if all.is_empty() {
            return Err(TracedError::NoFloor);
        }
        let mut rooms: Vec<&AreaFloor> = label_floors.iter().collect();
        for (floor, zone) in walkable_floors.iter().zip(walkable) {
            if zone.is_room == Some(true) {
                rooms.push(floor);
            }
        }
        for (room, claimed) in rooms.iter().zip(claims(&all, &rooms)) {
            if claimed.is_empty() {
                self.notes.push(format!(
                    "the room {} has no floor of its own and was left out",
                    room.name
                ));
            }
            add_areas(&claimed, ObjectKind::Room, &room.name, builder);
        }
        let unclaimed = Region::combine([&all], rooms.iter().map(|room| &room.region));
        add_areas(&unclaimed, ObjectKind::Corridor, "Corridor", builder);
        name_corridors(&mut builder.map);
        Ok(())
    }

    fn add_walls(
        &mut self,
        walls: &[TracedWall],
        obstacles: &[TracedObstacle],
        builder: &mut MapBuilder,
    ) -> Result<(), PointError> {
        for wall in walls {
            let points = self.ring(&wall.vertices, "a wall")?;
            if !points.is_empty() {
                let mut piece = Piece::closed(ObjectKind::Wall, "wall", points);
                piece.details.color = wall
                    .color
                    .clone()
                    .and_then(|color| Rgb::try_from(color).ok());
                builder.add(piece);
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
                let name = r#type.as_deref().unwrap_or("furniture");
                builder.add(Piece::closed(ObjectKind::Furniture, name, points));
            }
        }
        Ok(())
    }

    /// Adds the vents under their own ids. A repeated id is numbered, and a link to it leads to
    /// every vent that had it.
    fn add_vents(
        &mut self,
        vents: &[TracedVent],
        builder: &mut MapBuilder,
    ) -> Result<(), TracedError> {
        let mut renamed: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for vent in vents {
            let name = vent
                .id
                .as_ref()
                .map_or("vent".to_owned(), ToString::to_string);
            let id = if builder.ids.take(&name) {
                name.clone()
            } else {
                builder.ids.fresh(&name)
            };
            let copies = renamed.entry(name.clone()).or_default();
            if !copies.is_empty() {
                self.notes.push(format!(
                    "the vent id {name} is used again; the repeat is now {id}"
                ));
            }
            copies.push(id.clone());
            builder.add(Piece {
                id: Some(id),
                ..self.point_piece(ObjectKind::Vent, &name, vent.position)?
            });
        }
        let mut links = 0;
        for (own, traced) in builder.map.vents.iter_mut().zip(vents) {
            for link in traced
                .connected_to
                .iter()
                .flatten()
                .map(ToString::to_string)
            {
                // A link to no vent is kept, so that Problems can name it.
                let targets = renamed.get(&link).cloned().unwrap_or_else(|| vec![link]);
                links += targets.len();
                if links > MAX_VALUES {
                    return Err(TracedError::TooManyLinks);
                }
                own.links
                    .extend(targets.into_iter().filter(|target| *target != own.id));
            }
        }
        Ok(())
    }

    fn camera<'a>(&self, camera: &TracedCamera) -> Result<Piece<'static, 'a>, TracedError> {
        let range = camera
            .vision_range
            .map_or(SecurityCamera::USUAL_RANGE, |pixels| pixels / self.scale);
        let angle = camera.vision_angle.unwrap_or(SecurityCamera::USUAL_ANGLE);
        if !SecurityCamera::RANGES.contains(&range) || !SecurityCamera::ANGLES.contains(&angle) {
            return Err(TracedError::CameraOutOfRange { range, angle });
        }
        Ok(Piece {
            details: Details {
                direction: camera.direction.unwrap_or(0.0) % 360.0,
                angle: Some(angle),
                range: Some(range),
                ..Details::default()
            },
            ..self.point_piece(ObjectKind::Camera, "camera", camera.position)?
        })
    }

    /// Adds each door from wall to wall along its orientation. The walls must be there already.
    fn add_doors(
        &mut self,
        doors: &[TracedItem],
        builder: &mut MapBuilder,
    ) -> Result<(), TracedError> {
        if doors.is_empty() {
            return Ok(());
        }
        let level = Level::compile(builder.map.clone())?;
        for door in doors {
            let along = match door
                .orientation
                .as_deref()
                .map(|text| text.trim().to_lowercase())
                .as_deref()
            {
                Some("horizontal") => pt(1.0, 0.0),
                Some("vertical") => pt(0.0, 1.0),
                _ => return Err(TracedError::DoorOrientation),
            };
            let id = builder.ids.fresh("door");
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
            let mut piece = Piece::open(ObjectKind::Door, "door", vec![from, to]);
            piece.id = Some(id);
            piece.details.room = builder
                .map
                .rooms
                .iter()
                .find(is_named)
                .map(|room| room.id.clone());
            builder.add(piece);
        }
        Ok(())
    }
}

/// Gives each room the part of `floor` that it covers and no earlier room does.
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

/// Adds one area for each separate shape of a region, the largest first.
fn add_areas(region: &Region, kind: ObjectKind, name: &str, builder: &mut MapBuilder) {
    let mut shapes: Vec<Vec<Vec<Point>>> = region.shapes().collect();
    for point in shapes.iter_mut().flatten().flatten() {
        *point = point.rounded(STEPS_PER_UNIT);
    }
    shapes.sort_by_cached_key(|rings| {
        -(Region::polygon(&rings[0], EdgeSource::default()).area() * STEPS_PER_UNIT) as i64
    });
    for mut rings in shapes {
        let outline = rings.remove(0);
        builder.add(Piece {
            holes: rings,
            ..Piece::closed(kind, name, outline)
        });
    }
}

/// Names each corridor after the nearest room.
fn name_corridors(map: &mut Map) {
    let middle = |area: &Area| Bounds::of(area.outline.iter().copied()).center();
    let rooms = BoxIndex::new(map.rooms.iter().map(|room| Bounds::of([middle(room)])));
    for corridor in &mut map.corridors {
        if let Some((room, _)) = rooms.by_distance(middle(corridor)).next() {
            corridor.name = format!("Corridor by {}", map.rooms[room].name);
        }
    }
}
