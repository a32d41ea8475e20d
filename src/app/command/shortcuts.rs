//! The keyboard's shortcuts.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

use super::{ClipboardAction, Command, FIVE_SECONDS, FileAction, TimeTravel};
use crate::app::widgets::is_free_text_focused;
use crate::files::link;
use crate::host;
use crate::sim::{PlayerId, Tick};

/// The keys that a browser keeps for itself: with Ctrl or Cmd, they open a window, quit and reload.
const BROWSERS_KEYS: [Key; 3] = [Key::N, Key::Q, Key::R];

/// While this is held, the baseline and the tuning change places.
pub const FLIP_KEY: Key = Key::H;

/// A key combination, and the command that it gives.
pub struct Shortcut {
    pub keys: KeyboardShortcut,
    pub command: Command,
}

fn plain(key: Key, command: Command) -> Shortcut {
    Shortcut {
        keys: KeyboardShortcut::new(Modifiers::NONE, key),
        command,
    }
}

fn control(key: Key, command: Command) -> Shortcut {
    Shortcut {
        keys: KeyboardShortcut::new(Modifiers::COMMAND, key),
        command,
    }
}

fn control_shift(key: Key, command: Command) -> Shortcut {
    Shortcut {
        keys: KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, key),
        command,
    }
}

/// A shortcut also matches with Shift held, so those that need Shift come first.
pub fn shortcuts() -> Vec<Shortcut> {
    let mut all = vec![
        control_shift(Key::Z, Command::Redo(None)),
        control_shift(Key::S, Command::AskForPath(FileAction::SaveMap)),
        Shortcut {
            keys: KeyboardShortcut::new(Modifiers::SHIFT, Key::R),
            command: Command::Restart,
        },
        control(Key::Z, Command::Undo(None)),
        control(Key::Y, Command::Redo(None)),
        control(Key::N, Command::NewMap),
        control(Key::O, Command::AskForPath(FileAction::Open)),
        control(Key::S, Command::Save),
        control(Key::E, Command::SavePreset),
        control(Key::A, Command::Clipboard(ClipboardAction::SelectAll)),
        control(Key::X, Command::Clipboard(ClipboardAction::Cut)),
        control(Key::C, Command::Clipboard(ClipboardAction::Copy)),
        control(Key::V, Command::Clipboard(ClipboardAction::AskToPaste)),
        control(Key::D, Command::Clipboard(ClipboardAction::Duplicate)),
        plain(Key::Delete, Command::Clipboard(ClipboardAction::Delete)),
        plain(Key::Backspace, Command::Clipboard(ClipboardAction::Delete)),
        control(Key::K, Command::Palette),
        control(Key::Comma, Command::Settings),
        control(Key::Q, Command::Quit),
        plain(Key::F1, Command::Help),
        plain(Key::P, Command::PlayPause),
        plain(Key::Period, Command::Step(1)),
        plain(Key::Comma, Command::Step(-1)),
        plain(Key::PageDown, Command::Step(FIVE_SECONDS)),
        plain(Key::PageUp, Command::Step(-FIVE_SECONDS)),
        plain(Key::Home, Command::Seek(Tick(0))),
        plain(Key::End, Command::Seek(Tick::NEVER)),
        plain(Key::B, Command::JumpBack),
        plain(Key::CloseBracket, Command::Faster),
        plain(Key::OpenBracket, Command::Slower),
        control(Key::R, Command::Restart),
        plain(Key::N, Command::NextSeed),
        plain(Key::V, Command::DebugOverlay),
        plain(Key::E, Command::SwitchViewpoint),
        plain(Key::F, Command::ToggleFollow),
        plain(Key::Space, Command::ResetView),
        plain(Key::Plus, Command::ZoomIn),
        plain(Key::Equals, Command::ZoomIn),
        plain(Key::Minus, Command::ZoomOut),
        plain(Key::Num0, Command::Deselect),
        plain(Key::R, Command::TimeTravel(TimeTravel::PlayBackwards)),
        plain(Key::J, Command::TimeTravel(TimeTravel::PreviousEvent)),
        plain(Key::K, Command::TimeTravel(TimeTravel::NextEvent)),
        plain(Key::U, Command::TimeTravel(TimeTravel::RunUntil)),
        plain(Key::M, Command::TimeTravel(TimeTravel::AddBookmark)),
        plain(Key::I, Command::TimeTravel(TimeTravel::RangeStart)),
        plain(Key::O, Command::TimeTravel(TimeTravel::RangeEnd)),
        plain(Key::X, Command::TimeTravel(TimeTravel::ClearRange)),
        plain(Key::L, Command::TimeTravel(TimeTravel::Loop)),
        plain(Key::C, Command::TimeTravel(TimeTravel::CompareWithParent)),
    ];
    if !host::CAN.own_its_window {
        all.retain(|Shortcut { keys, .. }| {
            !(keys.modifiers.command && BROWSERS_KEYS.contains(&keys.logical_key))
        });
    }
    let digits = [
        Key::Num1,
        Key::Num2,
        Key::Num3,
        Key::Num4,
        Key::Num5,
        Key::Num6,
        Key::Num7,
        Key::Num8,
        Key::Num9,
    ];
    for (seat, key) in (0..).zip(digits) {
        all.push(plain(key, Command::SelectAndFollow(PlayerId(seat))));
    }
    all
}

