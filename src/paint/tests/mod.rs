//! What the tests of painting share.

pub mod art;
mod ghosts;
mod legibility;
mod placement;
mod secrets;
mod snapshots;
mod vision;

use std::path::Path;

use egui::{Color32, ColorImage, Context, Rect, Shape, pos2, vec2};

use super::layers::exposure::exposure;
use super::layers::fog::brightness;
use super::raster::Rasterizer;
use super::sprites::crewmate::CrewmateSprite;
use super::sprites::ghost::{self, GhostFrame, GhostSprite};
use super::sprites::{Figure, Tail};
use super::*;
use crate::files::HudParts;
use crate::game::Run;
use crate::game::tests::setup;
use crate::geom::{Point, pt};
use crate::params::Params;
use crate::sim::tests::{FLOOR, SKELD, console, room};
use crate::sim::{Edit, Goal, Intervention, PlayerId, SabotageKind, Tick};

/// Compares a picture with the one in `tests/snapshots`. `UPDATE_SNAPSHOTS=1` writes it instead.
#[track_caller]
pub fn assert_snapshot(name: &str, image: &ColorImage) {
    let path = Path::new("tests/snapshots")
        .join(name)
        .with_extension("png");
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(path, export::png(image).unwrap()).unwrap();
        return;
    }
    let stored = image::open(&path).unwrap().into_rgba8();
    assert_eq!(
        [stored.width() as usize, stored.height() as usize],
        image.size
    );
    // Platforms round sines differently, which moves a few edges by a shade.
    let differs = |(ours, stored): &(&Color32, &image::Rgba<u8>)| {
        (0..3).any(|channel| ours[channel].abs_diff(stored[channel]) > 12)
    };
    let changed = image
        .pixels
        .iter()
        .zip(stored.pixels())
        .filter(differs)
        .count();
    assert!(
        changed <= 20,
        "{changed} pixels differ from {}; if that is meant, run with UPDATE_SNAPSHOTS=1 and look",
        path.display()
    );
}

/// A path whose points pile up or double back gets vertices that are not numbers, and a GPU may draw anything for those.
pub fn assert_finite(ctx: &Context, shapes: &[egui::epaint::ClippedShape]) {
    for shape in shapes
        .iter()
        .filter(|clipped| matches!(clipped.shape, egui::Shape::Path(_)))
    {
        for clipped in ctx.tessellate(vec![shape.clone()], ctx.pixels_per_point()) {
            let egui::epaint::Primitive::Mesh(mesh) = clipped.primitive else {
                continue;
            };
            assert!(
                mesh.vertices.iter().all(|vertex| vertex.pos.is_finite()),
                "{shape:?}"
            );
        }
    }
}

fn context() -> Context {
    let ctx = Context::default();
    theme::install(&ctx);
    ctx
}

/// A game in which interventions put everything in place. Only the roles are as they were dealt.
struct StagedGame {
    run: Run,
    impostor: PlayerId,
    crew: Vec<PlayerId>,
}

impl StagedGame {
    /// Everyone is out of the way in Navigation, and all but stands still.
    fn new() -> Self {
        let setup = setup("skeld", 1, |rules| {
            rules.kill.first_cooldown = 0.0;
            rules.sabotage.first_cooldown = 300.0;
            rules.game.walk_speed = 0.5;
        });
        let mut run = Run::new(&setup).unwrap();
        let game_state = run.game().unwrap().world.game_state.clone();
        for player in game_state.everyone().iter() {
            run.edit(
                Tick(0),
                Edit::Intervene(Intervention::Move(player, pt(69.0, 11.5))),
                None,
            )
            .unwrap();
        }
        Self {
            run,
            impostor: game_state.impostors().iter().next().unwrap(),
            crew: (game_state.everyone() - game_state.impostors())
                .iter()
                .collect(),
        }
    }

    fn then(mut self, interventions: &[Intervention], ticks: i64) -> Self {
        let now = self.run.history().last();
        for &intervention in interventions.iter() {
            self.run
                .edit(now, Edit::Intervene(intervention), None)
                .unwrap();
        }
        self.run.wait_for(now.plus(ticks)).unwrap();
        self
    }

    fn paint(
        &self,
        ctx: &Context,
        renderer: &mut Renderer,
        options: &PaintOptions,
        view: View,
        parts: HudParts,
    ) -> Vec<Shape> {
        let scene = Scene {
            moment: self.run.history().at(Tick::NEVER),
            looks: &Params::default(),
            options,
            lead: 0.0,
        };
        let picture = renderer.paint(ctx, &scene, view, &hud::HudLayout::new(view.rect, parts, 8));
        [picture.world, picture.hud].concat()
    }

    fn picture(
        &self,
        options: &PaintOptions,
        centre: Point,
        scale: f64,
        parts: HudParts,
    ) -> ColorImage {
        let ctx = context();
        let mut renderer = Renderer::default();
        Rasterizer::capture_once(&ctx, [480, 300], 1, |ui| {
            ui.painter().extend(self.paint(
                ui.ctx(),
                &mut renderer,
                options,
                View {
                    rect: ui.max_rect(),
                    centre,
                    scale,
                },
                parts,
            ));
        })
    }
}

fn side_by_side(images: &[ColorImage], columns: usize) -> ColorImage {
    let [width, height] = images[0].size;
    let size = [width * columns, height * images.len().div_ceil(columns)];
    let pixel = |x: usize, y: usize| {
        images
            .get(y / height * columns + x / width)
            .map_or(Color32::BLACK, |image| image[(x % width, y % height)])
    };
    ColorImage::new(
        size,
        (0..size[0] * size[1])
            .map(|index| pixel(index % size[0], index / size[0]))
            .collect(),
    )
}

fn all_overlays() -> Overlays {
    <Overlay as strum::VariantArray>::VARIANTS
        .iter()
        .copied()
        .collect()
}
