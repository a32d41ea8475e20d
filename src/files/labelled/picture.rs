//! Draws a map with its own images, to lie under the map editor.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use image::{Pixel, Rgba, RgbaImage};

use super::art::{Art, Placement, Stamp};
use super::content::Thing;
use super::map::LabelledMap;
use crate::files::{FileError, Picture, load_picture};
use crate::geom::{Bounds, Point, pt};
use crate::host::storage;
use crate::host::task::make_way;
use crate::map::Rgb;

/// The longest side of the picture, in pixels. A larger map is drawn smaller.
const MAX_SIDE: f64 = 4096.0;

/// Drawing stops after this many pixels, and reading images after this many, so that no file holds the window up.
const MAX_PIXELS_DRAWN: u64 = 400_000_000;
const MAX_PIXELS_READ: u64 = 200_000_000;

/// A level editor's map, drawn with its own images.
pub struct MapArt {
    pub picture: RgbaImage,
    /// What it covers, in the map's pixels.
    pub span: Bounds,
    /// The images that are left out, and why.
    pub unread: Vec<FileError>,
    images: Images,
}

type Images = BTreeMap<Arc<Path>, Result<RgbaImage, FileError>>;

impl LabelledMap {
    /// Draws the map with its own images. `None` if the picture would have no size.
    pub async fn draw_art(&self) -> Option<MapArt> {
        let mut images = Images::new();
        let mut pixels_read = 0;
        let mut drawn = Bounds::EMPTY;
        for (stamp, offset) in self.stamps() {
            make_way().await;
            let image = images.entry(stamp.image.clone()).or_insert_with(|| {
                if pixels_read > MAX_PIXELS_READ {
                    return Err(FileError::new(&stamp.image, "the map has too many images"));
                }
                if !storage::is_file(&stamp.image) {
                    return Err(FileError::new(&stamp.image, "no such file"));
                }
                let image = match &self.own_image {
                    Some(encoded) => Picture::decode(&stamp.image, encoded.clone()),
                    None => load_picture(&stamp.image),
                }?
                .pixels;
                pixels_read += u64::from(image.width()) * u64::from(image.height());
                Ok(image)
            });
            if let Ok(image) = image {
                let covered = covered(placement_of(stamp, image, offset));
                drawn = Bounds::of(
                    [covered.min, covered.max]
                        .into_iter()
                        .chain(corners_of(drawn)),
                );
            }
        }
        let span = if self.extents.is_empty() {
            drawn
        } else {
            Bounds::of(self.extents.iter().flat_map(|own| own.corners()))
        };
        let size = span.size();
        if !(size.x >= 1.0 && size.y >= 1.0 && size.length().is_finite()) {
            return None;
        }
        let zoom = (MAX_SIDE / size.x.max(size.y)).min(1.0);
        let mut picture =
            RgbaImage::new((size.x * zoom).ceil() as u32, (size.y * zoom).ceil() as u32);
        let mut pixels_drawn = 0;
        for (stamp, offset) in self.stamps() {
            make_way().await;
            if let Some(Ok(image)) = images
                .get(&stamp.image)
                .filter(|_| pixels_drawn < MAX_PIXELS_DRAWN)
            {
                let placement = placement_of(stamp, image, offset);
                let placement = Placement::of(|share| (placement.place(share) - span.min) * zoom);
                pixels_drawn += draw(&mut picture, image, stamp, placement);
            }
        }
        let unread = images
            .values()
            .filter_map(|image| image.as_ref().err().cloned())
            .collect();
        Some(MapArt {
            picture,
            span,
            unread,
            images,
        })
    }

