//! Fog and soft shadows. egui cannot blend by maximum, so the union of all vision is filled into
//! an image at a quarter of the screen's resolution, whose filtering also softens the edges.

use egui::{Color32, ColorImage};

use crate::geom::{Point, Segment, Vision, pt, ring_edges};
use crate::paint::field::ScalarField;
use crate::paint::level_shapes::LevelShapes;
use crate::paint::{Heat, Pen, Scene, color};
use crate::params::{self, VisionMethod};
use crate::sim::PlayerId;

/// Points on a side of one texel.
const TEXEL_SIZE: f64 = 4.0;

/// A larger canvas gets larger texels, so that it has no more than this many across.
const MAX_TEXELS: f64 = 1000.0;

/// Radians between the corners of an outline's arcs.
const ARC_STEP: f64 = 0.13;

/// The table of brightness has this many steps from the eye to the radius.
const FADE_STEPS: usize = 1024;

/// The strength of the fog with the lights out. With its grey, that takes three quarters of a
/// middling floor's brightness, and most of its colour.
const DARK_FOG: f64 = 0.82;
const DARK_HAZE: f64 = 12.0;

/// The floor that one player sees, with its outline.
pub struct PlayerVision {
    pub player: PlayerId,
    pub vision: Vision,
    pub outline: Vec<Point>,
}

/// The exact vision of each living player whose mind is open to the viewer.
pub fn visions(scene: &Scene) -> Vec<PlayerVision> {
    let moment = &scene.moment;
    let visions = (scene.knowledge().open_minds() & moment.game_state.living())
        .iter()
        .filter_map(|player| {
            let vision = moment
                .level
                .sight
                .vision(
                    scene.place(player),
                    moment.vision_radius(player),
                    &moment.game_state.closed,
                )
                .ok()?;
            Some(PlayerVision {
                player,
                outline: vision.outline(ARC_STEP),
                vision,
            })
        });
    visions.collect()
}

/// The brightness at a share of the radius.
pub fn brightness(vision: &params::VisionParams, share: f64) -> f64 {
    if share <= vision.fade_start {
        1.0
    } else if share <= vision.fade_knee {
        1.0 + (vision.knee_alpha - 1.0) * (share - vision.fade_start)
            / (vision.fade_knee - vision.fade_start)
    } else if share < 1.0 {
        vision.knee_alpha * (1.0 - share) / (1.0 - vision.fade_knee)
    } else {
        0.0
    }
}

/// How brightly each spot is seen, by anyone whose vision is drawn.
pub struct Visibility {
    seen: ScalarField,
    /// What would be seen if there were no walls.
    in_range: ScalarField,
}

impl Visibility {
    pub fn new(pen: &Pen, scene: &Scene, visions: &[PlayerVision]) -> Self {
        // Texels are fixed to the world, so that edges do not crawl while the view pans.
        let texel = TEXEL_SIZE.max(f64::from(pen.view.rect.size().max_elem()) / MAX_TEXELS)
            / pen.view.scale;
        let view = pen.view.bounds();
        let ship = scene.moment.level.bounds.grown(2.0);
        let corner = ship.clamp(view.min) / texel;
        let min = pt(corner.x.floor() - 2.0, corner.y.floor() - 2.0) * texel;
        let size =
            <[f64; 2]>::from((ship.clamp(view.max) - min) / texel).map(|side| side as usize + 3);
        let field = || ScalarField::new(min, texel, size, vec![0; size[0] * size[1]]);
        let mut visibility = Self {
            seen: field(),
            in_range: field(),
        };

        let looks = &scene.looks.vision;
        let moment = &scene.moment;
        // Indexed by the square of the share, which saves a root for each texel.
        let fade: Vec<u8> = (0..=FADE_STEPS)
            .map(|step| (brightness(looks, (step as f64 / FADE_STEPS as f64).sqrt()) * 255.0) as u8)
            .collect();
        for PlayerVision {
            vision, outline, ..
        } in visions
        {
            if !visibility
                .seen
                .span
                .grown(vision.radius)
                .contains(vision.eye)
            {
                continue;
            }
            let fan = if looks.method == VisionMethod::Sampled {
                let fan = moment.level.sampled_fan(
                    vision.eye,
                    vision.radius,
                    &moment.game_state.closed,
                    looks,
                );
                fan.ok().map(|fan| fan.outline())
            } else {
                None
            };
            let texels = |p: Point| (p - min) / texel - pt(0.5, 0.5);
            let ring: Vec<Point> = fan
                .as_ref()
                .unwrap_or(outline)
                .iter()
                .map(|&p| texels(p))
                .collect();
            visibility.add(texels(vision.eye), vision.radius / texel, &ring, &fade);
        }
        visibility.seen.blur();
        visibility
    }

