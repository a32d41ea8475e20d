//! Joins and parts vents.

use super::tool::{Tool, ToolInput, edit_map};
use crate::app::panel::PanelContext;
use crate::app::session::AppState;
use crate::geom::{Point, Segment};
use crate::map::{Item, Map};
use crate::paint::{Pen, color, probes};

/// A vent can be clicked from this far, in units.
const VENT_RADIUS: f64 = 0.6;

const LINK_COLOR: egui::Color32 = color::hex(0x7CFF9A);

/// The editor's tool for linking vents.
#[derive(Default)]
pub struct LinkTool {
    /// The index of the vent that was clicked first.
    first: Option<usize>,
    pointer: Option<Point>,
}

impl Tool for LinkTool {
    fn help(&self) -> &'static str {
        "Click one vent and then another to link them both ways, or to part them if they are linked."
    }

    fn handle_pointer(&mut self, input: &ToolInput, cx: &mut PanelContext) -> bool {
        let pointer = input.pointer;
        let vents = &input.map.vents;
        let vent_at = |p: Point| {
            vents
                .iter()
                .position(|vent| vent.at.within(pointer.grab_radius().max(VENT_RADIUS), p))
        };
        input.show_crosshair();
        self.pointer = pointer.position();
        self.first = pointer
            .drag_start()
            .map_or(self.first, vent_at)
            .filter(|&first| first < vents.len());
        let under = self.pointer.and_then(vent_at);
        cx.hovered.item = under.map(Item::Vent);
        if pointer.response.clicked() || input.drag_stopped() {
            match (self.first.take(), under) {
                (Some(a), Some(b)) if a != b => {
                    let linked = vents[a].links.contains(&vents[b].id)
                        && vents[b].links.contains(&vents[a].id);
                    edit_map(
                        cx,
                        if linked {
                            "part two vents"
                        } else {
                            "link two vents"
                        },
                        |map| {
                            map.link_vents(a, b, !linked);
                            Some(Item::Vent(b))
                        },
                    );
                }
                _ => self.first = under,
            }
        }
        true
    }

    fn paint_overlay(&self, pen: &mut Pen, state: &AppState) {
        if let Some(vent) = self
            .first
            .and_then(|first| state.session.map().vents.get(first))
            && let Some(to) = self.pointer
        {
            probes::ray(pen, Segment::new(vent.at, to), LINK_COLOR);
        }
    }
}

pub fn paint_links(pen: &mut Pen, map: &Map) {
    let places: std::collections::BTreeMap<&String, Point> =
        map.vents.iter().map(|vent| (&vent.id, vent.at)).collect();
    let links = map.vents.iter().flat_map(|vent| {
        vent.links
            .iter()
            .filter_map(|link| Some(Segment::new(vent.at, *places.get(link)?)))
    });
    pen.hairlines(links, color::fade(LINK_COLOR, 0.25));
}
