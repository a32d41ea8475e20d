//! A world with its minds, the history of a run, and the branches that edits make of it.

mod branches;
mod compare;
mod condition;
mod history;
mod outside_seats;
mod run;
mod summary;
mod tape;
mod track;
mod truth;

#[cfg(test)]
pub mod tests;

use std::sync::Arc;
use std::time::Duration;

pub use branches::{Bookmark, Branch, BranchId, Branches};
pub use compare::{Difference, Divergence};
pub use condition::{Condition, EventCategory};
pub use history::{History, Moment};
use outside_seats::OutsideMinds;
pub use outside_seats::{AgentFailure, Lineup, Seat};
pub use run::{Gesture, Run, Stall};
pub use summary::Summary;
pub use tape::{Props, Tape};
pub use truth::Truthfulness;

use crate::agent::{Agent, Answer, Decision, Mind, Now, Percept, Question, Reply, Suspicion};
use crate::map::{Level, Unplayable};
use crate::params::{ParamError, Params};
use crate::sim::{Edit, EditError, Event, Observation, PlayerId, PlayerSet, Prompt, World};

/// How long a caller with nothing else to do lets a mind think before it asks again.
pub const LEISURE: Duration = Duration::from_millis(100);

/// Why a game could not start.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Params(#[from] ParamError),
    #[error("no game can be played: {0}")]
    Map(#[from] Unplayable),
}

/// All that decides a game, but for edits and the answers of guests.
#[derive(Clone)]
pub struct Setup {
    pub level: Arc<Level>,
    pub params: Arc<Params>,
    pub seed: u64,
    pub lineup: Lineup,
}

impl Setup {
    /// With built-in agents in every seat.
    pub fn new(level: impl Into<Arc<Level>>, params: impl Into<Arc<Params>>, seed: u64) -> Self {
        Self { level: level.into(), params: params.into(), seed, lineup: Lineup::default() }
    }

    /// Plays to the end and keeps no history. `watch` gets each event on the tick that it happened.
    pub fn play(&self, mut watch: impl FnMut(&Game, &Event)) -> Result<Summary, PlayError> {
        let mut game = Game::new(self)?;
        let mut outside_seats = OutsideMinds::seat(&self.lineup, &game);
        loop {
            game.world.events.iter().for_each(|event| watch(&game, event));
            outside_seats.deliver(&mut game);
            game.forget();
            if let Some(summary) = game.summary() {
                return Ok(summary);
            }
            if game.awaited().is_none() {
                game.step();
            } else if let Some(answer) = outside_seats.ask(&game, LEISURE)? {
                game.answer(&answer);
            } else {
                std::thread::yield_now();
            }
        }
    }
}

/// Why a game did not reach its end.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Agent(#[from] AgentFailure),
}

#[derive(Clone)]
pub struct Game {
    pub world: World,
    /// One for each seat. It follows the game behind a guest too, so that it can take over at any tick.
    pub agents: Vec<Agent>,
    /// The seats whose answers come from outside the game.
    pub outside_seats: PlayerSet,
    /// What each guest last said that it suspects.
    voiced: Vec<Suspicion>,
    seed: u64,
    /// Made since the caller last emptied this.
    pub decisions: Vec<(PlayerId, Decision)>,
    /// What guests perceived since the caller last emptied this.
    mail: Vec<(PlayerId, Observation)>,
}

impl Game {
    pub fn new(setup: &Setup) -> Result<Self, SetupError> {
        Self::with_outside_seats(setup, |world| setup.lineup.seats(&world.game_state))
    }

    fn with_outside_seats(
        setup: &Setup,
        outside_seats: impl FnOnce(&World) -> PlayerSet,
    ) -> Result<Self, SetupError> {
        setup.params.check()?;
        let world = World::new(setup.level.clone(), setup.params.clone(), setup.seed)?;
        let agents =
            world.game_state.everyone().iter().map(|player| Agent::new(setup.seed, &world.situation(player)));
        let mut game = Self {
            agents: agents.collect(),
            outside_seats: outside_seats(&world),
            voiced: vec![Suspicion::default(); world.actors.len()],
            world,
            seed: setup.seed,
            decisions: Vec::new(),
            mail: Vec::new(),
        };
        game.think();
        Ok(game)
    }

    pub fn is_over(&self) -> bool {
        self.world.game_state.ended.is_some()
    }

    /// The guest who must answer before the next step.
    pub fn awaited(&self) -> Option<PlayerId> {
        self.world.prompt().map(|(player, _)| player)
    }

    /// Nobody may be awaited.
    pub fn step(&mut self) {
        self.world.step();
        self.think();
    }

    pub fn edit(&mut self, edit: &Edit) -> Result<(), EditError> {
        self.world.edit(edit)?;
        self.think();
        Ok(())
    }

    /// Carries out the awaited guest's answer, which must be a legal one.
    fn answer(&mut self, answer: &Answer) {
        if let Some((player, suspicion)) = self.awaited().zip(answer.suspicion.as_deref()) {
            self.voiced[player.index()] = *suspicion;
        }
        self.act(answer.clone());
        self.think();
    }

    /// Gives a guest's seat to its built-in agent.
    fn dismiss(&mut self, player: PlayerId) {
        self.outside_seats = self.outside_seats.without(player);
        self.think();
    }

    fn act(&mut self, answer: Answer) {
        let Some((player, prompt)) = self.world.next_prompt() else { return };
        if !answer.ranked.is_empty() {
            self.decisions
                .push((player, Decision { tick: self.world.tick, prompt, ranked: answer.ranked.into() }));
        }
        self.world.act(player, answer.action);
    }

    /// Drops all that is waiting to be read.
    fn forget(&mut self) {
        self.world.events.clear();
        self.decisions.clear();
        self.mail.clear();
    }

    /// Hands out observations and asks agents until nobody has anything to decide, or a guest has.
    fn think(&mut self) {
        loop {
            let mut observations = std::mem::take(&mut self.world.observations);
            let now = now(&self.world);
            for (player, observation) in observations.drain(..) {
                self.agents[player.index()].perceive(&Percept { now: &now, observation: &observation });
                if self.outside_seats.contains(player) {
                    self.mail.push((player, observation));
                }
            }
            self.world.observations = observations;
            let Some(player) = self.awaited().filter(|&player| !self.outside_seats.contains(player)) else {
                return;
            };
            let agent = &mut self.agents[player.index()];
            let Some(Reply::Ready(answer)) =
                put_question(&self.world, Duration::ZERO, |question| agent.answer(question))
            else {
                return;
            };
            self.act(answer);
        }
    }
}

fn now(world: &World) -> Now<'_> {
    Now { tick: world.tick, level: &world.level, rules: &world.rules, task_bar_works: world.comms_work() }
}

/// `None` if nobody has anything to decide.
fn put_question<T>(world: &World, patience: Duration, to: impl FnOnce(&Question) -> T) -> Option<T> {
    let (player, prompt) = world.prompt()?;
    let legal = if matches!(prompt, Prompt::Choose(_)) { world.legal_goals(player) } else { Vec::new() };
    Some(to(&Question { prompt, here: &world.situation(player), legal: &legal, patience }))
}
