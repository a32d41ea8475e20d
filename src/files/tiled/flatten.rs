//! Resolves groups, templates and tiles, leaving plain shapes in the map's pixels.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::path::{Path, PathBuf};

use super::model::{Layer, Object, Offset, Template, TiledMap, Tileset, read};
use crate::files::disk::MAX_BYTES;
use crate::geom::{Point, pt};

/// The upper bits of a tile's number say how it is flipped.
const TILE_BITS: u32 = 0x0FFF_FFFF;

const ELLIPSE_SIDES: u8 = 24;

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub id: u64,
    pub name: String,
    /// What it may be known by, in order: its class, its name, and its layers from the innermost out.
    pub labels: Vec<String>,
    /// One for a point.
    pub points: Vec<Point>,
    pub closed: bool,
    /// Degrees, clockwise.
    pub rotation: f64,
    /// The objects that its properties refer to.
    pub references: Vec<u64>,
}

struct Flattener<'a> {
    map: &'a TiledMap,
    folder: &'a Path,
    tilesets: Vec<Tileset>,
    /// With why one could not be read, and how many objects use it.
    templates: BTreeMap<PathBuf, (Result<Template, String>, usize)>,
    shapes: Vec<Shape>,
    captions: usize,
    /// Roughly the bytes of `shapes`. Templates and layers' names can make them far outgrow the file.
    weight: usize,
}

/// The shapes, and notes on the objects that gave none. `None` if they are past the size limit.
pub fn flatten(map: &TiledMap, folder: &Path) -> Option<(Vec<Shape>, Vec<String>)> {
    let tilesets = map.tilesets.iter().map(|tileset| whole(tileset, folder)).collect();
    let mut flattener = Flattener {
        map,
        folder,
        tilesets,
        templates: BTreeMap::new(),
        shapes: Vec::new(),
        captions: 0,
        weight: 0,
    };
    flattener.layers(&map.layers, Point::ZERO, &[])?;
    let missing = flattener.templates.values().filter_map(|(template, uses)| {
        Some(format!("skipped {uses} whose template is missing: {}", template.as_ref().err()?))
    });
    let captions =
        (flattener.captions > 0).then(|| format!("skipped {} that only hold text", flattener.captions));
    Some((flattener.shapes, missing.chain(captions).collect()))
}

/// A tileset with what its own file says, if that can be read.
fn whole(tileset: &Tileset, folder: &Path) -> Tileset {
    let file = tileset.source.as_ref().map(|source| folder.join(source)).filter(|path| path.is_file());
    file.and_then(|path| read(&path).ok())
        .map_or(tileset.clone(), |read| Tileset { firstgid: tileset.firstgid, ..read })
}

