//! The map editor: its tools here, and its outline, properties, tasks and problems as tabs of their own.

mod draw;
mod fields;
mod link;
mod measure;
mod outline;
mod place;
mod problems;
mod properties;
mod reference_picture;
mod select;
mod split;
mod tasks;
mod tool;

use std::collections::BTreeMap;
use std::sync::Arc;

use draw::{DrawKind, DrawTool};
use egui::{Button, Color32, Key, RichText, Ui, vec2};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;
pub use outline::OutlinePanel;
use place::{PlaceKind, PlaceTool};
pub use problems::ProblemsPanel;
pub use properties::PropertiesPanel;
pub use reference_picture::{ReferencePicture, texture_of};
pub use tasks::TasksPanel;
use tool::{Snap, Tool, ToolInput};

use crate::app::command::{ClipboardAction, Command, FileAction};
use crate::app::panel::{
    CanvasPointer, Panel, PanelContext, command_button, command_icon, command_switch,
};
use crate::app::session::{AppState, DocumentKind};
use crate::app::widgets::{NumberField, heading, hint, page, toggle};
use crate::files::workspace::Choices;
use crate::geom::{Segment, pt};
use crate::map::{Item, Map};
use crate::paint::{Heat, Pen, color, theme};

/// Lines of the grid are left out until they are this far apart, in points on the screen.
const MIN_GRID_SPACING: f64 = 14.0;

/// The name of the [`Snap`] among a workspace's choices.
const SNAP_CHOICES: &str = "snap";

/// An entry of the editor's tool bar, and how to make its tool.
struct ToolButton {
    name: &'static str,
    icon: MaterialIcon,
    make: fn() -> Box<dyn Tool>,
}

/// The index in [`TOOLS`] of the tool that Escape returns to.
const SELECT_TOOL: usize = 0;

const TOOLS: [ToolButton; 16] = [
    ToolButton {
        name: "Select",
        icon: ICON_ARROW_SELECTOR_TOOL,
        make: || Box::<select::SelectTool>::default(),
    },
    ToolButton {
        name: "Measure",
        icon: ICON_STRAIGHTEN,
        make: || Box::<measure::MeasureTool>::default(),
    },
    ToolButton {
        name: "Room",
        icon: ICON_CROP_SQUARE,
        make: || DrawTool::boxed(DrawKind::Room),
    },
    ToolButton {
        name: "Corridor",
        icon: ICON_ROUTE,
        make: || DrawTool::boxed(DrawKind::Corridor),
    },
    ToolButton {
        name: "Wall",
        icon: ICON_HORIZONTAL_RULE,
        make: || DrawTool::boxed(DrawKind::Wall),
    },
    ToolButton {
        name: "Window",
        icon: ICON_WINDOW,
        make: || DrawTool::boxed(DrawKind::Window),
    },
    ToolButton {
        name: "Furniture",
        icon: ICON_TABLE_RESTAURANT,
        make: || DrawTool::boxed(DrawKind::Furniture),
    },
    ToolButton {
        name: "Decon",
        icon: ICON_SHOWER,
        make: || DrawTool::boxed(DrawKind::Zone),
    },
    ToolButton {
        name: "Door",
        icon: ICON_DOOR_SLIDING,
        make: || PlaceTool::boxed(PlaceKind::Door),
    },
    ToolButton {
        name: "Opening",
        icon: ICON_DOOR_OPEN,
        make: || PlaceTool::boxed(PlaceKind::Opening),
    },
    ToolButton {
        name: "Split",
        icon: ICON_CONTENT_CUT,
        make: || Box::<split::SplitTool>::default(),
    },
    ToolButton {
        name: "Console",
        icon: ICON_DESKTOP_WINDOWS,
        make: || PlaceTool::boxed(PlaceKind::Console),
    },
    ToolButton {
        name: "Vent",
        icon: ICON_HVAC,
        make: || PlaceTool::boxed(PlaceKind::Vent),
    },
    ToolButton {
        name: "Link vents",
        icon: ICON_LINK,
        make: || Box::<link::LinkTool>::default(),
    },
    ToolButton {
        name: "Camera",
        icon: ICON_VIDEOCAM,
        make: || PlaceTool::boxed(PlaceKind::Camera),
    },
    ToolButton {
        name: "Button",
        icon: ICON_RADIO_BUTTON_CHECKED,
        make: || PlaceTool::boxed(PlaceKind::Button),
    },
];