/// The commands whose keys were pressed in this frame. While the user types, only those that save, undo and so on.
pub fn pressed_commands(ctx: &Context) -> Vec<Command> {
    let mut commands = Vec::new();
    let is_typing = ctx.text_edit_focused();
    if ctx.input(|input| input.events.is_empty()) {
        return commands;
    }
    let has_focus = ctx.memory(|memory| memory.focused().is_some());
    for Shortcut { keys, command } in shortcuts() {
        let is_undo = matches!(command, Command::Undo(_) | Command::Redo(_));
        if is_typing && (!command.takes_typed_values() || is_undo && is_free_text_focused(ctx)) {
            continue;
        }
        // These keys come as a paste of their own, with the text, so asking for it would paste twice.
        if command == Command::Clipboard(ClipboardAction::AskToPaste) {
            continue;
        }
        // Space presses a button that has the focus.
        if has_focus && keys.logical_key == Key::Space {
            continue;
        }
        let presses =
            ctx.input_mut(|input| input.count_and_consume_key(keys.modifiers, keys.logical_key));
        commands.extend(std::iter::repeat_n(command, presses));
    }
    if is_typing {
        return commands;
    }
    // The window system reports the clipboard's keys as events of their own.
    ctx.input(|input| commands.extend(input.events.iter().filter_map(clipboard_command)));
    commands
}

fn clipboard_command(event: &Event) -> Option<Command> {
    let action = match event {
        Event::Paste(text) => return Some(Command::paste(text.clone())),
        Event::Cut => ClipboardAction::Cut,
        Event::Copy => ClipboardAction::Copy,
        _ => return None,
    };
    Some(Command::Clipboard(action))
}

impl Command {
    /// What pasting a text means: a link is opened, and anything else is for the map editor.
    pub fn paste(text: String) -> Self {
        if link::is_link(&text) {
            Self::OpenLink(text)
        } else {
            Self::Clipboard(ClipboardAction::Paste(text))
        }
    }

    /// The command's first shortcut, as a keyboard has it printed: `]` rather than `CloseBracket`.
    pub fn shortcut_text(&self, ctx: &Context) -> Option<String> {
        let keys = shortcuts()
            .into_iter()
            .find(|shortcut| shortcut.command == *self)?
            .keys;
        let name = keys.logical_key.name();
        let symbol = keys.logical_key.symbol_or_name();
        Some(
            ctx.format_shortcut(&keys)
                .replace(name, if symbol.is_ascii() { symbol } else { name }),
        )
    }
}
