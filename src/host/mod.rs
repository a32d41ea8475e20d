//! All that differs between a desktop and a browser: files, locks, and work in the background.
//!
//! Both hosts have the items that shared code calls. The clock needs none, since `web_time` is right on either.

mod arrival;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
pub mod paths;

pub use arrival::Arrival;
#[cfg(target_arch = "wasm32")]
pub use browser::{page, storage, task};
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{page, storage, task};

/// What the host can do. Shared code asks this, and never which host it is on.
pub const CAN: Abilities = {
    let is_desktop = cfg!(not(target_arch = "wasm32"));
    Abilities {
        use_paths: is_desktop,
        start_programs: is_desktop,
        start_threads: is_desktop,
        read_system_fonts: is_desktop,
        read_environment: is_desktop,
        own_its_window: is_desktop,
    }
};

/// The things that some hosts cannot do.
pub struct Abilities {
    /// Read, write and watch the user's files by their paths. Without it, files are picked and downloaded.
    pub use_paths: bool,
    pub start_programs: bool,
    pub start_threads: bool,
    pub read_system_fonts: bool,
    pub read_environment: bool,
    /// Quit, and take every shortcut. A page leaves some of both to its browser.
    pub own_its_window: bool,
}
