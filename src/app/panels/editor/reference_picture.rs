//! A picture to trace over. It is kept with the work, and the map's file may name it.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use egui::{ColorImage, Grid, Rect, Shape, Slider, TextureHandle, TextureOptions, Ui, pos2};
use image::RgbaImage;
use serde::{Deserialize, Serialize};

use crate::app::session::{Attachment, Storable};
use crate::app::widgets::NumberField;
use crate::files::workspace::{AttachmentKind, Choices};
use crate::files::{self, Companions, FileError, NamedPicture, Picture, PictureSpot};
use crate::geom::{Bounds, MAX_COORDINATE, Point, pt};
use crate::paint::{Pen, color};

/// The width, in units, that a picture starts with on an empty map.
const WIDTH_ON_EMPTY_MAP: f64 = 40.0;

/// A larger picture is drawn from a shrunk copy.
const MAX_TEXTURE_SIDE: usize = 4096;

const PIXELS_PER_UNIT: RangeInclusive<f64> = 0.01..=10_000.0;

/// The name of the [`Placement`] among a workspace's choices.
const CHOICES: &str = "reference_picture";

/// A picture that is shown with the map for tracing, and where it lies.
#[derive(Clone)]
pub struct ReferencePicture {
    picture: Arc<Picture>,
    texture: Option<TextureHandle>,
    placement: Placement,
}

/// How the picture lies on the map. The fields' names are stored.
#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
struct Placement {
    corner: Point,
    pixels_per_unit: f64,
    opacity: f64,
    is_imported_art: bool,
    /// Where the map's file puts it, if that names this picture.
    in_map_file: Option<PictureSpot>,
}

impl Default for Placement {
    fn default() -> Self {
        Self {
            corner: Point::ZERO,
            pixels_per_unit: 32.0,
            opacity: 0.5,
            is_imported_art: false,
            in_map_file: None,
        }
    }
}

impl Storable for Picture {
    fn store(&self, path: &Path) -> Result<(), FileError> {
        self.save(path)
    }
}

impl ReferencePicture {
    /// Places a picture that the user chose. It starts out as wide as the bounds that it lies
    /// `over`.
    pub fn chosen(picture: Picture, over: Bounds) -> Self {
        let width = if over.size().x > 1.0 {
            over.size().x
        } else {
            WIDTH_ON_EMPTY_MAP
        };
        let pixels_per_unit = f64::from(picture.pixels.width()) / width;
        let placement = Placement {
            corner: over.min,
            pixels_per_unit,
            ..Placement::default()
        };
        Self {
            picture: picture.into(),
            texture: None,
            placement,
        }
    }

    /// The art of an imported map.
    pub fn imported(art: RgbaImage, over: Bounds) -> Self {
        let mut picture = Self::chosen(art.into(), over);
        picture.placement.is_imported_art = true;
        picture
    }

    /// Loads the picture that the file `map` names.
    pub fn named_by(map: &Path, named: &NamedPicture, over: Bounds) -> Result<Self, FileError> {
        let mut picture = Self::chosen(
            files::load_picture(&Companions::path(map, &named.file))?,
            over,
        );
        let placement = &mut picture.placement;
        placement.corner = named.corner.unwrap_or(placement.corner);
        let scale = named
            .pixels_per_unit
            .filter(|scale| PIXELS_PER_UNIT.contains(scale));
        placement.pixels_per_unit = scale.unwrap_or(placement.pixels_per_unit);
        let opacity = named
            .opacity
            .filter(|opacity| (0.0..=1.0).contains(opacity));
        placement.opacity = opacity.unwrap_or(placement.opacity);
        picture.mark_saved();
        Ok(picture)
    }

    pub fn image(&self) -> &Picture {
        &self.picture
    }

    pub fn spot(&self) -> PictureSpot {
        let Placement {
            corner,
            pixels_per_unit,
            opacity,
            ..
        } = self.placement;
        PictureSpot {
            corner,
            pixels_per_unit,
            opacity,
        }
    }