impl Flattener<'_> {
    fn layers(&mut self, layers: &[Layer], offset: Point, outer: &[String]) -> Option<()> {
        for layer in layers {
            let offset = offset + pt(layer.offsetx, layer.offsety);
            let labels: Vec<String> = [&layer.class, &layer.name].into_iter().chain(outer).cloned().collect();
            self.weigh(0, &labels)?;
            for object in &layer.objects {
                match self.resolve(object) {
                    Some((Object { text: Some(_), .. }, _)) => self.captions += 1,
                    Some((object, tileset)) => {
                        let shape = self.shape(&object, tileset.as_ref(), offset, &labels);
                        self.weigh(
                            size_of::<Shape>()
                                + size_of_val(&shape.points[..])
                                + size_of_val(&shape.references[..]),
                            &shape.labels,
                        )?;
                        self.shapes.push(shape);
                    }
                    None => {}
                }
            }
            self.layers(&layer.layers, offset, &labels)?;
        }
        Some(())
    }

    fn weigh(&mut self, bytes: usize, labels: &[String]) -> Option<()> {
        self.weight += bytes + size_of_val(labels) + labels.iter().map(String::len).sum::<usize>();
        (self.weight as u64 <= MAX_BYTES).then_some(())
    }

    /// The object over its template, and the tileset of its tile.
    fn resolve(&mut self, object: &Object) -> Option<(Object, Option<Tileset>)> {
        let own = object.gid.and_then(|gid| {
            self.tilesets.iter().filter(|set| set.firstgid <= gid & TILE_BITS).max_by_key(|set| set.firstgid)
        });
        let Some(path) = object.template.as_ref().map(|name| self.folder.join(name)) else {
            return Some((object.clone(), own.cloned()));
        };
        let (template, uses) = self.templates.entry(path.clone()).or_insert_with(|| {
            let found = if path.is_file() {
                read::<Template>(&path).map_err(|error| error.to_string())
            } else {
                Err(path.display().to_string())
            };
            let folder = path.parent().unwrap_or(self.folder);
            (
                found
                    .map(|found| Template { tileset: found.tileset.map(|set| whole(&set, folder)), ..found }),
                0,
            )
        });
        *uses += 1;
        let template = template.as_ref().ok()?;
        Some((object.clone().over(&template.object), own.or(template.tileset.as_ref()).cloned()))
    }

    fn shape(&self, object: &Object, tileset: Option<&Tileset>, offset: Point, layers: &[String]) -> Shape {
        let mut size = pt(object.width.unwrap_or(0.0), object.height.unwrap_or(0.0));
        let mut pivot = Point::ZERO;
        if object.gid.is_some() {
            if size == Point::ZERO {
                let side = |own: fn(&Tileset) -> Option<f64>, usual| tileset.and_then(own).unwrap_or(usual);
                size = pt(
                    side(|set| set.tilewidth, self.map.tilewidth),
                    side(|set| set.tileheight, self.map.tileheight),
                );
            }
            let share = alignment(tileset.map_or("", |set| &set.objectalignment));
            pivot = pt(size.x * share.x, size.y * share.y);
        }
        let listed = |points: &[Offset]| points.iter().map(|p| pt(p.x, p.y)).collect::<Vec<_>>();
        let mut points = match (&object.polygon, &object.polyline) {
            (Some(points), _) | (_, Some(points)) => listed(points),
            _ if object.point => vec![Point::ZERO],
            _ if object.ellipse && size.x * size.y != 0.0 => {
                let rim = (0..ELLIPSE_SIDES)
                    .map(|side| Point::from_angle(TAU * f64::from(side) / f64::from(ELLIPSE_SIDES)));
                rim.map(|p| pt((p.x + 1.0) * size.x, (p.y + 1.0) * size.y) / 2.0).collect()
            }
            _ => [Point::ZERO, pt(size.x, 0.0), size, pt(0.0, size.y)].map(|corner| corner - pivot).to_vec(),
        };
        points.dedup();
        if object.polyline.is_none() && points.len() > 1 && points.first() == points.last() {
            points.pop();
        }

        let tile = tileset.zip(object.gid).and_then(|(set, gid)| {
            set.tiles.iter().find(|tile| Some(tile.id) == (gid & TILE_BITS).checked_sub(set.firstgid))
        });
        let (class, name) =
            (object.class().or(tile.map(|tile| &*tile.r#type)), object.name.as_deref().unwrap_or("").trim());
        let labels = class.into_iter().chain([name]).chain(layers.iter().map(String::as_str));
        let references = object.properties.iter().filter(|property| property.r#type == "object");
        let rotation = object.rotation.unwrap_or(0.0) % 360.0;
        Shape {
            id: object.id,
            name: name.to_owned(),
            labels: labels.map(str::trim).filter(|label| !label.is_empty()).map(str::to_owned).collect(),
            closed: object.polyline.is_none() && points.len() > 2,
            points: points
                .into_iter()
                .map(|p| offset + pt(object.x, object.y) + p.rotated(rotation.to_radians()))
                .collect(),
            rotation,
            references: references
                .filter_map(|property| {
                    property.value.as_u64().or_else(|| property.value.as_str()?.parse().ok())
                })
                .collect(),
        }
    }
}

/// Where in a tile object its position is, as shares of its size. By default it is the bottom left.
fn alignment(name: &str) -> Point {
    match name {
        "topleft" => pt(0.0, 0.0),
        "top" => pt(0.5, 0.0),
        "topright" => pt(1.0, 0.0),
        "left" => pt(0.0, 0.5),
        "center" => pt(0.5, 0.5),
        "right" => pt(1.0, 0.5),
        "bottom" => pt(0.5, 1.0),
        "bottomright" => pt(1.0, 1.0),
        _ => pt(0.0, 1.0),
    }
}
