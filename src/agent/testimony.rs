//! Weighs what others say in a meeting. [`super::witness`] bounds the sum of it.

use super::case::Inquiry;
use super::evidence::{Effect, Hearsay, Timeline};
use super::refute::Placement;
use super::weights::belief::{
    BACKS_A_CHARGE, CAUGHT_OUT, CONTRADICTION, CREW_STAYS_SILENT, CREW_TELLS_UNTRUTH, EYEWITNESS,
    HEARSAY_EDGE, LATE_EYEWITNESS, OPINION, RULED_OUT, SPEAKER_OVERLOOKED_BODY, VOUCHES_ALIBI, VOUCHES_TASK,
};
use super::{Agent, CommonKnowledge, Fact};
use crate::sim::{Charge, Claim, PlayerId, PlayerSet, Tick};

/// Whoever sees a kill has a meeting called within this many seconds.
const TIME_TO_RAISE_ALARM: f64 = 6.0;

/// An alibi must cover this share of the likely times of death to be worth a partner's lie.
const USEFUL_ALIBI: f32 = 0.25;

impl Agent {
    pub(super) fn hear(&mut self, now: &CommonKnowledge, speaker: PlayerId, claim: Claim) {
        let is_repeated = self.counted.iter().any(|&(own, said)| own == speaker && same_story(said, claim))
            || self.hearing.heard.contains(&(speaker, claim));
        // An impostor listens to itself, to know what the crew has heard.
        let is_weighed = self.deduces() && (speaker != self.me || self.is_impostor());
        if !is_repeated && is_weighed && !self.hearing.caught.contains(speaker) {
            self.weigh_claim(now, speaker, claim);
        }
        if !is_repeated && matches!(claim, Claim::Accuses { .. } | Claim::VouchesTask { .. }) {
            self.counted.push((speaker, claim));
        }
        self.hearing.heard.push((speaker, claim));
    }

    fn weigh_claim(&mut self, now: &CommonKnowledge, speaker: PlayerId, claim: Claim) {
        let subject = claim.about();
        let word = |about, table| Effect::Word { speaker, about, table };
        let is_plain_lie = self.is_plain_lie(now, speaker, claim);
        if let Some(if_crew) =
            is_plain_lie.then_some(CREW_TELLS_UNTRUTH).or_else(|| self.refute(now, speaker, claim))
        {
            self.hearing.caught = self.hearing.caught.with(speaker);
            let at = subject.at.or(self.memory.trail(self.me).nearest(subject.tick).map(|mark| mark.at));
            if let Some(at) = at.filter(|_| !is_plain_lie) {
                self.news.push(Claim::Accuses {
                    player: speaker,
                    charge: Charge::Lie,
                    at,
                    tick: subject.tick,
                });
            }
            let effect = word(speaker, [[if_crew; 2], [1.0; 2]]);
            return self.learn(now.tick, subject, Fact::Lied(speaker, claim), vec![effect]);
        }
        let is_charge = matches!(claim, Claim::Accuses { .. });
        if let Some(other) = self.contradicted(now, speaker, claim).filter(|_| !is_charge) {
            self.note_backing(now, speaker, claim, other);
            self.learn(
                now.tick,
                subject,
                Fact::Conflicts(speaker, claim, other),
                vec![word(other, CONTRADICTION)],
            );
        }
        let effects = match claim {
            // Whoever is accused answers in kind, guilty or not.
            Claim::Accuses { player, .. } if self.are_in_dispute(speaker, player) => Vec::new(),
            Claim::Accuses { player, charge: Charge::Suspicion, .. } => vec![word(player, OPINION)],
            Claim::Accuses { player, charge, tick, .. } => {
                self.note_backing(now, speaker, claim, player);
                let table = match charge {
                    Charge::Kill if self.hearing.since.since(tick) > TIME_TO_RAISE_ALARM => LATE_EYEWITNESS,
                    Charge::Kill | Charge::Vent => EYEWITNESS,
                    _ => CAUGHT_OUT,
                };
                vec![word(player, table)]
            }
            Claim::VouchesTask { player, .. } => vec![word(player, VOUCHES_TASK)],
            _ => self.hearsay(now, speaker, claim),
        };
        self.learn(now.tick, subject, Fact::Said(speaker, claim), effects);
    }

