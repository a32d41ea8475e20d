//! Someone else's game in the session: opening its trace, taking its messages, and sending it the user's changes.

use web_time::Instant;

use super::documents::DocumentKind;
use super::messages::SessionMessage;
use super::{Branch, Branches, Connection, ListenOptions, Motion, Session};
use crate::game::Gesture;
use crate::host::SocketEvent;
use crate::params::{Params, Values};
use crate::sim::Tick;
use crate::trace::{self, OpenedGame, OpenedGames, Order, Received, Trace};

/// Reading.
impl Session {
    /// The trace on screen, if the current branch is one.
    pub fn trace(&self) -> Option<&Trace> {
        self.branches.as_ref()?.current().trace()
    }

    /// The branch of the game that is sending its frames right now. It need not be on screen.
    pub fn attached(&self) -> Option<&Branch> {
        self.branches.as_ref()?.attached()
    }

    pub fn attached_trace(&self) -> Option<&Trace> {
        self.attached()?.trace()
    }

    /// The port that is listened on, if the user has asked for one.
    pub fn connection(&self) -> Option<&Connection> {
        self.connection.as_ref()
    }

    pub fn listen_options(&self) -> &ListenOptions {
        &self.listen_options
    }

    pub fn set_listen_options(&mut self, options: ListenOptions) {
        self.listen_options = options;
    }

    pub fn connection_mut(&mut self) -> Option<&mut Connection> {
        self.connection.as_mut()
    }

    /// How the game on screen is drawn: by the user's tuning, and by a trace's own values where it has any.
    pub fn looks(&self) -> Params {
        self.looks_with(self.params())
    }

    /// How it would be drawn if the user's tuning were `params`.
    pub fn looks_with(&self, params: &Params) -> Params {
        self.trace()
            .map_or_else(|| params.clone(), |trace| trace.tuning().over(params))
    }

    /// Whether the game on screen is attached, and takes `pause`, `resume` and `step`.
    fn can_step_game(&self) -> bool {
        self.trace()
            .is_some_and(|trace| trace.is_live() && trace.about().is_some_and(|about| about.steps))
    }

    fn is_game_paused(&self) -> bool {
        self.connection().is_some_and(Connection::is_game_paused)
    }

    fn attached_trace_mut(&mut self) -> Option<&mut Trace> {
        let id = self.attached()?.id;
        self.branches.as_mut()?.get_mut(id)?.trace_mut()
    }
}

/// Opening and listening.
impl Session {
    /// Adds the games of a file to the branches, and shows the start of the last. Nothing else is replaced.
    pub fn open_trace(&mut self, games: OpenedGames) {
        for OpenedGame {
            trace,
            name,
            bookmarks,
        } in games.last
        {
            let branch = self.add_trace(trace);
            branch.is_kept = !(name.is_empty() && bookmarks.is_empty());
            (branch.name, branch.bookmarks) = (name, bookmarks);
            branch.mark_saved();
        }
        self.time.rewind();
        self.take_up_map_of_trace();
        if games.left_out > 0 {
            let text = format!(
                "The file's first {} games are not shown; `ghostlight audit` reads them all",
                games.left_out
            );
            self.messages.push(SessionMessage::Info(text));
        }
    }

    fn add_trace(&mut self, trace: Trace) -> &mut Branch {
        let branches = match self.branches.take() {
            Some(mut branches) => {
                branches.restart(trace);
                branches
            }
            None => Branches::new(trace),
        };
        self.branches.insert(branches).current_mut()
    }

    /// Puts the trace's map into the editor, unless that holds one of the user's own.
    fn take_up_map_of_trace(&mut self) {
        let documents = &self.documents;
        let is_users = documents.is_map_unsaved() || documents.path(DocumentKind::Map).is_some();
        if let Some(level) = self
            .trace()
            .and_then(Trace::level)
            .cloned()
            .filter(|_| !is_users && !self.is_trace_on_own_map())
        {
            self.stop_sharing_edits();
            self.documents.open_map(level.map.clone(), None, true);
            self.compiler = super::LevelCompiler::new(level);
        }
    }

