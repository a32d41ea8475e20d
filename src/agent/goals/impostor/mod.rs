//! The scores of an impostor's goals, and what they all depend on.

mod cover;
mod escape;
mod killing;
mod sabotage;

use crate::agent::Consideration::{Cover, Duty, Escape, Style, Witnesses};
use crate::agent::Scored;
use crate::agent::goals::scorer::GoalScorer;
use crate::agent::observing::memory::Crime;
use crate::agent::weights::{any, impostor};
use crate::geom::Point;
use crate::sim::{Goal, PlayerSet, Tick};

/// With this many seconds of its kill cooldown left, an impostor looks at the admin table.
const CHECK_ADMIN_AHEAD: f64 = 12.0;

/// With this many seconds of its kill cooldown left, an impostor starts to look for prey.
const PATROL_AHEAD: f64 = 6.0;

/// For this many seconds after a kill, getting away comes first.
const GETAWAY: f64 = 7.0;

/// Seconds with a kill ready after which impatience is at its full.
const FULL_IMPATIENCE: f64 = 45.0;

/// Seconds for which a venter lies in wait.
const AMBUSH_TIME: f64 = 3.0;

/// Units of walking within which a body is near, and a vent.
const NEAR_A_BODY: f64 = 12.0;
const NEAR_A_VENT: f64 = 9.0;

/// This many crewmates in view are a huddle.
const HUDDLE: usize = 3;

/// With this many crewmates or fewer, a critical sabotage may well win.
const FEW_CREW: usize = 3;

/// How lately and how near someone must have been seen, to count as being around.
#[derive(Clone, Copy)]
struct Around {
    seconds: f64,
    units: f64,
}

const WITHIN_A_POUNCE: Around = Around {
    seconds: 0.5,
    units: 3.0,
};
const ONLOOKER: Around = Around {
    seconds: 4.0,
    units: 8.0,
};
const COMPANION: Around = Around {
    seconds: 2.0,
    units: 8.0,
};
const PASSER_BY: Around = Around {
    seconds: 5.0,
    units: 14.0,
};
const CROWD: Around = Around {
    seconds: 15.0,
    units: 10.0,
};

