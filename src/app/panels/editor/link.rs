//! Joins and parts vents.

use super::tool::{Hand, Tool, edit};
use crate::app::panel::PanelContext;
use crate::app::session::AppState;
use crate::geom::{Point, Segment};
use crate::map::{Item, Map};
use crate::paint::{Pen, color, probes};

const LINK: egui::Color32 = color::hex(0x7CFF9A);

#[derive(Default)]
pub struct Link {
    first: Option<usize>,
    pointer: Option<Point>,
}

impl Tool for Link {
    fn help(&self) -> &'static str {
        "Click one vent and then another to link them both ways, or to part them if they are linked."
    }

    fn handle_pointer(&mut self, hand: &Hand, cx: &mut PanelContext) -> bool {
        let (touch, vents) = (hand.touch, &hand.map.vents);
        let vent_at =
            |p: Point| vents.iter().position(|vent| vent.at.within(touch.grab_radius().max(0.6), p));
        hand.aim();
        self.pointer = touch.position();
        self.first = touch.drag_start().map_or(self.first, vent_at).filter(|&first| first < vents.len());
        let under = self.pointer.and_then(vent_at);
        cx.hovered.item = under.map(Item::Vent);
        if touch.response.clicked() || hand.released() {
            match (self.first.take(), under) {
                (Some(a), Some(b)) if a != b => {
                    let linked =
                        vents[a].links.contains(&vents[b].id) && vents[b].links.contains(&vents[a].id);
                    edit(cx, if linked { "part two vents" } else { "link two vents" }, |map| {
                        map.link_vents(a, b, !linked);
                        Some(Item::Vent(b))
                    });
                }
                _ => self.first = under,
            }
        }
        true
    }

    fn paint_overlay(&self, pen: &mut Pen, state: &AppState) {
        if let Some((vent, to)) =
            self.first.and_then(|first| state.session.map().vents.get(first)).zip(self.pointer)
        {
            probes::ray(pen, Segment::new(vent.at, to), LINK);
        }
    }
}

pub fn draw_links(pen: &mut Pen, map: &Map) {
    let places: std::collections::BTreeMap<&String, Point> =
        map.vents.iter().map(|vent| (&vent.id, vent.at)).collect();
    let links = map.vents.iter().flat_map(|vent| {
        vent.links.iter().filter_map(|link| Some(Segment::new(vent.at, *places.get(link)?)))
    });
    pen.hairlines(links, color::fade(LINK, 0.25));
}
