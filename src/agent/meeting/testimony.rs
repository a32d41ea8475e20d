//! Weighs what others say in a meeting. [`crate::agent::belief::witness`] bounds the sum of it.

use super::notes::MeetingNotes;
use super::refute::{ClaimedPlace, FactChecker};
use crate::agent::belief::evidence::{Effect, Hearsay, Timeline};
use crate::agent::belief::inquiry::Inquiry;
use crate::agent::belief::state::BeliefState;
use crate::agent::observing::memory::Memory;
use crate::agent::persona::Persona;
use crate::agent::weights::belief::{
    BACKS_A_CHARGE, CAUGHT_OUT, CONTRADICTION, COUNTER_CHARGE, CREW_STAYS_SILENT,
    CREW_TELLS_UNTRUTH, EYEWITNESS, HASTY_QUARREL, HEARSAY_EDGE, LATE_EYEWITNESS, OPINION,
    RULED_OUT, SEEN_ELSEWHERE, SPEAKER_OVERLOOKED_BODY, StatementLikelihood, VOUCHES_ALIBI,
    VOUCHES_TASK, VOUCHES_TOO_LATE,
};
use crate::agent::{CommonKnowledge, Fact};
use crate::sim::{Charge, Claim, PlayerId, PlayerSet, Tick};

/// Whoever sees a kill has a meeting called within this many seconds.
const TIME_TO_RAISE_ALARM: f64 = 6.0;

/// Until this share of the discussion is over, not everyone has been heard.
const HASTY_SHARE: f64 = 1.0 / 3.0;

/// An alibi must cover this share of the likely times of death to be worth a partner's lie.
const USEFUL_ALIBI: f32 = 0.25;

/// A claim that changes a case by less than this share is not worth an item of evidence.
const MIN_CASE_CHANGE: f32 = 0.01;

/// What a claim says of one murder.
struct Implication {
    /// Whom it is about; `None` if it only tells the time of death.
    killer: Option<PlayerId>,
    weights: Timeline,
}

/// Turns the claims that an agent hears into evidence.
pub(in crate::agent) struct Listener<'a> {
    pub persona: &'a Persona,
    pub memory: &'a Memory,
    pub beliefs: &'a mut BeliefState,
    pub meeting: &'a mut MeetingNotes,
}

