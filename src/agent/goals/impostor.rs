use super::outlook::Outlook;
use crate::agent::Consideration::{
    Boredom, Cover, Delay, Distance, Diversion, Duty, Escape, Habit, Isolation, Silence, Tell, Urgency,
    Victory, Witnesses,
};
use crate::agent::habits::{ARRIVED, Topic};
use crate::agent::memory::Crime;
use crate::agent::notice::finishing_time;
use crate::agent::weights::{any, impostor};
use crate::agent::{CommonKnowledge, Scored};
use crate::geom::Point;
use crate::map::{AreaId, VentId};
use crate::sim::{Activity, Goal, PlayerId, PlayerSet, SabotageKind};

// With this many seconds of its kill cooldown left, an impostor starts to get ready in each way.
const CHECK_ADMIN_AHEAD: f64 = 12.0;
const HUNT_AHEAD: f64 = 9.0;
const PATROL_AHEAD: f64 = 6.0;
const STOP_FAKING_AHEAD: f64 = 3.0;
const CUT_LIGHTS_AHEAD: f64 = 2.0;

/// For this many seconds after a kill, getting away comes first.
const GETAWAY: f64 = 7.0;
/// Seconds after which a sighting is too old to hunt by.
const COLD_TRAIL: f64 = 12.0;
/// Seconds in a watched vent before crawling to another.
const LINGERING: f64 = 2.0;
/// Seconds between two sabotages by one impostor, however short the cooldown. A crew that stands at the
/// panels repairs at once, so the two sides would otherwise take turns on every tick.
const SABOTAGE_INTERVAL: f64 = 5.0;

/// Seconds into a sabotage before the first room is locked, and between two.
const FIRST_LOCK_AFTER: f64 = 4.0;
const LOCK_INTERVAL: f64 = 6.0;

// In units.
const NEAR_A_BODY: f64 = 12.0;
const NEAR_A_PANEL: f64 = 12.0;
const NEAR_A_VENT: f64 = 9.0;
const FAR_ENOUGH_TO_FLEE: f64 = 20.0;
const DIVERSION_UNITS_PER_POINT: f64 = 30.0;
/// How far beyond its sight a crewmate is about to see a body, or a kill.
const ABOUT_TO_SEE_BODY: f64 = 1.5;
const ABOUT_TO_SEE_KILL: f64 = 4.0;

/// An impostor reports its own kill if its liking for that, plus this share of its boldness, is above the bar.
const DARING_BOLDNESS: f64 = 0.3;
const DARING_BAR: f64 = 0.95;

/// With this many crewmates or fewer, a critical sabotage may well win.
const FEW_CREW: usize = 3;

/// How lately and how near someone must have been seen, to count as being around.
#[derive(Clone, Copy)]
struct Around {
    seconds: f64,
    units: f64,
}

const ONLOOKER: Around = Around { seconds: 4.0, units: 8.0 };
const COMPANION: Around = Around { seconds: 2.0, units: 8.0 };
const PASSER_BY: Around = Around { seconds: 5.0, units: 14.0 };
const CROWD: Around = Around { seconds: 15.0, units: 10.0 };

