//! Finding, reading and setting one tunable.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Domain, ParamError, Params, RETIRED, TUNABLES, Tunable, Value, did_you_mean};

impl Tunable {
    pub fn find(key: &str) -> Result<&'static Self, ParamError> {
        let found = TUNABLES.iter().find(|tunable| tunable.key == key);
        found.ok_or_else(|| {
            ParamError::UnknownKey(format!(
                "unknown key `{key}`{}",
                did_you_mean(key, Params::keys())
            ))
        })
    }

    /// The same for a key in a file or a link, which may be one of the [`RETIRED`].
    pub fn find_stored(key: &str) -> Result<&'static Self, ParamError> {
        let retired = RETIRED.iter().find(|retired| retired.tunable.key == key);
        retired.map_or_else(|| Self::find(key), |retired| Ok(&retired.tunable))
    }

    pub fn help(&self) -> &'static str {
        self.help.trim()
    }

    /// "Crew radius" for `vision.crew_radius`.
    pub fn label(&self) -> String {
        let name = self
            .key
            .rsplit('.')
            .next()
            .unwrap_or(self.key)
            .replace('_', " ");
        name[..1].to_uppercase() + &name[1..]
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

    /// A value as this tunable would hold it, so `" Bayes"` becomes `bayes`. Refuses one out of range.
    pub fn checked(&self, value: &Value) -> Result<Value, ParamError> {
        Ok(self.value(self.parse(value)?))
    }

    pub fn set(&self, params: &mut Params, value: &Value) -> Result<(), ParamError> {
        (self.write)(params, self.parse(value)?);
        Ok(())
    }

    /// The raw form of a value, if it is in range.
    fn parse(&self, value: &Value) -> Result<f64, ParamError> {
        let text = value.to_string();
        self.domain.parse(&text).ok_or_else(|| {
            let requirement = self.domain.requirement();
            ParamError::BadValue(format!(
                "{} = {text} is out of range: it must be {requirement}",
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
