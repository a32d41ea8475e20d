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

pub const IS_BROWSER: bool = cfg!(target_arch = "wasm32");
