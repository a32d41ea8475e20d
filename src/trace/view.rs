//! How the user wants a trace to be read, over what it says of itself.

use std::sync::Arc;

use super::Units;
use crate::map::Level;
use crate::params::Values;

/// The user's choices for reading a trace. Each that is left out goes by the trace.
#[derive(Clone, Default)]
pub struct View {
    /// Replaces the map of the `hello`, and any later one.
    pub level: Option<Arc<Level>>,
    pub units: Option<Units>,
    /// The two halves of the audit's slack.
    pub slack_time: Option<f64>,
    pub slack_distance: Option<f64>,
    /// Rules to audit by, in map units. They overrule the game's tunables.
    pub rules: Values,
}