fn paint_outline(pen: &mut Pen, map: &Map, item: Item, color: Color32) {
    let edges = map.edges(item);
    for stroke in [(4.0, color::black(0.5)), (2.0, color)] {
        for edge in &edges {
            pen.line(edge.a, edge.b, stroke);
        }
        if let [at] = map.points(item)[..] {
            pen.add(egui::Shape::circle_stroke(
                pen.at(at),
                pen.points(0.6).max(8.0),
                stroke,
            ));
        }
    }
}

/// Draws faintly what the edited `map` has, and the map of the tick on screen does not have yet.
fn paint_later_edits(pen: &mut Pen, map: &Arc<Map>, on_screen: &Arc<Map>) {
    if Arc::ptr_eq(map, on_screen) {
        return;
    }
    let shown: BTreeMap<(&str, &str), Item> = on_screen
        .items()
        .map(|item| ((item.kind(), on_screen.id(item)), item))
        .collect();
    for item in map.items() {
        let twin = shown.get(&(item.kind(), map.id(item)));
        if twin.is_none_or(|&twin| on_screen.points(twin) != map.points(item)) {
            paint_outline(pen, map, item, color::white(0.45));
        }
    }
}

/// The map editor's tab: the chosen tool, snapping and the reference picture.
pub struct EditorPanel {
    /// The index of `tool` in [`TOOLS`].
    chosen: usize,
    tool: Box<dyn Tool>,
    snap: Snap,
    reference: Option<ReferencePicture>,
}

impl Default for EditorPanel {
    fn default() -> Self {
        Self {
            chosen: SELECT_TOOL,
            tool: (TOOLS[SELECT_TOOL].make)(),
            snap: Snap::default(),
            reference: None,
        }
    }
}

impl EditorPanel {
    pub fn forget_map(&mut self) {
        self.choose(SELECT_TOOL);
        self.reference = None;
    }

    pub fn picture(&self) -> Option<&ReferencePicture> {
        self.reference.as_ref()
    }

    /// The reference picture, unless it is an imported map's art.
    pub fn users_picture(&self) -> Option<ReferencePicture> {
        self.reference
            .clone()
            .filter(|picture| !picture.is_imported_art())
            .map(ReferencePicture::for_other_map)
    }

    pub fn picture_mut(&mut self) -> Option<&mut ReferencePicture> {
        self.reference.as_mut()
    }

    pub fn set_picture(&mut self, picture: Option<ReferencePicture>) {
        self.reference = picture;
    }

    pub fn take_back_corner(&mut self) -> bool {
        self.tool.take_back_corner()
    }

    pub fn put_choices(&self, choices: &mut Choices) {
        choices.put(SNAP_CHOICES, &self.snap);
        if let Some(picture) = &self.reference {
            picture.put_choices(choices);
        }
    }

    pub fn restore_choices(&mut self, choices: &Choices) {
        self.snap = Some(choices.get::<Snap>(SNAP_CHOICES))
            .filter(|snap| Snap::STEPS.contains(&snap.step))
            .unwrap_or_default();
    }

    fn choose(&mut self, index: usize) {
        self.chosen = index;
        self.tool = (TOOLS[index].make)();
    }

