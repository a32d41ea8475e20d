//! A probe eye, with the exact polygon against the sampled fan.

use std::sync::Arc;

use egui::{CursorIcon, RichText, Ui};
use egui_plot::{Line, PlotPoints};
use serde::{Deserialize, Serialize};

use crate::app::command::Command;
use crate::app::panel::{CanvasPointer, Panel, PanelContext};
use crate::app::session::AppState;
use crate::app::widgets::{Table, heading, hint, page, still_plot, toggle};
use crate::geom::{DoorSet, Fan, Point, Region, Segment, Vision, pt};
use crate::map::Level;
use crate::paint::{Pen, color, probes};

/// All that decides what the eye sees, but for the level.
#[derive(Clone, Copy, PartialEq)]
struct VisionQuery {
    eye: Point,
    radius: f64,
    closed: DoorSet,
    step: f64,
    offset: f64,
}

/// What the eye sees by both methods, and where they differ.
struct VisionComparison {
    vision: Vision,
    fan: Fan,
    errors: [Region; 2],
}

struct CachedComparison {
    level: Arc<Level>,
    query: VisionQuery,
    /// `None` while the eye is off the floor.
    comparison: Option<VisionComparison>,
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct VisionLabPanel {
    /// `None` until it is first moved.
    eye: Option<Point>,
    #[serde(skip)]
    dragging: bool,
    as_impostor: bool,
    show_exact: bool,
    show_fan: bool,
    #[serde(skip)]
    last: Option<CachedComparison>,
}

impl Default for VisionLabPanel {
    fn default() -> Self {
        Self {
            eye: None,
            dragging: false,
            as_impostor: false,
            show_exact: true,
            show_fan: true,
            last: None,
        }
    }
}

impl VisionLabPanel {
    pub fn forget_map(&mut self) {
        self.eye = None;
    }

    /// It starts beside something that casts a shadow, if the map has any such thing.
    fn eye(&self, level: &Level) -> Point {
        self.eye.unwrap_or_else(|| {
            let solids = level
                .walls
                .iter()
                .zip(&level.map.walls)
                .filter(|(_, wall)| wall.blocks.sight())
                .map(|(shape, _)| shape.bounds());
            let mut beside = solids.map(|bounds| pt(bounds.max.x + 1.5, bounds.min.y - 1.0));
            beside
                .find(|&at| level.sight.contains(at))
                .unwrap_or(level.play_area.hub)
        })
    }

