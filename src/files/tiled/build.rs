//! Turns shapes of known kinds into a map.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::flatten::FlatShape;
use super::kind::{Aliases, Classified, ObjectKind, normalized};
use crate::files::error::ContentError;
use crate::files::ids::Ids;
use crate::files::map::compile_draft;
use crate::geom::{Bounds, Point, Segment, ring_edges};
use crate::map::{
    Area, Blocks, Console, ConsoleKind, Door, Map, SecurityCamera, Vent, Wall, WallShape, Zone,
};

/// The floor of an infinite map with no rooms reaches this far past its objects.
const FLOOR_MARGIN: f64 = 2.0;

/// `size` is the map's in pixels, and `scale` is in pixels per unit. Adds to `notes` what had to be
/// changed or left out.
pub(super) fn build(
    shapes: &[FlatShape],
    size: Option<Point>,
    scale: f64,
    aliases: &Aliases,
    notes: &mut Vec<String>,
) -> Result<Map, ContentError> {
    let mut builder = TiledBuilder {
        scale,
        notes,
        map: Map::default(),
        ids: Ids::default(),
        too_few_points: BTreeMap::new(),
        vents: BTreeMap::new(),
        point_doors: Vec::new(),
    };
    for shape in shapes {
        if let Classified { label, kind: Some(kind) } = aliases.classify(shape) {
            builder.add(shape, label, kind)?;
        }
    }
    for (kind, count) in &builder.too_few_points {
        builder.notes.push(format!("skipped {count} with too few points to be a {kind}"));
    }
    builder.link_vents();
    if builder.map.areas().next().is_none() {
        builder.add_backdrop(size)?;
    }
    builder.fit_point_doors()?;
    Ok(builder.map)
}

struct TiledBuilder<'a> {
    scale: f64,
    notes: &'a mut Vec<String>,
    map: Map,
    ids: Ids,
    /// How many objects of each kind were skipped, by the kind's name.
    too_few_points: BTreeMap<String, usize>,
    /// By the id of their object.
    vents: BTreeMap<u64, AddedVent<'a>>,
    /// The indices of the doors that were placed as one point.
    point_doors: Vec<usize>,
}

struct AddedVent<'a> {
    /// Among the map's vents.
    index: usize,
    /// The ids of the objects that it refers to.
    references: &'a [u64],
}

impl<'a> TiledBuilder<'a> {
    fn to_units(&self, pixel: Point) -> Result<Point, String> {
        Point::try_from([pixel.x / self.scale, pixel.y / self.scale]).map(Point::on_grid)
    }

    fn add(&mut self, shape: &'a FlatShape, label: &str, kind: ObjectKind) -> Result<(), String> {
        let points = shape.points.iter().map(|&pixel| self.to_units(pixel)).collect::<Result<Vec<_>, _>>()?;
        let name = if shape.name.is_empty() { label } else { &shape.name };
        // Objects on the layer "Walls" are called `wall`, `wall-2` and so on.
        let stem = if normalized(name) == normalized(&kind.name()) { kind.name() } else { name.to_owned() };
        let id = self.ids.fresh(&stem);
        if points.len() < fewest_points(kind) {
            *self.too_few_points.entry(kind.name()).or_insert(0) += 1;
            return Ok(());
        }

        let at = Bounds::of(points.iter().copied()).center().on_grid();
        let wall_shape = if shape.closed { WallShape::Polygon } else { WallShape::Line };
        let area = |id, points| Area { id, name: name.to_owned(), outline: ring(points), ..Area::default() };
        let map = &mut self.map;
        match kind {
            ObjectKind::Ignore => {}
            ObjectKind::ReactorPanel => map.consoles.push(Console { id, kind: ConsoleKind::Reactor, at }),
            ObjectKind::OxygenKeypad => map.consoles.push(Console { id, kind: ConsoleKind::Oxygen, at }),
            ObjectKind::LightPanel => map.consoles.push(Console { id, kind: ConsoleKind::Lights, at }),
            ObjectKind::Radio => map.consoles.push(Console { id, kind: ConsoleKind::Comms, at }),
            ObjectKind::SecurityDesk => map.consoles.push(Console { id, kind: ConsoleKind::Security, at }),
            ObjectKind::AdminTable => map.consoles.push(Console { id, kind: ConsoleKind::Admin, at }),
            ObjectKind::Task => map.add_task_console(name, Console { id, kind: ConsoleKind::Task, at }),
            ObjectKind::Button if map.button.is_some() => {
                self.notes.push("a second button was left out".to_owned())
            }
            ObjectKind::Button => map.button = Some(at),
            ObjectKind::Camera => map.cameras.push(SecurityCamera::new(id, at, shape.rotation)),
            ObjectKind::Vent => {
                self.vents
                    .insert(shape.id, AddedVent { index: map.vents.len(), references: &shape.references });
                map.vents.push(Vent { id, at, links: Vec::new() });
            }
            ObjectKind::Door => {
                if points.len() == 1 {
                    self.point_doors.push(map.doors.len());
                }
                let line = long_axis(shape, &points);
                map.doors.push(Door { id, room: None, from: line.a, to: line.b });
            }
            ObjectKind::Room => map.rooms.push(area(id, points)),
            ObjectKind::Corridor => map.corridors.push(area(id, points)),
            ObjectKind::Decontamination => map.decontamination.push(Zone { id, outline: ring(points) }),
            ObjectKind::Wall => map.walls.push(Wall::new(id, wall_shape, Blocks::Both, points)),
            ObjectKind::Curtain => map.walls.push(Wall::new(id, wall_shape, Blocks::Sight, points)),
            ObjectKind::Furniture | ObjectKind::Window => {
                map.walls.push(Wall::new(id, wall_shape, Blocks::Walking, points))
            }
        }
        Ok(())
    }

