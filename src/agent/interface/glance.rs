//! Every look around, as outside agents get it. The names of these fields are public.

use serde::Serialize;

use crate::agent::Behavior;
use crate::geom::Point;
use crate::sim::{PlayerId, Tick};

/// One look around, whether or not it showed anything new. Alibis are made of these.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Glance {
    /// When it was.
    pub tick: Tick,
    /// Where the player stood, to a hundredth of a unit.
    pub at: Point,
    /// How far it could see.
    pub radius: f64,
    /// Whom it saw.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub saw: Vec<Glimpse>,
}

/// A player who was in view at a [`Glance`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Glimpse {
    /// Who it was.
    pub player: PlayerId,
    /// Where, to a hundredth of a unit.
    pub at: Point,
    /// What it was doing.
    pub doing: Behavior,
    /// The id of the console that it was using.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub console: Option<String>,
}