    fn read(&mut self, state: &AppState) -> Option<&VisionComparison> {
        let level = state.level();
        let vision = &state.session.params().vision;
        let radius = if self.as_impostor {
            vision.impostor_radius
        } else {
            vision.crew_radius
        };
        let step = vision.ray_step.to_radians();
        let offset = vision.corner_offset.to_radians();
        let query = VisionQuery {
            eye: self.eye(level),
            radius,
            closed: state.closed_doors(),
            step,
            offset,
        };
        self.last
            .take_if(|last| !Arc::ptr_eq(&last.level, level) || last.query != query);
        let last = self.last.get_or_insert_with(|| {
            let VisionQuery { eye, closed, .. } = query;
            let vision = level.sight.vision(eye, radius, &closed).ok();
            let fan = level
                .sight
                .sampled_fan(eye, radius, &closed, step, offset)
                .ok();
            let comparison = vision.zip(fan).map(|(vision, fan)| VisionComparison {
                errors: fan.errors(&vision),
                vision,
                fan,
            });
            CachedComparison {
                level: level.clone(),
                query,
                comparison,
            }
        });
        last.comparison.as_ref()
    }
}

impl Panel for VisionLabPanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let state = cx.state;
        page(ui, |ui| {
            hint(
                ui,
                "Drag the blue eye on the canvas, or right-click where it should go.",
            );
            ui.horizontal_wrapped(|ui| {
                toggle(ui, &mut self.show_exact, "Exact polygon");
                toggle(ui, &mut self.show_fan, "Sampled fan");
                toggle(ui, &mut self.as_impostor, "Impostor's radius");
                cx.send_if(
                    ui.button("Show the eye").clicked(),
                    Command::LookAt(self.eye(state.level())),
                );
            });
            let radius = if self.as_impostor {
                "vision.impostor_radius"
            } else {
                "vision.crew_radius"
            };
            super::tuning::rows(ui, cx, &[radius, "vision.ray_step", "vision.corner_offset"]);
            match self.read(state) {
                Some(comparison) => report(ui, cx, comparison),
                None => {
                    ui.colored_label(
                        ui.visuals().warn_fg_color,
                        "The eye is off the floor, so it sees nothing.",
                    );
                }
            }
            heading(ui, "Fade, by share of the radius");
            let vision = &state.session.params().vision;
            let curve: PlotPoints = (0..=220)
                .map(|step| f64::from(step) / 200.0)
                .map(|x| [x, probes::brightness(vision, x)])
                .collect();
            let accent = ui.visuals().hyperlink_color;
            still_plot("fade", 100.0).show(ui, |plot| {
                plot.line(Line::new("brightness", curve).color(accent).fill(0.0))
            });
            super::tuning::rows(
                ui,
                cx,
                &["vision.fade_", "vision.knee_alpha", "vision.method"],
            );
        });
    }

    fn paint_overlay(&mut self, pen: &mut Pen, state: &AppState) {
        let exact = self.show_exact;
        let sampled = self.show_fan;
        if let Some(VisionComparison {
            vision,
            fan,
            errors,
        }) = self.read(state)
        {
            if exact {
                probes::exact_vision(pen, vision);
            }
            if sampled {
                probes::sampled_fan(pen, fan);
                probes::fan_errors(pen, errors);
            }
        }
        probes::handle(pen, self.eye(state.level()), color::ACCENT);
    }

    fn handle_pointer(&mut self, pointer: &CanvasPointer, cx: &mut PanelContext) -> bool {
        let eye = self.eye(cx.state.level());
        let on_eye = |at: Point| at.within(pointer.grab_radius() * 1.5, eye);
        self.dragging = pointer
            .drag_start()
            .map_or(self.dragging && pointer.is_dragging(), on_eye);
        if self.dragging || pointer.response.secondary_clicked() {
            self.eye = pointer.position().or(self.eye);
        }
        let held =
            self.dragging || pointer.position().is_some_and(on_eye) && !pointer.is_dragging();
        if held {
            pointer.response.ctx.set_cursor_icon(CursorIcon::Grab);
        }
        held
    }
}

fn report(
    ui: &mut Ui,
    cx: &mut PanelContext,
    VisionComparison {
        vision,
        fan,
        errors,
    }: &VisionComparison,
) {
    heading(
        ui,
        &format!("From ({:.2}, {:.2})", vision.eye.x, vision.eye.y),
    );
    ui.label(format!("Exact area {:.3} square units", vision.area()));
    for ((what, ink), region) in [
        ("wrongly lights", probes::WRONGLY_LIT),
        ("misses", probes::MISSED),
    ]
    .into_iter()
    .zip(errors)
    {
        ui.horizontal(|ui| {
            ui.label(RichText::new("■").color(ink));
            ui.label(format!(
                "The fan {what} {:.3} ({:.2}%)",
                region.area(),
                100.0 * region.area() / vision.area().max(1e-12)
            ));
        });
    }
    ray_table(ui, cx, fan, 170.0);
}

/// Pointing at a row marks its ray on the canvas.
pub fn ray_table(ui: &mut Ui, cx: &mut PanelContext, fan: &Fan, height: f32) {
    let corners = fan.rays.iter().filter(|ray| ray.at_corner).count();
    heading(
        ui,
        &format!("{} rays, {corners} of them at corners", fan.rays.len()),
    );
    let level = cx.state.level();
    let pointed_at = Table::new(
        &[("Angle", 92.0), ("Distance", 62.0), ("Hit", 0.0)],
        fan.rays.len(),
        height,
    )
    .show(ui, |index| {
        let ray = fan.rays[index];
        let angle = format!(
            "{:.1}°{}",
            ray.angle.to_degrees(),
            if ray.at_corner { " corner" } else { "" }
        );
        [
            angle,
            format!("{:.3}", ray.end.distance(fan.eye)),
            ray.hit
                .map_or("nothing".to_owned(), |hit| level.describe(hit)),
        ]
        .into()
    });
    if let Some((index, _)) = pointed_at {
        cx.hovered.ray = Some(Segment::new(fan.eye, fan.rays[index].end));
    }
}
