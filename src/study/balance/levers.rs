//! The tunables that can move the win rate, and how far each does.

use serde::{Deserialize, Serialize};

use super::baseline::Baseline;
use super::example::{Change, Example};
use crate::game::{Setup, Summary};
use crate::map::Level;
use crate::params::{Class, Domain, TUNABLES, Tunable};
use crate::sim::{Cause, SabotageKind, Tick, Winner};
use crate::study::rounding::{THREE_DECIMALS, round_to};
use crate::study::{Estimate, PairedGain};

/// A number is tried divided and multiplied by this.
const STRETCH: f64 = 1.5;

/// A number that is 0 is tried at this share of its range.
const STEP_FROM_ZERO: f64 = 0.1;

/// A lever stops early once its effect is this many standard deviations from none, and keeps an interval as wide.
/// That is Haybittle and Peto's boundary, under which the intervals of the levers that go on stay at 95%.
const CLEAR_Z: f64 = 3.29;

/// One tunable, played at two values on the same seeds.
#[derive(Clone, Serialize, Deserialize)]
pub struct Lever {
    pub low: Change,
    pub high: Change,
    gain: PairedGain,
    /// A seed that the crew wins at the high value alone, and one that it loses at that value alone.
    gained: Option<Example>,
    lost: Option<Example>,
    /// Whether it stopped early.
    #[serde(default)]
    is_clear: bool,
}

impl Lever {
    /// A lever for each tunable that can matter on this map.
    pub(super) fn all(base: &Setup) -> Vec<Self> {
        let tunables = TUNABLES
            .iter()
            .filter(|tunable| can_matter(tunable, &base.level));
        tunables
            .filter_map(|tunable| Self::around_current(tunable, base))
            .collect()
    }

    /// A lever from below a tunable's value to above it. `None` if the other tunables leave it only
    /// one value.
    fn around_current(tunable: &'static Tunable, base: &Setup) -> Option<Self> {
        let now = tunable.raw(&base.params);
        let range = tunable.domain.range();
        let ends = match tunable.domain {
            Domain::Switch | Domain::Choice(_) | Domain::Color => [range.min, range.max],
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
            is_clear: false,
        })
    }

    pub fn tunable(&self) -> &'static Tunable {
        self.low.tunable
    }

    /// Whether it must be played alone, since it limits another lever or would swamp the others.
    pub(super) fn plays_alone(&self) -> bool {
        matches!(self.tunable().key, "game.players" | "game.impostors")
    }

    /// Whether the rule that it sets never came into play in these games.
    pub(super) fn is_idle_in(&self, baseline: &Baseline) -> bool {
        let never = |kind: SabotageKind| baseline.sabotages[kind as usize].started.count == 0;
        match self.tunable().key {
            "game.time_limit" => baseline.endings[Cause::Timeout as usize].count == 0,
            "vision.lights_factor" => never(SabotageKind::Lights),
            "sabotage.reactor_time" => never(SabotageKind::Reactor),
            "sabotage.oxygen_time" => never(SabotageKind::Oxygen),
            _ => false,
        }
    }

    pub(super) fn is_clear(&self) -> bool {
        self.is_clear
    }

    pub(super) fn stop_if_clear(&mut self) {
        self.is_clear |= self
            .gain
            .estimate_within(CLEAR_Z)
            .is_some_and(|effect| !effect.holds(0.0));
    }

    /// How many seeds it has played.
    #[cfg(feature = "cli")]
    pub fn seeds(&self) -> u64 {
        self.gain.pairs()
    }

    /// Adds the two games of one seed. Only those that it `had_to_itself` can serve as its examples.
    pub(super) fn add(&mut self, at_low: &Summary, at_high: &Summary, had_to_itself: bool) {
        let wins = at_high.winner == Winner::Crew;
        let won = at_low.winner == Winner::Crew;
        self.gain.add(wins, won);
        if wins != won && had_to_itself {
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
        if self.is_clear {
            self.gain.estimate_within(CLEAR_Z)
        } else {
            self.gain.estimate()
        }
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

/// Whether a tunable is worth a lever. It leaves out how the agents think, which is no rule, waits
/// that decide nothing, and equipment that the map lacks.
fn can_matter(tunable: &Tunable, level: &Level) -> bool {
    let has = |kind: SabotageKind| !kind.panels(level).is_empty();
    match tunable.key {
        key if tunable.class == Class::Look || key.starts_with("agents.") => false,
        "meeting.voting" | "meeting.verdict" => false,
        "meeting.button_uses" | "meeting.button_cooldown" => level.play_area.button.is_some(),
        "vision.lights_factor" => has(SabotageKind::Lights),
        "sabotage.reactor_time" => has(SabotageKind::Reactor),
        "sabotage.oxygen_time" => has(SabotageKind::Oxygen),
        "sabotage.with_locked_doors" if level.doors.is_empty() => false,
        key if key.starts_with("sabotage.") => SabotageKind::ALL.into_iter().any(has),
        "ship.lock_time" | "ship.lock_cooldown" => !level.doors.is_empty(),
        "ship.vent_time" => level.play_area.vents().next().is_some(),
        "ship.decontamination_time" => !level.map.decontamination.is_empty(),
        _ => true,
    }
}