impl Listener<'_> {
    /// Notes a claim, and weighs it unless it is a repetition or its speaker has been caught lying.
    pub fn hear(&mut self, common: &CommonKnowledge, speaker: PlayerId, claim: Claim) {
        let is_repeated = self.meeting.is_repeated(speaker, claim);
        // An impostor listens to itself, to know what the crew has heard.
        let is_weighed =
            self.persona.deduces() && (speaker != self.persona.me() || self.persona.is_impostor());
        if !is_repeated && is_weighed && !self.meeting.has_caught(speaker) {
            self.weigh_claim(common, speaker, claim);
        }
        self.meeting.note_claim(speaker, claim);
    }

    /// Logs a claim as evidence: as a lie if it is known to be false, and otherwise by its kind.
    fn weigh_claim(&mut self, common: &CommonKnowledge, speaker: PlayerId, claim: Claim) {
        let subject = claim.about();
        let word = |about, likelihood| statement(speaker, about, likelihood);
        let is_plain_lie = self.checker().is_plain_lie(common, speaker, claim);
        if let Some(if_crew) = is_plain_lie
            .then_some(CREW_TELLS_UNTRUTH)
            .or_else(|| self.checker().refute(common, speaker, claim))
        {
            self.meeting.note_liar(speaker);
            let at = subject.at.or(self
                .memory
                .trail(self.persona.me())
                .nearest(subject.tick)
                .map(|mark| mark.at));
            if let Some(at) = at.filter(|_| !is_plain_lie) {
                self.meeting.add_news(Claim::Accuses {
                    player: speaker,
                    charge: Charge::Lie,
                    at,
                    tick: subject.tick,
                });
            }
            let effect = discredit(speaker, if_crew);
            return self.beliefs.learn(
                common.tick,
                subject,
                Fact::Lied(speaker, claim),
                vec![effect],
            );
        }
        let is_charge = claim.accused().is_some();
        if let Some(other) = self
            .checker()
            .first_contradicting_speaker(common, speaker, claim)
            .filter(|&other| {
                !is_charge
                    && !self
                        .disputes()
                        .any(|pair| pair == PlayerSet::only(speaker).with(other))
            })
        {
            self.note_allies(common.tick, speaker, other);
            self.beliefs.learn(
                common.tick,
                subject,
                Fact::Conflicts(speaker, claim, other),
                vec![word(other, CONTRADICTION)],
            );
        }
        let mut effects = match claim {
            // Whoever is accused answers in kind, guilty or not, so the order of the two charges must not matter.
            Claim::Accuses { player, charge, .. } if self.are_in_dispute(speaker, player) => {
                let is_eyewitness = matches!(charge, Charge::Kill | Charge::Vent);
                is_eyewitness
                    .then(|| word(player, COUNTER_CHARGE))
                    .into_iter()
                    .collect()
            }
            Claim::Accuses {
                player,
                charge: Charge::Suspicion,
                ..
            } => {
                let is_hasty = common.tick.since(self.meeting.since())
                    < HASTY_SHARE * common.rules.meeting.discussion;
                let is_mutual = self
                    .meeting
                    .accusers_of(speaker)
                    .any(|accuser| accuser == player);
                vec![word(
                    player,
                    if is_hasty && is_mutual {
                        HASTY_QUARREL
                    } else {
                        OPINION
                    },
                )]
            }
            Claim::Accuses {
                player,
                charge,
                tick,
                ..
            } => {
                self.note_allies(common.tick, speaker, player);
                let likelihood = match charge {
                    Charge::Kill if self.meeting.since().since(tick) > TIME_TO_RAISE_ALARM => {
                        LATE_EYEWITNESS
                    }
                    Charge::Kill | Charge::Vent => EYEWITNESS,
                    _ => CAUGHT_OUT,
                };
                vec![word(player, likelihood)]
            }
            // An honest witness would have said so at the last meeting, when it could be checked.
            Claim::VouchesTask { player, tick, .. } if tick < self.memory.round_began() => {
                vec![word(player, VOUCHES_TOO_LATE)]
            }
            Claim::VouchesTask { player, .. } => vec![word(player, VOUCHES_TASK)],
            _ => self.hearsay(common, speaker, claim),
        };
        effects.extend(
            self.checker()
                .saw_elsewhere(common, speaker, claim)
                .map(|player| word(player, SEEN_ELSEWHERE)),
        );
        self.beliefs
            .learn(common.tick, subject, Fact::Said(speaker, claim), effects);
    }

    fn checker(&self) -> FactChecker<'_> {
        FactChecker {
            persona: self.persona,
            memory: self.memory,
            meeting: self.meeting,
        }
    }

    /// The pairs of players of whom one has charged or contradicted the other in this meeting.
    fn disputes(&self) -> impl Iterator<Item = PlayerSet> {
        let conflicts = self
            .beliefs
            .evidence_since(self.meeting.since())
            .filter_map(|item| match item.fact {
                Fact::Conflicts(speaker, _, other) => Some(PlayerSet::only(speaker).with(other)),
                _ => None,
            });
        let charges = self
            .meeting
            .heard()
            .iter()
            .filter_map(|&(speaker, claim)| match claim {
                Claim::Accuses { player, charge, .. } if charge != Charge::Suspicion => {
                    Some(PlayerSet::only(speaker).with(player))
                }
                _ => None,
            });
        conflicts.chain(charges)
    }

    fn are_in_dispute(&self, a: PlayerId, b: PlayerId) -> bool {
        self.disputes()
            .any(|pair| pair.contains(a) && pair.contains(b))
    }

    /// Logs who else is at odds with `a` or `b`, as a dispute between those two begins. Two who are
    /// against one player may both be right, or be the two impostors.
    fn note_allies(&mut self, tick: Tick, a: PlayerId, b: PlayerId) {
        for (player, against) in [(a, b), (b, a)] {
            let others = self.memory.living().without(a).without(b).iter();
            let allies: Vec<PlayerId> = others
                .filter(|&other| self.are_in_dispute(other, against))
                .collect();
            for ally in allies {
                let effect = statement(player, ally, BACKS_A_CHARGE);
                self.beliefs.learn_now(
                    tick,
                    None,
                    Fact::Allied {
                        player,
                        ally,
                        against,
                    },
                    effect,
                );
            }
        }
    }

    /// The effects of a claim about whereabouts on each open case.
    fn hearsay(
        &mut self,
        common: &CommonKnowledge,
        speaker: PlayerId,
        claim: Claim,
    ) -> Vec<Effect> {
        let mut effects = Vec::new();
        for index in 0..self.meeting.inquiries().len() {
            let inquiry = &self.meeting.inquiries()[index];
            let Some(Implication { killer, weights }) =
                self.implication(common, inquiry, speaker, claim)
            else {
                continue;
            };
            if (inquiry.own_mean(&weights) - 1.0).abs() < MIN_CASE_CHANGE {
                continue;
            }
            let suspects = self.memory.living();
            effects.push(Effect::Hearsay(Box::new(Hearsay {
                speaker,
                victim: inquiry.victim,
                suspects,
                killer,
                weights,
            })));
            match killer {
                // The time that all have agreed on decides only what this player talks about.
                None => self.meeting.inquiry_mut(index).hear_time(speaker, weights),
                Some(player) if self.completes_an_alibi(inquiry, speaker, claim) => {
                    effects.push(statement(speaker, player, VOUCHES_ALIBI));
                }
                _ => {}
            }
        }

        effects
    }

    /// Whether the claim is an alibi that, with the speaker's others for that player, is worth a partner's lie.
    fn completes_an_alibi(&self, inquiry: &Inquiry, speaker: PlayerId, claim: Claim) -> bool {
        let Claim::VouchesAlibi {
            player: vouched, ..
        } = claim
        else {
            return false;
        };
        let is_covered = |death| {
            self.meeting.claims_of(speaker).chain([claim]).any(|own| {
                matches!(own, Claim::VouchesAlibi { player, from, to } if player == vouched && (from..=to).contains(&death))
            })
        };
        inquiry.own_mean(&inquiry.timeline(|death| f32::from(is_covered(death)))) > USEFUL_ALIBI
    }

    /// What a claim about whereabouts would say of one murder, if it is true.
    fn implication(
        &self,
        common: &CommonKnowledge,
        inquiry: &Inquiry,
        speaker: PlayerId,
        claim: Claim,
    ) -> Option<Implication> {
        if let Claim::VouchesAlibi { player, from, to } = claim {
            let weights = inquiry.timeline(|death| {
                if (from..=to).contains(&death) {
                    RULED_OUT
                } else {
                    1.0
                }
            });
            return Some(Implication {
                killer: Some(player),
                weights,
            });
        }
        let placement = ClaimedPlace::of(speaker, claim)?;
        let ClaimedPlace { player, tick, .. } = placement;
        let mark = placement.mark();
        let may_reason =
            self.memory.is_undisturbed(tick, common.tick) && tick >= self.memory.round_began();
        if player == inquiry.victim {
            Some(Implication {
                killer: None,
                weights: inquiry.victim_seen(common, mark, may_reason),
            })
        } else if player == speaker {
            // A killer may say anything of itself, and an innocent's place matters only for the time.
            inquiry
                .passes_body(common, self.memory, player, mark)
                .then(|| Implication {
                    killer: None,
                    weights: inquiry.after(tick, SPEAKER_OVERLOOKED_BODY),
                })
        } else {
            let edge = HEARSAY_EDGE * inquiry.edge_for(player);
            (may_reason && self.memory.living().contains(player)).then(|| Implication {
                killer: Some(player),
                weights: inquiry.sighting(common, mark, edge),
            })
        }
    }
}

