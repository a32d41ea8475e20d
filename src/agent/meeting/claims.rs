//! What a player claims: first its news and whereabouts, then whom it saw, then whom it suspects.

use rand_pcg::Pcg64Mcg;

use super::lies::{Liar, SAME_SIGHTING};
use super::notes::MeetingNotes;
use super::refute::FactChecker;
use crate::agent::belief::inquiry::Inquiry;
use crate::agent::belief::state::BeliefState;
use crate::agent::observing::memory::{Mark, Memory};
use crate::agent::persona::Persona;
use crate::agent::weights::{any, impostor};
use crate::agent::{CommonKnowledge, CrewVoter};
use crate::sim::{Charge, Claim, PlayerId, Situation};

/// Seconds that a player takes to make one claim. All speak at once, as in a chat.
const SECONDS_PER_CLAIM: f64 = 2.0;

/// The share of its claims that a player may have made by the end of each of its turns.
const SHARE_BY_TURN: [f64; 3] = [0.6, 0.85, 1.0];

/// Seconds into a round before which a sighting of the victim is not worth telling.
const VICTIM_SCATTER_TIME: f64 = 5.0;
/// A player who is asked again says where it was this many seconds after the time that it last spoke of.
const LATER_ON: f64 = 6.0;
/// A shorter time in view is not offered as an alibi.
const MIN_ALIBI_SECONDS: f64 = 4.0;

/// A claim is made if its bearing on a case, times the seconds of the discussion, is above this.
const MIN_BEARING_SECONDS: f32 = 1.8;
/// An alibi's bearing is this many times the share of the likely times of death that it covers.
const ALIBI_BEARING: f32 = 1.2;

/// A claim that could be made, with how much it would matter.
struct TalkingPoint {
    /// How much it would matter.
    bearing: f32,
    claim: Claim,
}

/// Chooses what an agent claims on its turn to speak.
pub(in crate::agent) struct Speaker<'a> {
    pub persona: &'a Persona,
    pub memory: &'a Memory,
    pub beliefs: &'a BeliefState,
    pub meeting: &'a MeetingNotes,
}

