//! All that differs between a desktop and a browser: files, locks, and work in the background.
//!
//! `desktop` and `browser` export the same names. Time is not here, since `web_time` works on both.

#[cfg(feature = "app")]
mod arrival;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
pub mod paths;

#[cfg(feature = "app")]
pub use arrival::{Arrival, SocketEvent};
#[cfg(all(target_arch = "wasm32", feature = "app"))]
pub use browser::page;
#[cfg(all(target_arch = "wasm32", feature = "app"))]
pub use browser::socket::Listener;
#[cfg(target_arch = "wasm32")]
pub use browser::{storage, task};
#[cfg(all(not(target_arch = "wasm32"), feature = "app"))]
pub use desktop::page;
#[cfg(all(not(target_arch = "wasm32"), feature = "app"))]
pub use desktop::socket::Listener;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::storage;
#[cfg(all(not(target_arch = "wasm32"), feature = "app"))]
pub use desktop::task;

/// What the host can do. Shared code asks this; `cfg(target_arch)` is only for what cannot compile on both.
#[cfg(feature = "app")]
pub const CAN: Abilities = {
    let is_desktop = cfg!(not(target_arch = "wasm32"));
    Abilities {
        use_paths: is_desktop,
        start_programs: is_desktop,
        listen: is_desktop,
        start_threads: is_desktop,
        read_system_fonts: is_desktop,
        read_environment: is_desktop,
        own_its_window: is_desktop,
    }
};

/// The things that some hosts cannot do.
#[cfg(feature = "app")]
pub struct Abilities {
    /// Read, write and watch the user's files by their paths. Without it, files are picked and downloaded.
    pub use_paths: bool,
    pub start_programs: bool,
    /// Wait on a port for a game to connect.
    pub listen: bool,
    pub start_threads: bool,
    pub read_system_fonts: bool,
    pub read_environment: bool,
    /// Quit, and receive every shortcut. A page cannot quit, and its browser keeps some shortcuts.
    pub own_its_window: bool,
}
