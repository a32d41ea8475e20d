//! The exact values of what is picked.

use egui::{Color32, Grid, ScrollArea, Ui};

use egui_material_icons::icons::*;
use strum::VariantArray;

use super::fields::{edit_choice, edit_number, edit_text};
use crate::app::command::Command;
use crate::app::panel::{Panel, PanelContext};
use crate::app::widgets::{
    capitalized, heading, hint, icon_button, page, refuse, text_field, toggle,
};
use crate::geom::{MAX_COORDINATE, Point};
use crate::map::{Arrangement, Blocks, ConsoleKind, Item, Map, Rgb, SecurityCamera, WallShape};
use crate::paint::{floor_color, wall_color};

/// A vent offers links to this many others.
const MAX_LISTED_VENTS: usize = 200;

/// The Properties tab.
#[derive(Default)]
pub struct PropertiesPanel;

impl Panel for PropertiesPanel {
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let before = cx.state.session.map();
        let picked = &cx.state.picked;
        let mut map = Map::clone(before);
        let what = match picked[..] {
            [] => "the map".to_owned(),
            [item] => map.title(item),
            _ => format!("{} items", picked.len()),
        };
        page(ui, |ui| {
            ui.push_id(picked, |ui| {
                heading(ui, &capitalized(&what));
                Grid::new("fields").num_columns(2).min_col_width(70.0).show(
                    ui,
                    |ui| match picked[..] {
                        [] => text_row(ui, "Name", &mut map.name),
                        [item] => item_rows(ui, &mut map, item),
                        _ => position_row(ui, &mut map, picked),
                    },
                );
                if !picked.is_empty() {
                    arrange_buttons(ui, cx);
                }
                match picked[..] {
                    [] => hint(
                        ui,
                        "Pick something on the canvas or in the Outline to see its values.",
                    ),
                    [item] if map.points(item).len() > 1 => vertex_list(ui, cx, &mut map, item),
                    _ => {}
                }
            });
        });
        if map != **before {
            cx.send(Command::SetMap {
                map: map.into(),
                label: format!("change {what}"),
            });
        }
    }
}

fn row(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui)) {
    ui.label(label);
    ui.horizontal_wrapped(control);
    ui.end_row();
}

fn text_row(ui: &mut Ui, label: &str, value: &mut String) {
    row(ui, label, |ui| edit_text(ui, label, value, 160.0));
}

fn edit_point(ui: &mut Ui, name: &str, point: &mut Point) {
    edit_number(
        ui,
        &format!("{name} x"),
        &mut point.x,
        -MAX_COORDINATE..=MAX_COORDINATE,
        0.05,
    );
    edit_number(
        ui,
        &format!("{name} y"),
        &mut point.y,
        -MAX_COORDINATE..=MAX_COORDINATE,
        0.05,
    );
}

fn color_row(ui: &mut Ui, color: &mut Option<Rgb>, shown: Color32) {
    row(ui, "Colour", |ui| {
        let mut channels = [shown.r(), shown.g(), shown.b()];
        if ui
            .color_edit_button_srgb(&mut channels)
            .accessible_name("Colour picker")
            .changed()
        {
            *color = Some(Rgb(channels));
        }
        if let Some(typed) = text_field(ui, "Colour", &String::from(Rgb(channels)), 80.0) {
            match Rgb::try_from(typed.clone()) {
                Ok(rgb) => *color = Some(rgb),
                Err(_) if typed.is_empty() => *color = None,
                Err(reason) => refuse(ui.ctx(), reason.to_string()),
            }
        }
    });
}

/// The top left corner of the items' box.
fn position_row(ui: &mut Ui, map: &mut Map, items: &[Item]) {
    let corner = map.bounds_of(items).min;
    let mut moved = corner;
    row(ui, "Position", |ui| edit_point(ui, "Position", &mut moved));
    if moved != corner {
        map.translate(&map.with_contents(items), moved - corner);
    }
}

