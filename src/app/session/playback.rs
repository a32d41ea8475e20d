//! How the cursor moves through time.

use std::time::{Duration, Instant};

use super::{News, Session};
use crate::game::{Condition, Stall};
use crate::sim::{EventKind, TICKS_PER_SECOND, Tick};

/// Seconds for which the last animations of a finished game play on.
pub const OVERTIME: f64 = 3.0;

/// How much of one frame goes to playing at full speed, and to waiting for one outside agent.
const BUDGET: Duration = Duration::from_millis(8);
const PATIENCE: Duration = Duration::from_millis(2);

/// Ticks played at full speed between two looks at the clock.
const STRIDE: i64 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Paused,
    Forward,
    Backward,
    /// At full speed, up to a breakpoint or the end.
    RunUntil,
    /// At full speed, up to a tick that outside agents have still to play.
    Seeking(Tick),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Breakpoint {
    pub condition: Condition,
    pub enabled: bool,
}

impl Session {
    pub fn is_playing(&self) -> bool {
        self.motion != Motion::Paused
    }

    /// Lets `seconds` of real time pass. Says whether anything is still moving.
    pub fn advance(&mut self, seconds: f64) -> bool {
        let deadline = Instant::now() + BUDGET;
        // A slow frame must not make the next one slower still.
        let busy = !self.held
            && self.run().is_some()
            && (self.play(seconds.min(0.1), deadline) | self.finish_compared(deadline));
        busy || self.compiling.is_some()
    }

    fn play(&mut self, seconds: f64, deadline: Instant) -> bool {
        let looped = self.range.filter(|(from, to)| self.looping && from < to);
        let (first, last) = looped.unwrap_or((Tick(0), Tick::NEVER));
        let ticks = |due: f64| (due * TICKS_PER_SECOND - 1e-3).ceil().max(0.0);
        match self.motion {
            Motion::Paused => return false,
            Motion::Forward
                if looped.is_some() && (self.cursor < first || self.cursor >= last || self.is_at_end()) =>
            {
                self.move_cursor(first);
                self.lead = 0.0;
            }
            Motion::Forward if self.is_at_end() => {
                self.lead = (self.lead + seconds).min(OVERTIME);
                return self.lead < OVERTIME;
            }
            Motion::Forward => {
                let due = self.lead + seconds * self.speed;
                self.lead = (due - ticks(due) / TICKS_PER_SECOND).min(0.0);
                self.go_on(self.cursor.plus(ticks(due) as i64).min(last));
            }
            Motion::Backward if looped.is_some() && (self.cursor <= first || self.cursor > last) => {
                self.move_cursor(last)
            }
            Motion::Backward if self.cursor == Tick(0) => self.seek(Tick(0)),
            Motion::Backward => {
                let due = seconds * self.speed - self.lead.min(0.0);
                let whole = (due * TICKS_PER_SECOND + 1e-3).floor();
                self.lead = (whole / TICKS_PER_SECOND - due).min(0.0);
                self.cursor = self.cursor.plus(-whole as i64).max(first);
            }
            Motion::RunUntil | Motion::Seeking(_) => self.hurry(deadline),
        }
        true
    }

    fn hurry(&mut self, deadline: Instant) {
        loop {
            match self.motion {
                Motion::Seeking(to) if self.cursor >= to => self.seek(to),
                Motion::RunUntil | Motion::Seeking(_) if self.is_at_end() => self.seek(self.cursor),
                Motion::Seeking(to) => self.move_cursor(self.cursor.plus(STRIDE).min(to)),
                Motion::RunUntil => self.go_on(self.cursor.plus(STRIDE)),
                _ => return,
            }
            if Instant::now() >= deadline {
                return;
            }
        }
    }

    /// Moves forward, but pauses at the first breakpoint on the way.
    fn go_on(&mut self, tick: Tick) {
        let before = self.cursor;
        self.move_cursor(tick);
        let Some(run) = self.run() else { return };
        let hits = self.breakpoints.iter().filter(|own| own.enabled).filter_map(|own| {
            Some((*own.condition.hits(run.history(), before, self.cursor).first()?, &own.condition))
        });
        if let Some(((tick, player), condition)) = hits.min_by_key(|(hit, _)| hit.0) {
            self.news.push(News::Break(format!("Paused at {tick}: {condition}"), player));
            self.seek(tick);
        }
    }

