//! A tunable's value as users give it, and why one is refused.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The value of a tunable.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "a value must be a number, true, false, or a name in quotes"
)]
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

/// Values by their keys, which may be ours or a game's own.
pub type Values = std::collections::BTreeMap<String, Value>;
