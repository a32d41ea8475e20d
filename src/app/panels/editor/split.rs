//! Splits a wall in two.

use super::tool::{Tool, ToolInput, edit_map};
use crate::app::panel::PanelContext;
use crate::app::session::AppState;
use crate::app::widgets::refuse;
use crate::geom::Point;
use crate::map::Item;
use crate::paint::{Pen, probes};

/// The editor's tool for splitting walls.
#[derive(Default)]
pub struct SplitTool {
    /// Where a click would split the wall under the pointer.
    place: Option<Point>,
}

impl Tool for SplitTool {
    fn help(&self) -> &'static str {
        "Click on a wall or a window to split it there. To join walls, pick them and use Join walls."
    }

    fn handle_pointer(&mut self, input: &ToolInput, cx: &mut PanelContext) -> bool {
        input.show_crosshair();
        let pointer = input.pointer;
        let item = pointer
            .position()
            .and_then(|at| input.map.item_at(at, pointer.grab_radius()));
        let wall = match item {
            Some(item @ Item::Wall(index)) if !input.map.is_closed(item) => Some(index),
            _ => None,
        };
        cx.hovered.item = wall.map(Item::Wall);
        self.place = wall.and(input.snapped_position());
        if pointer.response.clicked() {
            edit_map(cx, "split a wall", |map| {
                let split = wall
                    .zip(self.place)
                    .filter(|&(index, at)| map.split_wall(index, at));
                if split.is_none() {
                    refuse(
                        &pointer.response.ctx,
                        "Click between the ends of a wall that is a line".to_owned(),
                    );
                }
                split.map(|(index, _)| Item::Wall(index))
            });
        }
        true
    }

    fn paint_overlay(&self, pen: &mut Pen, _: &AppState) {
        if let Some(place) = self.place {
            probes::cross(pen, place);
        }
    }
}
