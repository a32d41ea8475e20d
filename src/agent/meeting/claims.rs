//! What a player claims: first its news and whereabouts, then whom it saw, then whom it suspects.

use crate::agent::belief::inquiry::Inquiry;
use crate::agent::observing::memory::Mark;
use crate::agent::weights::{any, impostor};
use crate::agent::{Agent, CommonKnowledge};
use crate::params::CrewMind;
use crate::sim::{Action, Charge, Claim, PlayerId, Situation};

/// The most claims about others' whereabouts in one turn.
const SIGHTINGS_PER_TURN: usize = 4;

// In seconds.
/// After a round begins, before which a sighting of the victim is not worth telling.
const VICTIM_SCATTER_TIME: f64 = 5.0;
/// After the time that it spoke of first, at which a player who is asked again says where it was.
const LATER_ON: f64 = 6.0;
const MIN_ALIBI_SECONDS: f64 = 4.0;
/// Two sightings this close are the same story.
const SAME_SIGHTING: f64 = 5.0;

/// A claim that bears on a case less than this is not made. An alibi bears this much more than the time that it covers.
const MIN_RELEVANCE: f32 = 0.12;
const ALIBI_BEARING: f32 = 1.2;

/// A false alibi runs between these quantiles of the time of death.
const FALSE_ALIBI_FROM: f32 = 0.2;
const FALSE_ALIBI_TO: f32 = 0.8;

/// Something that could be said.
struct TalkingPoint {
    /// How much it would matter.
    bearing: f32,
    claim: Claim,
}

impl Agent {
    pub fn speak(&mut self, here: &Situation) -> Action {
        let common = CommonKnowledge::within(here);
        let living = self.memory.living;
        let mut claims = Vec::new();
        if self.meeting.asked_by.is_some() && self.meeting.turns_taken > 0 {
            claims.extend(self.later_whereabouts(&common));
        }
        let is_about_the_living = |claim: &Claim| match *claim {
            Claim::Accuses { player, .. } | Claim::VouchesTask { player, .. } => {
                living.contains(player)
            }
            _ => false,
        };
        claims.extend(
            std::mem::take(&mut self.news)
                .into_iter()
                .filter(is_about_the_living),
        );
        if self.is_impostor() {
            claims.extend(self.counter_charge(here).or_else(|| self.frame(&common)));
            claims.extend(self.false_witness(&common));
        }
        match self.meeting.turns_taken {
            0 => claims.extend(self.whereabouts(&common)),
            1 => claims.extend(self.sightings(&common)),
            _ => {
                claims.extend(self.sightings(&common));
                claims.extend(self.opinion(here));
            }
        }

        let mut claims = self.worth_saying(&common, claims);
        let speech = self.put_into_words(here, &mut claims);
        self.meeting.turns_taken += 1;
        Action::Say { claims, speech }
    }

    /// Leaves out each claim that repeats an earlier one of the speaker's, or that would give an impostor away.
    fn worth_saying(&self, common: &CommonKnowledge, claims: Vec<Claim>) -> Vec<Claim> {
        let mut said: Vec<Claim> = self.meeting.claims_of(self.me).collect();
        let earlier = said.len();
        for claim in claims {
            let is_ruled_out = |&own: &Claim| match (own, claim) {
                _ if self.is_impostor() && self.clash(common, self.me, own, claim) => true,
                (Claim::Accuses { player: a, .. }, Claim::Accuses { player: b, .. })
                | (Claim::VouchesTask { player: a, .. }, Claim::VouchesTask { player: b, .. }) => {
                    a == b
                }
                _ => own == claim,
            };
            if !said.iter().any(is_ruled_out) {
                said.push(claim);
            }
        }
        said.split_off(earlier)
    }

    /// Where the speaker was a little after the last time that it spoke of.
    fn later_whereabouts(&self, common: &CommonKnowledge) -> Option<Claim> {
        let told = self
            .meeting
            .claims_of(self.me)
            .filter(|claim| matches!(claim, Claim::WasAt { .. }));
        let after = told
            .map(|claim| claim.about().tick)
            .max()
            .map_or(common.tick, |tick| tick.after(LATER_ON));
        let marks = &self.memory.trail(self.me).0;
        let mark = marks
            .iter()
            .find(|mark| mark.tick >= after && !self.is_awkward(mark.tick))
            .or(marks.last())?;
        Some(Claim::WasAt {
            at: mark.at,
            tick: mark.tick,
        })
    }

