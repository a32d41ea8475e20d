//! A ghost up close, on a clock of its own.

mod exports;
mod own_art;

use egui::{Align2, Rect, Sense, Slider, Ui, vec2};
use egui_material_icons::icons::{ICON_PAUSE, ICON_PLAY_ARROW};
use egui_plot::{Line, PlotPoints, VLine};
use serde::{Deserialize, Serialize};

use crate::app::command::GhostBackground;
use crate::app::panel::{Panel, PanelContext, player_picker};
use crate::app::session::AppState;
use crate::app::widgets::{heading, icon_button, page, still_plot};
use crate::geom::Point;
use crate::paint::sheets::{Atlas, GhostLoop};
use crate::paint::sprites::ghost::{self, GhostSprite};
use crate::paint::sprites::{Figure, Tail};
use crate::paint::stage::{self, GhostAct, GhostStage};
use crate::paint::{Pen, View, color};
use crate::params::{GhostParams, Tunable};
use crate::sim::{MAX_PLAYERS, PlayerId, PlayerSet};

/// Seconds that the curves show at a time.
const CURVE_SECONDS: f64 = 5.0;

/// The gap between the baseline's picture and the tuning's, in points.
const GAP: f32 = 3.0;

/// The Ghost lab tab.
#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct GhostLabPanel {
    #[serde(skip)]
    time: f64,
    running: bool,
    ground: GhostBackground,
    act: GhostAct,
    export: GhostLoop,
}

impl Default for GhostLabPanel {
    fn default() -> Self {
        let export = GhostLoop {
            seconds: 5.0,
            rate: 20,
            pixels: Atlas::USUAL_PIXELS,
            player: PlayerId(0),
        };
        Self {
            time: 0.0,
            running: true,
            ground: GhostBackground::Space,
            act: GhostAct::Hovering,
            export,
        }
    }
}

impl Panel for GhostLabPanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        if self.running {
            self.time += f64::from(ui.input(|input| input.stable_dt).min(0.1));
            ui.ctx().request_repaint();
        }
        let height = (ui.available_height() * 0.38).clamp(60.0, 420.0);
        self.preview(ui, cx, height);
        page(ui, |ui| {
            self.controls(ui, cx);
            own_art::show(ui, cx);
            exports::show(ui, cx, &mut self.export, self.ground);
            heading(ui, "Motion");
            self.curves(
                ui,
                &cx.state.session.params().ghost,
                cx.state.session.seed(),
            );
        });
    }

    /// The selected player if that is a ghost, or else any ghost, or else the selected player.
    fn close_up(&self, state: &AppState) -> Option<Point> {
        let scene = state.scene()?;
        let ghosts = scene.shown() - scene.moment.game_state.living();
        let subject = scene.subject();
        let player = subject
            .filter(|&own| ghosts.contains(own))
            .or(ghosts.iter().next())
            .or(subject);
        Some(scene.place(player?))
    }
}

impl GhostLabPanel {
    /// Draws the ghost, and beside it the baseline's if that differs.
    fn preview(&self, ui: &mut Ui, cx: &mut PanelContext, height: f32) {
        let (whole, _) =
            ui.allocate_exact_size(vec2(ui.available_width().max(1.0), height), Sense::hover());
        let sides = cx.state.sides(Tunable::shapes_ghosts);
        let player = self.export.player;
        let figure = Figure::art_or_suit(cx.state.options.art.as_deref(), color::player(player));
        let pitch = (whole.width() + GAP) / sides.len() as f32;
        let room = vec2((pitch - GAP).max(1.0), height);
        let has_living = sides.len() == 1;
        let figures_across = if self.act == GhostAct::Hovering && !has_living {
            0.8
        } else {
            1.7
        };
        // Both tunings are fitted even if one is shown, so that flipping changes no scale.
        let documents = cx.state.session.documents();
        let fit = GhostStage::fit(
            room,
            figure,
            &[&documents.baseline().ghost, &documents.params().ghost],
            figures_across,
        );
        for (index, side) in sides.iter().enumerate() {
            let rect = Rect::from_min_size(whole.min + vec2(index as f32 * pitch, 0.0), room);
            let mut pen = Pen::new(ui.ctx(), View::of_screen(rect), &mut cx.renderer.textures);
            self.paint_ground(&mut pen);
            let sprite = GhostSprite {
                ghost: &side.params.ghost,
                seed: cx.state.session.seed(),
                player,
                figure,
                time: self.time,
                faces_left: false,
            };
            let ink = color::ink(self.ground.color(0, 0));
            GhostStage {
                sprite,
                act: self.act,
                has_living,
                ink,
            }
            .draw(&mut pen, side.title(), fit);
            let painter = ui.painter_at(rect);
            painter.extend(pen.finish());
            if side.is_titled {
                stage::caption(
                    &painter,
                    rect.min + vec2(4.0, 4.0),
                    Align2::LEFT_TOP,
                    side.title(),
                );
            }
            if self.act == GhostAct::Drifting {
                let speed = format!("{} units/s", side.params.ghost.speed as f32);
                stage::caption(
                    &painter,
                    rect.right_top() + vec2(-4.0, 4.0),
                    Align2::RIGHT_TOP,
                    &speed,
                );
            }
        }
    }