    /// Call once the talk is over. A speaker who could not even say where it was has something to hide.
    pub(super) fn note_silences(&mut self, tick: Tick) {
        let others = self.memory.living.without(self.me);
        let silent: PlayerSet =
            others.iter().filter(|&player| self.hearing.claims_of(player).next().is_none()).collect();
        // Where most say nothing, that is the custom of the table.
        if 2 * silent.len() <= others.len() {
            for speaker in silent.iter() {
                let table = [[CREW_STAYS_SILENT; 2], [1.0; 2]];
                self.learn_now(
                    tick,
                    None,
                    Fact::Silent(speaker),
                    Effect::Word { speaker, about: speaker, table },
                );
            }
        }
    }

    fn are_in_dispute(&self, a: PlayerId, b: PlayerId) -> bool {
        self.disputes().any(|pair| pair.contains(a) && pair.contains(b))
    }

    /// Two who turn on one player may both have seen it, or be the two impostors.
    fn note_backing(&mut self, now: &CommonKnowledge, speaker: PlayerId, claim: Claim, accused: PlayerId) {
        let others = self.memory.living.without(speaker).without(accused).iter();
        let allies: Vec<PlayerId> = others.filter(|&other| self.are_in_dispute(other, accused)).collect();
        for ally in allies {
            let effect = Effect::Word { speaker, about: ally, table: BACKS_A_CHARGE };
            self.learn(now.tick, claim.about(), Fact::Backs(speaker, claim, ally), vec![effect]);
        }
    }

    /// Whether `accuser` has brought more than an opinion against `accused`.
    pub(super) fn has_charged(&self, accuser: PlayerId, accused: PlayerId) -> bool {
        self.counted.iter().any(|&(own, claim)| {
            own == accuser
                && matches!(claim, Claim::Accuses { player, charge, .. } if player == accused && charge != Charge::Suspicion)
        })
    }

    /// What a claim about whereabouts says of each open case.
    fn hearsay(&mut self, now: &CommonKnowledge, speaker: PlayerId, claim: Claim) -> Vec<Effect> {
        let mut effects = Vec::new();
        let mut inquiries = std::mem::take(&mut self.hearing.inquiries);
        for inquiry in &mut inquiries {
            let Some((killer, weights)) = self.bearing(now, inquiry, speaker, claim) else { continue };
            if !inquiry.is_telling(&weights) {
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
                // This player's own idea of the time decides only what it talks about.
                None => _ = inquiry.narrow(weights.map(|weight| weight.max(SPEAKER_OVERLOOKED_BODY))),
                Some(player)
                    if matches!(claim, Claim::VouchesAlibi { .. })
                        && inquiry.mean(&weights) < 1.0 - USEFUL_ALIBI =>
                {
                    effects.push(Effect::Word { speaker, about: player, table: VOUCHES_ALIBI });
                }
                Some(_) => {}
            }
        }
        self.hearing.inquiries = inquiries;
        effects
    }

    /// The suspect whom a claim is about, or none for the time of death, and its weight for each time.
    fn bearing(
        &self,
        now: &CommonKnowledge,
        inquiry: &Inquiry,
        speaker: PlayerId,
        claim: Claim,
    ) -> Option<(Option<PlayerId>, Timeline)> {
        if let Claim::VouchesAlibi { player, from, to } = claim {
            return Some((
                Some(player),
                inquiry.timeline(|death| if (from..=to).contains(&death) { RULED_OUT } else { 1.0 }),
            ));
        }
        let placement = Placement::of(speaker, claim)?;
        let Placement { player, tick, .. } = placement;
        let mark = placement.mark();
        let may_reason = self.memory.is_undisturbed(tick, now.tick) && tick >= self.memory.round_began;
        if player == inquiry.victim {
            Some((None, inquiry.victim_seen(now, mark, may_reason)))
        } else if player == speaker {
            // A killer may say anything of itself, and an innocent's place matters only for the time.
            self.passes_body(now, inquiry, player, mark)
                .then(|| (None, inquiry.after(tick, SPEAKER_OVERLOOKED_BODY)))
        } else {
            let edge = HEARSAY_EDGE * inquiry.edge_for(player);
            (may_reason && self.memory.living.contains(player))
                .then(|| (Some(player), inquiry.sighting(now, mark, edge)))
        }
    }
}

/// Whether the second claim adds nothing to the first, from the same speaker.
fn same_story(first: Claim, second: Claim) -> bool {
    match (first, second) {
        (Claim::VouchesTask { player: a, .. }, Claim::VouchesTask { player: b, .. }) => a == b,
        (Claim::Accuses { player: a, charge: was, .. }, Claim::Accuses { player: b, charge: is, .. }) => {
            a == b && was == is
        }
        _ => false,
    }
}
