//! Holds parts of a click back for a frame, where acting on them at once would lose something.
//!
//! - A press outside the field that is being typed in waits until that field has handed over its value. The
//!   press might otherwise hide the field, or change what it belongs to.
//! - A tap on a touchpad, or any click during a slow frame, presses and releases within one frame. Sliders and
//!   the timeline act while a button is down and would miss it, so the release waits.

use egui::{Context, Event, RawInput, Rect, Ui};

/// The egui plugin that delays those events.
#[derive(Default)]
pub struct ClickTiming {
    /// An event that has to wait, and all that followed it.
    held_back: Vec<Event>,
    /// The field that had the keyboard at the end of the last frame.
    typed_field: Option<Rect>,
    /// Whether this frame takes the keyboard from that field.
    ends_typing: bool,
}

impl egui::Plugin for ClickTiming {
    fn debug_name(&self) -> &'static str {
        "click timing"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        input.events.splice(..0, self.held_back.drain(..));
        // A field that takes the keyboard back at once must not hold the press for ever.
        let has_waited = std::mem::take(&mut self.ends_typing);
        if let Some(field) = self.typed_field.filter(|_| !has_waited)
            && let Some(press) = input
                .events
                .iter()
                .position(|event| is_press_outside(event, field))
        {
            self.held_back = input.events.split_off(press);
            // Keys that came before the press are the field's, so it keeps the keyboard for one more frame.
            self.ends_typing = input.events.iter().all(|event| {
                !matches!(event, Event::Text(_) | Event::Key { .. } | Event::Paste(_))
            });
            return;
        }
        // The first release that follows a press within this frame waits for the next.
        let mut has_pressed = false;
        let release = input.events.iter().position(|event| {
            let Event::PointerButton { pressed, .. } = *event else {
                return false;
            };
            has_pressed |= pressed;
            has_pressed && !pressed
        });
        if let Some(release) = release {
            self.held_back = input.events.split_off(release);
        }
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        if self.ends_typing {
            ui.memory_mut(|memory| memory.stop_text_input());
        }
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx();
        let focused = ctx
            .memory(|memory| memory.focused())
            .filter(|_| ctx.text_edit_focused());
        self.typed_field = focused
            .and_then(|id| ctx.read_response(id))
            .map(|field| field.rect);
        if !self.held_back.is_empty() {
            ctx.request_repaint();
        }
    }
}

fn is_press_outside(event: &Event, field: Rect) -> bool {
    matches!(*event, Event::PointerButton { pos, pressed: true, .. } if !field.contains(pos))
}
