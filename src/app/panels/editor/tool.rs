//! What an editor tool is, and what it works with.

use std::ops::RangeInclusive;

use egui::{CursorIcon, Key, Modifiers, PointerButton};
use serde::{Deserialize, Serialize};

use crate::app::command::Command;
use crate::app::panel::{CanvasPointer, PanelContext};
use crate::app::session::AppState;
use crate::geom::Point;
use crate::map::{Item, Map, Vertex};
use crate::paint::Pen;

/// Places are rounded to this many steps a unit: finely on the grid, to drop only rounding errors, and coarsely off it.
const STEPS_ON_GRID: f64 = 1e6;
const STEPS_OFF_GRID: f64 = 1e3;

/// A tool of the map editor: one way of working on the canvas.
pub trait Tool {
    /// How to use it.
    fn help(&self) -> &'static str;

    /// Says whether this tool takes the primary button.
    fn handle_pointer(&mut self, input: &ToolInput, cx: &mut PanelContext) -> bool;

    fn paint_overlay(&self, pen: &mut Pen, state: &AppState);

    /// Takes back the last corner of what is being drawn. Says whether there was one.
    fn take_back_corner(&mut self) -> bool {
        false
    }
}

/// The editor's snapping settings.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Snap {
    pub to_grid: bool,
    pub step: f64,
    pub to_vertices: bool,
}

impl Snap {
    pub const STEPS: RangeInclusive<f64> = 0.01..=10.0;
}

impl Default for Snap {
    fn default() -> Self {
        Self {
            to_grid: true,
            step: 0.5,
            to_vertices: true,
        }
    }
}

/// The first of equals.
pub fn nearest_vertex(vertices: impl Iterator<Item = Vertex>, to: Point) -> Option<Vertex> {
    vertices.min_by(|a, b| a.at.distance(to).total_cmp(&b.at.distance(to)))
}

/// The pointer and the keys, with snapping.
pub struct ToolInput<'a> {
    pub pointer: &'a CanvasPointer<'a>,
    pub snap: Snap,
    pub map: &'a Map,
}

impl ToolInput<'_> {
    /// The nearest vertex that can be grabbed from `place`, among the items that are `wanted`. A later item wins a tie.
    pub fn vertex_near(&self, place: Point, wanted: impl Fn(Item) -> bool) -> Option<Vertex> {
        let all = self.map.items().flat_map(|item| self.map.vertices_of(item));
        let near = all.filter(|vertex| {
            vertex.at.within(self.pointer.grab_radius(), place) && wanted(vertex.item)
        });
        nearest_vertex(near.rev(), place)
    }

    /// Snaps to a vertex of the items that are `wanted`, or else to the grid. Holding Alt turns both off.
    pub fn snapped_among(&self, place: Point, wanted: impl Fn(Item) -> bool) -> Point {
        let may_snap = !self.modifiers().alt;
        if may_snap
            && self.snap.to_vertices
            && let Some(vertex) = self.vertex_near(place, wanted)
        {
            vertex.at
        } else if may_snap && self.snap.to_grid {
            ((place / self.snap.step).rounded(1.0) * self.snap.step)
                .rounded(STEPS_ON_GRID)
                .limited()
        } else {
            place.rounded(STEPS_OFF_GRID)
        }
    }

    pub fn snapped(&self, place: Point) -> Point {
        self.snapped_among(place, |_| true)
    }

    pub fn snapped_position(&self) -> Option<Point> {
        self.pointer.position().map(|place| self.snapped(place))
    }

    pub fn modifiers(&self) -> Modifiers {
        self.pointer.response.ctx.input(|input| input.modifiers)
    }

    pub fn key_pressed(&self, key: Key) -> bool {
        let ctx = &self.pointer.response.ctx;
        !ctx.text_edit_focused() && ctx.input(|input| input.key_pressed(key))
    }

    pub fn drag_stopped(&self) -> bool {
        self.pointer
            .response
            .drag_stopped_by(PointerButton::Primary)
    }

    pub fn show_crosshair(&self) {
        if self.pointer.response.hovered() {
            self.pointer
                .response
                .ctx
                .set_cursor_icon(CursorIcon::Crosshair);
        }
    }
}

/// Sends a change to the map. If `change` gives an item, that becomes the picked one.
pub fn edit_map(
    cx: &mut PanelContext,
    label: impl Into<String>,
    change: impl FnOnce(&mut Map) -> Option<Item>,
) {
    let mut map = Map::clone(cx.state.session.map());
    let changed_item = change(&mut map);
    let mut commands = vec![Command::SetMap {
        map: map.into(),
        label: label.into(),
    }];
    if let Some(item) = changed_item {
        commands.push(Command::Pick(vec![item]));
    }
    cx.send(Command::Sequence(commands));
}

/// What is picked after a click on `item`. With Shift or Ctrl, that joins the others or leaves them.
pub fn picked_after_click(picked: &[Item], item: Option<Item>, modifiers: Modifiers) -> Vec<Item> {
    let mut picked = if modifiers.shift || modifiers.command {
        picked.to_vec()
    } else {
        Vec::new()
    };
    match item {
        Some(item) if picked.contains(&item) => picked.retain(|&other| other != item),
        Some(item) => picked.push(item),
        None => {}
    }
    picked
}
