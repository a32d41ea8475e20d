//! The page around the app.

use std::path::PathBuf;

use wasm_bindgen::closure::Closure;

use super::script;
pub use super::script::{
    ask_before_leaving, has_clipboard, pick_files, play_sound, show_crash, show_link,
};
use crate::host::Arrival;

/// Without its fragment.
pub fn address() -> Option<String> {
    Some(script::address())
}

pub fn next_arrival() -> Option<Arrival> {
    let files = || {
        Some(Arrival::Files(
            script::take_files()?
                .into_iter()
                .map(PathBuf::from)
                .collect(),
        ))
    };
    script::take_link()
        .map(Arrival::Link)
        .or_else(files)
        .or_else(|| script::take_paste().map(Arrival::Paste))
}

/// Says true: the text will come as an [`Arrival`].
pub fn ask_for_paste() -> bool {
    script::ask_for_paste();
    true
}

/// Calls `wake` whenever something has arrived.
pub fn on_arrival(wake: impl Fn() + 'static) {
    script::on_arrival(Closure::<dyn Fn()>::new(wake).into_js_value());
}
