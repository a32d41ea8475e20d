//! Asks what the objects of a Tiled map are.

use egui::{ComboBox, DragValue, ScrollArea, Ui};
use strum::VariantArray;

use crate::app::command::Command;
use crate::app::state::Cx;
use crate::app::widgets::hint;
use crate::files::{Aliases, LabelGroup, ObjectKind, Tiled};

#[derive(Clone, Debug, PartialEq)]
pub struct TiledImport {
    pub tiled: Tiled,
    pub scale: f64,
    pub aliases: Aliases,
    /// Label, count and kind, as the aliases now have them.
    rows: Vec<LabelGroup>,
}

impl TiledImport {
    pub fn new(tiled: Tiled) -> Self {
        Self {
            scale: tiled.tile,
            rows: tiled.label_groups(&Aliases::default()),
            aliases: Aliases::default(),
            tiled,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        ui.heading(format!("Import {}", self.tiled.path.file_name().unwrap_or_default().display()));
        hint(
            ui,
            "Objects are known by their class, then their name, then their layer. Say what each group is.",
        );
        ui.horizontal(|ui| {
            ui.label("Pixels to a unit");
            ui.add(DragValue::new(&mut self.scale).range(0.01..=100_000.0).speed(0.2))
                .accessible_name("Pixels to a unit");
        });
        let (height, mut chosen) = ((ui.ctx().content_rect().height() - 285.0).max(60.0), None);
        ScrollArea::vertical().max_height(height).auto_shrink([false, true]).show_rows(
            ui,
            22.0,
            self.rows.len(),
            |ui, range| {
                for LabelGroup { label, count, kind } in &self.rows[range] {
                    ui.horizontal(|ui| {
                        let menu = ComboBox::from_id_salt(label).width(140.0).height(460.0);
                        let menu = menu
                            .selected_text(kind.map_or("skip".to_owned(), ObjectKind::name))
                            .show_ui(ui, |ui| {
                                for &option in ObjectKind::VARIANTS {
                                    if ui.selectable_label(*kind == Some(option), option.name()).clicked() {
                                        chosen = Some((label.clone(), option));
                                    }
                                }
                            });
                        menu.response.accessible_name(format!("Kind of {label}"));
                        ui.add(egui::Label::new(format!("{label} ({count})")).truncate());
                    });
                }
            },
        );
        if let Some(alias) = chosen {
            self.aliases.0.push(alias);
            self.rows = self.tiled.label_groups(&self.aliases);
        }
        if !self.rows.iter().any(|group| group.kind == Some(ObjectKind::Task)) {
            ui.colored_label(
                ui.visuals().warn_fg_color,
                "A game needs a task. Make a group one here, or place a console later.",
            );
        }
        let answer = super::buttons(ui, &["Import", "Cancel"]);
        if answer == Some(0) {
            cx.send(Command::ImportTiled(self.clone().into()));
        }
        answer.is_none()
    }
}
