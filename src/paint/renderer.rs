//! Puts the layers in order, and keeps what is too slow to work out in every frame.

use std::sync::Arc;

use egui::Context;
use web_time::Instant;

use super::field::ScalarField;
use super::hud::{self, HudLayout};
use super::layers::{
    bodies, cameras, debug, decontamination, doors, effects, equipment, exposure, fog, heat,
    labels, players, room_names, sabotage, ship, sight_lines, space, tasks, vents,
};
use super::picture::Picture;
use super::{Figures, Heat, LevelShapes, PaintOptions, Pen, Scene, Textures, View};
use crate::game::Moment;
use crate::game::explain::{self, Line};
use crate::map::Level;
use crate::params::Params;
use crate::sim::{Event, SabotageKind};

/// The opacity of wall edges and room names over the fog of a player's own view, where they only help to find the way.
const THROUGH_PLAYER_FOG: f64 = 0.4;

/// The exposure heat map, with what it was worked out for.
struct CachedExposure {
    level: Arc<Level>,
    radius: f64,
    field: Arc<ScalarField>,
}

/// The story of a finished game, with the events that it tells of.
struct CachedStory {
    events: Vec<Event>,
    lines: Arc<[Line]>,
}

/// What painting keeps between frames. None of it changes what a frame looks like.
#[derive(Default)]
pub struct Renderer {
    pub textures: Textures,
    level_shapes: Option<Arc<LevelShapes>>,
    exposure: Option<CachedExposure>,
    story: Option<CachedStory>,
    /// The renderers of the other pictures in a frame, each of which needs textures of its own.
    #[cfg(feature = "app")]
    others: std::collections::HashMap<(&'static str, usize), Renderer>,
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

    /// The renderer for another picture in the same frame, by its name and number.
    #[cfg(feature = "app")]
    pub fn for_picture(
        &mut self,
        slot: (&'static str, usize),
        level: &Arc<Level>,
        looks: &Params,
    ) -> &mut Self {
        let other = self.others.entry(slot).or_default();
        let fits = |shapes: &&Arc<LevelShapes>| {
            Arc::ptr_eq(&shapes.level, level) && shapes.hull_thickness == looks.look.hull_thickness
        };
        if let Some(shapes) = self.level_shapes.as_ref().filter(fits) {
            other.level_shapes = Some(shapes.clone());
        }
        other
    }

    /// Takes a level's shapes that were worked out ahead of painting it.
    #[cfg(feature = "app")]
    pub fn adopt(&mut self, level_shapes: LevelShapes) {
        self.level_shapes = Some(level_shapes.into());
    }

    /// The field of the exposure heat map. `None` unless that is the heat map that is shown.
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
        self.exposure = Some(CachedExposure {
            level: level.clone(),
            radius,
            field: field.clone(),
        });
        Some(field)
    }

    /// The story of one of our games, once it is over.
    fn story(&mut self, moment: &Moment) -> Arc<[Line]> {
        if moment.game_state.ended.is_none() || !moment.has_minds() {
            return Arc::default();
        }
        if let Some(cached) = &self.story
            && cached.events == moment.events()
        {
            return cached.lines.clone();
        }
        let lines: Arc<[Line]> = explain::story(moment).into();
        self.story = Some(CachedStory {
            events: moment.events().to_vec(),
            lines: lines.clone(),
        });
        lines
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
        space::draw(&mut pen, None);
        ship::draw_floors(&mut pen, &level_shapes, looks);
        ship::draw_solids(&mut pen, &level_shapes);
        if let Some(field) = &exposure_field {
            exposure::draw(&mut pen, &level_shapes, field);
        }
        ship::draw_wall_edges(&mut pen, &level_shapes, 1.0);
        decontamination::draw(&mut pen, level, 0.0);
        doors::draw_idle(&mut pen, level);
        equipment::draw(&mut pen, level, false);
        vents::draw_idle(&mut pen, level);
        cameras::draw_idle(&mut pen, level);
        room_names::draw(&mut pen, &level_shapes, looks, 1.0, &[]);
        Picture {
            floor: pen.shapes.len(),
            world: pen.finish(),
            ..Picture::default()
        }
    }

    /// A map's walls in red and the edge of its floor in white, to lie over the art that it was made from.
    #[cfg(feature = "app")]
    pub fn paint_over_art(
        &mut self,
        ctx: &Context,
        level: &Arc<Level>,
        looks: &Params,
        view: View,
    ) -> Vec<egui::Shape> {
        let level_shapes = self.level_shapes(level, looks);
        let mut pen = Pen::new(ctx, view, &mut self.textures);
        let walls = level_shapes
            .fittings
            .iter()
            .map(|fitting| &fitting.patch)
            .chain([&level_shapes.structure]);
        for patch in walls {
            pen.fill(
                &patch.triangles,
                super::color::fade(super::color::ALERT, 0.5),
            );
        }
        ship::draw_wall_edges(&mut pen, &level_shapes, 1.0);
        doors::draw_idle(&mut pen, level);
        pen.finish()
    }

    /// Paints one frame of a game: the world's layers in order, and the HUD.
    pub fn paint(
        &mut self,
        ctx: &Context,
        scene: &Scene,
        view: View,
        hud_layout: &HudLayout,
    ) -> Picture {
        let level_shapes = self.level_shapes(scene.moment.level, scene.looks);
        let exposure_field = self.exposure(scene.moment.level, scene.looks, scene.options);
        let story = self.story(&scene.moment);
        let started = Instant::now();
        let visions = fog::visions(scene);
        let vision_time = started.elapsed();
        let mut pen = Pen::new(
            ctx,
            view.shifted(sabotage::shake(scene)),
            &mut self.textures,
        );
        pen.pointer = scene.options.pointer;
        let visibility = fog::Visibility::new(&pen, scene, &visions);
        let figures = Figures::new(scene, &view);
        let player_fog = fog::player_fog(scene);
        let through_fog = if player_fog.is_some() {
            THROUGH_PLAYER_FOG
        } else {
            1.0
        };

        // The ship.
        space::draw(&mut pen, player_fog);
        ship::draw_floors(&mut pen, &level_shapes, scene.looks);
        sabotage::tint_floors(&mut pen, scene, &level_shapes);
        visibility.draw_light_and_shadow(&mut pen, scene, &level_shapes);
        ship::draw_solids(&mut pen, &level_shapes);
        if let Some(field) = &exposure_field {
            exposure::draw(&mut pen, &level_shapes, field);
        }
        decontamination::draw(&mut pen, scene.moment.level, scene.time());
        doors::draw(&mut pen, scene);
        equipment::draw(
            &mut pen,
            scene.moment.level,
            scene.moment.game_state.is_sabotaged(SabotageKind::Comms),
        );
        cameras::draw(&mut pen, scene);
        vents::draw(&mut pen, scene);
        // The fog, and what shines through it.
        visibility.draw_fog(&mut pen, scene, &level_shapes);
        ship::draw_wall_edges(
            &mut pen,
            &level_shapes,
            through_fog * (1.0 - 0.25 * scene.darkness()),
        );
        heat::draw(&mut pen, scene, &level_shapes);
        let floor = pen.shapes.len();
        sabotage::draw_warnings(&mut pen, scene, &level_shapes);
        sabotage::draw_alarm_light(&mut pen, scene);
        let counters = tasks::draw(&mut pen, scene);
        debug::draw(&mut pen, scene, &visions, &figures);
        sight_lines::draw(&mut pen, scene, &figures);
        // The figures. No fog or tint lies over them, so a suit keeps its colour and a ghost its opacity.
        bodies::draw_glow(&mut pen, scene, &figures);
        bodies::draw(&mut pen, scene, &figures);
        players::draw_living(&mut pen, scene, &figures);
        effects::draw(&mut pen, scene);
        players::draw_ghosts(&mut pen, scene, &figures);
        // The HUD comes before the labels, which keep clear of it. It does not shake with the ship.
        let world = std::mem::take(&mut pen.shapes);
        let shaken = std::mem::replace(&mut pen.view, view);
        let hud_targets = hud::draw(&mut pen, scene, &level_shapes, hud_layout, &story);
        let hud = std::mem::replace(&mut pen.shapes, world);
        pen.view = shaken;

        // The labels. Each keeps clear of the figures, and of the labels before it.
        let mut taken = bodies::rects(&pen, scene, &figures);
        taken.extend(counters);
        taken.extend(doors::draw_signs(&mut pen, scene));
        decontamination::draw_timers(&mut pen, scene);
        let mut targets = bodies::draw_report_buttons(&mut pen, scene, &figures);
        taken.extend(targets.iter().map(|(rect, _)| *rect));
        taken.extend(pen.space.cards());
        targets.extend(bodies::click_targets(&pen, scene, &figures));
        targets.extend(hud_targets);
        if !scene.options.hides_names {
            let taken = labels::draw(&mut pen, scene, &figures, taken);
            room_names::draw(
                &mut pen,
                &level_shapes,
                scene.looks,
                0.92 * through_fog,
                &taken,
            );
        }
        Picture {
            floor,
            targets,
            figures,
            particles: pen.particles,
            vision_time,
            hud,
            space: std::mem::take(&mut pen.space),
            hint: pen.hint.take(),
            world: pen.finish(),
        }
    }
}
