//! Asks what the objects of a Tiled map are.

use egui::{ComboBox, DragValue, ScrollArea, Ui};
use strum::VariantArray;

use super::buttons::button_row;
use crate::app::command::{Command, TiledImport};
use crate::app::panel::PanelContext;
use crate::app::widgets::hint;
use crate::files::{Aliases, LabelGroup, ObjectKind, Tiled};

const ROW_HEIGHT: f32 = 22.0;

/// What the window must have room for besides the list.
const HEIGHT_AROUND_LIST: f32 = 285.0;

pub struct TiledDialog {
    import: TiledImport,
    /// As the import's aliases now have them.
    groups: Vec<LabelGroup>,
}

impl TiledDialog {
    pub fn new(tiled: Tiled) -> Self {
        Self::resume(TiledImport { pixels_per_unit: tiled.tile, aliases: Aliases::default(), tiled })
    }

    /// With the answers that were given before.
    pub fn resume(import: TiledImport) -> Self {
        Self { groups: import.tiled.label_groups(&import.aliases), import }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) -> bool {
        ui.heading(format!("Import {}", self.import.tiled.path.file_name().unwrap_or_default().display()));
        hint(
            ui,
            "Objects are known by their class, then their name, then their layer. Say what each group is.",
        );
        ui.horizontal(|ui| {
            ui.label("Pixels to a unit");
            ui.add(DragValue::new(&mut self.import.pixels_per_unit).range(0.01..=100_000.0).speed(0.2))
                .accessible_name("Pixels to a unit");
        });
        self.group_list(ui);
        if !self.groups.iter().any(|group| group.kind == Some(ObjectKind::Task)) {
            let text = "A game needs a task. Make a group one here, or place a console later.";
            ui.colored_label(ui.visuals().warn_fg_color, text);
        }
        let clicked = button_row(ui, &["Import", "Cancel"]);
        if clicked == Some("Import") {
            cx.send(Command::ImportTiled(self.import.clone().into()));
        }
        clicked.is_none()
    }

    fn group_list(&mut self, ui: &mut Ui) {
        let height = (ui.ctx().content_rect().height() - HEIGHT_AROUND_LIST).max(60.0);
        let mut new_alias = None;
        let list = ScrollArea::vertical().max_height(height).auto_shrink([false, true]);
        list.show_rows(ui, ROW_HEIGHT, self.groups.len(), |ui, range| {
            for group in &self.groups[range] {
                if let Some(kind) = ui.horizontal(|ui| group_row(ui, group)).inner {
                    new_alias = Some((group.label.clone(), kind));
                }
            }
        });
        if let Some(alias) = new_alias {
            self.import.aliases.0.push(alias);
            self.groups = self.import.tiled.label_groups(&self.import.aliases);
        }
    }
}

/// Gives the kind that was chosen for it.
fn group_row(ui: &mut Ui, group: &LabelGroup) -> Option<ObjectKind> {
    let mut chosen = None;
    let current = group.kind.map_or("skip".to_owned(), ObjectKind::name);
    let menu = ComboBox::from_id_salt(&group.label).width(140.0).height(460.0).selected_text(current);
    let menu = menu.show_ui(ui, |ui| {
        for &kind in ObjectKind::VARIANTS {
            if ui.selectable_label(group.kind == Some(kind), kind.name()).clicked() {
                chosen = Some(kind);
            }
        }
    });
    menu.response.accessible_name(format!("Kind of {}", group.label));
    ui.add(egui::Label::new(format!("{} ({})", group.label, group.count)).truncate());
    chosen
}
