//! Picks items, moves them, and reshapes them by their vertices.

use egui::{Color32, CursorIcon, Rect, Vec2};

use super::tool::{
    Tool, ToolInput, Vertex, edit_map, nearest_vertex, picked_after_click, vertices_of,
};
use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::session::AppState;
use crate::geom::{Bounds, Point};
use crate::map::{Item, Map};
use crate::paint::{Pen, color};

enum Drag {
    Vertex {
        item: Item,
        index: usize,
    },
    Items {
        items: Vec<Item>,
        /// The picked ones among them, in words.
        what: String,
        /// The vertex that snaps.
        anchor: Vertex,
        /// From that vertex to the pointer.
        grip: Point,
    },
    /// A rectangle that picks all that it encloses.
    Marquee {
        from: Point,
        to: Point,
    },
}

#[derive(Default)]
pub struct SelectTool {
    drag: Option<Drag>,
    /// The vertex or the middle of a side that the pointer is on.
    handle: Option<Point>,
}

/// The middle of an item's side, where a drag adds a vertex.
struct Midpoint {
    item: Item,
    vertex_before: usize,
    at: Point,
}

/// There are some only while a single item is picked. A door has two ends and no more.
fn midpoints(map: &Map, picked: &[Item]) -> Vec<Midpoint> {
    match *picked {
        [item] if !matches!(item, Item::Door(_)) => {
            let edges = map.edges(item).into_iter().enumerate();
            edges
                .map(|(vertex_before, edge)| Midpoint {
                    item,
                    vertex_before,
                    at: edge.middle(),
                })
                .collect()
        }
        _ => Vec::new(),
    }
}

fn midpoint_at(input: &ToolInput, picked: &[Item], place: Point) -> Option<Midpoint> {
    midpoints(input.map, picked)
        .into_iter()
        .find(|midpoint| midpoint.at.within(input.pointer.grab_radius(), place))
}

/// The vertex of the one picked item wins over another in the same place. An item that is a single point has none.
fn vertex_at(input: &ToolInput, picked: &[Item], place: Point) -> Option<Vertex> {
    let has_sides = |item| !input.map.edges(item).is_empty();
    input
        .vertex_near(place, |item| picked == [item] && has_sides(item))
        .or_else(|| input.vertex_near(place, |item| !picked.contains(&item) && has_sides(item)))
}

impl Drag {
    /// `None` if there is nothing to drag there.
    fn begin(input: &ToolInput, cx: &mut PanelContext, from: Point) -> Option<Self> {
        let map = input.map;
        let picked = &cx.state.picked;
        if input.modifiers().shift {
            return Some(Self::Marquee { from, to: from });
        }
        if let Some(Vertex { item, index, .. }) = vertex_at(input, picked, from) {
            cx.send(Command::Pick(vec![item]));
            return Some(Self::Vertex { item, index });
        }
        if let Some(Midpoint {
            item,
            vertex_before,
            at,
        }) = midpoint_at(input, picked, from)
        {
            edit_map(
                cx,
                format!("add a vertex to {}", map.describe(item)),
                |map| map.insert_vertex(item, vertex_before, at).then_some(item),
            );
            return Some(Self::Vertex {
                item,
                index: vertex_before + 1,
            });
        }
        let item = map.item_at(from, input.pointer.grab_radius())?;
        // Floors cover the whole canvas, so dragging one that is not picked pans instead.
        let items = match item {
            _ if picked.contains(&item) => picked.clone(),
            Item::Room(_) | Item::Corridor(_) => return None,
            _ => vec![item],
        };
        cx.send(Command::Pick(items.clone()));
        let anchor = nearest_vertex(vertices_of(map, item), from)?;
        let what = match items[..] {
            [only] => map.describe(only),
            _ => format!("{} items", items.len()),
        };
        let items = if input.modifiers().command {
            items
        } else {
            map.with_contents(&items)
        };
        Some(Self::Items {
            items,
            what,
            anchor,
            grip: from - anchor.at,
        })
    }

