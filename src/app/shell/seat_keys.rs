//! Reads the keys of a person who plays a seat.

use egui::{Context, Event, FocusDirection, Key};

use crate::app::command::{STEERING_KEYS, SeatAction};
use crate::sim::{Heading, KeyboardInput};

/// How far a hold of the Use key or button has got.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum UseHold {
    #[default]
    Up,
    /// With nothing in reach yet.
    Seeking,
    Working,
    /// It opened or closed a screen.
    Spent,
}

/// What has to be kept from one frame to the next.
#[derive(Default)]
pub struct SeatKeys {
    pub heading: Heading,
    pub use_hold: UseHold,
    pub is_use_button_held: bool,
    /// Inputs wait while an outside agent thinks, since its tick is not whole yet.
    pub queued: Vec<KeyboardInput>,
    /// These went down as part of a shortcut or a text, and count only once they have come up again.
    spent: Vec<Key>,
}

/// The game's keys in one frame.
#[derive(Default)]
pub struct PressedKeys {
    pub heading: Heading,
    pub is_use_held: bool,
    pub actions: Vec<SeatAction>,
}

impl SeatKeys {
    /// Takes the keys away from every widget, so that an arrow moves no slider and no focus.
    pub fn take_pressed(&mut self, ctx: &Context, is_dialog_open: bool) -> PressedKeys {
        let has_modifier = ctx.input(|input| input.modifiers.command || input.modifiers.alt);
        if is_dialog_open || ctx.text_edit_focused() || has_modifier {
            self.spent = ctx.input(|input| input.keys_down.iter().copied().collect());
            return PressedKeys::default();
        }
        self.spent
            .retain(|&key| ctx.input(|input| input.key_down(key)));
        let is_ours = |key: &Key| {
            STEERING_KEYS.as_flattened().contains(key)
                || SeatAction::ALL.iter().any(|own| own.key() == *key)
        };
        let is_game_key = |event: &mut Event| matches!(event, Event::Key { key, modifiers, .. } if is_ours(key) && !modifiers.command);
        let mut fresh = Vec::new();
        ctx.input_mut(|input| {
            for event in input.events.extract_if(.., is_game_key) {
                if let Event::Key {
                    key,
                    pressed: true,
                    repeat: false,
                    ..
                } = event
                {
                    fresh.push(key);
                }
            }
        });
        // A tap that began and ended within one frame counts for that frame.
        let is_held = |key: Key| {
            fresh.contains(&key)
                || !self.spent.contains(&key) && ctx.input(|input| input.key_down(key))
        };
        let [left, right, up, down] =
            STEERING_KEYS.map(|keys| i8::from(keys.into_iter().any(is_held)));
        if left + right + up + down > 0 {
            ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        PressedKeys {
            heading: Heading {
                right: right - left,
                down: down - up,
            },
            is_use_held: is_held(SeatAction::Use.key()),
            actions: SeatAction::ALL
                .into_iter()
                .filter(|action| fresh.contains(&action.key()))
                .collect(),
        }
    }
}
