//! The tunables that can move the win rate, and how far each does.

use serde::{Deserialize, Serialize};

use super::example::{Change, Example};
use crate::game::{Setup, Summary};
use crate::map::Level;
use crate::params::{Class, Domain, TUNABLES, Tunable};
use crate::sim::{SabotageKind, Tick, Winner};
use crate::study::rounding::{THREE_DECIMALS, round_to};
use crate::study::{Estimate, PairedGain};

/// A number is tried divided and multiplied by this.
const STRETCH: f64 = 1.5;

/// A number that is 0 is tried at this share of its range.
const STEP_FROM_ZERO: f64 = 0.1;

/// One tunable, played at two values on the same seeds.
#[derive(Clone, Serialize, Deserialize)]
pub struct Lever {
    pub low: Change,
    pub high: Change,
    gain: PairedGain,
    /// A seed that the crew wins at the high value alone, and one that it loses at that value alone.
    gained: Option<Example>,
    lost: Option<Example>,
}

impl Lever {
    pub(super) fn all(base: &Setup) -> Vec<Self> {
        let tunables = TUNABLES
            .iter()
            .filter(|tunable| can_matter(tunable, &base.level));
        tunables
            .filter_map(|tunable| Self::around_current(tunable, base))
            .collect()
    }

    /// The time limit, which is a lever only where games reach it.
    pub(super) fn time_limit(base: &Setup) -> Option<Self> {
        Self::around_current(Tunable::find("game.time_limit").ok()?, base)
    }

    /// `None` if the other tunables leave it only one value.
    fn around_current(tunable: &'static Tunable, base: &Setup) -> Option<Self> {
        let now = tunable.raw(&base.params);
        let range = tunable.domain.range();
        let ends = match tunable.domain {
            Domain::Switch | Domain::Choice(_) => [range.min, range.max],
            Domain::Whole(..) => [
                (now / STRETCH).min(now - 1.0),
                (now * STRETCH).max(now + 1.0),
            ],
            Domain::Real(..) if now == 0.0 => [0.0, range.max * STEP_FROM_ZERO],
            Domain::Real(..) => {
                [now / STRETCH, now * STRETCH].map(|raw| round_to(raw, THREE_DECIMALS))
            }
        };
        let allowed = |raw| {
            let params = Change { tunable, raw }.applied(&base.params);
            Change {
                tunable,
                raw: tunable.raw(&params),
            }
        };
        let [low, high] = ends.map(allowed);
        (low != high).then_some(Self {
            low,
            high,
            gain: PairedGain::default(),
            gained: None,
            lost: None,
        })
    }

    pub fn tunable(&self) -> &'static Tunable {
        self.low.tunable
    }

    pub(super) fn add(&mut self, at_low: &Summary, at_high: &Summary) {
        let wins = at_high.winner == Winner::Crew;
        let won = at_low.winner == Winner::Crew;
        self.gain.add(wins, won);
        if wins != won {
            let example = Example {
                change: Some(self.high),
                ..Example::new(at_high.seed, Tick(at_high.ticks), None)
            };
            let first = if wins {
                &mut self.gained
            } else {
                &mut self.lost
            };
            first.get_or_insert(example);
        }
    }

    /// How much more often the crew wins at the high value than at the low one.
    pub fn effect(&self) -> Option<Estimate> {
        self.gain.estimate()
    }

    /// A game at the high value whose winner changed in the direction of the effect.
    pub fn example(&self) -> Option<Example> {
        if self.effect()?.value >= 0.0 {
            self.gained
        } else {
            self.lost
        }
    }
}

/// Leaves out how the agents think, which is no rule, waits that decide nothing, and equipment that the map lacks.
fn can_matter(tunable: &Tunable, level: &Level) -> bool {
    let has = |kind: SabotageKind| !kind.panels(level).is_empty();
    match tunable.key {
        key if tunable.class == Class::Look || key.starts_with("agents.") => false,
        "game.time_limit" | "meeting.voting" | "meeting.verdict" => false,
        "meeting.button_uses" | "meeting.button_cooldown" => level.play_area.button.is_some(),
        "vision.lights_factor" => has(SabotageKind::Lights),
        "sabotage.reactor_time" => has(SabotageKind::Reactor),
        "sabotage.oxygen_time" => has(SabotageKind::Oxygen),
        key if key.starts_with("sabotage.") => SabotageKind::ALL.into_iter().any(has),
        "ship.lock_time" | "ship.lock_cooldown" => !level.doors.is_empty(),
        "ship.vent_time" => level.play_area.vents().next().is_some(),
        "ship.decontamination_time" => !level.map.decontamination.is_empty(),
        _ => true,
    }
}
