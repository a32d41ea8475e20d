//! The whole state of a running game, and its step.

use std::sync::Arc;

use super::keyboard::input::KeyboardSeat;
use super::rules::deal::deal;
use super::rules::decontamination::ZoneExtent;
use super::state::actor::Actor;
use super::{
    Action, Cause, Event, EventKind, GameState, Observation, Occasion, PlayerId, PlayerSet, Prompt,
    Reach, SabotageKind, Tick,
};
use crate::map::{Level, Unplayable};
use crate::params::{BarUpdates, Params};

/// A game without its minds.
#[derive(Clone)]
pub struct World {
    pub tick: Tick,
    pub level: Arc<Level>,
    pub rules: Arc<Params>,
    pub game_state: GameState,
    pub actors: Vec<Actor>,
    /// What happened since the caller last emptied this.
    pub events: Vec<Event>,
    /// Who perceived what since the caller last emptied this.
    pub observations: Vec<(PlayerId, Observation)>,
    /// Those with a [`Prompt`] waiting.
    pub(super) prompted: PlayerSet,
    /// By decontamination zone.
    pub(super) zones: Arc<[ZoneExtent]>,
    /// The share of the tasks that was done when the last meeting began.
    pub(super) task_bar_at_meeting: f64,
    pub(super) keyboard: Option<KeyboardSeat>,
}

impl World {
    /// `rules` must have passed [`Params::check`].
    pub fn new(level: Arc<Level>, rules: Arc<Params>, seed: u64) -> Result<Self, Unplayable> {
        level.play_area.check_playable()?;
        let game_state = GameState {
            players: deal(&level, &rules, seed),
            sabotage_ready: Tick(0).after(rules.sabotage.first_cooldown),
            ..GameState::default()
        };
        let mut world = Self {
            tick: Tick(0),
            actors: vec![Actor::new(level.play_area.hub); game_state.players.len()],
            events: Vec::new(),
            observations: Vec::new(),
            prompted: PlayerSet::NONE,
            zones: ZoneExtent::all(&level),
            task_bar_at_meeting: 0.0,
            keyboard: None,
            level,
            rules,
            game_state,
        };
        world.emit(EventKind::Start {
            impostors: world.game_state.impostors(),
        });
        world.gather();
        world.begin_round();
        Ok(world)
    }

    /// Advances one tick, unless the game is over.
    pub fn step(&mut self) {
        if self.game_state.ended.is_some() {
            return;
        }
        self.tick = self.tick.plus(1);
        self.carry_out_pending_inputs();
        if self.game_state.meeting.is_some() {
            self.step_meeting();
        } else if self.game_state.ended.is_none() {
            self.step_play();
        }
        if self.tick.seconds() >= self.rules.game.time_limit {
            // An ejection that is still being shown may have decided the game.
            self.end_if_won();
            self.end(Cause::Timeout);
        }
    }

    fn step_play(&mut self) {
        self.step_doors();
        for player in self.game_state.everyone().iter() {
            self.pursue(player);
            if self.game_state.meeting.is_some() || self.game_state.ended.is_some() {
                return;
            }
        }
        self.step_sabotage();
        if self
            .tick
            .0
            .is_multiple_of(self.rules.agents.glance_interval)
        {
            self.glance();
        }
    }

    /// The next player whose mind must be asked before the next step.
    pub fn prompt(&self) -> Option<(PlayerId, Prompt)> {
        let player = self
            .prompted
            .iter()
            .next()
            .filter(|_| self.game_state.ended.is_none())?;
        Some((player, self.actors[player.index()].prompt?))
    }

    /// Takes that prompt, to be answered with [`Self::act`].
    pub fn next_prompt(&mut self) -> Option<(PlayerId, Prompt)> {
        let (player, prompt) = self.prompt()?;
        self.withdraw_prompt(player);
        Some((player, prompt))
    }

