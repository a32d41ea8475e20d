//! Why a sweep cannot be played.

use crate::game::SetupError;
use crate::params::ParamError;

/// Why a sweep's axes or its plan are refused.
#[derive(Debug, thiserror::Error)]
pub enum SweepError {
    #[error("write KEY=A,B,C or KEY=FROM..TO:STEP")]
    NoValues,
    #[error("a range needs a step: FROM..TO:STEP")]
    NoStep,
    #[error("`{0}` is not a number")]
    NotANumber(String),
    #[error("a range runs upward: FROM is at most TO, and STEP is above 0")]
    DownwardRange,
    #[error("{0} is varied twice")]
    VariedTwice(&'static str),
    #[error("the sweep is past the limit of 100,000 settings")]
    TooManySettings,
    #[error("the sweep has more games than can be counted")]
    TooManyGames,
    #[error("every setting has values that conflict")]
    NoPlayableSetting,
    #[error(transparent)]
    Params(#[from] ParamError),
    #[error(transparent)]
    Setup(#[from] SetupError),
}
