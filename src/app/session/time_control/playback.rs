//! Moves the cursor through a run, and plays the run on where the cursor needs it.

use web_time::{Duration, Instant};

use super::{Motion, OVERTIME, ThinkingAgent, TickRange, TimeControl};
use crate::app::session::branch::Branch;
use crate::app::session::breakpoints::Breakpoints;
use crate::app::session::messages::{Messages, SessionMessage};
use crate::game::{Run, Stall};
use crate::sim::{TICKS_PER_SECOND, Tick};

/// Ticks played at full speed between two looks at the clock.
pub const TICKS_PER_CLOCK_CHECK: i64 = 60;

/// How much of one frame goes to waiting for one outside agent.
const AGENT_WAIT: Duration = Duration::from_millis(2);

/// The share of a tick by which a frame's time may be off, and still count as a whole number of ticks.
const TICK_TOLERANCE: f64 = 1e-3;

/// The parts of a session that moving the cursor involves.
pub struct Playback<'a> {
    pub time: &'a mut TimeControl,
    pub branch: &'a mut Branch,
    pub breakpoints: &'a Breakpoints,
    pub messages: &'a mut Messages,
}

impl Playback<'_> {
    /// Lets `seconds` of real time pass. Says whether anything is still moving.
    pub fn advance(&mut self, seconds: f64, deadline: Instant) -> bool {
        let cursor = self.time.cursor;
        let looped = self
            .time
            .range
            .filter(|range| self.time.is_looping && range.from < range.to);
        let TickRange { from, to } = looped.unwrap_or(TickRange {
            from: Tick(0),
            to: Tick::NEVER,
        });
        match self.time.motion {
            Motion::Paused => return false,
            // The connection wakes the window for each new frame, so following needs no repaint of its own.
            Motion::Following if self.branch.is_attached() => {
                self.play_to(Tick::NEVER);
                return false;
            }
            Motion::Following => self.time.play(),
            Motion::Forward
                if looped.is_some()
                    && (cursor < from
                        || cursor >= to
                        || self.is_at_end()
                        || self.is_out_of_frames()) =>
            {
                self.move_cursor(from);
                self.time.lead = 0.0;
            }
            Motion::Forward if self.is_at_end() => {
                self.time.lead = (self.time.lead + seconds).min(OVERTIME);
                return self.time.lead < OVERTIME;
            }
            Motion::Forward if self.is_out_of_frames() && self.branch.is_attached() => {
                self.time.follow()
            }
            Motion::Forward if self.is_out_of_frames() => self.seek(cursor),
            Motion::Forward
                if self.is_waiting_for_keyboard() && cursor >= self.branch.history().last() =>
            {
                return false;
            }
            Motion::Forward => {
                let seconds_due = self.time.lead + seconds * self.time.speed;
                let ticks = (seconds_due * TICKS_PER_SECOND - TICK_TOLERANCE)
                    .ceil()
                    .max(0.0);
                self.time.lead = (seconds_due - ticks / TICKS_PER_SECOND).min(0.0);
                let due = self.before_keyboard_turn(cursor.plus(ticks as i64).min(to));
                self.play_to(due);
            }
            Motion::Backward if looped.is_some() && (cursor <= from || cursor > to) => {
                self.move_cursor(to)
            }
            Motion::Backward if cursor == Tick(0) => self.seek(Tick(0)),
            Motion::Backward => {
                let seconds_due = seconds * self.time.speed - self.time.lead.min(0.0);
                let ticks = (seconds_due * TICKS_PER_SECOND + TICK_TOLERANCE).floor();
                self.time.lead = (ticks / TICKS_PER_SECOND - seconds_due).min(0.0);
                self.time.cursor = cursor.plus(-ticks as i64).max(from);
            }
            Motion::RunUntil | Motion::Seeking(_) => self.play_at_full_speed(deadline),
        }
        true
    }

    /// Pauses at a tick, playing on to it if need be.
    pub fn seek(&mut self, tick: Tick) {
        if self.needs_outside_agents(tick) {
            self.time.motion = Motion::Seeking(tick);
            return;
        }
        if tick <= self.branch.history().last() {
            self.time.cursor = tick;
            self.time.thinking = None;
        } else {
            self.move_cursor(tick);
        }
        self.time.pause(self.is_at_end());
    }

    fn is_waiting_for_keyboard(&self) -> bool {
        self.time.waits_in_meetings && self.branch.run().is_some_and(Run::awaits_keyboard)
    }

    /// Limits a move of the cursor: gives `tick`, or an earlier one at which a meeting waits for
    /// the person at the keyboard.
    fn before_keyboard_turn(&mut self, tick: Tick) -> Tick {
        while self.branch.history().last() < tick
            && self
                .branch
                .run()
                .is_some_and(|run| run.keyboard_player(tick).is_some())
        {
            let last = self.branch.history().last();
            if self.is_waiting_for_keyboard() {
                return last;
            }
            if self
                .branch
                .run_mut()
                .is_none_or(|run| run.reach(last.plus(1), Duration::ZERO).is_err() || run.is_over())
            {
                break;
            }
        }
        tick
    }

    /// Whether the cursor is on the last tick of a trace, which nothing here can play on.
    fn is_out_of_frames(&self) -> bool {
        self.branch.trace().is_some() && self.time.cursor >= self.branch.history().last()
    }

    fn is_at_end(&self) -> bool {
        self.branch
            .history()
            .at(self.time.cursor)
            .game_state
            .ended
            .is_some()
    }

    /// Whether outside agents have to answer before `tick` can be shown.
    fn needs_outside_agents(&self, tick: Tick) -> bool {
        let Some(run) = self.branch.run() else {
            return false;
        };
        let end = run.history().at(Tick::NEVER);
        if tick > end.tick {
            !end.outside_seats().is_empty() && !run.is_over()
        } else {
            tick == end.tick && tick > self.time.cursor && run.is_waiting()
        }
    }

    fn play_at_full_speed(&mut self, deadline: Instant) {
        loop {
            let cursor = self.time.cursor;
            let next = cursor.plus(TICKS_PER_CLOCK_CHECK);
            match self.time.motion {
                Motion::Seeking(to) if cursor >= to => self.seek(to),
                Motion::RunUntil if self.is_out_of_frames() && self.branch.is_attached() => {
                    self.time.follow()
                }
                Motion::RunUntil | Motion::Seeking(_)
                    if self.is_at_end() || self.is_out_of_frames() =>
                {
                    self.seek(cursor)
                }
                Motion::Seeking(to) => self.move_cursor(next.min(to)),
                Motion::RunUntil => self.play_to(next),
                Motion::Paused | Motion::Forward | Motion::Backward | Motion::Following => return,
            }
            if Instant::now() >= deadline {
                return;
            }
        }
    }

    /// Moves forward, but pauses at the first breakpoint on the way.
    fn play_to(&mut self, tick: Tick) {
        let before = self.time.cursor;
        self.move_cursor(tick);
        if let Some(hit) =
            self.breakpoints
                .first_hit(self.branch.history(), before, self.time.cursor)
        {
            let text = format!(
                "Paused at {}: {}",
                hit.tick,
                hit.condition.describe(&self.branch.history().roster)
            );
            self.messages.push(SessionMessage::BreakpointHit {
                text,
                player: hit.player,
            });
            self.seek(hit.tick);
        }
    }

    /// Moves as near to `tick` as the run gets now.
    fn move_cursor(&mut self, tick: Tick) {
        let reached = self
            .branch
            .run_mut()
            .map_or(Ok(()), |run| run.reach(tick, AGENT_WAIT));
        let last = self.branch.history().last();
        let was_thinking = self.time.thinking.take();
        match reached {
            Ok(()) => self.time.cursor = tick.min(last),
            Err(Stall::Thinking(player)) => {
                // While an agent thinks, the last tick is not whole yet.
                self.time.cursor = last.plus(-1).max(self.time.cursor).min(tick);
                let same_agent = was_thinking.filter(|agent| agent.player == player);
                self.time.thinking = Some(same_agent.unwrap_or(ThinkingAgent {
                    player,
                    since: Instant::now(),
                }));
            }
            Err(Stall::Failed(failure)) => {
                self.messages.push(SessionMessage::AgentFailed(failure));
                self.stop_at(tick.min(last));
            }
            Err(Stall::Refused(refusal)) => {
                self.messages.error(refusal);
                self.stop_at(tick.min(last));
            }
        }
    }

    fn stop_at(&mut self, tick: Tick) {
        self.time.cursor = tick;
        self.time.pause(false);
    }
}
