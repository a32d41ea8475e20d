//! The builder of every importer: it takes pieces of known kinds, and makes them a map's items.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::kind::{ObjectKind, normalized};
use crate::files::error::ContentError;
use crate::files::map::{compile_draft, without_closing_point};
use crate::geom::{Bounds, Point, Segment, ring_edges};
use crate::map::{
    Area, Blocks, Console, Door, Map, Rgb, SecurityCamera, Vent, Wall, WallShape, Zone,
};

/// What becomes one item of the map, in units.
pub struct Piece<'n, 'a> {
    pub kind: ObjectKind,
    pub name: &'n str,
    /// The item's id, if the source gives it one. Such a piece is taken as it is: it is not moved
    /// to the grid, and a task's console joins no task.
    pub id: Option<String>,
    pub points: Vec<Point>,
    pub holes: Vec<Vec<Point>>,
    pub is_closed: bool,
    pub is_backdrop: bool,
    pub details: Details<'a>,
}

/// What a source may say of a piece besides its outline. Each kind reads only its own fields.
#[derive(Default)]
pub struct Details<'a> {
    /// The colour of a floor or a wall.
    pub color: Option<Rgb>,
    /// The thickness of a wall that is a line.
    pub thickness: Option<f64>,
    /// The id of the room that a door seals.
    pub room: Option<String>,
    /// The way that a camera faces, in degrees.
    pub direction: f64,
    /// The width of a camera's view, in degrees.
    pub angle: Option<f64>,
    /// How far a camera sees, in units.
    pub range: Option<f64>,
    pub links: Option<VentLinks<'a>>,
}

/// Where a vent leads, by the ids that objects have in the source.
#[derive(Clone, Copy)]
pub struct VentLinks<'a> {
    pub from: &'a str,
    pub to: &'a [String],
    /// Whether the way back exists only if the other vent lists it too.
    pub are_one_way: bool,
}

impl<'n> Piece<'n, '_> {
    /// A polygon.
    pub fn closed(kind: ObjectKind, name: &'n str, points: Vec<Point>) -> Self {
        Self {
            kind,
            name,
            id: None,
            points,
            holes: Vec::new(),
            is_closed: true,
            is_backdrop: false,
            details: Details::default(),
        }
    }

    /// A line, or a single point.
    pub fn open(kind: ObjectKind, name: &'n str, points: Vec<Point>) -> Self {
        Self {
            is_closed: false,
            ..Self::closed(kind, name, points)
        }
    }
}

/// A map that is being imported. [`Self::add`] each piece, and then [`Self::finish`].
#[derive(Default)]
pub struct MapBuilder<'a> {
    pub map: Map,
    pub ids: Ids,
    /// How many pieces of each kind were skipped.
    too_few_points: BTreeMap<ObjectKind, usize>,
    spare_buttons: usize,
    /// The links that wait for all vents to be there, each with its vent's index in the map.
    vent_links: Vec<(usize, VentLinks<'a>)>,
    /// The indices of the doors that were placed as one point.
    point_doors: Vec<usize>,
}

