//! The Earlier work dialog: all that was replaced, deleted or left behind, and is in none of the user's files.

use std::path::PathBuf;

use egui::{Align, Label, Layout, RichText, ScrollArea, Ui};
use web_time::{Duration, UNIX_EPOCH};

use super::buttons::button_row;
use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::widgets::{hint, is_settled};
use crate::files::workspace::Workspace;

/// One entry of the list: a workspace that no window has open.
pub struct EarlierWork {
    pub folder: PathBuf,
    pub workspace: Workspace,
    /// Whether Delete was clicked once, and waits for a second click.
    is_confirming: bool,
}

impl EarlierWork {
    pub fn new(folder: PathBuf, workspace: Workspace) -> Self {
        Self {
            folder,
            workspace,
            is_confirming: false,
        }
    }

    /// Whether its tuning differs from its preset, so that it is listed and can be taken alone.
    pub fn has_tuning(&self) -> bool {
        self.workspace.params != self.workspace.saved_params
    }

    fn title(&self) -> String {
        let Workspace {
            set_aside_as,
            map_name,
            ..
        } = &self.workspace;
        set_aside_as
            .clone()
            .unwrap_or_else(|| format!("Work on {map_name}"))
    }

    /// When it was last changed, and what it holds.
    fn summary(&self) -> String {
        let workspace = &self.workspace;
        let age = UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .saturating_sub(Duration::from_micros(workspace.changed));
        let mut parts = Vec::new();
        parts.extend((workspace.changed > 0).then(|| match age.as_secs() / 60 {
            0 => "just now".to_owned(),
            minutes @ ..120 => format!("{minutes} min ago"),
            minutes @ ..2880 => format!("{} hours ago", minutes / 60),
            minutes => format!("{} days ago", minutes / 1440),
        }));
        parts.extend(workspace.is_map_unsaved.then(|| "map edited".to_owned()));
        let games = || workspace.branches.iter().filter(|branch| branch.is_unsaved);
        let played = games().filter(|branch| branch.is_played).count();
        let counted = [
            (played, "a game that you played", "games that you played"),
            (games().count() - played, "a branch", "branches"),
        ];
        for (count, one, many) in counted {
            parts.extend((count > 0).then(|| {
                if count == 1 {
                    one.to_owned()
                } else {
                    format!("{count} {many}")
                }
            }));
        }
        let attachments = workspace
            .attachments
            .iter()
            .filter(|attachment| attachment.is_unsaved);
        parts.extend(attachments.map(|attachment| format!("a {}", attachment.kind.title())));
        let tuned: Vec<String> = (workspace.params.differences(&workspace.saved_params))
            .map(|tunable| {
                format!(
                    "{} {}",
                    tunable.label.to_lowercase(),
                    tunable.get(&workspace.params)
                )
            })
            .collect();
        parts.extend(
            (!tuned.is_empty())
                .then(|| format!("{} with {}", workspace.preset_name, tuned.join(", "))),
        );
        parts.join(" · ")
    }

    /// Draws this entry with its buttons, and says whether the dialog stays open.
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) -> bool {
        let mut command = None;
        ui.allocate_ui_with_layout(
            egui::vec2(ui.available_width(), 38.0),
            Layout::right_to_left(Align::Min),
            |ui| {
                let delete = ui.button(if self.is_confirming {
                    "Delete for good"
                } else {
                    "Delete"
                });
                if is_settled(ui, "delete", self.is_confirming) && delete.clicked() {
                    cx.send_if(
                        self.is_confirming,
                        Command::DeleteEarlierWork(self.folder.clone()),
                    );
                    self.is_confirming = true;
                }
                if ui
                    .button("Open")
                    .on_hover_text("What is open now takes its place in this list")
                    .clicked()
                {
                    command = Some(Command::OpenEarlierWork(self.folder.clone()));
                }
                let params = &self.workspace.params;
                if self.has_tuning()
                    && params != cx.state.session.params()
                    && ui
                        .button("Use its tuning")
                        .on_hover_text("Your map and your games stay open")
                        .clicked()
                {
                    command = Some(Command::UseEarlierTuning(self.folder.clone()));
                }
                if self
                    .workspace
                    .branches
                    .iter()
                    .any(|branch| branch.is_unsaved)
                    && cx.state.session.history().is_some()
                    && ui
                        .button("Add its games")
                        .on_hover_text("They join your branches")
                        .clicked()
                {
                    command = Some(Command::AddEarlierGames(self.folder.clone()));
                }
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.add(Label::new(RichText::new(self.title()).strong()).truncate());
                    ui.add(Label::new(RichText::new(self.summary()).weak()).wrap());
                });
            },
        );
        command.map(|command| cx.send(command)).is_none()
    }
}

/// Draws the dialog, and says whether it stays open.
pub fn show(ui: &mut Ui, cx: &mut PanelContext, entries: &mut [EarlierWork]) -> bool {
    ui.heading("Earlier work");
    let lead = if entries.is_empty() {
        "There is none yet. "
    } else {
        ""
    };
    hint(
        ui,
        &format!(
            "{lead}Whatever you replace, delete or leave unsaved is kept here, until you delete it for good."
        ),
    );
    let mut stays_open = true;
    ScrollArea::vertical()
        .max_height((ui.ctx().content_rect().height() - 220.0).max(60.0))
        .show(ui, |ui| {
            for entry in entries {
                ui.separator();
                stays_open &= ui
                    .push_id(entry.folder.clone(), |ui| entry.show(ui, cx))
                    .inner;
            }
        });
    button_row(ui, &["Close"]).is_none() && stays_open
}
