//! Puts pieces of known kinds together as a map.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::content::Shape;
use super::exported::{PropertyReader, property};
use super::kind::{ObjectKind, normalized};
use crate::files::error::ContentError;
use crate::files::ids::Ids;
use crate::files::map::{compile_draft, without_closing_point};
use crate::geom::{Bounds, Point, Segment, ring_edges};
use crate::map::{
    Area, Blocks, Console, ConsoleKind, Door, Map, SecurityCamera, Vent, Wall, WallShape, Zone,
};

/// What becomes one item of the map, in units.
pub struct Piece<'a> {
    pub kind: ObjectKind,
    pub name: &'a str,
    pub points: Vec<Point>,
    pub holes: Vec<Vec<Point>>,
    pub is_closed: bool,
    pub is_backdrop: bool,
    /// `None` if it was joined from cells.
    pub shape: Option<&'a Shape>,
}

impl<'a> Piece<'a> {
    pub fn closed(kind: ObjectKind, name: &'a str, points: Vec<Point>) -> Self {
        Self {
            kind,
            name,
            points,
            holes: Vec::new(),
            is_closed: true,
            is_backdrop: false,
            shape: None,
        }
    }
}

#[derive(Default)]
pub struct MapBuilder<'a> {
    pub map: Map,
    ids: Ids,
    /// How many pieces of each kind were skipped.
    too_few_points: BTreeMap<ObjectKind, usize>,
    spare_buttons: usize,
    /// Each with its index among the map's vents.
    vents: Vec<(usize, &'a Shape)>,
    /// The indices of the doors that were placed as one point.
    point_doors: Vec<usize>,
}

impl<'a> MapBuilder<'a> {
    /// Keeps the ids that the shapes bring from being handed out.
    pub fn reserve_ids(&mut self, shapes: &[Shape]) {
        for id in shapes
            .iter()
            .filter_map(|shape| PropertyReader(&shape.properties).text(property::ID))
        {
            self.ids.take(&id);
        }
    }

    pub fn add(&mut self, piece: Piece<'a>) -> Result<(), String> {
        let Piece {
            kind,
            name,
            points,
            holes,
            is_closed,
            is_backdrop,
            shape,
        } = piece;
        let none = BTreeMap::new();
        let properties = PropertyReader(shape.map_or(&none, |shape| &shape.properties));
        let own_id = properties.text(property::ID);
        let is_exported = own_id.is_some();
        // Objects on the layer "Walls" are called `wall`, `wall-2` and so on.
        let stem = if normalized(name) == normalized(&kind.name()) {
            kind.name()
        } else {
            name.to_owned()
        };
        let id = own_id.unwrap_or_else(|| self.ids.fresh(&stem));
        if points.len() < kind.fewest_points() {
            *self.too_few_points.entry(kind).or_insert(0) += 1;
            return Ok(());
        }

        let middle = Bounds::of(points.iter().copied()).center();
        let at = if is_exported {
            middle
        } else {
            middle.on_grid()
        };
        let color = properties.color()?;
        let backdrop = is_backdrop
            || properties
                .text(property::BACKDROP)
                .is_some_and(|text| text == "true");
        let area = |id, points| Area {
            id,
            name: name.to_owned(),
            color,
            backdrop,
            outline: without_closing_point(points),
            holes,
        };
        let thickness = properties.number(property::THICKNESS, Wall::USUAL_THICKNESS)?;
        let wall_shape = if is_closed {
            WallShape::Polygon
        } else {
            WallShape::Line
        };
        let wall = |id, blocks, points| Wall {
            id,
            shape: wall_shape,
            blocks,
            thickness,
            color,
            points,
        };
        let map = &mut self.map;
        match kind {
            ObjectKind::Ignore => {}
            ObjectKind::ReactorPanel => map.consoles.push(Console {
                id,
                kind: ConsoleKind::Reactor,
                at,
            }),
            ObjectKind::OxygenKeypad => map.consoles.push(Console {
                id,
                kind: ConsoleKind::Oxygen,
                at,
            }),
            ObjectKind::LightPanel => map.consoles.push(Console {
                id,
                kind: ConsoleKind::Lights,
                at,
            }),
            ObjectKind::Radio => map.consoles.push(Console {
                id,
                kind: ConsoleKind::Comms,
                at,
            }),
            ObjectKind::SecurityDesk => map.consoles.push(Console {
                id,
                kind: ConsoleKind::Security,
                at,
            }),
            ObjectKind::AdminTable => map.consoles.push(Console {
                id,
                kind: ConsoleKind::Admin,
                at,
            }),
            ObjectKind::Task if is_exported => map.consoles.push(Console {
                id,
                kind: ConsoleKind::Task,
                at,
            }),
            ObjectKind::Task => map.add_task_console(
                name,
                Console {
                    id,
                    kind: ConsoleKind::Task,
                    at,
                },
            ),
            ObjectKind::Button if map.button.is_some() => self.spare_buttons += 1,
            ObjectKind::Button => map.button = Some(at),
            ObjectKind::Camera => map.cameras.push(SecurityCamera {
                angle: properties.number(property::ANGLE, SecurityCamera::USUAL_ANGLE)?,
                range: properties.number(property::RANGE, SecurityCamera::USUAL_RANGE)?,
                ..SecurityCamera::new(id, at, shape.map_or(0.0, |shape| shape.rotation))
            }),
            ObjectKind::Vent => {
                if let Some(shape) = shape {
                    self.vents.push((map.vents.len(), shape));
                }
                map.vents.push(Vent {
                    id,
                    at,
                    links: Vec::new(),
                });
            }
            ObjectKind::Door => {
                if points.len() == 1 {
                    self.point_doors.push(map.doors.len());
                }
                let line = long_axis(&points, is_closed);
                map.doors.push(Door {
                    id,
                    room: properties.text(property::ROOM),
                    from: line.a,
                    to: line.b,
                });
            }
            ObjectKind::Room => map.rooms.push(area(id, points)),
            ObjectKind::Corridor | ObjectKind::Floor => map.corridors.push(area(id, points)),
            ObjectKind::Decontamination => map.decontamination.push(Zone {
                id,
                outline: without_closing_point(points),
            }),
            ObjectKind::Wall => map.walls.push(wall(id, Blocks::Both, points)),
            ObjectKind::Curtain => map.walls.push(wall(id, Blocks::Sight, points)),
            ObjectKind::Furniture | ObjectKind::Window => {
                map.walls.push(wall(id, Blocks::Walking, points))
            }
        }
        Ok(())
    }

