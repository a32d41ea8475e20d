//! Holds claims and evidence against what really happened.

use super::Moment;
use crate::sim::{Charge, Claim, EventKind, PlayerId, Role, Tick};

/// Units by which a true claim about a place may be off.
const PLACE_TOLERANCE: f64 = 1.0;

/// Ticks between the checks that the player of an alibi was in view.
const ALIBI_SAMPLING: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Truthfulness {
    True,
    /// False, from someone who knew better.
    Lie,
    /// False, but said in good faith.
    Mistake,
}

impl Moment<'_> {
    pub fn truthfulness(&self, speaker: PlayerId, claim: Claim) -> Truthfulness {
        let is_impostor = |player| self.game_state.player(player).role == Role::Impostor;
        let was_at = |player, at, tick| self.back_at(tick).place(player).within(PLACE_TOLERANCE, at);
        let killed = |player, when: &dyn Fn(Tick) -> bool| {
            let mut events = self.events().iter();
            events.any(|event| {
                when(event.tick)
                    && matches!(event.kind, EventKind::Kill { killer, .. } if killer == Some(player))
            })
        };
        let holds = match claim {
            Claim::WasAt { at, tick } => was_at(speaker, at, tick),
            Claim::Saw { player, at, tick } => was_at(player, at, tick),
            Claim::VouchesAlibi { player, from, to } => {
                let in_view = |tick| self.back_at(Tick(tick)).status(speaker).sees.contains(player);
                (from.0..to.0.max(from.0.saturating_add(1))).step_by(ALIBI_SAMPLING).all(in_view)
                    && !killed(player, &|tick| (from..=to).contains(&tick))
            }
            Claim::VouchesTask { player, .. } => !is_impostor(player),
            Claim::Accuses { player, charge: Charge::Kill, tick, .. } => killed(player, &|own| own == tick),
            Claim::Accuses { player, .. } => is_impostor(player),
        };
        match (holds, is_impostor(speaker)) {
            (true, _) => Truthfulness::True,
            (false, true) => Truthfulness::Lie,
            (false, false) => Truthfulness::Mistake,
        }
    }
}
