//! The context that a panel is drawn with: the state to read, and the queue for its commands.

use egui::{Response, Ui};

use crate::app::command::Command;
use crate::app::session::{AppState, Hovered};
use crate::paint::Renderer;
use crate::paint::tuning_preview::TuningFocus;

/// What a panel is given. It reads the state, and asks for changes by sending commands, which are
/// executed after the frame.
pub struct PanelContext<'a> {
    pub state: &'a AppState,
    pub renderer: &'a mut Renderer,
    /// What the canvas is to highlight in the next frame.
    pub hovered: &'a mut Hovered,
    commands: &'a mut Vec<Command>,
}

impl<'a> PanelContext<'a> {
    pub fn new(
        state: &'a AppState,
        renderer: &'a mut Renderer,
        hovered: &'a mut Hovered,
        commands: &'a mut Vec<Command>,
    ) -> Self {
        Self {
            state,
            renderer,
            hovered,
            commands,
        }
    }

    /// A context like this one whose commands go to another list.
    pub fn sending_to<'b>(&'b mut self, commands: &'b mut Vec<Command>) -> PanelContext<'b> {
        PanelContext {
            state: self.state,
            renderer: self.renderer,
            hovered: self.hovered,
            commands,
        }
    }

    /// Queues a command, to be executed after the frame.
    /// Lets the canvas show what a tunable does, while its `row` is pointed at or its control is in use.
    pub fn preview_tunable(
        &mut self,
        ui: &Ui,
        row: &Response,
        is_in_use: bool,
        focus: TuningFocus,
    ) {
        let is_pointed_at =
            ui.rect_contains_pointer(row.rect.expand(2.5)) && ui.ctx().dragged_id().is_none();
        if is_in_use || is_pointed_at && self.hovered.tuning.is_none() {
            // The value from when the pointer came to the row stays, to compare with.
            let same_row = self
                .state
                .hovered
                .tuning
                .filter(|earlier| earlier.key == focus.key);
            self.hovered.tuning = Some(same_row.unwrap_or(focus));
        }
    }

    pub fn send(&mut self, command: Command) {
        self.commands.push(command);
    }

    pub fn send_if(&mut self, condition: bool, command: Command) {
        if condition {
            self.send(command);
        }
    }
}
