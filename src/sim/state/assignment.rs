//! A task as one player was dealt it.

use std::sync::Arc;

use crate::map::ConsoleId;

/// One task on a player's list.
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub name: Arc<str>,
    pub visual: bool,
    pub stages: Arc<[AssignedStage]>,
    pub stages_done: usize,
}

/// One stage of a task: the console that was dealt for it, and how long it takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AssignedStage {
    pub console: ConsoleId,
    pub seconds: f64,
}

impl Assignment {
    pub fn next_stage(&self) -> Option<AssignedStage> {
        self.stages.get(self.stages_done).copied()
    }

    pub fn is_done(&self) -> bool {
        self.stages_done >= self.stages.len()
    }
}
