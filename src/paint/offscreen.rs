//! Pictures of the canvas without a window.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::sync::Arc;

use egui::{ColorImage, Context};

use super::font_fallback::FontFallback;
use super::hud::HudLayout;
use super::raster::Rasterizer;
use super::{POINTS_PER_UNIT, PaintOptions, Renderer, Scene, View, theme};
use crate::files::HudParts;
use crate::game::Moment;
use crate::geom::Bounds;
use crate::map::Level;
use crate::params::Params;

/// What a picture shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    WholeMap,
    /// The selected player, at this zoom.
    CloseUp(f64),
    /// Shows all of this part of the world, which moves with the selected player if it `follows`.
    Part {
        seen: Bounds,
        follows: bool,
    },
}

/// How pictures are taken.
#[derive(Clone, Debug, PartialEq)]
pub struct CaptureSettings {
    pub size: [usize; 2],
    pub light: bool,
    pub framing: Framing,
    pub options: PaintOptions,
    pub looks: Params,
}

/// Takes pictures of a game in software, with a context and a renderer of its own.
pub struct OffscreenCamera<'a> {
    settings: &'a CaptureSettings,
    ctx: Context,
    renderer: Renderer,
    rasterizer: Rasterizer,
    pub fonts: Arc<FontFallback>,
}

impl<'a> OffscreenCamera<'a> {
    pub fn new(settings: &'a CaptureSettings) -> Self {
        let ctx = Context::default();
        theme::install(&ctx);
        ctx.set_theme(if settings.light {
            egui::Theme::Light
        } else {
            egui::Theme::Dark
        });
        Self {
            fonts: FontFallback::install(&ctx),
            settings,
            ctx,
            renderer: Renderer::default(),
            rasterizer: Rasterizer::default(),
        }
    }

    /// A moment with its [lead](Scene::lead), or else the level alone.
    pub fn take(&mut self, level: &Arc<Level>, moment: Option<(Moment, f64)>) -> ColorImage {
        let CaptureSettings {
            size,
            framing,
            options,
            looks,
            ..
        } = self.settings;
        self.rasterizer.capture(&self.ctx, *size, 1, |ui| {
            let rect = ui.max_rect();
            let hud_layout = HudLayout::new(
                rect,
                HudParts {
                    controls: false,
                    ..HudParts::default()
                },
                looks.game.players as usize,
            );
            let followed = moment
                .zip(options.selected)
                .map(|((moment, lead), player)| {
                    Scene {
                        moment,
                        looks,
                        options,
                        lead,
                    }
                    .place(player)
                });
            let view = match (*framing, followed) {
                (Framing::CloseUp(zoom), Some(centre)) => View {
                    rect,
                    centre,
                    scale: zoom * POINTS_PER_UNIT,
                },
                (
                    Framing::Part {
                        seen,
                        follows: true,
                    },
                    Some(centre),
                ) => View {
                    centre,
                    ..View::fit(rect, seen)
                },
                (Framing::Part { seen, .. }, _) => View::fit(rect, seen),
                _ => View::overview(rect, level, &hud_layout.covered()),
            };
            let picture = match moment {
                Some((moment, lead)) => self.renderer.paint(
                    ui.ctx(),
                    &Scene {
                        moment,
                        looks,
                        options,
                        lead,
                    },
                    view,
                    &hud_layout,
                ),
                None => self
                    .renderer
                    .paint_level(ui.ctx(), level, looks, options, view),
            };
            ui.painter()
                .extend(picture.world.into_iter().chain(picture.hud));
        })
    }
}
