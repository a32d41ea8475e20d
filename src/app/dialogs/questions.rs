//! The dialogs that only ask a question.

use std::path::Path;

use egui::{RichText, Ui, WidgetText};

use super::buttons::button_row;
use crate::app::command::{Command, FileAction, TimeTravel};
use crate::app::panel::PanelContext;
use crate::app::session::{AppState, DocumentKind};
use crate::game::{AgentFailure, Branch, BranchId};

pub struct QuestionDialog {
    title: String,
    text: WidgetText,
    answers: Vec<AnswerButton>,
}

struct AnswerButton {
    label: &'static str,
    /// `None` for the answer that only closes the dialog.
    command: Option<Command>,
}

impl QuestionDialog {
    fn new(title: impl Into<String>, text: impl Into<WidgetText>) -> Self {
        Self { title: title.into(), text: text.into(), answers: Vec::new() }
    }

    fn answer(mut self, label: &'static str, command: Command) -> Self {
        self.answers.push(AnswerButton { label, command: Some(command) });
        self
    }

    fn cancel(mut self, label: &'static str) -> Self {
        self.answers.push(AnswerButton { label, command: None });
        self
    }

    /// Says whether it is still unanswered.
    pub fn show(self, ui: &mut Ui, cx: &mut PanelContext) -> bool {
        ui.heading(self.title);
        ui.label(self.text);
        let labels: Vec<&str> = self.answers.iter().map(|answer| answer.label).collect();
        let Some(clicked) = button_row(ui, &labels) else { return true };
        let answer = self.answers.into_iter().find(|answer| answer.label == clicked);
        if let Some(command) = answer.and_then(|answer| answer.command) {
            cx.send(command);
        }
        false
    }
}

/// `command` is the one that would lose the work.
pub fn unsaved_work(state: &AppState, command: &Command) -> QuestionDialog {
    let session = &state.session;
    let discard = Command::DiscardThen(command.clone().into());
    let titles: Vec<String> =
        session.unsaved_branches().map(|branch| format!("“{}”", branch.title())).collect();
    let about_branches = if titles.is_empty() {
        String::new()
    } else {
        format!("Named or bookmarked, but in no recording: {}.", titles.join(", "))
    };
    if session.documents().is_map_unsaved() {
        let text = format!("{} has changes that are not saved. {about_branches}", session.map().name);
        return QuestionDialog::new("Save the map first?", text)
            .answer("Save", Command::SaveThen(DocumentKind::Map, command.clone().into()))
            .answer("Discard changes", discard)
            .cancel("Cancel");
    }
    if !session.has_unsaved_work() {
        return unsaved_preset(command.clone(), discard);
    }
    let text = if session.unsaved_map().is_some() {
        format!(
            "Another branch has changes to the map that are not saved. \
             To keep them, cancel and switch to it in Branches. {about_branches}"
        )
    } else {
        format!("{about_branches} To keep one, cancel, switch to it and save a recording.")
    };
    QuestionDialog::new("Drop the branches?", text).answer("Drop them", discard).cancel("Cancel")
}

pub fn unsaved_preset(after_saving: Command, without_saving: Command) -> QuestionDialog {
    QuestionDialog::new("Save the preset first?", "The tuning is in no file.")
        .answer("Save", Command::SaveThen(DocumentKind::Preset, after_saving.into()))
        .answer("Discard changes", without_saving)
        .cancel("Cancel")
}

pub fn changed_on_disk(kind: DocumentKind, path: &Path) -> QuestionDialog {
    let text =
        format!("{} was changed by another program, and there are unsaved edits here.", path.display());
    QuestionDialog::new("Reload the file?", text)
        .answer("Reload", Command::Reload(kind))
        .cancel("Keep my edits")
}

pub fn recover(origin: Option<&Path>) -> QuestionDialog {
    let what = origin.map_or("a map".to_owned(), |path| path.display().to_string());
    QuestionDialog::new(
        "Recover unsaved work?",
        format!("Ghostlight stopped with unsaved changes to {what}."),
    )
    .answer("Recover", Command::RecoverMap)
    .answer("Discard it", Command::DiscardRecoverableMap)
    .cancel("Ask next time")
}

pub fn delete_branch(state: &AppState, id: BranchId) -> QuestionDialog {
    let branch = state.session.branches().and_then(|branches| branches.get(id));
    let title = branch.map(Branch::title).unwrap_or_default();
    QuestionDialog::new("Delete the branch?", format!("“{title}” and its bookmarks will be gone."))
        .answer("Delete", Command::TimeTravel(TimeTravel::DeleteBranchAnyway(id)))
        .cancel("Cancel")
}

pub fn agent_failed(AgentFailure { player, tick, cause }: &AgentFailure) -> QuestionDialog {
    QuestionDialog::new(format!("{player}'s agent failed at {tick}"), RichText::new(cause).monospace())
        .answer("Retry", Command::RetryAgents)
        .answer("Seat a built-in agent", Command::DismissAgent(*player))
        .cancel("Stay paused")
}

pub fn no_link(state: &AppState, cause: &str) -> QuestionDialog {
    let question =
        QuestionDialog::new("Send a file instead?", format!("This moment cannot be a link: {cause}."));
    let question = match state.session.run() {
        Some(_) => question.answer("Save the recording", Command::AskForPath(FileAction::SaveRecording)),
        None => question.answer("Save the map", Command::AskForPath(FileAction::SaveMap)),
    };
    question.cancel("Cancel")
}
