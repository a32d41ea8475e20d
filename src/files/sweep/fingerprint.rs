//! Tells whether two rows of a sweep were played under the same conditions.

use std::fmt;
use std::hash::Hasher;
use std::path::Path;

use fnv::FnvHasher;

use crate::files::{excerpt_text, load_map};
use crate::game::Setup;
use crate::map::Map;
use crate::params::{Class, Params, TUNABLES};
use crate::study::SweepPlan;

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
    /// `agents` names the outside agents, if there are any.
    pub fn of(plan: &SweepPlan, agents: &str) -> Self {
        let varied = plan.keys();
        let fixed =
            TUNABLES.iter().filter(|tunable| tunable.class != Class::Look && !varied.contains(&tunable.key));
        let params: String =
            fixed.map(|tunable| format!("{}={};", tunable.key, tunable.get(&plan.base.params))).collect();
        let unnamed_map = Map { name: String::new(), ..Map::clone(&plan.base.level.map) };
        // One game's outcome tells apart two builds that share a version number.
        let engine = format!("{} {}", env!("CARGO_PKG_VERSION"), sample_game_hash().unwrap_or_default());
        Self {
            map: hash(&excerpt_text(&unnamed_map)),
            params: hash(&(params + agents)),
            engine: hash(&engine),
        }
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        let [map, params, engine] = text.split('-').collect::<Vec<_>>().try_into().ok()?;
        let number = |part: &str, letter: char| {
            let digits = part.strip_prefix(letter).filter(|digits| digits.len() == 8)?;
            u32::from_str_radix(digits, 16).ok()
        };
        Some(Self { map: number(map, 'm')?, params: number(params, 'p')?, engine: number(engine, 'e')? })
    }

    /// What sets the other apart, in words that follow "played with". `None` if they are the same.
    pub(super) fn mismatch(self, other: Self) -> Option<String> {
        let mut differences = Vec::new();
        if self.map != other.map {
            differences.push("another map");
        }
        if self.params != other.params {
            differences.push("other parameters or agents");
        }
        if self.engine != other.engine {
            differences.push("another version of the engine");
        }
        (!differences.is_empty()).then(|| differences.join(" and "))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "m{:08x}-p{:08x}-e{:08x}", self.map, self.params, self.engine)
    }
}

fn sample_game_hash() -> Option<String> {
    let level = load_map(Path::new("skeld")).ok()?;
    let game = Setup::new(level, Params::default(), 0).play(|_, _| {}).ok()?;
    Some(game.hash)
}

/// FNV-1a, folded to 32 bits.
fn hash(text: &str) -> u32 {
    let mut hasher = FnvHasher::default();
    hasher.write(text.as_bytes());
    let wide = hasher.finish();
    ((wide >> 32) ^ wide) as u32
}
