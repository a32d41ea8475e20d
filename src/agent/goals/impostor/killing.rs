//! Finding a victim, and killing it.

use super::{Around, COMPANION, NEAR_A_VENT, PASSER_BY};
use crate::agent::Consideration::{
    Cover, Distance, Duty, Escape, Isolation, Scapegoat, Silence, Style, Victory, Witnesses,
};
use crate::agent::Scored;
use crate::agent::goals::scorer::GoalScorer;
use crate::agent::weights::impostor;
use crate::sim::{PlayerId, SabotageKind, is_crowd};

/// With this many seconds of its kill cooldown left, an impostor joins its partner.
const JOIN_PARTNER_AHEAD: f64 = 10.0;

/// Seconds after which a sighting is too old to hunt by.
const COLD_TRAIL: f64 = 12.0;

/// Seconds for which someone who was seen near the prey is taken to be still there.
const STILL_IN_SIGHT: f64 = 1.0;

/// Those seen within these seconds, and this share of the kill range, are sure to be part of a crowd.
const JUST_SEEN: f64 = 0.15;
const SURELY_IN_REACH: f64 = 0.95;

/// Seconds with a kill ready over which all fear of witnesses goes.
const STALEMATE: f64 = 240.0;

/// The impatience at which a pair that has had no chance splits up.
const PAIR_SPLITS_UP: f64 = 0.25;

/// What a task bar that is not shown is taken to stand at.
const HIDDEN_TASK_BAR: f64 = 0.5;

/// Desperation is the task bar to this power, so that it comes late.
const DESPERATION_POWER: f64 = 4.0;

/// How far beyond its sight a crewmate is about to see a kill.
const ABOUT_TO_SEE_KILL: f64 = 4.0;

impl GoalScorer<'_> {
    /// How many partners in view could kill too. One who has not been seen to kill lately is taken to be ready.
    fn ready_partners(&self) -> usize {
        let here = self.here;
        let has_killed = |partner: &PlayerId| {
            let mut crimes = self.memory.crimes().iter();
            crimes.any(|crime| {
                crime.killer == *partner && here.tick.since(crime.tick) < here.rules.kill.cooldown
            })
        };
        (here.sees & here.team)
            .iter()
            .filter(|partner| !has_killed(partner))
            .count()
    }

    /// Scores following a partner. Of two partners, the later seat follows the earlier.
    pub(super) fn score_joining(&self, partner: PlayerId, scored: &mut Scored) -> Option<()> {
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

    /// Scores stalking a crewmate, who is better prey when alone, near and unsuspected.
    pub(super) fn score_hunt(&self, prey: PlayerId, scored: &mut Scored) -> Option<()> {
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
                self.memory.exposed_to().contains(prey),
                Silence,
                impostor::PREY_KNOWS_TOO_MUCH,
            )
            .add(Escape, self.body_cost(seen.at));
        Some(())
    }

    /// Scores a kill: its worth, less the fear of those who would see it or come upon it.
    pub(super) fn score_kill(&self, prey: PlayerId, scored: &mut Scored) -> Option<()> {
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
        // Each ready partner can kill one witness at the same moment.
        let per_witness = if witnesses <= partners as f64 {
            impostor::KILL_PER_DOOMED_WITNESS
        } else {
            impostor::KILL_PER_WITNESS
        };
        let in_reach = Around {
            seconds: JUST_SEEN,
            units: here.rules.kill.range * SURELY_IN_REACH,
        };
        let crowd = 1 + self.count_around(here.others.without(prey), at, in_reach) as usize;
        let exposure = if crowd > 2 && is_crowd(crowd, here.rules, is_dark) {
            // Being one of a few suspects costs nothing with a crew that does not reason.
            if self.crew_ways.is_a_mob {
                0.0
            } else {
                impostor::KILL_IN_A_CROWD * (1.0 - self.impatience())
            }
        } else {
            per_witness * witnesses + impostor::KILL_PER_PASSER_BY * passers_by * darkness
        };
        let stalemate = (here.tick.since(here.kill_ready) / STALEMATE).min(1.0);
        let desperation = libm::pow(here.task_bar.unwrap_or(HIDDEN_TASK_BAR), DESPERATION_POWER);
        // The fear of witnesses fades as the crew nears its win, and in a stand-off that would never end.
        let caution = 1.0
            - impostor::CAUTION_BOLDNESS * self.temperament.boldness
            - impostor::CAUTION_AT_FULL_TASK_BAR * desperation
            - stalemate;
        let impostors_left = (here.others & here.team).len() + 1;
        let kills_at_once = 1 + partners.min(self.crew_in_view().without(prey).len());
        let mut vents = here.level.play_area.vents();
        let is_near_a_vent =
            vents.any(|(_, vent)| here.level.is_within_walk(vent.stand, at, NEAR_A_VENT));
        scored
            .add(Duty, impostor::KILL)
            .add(Distance, self.walk_cost(at) * impostor::CHASE_WALK_FACTOR)
            .add(
                Scapegoat,
                impostor::PREY_PER_SUSPICION * self.suspicion.of(prey),
            )
            .add(Witnesses, exposure * caution.max(0.0))
            .add_if(
                self.patience_left() > 0.0,
                Cover,
                impostor::KILL_BEFORE_THE_PLAN,
            )
            .add_if(!is_dark, Style, self.style.kill_in_the_light)
            .add_if(!is_near_a_vent, Style, self.style.kill_far_from_a_vent)
            .add_if(here.on_camera, Witnesses, impostor::KILL_ON_CAMERA)
            .add_if(
                self.memory.exposed_to().contains(prey),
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
}
