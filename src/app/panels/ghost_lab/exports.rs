//! Takes the tuned look away: as an atlas for an engine, or as a GIF of the ghost.

use egui::{CollapsingHeader, Ui};

use crate::app::command::{Command, FileAction, GhostBackground};
use crate::app::panel::PanelContext;
use crate::app::widgets::{NumberField, heading, hint};
use crate::paint::sheets::{Atlas, GhostLoop};
use crate::sim::{MAX_PLAYERS, PlayerSet};

/// Viewers slow down a GIF that is faster than this.
const MAX_FRAME_RATE: u32 = 50;

pub fn show(
    ui: &mut Ui,
    cx: &mut PanelContext,
    ghost: &mut GhostLoop,
    background: GhostBackground,
) {
    heading(ui, "Export");
    hint(
        ui,
        "An atlas has the ghost, idle, walk and body, for Phaser, Pixi and other engines.",
    );
    ui.horizontal_wrapped(|ui| {
        let GhostLoop { rate, pixels, .. } = *ghost;
        let atlas = |suits| {
            Command::AskForPath(FileAction::ExportAtlas(Atlas {
                suits,
                rate,
                seconds: None,
                pixels,
            }))
        };
        if cx.state.options.art.is_some() {
            cx.send_if(
                ui.button("Atlas of your character…").clicked(),
                atlas(vec![ghost.player]),
            );
        } else {
            cx.send_if(
                ui.button(format!("Atlas of {}…", ghost.player)).clicked(),
                atlas(vec![ghost.player]),
            );
            cx.send_if(
                ui.button("Atlas of all suits…").clicked(),
                atlas(PlayerSet::first(MAX_PLAYERS).iter().collect()),
            );
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.add(
            NumberField::new("Frame rate", &mut ghost.rate, 1..=MAX_FRAME_RATE)
                .label("Rate")
                .unit("frames/s"),
        );
        ui.add(
            NumberField::new("Pixels to the size", &mut ghost.pixels, 8..=256)
                .label("Body")
                .unit("px"),
        );
    });
    CollapsingHeader::new("The ghost alone, as a GIF")
        .show_unindented(ui, |ui| show_loop(ui, cx, ghost, background));
}

fn show_loop(
    ui: &mut Ui,
    cx: &mut PanelContext,
    ghost: &mut GhostLoop,
    background: GhostBackground,
) {
    ui.horizontal_wrapped(|ui| {
        let gif = ui
            .button("GIF…")
            .on_hover_text("On the ground chosen above");
        cx.send_if(
            gif.clicked(),
            Command::AskForPath(FileAction::ExportGhostGif {
                ghost: ghost.clone(),
                background,
            }),
        );
        ui.add(
            NumberField::new("Length of the loop", &mut ghost.seconds, 0.2..=10.0)
                .label("Length")
                .speed(0.05)
                .unit("s"),
        );
    });
    let params = cx.state.session.params();
    let rounded = ghost.rounded(params).ghost;
    let [width, height] = ghost.frame(params, cx.state.options.art.as_deref()).size;
    let text = format!(
        "{} frames of {width} × {height}. In whole cycles, the bob is {:.2} Hz, the pulse {:.2} Hz and the tail {:.2} Hz.",
        ghost.frames(),
        rounded.hover_frequency,
        rounded.alpha_frequency,
        rounded.wave_frequency
    );
    hint(ui, &text);
}
