//! Picks items, moves them, and reshapes them by their vertices.

use egui::{Color32, CursorIcon, Rect, Vec2};

use super::tool::{Hand, Tool, edit};
use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::session::AppState;
use crate::geom::{Bounds, Point};
use crate::map::{Item, Map};
use crate::paint::{Pen, color};

enum Drag {
    Vertex(Item, usize),
    /// `anchor` is the vertex that snaps; `grip` is where the pointer holds it.
    Items {
        items: Vec<Item>,
        anchor: (Item, usize),
        grip: Point,
    },
    Marquee(Bounds, Point),
}

#[derive(Default)]
pub struct Select {
    drag: Option<Drag>,
    /// The vertex or the middle of a side that the pointer is on.
    handle: Option<Point>,
}

/// The middles of the sides that can be split, each with the vertex before it.
fn middles<'a>(map: &'a Map, picked: &'a [Item]) -> impl Iterator<Item = (Item, usize, Point)> + 'a {
    let splittable =
        picked.iter().copied().filter(|item| picked.len() == 1 && !matches!(item, Item::Door(_)));
    splittable.flat_map(|item| {
        map.edges(item).into_iter().enumerate().map(move |(index, edge)| (item, index, edge.middle()))
    })
}

impl Select {
    /// A picked item's vertex wins over another in the same place.
    fn vertex(hand: &Hand, picked: &[Item], p: Point) -> Option<(Item, usize, Point)> {
        let is_point = |item| hand.map.edges(item).is_empty();
        let own = hand.vertex_near(p, |item, _| picked != [item] || is_point(item));
        own.or_else(|| hand.vertex_near(p, |item, _| picked.contains(&item) || is_point(item)))
    }

    fn begin(hand: &Hand, cx: &mut PanelContext, from: Point) -> Option<Drag> {
        let (map, picked) = (hand.map, &cx.state.picked);
        if hand.touch.response.ctx.input(|input| input.modifiers.shift) {
            return Some(Drag::Marquee(Bounds::of([from]), from));
        }
        if let Some((item, index, _)) = Self::vertex(hand, picked, from) {
            cx.send(Command::Pick(vec![item]));
            return Some(Drag::Vertex(item, index));
        }
        if let Some((item, after, at)) =
            middles(map, picked).find(|(_, _, middle)| middle.within(hand.touch.grab_radius(), from))
        {
            edit(cx, format!("add a vertex to {}", map.describe(item)), |map| {
                map.insert_vertex(item, after, at).then_some(item)
            });
            return Some(Drag::Vertex(item, after + 1));
        }
        let item = map.item_at(from, hand.touch.grab_radius())?;
        // Floors cover the whole canvas, so dragging one that is not picked pans instead.
        let items = match item {
            _ if picked.contains(&item) => picked.clone(),
            Item::Room(_) | Item::Corridor(_) => return None,
            _ => vec![item],
        };
        cx.send(Command::Pick(items.clone()));
        let (index, vertex) = map
            .points(item)
            .into_iter()
            .enumerate()
            .min_by_key(|(_, vertex)| vertex.distance(from).to_bits())?;
        Some(Drag::Items { items, anchor: (item, index), grip: from - vertex })
    }

    fn follow(drag: &mut Drag, hand: &Hand, cx: &mut PanelContext, to: Point) {
        match drag {
            &mut Drag::Vertex(item, index) => {
                let to = hand.snapped_but(to, |other, _| other == item);
                edit(cx, format!("reshape {}", hand.map.describe(item)), |map| {
                    *map.points_mut(item).into_iter().nth(index)? = to;
                    None
                });
            }
            Drag::Items { items, anchor: (item, index), grip } => {
                let Some(&from) = hand.map.points(*item).get(*index) else { return };
                let to = hand.snapped_but(to - *grip, |other, _| items.contains(&other));
                let what = if let [only] = items[..] {
                    hand.map.describe(only)
                } else {
                    format!("{} items", items.len())
                };
                edit(cx, format!("move {what}"), |map| {
                    map.translate(items, to - from);
                    None
                });
            }
            Drag::Marquee(bounds, from) => *bounds = Bounds::of([*from, to]),
        }
    }