/// Counts it against each of the `others` who claimed nothing, not even where it was. Call it once the
/// talk is over.
pub(in crate::agent) fn note_silences(
    tick: Tick,
    others: PlayerSet,
    meeting: &MeetingNotes,
    beliefs: &mut BeliefState,
) {
    let silent: PlayerSet = others
        .iter()
        .filter(|&player| meeting.claims_of(player).next().is_none())
        .collect();
    // Where most say nothing, that is the custom of the table.
    if 2 * silent.len() <= others.len() {
        for speaker in silent.iter() {
            beliefs.learn_now(
                tick,
                None,
                Fact::Silent(speaker),
                discredit(speaker, CREW_STAYS_SILENT),
            );
        }
    }
}

/// The effect of one player's statement or vote `about` another.
pub(in crate::agent) fn statement(
    speaker: PlayerId,
    about: PlayerId,
    likelihood: StatementLikelihood,
) -> Effect {
    Effect::Word {
        speaker,
        about,
        table: likelihood.table(),
    }
}

/// The effect of a lie or a silence, which is `if_crew` times as likely from a crewmate as from an impostor.
fn discredit(speaker: PlayerId, if_crew: f64) -> Effect {
    let likelihood = StatementLikelihood {
        crew_about_crew: if_crew,
        crew_about_impostor: if_crew,
        impostor_about_partner: 1.0,
    };
    statement(speaker, speaker, likelihood)
}
