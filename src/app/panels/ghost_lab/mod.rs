//! A ghost up close, on a clock of its own.

mod exports;

use egui::{Align2, Rect, Sense, Slider, Ui, vec2};
use egui_material_icons::icons::{ICON_PAUSE, ICON_PLAY_ARROW};
use egui_plot::{Line, PlotPoints, VLine};
use serde::{Deserialize, Serialize};

use crate::app::command::GhostBackground;
use crate::app::panel::{Panel, PanelContext, player_picker};
use crate::app::widgets::{heading, icon_button, page, still_plot};
use crate::paint::sheets::{Atlas, GhostLoop};
use crate::paint::sprites::crewmate::CrewmateSprite;
use crate::paint::sprites::ghost::{self, GhostFrame, GhostSprite, Tail};
use crate::paint::{Pen, View, color, theme};
use crate::params::GhostParams;
use crate::sim::{MAX_PLAYERS, PlayerId, PlayerSet};

/// Seconds that the curves show at a time.
const CURVE_SECONDS: f64 = 5.0;

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct GhostLabPanel {
    #[serde(skip)]
    time: f64,
    running: bool,
    ground: GhostBackground,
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
            exports::show(ui, cx, &mut self.export, self.ground);
            heading(ui, "Motion");
            self.curves(
                ui,
                &cx.state.session.params().ghost,
                cx.state.session.seed(),
            );
        });
    }
}

impl GhostLabPanel {
    fn preview(&self, ui: &mut Ui, cx: &mut PanelContext, height: f32) {
        let (rect, _) =
            ui.allocate_exact_size(vec2(ui.available_width().max(1.0), height), Sense::hover());
        let ghost = &cx.state.session.params().ghost;
        let player = self.export.player;
        let mut pen = Pen::new(
            ui.ctx(),
            View {
                rect,
                centre: Default::default(),
                scale: 1.0,
            },
            &mut cx.renderer.textures,
        );
        pen.rect(rect, 0.0, self.ground.color(0, 0));
        let checks = (0..rect.width() as usize)
            .step_by(GhostBackground::CHECK_SIDE)
            .flat_map(|x| {
                (0..height as usize)
                    .step_by(GhostBackground::CHECK_SIDE)
                    .map(move |y| (x, y))
            });
        for (x, y) in checks.filter(|&(x, y)| self.ground.color(x, y) != self.ground.color(0, 0)) {
            pen.rect(
                Rect::from_min_size(
                    rect.min + vec2(x as f32, y as f32),
                    egui::Vec2::splat(GhostBackground::CHECK_SIDE as f32),
                ),
                0.0,
                self.ground.color(x, y),
            );
        }
        // With room for all of the hover and the tail. Only the largest ghost fills that room.
        let frame = GhostFrame::around(ghost, 100.0);
        let above = frame.origin.y / 100.0;
        let below = (frame.size[1] as f32 - frame.origin.y).max(90.0) / 100.0 + 0.15;
        let fitting =
            (height * 0.94 / (above + below)).min(rect.width() * 47.0 / frame.size[0] as f32);
        let size = fitting * (ghost.size as f32 / 3.0).powf(0.2);
        let at = |share: f32| {
            rect.lerp_inside(vec2(share, 0.5)) + vec2(0.0, (above - below) * size / 2.0)
        };
        self.paint_passing_floor(&mut pen, ghost, size);
        let living = CrewmateSprite::new(at(0.27), size, color::player(player));
        living.shadow(&mut pen);
        living.draw(&mut pen);
        let sprite = GhostSprite {
            ghost,
            seed: cx.state.session.seed(),
            player,
            time: self.time,
            faces_left: false,
        };
        sprite.shadow(&mut pen, at(0.75), size, 1.0);
        sprite.draw(&mut pen, "lab", at(0.75), size, 1.0);
        ui.painter_at(rect).extend(pen.finish());
    }

    /// A ruler along the bottom that passes at the ghost's speed, with a mark for each unit. `size` is in points.
    fn paint_passing_floor(&self, pen: &mut Pen, ghost: &GhostParams, size: f32) {
        let rect = pen.view.rect;
        let unit = (size / ghost.size as f32).max(4.0);
        let ink = color::fade(color::ink(self.ground.color(0, 0)), 0.6);
        let passed = (self.time * ghost.speed).fract() as f32;
        for mark in 0..=(rect.width() / unit) as u16 + 1 {
            let x = rect.left() + (f32::from(mark) - passed) * unit;
            pen.rect(
                Rect::from_x_y_ranges(x - 1.0..=x + 1.0, rect.bottom() - 7.0..=rect.bottom()),
                0.0,
                ink,
            );
        }
        let words = format!("{} units/s", ghost.speed as f32);
        pen.text(
            rect.right_top() + vec2(-6.0, 4.0),
            Align2::RIGHT_TOP,
            words,
            theme::regular(11.0),
            ink,
        );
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
            for ground in GhostBackground::ALL {
                ui.selectable_value(&mut self.ground, ground, format!("{ground:?}"));
            }
        });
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
                "Alpha",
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
