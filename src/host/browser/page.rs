//! The page around the app.

use std::path::PathBuf;

use wasm_bindgen::closure::Closure;

use super::script;
pub use super::script::{
    ask_before_leaving, has_clipboard, pick_files, play_sound, set_title, show_crash, show_link,
};
use crate::host::Arrival;

/// The page's address, without its fragment.
pub fn address() -> Option<String> {
    Some(script::address())
}

/// Takes the next link, files or paste that has come from the page.
pub fn next_arrival() -> Option<Arrival> {
    let files = |were_picked| {
        Some(
            script::take_files(were_picked)?
                .into_iter()
                .map(PathBuf::from)
                .collect(),
        )
    };
    script::take_link()
        .map(Arrival::Link)
        .or_else(|| files(false).map(Arrival::Dropped))
        .or_else(|| files(true).map(Arrival::Picked))
        .or_else(|| script::take_paste().map(Arrival::Paste))
}

/// Asks the page for the clipboard. It gives true, since the text will come as an [`Arrival`].
pub fn ask_for_paste() -> bool {
    script::ask_for_paste();
    true
}

/// Calls `wake` whenever something has arrived.
pub fn on_arrival(wake: impl Fn() + 'static) {
    script::on_arrival(Closure::<dyn Fn()>::new(wake).into_js_value());
}
