//! Getting away from a kill, and using the vents.

use super::{CROWD, NEAR_A_VENT, ONLOOKER};
use crate::agent::Consideration::{Cover, Distance, Duty, Escape, Habit, Style, Witnesses};
use crate::agent::Scored;
use crate::agent::goals::scorer::GoalScorer;
use crate::agent::habits::{ARRIVED, Preference};
use crate::agent::weights::impostor;
use crate::map::{AreaId, VentId};
use crate::sim::{Activity, Goal};

/// Seconds in a watched vent before crawling to another.
const LINGERING: f64 = 2.0;

/// Seconds for which a venter stays out of the vents after an ambush.
const AMBUSH_INTERVAL: f64 = 12.0;

/// Units of walking from a body beyond which a flight gains nothing.
const FAR_ENOUGH_TO_FLEE: f64 = 20.0;

impl GoalScorer<'_> {
    /// Scores fleeing to an area after a kill: better far from the body and from the crew.
    pub(super) fn score_flight(&self, area: AreaId, scored: &mut Scored) -> Option<()> {
        let level = self.here.level;
        let crime = self.fresh_kill()?;
        let middle = level.play_area.middle(area)?;
        // One flight is enough, and none leads to where it stands already.
        let has_fled = self
            .habits
            .since(self.here.tick, |goal| matches!(goal, Goal::Flee(_)))
            <= self.here.tick.since(crime.tick);
        let is_under_way = matches!(self.here.goal, Some(Goal::Flee(_)));
        if !is_under_way && (has_fled || middle.within(ARRIVED, self.here.at)) {
            return None;
        }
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

    /// Scores crawling on from inside a vent, or climbing into one to flee or to lie in wait.
    pub(super) fn score_vent(
        &self,
        vent: VentId,
        watched: bool,
        scored: &mut Scored,
    ) -> Option<()> {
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
        if here.level.play_area.vent_links(vent).is_empty()
            || !here.level.is_within_walk(here.at, place, NEAR_A_VENT)
        {
            return None;
        }
        let walk = self.walk_to(place);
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
}
