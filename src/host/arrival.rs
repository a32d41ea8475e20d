//! What comes to the app from outside: from the page around it, or from a socket.

use std::path::PathBuf;

/// What a browser's page hands to the app.
#[cfg_attr(
    not(target_arch = "wasm32"),
    expect(dead_code, reason = "a desktop has no page")
)]
pub enum Arrival {
    /// Files that were dropped together. They can be read by these names.
    Dropped(Vec<PathBuf>),
    /// The same for files that were asked for.
    Picked(Vec<PathBuf>),
    Link(String),
    /// The text of the clipboard, which was asked for.
    Paste(String),
}

/// What comes from a listening socket.
#[cfg_attr(
    target_arch = "wasm32",
    expect(dead_code, reason = "a page has no socket")
)]
pub enum SocketEvent {
    Connected,
    /// A text or a binary frame.
    Message(Vec<u8>),
    /// The peer is gone. `fault` says why, unless it just hung up.
    Closed {
        fault: Option<std::io::Error>,
    },
    /// A web page was turned away.
    Refused {
        origin: String,
    },
}
