//! Holds a claim, word for word, against what happened.

use serde::Serialize;

use crate::game::{Moment, Truthfulness};
use crate::sim::{Activity, Charge, Claim, EventKind, PlayerId, Role, Tick, WorkKind};

/// A claim about a deed may be off by this many seconds, since a vent takes time and a glance comes late.
const TIME_TOLERANCE: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Truth {
    True,
    False,
    Unverifiable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct FactCheck {
    pub truth: Truth,
    /// It is false, and the speaker knew the truth or had not seen what it claims.
    pub knew_better: bool,
}

impl FactCheck {
    pub const UNVERIFIABLE: Self = Self { truth: Truth::Unverifiable, knew_better: false };

    /// `moment` is when it was said.
    pub fn of(moment: &Moment, speaker: PlayerId, claim: Claim) -> Self {
        let Some(holds) = holds(moment, speaker, claim) else { return Self::UNVERIFIABLE };
        let knows_roles = moment.game_state.player(speaker).role == Role::Impostor;
        Self {
            truth: if holds { Truth::True } else { Truth::False },
            knew_better: !holds && (!claim.is_opinion() || knows_roles),
        }
    }
}

fn holds(moment: &Moment, speaker: PlayerId, claim: Claim) -> Option<bool> {
    let around = |tick: Tick| {
        moment.history.events_between(tick.after(-TIME_TOLERANCE), tick.after(TIME_TOLERANCE)).iter()
    };
    Some(match claim {
        Claim::Accuses { charge: Charge::Speed, .. } => return None,
        Claim::Accuses { player, charge: Charge::Kill, tick, .. } => around(tick)
            .any(|event| matches!(event.kind, EventKind::Kill { killer, .. } if killer == Some(player))),
        Claim::Accuses { player, charge: Charge::Vent, tick, .. } => {
            did(moment, player, tick, |activity| matches!(activity, Activity::Venting { .. }))
        }
        Claim::Accuses { player, charge: Charge::Lie, .. } => has_lied(moment, player),
        Claim::VouchesTask { player, tick, .. } => {
            did(moment, player, tick, |activity| activity.work() == Some(WorkKind::VisualTask))
        }
        _ => moment.truthfulness(speaker, claim) == Truthfulness::True,
    })
}

fn did(moment: &Moment, player: PlayerId, tick: Tick, is_meant: fn(Activity) -> bool) -> bool {
    let ticks = tick.after(-TIME_TOLERANCE).0..=tick.after(TIME_TOLERANCE).0;
    ticks.map(Tick).any(|tick| is_meant(moment.back_at(tick).status(player).activity))
}

/// Whether the player has so far told of something that was not so. Its opinions do not count.
fn has_lied(moment: &Moment, speaker: PlayerId) -> bool {
    moment.events().iter().any(|event| {
        let EventKind::Statement { player, claims, .. } = &event.kind else { return false };
        let mut first_hand = claims.iter().filter(|claim| !claim.is_opinion());
        *player == speaker && first_hand.any(|&claim| holds(moment, speaker, claim) == Some(false))
    })
}
