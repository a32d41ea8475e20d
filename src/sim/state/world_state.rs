//! All that a running game is made of, which the rules read and change.

use std::sync::Arc;

use super::actor::Actor;
use super::decontamination::DecontaminationZones;
use super::lines_of_sight::LinesOfSight;
use super::outbox::Outbox;
use super::prompts::Prompts;
use crate::map::Level;
use crate::params::{BarUpdates, Params};
use crate::sim::keyboard::seat::KeyboardSeat;
use crate::sim::{
    EventKind, GameState, Occasion, PlayerId, PlayerSet, Prompt, Reach, SabotageKind, Tick,
};

/// The state of a [`World`](crate::sim::World). Each rule is a function of it, and only the rules
/// ever get it mutably.
#[derive(Clone)]
pub struct WorldState {
    pub tick: Tick,
    pub level: Arc<Level>,
    pub rules: Arc<Params>,
    /// What changes only when something happens.
    pub game_state: GameState,
    /// By player: what changes from tick to tick.
    pub actors: Vec<Actor>,
    pub(in crate::sim) prompts: Prompts,
    pub(in crate::sim) outbox: Outbox,
    pub(in crate::sim) zones: DecontaminationZones,
    pub(in crate::sim) lines: LinesOfSight,
    pub(in crate::sim) keyboard: Option<KeyboardSeat>,
    /// The share of the tasks that was done when the last meeting began.
    pub(in crate::sim) task_bar_at_meeting: f64,
}

impl WorldState {
    /// Tick 0, with everyone at the button.
    pub(in crate::sim) fn new(
        level: Arc<Level>,
        rules: Arc<Params>,
        game_state: GameState,
    ) -> Self {
        Self {
            tick: Tick(0),
            actors: vec![Actor::new(level.play_area.hub); game_state.players.len()],
            prompts: Prompts::default(),
            outbox: Outbox::default(),
            zones: DecontaminationZones::of(&level),
            lines: LinesOfSight::default(),
            keyboard: None,
            task_bar_at_meeting: 0.0,
            level,
            rules,
            game_state,
        }
    }

    pub(in crate::sim) fn actor(&self, player: PlayerId) -> &Actor {
        &self.actors[player.index()]
    }

    pub(in crate::sim) fn actor_mut(&mut self, player: PlayerId) -> &mut Actor {
        &mut self.actors[player.index()]
    }

    /// The player who is played from the keyboard, if one is.
    pub fn keyboard_player(&self) -> Option<PlayerId> {
        self.keyboard.as_ref().map(KeyboardSeat::player)
    }

    /// The judge of what is within reach at this tick.
    pub(in crate::sim) fn reach(&self) -> Reach<'_> {
        Reach {
            tick: self.tick,
            level: &self.level,
            rules: &self.rules,
            game_state: &self.game_state,
        }
    }

    /// The share of the tasks that players are shown as done, if they are shown any.
    pub fn shown_task_bar(&self) -> Option<f64> {
        match self.rules.tasks.bar_updates {
            _ if !self.comms_work() => None,
            BarUpdates::Always => Some(self.game_state.task_share()),
            BarUpdates::Meetings => Some(self.task_bar_at_meeting),
            BarUpdates::Never => None,
        }
    }

    /// Whether players see the task bar move as a task is finished.
    pub fn is_task_bar_live(&self) -> bool {
        self.comms_work() && self.rules.tasks.bar_updates == BarUpdates::Always
    }

    /// Whether communications are not sabotaged.
    pub fn comms_work(&self) -> bool {
        !self.game_state.is_sabotaged(SabotageKind::Comms)
    }

    /// Records that something happened at this tick.
    pub(in crate::sim) fn emit(&mut self, kind: EventKind) {
        self.outbox.emit(self.tick, kind);
    }

    /// Queues a question for a player's mind. A person at the keyboard is asked nothing.
    pub(in crate::sim) fn ask(&mut self, player: PlayerId, prompt: Prompt) {
        if self.keyboard_player() != Some(player) {
            self.prompts.push(player, prompt);
        }
    }

    /// Asks a player for a goal, unless it is in no position to change the one that it has.
    pub(in crate::sim) fn prompt_for_goal(&mut self, player: PlayerId, occasion: Occasion) {
        if self.game_state.meeting.is_none() && self.actor(player).is_free_to_choose(self.tick) {
            self.ask(player, Prompt::Choose(occasion));
        }
    }

    /// Asks each of `players` for a goal.
    pub(in crate::sim) fn prompt_all(&mut self, players: PlayerSet, occasion: Occasion) {
        for player in players.iter() {
            self.prompt_for_goal(player, occasion);
        }
    }

    /// Ends a player's goal, reached or not, and asks for the next.
    pub(in crate::sim) fn finish_goal(&mut self, player: PlayerId) {
        self.actor_mut(player).stop();
        self.prompt_for_goal(player, Occasion::GoalEnded);
    }
}
