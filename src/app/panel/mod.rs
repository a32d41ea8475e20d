//! What a panel is, and what it works with. The panels and the canvas know each other only through this.

mod command_widgets;
mod context;
mod player_widgets;
mod pointer;

pub use command_widgets::{
    bundled_presets_menu, command_button, command_icon, command_switch, menu_item, menu_items,
    play_button, speed_menu, volume_slider,
};
pub use context::PanelContext;
use egui::Ui;
pub use player_widgets::{
    moment_or_hint, paint_badge, player_link, player_picker, selected_player,
};
pub use pointer::CanvasPointer;

use super::session::AppState;
use crate::files::Tab;
use crate::geom::Point;
use crate::paint::Pen;

/// The contents of a tab. While that is on top of its group, it may also draw on the canvas and use the pointer there.
pub trait Panel {
    /// Draws the contents of the tab.
    fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext);

    /// The place that the canvas shows close up, until the user moves the camera.
    fn close_up(&self, _: &AppState) -> Option<Point> {
        None
    }

    /// Draws on the canvas, over the players and their names.
    fn paint_overlay(&mut self, _: &mut Pen, _: &AppState) {}

    /// Draws on the canvas, on the floor and under all else.
    fn paint_floor(&mut self, _: &mut Pen, _: &AppState) {}

    /// Says whether this panel takes the primary button, so that the canvas neither pans nor selects with it.
    fn handle_pointer(&mut self, _: &CanvasPointer, _: &mut PanelContext) -> bool {
        false
    }
}

/// The panels, by their tabs.
pub trait PanelSet {
    /// The panel of a tab, or `None` for the canvas.
    fn get(&mut self, tab: Tab) -> Option<&mut dyn Panel>;
}
