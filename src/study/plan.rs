//! Which games a sweep plays.

use std::ops::Range;
use std::sync::Arc;

use super::SweepAxis;
use super::axis::MAX_SETTINGS;
use super::error::SweepError;
use crate::game::{Setup, SetupError};
use crate::params::{ParamError, Params, Value};

/// One value from each axis.
pub type Setting = Vec<Value>;

/// A setting that cannot be played, and why.
#[derive(Clone)]
pub struct SkippedSetting {
    #[cfg_attr(
        not(feature = "cli"),
        allow(dead_code, reason = "only the commands name it")
    )]
    pub setting: Setting,
    pub conflict: ParamError,
}

/// The games of a sweep: every setting plays every seed.
#[derive(Clone)]
pub struct SweepPlan {
    pub base: Setup,
    pub axes: Vec<SweepAxis>,
    /// The settings that can be played, the last axis changing fastest. Never empty.
    pub settings: Vec<Setting>,
    /// The settings whose values conflict.
    pub skipped: Vec<SkippedSetting>,
    pub seeds: Range<u64>,
}

impl SweepPlan {
    /// Plans every combination of the axes' values, and skips those that conflict.
    pub fn new(base: Setup, axes: Vec<SweepAxis>, seeds: Range<u64>) -> Result<Self, SweepError> {
        base.level
            .play_area
            .check_playable()
            .map_err(SetupError::from)?;
        for (index, axis) in axes.iter().enumerate() {
            if axes[..index]
                .iter()
                .any(|earlier| earlier.tunable.key == axis.tunable.key)
            {
                return Err(SweepError::VariedTwice(axis.tunable.key));
            }
        }
        let count = axes
            .iter()
            .try_fold(1, |count: usize, axis| count.checked_mul(axis.values.len()));
        let count = count
            .filter(|&count| count <= MAX_SETTINGS)
            .ok_or(SweepError::TooManySettings)?;
        let mut plan = Self {
            base,
            axes,
            settings: Vec::new(),
            skipped: Vec::new(),
            seeds,
        };
        // The index is read as a number with one digit for each axis.
        for mut index in 0..count {
            let mut setting = Setting::new();
            for axis in plan.axes.iter().rev() {
                setting.insert(0, axis.values[index % axis.values.len()].clone());
                index /= axis.values.len();
            }
            let params = plan.params(&setting);
            let seated = plan
                .base
                .lineup
                .check(params.game.players)
                .map_err(|error| ParamError::Conflict(error.to_string()));
            match params.check().and(seated) {
                Ok(()) => plan.settings.push(setting),
                Err(conflict) => plan.skipped.push(SkippedSetting { setting, conflict }),
            }
        }
        match (&plan.settings[..], &plan.skipped[..]) {
            ([], [only]) => Err(only.conflict.clone().into()),
            ([], _) => Err(SweepError::NoPlayableSetting),
            _ if plan
                .seed_count()
                .checked_mul(plan.settings.len() as u64)
                .is_none() =>
            {
                Err(SweepError::TooManyGames)
            }
            _ => Ok(plan),
        }
    }

    pub fn keys(&self) -> Vec<&'static str> {
        self.axes.iter().map(|axis| axis.tunable.key).collect()
    }

    pub fn seed_count(&self) -> u64 {
        self.seeds.end.saturating_sub(self.seeds.start)
    }

    pub fn games(&self) -> u64 {
        self.seed_count() * self.settings.len() as u64
    }

    /// The setting and the seed of a game, when they are numbered as a table's rows: setting by setting.
    #[cfg(any(feature = "cli", feature = "python", test))]
    pub fn game_of_row(&self, row: u64) -> (usize, u64) {
        (
            (row / self.seed_count()) as usize,
            self.seeds.start + row % self.seed_count(),
        )
    }

    fn params(&self, setting: &[Value]) -> Params {
        let mut params = Params::clone(&self.base.params);
        for (axis, value) in self.axes.iter().zip(setting) {
            axis.tunable
                .set(&mut params, value)
                .expect("an axis holds values in range");
        }
        params
    }

    /// The setup of one game, given its setting's index.
    pub fn setup(&self, setting: usize, seed: u64) -> Setup {
        Setup {
            params: Arc::new(self.params(&self.settings[setting])),
            seed,
            ..self.base.clone()
        }
    }
}
