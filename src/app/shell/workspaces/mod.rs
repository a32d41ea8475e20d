//! Keeps the open work on disk as it changes, so that neither a quit nor a kill loses it.
//!
//! Each window has a folder of its own, and holds a lock in it. The system frees the lock when the
//! program ends, so a folder that can be locked is one that no window has open.

mod contents;
mod folders;
mod keeper;
mod writer;

pub use folders::{ClosedWorkspace, WorkspaceFolder, closed_workspaces};
pub use keeper::{KeepError, WorkspaceKeeper};
