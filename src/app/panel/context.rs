//! All that a panel is given.

use crate::app::command::Command;
use crate::app::session::{AppState, Hovered};
use crate::paint::Renderer;

/// A panel reads the state, and asks for changes by sending commands. Those are executed after the frame.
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

    /// The same, but with its commands going to another list.
    pub fn sending_to<'b>(&'b mut self, commands: &'b mut Vec<Command>) -> PanelContext<'b> {
        PanelContext {
            state: self.state,
            renderer: self.renderer,
            hovered: self.hovered,
            commands,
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
