//! What an editor tool is, and what it works with.

use egui::{CursorIcon, Key};

use crate::app::command::Command;
use crate::app::panel::{CanvasPointer, PanelContext};
use crate::app::session::AppState;
use crate::geom::Point;
use crate::map::{Item, Map};
use crate::paint::Pen;

/// One way of working on the canvas.
pub trait Tool {
    /// How to use it.
    fn help(&self) -> &'static str;

    /// Says whether the primary button is this tool's.
    fn handle_pointer(&mut self, hand: &Hand, cx: &mut PanelContext) -> bool;

    fn paint_overlay(&self, pen: &mut Pen, state: &AppState);
}

#[derive(Clone, Copy)]
pub struct Snap {
    pub to_grid: bool,
    pub step: f64,
    pub to_vertices: bool,
}

/// The pointer, with snapping.
pub struct Hand<'a> {
    pub touch: &'a CanvasPointer<'a>,
    pub snap: Snap,
    pub map: &'a Map,
}

impl Hand<'_> {
    /// The nearest vertex in reach, other than those that `skip` names.
    pub fn vertex_near(&self, p: Point, skip: impl Fn(Item, usize) -> bool) -> Option<(Item, usize, Point)> {
        let all = self.map.items().flat_map(|item| {
            self.map.points(item).into_iter().enumerate().map(move |(index, at)| (item, index, at))
        });
        let near =
            all.filter(|&(item, index, at)| at.within(self.touch.grab_radius(), p) && !skip(item, index));
        near.rev().min_by_key(|(_, _, at)| at.distance(p).to_bits())
    }

    pub fn snapped_but(&self, p: Point, skip: impl Fn(Item, usize) -> bool) -> Point {
        let free = self.touch.response.ctx.input(|input| input.modifiers.alt);
        match self.vertex_near(p, skip).filter(|_| self.snap.to_vertices && !free) {
            Some((_, _, vertex)) => vertex,
            None if self.snap.to_grid && !free => {
                ((p / self.snap.step).rounded(1.0) * self.snap.step).rounded(1e6).limited()
            }
            None => p.rounded(1e3),
        }
    }

    pub fn snapped(&self, p: Point) -> Point {
        self.snapped_but(p, |_, _| false)
    }

    /// Where the pointer is, snapped.
    pub fn at(&self) -> Option<Point> {
        self.touch.position().map(|p| self.snapped(p))
    }

    pub fn pressed(&self, key: Key) -> bool {
        let ctx = &self.touch.response.ctx;
        !ctx.text_edit_focused() && ctx.input(|input| input.key_pressed(key))
    }

    pub fn released(&self) -> bool {
        self.touch.response.drag_stopped_by(egui::PointerButton::Primary)
    }

    pub fn aim(&self) {
        if self.touch.response.hovered() {
            self.touch.response.ctx.set_cursor_icon(CursorIcon::Crosshair);
        }
    }
}

/// Queues a change to the map. If `change` gives an item, that becomes the selection.
pub fn edit(cx: &mut PanelContext, label: impl Into<String>, change: impl FnOnce(&mut Map) -> Option<Item>) {
    let mut map = Map::clone(cx.state.session.map());
    let picked = change(&mut map).map(|item| Command::Pick(vec![item]));
    cx.send(Command::Sequence(
        [Command::SetMap { map: map.into(), label: label.into() }].into_iter().chain(picked).collect(),
    ));
}
