//! Draws outlines and lines: a rectangle or a straight line by dragging, anything else corner by corner.

use egui::{Color32, Key, vec2};

use super::tool::{Tool, ToolInput, edit_map};
use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::session::AppState;
use crate::geom::{Bounds, EdgeSource, Point, Region};
use crate::map::{Area, Blocks, Item, Map, Rgb, Wall, WallShape, Zone};
use crate::paint::{Pen, color, floor_color, theme};

/// What the draw tool adds to the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawKind {
    Room,
    Corridor,
    Wall,
    Window,
    Furniture,
    Zone,
}

impl DrawKind {
    fn is_line(self) -> bool {
        matches!(self, Self::Wall | Self::Window)
    }

    /// Adds a shape of this kind to the map, and gives the new item. A corridor joins the floors whose hull it
    /// ends in, and opens the walls in its way.
    fn add(self, map: &mut Map, points: Vec<Point>, hull_thickness: f64) -> Item {
        let id = map.fresh_id(&format!("{self:?}").to_lowercase());
        let area = |outline| Area {
            name: format!("{self:?} {}", id.rsplit('-').next().unwrap_or("")),
            id: id.clone(),
            outline,
            ..Area::default()
        };
        match self {
            Self::Room => {
                let mut room = area(points);
                let [r, g, b, _] = floor_color(&room, true, map.rooms.len()).to_array();
                room.color = Some(Rgb([r, g, b]));
                map.rooms.push(room);
                Item::Room(map.rooms.len() - 1)
            }
            Self::Corridor => {
                map.corridors.push(area(points));
                let index = map.corridors.len() - 1;
                map.join_corridor(index, hull_thickness);
                map.open_walls_across(index);
                Item::Corridor(index)
            }
            Self::Zone => {
                map.decontamination.push(Zone {
                    id,
                    outline: points,
                });
                Item::Zone(map.decontamination.len() - 1)
            }
            Self::Wall | Self::Window | Self::Furniture => {
                let shape = if self.is_line() {
                    WallShape::Line
                } else {
                    WallShape::Polygon
                };
                let blocks = if self == Self::Wall {
                    Blocks::Both
                } else {
                    Blocks::Walking
                };
                map.walls.push(Wall::new(id, shape, blocks, points));
                Item::Wall(map.walls.len() - 1)
            }
        }
    }
}

/// The editor's tool for drawing floors, walls and zones.
pub struct DrawTool {
    kind: DrawKind,
    corners: Vec<Point>,
    dragged_from: Option<Point>,
    pointer: Option<Point>,
}

impl DrawTool {
    pub(super) fn boxed(kind: DrawKind) -> Box<dyn Tool> {
        Box::new(Self {
            kind,
            corners: Vec::new(),
            dragged_from: None,
            pointer: None,
        })
    }

    /// The shape if it were finished at the pointer.
    fn draft(&self) -> Vec<Point> {
        match (self.dragged_from, self.pointer) {
            (Some(from), Some(to)) if self.kind.is_line() => vec![from, to],
            (Some(from), Some(to)) => Bounds::of([from, to]).corners().to_vec(),
            (None, Some(next)) => [&self.corners[..], &[next]].concat(),
            (_, None) => self.corners.clone(),
        }
    }

    fn finish(&mut self, cx: &mut PanelContext, mut points: Vec<Point>) {
        self.corners = Vec::new();
        self.dragged_from = None;
        points.dedup();
        let has_extent = if self.kind.is_line() {
            points.len() > 1
        } else {
            points.len() > 2 && !Region::polygon(&points, EdgeSource::default()).is_empty()
        };
        let hull_thickness = cx.state.looks.look.hull_thickness;
        if has_extent {
            edit_map(
                cx,
                format!("draw a {:?}", self.kind).to_lowercase(),
                |map| Some(self.kind.add(map, points, hull_thickness)),
            );
        }
    }
}

impl Tool for DrawTool {
    fn help(&self) -> &'static str {
        if self.kind.is_line() {
            "Drag a straight piece, or click each bend and press Enter. Backspace or a right-click takes a bend back; drag with the right button to pan."
        } else {
            "Drag a rectangle, or click each corner and then the first again. Backspace or a right-click takes a corner back; drag with the right button to pan."
        }
    }

    fn handle_pointer(&mut self, input: &ToolInput, cx: &mut PanelContext) -> bool {
        let pointer = input.pointer;
        input.show_crosshair();
        self.pointer = input.snapped_position();
        if let Some(from) = pointer.drag_start().filter(|_| self.corners.is_empty()) {
            self.dragged_from = Some(input.snapped(from));
        }
        let is_on = |corner: Option<&Point>| {
            corner
                .zip(pointer.position())
                .is_some_and(|(corner, at)| corner.within(pointer.grab_radius(), at))
        };
        if input.drag_stopped() && self.dragged_from.is_some() {
            self.finish(cx, self.draft());
        } else if input.key_pressed(Key::Enter)
            || pointer.response.clicked() && self.corners.len() > 1 && is_on(self.corners.last())
        {
            self.finish(cx, self.corners.clone());
        } else if pointer.response.clicked()
            && self.corners.len() > 2
            && is_on(self.corners.first())
        {
            let mut points = self.corners.clone();
            // An outline closes by itself, but a line has to come back to its start.
            if self.kind.is_line() {
                points.push(self.corners[0]);
            }
            self.finish(cx, points);
        } else if pointer.response.clicked() || input.drag_stopped() {
            if let Some(corner) = self.pointer {
                // One Backspace too many must not delete what was drawn before.
                cx.send_if(self.corners.is_empty(), Command::Pick(Vec::new()));
                self.corners.push(corner);
            }
        } else if pointer.response.secondary_clicked() {
            self.corners.pop();
        }
        true
    }

    fn take_back_corner(&mut self) -> bool {
        self.corners.pop().is_some() || self.dragged_from.take().is_some()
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
        for side in draft.windows(2) {
            pen.line(side[0], side[1], (2.0, color::ACCENT));
        }
        let corners: Vec<_> = draft.iter().map(|&corner| pen.at(corner)).collect();
        pen.dots(corners, 3.5, color::WARNING);
        let Some(at) = self.pointer else { return };
        let label = match self.dragged_from.or(self.corners.last().copied()) {
            Some(from) if self.dragged_from.is_some() && !self.kind.is_line() => {
                format!(
                    "{:.2} × {:.2}",
                    (at.x - from.x).abs(),
                    (at.y - from.y).abs()
                )
            }
            Some(from) => format!("{:.2}", from.distance(at)),
            None => format!("{}, {}", at.x, at.y),
        };
        pen.tag(
            pen.at(at) + vec2(0.0, -18.0),
            label,
            theme::regular(11.0),
            Color32::WHITE,
        );
    }
}
