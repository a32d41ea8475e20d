//! The dialogs that only ask a question.

use std::path::Path;

use egui::{RichText, Ui, WidgetText};

use super::buttons::button_row;
use crate::app::command::{Command, FileAction};
use crate::app::panel::PanelContext;
use crate::app::session::{AppState, DocumentKind};
use crate::game::AgentFailure;

/// A question with a button for each answer.
pub struct QuestionDialog {
    title: String,
    text: WidgetText,
    answers: Vec<AnswerButton>,
}

struct AnswerButton {
    label: &'static str,
    /// What the answer sends, or `None` if it only closes the dialog.
    command: Option<Command>,
}

impl QuestionDialog {
    fn new(title: impl Into<String>, text: impl Into<WidgetText>) -> Self {
        Self {
            title: title.into(),
            text: text.into(),
            answers: Vec::new(),
        }
    }

    fn answer(mut self, label: &'static str, command: Command) -> Self {
        self.answers.push(AnswerButton {
            label,
            command: Some(command),
        });
        self
    }

    fn cancel(mut self, label: &'static str) -> Self {
        self.answers.push(AnswerButton {
            label,
            command: None,
        });
        self
    }

    /// Draws the question, and says whether it is still unanswered.
    pub fn show(self, ui: &mut Ui, cx: &mut PanelContext) -> bool {
        ui.heading(self.title);
        ui.label(self.text);
        let labels: Vec<&str> = self.answers.iter().map(|answer| answer.label).collect();
        let Some(clicked) = button_row(ui, &labels) else {
            return true;
        };
        let answer = self
            .answers
            .into_iter()
            .find(|answer| answer.label == clicked);
        if let Some(command) = answer.and_then(|answer| answer.command) {
            cx.send(command);
        }
        false
    }
}

/// Asks whether a file that another program has changed should replace the unsaved edits.
pub fn changed_on_disk(kind: DocumentKind, path: &Path) -> QuestionDialog {
    let text = format!(
        "{} was changed by another program, and there are unsaved edits here.",
        path.display()
    );
    QuestionDialog::new("Reload the file?", text)
        .answer("Reload", Command::Reload(kind))
        .cancel("Keep my edits")
}

/// Asks how to go on after an outside agent has failed.
pub fn agent_failed(
    AgentFailure {
        player,
        tick,
        cause,
    }: &AgentFailure,
) -> QuestionDialog {
    QuestionDialog::new(
        format!("{player}'s agent failed at {tick}"),
        RichText::new(cause).monospace(),
    )
    .answer("Retry", Command::RetryAgents)
    .answer("Seat a built-in agent", Command::DismissAgent(*player))
    .cancel("Stay paused")
}

/// Says why this moment cannot be a link, and offers a file.
pub fn no_link(state: &AppState, cause: &str) -> QuestionDialog {
    let question = QuestionDialog::new(
        "Send a file instead?",
        format!("This moment cannot be a link: {cause}."),
    );
    let question = match state.session.history() {
        Some(_) => question.answer(
            "Save the recording",
            Command::AskForPath(FileAction::SaveRecording),
        ),
        None => question.answer("Save the map", Command::AskForPath(FileAction::SaveMap)),
    };
    question.cancel("Cancel")
}