impl Outlook<'_> {
    pub(super) fn score_for_impostor(&self, goal: Goal, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let watched = !self.crew_in_view().is_empty() || here.on_camera;
        match goal {
            Goal::Wait => scored.add(Duty, any::WAIT).add_if(
                here.activity.is_hidden() && watched,
                Cover,
                impostor::STAY_HIDDEN,
            ),
            Goal::FakeTask(slot) => return self.score_faking(slot, scored),
            Goal::Patrol(area) => {
                let duty =
                    if self.cooldown() < PATROL_AHEAD { impostor::PATROL_READY_TO_KILL } else { any::PATROL };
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
            Goal::LeaveVent => scored.add(Duty, impostor::LEAVE_VENT).add_if(
                watched,
                Witnesses,
                impostor::LEAVE_VENT_WATCHED,
            ),
            Goal::Report(victim) => return self.score_report(victim, scored),
            Goal::Repair(panel) => {
                let is_critical = here.sabotage?.kind.is_critical();
                scored
                    .add(
                        Cover,
                        if is_critical { impostor::REPAIR_CRITICAL } else { impostor::REPAIR_HARMLESS },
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
        self.memory.seen_near(self.here.tick, among, around.seconds, place, around.units).len() as f64
    }

    /// Seconds until this impostor can kill.
    fn cooldown(&self) -> f64 {
        if self.here.alive { self.here.kill_ready.since(self.here.tick).max(0.0) } else { f64::INFINITY }
    }

    fn fresh_kill(&self) -> Option<Crime> {
        let crime = *self.memory.crimes.last()?;
        (self.here.alive && self.here.tick.since(crime.tick) < GETAWAY).then_some(crime)
    }

    fn is_near_a_body(&self, place: Point) -> bool {
        self.here.bodies.iter().any(|body| self.here.level.walking_distance(body.at, place) < NEAR_A_BODY)
    }

    /// The cost of going near a body that has not been found.
    fn body_cost(&self, place: Point) -> f64 {
        if self.is_near_a_body(place) { impostor::GO_NEAR_A_BODY } else { 0.0 }
    }

    fn score_report(&self, victim: PlayerId, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let body = here.bodies.iter().find(|body| body.victim == victim)?.at;
        let is_near = |player: PlayerId| {
            here.last_seen[player.index()]
                .is_some_and(|seen| seen.at.within(here.crew_radius + ABOUT_TO_SEE_BODY, body))
        };
        // Being found beside a body without reporting it is as good as a confession.
        let is_caught = self.crew_in_view().iter().any(is_near) && here.at.within(here.crew_radius, body);
        let daring = self.habits.liking(Topic::ReportOwnKill) + DARING_BOLDNESS * self.temperament.boldness;
        scored
            .add_if(is_caught, Cover, impostor::REPORT_WHEN_CAUGHT)
            .add_if(daring > DARING_BAR && self.fresh_kill().is_some(), Habit, impostor::REPORT_OWN_KILL)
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
        let is_just_done = here.goal != Some(Goal::FakeTask(slot)) && here.at.within(ARRIVED, place);
        let is_telltale = task.visual || finishing_time(&CommonKnowledge::within(here), console).is_some();
        let tell = if is_observed { impostor::FAKE_TELLTALE_OBSERVED } else { impostor::FAKE_TELLTALE };
        scored
            .add(Cover, impostor::FAKE)
            .add(Distance, self.walk_cost(place).max(impostor::FAKE_LONGEST_WALK))
            .add(Habit, any::TASK_LIKING * self.habits.liking(Topic::Task(slot)))
            .add_if(is_just_done, Boredom, impostor::FAKE_JUST_DONE)
            .add_if(is_telltale, Tell, tell)
            .add_if(self.cooldown() < STOP_FAKING_AHEAD, Urgency, impostor::FAKE_READY_TO_KILL)
            .add(Escape, self.body_cost(place));
        Some(())
    }

    fn score_hunt(&self, prey: PlayerId, scored: &mut Scored) -> Option<()> {
        let seen = self.here.last_seen[prey.index()]?;
        let age = self.here.tick.since(seen.tick);
        if self.cooldown() > HUNT_AHEAD || age > COLD_TRAIL {
            return None;
        }
        let back_then = Around { seconds: age + COMPANION.seconds, ..COMPANION };
        let companions = self.count_around(self.crew().without(prey), seen.at, back_then);
        scored
            .add(Duty, impostor::HUNT + impostor::HUNT_PER_SECOND_UNSEEN * age)
            .add(Isolation, impostor::HUNT_ALONE + impostor::HUNT_PER_COMPANION * companions)
            .add(Distance, self.walk_cost(seen.at) * impostor::CHASE_WALK_FACTOR)
            .add_if(self.memory.exposed_to.contains(prey), Silence, impostor::PREY_KNOWS_TOO_MUCH)
            .add(Escape, self.body_cost(seen.at));
        Some(())
    }

    fn score_kill(&self, prey: PlayerId, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let others = self.crew().without(prey);
        let at = here.last_seen[prey.index()]?.at;
        let in_sight = Around { seconds: 1.0, units: here.crew_radius + ABOUT_TO_SEE_KILL };
        let witnesses = self.count_around(others, at, in_sight);
        let passers_by = (self.count_around(others, at, PASSER_BY) - witnesses).max(0.0);

        // A partner who has not been seen to kill in this round is as ready as this impostor is.
        let has_ready_partner = !(here.sees & here.team).is_empty() && self.memory.crimes.is_empty();
        let per_witness = if has_ready_partner && witnesses == 1.0 {
            impostor::KILL_PER_DOOMED_WITNESS
        } else {
            impostor::KILL_PER_WITNESS
        };
        let exposure = per_witness * witnesses + impostor::KILL_PER_PASSER_BY * passers_by;
        let desperation = libm::pow(here.task_bar.unwrap_or(0.5), 4.0);
        let caution = 1.0
            - impostor::CAUTION_BOLDNESS * self.temperament.boldness
            - impostor::CAUTION_AT_FULL_TASK_BAR * desperation;
        let impostors_left = (here.others & here.team).len() + 1;
        scored
            .add(Duty, impostor::KILL)
            .add(Distance, self.walk_cost(at) * impostor::CHASE_WALK_FACTOR)
            .add(Witnesses, exposure * caution)
            .add_if(here.on_camera, Witnesses, impostor::KILL_ON_CAMERA)
            .add_if(self.memory.exposed_to.contains(prey), Silence, impostor::PREY_KNOWS_TOO_MUCH)
            .add_if(self.crew().len() <= impostors_left + 1, Victory, impostor::KILL_THAT_WINS);
        Some(())
    }

    fn score_flight(&self, area: AreaId, scored: &mut Scored) -> Option<()> {
        let level = self.here.level;
        let crime = self.fresh_kill()?;
        let middle = level.play_area.middle(area)?;
        let remoteness = (level.walking_distance(crime.at, middle) / FAR_ENOUGH_TO_FLEE).min(1.0);
        scored
            .add(Escape, impostor::FLEE + impostor::FLEE_FAR * remoteness)
            .add(Distance, self.walk_cost(middle) * impostor::FLEE_WALK_FACTOR)
            .add(Witnesses, impostor::FLEE_PER_CREWMATE * self.count_around(self.crew(), middle, CROWD))
            .add(Habit, impostor::FLEE_LIKING * self.habits.liking(Topic::Flee(area)));
        Some(())
    }

    fn score_vent(&self, vent: VentId, watched: bool, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let place = here.level.play_area.vent(vent)?.stand;
        if let Activity::Venting { since, .. } = here.activity {
            let has_lingered = watched && here.tick.since(since) > LINGERING;
            scored
                .add(Duty, impostor::CRAWL)
                .add_if(self.is_near_a_body(here.at), Escape, impostor::CRAWL_FROM_A_BODY)
                .add_if(has_lingered, Cover, impostor::CRAWL_FROM_ONLOOKERS)
                .add(Escape, self.body_cost(place) * impostor::CRAWL_NEAR_A_BODY_FACTOR);
            return Some(());
        }
        let crime = self.fresh_kill()?;
        let has_vented = self.since(Goal::LeaveVent) <= here.tick.since(crime.tick);
        let leads_away = !here.level.play_area.vent_links(vent).is_empty() && self.is_near_a_body(place);
        let walk = self.walk_to(place);
        if has_vented || !leads_away || walk >= NEAR_A_VENT {
            return None;
        }
        scored.add(Escape, impostor::ENTER_VENT).add(Distance, walk * impostor::ENTER_VENT_PER_UNIT).add_if(
            watched,
            Witnesses,
            impostor::ENTER_VENT_WATCHED,
        );
        Some(())
    }

    fn score_sabotage(&self, kind: SabotageKind, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        if self.habits.since(here.tick, |goal| matches!(goal, Goal::Sabotage(_))) < SABOTAGE_INTERVAL {
            return None;
        }
        let delay = impostor::SABOTAGE_AT_FULL_TASK_BAR * here.task_bar.unwrap_or(0.0);
        scored.add(Habit, impostor::SABOTAGE_LIKING * self.habits.liking(Topic::Sabotage(kind, here.tick)));
        match kind {
            SabotageKind::Lights => {
                let blinded = self.crew_in_view().len().min(FEW_CREW) as f64;
                let cover = impostor::LIGHTS_READY_TO_KILL + impostor::LIGHTS_PER_CREWMATE * blinded;
                scored.add_if(self.cooldown() < CUT_LIGHTS_AHEAD, Cover, cover)
            }
            SabotageKind::Comms => scored.add(Delay, delay),
            SabotageKind::Reactor | SabotageKind::Oxygen => {
                let panels = kind.panels(here.level);
                let walk_to_a_panel = |from: Point| {
                    let places = panels.iter().filter_map(|&panel| self.console(panel));
                    places.map(|at| here.level.walking_distance(from, at)).fold(f64::INFINITY, f64::min)
                };
                let from_body = here.bodies.iter().map(|body| walk_to_a_panel(body.at)).reduce(f64::min);
                let diversion = from_body.unwrap_or(0.0) / DIVERSION_UNITS_PER_POINT;
                let is_exposed = !(self.memory.exposed_to & self.crew()).is_empty();
                scored
                    .add(Diversion, diversion.min(impostor::CRITICAL_FAR_FROM_A_BODY))
                    .add(Delay, delay)
                    .add_if(self.crew().len() <= FEW_CREW, Victory, impostor::CRITICAL_WITH_FEW_LEFT)
                    .add_if(is_exposed, Silence, impostor::CRITICAL_WHEN_EXPOSED)
            }
        };
        Some(())
    }

    fn score_lock(&self, room: AreaId, scored: &mut Scored) -> Option<()> {
        let here = self.here;
        let floor = &here.level.floors[room.index()];
        let is_outside = !floor.bounds.grown(1.0).contains(here.at);
        let hides_body =
            here.bodies.iter().any(|body| floor.contains(body.at)) && self.fresh_kill().is_some();
        // A room near the panels is likely to be on the crew's way there.
        let bars_way = here.sabotage.is_some_and(|sabotage| {
            let is_near = |at: Point| floor.distance(at) < NEAR_A_PANEL;
            sabotage.kind.is_critical()
                && here.tick.since(sabotage.since) > FIRST_LOCK_AFTER
                && self.habits.since(here.tick, |goal| matches!(goal, Goal::Lock(_))) > LOCK_INTERVAL
                && sabotage.panels.iter().filter_map(|&panel| self.console(panel)).any(is_near)
        });
        if !is_outside || !(hides_body || bars_way) {
            return None;
        }
        scored.add(Diversion, impostor::LOCK);
        Some(())
    }
}
