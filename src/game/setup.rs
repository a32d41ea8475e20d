//! What a game starts from.

use std::sync::Arc;

use super::Lineup;
use crate::map::{Level, Unplayable};
use crate::params::{ParamError, Params};

/// The starting point of a game: all that decides it, but for edits and the answers of outside
/// minds.
#[derive(Clone)]
pub struct Setup {
    pub level: Arc<Level>,
    pub params: Arc<Params>,
    pub seed: u64,
    pub lineup: Lineup,
}

/// Why a game could not start.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Params(#[from] ParamError),
    #[error("no game can be played: {0}")]
    Map(Unplayable),
}

// Not derived: the reason would then be the error's source too, and be printed twice.
impl From<Unplayable> for SetupError {
    fn from(reason: Unplayable) -> Self {
        Self::Map(reason)
    }
}

impl Setup {
    /// A setup with built-in agents in every seat.
    pub fn new(level: impl Into<Arc<Level>>, params: impl Into<Arc<Params>>, seed: u64) -> Self {
        Self {
            level: level.into(),
            params: params.into(),
            seed,
            lineup: Lineup::default(),
        }
    }
}
