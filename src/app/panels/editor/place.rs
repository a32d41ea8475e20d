//! HudLayout doors and equipment.

use super::tool::{Hand, Tool, edit};
use crate::app::panel::PanelContext;
use crate::app::session::AppState;
use crate::geom::{Point, Segment};
use crate::map::{Console, ConsoleKind, Door, Item, Map, SecurityCamera, Vent};
use crate::paint::{Pen, color, probes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placed {
    Door,
    Console,
    Vent,
    Camera,
    Button,
}

pub struct Place {
    kind: Placed,
    dragged_from: Option<Point>,
    /// What a click or the end of the drag would place: a door's two ends, a camera and its aim, or one point twice.
    preview: Option<Segment>,
}

impl Place {
    pub(super) fn boxed(kind: Placed) -> Box<dyn Tool> {
        Box::new(Self { kind, dragged_from: None, preview: None })
    }

    fn add(&self, map: &mut Map, Segment { a, b }: Segment) -> Item {
        let id = map.fresh_id(&format!("{:?}", self.kind).to_lowercase());
        match self.kind {
            Placed::Door => {
                map.doors.push(Door { id, room: None, from: a, to: b });
                Item::Door(map.doors.len() - 1)
            }
            Placed::Console => {
                let mut names = (1..).map(|number| format!("Task {number}"));
                let name =
                    names.find(|name| map.tasks.iter().all(|task| task.name != *name)).unwrap_or_default();
                map.add_task_console(&name, Console { id, kind: ConsoleKind::Task, at: b });
                Item::Console(map.consoles.len() - 1)
            }
            Placed::Vent => {
                map.vents.push(Vent { id, at: b, links: Vec::new() });
                Item::Vent(map.vents.len() - 1)
            }
            Placed::Camera => {
                let camera = SecurityCamera::new(id, a, (b - a).angle().to_degrees().round());
                map.cameras.push(if a == b {
                    camera
                } else {
                    SecurityCamera { range: a.distance(b).round().clamp(1.0, 1000.0), ..camera }
                });
                Item::Camera(map.cameras.len() - 1)
            }
            Placed::Button => {
                map.button = Some(b);
                Item::Button
            }
        }
    }
}

impl Tool for Place {
    fn help(&self) -> &'static str {
        match self.kind {
            Placed::Door => "Click in an opening, and the door snaps across it. Or drag from end to end.",
            Placed::Console => {
                "Click to place a console with a task of its own. Properties can make it other equipment."
            }
            Placed::Vent => "Click to place a vent, then join it to another with Link vents.",
            Placed::Camera => "Drag from the camera to the end of its view.",
            Placed::Button => "Click to place the emergency button. Players start around it.",
        }
    }

    fn handle_pointer(&mut self, hand: &Hand, cx: &mut PanelContext) -> bool {
        hand.aim();
        self.dragged_from = hand.touch.drag_start().map(|from| hand.snapped(from)).or(self.dragged_from);
        self.preview = hand.at().and_then(|at| match (self.kind, self.dragged_from) {
            (Placed::Door | Placed::Camera, Some(from)) if from != at => Some(Segment::new(from, at)),
            (Placed::Door, _) => {
                let level = cx.state.session.level();
                level.opening_at(at).or_else(|| level.opening_at(hand.touch.position()?))
            }
            _ => Some(Segment::new(at, at)),
        });
        if hand.touch.response.clicked() || hand.released() {
            self.dragged_from = None;
            if let Some(place) = self.preview {
                edit(cx, format!("place a {:?}", self.kind).to_lowercase(), |map| Some(self.add(map, place)));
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
