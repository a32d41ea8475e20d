//! All of a player's animations on one sheet, for one suit or several.

use std::f32::consts::FRAC_PI_2;
use std::f64::consts::TAU;

use egui::{Color32, ColorImage, Context, pos2, vec2};

use super::ghost_loop::GhostLoop;
use super::sheet::{Animation, Sheet};
use crate::paint::raster::Rasterizer;
use crate::paint::sprites::art::Art;
use crate::paint::sprites::crewmate::{self, BOB_PERIOD, BODY_SIZE, CrewmateSprite, GAIT_PERIOD};
use crate::paint::sprites::ghost::GhostFrame;
use crate::paint::{Pen, Textures, View, color};
use crate::params::Params;
use crate::sim::PlayerId;

/// How far a living player or a body reaches from its place, with its outline, as shares of the size.
const REACH_ASIDE: f64 = 0.92;
const REACH_ABOVE: f64 = 0.82;
const REACH_BELOW: f64 = 0.68;

/// What to draw in an atlas, and how large and how fast.
#[derive(Clone, Debug, PartialEq)]
pub struct Atlas {
    /// The players whose colours are drawn. Never empty.
    pub suits: Vec<PlayerId>,
    /// Frames per second.
    pub rate: u32,
    /// The length of the ghost's loop. With none, it is the shortest that keeps the tuned frequencies.
    pub seconds: Option<f64>,
    /// Pixels to the body's size.
    pub pixels: u32,
}

impl Atlas {
    pub const USUAL_RATE: u32 = 20;
    pub const USUAL_PIXELS: u32 = 64;

    /// Draws every frame of the atlas onto a sheet. With `art`, that takes the place of each suit.
    pub fn sheet(&self, params: &Params, art: Option<&Art>, seed: u64) -> anyhow::Result<Sheet> {
        let seconds = self
            .seconds
            .unwrap_or_else(|| GhostLoop::shortest_true_length(params, self.rate));
        let ghost_loop = |player| GhostLoop {
            seconds,
            rate: self.rate,
            pixels: self.pixels,
            player,
        };
        let timing = ghost_loop(PlayerId(0));
        let frames_in = |period: f64| ((period * f64::from(self.rate)).round() as usize).max(2);
        let frames_of = |animation| match animation {
            Animation::Ghost => timing.frames(),
            Animation::Idle => frames_in(BOB_PERIOD),
            Animation::Walk => frames_in(GAIT_PERIOD).max(4),
            Animation::Body => 1,
        };
        let frames = self.suits.len() * Animation::ALL.map(frames_of).iter().sum::<usize>();
        let frame = frame_for_all(params, art, timing.frame(params, art));
        let mut sheet = Sheet::new(frame, frames, self.rate)?;
        let mut renderer = SpriteRenderer {
            ctx: Context::default(),
            rasterizer: Rasterizer::default(),
            textures: Textures::default(),
            frame,
        };
        for &player in &self.suits {
            for animation in Animation::ALL {
                let name = match self.suits[..] {
                    [_] => animation.name().to_owned(),
                    _ => format!("{}-{}", player.name().to_lowercase(), animation.name()),
                };
                if animation == Animation::Ghost {
                    sheet.add(name, ghost_loop(player).images(params, art, seed, frame))?;
                } else {
                    let count = frames_of(animation);
                    let angles = (0..count).map(|step| TAU * step as f64 / count as f64);
                    sheet.add(
                        name,
                        angles.map(|angle| match art {
                            Some(art) => draw_art(art, animation, angle, params, frame),
                            None => renderer.draw(animation, color::player(player), angle, params),
                        }),
                    )?;
                }
                if self.suits.len() > 1 && player == self.suits[0] {
                    sheet.add_alias(animation.name());
                }
            }
        }
        sheet.describe_ghost(timing.length(), &timing.rounded(params));
        Ok(sheet)
    }
}

/// The highest that a player bobs, as a share of the size.
fn idle_bob(params: &Params) -> f64 {
    params.look.idle_bob / params.ghost.size
}

/// The ghost's frame, made large enough for the other animations too.
fn frame_for_all(params: &Params, art: Option<&Art>, ghost: GhostFrame) -> GhostFrame {
    // Art can reach further than a suit, on its feet or on its back.
    let of_art = art.map_or(0.0, |art| {
        art.bounds()
            .min
            .to_vec2()
            .abs()
            .max(art.bounds().max.to_vec2())
            .max_elem()
    });
    let reach = |share: f64| (share.max(of_art.into()) as f32 * ghost.scale).ceil() + 2.0;
    let origin = ghost.origin.max(pos2(
        reach(REACH_ASIDE),
        reach(REACH_ABOVE.max(of_art.into()) + idle_bob(params)),
    ));
    let below = (ghost.size[1] as f32 - ghost.origin.y).max(reach(REACH_BELOW));
    GhostFrame {
        size: [2 * origin.x as usize, (origin.y + below) as usize],
        origin,
        ..ghost
    }
}

/// Draws the user's art alive or fallen. One picture has no stride, so its walk is a hop.
fn draw_art(
    art: &Art,
    animation: Animation,
    angle: f64,
    params: &Params,
    frame: GhostFrame,
) -> ColorImage {
    let lift = match animation {
        Animation::Walk => crewmate::gait_lift(angle),
        Animation::Body => 0.0,
        Animation::Idle | Animation::Ghost => idle_bob(params) * crewmate::bob(angle),
    };
    let lift = (lift as f32 * frame.scale).round() / frame.scale;
    let [width, height] = frame.size;
    let pixels = (0..width * height).map(|index| {
        let p = frame.place(index % width, index / width) + vec2(0.0, lift);
        art.sample(
            if animation == Animation::Body {
                -p.rot90()
            } else {
                p
            },
            frame.scale,
        )
    });
    ColorImage::new(frame.size, pixels.collect())
}

/// Draws figures with the canvas's own shapes, on nothing.
struct SpriteRenderer {
    ctx: Context,
    rasterizer: Rasterizer,
    textures: Textures,
    frame: GhostFrame,
}

impl SpriteRenderer {
    /// Draws one frame of an animation. `angle` is how far the animation is through its loop.
    fn draw(
        &mut self,
        animation: Animation,
        suit: Color32,
        angle: f64,
        params: &Params,
    ) -> ColorImage {
        let GhostFrame {
            size,
            origin,
            scale,
            ..
        } = self.frame;
        let lifted =
            |lift: f64| CrewmateSprite::new(origin - vec2(0.0, lift as f32 * scale), scale, suit);
        self.rasterizer.ground = Color32::TRANSPARENT;
        self.rasterizer.capture(&self.ctx, size, 1, |ui| {
            let view = View::of_screen(ui.max_rect());
            let mut pen = Pen::new(ui.ctx(), view, &mut self.textures);
            match animation {
                Animation::Walk => {
                    CrewmateSprite {
                        stride: angle.sin() as f32,
                        ..lifted(crewmate::gait_lift(angle))
                    }
                    .draw(&mut pen);
                }
                Animation::Body => {
                    let fallen = CrewmateSprite {
                        tilt: -FRAC_PI_2,
                        size: scale * BODY_SIZE,
                        ..lifted(0.0)
                    };
                    fallen.draw_body(&mut pen, 1.0);
                }
                Animation::Idle | Animation::Ghost => {
                    lifted(idle_bob(params) * crewmate::bob(angle)).draw(&mut pen)
                }
            }
            ui.painter().extend(pen.finish());
        })
    }
}
