//! Tells whether two rows of a sweep were played under the same conditions.

#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, reason = "only the commands use some of this")
)]

use std::fmt;
use std::hash::Hasher;
use std::path::Path;
use std::sync::LazyLock;

use fnv::FnvHasher;

use crate::files::{excerpt_text, load_map};
use crate::game::Setup;
use crate::map::Map;
use crate::params::{Class, Params, RETIRED, TUNABLES};
use crate::study::SweepPlan;

/// Games of one map and one set of rules, from seed 0 up.
struct Sample {
    map: &'static str,
    games: u64,
    changes: &'static [(&'static str, &'static str)],
}

/// The games that tell apart two builds of one version.
const SAMPLES: [Sample; 6] = [
    Sample {
        map: "skeld",
        games: 4,
        changes: &[],
    },
    Sample {
        map: "skeld",
        games: 1,
        changes: &[
            ("game.players", "12"),
            ("game.impostors", "3"),
            ("agents.impostors", "framer"),
        ],
    },
    Sample {
        map: "skeld",
        games: 2,
        changes: &[
            ("agents.crew", "witness"),
            ("meeting.reveal_roles", "false"),
        ],
    },
    Sample {
        map: "skeld",
        games: 2,
        changes: &[
            ("kill.cooldown", "60"),
            ("sabotage.cooldown", "6"),
            ("game.time_limit", "90"),
        ],
    },
    Sample {
        map: "vision-lab",
        games: 4,
        changes: &[],
    },
    Sample {
        map: "vision-lab",
        games: 2,
        changes: &[
            ("agents.crew", "random"),
            ("game.players", "5"),
            ("game.impostors", "1"),
        ],
    },
];

static ENGINE: LazyLock<u32> = LazyLock::new(|| {
    let games: String = SAMPLES.into_iter().filter_map(sample_hashes).collect();
    hash(&format!("{} {games}", env!("CARGO_PKG_VERSION")))
});

/// Hashes of all that decides a sweep's games, but for its seeds and the values that it varies.
/// It is written like `m2195888c-p539dbd4e-e711599fe`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    map: u32,
    /// The parameters, and the outside agents.
    params: u32,
    engine: u32,
}

impl Fingerprint {
    /// Hashes a plan. `agents` stands for the outside agents, if there are any: their commands, and
    /// the files that those name.
    pub fn of(plan: &SweepPlan, agents: &str) -> Self {
        let varied = plan.keys();
        // Retired switches keep their places, so that the rows which 0.1 played with them off can be resumed.
        let with_retired = TUNABLES.iter().flat_map(|tunable| {
            let retired = RETIRED
                .iter()
                .filter(|retired| retired.after == tunable.key);
            std::iter::once(tunable).chain(retired.map(|retired| &retired.tunable))
        });
        let fixed = with_retired
            .filter(|tunable| tunable.class != Class::Look && !varied.contains(&tunable.key));
        let params: String = fixed
            .map(|tunable| format!("{}={};", tunable.key, tunable.get(&plan.base.params)))
            .collect();
        let unnamed_map = Map {
            name: String::new(),
            ..Map::clone(&plan.base.level.map)
        };
        Self {
            map: hash(&excerpt_text(&unnamed_map)),
            params: hash(&(params + agents)),
            engine: *ENGINE,
        }
    }

    /// Parses a fingerprint as it is displayed.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let [map, params, engine] = text.split('-').collect::<Vec<_>>().try_into().ok()?;
        let number = |part: &str, letter: char| {
            let digits = part
                .strip_prefix(letter)
                .filter(|digits| digits.len() == 8)?;
            u32::from_str_radix(digits, 16).ok()
        };
        Some(Self {
            map: number(map, 'm')?,
            params: number(params, 'p')?,
            engine: number(engine, 'e')?,
        })
    }

    /// Compares two fingerprints. `None` if they are the same.
    pub(super) fn mismatch(self, other: Self) -> Option<Mismatch> {
        (self != other).then_some(Mismatch(self, other))
    }
}

/// Two fingerprints that differ. It displays as what sets them apart, in words that follow "played with".
#[derive(Debug)]
pub struct Mismatch(Fingerprint, Fingerprint);

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(a, b) = self;
        let parts = [
            (a.map != b.map, "another map"),
            (
                a.params != b.params,
                "other parameters, agents or agents' files",
            ),
            (a.engine != b.engine, "another version of the engine"),
        ];
        let differences: Vec<&str> = parts
            .iter()
            .filter(|(differs, _)| *differs)
            .map(|(_, words)| *words)
            .collect();
        f.write_str(&differences.join(" and "))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "m{:08x}-p{:08x}-e{:08x}",
            self.map, self.params, self.engine
        )
    }
}

fn sample_hashes(
    Sample {
        map,
        games,
        changes,
    }: Sample,
) -> Option<String> {
    let mut params = Params::default();
    for &(key, value) in changes {
        params.set(key, value).ok()?;
    }
    let base = Setup::new(load_map(Path::new(map)).ok()?, params, 0);
    (0..games)
        .map(|seed| {
            Some(
                Setup {
                    seed,
                    ..base.clone()
                }
                .play(|_, _| {})
                .ok()?
                .hash,
            )
        })
        .collect()
}

/// FNV-1a, folded to 32 bits.
fn hash(text: &str) -> u32 {
    let mut hasher = FnvHasher::default();
    hasher.write(text.as_bytes());
    let wide = hasher.finish();
    ((wide >> 32) ^ wide) as u32
}

#[cfg(test)]
#[test]
fn every_sample_game_can_be_played() {
    assert!(
        SAMPLES
            .into_iter()
            .all(|sample| sample_hashes(sample).is_some())
    );
}
