//! The tunables that a game lists, with its values.

use std::sync::Arc;

use serde::Deserialize;

use super::message::ListedTunable;
use super::notes::Notes;
use crate::params::{Domain, Params, Raw, Rgb, Tunable, Value, Values};

const MAX_TUNABLES: usize = 500;
/// The longest radius, range or speed that a game's value counts as, in map units.
pub(super) const MAX_LENGTH: f64 = 10_000.0;

/// The kind of control that a tunable gets.
#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    Slider {
        min: f64,
        max: f64,
        step: Option<f64>,
    },
    Switch,
    Choice(Vec<Value>),
    Color,
}

/// One tunable of a game.
#[derive(Clone)]
pub struct GameTunable {
    pub key: String,
    /// Our tunable of that key, if there is one.
    pub ours: Option<&'static Tunable>,
    pub control: Control,
    pub unit: String,
    pub help: String,
    /// As the game has it, so a length is in its own units.
    pub value: Value,
    /// The game's numbers in one of ours: its scale for one of our lengths, and otherwise 1.
    factor: f64,
}

fn number(value: &Value) -> Option<f64> {
    value
        .to_string()
        .trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// Drops the noise that scaling leaves in the last digits.
fn tidy(number: f64) -> f64 {
    format!("{number:.11e}").parse().unwrap_or(number)
}

impl GameTunable {
    /// `None` if it is not one of ours, and says too little for a control.
    fn new(listed: ListedTunable, scale: f64) -> Option<Self> {
        let ours = Tunable::find(&listed.key).ok();
        let control = match (ours.map(|ours| ours.domain), listed.choices, listed.range) {
            (Some(Domain::Real(min, max)), ..) => Control::Slider {
                min,
                max,
                step: None,
            },
            (Some(Domain::Whole(min, max)), ..) => Control::Slider {
                min,
                max,
                step: Some(1.0),
            },
            (Some(Domain::Switch), ..) => Control::Switch,
            (Some(Domain::Color), ..) => Control::Color,
            (Some(Domain::Choice(names)), ..) => {
                Control::Choice(names.iter().map(|&name| name.into()).collect())
            }
            (None, Some(choices), _) => Control::Choice(choices),
            (None, None, _) if matches!(listed.value, Value::Switch(_)) => Control::Switch,
            (None, None, Some([min, max])) if min < max => Control::Slider {
                min,
                max,
                step: listed.step.filter(|&step| step > 0.0),
            },
            (None, None, _) => return None,
        };
        let is_length = ours.is_some_and(|ours| ours.unit.starts_with("units"));
        let mut tunable = Self {
            key: listed.key,
            ours,
            control,
            unit: ours
                .map(|ours| ours.unit.to_owned())
                .or(listed.unit)
                .unwrap_or_default(),
            help: listed
                .help
                .or(ours.map(|ours| ours.help().to_owned()))
                .unwrap_or_default(),
            value: listed.value,
            factor: if is_length { scale } else { 1.0 },
        };
        // The game's own value is always within reach of its slider.
        let raw = tunable.raw_of(&tunable.value)?;
        if let Control::Slider { min, max, .. } = &mut tunable.control {
            (*min, *max) = (min.min(raw), max.max(raw));
        }
        Some(tunable)
    }

    /// The position of its control: a number in our units, 0 or 1 for a switch, or the index of a choice.
    pub fn raw(&self) -> f64 {
        self.raw_of(&self.value).unwrap_or_default()
    }

    /// Whether it has that value already, however the number is written.
    pub fn has(&self, value: &Value) -> bool {
        self.raw_of(value) == Some(self.raw())
    }

    fn raw_of(&self, value: &Value) -> Option<f64> {
        let is = |other: &Value| {
            other
                .to_string()
                .eq_ignore_ascii_case(value.to_string().trim())
                || number(other).is_some_and(|other| Some(other) == number(value))
        };
        match &self.control {
            Control::Slider { .. } => number(value).map(|number| tidy(number / self.factor)),
            Control::Switch => [false, true]
                .into_iter()
                .find(|&on| is(&on.into()))
                .map(f64::from),
            Control::Color => Rgb::try_from(value.to_string()).ok().map(Rgb::to_raw),
            Control::Choice(choices) => choices.iter().position(is).map(|index| index as f64),
        }
    }

    /// The game's value for a position of its control.
    pub fn value_at(&self, raw: f64) -> Value {
        match &self.control {
            Control::Slider {
                step: Some(step), ..
            } if step.fract() == 0.0 && raw.fract() == 0.0 => Value::Whole(raw as i64),
            Control::Slider { .. } => Value::Real(tidy(raw * self.factor)),
            Control::Switch => Value::Switch(raw != 0.0),
            Control::Color => Value::Text(Rgb::from_raw(raw).into()),
            Control::Choice(choices) => choices.get(raw as usize).unwrap_or(&self.value).clone(),
        }
    }

    /// The game's value for one from a preset or a flag, unless that is out of its range.
    pub fn value_for(&self, given: &Value) -> Option<Value> {
        let raw = match self.control {
            Control::Slider { min, max, .. } => {
                number(given).filter(|raw| (min..=max).contains(raw))?
            }
            _ => self.raw_of(given)?,
        };
        Some(self.value_at(raw))
    }
}

/// Which of the rules that the audit needs have been given by the game or the user. The others are not judged.
#[derive(Clone, Copy, Default)]
pub(super) struct KnownRules {
    pub crew_radius: bool,
    pub impostor_radius: bool,
    pub lights_factor: bool,
    pub kill_range: bool,
}

/// All tunables of a game, in its order.
#[derive(Clone, Default)]
pub struct GameTuning {
    all: Vec<GameTunable>,
}

impl GameTuning {
    pub(super) fn new(listed: Vec<serde_json::Value>, scale: f64, notes: &mut Notes) -> Self {
        let mut tuning = Self::default();
        if listed.len() > MAX_TUNABLES {
            notes.add(format_args!(
                "tunables past the limit of {MAX_TUNABLES} are passed over"
            ));
        }
        for listed in listed.into_iter().take(MAX_TUNABLES) {
            let listed = match ListedTunable::deserialize(&listed) {
                Ok(listed) => listed,
                Err(error) => {
                    let key = listed["key"].as_str().unwrap_or_default();
                    notes.add(format_args!(
                        "the tunable `{key:.60}` cannot be read: {:.200}; it is passed over",
                        error.to_string()
                    ));
                    continue;
                }
            };
            notes.unknown_fields(&listed.unknown, "a tunable");
            let key = listed.key.clone();
            tuning.all.retain(|other| other.key != key);
            match GameTunable::new(listed, scale) {
                Some(tunable) => tuning.all.push(tunable),
                None if Tunable::find(&key).is_ok() => notes.add(format_args!("the tunable `{key}` has a value of the wrong kind; it is passed over")),
                None => notes.add(format_args!(
                    "the tunable `{key:.60}` is not one of ours, and has no `range` or `choices` that fit its value; it is passed over"
                )),
            }
        }
        tuning
    }

    pub fn all(&self) -> &[GameTunable] {
        &self.all
    }

    pub fn find(&self, key: &str) -> Option<&GameTunable> {
        self.all.iter().find(|tunable| tunable.key == key)
    }

    /// Every value, as the game has it.
    pub fn values(&self) -> Values {
        self.all
            .iter()
            .map(|tunable| (tunable.key.clone(), tunable.value.clone()))
            .collect()
    }

    /// Takes in values that are in the game's units.
    pub(super) fn set(&mut self, values: Values, notes: &mut Notes) {
        for (key, value) in values {
            match self.all.iter_mut().find(|tunable| tunable.key == key) {
                Some(tunable) if tunable.raw_of(&value).is_some() => tunable.value = value,
                _ => notes.add_once(format!(
                    "`{key:.60}` is not a tunable of the `hello`, or cannot have that value"
                )),
            }
        }
    }

    /// Those of the `given` values, in our units, that the game lists and can take, in its units.
    pub fn translate(&self, given: &Values) -> Values {
        let translate = |tunable: &GameTunable| {
            Some((
                tunable.key.clone(),
                tunable.value_for(given.get(&tunable.key)?)?,
            ))
        };
        self.all.iter().filter_map(translate).collect()
    }

    /// `params`, with the nearest that we allow to the game's value for each of our keys.
    pub fn over(&self, params: &Params) -> Params {
        let mut params = params.clone();
        // Twice, since the first of two values that limit each other may need the second.
        for tunable in self.all.iter().chain(&self.all) {
            if let Some(ours) = tunable.ours {
                ours.set_nearest(&mut params, tunable.raw());
            }
        }
        params
    }

    /// The values that `params` cannot hold: those of the game's own keys, and numbers past the ends of our sliders.
    /// Lengths of ours are in map units.
    pub fn values_beyond(&self, params: &Params) -> Values {
        let beyond = |tunable: &GameTunable| {
            let value = match tunable.ours {
                None => tunable.value.clone(),
                Some(ours) if tidy(ours.raw(params)) != tunable.raw() => Value::Real(tunable.raw()),
                Some(_) => return None,
            };
            Some((tunable.key.clone(), value))
        };
        self.all.iter().filter_map(beyond).collect()
    }

    /// The rules that the game is drawn and judged by. The user's `given` values overrule the game's.
    pub(super) fn rules(&self, given: &Values) -> (Arc<Params>, KnownRules) {
        let mut rules = self.over(&Params::default());
        for (key, value) in given {
            // A key of the game's own is no rule of ours.
            _ = rules.set(key, value.clone());
        }
        // These are taken as they are, also past the ends of our sliders.
        let take = |key: &str, rule: &mut f64| {
            let value = given
                .get(key)
                .and_then(number)
                .or(self.find(key).map(GameTunable::raw));
            *rule = value.unwrap_or(*rule).clamp(0.0, MAX_LENGTH);
            value.is_some()
        };
        take("game.walk_speed", &mut rules.game.walk_speed);
        let known = KnownRules {
            crew_radius: take("vision.crew_radius", &mut rules.vision.crew_radius),
            impostor_radius: take("vision.impostor_radius", &mut rules.vision.impostor_radius),
            lights_factor: take("vision.lights_factor", &mut rules.vision.lights_factor),
            kill_range: take("kill.range", &mut rules.kill.range),
        };
        (Arc::new(rules), known)
    }
}
