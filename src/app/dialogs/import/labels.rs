//! The import dialog's list: each layer, class and tile, with its picture, its count and its kind.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{
    Button, Color32, ComboBox, Label, RichText, ScrollArea, Sense, TextureHandle, Ui, Vec2, vec2,
};
use egui_material_icons::icons::{ICON_CLOSE, ICON_UNDO};
use image::{Rgba, RgbaImage};
use strum::VariantArray;

use super::picture::Click;
use crate::app::panels::texture_of;
use crate::app::widgets::{free_text_field, icon_button};
use crate::files::{Aliases, LabelGroup, LabelledMap, MapArt, ObjectKind, Thing};
use crate::geom::Bounds;
use crate::paint::{WHOLE_IMAGE, color};

const ROW_HEIGHT: f32 = 26.0;
/// The side of a row's picture, in pixels.
const PICTURE_SIDE: u32 = 48;

/// A label with its new kind, or with `None` to take back what was said of it.
pub type Answer = (String, Option<ObjectKind>);

enum Row {
    Heading(&'static str),
    /// One thing under the last click, which has buttons for the usual kinds.
    Clicked(LabelGroup),
    Group(LabelGroup),
}

pub struct LabelList {
    rows: Vec<Row>,
    /// No label is a floor, so the map's whole rectangle is.
    is_open_ground: bool,
    click: Option<Click>,
    search: String,
    /// The things of the row that is pointed at, and the boxes that they cover.
    lit: (Vec<Thing>, Vec<Bounds>),
    /// The pictures of the rows so far, and whether the map's art had been read by then.
    pictures: BTreeMap<(Vec<Thing>, bool), TextureHandle>,
}

impl LabelList {
    pub fn new(source: &LabelledMap, aliases: &Aliases) -> Self {
        let mut list = Self {
            rows: Vec::new(),
            is_open_ground: false,
            click: None,
            search: String::new(),
            lit: Default::default(),
            pictures: BTreeMap::new(),
        };
        list.refresh(source, aliases);
        list
    }

    /// Lists only what is at a click, or with `None` everything.
    pub fn pick(&mut self, source: &LabelledMap, aliases: &Aliases, click: Option<Click>) {
        self.click = click;
        self.search.clear();
        self.refresh(source, aliases);
    }

    /// Groups the labels again, as the aliases now have them.
    pub fn refresh(&mut self, source: &LabelledMap, aliases: &Aliases) {
        let census = source.census(aliases);
        self.is_open_ground = !census
            .groups()
            .iter()
            .any(|group| group.kind.is_some_and(ObjectKind::is_floor));
        let clicked = self.click.map_or(Vec::new(), |click| {
            source.groups_at(click.pixel, click.reach, aliases)
        });
        let search = self.search.to_lowercase();
        let is_listed = |group: &LabelGroup| {
            let is_here = clicked
                .iter()
                .any(|own| group.things.binary_search(&own.things[0]).is_ok());
            let is_new = clicked.iter().all(|own| own.label != group.label);
            (self.click.is_none() || is_here && is_new)
                && group.label.to_lowercase().contains(&search)
        };
        let mut rows = Vec::new();
        if self.click.is_some() {
            rows.push(Row::Heading(if clicked.is_empty() {
                "Nothing is there"
            } else {
                "Where you clicked, from the top"
            }));
            rows.extend(clicked.iter().cloned().map(Row::Clicked));
        }
        for (heading, groups) in [
            ("Labels that decide", census.groups()),
            ("Labels that decide nothing yet", census.other_labels()),
        ] {
            let groups: Vec<Row> = groups
                .into_iter()
                .filter(is_listed)
                .map(Row::Group)
                .collect();
            rows.extend((!groups.is_empty()).then_some(Row::Heading(heading)));
            rows.extend(groups);
        }
        self.rows = rows;
    }

