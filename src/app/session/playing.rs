//! Lets time pass, and moves the cursor on request.

use web_time::{Duration, Instant};

use super::Branch;
use super::Session;
use super::time_control::{Playback, TICKS_PER_CLOCK_CHECK};
use crate::game::Moment;
use crate::game::Run;
use crate::paint::{ViewerKnowledge, Viewpoint};
use crate::sim::PlayerSet;
use crate::sim::{EditError, EventKind, PlayerId, Tick};

/// How much of one frame may go to playing at full speed.
const FRAME_BUDGET: Duration = Duration::from_millis(8);

/// A longer frame counts as this long, so that a slow frame does not make the next one slower still.
const MAX_FRAME_SECONDS: f64 = 0.1;

/// Seconds after a death by which the ghost has appeared.
const GHOST_RISEN: f64 = 1.0;

/// A ghost can be judged once it is this many units from every body and player. It is waited for this many seconds.
const GHOST_CLEARANCE: f64 = 3.0;
const MAX_GHOST_WAIT: f64 = 90.0;

impl Session {
    /// Borrows what moves the cursor through the current run. `None` while the map cannot host a
    /// game.
    fn playback(&mut self) -> Option<Playback<'_>> {
        if self.why_waiting().is_some() {
            return None;
        }
        Some(Playback {
            branch: self.branches.as_mut()?.current_mut(),
            time: &mut self.time,
            breakpoints: &self.breakpoints,
            messages: &mut self.messages,
        })
    }

    /// Lets `seconds` of real time pass. Says whether anything is still moving.
    pub fn advance(&mut self, seconds: f64) -> bool {
        let deadline = Instant::now() + FRAME_BUDGET;
        let mut is_moving = self.take_game_messages(deadline) || self.compiler.is_busy();
        is_moving |= self.reread_trace(deadline);
        let motion_before = self.time.motion();
        if !self.time.is_held()
            && let Some(mut playback) = self.playback()
        {
            // A game from a file knows whose turn it is only once it has been replayed.
            if let Some(run) = playback
                .branch
                .run_mut()
                .filter(|run| run.game().is_none() && run.has_seated_person())
            {
                run.prepare_to_play_on();
            }
            is_moving |= playback.advance(seconds.min(MAX_FRAME_SECONDS), deadline);
            is_moving |= self.finish_compared_runs(deadline);
        }
        self.match_game_to_cursor(motion_before);
        is_moving
    }

    /// Moves by a number of ticks, and pauses. In a trace, a step of one goes to the next frame.
    pub fn step(&mut self, ticks: i64) {
        if ticks.abs() == 1 && self.trace().is_some() {
            self.step_trace(ticks > 0);
        } else {
            self.seek(self.cursor().plus(ticks));
        }
    }

    /// Pauses at a tick, playing on to it if need be.
    pub fn seek(&mut self, tick: Tick) {
        match self.playback() {
            Some(mut playback) => playback.seek(tick),
            None => self.time.pause(false),
        }
    }

    /// Plays or pauses. Playing at the end of a game starts it over.
    pub fn play_or_pause(&mut self) {
        let motion = self.time.motion();
        if self.time.is_playing() {
            self.seek(self.cursor());
            return self.match_game_to_cursor(motion);
        }
        match self
            .trace()
            .filter(|trace| self.cursor() >= trace.history().last())
        {
            Some(trace) if trace.is_live() => return self.go_live(),
            Some(_) => self.seek(Tick(0)),
            None if self.is_at_end() => self.seek(Tick(0)),
            None => {}
        }
        self.time.play();
    }

    /// Seeks, and remembers the way back.
    pub fn jump_to(&mut self, tick: Tick) {
        self.time.remember_jump(tick);
        self.seek(tick);
    }

    pub fn jump_back(&mut self) {
        if let Some(tick) = self.time.jumped_from() {
            self.time.forget_jump();
            self.seek(tick);
        }
    }

    /// Plays on after an outside agent has failed, with a fresh process.
    pub fn retry_agents(&mut self) {
        let lineup = self.agent_commands.lineup();
        if let Some(run) = self.run_mut() {
            run.set_lineup(lineup);
        }
        self.time.play();
    }

    /// Plays on after an outside agent has failed, with the built-in agent in that player's seat.
    pub fn dismiss_agent(&mut self, player: PlayerId) -> Result<(), EditError> {
        if let Some(run) = self.run_mut() {
            run.dismiss(player)?;
        }
        self.time.play();
        Ok(())
    }

    /// The last bookmark or notable event before the cursor.
    pub fn previous_event(&self, viewpoint: Viewpoint) -> Option<Tick> {
        notable_ticks(self.branches()?.current(), viewpoint, |tick| {
            tick < self.cursor()
        })
        .max()
    }

    /// The first bookmark or notable event after the cursor. Built-in agents play on until there is one.
    pub fn next_event(&mut self, viewpoint: Viewpoint) -> Option<Tick> {
        let cursor = self.cursor();
        let branch = self.branches_mut()?.current_mut();
        loop {
            let found = notable_ticks(branch, viewpoint, |tick| tick > cursor).min();
            let end = branch.history().at(Tick::NEVER);
            if found.is_some() || end.game_state.ended.is_some() || !end.outside_seats().is_empty()
            {
                return found;
            }
            let next = end.tick.plus(1);
            branch.run_mut()?.reach(next, Duration::ZERO).ok()?;
        }
    }

    /// Jumps to where the first ghost is in the clear, and gives it. Built-in agents play on until there is one.
    pub fn jump_to_first_ghost(&mut self) -> Option<PlayerId> {
        let branch = self.branches_mut()?.current_mut();
        let (died, ghost) = loop {
            let end = branch.history().at(Tick::NEVER);
            let mut states = end.game_states().iter();
            let first = states.find_map(|(tick, state)| {
                Some((*tick, (state.everyone() - state.living()).iter().next()?))
            });
            if first.is_some() || end.game_state.ended.is_some() || !end.outside_seats().is_empty()
            {
                break first?;
            }
            let next = end.tick.plus(TICKS_PER_CLOCK_CHECK);
            branch.run_mut()?.reach(next, Duration::ZERO).ok()?;
        };
        let risen = died.after(GHOST_RISEN);
        let mut clear = None;
        for tick in (risen.0..died.after(MAX_GHOST_WAIT).0)
            .step_by(10)
            .map(Tick)
        {
            if let Some(run) = branch
                .run_mut()
                .filter(|run| run.history().at(Tick::NEVER).outside_seats().is_empty())
            {
                _ = run.reach(tick, Duration::ZERO);
            }
            let moment = branch.history().at(tick);
            if moment.tick < tick || moment.game_state.ended.is_some() {
                break;
            }
            if is_in_the_clear(&moment, ghost) {
                clear = Some(tick);
                break;
            }
        }
        self.jump_to(clear.unwrap_or(risen));
        Some(ghost)
    }

    /// Plays two compared runs on towards their ends. Says whether either has moved.
    fn finish_compared_runs(&mut self, deadline: Instant) -> bool {
        let Some(branches) = self
            .branches_mut()
            .filter(|branches| branches.compared().is_some())
        else {
            return false;
        };
        let current_moved = branches
            .current_mut()
            .run_mut()
            .is_some_and(|run| play_on(run, deadline));
        let other_moved = branches
            .compared_mut()
            .and_then(Branch::run_mut)
            .is_some_and(|other| play_on(other, deadline));
        current_moved || other_moved
    }
}

