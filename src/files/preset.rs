use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::error::ContentError;
use super::kind::{FileKind, PRESET_VERSION};
use super::syntax::SourceText;
use crate::params::{Params, TUNABLES, Tunable, Value};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Preset", deny_unknown_fields)]
pub(super) struct PresetFile {
    kind: FileKind,
    version: Value,
    values: StoredParams,
}

/// Read over the defaults, and written whole.
pub(super) struct StoredParams(pub Params);

impl Serialize for StoredParams {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_map(TUNABLES.iter().map(|tunable| (tunable.key, tunable.get(&self.0))))
    }
}

impl<'de> Deserialize<'de> for StoredParams {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Self(Params::default()))
    }
}

impl<'de> Visitor<'de> for StoredParams {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("keys and values, like { \"ghost.tendrils\": 4 }")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        let mut seen = Vec::new();
        while let Some(key) = entries.next_key::<String>()? {
            let tunable = Tunable::find(&key).map_err(de::Error::custom)?;
            if seen.contains(&tunable.key) {
                return Err(de::Error::custom(format!("`{key}` is set twice")));
            }
            seen.push(tunable.key);
            entries.next_value_seed(Setting(tunable, &mut self.0))?;
        }
        Ok(self)
    }
}

/// Checks a value while it is read, so that a refusal can name its line.
struct Setting<'a>(&'static Tunable, &'a mut Params);

impl<'de> DeserializeSeed<'de> for Setting<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        self.0.set(self.1, &Value::deserialize(input)?).map_err(de::Error::custom)
    }
}

pub(super) fn parse(source: &SourceText) -> Result<Params, ContentError> {
    let StoredParams(params) = source.parse::<PresetFile>()?.values;
    params.check().map_err(|conflict| {
        let message = conflict.to_string();
        let faults =
            Params::keys().filter(|key| message.contains(key)).map(|key| source.error_at(key, &message));
        faults.max_by_key(|fault| fault.line).unwrap_or_else(|| message.clone().into())
    })?;
    Ok(params)
}

pub(super) fn file(params: &Params) -> PresetFile {
    PresetFile {
        kind: FileKind::Preset,
        version: (PRESET_VERSION as i32).into(),
        values: StoredParams(params.clone()),
    }
}
