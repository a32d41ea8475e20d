//! From labelled shapes and grids to a map.

use std::collections::BTreeMap;

use super::build::{MapBuilder, Piece};
use super::census::{Census, LabelGroup, list};
use super::classify::Classifier;
use super::exported::property;
use super::kind::{Aliases, ObjectKind};
use super::map::LabelledMap;
use super::merge::{Material, Merged, merge};
use crate::files::error::ContentError;
use crate::files::{FileError, ImportedMap, map};
use crate::geom::{Bounds, BoxIndex, MAX_DOORS, Point, Region, corners_only};
use crate::map::{MAX_VERTICES, MapError};

/// The floor of an infinite map with no rooms reaches this far past what is on it.
const FLOOR_MARGIN: f64 = 2.0;

impl LabelledMap {
    /// `scale` is in pixels per unit.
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
        builder.reserve_ids(&self.shapes);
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

    fn check_usable(&self, groups: &[LabelGroup]) -> Result<(), String> {
        let objects = |is_meant: fn(ObjectKind) -> bool| -> usize {
            groups
                .iter()
                .filter(|group| group.kind.is_some_and(is_meant))
                .map(|group| group.objects)
                .sum()
        };
        let usable = objects(|kind| kind != ObjectKind::Ignore);
        if usable > MAX_VERTICES {
            return Err(MapError::TooManyVertices.to_string());
        }
        if objects(|kind| kind == ObjectKind::Door) > MAX_DOORS {
            return Err(MapError::TooManyDoors.to_string());
        }
        if usable > 0 || groups.iter().any(|group| group.tiles > 0) {
            return Ok(());
        }
        let mut causes = self.notes.clone();
        let first = if groups.is_empty() {
            "the map has no usable object or tile".to_owned()
        } else {
            format!(
                "the map has no usable object: say what these are, as in --as NAME=wall: {}",
                list(groups)
            )
        };
        causes.insert(0, first);
        Err(causes.join("; "))
    }
}

struct Conversion<'a> {
    source: &'a LabelledMap,
    classifier: Classifier,
    /// Pixels to a unit.
    scale: f64,
}

impl<'a> Conversion<'a> {
    fn to_units(&self, pixel: Point) -> Result<Point, String> {
        let exact = Point::try_from([pixel.x / self.scale, pixel.y / self.scale])?;
        Ok(if self.source.exported.is_some() {
            exact
        } else {
            exact.on_grid()
        })
    }

    fn all_to_units(&self, pixels: &[Point]) -> Result<Vec<Point>, String> {
        pixels.iter().map(|&pixel| self.to_units(pixel)).collect()
    }

    fn add_shapes(
        &self,
        builder: &mut MapBuilder<'a>,
        notes: &mut Vec<String>,
    ) -> Result<(), String> {
        let mut holes: BTreeMap<String, Vec<Vec<Point>>> = BTreeMap::new();
        for shape in &self.source.shapes {
            if let Some(area) = shape.hole_in() {
                holes
                    .entry(area)
                    .or_default()
                    .push(self.all_to_units(&shape.outline.points)?);
            }
        }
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
                let keeps_name =
                    !shape.labels.name.is_empty() || shape.properties.contains_key(property::ID);
                builder.add(Piece {
                    kind,
                    name: if keeps_name {
                        &shape.labels.name
                    } else {
                        part.decision.label
                    },
                    points: self.all_to_units(&outline.points)?,
                    holes: if kind.is_floor() {
                        holes.remove(&shape.id).unwrap_or_default()
                    } else {
                        Vec::new()
                    },
                    is_closed: outline.is_closed,
                    is_backdrop: false,
                    shape: Some(shape),
                })?;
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

    fn add_merged<'b>(
        &self,
        builder: &mut MapBuilder<'b>,
        merged: &'b mut BTreeMap<Material, Merged>,
    ) -> Result<(), String> {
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
                builder.add(Piece {
                    is_closed: false,
                    ..Piece::closed(kind, name, line.clone())
                })?;
            }
            if kind == ObjectKind::Floor {
                add_floor(builder, region, kind, "Floor", is_all_floor)?;
            } else if kind.is_floor() {
                add_floor(builder, region, kind, name, false)?;
            } else {
                for outline in region.solid_outlines() {
                    builder.add(Piece::closed(kind, name, outline))?;
                }
            }
        }
        Ok(())
    }

    /// All that the map or its levels cover.
    fn extent(&self) -> Result<Region, String> {
        let rectangles = self
            .source
            .extents
            .iter()
            .map(|extent| self.all_to_units(&extent.corners()));
        Ok(Region::union_of(rectangles.collect::<Result<Vec<_>, _>>()?))
    }

    /// Lays a floor under all the walls.
    fn add_backdrop(&self, builder: &mut MapBuilder) -> Result<(), String> {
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
            _ => return add_floor(builder, &self.extent()?, ObjectKind::Floor, "Floor", true),
        };
        builder.add(Piece {
            is_backdrop: true,
            ..Piece::closed(ObjectKind::Floor, "Floor", rectangle)
        })
    }
}

fn add_floor<'a>(
    builder: &mut MapBuilder<'a>,
    region: &Region,
    kind: ObjectKind,
    name: &'a str,
    is_backdrop: bool,
) -> Result<(), String> {
    for shape in region.shapes() {
        let mut rings = shape.iter().map(|ring| corners_only(ring));
        let outline = rings.next().unwrap_or_default();
        builder.add(Piece {
            holes: rings.collect(),
            is_backdrop,
            ..Piece::closed(kind, name, outline)
        })?;
    }
    Ok(())
}

/// The floor goes on under the walls that touch it. It then has few corners, and moving a wall leaves no hole.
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