    /// Adds to `notes` what had to be changed or left out.
    pub fn finish(mut self, notes: &mut Vec<String>) -> Result<Map, ContentError> {
        for (kind, count) in &self.too_few_points {
            notes.push(format!(
                "skipped {count} with too few points to be a {}",
                kind.name()
            ));
        }
        if self.spare_buttons > 0 {
            notes.push(format!(
                "skipped {} after the first button",
                self.spare_buttons
            ));
        }
        self.link_vents(notes);
        self.fit_point_doors(notes)?;
        Ok(self.map)
    }

    fn link_vents(&mut self, notes: &mut Vec<String>) {
        let indices: BTreeMap<&str, usize> = self
            .vents
            .iter()
            .map(|(index, shape)| (&*shape.id, *index))
            .collect();
        let mut dangling = 0;
        for &(own, shape) in &self.vents {
            for reference in &shape.references {
                match indices.get(&**reference) {
                    // An exported map lists every link, and some may run one way.
                    Some(&other) if shape.properties.contains_key(property::ID) => {
                        let id = self.map.vents[other].id.clone();
                        self.map.vents[own].links.push(id);
                    }
                    Some(&other) => self.map.link_vents(own, other, true),
                    None => dangling += 1,
                }
            }
        }
        if dangling > 0 {
            notes.push(format!(
                "skipped {dangling} of the vents' links, which lead to no vent"
            ));
        }
    }

    /// Stretches each door that is only a point across the opening that it is in.
    fn fit_point_doors(&mut self, notes: &mut Vec<String>) -> Result<(), ContentError> {
        if self.point_doors.is_empty() {
            return Ok(());
        }
        let level = compile_draft(self.map.clone())?;
        let mut fitted = 0;
        for &index in &self.point_doors {
            let door = &mut self.map.doors[index];
            if let Some(opening) = level.opening_at(door.from) {
                door.from = opening.a;
                door.to = opening.b;
                fitted += 1;
            }
        }
        if fitted > 0 {
            notes.push(format!(
                "stretched {fitted} of the doors from a point across their opening"
            ));
        }
        Ok(())
    }
}

/// A door runs from end to end of a line, and through the middle of a solid along its longest side.
fn long_axis(points: &[Point], is_closed: bool) -> Segment {
    let longest = ring_edges(points).min_by_key(|side| Reverse(side.length().to_bits()));
    let Some(side) = longest.filter(|_| is_closed) else {
        return Segment::new(points[0], points[points.len() - 1]);
    };
    let middle = Bounds::of(points.iter().copied()).center();
    let way = (side.b - side.a).unit();
    let half = points
        .iter()
        .map(|&p| (p - middle).dot(way).abs())
        .fold(0.0, f64::max);
    Segment::new(
        (middle - way * half).on_grid().limited(),
        (middle + way * half).on_grid().limited(),
    )
}
