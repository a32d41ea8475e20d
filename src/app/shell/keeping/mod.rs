//! Keeps the open work on disk as it changes, so that neither a quit nor a kill loses it.
//!
//! Each window has a folder of its own, its workspace, and holds a lock in it. The system frees the lock
//! when the program ends, so a folder that can be locked is one that no window has open.
//!
//! The [`Keeper`] chooses the workspace, `autosave` decides when to write it, `contents` says which files
//! it needs, and `writer` writes them in the background.

mod autosave;
mod contents;
mod folders;
mod keeper;
mod recovery_files;
mod writer;

pub use autosave::KeepError;
pub use keeper::{Keeper, Start};
