//! The user's own picture of a character, made ready to be a ghost.
//!
//! The picture is scaled so that it is as tall from its top to its feet as our own figure. A *texel* is a
//! pixel of the working copy, which is trimmed, and shrunk if the picture is large or is enlarged pixel art.
#![cfg_attr(
    not(feature = "app"),
    allow(dead_code, reason = "only the window and the commands load art")
)]

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use egui::{Color32, ColorImage, Pos2, Rangef, Rect, Vec2, pos2, vec2};
use image::RgbaImage;
use serde::{Deserialize, Serialize};

use super::distance::{DistanceField, nearest_cells, smooth_step};
use super::proportions::{FEET, HEM, TOP};

/// The longest side of a picture, in pixels.
const MAX_SIDE: u32 = 2048;

/// The longest side of the working copy, which is more than the largest atlas shows.
const MAX_TEXELS: usize = 512;

/// A picture that is wider than this many heights, or the other way round, is not of one character.
const MAX_ASPECT: usize = 4;

/// Pixel art has no more colours, levels of opacity and pixels to a side than these.
const MAX_PIXEL_ART_COLORS: usize = 256;
const MAX_PIXEL_ART_OPACITIES: usize = 4;
const MAX_PIXEL_ART_SIDE: usize = 256;

/// A pixel that is fainter than this is stray, and is trimmed away.
const MIN_ALPHA: u8 = 16;

/// How far around the picture its distances are worked out, as a share of its height.
const FIELD_MARGIN: f32 = 0.25;

/// How far below the hem the colours of the hem have run together, as a share of the size.
const COLOR_RUN: f32 = 0.22;

/// Why a picture cannot be made into a ghost.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ArtError {
    #[error(
        "the picture is {0} x {1} pixels, past the limit of 2,048 to a side for a character; scale it down"
    )]
    TooLarge(u32, u32),
    #[error(
        "the picture has no transparency, so the character cannot be told from its background; erase that, and save it as a PNG"
    )]
    Opaque,
    #[error("the picture is all transparent, or nearly")]
    Empty,
    #[error("what is drawn is {0} x {1} pixels, like a strip of frames; crop it to one character")]
    Strip(usize, usize),
}

/// Where the character stands and where its tail begins, in pixels of its file. The fields' names are stored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArtMarks {
    pub feet: [f32; 2],
    pub hem: f32,
}

/// The working copy of a picture, which does not depend on its marks.
struct Drawing {
    source: RgbaImage,
    /// The copy, and then each half as large as the last, for drawing it small.
    sizes: Vec<ColorImage>,
    /// The pixel of the file at the copy's top left corner.
    corner: Pos2,
    /// Pixels of the file to a texel.
    texel: f32,
    is_pixel_art: bool,
}

/// A character to make a ghost from. Its methods take and give shares of the size, unless they say otherwise.
pub struct Art {
    drawing: Arc<Drawing>,
    /// The feet and the hem, in whole texels.
    feet: Pos2,
    hem_row: usize,
    /// The columns that the character fills at the hem.
    hem_columns: Rangef,
    /// The distance to the character as it would be if it went straight on down from its hem.
    field: DistanceField,
    /// The texels by which the field is larger than the copy, on each side.
    margin: usize,
    tail_color: Color32,
}

impl fmt::Debug for Art {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "art with {:?}", self.marks())
    }
}

impl PartialEq for Art {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.drawing, &other.drawing) && self.marks() == other.marks()
    }
}

impl Drawing {
    fn new(picture: &RgbaImage) -> Result<Self, ArtError> {
        let (width, height) = picture.dimensions();
        if width.max(height) > MAX_SIDE {
            return Err(ArtError::TooLarge(width, height));
        }
        if picture.pixels().all(|pixel| pixel[3] >= 128) {
            return Err(ArtError::Opaque);
        }
        let whole = ColorImage::from_rgba_unmultiplied([width as usize, height as usize], picture);
        if whole.pixels.iter().all(|pixel| !is_solid(*pixel)) {
            return Err(ArtError::Empty);
        }
        let mut drawn = Rect::NOTHING;
        for (x, y, _) in picture
            .enumerate_pixels()
            .filter(|(_, _, pixel)| pixel[3] >= MIN_ALPHA)
        {
            drawn.extend_with(pos2(x as f32, y as f32));
        }
        let size = [drawn.width() as usize + 1, drawn.height() as usize + 1];
        if size[0].max(size[1]) > MAX_ASPECT * size[0].min(size[1]) {
            return Err(ArtError::Strip(size[0], size[1]));
        }
        let trimmed = whole.region_by_pixels([drawn.min.x as usize, drawn.min.y as usize], size);

        let block = block_side(&trimmed);
        let longest = size[0].max(size[1]);
        let is_pixel_art = longest / block <= MAX_PIXEL_ART_SIDE && has_few_colors(&trimmed);
        let texel = if is_pixel_art {
            block
        } else {
            longest.div_ceil(MAX_TEXELS)
        };
        let halves = std::iter::successors(Some(shrunk(&trimmed, texel)), |last| {
            (last.height() > 4).then(|| shrunk(last, 2))
        });
        Ok(Self {
            source: picture.clone(),
            sizes: halves.collect(),
            corner: drawn.min,
            texel: texel as f32,
            is_pixel_art,
        })
    }
}

