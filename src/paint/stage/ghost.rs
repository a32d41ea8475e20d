//! A ghost up close, doing one thing over and over.

use std::f32::consts::FRAC_PI_2;
use std::f64::consts::TAU;

use egui::{Color32, ColorImage, Pos2, Rect, Shape, Vec2, pos2, vec2};
use serde::{Deserialize, Serialize};

use crate::paint::Pen;
use crate::paint::WHOLE_IMAGE;
use crate::paint::animation::ease;
use crate::paint::color;
use crate::paint::sprites::Figure;
use crate::paint::sprites::crewmate::{BODY_SIZE, CrewmateSprite};
use crate::paint::sprites::ghost::{GhostFrame, GhostSprite};
use crate::params::GhostParams;

/// Seconds for a ghost to go there and back, and for one to come out of its body.
const TURN_SECONDS: f64 = 2.5;
const RISE_SECONDS: f64 = 5.0;

/// Seconds in which the body falls.
const FALL_SECONDS: f64 = 0.5;

/// The number of the living character's image in a slot, whose lower numbers are those of the players' ghosts.
const LIVING_IMAGE: usize = usize::MAX;

/// What the ghost does. The names are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum GhostAct {
    #[default]
    Hovering,
    Drifting,
    Turning,
    Rising,
}

impl GhostAct {
    pub const ALL: [Self; 4] = [Self::Hovering, Self::Drifting, Self::Turning, Self::Rising];
}

/// A ghost in a rectangle of the screen, which is the pen's view.
pub struct GhostStage<'a> {
    pub sprite: GhostSprite<'a>,
    pub act: GhostAct,
    /// Whether the living character stands beside a hovering ghost.
    pub has_living: bool,
    /// The colour of marks on the ground.
    pub ink: Color32,
}

/// The size and the height at which ghosts are drawn, so that all of those that are compared fit alike.
#[derive(Clone, Copy)]
pub struct Fit {
    /// The size in points of a ghost whose `size` is the largest of them.
    points: f32,
    largest: f64,
    /// How far the middle of the picture is above the ghost's place, in points.
    drop: f32,
}

