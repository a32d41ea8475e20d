//! The one judge of claims: holds each, word for word, against what really happened.

use super::Moment;
use crate::sim::{Activity, Charge, Claim, EventKind, PlayerId, Role, Tick, WorkKind};

/// Units by which a true claim about a place may be off.
const PLACE_TOLERANCE: f64 = 1.0;

/// A claim about a deed may be off by this many seconds, since a vent takes time and a glance comes late.
const TIME_TOLERANCE: f64 = 1.0;

/// Ticks between the checks that the player of an alibi was in view.
const ALIBI_SAMPLING: usize = 30;

/// The verdict on a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Truthfulness {
    True,
    /// A false claim from someone who knew better: it tells of what the speaker never saw, or the
    /// speaker knows the roles.
    Lie,
    /// A crewmate's opinion that is wrong.
    Mistake,
    /// The record of the game can neither confirm nor refute it.
    Unverifiable,
}

impl Truthfulness {
    #[cfg(feature = "paint")]
    pub fn is_false(self) -> bool {
        matches!(self, Self::Lie | Self::Mistake)
    }
}

impl Moment<'_> {
    /// Judges a claim as of when it was last said, so the verdict is the same at every later moment.
    pub fn truthfulness(&self, speaker: PlayerId, claim: Claim) -> Truthfulness {
        let said_at = self
            .claims_by(speaker)
            .rev()
            .find(|(_, own)| *own == claim)
            .map(|(tick, _)| tick);
        match self
            .back_at(said_at.unwrap_or(self.tick))
            .holds(speaker, claim)
        {
            None => Truthfulness::Unverifiable,
            Some(true) => Truthfulness::True,
            Some(false) if claim.is_opinion() && !self.is_impostor(speaker) => {
                Truthfulness::Mistake
            }
            Some(false) => Truthfulness::Lie,
        }
    }

    fn is_impostor(&self, player: PlayerId) -> bool {
        self.game_state.player(player).role == Role::Impostor
    }

    /// The claims that a player has made so far, with the tick of each.
    fn claims_by(&self, speaker: PlayerId) -> impl DoubleEndedIterator<Item = (Tick, Claim)> {
        self.events().iter().flat_map(move |event| {
            let claims: &[Claim] = match &event.kind {
                EventKind::Statement { player, claims, .. } if *player == speaker => claims,
                _ => &[],
            };
            claims.iter().map(|&claim| (event.tick, claim))
        })
    }

    /// Whether a claim is true. `None` if nothing in the record can tell.
    fn holds(&self, speaker: PlayerId, claim: Claim) -> Option<bool> {
        let was_at =
            |player, at, tick| self.back_at(tick).place(player).within(PLACE_TOLERANCE, at);
        let around = |tick: Tick| (tick.after(-TIME_TOLERANCE), tick.after(TIME_TOLERANCE));
        Some(match claim {
            Claim::WasAt { at, tick } => was_at(speaker, at, tick),
            Claim::Saw { player, at, tick } => was_at(player, at, tick),
            Claim::VouchesAlibi { player, from, to } => {
                let in_view = |tick| {
                    self.back_at(Tick(tick))
                        .status(speaker)
                        .sees
                        .contains(player)
                };
                (from.0..to.0.max(from.0.saturating_add(1)))
                    .step_by(ALIBI_SAMPLING)
                    .all(in_view)
                    && !self.killed(player, (from, to))
            }
            Claim::VouchesTask { player, tick, .. } => self.did(player, around(tick), |activity| {
                activity.work() == Some(WorkKind::VisualTask)
            }),
            Claim::Accuses {
                player,
                charge,
                tick,
                ..
            } => match charge {
                Charge::Kill => self.killed(player, around(tick)),
                Charge::Vent => self.did(player, around(tick), |activity| {
                    matches!(activity, Activity::Venting { .. })
                }),
                // It does not say where the player was seen before.
                Charge::Speed => return None,
                // An opinion is no lie in this sense, which also keeps two such charges from judging each other.
                Charge::Lie => self
                    .claims_by(player)
                    .any(|(_, own)| !own.is_opinion() && self.holds(player, own) == Some(false)),
                Charge::Suspicion => self.is_impostor(player),
            },
        })
    }

    fn killed(&self, player: PlayerId, (from, to): (Tick, Tick)) -> bool {
        let mut events = self
            .events()
            .iter()
            .filter(|event| (from..=to).contains(&event.tick));
        events.any(
            |event| matches!(event.kind, EventKind::Kill { killer, .. } if killer == Some(player)),
        )
    }

    fn did(
        &self,
        player: PlayerId,
        (from, to): (Tick, Tick),
        is_meant: fn(Activity) -> bool,
    ) -> bool {
        (from.0..=to.0).any(|tick| is_meant(self.back_at(Tick(tick)).status(player).activity))
    }
}
