//! The game that shows a figure, and how its rules differ from the report's.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::game::Setup;
use crate::geom::Point;
use crate::params::{Params, Tunable, Value};
use crate::sim::Tick;

/// A game, and the moment in it, that shows a figure.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    pub seed: u64,
    pub tick: Tick,
    pub at: Option<Point>,
    /// How its rules differ from the report's.
    pub change: Option<Change>,
}

impl Example {
    pub(super) fn new(seed: u64, tick: Tick, at: Option<Point>) -> Self {
        Self {
            seed,
            tick,
            at,
            change: None,
        }
    }

    /// The setup of the example's game, given the report's.
    pub fn setup(&self, base: &Setup) -> Setup {
        let params = self.change.map_or(base.params.clone(), |change| {
            Arc::new(change.applied(&base.params))
        });
        Setup {
            params,
            seed: self.seed,
            ..base.clone()
        }
    }

    /// The flags that play this game, such as "--seed 7 --set kill.cooldown=12". They go after
    /// those that the report was made with.
    pub fn flags(&self) -> String {
        let set = self
            .change
            .map(|change| format!(" --set {}={}", change.tunable.key, change.value()));
        format!("--seed {}{}", self.seed, set.unwrap_or_default())
    }
}

/// A value for one tunable.
#[derive(Clone, Copy)]
pub struct Change {
    pub tunable: &'static Tunable,
    pub raw: f64,
}

impl Change {
    pub fn value(self) -> Value {
        self.tunable.value(self.raw)
    }

    /// The value with its unit: "12 s".
    pub fn amount(self) -> String {
        self.tunable.text_of(self.raw)
    }

    /// The change as the window names it: "Kill cooldown 12 s".
    pub fn words(self) -> String {
        format!("{} {}", self.tunable.label, self.amount())
    }

    /// A copy of the parameters with this change.
    pub fn applied(self, params: &Params) -> Params {
        let mut params = params.clone();
        self.tunable.set_nearest(&mut params, self.raw);
        params
    }
}

/// Displays as "kill.cooldown = 12".
impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} = {}", self.tunable.key, self.value())
    }
}

impl std::fmt::Debug for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}

impl PartialEq for Change {
    fn eq(&self, other: &Self) -> bool {
        self.tunable.key == other.tunable.key && self.raw == other.raw
    }
}

impl Serialize for Change {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::json!({ "key": self.tunable.key, "value": self.value() }).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Change {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Stored {
            key: &'static Tunable,
            value: Value,
        }
        let Stored {
            key: tunable,
            value,
        } = Stored::deserialize(input)?;
        let mut params = Params::default();
        tunable
            .set(&mut params, &value)
            .map_err(serde::de::Error::custom)?;
        Ok(Self {
            tunable,
            raw: tunable.raw(&params),
        })
    }
}
