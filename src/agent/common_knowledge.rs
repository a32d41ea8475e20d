use crate::map::Level;
use crate::params::Params;
use crate::sim::{Situation, Tick, World};

/// What every player knows at one moment.
pub struct CommonKnowledge<'a> {
    pub tick: Tick,
    pub level: &'a Level,
    pub rules: &'a Params,
    pub task_bar_works: bool,
}

impl<'a> CommonKnowledge<'a> {
    pub fn of(world: &'a World) -> Self {
        Self {
            tick: world.tick,
            level: &world.level,
            rules: &world.rules,
            task_bar_works: world.comms_work(),
        }
    }

    pub(super) fn within(here: &Situation<'a>) -> Self {
        Self {
            tick: here.tick,
            level: here.level,
            rules: here.rules,
            task_bar_works: here.task_bar.is_some(),
        }
    }
}