impl Speaker<'_> {
    /// The claims of one turn: any answer, the `news`, any lies, and then what this turn is for.
    pub fn choose_claims(
        &self,
        here: &Situation,
        news: Vec<Claim>,
        random: &mut Pcg64Mcg,
    ) -> Vec<Claim> {
        let common = CommonKnowledge::within(here);
        let living = self.memory.living();
        let mut claims = Vec::new();
        if self.meeting.owes_an_answer() && self.meeting.turns_taken() > 0 {
            claims.extend(self.later_whereabouts(&common));
        }
        let is_about_the_living = |claim: &Claim| match *claim {
            Claim::Accuses { player, .. }
            | Claim::VouchesTask { player, .. }
            | Claim::Saw { player, .. } => living.contains(player),
            _ => false,
        };
        claims.extend(news.into_iter().filter(is_about_the_living));
        let mut opinion = None;
        if self.persona.is_impostor() {
            let liar = self.liar();
            opinion = liar.lead_the_mob(here);
            claims.extend(
                liar.counter_charge(here)
                    .or_else(|| liar.frame(&common, random)),
            );
            claims.extend(liar.false_witness(&common, random));
        }
        match self.meeting.turns_taken() {
            0 => claims.extend(self.whereabouts(&common, random)),
            1 => claims.extend(self.sightings(&common, random)),
            _ => {
                claims.extend(self.sightings(&common, random));
                opinion = opinion.or_else(|| self.opinion(here));
            }
        }
        let mut claims = self.worth_saying(&common, claims);
        let mut opinions = self.worth_saying(&common, opinion.into_iter().collect());
        opinions.retain(|own| claims.iter().all(|claim| claim.accused() != own.accused()));
        let room = self.room_to_speak(here, claims.first());
        claims.truncate(room.saturating_sub(opinions.len()));
        claims.extend(opinions.into_iter().take(room));
        claims
    }

    /// How many claims the time of the discussion leaves for this turn. There is always time to name a killer.
    fn room_to_speak(&self, here: &Situation, first: Option<&Claim>) -> usize {
        let share =
            SHARE_BY_TURN[(self.meeting.turns_taken() as usize).min(SHARE_BY_TURN.len() - 1)];
        let allowed = (share * here.rules.meeting.discussion / SECONDS_PER_CLAIM).round() as usize;
        let is_urgent = matches!(
            first,
            Some(Claim::Accuses {
                charge: Charge::Kill | Charge::Vent,
                ..
            })
        );
        allowed
            .saturating_sub(self.meeting.claims_of(self.persona.me()).count())
            .max(usize::from(is_urgent))
    }

    fn liar(&self) -> Liar<'_> {
        Liar {
            persona: self.persona,
            memory: self.memory,
            beliefs: self.beliefs,
            meeting: self.meeting,
        }
    }

    fn checker(&self) -> FactChecker<'_> {
        FactChecker {
            persona: self.persona,
            memory: self.memory,
            meeting: self.meeting,
        }
    }

    /// Leaves out each claim that repeats an earlier one of the speaker's, or that would give an impostor away.
    fn worth_saying(&self, common: &CommonKnowledge, claims: Vec<Claim>) -> Vec<Claim> {
        let mut said: Vec<Claim> = self.meeting.claims_of(self.persona.me()).collect();
        let earlier = said.len();
        for claim in claims {
            let is_ruled_out = |&own: &Claim| match (own, claim) {
                _ if self.persona.is_impostor()
                    && self.checker().clash(common, self.persona.me(), own, claim) =>
                {
                    true
                }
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

    /// Claims where the speaker was a little after the last time that it spoke of.
    fn later_whereabouts(&self, common: &CommonKnowledge) -> Option<Claim> {
        let told = self
            .meeting
            .claims_of(self.persona.me())
            .filter(|claim| matches!(claim, Claim::WasAt { .. }));
        let after = told
            .map(|claim| claim.about().tick)
            .max()
            .map_or(common.tick, |tick| tick.after(LATER_ON));
        let marks = self.memory.trail(self.persona.me()).marks();
        let mark = marks
            .iter()
            .find(|mark| mark.tick >= after && !self.liar().is_awkward(mark.tick))
            .or(marks.last())?;
        Some(Claim::WasAt {
            at: mark.at,
            tick: mark.tick,
        })
    }

    /// The claims of the first turn: when the victims were last seen, and where the speaker was at the time.
    fn whereabouts(&self, common: &CommonKnowledge, random: &mut Pcg64Mcg) -> Vec<Claim> {
        let mut claims = Vec::new();
        for inquiry in self.meeting.inquiries() {
            let mut alive = self.memory.trail(inquiry.victim).marks().iter().rev();
            let seen = alive.find(|mark| !self.liar().is_awkward(mark.tick));
            let seen = seen
                .filter(|mark| mark.tick.since(self.memory.round_began()) > VICTIM_SCATTER_TIME);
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
        let own = self.memory.trail(self.persona.me());
        // Having passed the empty scene tells the time of death best, so a crewmate speaks of that.
        let passed = own.marks().iter().rev().find(|&&mark| {
            !self.persona.is_impostor()
                && inquiry.passes_body(common, self.memory, self.persona.me(), mark)
        });
        let Some(mut mark) = passed
            .copied()
            .or_else(|| own.nearest(inquiry.median_time()))
        else {
            return claims;
        };
        if self.liar().is_awkward(mark.tick) && inquiry.reporter != Some(self.persona.me()) {
            // Unless it lies, it answers for another time.
            let innocent = own
                .marks()
                .iter()
                .filter(|own| !self.liar().is_awkward(own.tick));
            let innocent = innocent
                .min_by_key(|own| own.tick.0.abs_diff(mark.tick.0))
                .copied();
            let lie = self.liar().false_place(common, mark).filter(|_| {
                self.liar()
                    .dares(self.persona.style_weights().false_place, random)
            });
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
    fn sightings(&self, common: &CommonKnowledge, random: &mut Pcg64Mcg) -> Vec<Claim> {
        let covers = self.meeting.turns_taken() == 1
            && self
                .liar()
                .dares(self.persona.style_weights().false_alibi, random);
        let mut found: Vec<TalkingPoint> = Vec::new();
        for player in self.memory.living().without(self.persona.me()).iter() {
            let candidates = self
                .meeting
                .inquiries()
                .iter()
                .flat_map(|inquiry| self.talking_points(common, inquiry, player, covers));
            let untold = candidates.filter(|point| {
                !self
                    .meeting
                    .heard()
                    .contains(&(self.persona.me(), point.claim))
            });
            if let Some(best) = untold.max_by(|a, b| a.bearing.total_cmp(&b.bearing))
                && best.bearing * common.rules.meeting.discussion as f32 > MIN_BEARING_SECONDS
            {
                found.push(best);
            }
        }
        found.sort_by(|a, b| b.bearing.total_cmp(&a.bearing));
        found.into_iter().map(|point| point.claim).collect()
    }

    /// What could be said of one player in one case. An impostor that `covers` lies for a partner.
    fn talking_points(
        &self,
        common: &CommonKnowledge,
        inquiry: &Inquiry,
        player: PlayerId,
        covers: bool,
    ) -> Vec<TalkingPoint> {
        let partner = self.persona.team().contains(player);
        let trail = self.memory.trail(player);
        let mut claims = Vec::new();
        if partner
            && covers
            && let Some(claim) = self.liar().false_alibi(common, inquiry, player)
        {
            claims.push(TalkingPoint {
                bearing: 1.0,
                claim,
            });
        }
        // Each crewmate that an impostor clears leaves fewer to take the blame.
        let would_clear = !self.persona.is_impostor() || partner && covers;
        for stretch in trail.stretches().filter(|_| would_clear) {
            let from = stretch[0].tick;
            let to = stretch[stretch.len() - 1].tick;
            let covered =
                inquiry.mean(&inquiry.timeline(|death| f32::from((from..=to).contains(&death))));
            if to.since(from) >= MIN_ALIBI_SECONDS
                && !self.memory.may_have_killed(player, from..=to)
            {
                claims.push(TalkingPoint {
                    bearing: covered * ALIBI_BEARING,
                    claim: Claim::VouchesAlibi { player, from, to },
                });
            }
        }
        let likely = [0.25, 0.5, 0.75].map(|chance| trail.nearest(inquiry.quantile(chance)));
        let told_near = |mark: &Mark| {
            self.meeting
                .claims_of(self.persona.me())
                .any(|claim| match claim {
                    Claim::Saw {
                        player: seen, tick, ..
                    } => seen == player && tick.since(mark.tick).abs() < SAME_SIGHTING,
                    _ => false,
                })
        };
        for mark in likely.into_iter().flatten().filter(|mark| !told_near(mark)) {
            let mean = inquiry.mean(&inquiry.sighting(common, mark, inquiry.edge_for(player)));
            // A mean under 1 speaks for the player. An impostor tells only what hurts a crewmate or helps a partner.
            let suits = if mean < 1.0 {
                would_clear && !self.liar().is_awkward(mark.tick)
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

    /// Names the most suspected player, if the suspicion is high enough to be worth saying.
    fn opinion(&self, here: &Situation) -> Option<Claim> {
        let suspicion = self.beliefs.suspicion();
        let others = self.memory.living().without(self.persona.me());
        let player = if self.persona.is_impostor() {
            let doomed = suspicion
                .top(others)
                .filter(|&top| suspicion.of(top) > self.persona.sacrifice_threshold());
            doomed.or(suspicion
                .top(others - self.persona.team())
                .filter(|&top| suspicion.of(top) > impostor::SPEAKS_UP))
        } else {
            let bar = any::SPEAKS_UP.min(
                CrewVoter::of(here.rules, self.persona, self.memory.living(), self.meeting)
                    .doubt(&suspicion)
                    .total(),
            );
            suspicion
                .top(others)
                .filter(|&top| suspicion.of(top) > bar && !self.persona.votes_at_random())
        }?;
        Some(Claim::Accuses {
            player,
            charge: Charge::Suspicion,
            at: here.at,
            tick: here.tick,
        })
    }
}