    fn click(hand: &Hand, cx: &mut PanelContext, at: Point) {
        let adds = hand.touch.response.ctx.input(|input| input.modifiers.shift || input.modifiers.command);
        let mut picked = if adds { cx.state.picked.clone() } else { Vec::new() };
        match hand.map.item_at(at, hand.touch.grab_radius()) {
            Some(item) if picked.contains(&item) => picked.retain(|&other| other != item),
            item => picked.extend(item),
        }
        cx.send(Command::Pick(picked));
    }
}

impl Tool for Select {
    fn help(&self) -> &'static str {
        "Click to pick, Shift-click or Shift-drag for more. Drag a vertex or what is picked. Drag a side's dot to add a vertex; right-click a vertex to remove it."
    }

    fn handle_pointer(&mut self, hand: &Hand, cx: &mut PanelContext) -> bool {
        let (touch, map, picked) = (hand.touch, hand.map, &cx.state.picked);
        if let Some(from) = touch.drag_start() {
            self.drag = Self::begin(hand, cx, from);
            return self.drag.is_some();
        }
        if !touch.is_dragging()
            && let Some(Drag::Marquee(bounds, _)) = self.drag.take()
        {
            let enclosed = map.items().filter(|item| {
                !picked.contains(item) && map.points(*item).into_iter().all(|p| bounds.contains(p))
            });
            cx.send(Command::Pick(picked.iter().copied().chain(enclosed).collect()));
        }
        self.handle = None;
        let Some(at) = touch.position() else { return false };
        if touch.is_dragging() {
            return self.drag.as_mut().map(|drag| Self::follow(drag, hand, cx, at)).is_some();
        }
        let vertex = Self::vertex(hand, picked, at);
        self.handle = vertex
            .or_else(|| middles(map, picked).find(|(_, _, middle)| middle.within(touch.grab_radius(), at)))
            .map(|(_, _, at)| at);
        cx.hovered.item = vertex.map(|(item, ..)| item).or(map.item_at(at, touch.grab_radius()));
        if self.handle.is_some() {
            touch.response.ctx.set_cursor_icon(CursorIcon::Grab);
        }
        if let Some((item, index, _)) = vertex.filter(|_| touch.response.secondary_clicked()) {
            edit(cx, format!("remove a vertex of {}", map.describe(item)), |map| {
                map.remove_vertex(item, index).then_some(item)
            });
        }
        if touch.response.clicked() {
            Self::click(hand, cx, at);
        }
        !touch.response.double_clicked()
    }

    fn paint_overlay(&self, pen: &mut Pen, state: &AppState) {
        let map = state.session.map();
        let square = |pen: &mut Pen, at: Point, side: f32| {
            let rect = Rect::from_center_size(pen.at(at), Vec2::splat(side));
            pen.rect(rect.expand(1.0), 1.0, Color32::BLACK);
            pen.rect(rect, 0.0, Color32::WHITE);
        };
        if let [item] = state.picked[..]
            && !map.edges(item).is_empty()
        {
            map.points(item).into_iter().for_each(|vertex| square(pen, vertex, 6.0));
            let dots: Vec<_> = middles(map, &state.picked).map(|(_, _, middle)| pen.at(middle)).collect();
            pen.dots(dots, 3.5, color::ACCENT);
        }
        self.handle.into_iter().for_each(|handle| square(pen, handle, 9.0));
        if let Some(Drag::Marquee(bounds, _)) = self.drag {
            pen.rect(pen.view.screen_rect(bounds), 0.0, color::fade(color::ACCENT, 0.15));
            pen.border(pen.view.screen_rect(bounds), 0.0, (1.0, color::ACCENT));
        }
    }
}
