//! Picks items, moves them, and reshapes them by their vertices.

use egui::{Color32, CursorIcon, Rect, Vec2};

use super::tool::{Tool, ToolInput, edit_map, nearest_vertex, picked_after_click};
use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::session::AppState;
use crate::geom::{Bounds, Point, Segment};
use crate::map::{Item, Map, Vertex};
use crate::paint::{Pen, color, theme};

/// What is being dragged: a vertex, a side, whole items, or a selection rectangle.
enum Drag {
    Vertex {
        item: Item,
        index: usize,
    },
    Side {
        item: Item,
        /// The side as it was, and where it was grabbed.
        side: Segment,
        grabbed: Point,
        moving: Vec<Vertex>,
    },
    Items {
        items: Vec<Item>,
        /// The picked ones among them, in words.
        what: String,
        /// The vertex that snaps.
        anchor: Vertex,
        /// The offset from the anchor vertex to the pointer.
        grip: Point,
    },
    /// A rectangle that picks all that it encloses.
    Marquee {
        from: Point,
        to: Point,
    },
}

/// The editor's tool for picking, moving and reshaping items.
#[derive(Default)]
pub struct SelectTool {
    drag: Option<Drag>,
    /// The vertex or the middle of a side that the pointer is on.
    handle: Option<Point>,
    /// The side that the pointer is on.
    side: Option<Segment>,
}

/// The middle of an item's side, where a drag adds a vertex.
struct Midpoint {
    item: Item,
    vertex_before: usize,
    at: Point,
}

/// The handles in the middle of edges, at which a vertex can be added. There are some only while a
/// single item is picked. A door has two ends and no more.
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

/// The side at a place, of the one picked outline or else of a floor with nothing else on it there.
fn side_at(input: &ToolInput, picked: &[Item], place: Point) -> Option<(Item, Segment)> {
    let map = input.map;
    let reach = input.pointer.grab_radius();
    let is_floor = |item: &Item| matches!(item, Item::Room(_) | Item::Corridor(_));
    let own = picked
        .iter()
        .copied()
        .filter(|&item| picked.len() == 1 && map.is_closed(item));
    let is_clear = picked.len() < 2 && map.item_at(place, reach).as_ref().is_none_or(is_floor);
    let floors = map.items().rev().filter(|item| is_clear && is_floor(item));
    own.chain(floors).find_map(|item| {
        // The middle of a small item is for moving all of it.
        let size = map.bounds_of(&[item]).size();
        let reach = reach.min(size.x.min(size.y) / 4.0);
        Some((
            item,
            map.edges(item)
                .into_iter()
                .find(|side| side.distance(place) <= reach)?,
        ))
    })
}

impl Drag {
    /// The sides that the drag moves or stretches.
    fn stretched_sides(&self, map: &Map) -> Option<Vec<Segment>> {
        let (item, indices) = match self {
            &Self::Vertex { item, index } => (item, vec![index]),
            Self::Side { item, moving, .. } => (
                *item,
                moving
                    .iter()
                    .filter(|vertex| vertex.item == *item)
                    .map(|vertex| vertex.index)
                    .collect(),
            ),
            Self::Items { .. } | Self::Marquee { .. } => return None,
        };
        let points = map.points(item);
        let is_moved = |end: Point| indices.iter().any(|&index| points.get(index) == Some(&end));
        Some(
            map.edges(item)
                .into_iter()
                .filter(|side| is_moved(side.a) || is_moved(side.b))
                .collect(),
        )
    }

    /// Starts a drag at `from`. `None` if there is nothing to drag there.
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
            edit_map(cx, format!("add a vertex to {}", map.title(item)), |map| {
                map.insert_vertex(item, vertex_before, at).then_some(item)
            });
            return Some(Self::Vertex {
                item,
                index: vertex_before + 1,
            });
        }
        if let Some((item, side)) = side_at(input, picked, from) {
            cx.send(Command::Pick(vec![item]));
            let moving = if input.modifiers().command {
                map.vertices_of(item)
                    .filter(|vertex| vertex.at == side.a || vertex.at == side.b)
                    .collect()
            } else {
                map.moving_with_side(item, side)
            };
            return Some(Self::Side {
                item,
                side,
                grabbed: from,
                moving,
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
        let anchor = nearest_vertex(map.vertices_of(item), from)?;
        let what = match items[..] {
            [only] => map.title(only),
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
                edit_map(cx, format!("reshape {}", input.map.title(item)), |map| {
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
            Self::Side {
                item,
                side,
                grabbed,
                moving,
            } => {
                let across = side.direction().perp();
                let end = input
                    .snapped_among(side.a + across * (place - *grabbed).dot(across), |other| {
                        moving.iter().all(|vertex| vertex.item != other)
                    });
                edit_map(
                    cx,
                    format!("move a side of {}", input.map.title(*item)),
                    |map| {
                        map.move_vertices(moving, across * (end - side.a).dot(across));
                        None
                    },
                );
            }
            Self::Marquee { to, .. } => *to = place,
        }
    }
}

impl Tool for SelectTool {
    fn help(&self) -> &'static str {
        "Click to pick, Shift-click or Shift-drag for more. Drag a vertex, a side or what is picked; what is attached follows, unless Ctrl or Cmd is held. Drag a side's dot to add a vertex; right-click a vertex to remove it."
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
        if finished_drag
            .as_ref()
            .is_some_and(|drag| !matches!(drag, Drag::Marquee { .. }))
            && !input.modifiers().alt
            && let [Item::Corridor(index)] = picked[..]
        {
            let reach = cx.state.looks.look.hull_thickness;
            edit_map(cx, "join a corridor", |map| {
                map.join_corridor(index, reach);
                None
            });
        }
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
        self.side = None;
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
        self.side = side_at(input, picked, at)
            .filter(|_| self.handle.is_none())
            .map(|(_, side)| side);
        if self.handle.is_some() || self.side.is_some() {
            pointer.response.ctx.set_cursor_icon(CursorIcon::Grab);
        }
        if let Some(Vertex { item, index, .. }) = vertex
            && pointer.response.secondary_clicked()
        {
            edit_map(
                cx,
                format!("remove a vertex of {}", map.title(item)),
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
        if let Some(side) = self.side {
            pen.line(side.a, side.b, (4.0, Color32::WHITE));
        }
        let stretched = self
            .drag
            .as_ref()
            .and_then(|drag| drag.stretched_sides(map));
        for side in stretched.into_iter().flatten() {
            pen.tag(
                pen.at(side.middle()),
                format!("{:.2}", side.length()),
                theme::bold(11.0),
                Color32::WHITE,
            );
        }
        if let Some(Drag::Items { anchor, .. }) = &self.drag
            && let Some(&at) = map.points(anchor.item).get(anchor.index)
        {
            let by = at - anchor.at;
            pen.tag(
                pen.at(at) - Vec2::Y * 16.0,
                format!("{:+.2}, {:+.2}", by.x, by.y),
                theme::bold(11.0),
                Color32::WHITE,
            );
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