    fn link_vents(&mut self) {
        for vent in self.vents.values() {
            for other in vent.references.iter().filter_map(|id| self.vents.get(id)) {
                self.map.link_vents(vent.index, other.index, true);
            }
        }
    }

    /// Lays one floor under all the walls.
    fn add_backdrop(&mut self, size: Option<Point>) -> Result<(), String> {
        let bounds = match size {
            Some(size) => Bounds { min: Point::ZERO, max: self.to_units(size)? },
            None => Bounds::of(self.map.items().flat_map(|item| self.map.points(item))).grown(FLOOR_MARGIN),
        };
        self.map.corridors.push(Area {
            id: self.ids.fresh("floor"),
            name: "Floor".to_owned(),
            backdrop: true,
            outline: bounds.corners().map(Point::limited).to_vec(),
            ..Area::default()
        });
        self.notes.push("there are no rooms or corridors, so the map's rectangle is the floor".to_owned());
        Ok(())
    }

    /// Stretches each door that is only a point across the opening that it is in.
    fn fit_point_doors(&mut self) -> Result<(), ContentError> {
        if self.point_doors.is_empty() {
            return Ok(());
        }
        let level = compile_draft(self.map.clone())?;
        for &index in &self.point_doors {
            let door = &mut self.map.doors[index];
            if let Some(opening) = level.opening_at(door.from) {
                door.from = opening.a;
                door.to = opening.b;
            }
        }
        Ok(())
    }
}

fn fewest_points(kind: ObjectKind) -> usize {
    match kind {
        ObjectKind::Ignore => 0,
        ObjectKind::Room | ObjectKind::Corridor | ObjectKind::Decontamination => 3,
        ObjectKind::Wall | ObjectKind::Furniture | ObjectKind::Window | ObjectKind::Curtain => 2,
        _ => 1,
    }
}

/// Without the repeated first point of a polyline that was drawn all the way round.
fn ring(mut points: Vec<Point>) -> Vec<Point> {
    if points.len() > 3 && points.first() == points.last() {
        points.pop();
    }
    points
}

/// A door runs from end to end of a line, and through the middle of a solid along its longest side.
fn long_axis(shape: &FlatShape, points: &[Point]) -> Segment {
    let longest = ring_edges(points).min_by_key(|side| Reverse(side.length().to_bits()));
    let Some(side) = longest.filter(|_| shape.closed) else {
        return Segment::new(points[0], points[points.len() - 1]);
    };
    let middle = Bounds::of(points.iter().copied()).center();
    let way = (side.b - side.a).unit();
    let half = points.iter().map(|&p| (p - middle).dot(way).abs()).fold(0.0, f64::max);
    Segment::new((middle - way * half).on_grid().limited(), (middle + way * half).on_grid().limited())
}
