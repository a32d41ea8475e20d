//! The world as its caller sees it, and the order in which the rules act in a tick.

use std::ops::Deref;
use std::sync::Arc;

use crate::map::{Level, Unplayable};
use crate::params::Params;
use crate::sim::edits::apply::apply_edit;
use crate::sim::goals::legal::{legal_goals, orderable_goals};
use crate::sim::goals::pursue::{adopt_goal, pursue_goal};
use crate::sim::hash::fingerprint;
#[cfg(feature = "paint")]
use crate::sim::keyboard::actions::awaits_keyboard;
use crate::sim::keyboard::actions::carry_out_pending_inputs;
use crate::sim::messages::situation::situation;
use crate::sim::rules::deal::deal;
use crate::sim::rules::doors::step_doors;
use crate::sim::rules::meeting::{cast_vote, make_statement, step_meeting};
use crate::sim::rules::perceive::glance;
use crate::sim::rules::round::{begin_round, gather_at_button};
use crate::sim::rules::sabotage::step_sabotage;
use crate::sim::rules::victory::{end_game, end_if_won};
use crate::sim::state::world_state::WorldState;
use crate::sim::{
    Action, Cause, Edit, EditError, Event, EventKind, GameState, Goal, Observation, Occasion,
    PlayerId, Prompt, Situation, Tick,
};

/// A game without its minds.
///
/// It dereferences to its [`WorldState`], so all of it can be read. It never does so mutably: it
/// changes only by [`step`](Self::step), [`act`](Self::act) and [`edit`](Self::edit), and as its
/// prompts, events and observations are taken.
#[derive(Clone)]
pub struct World(pub(super) WorldState);

impl Deref for World {
    type Target = WorldState;

    fn deref(&self) -> &WorldState {
        &self.0
    }
}

impl World {
    /// Deals a game from the `seed` and begins its first round. `rules` must have passed [`Params::check`].
    pub fn new(level: Arc<Level>, rules: Arc<Params>, seed: u64) -> Result<Self, Unplayable> {
        level.play_area.check_playable()?;
        let game_state = GameState {
            players: deal(&level, &rules, seed),
            sabotage_ready: Tick(0).after(rules.sabotage.first_cooldown),
            ..GameState::default()
        };
        let mut world = WorldState::new(level, rules, game_state);
        world.emit(EventKind::Start {
            impostors: world.game_state.impostors(),
        });
        gather_at_button(&mut world);
        begin_round(&mut world);
        Ok(Self(world))
    }

    /// Advances one tick, unless the game is over.
    pub fn step(&mut self) {
        let world = &mut self.0;
        if world.game_state.ended.is_some() {
            return;
        }
        world.tick = world.tick.plus(1);
        carry_out_pending_inputs(world);
        if world.game_state.meeting.is_some() {
            step_meeting(world);
        } else if world.game_state.ended.is_none() {
            step_play(world);
        }
        if world.tick.seconds() >= world.rules.game.time_limit {
            // An ejection that is still being shown may have decided the game.
            end_if_won(world);
            end_game(world, Cause::Timeout);
        }
    }

    /// The next player whose mind must be asked before the next step.
    pub fn prompt(&self) -> Option<(PlayerId, Prompt)> {
        self.prompts
            .first()
            .filter(|_| self.game_state.ended.is_none())
    }

    /// Takes that prompt, to be answered with [`Self::act`].
    pub fn next_prompt(&mut self) -> Option<(PlayerId, Prompt)> {
        let (player, prompt) = self.prompt()?;
        self.0.prompts.withdraw(player);
        Some((player, prompt))
    }

    /// Carries out a mind's answer. A goal must be one of its situation's legal goals.
    pub fn act(&mut self, player: PlayerId, action: Action) {
        let world = &mut self.0;
        match action {
            Action::Pursue(goal) => {
                adopt_goal(world, player, goal);
                if goal.is_instant() {
                    world.prompt_for_goal(player, Occasion::Sabotaged);
                }
            }
            Action::Say { claims, speech } => make_statement(world, player, claims, speech),
            Action::Vote(ballot) => cast_vote(world, player, ballot),
        }
    }

    /// Applies an edit to the present tick. A refused one changes nothing.
    pub fn edit(&mut self, edit: &Edit) -> Result<(), EditError> {
        apply_edit(&mut self.0, edit)
    }

    /// What has happened since the events were last drained or cleared.
    pub fn events(&self) -> &[Event] {
        self.outbox.events()
    }

    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.0.outbox.drain_events()
    }

    pub fn clear_events(&mut self) {
        self.0.outbox.clear_events();
    }

    /// Who has perceived what since the observations were last cleared.
    pub fn observations(&self) -> &[(PlayerId, Observation)] {
        self.outbox.observations()
    }

    pub fn clear_observations(&mut self) {
        self.0.outbox.clear_observations();
    }

    /// All that a player knows now.
    pub fn situation(&self, player: PlayerId) -> Situation<'_> {
        situation(self, player)
    }

    /// The goals that a player's mind may choose now.
    pub fn legal_goals(&self, player: PlayerId) -> Vec<Goal> {
        legal_goals(self, player)
    }

    /// The goals that an edit may order a player to take up now.
    pub fn orders(&self, player: PlayerId) -> Vec<Goal> {
        orderable_goals(self, player)
    }

    /// Whether the next step should wait for the person at the keyboard to speak or to vote.
    #[cfg(feature = "paint")]
    pub fn awaits_keyboard(&self) -> bool {
        awaits_keyboard(self)
    }

    /// A fingerprint of the state, the same on every platform.
    pub fn hash(&self) -> u64 {
        fingerprint(self)
    }
}

/// One tick outside a meeting. Players move in order of seat, and a report or a win cuts the tick short.
fn step_play(world: &mut WorldState) {
    step_doors(world);
    for player in world.game_state.everyone().iter() {
        pursue_goal(world, player);
        if world.game_state.meeting.is_some() || world.game_state.ended.is_some() {
            return;
        }
    }
    step_sabotage(world);
    if world
        .tick
        .0
        .is_multiple_of(world.rules.agents.glance_interval)
    {
        glance(world);
    }
}
