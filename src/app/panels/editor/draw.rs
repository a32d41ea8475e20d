//! Draws outlines and lines: a rectangle or a straight line by dragging, anything else corner by corner.

use egui::{Color32, Key, vec2};

use super::tool::{Hand, Tool, edit};
use crate::app::panel::PanelContext;
use crate::app::session::AppState;
use crate::geom::{Bounds, EdgeSource, Point, Region};
use crate::map::{Area, Blocks, Item, Map, Wall, WallShape, Zone};
use crate::paint::{Pen, color, theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawn {
    Room,
    Corridor,
    Wall,
    Window,
    Furniture,
    Zone,
}

impl Drawn {
    fn is_line(self) -> bool {
        matches!(self, Self::Wall | Self::Window)
    }

    fn add(self, map: &mut Map, points: Vec<Point>) -> Item {
        let id = map.fresh_id(&format!("{self:?}").to_lowercase());
        let area = |outline| Area {
            name: format!("{self:?} {}", id.rsplit('-').next().unwrap_or("")),
            id: id.clone(),
            outline,
            ..Area::default()
        };
        let (shape, blocks) = match self {
            Self::Room => {
                let mut room = area(points);
                let [r, g, b, _] = crate::paint::floor_color(&room, true, map.rooms.len()).to_array();
                room.color = Some(crate::map::Rgb([r, g, b]));
                map.rooms.push(room);
                return Item::Room(map.rooms.len() - 1);
            }
            Self::Corridor => {
                map.corridors.push(area(points));
                return Item::Corridor(map.corridors.len() - 1);
            }
            Self::Zone => {
                map.decontamination.push(Zone { id, outline: points });
                return Item::Zone(map.decontamination.len() - 1);
            }
            Self::Wall => (WallShape::Line, Blocks::Both),
            Self::Window => (WallShape::Line, Blocks::Walking),
            Self::Furniture => (WallShape::Polygon, Blocks::Walking),
        };
        map.walls.push(Wall::new(id, shape, blocks, points));
        Item::Wall(map.walls.len() - 1)
    }
}

pub struct Draw {
    kind: Drawn,
    corners: Vec<Point>,
    dragged_from: Option<Point>,
    pointer: Option<Point>,
}

impl Draw {
    pub(super) fn boxed(kind: Drawn) -> Box<dyn Tool> {
        Box::new(Self { kind, corners: Vec::new(), dragged_from: None, pointer: None })
    }

    /// The shape if it were finished at the pointer.
    fn draft(&self) -> Vec<Point> {
        match (self.dragged_from, self.pointer) {
            (Some(from), Some(to)) if self.kind.is_line() => vec![from, to],
            (Some(from), Some(to)) => Bounds::of([from, to]).corners().to_vec(),
            _ => self.corners.iter().copied().chain(self.pointer).collect(),
        }
    }

    fn finish(&mut self, cx: &mut PanelContext, mut points: Vec<Point>) {
        (self.corners, self.dragged_from) = (Vec::new(), None);
        points.dedup();
        let has_extent = if self.kind.is_line() {
            points.len() > 1
        } else {
            points.len() > 2 && !Region::polygon(&points, EdgeSource::default()).is_empty()
        };
        if has_extent {
            edit(cx, format!("draw a {:?}", self.kind).to_lowercase(), |map| {
                Some(self.kind.add(map, points))
            });
        }
    }
}

impl Tool for Draw {
    fn help(&self) -> &'static str {
        if self.kind.is_line() {
            "Drag a straight piece, or click each bend and press Enter. Right-click takes a bend back; drag with the right button to pan."
        } else {
            "Drag a rectangle, or click each corner and then the first again. Right-click takes a corner back; drag with the right button to pan."
        }
    }

    fn handle_pointer(&mut self, hand: &Hand, cx: &mut PanelContext) -> bool {
        let touch = hand.touch;
        hand.aim();
        self.pointer = hand.at();
        if let Some(from) = touch.drag_start().filter(|_| self.corners.is_empty()) {
            self.dragged_from = Some(hand.snapped(from));
        }
        let is_on = |corner: Option<&Point>| {
            corner.zip(touch.position()).is_some_and(|(corner, at)| corner.within(touch.grab_radius(), at))
        };
        if hand.released() && self.dragged_from.is_some() {
            self.finish(cx, self.draft());
        } else if hand.pressed(Key::Enter)
            || touch.response.clicked() && self.corners.len() > 1 && is_on(self.corners.last())
        {
            self.finish(cx, self.corners.clone());
        } else if touch.response.clicked() && self.corners.len() > 2 && is_on(self.corners.first()) {
            let closing = Some(self.corners[0]).filter(|_| self.kind.is_line());
            self.finish(cx, self.corners.iter().copied().chain(closing).collect());
        } else if touch.response.clicked() || hand.released() {
            self.corners.extend(self.pointer);
        } else if touch.response.secondary_clicked() {
            self.corners.pop();
        }
        true
    }

    fn paint_overlay(&self, pen: &mut Pen, _: &AppState) {
        let draft = self.draft();
        if !self.kind.is_line() && draft.len() > 2 {
            pen.fill(
                &Region::polygon(&draft, EdgeSource::default()).triangles(),
                color::fade(color::ACCENT, 0.3),
            );
            pen.line(draft[0], draft[draft.len() - 1], (1.5, color::ACCENT));
        }
        draft.windows(2).for_each(|side| pen.line(side[0], side[1], (2.0, color::ACCENT)));
        let corners: Vec<_> = draft.iter().map(|&corner| pen.at(corner)).collect();
        pen.dots(corners, 3.5, color::WARNING);
        let Some(at) = self.pointer else { return };
        let words = match self.dragged_from.or(self.corners.last().copied()) {
            Some(from) if self.dragged_from.is_some() && !self.kind.is_line() => {
                format!("{:.2} × {:.2}", (at.x - from.x).abs(), (at.y - from.y).abs())
            }
            Some(from) => format!("{:.2}", from.distance(at)),
            None => format!("{}, {}", at.x, at.y),
        };
        pen.tag(pen.at(at) + vec2(0.0, -18.0), words, theme::regular(11.0), Color32::WHITE);
    }
}
