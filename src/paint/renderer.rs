//! Puts the layers in order, and keeps what is too slow to work out in every frame.

use std::sync::Arc;
use std::time::Instant;

use egui::Context;

use super::field::ScalarField;
use super::hud::{self, HudLayout};
use super::layers::{
    bodies, debug, doors, effects, equipment, exposure, fog, heat, labels, players, sabotage, ship, space,
    tasks, vents,
};
use super::picture::Picture;
use super::{Heat, LevelShapes, PaintOptions, Pen, Scene, Textures, View};
use crate::geom::Point;
use crate::map::Level;
use crate::params::Params;

/// The share of their opacity that room names lose when the lights are out.
const NAMES_DIMMING: f64 = 0.6;

/// The opacity of room names that are drawn over the fog.
const NAMES_OVER_FOG: f64 = 0.85;

/// The exposure heat map, with what it was worked out for.
struct CachedExposure {
    level: Arc<Level>,
    radius: f64,
    field: Arc<ScalarField>,
}

/// What painting keeps between frames. None of it changes what a frame looks like.
#[derive(Default)]
pub struct Renderer {
    pub textures: Textures,
    level_shapes: Option<Arc<LevelShapes>>,
    exposure: Option<CachedExposure>,
}

impl Renderer {
    pub(super) fn level_shapes(&mut self, level: &Arc<Level>, looks: &Params) -> Arc<LevelShapes> {
        let hull_thickness = looks.look.hull_thickness;
        if let Some(cached) = &self.level_shapes
            && Arc::ptr_eq(&cached.level, level)
            && cached.hull_thickness == hull_thickness
        {
            return cached.clone();
        }
        let level_shapes = Arc::new(LevelShapes::new(level.clone(), hull_thickness));
        self.level_shapes = Some(level_shapes.clone());
        level_shapes
    }

    /// Takes a level's shapes that were worked out ahead of painting it.
    pub fn adopt(&mut self, level_shapes: LevelShapes) {
        self.level_shapes = Some(level_shapes.into());
    }

    /// `None` unless it is the heat map that is shown.
    fn exposure(
        &mut self,
        level: &Arc<Level>,
        looks: &Params,
        options: &PaintOptions,
    ) -> Option<Arc<ScalarField>> {
        if options.heat != Some(Heat::Exposure) {
            return None;
        }
        let radius = looks.vision.crew_radius;
        if let Some(cached) = &self.exposure
            && Arc::ptr_eq(&cached.level, level)
            && cached.radius == radius
        {
            return Some(cached.field.clone());
        }
        let field = Arc::new(exposure::sample_level(level, radius));
        self.exposure = Some(CachedExposure { level: level.clone(), radius, field: field.clone() });
        Some(field)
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
        let level_shapes = self.level_shapes(level, looks);
        let exposure_field = self.exposure(level, looks, options);
        let mut pen = Pen::new(ctx, view, &mut self.textures);
        space::draw(&mut pen);
        ship::draw(&mut pen, &level_shapes, looks, 0.0);
        if let Some(field) = &exposure_field {
            exposure::draw(&mut pen, &level_shapes, field);
        }
        equipment::draw_idle(&mut pen, level);
        ship::draw_names(&mut pen, &level_shapes, looks, 1.0, &[]);
        Picture { floor: pen.shapes.len(), world: pen.finish(), ..Picture::default() }
    }

    pub fn paint(&mut self, ctx: &Context, scene: &Scene, view: View, hud_layout: &HudLayout) -> Picture {
        let level_shapes = self.level_shapes(scene.moment.level, scene.looks);
        let exposure_field = self.exposure(scene.moment.level, scene.looks, scene.options);
        let started = Instant::now();
        let visions = fog::visions(scene);
        let vision_time = started.elapsed();
        let mut pen = Pen::new(ctx, view.shifted(sabotage::shake(scene)), &mut self.textures);
        let visibility = fog::Visibility::new(&pen, scene, &visions);

        // 0: background
        space::draw(&mut pen);
        // 1: the map
        ship::draw(&mut pen, &level_shapes, scene.looks, scene.darkness());
        if let Some(field) = &exposure_field {
            exposure::draw(&mut pen, &level_shapes, field);
        }
        doors::draw(&mut pen, scene);
        // The spectator's fog spares walls, and would leave a name that crosses one in two shades.
        let names_opacity = 1.0 - NAMES_DIMMING * scene.darkness();
        let names_over_fog = scene.viewer().is_none();
        if !names_over_fog {
            ship::draw_names(&mut pen, &level_shapes, scene.looks, names_opacity, &[]);
        }
        // 2: shadows
        visibility.draw_shadows(&mut pen, scene, &level_shapes);
        // 3: objects
        equipment::draw(&mut pen, scene);
        vents::draw(&mut pen, scene);
        tasks::draw(&mut pen, scene);
        bodies::draw(&mut pen, scene);
        // 4: players and effects
        players::draw_living(&mut pen, scene);
        effects::draw(&mut pen, scene);
        // 5: fog, and what shines through it
        visibility.draw_fog(&mut pen, scene, &level_shapes);
        heat::draw(&mut pen, scene, &level_shapes);
        let floor = pen.shapes.len();
        sabotage::draw_rooms(&mut pen, scene, &level_shapes);
        if names_over_fog {
            let opacity = NAMES_OVER_FOG * names_opacity;
            ship::draw_names(&mut pen, &level_shapes, scene.looks, opacity, &figure_places(scene));
        }
        bodies::draw_glow(&mut pen, scene);
        players::draw_ghosts(&mut pen, scene);
        // 6: interface
        debug::draw(&mut pen, scene, &visions);
        let mut keep_clear = doors::draw_signs(&mut pen, scene);
        let mut targets = bodies::draw_report_buttons(&mut pen, scene);
        keep_clear.extend(targets.iter().map(|(rect, _)| *rect));
        if let Some(card) = hud::meeting_card(scene, view.rect, hud_layout) {
            keep_clear.push(card);
        }
        labels::draw(&mut pen, scene, keep_clear, hud_layout.covered());
        let world = std::mem::take(&mut pen.shapes);
        // The HUD does not shake with the ship.
        pen.view = view;
        targets.extend(hud::draw(&mut pen, scene, &level_shapes, hud_layout));
        Picture { world, floor, targets, particles: pen.particles, vision_time, hud: pen.finish() }
    }
}

/// Where the living stand and the bodies lie.
fn figure_places(scene: &Scene) -> Vec<Point> {
    let game_state = scene.moment.game_state;
    let living = (scene.shown() & game_state.living()).iter().map(|player| scene.place(player));
    living.chain(game_state.bodies.iter().map(|body| body.at)).collect()
}
