//! On which map and at which scale the trace on screen is read, and reading it again when that changes.

use std::collections::BTreeSet;
use std::sync::Arc;

use web_time::{Duration, Instant};

use super::Session;
use super::connection::SharedEdits;
use super::traces::takes_maps;
use crate::trace::{Trace, View};

/// How long after a `hello` the game is left on the map that it gave. It first sends what it played while nobody
/// listened, and that must be judged on its old walls.
const BACKLOG_TIME: Duration = Duration::from_millis(500);

impl Session {
    /// How the trace on screen is read, or is about to be.
    pub fn view(&self) -> Option<&View> {
        let rereading = self
            .rereading
            .as_ref()
            .filter(|(id, _)| Some(*id) == self.current_branch_id());
        let coming = self
            .next_view
            .as_ref()
            .or(rereading.map(|(_, rereading)| rereading.view()));
        coming.or(self.trace().map(Trace::view))
    }

    /// Whether the trace on screen is on the map that the user edits.
    pub fn is_trace_on_own_map(&self) -> bool {
        let chosen = self.view().and_then(|view| view.level.as_ref());
        chosen
            .or(self.trace().and_then(Trace::level))
            .is_some_and(|level| Arc::ptr_eq(&level.map, self.map()) || level.map == *self.map())
    }

    /// Reads the trace on screen in another way, once the drag has ended.
    pub fn change_view(&mut self, change: impl Fn(&mut View)) {
        // The same game is likely to connect again, and to need the same.
        if self.trace().is_some_and(Trace::is_live) {
            change(&mut self.listen_options.view);
        }
        self.change_view_of_this_trace(change);
    }

    fn change_view_of_this_trace(&mut self, change: impl FnOnce(&mut View)) {
        self.next_view = self.view().cloned();
        if let Some(view) = &mut self.next_view {
            change(view);
        }
    }

    /// Puts the trace on screen on the user's map, once the drag has ended.
    pub fn show_trace_on_own_map(&mut self) {
        self.is_map_due_to_trace = true;
    }

    /// Notes which games are on the user's map just before it is edited, so that they stay on it.
    pub(super) fn note_games_on_open_map(&mut self) {
        self.is_map_due_to_trace |= self.is_trace_on_own_map();
        let chosen = self.listen_options.view.level.as_ref();
        self.shared_edits.has_chosen_map |= chosen.is_some_and(|level| level.map == *self.map());
    }

    /// Leaves the games on the map as it is now, since another is about to be opened.
    pub(super) fn stop_sharing_edits(&mut self) {
        self.listen_options.view = self.view_for_next_game();
        self.shared_edits = SharedEdits::default();
    }

    /// How the next game that attaches is read.
    pub(super) fn view_for_next_game(&self) -> View {
        let mut view = self.listen_options.view.clone();
        if self.shared_edits.has_chosen_map && view.level.is_some() {
            view.level = Some(self.level().clone());
        }
        view
    }

    /// What tells the games that have been put on the open map, for the next start of the window.
    pub fn games_on_own_map(&self) -> &BTreeSet<Option<u64>> {
        &self.shared_edits.own_maps
    }

    pub fn set_games_on_own_map(&mut self, own_maps: BTreeSet<Option<u64>>) {
        self.shared_edits.own_maps = own_maps;
    }

    /// Sees to it that a game which has just said `hello` gets the user's edits again.
    pub(super) fn share_edits_with_new_game(&mut self) {
        self.shared_edits.send_at = None;
        let Some(trace) = self.attached_trace().filter(|trace| takes_maps(trace)) else {
            return;
        };
        let own_maps = &self.shared_edits.own_maps;
        // A client names the edited map in every later `hello`, even if its game has built the level anew.
        let edited = trace
            .level()
            .filter(|level| !own_maps.is_empty() && level.map == *self.map());
        if let Some(level) = trace.view().level.as_ref().or(edited).cloned() {
            self.send_map(&level);
        } else if trace
            .about()
            .is_some_and(|about| own_maps.contains(&about.own_map))
        {
            self.shared_edits.send_at = Some(Instant::now() + BACKLOG_TIME);
        }
    }

    /// Sends the edits that the attached game has started without, once that is due. Says whether it is still to come.
    pub(super) fn send_due_edits(&mut self) -> bool {
        let is_due = self
            .shared_edits
            .send_at
            .take_if(|at| *at <= Instant::now())
            .is_some();
        if is_due && self.attached_trace().is_some_and(takes_maps) {
            self.send_map(&self.level().clone());
        }
        self.shared_edits.send_at.is_some()
    }

    /// Does what is too slow to do in every frame of a drag: hands the trace an edited map, and starts to read it again.
    pub fn settle_trace(&mut self) {
        if !self.compiler.is_busy()
            && std::mem::take(&mut self.is_map_due_to_trace)
            && !self.is_trace_on_own_map()
        {
            self.give_trace_own_map();
        }
        let (Some(view), Some(id)) = (self.next_view.take(), self.current_branch_id()) else {
            return;
        };
        match self.trace().map(|trace| trace.read_again(view)).transpose() {
            Ok(rereading) => self.rereading = rereading.map(|rereading| (id, rereading)),
            Err(error) => self.messages.error(error),
        }
    }

    /// A game that takes maps has the user's from now on. Any other is shown on it from its start.
    fn give_trace_own_map(&mut self) {
        let level = self.level().clone();
        let about = self.trace().and_then(Trace::about);
        let own_map = about
            .filter(|about| about.takes_maps)
            .map(|about| about.own_map);
        self.shared_edits.own_maps.extend(own_map);
        if !self.trace().is_some_and(takes_maps) {
            return self.change_view(|view| view.level = Some(level.clone()));
        }
        self.send_map(&level);
        // Every map that it was sent is in its trace, and its past must be judged on those.
        if self.view().is_some_and(|view| view.level.is_some()) {
            self.change_view_of_this_trace(|view| view.level = None);
        }
    }

    /// Goes on reading a trace again, until the deadline. Says whether there is more to do.
    pub(super) fn reread_trace(&mut self, deadline: Instant) -> bool {
        let Some((id, mut rereading)) = self.rereading.take() else {
            return false;
        };
        let Some(branch) = self
            .branches
            .as_mut()
            .and_then(|branches| branches.get_mut(id))
        else {
            return false;
        };
        while branch
            .trace_mut()
            .is_some_and(|trace| !rereading.advance(trace))
        {
            if Instant::now() >= deadline {
                self.rereading = Some((id, rereading));
                return true;
            }
        }
        branch.mark_unsaved();
        true
    }

    /// Whether a trace is still being read again after a change.
    pub fn is_rereading(&self) -> bool {
        self.rereading.is_some()
    }
}
