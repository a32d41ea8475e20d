//! Dialogs. One is open at a time.

mod help;
mod palette;
mod path;

use egui::{Context, Id, Modal, Ui};
pub use path::PathPrompt;

use super::command::{Command, Switch};
use super::state::Cx;
use super::widgets::{command_switch, heading, hint};

pub enum Dialog {
    Path(PathPrompt),
    Palette(palette::Palette),
    Help,
    Settings,
    /// Asks before a command that would lose the map's unsaved changes.
    Unsaved(Command),
}

impl Dialog {
    /// Says whether it stays open.
    pub fn show(&mut self, ctx: &Context, cx: &mut Cx) -> bool {
        let width: f32 = if matches!(self, Self::Help) { 700.0 } else { 440.0 };
        let modal = Modal::new(Id::unique(("dialog", std::mem::discriminant(self)))).show(ctx, |ui| {
            ui.set_width(width.min(ctx.content_rect().width() - 40.0).max(60.0));
            match self {
                Self::Path(prompt) => prompt.show(ui, cx),
                Self::Palette(palette) => palette.show(ui, cx),
                Self::Help => help::show(ui, cx),
                Self::Settings => settings(ui, cx),
                Self::Unsaved(command) => unsaved(ui, cx, command),
            }
        });
        modal.inner && !modal.should_close()
    }
}

/// A row of buttons at the bottom of a dialog. Gives the index of the one that was clicked.
fn buttons(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    ui.add_space(8.0);
    ui.horizontal(|ui| labels.iter().map(|&label| ui.button(label).clicked()).collect::<Vec<_>>()).inner.iter().position(|&clicked| clicked)
}

fn settings(ui: &mut Ui, cx: &mut Cx) -> bool {
    ui.heading("Settings");
    let mut group = |ui: &mut Ui, title, switches: &[(Switch, &str)]| {
        heading(ui, title);
        switches.iter().for_each(|&(switch, help)| command_switch(ui, cx, Command::Toggle(switch), help));
    };
    group(ui, "Look", &[
        (Switch::LightTheme, "Light panels and a light ground"),
        (Switch::ReducedMotion, "Nothing shakes, flickers or flashes"),
        (Switch::Symbols, "Tell players apart without colour"),
    ]);
    group(ui, "Canvas", &[
        (Switch::TaskBar, "The crew's progress, along the top"),
        (Switch::PlayerList, "Who is alive, on the right"),
        (Switch::Minimap, "The whole map, at the bottom right"),
        (Switch::Controls, "Playback and overlays, at the bottom left"),
        (Switch::CentreOnMeetings, "Move to the button while a meeting is on"),
    ]);
    heading(ui, "Sound");
    ui.horizontal(|ui| super::canvas::volume(ui, cx));
    if let Some(reason) = &cx.state.why_silent {
        hint(ui, &format!("Silent: {reason}."));
    }
    buttons(ui, &["Close"]).is_none()
}

fn unsaved(ui: &mut Ui, cx: &mut Cx, command: &Command) -> bool {
    ui.heading("Save the map first?");
    ui.label(format!("{} has changes that are not saved.", cx.state.session.map().name));
    let answer = buttons(ui, &["Save", "Discard changes", "Cancel"]);
    cx.send_if(answer == Some(0), Command::SaveThen(command.clone().into()));
    cx.send_if(answer == Some(1), Command::Discarding(command.clone().into()));
    answer.is_none()
}
