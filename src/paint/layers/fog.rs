//! Fog and soft shadows. egui cannot blend by maximum, so the union of all vision is filled into
//! an image at a quarter of the screen's resolution, whose filtering also softens the edges.

use egui::{Color32, ColorImage};

use crate::geom::{Bounds, Point, Vision, pt, ring_edges};
use crate::paint::level_shapes::LevelShapes;
use crate::paint::{Pen, Scene, color};
use crate::params::{self, VisionMethod};
use crate::sim::PlayerId;

/// Points on a side of one texel.
const TEXEL: f64 = 4.0;

const ARC_STEP: f64 = 0.13;

pub struct Eye {
    pub player: PlayerId,
    pub vision: Vision,
    pub outline: Vec<Point>,
}

/// The exact vision of each living player whose mind is open to the viewer.
pub fn eyes(scene: &Scene) -> Vec<Eye> {
    let moment = &scene.moment;
    let eyes = (scene.open_minds() & moment.game_state.living()).iter().filter_map(|player| {
        let vision = moment
            .level
            .sight
            .vision(scene.place(player), moment.vision_radius(player), &moment.game_state.closed)
            .ok()?;
        Some(Eye { player, outline: vision.outline(ARC_STEP), vision })
    });
    eyes.collect()
}

/// The brightness at a share of the radius.
pub fn brightness(vision: &params::VisionParams, share: f64) -> f64 {
    if share <= vision.fade_start {
        1.0
    } else if share <= vision.fade_knee {
        1.0 + (vision.knee_alpha - 1.0) * (share - vision.fade_start) / (vision.fade_knee - vision.fade_start)
    } else if share < 1.0 {
        vision.knee_alpha * (1.0 - share) / (1.0 - vision.fade_knee)
    } else {
        0.0
    }
}

/// Bytes over a part of the world.
pub struct Field {
    pub span: Bounds,
    pub size: [usize; 2],
    pub values: Vec<u8>,
}

impl Field {
    /// A 1-2-1 blur in both directions. The outermost texels keep their values.
    pub fn blur(&mut self) {
        for stride in [1, self.size[0]] {
            let before = self.values.clone();
            let rows = before
                .iter()
                .zip(&before[stride.min(before.len())..])
                .zip(&before[(2 * stride).min(before.len())..]);
            for (value, ((&a, &b), &c)) in self.values.iter_mut().skip(stride).zip(rows) {
                *value = ((u16::from(a) + 2 * u16::from(b) + u16::from(c) + 2) / 4) as u8;
            }
        }
    }

    pub fn image(&self, color: impl Fn(u8) -> Color32) -> ColorImage {
        let table: [Color32; 256] = std::array::from_fn(|value| color(value as u8));
        ColorImage::new(self.size, self.values.iter().map(|&value| table[usize::from(value)]).collect())
    }
}

pub struct Light {
    seen: Field,
    /// What would be seen if there were no walls.
    in_range: Field,
}

impl Light {
    pub fn new(pen: &Pen, scene: &Scene, eyes: &[Eye]) -> Self {
        // Texels are fixed to the world, so that edges do not crawl while the view pans.
        let texel = TEXEL.max(f64::from(pen.view.rect.size().max_elem()) / 1000.0) / pen.view.scale;
        let (view, ship) = (pen.view.bounds(), scene.moment.level.bounds.grown(2.0));
        let corner = ship.clamp(view.min) / texel;
        let min = pt(corner.x.floor() - 2.0, corner.y.floor() - 2.0) * texel;
        let size = <[f64; 2]>::from((ship.clamp(view.max) - min) / texel).map(|side| side as usize + 3);
        let span = Bounds { min, max: min + pt(size[0] as f64, size[1] as f64) * texel };
        let field = || Field { span, size, values: vec![0; size[0] * size[1]] };
        let mut light = Self { seen: field(), in_range: field() };

        let (looks, moment) = (&scene.looks.vision, &scene.moment);
        // Indexed by the square of the share, which saves a root for each texel.
        let fade: Vec<u8> =
            (0..=1024).map(|i| (brightness(looks, (f64::from(i) / 1024.0).sqrt()) * 255.0) as u8).collect();
        for Eye { vision, outline, .. } in
            eyes.iter().filter(|eye| span.grown(eye.vision.radius).contains(eye.vision.eye))
        {
            let (step, offset) = (looks.ray_step.to_radians(), looks.corner_offset.to_radians());
            let sampled = || {
                moment
                    .level
                    .sight
                    .sampled_fan(vision.eye, vision.radius, &moment.game_state.closed, step, offset)
                    .ok()
            };
            let fan =
                (looks.method == VisionMethod::Sampled).then(sampled).flatten().map(|fan| fan.outline());
            let texels = |p: Point| (p - min) / texel - pt(0.5, 0.5);
            let ring: Vec<Point> = fan.as_ref().unwrap_or(outline).iter().map(|&p| texels(p)).collect();
            light.add(texels(vision.eye), vision.radius / texel, &ring, &fade);
        }
        light.seen.blur();
        light
    }

