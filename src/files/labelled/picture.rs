//! Draws a map with its own images, to lie under the map editor.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use image::{Pixel, RgbaImage};

use super::art::{Art, Placement, Stamp};
use super::map::LabelledMap;
use crate::files::{FileError, load_picture};
use crate::geom::{Bounds, Point, pt};
use crate::host::storage;

/// A larger map is drawn smaller.
const MAX_SIDE: f64 = 4096.0;

/// Drawing stops after this many pixels, and reading images after this many, so that no file holds the window up.
const MAX_PIXELS_DRAWN: u64 = 400_000_000;
const MAX_PIXELS_READ: u64 = 200_000_000;

pub struct MapArt {
    pub picture: RgbaImage,
    /// What it covers, in the map's pixels.
    pub span: Bounds,
    /// The images that are left out, and why.
    pub unread: Vec<FileError>,
}

type Images = BTreeMap<Arc<Path>, Result<RgbaImage, FileError>>;

impl LabelledMap {
    /// `None` if it has no size.
    pub fn draw_art(&self) -> Option<MapArt> {
        let mut images = Images::new();
        let mut pixels_read = 0;
        let mut drawn = Bounds::EMPTY;
        for (stamp, offset) in self.stamps() {
            let image = images.entry(stamp.image.clone()).or_insert_with(|| {
                if pixels_read > MAX_PIXELS_READ {
                    return Err(FileError::new(&stamp.image, "the map has too many images"));
                }
                if !storage::is_file(&stamp.image) {
                    return Err(FileError::new(&stamp.image, "no such file"));
                }
                let image = load_picture(&stamp.image)?.pixels;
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
            if let Some(Ok(image)) = images
                .get(&stamp.image)
                .filter(|_| pixels_drawn < MAX_PIXELS_DRAWN)
            {
                let source = stamp.source.unwrap_or(Bounds {
                    min: Point::ZERO,
                    max: size_of_image(image),
                });
                let placement = placement_of(stamp, image, offset);
                let placement = Placement::of(|share| (placement.place(share) - span.min) * zoom);
                pixels_drawn += draw(&mut picture, image, source, placement);
            }
        }
        Some(MapArt {
            picture,
            span,
            unread: images.into_values().filter_map(Result::err).collect(),
        })
    }

    /// From the bottom up, each with how far it is moved.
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

/// Gives the number of pixels that it looked at.
fn draw(picture: &mut RgbaImage, image: &RgbaImage, source: Bounds, placement: Placement) -> u64 {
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
            let share = pt(from_origin.cross(down), across.cross(from_origin)) / area;
            if !((0.0..1.0).contains(&share.x) && (0.0..1.0).contains(&share.y)) {
                continue;
            }
            let at = source.min + pt(share.x * source.size().x, share.y * source.size().y);
            if let Some(pixel) = image.get_pixel_checked(at.x as u32, at.y as u32) {
                picture.get_pixel_mut(x, y).blend(pixel);
            }
        }
    }
    rows.len() as u64 * columns.len() as u64
}
