//! What every player knows: the time, the map, the rules and the alarm.

use crate::map::Level;
use crate::params::Params;
use crate::sim::{Situation, Tick, World};

/// What every player knows at one moment.
pub struct CommonKnowledge<'a> {
    pub tick: Tick,
    pub level: &'a Level,
    pub rules: &'a Params,
    /// Players see the task bar move as a task is finished.
    pub is_task_bar_live: bool,
    pub is_sabotaged: bool,
}

impl<'a> CommonKnowledge<'a> {
    /// What every player knows of the world at its present tick.
    pub fn of(world: &'a World) -> Self {
        Self {
            tick: world.tick,
            level: &world.level,
            rules: &world.rules,
            is_task_bar_live: world.is_task_bar_live(),
            is_sabotaged: world.game_state.sabotage.is_some(),
        }
    }

    /// The part of one player's situation that all the others know too.
    pub(super) fn within(here: &Situation<'a>) -> Self {
        Self {
            tick: here.tick,
            level: here.level,
            rules: here.rules,
            is_task_bar_live: here.is_task_bar_live,
            is_sabotaged: here.sabotage.is_some(),
        }
    }
}
