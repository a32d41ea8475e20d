//! A picture to trace over. It belongs to the window, not to the map.

use egui::{ColorImage, DragValue, Grid, Rect, Shape, Slider, TextureHandle, TextureOptions, Ui, pos2};
use image::RgbaImage;

use crate::geom::{Bounds, MAX_COORDINATE, Point, pt};
use crate::paint::{Pen, color};

/// In units.
const WIDTH_ON_EMPTY_MAP: f64 = 40.0;

/// A larger picture is drawn from a shrunk copy.
const MAX_TEXTURE_SIDE: usize = 4096;

pub struct ReferencePicture {
    picture: RgbaImage,
    texture: Option<TextureHandle>,
    corner: Point,
    pixels_per_unit: f64,
    opacity: f64,
}

impl ReferencePicture {
    pub fn new(picture: RgbaImage, over: Bounds) -> Self {
        let width = if over.size().x > 1.0 { over.size().x } else { WIDTH_ON_EMPTY_MAP };
        Self {
            pixels_per_unit: f64::from(picture.width()) / width,
            picture,
            texture: None,
            corner: over.min,
            opacity: 0.5,
        }
    }

    pub fn show_controls(&mut self, ui: &mut Ui) {
        Grid::new("reference").num_columns(2).show(ui, |ui| {
            ui.label("Scale");
            ui.add(
                DragValue::new(&mut self.pixels_per_unit)
                    .range(0.01..=10_000.0)
                    .speed(0.05)
                    .suffix(" px/unit"),
            )
            .accessible_name("Picture scale");
            ui.end_row();
            ui.label("Corner");
            ui.horizontal(|ui| {
                for (value, name) in
                    [(&mut self.corner.x, "Picture left"), (&mut self.corner.y, "Picture top")]
                {
                    ui.add(DragValue::new(value).range(-MAX_COORDINATE..=MAX_COORDINATE).speed(0.05))
                        .accessible_name(name);
                }
            });
            ui.end_row();
            ui.label("Opacity");
            ui.add(Slider::new(&mut self.opacity, 0.0..=1.0).show_value(false))
                .accessible_name("Picture opacity");
        });
    }

    pub fn paint(&mut self, pen: &mut Pen) {
        let picture = &self.picture;
        let texture = self.texture.get_or_insert_with(|| {
            let max_side = pen.ctx.input(|input| input.max_texture_side).min(MAX_TEXTURE_SIDE) as u32;
            let shrunk = image::imageops::thumbnail(
                picture,
                picture.width().min(max_side),
                picture.height().min(max_side),
            );
            let image = ColorImage::from_rgba_unmultiplied(
                [shrunk.width() as usize, shrunk.height() as usize],
                &shrunk,
            );
            pen.ctx.load_texture("reference", image, TextureOptions::LINEAR)
        });
        let size = pt(picture.width().into(), picture.height().into()) / self.pixels_per_unit;
        let rect = pen.view.screen_rect(Bounds { min: self.corner, max: self.corner + size });
        pen.add(Shape::image(
            texture.id(),
            rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            color::white(self.opacity),
        ));
    }
}
