//! From a moment of a history to shapes. One drawing path serves the window, exports and tests.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "painting changes no game")]

pub mod color;
pub mod export;
pub mod film;
pub mod hud;
mod layers;
mod level_shapes;
mod options;
mod palette;
mod pen;
pub mod probes;
pub mod raster;
mod scene;
pub mod screens;
pub mod sprites;
pub mod theme;
mod view;

#[cfg(test)]
pub mod tests;

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Context, Rect, Shape};
use layers::fog::Field;
pub use layers::heat::SampledHeatMap;
pub use level_shapes::{LevelShapes, floor_color, wall_color};
pub use options::{Heat, Overlay, Overlays, PaintOptions, Viewpoint};
pub use pen::{Pen, Textures};
pub use scene::Scene;
pub use view::{POINTS_PER_UNIT, View};

use crate::map::Level;
use crate::params::Params;
use crate::sim::PlayerId;

/// Something drawn that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClickTarget {
    Report { player: PlayerId, victim: PlayerId },
    Listed(PlayerId),
    Minimap(View),
}

#[derive(Default)]
pub struct Picture {
    /// The ship and all on it, from the bottom layer up.
    pub world: Vec<Shape>,
    /// The place in `world` for what is painted on the floor.
    pub floor: usize,
    /// What goes over the world and over any tool's marks.
    pub hud: Vec<Shape>,
    pub targets: Vec<(Rect, ClickTarget)>,
    pub particles: usize,
    /// Spent on vision polygons.
    pub vision_time: Duration,
}

/// What painting keeps between frames. None of it changes what a frame looks like.
#[derive(Default)]
pub struct Renderer {
    pub textures: Textures,
    level_shapes: Option<Arc<LevelShapes>>,
    /// With the level and the radius that it is for.
    exposure: Option<(Arc<Level>, f64, Arc<Field>)>,
}

impl Renderer {
    fn level_shapes(&mut self, level: &Arc<Level>, looks: &Params) -> Arc<LevelShapes> {
        let hull = looks.look.hull_thickness;
        self.level_shapes.take_if(|level_shapes| {
            !Arc::ptr_eq(&level_shapes.level, level) || level_shapes.hull_thickness != hull
        });
        self.level_shapes.get_or_insert_with(|| Arc::new(LevelShapes::new(level.clone(), hull))).clone()
    }

    /// Takes a level's shapes that were worked out ahead of painting it.
    pub fn adopt(&mut self, level_shapes: LevelShapes) {
        self.level_shapes = Some(level_shapes.into());
    }

    /// `None` unless it is the heat map that is shown.
    fn exposure(&mut self, level: &Arc<Level>, looks: &Params, options: &PaintOptions) -> Option<Arc<Field>> {
        let radius = Some(looks.vision.crew_radius).filter(|_| options.heat == Some(Heat::Exposure))?;
        self.exposure.take_if(|(old, old_radius, _)| !Arc::ptr_eq(old, level) || *old_radius != radius);
        let survey = || (level.clone(), radius, Arc::new(layers::exposure::survey(level, radius)));
        Some(self.exposure.get_or_insert_with(survey).2.clone())
    }

    /// A map with no game on it.
    pub fn paint_level(
        &mut self,
        ctx: &Context,
        level: &Arc<Level>,
        looks: &Params,
        options: &PaintOptions,
        view: View,
    ) -> Picture {
        let (level_shapes, exposed) = (self.level_shapes(level, looks), self.exposure(level, looks, options));
        let mut pen = Pen::new(ctx, view, &mut self.textures);
        layers::space::draw(&mut pen);
        layers::ship::draw(&mut pen, &level_shapes, looks, 0.0);
        exposed.iter().for_each(|field| layers::exposure::draw(&mut pen, &level_shapes, field));
        layers::equipment::draw_idle(&mut pen, level);
        layers::ship::draw_names(&mut pen, &level_shapes, looks, 1.0, &[]);
        Picture { floor: pen.shapes.len(), world: pen.finish(), ..Picture::default() }
    }

    pub fn paint(&mut self, ctx: &Context, scene: &Scene, view: View, places: &hud::HudLayout) -> Picture {
        use layers::*;
        let level_shapes = self.level_shapes(scene.moment.level, scene.looks);
        let exposed = self.exposure(scene.moment.level, scene.looks, scene.options);
        let started = Instant::now();
        let eyes = fog::eyes(scene);
        let vision_time = started.elapsed();
        let mut pen = Pen::new(ctx, view.shifted(sabotage::shake(scene)), &mut self.textures);
        let light = fog::Light::new(&pen, scene, &eyes);

        // 0: background
        space::draw(&mut pen);
        // 1: the map
        ship::draw(&mut pen, &level_shapes, scene.looks, scene.darkness());
        exposed.iter().for_each(|field| exposure::draw(&mut pen, &level_shapes, field));
        doors::draw(&mut pen, scene);
        // The spectator's fog spares walls, and would leave a name that crosses one in two shades.
        let (names_opacity, is_spectator) = (1.0 - 0.6 * scene.darkness(), scene.viewer().is_none());
        if !is_spectator {
            ship::draw_names(&mut pen, &level_shapes, scene.looks, names_opacity, &[]);
        }
        // 2: shadows
        light.draw_shadows(&mut pen, scene, &level_shapes);
        // 3: objects
        equipment::draw(&mut pen, scene);
        vents::draw(&mut pen, scene);
        tasks::draw(&mut pen, scene);
        bodies::draw(&mut pen, scene);
        // 4: players and effects
        players::draw_living(&mut pen, scene);
        effects::draw(&mut pen, scene);
        // 5: fog, and what shines through it
        light.draw_fog(&mut pen, scene, &level_shapes);
        heat::draw(&mut pen, scene, &level_shapes);
        let floor = pen.shapes.len();
        sabotage::draw_rooms(&mut pen, scene, &level_shapes);
        if is_spectator {
            let living =
                (scene.shown() & scene.moment.game_state.living()).iter().map(|player| scene.place(player));
            let figures: Vec<_> =
                living.chain(scene.moment.game_state.bodies.iter().map(|body| body.at)).collect();
            ship::draw_names(&mut pen, &level_shapes, scene.looks, 0.85 * names_opacity, &figures);
        }
        bodies::draw_glow(&mut pen, scene);
        players::draw_ghosts(&mut pen, scene);
        // 6: interface
        debug::draw(&mut pen, scene, &eyes);
        let signs = doors::draw_signs(&mut pen, scene);
        let mut targets = bodies::draw_report_buttons(&mut pen, scene);
        let taken = targets.iter().map(|(rect, _)| *rect).chain(hud::meeting_card(scene, view.rect, places));
        labels::draw(&mut pen, scene, taken.chain(signs).collect(), places.covered());
        let world = std::mem::take(&mut pen.shapes);
        pen.view = view;
        targets.extend(hud::draw(&mut pen, scene, &level_shapes, places));
        Picture { world, floor, targets, particles: pen.particles, vision_time, hud: pen.finish() }
    }
}