fn is_solid(pixel: Color32) -> bool {
    pixel.a() >= 128
}

/// The side of the largest squares of one colour that an image is made of. Enlarged pixel art has more than 1.
fn block_side(image: &ColorImage) -> usize {
    let [width, height] = image.size;
    let is_made_of = |&side: &usize| {
        let is_as_corner =
            |x: usize, y: usize| image[(x, y)] == image[(x - x % side, y - y % side)];
        width % side == 0
            && height % side == 0
            && (0..height).all(|y| (0..width).all(|x| is_as_corner(x, y)))
    };
    // A character is at least a few blocks tall.
    (2..=height / 6).rev().find(is_made_of).unwrap_or(1)
}

fn has_few_colors(image: &ColorImage) -> bool {
    let colors: BTreeSet<[u8; 4]> = image.pixels.iter().map(Color32::to_array).collect();
    let opacities: BTreeSet<u8> = colors.iter().map(|color| color[3]).collect();
    colors.len() <= MAX_PIXEL_ART_COLORS && opacities.len() <= MAX_PIXEL_ART_OPACITIES
}

/// The sum of colours, each by its weight.
fn weighted(colors: impl IntoIterator<Item = (Color32, f32)>) -> Color32 {
    let mut sum = [0.5; 4];
    for (color, weight) in colors {
        sum = std::array::from_fn(|channel| sum[channel] + f32::from(color[channel]) * weight);
    }
    let [r, g, b, a] = sum.map(|channel| channel as u8);
    Color32::from_rgba_premultiplied(r, g, b, a)
}

/// An image with each square of `side` pixels averaged into one.
fn shrunk(image: &ColorImage, side: usize) -> ColorImage {
    let size = image.size.map(|own| own.div_ceil(side));
    let average = |index: usize| {
        let (left, top) = (index % size[0] * side, index / size[0] * side);
        let square = (top..image.height().min(top + side))
            .flat_map(|y| (left..image.width().min(left + side)).map(move |x| image[(x, y)]));
        weighted(square.map(|pixel| (pixel, 1.0 / (side * side) as f32)))
    };
    ColorImage::new(size, (0..size[0] * size[1]).map(average).collect())
}

impl Art {
    /// Prepares a picture. Its feet start in the middle of its lower edge, and its hem where our suit has it.
    pub fn new(picture: &RgbaImage) -> Result<Self, ArtError> {
        let drawing = Drawing::new(picture)?;
        let [width, height] = drawing.sizes[0].size.map(|side| side as f32);
        let hem = height * (HEM - TOP) / (FEET - TOP);
        Ok(Self::marked(drawing.into(), pos2(width / 2.0, height), hem))
    }

    #[cfg(feature = "app")]
    pub fn load(path: &std::path::Path) -> Result<Self, crate::files::FileError> {
        Self::new(&crate::files::load_picture(path)?.pixels)
            .map_err(|error| crate::files::FileError::new(path, error))
    }

    /// The same picture with other marks, each moved to the nearest place that it can have.
    pub fn with_marks(&self, marks: ArtMarks) -> Self {
        let Drawing { corner, texel, .. } = *self.drawing;
        let feet = ((Pos2::from(marks.feet) - corner) / texel).to_pos2();
        Self::marked(self.drawing.clone(), feet, (marks.hem - corner.y) / texel)
    }

    /// `feet` and `hem` are in texels.
    fn marked(drawing: Arc<Drawing>, feet: Pos2, hem: f32) -> Self {
        let image = &drawing.sizes[0];
        let [width, height] = image.size;
        // Feet near the top would make the figure huge.
        let lowest = pos2(width as f32, height as f32);
        let feet = feet.max(pos2(0.0, lowest.y / 2.0)).min(lowest).round();
        let solid_in = |row: usize| (0..width).filter(move |&x| is_solid(image[(x, row)]));
        // The tail hangs from something, so the hem goes to the nearest row that is not empty.
        let wanted = (hem.round().min(feet.y) as usize).max(1) - 1;
        let rows = (0..height).filter(|&row| solid_in(row).next().is_some());
        let last_row = rows
            .min_by_key(|row| row.abs_diff(wanted))
            .unwrap_or(wanted);
        let left = solid_in(last_row).next().unwrap_or(0);
        let right = solid_in(last_row).next_back().unwrap_or(width - 1);

        let margin = (height as f32 * FIELD_MARGIN) as usize + 3;
        let size = [width + 2 * margin, last_row + 1 + 2 * margin];
        let cover = |cell: usize| {
            let x = (cell % size[0]).wrapping_sub(margin);
            match (cell / size[0]).checked_sub(margin) {
                Some(y) if y > last_row => f32::from((left..=right).contains(&x)),
                Some(y) if x < width && drawing.is_pixel_art => f32::from(is_solid(image[(x, y)])),
                Some(y) if x < width => f32::from(image[(x, y)].a()) / 255.0,
                _ => 0.0,
            }
        };
        let field = DistanceField::new(size, &Vec::from_iter((0..size[0] * size[1]).map(cover)));

        // An outline would dull the tail, so the brighter a colour is, the more it counts.
        let near_hem = (last_row * 3 / 4..=last_row)
            .flat_map(|y| solid_in(y).map(move |x| image[(x, y)].to_opaque()));
        let weight =
            |color: Color32| f32::from(color.r().max(color.g()).max(color.b())).powi(2) + 1.0;
        let total: f32 = near_hem.clone().map(weight).sum();
        let tail_color = weighted(near_hem.map(|color| (color, weight(color) / total))).to_opaque();
        Self {
            feet,
            hem_row: last_row + 1,
            hem_columns: Rangef::new(left as f32, right as f32 + 1.0),
            field,
            margin,
            tail_color,
            drawing,
        }
    }

