//! Weighs what others say in a meeting.

use super::case::{Inquiry, RULED_OUT};
use super::evidence::Effect;
use super::memory::{Mark, in_plain_view, is_too_far};
use super::{Agent, CommonKnowledge, Fact};
use crate::geom::Point;
use crate::sim::{Charge, Claim, PlayerId, PlayerSet};

// Tables are indexed by whether the speaker, and then the player spoken of, is an impostor.
const EYEWITNESS: [[f64; 2]; 2] = [[0.002, 1.0], [0.3, 0.01]];
const CAUGHT_OUT: [[f64; 2]; 2] = [[0.02, 1.0], [0.15, 0.01]];
/// An opinion mostly repeats evidence that the listener has already heard.
const OPINION: [[f64; 2]; 2] = [[1.0, 2.0], [1.5, 0.7]];
const VOUCHES_TASK: [[f64; 2]; 2] = [[1.0, 0.002], [0.4, 0.16]];
const CONTRADICTION: [[f64; 2]; 2] = [[0.01, 1.0], [1.0, 0.3]];

const CREW_TELLS_UNTRUTH: f64 = 0.005;
/// A closed door can hide someone who really was there.
const CREW_WAS_OVERLOOKED: f64 = 0.06;

/// The likelihood that a speaker who passed the scene failed to see a body there.
const SPEAKER_OVERLOOKED_BODY: f32 = 0.05;

/// How far an impostor's word on others is discounted, and its word on itself.
const DOUBT: f32 = 0.4;
const SELF_DOUBT: f32 = 0.75;

/// Several speakers often describe one moment, so a sighting near the scene counts less when heard.
const HEARSAY_EDGE: f64 = 0.55;

impl Agent {
    pub(super) fn hear(&mut self, now: &CommonKnowledge, speaker: PlayerId, claim: Claim) {
        let repeated = self.counted.iter().any(|&(own, said)| own == speaker && same_story(said, claim))
            || self.hearing.heard.contains(&(speaker, claim));
        // An impostor listens to itself, to know what the crew has heard.
        if !repeated && self.deduces() && (speaker != self.me || self.is_impostor()) {
            self.weigh_claim(now, speaker, claim);
        }
        if !repeated && matches!(claim, Claim::Accuses { .. } | Claim::VouchesTask { .. }) {
            self.counted.push((speaker, claim));
        }
        self.hearing.heard.push((speaker, claim));
    }

    fn weigh_claim(&mut self, now: &CommonKnowledge, speaker: PlayerId, claim: Claim) {
        let about = claim.about();
        if let Some(if_crew) = self.refute(now, speaker, claim) {
            let at = about.at.or(self.memory.trail(self.me).last().map(|mark| mark.at)).unwrap_or_default();
            if !matches!(claim, Claim::Accuses { .. }) || self.counted.iter().all(|(own, _)| *own != self.me)
            {
                self.news.push(Claim::Accuses { player: speaker, charge: Charge::Lie, at, tick: about.tick });
            }
            return self.learn(
                now.tick,
                about,
                Fact::Lied(speaker, claim),
                vec![Effect::guilty(speaker, if_crew)],
            );
        }
        if let Some(other) = self.contradicted(now, speaker, claim) {
            let effect = Effect::Pair { a: speaker, b: other, table: CONTRADICTION };
            self.learn(now.tick, about, Fact::Conflicts(speaker, claim, other), vec![effect]);
        }
        let pair = |b, table| vec![Effect::Pair { a: speaker, b, table }];
        let effects = match claim {
            // Whoever is accused answers in kind, guilty or not.
            Claim::Accuses { player, .. } if self.has_charged(player, speaker) => Vec::new(),
            Claim::Accuses { player, .. } if self.has_charged(speaker, player) => Vec::new(),
            Claim::Accuses { player, charge: Charge::Kill | Charge::Vent, .. } => pair(player, EYEWITNESS),
            Claim::Accuses { player, charge: Charge::Speed | Charge::Lie, .. } => pair(player, CAUGHT_OUT),
            Claim::Accuses { player, charge: Charge::Suspicion, .. } => pair(player, OPINION),
            Claim::VouchesTask { player, .. } => pair(player, VOUCHES_TASK),
            _ => self.clues(now, speaker, claim),
        };
        self.learn(now.tick, about, Fact::Said(speaker, claim), effects);
    }

    /// Whether `accuser` has brought more than an opinion against `accused`.
    pub(super) fn has_charged(&self, accuser: PlayerId, accused: PlayerId) -> bool {
        self.counted.iter().any(|&(own, claim)| {
            own == accuser
                && matches!(claim, Claim::Accuses { player, charge, .. } if player == accused && charge != Charge::Suspicion)
        })
    }

