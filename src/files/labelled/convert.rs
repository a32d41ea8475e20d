//! From labelled shapes and grids to a map.

use std::collections::{BTreeMap, BTreeSet};

use super::build::{Details, MapBuilder, Piece, VentLinks};
use super::census::{Census, LabelGroup, list};
use super::classify::Classifier;
use super::content::Shape;
use super::error::ImportError;
use super::exported::{PropertyReader, property};
use super::kind::{Aliases, ObjectKind};
use super::map::LabelledMap;
use super::merge::{Material, Merged, merge};
use crate::files::error::ContentError;
use crate::files::{FileError, ImportedMap, map};
use crate::geom::{Bounds, BoxIndex, MAX_DOORS, Point, Region, corners_only};
use crate::map::{MAX_VERTICES, MapError, SecurityCamera, Wall};

/// The floor of an infinite map with no rooms reaches this far past what is on it.
const FLOOR_MARGIN: f64 = 2.0;

/// The thickness of a tile's collision shape that is only a line. One of a usual wall would narrow the next cell.
const EDGE_THICKNESS: f64 = 0.05;

impl LabelledMap {
    /// Converts the map at `scale` pixels to a unit.
    pub fn convert(&self, scale: f64, aliases: &Aliases) -> Result<ImportedMap, FileError> {
        self.import(scale, aliases)
            .map_err(|error| error.in_file(&self.path))
    }

    fn import(&self, scale: f64, aliases: &Aliases) -> Result<ImportedMap, ContentError> {
        let classifier = self.classifier(aliases);
        let census = Census::take(&self.shapes, &self.grids, &classifier);
        log::debug!(
            "importing {} at {scale} pixels to a unit",
            self.path.display()
        );
        for LabelGroup {
            label,
            objects,
            tiles,
            kind,
            is_guess,
            ..
        } in census.groups()
        {
            let guess = if is_guess { ", which is a guess" } else { "" };
            log::debug!(
                "`{label}`, with {objects} objects and {tiles} tiles, is taken as {kind:?}{guess}"
            );
        }
        self.check_usable(&census.groups())?;
        let mut notes = self.notes.clone();
        notes.extend(census.notes(aliases));

        let conversion = Conversion {
            source: self,
            classifier,
            scale,
        };
        let mut merged = merge(&self.grids, &conversion.classifier, |pixel| {
            conversion.to_units(pixel)
        })?;
        let mut builder = MapBuilder::default();
        // The ids that shapes bring must not be handed out to the pieces before them.
        for shape in &self.shapes {
            if let Some(id) = PropertyReader(&shape.properties).text(property::ID) {
                builder.ids.take(&id);
            }
        }
        builder.map.tasks = self
            .exported
            .as_ref()
            .map(|exported| exported.tasks.clone())
            .unwrap_or_default();
        conversion.add_shapes(&mut builder, &mut notes)?;
        conversion.add_merged(&mut builder, &mut merged)?;
        if builder.map.areas().next().is_none() {
            conversion.add_backdrop(&mut builder)?;
            notes.push(
                "the file has no rooms or corridors, so the map's rectangle is the floor"
                    .to_owned(),
            );
        }
        let built = builder.finish(&mut notes)?;
        match &self.exported {
            Some(exported) => {
                let name = exported
                    .name
                    .clone()
                    .unwrap_or_else(|| ImportedMap::name_for(&self.path));
                let level =
                    map::compile(map::checked_like_a_file(crate::map::Map { name, ..built })?)?;
                Ok(ImportedMap { level, notes })
            }
            None => ImportedMap::new(built, &self.path, notes),
        }
    }

    fn check_usable(&self, groups: &[LabelGroup]) -> Result<(), ImportError> {
        let objects = |is_meant: fn(ObjectKind) -> bool| -> usize {
            groups
                .iter()
                .filter(|group| group.kind.is_some_and(is_meant))
                .map(|group| group.objects)
                .sum()
        };
        let usable = objects(|kind| kind != ObjectKind::Ignore);
        if usable > MAX_VERTICES {
            return Err(MapError::TooManyVertices.into());
        }
        if objects(|kind| kind == ObjectKind::Door) > MAX_DOORS {
            return Err(MapError::TooManyDoors.into());
        }
        if usable > 0 || groups.iter().any(|group| group.tiles > 0) {
            return Ok(());
        }
        let notes = self.notes.clone();
        Err(if groups.is_empty() {
            ImportError::Empty { notes }
        } else {
            ImportError::OnlyUnknownLabels {
                labels: list(groups),
                notes,
            }
        })
    }
}

