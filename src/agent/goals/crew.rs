//! The scores of a crewmate's goals.

use super::scorer::GoalScorer;
use crate::agent::Consideration::{
    Boredom, Covered, Crowd, Danger, Distance, Duty, Habit, Lead, Proof, Trust, Urgency,
};
use crate::agent::Scored;
use crate::agent::habits::Preference;
use crate::agent::weights::{any, crew};
use crate::geom::{DoorSet, Point};
use crate::map::{AreaId, ConsoleId};
use crate::sim::{Activity, Doing, Goal, PlayerId, Sabotage, SabotageKind};

/// A suspicion above this is a hunch, worth a meeting once the round is that many seconds old.
const HUNCH: f64 = 0.8;
const HUNCH_AFTER: f64 = 22.0;

/// Fear grows from nothing at the first suspicion to 1 over the second.
const FEAR_FROM: f64 = 0.55;
const FEAR_SPAN: f64 = 0.45;

/// A suspect seen within these seconds and units of a task is a threat there.
const THREAT_SECONDS: f64 = 6.0;
const THREAT_RANGE: f64 = 6.0;

/// Seconds after a lock has run out for which its room is still worth a look.
const LOCK_WORTH_A_LOOK: f64 = 15.0;

/// Seconds after following one player in which it is dull to switch to another.
const FOLLOW_INTERVAL: f64 = 30.0;
/// Seconds after setting out to keep away from a player before doing so again.
const KEEP_AWAY_INTERVAL: f64 = 3.0;

/// Units of walking that are no real detour.
const SHORT_DETOUR: f64 = 14.0;

/// Seconds of broken lights or communications that add one point of urgency.
const OVERDUE_SECONDS: f64 = 60.0;
/// Seconds for which someone seen at a panel is taken to be still there.
const STILL_AT_PANEL: f64 = 8.0;
/// Units of walking within which someone is taken to be heading for a panel.
const HEADING_FOR_PANEL: f64 = 9.0;