    /// When the victims were last seen, and where the speaker was at the time.
    fn whereabouts(&mut self, common: &CommonKnowledge) -> Vec<Claim> {
        let mut claims = Vec::new();
        for inquiry in &self.meeting.inquiries {
            let mut alive = self.memory.trail(inquiry.victim).0.iter().rev();
            let seen = alive.find(|mark| !self.is_awkward(mark.tick));
            let seen =
                seen.filter(|mark| mark.tick.since(self.memory.round_began) > VICTIM_SCATTER_TIME);
            if let Some(mark) = seen {
                claims.push(Claim::Saw {
                    player: inquiry.victim,
                    at: mark.at,
                    tick: mark.tick,
                });
            }
        }
        let Some(inquiry) = self.meeting.main_inquiry() else {
            return self.later_whereabouts(common).into_iter().collect();
        };
        let own = self.memory.trail(self.me);
        let passed =
            own.0.iter().rev().find(|&&mark| {
                !self.is_impostor() && self.passes_body(common, inquiry, self.me, mark)
            });
        let Some(mut mark) = passed
            .copied()
            .or_else(|| own.nearest(inquiry.median_time()))
        else {
            return claims;
        };
        if self.is_awkward(mark.tick) && inquiry.reporter != Some(self.me) {
            // Unless it lies, it answers for another time.
            let innocent = own.0.iter().filter(|own| !self.is_awkward(own.tick));
            let innocent = innocent
                .min_by_key(|own| own.tick.0.abs_diff(mark.tick.0))
                .copied();
            let lie = self
                .false_place(common, mark)
                .filter(|_| self.style_weights().lies_about_place);
            mark = lie
                .map(|at| Mark { at, ..mark })
                .or(innocent)
                .unwrap_or(mark);
        }
        claims.push(Claim::WasAt {
            at: mark.at,
            tick: mark.tick,
        });
        claims
    }

    /// The sightings and alibis, not yet told, that bear most on the cases.
    fn sightings(&mut self, common: &CommonKnowledge) -> Vec<Claim> {
        let covers = self.meeting.turns_taken == 1 && self.dares(self.style_weights().false_alibi);
        let mut found: Vec<TalkingPoint> = Vec::new();
        for player in self.memory.living.without(self.me).iter() {
            let candidates = self
                .meeting
                .inquiries
                .iter()
                .flat_map(|inquiry| self.talking_points(common, inquiry, player, covers));
            let untold =
                candidates.filter(|point| !self.meeting.heard.contains(&(self.me, point.claim)));
            if let Some(best) = untold.max_by(|a, b| a.bearing.total_cmp(&b.bearing))
                && best.bearing > MIN_RELEVANCE
            {
                found.push(best);
            }
        }
        found.sort_by(|a, b| b.bearing.total_cmp(&a.bearing));
        found
            .into_iter()
            .take(SIGHTINGS_PER_TURN)
            .map(|point| point.claim)
            .collect()
    }

    /// Whether no crewmate met this impostor without its partner at the time of a false alibi.
    fn could_have_watched(
        &self,
        common: &CommonKnowledge,
        inquiry: &Inquiry,
        partner: PlayerId,
    ) -> bool {
        let time = inquiry.quantile(FALSE_ALIBI_FROM)..=inquiry.quantile(FALSE_ALIBI_TO);
        let crew = (self.memory.living - self.team).iter();
        let mut meetings = crew
            .flat_map(|player| &self.memory.trail(player).0)
            .filter(|mark| time.contains(&mark.tick));
        meetings.all(|met| {
            let seen = self.memory.trail(partner).nearest(met.tick);
            seen.is_some_and(|seen| {
                seen.tick.since(met.tick).abs() < SAME_SIGHTING
                    && seen.at.within(common.rules.vision.impostor_radius, met.at)
            })
        })
    }

