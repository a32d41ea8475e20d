use std::sync::Arc;

use crate::map::ConsoleId;

/// One task on a player's list.
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub name: Arc<str>,
    pub visual: bool,
    /// Each stage's console and seconds.
    pub stages: Arc<[(ConsoleId, f64)]>,
    pub stages_done: usize,
}

impl Assignment {
    pub fn next_stage(&self) -> Option<(ConsoleId, f64)> {
        self.stages.get(self.stages_done).copied()
    }

    pub fn is_done(&self) -> bool {
        self.stages_done >= self.stages.len()
    }
}