    /// Carries out a mind's answer. A goal must be one of its situation's legal goals.
    pub fn act(&mut self, player: PlayerId, action: Action) {
        match action {
            Action::Pursue(goal) => {
                self.adopt(player, goal);
                if goal.is_instant() {
                    self.prompt_for_goal(player, Occasion::Sabotaged);
                }
            }
            Action::Say { claims, speech } => self.say(player, claims, speech),
            Action::Vote(ballot) => self.vote(player, ballot),
        }
    }

    pub(super) fn actor(&mut self, player: PlayerId) -> &mut Actor {
        &mut self.actors[player.index()]
    }

    pub(super) fn reach(&self) -> Reach<'_> {
        Reach {
            tick: self.tick,
            level: &self.level,
            rules: &self.rules,
            game_state: &self.game_state,
        }
    }

    pub(super) fn emit(&mut self, kind: EventKind) {
        self.events.push(Event {
            tick: self.tick,
            kind,
        });
    }

    pub(super) fn tell(&mut self, audience: PlayerSet, observation: &Observation) {
        self.observations
            .extend(audience.iter().map(|player| (player, observation.clone())));
    }

    pub(super) fn ask(&mut self, player: PlayerId, prompt: Prompt) {
        if self.keyboard_player() == Some(player) {
            return;
        }
        self.actor(player).prompt.get_or_insert(prompt);
        self.prompted = self.prompted.with(player);
    }

    pub(super) fn withdraw_prompt(&mut self, player: PlayerId) {
        self.actor(player).prompt = None;
        self.prompted = self.prompted.without(player);
    }

    /// Lets a player think again, unless it is in no position to change its goal.
    pub(super) fn prompt_for_goal(&mut self, player: PlayerId, occasion: Occasion) {
        let actor = &self.actors[player.index()];
        let is_busy = actor.under_orders || actor.status.activity.is_moving_in_vent(self.tick);
        if self.game_state.meeting.is_none() && !is_busy {
            self.ask(player, Prompt::Choose(occasion));
        }
    }

    pub(super) fn prompt_all(&mut self, players: PlayerSet, occasion: Occasion) {
        for player in players.iter() {
            self.prompt_for_goal(player, occasion);
        }
    }

    /// Puts everyone around the button with nothing to do.
    pub(super) fn gather(&mut self) {
        let level = self.level.clone();
        let living = self.game_state.living();
        let dead = self.game_state.everyone() - living;
        for player in self.game_state.everyone().iter() {
            let seats = self.actors.len();
            let mut actor = Actor::new(level.seat(player.index(), seats));
            actor.face(level.play_area.hub);
            actor.known_dead = dead;
            *self.actor(player) = actor;
        }
        self.prompted = PlayerSet::NONE;
    }

    pub(super) fn begin_round(&mut self) {
        self.game_state.button_ready = self.tick.after(self.rules.meeting.button_cooldown);
        let living = self.game_state.living();
        self.tell(living, &Observation::RoundBegan { living });
        self.prompt_all(self.game_state.everyone(), Occasion::RoundStart);
        self.glance();
    }

    /// Ends the game if one side has won on numbers or tasks.
    pub(super) fn end_if_won(&mut self) {
        let living = self.game_state.living();
        let impostors = (living & self.game_state.impostors()).len();
        let (done, total) = self.game_state.task_bar();
        if impostors == 0 {
            self.end(Cause::Ejection);
        } else if impostors * 2 >= living.len() {
            self.end(Cause::Parity);
        } else if done == total && total > 0 {
            self.end(Cause::Tasks);
        }
    }

    pub(super) fn end(&mut self, cause: Cause) {
        if self.game_state.ended.is_none() {
            self.game_state.ended = Some(cause);
            self.emit(EventKind::End {
                winner: cause.winner(),
                cause,
            });
            self.tell(
                self.game_state.everyone(),
                &Observation::GameOver {
                    cause,
                    impostors: self.game_state.impostors(),
                },
            );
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

    pub fn comms_work(&self) -> bool {
        !self.game_state.is_sabotaged(SabotageKind::Comms)
    }
}
