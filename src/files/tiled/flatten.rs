//! Resolves groups, templates and tiles, leaving plain shapes in the map's pixels.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::path::{Path, PathBuf};

use super::model::{Object, Offset, Template, TiledLayer, TiledMap, Tileset};
use super::read::read;
use crate::files::disk::MAX_BYTES;
use crate::geom::{Point, pt};

/// The upper bits of a tile's number say how it is flipped.
const TILE_BITS: u32 = 0x0FFF_FFFF;

const ELLIPSE_SIDES: u8 = 24;

#[derive(Clone, Debug, PartialEq)]
pub struct FlatShape {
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
    templates: BTreeMap<PathBuf, UsedTemplate>,
    shapes: Vec<FlatShape>,
    /// How many objects only hold text.
    captions: usize,
    /// Roughly the bytes of `shapes`. Templates and layers' names can make them far outgrow the file.
    bytes: usize,
}

struct UsedTemplate {
    /// Or why it could not be read.
    template: Result<Template, String>,
    /// How many objects use it.
    uses: usize,
}

/// An object with its template applied.
struct ResolvedObject {
    object: Object,
    /// The tileset of its tile, if it is one.
    tileset: Option<Tileset>,
}

pub struct Flattened {
    pub shapes: Vec<FlatShape>,
    /// On the objects that gave no shape.
    pub notes: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("the objects are past the size limit of 64 MiB once unfolded, and far past that of 50,000 vertices")]
pub struct TooLarge;

/// Tilesets and templates are looked for from `folder`.
pub fn flatten(map: &TiledMap, folder: &Path) -> Result<Flattened, TooLarge> {
    let tilesets = map.tilesets.iter().map(|tileset| load_tileset(tileset, folder)).collect();
    let mut flattener = Flattener {
        map,
        folder,
        tilesets,
        templates: BTreeMap::new(),
        shapes: Vec::new(),
        captions: 0,
        bytes: 0,
    };
    flattener.add_layers(&map.layers, Point::ZERO, &[])?;
    let mut notes = Vec::new();
    for UsedTemplate { template, uses } in flattener.templates.values() {
        if let Err(cause) = template {
            notes.push(format!("skipped {uses} whose template is missing: {cause}"));
        }
    }
    if flattener.captions > 0 {
        notes.push(format!("skipped {} that only hold text", flattener.captions));
    }
    Ok(Flattened { shapes: flattener.shapes, notes })
}

fn load_template(path: &Path, map_folder: &Path) -> Result<Template, String> {
    if !path.is_file() {
        return Err(path.display().to_string());
    }
    let mut template: Template = read(path).map_err(|error| error.to_string())?;
    let folder = path.parent().unwrap_or(map_folder);
    template.tileset = template.tileset.map(|tileset| load_tileset(&tileset, folder));
    Ok(template)
}

/// A tileset with what its own file says, if that can be read.
fn load_tileset(tileset: &Tileset, folder: &Path) -> Tileset {
    let file = tileset.source.as_ref().map(|source| folder.join(source)).filter(|path| path.is_file());
    file.and_then(|path| read(&path).ok())
        .map_or(tileset.clone(), |read| Tileset { firstgid: tileset.firstgid, ..read })
}

impl Flattener<'_> {
    /// `outer` are the labels of the groups that hold these layers.
    fn add_layers(&mut self, layers: &[TiledLayer], offset: Point, outer: &[String]) -> Result<(), TooLarge> {
        for layer in layers {
            let offset = offset + pt(layer.offsetx, layer.offsety);
            let labels: Vec<String> = [&layer.class, &layer.name].into_iter().chain(outer).cloned().collect();
            self.count_bytes(0, &labels)?;
            for object in &layer.objects {
                let Some(ResolvedObject { object, tileset }) = self.resolve(object) else { continue };
                if object.text.is_some() {
                    self.captions += 1;
                    continue;
                }
                let shape = self.shape(&object, tileset.as_ref(), offset, &labels);
                let lists = size_of_val(&shape.points[..]) + size_of_val(&shape.references[..]);
                self.count_bytes(size_of::<FlatShape>() + lists, &shape.labels)?;
                self.shapes.push(shape);
            }
            self.add_layers(&layer.layers, offset, &labels)?;
        }
        Ok(())
    }

    fn count_bytes(&mut self, bytes: usize, labels: &[String]) -> Result<(), TooLarge> {
        self.bytes += bytes + size_of_val(labels) + labels.iter().map(String::len).sum::<usize>();
        if self.bytes as u64 > MAX_BYTES { Err(TooLarge) } else { Ok(()) }
    }

    /// `None` if its template is missing.
    fn resolve(&mut self, object: &Object) -> Option<ResolvedObject> {
        let own = object.gid.and_then(|gid| {
            self.tilesets.iter().filter(|set| set.firstgid <= gid & TILE_BITS).max_by_key(|set| set.firstgid)
        });
        let Some(path) = object.template.as_ref().map(|name| self.folder.join(name)) else {
            return Some(ResolvedObject { object: object.clone(), tileset: own.cloned() });
        };
        let used = self
            .templates
            .entry(path)
            .or_insert_with_key(|path| UsedTemplate { template: load_template(path, self.folder), uses: 0 });
        used.uses += 1;
        let template = used.template.as_ref().ok()?;
        Some(ResolvedObject {
            object: object.clone().over(&template.object),
            tileset: own.or(template.tileset.as_ref()).cloned(),
        })
    }

    fn shape(
        &self,
        object: &Object,
        tileset: Option<&Tileset>,
        offset: Point,
        layers: &[String],
    ) -> FlatShape {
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
        let class = object.class().or(tile.map(|tile| &*tile.r#type));
        let name = object.name.as_deref().unwrap_or("").trim();
        let labels = [class.unwrap_or_default(), name].into_iter().chain(layers.iter().map(String::as_str));
        let references = object.properties.iter().filter(|property| property.r#type == "object");
        let rotation = object.rotation.unwrap_or(0.0) % 360.0;
        FlatShape {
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
