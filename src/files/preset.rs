//! Preset files: values of tunables by their keys. The keys are public and never change.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::fmt;

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::json;

use super::error::ContentError;
use super::kind::{FileKind, PRESET_VERSION};
use super::syntax::{SourceText, to_ron};
use crate::params::{Params, TUNABLES, Tunable, Value, Values};

/// RON breaks lines down to this depth, which puts each value on a line of its own.
const LINE_DEPTH: usize = 2;

/// A preset as it is stored.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Preset", deny_unknown_fields)]
pub(super) struct PresetFile {
    kind: FileKind,
    version: Value,
    values: StoredParams,
    /// Values that only someone else's game can have: of its own keys, or past our ranges. New in version 2.
    #[serde(default, skip_serializing_if = "Values::is_empty")]
    game: Values,
    /// What each key means. It is written for other programs and people, and never read.
    #[serde(default, skip_serializing)]
    #[expect(dead_code, reason = "it only lets a file have the key")]
    about: IgnoredAny,
}

/// Parameters as a map from keys to values. All are written; one that a file leaves out gets its default.
pub(super) struct StoredParams(pub Params);

impl Serialize for StoredParams {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_map(
            TUNABLES
                .iter()
                .map(|tunable| (tunable.key, tunable.get(&self.0))),
        )
    }
}

impl<'de> Deserialize<'de> for StoredParams {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Self(Params::default()))
    }
}

/// The parameters of a recording. Of a rule that is newer than the file, it gets the value that its game was played under.
#[derive(Serialize)]
pub(super) struct RecordedParams(pub StoredParams);

impl<'de> Deserialize<'de> for RecordedParams {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let mut before = Params::default();
        before.sabotage.with_locked_doors = true;
        before.kill.crowd = 0;
        input.deserialize_map(StoredParams(before)).map(Self)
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
            let tunable = Tunable::find_stored(&key).map_err(de::Error::custom)?;
            if seen.contains(&tunable.key) {
                return Err(de::Error::custom(format!("`{key}` is set twice")));
            }
            seen.push(tunable.key);
            entries.next_value_seed(ValueReader {
                tunable,
                params: &mut self.0,
            })?;
        }
        Ok(self)
    }
}

/// Checks a value while it is read, so that a refusal can name its line.
struct ValueReader<'a> {
    tunable: &'static Tunable,
    params: &'a mut Params,
}

impl<'de> DeserializeSeed<'de> for ValueReader<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        self.tunable
            .set(self.params, &Value::deserialize(input)?)
            .map_err(de::Error::custom)
    }
}

/// Parses a preset, and refuses values that conflict with each other.
pub(super) fn parse(source: &SourceText) -> Result<Params, ContentError> {
    let StoredParams(params) = source.parse::<PresetFile>()?.values;
    let Some((keys, cause)) = params.conflict() else {
        return Ok(params);
    };
    // Of the keys that conflict, the one that comes last in the file gets the blame.
    let [first, second] = keys.map(|key| source.error_at(key, &cause));
    Err(if first.line > second.line {
        first
    } else {
        second
    })
}

/// A preset's parameters, not checked against each other, and the values that only a game can have.
pub(super) fn parse_with_game_values(
    source: &SourceText,
) -> Result<(Params, Values), ContentError> {
    let PresetFile {
        values: StoredParams(params),
        game,
        ..
    } = source.parse()?;
    Ok((params, game))
}

impl PresetFile {
    fn new(params: &Params, game: &Values) -> Self {
        // Only the key `game` needs version 2.
        let version = if game.is_empty() { 1 } else { PRESET_VERSION };
        Self {
            kind: FileKind::Preset,
            version: Value::Whole(version.into()),
            values: StoredParams(params.clone()),
            game: game.clone(),
            about: IgnoredAny,
        }
    }
}

/// The text of a JSON preset, with what each key means under `about`.
pub(super) fn json_text(params: &Params, game: &Values) -> String {
    let about = TUNABLES.iter().map(|tunable| {
        let meaning =
            json!({ "meaning": tunable.help(), "unit": tunable.unit, "range": tunable.domain.to_string() });
        (tunable.key.to_owned(), meaning)
    });
    let mut preset = json!(PresetFile::new(params, game));
    preset["about"] = about.collect::<serde_json::Map<_, _>>().into();
    format!("{preset:#}\n")
}

/// The text of a RON preset, with what each key means in a comment after it.
pub(super) fn ron_text(params: &Params, game: &Values) -> String {
    let mut text = String::new();
    for line in to_ron(&PresetFile::new(params, game), LINE_DEPTH).lines() {
        text += line;
        if let Some(tunable) = line
            .split('"')
            .nth(1)
            .and_then(|key| TUNABLES.iter().find(|own| own.key == key))
        {
            let range = format!("{} {}", tunable.domain, tunable.unit);
            text += &format!(" // {} ({})", tunable.help(), range.trim_end());
        }
        text += "\n";
    }
    text
}