    /// Listens on a port, or with `None` stops. The game that was attached stays among the branches, and is not
    /// left paused. Gives the connection that there was.
    pub fn set_connection(&mut self, connection: Option<Connection>) -> Option<Connection> {
        self.finish_attached_game();
        self.listen_options.port = connection
            .as_ref()
            .map(Connection::port)
            .or(self.listen_options.port);
        std::mem::replace(&mut self.connection, connection)
    }

    /// Closes the port, and forgets what was chosen for the games on it, since the next may be another.
    pub fn stop_listening(&mut self) {
        self.set_connection(None);
        self.listen_options.view = self.listen_options.given_view.clone();
    }

    /// Takes in what the game has sent, until the deadline. Says whether more is waiting.
    pub(super) fn take_game_messages(&mut self, deadline: Instant) -> bool {
        let last_before = self.history().map(|history| history.last());
        let mut is_behind = false;
        while !is_behind
            && let Some(event) = self.connection.as_mut().and_then(Connection::next_event)
        {
            match event {
                SocketEvent::Message(message) => {
                    // Each new game gets a frame to itself, in which older ones can make room.
                    is_behind = self.take_game_line(&trace::as_line(message));
                }
                SocketEvent::Closed { fault } => {
                    self.finish_attached_game();
                    if let Some(fault) = fault {
                        self.messages
                            .error(format!("Your game was hung up on: {fault}"));
                    }
                }
                SocketEvent::Connected | SocketEvent::Refused { .. } => {}
            }
            is_behind |= Instant::now() >= deadline;
        }
        // An event may come after the frame of its time, which the cursor has passed. Breakpoints must still meet it.
        let late_event = self
            .attached_trace_mut()
            .map_or(Tick::NEVER, Trace::take_earliest_new_event);
        if self.time.motion() == Motion::Following {
            self.time.go_back_before(late_event);
        }
        // A paused game sends a frame for each step, and any that were already on their way.
        if self.can_step_game()
            && self.is_game_paused()
            && !self.time.is_playing()
            && last_before == Some(self.cursor())
        {
            self.seek(self.history().map_or(Tick(0), |history| history.last()));
        }
        is_behind || self.send_due_edits()
    }

    /// Says whether the line began a game.
    fn take_game_line(&mut self, line: &[u8]) -> bool {
        let received = Received::new(line);
        let is_hello = received.is_hello();
        let is_new = match self.attached_trace() {
            Some(trace) => trace.is_ended_by(&received),
            None => self
                .connection
                .as_mut()
                .is_some_and(Connection::may_begin_game),
        };
        if is_new {
            self.begin_attached_game();
        }
        let Some(trace) = self.attached_trace_mut() else {
            return false;
        };
        let had_refusal = trace.refusal().is_some();
        trace.take(received);
        let refusal = trace
            .refusal()
            .filter(|_| !had_refusal)
            .map(|note| format!("Your game is read no further, from {note}"));
        if is_hello {
            let values = trace.tuning().values();
            self.documents.open_game_values(values);
            self.share_edits_with_new_game();
            if self.trace().is_some_and(Trace::is_live) {
                self.take_up_map_of_trace();
            }
        }
        refusal
            .into_iter()
            .for_each(|text| self.messages.error(text));
        is_new
    }

    fn begin_attached_game(&mut self) {
        let is_looking_back = self
            .trace()
            .is_some_and(|trace| self.cursor() < trace.history().last())
            && !self.time.is_playing();
        let is_busy = is_looking_back || self.keyboard_player().is_some();
        self.finish_attached_game();
        let trace = match Trace::new(self.view_for_next_game(), 1) {
            Ok(trace) => trace,
            Err(error) => return self.messages.error(error),
        };
        match self.branches.as_mut().filter(|_| is_busy) {
            Some(branches) => {
                let shown = branches.current().id;
                branches.add(trace);
                branches.switch(shown);
                self.messages.push(SessionMessage::Info(
                    "Your game has begun anew. Go live shows it".to_owned(),
                ));
            }
            None => {
                self.add_trace(trace);
                self.time.rewind();
                self.time.follow();
            }
        }
        // One that never sent a frame has nothing to keep.
        let is_blank = |branch: &&Branch| {
            branch
                .trace()
                .is_some_and(|trace| !trace.is_live() && !trace.has_frames())
        };
        for id in Vec::from_iter(
            self.all_branches()
                .iter()
                .filter(is_blank)
                .map(|branch| branch.id),
        ) {
            self.delete_branch(id);
        }
    }