impl GoalScorer<'_> {
    /// Adds an impostor's reasons for and against `goal` to `scored`.
    pub(in crate::agent::goals) fn score_for_impostor(
        &self,
        goal: Goal,
        scored: &mut Scored,
    ) -> Option<()> {
        let here = self.here;
        let watched = !self.crew_in_view().is_empty() || here.on_camera;
        match goal {
            Goal::Wait => scored
                .add(Duty, any::WAIT)
                .add_if(
                    here.activity.is_hidden() && watched,
                    Cover,
                    impostor::STAY_HIDDEN,
                )
                .add_if(self.is_lying_in_wait(), Style, self.style.lie_in_wait),
            Goal::Follow(partner) => return self.score_joining(partner, scored),
            Goal::FakeTask(slot) => return self.score_faking(slot, scored),
            Goal::Patrol(area) => {
                let duty = if self.cooldown() < PATROL_AHEAD {
                    impostor::PATROL_READY_TO_KILL
                } else {
                    any::PATROL
                };
                self.score_patrol(area, duty, scored)?;
                scored.add(Escape, self.body_cost(here.level.play_area.middle(area)?))
            }
            Goal::CheckAdmin(console) if self.cooldown() < CHECK_ADMIN_AHEAD => {
                return self.score_spying(goal, console, scored);
            }
            Goal::Hunt(prey) => return self.score_hunt(prey, scored),
            Goal::Kill(prey) => return self.score_kill(prey, scored),
            Goal::Flee(area) => return self.score_flight(area, scored),
            Goal::Vent(vent) => return self.score_vent(vent, watched, scored),
            Goal::LeaveVent => scored
                .add(Duty, impostor::LEAVE_VENT)
                .add_if(watched, Witnesses, impostor::LEAVE_VENT_WATCHED)
                .add_if(
                    self.can_pounce(),
                    Style,
                    impostor::POUNCE_FACTOR * self.style.lie_in_wait,
                ),
            Goal::Report(victim) => return self.score_report(victim, scored),
            Goal::Repair(panel) => return self.score_helping(panel, scored),
            Goal::CallMeeting => return self.score_button(scored),
            Goal::Sabotage(kind) => return self.score_sabotage(kind, scored),
            Goal::Lock(room) => return self.score_lock(room, scored),
            _ => return None,
        };
        Some(())
    }

    /// The crewmates not known to be dead.
    fn crew(&self) -> PlayerSet {
        self.here.others - self.here.team
    }

    fn crew_in_view(&self) -> PlayerSet {
        self.here.sees & self.crew()
    }

    /// How many of `among` were lately seen near `place`.
    fn count_around(&self, among: PlayerSet, place: Point, around: Around) -> f64 {
        self.memory
            .seen_near(self.here.tick, among, around.seconds, place, around.units)
            .len() as f64
    }

    /// Seconds until this impostor can kill, and means to.
    fn cooldown(&self) -> f64 {
        if self.here.alive {
            self.here
                .kill_ready
                .since(self.here.tick)
                .max(self.patience_left())
        } else {
            f64::INFINITY
        }
    }

    /// Whether the game is still in its opening: no meeting and no kill so far, as this impostor knows.
    fn is_opening(&self) -> bool {
        self.memory.round_began() == Tick(0) && self.memory.bodies().is_empty()
    }

    /// Seconds for which the opening still has it lie low.
    fn patience_left(&self) -> f64 {
        let until = self.here.rules.kill.first_cooldown + self.opening.patience;
        if self.is_opening() && self.opening.patience > 0.0 {
            (until - self.here.tick.seconds()).max(0.0)
        } else {
            0.0
        }
    }

    /// How long a kill has been ready without a chance coming, on a scale from 0 to 1.
    fn impatience(&self) -> f64 {
        let ready_for = self.here.tick.since(self.here.kill_ready);
        if self.here.alive {
            (ready_for / FULL_IMPATIENCE).clamp(0.0, 1.0)
        } else {
            0.0
        }
    }

    /// Whether a kill is ready, but the crew in view keeps together.
    fn is_facing_a_huddle(&self) -> bool {
        self.crew_in_view().len() >= HUDDLE && self.impatience() > 0.0
    }

    /// Whether it has only just hidden in a vent, with the kill ready.
    fn is_lying_in_wait(&self) -> bool {
        let since_crawl = self
            .habits
            .since(self.here.tick, |goal| matches!(goal, Goal::Vent(_)));
        self.here.activity.is_hidden() && self.cooldown() == 0.0 && since_crawl < AMBUSH_TIME
    }

    /// Whether one crewmate stands alone by the vent, with the kill ready.
    fn can_pounce(&self) -> bool {
        self.cooldown() == 0.0
            && self.count_around(self.crew(), self.here.at, WITHIN_A_POUNCE) == 1.0
            && self.count_around(self.crew(), self.here.at, PASSER_BY) == 1.0
    }

    /// The team's latest kill, while it is still time to get away from it.
    fn fresh_kill(&self) -> Option<Crime> {
        let crime = *self.memory.crimes().last()?;
        (self.here.alive && self.here.tick.since(crime.tick) < GETAWAY).then_some(crime)
    }

    fn is_near_a_body(&self, place: Point) -> bool {
        self.here
            .bodies
            .iter()
            .any(|body| self.here.level.is_within_walk(body.at, place, NEAR_A_BODY))
    }

    /// The cost of going near a body that has not been found.
    fn body_cost(&self, place: Point) -> f64 {
        if self.is_near_a_body(place) {
            impostor::GO_NEAR_A_BODY
        } else {
            0.0
        }
    }
}