    pub fn marks(&self) -> ArtMarks {
        let Drawing { corner, texel, .. } = *self.drawing;
        ArtMarks {
            feet: (corner + self.feet.to_vec2() * texel).into(),
            hem: corner.y + self.hem_row as f32 * texel,
        }
    }

    /// The picture as it was given.
    pub fn source(&self) -> &RgbaImage {
        &self.drawing.source
    }

    /// The working copy, and the pixels of the file that it stands for.
    pub fn image(&self) -> (&ColorImage, Rect) {
        let Drawing {
            corner,
            texel,
            ref sizes,
            ..
        } = *self.drawing;
        (&sizes[0], Rect::from_min_size(corner, self.size() * texel))
    }

    pub fn is_pixel_art(&self) -> bool {
        self.drawing.is_pixel_art
    }

    /// Texels to the size.
    pub fn pixels_per_size(&self) -> f32 {
        self.feet.y / (FEET - TOP)
    }

    /// The scale nearest to `wanted` at which it is sharp: for pixel art, a whole number of pixels to a texel.
    pub fn sharp_scale(&self, wanted: f32) -> f32 {
        if self.is_pixel_art() {
            (wanted / self.pixels_per_size()).round().max(1.0) * self.pixels_per_size()
        } else {
            wanted
        }
    }

    /// The copy's size in texels.
    fn size(&self) -> Vec2 {
        let [width, height] = self.drawing.sizes[0].size;
        vec2(width as f32, height as f32)
    }

    fn texel_at(&self, p: Vec2) -> Pos2 {
        self.feet + (p - vec2(0.0, FEET)) * self.pixels_per_size()
    }

    fn place_of(&self, texel: Pos2) -> Pos2 {
        pos2(0.0, FEET) + (texel - self.feet) / self.pixels_per_size()
    }

    /// The middle of the texel that a place is in.
    pub(super) fn snapped(&self, p: Vec2) -> Vec2 {
        // A pixel's middle can be right on the edge between two texels, where rounding must not decide.
        self.place_of((self.texel_at(p) + Vec2::splat(1e-3)).floor() + Vec2::splat(0.5))
            .to_vec2()
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_min_max(
            self.place_of(Pos2::ZERO),
            self.place_of(self.size().to_pos2()),
        )
    }

    pub(super) fn hem(&self) -> f32 {
        self.place_of(pos2(0.0, self.hem_row as f32)).y
    }

    pub(super) fn hem_span(&self) -> Rangef {
        let x = |column: f32| self.place_of(pos2(column, 0.0)).x;
        Rangef::new(x(self.hem_columns.min), x(self.hem_columns.max))
    }

    pub(super) fn tail_color(&self) -> Color32 {
        self.tail_color
    }

    pub(super) fn distance(&self, p: Vec2) -> f32 {
        self.field
            .at(self.texel_at(p) + Vec2::splat(self.margin as f32))
            / self.pixels_per_size()
    }

    /// The picture's own pixel at a place, with `scale` pixels to the size.
    pub fn sample(&self, p: Vec2, scale: f32) -> Color32 {
        let is_crisp = self.is_pixel_art() && scale >= self.pixels_per_size();
        let texel = self.texel_at(if is_crisp { self.snapped(p) } else { p });
        if !Rect::from_min_size(Pos2::ZERO, self.size()).contains(texel) {
            return Color32::TRANSPARENT;
        }
        let sizes = &self.drawing.sizes;
        let halvings = ((self.pixels_per_size() / scale) as usize).max(1).ilog2();
        let halvings = (halvings as usize).min(sizes.len() - 1);
        let image = &sizes[halvings];
        let cells = nearest_cells(image.size, texel / (1 << halvings) as f32);
        weighted(cells.map(|(cell, weight)| (image.pixels[cell], weight)))
    }

    /// The ghost's colour at a place. Below the hem, the colours of the hem run down and together.
    pub(super) fn paint(&self, p: Vec2, scale: f32) -> Color32 {
        let last_row = self.hem() - 0.5 / self.pixels_per_size();
        let own = self.sample(vec2(p.x, p.y.min(last_row)), scale);
        let run = smooth_step((p.y - self.hem()) / COLOR_RUN);
        self.tail_color
            .blend(own)
            .lerp_to_gamma(self.tail_color, run)
    }
}