    /// What could be said of one player in one case. An impostor that `covers` lies for a partner.
    fn talking_points(
        &self,
        common: &CommonKnowledge,
        inquiry: &Inquiry,
        player: PlayerId,
        covers: bool,
    ) -> Vec<TalkingPoint> {
        let partner = self.team.contains(player);
        let trail = self.memory.trail(player);
        let mut claims = Vec::new();
        if partner
            && covers
            && self.could_have_watched(common, inquiry, player)
            && inquiry.reporter != Some(player)
            && self
                .known_kill(inquiry)
                .is_none_or(|crime| crime.killer == player)
        {
            let claim = Claim::VouchesAlibi {
                player,
                from: inquiry.quantile(FALSE_ALIBI_FROM),
                to: inquiry.quantile(FALSE_ALIBI_TO),
            };
            claims.push(TalkingPoint {
                bearing: 1.0,
                claim,
            });
        }
        // Each crewmate that an impostor clears leaves fewer to take the blame.
        let would_clear = !self.is_impostor() || partner && covers;
        for stretch in trail.stretches().filter(|_| would_clear) {
            let from = stretch[0].tick;
            let to = stretch[stretch.len() - 1].tick;
            let covered =
                inquiry.mean(&inquiry.timeline(|death| f32::from((from..=to).contains(&death))));
            let mut kills = self
                .memory
                .crimes
                .iter()
                .filter(|crime| crime.killer == player);
            if to.since(from) >= MIN_ALIBI_SECONDS
                && !kills.any(|kill| (from..=to).contains(&kill.tick))
            {
                claims.push(TalkingPoint {
                    bearing: covered * ALIBI_BEARING,
                    claim: Claim::VouchesAlibi { player, from, to },
                });
            }
        }
        let likely = [0.25, 0.5, 0.75].map(|chance| trail.nearest(inquiry.quantile(chance)));
        let told_near = |mark: &Mark| {
            self.meeting.claims_of(self.me).any(|claim| match claim {
                Claim::Saw {
                    player: seen, tick, ..
                } => seen == player && tick.since(mark.tick).abs() < SAME_SIGHTING,
                _ => false,
            })
        };
        for mark in likely.into_iter().flatten().filter(|mark| !told_near(mark)) {
            let mean = inquiry.mean(&inquiry.sighting(common, mark, inquiry.edge_for(player)));
            let suits = if mean < 1.0 {
                would_clear && !self.is_awkward(mark.tick)
            } else {
                !partner
            };
            if suits {
                let bearing = if mean < 1.0 {
                    1.0 - mean
                } else {
                    1.0 - 1.0 / mean
                };
                claims.push(TalkingPoint {
                    bearing,
                    claim: Claim::Saw {
                        player,
                        at: mark.at,
                        tick: mark.tick,
                    },
                });
            }
        }
        claims
    }

    fn opinion(&mut self, here: &Situation) -> Option<Claim> {
        let suspicion = self.suspicion();
        let others = self.memory.living.without(self.me);
        let player = if self.is_impostor() {
            let doomed = suspicion
                .top(others)
                .filter(|&top| self.would_sacrifice(suspicion.of(top)));
            doomed.or(suspicion
                .top(others - self.team)
                .filter(|&top| suspicion.of(top) > impostor::SPEAKS_UP))
        } else {
            let bar = any::SPEAKS_UP.min(self.as_crew_voter(here).doubt(&suspicion).total());
            suspicion
                .top(others)
                .filter(|&top| suspicion.of(top) > bar && self.crew_mind != CrewMind::Random)
        }?;
        Some(Claim::Accuses {
            player,
            charge: Charge::Suspicion,
            at: here.at,
            tick: here.tick,
        })
    }

    /// Whether a partner under this much suspicion is past saving.
    pub(in crate::agent) fn would_sacrifice(&self, suspicion: f64) -> bool {
        suspicion > self.sacrifice_threshold()
    }

    pub(in crate::agent) fn sacrifice_threshold(&self) -> f64 {
        impostor::PAST_SAVING + impostor::PAST_SAVING_LOYALTY * self.temperament.loyalty
    }
}
