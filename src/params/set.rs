//! A whole set of values: access by key, conflicts between values, and comparison of two sets.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use super::{Class, ParamError, Params, RawRange, TUNABLES, Tunable, Value, Values};

impl Params {
    /// Every key, in the order of the reference.
    pub fn keys() -> impl Iterator<Item = &'static str> {
        TUNABLES.iter().map(|tunable| tunable.key)
    }

    /// Every value, by its key.
    pub(crate) fn values(&self) -> Values {
        TUNABLES
            .iter()
            .map(|tunable| (tunable.key.to_owned(), tunable.get(self)))
            .collect()
    }

    /// The value of one tunable.
    pub fn get(&self, key: &str) -> Result<Value, ParamError> {
        Ok(Tunable::find(key)?.get(self))
    }

    /// Changes one tunable. Values that conflict with each other are only refused when a game
    /// starts, so that they can be set in any order.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) -> Result<(), ParamError> {
        Tunable::find(key)?.set(self, &value.into())
    }

    /// Refuses values that are each in range but cannot go together.
    pub(crate) fn check(&self) -> Result<(), ParamError> {
        self.conflict()
            .map_or(Ok(()), |(_, cause)| Err(ParamError::Conflict(cause)))
    }

    /// Two keys whose values cannot go together, and why not.
    pub(crate) fn conflict(&self) -> Option<([&'static str; 2], String)> {
        let Self { game, vision, .. } = self;
        if game.impostors * 2 >= game.players {
            let cause = format!(
                "game.impostors = {} needs game.players of at least {}, not {}: impostors must be fewer than the crew",
                game.impostors,
                game.impostors * 2 + 1,
                game.players
            );
            return Some((["game.impostors", "game.players"], cause));
        }
        (vision.fade_start > vision.fade_knee).then(|| {
            let cause = format!(
                "vision.fade_start = {} is past vision.fade_knee = {}",
                vision.fade_start, vision.fade_knee
            );
            (["vision.fade_start", "vision.fade_knee"], cause)
        })
    }

    /// The part of a numeric tunable's range that conflicts with no other value.
    pub(crate) fn allowed_range(&self, tunable: &Tunable) -> RawRange {
        let mut range = tunable.domain.range();
        match tunable.key {
            "game.players" => range.min = range.min.max(f64::from(self.game.impostors * 2 + 1)),
            "game.impostors" => range.max = range.max.min(f64::from((self.game.players - 1) / 2)),
            "vision.fade_start" => range.max = self.vision.fade_knee,
            "vision.fade_knee" => range.min = self.vision.fade_start,
            _ => {}
        }
        range
    }

    /// The tunables whose values are not the same in `other`.
    pub(crate) fn differences<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = &'static Tunable> + 'a {
        TUNABLES
            .iter()
            .filter(|tunable| tunable.raw(self) != tunable.raw(other))
    }

    /// These rules and setup values, drawn with the looks of `other`.
    pub(crate) fn with_looks(&self, other: &Self) -> Self {
        self.with_class_of(Class::Look, other)
    }

    /// These values, but with those of one class taken from `other`.
    pub(crate) fn with_class_of(&self, class: Class, other: &Self) -> Self {
        let mut params = self.clone();
        for tunable in TUNABLES.iter().filter(|tunable| tunable.class == class) {
            (tunable.write)(&mut params, tunable.raw(other));
        }
        params
    }

    /// The rules and setup values that are not the same in `other`.
    pub(crate) fn differences_in_play<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = &'static Tunable> + 'a {
        self.differences(other)
            .filter(|tunable| tunable.class != Class::Look)
    }

    pub(crate) fn differs_in(&self, class: Class, other: &Self) -> bool {
        self.differences(other)
            .any(|tunable| tunable.class == class)
    }
}
