//! A tap on a touchpad, or any click during a slow frame, presses and releases within one frame. Sliders and
//! the timeline act while a button is down, and would miss it.

use egui::{Context, Event, RawInput};

/// Holds the release of such a click, and all that follows it, back for one frame.
#[derive(Default)]
pub struct QuickClicks {
    held_back: Vec<Event>,
}

impl egui::Plugin for QuickClicks {
    fn debug_name(&self) -> &'static str {
        "quick clicks"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        input.events.splice(..0, self.held_back.drain(..));
        let mut has_pressed = false;
        let release = input.events.iter().position(|event| {
            let Event::PointerButton { pressed, .. } = *event else { return false };
            has_pressed |= pressed;
            has_pressed && !pressed
        });
        if let Some(release) = release {
            self.held_back = input.events.split_off(release);
        }
    }

    fn on_end_pass(&mut self, ui: &mut egui::Ui) {
        if !self.held_back.is_empty() {
            ui.ctx().request_repaint();
        }
    }
}
