//! What each frame costs, against the budgets.

use std::collections::VecDeque;

use egui::{Context, Grid, LayerId, ProgressBar, Ui};
use egui_plot::{Corner, Legend, Line};
use web_time::{Duration, Instant};

use crate::app::panel::{Panel, PanelContext};
use crate::app::widgets::{hint, page, still_plot};
use crate::paint::color;

const KEPT_FRAMES: usize = 240;

/// A part of a frame that is timed on its own.
#[derive(Clone, Copy, Debug)]
pub enum Stage {
    Simulation,
    Vision,
    Painting,
    Interface,
    Tessellation,
}

const STAGES: [(Stage, u32); 5] = [
    (Stage::Simulation, 0xE69F00),
    (Stage::Vision, 0xCC79A7),
    (Stage::Painting, 0x56B4E9),
    (Stage::Interface, 0x009E73),
    (Stage::Tessellation, 0xD55E00),
];

/// One cost of a frame, and its limit.
struct FrameBudget {
    name: &'static str,
    used: f64,
    limit: f64,
    unit: &'static str,
    decimals: usize,
}

/// The Performance tab, with the times of recent frames.
#[derive(Default)]
pub struct PerformancePanel {
    /// Milliseconds by stage, the newest frame last.
    frames: VecDeque<[f64; STAGES.len()]>,
    draw_calls: usize,
    particles: usize,
    texture_bytes: usize,
}

impl PerformancePanel {
    /// Records what a frame cost. Call at the end of a frame. The window tessellates after that, so
    /// a copy is tessellated here to time it.
    pub fn record(&mut self, ctx: &Context, stages: [(Stage, Duration); 4], particles: usize) {
        let mut layers: Vec<LayerId> = ctx.memory(|memory| memory.layer_ids().collect());
        layers.retain(|&layer| layer != LayerId::background());
        layers.insert(0, LayerId::background());
        let shapes = ctx.graphics(|all| {
            layers
                .iter()
                .filter_map(|&layer| all.get(layer))
                .flat_map(|list| list.all_entries().cloned())
                .collect()
        });
        let started = Instant::now();
        self.draw_calls = ctx.tessellate(shapes, ctx.pixels_per_point()).len();
        let mut frame = [0.0; STAGES.len()];
        for (stage, time) in stages
            .into_iter()
            .chain([(Stage::Tessellation, started.elapsed())])
        {
            frame[stage as usize] = time.as_secs_f64() * 1e3;
        }
        self.frames.push_back(frame);
        if self.frames.len() > KEPT_FRAMES {
            self.frames.pop_front();
        }
        self.particles = particles;
        self.texture_bytes = ctx
            .tex_manager()
            .read()
            .allocated()
            .map(|(_, texture)| texture.bytes_used())
            .sum();
    }

    fn median(&self, of: impl Fn(&[f64; STAGES.len()]) -> f64) -> f64 {
        let mut times: Vec<f64> = self.frames.iter().map(of).collect();
        times.sort_by(f64::total_cmp);
        times.get(times.len() / 2).copied().unwrap_or(0.0)
    }
}

impl Panel for PerformancePanel {
    fn show(&mut self, ui: &mut Ui, _: &mut PanelContext) {
        let frame = self.median(|frame| frame.iter().sum());
        let vision = self.median(|frame| frame[Stage::Vision as usize]);
        let megabytes = self.texture_bytes as f64 / 1e6;
        let budgets = [
            FrameBudget {
                name: "Frame, median",
                used: frame,
                limit: 16.0,
                unit: " ms",
                decimals: 2,
            },
            FrameBudget {
                name: "Vision, median",
                used: vision,
                limit: 5.0,
                unit: " ms",
                decimals: 3,
            },
            FrameBudget {
                name: "Draw calls",
                used: self.draw_calls as f64,
                limit: 100.0,
                unit: "",
                decimals: 0,
            },
            FrameBudget {
                name: "Particles",
                used: self.particles as f64,
                limit: 1000.0,
                unit: "",
                decimals: 0,
            },
            FrameBudget {
                name: "Textures",
                used: megabytes,
                limit: 500.0,
                unit: " MB",
                decimals: 1,
            },
        ];
        page(ui, |ui| {
            Grid::new("budgets")
                .num_columns(3)
                .min_col_width(100.0)
                .min_row_height(15.0)
                .show(ui, |ui| {
                    for FrameBudget {
                        name,
                        used,
                        limit,
                        unit,
                        decimals,
                    } in budgets
                    {
                        let fill = if used < limit {
                            color::hex(0x2DB84D)
                        } else {
                            ui.visuals().error_fg_color
                        };
                        ui.label(name);
                        ui.label(format!("{used:.decimals$} of {limit}{unit}"));
                        ui.add(
                            ProgressBar::new((used / limit) as f32)
                                .fill(fill)
                                .desired_height(8.0),
                        )
                        .accessible_name(format!("{name} budget"));
                        ui.end_row();
                    }
                });
            let legend = Legend::default()
                .position(Corner::LeftTop)
                .text_style(egui::TextStyle::Small);
            let plot = still_plot("frames", (ui.available_height() - 40.0).max(150.0))
                .legend(legend)
                .show_axes([false, true]);
            plot.include_y(0.0)
                .include_x(0.0)
                .include_x(KEPT_FRAMES as f64)
                .show(ui, |plot| {
                    for (stage, ink) in STAGES {
                        let times: Vec<[f64; 2]> = self
                            .frames
                            .iter()
                            .enumerate()
                            .map(|(index, frame)| [index as f64, frame[stage as usize]])
                            .collect();
                        plot.line(Line::new(format!("{stage:?}"), times).color(color::hex(ink)));
                    }
                });
            hint(
                ui,
                "Milliseconds of CPU in each of the last frames. A paused window draws none.",
            );
        });
    }
}