/// The wanted ticks that have a bookmark, or an event that the viewer knew of, other than a task, statement or vote.
fn notable_ticks(
    branch: &Branch,
    viewpoint: Viewpoint,
    is_wanted: impl Fn(Tick) -> bool + Copy,
) -> impl Iterator<Item = Tick> {
    let history = branch.history();
    let events = history.events().iter().filter(move |event| {
        is_wanted(event.tick)
            && !matches!(
                event.kind,
                EventKind::Task { .. } | EventKind::Statement { .. } | EventKind::Vote { .. }
            )
            && ViewerKnowledge::new(history.at(event.tick), viewpoint, false).knows_of(event)
    });
    let bookmarks = branch
        .bookmarks
        .iter()
        .map(|bookmark| bookmark.tick)
        .filter(move |&tick| is_wanted(tick));
    events.map(|event| event.tick).chain(bookmarks)
}

/// Plays until the end or the deadline, unless that would set outside agents to work or use up a person's
/// turns. Says whether the run moved.
fn play_on(run: &mut Run, deadline: Instant) -> bool {
    if run.has_seated_person() {
        return false;
    }
    let before = run.history().last();
    while !run.is_over() && run.history().at(Tick::NEVER).outside_seats().is_empty() {
        let reached = run.reach(
            run.history().last().plus(TICKS_PER_CLOCK_CHECK),
            Duration::ZERO,
        );
        if reached.is_err() || Instant::now() >= deadline {
            break;
        }
    }
    run.history().last() > before
}

/// Whether a ghost is over the floor, outside a meeting, with no body or player near it.
fn is_in_the_clear(moment: &Moment, ghost: PlayerId) -> bool {
    let game_state = moment.game_state;
    let at = moment.place(ghost);
    let others = (game_state.everyone() - PlayerSet::only(ghost))
        .iter()
        .map(|other| moment.place(other));
    let mut in_the_way = others.chain(game_state.bodies.iter().map(|body| body.at));
    game_state.meeting.is_none()
        && moment.level.sight.contains(at)
        && !in_the_way.any(|other| other.within(GHOST_CLEARANCE, at))
}