    /// A small picture of things that are all one tile, from the images that `art` has read.
    pub fn draw_tile(&self, things: &[Thing], art: &MapArt, side: u32) -> Option<RgbaImage> {
        let stamp = self.stamp_of(*things.first()?)?;
        let is_same = |&thing: &Thing| {
            self.stamp_of(thing)
                .is_some_and(|other| other.image == stamp.image && other.source == stamp.source)
        };
        if !things.iter().all(is_same) {
            return None;
        }
        let image = art.images.get(&stamp.image)?.as_ref().ok()?;
        let mut picture = RgbaImage::new(side, side);
        draw(
            &mut picture,
            image,
            &Stamp {
                opacity: 1.0,
                ..stamp.clone()
            },
            Placement::of(|share| share * side.into()),
        );
        Some(picture)
    }

    /// Every stamp from the bottom layer up, each with how far it is moved.
    fn stamps(&self) -> impl Iterator<Item = (&Stamp, Point)> {
        self.art.iter().flat_map(|art| {
            let (single, grid) = match art {
                Art::Stamp(stamp) => (Some((stamp, Point::ZERO)), None),
                Art::Grid(index) => (None, Some(&self.grids[*index])),
            };
            let tiles = grid.into_iter().flat_map(|grid| {
                grid.cells().filter_map(|cell| {
                    Some((
                        grid.tiles[cell.tile].art.as_ref()?,
                        grid.corner(cell.column, cell.row),
                    ))
                })
            });
            single.into_iter().chain(tiles)
        })
    }
}

fn corners_of(bounds: Bounds) -> impl Iterator<Item = Point> {
    bounds
        .corners()
        .into_iter()
        .filter(move |_| !bounds.is_empty())
}

fn size_of_image(image: &RgbaImage) -> Point {
    pt(image.width().into(), image.height().into())
}

/// Where all that a stamp shows of its image goes.
fn placement_of(stamp: &Stamp, image: &RgbaImage, offset: Point) -> Placement {
    let stretch = if stamp.source.is_some() {
        pt(1.0, 1.0)
    } else {
        size_of_image(image)
    };
    Placement::of(|share| {
        stamp
            .placement
            .place(pt(share.x * stretch.x, share.y * stretch.y))
            + offset
    })
}

fn covered(placement: Placement) -> Bounds {
    Bounds::of(
        Bounds {
            min: Point::ZERO,
            max: pt(1.0, 1.0),
        }
        .corners()
        .map(|share| placement.place(share)),
    )
}

/// Draws a stamp's part of its image at a placement, and gives the number of pixels that it
/// looked at.
fn draw(picture: &mut RgbaImage, image: &RgbaImage, stamp: &Stamp, placement: Placement) -> u64 {
    let source = stamp.source.unwrap_or(Bounds {
        min: Point::ZERO,
        max: size_of_image(image),
    });
    let Placement {
        origin,
        across,
        down,
    } = placement;
    let area = across.cross(down);
    let Bounds { min, max } = covered(placement);
    let columns = min.x as u32..(max.x.ceil() as u32).min(picture.width());
    let rows = min.y as u32..(max.y.ceil() as u32).min(picture.height());
    for y in rows.clone() {
        for x in columns.clone() {
            let from_origin = pt(f64::from(x) + 0.5, f64::from(y) + 0.5) - origin;
            // The inverse of the placement, by Cramer's rule. Going from the picture to the image
            // leaves no gaps between pixels.
            let share = pt(from_origin.cross(down), across.cross(from_origin)) / area;
            if !((0.0..1.0).contains(&share.x) && (0.0..1.0).contains(&share.y)) {
                continue;
            }
            let at = source.min + pt(share.x * source.size().x, share.y * source.size().y);
            if let Some(&Rgba([r, g, b, alpha])) = image.get_pixel_checked(at.x as u32, at.y as u32)
                && stamp.clear_color != Some(Rgb([r, g, b]))
            {
                picture.get_pixel_mut(x, y).blend(&Rgba([
                    r,
                    g,
                    b,
                    (f64::from(alpha) * stamp.opacity) as u8,
                ]));
            }
        }
    }
    rows.len() as u64 * columns.len() as u64
}
