//! What the audit goes by: the history so far, the rules that are known, and the slack.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::game::{History, Moment};
use crate::geom::{DoorSet, Mesh, Point};
use crate::sim::{PlayerId, Role, SabotageKind};
use crate::trace::builder::FrameTime;
use crate::trace::tuning::KnownRules;

/// How far a game may be from exact geometry, and still be right.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slack {
    /// Seconds by which a report may be late.
    pub time: f64,
    /// Map units by which an eye or a target may be off a player's centre.
    pub distance: f64,
}

impl Default for Slack {
    fn default() -> Self {
        Self {
            time: 0.2,
            distance: 0.15,
        }
    }
}

impl Slack {
    pub const TIMES: RangeInclusive<f64> = 0.0..=5.0;
    pub const DISTANCES: RangeInclusive<f64> = 0.0..=5.0;

    pub fn is_in_range(&self) -> bool {
        Self::TIMES.contains(&self.time) && Self::DISTANCES.contains(&self.distance)
    }
}

/// All that is known of a game, up to its newest frame.
pub struct Facts<'a> {
    pub history: &'a History,
    pub frames: &'a [FrameTime],
    pub has_map: bool,
    pub known: KnownRules,
    pub slack: Slack,
}

/// A time at a frame or between two. Between them, players are taken to move straight.
#[derive(Clone, Copy)]
pub(super) struct Instant<'a> {
    /// The frame at or before it, which has all but the places.
    pub frame: Moment<'a>,
    next: Moment<'a>,
    share: f64,
}

impl Instant<'_> {
    pub fn place(&self, player: PlayerId) -> Point {
        let at = self.frame.place(player);
        if self.share > 0.0 && self.next.game_state.everyone().contains(player) {
            at.lerp(self.next.place(player), self.share)
        } else {
            at
        }
    }

    /// Whether a player is alive and can be seen.
    pub fn is_in_the_open(&self, player: PlayerId) -> bool {
        let state = self.frame.game_state;
        state.everyone().contains(player) && state.is_alive(player) && !self.frame.is_hidden(player)
    }

    pub fn is_in_meeting(&self) -> bool {
        self.frame.game_state.meeting.is_some()
    }
}

impl<'a> Facts<'a> {
    pub(super) fn at_frame(&self, frame: FrameTime) -> Instant<'a> {
        let frame = self.history.at(frame.tick);
        Instant {
            frame,
            next: frame,
            share: 0.0,
        }
    }

    /// The instant at a time on the game's clock. There must be a frame.
    pub(super) fn at_time(&self, time: f64) -> Instant<'a> {
        let index = self.frames.partition_point(|frame| frame.time <= time);
        let before = self.frames[index.saturating_sub(1)];
        match self.frames.get(index).filter(|_| index > 0) {
            Some(next) => Instant {
                next: self.history.at(next.tick),
                share: (time - before.time) / (next.time - before.time),
                ..self.at_frame(before)
            },
            None => self.at_frame(before),
        }
    }

    /// The instants that a report at `time` may be about, the latest first.
    pub(super) fn within_slack_of(&self, time: f64) -> impl Iterator<Item = Instant<'a>> {
        let from = time - self.slack.time;
        let until = self.frames.partition_point(|frame| frame.time < time);
        let frames = self.frames[..until]
            .iter()
            .rev()
            .take_while(move |frame| frame.time > from);
        std::iter::once(self.at_time(time))
            .chain(frames.map(|&frame| self.at_frame(frame)))
            .chain(std::iter::once_with(move || self.at_time(from)))
    }

    /// The least and the most that a player's radius of vision can be. An unknown one is anything from 0 up.
    pub(super) fn radius_range(&self, moment: &Moment, player: PlayerId) -> RangeInclusive<f64> {
        if let Some(radius) = moment.report(player).vision_radius {
            return radius..=radius;
        }
        let vision = &moment.rules.vision;
        let range = |is_known, radius| {
            if is_known {
                (radius, radius)
            } else {
                (0.0, f64::INFINITY)
            }
        };
        let impostor = range(self.known.impostor_radius, vision.impostor_radius);
        let mut crew = range(self.known.crew_radius, vision.crew_radius);
        if moment.game_state.is_sabotaged(SabotageKind::Lights) {
            let dimmed = vision.crew_radius * vision.lights_factor;
            crew = if self.known.lights_factor && self.known.crew_radius {
                (dimmed, dimmed)
            } else {
                (0.0, crew.1)
            };
        }
        match moment.role(player) {
            Some(Role::Crew) => crew.0..=crew.1,
            Some(Role::Impostor) => impostor.0..=impostor.1,
            // A game with one radius for all need tell no roles.
            None if !self.known.impostor_radius => crew.0..=crew.1,
            None => crew.0.min(impostor.0)..=crew.1.max(impostor.1),
        }
    }

    /// A place moved onto the floor, unless it is deeper in a wall than the slack.
    pub(super) fn onto_floor(&self, floor: &Mesh, at: Point) -> Option<Point> {
        floor
            .nearest(at)
            .filter(|near| near.within(self.slack.distance + 1e-6, at))
    }

    /// Whether each of the lines between two players is clear: between their centres, and between the points
    /// that lie the slack to either side of those. `None` if a player is deep in a wall, which is another fault.
    pub(super) fn lines(
        &self,
        floor: &'a Mesh,
        closed: &'a DoorSet,
        ends: [Point; 2],
    ) -> Option<impl Iterator<Item = bool>> {
        let (from, to) = (
            self.onto_floor(floor, ends[0])?,
            self.onto_floor(floor, ends[1])?,
        );
        let side = (to - from).unit().perp() * self.slack.distance;
        let around = move |centre: Point| {
            let sides = [centre + side, centre - side].into_iter();
            std::iter::once(centre)
                .chain(sides.filter(move |&point| floor.sees(centre, point, closed)))
        };
        Some(
            around(from)
                .flat_map(move |eye| around(to).map(move |target| floor.sees(eye, target, closed))),
        )
    }
}
