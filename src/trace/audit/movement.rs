//! Judges how players get from one frame to the next.

use std::sync::Arc;

use super::facts::{Facts, Instant};
use super::finding::Obstacle;
use crate::geom::{Blocker, DoorSet, NoPath, Point, Router, Segment};
use crate::map::Level;
use crate::sim::{MAX_SEATS, PlayerId};
use crate::trace::builder::FrameTime;

/// A player may have walked this many times as fast as it was last seen to.
const SPEED_MARGIN: f64 = 1.25;

/// A step may show that a player is up to this many times as fast as was known.
pub(super) const MAX_SPEED_SURPRISE: f64 = 3.0;

/// Where a player last stood on the floor.
#[derive(Clone, Copy)]
struct Footing {
    at: Point,
    when: FrameTime,
}

#[derive(Clone, Copy, Default)]
struct Walker {
    footing: Option<Footing>,
    /// Over its last step that met no wall, in units a second.
    speed: f64,
    /// Its next move is the game's doing, as when a meeting ends.
    may_jump: bool,
}

/// A step through a wall or a closed door.
pub(super) struct Crossing {
    pub step: Segment,
    /// When the player was last on the near side.
    pub since: FrameTime,
    pub obstacle: Option<Obstacle>,
}

/// Follows each player's steps.
#[derive(Default)]
pub(super) struct Walkers {
    all: [Walker; MAX_SEATS],
    level: Option<Arc<Level>>,
    /// For a walker with no width. It is built only once a step meets a wall.
    router: Option<Option<Router>>,
}

/// Whether a living player is deeper in a wall than the slack.
pub(super) fn is_inside_wall(facts: &Facts, instant: &Instant, player: PlayerId) -> bool {
    instant.is_in_the_open(player)
        && !instant.is_in_meeting()
        && facts
            .onto_floor(&instant.frame.level.walk, instant.place(player))
            .is_none()
}

impl Walkers {
    /// Lets a player's next move go unjudged.
    pub fn allow_jump(&mut self, player: PlayerId) {
        self.all[player.index()].may_jump = true;
    }

    /// Forgets where a player was, as when it is hidden or a ghost.
    pub fn lose_track_of(&mut self, player: PlayerId) {
        self.all[player.index()].footing = None;
    }

    /// Takes in a player's place in the newest frame. Gives its step if that went through a wall or a closed door.
    ///
    /// Between two frames that are far apart, a player may have walked round a corner. So a step counts only if
    /// the shortest way round is longer than it could have walked in that time.
    pub fn step(
        &mut self,
        facts: &Facts,
        when: FrameTime,
        now: &Instant,
        player: PlayerId,
    ) -> Option<Crossing> {
        let (level, at) = (now.frame.level, now.place(player));
        if self
            .level
            .as_ref()
            .is_none_or(|known| !Arc::ptr_eq(known, level))
        {
            self.all.iter_mut().for_each(|walker| walker.footing = None);
            (self.level, self.router) = (Some(level.clone()), None);
        }
        // A walk through a thick wall is judged once the player is out of it again.
        if !level.walk.contains(at) {
            return None;
        }
        let walker = &mut self.all[player.index()];
        let from = walker
            .footing
            .replace(Footing { at, when })
            .filter(|from| from.at != at)?;
        if std::mem::take(&mut walker.may_jump) {
            return None;
        }
        let (step, seconds) = (Segment::new(from.at, at), when.time - from.when.time);
        let closed = doors_closed_throughout(facts, from.when, now);
        let door = closed
            .iter()
            .find(|door| level.doors[door.index()].gap(step) == 0.0);
        if door.is_none() && level.walk.sees(step.a, step.b, &DoorSet::NONE) {
            walker.speed = if seconds > 0.0 {
                step.length() / seconds
            } else {
                walker.speed
            };
            return None;
        }
        let speed = walker.speed.max(now.frame.rules.game.walk_speed);
        let within_reach = speed * (seconds + facts.slack.time);
        // A game may be faster than it has shown so far, but a leap across the map is no walk.
        let walked = step
            .length()
            .min(MAX_SPEED_SURPRISE * within_reach)
            .max(within_reach);
        let longest = SPEED_MARGIN * walked + 2.0 * facts.slack.distance;
        let router = self
            .router
            .get_or_insert_with(|| level.router_for(0.0).ok())
            .as_ref()?;
        match router.path(step.a, step.b, &closed) {
            Ok(way_round) if way_round.length() <= longest => None,
            // One who stands right on an edge or in a doorway has not been shown to cross it.
            Err(NoPath::OffFloor(_) | NoPath::NearWall(_) | NoPath::NearDoor(..)) => None,
            _ => {
                let door = door.map(|door| {
                    let at = level.doors[door.index()].nearest(step.middle());
                    Obstacle::new(level, &level.walk, Blocker::Door(door), at, step.b - step.a)
                });
                let obstacle = Obstacle::on(step, level, &level.walk, &DoorSet::NONE).or(door);
                Some(Crossing {
                    step,
                    since: from.when,
                    obstacle,
                })
            }
        }
    }
}

/// The doors that are closed now, and already were the slack's time before `since`.
fn doors_closed_throughout(facts: &Facts, since: FrameTime, now: &Instant) -> DoorSet {
    let closed = now.frame.game_state.closed;
    if closed.is_empty() {
        return closed;
    }
    let before = [
        facts.at_frame(since),
        facts.at_time(since.time - facts.slack.time),
    ];
    closed
        .iter()
        .filter(|&door| {
            before
                .iter()
                .all(|then| then.frame.game_state.closed.contains(door))
        })
        .collect()
}
