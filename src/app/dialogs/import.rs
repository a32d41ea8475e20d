//! Asks what the layers, tiles and objects of a Tiled or LDtk map are, and shows what comes of each answer.

use egui::{ComboBox, Label, ScrollArea, Ui, vec2};
use strum::VariantArray;

use super::buttons::button_row;
use super::import_preview::ImportPreview;
use crate::app::command::{Command, ImportChoices};
use crate::app::panel::PanelContext;
use crate::app::widgets::{NumberField, hint, toggle};
use crate::files::{Aliases, LabelGroup, LabelledMap, ObjectKind};

const ROW_HEIGHT: f32 = 22.0;
const LIST_WIDTH: f32 = 350.0;

/// What the window must have room for besides the list and the preview, and the most that those take.
const HEIGHT_AROUND: f32 = 200.0;
const MAX_HEIGHT: f32 = 640.0;

pub struct ImportDialog {
    choices: ImportChoices,
    /// The labels that decide something, as the aliases now have them, and then those that could.
    groups: Vec<LabelGroup>,
    others: Vec<LabelGroup>,
    has_art: bool,
    preview: ImportPreview,
}

impl ImportDialog {
    pub fn new(source: LabelledMap) -> Self {
        let aliases = Aliases::default();
        let mut dialog = Self::resume(ImportChoices {
            pixels_per_unit: source.usual_scale(&aliases),
            makes_playable: true,
            keeps_art: true,
            aliases,
            source: source.into(),
        });
        dialog.choices.makes_playable = dialog
            .groups
            .iter()
            .all(|group| group.kind != Some(ObjectKind::Task));
        dialog.choices.keeps_art = dialog.has_art;
        dialog
    }

    /// With the answers that were given before.
    pub fn resume(choices: ImportChoices) -> Self {
        let census = choices.source.census(&choices.aliases);
        Self {
            groups: census.groups(),
            others: census.other_labels(),
            has_art: choices.source.has_art(),
            preview: ImportPreview::default(),
            choices,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) -> bool {
        ui.heading(format!(
            "Import {}",
            self.choices
                .source
                .path
                .file_name()
                .unwrap_or_default()
                .display()
        ));
        hint(
            ui,
            "Objects and tiles are known by their class, name, properties and layer. Say what each group is.",
        );
        let height = (ui.ctx().content_rect().height() - HEIGHT_AROUND).clamp(60.0, MAX_HEIGHT);
        ui.horizontal_top(|ui| {
            let column = |ui: &mut Ui, width: f32, contents: &mut dyn FnMut(&mut Ui)| {
                ui.vertical(|ui| {
                    ui.set_min_size(vec2(width, height));
                    ui.set_max_size(vec2(width, height));
                    contents(ui);
                });
            };
            column(ui, LIST_WIDTH.min(ui.available_width() * 0.6), &mut |ui| {
                self.group_list(ui)
            });
            column(ui, ui.available_width().max(1.0), &mut |ui| {
                self.preview
                    .show(ui, &self.choices, cx.state.session.params())
            });
        });
        ui.add_space(6.0);
        ui.horizontal_wrapped(|ui| self.options(ui));
        let clicked = button_row(ui, &["Import", "Cancel"]);
        if clicked == Some("Import") {
            cx.send(Command::ImportLabelled(self.choices.clone().into()));
        }
        clicked.is_none()
    }

    fn options(&mut self, ui: &mut Ui) {
        let choices = &mut self.choices;
        ui.label("Pixels to a unit");
        ui.add(
            NumberField::new(
                "Pixels to a unit",
                &mut choices.pixels_per_unit,
                0.01..=100_000.0,
            )
            .speed(0.2)
            .decimals(3),
        )
        .on_hover_text("A player is 0.8 units wide");
        ui.add_space(12.0);
        toggle(ui, &mut choices.makes_playable, "Make playable afterwards").on_hover_text(
            "Finds rooms, and adds the tasks, vents and button that are missing. It can be undone",
        );
        if self.has_art {
            ui.add_space(12.0);
            toggle(
                ui,
                &mut choices.keeps_art,
                "Use its art as the reference picture",
            )
            .on_hover_text("It lies over the map in the Edit layout");
        }
    }

    fn group_list(&mut self, ui: &mut Ui) {
        let mut new_alias = None;
        let rows = self.groups.len() + self.others.len() + usize::from(!self.others.is_empty());
        ScrollArea::vertical()
            .id_salt("labels")
            .auto_shrink(false)
            .show_rows(ui, ROW_HEIGHT, rows, |ui, range| {
                for row in range {
                    let (group, unset) = match row.checked_sub(self.groups.len()) {
                        None => (&self.groups[row], "skip"),
                        Some(0) => {
                            ui.horizontal(|ui| {
                                ui.set_height(ROW_HEIGHT);
                                ui.weak("Labels that decide nothing yet");
                            });
                            continue;
                        }
                        Some(after) => (&self.others[after - 1], "not used"),
                    };
                    if let Some(kind) = ui.horizontal(|ui| group_row(ui, row, group, unset)).inner {
                        new_alias = Some((group.label.clone(), kind));
                    }
                }
            });
        if let Some(alias) = new_alias {
            self.add_alias(alias);
        }
    }

    fn add_alias(&mut self, alias: (String, ObjectKind)) {
        let ImportChoices {
            source,
            pixels_per_unit,
            aliases,
            ..
        } = &mut self.choices;
        let is_usual_scale = *pixels_per_unit == source.usual_scale(aliases);
        aliases.0.push(alias);
        if is_usual_scale {
            *pixels_per_unit = source.usual_scale(aliases);
        }
        let census = source.census(aliases);
        self.groups = census.groups();
        self.others = census.other_labels();
    }
}

/// Gives the kind that was chosen for it. `unset` is shown while it has none.
fn group_row(ui: &mut Ui, row: usize, group: &LabelGroup, unset: &str) -> Option<ObjectKind> {
    let mut chosen = None;
    let current = match group.kind {
        None => unset.to_owned(),
        Some(kind) if group.is_guess => format!("{} (a guess)", kind.name()),
        Some(kind) => kind.name(),
    };
    let menu = ComboBox::from_id_salt(("kind", row))
        .width(140.0)
        .height(480.0)
        .selected_text(current);
    let menu = menu.show_ui(ui, |ui| {
        for &kind in ObjectKind::VARIANTS {
            if ui
                .selectable_label(group.kind == Some(kind), kind.name())
                .clicked()
            {
                chosen = Some(kind);
            }
        }
    });
    menu.response
        .accessible_name(format!("Kind of {}", group.label));
    let unit = if group.objects == 0 && group.tiles > 1 {
        " tiles"
    } else {
        ""
    };
    ui.add(Label::new(format!("{} ({}{unit})", group.label, group.count())).truncate());
    chosen
}