struct Conversion<'a> {
    source: &'a LabelledMap,
    classifier: Classifier,
    /// Pixels to a unit.
    scale: f64,
}

impl<'a> Conversion<'a> {
    fn to_units(&self, pixel: Point) -> Result<Point, ImportError> {
        let exact = Point::try_from([pixel.x / self.scale, pixel.y / self.scale])?;
        Ok(if self.source.exported.is_some() {
            exact
        } else {
            exact.on_grid()
        })
    }

    fn all_to_units(&self, pixels: &[Point]) -> Result<Vec<Point>, ImportError> {
        pixels.iter().map(|&pixel| self.to_units(pixel)).collect()
    }

    fn add_shapes(
        &self,
        builder: &mut MapBuilder<'a>,
        notes: &mut Vec<String>,
    ) -> Result<(), ImportError> {
        let mut holes: BTreeMap<String, Vec<Vec<Point>>> = BTreeMap::new();
        for shape in &self.source.shapes {
            if let Some(area) = shape.hole_in() {
                holes
                    .entry(area)
                    .or_default()
                    .push(self.all_to_units(&shape.outline.points)?);
            }
        }
        // Tiled copies our id with an object, so a copy is known by an id that an object of its kind has had.
        let mut ids = BTreeSet::new();
        for shape in self
            .source
            .shapes
            .iter()
            .filter(|shape| shape.hole_in().is_none())
        {
            for part in
                self.classifier
                    .parts(&shape.labels, shape.outline.points.len(), &shape.collisions)
            {
                let kind = part.decision.kind;
                if kind == ObjectKind::Ignore {
                    continue;
                }
                let outline = part.outline.unwrap_or(&shape.outline);
                let properties = PropertyReader(&shape.properties);
                let mut id = properties.text(property::ID);
                let family = kind.console_kind().map_or(kind, |_| ObjectKind::Task);
                let original = id.clone().filter(|id| !ids.insert((family, id.clone())));
                if let Some(original) = &original {
                    id = Some(builder.id_for_copy(original, kind));
                }
                let is_new = original.is_some() || id.is_none();
                let keeps_name = !shape.labels.name.is_empty() || id.is_some();
                let points = self.all_to_units(&outline.points)?;
                builder.add(Piece {
                    kind,
                    name: if keeps_name {
                        &shape.labels.name
                    } else {
                        part.decision.label
                    },
                    id,
                    // The builder skips a piece with too few points, whatever its properties say.
                    details: if points.len() < kind.min_points() {
                        Details::default()
                    } else {
                        details(shape, kind, is_new)?
                    },
                    points,
                    holes: if kind.is_floor() {
                        holes.remove(&shape.id).unwrap_or_default()
                    } else {
                        Vec::new()
                    },
                    is_closed: outline.is_closed,
                    is_backdrop: properties
                        .text(property::BACKDROP)
                        .is_some_and(|text| text == "true"),
                });
            }
        }
        if !holes.is_empty() {
            notes.push(format!(
                "skipped {} of the holes, which are in no room",
                holes.values().flatten().count()
            ));
        }
        Ok(())
    }

    fn add_merged(
        &self,
        builder: &mut MapBuilder,
        merged: &mut BTreeMap<Material, Merged>,
    ) -> Result<(), ImportError> {
        let plain = |kind: ObjectKind| Material {
            kind,
            name: kind.name(),
        };
        let walls = merged
            .get(&plain(ObjectKind::Wall))
            .map(|walls| walls.region.clone())
            .unwrap_or_default();
        let mut is_all_floor = false;
        if let Some(floor) = merged.get_mut(&plain(ObjectKind::Floor)) {
            let extent = self.extent()?;
            is_all_floor = !extent.is_empty() && extent.minus(&floor.region).is_empty();
            floor.region = floor_under_walls(&floor.region, &walls);
        }
        for (&Material { kind, ref name }, Merged { region, lines }) in &*merged {
            for line in lines {
                let details = Details {
                    thickness: Some(EDGE_THICKNESS),
                    ..Details::default()
                };
                builder.add(Piece {
                    details,
                    ..Piece::open(kind, name, line.clone())
                });
            }
            if kind == ObjectKind::Floor {
                add_floor(builder, region, kind, "Floor", is_all_floor);
            } else if kind.is_floor() {
                add_floor(builder, region, kind, name, false);
            } else {
                for outline in region.solid_outlines() {
                    builder.add(Piece::closed(kind, name, outline));
                }
            }
        }
        Ok(())
    }