    /// The boxes to light on the map, in its pixels.
    pub fn lit(&self) -> &[Bounds] {
        &self.lit.1
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        source: &LabelledMap,
        aliases: &Aliases,
        art: Option<&Arc<MapArt>>,
    ) -> Option<Answer> {
        ui.horizontal(|ui| {
            if free_text_field(ui, "Search the labels", "Search", &mut self.search, 150.0).changed()
            {
                self.refresh(source, aliases);
            }
            if self.click.is_some() && ui.button("List everything").clicked() {
                self.pick(source, aliases, None);
            }
        });
        let mut answer = None;
        let mut pointed_at = self.rows.iter().find_map(|row| {
            if let Row::Clicked(group) = row {
                Some(group)
            } else {
                None
            }
        });
        ScrollArea::vertical()
            .id_salt("labels")
            .auto_shrink(false)
            .show_rows(ui, ROW_HEIGHT, self.rows.len(), |ui, range| {
                for index in range {
                    let line = ui.horizontal(|ui| {
                        ui.set_min_size(vec2(ui.available_width(), ROW_HEIGHT));
                        let (group, is_clicked) = match &self.rows[index] {
                            Row::Heading(heading) => {
                                ui.weak(*heading);
                                return None;
                            }
                            Row::Clicked(group) => (group, true),
                            Row::Group(group) => (group, false),
                        };
                        let picture = self.pictures.entry((group.things.clone(), art.is_some()));
                        let picture = picture.or_insert_with(|| {
                            texture_of(ui.ctx(), &picture_of(source, &group.things, art))
                        });
                        let (rect, _) =
                            ui.allocate_exact_size(Vec2::splat(ROW_HEIGHT), Sense::hover());
                        ui.painter().rect_filled(rect, 2.0, color::BACKGROUND);
                        ui.painter()
                            .image(picture.id(), rect, WHOLE_IMAGE, Color32::WHITE);
                        let kind = if is_clicked {
                            usual_kinds(ui, group, self.is_open_ground)
                        } else {
                            kind_menu(ui, index, group, aliases.has(&group.label))
                        };
                        if let Some(kind) = kind {
                            answer = Some((group.label.clone(), kind));
                        }
                        let unit = if group.objects == 0 && group.tiles > 1 {
                            " tiles"
                        } else {
                            ""
                        };
                        ui.add(
                            Label::new(format!("{} ({}{unit})", group.label, group.count()))
                                .truncate(),
                        );
                        Some(group)
                    });
                    if ui.rect_contains_pointer(line.response.rect) && line.inner.is_some() {
                        pointed_at = line.inner;
                    }
                }
            });
        let things = pointed_at.map_or(&[][..], |group| &group.things);
        if self.lit.0 != things {
            self.lit = (things.to_vec(), source.boxes_of(things));
        }
        answer
    }
}

/// A tile's own picture or, for several things, a small map of where they are.
fn picture_of(source: &LabelledMap, things: &[Thing], art: Option<&Arc<MapArt>>) -> RgbaImage {
    if let Some(picture) = art.and_then(|art| source.draw_tile(things, art, PICTURE_SIDE)) {
        return picture;
    }
    let whole = source.bounds();
    let scale = f64::from(PICTURE_SIDE - 1) / whole.size().x.max(whole.size().y).max(1.0);
    let mut picture = RgbaImage::new(PICTURE_SIDE, PICTURE_SIDE);
    for bounds in source.boxes_of(things) {
        let [min, max] = [bounds.min, bounds.max].map(|corner| (corner - whole.min) * scale);
        let pixels = |from: f64, to: f64| {
            from as u32..((to.ceil() as u32).max((from as u32).saturating_add(1))).min(PICTURE_SIDE)
        };
        for y in pixels(min.y, max.y) {
            for x in pixels(min.x, max.x) {
                picture.put_pixel(x, y, Rgba([255, 225, 77, 255]));
            }
        }
    }
    picture
}

/// The buttons that make a clicked thing wall, floor or nothing.
fn usual_kinds(
    ui: &mut Ui,
    group: &LabelGroup,
    is_open_ground: bool,
) -> Option<Option<ObjectKind>> {
    // On open ground, all that is nothing can be walked on, and the first floor would take that ground away.
    let others = if is_open_ground {
        [
            ("Only floor", ObjectKind::Floor),
            ("Floor", ObjectKind::Ignore),
        ]
    } else {
        [
            ("Floor", ObjectKind::Floor),
            ("Nothing", ObjectKind::Ignore),
        ]
    };
    let mut chosen = None;
    for (title, kind) in [("Wall", ObjectKind::Wall)].into_iter().chain(others) {
        let button = ui.add(Button::new(title).selected(group.kind == Some(kind)));
        if button
            .accessible_name(format!("Make {} {}", group.label, title.to_lowercase()))
            .clicked()
        {
            chosen = Some(Some(kind));
        }
    }
    chosen
}

/// The menu of all kinds, with a button that takes back a guess or, if the label `is_told`, the answer.
fn kind_menu(
    ui: &mut Ui,
    row: usize,
    group: &LabelGroup,
    is_told: bool,
) -> Option<Option<ObjectKind>> {
    let mut chosen = None;
    let current = match group.kind {
        None => RichText::new("no kind").weak(),
        Some(kind) if group.is_guess => {
            RichText::new(format!("{} (a guess)", kind.name())).color(ui.visuals().warn_fg_color)
        }
        Some(kind) => RichText::new(kind.name()),
    };
    let menu = ComboBox::from_id_salt(("kind", row))
        .width(130.0)
        .height(520.0)
        .selected_text(current)
        .show_ui(ui, |ui| {
            for &kind in ObjectKind::VARIANTS {
                if ui
                    .selectable_label(group.kind == Some(kind), kind.name())
                    .clicked()
                {
                    chosen = Some(Some(kind));
                }
            }
        });
    menu.response
        .accessible_name(format!("Kind of {}", group.label));
    let undo = match (is_told, group.is_guess) {
        (true, _) => Some((ICON_UNDO, "answer", None)),
        (false, true) => Some((ICON_CLOSE, "guess", Some(ObjectKind::Unused))),
        (false, false) => None,
    };
    if let Some((icon, what, kind)) = undo {
        let name = format!("Take back the {what} for {}", group.label);
        if icon_button(ui, icon, &name).on_hover_text(&name).clicked() {
            chosen = Some(kind);
        }
    }
    chosen
}
