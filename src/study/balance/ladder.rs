//! The changes to the rules that advice may offer: those that a real lobby allows, in the steps in which a person sets them.

use super::example::Change;
use super::levers::Lever;
use crate::params::{Domain, Params};

/// A setting of the lobby.
struct LobbySetting {
    key: &'static str,
    least: f64,
    most: f64,
    step: f64,
    /// Whether more of it helps the crew, unless the games show otherwise.
    helps_crew: bool,
}

const fn setting(
    key: &'static str,
    [least, most, step]: [f64; 3],
    helps_crew: bool,
) -> LobbySetting {
    LobbySetting {
        key,
        least,
        most,
        step,
        helps_crew,
    }
}

/// The real lobby's ranges, in our units, of which 1.7 make one of its own. Vision stops at the size of a large room.
const LOBBY: [LobbySetting; 10] = [
    setting("kill.cooldown", [10.0, 60.0, 1.0], true),
    setting("kill.range", [1.5, 4.5, 0.5], false),
    setting("vision.crew_radius", [2.5, 15.0, 0.5], true),
    setting("vision.impostor_radius", [2.5, 15.0, 0.5], false),
    setting("tasks.common", [0.0, 2.0, 1.0], false),
    setting("tasks.long", [0.0, 3.0, 1.0], false),
    setting("tasks.short", [1.0, 5.0, 1.0], false),
    setting("tasks.visual", [0.0, 1.0, 1.0], true),
    setting("meeting.reveal_roles", [0.0, 1.0, 1.0], true),
    setting("game.impostors", [1.0, 3.0, 1.0], false),
];

/// Another number of impostors makes another game, so it is offered only to close a gap of more than this share.
const GAP_FOR_IMPOSTORS: f64 = 0.3;
const IMPOSTORS: &str = "game.impostors";

/// A lever that showed less is still taken to move the win rate by this share, as on a map where one side always wins.
const MIN_EFFECT: f64 = 0.03;

/// A setting is too coarse if its smallest step is expected to pass the target by this share of the games.
const MAX_OVERSHOOT: f64 = 0.1;

/// One setting, turned the way that closes the gap.
pub(super) struct Dial {
    now: Change,
    /// The values that it can be turned to, the nearest first.
    steps: Vec<Change>,
    /// The share of the games that it is expected to turn for each unit of [`stretch`].
    strength: f64,
}

/// How large a change feels: the logarithm of the ratio. Counts have 1 added, since they may be 0.
pub(super) fn stretch(from: Change, to: Change) -> f64 {
    let offset =
        f64::from(!matches!(from.tunable.domain, Domain::Real(..)) || from.raw.min(to.raw) == 0.0);
    libm::log((to.raw + offset) / (from.raw + offset)).abs()
}

impl Dial {
    /// The dials that can add `gap` to the crew's share of the wins, the strongest first.
    pub fn all(levers: &[Lever], params: &Params, gap: f64) -> Vec<Self> {
        let offered = LOBBY
            .iter()
            .filter(|own| own.key != IMPOSTORS || gap.abs() > GAP_FOR_IMPOSTORS);
        let mut dials: Vec<Self> = offered
            .filter_map(|own| {
                Self::new(
                    own,
                    levers.iter().find(|lever| lever.tunable().key == own.key)?,
                    params,
                    gap,
                )
            })
            .collect();
        dials.sort_by(|a, b| b.reach().total_cmp(&a.reach()));
        dials
    }

    /// The dial with which a lobby evens out a coarse change. Unlike vision, it goes on working far from its usual value.
    pub fn cooldown(levers: &[Lever], params: &Params, gap: f64) -> Option<Self> {
        Self::all(levers, params, gap)
            .into_iter()
            .find(|dial| dial.key() == "kill.cooldown")
    }

    fn new(setting: &LobbySetting, lever: &Lever, params: &Params, gap: f64) -> Option<Self> {
        let tunable = lever.tunable();
        let effect = lever.effect()?;
        let helps_crew = if effect.holds(0.0) {
            setting.helps_crew
        } else {
            effect.value > 0.0
        };
        let goes_up = helps_crew == (gap > 0.0);
        let now = Change {
            tunable,
            raw: tunable.raw(params),
        };
        let allowed = params.allowed_range(tunable);
        let mut steps: Vec<Change> = (0..=((setting.most - setting.least) / setting.step) as u32)
            .map(|index| setting.least + setting.step * f64::from(index))
            .filter(|&raw| {
                raw != now.raw
                    && (raw > now.raw) == goes_up
                    && (allowed.min..=allowed.max).contains(&raw)
            })
            .map(|raw| Change { tunable, raw })
            .collect();
        if !goes_up {
            steps.reverse();
        }
        let shown = if helps_crew {
            effect.value
        } else {
            -effect.value
        };
        let strength = shown.max(MIN_EFFECT) / stretch(lever.low, lever.high);
        let first_step = strength * stretch(now, *steps.first()?);
        (first_step < gap.abs() + MAX_OVERSHOOT).then_some(Self {
            now,
            steps,
            strength,
        })
    }

    pub fn key(&self) -> &'static str {
        self.now.tunable.key
    }

    pub fn is_impostors(&self) -> bool {
        self.key() == IMPOSTORS
    }

    /// The share of the games that it is expected to turn, if it goes as far as it can, but no further than a doubling.
    fn reach(&self) -> f64 {
        let furthest = self
            .steps
            .last()
            .map_or(0.0, |&last| stretch(self.now, last));
        self.strength * furthest.min(std::f64::consts::LN_2)
    }
}

/// Some dials, each turned some way.
pub(super) struct Rung {
    pub changes: Vec<Change>,
    /// The share of the games that the levers expect it to turn.
    pub expected: f64,
}

/// Ever larger changes. Each rung turns one dial by one more step: the one that has then been stretched least.
pub(super) fn ladder(dials: &[&Dial]) -> Vec<Rung> {
    let mut steps: Vec<(&Dial, Change)> = dials
        .iter()
        .flat_map(|&dial| dial.steps.iter().map(move |&step| (dial, step)))
        .collect();
    steps.sort_by(|a, b| stretch(a.0.now, a.1).total_cmp(&stretch(b.0.now, b.1)));
    let mut turned: Vec<(&Dial, Change)> = Vec::new();
    let climb = |(dial, step): (_, Change)| {
        match turned
            .iter_mut()
            .find(|(_, own)| own.tunable.key == step.tunable.key)
        {
            Some((_, own)) => *own = step,
            None => turned.push((dial, step)),
        }
        Rung {
            changes: turned.iter().map(|&(_, change)| change).collect(),
            expected: turned
                .iter()
                .map(|&(dial, change)| dial.strength * stretch(dial.now, change))
                .sum(),
        }
    };
    steps.into_iter().map(climb).collect()
}