    /// All that the map or its levels cover.
    fn extent(&self) -> Result<Region, ImportError> {
        let rectangles = self
            .source
            .extents
            .iter()
            .map(|extent| self.all_to_units(&extent.corners()));
        Ok(Region::union_of(rectangles.collect::<Result<Vec<_>, _>>()?))
    }

    /// Lays a floor under all the walls.
    fn add_backdrop(&self, builder: &mut MapBuilder) -> Result<(), ImportError> {
        let rectangle = match self.source.extents[..] {
            [] => {
                let cells = self
                    .source
                    .grids
                    .iter()
                    .map(|grid| grid.bounds())
                    .filter(|cells| !cells.is_empty());
                let corners =
                    self.all_to_units(&cells.flat_map(Bounds::corners).collect::<Vec<_>>())?;
                let items = builder
                    .map
                    .items()
                    .flat_map(|item| builder.map.points(item));
                Bounds::of(items.chain(corners))
                    .grown(FLOOR_MARGIN)
                    .corners()
                    .map(Point::limited)
                    .to_vec()
            }
            [only] => self.all_to_units(&only.corners())?,
            _ => {
                add_floor(builder, &self.extent()?, ObjectKind::Floor, "Floor", true);
                return Ok(());
            }
        };
        builder.add(Piece {
            is_backdrop: true,
            ..Piece::closed(ObjectKind::Floor, "Floor", rectangle)
        });
        Ok(())
    }
}

/// Reads what a shape's rotation, references and properties say of a piece of this kind.
fn details(shape: &Shape, kind: ObjectKind, is_new: bool) -> Result<Details<'_>, ImportError> {
    let properties = PropertyReader(&shape.properties);
    let mut details = Details {
        color: properties.color()?,
        thickness: Some(properties.number(property::THICKNESS, Wall::USUAL_THICKNESS)?),
        room: properties.text(property::ROOM),
        direction: shape.rotation,
        links: Some(VentLinks {
            from: &shape.id,
            to: &shape.references,
            // An exported map lists every link, and some may run one way.
            are_one_way: !is_new,
        }),
        ..Details::default()
    };
    if kind == ObjectKind::Camera {
        details.angle = Some(properties.number(property::ANGLE, SecurityCamera::USUAL_ANGLE)?);
        details.range = Some(properties.number(property::RANGE, SecurityCamera::USUAL_RANGE)?);
    }
    Ok(details)
}

/// Adds one area for each separate shape of a region.
fn add_floor(
    builder: &mut MapBuilder,
    region: &Region,
    kind: ObjectKind,
    name: &str,
    is_backdrop: bool,
) {
    for shape in region.shapes() {
        let mut rings = shape.iter().map(|ring| corners_only(ring));
        let outline = rings.next().unwrap_or_default();
        builder.add(Piece {
            holes: rings.collect(),
            is_backdrop,
            ..Piece::closed(kind, name, outline)
        });
    }
}

/// Extends the floor under the walls that touch it. It then has few corners, and moving a wall
/// leaves no hole.
fn floor_under_walls(floor: &Region, walls: &Region) -> Region {
    let pieces: Vec<Bounds> = floor.parts().map(|part| part.bounds()).collect();
    let index = BoxIndex::new(pieces.iter().copied());
    let holds_floor = |part: &Region| {
        let bounds = part.bounds();
        index
            .overlapping(bounds)
            .into_iter()
            .any(|piece| pieces[piece].intersection(bounds) == pieces[piece])
    };
    let kept: Vec<Region> = Region::combine([floor, walls], [])
        .parts()
        .filter(holds_floor)
        .collect();
    Region::combine(&kept, [])
}