    fn finish_attached_game(&mut self) {
        if self.is_game_paused() {
            self.tell_game(Order::Resume);
        }
        if let Some(trace) = self.attached_trace_mut() {
            trace.finish();
        }
        self.documents.open_game_values(Values::new());
    }
}

/// Time.
impl Session {
    /// Shows the newest frame of the attached game, and follows it from there.
    pub fn go_live(&mut self) {
        if let Some(id) = self.attached().map(|branch| branch.id) {
            self.switch_branch(id);
            self.seek(Tick::NEVER);
            self.time.forget_jump();
            self.time.follow();
            self.match_game_to_cursor(Motion::Paused);
        }
    }

    /// Pauses the game if the cursor has stopped following it, and resumes it once the cursor follows again.
    pub(super) fn match_game_to_cursor(&mut self, motion_before: Motion) {
        if !self.can_step_game() {
            return;
        }
        if motion_before == Motion::Following && !self.time.is_playing() {
            self.tell_game(Order::Pause);
        } else if self.time.motion() == Motion::Following && self.is_game_paused() {
            self.tell_game(Order::Resume);
        }
    }

    /// Steps through a trace by one of its frames. Past the newest, a game that takes steps is asked for another.
    pub(super) fn step_trace(&mut self, is_forward: bool) {
        let next = self
            .trace()
            .and_then(|trace| trace.frame_beside(self.cursor(), is_forward));
        let last = self.history().map_or(Tick(0), |history| history.last());
        self.seek(next.unwrap_or(if is_forward { last } else { Tick(0) }));
        if next.is_none() && is_forward && self.can_step_game() {
            if !self.is_game_paused() {
                self.tell_game(Order::Pause);
            }
            self.tell_game(Order::Step);
        }
    }

    /// Sends a map, unless it has no floor yet: no game can be played on that.
    pub(super) fn send_map(&mut self, level: &crate::map::Level) {
        if !level.has_floor() {
            return;
        }
        self.tell_game(Order::Map(
            level,
            &serde_json::json!(crate::kit::Shapes::of(level)),
        ));
    }

    /// Sends an order. One that changes the game's rules or map is recorded in its trace too.
    fn tell_game(&mut self, order: Order) {
        let Some(line) = self
            .connection
            .as_mut()
            .map(|connection| connection.send(order))
        else {
            return;
        };
        if let (Order::Set(_) | Order::Map(..), Some(trace)) = (order, self.attached_trace_mut()) {
            trace.take(Received::new(line.as_bytes()));
        }
    }
}

/// Changing the game.
impl Session {
    /// Changes some of the attached game's values, which are in its own units, as one undo step.
    pub fn set_game_values(&mut self, changed: Values, label: &str, gesture: Gesture) {
        let Some(mut values) = self.attached_trace().map(|trace| trace.tuning().values()) else {
            return;
        };
        values.extend(changed);
        self.documents.set_game_values(values, label, gesture);
        self.send_game_values();
    }

    /// Sends those of the values as last set that the game does not have yet.
    pub(super) fn send_game_values(&mut self) {
        let Some(tuning) = self.attached_trace().map(Trace::tuning) else {
            return;
        };
        let mut values = self.documents.game_values().clone();
        values.retain(|key, value| tuning.find(key).is_some_and(|tunable| !tunable.has(value)));
        if !values.is_empty() {
            self.tell_game(Order::Set(&values));
        }
    }
}

/// Whether a game is attached, and asks for the user's edits of the map.
pub(super) fn takes_maps(trace: &Trace) -> bool {
    trace.is_live() && trace.about().is_some_and(|about| about.takes_maps)
}