    fn tool_buttons(&mut self, ui: &mut Ui) {
        let size = vec2(((ui.available_width() - 3.0) / 2.0).max(10.0), 22.0);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            for (index, ToolButton { name, icon, .. }) in TOOLS.into_iter().enumerate() {
                let icon = RichText::new(icon.codepoint).font(theme::icons(15.0));
                let button = Button::new((icon, name, egui::Atom::grow()))
                    .selected(index == self.chosen)
                    .min_size(size);
                if ui
                    .add(button)
                    .accessible_name(format!("{name} tool"))
                    .clicked()
                {
                    self.choose(index);
                }
            }
        });
    }

    /// Lines that thin out as they crowd together.
    fn paint_grid(&self, pen: &mut Pen) {
        let seen = pen.view.bounds();
        let ink = if theme::is_dark(pen.ctx) {
            Color32::WHITE
        } else {
            Color32::BLACK
        };
        let doublings = (MIN_GRID_SPACING / (self.snap.step * pen.view.scale))
            .log2()
            .ceil()
            .max(0.0);
        let step = self.snap.step * 2_f64.powf(doublings);
        let marks = |from: f64, to: f64| {
            ((from / step).ceil() as i64..=(to / step).floor() as i64)
                .map(move |index| index as f64 * step)
        };
        let down = marks(seen.min.x, seen.max.x)
            .map(|x| Segment::new(pt(x, seen.min.y), pt(x, seen.max.y)));
        let across = marks(seen.min.y, seen.max.y)
            .map(|y| Segment::new(pt(seen.min.x, y), pt(seen.max.x, y)));
        pen.hairlines(down.chain(across), color::fade(ink, 0.06));
    }
}

impl Panel for EditorPanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        page(ui, |ui| {
            self.tool_buttons(ui);
            hint(ui, self.tool.help());
            ui.horizontal(|ui| {
                command_icon(ui, cx, ICON_UNDO, Command::Undo(Some(DocumentKind::Map)));
                command_icon(ui, cx, ICON_REDO, Command::Redo(Some(DocumentKind::Map)));
                command_icon(
                    ui,
                    cx,
                    ICON_DELETE,
                    Command::Clipboard(ClipboardAction::Delete),
                );
                command_icon(ui, cx, ICON_SAVE, Command::SaveMap);
            });
            ui.horizontal(|ui| {
                toggle(ui, &mut self.snap.to_grid, "Snap to grid")
                    .on_hover_text("Hold Alt to place freely");
                ui.add(NumberField::new("Grid step", &mut self.snap.step, Snap::STEPS).speed(0.01));
            });
            toggle(ui, &mut self.snap.to_vertices, "Snap to vertices");
            command_switch(
                ui,
                cx,
                Command::Heat(Heat::Exposure),
                "How much floor can see each spot, cameras included. Blind corners are dark",
            );
            command_button(
                ui,
                cx,
                Command::MakePlayable,
                "Finds rooms, and adds the tasks, vents and button that are missing",
            );
            heading(ui, "Reference picture");
            if let Some(reference) = &mut self.reference {
                reference.show_controls(ui);
                cx.send_if(
                    ui.button("Remove the picture").clicked(),
                    Command::RemovePicture,
                );
            } else {
                cx.send_if(
                    ui.button("Trace over a picture…").clicked(),
                    Command::AskForPath(FileAction::OpenReferencePicture),
                );
            }
        });
    }

    fn paint_floor(&mut self, pen: &mut Pen, _: &AppState) {
        if let Some(reference) = &mut self.reference {
            reference.paint(pen);
        }
        if self.snap.to_grid {
            self.paint_grid(pen);
        }
    }

    fn paint_overlay(&mut self, pen: &mut Pen, state: &AppState) {
        let map = state.session.map();
        paint_later_edits(pen, map, &state.level().map);
        link::paint_links(pen, map);
        if let Some(item) = state.hovered.item {
            paint_outline(pen, map, item, Color32::WHITE);
        }
        for &item in &state.picked {
            paint_outline(pen, map, item, color::ACCENT);
        }
        self.tool.paint_overlay(pen, state);
    }

    fn handle_pointer(&mut self, pointer: &CanvasPointer, cx: &mut PanelContext) -> bool {
        let input = ToolInput {
            pointer,
            snap: self.snap,
            map: cx.state.session.map(),
        };
        if input.key_pressed(Key::Escape)
            && pointer
                .response
                .ctx
                .memory(|memory| memory.top_modal_layer().is_none())
        {
            cx.send_if(self.chosen == SELECT_TOOL, Command::Pick(Vec::new()));
            self.choose(SELECT_TOOL);
        }
        self.tool.handle_pointer(&input, cx)
    }
}