fn size_row(ui: &mut Ui, map: &mut Map, item: Item) {
    let size = map.bounds_of(&[item]).size().on_grid();
    let mut wanted = size;
    for (name, side) in [("Width", &mut wanted.x), ("Height", &mut wanted.y)] {
        row(ui, name, |ui| {
            edit_number(ui, name, side, 0.01..=2.0 * MAX_COORDINATE, 0.05)
        });
    }
    if wanted != size {
        map.resize(item, wanted);
    }
}

/// The buttons that flip, turn, align and join what is picked.
fn arrange_buttons(ui: &mut Ui, cx: &mut PanelContext) {
    let icon = |arrangement| match arrangement {
        Arrangement::FlipAcross => ICON_SWAP_HORIZ,
        Arrangement::FlipDown => ICON_SWAP_VERT,
        Arrangement::RotateLeft => ICON_ROTATE_LEFT,
        Arrangement::RotateRight => ICON_ROTATE_RIGHT,
        Arrangement::AlignLeft => ICON_ALIGN_HORIZONTAL_LEFT,
        Arrangement::AlignCentres => ICON_ALIGN_HORIZONTAL_CENTER,
        Arrangement::AlignRight => ICON_ALIGN_HORIZONTAL_RIGHT,
        Arrangement::AlignTop => ICON_ALIGN_VERTICAL_TOP,
        Arrangement::AlignMiddles => ICON_ALIGN_VERTICAL_CENTER,
        Arrangement::AlignBottom => ICON_ALIGN_VERTICAL_BOTTOM,
        Arrangement::JoinWalls => ICON_CALL_MERGE,
    };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for &arrangement in Arrangement::VARIANTS {
            let command = Command::Arrange(arrangement);
            if command.is_enabled(cx.state) {
                let title = arrangement.title();
                cx.send_if(
                    icon_button(ui, icon(arrangement), title)
                        .on_hover_text(title)
                        .clicked(),
                    command,
                );
            }
        }
    });
}

