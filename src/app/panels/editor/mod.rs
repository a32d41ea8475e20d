//! The map editor: its tools here, and its outline, properties, tasks and problems as tabs of their own.

mod draw;
mod link;
mod measure;
mod outline;
mod place;
mod problems;
mod properties;
mod reference;
mod select;
mod tasks;
mod tool;

use draw::{Draw, Drawn};
use egui::{Button, Color32, DragValue, Key, RichText, Ui, vec2};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;
pub use outline::Outline;
use place::{Place, Placed};
pub use problems::Problems;
pub use properties::Properties;
use reference::Reference;
pub use tasks::Tasks;
use tool::{Hand, Snap, Tool};

use crate::app::command::{ClipboardAction, Command, FileAction};
use crate::app::panel::{CanvasPointer, Panel, PanelContext, command_icon, command_switch};
use crate::app::session::{AppState, DocumentKind};
use crate::app::widgets::{heading, hint, page, toggle};
use crate::geom::{Bounds, Segment, pt};
use crate::map::{Item, Map};
use crate::paint::{Heat, Pen, color, theme};

type Maker = fn() -> Box<dyn Tool>;

const TOOLS: [(&str, MaterialIcon, Maker); 14] = [
    ("Select", ICON_ARROW_SELECTOR_TOOL, || Box::<select::Select>::default()),
    ("Measure", ICON_STRAIGHTEN, || Box::<measure::Measure>::default()),
    ("Room", ICON_CROP_SQUARE, || Draw::boxed(Drawn::Room)),
    ("Corridor", ICON_ROUTE, || Draw::boxed(Drawn::Corridor)),
    ("Wall", ICON_HORIZONTAL_RULE, || Draw::boxed(Drawn::Wall)),
    ("Window", ICON_WINDOW, || Draw::boxed(Drawn::Window)),
    ("Furniture", ICON_TABLE_RESTAURANT, || Draw::boxed(Drawn::Furniture)),
    ("Decon", ICON_SHOWER, || Draw::boxed(Drawn::Zone)),
    ("Door", ICON_DOOR_SLIDING, || Place::boxed(Placed::Door)),
    ("Console", ICON_DESKTOP_WINDOWS, || Place::boxed(Placed::Console)),
    ("Vent", ICON_HVAC, || Place::boxed(Placed::Vent)),
    ("Link vents", ICON_LINK, || Box::<link::Link>::default()),
    ("Camera", ICON_VIDEOCAM, || Place::boxed(Placed::Camera)),
    ("Button", ICON_RADIO_BUTTON_CHECKED, || Place::boxed(Placed::Button)),
];

fn trace(pen: &mut Pen, map: &Map, item: Item, color: Color32) {
    let edges = map.edges(item);
    for stroke in [(4.0, color::black(0.5)), (2.0, color)] {
        edges.iter().for_each(|edge| pen.line(edge.a, edge.b, stroke));
        if let [at] = map.points(item)[..] {
            pen.add(egui::Shape::circle_stroke(pen.at(at), pen.points(0.6).max(8.0), stroke));
        }
    }
}

pub struct Editor {
    chosen: usize,
    tool: Box<dyn Tool>,
    snap: Snap,
    reference: Option<Reference>,
}

impl Default for Editor {
    fn default() -> Self {
        Self {
            chosen: 0,
            tool: TOOLS[0].2(),
            snap: Snap { to_grid: true, step: 0.5, to_vertices: true },
            reference: None,
        }
    }
}

impl Editor {
    pub fn forget_map(&mut self) {
        self.choose(0);
    }

    /// The picture starts out laid over `bounds`.
    pub fn trace_over(&mut self, picture: image::RgbaImage, bounds: Bounds) {
        self.reference = Some(Reference::new(picture, bounds));
    }

    fn choose(&mut self, index: usize) {
        (self.chosen, self.tool) = (index, TOOLS[index].2());
    }