    fn paint_ground(&self, pen: &mut Pen) {
        const SIDE: usize = GhostBackground::CHECK_SIDE;
        let rect = pen.view.rect;
        let first = self.ground.color(0, 0);
        pen.rect(rect, 0.0, first);
        let corners = (0..rect.width() as usize).step_by(SIDE).flat_map(|x| {
            (0..rect.height() as usize)
                .step_by(SIDE)
                .map(move |y| (x, y))
        });
        for (x, y) in corners.filter(|&(x, y)| self.ground.color(x, y) != first) {
            let check = Rect::from_min_size(
                rect.min + vec2(x as f32, y as f32),
                egui::Vec2::splat(SIDE as f32),
            );
            pen.rect(check, 0.0, self.ground.color(x, y));
        }
    }

    fn controls(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        ui.horizontal(|ui| {
            let (icon, name) = if self.running {
                (ICON_PAUSE, "Pause the preview")
            } else {
                (ICON_PLAY_ARROW, "Run the preview")
            };
            if icon_button(ui, icon, name).on_hover_text(name).clicked() {
                self.running = !self.running;
            }
            let start = self.start();
            let mut within = self.time - start;
            ui.spacing_mut().slider_width = (ui.available_width() - 64.0).max(20.0);
            if ui
                .add(Slider::new(&mut within, 0.0..=CURVE_SECONDS - 1e-3).show_value(false))
                .accessible_name("Preview clock")
                .dragged()
            {
                self.running = false;
            }
            self.time = start + within;
            ui.label(format!("{:.2} s", self.time));
        });
        ui.horizontal_wrapped(|ui| {
            for act in GhostAct::ALL {
                ui.selectable_value(&mut self.act, act, format!("{act:?}"));
            }
        });
        ui.horizontal_wrapped(|ui| {
            for ground in GhostBackground::ALL {
                ui.selectable_value(&mut self.ground, ground, format!("{ground:?}"));
            }
        });
        if cx.state.options.art.is_some() {
            return;
        }
        let picked = player_picker(
            ui,
            cx,
            "Preview",
            PlayerSet::first(MAX_PLAYERS),
            Some(self.export.player),
        );
        self.export.player = picked.unwrap_or(self.export.player);
    }

    /// The time at which the curves start.
    fn start(&self) -> f64 {
        (self.time / CURVE_SECONDS).floor() * CURVE_SECONDS
    }

    /// Plots the ghost's motion.
    fn curves(&self, ui: &mut Ui, ghost: &GhostParams, seed: u64) {
        let tail = Tail::new(seed, self.export.player);
        let start = self.start();
        let curve = |value: &dyn Fn(f64) -> f64| -> PlotPoints<'static> {
            (0..=300)
                .map(|step| start + CURVE_SECONDS * f64::from(step) / 300.0)
                .map(|time| [time, value(time)])
                .collect()
        };
        let tips = (0..ghost.tendrils as usize)
            .map(|tendril| curve(&|time| tail.sway(ghost, tendril, 1.0, time)));
        let plots = [
            (
                "Hover, × size",
                vec![curve(&|time| ghost::hover(ghost, time))],
                [0.0, 0.3],
            ),
            (
                "Opacity",
                vec![curve(&|time| ghost::alpha(ghost, time))],
                [0.4, 0.6],
            ),
            ("Tail tips, × size", tips.collect(), [-0.15, 0.15]),
        ];
        let accent = ui.visuals().hyperlink_color;
        let cursor = ui.visuals().warn_fg_color;
        for (title, lines, [low, high]) in plots {
            ui.small(title);
            still_plot(title, 64.0)
                .show_axes([false, true])
                .include_y(low)
                .include_y(high)
                .show(ui, |plot| {
                    for (index, points) in lines.into_iter().enumerate().rev() {
                        plot.line(
                            Line::new(title, points)
                                .color(color::fade(accent, 1.0 / (1.0 + index as f64))),
                        );
                    }
                    plot.vline(VLine::new("now", self.time).color(cursor));
                });
        }
    }
}
