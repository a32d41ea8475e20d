use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Params, TUNABLES};

/// When a change to a tunable takes effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Class {
    /// Only drawn. It applies to whichever tick is on screen and never changes a game.
    Look,
    /// Logged as an edit at the tick on screen; the game goes on from there.
    Rule,
    /// Fixed for a whole game, so a change restarts it.
    Setup,
}

impl Class {
    pub fn name(self) -> &'static str {
        match self {
            Self::Look => "look",
            Self::Rule => "rule",
            Self::Setup => "setup",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Domain {
    Real(f64, f64),
    Whole(f64, f64),
    Switch,
    Choice(&'static [&'static str]),
}

impl Domain {
    /// The lowest and highest raw value.
    pub fn span(self) -> (f64, f64) {
        match self {
            Self::Real(min, max) | Self::Whole(min, max) => (min, max),
            Self::Switch => (0.0, 1.0),
            Self::Choice(names) => (0.0, (names.len() - 1) as f64),
        }
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Real(min, max) | Self::Whole(min, max) => write!(f, "{min} to {max}"),
            Self::Switch => write!(f, "true, false"),
            Self::Choice(names) => write!(f, "{}", names.join(", ")),
        }
    }
}

/// The value of a tunable.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a number, true, false, or a name in quotes")]
#[non_exhaustive]
pub enum Value {
    /// A count.
    Whole(i64),
    /// A measure.
    Real(f64),
    /// On or off.
    Switch(bool),
    /// The name of a choice, or any other value as a user would type it.
    Text(String),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(value) => value.fmt(f),
            Self::Real(value) => value.fmt(f),
            Self::Switch(value) => value.fmt(f),
            Self::Text(value) => value.fmt(f),
        }
    }
}

impl From<i32> for Value {
    fn from(value: i32) -> Self {
        Self::Whole(value.into())
    }
}

impl From<f64> for Value {
    fn from(value: f64) -> Self {
        Self::Real(value)
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Switch(value)
    }
}

impl From<&str> for Value {
    fn from(value: &str) -> Self {
        Self::Text(value.to_owned())
    }
}

/// Why a tunable could not be read or set.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ParamError {
    /// There is no such key. The message names the nearest one.
    #[error("{0}")]
    UnknownKey(String),
    /// The value is of the wrong type or out of range.
    #[error("{0}")]
    BadValue(String),
    /// Two values cannot go together.
    #[error("{0}")]
    Conflict(String),
}

/// "; did you mean `x`?" for the known word nearest to a mistyped one.
pub fn did_you_mean<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    let distance = |word: &&str| (!word.ends_with(&typed), strsim::damerau_levenshtein(&typed, word));
    known
        .into_iter()
        .min_by_key(distance)
        .map_or_else(String::new, |word| format!("; did you mean `{word}`?"))
}

pub struct Tunable {
    /// `group.name`. Keys are public and never change.
    pub key: &'static str,
    pub group: &'static str,
    pub(super) help: &'static str,
    pub unit: &'static str,
    pub class: Class,
    pub domain: Domain,
    pub(super) read: fn(&Params) -> f64,
    pub(super) write: fn(&mut Params, f64),
}

impl Tunable {
    pub fn find(key: &str) -> Result<&'static Self, ParamError> {
        let found = TUNABLES.iter().find(|tunable| tunable.key == key);
        found.ok_or_else(|| {
            ParamError::UnknownKey(format!("unknown key `{key}`{}", did_you_mean(key, Params::keys())))
        })
    }

    pub fn help(&self) -> &'static str {
        self.help.trim()
    }

    /// "Crew radius" for `vision.crew_radius`.
    pub fn label(&self) -> String {
        let name = self.key.rsplit('.').next().unwrap_or(self.key).replace('_', " ");
        name[..1].to_uppercase() + &name[1..]
    }

    /// The value as a number: 0 or 1 for a switch, the position for a choice.
    pub fn raw(&self, params: &Params) -> f64 {
        (self.read)(params)
    }

    /// Sets a raw value, moved to the nearest one that conflicts with nothing.
    pub fn set_nearest(&self, params: &mut Params, raw: f64) {
        let (min, max) = params.reach(self);
        if raw.is_finite() {
            (self.write)(params, raw.min(max).max(min));
        }
    }

    pub fn get(&self, params: &Params) -> Value {
        self.value(self.raw(params))
    }

    /// `raw` must be in range.
    pub fn value(&self, raw: f64) -> Value {
        match self.domain {
            Domain::Real(..) => Value::Real(raw),
            Domain::Whole(..) => Value::Whole(raw.round() as i64),
            Domain::Switch => Value::Switch(raw != 0.0),
            Domain::Choice(names) => names[raw as usize].into(),
        }
    }

    pub fn set(&self, params: &mut Params, value: &Value) -> Result<(), ParamError> {
        let text = value.to_string();
        let position = |names: &[&str]| names.iter().position(|name| name.eq_ignore_ascii_case(text.trim()));
        let number = |min, max| text.trim().parse::<f64>().ok().filter(|n| (min..=max).contains(n));
        let (raw, wanted) = match self.domain {
            Domain::Real(min, max) => (number(min, max), "a number from"),
            Domain::Whole(min, max) => (number(min, max).filter(|n| n.fract() == 0.0), "a whole number from"),
            Domain::Switch => (position(&["false", "true"]).map(|index| index as f64), "one of"),
            Domain::Choice(names) => (position(names).map(|index| index as f64), "one of"),
        };
        let refusal =
            || format!("{} = {text} is out of range: it must be {wanted} {}", self.key, self.domain);
        (self.write)(params, raw.ok_or_else(|| ParamError::BadValue(refusal()))?);
        Ok(())
    }
}

/// A type that a tunable can have.
pub(super) trait Raw: Copy {
    fn to_raw(self) -> f64;
    fn from_raw(raw: f64) -> Self;
}

impl Raw for f64 {
    fn to_raw(self) -> f64 {
        self
    }
    fn from_raw(raw: f64) -> Self {
        raw
    }
}

impl Raw for u32 {
    fn to_raw(self) -> f64 {
        self.into()
    }
    fn from_raw(raw: f64) -> Self {
        raw.round() as Self
    }
}

impl Raw for bool {
    fn to_raw(self) -> f64 {
        u8::from(self).into()
    }
    fn from_raw(raw: f64) -> Self {
        raw >= 0.5
    }
}
