//! Which values a tunable can take, and when a change takes effect.
//!
//! Every value also has a *raw* form, one `f64`, which is what a slider moves: a number is itself,
//! a switch is 0 or 1, a choice is its position in the list, and a colour is the number 0xRRGGBB.

use std::fmt;

use serde::Serialize;

use super::Rgb;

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

/// Raw values from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RawRange {
    pub min: f64,
    pub max: f64,
}

/// The values that a tunable can take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Domain {
    /// Any number from the first to the second.
    Real(f64, f64),
    /// Any whole number from the first to the second.
    Whole(f64, f64),
    Switch,
    Choice(&'static [&'static str]),
    Color,
}

impl Domain {
    /// The lowest and the highest raw value.
    pub fn range(self) -> RawRange {
        match self {
            Self::Real(min, max) | Self::Whole(min, max) => RawRange { min, max },
            Self::Switch => RawRange { min: 0.0, max: 1.0 },
            Self::Color => RawRange {
                min: 0.0,
                max: Rgb::hex(0xFFFFFF).to_raw(),
            },
            Self::Choice(names) => RawRange {
                min: 0.0,
                max: (names.len() - 1) as f64,
            },
        }
    }

    /// The raw form of a value as a user typed it, if it is in this domain.
    pub(super) fn parse(self, text: &str) -> Option<f64> {
        let text = text.trim();
        let number = |min, max| {
            text.parse::<f64>()
                .ok()
                .filter(|number| (min..=max).contains(number))
        };
        let position = |names: &[&str]| {
            names
                .iter()
                .position(|name| name.eq_ignore_ascii_case(text))
        };
        match self {
            Self::Real(min, max) => number(min, max),
            Self::Whole(min, max) => number(min, max).filter(|number| number.fract() == 0.0),
            Self::Switch => position(&["false", "true"]).map(|index| index as f64),
            Self::Choice(names) => position(names).map(|index| index as f64),
            Self::Color => Rgb::try_from(text.to_owned()).ok().map(Rgb::to_raw),
        }
    }

    /// What is wrong with a value that [`Self::parse`] refuses, as in "is out of range".
    pub(super) fn fault_of(self, text: &str) -> &'static str {
        let is_number = |text: &str| text.trim().parse::<f64>().is_ok();
        match self {
            Self::Real(..) | Self::Whole(..) if is_number(text) => "is out of range",
            Self::Real(..) | Self::Whole(..) if is_number(&text.replace(',', ".")) => {
                "has a comma, but numbers are written as in 0.8 or 1200"
            }
            Self::Real(..) | Self::Whole(..) => "is not a number",
            Self::Switch | Self::Choice(_) | Self::Color => "is not understood",
        }
    }

    /// What a value must be, as in "a number from 0 to 1".
    pub(super) fn requirement(self) -> String {
        match self {
            Self::Real(..) => format!("a number from {self}"),
            Self::Whole(..) => format!("a whole number from {self}"),
            Self::Switch | Self::Choice(_) => format!("one of {self}"),
            Self::Color => "a colour like #84D2F6".to_owned(),
        }
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Real(min, max) | Self::Whole(min, max) => write!(f, "{min} to {max}"),
            Self::Switch => write!(f, "true, false"),
            Self::Color => write!(f, "#000000 to #FFFFFF"),
            Self::Choice(names) => write!(f, "{}", names.join(", ")),
        }
    }
}

/// A type that a tunable can have.
pub(crate) trait Raw: Copy {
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

impl Raw for Rgb {
    fn to_raw(self) -> f64 {
        let Self([r, g, b]) = self;
        u32::from_be_bytes([0, r, g, b]).into()
    }
    fn from_raw(raw: f64) -> Self {
        Self::hex(raw as u32)
    }
}