    /// Brightens what one eye sees, which is the inside of `ring`. All lengths are in texels.
    fn add(&mut self, eye: Point, radius: f64, ring: &[Point], fade: &[u8]) {
        let [width, height] = self.seen.size;
        let range = |from: f64, to: f64, limit: usize| {
            (from.ceil().max(0.0) as usize).min(limit)..(to.ceil().max(0.0) as usize).min(limit)
        };
        let rows = range(eye.y - radius, eye.y + radius, height);
        // Where each edge crosses each row, from the top left.
        let mut cuts: Vec<(usize, f64)> = Vec::new();
        for Segment { a, b } in ring_edges(ring) {
            let crossed =
                range(a.y.min(b.y), a.y.max(b.y), height).filter(|row| rows.contains(row));
            cuts.extend(
                crossed.map(|row| (row, a.x + (row as f64 - a.y) / (b.y - a.y) * (b.x - a.x))),
            );
        }
        cuts.sort_unstable_by(|(row, x), (other_row, other_x)| {
            row.cmp(other_row).then(x.total_cmp(other_x))
        });
        let mut cuts = &cuts[..];
        let mut glow = vec![0; width];
        let steps = (FADE_STEPS as f64 / (radius * radius).max(1e-9)) as f32;
        for row in rows {
            let y = row as f64;
            let half_chord = (radius * radius - (y - eye.y) * (y - eye.y))
                .max(0.0)
                .sqrt()
                + 1.0;
            let columns = range(
                eye.x - half_chord.min(radius),
                eye.x + half_chord.min(radius),
                width,
            );
            let rise = (y - eye.y) as f32;
            for column in columns.clone() {
                let run = column as f32 - eye.x as f32;
                glow[column] = fade[(((run * run + rise * rise) * steps) as usize).min(FADE_STEPS)];
            }
            let brighten = |field: &mut ScalarField, span: std::ops::Range<usize>| {
                let span = span.start.max(columns.start)..span.end.min(columns.end);
                let texels = field.values[row * width..]
                    .get_mut(span.clone())
                    .unwrap_or_default();
                for (value, &glow) in texels.iter_mut().zip(&glow[span.start..]) {
                    *value = glow.max(*value);
                }
            };
            brighten(&mut self.in_range, columns.clone());
            let (own, later) = cuts.split_at(cuts.partition_point(|&(cut_row, _)| cut_row <= row));
            cuts = later;
            for &[(_, from), (_, to)] in own.as_chunks().0.iter() {
                brighten(&mut self.seen, range(from, to, width));
            }
        }
    }

    /// Darkens what walls hide from an eye nearby, and lights the dark floors that are seen.
    pub fn draw_light_and_shadow(&self, pen: &mut Pen, scene: &Scene, level_shapes: &LevelShapes) {
        if fog_strength(scene) == 0.0 {
            return;
        }
        // One image serves both: its colour is the light, and its alpha the shadow.
        let texels = self
            .in_range
            .values
            .iter()
            .zip(&self.seen.values)
            .map(|(range, &seen)| {
                Color32::from_rgba_premultiplied(seen, seen, seen, range.saturating_sub(seen))
            });
        let image = ColorImage::new(self.seen.size, texels.collect());
        let texture = pen.textures.put(pen.ctx, ("light and shadow", 0), image);
        let shadow = color::black(scene.looks.vision.shadow_alpha);
        pen.fill_from(
            &level_shapes.open.triangles,
            texture,
            self.seen.span,
            shadow,
        );
        for (floor, decor) in level_shapes.floors.iter().zip(&level_shapes.decor) {
            if let Some(light) = decor.light {
                pen.fill_from(&floor.triangles, texture, self.seen.span, light);
            }
        }
    }

    pub fn draw_fog(&self, pen: &mut Pen, scene: &Scene, level_shapes: &LevelShapes) {
        let strength = fog_strength(scene);
        if strength == 0.0 {
            return;
        }
        let haze = if scene.viewer().is_some() {
            0.0
        } else {
            DARK_HAZE * scene.darkness()
        };
        let fog = Color32::from_gray(haze as u8);
        let image = self.seen.image(|seen| fog.gamma_multiply_u8(255 - seen));
        let texture = pen.textures.put(pen.ctx, ("fog", 0), image);
        // The spectator's hull stays lit, so that the ship keeps its shape against space.
        let covered = if scene.viewer().is_some() {
            &level_shapes.hull
        } else {
            &level_shapes.open
        };
        pen.fill_from(
            &covered.triangles,
            texture,
            self.seen.span,
            color::white(strength),
        );
        if scene.viewer().is_some() {
            for ring in level_shapes.hull.rings.iter() {
                pen.outline(ring, (2.0, color::black(strength)));
            }
        }
    }
}

/// How much of what nobody sees is hidden. Ghosts see everything, and only the spectator can switch the fog off.
fn fog_strength(scene: &Scene) -> f64 {
    let looks = &scene.looks.vision;
    let usual = match scene.viewer() {
        Some(_) if scene.knowledge().living_viewer().is_none() => return 0.0,
        Some(_) => looks.player_fog,
        None if scene.options.heat == Some(Heat::Exposure) => return 0.0,
        None if scene.options.fog => looks.spectator_fog,
        None => 0.0,
    };
    usual + (DARK_FOG - usual).max(0.0) * scene.darkness()
}

/// The strength of the fog in a living player's own view.
pub fn player_fog(scene: &Scene) -> Option<f64> {
    scene
        .knowledge()
        .living_viewer()
        .map(|_| fog_strength(scene))
}