    fn move_to(&mut self, input: &ToolInput, cx: &mut PanelContext, place: Point) {
        match self {
            &mut Self::Vertex { item, index } => {
                let to = input.snapped_among(place, |other| other != item);
                edit_map(cx, format!("reshape {}", input.map.describe(item)), |map| {
                    if let Some(vertex) = map.points_mut(item).into_iter().nth(index) {
                        *vertex = to;
                    }
                    None
                });
            }
            Self::Items {
                items,
                what,
                anchor,
                grip,
            } => {
                let Some(&from) = input.map.points(anchor.item).get(anchor.index) else {
                    return;
                };
                let to = input.snapped_among(place - *grip, |other| !items.contains(&other));
                edit_map(cx, format!("move {what}"), |map| {
                    map.translate(items, to - from);
                    None
                });
            }
            Self::Marquee { to, .. } => *to = place,
        }
    }
}

impl Tool for SelectTool {
    fn help(&self) -> &'static str {
        "Click to pick, Shift-click or Shift-drag for more. Drag a vertex or what is picked; a room takes its contents along, unless Ctrl or Cmd is held. Drag a side's dot to add a vertex; right-click a vertex to remove it."
    }

    fn handle_pointer(&mut self, input: &ToolInput, cx: &mut PanelContext) -> bool {
        let &ToolInput { pointer, map, .. } = input;
        let picked = &cx.state.picked;
        if let Some(from) = pointer.drag_start() {
            self.drag = Drag::begin(input, cx, from);
            return self.drag.is_some();
        }
        let finished_drag = if pointer.is_dragging() {
            None
        } else {
            self.drag.take()
        };
        if let Some(Drag::Marquee { from, to }) = finished_drag {
            let bounds = Bounds::of([from, to]);
            let enclosed = map.items().filter(|item| {
                !picked.contains(item)
                    && map
                        .points(*item)
                        .into_iter()
                        .all(|point| bounds.contains(point))
            });
            cx.send(Command::Pick(
                picked.iter().copied().chain(enclosed).collect(),
            ));
        }
        self.handle = None;
        let Some(at) = pointer.position() else {
            return false;
        };
        if pointer.is_dragging() {
            let Some(drag) = &mut self.drag else {
                return false;
            };
            drag.move_to(input, cx, at);
            return true;
        }
        let vertex = vertex_at(input, picked, at);
        let item = map.item_at(at, pointer.grab_radius());
        self.handle = vertex
            .map(|vertex| vertex.at)
            .or_else(|| Some(midpoint_at(input, picked, at)?.at));
        cx.hovered.item = vertex.map(|vertex| vertex.item).or(item);
        if self.handle.is_some() {
            pointer.response.ctx.set_cursor_icon(CursorIcon::Grab);
        }
        if let Some(Vertex { item, index, .. }) = vertex
            && pointer.response.secondary_clicked()
        {
            edit_map(
                cx,
                format!("remove a vertex of {}", map.describe(item)),
                |map| map.remove_vertex(item, index).then_some(item),
            );
        }
        if pointer.response.clicked() {
            cx.send(Command::Pick(picked_after_click(
                picked,
                item,
                input.modifiers(),
            )));
        }
        !pointer.response.double_clicked()
    }

    fn paint_overlay(&self, pen: &mut Pen, state: &AppState) {
        let map = state.session.map();
        if let [item] = state.picked[..]
            && !map.edges(item).is_empty()
        {
            for vertex in map.points(item) {
                paint_handle(pen, vertex, 6.0);
            }
            let dots: Vec<_> = midpoints(map, &state.picked)
                .iter()
                .map(|midpoint| pen.at(midpoint.at))
                .collect();
            pen.dots(dots, 3.5, color::ACCENT);
        }
        if let Some(handle) = self.handle {
            paint_handle(pen, handle, 9.0);
        }
        if let Some(Drag::Marquee { from, to }) = self.drag {
            let rect = pen.view.screen_rect(Bounds::of([from, to]));
            pen.rect(rect, 0.0, color::fade(color::ACCENT, 0.15));
            pen.border(rect, 0.0, (1.0, color::ACCENT));
        }
    }
}

fn paint_handle(pen: &mut Pen, at: Point, side: f32) {
    let rect = Rect::from_center_size(pen.at(at), Vec2::splat(side));
    pen.rect(rect.expand(1.0), 1.0, Color32::BLACK);
    pen.rect(rect, 0.0, Color32::WHITE);
}
