//! The tick on screen, which is called the cursor, and how it moves.

mod playback;

pub(super) use playback::{Playback, TICKS_PER_CLOCK_CHECK};

use serde::{Deserialize, Serialize};
use web_time::Instant;

use crate::sim::{PlayerId, Tick};

/// The speeds of play on offer, slowest first.
pub const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0];

/// Seconds for which the last animations of a finished game play on.
const OVERTIME: f64 = 3.0;

/// How the cursor is moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Paused,
    Forward,
    Backward,
    /// Stays on the newest frame of a game that is attached.
    Following,
    /// Plays at full speed, up to a breakpoint or the end.
    RunUntil,
    /// Plays at full speed, up to a tick that outside agents have still to play.
    Seeking(Tick),
}

/// A range of ticks, with both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TickRange {
    pub from: Tick,
    pub to: Tick,
}

/// An outside agent that time is waiting for.
#[derive(Clone, Copy)]
pub struct ThinkingAgent {
    pub player: PlayerId,
    pub since: Instant,
}

/// The cursor moves only together with the game, and play loops only while a range is marked.
pub struct TimeControl {
    cursor: Tick,
    lead: f64,
    motion: Motion,
    speed: f64,
    range: Option<TickRange>,
    is_looping: bool,
    /// A drag is editing the tick on screen, so time stands still.
    is_held: bool,
    jumped_from: Option<Tick>,
    thinking: Option<ThinkingAgent>,
    waits_in_meetings: bool,
}

impl Default for TimeControl {
    fn default() -> Self {
        Self {
            cursor: Tick(0),
            lead: 0.0,
            motion: Motion::Forward,
            speed: 1.0,
            range: None,
            is_looping: false,
            is_held: false,
            jumped_from: None,
            thinking: None,
            waits_in_meetings: true,
        }
    }
}

impl TimeControl {
    pub fn cursor(&self) -> Tick {
        self.cursor
    }

    /// Seconds by which the clock is ahead of the cursor. It is negative between two ticks, and
    /// positive after the end of a game.
    pub fn lead(&self) -> f64 {
        self.lead
    }

    pub fn motion(&self) -> Motion {
        self.motion
    }

    pub fn is_playing(&self) -> bool {
        self.motion != Motion::Paused
    }

    pub fn play(&mut self) {
        self.motion = Motion::Forward;
    }

    /// Puts the cursor before a tick that it has passed, so that it passes it again.
    pub(super) fn go_back_before(&mut self, tick: Tick) {
        self.cursor = self.cursor.min(tick.plus(-1));
    }

    /// Keeps to the newest frame of the attached game.
    pub(super) fn follow(&mut self) {
        self.motion = Motion::Following;
        self.lead = 0.0;
    }

    pub fn play_backwards(&mut self) {
        self.motion = Motion::Backward;
    }

    pub fn run_until_breakpoint(&mut self) {
        self.motion = Motion::RunUntil;
    }

    pub fn speed(&self) -> f64 {
        self.speed
    }

    pub fn set_speed(&mut self, speed: f64) {
        self.speed = speed;
    }

    pub fn speed_up(&mut self) {
        self.speed = SPEEDS
            .into_iter()
            .find(|&speed| speed > self.speed)
            .unwrap_or(self.speed);
    }

    pub fn slow_down(&mut self) {
        self.speed = SPEEDS
            .into_iter()
            .rfind(|&speed| speed < self.speed)
            .unwrap_or(self.speed);
    }

    /// The ticks that the user has marked, to loop or to film.
    pub fn range(&self) -> Option<TickRange> {
        self.range
    }

    pub fn set_range(&mut self, range: Option<TickRange>) {
        self.range = range;
        if range.is_none() {
            self.is_looping = false;
        }
    }

    /// The range keeps its end if that is after the cursor, and otherwise ends at `last`.
    pub fn start_range_at_cursor(&mut self, last: Tick) {
        let to = self
            .range
            .map(|range| range.to)
            .filter(|&to| to > self.cursor)
            .unwrap_or(last);
        self.range = Some(TickRange {
            from: self.cursor,
            to,
        });
    }

    /// The range keeps its start if that is before the cursor, and otherwise starts with the game.
    pub fn end_range_at_cursor(&mut self) {
        let from = self
            .range
            .map(|range| range.from)
            .filter(|&from| from < self.cursor)
            .unwrap_or(Tick(0));
        self.range = Some(TickRange {
            from,
            to: self.cursor,
        });
    }

    pub fn is_looping(&self) -> bool {
        self.is_looping
    }

    pub fn toggle_loop(&mut self) {
        self.is_looping = !self.is_looping && self.range.is_some();
    }

    /// Where the cursor was before it jumped to look at something.
    pub fn jumped_from(&self) -> Option<Tick> {
        self.jumped_from
    }

    pub fn forget_jump(&mut self) {
        self.jumped_from = None;
    }

    /// Notes the tick that a jump leaves, for jumping back. After several jumps, the way back leads
    /// to the latest tick that was left.
    pub(super) fn remember_jump(&mut self, to: Tick) {
        let from = self.jumped_from.unwrap_or_default().max(self.cursor);
        self.jumped_from = (from != to).then_some(from);
    }

    pub fn thinking(&self) -> Option<ThinkingAgent> {
        self.thinking
    }

    /// Whether play stops at each turn of the person at the keyboard, and before the vote.
    pub fn waits_in_meetings(&self) -> bool {
        self.waits_in_meetings
    }

    pub fn toggle_waiting_in_meetings(&mut self) {
        self.waits_in_meetings = !self.waits_in_meetings;
    }

    pub(super) fn is_held(&self) -> bool {
        self.is_held
    }

    /// Stops time until [`Self::release`].
    pub(super) fn hold(&mut self) {
        self.is_held = true;
    }

    /// Tells the time control that a gesture has ended.
    pub fn release(&mut self) {
        self.is_held = false;
    }

    pub(super) fn pause(&mut self, is_at_end: bool) {
        self.motion = Motion::Paused;
        self.settle_clock(is_at_end);
    }

    /// Goes to the start of a new game, which plays if the old one was playing forward.
    pub(super) fn rewind(&mut self) {
        let motion = if self.motion == Motion::Forward {
            Motion::Forward
        } else {
            Motion::Paused
        };
        let Self {
            speed,
            is_held,
            waits_in_meetings,
            ..
        } = *self;
        *self = Self {
            motion,
            speed,
            is_held,
            waits_in_meetings,
            ..Self::default()
        };
    }

    /// Forgets what belonged to the future that an edit at the cursor has replaced.
    pub(super) fn on_game_edited(&mut self, is_at_end: bool) {
        self.jumped_from = None;
        self.thinking = None;
        self.settle_clock(is_at_end);
    }

    /// Puts the clock on the cursor, or at the end of a game past its last animations.
    fn settle_clock(&mut self, is_at_end: bool) {
        self.lead = if is_at_end { OVERTIME } else { 0.0 };
    }
}
