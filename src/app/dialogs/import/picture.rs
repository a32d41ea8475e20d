//! The import dialog's picture of the map, on which things are lit and clicked.

use egui::{Color32, CursorIcon, Sense, Shape, TextureHandle, Ui, Vec2, WidgetInfo};

use super::conversion::Conversion;
use crate::app::panels::texture_of;
use crate::files::LabelledMap;
use crate::geom::{Bounds, Point};
use crate::paint::{PaintOptions, Pen, Renderer, View, WHOLE_IMAGE, color};
use crate::params::Params;

/// How near a click must come to a line or a point, in points on the screen.
const CLICK_REACH: f64 = 5.0;

/// A click on the map, in its pixels.
#[derive(Clone, Copy)]
pub struct Click {
    pub pixel: Point,
    pub reach: f64,
}

pub struct MapPicture {
    /// The whole map, in its pixels.
    bounds: Bounds,
    renderer: Renderer,
    art: Option<TextureHandle>,
}

impl MapPicture {
    pub fn new(source: &LabelledMap) -> Self {
        let bounds = Some(source.bounds())
            .filter(|bounds| !bounds.is_empty())
            .unwrap_or(Bounds::of([Point::ZERO]));
        Self {
            bounds: bounds.grown(bounds.size().length() / 50.0),
            renderer: Renderer::default(),
            art: None,
        }
    }

    /// Shows the converted map, or its walls over its own art, with the `lit` boxes on top.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        size: Vec2,
        conversion: &mut Conversion,
        lit: &[Bounds],
        shows_art: bool,
        looks: &Params,
    ) -> Option<Click> {
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "The map to import"));
        if !rect.is_positive() {
            return None;
        }
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0.0, color::BACKGROUND);
        let in_pixels = View::fit(rect, self.bounds);
        let art = conversion.art().filter(|_| shows_art).cloned();
        if let Some(art) = &art {
            let texture = self
                .art
                .get_or_insert_with(|| texture_of(ui.ctx(), &art.picture));
            painter.add(Shape::image(
                texture.id(),
                in_pixels.screen_rect(art.span),
                WHOLE_IMAGE,
                Color32::WHITE,
            ));
        }
        if let Some(converted) = conversion.converted() {
            if let Some(shapes) = converted.shapes.take() {
                self.renderer.adopt(shapes);
            }
            let scale = converted.pixels_per_unit;
            let view = View {
                rect,
                centre: in_pixels.centre / scale,
                scale: in_pixels.scale * scale,
            };
            painter.extend(match art {
                Some(_) => self
                    .renderer
                    .paint_over_art(ui.ctx(), &converted.shown, looks, view),
                None => {
                    self.renderer
                        .paint_level(
                            ui.ctx(),
                            &converted.shown,
                            looks,
                            &PaintOptions::default(),
                            view,
                        )
                        .world
                }
            });
        }
        let mut pen = Pen::new(ui.ctx(), in_pixels, &mut self.renderer.textures);
        for &bounds in lit {
            let place = in_pixels.screen_rect(bounds);
            pen.rect(
                place.expand2((Vec2::splat(4.0) - place.size()).max(Vec2::ZERO) / 2.0),
                0.0,
                color::fade(color::hex(0xFFE14D), 0.75),
            );
        }
        painter.extend(pen.finish());
        let response = response.on_hover_cursor(CursorIcon::Crosshair);
        let pos = response
            .interact_pointer_pos()
            .filter(|_| response.clicked())?;
        Some(Click {
            pixel: in_pixels.world_from_screen(pos),
            reach: CLICK_REACH / in_pixels.scale,
        })
    }
}
