//! The commands for ranges, bookmarks, breakpoints and branches.

use crate::app::session::{Breakpoint, Session, TickRange};
use crate::game::{Bookmark, BranchId};

/// A command for moving through a game: ranges, bookmarks, breakpoints and branches.
#[derive(Clone, Debug, PartialEq)]
pub enum TimeTravel {
    PlayBackwards,
    PreviousEvent,
    NextEvent,
    RunUntil,
    AddBookmark,
    RangeStart,
    RangeEnd,
    SetRange(TickRange),
    ClearRange,
    Loop,
    CompareWithParent,
    SetBookmarks {
        branch: BranchId,
        bookmarks: Vec<Bookmark>,
    },
    SetBreakpoints(Vec<Breakpoint>),
    SwitchBranch(BranchId),
    /// Compares the current branch with another. With `None`, the comparison ends.
    Compare(Option<BranchId>),
    RenameBranch {
        branch: BranchId,
        name: String,
    },
}

impl TimeTravel {
    /// The commands that the Game menu and the palette list.
    pub const LISTED: [Self; 10] = [
        Self::PlayBackwards,
        Self::PreviousEvent,
        Self::NextEvent,
        Self::RunUntil,
        Self::AddBookmark,
        Self::RangeStart,
        Self::RangeEnd,
        Self::ClearRange,
        Self::Loop,
        Self::CompareWithParent,
    ];

    /// The command's text in menus and the palette. Empty for a command that no menu lists.
    pub fn title(&self) -> &'static str {
        match self {
            Self::PlayBackwards => "Play backwards",
            Self::PreviousEvent => "Previous event",
            Self::NextEvent => "Next event",
            Self::RunUntil => "Run until a breakpoint",
            Self::AddBookmark => "Bookmark this tick",
            Self::RangeStart => "Start the range here",
            Self::RangeEnd => "End the range here",
            Self::ClearRange => "Clear the range",
            Self::Loop => "Loop the range",
            Self::CompareWithParent => "Compare with the original",
            _ => "",
        }
    }

    pub fn is_enabled(&self, session: &Session) -> bool {
        match self {
            Self::ClearRange | Self::Loop => session.time().range().is_some(),
            Self::CompareWithParent => session.branches().is_some_and(|branches| {
                let has_parent = branches
                    .current()
                    .fork
                    .is_some_and(|fork| branches.get(fork.parent).is_some());
                has_parent || branches.compared().is_some()
            }),
            _ => session.history().is_some(),
        }
    }
}
