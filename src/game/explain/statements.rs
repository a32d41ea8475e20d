//! What was said that is not true, and who fell for it.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use serde::Serialize;

use super::{HeldMeeting, Line, Tone};
use crate::agent::Fact;
use crate::game::Truthfulness;
use crate::sim::{Claim, EventKind, PlayerId, PlayerSet, Tick};

/// A listener trusts a speaker whom it suspects less than this.
const TRUST: f64 = 0.5;

/// A claim that was not true, with who believed it and who caught it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FalseStatement {
    pub speaker: PlayerId,
    pub said_at: Tick,
    /// Whether it was a lie, rather than an honest mistake.
    pub lie: bool,
    /// The crewmates who counted it as evidence, and still trusted its speaker when the talk was over.
    /// The player whom it is about is never among them.
    pub believed_by: PlayerSet,
    /// The crewmates who knew it to be false.
    pub caught_by: PlayerSet,
    #[serde(flatten)]
    pub line: Line,
}

/// A claim that was made in a meeting, with its speaker.
pub(super) struct SpokenClaim {
    /// When it was first made.
    pub said_at: Tick,
    pub speaker: PlayerId,
    pub claim: Claim,
}

/// Whom a claim is about, unless that is its speaker.
fn player_told_of(claim: Claim) -> Option<PlayerId> {
    match claim {
        Claim::WasAt { .. } => None,
        Claim::Saw { player, .. }
        | Claim::VouchesAlibi { player, .. }
        | Claim::VouchesTask { player, .. }
        | Claim::Accuses { player, .. } => Some(player),
    }
}

impl HeldMeeting<'_> {
    /// Each speaker's claims, without repeats.
    pub(super) fn claims(&self) -> Vec<SpokenClaim> {
        let mut all: Vec<SpokenClaim> = Vec::new();
        for event in self.talk {
            let EventKind::Statement {
                player: speaker,
                ref claims,
                ..
            } = event.kind
            else {
                continue;
            };
            for &claim in claims {
                if !all
                    .iter()
                    .any(|earlier| earlier.speaker == speaker && earlier.claim == claim)
                {
                    all.push(SpokenClaim {
                        said_at: event.tick,
                        speaker,
                        claim,
                    });
                }
            }
        }
        all
    }

    /// The meeting's claims that were not true, with who believed and who caught each.
    pub(super) fn false_statements(&self) -> Vec<FalseStatement> {
        let people = self.played_by_a_person();
        let mut statements = Vec::new();
        for SpokenClaim {
            said_at,
            speaker,
            claim,
        } in self.claims()
        {
            let then = self.moment.back_at(said_at);
            let lie = match then.truthfulness(speaker, claim) {
                Truthfulness::True | Truthfulness::Unverifiable => continue,
                Truthfulness::Lie => true,
                Truthfulness::Mistake => false,
            };
            // The verdict may reveal a role, so beliefs are read just before it.
            let undecided = self.moment.back_at(self.verdict.tick.plus(-1));
            // The evidence behind a seat that is played from outside is not its player's.
            let played_from_outside = then.outside_seats() | people;
            let listeners = (self.present() - then.game_state.impostors() - played_from_outside)
                .without(speaker);
            let who_learnt = |fact: Fact| -> PlayerSet {
                let has_learnt = |&listener: &PlayerId| {
                    then.evidence(listener).iter().any(|item| item.fact == fact)
                };
                listeners.iter().filter(has_learnt).collect()
            };
            let trusts = |&listener: &PlayerId| undecided.suspicion(listener).of(speaker) < TRUST;
            // Nobody falls for an untruth about themselves, however much they still trust its speaker.
            let is_about = |listener: &PlayerId| player_told_of(claim) == Some(*listener);
            let believers = who_learnt(Fact::Said(speaker, claim)).iter();
            let believed_by: PlayerSet = believers
                .filter(|own| trusts(own) && !is_about(own))
                .collect();
            let caught_by = who_learnt(Fact::Lied(speaker, claim));

            let mut text = format!(
                "{speaker} {}: “{}” Believed by {believed_by}",
                if lie { "lied" } else { "was mistaken" },
                claim.describe(then.level)
            );
            if !caught_by.is_empty() {
                text += &format!("; seen through by {caught_by}");
            }
            let subject = claim.about();
            let tone = if lie { Tone::Wrong } else { Tone::Doubtful };
            let line = Line {
                tone,
                ..Line::new(text, subject.tick, subject.at, Some(speaker))
            };
            statements.push(FalseStatement {
                speaker,
                said_at,
                lie,
                believed_by,
                caught_by,
                line,
            });
        }
        statements
    }

    fn played_by_a_person(&self) -> PlayerSet {
        self.cast_votes()
            .iter()
            .filter(|vote| vote.decision.is_none())
            .map(|vote| vote.voter)
            .collect()
    }
}