    fn palette(&mut self, ui: &mut Ui) {
        let size = vec2(((ui.available_width() - 3.0) / 2.0).max(10.0), 22.0);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            for (index, (name, icon, _)) in TOOLS.into_iter().enumerate() {
                let button = Button::new((
                    RichText::new(icon.codepoint).font(theme::icons(15.0)),
                    name,
                    egui::Atom::grow(),
                ));
                if ui
                    .add(button.selected(index == self.chosen).min_size(size))
                    .accessible_name(format!("{name} tool"))
                    .clicked()
                {
                    self.choose(index);
                }
            }
        });
    }

    /// Lines that thin out as they crowd together.
    fn grid(&self, pen: &mut Pen) {
        let (seen, ink) =
            (pen.view.bounds(), if theme::is_dark(pen.ctx) { Color32::WHITE } else { Color32::BLACK });
        let step =
            self.snap.step * 2_f64.powf((14.0 / (self.snap.step * pen.view.scale)).log2().ceil().max(0.0));
        let marks = |from: f64, to: f64| {
            ((from / step).ceil() as i64..=(to / step).floor() as i64).map(move |index| index as f64 * step)
        };
        let down = marks(seen.min.x, seen.max.x).map(|x| Segment::new(pt(x, seen.min.y), pt(x, seen.max.y)));
        let across =
            marks(seen.min.y, seen.max.y).map(|y| Segment::new(pt(seen.min.x, y), pt(seen.max.x, y)));
        pen.hairlines(down.chain(across), color::fade(ink, 0.06));
    }
}

impl Panel for Editor {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        page(ui, |ui| {
            self.palette(ui);
            hint(ui, self.tool.help());
            ui.horizontal(|ui| {
                command_icon(ui, cx, ICON_UNDO, Command::Undo(Some(DocumentKind::Map)));
                command_icon(ui, cx, ICON_REDO, Command::Redo(Some(DocumentKind::Map)));
                command_icon(ui, cx, ICON_DELETE, Command::Clipboard(ClipboardAction::Delete));
                command_icon(ui, cx, ICON_SAVE, Command::SaveMap);
            });
            ui.horizontal(|ui| {
                toggle(ui, &mut self.snap.to_grid, "Snap to grid").on_hover_text("Hold Alt to place freely");
                ui.add(DragValue::new(&mut self.snap.step).range(0.01..=10.0).speed(0.01))
                    .accessible_name("Grid step");
            });
            toggle(ui, &mut self.snap.to_vertices, "Snap to vertices");
            command_switch(
                ui,
                cx,
                Command::Heat(Heat::Exposure),
                "How much floor can see each spot, cameras included. Blind corners are dark",
            );
            heading(ui, "Reference picture");
            self.reference.take_if(|reference| !reference.controls(ui));
            if self.reference.is_none() {
                cx.send_if(
                    ui.button("Trace over a picture…").clicked(),
                    Command::AskForPath(FileAction::OpenReferencePicture),
                );
            }
        });
    }

    fn paint_overlay(&mut self, pen: &mut Pen, state: &AppState) {
        let map = state.session.map();
        self.reference.iter_mut().for_each(|reference| reference.draw(pen));
        if self.snap.to_grid {
            self.grid(pen);
        }
        link::draw_links(pen, map);
        state.hovered.item.into_iter().for_each(|item| trace(pen, map, item, Color32::WHITE));
        state.picked.iter().for_each(|&item| trace(pen, map, item, color::ACCENT));
        self.tool.paint_overlay(pen, state);
    }

    fn handle_pointer(&mut self, touch: &CanvasPointer, cx: &mut PanelContext) -> bool {
        let hand = Hand { touch, snap: self.snap, map: cx.state.session.map() };
        if hand.pressed(Key::Escape) && touch.response.ctx.memory(|memory| memory.top_modal_layer().is_none())
        {
            cx.send_if(self.chosen == 0, Command::Pick(Vec::new()));
            self.choose(0);
        }
        self.tool.handle_pointer(&hand, cx)
    }
}
