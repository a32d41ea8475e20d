//! A desktop has no page around the window, so nothing arrives from one and nothing is asked of it.

use crate::host::Arrival;

pub fn address() -> Option<String> {
    None
}

pub fn next_arrival() -> Option<Arrival> {
    None
}

pub fn pick_files() {}

pub fn has_clipboard() -> bool {
    true
}

/// Gives false, since the window system is asked for the clipboard instead.
pub fn ask_for_paste() -> bool {
    false
}

pub fn set_title(_title: &str) {}

pub fn show_link(_link: &str) {}

pub fn ask_before_leaving(_is_wanted: bool) {}