    /// Whether it is the picture that the map's file names.
    pub fn is_in_map_file(&self) -> bool {
        self.placement.in_map_file.is_some()
    }

    /// Notes that the map's file names it, where it lies now.
    pub fn mark_saved(&mut self) {
        self.placement.in_map_file = Some(self.spot());
    }

    /// The same picture, for another map, whose file does not name it.
    pub fn for_other_map(mut self) -> Self {
        self.placement.in_map_file = None;
        self
    }

    pub fn restore(path: &Path, choices: &Choices) -> Result<Self, FileError> {
        let mut placement: Placement = choices.get(CHOICES);
        placement.pixels_per_unit = placement.pixels_per_unit.max(f64::MIN_POSITIVE);
        Ok(Self {
            picture: files::load_picture(path)?.into(),
            texture: None,
            placement,
        })
    }

    pub fn is_imported_art(&self) -> bool {
        self.placement.is_imported_art
    }

    pub fn put_choices(&self, choices: &mut Choices) {
        choices.put(CHOICES, &self.placement);
    }

    /// The picture as an attachment for the workspace. Another import gives the same art again, but
    /// a picture of the user's took work to line up.
    pub fn attachment(&self) -> Attachment {
        let is_unsaved = !self.is_imported_art() && self.placement.in_map_file != Some(self.spot());
        Attachment {
            kind: AttachmentKind::ReferencePicture,
            content: self.picture.clone(),
            is_unsaved,
        }
    }

    pub fn show_controls(&mut self, ui: &mut Ui) {
        let Placement {
            corner,
            pixels_per_unit,
            opacity,
            ..
        } = &mut self.placement;
        Grid::new("reference").num_columns(2).show(ui, |ui| {
            ui.label("Scale");
            let scale = NumberField::new("Picture scale", pixels_per_unit, PIXELS_PER_UNIT);
            ui.add(scale.speed(0.05).decimals(3).unit("px/unit"));
            ui.end_row();
            ui.label("Corner");
            ui.horizontal(|ui| {
                for (value, name) in [
                    (&mut corner.x, "Picture left"),
                    (&mut corner.y, "Picture top"),
                ] {
                    ui.add(
                        NumberField::new(name, value, -MAX_COORDINATE..=MAX_COORDINATE)
                            .speed(0.05)
                            .decimals(3),
                    );
                }
            });
            ui.end_row();
            ui.label("Opacity");
            ui.add(Slider::new(opacity, 0.0..=1.0).show_value(false))
                .accessible_name("Picture opacity");
        });
    }

    pub fn paint(&mut self, pen: &mut Pen) {
        let picture = &self.picture.pixels;
        let Placement {
            corner,
            pixels_per_unit,
            opacity,
            ..
        } = self.placement;
        let texture = self
            .texture
            .get_or_insert_with(|| texture_of(pen.ctx, picture));
        let size = pt(picture.width().into(), picture.height().into()) / pixels_per_unit;
        let rect = pen.view.screen_rect(Bounds {
            min: corner,
            max: corner + size,
        });
        pen.add(Shape::image(
            texture.id(),
            rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            color::white(opacity),
        ));
    }
}

/// A picture as a texture, shrunk if it is too large for one.
pub fn texture_of(ctx: &egui::Context, picture: &RgbaImage) -> TextureHandle {
    let max_side = ctx
        .input(|input| input.max_texture_side)
        .min(MAX_TEXTURE_SIDE) as u32;
    let shrunk = image::imageops::thumbnail(
        picture,
        picture.width().min(max_side),
        picture.height().min(max_side),
    );
    let image = ColorImage::from_rgba_unmultiplied(
        [shrunk.width() as usize, shrunk.height() as usize],
        &shrunk,
    );
    ctx.load_texture("picture", image, TextureOptions::LINEAR)
}
