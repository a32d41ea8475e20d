//! What tells games and their moments apart, in the window and in its files.

use crate::sim::Tick;

/// Names one of the games that are open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg(feature = "app")]
pub struct BranchId(pub u32);

/// A tick that the user has named.
#[derive(Clone, Debug, PartialEq)]
pub struct Bookmark {
    pub tick: Tick,
    pub name: String,
}

/// Where a branch began.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg(feature = "app")]
pub struct Fork {
    /// The branch that was forked, which may be gone.
    pub parent: BranchId,
    pub tick: Tick,
}
