//! Finding, reading and setting one tunable.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{
    Domain, ParamError, Params, RETIRED, Raw, Rgb, TUNABLES, Tunable, Value, did_you_mean,
};

impl Tunable {
    /// Finds a tunable by its key. The error suggests the nearest key.
    pub fn find(key: &str) -> Result<&'static Self, ParamError> {
        let found = TUNABLES.iter().find(|tunable| tunable.key == key);
        found.ok_or_else(|| {
            ParamError::UnknownKey(format!(
                "unknown key `{key}`{}",
                did_you_mean(key, Params::keys())
            ))
        })
    }

    /// Finds a tunable by a key from a file or a link, which may be one of the [`RETIRED`].
    pub fn find_stored(key: &str) -> Result<&'static Self, ParamError> {
        let retired = RETIRED.iter().find(|retired| retired.tunable.key == key);
        retired.map_or_else(|| Self::find(key), |retired| Ok(&retired.tunable))
    }

    pub fn help(&self) -> &'static str {
        self.help.trim()
    }

    /// Its value as a person reads it, such as "5.25 units" or "on".
    pub fn text(&self, params: &Params) -> String {
        self.text_of(self.raw(params))
    }

    /// The same for a raw value.
    pub fn text_of(&self, raw: f64) -> String {
        match self.value((raw * 1e4).round() / 1e4) {
            Value::Switch(is_on) => if is_on { "on" } else { "off" }.to_owned(),
            value => format!("{value} {}", self.unit).trim_end().to_owned(),
        }
    }

    /// Whether it changes a picture of a ghost.
    pub fn shapes_ghosts(&self) -> bool {
        self.key.starts_with("ghost.")
    }

    /// Whether it changes a picture of what a player sees.
    pub fn shapes_vision(&self) -> bool {
        self.key.starts_with("vision.")
    }

    /// The value as a number: 0 or 1 for a switch, the position for a choice.
    pub fn raw(&self, params: &Params) -> f64 {
        (self.read)(params)
    }

    /// Sets a raw value, moved to the nearest one that conflicts with nothing.
    pub fn set_nearest(&self, params: &mut Params, raw: f64) {
        let range = params.allowed_range(self);
        if raw.is_finite() {
            (self.write)(params, raw.min(range.max).max(range.min));
        }
    }

    /// Sets a raw value that is in range, unless it conflicts with another tunable, which is then the error.
    pub fn set_unless_blocked(&self, params: &mut Params, raw: f64) -> Result<(), &'static Self> {
        let mut changed = params.clone();
        (self.write)(&mut changed, raw);
        let keys = changed.conflict().map(|(keys, _)| keys).unwrap_or_default();
        match TUNABLES
            .iter()
            .find(|other| other.key != self.key && keys.contains(&other.key))
        {
            Some(other) => Err(other),
            None => {
                *params = changed;
                Ok(())
            }
        }
    }

    pub fn get(&self, params: &Params) -> Value {
        self.value(self.raw(params))
    }

    /// The value that a raw number stands for. `raw` must be in range.
    pub fn value(&self, raw: f64) -> Value {
        match self.domain {
            Domain::Real(..) => Value::Real(raw),
            Domain::Whole(..) => Value::Whole(raw.round() as i64),
            Domain::Switch => Value::Switch(raw != 0.0),
            Domain::Choice(names) => names[raw as usize].into(),
            Domain::Color => Value::Text(Rgb::from_raw(raw).into()),
        }
    }

    /// A value as this tunable would hold it, so `" Bayes"` becomes `bayes`. Refuses one out of range.
    pub fn checked(&self, value: &Value) -> Result<Value, ParamError> {
        Ok(self.value(self.parse(value)?))
    }

    /// Sets a value, and refuses one out of range. It does not look for conflicts with other
    /// tunables.
    pub fn set(&self, params: &mut Params, value: &Value) -> Result<(), ParamError> {
        (self.write)(params, self.parse(value)?);
        Ok(())
    }

    /// The raw form of a value, if it is in range.
    fn parse(&self, value: &Value) -> Result<f64, ParamError> {
        let text = value.to_string();
        self.domain.parse(&text).ok_or_else(|| {
            let fault = self.domain.fault_of(&text);
            let requirement = self.domain.requirement();
            ParamError::BadValue(format!(
                "{} = {text} {fault}: it must be {requirement}",
                self.key
            ))
        })
    }
}

/// A tunable is stored as its key.
impl Serialize for Tunable {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.serialize_str(self.key)
    }
}

impl<'de> Deserialize<'de> for &'static Tunable {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Tunable::find(&String::deserialize(input)?).map_err(de::Error::custom)
    }
}
