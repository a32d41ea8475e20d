//! Changes made to a running game from outside it.

use std::sync::Arc;

use crate::geom::Point;
use crate::map::{AreaId, Level};
use crate::params::{Class, Params};
use crate::sim::{
    Activity, EventKind, Goal, IllegalAnswer, KeyboardInput, Observation, Occasion, PlayerId,
    SabotageKind, World,
};

/// The rules by which agents work out who could have been where. A change to one voids that reasoning.
const TIMING_RULES: [&str; 6] = [
    "game.walk_speed",
    "kill.range",
    "kill.cooldown",
    "tasks.duration_factor",
    "ship.vent_time",
    "agents.glance_interval",
];

#[derive(Clone)]
pub enum Edit {
    /// Only the rules in them are read.
    Rules(Arc<Params>),
    Level(Arc<Level>),
    Intervene(Intervention),
    Keyboard(KeyboardInput),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intervention {
    Move(PlayerId, Point),
    Kill(PlayerId),
    Sabotage(SabotageKind),
    Repair,
    Lock(AreaId),
    CallMeeting(PlayerId),
    Order(PlayerId, Goal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error("the game is over; go back to an earlier tick")]
    GameOver,
    #[error("that has to wait until the meeting is over")]
    InMeeting,
    #[error("{0} is dead")]
    Dead(PlayerId),
    #[error("{0} cannot do that now")]
    Illegal(PlayerId),
    #[error("there is no such player in this game")]
    NoSuchPlayer,
    #[error("the map lacks the equipment for that")]
    NoEquipment,
    #[error("a sabotage is already running")]
    AlreadySabotaged,
    #[error("nothing is sabotaged")]
    NothingToRepair,
    #[error("no player is played from the keyboard")]
    NoKeyboardSeat,
    #[error(transparent)]
    BadStatement(IllegalAnswer),
    #[error("today's rules do not reproduce this recording from tick {} on, so it can be changed only before that", .0.0)]
    Outdated(crate::sim::Tick),
    #[error(transparent)]
    Unplayable(#[from] crate::map::Unplayable),
}

impl World {
    /// Applies an edit to the present tick. A refused one changes nothing.
    pub fn edit(&mut self, edit: &Edit) -> Result<(), EditError> {
        match edit {
            Edit::Rules(rules) => {
                let has_sight_changed = self.change_rules(rules);
                if !has_sight_changed {
                    return Ok(());
                }
            }
            Edit::Level(level) if level.map == self.level.map => {
                self.level = level.clone();
                return Ok(());
            }
            Edit::Level(level) => {
                level.play_area.check_playable()?;
                self.announce("the map changed".to_owned());
                self.change_level(level.clone());
            }
            Edit::Intervene(intervention) => {
                self.check_intervention(*intervention)?;
                self.intervene(*intervention);
            }
            // It is play like any other, so nobody glances out of turn or doubts what they saw.
            Edit::Keyboard(input) => return self.take_keyboard_input(input),
        }
        if self.game_state.meeting.is_none() && self.game_state.ended.is_none() {
            self.glance();
        }
        Ok(())
    }

    /// Says whether sight has changed. A rule reaches nobody before it matters, so that two runs part only for a cause.
    fn change_rules(&mut self, rules: &Arc<Params>) -> bool {
        let old = std::mem::replace(&mut self.rules, rules.clone());
        let changed: Vec<_> = rules
            .differences(&old)
            .filter(|tunable| tunable.class == Class::Rule)
            .collect();
        if !changed.is_empty() {
            let what: Vec<String> = changed
                .iter()
                .map(|tunable| format!("{} = {}", tunable.key, tunable.get(rules)))
                .collect();
            self.emit(EventKind::Edit {
                what: what.join(", "),
            });
        }
        if changed
            .iter()
            .any(|tunable| TIMING_RULES.contains(&tunable.key))
        {
            self.tell(self.game_state.everyone(), &Observation::Disturbed);
        }
        changed
            .iter()
            .any(|tunable| tunable.key.starts_with("vision."))
    }

    fn announce(&mut self, what: String) {
        self.emit(EventKind::Edit { what });
        self.tell(self.game_state.everyone(), &Observation::Disturbed);
    }

    fn check_intervention(&self, intervention: Intervention) -> Result<(), EditError> {
        use Intervention::{CallMeeting, Kill, Lock, Move, Order, Repair, Sabotage};
        let game_state = &self.game_state;
        if game_state.ended.is_some() {
            return Err(EditError::GameOver);
        }
        if game_state.meeting.is_some() {
            return Err(EditError::InMeeting);
        }
        match intervention {
            Move(player, _) | Kill(player) | CallMeeting(player) | Order(player, _)
                if !game_state.everyone().contains(player) =>
            {
                Err(EditError::NoSuchPlayer)
            }
            Kill(player) | CallMeeting(player) if !game_state.is_alive(player) => {
                Err(EditError::Dead(player))
            }
            Sabotage(_) if game_state.sabotage.is_some() => Err(EditError::AlreadySabotaged),
            Sabotage(kind) if kind.panels(&self.level).is_empty() => Err(EditError::NoEquipment),
            Repair if game_state.sabotage.is_none() => Err(EditError::NothingToRepair),
            Lock(room) if self.level.play_area.doors_of(room).is_none() => {
                Err(EditError::NoEquipment)
            }
            Order(player, goal) if !self.orders(player).contains(&goal) => {
                Err(EditError::Illegal(player))
            }
            _ => Ok(()),
        }
    }

    /// The goals that a player can be ordered to take up: the legal ones, and reporting a body
    /// that is in view but was not yet there at their last glance.
    pub fn orders(&self, player: PlayerId) -> Vec<Goal> {
        let actor = &self.actors[player.index()];
        if actor.status.activity.is_moving_in_vent(self.tick) {
            return Vec::new();
        }
        let mut goals = self.legal_goals(player);
        if self.game_state.is_alive(player) && !actor.status.activity.is_hidden() {
            let unknown = self
                .game_state
                .bodies
                .iter()
                .filter(|body| !actor.known_bodies.contains(body.victim));
            goals.extend(
                unknown
                    .filter(|body| self.in_sight(player, body.at))
                    .map(|body| Goal::Report(body.victim)),
            );
        }
        goals
    }

    fn intervene(&mut self, intervention: Intervention) {
        match intervention {
            Intervention::Move(player, to) => {
                self.announce(format!(
                    "{player} is moved to {}",
                    self.level.place_name(to)
                ));
                self.expel_from_vent(player, &self.level.map.clone());
                let to = if self.game_state.is_alive(player) {
                    self.level.settle(to, &self.game_state.closed)
                } else {
                    to
                };
                let actor = self.actor(player);
                actor.at = to;
                actor.status.activity = Activity::Idle;
                actor.status.decontaminating = None;
                actor.stop();
                self.prompt_for_goal(player, Occasion::Edited);
            }
            Intervention::Kill(player) => {
                self.announce(format!("{player} is struck down"));
                self.kill(None, player);
            }
            Intervention::Sabotage(kind) => {
                self.announce(format!("a sabotage of the {} is started", kind.name()));
                self.start_sabotage(None, kind);
            }
            Intervention::Repair => {
                self.announce("the sabotage is fixed".to_owned());
                self.end_sabotage(None);
            }
            Intervention::Lock(room) => {
                self.announce(format!("{} is locked", self.level.area_name(room)));
                self.lock(None, room);
            }
            Intervention::CallMeeting(player) => {
                self.announce(format!("a meeting is called for {player}"));
                self.begin_meeting(player, None);
            }
            Intervention::Order(player, goal) => {
                let what = goal.describe(&self.level, &self.game_state.player(player).tasks);
                self.announce(format!("{player} is ordered: {what}"));
                self.actor(player).under_orders = false;
                self.adopt(player, goal);
                if !goal.is_instant() {
                    self.actor(player).under_orders = true;
                    self.withdraw_prompt(player);
                }
            }
        }
    }
}
