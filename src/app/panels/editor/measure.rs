//! Measures a distance, and the walk between its ends.

use egui::{Color32, vec2};

use super::tool::{Tool, ToolInput};
use crate::app::panel::PanelContext;
use crate::app::session::AppState;
use crate::geom::{DoorSet, Segment};
use crate::paint::{Pen, color, probes, theme};

/// The editor's ruler.
#[derive(Default)]
pub struct MeasureTool {
    line: Option<Segment>,
}

impl Tool for MeasureTool {
    fn help(&self) -> &'static str {
        "Drag from one point to another for the distance, and for the walk between them."
    }

    fn handle_pointer(&mut self, input: &ToolInput, _: &mut PanelContext) -> bool {
        input.show_crosshair();
        let from = input
            .pointer
            .drag_start()
            .map(|from| input.snapped(from))
            .or(self.line.map(|line| line.a));
        if input.pointer.is_dragging()
            && let Some(from) = from
            && let Some(to) = input.snapped_position()
        {
            self.line = Some(Segment::new(from, to));
        }
        true
    }

    fn paint_overlay(&self, pen: &mut Pen, state: &AppState) {
        let Some(line) = self.line else { return };
        let mut label = format!("{:.2} units", line.length());
        if let Ok(path) = state
            .session
            .level()
            .router
            .path(line.a, line.b, &DoorSet::NONE)
        {
            pen.dotted(&path.points, 1.5, Color32::WHITE);
            label += &format!(
                "; {:.2} on foot, {:.1} s",
                path.length(),
                path.length() / state.session.params().game.walk_speed
            );
        }
        probes::ray(pen, line, color::WARNING);
        pen.tag(
            pen.at(line.middle()) - vec2(0.0, 14.0),
            label,
            theme::bold(12.0),
            Color32::WHITE,
        );
    }
}