    /// What a claim about whereabouts says of each open case.
    fn clues(&mut self, now: &CommonKnowledge, speaker: PlayerId, claim: Claim) -> Vec<Effect> {
        let source = PlayerSet::only(speaker);
        let mut effects = Vec::new();
        let mut inquiries = std::mem::take(&mut self.hearing.inquiries);
        for inquiry in &mut inquiries {
            let mut about = |killers, weights, unless, doubt, inquiry: &Inquiry| {
                if inquiry.is_telling(&weights) || killers == self.everyone {
                    effects.push(inquiry.clue(killers, weights, unless, doubt));
                }
            };
            if let Claim::VouchesAlibi { player, from, to } = claim {
                let weights =
                    inquiry.timeline(|death| if (from..=to).contains(&death) { RULED_OUT } else { 1.0 });
                about(PlayerSet::only(player), weights, source, DOUBT, inquiry);
            }
            let Some((player, mark)) = placement(speaker, claim) else { continue };
            let may_reason = self.memory.is_undisturbed(mark.tick, now.tick);
            let time = if player == inquiry.victim {
                Some(inquiry.victim_seen(now, mark, may_reason))
            } else if player == speaker && self.passes_body(now, inquiry, player, mark) {
                Some(inquiry.after(mark.tick, SPEAKER_OVERLOOKED_BODY))
            } else {
                None
            };
            if let Some(weights) = time.filter(|weights| inquiry.is_telling(weights)) {
                let weights = inquiry.narrow(weights.map(|weight| weight.max(RULED_OUT * 2.0)));
                about(self.everyone, weights, source, DOUBT, inquiry);
            }
            if self.memory.living.contains(player) && may_reason {
                let weights = inquiry.sighting(now, mark, HEARSAY_EDGE * inquiry.edge_for(player));
                let doubt = if player == speaker { SELF_DOUBT } else { DOUBT };
                about(PlayerSet::only(player), weights, source, doubt, inquiry);
            }
        }
        self.hearing.inquiries = inquiries;
        effects
    }

    /// If this crewmate knows the claim to be false: the likelihood that a crewmate would make it.
    fn refute(&self, now: &CommonKnowledge, speaker: PlayerId, claim: Claim) -> Option<f64> {
        if self.is_impostor() {
            return None;
        }
        let memory = &self.memory;
        if matches!(claim, Claim::Accuses { player, charge: Charge::Kill | Charge::Vent | Charge::Speed, .. } if player == self.me)
        {
            return Some(CREW_TELLS_UNTRUTH);
        }
        let (player, Mark { tick, at, .. }) = placement(speaker, claim)?;
        let mut seen = memory.trail(player).around(tick).into_iter().flatten();
        if seen.any(|mark| {
            memory.is_undisturbed(mark.tick, tick) && is_too_far(now, mark.at, at, tick.since(mark.tick))
        }) {
            return Some(CREW_TELLS_UNTRUTH);
        }
        let watched =
            |mark: Option<Mark>| mark.is_some_and(|m| in_plain_view(now, m.at, at, memory.least_radius));
        let missed = memory.trail(player).nearest(tick).is_none_or(|mark| mark.tick.since(tick).abs() > 1.0);
        let overlooked = missed
            && memory.is_undisturbed(tick, tick)
            && memory.trail(self.me).around(tick).into_iter().all(watched);
        overlooked.then_some(CREW_WAS_OVERLOOKED)
    }

    /// Another speaker who put the same player somewhere out of reach, if that has not counted yet.
    fn contradicted(&self, now: &CommonKnowledge, speaker: PlayerId, claim: Claim) -> Option<PlayerId> {
        let (player, mark) = placement(speaker, claim)?;
        let clashes = |&&(other, said): &&(PlayerId, Claim)| {
            other != speaker
                && (other != self.me || self.is_impostor())
                && placement(other, said).is_some_and(|(same, there)| {
                    same == player
                        && (player == speaker || player == other)
                        && self.memory.is_undisturbed(there.tick, mark.tick)
                        && is_too_far(now, there.at, mark.at, mark.tick.since(there.tick))
                })
        };
        let other = self.hearing.heard.iter().find(clashes)?.0;
        let pair = PlayerSet::only(speaker).with(other);
        let known = |fact| matches!(fact, Fact::Conflicts(a, _, b) if PlayerSet::only(a).with(b) == pair);
        let counted = self.evidence.iter().any(|item| known(item.fact));
        (!counted && !self.has_charged(speaker, other) && !self.has_charged(other, speaker)).then_some(other)
    }
}

/// Whom a claim puts where.
fn placement(speaker: PlayerId, claim: Claim) -> Option<(PlayerId, Mark)> {
    let mark = |at: Point, tick| Mark { tick, at, unbroken: false };
    match claim {
        Claim::WasAt { at, tick } => Some((speaker, mark(at, tick))),
        Claim::Saw { player, at, tick } => Some((player, mark(at, tick))),
        _ => None,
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
