//! On which map and at which scale the trace on screen is read, and reading it again when that changes.

use std::sync::Arc;

use web_time::Instant;

use super::Session;
use super::traces::takes_maps;
use crate::trace::{Trace, View};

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
    pub fn change_view(&mut self, change: impl FnOnce(&mut View)) {
        self.next_view = self.view().cloned();
        if let Some(view) = &mut self.next_view {
            change(view);
        }
    }

    /// Puts the trace on screen on the user's map, once the drag has ended.
    pub fn show_trace_on_own_map(&mut self) {
        self.is_map_due_to_trace = true;
    }

    /// Does what is too slow to do in every frame of a drag: hands the trace an edited map, and starts to read it again.
    pub fn settle_trace(&mut self) {
        let is_map_due = !self.compiler.is_busy()
            && std::mem::take(&mut self.is_map_due_to_trace)
            && !self.is_trace_on_own_map();
        if is_map_due {
            self.give_trace_own_map();
        }
        let own_level = is_map_due.then(|| self.level().clone());
        let (Some(view), Some(id)) = (self.next_view.take(), self.current_branch_id()) else {
            return;
        };
        match self
            .trace()
            .map(|trace| trace.read_again(view.clone()))
            .transpose()
        {
            Ok(rereading) => self.rereading = rereading.map(|rereading| (id, rereading)),
            Err(error) => return self.messages.error(error),
        }
        // The same game is likely to connect again, and to need the same.
        let is_attached = self.trace().is_some_and(Trace::is_live);
        if let Some(connection) = self.connection.as_mut().filter(|_| is_attached) {
            let level = own_level.or(view.level);
            connection.view = View { level, ..view };
        }
    }

    /// A game that takes maps has the user's from now on. Any other is shown on it from its start.
    fn give_trace_own_map(&mut self) {
        let level = self.level().clone();
        if !self.trace().is_some_and(takes_maps) {
            return self.change_view(|view| view.level = Some(level));
        }
        self.send_map(&level);
        // Every map that it was sent is in its trace, and its past must be judged on those.
        if self.view().is_some_and(|view| view.level.is_some()) {
            self.change_view(|view| view.level = None);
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