    /// As near to `tick` as the run gets now.
    fn move_cursor(&mut self, tick: Tick) {
        let Some(run) = self.branches_mut().map(|branches| &mut branches.current_mut().run) else { return };
        let (reached, last) = (run.reach(tick, PATIENCE), run.history().last());
        // While an agent thinks, the last tick is not whole yet.
        self.cursor = if reached.is_ok() { tick.min(last) } else { last.plus(-1).max(self.cursor).min(tick) };
        let thinker = if let Err(Stall::Thinking(player)) = reached { Some(player) } else { None };
        self.thinking = thinker.map(|player| {
            self.thinking.filter(|(own, _)| *own == player).unwrap_or((player, Instant::now()))
        });
        let news = match reached {
            Ok(()) | Err(Stall::Thinking(_)) => return,
            Err(Stall::Failed(failure)) => News::Failed(failure),
            Err(Stall::Refused(refusal)) => News::Complaint(refusal.to_string()),
        };
        self.news.push(news);
        (self.motion, self.cursor, self.lead) = (Motion::Paused, last.min(tick), 0.0);
    }

    /// Pauses at a tick, playing on to it if need be.
    pub fn seek(&mut self, tick: Tick) {
        let needs_outside_minds = self.run().is_some_and(|run| {
            let end = run.history().at(Tick::NEVER);
            tick > end.tick && !end.outside_seats().is_empty() && !run.is_over()
                || tick > self.cursor && tick == end.tick && run.is_waiting()
        });
        if needs_outside_minds {
            return self.motion = Motion::Seeking(tick);
        }
        match self.run().map(|run| run.history().last()) {
            Some(last) if tick <= last => (self.cursor, self.thinking) = (tick, None),
            _ => self.move_cursor(tick),
        }
        self.motion = Motion::Paused;
        self.lead = if self.is_at_end() { OVERTIME } else { 0.0 };
    }

    /// The nearest bookmark, or event other than a task, a statement or a vote.
    pub fn landmark(&mut self, forward: bool) -> Option<Tick> {
        let cursor = self.cursor;
        let branch = self.branches_mut()?.current_mut();
        loop {
            let history = branch.run.history();
            let events = history.events().iter().filter(|event| {
                !matches!(
                    event.kind,
                    EventKind::Task { .. } | EventKind::Statement { .. } | EventKind::Vote { .. }
                )
            });
            let ticks =
                events.map(|event| event.tick).chain(branch.bookmarks.iter().map(|bookmark| bookmark.tick));
            let found = if forward {
                ticks.filter(|&tick| tick > cursor).min()
            } else {
                ticks.filter(|&tick| tick < cursor).max()
            };
            let end = history.at(Tick::NEVER);
            if found.is_some()
                || !forward
                || end.game_state.ended.is_some()
                || !end.outside_seats().is_empty()
            {
                return found;
            }
            branch.run.reach(end.tick.plus(1), Duration::ZERO).ok()?;
        }
    }

    /// Plays two compared runs on to their ends, unless that would set outside agents to work.
    fn finish_compared(&mut self, deadline: Instant) -> bool {
        let Some(branches) = self.branches_mut().filter(|branches| branches.compared().is_some()) else {
            return false;
        };
        let finish = |run: &mut crate::game::Run| {
            let before = run.history().last();
            while !run.is_over()
                && run.history().at(Tick::NEVER).outside_seats().is_empty()
                && run.reach(run.history().last().plus(STRIDE), Duration::ZERO).is_ok()
            {
                if Instant::now() >= deadline {
                    break;
                }
            }
            run.history().last() > before
        };
        finish(&mut branches.current_mut().run)
            | branches.compared_mut().is_some_and(|other| finish(&mut other.run))
    }
}
