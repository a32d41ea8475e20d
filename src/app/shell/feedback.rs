//! What the window tells and asks the user: notices in its corner, and one dialog at a time.

use std::fmt::Display;

use egui::Context;

use super::notices::Notices;
use crate::app::dialogs::Dialog;
use crate::app::panel::PanelContext;
use crate::app::session::{AppState, SessionMessage};
use crate::paint::Viewpoint;

/// The open dialog and the notices.
#[derive(Default)]
pub struct Feedback {
    dialog: Option<Dialog>,
    notices: Notices,
}

impl Feedback {
    /// Shows a hint, in place of the last one.
    pub fn info(&mut self, text: impl Display) {
        self.notices.info(text);
    }

    /// Shows that something has been done.
    pub fn success(&mut self, text: impl Display) {
        self.notices.success(text);
    }

    /// Shows an error with its causes.
    pub fn error(&mut self, error: impl Display) {
        self.notices.error(error);
    }

    /// Shows the error of a result, if it has one.
    pub fn report(&mut self, result: Result<(), impl Display>) {
        if let Err(error) = result {
            self.error(error);
        }
    }

    /// Opens a dialog, in place of any that is open.
    pub fn open(&mut self, dialog: Dialog) {
        self.dialog = Some(dialog);
    }

    pub fn close_dialog(&mut self) {
        self.dialog = None;
    }

    pub fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    /// Turns the session's messages into notices and dialogs. A breakpoint also selects its player.
    pub fn take_messages(&mut self, ctx: &Context, state: &mut AppState) {
        for message in state.session.take_messages() {
            match message {
                SessionMessage::Info(text) => self.notices.info(text),
                SessionMessage::Error(text) => self.notices.error(text),
                SessionMessage::BreakpointHit { text, player } => {
                    self.notices.info(text);
                    let options = &mut state.options;
                    if player.is_some() && options.viewpoint == Viewpoint::Spectator {
                        options.selected = player;
                    }
                }
                // The Seats tab has the failure too, so a dialog that is being answered can stay.
                SessionMessage::AgentFailed(failure) if self.dialog.is_some() => {
                    self.notices.error(failure)
                }
                SessionMessage::AgentFailed(failure) => {
                    self.dialog = Some(Dialog::AgentFailed(failure))
                }
            }
            ctx.request_repaint();
        }
    }

    /// Draws the open dialog, and drops it once it closes.
    pub fn show_dialog(&mut self, ctx: &Context, cx: &mut PanelContext) {
        self.dialog.take_if(|dialog| !dialog.show(ctx, cx));
    }

    pub fn show_notices(&mut self, ctx: &Context) {
        self.notices.show(ctx);
    }

    #[cfg(test)]
    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialog.as_ref()
    }

    #[cfg(test)]
    pub fn notice_count(&self) -> usize {
        self.notices.count()
    }
}
