//! Offers a file for each piece of work that is about to be lost, because it cannot be kept.

use egui::{Label, ScrollArea, Ui};

use super::buttons::{DISCARD, button_row};
use crate::app::command::{Command, FileAction};
use crate::app::panel::PanelContext;
use crate::app::session::MAX_BRANCHES;
use crate::app::session::Piece;
use crate::app::widgets::hint;

const MAKE_ROOM: &str = "Make room in Earlier work…";

/// The question that is asked before work is lost.
pub struct UnkeptWork {
    /// The unsaved pieces that would be lost.
    pub pieces: Vec<Piece>,
    /// Why they cannot be kept.
    pub cause: String,
    /// The command that would lose them. It is executed again after each save, until nothing is
    /// left to ask about.
    pub command: Command,
    /// Whether there is earlier work whose deletion could make room.
    pub offers_earlier_work: bool,
}

impl UnkeptWork {
    /// Draws the question, and says whether it stays open.
    pub fn show(&self, ui: &mut Ui, cx: &mut PanelContext) -> bool {
        let (title, lead) = match self.command {
            Command::KeepWork => (
                "Save your work",
                "Closing this window would lose:".to_owned(),
            ),
            Command::MakeRoomForBranches => (
                "Save these branches first?",
                format!("There are more than {MAX_BRANCHES}. Making room would lose:"),
            ),
            _ => ("Save your work first?", "Going on would lose:".to_owned()),
        };
        ui.heading(title);
        ui.label(lead);
        let mut stays_open = true;
        ScrollArea::vertical().max_height(280.0).show(ui, |ui| {
            for &piece in &self.pieces {
                let title = piece.title(&cx.state.session);
                ui.horizontal(|ui| {
                    let save = ui
                        .add_enabled(
                            FileAction::saving(piece).is_some(),
                            egui::Button::new("Save…"),
                        )
                        .on_disabled_hover_text(
                            "This has no file to save to. Make room, and it is kept.",
                        );
                    if save.accessible_name(format!("Save {title}")).clicked() {
                        cx.send(Command::SaveThen(piece, self.command.clone().into()));
                        stays_open = false;
                    }
                    ui.add(Label::new(title).truncate());
                });
            }
        });
        hint(ui, &format!("It cannot be kept for you: {}.", self.cause));

        let loses_nothing_yet = self.command == Command::KeepWork;
        let mut buttons = Vec::new();
        buttons.extend((!loses_nothing_yet).then_some(DISCARD));
        buttons.extend(self.offers_earlier_work.then_some(MAKE_ROOM));
        buttons.push(if loses_nothing_yet { "Close" } else { "Cancel" });
        match (button_row(ui, &buttons), &self.command) {
            (None, _) => return stays_open,
            (Some(DISCARD), command) => cx.send(Command::DiscardThen(command.clone().into())),
            (Some(MAKE_ROOM), _) => cx.send(Command::EarlierWork),
            // This question took the import dialog's place, so Cancel returns there.
            (Some(_), Command::ImportLabelled(choices)) => {
                cx.send(Command::ResumeImport(choices.clone()))
            }
            (Some(_), _) => {}
        }
        false
    }
}
