//! What a panel shows in place of something that a player's view hides.

use egui::Ui;

use crate::app::command::{Command, SeatCommand};
use crate::app::panel::PanelContext;
use crate::paint::Viewpoint;
use crate::sim::PlayerId;

/// Says that `what` is hidden in a player's view, and offers the way back. The spectator is shown
/// nothing.
pub fn notice(ui: &mut Ui, cx: &mut PanelContext, what: &str) {
    let Viewpoint::Player(viewer) = cx.state.options.viewpoint else {
        return;
    };
    ui.horizontal_wrapped(|ui| {
        ui.weak(format!(
            "Hidden in {}'s view: {what}.",
            cx.state.name(viewer)
        ));
        if cx.state.spoiler_free_player().is_some() {
            cx.send_if(
                ui.small_button("Show spoilers").clicked(),
                Command::Seat(SeatCommand::ToggleSpoilers),
            );
        } else if ui.small_button("Back to spectator").clicked() {
            cx.send(Command::View(Viewpoint::Spectator));
        }
    });
}

/// Whether the viewer may look into a player's mind. If not, says so.
pub fn check_open_mind(ui: &mut Ui, cx: &mut PanelContext, player: PlayerId) -> bool {
    let is_open = cx.state.is_open_mind(player);
    if !is_open {
        notice(
            ui,
            cx,
            &format!("what {} is, sees and thinks", cx.state.name(player)),
        );
    }
    is_open
}
