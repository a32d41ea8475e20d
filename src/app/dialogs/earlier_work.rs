//! The work of other windows, and of earlier starts, that is in none of the user's files.

use std::path::PathBuf;
use std::time::Duration;

use egui::{ScrollArea, Ui};

use super::buttons::button_row;
use crate::app::command::Command;
use crate::app::panel::PanelContext;
use crate::app::widgets::hint;
use crate::files::workspace::{INDEX_FILE, Workspace};
use crate::host::storage;

pub struct EarlierWork {
    folder: PathBuf,
    pub workspace: Workspace,
    age: Duration,
    /// Delete was clicked once, and asks for a second click.
    is_confirming: bool,
}

impl EarlierWork {
    pub fn read(folder: PathBuf) -> Option<Self> {
        let written = storage::modified(&folder.join(INDEX_FILE))?;
        let workspace = Workspace::load(&folder).ok()?;
        Some(Self { folder, workspace, age: written.elapsed().unwrap_or_default(), is_confirming: false })
    }

    fn summary(&self) -> String {
        let workspace = &self.workspace;
        let age = match self.age.as_secs() / 60 {
            minutes @ ..120 => format!("{minutes} min ago"),
            minutes @ ..2880 => format!("{} hours ago", minutes / 60),
            minutes => format!("{} days ago", minutes / 1440),
        };
        let mut parts = vec![age];
        if workspace.is_map_unsaved {
            parts.push("map edited".to_owned());
        }
        let tuned = workspace.params.differences(&workspace.saved_params).count();
        if tuned > 0 {
            parts.push(format!("{tuned} tuned"));
        }
        if workspace.branches.iter().any(|branch| branch.is_unsaved) {
            parts.push("kept branches".to_owned());
        }
        if workspace.branches.iter().any(|branch| branch.is_played) {
            parts.push("a game that you played".to_owned());
        }
        format!("{}: {}", workspace.map_name, parts.join(", "))
    }
}

pub fn show(ui: &mut Ui, cx: &mut PanelContext, entries: &mut [EarlierWork]) -> bool {
    ui.heading("Earlier work");
    if entries.is_empty() {
        hint(
            ui,
            "There is none. Unsaved work is listed here once you start afresh, or close a second window.",
        );
    } else {
        hint(ui, "What is open now takes its place in this list.");
    }
    let mut stays_open = true;
    ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
        for entry in entries {
            ui.horizontal(|ui| {
                if ui.button("Open").clicked() {
                    cx.send(Command::OpenEarlierWork(entry.folder.clone()));
                    stays_open = false;
                }
                if ui.button(if entry.is_confirming { "Delete for good" } else { "Delete" }).clicked() {
                    cx.send_if(entry.is_confirming, Command::DeleteEarlierWork(entry.folder.clone()));
                    entry.is_confirming = true;
                }
                ui.add(egui::Label::new(entry.summary()).truncate());
            });
        }
    });
    button_row(ui, &["Close"]).is_none() && stays_open
}
