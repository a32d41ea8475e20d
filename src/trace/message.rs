//! The messages of version 1, in both directions. Every name here is part of the format.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, IgnoredAny, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Value as Json, json};

use crate::files;
use crate::map::Level;
use crate::params::{Value, Values};
use crate::sim::{MAX_SEATS, Role};

pub const VERSION: u32 = 1;
pub const MAX_MESSAGE_BYTES: usize = 16 << 20;

/// Why a line is passed over, or a game is read no further.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum LineError {
    #[error("this is not a message: {0}")]
    Malformed(String),
    #[error("the line is cut off")]
    CutOff,
    #[error("the message is past the limit of 16 MiB")]
    TooLong,
    #[error("the `hello` cannot be read: {0}")]
    BadHello(String),
    #[error("the trace is of version {0}, and this Ghostlight reads version {VERSION}")]
    OtherVersion(f64),
    #[error("the map cannot be read: {0}")]
    BadMap(String),
    #[error(
        "the time {time} is before that of the last frame, {last}, and only a `hello` starts the clock over"
    )]
    TimeGoesBack { time: f64, last: f64 },
    #[error("the time {0} is past the limit of 3 hours from the first frame; times are in seconds")]
    PastLength(f64),
    #[error("the place ({0}, {1}) is past the limit of 100,000 map units; is `scale` right?")]
    FarPlace(f64, f64),
    #[error("a `{kind}` event needs `{field}`")]
    MissingField { kind: String, field: &'static str },
    #[error("the event's `{field}` cannot be read: {cause}")]
    BadField { field: &'static str, cause: String },
    #[error("the map is past the limit of {0} changes in one game")]
    TooManyMaps(usize),
    #[error("the game is past the limit of {MAX_SEATS} players")]
    TooManyPlayers,
    #[error("the game is past the limit of {0}")]
    PastLimit(&'static str),
}

impl LineError {
    /// Whether all that follows, up to the next `hello`, would be misread or past a limit too.
    pub fn ends_game(&self) -> bool {
        matches!(
            self,
            Self::BadHello(_) | Self::OtherVersion(_) | Self::TooManyPlayers | Self::PastLimit(_)
        )
    }
}

/// One line from a game, with what it says.
pub struct Received<'a> {
    pub line: &'a [u8],
    pub(super) message: Result<Message, LineError>,
}

pub(super) enum Message {
    Blank,
    Hello(Box<Hello>),
    Frame(Frame),
    Event(Event),
    /// The game's tunables have these values from now on.
    Set(Values),
    /// The game is on this map from now on.
    Map(Json),
    Unknown(String),
}

/// The fields that the format does not have.
pub(super) type Unknown = BTreeMap<String, IgnoredAny>;

/// A place in the game's own units.
pub(super) type Place = [f64; 2];

#[derive(Deserialize)]
pub(super) struct Hello {
    /// Lua and Godot write whole numbers with a point.
    pub version: Option<f64>,
    pub name: Option<String>,
    pub scale: Option<f64>,
    #[serde(default)]
    pub y_up: bool,
    pub map: Option<Json>,
    #[serde(default)]
    pub players: Vec<PlayerUpdate>,
    /// Each is read by itself, as a [`ListedTunable`], so that an odd one does not cost the game.
    #[serde(default)]
    pub tunables: Vec<Json>,
    #[serde(default)]
    pub steps: bool,
    #[serde(default)]
    pub takes_maps: bool,
    #[serde(flatten)]
    pub unknown: Unknown,
}

#[derive(Deserialize)]
pub(super) struct ListedTunable {
    pub key: String,
    pub value: Value,
    pub range: Option<[f64; 2]>,
    pub step: Option<f64>,
    pub choices: Option<Vec<Value>>,
    pub unit: Option<String>,
    pub help: Option<String>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

#[derive(Deserialize)]
pub(super) struct Frame {
    pub time: f64,
    #[serde(default)]
    pub players: Vec<PlayerUpdate>,
    pub closed: Option<Vec<Id>>,
    pub bodies: Option<Vec<BodyUpdate>>,
    #[serde(default, deserialize_with = "nullable")]
    pub sabotage: Option<Option<String>>,
    pub task_bar: Option<f64>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// What has changed about one player. A field that is `None` keeps its last value.
#[derive(Deserialize)]
pub(super) struct PlayerUpdate {
    pub id: Id,
    pub name: Option<String>,
    pub color: Option<Json>,
    pub role: Option<Json>,
    pub at: Option<Place>,
    pub state: Option<Presence>,
    pub radius: Option<f64>,
    pub sees: Option<Vec<Id>>,
    #[serde(default, deserialize_with = "nullable")]
    pub path: Option<Option<Vec<Place>>>,
    #[serde(default, deserialize_with = "nullable")]
    pub thought: Option<Option<String>>,
    pub suspicions: Option<BTreeMap<String, Option<f64>>>,
    pub values: Option<BTreeMap<String, Option<f64>>>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Presence {
    #[default]
    Alive,
    Ghost,
    Hidden,
    Gone,
}

#[derive(Deserialize)]
pub(super) struct BodyUpdate {
    pub id: Id,
    pub at: Place,
    #[serde(flatten)]
    pub unknown: Unknown,
}

#[derive(Deserialize)]
pub(super) struct Event {
    pub time: f64,
    pub kind: String,
    /// Which of these it needs depends on its kind.
    #[serde(flatten)]
    pub fields: serde_json::Map<String, Json>,
}

/// The id of a player or a door. Games write one as text or as a whole number.
pub(super) struct Id(pub String);

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Self(String::new()))
    }
}

impl Visitor<'_> for Id {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an id, as text or a whole number")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        Ok(Self(text.to_owned()))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self, E> {
        Ok(Self(number.to_string()))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self, E> {
        Ok(Self(number.to_string()))
    }

    // Godot writes a whole number that has been through JSON as `7.0`.
    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self, E> {
        Ok(Self(number.to_string()))
    }
}

