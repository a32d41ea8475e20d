//! The pointer on the canvas, in the map's coordinates.

use egui::{PointerButton, Pos2, Response};

use crate::geom::Point;
use crate::paint::View;

/// How near the pointer must come to grab something, in points on the screen.
const GRAB_RADIUS: f64 = 9.0;

/// The pointer on the canvas in this frame, for a panel that takes clicks or drags there.
pub struct CanvasPointer<'a> {
    pub response: &'a Response,
    pub view: View,
}

impl CanvasPointer<'_> {
    fn on_map(&self, pos: Pos2) -> Point {
        self.view.world_from_screen(pos).limited()
    }

    /// The point of the map under the pointer, while that hovers over the canvas or drags from it.
    pub fn position(&self) -> Option<Point> {
        self.response
            .interact_pointer_pos()
            .or(self.response.hover_pos())
            .map(|pos| self.on_map(pos))
    }

    /// The point of the map that was clicked in this frame.
    pub fn click(&self) -> Option<Point> {
        self.position().filter(|_| self.response.clicked())
    }

    /// Where the button went down, in the frame in which that becomes a drag.
    pub fn drag_start(&self) -> Option<Point> {
        let origin = self
            .response
            .ctx
            .input(|input| input.pointer.press_origin())?;
        self.response
            .drag_started_by(PointerButton::Primary)
            .then(|| self.on_map(origin))
    }

    /// Whether the primary button is being dragged.
    pub fn is_dragging(&self) -> bool {
        self.response.dragged_by(PointerButton::Primary)
    }

    /// How near the pointer must come to grab something, in the map's units.
    pub fn grab_radius(&self) -> f64 {
        GRAB_RADIUS / self.view.scale
    }
}