impl GhostStage<'_> {
    /// Fits ghosts into a `room`, with all of their hover and tail. Only the largest that there can be fills it.
    pub fn fit(room: Vec2, figure: Figure, ghosts: &[&GhostParams], figures_across: f32) -> Fit {
        let largest = ghosts.iter().map(|ghost| ghost.size).fold(0.0, f64::max);
        let mut reach = Rect::from_min_max(Pos2::ZERO, pos2(0.0, 0.9));
        for ghost in ghosts {
            let frame = GhostFrame::around(ghost, figure, 100.0);
            let size = vec2(frame.size[0] as f32, frame.size[1] as f32);
            reach |= Rect::from_min_size(Pos2::ZERO - frame.origin.to_vec2(), size)
                * (ghost.size / largest / 100.0) as f32;
        }
        let points = (room / (reach.size() * vec2(figures_across, 1.0))).min_elem()
            * (largest as f32 / 3.0).powf(0.1);
        Fit {
            points,
            largest,
            drop: -reach.center().y * points,
        }
    }

    /// Draws it. `slot` names its images.
    pub fn draw(mut self, pen: &mut Pen, slot: &'static str, fit: Fit) {
        let rect = pen.view.rect;
        let ghost = self.sprite.ghost;
        let size = fit.points * (ghost.size / fit.largest) as f32;
        let at = |share: f32| rect.lerp_inside(vec2(share, 0.5)) + vec2(0.0, fit.drop);
        let time = self.sprite.time;
        let unit = (size / ghost.size as f32).max(4.0);
        let mut opacity = 1.0;
        let (act, has_living, now) = (self.act, self.has_living, time);
        let place_at = |time: f64| match act {
            GhostAct::Hovering if has_living => at(0.73),
            GhostAct::Hovering => at(0.5),
            // The view goes with it, so its trail is where the floor has got to.
            GhostAct::Drifting => at(0.62) + vec2(((time - now) * ghost.speed) as f32 * unit, 0.0),
            GhostAct::Turning => at(0.5 + 0.24 * (time * TAU / TURN_SECONDS).sin() as f32),
            GhostAct::Rising => {
                let into_loop = now.rem_euclid(RISE_SECONDS) + time - now;
                at(0.28 + 0.45 * ease((into_loop - 1.5) / 1.5) as f32)
            }
        };
        let place = place_at(time);
        match self.act {
            GhostAct::Hovering if self.has_living => {
                self.draw_living(pen, slot, at(0.27), size, 0.0)
            }
            GhostAct::Hovering => {}
            GhostAct::Drifting => self.draw_passing_floor(pen, unit),
            GhostAct::Turning => self.sprite.faces_left = (time * TAU / TURN_SECONDS).cos() < 0.0,
            GhostAct::Rising => {
                opacity = ease((time.rem_euclid(RISE_SECONDS) - 0.7) / FALL_SECONDS);
                self.draw_living(pen, slot, at(0.28), size, opacity as f32);
            }
        }
        self.sprite.shadow(pen, place, size, opacity);
        let offset_before = |seconds: f64| Some(place_at(now - seconds) - place);
        self.sprite
            .draw_with_trail(pen, slot, place, size, opacity, offset_before);
    }

    /// Draws the character that the ghost is made from, which has `fallen` from 0, upright, to 1.
    fn draw_living(&self, pen: &mut Pen, slot: &'static str, at: Pos2, size: f32, fallen: f32) {
        let tilt = -FRAC_PI_2 * fallen;
        match self.sprite.figure {
            Figure::Suit(suit) if fallen > 0.0 => CrewmateSprite {
                tilt,
                ..CrewmateSprite::new(at, size * BODY_SIZE, suit)
            }
            .draw_body(pen, fallen),
            Figure::Suit(suit) => {
                let living = CrewmateSprite::new(at, size, suit);
                living.shadow(pen);
                living.draw(pen);
            }
            Figure::Art(art) => {
                let scale = size * pen.density;
                let bounds = art.bounds();
                let [width, height] = [bounds.width(), bounds.height()]
                    .map(|side| ((side * scale).round() as usize).max(1));
                let middle = |index: usize| {
                    vec2((index % width) as f32, (index / width) as f32) + Vec2::splat(0.5)
                };
                let pixels = (0..width * height)
                    .map(|index| art.sample(bounds.min.to_vec2() + middle(index) / scale, scale));
                let image = ColorImage::new([width, height], pixels.collect());
                let corner = (at.to_vec2() * pen.density + bounds.min.to_vec2() * scale)
                    .round()
                    .to_pos2();
                let rect =
                    Rect::from_min_size(corner, vec2(width as f32, height as f32)) / pen.density;
                let mut mesh = egui::Mesh::with_texture(pen.textures.put(
                    pen.ctx,
                    (slot, LIVING_IMAGE),
                    image,
                ));
                mesh.add_rect_with_uv(rect, WHOLE_IMAGE, Color32::WHITE);
                mesh.rotate(egui::emath::Rot2::from_angle(tilt), at);
                pen.add(Shape::mesh(mesh));
            }
        }
    }

    /// A ruler along the bottom that passes at the ghost's speed, with a mark for each `unit` of points.
    fn draw_passing_floor(&self, pen: &mut Pen, unit: f32) {
        let rect = pen.view.rect;
        let passed = (self.sprite.time * self.sprite.ghost.speed).fract() as f32;
        for mark in 0..=(rect.width() / unit) as u16 + 1 {
            let x = rect.left() + (f32::from(mark) - passed) * unit;
            let tick =
                Rect::from_x_y_ranges(x - 1.0..=x + 1.0, rect.bottom() - 7.0..=rect.bottom());
            pen.rect(tick, 0.0, color::fade(self.ink, 0.6));
        }
    }
}