/// Shows the fields that edit one item.
fn item_rows(ui: &mut Ui, map: &mut Map, item: Item) {
    let mut id = map.id(item).to_owned();
    if item != Item::Button {
        text_row(ui, "Id", &mut id);
    }
    if id != map.id(item) && !id.is_empty() {
        let taken = map
            .items()
            .any(|other| other.kind() == item.kind() && map.id(other) == id);
        map.rename(item, &if taken { map.fresh_id(&id) } else { id });
    }
    position_row(ui, map, &[item]);
    if map.is_closed(item) {
        size_row(ui, map, item);
    }
    match item {
        Item::Room(index) | Item::Corridor(index) => {
            let Some(area) = map.area_mut(item) else {
                return;
            };
            text_row(ui, "Name", &mut area.name);
            let shown = floor_color(area, matches!(item, Item::Room(_)), index);
            color_row(ui, &mut area.color, shown);
            let help =
                "It is only the ground under the walls, so players who reach its edge have got out";
            row(ui, "", |ui| {
                _ = toggle(ui, &mut area.backdrop, "Backdrop").on_hover_text(help)
            });
        }
        Item::Wall(index) => {
            let wall = &mut map.walls[index];
            let blocks = [
                (Blocks::Both, "walking and sight"),
                (Blocks::Walking, "walking"),
                (Blocks::Sight, "sight"),
            ];
            row(ui, "Blocks", |ui| {
                edit_choice(
                    ui,
                    "Blocks",
                    &mut wall.blocks,
                    blocks.map(|(blocks, name)| (blocks, name.into())),
                )
            });
            if wall.points.len() > 2 {
                row(ui, "Shape", |ui| {
                    edit_choice(
                        ui,
                        "Shape",
                        &mut wall.shape,
                        [
                            (WallShape::Line, "line".into()),
                            (WallShape::Polygon, "solid".into()),
                        ],
                    )
                });
            }
            if wall.shape == WallShape::Line {
                row(ui, "Thickness", |ui| {
                    edit_number(ui, "Thickness", &mut wall.thickness, 0.001..=100.0, 0.01)
                });
            }
            let shown = wall_color(wall);
            color_row(ui, &mut wall.color, shown);
        }
        Item::Door(index) => {
            let rooms = map.rooms.iter().enumerate().map(|(index, room)| {
                (
                    Some(room.id.clone()),
                    map.name(Item::Room(index)).to_owned(),
                )
            });
            let rooms: Vec<_> = rooms.collect();
            let rooms = [(None, "the nearest room".to_owned())]
                .into_iter()
                .chain(rooms);
            row(ui, "Locks with", |ui| {
                edit_choice(ui, "Locks with", &mut map.doors[index].room, rooms)
            });
        }
        Item::Console(index) => console_rows(ui, map, index),
        Item::Vent(index) => row(ui, "Links", |ui| {
            for other in (0..map.vents.len().min(MAX_LISTED_VENTS)).filter(|&other| other != index)
            {
                let linked = map.vents[index].links.contains(&map.vents[other].id);
                if ui.selectable_label(linked, &map.vents[other].id).clicked() {
                    map.link_vents(index, other, !linked);
                }
            }
            let exists = |link: &String| map.vents.iter().any(|vent| vent.id == *link);
            let valid_links: Vec<String> = map.vents[index]
                .links
                .iter()
                .filter(|link| exists(link))
                .cloned()
                .collect();
            if valid_links.len() < map.vents[index].links.len()
                && ui.button("Drop dangling links").clicked()
            {
                map.vents[index].links = valid_links;
            }
        }),
        Item::Camera(index) => {
            let camera = &mut map.cameras[index];
            row(ui, "Direction", |ui| {
                edit_number(ui, "Direction", &mut camera.direction, -360.0..=360.0, 1.0)
            });
            row(ui, "Angle", |ui| {
                edit_number(ui, "Angle", &mut camera.angle, SecurityCamera::ANGLES, 1.0)
            });
            row(ui, "Range", |ui| {
                edit_number(ui, "Range", &mut camera.range, SecurityCamera::RANGES, 0.1)
            });
        }
        Item::Zone(_) | Item::Button => {}
    }
}

fn console_rows(ui: &mut Ui, map: &mut Map, index: usize) {
    let id = map.consoles[index].id.clone();
    let mut kind = map.consoles[index].kind;
    row(ui, "Kind", |ui| {
        edit_choice(
            ui,
            "Kind",
            &mut kind,
            ConsoleKind::ALL.map(|kind| (kind, kind.name().into())),
        )
    });
    map.set_console_kind(index, kind);
    for (number, task) in map.tasks.iter_mut().enumerate() {
        if !task.stages.iter().any(|stage| stage.consoles.contains(&id)) {
            continue;
        }
        ui.label("Task");
        ui.push_id(number, |ui| edit_text(ui, "Task", &mut task.name, 160.0));
        ui.end_row();
    }
}

fn vertex_list(ui: &mut Ui, cx: &mut PanelContext, map: &mut Map, item: Item) {
    heading(ui, "Vertices");
    let mut points = map.points_mut(item);
    ScrollArea::vertical()
        .auto_shrink([false, true])
        .min_scrolled_height(120.0)
        .show_rows(ui, 22.0, points.len(), |ui, rows| {
            for index in rows {
                let line = ui.horizontal(|ui| {
                    ui.add_sized([28.0, 22.0], egui::Label::new((index + 1).to_string()));
                    ui.spacing_mut().interact_size.x = 70.0;
                    edit_point(ui, &format!("Vertex {}", index + 1), points[index]);
                });
                if line.response.contains_pointer() {
                    cx.hovered.spot = Some(*points[index]);
                }
            }
        });
}
