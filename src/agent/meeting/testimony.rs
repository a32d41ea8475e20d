//! Weighs what others say in a meeting. [`crate::agent::belief::witness`] bounds the sum of it.

use super::refute::ClaimedPlace;
use crate::agent::belief::evidence::{Effect, Hearsay, Timeline};
use crate::agent::belief::inquiry::Inquiry;
use crate::agent::weights::belief::{
    BACKS_A_CHARGE, CAUGHT_OUT, CONTRADICTION, COUNTER_CHARGE, CREW_STAYS_SILENT,
    CREW_TELLS_UNTRUTH, EYEWITNESS, HEARSAY_EDGE, LATE_EYEWITNESS, OPINION, RULED_OUT,
    SEEN_ELSEWHERE, SPEAKER_OVERLOOKED_BODY, VOUCHES_ALIBI, VOUCHES_TASK, VOUCHES_TOO_LATE,
};
use crate::agent::{Agent, CommonKnowledge, Fact};
use crate::sim::{Charge, Claim, PlayerId, PlayerSet, Tick};

/// Whoever sees a kill has a meeting called within this many seconds.
const TIME_TO_RAISE_ALARM: f64 = 6.0;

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

impl Agent {
    pub(in crate::agent) fn hear(
        &mut self,
        common: &CommonKnowledge,
        speaker: PlayerId,
        claim: Claim,
    ) {
        let is_repeated = self
            .counted
            .iter()
            .any(|&(own, said)| own == speaker && same_story(said, claim))
            || self.meeting.heard.contains(&(speaker, claim));
        // An impostor listens to itself, to know what the crew has heard.
        let is_weighed = self.deduces() && (speaker != self.me || self.is_impostor());
        if !is_repeated && is_weighed && !self.meeting.caught.contains(speaker) {
            self.weigh_claim(common, speaker, claim);
        }
        if !is_repeated && matches!(claim, Claim::Accuses { .. } | Claim::VouchesTask { .. }) {
            self.counted.push((speaker, claim));
        }
        self.meeting.heard.push((speaker, claim));
    }

    fn weigh_claim(&mut self, common: &CommonKnowledge, speaker: PlayerId, claim: Claim) {
        let subject = claim.about();
        let word = |about, table| Effect::Word {
            speaker,
            about,
            table,
        };
        let is_plain_lie = self.is_plain_lie(common, speaker, claim);
        if let Some(if_crew) = is_plain_lie
            .then_some(CREW_TELLS_UNTRUTH)
            .or_else(|| self.refute(common, speaker, claim))
        {
            self.meeting.caught = self.meeting.caught.with(speaker);
            let at = subject.at.or(self
                .memory
                .trail(self.me)
                .nearest(subject.tick)
                .map(|mark| mark.at));
            if let Some(at) = at.filter(|_| !is_plain_lie) {
                self.news.push(Claim::Accuses {
                    player: speaker,
                    charge: Charge::Lie,
                    at,
                    tick: subject.tick,
                });
            }
            let effect = word(speaker, [[if_crew; 2], [1.0; 2]]);
            return self.learn(
                common.tick,
                subject,
                Fact::Lied(speaker, claim),
                vec![effect],
            );
        }
        let is_charge = claim.accused().is_some();
        if let Some(other) = self
            .contradicted(common, speaker, claim)
            .filter(|_| !is_charge)
        {
            self.note_allies(common.tick, speaker, other);
            self.learn(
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
            } => vec![word(player, OPINION)],
            Claim::Accuses {
                player,
                charge,
                tick,
                ..
            } => {
                self.note_allies(common.tick, speaker, player);
                let table = match charge {
                    Charge::Kill if self.meeting.since.since(tick) > TIME_TO_RAISE_ALARM => {
                        LATE_EYEWITNESS
                    }
                    Charge::Kill | Charge::Vent => EYEWITNESS,
                    _ => CAUGHT_OUT,
                };
                vec![word(player, table)]
            }
            // An honest witness would have said so at the last meeting, when it could be checked.
            Claim::VouchesTask { player, tick, .. } if tick < self.memory.round_began => {
                vec![word(player, VOUCHES_TOO_LATE)]
            }
            Claim::VouchesTask { player, .. } => vec![word(player, VOUCHES_TASK)],
            _ => self.hearsay(common, speaker, claim),
        };
        effects.extend(
            self.saw_elsewhere(common, speaker, claim)
                .map(|player| word(player, SEEN_ELSEWHERE)),
        );
        self.learn(common.tick, subject, Fact::Said(speaker, claim), effects);
    }