impl GoalScorer<'_> {
    /// Adds a crewmate's reasons for and against `goal` to `scored`.
    pub(super) fn score_for_crew(&self, goal: Goal, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        match goal {
            Goal::Wait => scored.add(Duty, any::WAIT),
            Goal::Task(slot) => {
                let place = self.console(goal.console(here.tasks)?)?;
                scored
                    .add(
                        Duty,
                        crew::TASK + crew::TASK_DILIGENCE * self.temperament.diligence,
                    )
                    .add(Distance, self.walk_cost(place).max(crew::TASK_LONGEST_WALK))
                    .add(
                        Habit,
                        any::TASK_LIKING * self.habits.liking(Preference::Task(slot)),
                    )
                    .add(Danger, crew::TASK_PER_THREAT * self.threat_near(place))
            }
            Goal::Repair(panel) => return self.score_repair(here.sabotage?, panel, scored),
            Goal::Report(_) => scored.add(Duty, crew::REPORT),
            Goal::CallMeeting => return self.score_meeting(scored),
            Goal::Follow(player) => {
                let lately = self
                    .habits
                    .since(here.tick, |goal| matches!(goal, Goal::Follow(_)));
                let is_switch = lately < FOLLOW_INTERVAL && self.since(goal) > lately;
                let is_idle = here.last_seen[player.index()]?.doing == Doing::Standing;
                let trust = 1.0 - 2.0 * self.suspicion.of(player);
                scored
                    .add(
                        Duty,
                        crew::FOLLOW + crew::FOLLOW_LOYALTY * self.temperament.loyalty,
                    )
                    .add(Trust, crew::FOLLOW_PER_TRUST * trust)
                    .add(
                        Crowd,
                        crew::FOLLOW_PER_BYSTANDER * here.sees.without(player).len() as f64,
                    )
                    .add_if(is_switch, Boredom, crew::FOLLOW_ANOTHER_LATELY)
                    .add_if(is_idle, Boredom, crew::FOLLOW_SOMEONE_IDLE)
            }
            Goal::KeepAway(player) => {
                let fear = (self.suspicion.of(player) - FEAR_FROM) / FEAR_SPAN;
                // A flight that has only just ended found no better place than this one.
                let is_cornered = here.goal != Some(goal) && self.since(goal) < KEEP_AWAY_INTERVAL;
                if fear <= 0.0 || is_cornered {
                    return None;
                }
                let has_company = !here.sees.without(player).is_empty();
                scored.add(Danger, fear * crew::KEEP_AWAY_PER_FEAR).add_if(
                    has_company,
                    Crowd,
                    crew::KEEP_AWAY_IN_COMPANY,
                )
            }
            Goal::WatchCameras(console) | Goal::CheckAdmin(console) => {
                self.score_spying(goal, console, scored)?;
                scored.add_if(
                    self.is_worth_a_look(goal, console),
                    Lead,
                    crew::SPY_WORTH_A_LOOK,
                )
            }
            Goal::Patrol(area) => {
                self.score_patrol(area, any::PATROL, scored)?;
                scored.add_if(self.may_hide_a_body(area), Lead, crew::PATROL_LOCKED_ROOM)
            }
            _ => return None,
        };
        Some(())
    }

    /// Whether to break off for the cameras or the admin table: they are close, a kill may have happened by now,
    /// and this crewmate has lost track of most of the others.
    fn is_worth_a_look(&self, goal: Goal, console: ConsoleId) -> bool {
        let here = self.here;
        let is_close = self
            .console(console)
            .is_some_and(|at| self.walk_to(at) < SHORT_DETOUR);
        let is_kill_due = here.tick.since(self.memory.round_began())
            > here.rules.kill.cooldown.min(here.rules.kill.first_cooldown);
        let is_keen = self.temperament.curiosity + self.habits.liking(Preference::Spy(console))
            > crew::SPIES_ABOVE_CURIOSITY;
        let is_first_look = here.goal == Some(goal) || self.since(goal).is_infinite();
        is_close
            && is_kill_due
            && is_keen
            && is_first_look
            && here.sabotage.is_none()
            && 2 * here.sees.len() < here.others.len()
    }

    /// Whether this crewmate takes it that others will see to a crisis, as people do until time gets short.
    fn leaves_it_to_others(&self, sabotage: &Sabotage, walk: f64) -> bool {
        let here = self.here;
        let liking = self.habits.liking(Preference::Help(sabotage.since));
        let spare = sabotage.deadline.since(here.tick) - walk / here.rules.game.walk_speed;
        let is_on_its_way = matches!(here.goal, Some(Goal::Repair(_)));
        liking < crew::SHIRKS_BELOW_LIKING
            && walk > SHORT_DETOUR
            && here.others.len() > 2
            && spare > crew::SHIRKS_UNTIL_SECONDS_TO_SPARE
            && !is_on_its_way
    }

    /// Whether this crewmate lately found the room locked from outside, and has not looked in since.
    fn may_hide_a_body(&self, room: AreaId) -> bool {
        let here = self.here;
        let Some(lock) = self
            .memory
            .locks()
            .iter()
            .rfind(|lock| lock.room == room)
            .filter(|_| here.alive)
        else {
            return false;
        };
        let age = here.tick.since(lock.tick);
        let is_open = here
            .level
            .play_area
            .doors_of(room)
            .is_none_or(|doors| !self.is_any_closed(doors));
        is_open
            && age < here.rules.ship.lock_time + LOCK_WORTH_A_LOOK
            && self.since(Goal::Patrol(room)) > age
    }

    fn is_any_closed(&self, doors: DoorSet) -> bool {
        doors
            .iter()
            .any(|door| self.here.closed_doors.contains(door))
    }

    /// The cost in points of a walk around locked rooms, or of waiting for them to open if that is less.
    /// A room's doors lock together, so one that is seen closed stands for them all.
    fn open_walk_cost(&self, place: Point) -> f64 {
        let here = self.here;
        let locked = here
            .level
            .play_area
            .locks
            .iter()
            .filter(|lock| self.is_any_closed(lock.doors));
        let closed: DoorSet = locked.flat_map(|lock| lock.doors.iter()).collect();
        if closed.is_empty() {
            return self.walk_cost(place);
        }
        let waiting = self.walk_to(place) + here.rules.ship.lock_time * here.rules.game.walk_speed;
        let detour = here
            .level
            .router
            .path(here.at, place, &closed)
            .map_or(waiting, |path| path.length());
        -detour.min(waiting) / any::UNITS_PER_POINT
    }

    /// Scores pressing the button. That takes an accusation that is still untold, or a strong hunch.
    fn score_meeting(&self, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let worst = self
            .suspicion
            .top(here.others)
            .map_or(0.0, |player| self.suspicion.of(player));
        let worth = if self.has_proof {
            crew::MEETING_WITH_PROOF
        } else if worst > HUNCH && here.tick.since(self.memory.round_began()) > HUNCH_AFTER {
            crew::MEETING_ON_A_HUNCH
        } else {
            return None;
        };
        scored
            .add(Proof, worth)
            .add(Distance, self.walk_cost(here.level.play_area.button?.stand));
        Some(())
    }

    /// How far past even odds the worst suspect lately seen near `place` is.
    fn threat_near(&self, place: Point) -> f64 {
        let near = self.memory.seen_near(
            self.here.tick,
            self.here.others,
            THREAT_SECONDS,
            place,
            THREAT_RANGE,
        );
        let worst = self.suspicion.top(near).filter(|_| self.here.alive);
        worst.map_or(0.0, |player| {
            (self.suspicion.of(player) * 2.0 - 1.0).max(0.0)
        })
    }

    /// Scores the repair of one panel: more as time runs out, and less if someone trusted has it in hand.
    fn score_repair(
        &self,
        sabotage: &Sabotage,
        panel: ConsoleId,
        scored: &mut Scored,
    ) -> Option<()> {
        let here = self.here;
        let place = self.console(panel)?;
        let elapsed = here.tick.since(sabotage.since);
        scored.add(Distance, self.open_walk_cost(place)).add(
            Habit,
            crew::REPAIR_LIKING * self.habits.liking(Preference::Repair(panel)),
        );
        if sabotage.kind.is_critical() {
            let share_gone = elapsed / sabotage.deadline.since(sabotage.since);
            scored
                .add(Duty, crew::REPAIR_CRITICAL)
                .add(Urgency, crew::REPAIR_PER_SHARE_OF_TIME_GONE * share_gone)
                .add_if(
                    self.leaves_it_to_others(sabotage, self.walk_to(place)),
                    Covered,
                    crew::REPAIR_LEFT_TO_OTHERS,
                );
        } else {
            let duty = if sabotage.kind == SabotageKind::Lights {
                crew::REPAIR_LIGHTS
            } else {
                crew::REPAIR_COMMS
            };
            scored.add(Duty, duty).add(
                Urgency,
                (elapsed / OVERDUE_SECONDS).min(crew::REPAIR_LONG_OVERDUE),
            );
        }
        let is_covered = here.others.iter().any(|other| {
            self.suspicion.of(other) < FEAR_FROM && self.covers(other, sabotage, panel, place)
        });
        scored.add_if(is_covered, Covered, crew::REPAIR_IN_OTHER_HANDS);
        Some(())
    }

    /// Whether `other` has this panel in hand. Of two at one panel, the lower seat keeps it.
    fn covers(&self, other: PlayerId, sabotage: &Sabotage, panel: ConsoleId, place: Point) -> bool {
        let here = self.here;
        let Some(seen) = here.last_seen[other.index()].filter(|seen| seen.tick > sabotage.since)
        else {
            return false;
        };
        let at_work =
            matches!(here.activity, Activity::Working { console, .. } if console == panel);
        if seen.doing == Doing::Using(panel) {
            return (!at_work || other < here.me) && here.tick.since(seen.tick) < STILL_AT_PANEL;
        }
        // Someone just ahead on the way to the reactor will take the nearer panel.
        let mine = self.walk_to(place);
        let theirs = here.level.walking_distance(seen.at, place);
        let nearest = |own: &ConsoleId| {
            self.console(*own)
                .map(|at| here.level.walking_distance(seen.at, at).to_bits())
        };
        sabotage.kind == SabotageKind::Reactor
            && !at_work
            && here.sees.contains(other)
            && theirs < HEADING_FOR_PANEL
            && (theirs, other) < (mine, here.me)
            && sabotage.panels.iter().copied().min_by_key(nearest) == Some(panel)
    }
}
