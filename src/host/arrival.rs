//! What comes to the app from the page around it.

use std::path::PathBuf;

/// What a browser's page hands to the app.
#[cfg_attr(
    not(target_arch = "wasm32"),
    expect(dead_code, reason = "a desktop has no page")
)]
pub enum Arrival {
    /// Picked or dropped together. They can be read by these names.
    Files(Vec<PathBuf>),
    Link(String),
    /// The text of the clipboard, which was asked for.
    Paste(String),
}
