//! One file for each tab but the canvas.

mod agent;
mod branches;
mod breakpoints;
mod comparison;
mod condition;
mod editor;
mod events;
mod evidence;
mod experiments;
mod forecast;
mod ghost_lab;
mod guest;
mod intervene;
mod meeting;
mod paths;
mod performance;
mod scores;
mod screens;
mod seats;
mod sight;
mod suspicion;
mod timeline;
mod tuning;
mod vision_lab;

use egui::{PointerButton, Response, Ui};
pub use ghost_lab::Ground;
pub use performance::Stage;

use super::state::{Cx, State};
use crate::files::Tab;
use crate::geom::Point;
use crate::paint::{Pen, View};

/// A tab. While it is on top of its group, it may also draw on the canvas and use the pointer there.
pub trait Panel {
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx);

    fn mark(&mut self, _: &mut Pen, _: &State) {}

    /// Paints on the floor, under all names.
    fn stain(&mut self, _: &mut Pen, _: &State) {}

    /// Says whether the primary button is this panel's, and so neither pans nor selects.
    fn touch(&mut self, _: &Touch, _: &mut Cx) -> bool {
        false
    }
}

/// The pointer on the canvas.
pub struct Touch<'a> {
    pub response: &'a Response,
    pub view: View,
}

impl Touch<'_> {
    fn place(&self, pos: egui::Pos2) -> Point {
        self.view.world_from_screen(pos).limited()
    }

    pub fn pointer(&self) -> Option<Point> {
        self.response.interact_pointer_pos().or(self.response.hover_pos()).map(|pos| self.place(pos))
    }

    pub fn click(&self) -> Option<Point> {
        self.pointer().filter(|_| self.response.clicked())
    }

    /// Where the button went down, in the frame in which that becomes a drag.
    pub fn drag_start(&self) -> Option<Point> {
        let origin = self.response.ctx.input(|input| input.pointer.press_origin());
        origin.filter(|_| self.response.drag_started_by(PointerButton::Primary)).map(|pos| self.place(pos))
    }

    pub fn is_dragging(&self) -> bool {
        self.response.dragged_by(PointerButton::Primary)
    }

    /// How near the pointer must come to grab something, in units.
    pub fn reach(&self) -> f64 {
        9.0 / self.view.scale
    }
}

#[derive(Default)]
pub struct Panels {
    tuning: tuning::Tuning,
    ghost_lab: ghost_lab::GhostLab,
    vision_lab: vision_lab::VisionLab,
    pub editor: editor::Editor,
    outline: editor::Outline,
    properties: editor::Properties,
    tasks: editor::Tasks,
    problems: editor::Problems,
    agent: agent::Agent,
    suspicion: suspicion::Suspicion,
    paths: paths::Paths,
    sight: sight::Sight,
    meeting: meeting::Meeting,
    events: events::Events,
    intervene: intervene::Intervene,
    security: screens::Security,
    admin: screens::Admin,
    pub performance: performance::Performance,
    timeline: timeline::Timeline,
    breakpoints: breakpoints::Breakpoints,
    branches: branches::Branches,
    pub experiments: experiments::Experiments,
    seats: seats::Seats,
}

impl Panels {
    /// `None` for the canvas.
    pub fn get(&mut self, tab: Tab) -> Option<&mut dyn Panel> {
        Some(match tab {
            Tab::Canvas => return None,
            Tab::Tuning => &mut self.tuning,
            Tab::GhostLab => &mut self.ghost_lab,
            Tab::VisionLab => &mut self.vision_lab,
            Tab::MapEditor => &mut self.editor,
            Tab::Outline => &mut self.outline,
            Tab::Properties => &mut self.properties,
            Tab::Tasks => &mut self.tasks,
            Tab::Problems => &mut self.problems,
            Tab::Agent => &mut self.agent,
            Tab::Suspicion => &mut self.suspicion,
            Tab::Paths => &mut self.paths,
            Tab::Sight => &mut self.sight,
            Tab::Meeting => &mut self.meeting,
            Tab::Events => &mut self.events,
            Tab::Intervene => &mut self.intervene,
            Tab::Security => &mut self.security,
            Tab::Admin => &mut self.admin,
            Tab::Performance => &mut self.performance,
            Tab::Timeline => &mut self.timeline,
            Tab::Breakpoints => &mut self.breakpoints,
            Tab::Branches => &mut self.branches,
            Tab::Experiments => &mut self.experiments,
            Tab::Seats => &mut self.seats,
        })
    }

    #[cfg(test)]
    pub fn forget_commands(&mut self) {
        self.seats = Default::default();
    }

    /// Drops all that pointed into the map that was open.
    pub fn forget_map(&mut self) {
        (self.vision_lab, self.paths, self.timeline) = Default::default();
        self.editor.forget_map();
    }
}
