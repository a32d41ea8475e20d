//! Executes the commands for ranges, bookmarks, breakpoints and branches.

use super::feedback::Feedback;
use crate::app::command::TimeTravel;
use crate::app::session::Branch;
use crate::app::session::{AppState, Motion};
use crate::game::Bookmark;
use crate::paint::Viewpoint;
use crate::sim::Tick;

/// Executes a time travel command. It does nothing while there is no game.
pub fn execute(
    command: TimeTravel,
    state: &mut AppState,
    feedback: &mut Feedback,
) -> anyhow::Result<()> {
    let session = &mut state.session;
    let cursor = session.cursor();
    let is_playing_backwards = session.time().motion() == Motion::Backward;
    let has_range = session.time().range().is_some();
    let Some(branches) = session.branches_mut() else {
        return Ok(());
    };
    let last_tick = branches.current().history().last();
    match command {
        TimeTravel::PlayBackwards if is_playing_backwards => session.seek(cursor),
        TimeTravel::PlayBackwards => session.time_mut().play_backwards(),
        TimeTravel::RunUntil => session.time_mut().run_until_breakpoint(),
        TimeTravel::PreviousEvent | TimeTravel::NextEvent => {
            let is_forward = command == TimeTravel::NextEvent;
            let viewpoint = state.options.viewpoint;
            let event_tick = if is_forward {
                session.next_event(viewpoint)
            } else {
                session.previous_event(viewpoint)
            };
            match event_tick {
                Some(tick) => session.seek(tick),
                None => feedback.info("There is no further event that way"),
            }
        }
        TimeTravel::RangeStart => session.time_mut().start_range_at_cursor(last_tick),
        TimeTravel::RangeEnd => session.time_mut().end_range_at_cursor(),
        TimeTravel::SetRange(range) => session.time_mut().set_range(Some(range)),
        TimeTravel::ClearRange => session.time_mut().set_range(None),
        TimeTravel::Loop if has_range => session.time_mut().toggle_loop(),
        TimeTravel::Loop => {
            feedback.info("Mark a range first: I and O, or Shift and a drag on the timeline")
        }
        TimeTravel::SetBreakpoints(breakpoints) => session.breakpoints_mut().set(breakpoints),
        TimeTravel::AddBookmark => {
            branches.keep(branches.current().id, |branch| add_bookmark(branch, cursor))?
        }
        TimeTravel::SetBookmarks { branch, bookmarks } => {
            branches.keep(branch, |branch| branch.bookmarks = bookmarks)?
        }
        TimeTravel::RenameBranch { branch, name } => {
            branches.keep(branch, |branch| branch.name = name)?
        }
        TimeTravel::Compare(id) => branches.compare(id),
        TimeTravel::CompareWithParent if branches.compared().is_some() => branches.compare(None),
        TimeTravel::CompareWithParent => {
            branches.compare(branches.current().fork.map(|fork| fork.parent));
            // One player's view hides the comparison, so it is left unless a seat keeps to it.
            if branches.compared().is_some() && state.spoiler_free_player().is_none() {
                state.options.viewpoint = Viewpoint::Spectator;
            }
        }
        TimeTravel::SwitchBranch(id) => session.switch_branch(id),
    }
    Ok(())
}

/// Adds a bookmark at `tick`, unless there is one.
fn add_bookmark(branch: &mut Branch, tick: Tick) {
    if branch
        .bookmarks
        .iter()
        .all(|bookmark| bookmark.tick != tick)
    {
        let name = format!("Bookmark {}", branch.bookmarks.len() + 1);
        branch.bookmarks.push(Bookmark { tick, name });
    }
}
