use std::sync::Arc;

use super::actor::Actor;
use super::deal::deal;
use super::{
    Action, Activity, Board, Cause, Cue, Event, EventKind, Observation, PlayerId, PlayerSet, Prompt,
    SabotageKind, Tick,
};
use crate::map::{Level, Unplayable};
use crate::params::Params;

/// A game without its minds.
#[derive(Clone)]
pub struct World {
    pub tick: Tick,
    pub level: Arc<Level>,
    pub rules: Arc<Params>,
    pub board: Board,
    pub actors: Vec<Actor>,
    /// What happened since the caller last emptied this.
    pub events: Vec<Event>,
    /// Who perceived what since the caller last emptied this.
    pub observations: Vec<(PlayerId, Observation)>,
    /// Those with a [`Prompt`] waiting.
    pub(super) prompted: PlayerSet,
    /// The box and the longer side of each decontamination zone.
    pub(super) zones: Arc<[(crate::geom::Bounds, f64)]>,
}

impl World {
    /// `rules` must have passed [`Params::check`].
    pub fn new(level: Arc<Level>, rules: Arc<Params>, seed: u64) -> Result<Self, Unplayable> {
        level.venue.can_host()?;
        let board = Board {
            players: deal(&level, &rules, seed),
            sabotage_ready: Tick(0).after(rules.sabotage.first_cooldown),
            ..Board::default()
        };
        let mut world = Self {
            tick: Tick(0),
            actors: vec![Actor::new(level.venue.hub); board.players.len()],
            events: Vec::new(),
            observations: Vec::new(),
            prompted: PlayerSet::NONE,
            zones: super::walk::zones(&level),
            level,
            rules,
            board,
        };
        world.emit(EventKind::Start { impostors: world.board.impostors() });
        world.gather();
        world.begin_round();
        Ok(world)
    }

    /// Advances one tick, unless the game is over.
    pub fn step(&mut self) {
        if self.board.ended.is_some() {
            return;
        }
        self.tick = self.tick.plus(1);
        if self.board.meeting.is_some() {
            self.step_meeting();
        } else {
            self.step_play();
        }
        if self.tick.seconds() >= self.rules.game.time_limit {
            // An ejection that is still being shown may have decided the game.
            self.judge();
            self.end(Cause::Timeout);
        }
    }

    fn step_play(&mut self) {
        self.step_doors();
        for player in self.board.everyone().iter() {
            self.pursue(player);
            if self.board.meeting.is_some() || self.board.ended.is_some() {
                return;
            }
        }
        self.step_sabotage();
        if self.tick.0.is_multiple_of(self.rules.agents.glance_interval) {
            self.glance();
        }
    }

    /// The next player whose mind must be asked before the next step.
    pub fn prompt(&self) -> Option<(PlayerId, Prompt)> {
        let player = self.prompted.iter().next().filter(|_| self.board.ended.is_none())?;
        Some((player, self.actors[player.index()].prompt?))
    }

    /// Takes that prompt, to be answered with [`Self::act`].
    pub fn next_prompt(&mut self) -> Option<(PlayerId, Prompt)> {
        let (player, prompt) = self.prompt()?;
        (self.prompted, self.actors[player.index()].prompt) = (self.prompted.without(player), None);
        Some((player, prompt))
    }

    /// Carries out a mind's answer. A goal must be one of its situation's legal goals.
    pub fn act(&mut self, player: PlayerId, action: Action) {
        match action {
            Action::Pursue(goal) => {
                self.adopt(player, goal);
                if goal.is_instant() {
                    self.cue(player, Cue::Sabotaged);
                }
            }
            Action::Say { claims, speech } => self.say(player, claims, speech),
            Action::Vote(ballot) => self.vote(player, ballot),
        }
    }

    pub(super) fn actor(&mut self, player: PlayerId) -> &mut Actor {
        &mut self.actors[player.index()]
    }

    pub(super) fn emit(&mut self, kind: EventKind) {
        self.events.push(Event { tick: self.tick, kind });
    }

    pub(super) fn tell(&mut self, audience: PlayerSet, observation: &Observation) {
        self.observations.extend(audience.iter().map(|player| (player, observation.clone())));
    }

    pub(super) fn ask(&mut self, player: PlayerId, prompt: Prompt) {
        self.actor(player).prompt.get_or_insert(prompt);
        self.prompted = self.prompted.with(player);
    }

    /// Lets a player think again, unless it is in no position to change its goal.
    pub(super) fn cue(&mut self, player: PlayerId, cue: Cue) {
        let actor = &self.actors[player.index()];
        let climbing = matches!(actor.stance.activity, Activity::Venting { until, .. } if until > self.tick);
        if self.board.meeting.is_none() && !actor.under_orders && !climbing {
            self.ask(player, Prompt::Choose(cue));
        }
    }

    pub(super) fn cue_all(&mut self, players: PlayerSet, cue: Cue) {
        players.iter().for_each(|player| self.cue(player, cue));
    }

    /// Puts everyone around the button with nothing to do.
    pub(super) fn gather(&mut self) {
        let (level, living) = (self.level.clone(), self.board.living());
        let dead = self.board.everyone() - living;
        for player in self.board.everyone().iter() {
            let mut actor = Actor::new(level.venue.seat(&level.router, player.index(), self.actors.len()));
            actor.face(level.venue.hub);
            actor.known_dead = dead;
            *self.actor(player) = actor;
        }
        self.prompted = PlayerSet::NONE;
    }

    pub(super) fn begin_round(&mut self) {
        self.board.button_ready = self.tick.after(self.rules.meeting.button_cooldown);
        let living = self.board.living();
        self.tell(living, &Observation::RoundBegan { living });
        self.cue_all(self.board.everyone(), Cue::RoundStart);
        self.glance();
    }

    /// Ends the game if one side has won on numbers or tasks.
    pub(super) fn judge(&mut self) {
        let living = self.board.living();
        let impostors = (living & self.board.impostors()).len();
        let (done, total) = self.board.task_bar();
        if impostors == 0 {
            self.end(Cause::Ejection);
        } else if impostors * 2 >= living.len() {
            self.end(Cause::Parity);
        } else if done == total && total > 0 {
            self.end(Cause::Tasks);
        }
    }

    pub(super) fn end(&mut self, cause: Cause) {
        if self.board.ended.is_none() {
            self.board.ended = Some(cause);
            self.emit(EventKind::End { winner: cause.winner(), cause });
            self.tell(
                self.board.everyone(),
                &Observation::GameOver { cause, impostors: self.board.impostors() },
            );
        }
    }

    pub fn comms_work(&self) -> bool {
        !self.board.is_sabotaged(SabotageKind::Comms)
    }
}
