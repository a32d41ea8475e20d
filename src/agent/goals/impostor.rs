//! The scores of an impostor's goals.

use super::scorer::GoalScorer;
use crate::agent::Consideration::{
    Boredom, Cover, Delay, Distance, Diversion, Duty, Escape, Habit, Impatience, Isolation,
    Scapegoat, Silence, Style, Tell, Urgency, Victory, Witnesses,
};
use crate::agent::habits::{ARRIVED, Preference};
use crate::agent::observing::memory::Crime;
use crate::agent::observing::notice::finishing_time;
use crate::agent::weights::{any, impostor};
use crate::agent::{CommonKnowledge, Scored};
use crate::geom::Point;
use crate::map::{AreaId, VentId};
use crate::sim::{Activity, Goal, PlayerId, PlayerSet, SabotageKind};

// With this many seconds of its kill cooldown left, an impostor starts to get ready in each way.
const CHECK_ADMIN_AHEAD: f64 = 12.0;
const JOIN_PARTNER_AHEAD: f64 = 10.0;
const PATROL_AHEAD: f64 = 6.0;
const STOP_FAKING_AHEAD: f64 = 3.0;
const CUT_LIGHTS_AHEAD: f64 = 2.0;

/// For this many seconds after a kill, getting away comes first.
const GETAWAY: f64 = 7.0;
/// Seconds after which a sighting is too old to hunt by.
const COLD_TRAIL: f64 = 12.0;
/// Seconds for which someone who was seen near the prey is taken to be still there.
const STILL_IN_SIGHT: f64 = 1.0;
/// Seconds in a watched vent before crawling to another.
const LINGERING: f64 = 2.0;
/// Seconds between two sabotages by one impostor, however short the cooldown. A crew that stands at the
/// panels repairs at once, so the two sides would otherwise take turns on every tick.
const SABOTAGE_INTERVAL: f64 = 5.0;

/// Seconds with a kill ready after which impatience is at its full.
const FULL_IMPATIENCE: f64 = 45.0;
/// Seconds with a kill ready over which all fear of witnesses goes.
const STALEMATE: f64 = 240.0;
/// The impatience at which a pair that has had no chance splits up.
const PAIR_SPLITS_UP: f64 = 0.25;
/// Seconds for which a venter lies in wait, and then stays out of the vents.
const AMBUSH_TIME: f64 = 3.0;
const AMBUSH_INTERVAL: f64 = 12.0;

/// What a task bar that is not shown is taken to stand at.
const HIDDEN_TASK_BAR: f64 = 0.5;
/// Desperation is the task bar to this power, so that it comes late.
const DESPERATION_POWER: f64 = 4.0;

