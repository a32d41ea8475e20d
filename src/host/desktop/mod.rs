//! The host when the program runs on a desktop.

#[cfg(feature = "app")]
pub mod page;
#[cfg(feature = "app")]
pub mod socket;
pub mod storage;
#[cfg(feature = "app")]
pub mod task;