    /// Call once the talk is over. A speaker who could not even say where it was has something to hide.
    pub(in crate::agent) fn note_silences(&mut self, tick: Tick) {
        let others = self.memory.living.without(self.me);
        let silent: PlayerSet = others
            .iter()
            .filter(|&player| self.meeting.claims_of(player).next().is_none())
            .collect();
        // Where most say nothing, that is the custom of the table.
        if 2 * silent.len() <= others.len() {
            for speaker in silent.iter() {
                let table = [[CREW_STAYS_SILENT; 2], [1.0; 2]];
                self.learn_now(
                    tick,
                    None,
                    Fact::Silent(speaker),
                    Effect::Word {
                        speaker,
                        about: speaker,
                        table,
                    },
                );
            }
        }
    }

    fn are_in_dispute(&self, a: PlayerId, b: PlayerId) -> bool {
        self.disputes()
            .any(|pair| pair.contains(a) && pair.contains(b))
    }

    /// Call as a dispute begins. Two who are at odds with one player may both be right, or be the two impostors.
    fn note_allies(&mut self, tick: Tick, a: PlayerId, b: PlayerId) {
        for (player, against) in [(a, b), (b, a)] {
            let others = self.memory.living.without(a).without(b).iter();
            let allies: Vec<PlayerId> = others
                .filter(|&other| self.are_in_dispute(other, against))
                .collect();
            for ally in allies {
                let effect = Effect::Word {
                    speaker: player,
                    about: ally,
                    table: BACKS_A_CHARGE,
                };
                self.learn_now(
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

    /// Whether `accuser` has brought more than an opinion against `accused`.
    pub(in crate::agent) fn has_charged(&self, accuser: PlayerId, accused: PlayerId) -> bool {
        self.counted.iter().any(|&(own, claim)| {
            let is_charge = !matches!(
                claim,
                Claim::Accuses {
                    charge: Charge::Suspicion,
                    ..
                }
            );
            own == accuser && claim.accused() == Some(accused) && is_charge
        })
    }

    /// What a claim about whereabouts says of each open case.
    fn hearsay(
        &mut self,
        common: &CommonKnowledge,
        speaker: PlayerId,
        claim: Claim,
    ) -> Vec<Effect> {
        let mut effects = Vec::new();
        let mut inquiries = std::mem::take(&mut self.meeting.inquiries);
        for inquiry in &mut inquiries {
            let Some(Implication { killer, weights }) =
                self.implication(common, inquiry, speaker, claim)
            else {
                continue;
            };
            if (inquiry.own_mean(&weights) - 1.0).abs() < MIN_CASE_CHANGE {
                continue;
            }
            let suspects = self.memory.living;
            effects.push(Effect::Hearsay(Box::new(Hearsay {
                speaker,
                victim: inquiry.victim,
                suspects,
                killer,
                weights,
            })));
            match killer {
                // The time that all have agreed on decides only what this player talks about.
                None if !inquiry.dated_by.contains(speaker) => {
                    inquiry.dated_by = inquiry.dated_by.with(speaker);
                    inquiry.narrow(weights.map(|weight| weight.max(SPEAKER_OVERLOOKED_BODY)));
                }
                Some(player) if self.completes_an_alibi(inquiry, speaker, claim) => {
                    effects.push(Effect::Word {
                        speaker,
                        about: player,
                        table: VOUCHES_ALIBI,
                    });
                }
                _ => {}
            }
        }
        self.meeting.inquiries = inquiries;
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
            self.memory.is_undisturbed(tick, common.tick) && tick >= self.memory.round_began;
        if player == inquiry.victim {
            Some(Implication {
                killer: None,
                weights: inquiry.victim_seen(common, mark, may_reason),
            })
        } else if player == speaker {
            // A killer may say anything of itself, and an innocent's place matters only for the time.
            self.passes_body(common, inquiry, player, mark)
                .then(|| Implication {
                    killer: None,
                    weights: inquiry.after(tick, SPEAKER_OVERLOOKED_BODY),
                })
        } else {
            let edge = HEARSAY_EDGE * inquiry.edge_for(player);
            (may_reason && self.memory.living.contains(player)).then(|| Implication {
                killer: Some(player),
                weights: inquiry.sighting(common, mark, edge),
            })
        }
    }
}

/// Whether the second claim adds nothing to the first, from the same speaker.
fn same_story(first: Claim, second: Claim) -> bool {
    match (first, second) {
        (Claim::VouchesTask { player: a, .. }, Claim::VouchesTask { player: b, .. }) => a == b,
        (
            Claim::Accuses {
                player: a,
                charge: was,
                ..
            },
            Claim::Accuses {
                player: b,
                charge: is,
                ..
            },
        ) => a == b && was == is,
        _ => false,
    }
}