    /// All in texels.
    fn add(&mut self, eye: Point, radius: f64, ring: &[Point], fade: &[u8]) {
        let [width, height] = self.seen.size;
        let range = |from: f64, to: f64, limit: usize| {
            (from.ceil().max(0.0) as usize).min(limit)..(to.ceil().max(0.0) as usize).min(limit)
        };
        let (mut cuts, mut glow) = (Vec::new(), vec![0; width]);
        let steps = (1024.0 / (radius * radius).max(1e-9)) as f32;
        for row in range(eye.y - radius, eye.y + radius, height) {
            let (y, columns) = (row as f64, range(eye.x - radius, eye.x + radius, width));
            let rise = (y - eye.y) as f32;
            for column in columns.clone() {
                let run = column as f32 - eye.x as f32;
                glow[column] = fade[(((run * run + rise * rise) * steps) as usize).min(1024)];
            }
            let brighten = |field: &mut Field, span: std::ops::Range<usize>| {
                let texels =
                    field.values[row * width..].iter_mut().zip(&glow).take(span.end.min(columns.end));
                texels
                    .skip(span.start.max(columns.start))
                    .for_each(|(value, &glow)| *value = glow.max(*value));
            };
            brighten(&mut self.in_range, columns.clone());
            cuts.clear();
            cuts.extend(
                ring_edges(ring)
                    .filter(|e| (e.a.y > y) != (e.b.y > y))
                    .map(|e| e.a.x + (y - e.a.y) / (e.b.y - e.a.y) * (e.b.x - e.a.x)),
            );
            cuts.sort_unstable_by(f64::total_cmp);
            cuts.as_chunks()
                .0
                .iter()
                .for_each(|&[from, to]| brighten(&mut self.seen, range(from, to, width)));
        }
    }

    pub fn draw_shadows(&self, pen: &mut Pen, scene: &Scene, level_shapes: &LevelShapes) {
        if is_foggy(scene) {
            let values = self
                .in_range
                .values
                .iter()
                .zip(&self.seen.values)
                .map(|(range, seen)| range.saturating_sub(*seen));
            let shade = Field { values: values.collect(), ..self.seen };
            let texture = pen.textures.put(pen.ctx, ("shadows", 0), shade.image(Color32::from_black_alpha));
            pen.fill_from(
                &level_shapes.open.triangles,
                texture,
                shade.span,
                color::white(scene.looks.vision.shadow_alpha),
            );
        }
    }

    pub fn draw_fog(&self, pen: &mut Pen, scene: &Scene, level_shapes: &LevelShapes) {
        if !is_foggy(scene) {
            return;
        }
        let looks = &scene.looks.vision;
        // With the lights out the ship is dim already, and the spectator must still make it out.
        let strength = if scene.viewer().is_some() {
            looks.player_fog
        } else {
            looks.spectator_fog * (1.0 - 0.55 * scene.darkness())
        };
        let texture = pen.textures.put(
            pen.ctx,
            ("fog", 0),
            self.seen.image(|seen| Color32::from_black_alpha(255 - seen)),
        );
        // The spectator's hull stays lit, so that the ship keeps its shape against space.
        let covered = if scene.viewer().is_some() { &level_shapes.hull } else { &level_shapes.open };
        pen.fill_from(&covered.triangles, texture, self.seen.span, color::white(strength));
        if scene.viewer().is_some() {
            level_shapes.deck.rings.iter().for_each(|ring| pen.outline(ring, (1.0, color::white(0.14))));
            level_shapes.hull.rings.iter().for_each(|ring| pen.outline(ring, (1.0, color::black(strength))));
        }
    }
}

/// Ghosts see everything, and only the spectator can switch the fog off.
fn is_foggy(scene: &Scene) -> bool {
    if scene.viewer().is_some() {
        scene.mortal().is_some()
    } else {
        scene.options.fog && scene.options.heat != Some(crate::paint::Heat::Exposure)
    }
}
