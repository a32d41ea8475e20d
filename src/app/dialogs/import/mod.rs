//! Asks what the layers, tiles and objects of another program's map are, and shows what comes of each answer.

mod conversion;
mod labels;
mod picture;

use std::sync::Arc;

use conversion::Conversion;
use egui::{Label, RichText, ScrollArea, Ui, vec2};
use labels::LabelList;
use picture::MapPicture;

use super::buttons::button_row;
use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::widgets::{NumberField, hint, toggle};
use crate::files::{Aliases, ImportAnswers, LabelledMap, ObjectKind};
use crate::paint::theme;

const LIST_WIDTH: f32 = 390.0;
/// What the window must have room for besides the list and the picture, and the most that those take.
const HEIGHT_AROUND: f32 = 220.0;
const MAX_HEIGHT: f32 = 640.0;
/// The share of that height which the picture takes. The notes have the rest.
const PICTURE_SHARE: f32 = 0.76;

/// The import dialog, with the answers so far.
pub struct ImportDialog {
    source: Arc<LabelledMap>,
    answers: ImportAnswers,
    /// The scale that the aliases give, unless the user has set another.
    usual_scale: f64,
    has_art: bool,
    labels: LabelList,
    picture: MapPicture,
    conversion: Conversion,
    /// Import has been clicked, and waits for the conversion.
    is_confirmed: bool,
}

impl ImportDialog {
    /// A dialog with the answers that were given before, or else the usual ones.
    pub fn new(source: Arc<LabelledMap>, earlier: Option<ImportAnswers>) -> Self {
        let has_art = source.has_art();
        let answers = earlier.unwrap_or_else(|| {
            let aliases = Aliases::default();
            // A map that brings its own tasks is taken to be complete.
            let has_tasks = source
                .census(&aliases)
                .groups()
                .iter()
                .any(|group| group.kind == Some(ObjectKind::Task));
            ImportAnswers {
                file: source.path.clone(),
                scale: None,
                aliases,
                makes_playable: !has_tasks,
                keeps_art: has_art,
            }
        });
        Self {
            usual_scale: source.usual_scale(&answers.aliases),
            has_art,
            labels: LabelList::new(&source, &answers.aliases),
            picture: MapPicture::new(&source),
            conversion: Conversion::new(source.clone()),
            is_confirmed: false,
            answers,
            source,
        }
    }

    /// Draws the dialog, and says whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) -> bool {
        let looks = cx.state.session.params();
        self.conversion.keep_up_with(
            ui.ctx(),
            &self.answers,
            self.scale(),
            looks.look.hull_thickness,
        );
        ui.heading(format!(
            "Import {}",
            self.source.path.file_name().unwrap_or_default().display()
        ));
        hint(
            ui,
            "Point at a row to see where it is. Click on the map to say what is there.",
        );
        let height = (ui.ctx().content_rect().height() - HEIGHT_AROUND).clamp(60.0, MAX_HEIGHT);
        let mut answer = None;
        ui.horizontal_top(|ui| {
            let column = |ui: &mut Ui, width: f32, contents: &mut dyn FnMut(&mut Ui)| {
                ui.vertical(|ui| {
                    ui.set_min_size(vec2(width, height));
                    ui.set_max_size(vec2(width, height));
                    contents(ui);
                });
            };
            column(ui, LIST_WIDTH.min(ui.available_width() * 0.6), &mut |ui| {
                answer = self.labels.show(
                    ui,
                    &self.source,
                    &self.answers.aliases,
                    self.conversion.art(),
                );
            });
            column(ui, ui.available_width().max(1.0), &mut |ui| {
                let size = vec2(ui.available_width(), height * PICTURE_SHARE);
                let shows_art = self.answers.keeps_art;
                if let Some(click) = self.picture.show(
                    ui,
                    size,
                    &mut self.conversion,
                    self.labels.lit(),
                    shows_art,
                    looks,
                ) {
                    self.labels
                        .pick(&self.source, &self.answers.aliases, Some(click));
                }
                ScrollArea::vertical()
                    .id_salt("notes")
                    .auto_shrink(false)
                    .min_scrolled_height(0.0)
                    .show(ui, |ui| self.conversion.show_notes(ui));
            });
        });
        if let Some((label, kind)) = answer {
            self.answers.aliases.set(&label, kind);
            self.usual_scale = self.source.usual_scale(&self.answers.aliases);
            self.labels.refresh(&self.source, &self.answers.aliases);
        }
        ui.add_space(6.0);
        ui.horizontal_wrapped(|ui| self.options(ui));
        ui.horizontal(|ui| {
            let command = self.command_line();
            if ui.small_button("Copy the command").clicked() {
                ui.ctx().copy_text(command.clone());
            }
            ui.add(Label::new(RichText::new(command).font(theme::regular(12.0)).weak()).truncate());
        });
        match button_row(ui, &["Import", "Cancel"]) {
            Some("Cancel") => return false,
            Some(_) => self.is_confirmed = true,
            None => {}
        }
        if !self.is_confirmed || !self.conversion.is_ready_for(&self.answers) {
            return true;
        }
        self.is_confirmed = false;
        // One that failed keeps the dialog open, which shows why.
        let import = self.conversion.finished(&self.answers);
        import
            .map(|import| cx.send(Command::ImportLabelled(import.into())))
            .is_none()
    }

    fn scale(&self) -> f64 {
        self.answers.scale.unwrap_or(self.usual_scale)
    }

    /// Draws the scale and the switches under the list.
    fn options(&mut self, ui: &mut Ui) {
        let mut scale = self.scale();
        let field = NumberField::new("Pixels to a unit", &mut scale, 0.01..=100_000.0)
            .label("Pixels to a unit");
        if ui
            .add(field.speed(0.2).decimals(3))
            .on_hover_text("A player is 0.8 units wide")
            .changed()
        {
            self.answers.scale = Some(scale);
        }
        ui.add_space(12.0);
        toggle(
            ui,
            &mut self.answers.makes_playable,
            "Make playable afterwards",
        )
        .on_hover_text(
            "Finds rooms, and adds the tasks, vents and button that are missing. It can be undone",
        );
        if self.has_art {
            ui.add_space(12.0);
            toggle(ui, &mut self.answers.keeps_art, "Show its own art")
                .on_hover_text("Here, and on the floor in the Edit layout");
        }
    }

    /// The command that gives the same map.
    fn command_line(&self) -> String {
        let quoted = |text: &str| shlex::try_quote(text).unwrap_or_default().into_owned();
        let mut words = vec![
            "ghostlight import".to_owned(),
            quoted(&self.source.path.to_string_lossy()),
        ];
        words.extend(self.answers.scale.map(|scale| format!("--scale {scale}")));
        for (label, kind) in &self.answers.aliases.0 {
            let gap = if label.starts_with('-') { '=' } else { ' ' };
            words.push(format!(
                "--as{gap}{}",
                quoted(&format!("{label}={}", kind.name()))
            ));
        }
        words.extend(
            self.answers
                .makes_playable
                .then(|| "--make-playable".to_owned()),
        );
        words.push(format!(
            "-o {}",
            quoted(&self.source.path.with_extension("ron").to_string_lossy())
        ));
        words.join(" ")
    }
}
