//! The commands of time travel: ranges, bookmarks, breakpoints and branches.

use egui::Key;

use super::App;
use super::dialogs::Dialog;
use super::session::{Breakpoint, Motion};
use super::state::State;
use crate::game::{Bookmark, BranchId};
use crate::sim::Tick;

#[derive(Clone, Debug, PartialEq)]
pub enum Travel {
    PlayBackwards,
    PreviousEvent,
    NextEvent,
    RunUntil,
    Bookmark,
    RangeStart,
    RangeEnd,
    Range(Option<(Tick, Tick)>),
    Loop,
    CompareWithParent,
    Bookmarks(BranchId, Vec<Bookmark>),
    Breakpoints(Vec<Breakpoint>),
    Switch(BranchId),
    Compare(Option<BranchId>),
    Rename(BranchId, String),
    /// Asks first if the branch is a kept one.
    Delete(BranchId),
    DeleteAnyway(BranchId),
}

impl Travel {
    pub const LISTED: [(Self, Key); 10] = [
        (Self::PlayBackwards, Key::R),
        (Self::PreviousEvent, Key::J),
        (Self::NextEvent, Key::K),
        (Self::RunUntil, Key::U),
        (Self::Bookmark, Key::M),
        (Self::RangeStart, Key::I),
        (Self::RangeEnd, Key::O),
        (Self::Range(None), Key::X),
        (Self::Loop, Key::L),
        (Self::CompareWithParent, Key::C),
    ];

    pub fn title(&self) -> &'static str {
        match self {
            Self::PlayBackwards => "Play backwards",
            Self::PreviousEvent => "Previous event",
            Self::NextEvent => "Next event",
            Self::RunUntil => "Run until a breakpoint",
            Self::Bookmark => "Bookmark this tick",
            Self::RangeStart => "Start the range here",
            Self::RangeEnd => "End the range here",
            Self::Range(_) => "Clear the range",
            Self::Loop => "Loop the range",
            Self::CompareWithParent => "Compare with the original",
            _ => "",
        }
    }

    pub fn is_enabled(&self, state: &State) -> bool {
        let session = &state.session;
        match self {
            Self::Range(None) | Self::Loop => session.range.is_some(),
            Self::CompareWithParent => session.branches().is_some_and(|all| {
                all.compared().is_some()
                    || all.current().fork.is_some_and(|(parent, _)| all.get(parent).is_some())
            }),
            _ => session.run().is_some(),
        }
    }
}

impl App {
    pub(super) fn travel(&mut self, travel: Travel) -> anyhow::Result<()> {
        let session = &mut self.state.session;
        let (cursor, range, motion) = (session.cursor(), session.range, session.motion);
        let Some(branches) = session.branches_mut() else { return Ok(()) };
        let (current, last) = (branches.current().id, branches.current().run.history().last());
        match travel {
            Travel::PlayBackwards if motion == Motion::Backward => session.seek(cursor),
            Travel::PlayBackwards => session.motion = Motion::Backward,
            Travel::RunUntil => session.motion = Motion::RunUntil,
            Travel::PreviousEvent | Travel::NextEvent => {
                match session.landmark(travel == Travel::NextEvent) {
                    Some(tick) => session.seek(tick),
                    None => self.notices.remark("There is no further event that way"),
                }
            }
            Travel::RangeStart => {
                session.range =
                    Some((cursor, range.map(|(_, to)| to).filter(|&to| to > cursor).unwrap_or(last)))
            }
            Travel::RangeEnd => {
                session.range = Some((
                    range.map(|(from, _)| from).filter(|&from| from < cursor).unwrap_or(Tick(0)),
                    cursor,
                ))
            }
            Travel::Range(range) => {
                (session.range, session.looping) = (range, session.looping && range.is_some())
            }
            Travel::Loop if range.is_none() => {
                self.notices.remark("Mark a range first: I and O, or Shift and a drag on the timeline")
            }
            Travel::Loop => session.looping ^= true,
            Travel::Breakpoints(breakpoints) => session.breakpoints = breakpoints,
            Travel::Bookmark => branches.keep(current, |branch| {
                if branch.bookmarks.iter().all(|bookmark| bookmark.tick != cursor) {
                    branch.bookmarks.push(Bookmark {
                        tick: cursor,
                        name: format!("Bookmark {}", branch.bookmarks.len() + 1),
                    });
                }
            })?,
            Travel::Bookmarks(id, bookmarks) => branches.keep(id, |branch| branch.bookmarks = bookmarks)?,
            Travel::Rename(id, name) => branches.keep(id, |branch| branch.name = name)?,
            Travel::Compare(id) => branches.compare(id),
            Travel::CompareWithParent => branches.compare(
                branches.current().fork.map(|(parent, _)| parent).filter(|_| branches.compared().is_none()),
            ),
            Travel::Switch(id) => session.rearrange(self.gesture, |branches| branches.switch(id)),
            Travel::Delete(id) if branches.get(id).is_some_and(|branch| branch.is_kept) => {
                self.dialog = Some(Dialog::DeleteBranch(id))
            }
            Travel::Delete(id) | Travel::DeleteAnyway(id) => {
                session.rearrange(self.gesture, |branches| branches.delete(id))
            }
        }
        Ok(())
    }
}
