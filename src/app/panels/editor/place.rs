//! Places doors and equipment.

use super::tool::{Tool, ToolInput, edit_map};
use crate::app::panel::PanelContext;
use crate::app::session::AppState;
use crate::app::widgets::refuse;
use crate::geom::{Point, Segment};
use crate::map::{CannotCut, Console, ConsoleKind, Door, Doorway, Item, Map, SecurityCamera, Vent};
use crate::paint::{Pen, color, probes};

/// What the place tool adds to the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaceKind {
    Door,
    /// A doorway with no door in it.
    Opening,
    Console,
    Vent,
    Camera,
    Button,
}

/// The editor's tool for placing doors and equipment.
pub struct PlaceTool {
    kind: PlaceKind,
    dragged_from: Option<Point>,
    /// What a click or the end of the drag would place: a door's two ends, a camera and its aim, or one point twice.
    preview: Option<Segment>,
    /// The doorway that a click would cut, or why there is none.
    doorway: Result<Doorway, CannotCut>,
}

impl PlaceTool {
    pub(super) fn boxed(kind: PlaceKind) -> Box<dyn Tool> {
        Box::new(Self {
            kind,
            dragged_from: None,
            preview: None,
            doorway: Err(CannotCut::NoWall),
        })
    }

    /// Adds the tool's kind of item to the map, and gives the new item.
    fn add(&self, map: &mut Map, Segment { a, b }: Segment) -> Option<Item> {
        if let Ok(doorway) = self.doorway {
            map.cut(doorway);
        }
        let id = map.fresh_id(&format!("{:?}", self.kind).to_lowercase());
        Some(match self.kind {
            PlaceKind::Opening => return None,
            PlaceKind::Door => {
                map.doors.push(Door {
                    id,
                    room: None,
                    from: a,
                    to: b,
                });
                Item::Door(map.doors.len() - 1)
            }
            PlaceKind::Console => {
                let name = map.fresh_task_name();
                map.add_task_console(
                    &name,
                    Console {
                        id,
                        kind: ConsoleKind::Task,
                        at: b,
                    },
                );
                Item::Console(map.consoles.len() - 1)
            }
            PlaceKind::Vent => {
                map.vents.push(Vent {
                    id,
                    at: b,
                    links: Vec::new(),
                });
                Item::Vent(map.vents.len() - 1)
            }
            PlaceKind::Camera => {
                let camera = SecurityCamera::new(id, a, (b - a).angle().to_degrees().round());
                map.cameras.push(if a == b {
                    camera
                } else {
                    SecurityCamera {
                        range: a
                            .distance(b)
                            .round()
                            .clamp(1.0, *SecurityCamera::RANGES.end()),
                        ..camera
                    }
                });
                Item::Camera(map.cameras.len() - 1)
            }
            PlaceKind::Button => {
                map.button = Some(b);
                Item::Button
            }
        })
    }
}

impl Tool for PlaceTool {
    fn help(&self) -> &'static str {
        match self.kind {
            PlaceKind::Door => {
                "Click on a wall to cut a doorway with a door in it, or in an opening to put one across. Or drag from end to end."
            }
            PlaceKind::Opening => {
                "Click on a wall, or on the hull between two floors, to cut a doorway with no door."
            }
            PlaceKind::Console => {
                "Click to place a console with a task of its own. Properties can make it other equipment."
            }
            PlaceKind::Vent => "Click to place a vent, then join it to another with Link vents.",
            PlaceKind::Camera => "Drag from the camera to the end of its view.",
            PlaceKind::Button => "Click to place the emergency button. Players start around it.",
        }
    }

    fn handle_pointer(&mut self, input: &ToolInput, cx: &mut PanelContext) -> bool {
        input.show_crosshair();
        if let Some(from) = input.pointer.drag_start() {
            self.dragged_from = Some(input.snapped(from));
        }
        let cuts = matches!(self.kind, PlaceKind::Door | PlaceKind::Opening)
            && self.dragged_from.is_none();
        self.doorway = match input.pointer.position().filter(|_| cuts) {
            Some(at) => input.map.doorway_at(at, input.snapped_among(at, |_| false)),
            None => Err(CannotCut::NoWall),
        };
        self.preview =
            input
                .snapped_position()
                .and_then(|at| match (self.kind, self.dragged_from) {
                    (PlaceKind::Door | PlaceKind::Camera, Some(from)) if from != at => {
                        Some(Segment::new(from, at))
                    }
                    _ if self.doorway != Err(CannotCut::NoWall)
                        || self.kind == PlaceKind::Opening =>
                    {
                        self.doorway.ok().map(|doorway| doorway.door)
                    }
                    (PlaceKind::Door, _) => {
                        let level = cx.state.session.level();
                        level
                            .opening_at(at)
                            .or_else(|| level.opening_at(input.pointer.position()?))
                    }
                    _ => Some(Segment::new(at, at)),
                });
        if input.pointer.response.clicked() || input.drag_stopped() {
            self.dragged_from = None;
            if let Some(place) = self.preview {
                edit_map(
                    cx,
                    if self.kind == PlaceKind::Opening {
                        "cut an opening".to_owned()
                    } else {
                        format!("place a {:?}", self.kind).to_lowercase()
                    },
                    |map| self.add(map, place),
                );
            } else if let Err(reason) = self.doorway {
                refuse(&input.pointer.response.ctx, reason.to_string());
            }
        }
        true
    }

    fn paint_overlay(&self, pen: &mut Pen, _: &AppState) {
        if let Ok(doorway) = self.doorway {
            pen.outline(&doorway.outline(), (1.5, color::WARNING));
        }
        match self.preview {
            Some(line) if line.a != line.b => probes::ray(pen, line, color::WARNING),
            Some(point) => pen.ring(point.a, 0.4, (2.0, color::WARNING)),
            None => {}
        }
    }
}