/// Tells a field that is `null`, which clears its value, from one that is left out.
fn nullable<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    input: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(input).map(Some)
}

/// The role that a game names, if it is one of ours.
pub(super) fn role_named(role: &Json) -> Option<Role> {
    Role::deserialize(Json::from(role.as_str()?.to_lowercase())).ok()
}

/// The `type` of a line, if it is a JSON object that has one.
pub(super) fn type_of(line: &[u8]) -> serde_json::Result<String> {
    #[derive(Deserialize)]
    #[serde(expecting = "a JSON object with a `type`")]
    struct Typed {
        r#type: String,
    }
    serde_json::from_slice(line).map(|typed: Typed| typed.r#type)
}

/// A JSON error in short. Its own line number would always be 1.
fn cause_of(error: &serde_json::Error) -> String {
    format!(
        "{:.200}",
        error
            .to_string()
            .replace(" at line 1 column", ", at column")
    )
}

impl<'a> Received<'a> {
    /// Reads a line, which has no line break in it.
    pub fn new(line: &'a [u8]) -> Self {
        if line.len() > MAX_MESSAGE_BYTES {
            return Self::refused(LineError::TooLong);
        }
        Self {
            line,
            message: parse(line),
        }
    }

    /// Stands for a line that could not be had.
    pub(super) fn refused(error: LineError) -> Self {
        Self {
            line: &[],
            message: Err(error),
        }
    }

    /// Whether it is a JSON object with a `type`, whatever else is wrong with it.
    pub fn is_json(&self) -> bool {
        match &self.message {
            Ok(message) => !matches!(message, Message::Blank),
            Err(_) => type_of(self.line).is_ok(),
        }
    }

    /// Whether it is a `hello`, readable or not.
    pub fn is_hello(&self) -> bool {
        matches!(
            self.message,
            Ok(Message::Hello(_)) | Err(LineError::BadHello(_))
        )
    }
}

/// A message from a socket as one line. JSON has line breaks only where a space does as well.
pub fn as_line(mut message: Vec<u8>) -> Vec<u8> {
    message
        .iter_mut()
        .filter(|byte| matches!(byte, b'\n' | b'\r'))
        .for_each(|byte| *byte = b' ');
    message
}

fn parse(line: &[u8]) -> Result<Message, LineError> {
    #[derive(Deserialize)]
    struct Set {
        values: Values,
    }
    #[derive(Deserialize)]
    struct NewMap {
        map: Json,
    }
    if line.trim_ascii().is_empty() {
        return Ok(Message::Blank);
    }
    let malformed = |error: serde_json::Error| match error.is_eof() {
        true => LineError::CutOff,
        false => LineError::Malformed(cause_of(&error)),
    };
    // The type is read first and by itself. A tagged enum would copy every frame into a tree before reading it.
    let kind = type_of(line).map_err(malformed)?;
    let message = match &*kind {
        "hello" => {
            let hello = serde_json::from_slice(line).map(Message::Hello);
            return hello.map_err(|error| LineError::BadHello(cause_of(&error)));
        }
        "frame" => serde_json::from_slice(line).map(Message::Frame),
        "event" => serde_json::from_slice(line).map(Message::Event),
        "set" => serde_json::from_slice(line).map(|set: Set| Message::Set(set.values)),
        "map" => serde_json::from_slice(line).map(|new: NewMap| Message::Map(new.map)),
        _ => Ok(Message::Unknown(kind)),
    };
    message.map_err(malformed)
}

/// A message to the game.
#[derive(Clone, Copy)]
pub enum Order<'a> {
    /// With lengths in the game's own units.
    Set(&'a Values),
    /// The level, and the shapes that a kit builds it from.
    Map(&'a Level, &'a serde_json::Value),
    Pause,
    Resume,
    Step,
}

impl Order<'_> {
    /// The message as one line of JSON.
    pub fn line(self) -> String {
        let message = match self {
            Self::Set(values) => json!({ "type": "set", "values": values }),
            Self::Map(level, shapes) => {
                let compiled = files::compiled_map_json(level);
                json!({
                    "type": "map",
                    "map": compiled["map"],
                    "sight_segments": compiled["sight_segments"],
                    "walk_segments": compiled["walk_segments"],
                    "shapes": shapes,
                })
            }
            Self::Pause => json!({ "type": "pause" }),
            Self::Resume => json!({ "type": "resume" }),
            Self::Step => json!({ "type": "step" }),
        };
        message.to_string()
    }
}