impl<'a> MapBuilder<'a> {
    /// Adds the item that a piece becomes. A piece with too few points for its kind is only counted.
    pub fn add(&mut self, piece: Piece<'_, 'a>) {
        let Piece {
            kind,
            name,
            id,
            points,
            holes,
            is_closed,
            is_backdrop,
            details,
        } = piece;
        let has_own_id = id.is_some();
        // Objects on the layer "Walls" are called `wall`, `wall-2` and so on.
        let stem = if normalized(name) == normalized(&kind.name()) {
            kind.name()
        } else {
            name.to_owned()
        };
        let id = id.unwrap_or_else(|| self.ids.fresh(&stem));
        if points.len() < kind.min_points() {
            *self.too_few_points.entry(kind).or_insert(0) += 1;
            return;
        }

        let middle = Bounds::of(points.iter().copied()).center();
        let at = if has_own_id { middle } else { middle.on_grid() };
        let area = |id, points| Area {
            id,
            name: name.to_owned(),
            color: details.color,
            backdrop: is_backdrop,
            outline: without_closing_point(points),
            holes,
        };
        let wall = |id, blocks, points| Wall {
            id,
            shape: if is_closed {
                WallShape::Polygon
            } else {
                WallShape::Line
            },
            blocks,
            thickness: details.thickness.unwrap_or(Wall::USUAL_THICKNESS),
            color: details.color,
            points,
        };
        let map = &mut self.map;
        if let Some(console_kind) = kind.console_kind() {
            let console = Console {
                id,
                kind: console_kind,
                at,
            };
            // An exported map lists its tasks itself.
            if kind == ObjectKind::Task && !has_own_id {
                map.add_task_console(name, console);
            } else {
                map.consoles.push(console);
            }
            return;
        }
        match kind {
            ObjectKind::Button if map.button.is_some() => self.spare_buttons += 1,
            ObjectKind::Button => map.button = Some(at),
            ObjectKind::Camera => map.cameras.push(SecurityCamera {
                angle: details.angle.unwrap_or(SecurityCamera::USUAL_ANGLE),
                range: details.range.unwrap_or(SecurityCamera::USUAL_RANGE),
                ..SecurityCamera::new(id, at, details.direction)
            }),
            ObjectKind::Vent => {
                if let Some(links) = details.links {
                    self.vent_links.push((map.vents.len(), links));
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
                    room: details.room,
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
            _ => debug_assert_eq!(kind, ObjectKind::Ignore, "consoles are added above"),
        }
    }

    /// A new id for a copy of the item `original`. The copy of a console joins that one's stages.
    pub fn id_for_copy(&mut self, original: &str, kind: ObjectKind) -> String {
        let id = self.ids.fresh(original);
        let stages = self.map.tasks.iter_mut().flat_map(|task| &mut task.stages);
        for stage in stages.filter(|stage| {
            kind == ObjectKind::Task && stage.consoles.iter().any(|own| own == original)
        }) {
            stage.consoles.push(id.clone());
        }
        id
    }

    /// Links the vents, fits the doors, and adds to `notes` what had to be changed or left out.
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
            .vent_links
            .iter()
            .map(|(index, links)| (links.from, *index))
            .collect();
        // A link to a vent that was added since the export runs both ways, as those from it do.
        let is_new: BTreeSet<usize> = self
            .vent_links
            .iter()
            .filter(|(_, links)| !links.are_one_way)
            .map(|(index, _)| *index)
            .collect();
        let mut dangling = 0;
        for &(own, links) in &self.vent_links {
            for reference in links.to {
                match indices.get(&**reference) {
                    Some(&other) if links.are_one_way && !is_new.contains(&other) => {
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

/// The line that a door follows: from end to end of an open outline, or through the middle of a
/// closed one, parallel to its longest side.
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

/// Hands out ids for an imported map, each once.
#[derive(Default)]
pub struct Ids {
    taken: BTreeSet<String>,
    /// The last number that each stem was given.
    numbers: BTreeMap<String, u32>,
}

impl Ids {
    /// Marks `id` as used, and says whether it was still free.
    pub fn take(&mut self, id: &str) -> bool {
        self.taken.insert(id.to_owned())
    }

    /// A new id: `name` in lower case with hyphens, and with a number if that is taken.
    pub fn fresh(&mut self, name: &str) -> String {
        let words: Vec<&str> = name
            .split(|c: char| c.is_whitespace() || c == '-')
            .filter(|word| !word.is_empty())
            .collect();
        let stem = if words.is_empty() {
            "item".to_owned()
        } else {
            words.join("-").to_lowercase()
        };
        let mut id = stem.clone();
        while !self.take(&id) {
            let number = self.numbers.entry(stem.clone()).or_insert(1);
            *number += 1;
            id = format!("{stem}-{number}");
        }
        id
    }
}
