//! Places doors and equipment.

use super::tool::{Tool, ToolInput, edit_map};
use crate::app::panel::PanelContext;
use crate::app::session::AppState;
use crate::geom::{Point, Segment};
use crate::map::{Console, ConsoleKind, Door, Item, Map, SecurityCamera, Vent};
use crate::paint::{Pen, color, probes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaceKind {
    Door,
    Console,
    Vent,
    Camera,
    Button,
}

pub struct PlaceTool {
    kind: PlaceKind,
    dragged_from: Option<Point>,
    /// What a click or the end of the drag would place: a door's two ends, a camera and its aim, or one point twice.
    preview: Option<Segment>,
}

impl PlaceTool {
    pub(super) fn boxed(kind: PlaceKind) -> Box<dyn Tool> {
        Box::new(Self {
            kind,
            dragged_from: None,
            preview: None,
        })
    }

    fn add(&self, map: &mut Map, Segment { a, b }: Segment) -> Item {
        let id = map.fresh_id(&format!("{:?}", self.kind).to_lowercase());
        match self.kind {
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
                let mut names = (1..).map(|number| format!("Task {number}"));
                let name = names
                    .find(|name| map.tasks.iter().all(|task| task.name != *name))
                    .unwrap_or_default();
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
        }
    }
}

impl Tool for PlaceTool {
    fn help(&self) -> &'static str {
        match self.kind {
            PlaceKind::Door => {
                "Click in an opening, and the door snaps across it. Or drag from end to end."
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
        self.preview =
            input
                .snapped_position()
                .and_then(|at| match (self.kind, self.dragged_from) {
                    (PlaceKind::Door | PlaceKind::Camera, Some(from)) if from != at => {
                        Some(Segment::new(from, at))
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
                    format!("place a {:?}", self.kind).to_lowercase(),
                    |map| Some(self.add(map, place)),
                );
            }
        }
        true
    }

    fn paint_overlay(&self, pen: &mut Pen, _: &AppState) {
        match self.preview {
            Some(line) if line.a != line.b => probes::ray(pen, line, color::WARNING),
            Some(point) => pen.ring(point.a, 0.4, (2.0, color::WARNING)),
            None => {}
        }
    }
}
