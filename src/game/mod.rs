//! A world with its minds, and the history of a run.

mod history;
mod run;
mod summary;
mod track;
mod truth;

#[cfg(test)]
pub mod tests;

use std::sync::Arc;

pub use history::{History, Moment};
pub use run::{Gesture, Run};
pub use summary::Summary;
pub use truth::Veracity;

use crate::agent::{Decision, Mind, Now};
use crate::map::{Level, Unplayable};
use crate::params::{ParamError, Params};
use crate::sim::{Edit, Event, PlayerId, Prompt, Refusal, World};

/// Why a game could not start.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Params(#[from] ParamError),
    #[error("no game can be played: {0}")]
    Map(#[from] Unplayable),
}

/// All that decides a game, but for edits.
#[derive(Clone)]
pub struct Setup {
    pub level: Arc<Level>,
    pub params: Arc<Params>,
    pub seed: u64,
}

#[derive(Clone)]
pub struct Game {
    pub world: World,
    pub minds: Vec<Mind>,
    seed: u64,
    /// Made since the caller last emptied this.
    pub decisions: Vec<(PlayerId, Decision)>,
}

impl Game {
    pub fn new(setup: &Setup) -> Result<Self, SetupError> {
        setup.params.check()?;
        let world = World::new(setup.level.clone(), setup.params.clone(), setup.seed)?;
        let minds = world
            .board
            .everyone()
            .iter()
            .map(|player| Mind::new(setup.seed, &world.situation(player)))
            .collect();
        let mut game = Self { world, minds, seed: setup.seed, decisions: Vec::new() };
        game.think();
        Ok(game)
    }

    pub fn is_over(&self) -> bool {
        self.world.board.ended.is_some()
    }

    pub fn step(&mut self) {
        self.world.step();
        self.think();
    }

    pub fn edit(&mut self, edit: &Edit) -> Result<(), Refusal> {
        self.world.edit(edit)?;
        self.think();
        Ok(())
    }

    /// Plays to the end and keeps no history. `watch` gets each event on the tick that it happened.
    pub fn play_out(&mut self, mut watch: impl FnMut(&Self, &Event)) -> Summary {
        loop {
            self.world.events.iter().for_each(|event| watch(self, event));
            self.forget();
            if let Some(summary) = self.summary() {
                return summary;
            }
            self.step();
        }
    }

    /// Drops the events and decisions that are waiting to be read.
    fn forget(&mut self) {
        self.world.events.clear();
        self.decisions.clear();
    }

    /// Hands out observations and asks minds until nobody has anything to decide.
    fn think(&mut self) {
        loop {
            let world = &mut self.world;
            let now = Now {
                tick: world.tick,
                level: &world.level,
                rules: &world.rules,
                task_bar_works: world.comms_work(),
            };
            for (player, observation) in world.observations.drain(..) {
                self.minds[player.index()].observe(&now, &observation);
            }
            let Some((player, prompt)) = world.next_prompt() else { return };
            let legal =
                if matches!(prompt, Prompt::Choose(_)) { world.legal_goals(player) } else { Vec::new() };
            let (action, decision) =
                self.minds[player.index()].answer(prompt, &world.situation(player), &legal);
            self.decisions.extend(decision.map(|decision| (player, decision)));
            world.act(player, action);
        }
    }
}