// In units.
const CLEAR_OF_A_ROOM: f64 = 1.0;
const NEAR_A_BODY: f64 = 12.0;
const NEAR_A_VENT: f64 = 9.0;
const FAR_ENOUGH_TO_FLEE: f64 = 20.0;
const DIVERSION_UNITS_PER_POINT: f64 = 30.0;
/// How far beyond its sight a crewmate is about to see a body, or a kill.
const ABOUT_TO_SEE_BODY: f64 = 1.5;
const ABOUT_TO_SEE_KILL: f64 = 4.0;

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
    pub(super) fn score_for_impostor(&self, goal: Goal, scored: &mut Scored) -> Option<()> {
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
            Goal::Repair(panel) => {
                let sabotage = here.sabotage?;
                let is_critical = sabotage.kind.is_critical();
                let ignored = here.tick.since(sabotage.since) * self.impatience();
                scored
                    .add_if(
                        !is_critical,
                        Impatience,
                        impostor::REPAIR_PER_SECOND_IGNORED * ignored,
                    )
                    .add(
                        Cover,
                        if is_critical {
                            impostor::REPAIR_CRITICAL
                        } else {
                            impostor::REPAIR_HARMLESS
                        },
                    )
                    .add(Distance, self.walk_cost(self.console(panel)?))
            }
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

    fn count_around(&self, among: PlayerSet, place: Point, around: Around) -> f64 {
        self.memory
            .seen_near(self.here.tick, among, around.seconds, place, around.units)
            .len() as f64
    }

    /// Seconds until this impostor can kill.
    fn cooldown(&self) -> f64 {
        if self.here.alive {
            self.here.kill_ready.since(self.here.tick).max(0.0)
        } else {
            f64::INFINITY
        }
    }

    /// From 0 to 1. It grows while a kill is ready and no chance comes.
    fn impatience(&self) -> f64 {
        let ready_for = self.here.tick.since(self.here.kill_ready);
        if self.here.alive {
            (ready_for / FULL_IMPATIENCE).clamp(0.0, 1.0)
        } else {
            0.0
        }
    }

    fn is_facing_a_huddle(&self) -> bool {
        self.crew_in_view().len() >= HUDDLE && self.impatience() > 0.0
    }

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

    /// A partner in view who has not been seen to kill lately is taken to be as ready as this impostor is.
    fn ready_partners(&self) -> usize {
        let here = self.here;
        let has_killed = |partner: &PlayerId| {
            let mut crimes = self.memory.crimes.iter();
            crimes.any(|crime| {
                crime.killer == *partner && here.tick.since(crime.tick) < here.rules.kill.cooldown
            })
        };
        (here.sees & here.team)
            .iter()
            .filter(|partner| !has_killed(partner))
            .count()
    }

    /// Of two partners, the later seat follows the earlier.
    fn score_joining(&self, partner: PlayerId, scored: &mut Scored) -> Option<()> {
        let is_leader = self.here.team.contains(partner) && partner < self.here.me;
        if !is_leader
            || self.style.join_partner == 0.0
            || self.impatience() > PAIR_SPLITS_UP
            || self.cooldown() > JOIN_PARTNER_AHEAD
        {
            return None;
        }
        scored.add(Style, self.style.join_partner);
        Some(())
    }

    fn fresh_kill(&self) -> Option<Crime> {
        let crime = *self.memory.crimes.last()?;
        (self.here.alive && self.here.tick.since(crime.tick) < GETAWAY).then_some(crime)
    }

    fn is_near_a_body(&self, place: Point) -> bool {
        self.here
            .bodies
            .iter()
            .any(|body| self.here.level.walking_distance(body.at, place) < NEAR_A_BODY)
    }

    /// The cost of going near a body that has not been found.
    fn body_cost(&self, place: Point) -> f64 {
        if self.is_near_a_body(place) {
            impostor::GO_NEAR_A_BODY
        } else {
            0.0
        }
    }

    fn score_report(&self, victim: PlayerId, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let body = here.bodies.iter().find(|body| body.victim == victim)?.at;
        let is_near = |player: PlayerId| {
            here.last_seen[player.index()]
                .is_some_and(|seen| seen.at.within(here.crew_radius + ABOUT_TO_SEE_BODY, body))
        };
        // Being found beside a body without reporting it is as good as a confession.
        let is_caught =
            self.crew_in_view().iter().any(is_near) && here.at.within(here.crew_radius, body);
        let dares = (self.habits.liking(Preference::ReportOwnKill) + 1.0) / 2.0
            < self.style.reports_own_kill;
        scored
            .add_if(is_caught, Cover, impostor::REPORT_WHEN_CAUGHT)
            .add_if(
                dares && self.fresh_kill().is_some(),
                Style,
                impostor::REPORT_OWN_KILL,
            )
            .add(Duty, impostor::REPORT);
        Some(())
    }

    fn score_faking(&self, slot: u8, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let task = here.tasks.get(usize::from(slot))?;
        let console = task.next_stage()?.console;
        let place = self.console(console)?;
        // From memory, so that an onlooker at the edge of sight causes no dithering.
        let is_observed = self.count_around(self.crew(), place, ONLOOKER) > 0.0;
        let is_just_done =
            here.goal != Some(Goal::FakeTask(slot)) && here.at.within(ARRIVED, place);
        let is_telltale = task.visual && here.rules.tasks.visual
            || here.is_task_bar_live
                && finishing_time(&CommonKnowledge::within(here), console).is_some();
        let tell = if is_observed {
            impostor::FAKE_TELLTALE_OBSERVED
        } else {
            impostor::FAKE_TELLTALE
        };
        scored
            .add(Cover, impostor::FAKE)
            .add(Style, self.style.fake)
            .add(
                Distance,
                self.walk_cost(place).max(impostor::FAKE_LONGEST_WALK),
            )
            .add(
                Habit,
                any::TASK_LIKING * self.habits.liking(Preference::Task(slot)),
            )
            .add_if(is_just_done, Boredom, impostor::FAKE_JUST_DONE)
            .add_if(is_telltale, Tell, tell)
            .add_if(
                self.cooldown() < STOP_FAKING_AHEAD,
                Urgency,
                impostor::FAKE_READY_TO_KILL,
            )
            .add(Escape, self.body_cost(place));
        Some(())
    }

    fn score_hunt(&self, prey: PlayerId, scored: &mut Scored) -> Option<()> {
        let seen = self.here.last_seen[prey.index()]?;
        let age = self.here.tick.since(seen.tick);
        if self.cooldown() > self.style.hunts_ahead || age > COLD_TRAIL {
            return None;
        }
        let back_then = Around {
            seconds: age + COMPANION.seconds,
            ..COMPANION
        };
        let companions = self.count_around(self.crew().without(prey), seen.at, back_then);
        scored
            .add(
                Duty,
                impostor::HUNT + impostor::HUNT_PER_SECOND_UNSEEN * age,
            )
            .add(Style, self.style.hunt)
            .add(
                Scapegoat,
                impostor::PREY_PER_SUSPICION * self.suspicion.of(prey),
            )
            .add(
                Isolation,
                impostor::HUNT_ALONE + impostor::HUNT_PER_COMPANION * companions,
            )
            .add(
                Distance,
                self.walk_cost(seen.at) * impostor::CHASE_WALK_FACTOR,
            )
            .add_if(
                self.memory.exposed_to.contains(prey),
                Silence,
                impostor::PREY_KNOWS_TOO_MUCH,
            )
            .add(Escape, self.body_cost(seen.at));
        Some(())
    }

    fn score_kill(&self, prey: PlayerId, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let others = self.crew().without(prey);
        let at = here.last_seen[prey.index()]?.at;
        let is_dark = here
            .sabotage
            .is_some_and(|sabotage| sabotage.kind == SabotageKind::Lights);
        let darkness = if is_dark {
            impostor::CAUTION_IN_THE_DARK
        } else {
            1.0
        };
        let in_sight = Around {
            seconds: STILL_IN_SIGHT,
            units: here.crew_radius + ABOUT_TO_SEE_KILL * darkness,
        };
        let witnesses = self.count_around(others, at, in_sight);
        let passers_by = (self.count_around(others, at, PASSER_BY) - witnesses).max(0.0);

        let partners = self.ready_partners();
        let per_witness = if witnesses <= partners as f64 {
            impostor::KILL_PER_DOOMED_WITNESS
        } else {
            impostor::KILL_PER_WITNESS
        };
        let exposure =
            per_witness * witnesses + impostor::KILL_PER_PASSER_BY * passers_by * darkness;
        let stalemate = (here.tick.since(here.kill_ready) / STALEMATE).min(1.0);
        let desperation = libm::pow(here.task_bar.unwrap_or(HIDDEN_TASK_BAR), DESPERATION_POWER);
        let caution = 1.0
            - impostor::CAUTION_BOLDNESS * self.temperament.boldness
            - impostor::CAUTION_AT_FULL_TASK_BAR * desperation
            - stalemate;
        let impostors_left = (here.others & here.team).len() + 1;
        let kills_at_once = 1 + partners.min(self.crew_in_view().without(prey).len());
        let mut vents = here.level.play_area.vents();
        let is_near_a_vent =
            vents.any(|(_, vent)| here.level.walking_distance(vent.stand, at) < NEAR_A_VENT);
        scored
            .add(Duty, impostor::KILL)
            .add(Distance, self.walk_cost(at) * impostor::CHASE_WALK_FACTOR)
            .add(
                Scapegoat,
                impostor::PREY_PER_SUSPICION * self.suspicion.of(prey),
            )
            .add(Witnesses, exposure * caution.max(0.0))
            .add_if(!is_dark, Style, self.style.kill_in_the_light)
            .add_if(!is_near_a_vent, Style, self.style.kill_far_from_a_vent)
            .add_if(here.on_camera, Witnesses, impostor::KILL_ON_CAMERA)
            .add_if(
                self.memory.exposed_to.contains(prey),
                Silence,
                impostor::PREY_KNOWS_TOO_MUCH,
            )
            .add_if(
                self.crew().len() <= impostors_left + kills_at_once,
                Victory,
                impostor::KILL_THAT_WINS,
            );
        Some(())
    }

    fn score_flight(&self, area: AreaId, scored: &mut Scored) -> Option<()> {
        let level = self.here.level;
        let crime = self.fresh_kill()?;
        let middle = level.play_area.middle(area)?;
        let remoteness = (level.walking_distance(crime.at, middle) / FAR_ENOUGH_TO_FLEE).min(1.0);
        scored
            .add(Escape, impostor::FLEE + impostor::FLEE_FAR * remoteness)
            .add(
                Distance,
                self.walk_cost(middle) * impostor::FLEE_WALK_FACTOR,
            )
            .add(
                Witnesses,
                impostor::FLEE_PER_CREWMATE * self.count_around(self.crew(), middle, CROWD),
            )
            .add(
                Habit,
                impostor::FLEE_LIKING * self.habits.liking(Preference::Flee(area)),
            );
        Some(())
    }

    fn score_vent(&self, vent: VentId, watched: bool, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let place = here.level.play_area.vent(vent)?.stand;
        if let Activity::Venting { since, .. } = here.activity {
            let has_lingered = watched && here.tick.since(since) > LINGERING;
            scored
                .add(Duty, impostor::CRAWL)
                .add_if(
                    self.is_near_a_body(here.at),
                    Escape,
                    impostor::CRAWL_FROM_A_BODY,
                )
                .add_if(has_lingered, Cover, impostor::CRAWL_FROM_ONLOOKERS)
                .add(
                    Escape,
                    self.body_cost(place) * impostor::CRAWL_NEAR_A_BODY_FACTOR,
                );
            return Some(());
        }
        let walk = self.walk_to(place);
        if here.level.play_area.vent_links(vent).is_empty() || walk >= NEAR_A_VENT {
            return None;
        }
        let out_for = self.since(Goal::LeaveVent);
        match self.fresh_kill() {
            Some(crime) if out_for > here.tick.since(crime.tick) && self.is_near_a_body(place) => {
                scored
                    .add(Escape, impostor::ENTER_VENT)
                    .add(Style, self.style.flee_by_vent)
            }
            None if self.style.lie_in_wait > 0.0
                && self.cooldown() == 0.0
                && out_for > AMBUSH_INTERVAL =>
            {
                scored.add(Style, self.style.lie_in_wait)
            }
            _ => return None,
        };
        let watched = watched || self.count_around(self.crew(), place, ONLOOKER) > 0.0;
        scored
            .add(Distance, walk * impostor::ENTER_VENT_PER_UNIT)
            .add_if(watched, Witnesses, impostor::ENTER_VENT_WATCHED);
        Some(())
    }

    fn score_sabotage(&self, kind: SabotageKind, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        if self
            .habits
            .since(here.tick, |goal| matches!(goal, Goal::Sabotage(_)))
            < SABOTAGE_INTERVAL
        {
            return None;
        }
        let delay = impostor::SABOTAGE_AT_FULL_TASK_BAR * here.task_bar.unwrap_or(0.0);
        scored
            .add(
                Habit,
                impostor::SABOTAGE_LIKING
                    * self.habits.liking(Preference::Sabotage(kind, here.tick)),
            )
            .add(
                Style,
                if kind == SabotageKind::Lights {
                    self.style.lights
                } else {
                    self.style.sabotage
                },
            );
        match kind {
            SabotageKind::Lights => {
                let blinded = self.crew_in_view().len().min(FEW_CREW) as f64;
                let is_crisis =
                    |goal| matches!(goal, Goal::Sabotage(kind) if SabotageKind::is_critical(kind));
                let has_tried_a_crisis =
                    self.habits.since(here.tick, is_crisis) < self.since(Goal::Sabotage(kind));
                let cover =
                    impostor::LIGHTS_READY_TO_KILL + impostor::LIGHTS_PER_CREWMATE * blinded;
                scored
                    .add_if(self.cooldown() < CUT_LIGHTS_AHEAD, Cover, cover)
                    .add_if(
                        self.is_facing_a_huddle() && has_tried_a_crisis,
                        Impatience,
                        impostor::LIGHTS_ON_A_HUDDLE,
                    )
            }
            SabotageKind::Comms => scored.add(Delay, delay),
            SabotageKind::Reactor | SabotageKind::Oxygen => {
                let panels = kind.panels(here.level);
                let walk_to_a_panel = |from: Point| {
                    let places = panels.iter().filter_map(|&panel| self.console(panel));
                    places
                        .map(|at| here.level.walking_distance(from, at))
                        .fold(f64::INFINITY, f64::min)
                };
                let from_body = here
                    .bodies
                    .iter()
                    .map(|body| walk_to_a_panel(body.at))
                    .reduce(f64::min);
                let diversion = from_body.unwrap_or(0.0) / DIVERSION_UNITS_PER_POINT;
                let is_huddle = self.is_facing_a_huddle();
                let is_exposed = !(self.memory.exposed_to & self.crew()).is_empty();
                scored
                    .add(Diversion, diversion.min(impostor::CRITICAL_FAR_FROM_A_BODY))
                    .add(Delay, delay)
                    .add(
                        Impatience,
                        impostor::CRITICAL_AT_FULL_IMPATIENCE * self.impatience(),
                    )
                    .add_if(is_huddle, Diversion, impostor::CRITICAL_SPLITS_A_HUDDLE)
                    .add_if(
                        self.crew().len() <= FEW_CREW,
                        Victory,
                        impostor::CRITICAL_WITH_FEW_LEFT,
                    )
                    .add_if(is_exposed, Silence, impostor::CRITICAL_WHEN_EXPOSED)
            }
        };
        Some(())
    }

    fn score_lock(&self, room: AreaId, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let floor = &here.level.floors[room.index()];
        let is_outside = !floor.bounds.grown(CLEAR_OF_A_ROOM).contains(here.at);
        let hides_body =
            here.bodies.iter().any(|body| floor.contains(body.at)) && self.fresh_kill().is_some();
        // Alone with its prey, a saboteur shuts the others out.
        let prey = self
            .crew_in_view()
            .iter()
            .filter_map(|player| here.last_seen[player.index()]);
        let traps_prey = floor.contains(here.at)
            && self.cooldown() < CUT_LIGHTS_AHEAD
            && prey.map(|seen| floor.contains(seen.at)).eq([true]);
        if !(is_outside && hides_body || traps_prey && self.style.lock > 0.0) {
            return None;
        }
        scored
            .add(Diversion, impostor::LOCK)
            .add(Style, self.style.lock);
        Some(())
    }
}
