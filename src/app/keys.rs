//! The keyboard's shortcuts.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

use super::clipboard::Clip;
use super::command::Command;
use super::documents::Errand;
use super::undo::Direction;
use crate::sim::{PlayerId, Tick};

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn control(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn control_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

/// A shortcut also matches with Shift held, so those that need Shift come first.
pub fn shortcuts() -> Vec<(KeyboardShortcut, Command)> {
    use Command::*;
    let mut all = vec![
        (control_shift(Key::Z), Retrace(Direction::Redo, None)),
        (control_shift(Key::S), Ask(Errand::SaveMap)),
        (control(Key::Z), Retrace(Direction::Undo, None)),
        (control(Key::Y), Retrace(Direction::Redo, None)),
        (control(Key::N), NewMap),
        (control(Key::O), Ask(Errand::Open)),
        (control(Key::S), SaveMap),
        (control(Key::E), SavePreset),
        (control(Key::A), Clipboard(Clip::All)),
        (control(Key::X), Clipboard(Clip::Cut)),
        (control(Key::C), Clipboard(Clip::Copy)),
        (control(Key::V), Clipboard(Clip::AskToPaste)),
        (control(Key::D), Clipboard(Clip::Duplicate)),
        (plain(Key::Delete), Clipboard(Clip::Delete)),
        (plain(Key::Backspace), Clipboard(Clip::Delete)),
        (control(Key::K), Palette),
        (control(Key::Comma), Settings),
        (control(Key::Q), Quit),
        (plain(Key::F1), Help),
        (plain(Key::P), PlayPause),
        (plain(Key::Period), Step(1)),
        (plain(Key::Comma), Step(-1)),
        (plain(Key::PageDown), Step(300)),
        (plain(Key::PageUp), Step(-300)),
        (plain(Key::Home), Seek(Tick(0))),
        (plain(Key::End), Seek(Tick::NEVER)),
        (plain(Key::B), Return),
        (plain(Key::CloseBracket), Faster),
        (plain(Key::OpenBracket), Slower),
        (control(Key::R), Restart),
        (plain(Key::N), NextSeed),
        (plain(Key::V), DebugOverlay),
        (plain(Key::E), SwitchViewpoint),
        (plain(Key::F), Follow),
        (plain(Key::Space), ResetView),
        (plain(Key::Plus), ZoomIn),
        (plain(Key::Equals), ZoomIn),
        (plain(Key::Minus), ZoomOut),
        (plain(Key::Num0), Deselect),
    ];
    all.extend(super::travel::Travel::LISTED.map(|(travel, key)| (plain(key), Travel(travel))));
    let digits =
        [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];
    all.extend((0..).zip(digits).map(|(seat, key)| (plain(key), Focus(PlayerId(seat)))));
    all
}

/// The commands whose keys were pressed in this frame. None while the user types.
pub fn pressed(ctx: &Context) -> Vec<Command> {
    if ctx.text_edit_focused() || ctx.input(|input| input.events.is_empty()) {
        return Vec::new();
    }
    // Space presses a button that has the focus.
    let has_focus = ctx.memory(|memory| memory.focused().is_some());
    let free =
        shortcuts().into_iter().filter(|(shortcut, _)| !has_focus || shortcut.logical_key != Key::Space);
    let keys = free.flat_map(|(shortcut, command)| {
        vec![
            command;
            ctx.input_mut(|input| input.count_and_consume_key(shortcut.modifiers, shortcut.logical_key))
        ]
    });
    // The window system reports the clipboard's keys as events of their own.
    let clip = |event: &Event| match event {
        Event::Cut => Some(Clip::Cut),
        Event::Copy => Some(Clip::Copy),
        Event::Paste(text) => Some(Clip::Paste(text.clone())),
        _ => None,
    };
    let clips: Vec<Clip> = ctx.input(|input| input.events.iter().filter_map(clip).collect());
    keys.chain(clips.into_iter().map(Command::Clipboard)).collect()
}

/// As a keyboard has it printed: `]` rather than `CloseBracket`.
pub fn written(ctx: &Context, shortcut: &KeyboardShortcut) -> String {
    let key = shortcut.logical_key;
    let sign = Some(key.symbol_or_name()).filter(|sign| sign.is_ascii()).unwrap_or(key.name());
    ctx.format_shortcut(shortcut).replace(key.name(), sign)
}
