//! Judges whom a player says that it sees, and whether a kill was within reach.

use super::facts::{Facts, Instant};
use super::finding::FindingKind;
use super::movement::MAX_SPEED_SURPRISE;
use crate::geom::Mesh;
use crate::sim::PlayerId;

/// One player who looks at, or kills, another.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub player: PlayerId,
    pub target: PlayerId,
}

/// When a kill is judged.
pub(super) struct Aim {
    pub time: f64,
    /// The killer jumped onto its victim.
    pub has_leapt: bool,
}

impl Pair {
    pub fn are_both_there(self, instant: &Instant) -> bool {
        let everyone = instant.frame.game_state.everyone();
        everyone.contains(self.player) && everyone.contains(self.target)
    }

    /// The time by which to judge a kill. The first frame after one may no longer show where it was made from,
    /// since games put the killer on the body or take the victim away. The frame before it then counts.
    pub fn aim(self, facts: &Facts, time: f64) -> Aim {
        let index = facts.frames.partition_point(|frame| frame.time < time);
        let Some(&[before, after]) = index
            .checked_sub(1)
            .and_then(|index| facts.frames.get(index..=index + 1))
        else {
            return Aim {
                time,
                has_leapt: false,
            };
        };
        let [was, is] = [before, after].map(|frame| facts.at_frame(frame));
        let walkable =
            MAX_SPEED_SURPRISE * is.frame.rules.game.walk_speed * (after.time - before.time);
        let landing = is.place(self.player);
        let is_on_victim = [was, is]
            .iter()
            .any(|instant| landing.within(facts.slack.distance, instant.place(self.target)));
        let has_leapt = is_on_victim && !landing.within(walkable, was.place(self.player));
        let time = if has_leapt || !self.are_both_there(&is) {
            before.time
        } else {
            time
        };
        Aim { time, has_leapt }
    }

    fn distance(self, instant: &Instant) -> f64 {
        instant
            .place(self.player)
            .distance(instant.place(self.target))
    }

    /// Whether all lines between the two are clear, or with `is_clear` unset all blocked.
    fn are_all_lines<'a>(
        self,
        is_clear: bool,
        facts: &Facts<'a>,
        floor: &'a Mesh,
        instant: &Instant<'a>,
    ) -> bool {
        let ends = [self.player, self.target].map(|player| instant.place(player));
        let lines = facts.lines(floor, &instant.frame.game_state.closed, ends);
        lines.is_some_and(|mut lines| lines.all(|line| line == is_clear))
    }

    /// Whether a report of that kind about the two would be wrong at one instant, whatever the slack in distance.
    pub fn is_fault<'a>(self, kind: FindingKind, facts: &Facts<'a>, instant: &Instant<'a>) -> bool {
        let (frame, slack) = (&instant.frame, facts.slack.distance);
        let (state, level) = (frame.game_state, frame.level);
        // One who was not there yet cannot explain a sighting, but is a good reason for having none.
        if !self.are_both_there(instant) {
            return kind != FindingKind::SightMissed && kind != FindingKind::GhostSeen;
        }
        let is_walled_off =
            || facts.has_map && self.are_all_lines(false, facts, &level.sight, instant);
        let radius = || facts.radius_range(frame, self.player);
        match kind {
            FindingKind::KillOutOfRange => {
                facts.known.kill_range && self.distance(instant) > frame.rules.kill.range + slack
            }
            // Nobody kills through glass, which does not block sight.
            FindingKind::KillThroughWall => {
                is_walled_off()
                    || level
                        .glass
                        .separates(instant.place(self.player), instant.place(self.target))
            }
            _ if instant.is_in_meeting() || !instant.is_in_the_open(self.player) => false,
            FindingKind::GhostSeen => !state.is_alive(self.target),
            FindingKind::SightThroughWall => is_walled_off(),
            FindingKind::SightPastRadius => self.distance(instant) > radius().end() + slack,
            // Without a map, a wall that we do not know of may be in the way.
            FindingKind::SightMissed => {
                facts.has_map
                    && instant.is_in_the_open(self.target)
                    && self.distance(instant) < radius().start() - slack
                    && self.are_all_lines(true, facts, &level.sight, instant)
            }
            FindingKind::InsideWall | FindingKind::WalkThroughWall => false,
        }
    }
}
