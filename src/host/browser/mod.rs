//! The host when the program runs in a browser's page.

#[cfg(feature = "app")]
pub mod page;
mod script;
#[cfg(feature = "app")]
pub mod socket;
pub mod storage;
pub mod task;
