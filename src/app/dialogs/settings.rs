//! The Settings dialog, for the choices that return at the next start.

use egui::Ui;

use super::buttons::button_row;
use crate::app::command::{Command, Switch};
use crate::app::panel::{PanelContext, command_switch, volume_slider};
use crate::app::widgets::{free_text_field, heading, hint};
use crate::files::link::USUAL_PAGE;
use crate::host::page;

/// Draws the dialog, and says whether it stays open.
pub fn show(ui: &mut Ui, cx: &mut PanelContext) -> bool {
    let mut setting =
        |ui: &mut Ui, switch, help| command_switch(ui, cx, Command::Toggle(switch), help);
    ui.heading("Settings");
    heading(ui, "Look");
    setting(ui, Switch::LightTheme, "Light panels and a light ground");
    setting(
        ui,
        Switch::ReducedMotion,
        "Nothing shakes, flickers or flashes",
    );
    setting(ui, Switch::Symbols, "Tell players apart without colour");
    heading(ui, "Canvas");
    setting(ui, Switch::TaskBar, "The crew's progress, along the top");
    setting(ui, Switch::PlayerList, "Who is alive, on the right");
    setting(ui, Switch::Minimap, "The whole map, at the bottom right");
    setting(
        ui,
        Switch::Controls,
        "Playback and overlays, at the bottom left",
    );
    setting(
        ui,
        Switch::CentreOnMeetings,
        "Move to the button while a meeting is on",
    );
    heading(ui, "Sound");
    ui.horizontal(|ui| volume_slider(ui, cx));
    if let Some(reason) = &cx.state.why_silent {
        hint(ui, &format!("Silent: {reason}."));
    }
    // A page makes links to itself.
    if page::address().is_none() {
        heading(ui, "Links");
        hint(
            ui,
            "Where you host Ghostlight's web page. A link to any address also opens when pasted into this window.",
        );
        let mut address = cx.state.settings.page_address.clone();
        free_text_field(
            ui,
            "Address of the page",
            USUAL_PAGE,
            &mut address,
            f32::INFINITY,
        );
        cx.send_if(
            address != cx.state.settings.page_address,
            Command::PageAddress(address),
        );
    }
    button_row(ui, &["Close"]).is_none()
}
