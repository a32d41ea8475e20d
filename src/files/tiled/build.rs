//! Turns shapes of known kinds into a map.

use std::collections::BTreeMap;

use super::flatten::Shape;
use super::{Aliases, ObjectKind as Kind, Tiled, key};
use crate::files::error::ContentError;
use crate::files::ids::Ids;
use crate::geom::{Bounds, Point, Segment, ring_edges};
use crate::map::{
    Area, Blocks, Console, ConsoleKind, Door, Level, Map, SecurityCamera, Vent, Wall, WallShape, Zone,
};

pub(super) fn build(
    tiled: &Tiled,
    scale: f64,
    aliases: &Aliases,
    notes: &mut Vec<String>,
) -> Result<Map, ContentError> {
    let units = |p: Point| Point::try_from([p.x / scale, p.y / scale]).map(|p| p.rounded(1e9));
    let (mut map, mut ids) = (Map::default(), Ids::default());
    let (mut misfits, mut vents, mut loose_doors) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
    for shape in &tiled.shapes {
        let (label, Some(kind)) = aliases.classify(shape) else { continue };
        let points = shape.points.iter().map(|&p| units(p)).collect::<Result<Vec<_>, _>>()?;
        let name = if shape.name.is_empty() { label } else { &shape.name };
        let id = ids.fresh(&if key(name) == key(&kind.name()) { kind.name() } else { name.to_owned() });
        let (at, count) = (Bounds::of(points.iter().copied()).center().rounded(1e9), points.len());
        let mut console = |kind| map.consoles.push(Console { id: id.clone(), kind, at });
        match kind {
            Kind::Ignore => {}
            _ if count == 0 => *misfits.entry(kind.name()).or_insert(0) += 1,
            Kind::ReactorPanel => console(ConsoleKind::Reactor),
            Kind::OxygenKeypad => console(ConsoleKind::Oxygen),
            Kind::LightPanel => console(ConsoleKind::Lights),
            Kind::Radio => console(ConsoleKind::Comms),
            Kind::SecurityDesk => console(ConsoleKind::Security),
            Kind::AdminTable => console(ConsoleKind::Admin),
            Kind::Task => map.add_task_console(name, Console { id, kind: ConsoleKind::Task, at }),
            Kind::Button if map.button.is_some() => notes.push("a second button was left out".to_owned()),
            Kind::Button => map.button = Some(at),
            Kind::Camera => map.cameras.push(SecurityCamera::new(id, at, shape.rotation)),
            Kind::Vent => {
                vents.insert(shape.id, (map.vents.len(), shape));
                map.vents.push(Vent { id, at, links: Vec::new() });
            }
            Kind::Door => {
                loose_doors.extend((count == 1).then_some(map.doors.len()));
                let Segment { a: from, b: to } = long_axis(shape, &points);
                map.doors.push(Door { id, room: None, from, to });
            }
            Kind::Room if count > 2 => {
                map.rooms.push(Area { id, name: name.to_owned(), outline: ring(points), ..Area::default() })
            }
            Kind::Corridor if count > 2 => map.corridors.push(Area {
                id,
                name: name.to_owned(),
                outline: ring(points),
                ..Area::default()
            }),
            Kind::Decontamination if count > 2 => {
                map.decontamination.push(Zone { id, outline: ring(points) })
            }
            Kind::Wall | Kind::Furniture | Kind::Window | Kind::Curtain if count > 1 => {
                let blocks = match kind {
                    Kind::Wall => Blocks::Both,
                    Kind::Curtain => Blocks::Sight,
                    _ => Blocks::Walking,
                };
                map.walls.push(Wall::new(
                    id,
                    if shape.closed { WallShape::Polygon } else { WallShape::Line },
                    blocks,
                    points,
                ));
            }
            _ => *misfits.entry(kind.name()).or_insert(0) += 1,
        }
    }
    notes.extend(
        misfits.iter().map(|(kind, count)| format!("skipped {count} with too few points to be a {kind}")),
    );
    for &(own, shape) in vents.values() {
        shape
            .references
            .iter()
            .filter_map(|id| vents.get(id))
            .for_each(|&(other, _)| map.link_vents(own, other, true));
    }
    if map.areas().next().is_none() {
        let drawn = || Bounds::of(map.items().flat_map(|item| map.points(item))).grown(2.0);
        let bounds = tiled
            .size
            .map_or_else(|| Ok(drawn()), |size| units(size).map(|max| Bounds { min: Point::ZERO, max }))?;
        let outline = bounds.corners().map(Point::limited).to_vec();
        map.corridors.push(Area {
            id: ids.fresh("floor"),
            name: "Floor".to_owned(),
            backdrop: true,
            outline,
            ..Area::default()
        });
        notes.push("there are no rooms or corridors, so the map's rectangle is the floor".to_owned());
    }
    if !loose_doors.is_empty() {
        let level = Level::compile(map.clone()).map_err(|error| error.to_string())?;
        for index in loose_doors {
            let door = &mut map.doors[index];
            level
                .opening_at(door.from)
                .into_iter()
                .for_each(|opening| (door.from, door.to) = (opening.a, opening.b));
        }
    }
    Ok(map)
}

/// Without the repeated first point of a polyline that was drawn all the way round.
fn ring(mut points: Vec<Point>) -> Vec<Point> {
    if points.len() > 3 && points.first() == points.last() {
        points.pop();
    }
    points
}

/// A door runs from end to end of a line, and through the middle of a solid along its longest side.
fn long_axis(shape: &Shape, points: &[Point]) -> Segment {
    let longest = ring_edges(points)
        .min_by_key(|side| std::cmp::Reverse(side.length().to_bits()))
        .filter(|_| shape.closed);
    let Some(side) = longest else { return Segment::new(points[0], points[points.len() - 1]) };
    let (middle, way) = (Bounds::of(points.iter().copied()).center(), (side.b - side.a).unit());
    let half = points.iter().map(|&p| (p - middle).dot(way).abs()).fold(0.0, f64::max);
    Segment::new((middle - way * half).rounded(1e9).limited(), (middle + way * half).rounded(1e9).limited())
}
