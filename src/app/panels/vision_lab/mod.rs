//! What players see from a probe eye, what that comes to in play, and the exact polygon against the sampled fan.

mod fade_curve;
mod in_play;
mod views;

use std::sync::Arc;

use egui::{CollapsingHeader, CursorIcon, RichText, Ui};
use serde::{Deserialize, Serialize};

use super::tuning::rows;
use crate::app::command::Command;
use crate::app::panel::{CanvasPointer, Panel, PanelContext};
use crate::app::session::AppState;
use crate::app::widgets::{Table, heading, hint, page, toggle};
use crate::geom::{DoorSet, Fan, Point, Region, Segment, Vision, pt};
use crate::map::Level;
use crate::paint::{Pen, color, probes};

/// The inputs that decide what the eye sees, but for the level.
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

/// The last comparison of exact and sampled vision, kept until the level or the query changes.
struct CachedComparison {
    level: Arc<Level>,
    query: VisionQuery,
    /// The result, or `None` while the eye is off the floor.
    comparison: Option<VisionComparison>,
}

/// The Vision lab tab.
#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct VisionLabPanel {
    /// Where the user put the eye. `None` until it is first moved.
    eye: Option<Point>,
    #[serde(skip)]
    dragging: bool,
    is_dark: bool,
    /// The part about rays is unfolded, so the canvas shows them too.
    #[serde(skip)]
    shows_rays: bool,
    #[serde(skip)]
    in_play: in_play::InPlay,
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
            is_dark: false,
            shows_rays: false,
            in_play: Default::default(),
            as_impostor: false,
            show_exact: true,
            show_fan: true,
            last: None,
        }
    }
}

/// Where the eye starts: in the largest room, at a place where walls hide about a quarter of the view.
pub fn first_eye(level: &Level) -> Point {
    const RADIUS: f64 = 7.0;
    const WANTED_AREA: f64 = 0.75 * std::f64::consts::PI * RADIUS * RADIUS;
    let rooms = level.floors.iter().filter(|floor| floor.is_room);
    let largest = rooms
        .map(|room| room.bounds)
        .max_by_key(|bounds| (bounds.size().x * bounds.size().y) as u64);
    let bounds = largest.unwrap_or(level.bounds);
    let share = |step: u8| (f64::from(step) + 0.5) / 8.0;
    let grid = (0..64).map(|cell| {
        bounds.min
            + pt(
                bounds.size().x * share(cell % 8),
                bounds.size().y * share(cell / 8),
            )
    });
    let areas = grid
        .filter(|&at| level.can_stand(at, &DoorSet::NONE))
        .filter_map(|at| {
            Some((
                at,
                level.sight.vision(at, RADIUS, &DoorSet::NONE).ok()?.area(),
            ))
        });
    let best =
        areas.min_by(|(_, a), (_, b)| (a - WANTED_AREA).abs().total_cmp(&(b - WANTED_AREA).abs()));
    best.map_or(level.play_area.hub, |(at, _)| at)
}

impl VisionLabPanel {
    pub fn forget_map(&mut self) {
        self.eye = None;
    }

    fn eye(&self, level: &Level) -> Point {
        self.eye.unwrap_or_else(|| first_eye(level))
    }

    /// The comparison of exact and sampled vision at the eye, worked out again only when its inputs
    /// change.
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

impl VisionLabPanel {
    /// The exact polygon against the fan of rays that many engines use.
    fn show_rays(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        ui.horizontal_wrapped(|ui| {
            toggle(ui, &mut self.show_exact, "Exact polygon");
            toggle(ui, &mut self.show_fan, "Sampled fan");
            toggle(ui, &mut self.as_impostor, "Impostor's radius");
        });
        rows(
            ui,
            cx,
            &["vision.method", "vision.ray_step", "vision.corner_offset"],
        );
        if let Some(comparison) = self.read(cx.state) {
            report(ui, cx, comparison);
        }
    }
}

impl Panel for VisionLabPanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let level = cx.state.level();
        let eye = self.eye(level);
        views::show(ui, cx, eye, self.is_dark);
        page(ui, |ui| {
            if !level.sight.contains(eye) {
                ui.colored_label(
                    ui.visuals().warn_fg_color,
                    "The eye is off the floor, so it sees nothing.",
                );
            }
            ui.horizontal_wrapped(|ui| {
                toggle(ui, &mut self.is_dark, "Lights out");
                let button = ui.button("Show the eye").on_hover_text(
                    "Drag the blue eye on the canvas, or right-click where it should go",
                );
                cx.send_if(button.clicked(), Command::LookAt(eye));
            });
            rows(ui, cx, &["vision.lights_factor"]);
            rows(ui, cx, &["vision.crew_radius", "vision.impostor_radius"]);

            heading(ui, "What that means in play");
            self.in_play.show(ui, cx.state);

            heading(ui, "Fade, by share of the radius");
            fade_curve::show(ui, cx);
            hint(ui, "Drag either dot.");

            let rays = CollapsingHeader::new("Rays against exact vision")
                .show_unindented(ui, |ui| self.show_rays(ui, cx));
            self.shows_rays = rays.body_returned.is_some();
        });
    }

    fn close_up(&self, state: &AppState) -> Option<Point> {
        Some(self.eye(state.level()))
    }

    fn paint_overlay(&mut self, pen: &mut Pen, state: &AppState) {
        let exact = self.show_exact;
        let sampled = self.show_fan && self.shows_rays;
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

/// Shows a table of a fan's rays. Pointing at a row marks its ray on the canvas.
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
