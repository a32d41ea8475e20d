//! The seat of a person at the keyboard. Its player is steered, and its mind is asked nothing.

use super::input::KeyboardSeat;
use crate::geom::Point;
use crate::sim::{
    Activity, Controls, EditError, EventKind, Goal, Heading, KeyboardInput, Occasion, PlayerId,
    Tick, WorkKind, World,
};

impl World {
    pub fn keyboard_player(&self) -> Option<PlayerId> {
        self.keyboard.as_ref().map(|seat| seat.player)
    }

    /// Whether the next step would use up the person's turn to speak, or let the vote go on without them.
    pub fn awaits_keyboard(&self) -> bool {
        let (Some(seat), Some(meeting)) = (&self.keyboard, &self.game_state.meeting) else {
            return false;
        };
        let next = self.tick.plus(1);
        let is_due = match meeting.turns.last() {
            Some(turn) => turn.speaker == seat.player && turn.tick <= next,
            None => meeting.voting_from <= next && self.may_vote(seat.player),
        };
        is_due && seat.pending.is_empty() && self.game_state.ended.is_none()
    }

    /// The claims and the ballot in it must be ones that the player may make.
    pub(in crate::sim) fn take_keyboard_input(
        &mut self,
        input: &KeyboardInput,
    ) -> Result<(), EditError> {
        if self.game_state.ended.is_some() {
            return Err(EditError::GameOver);
        }
        if let KeyboardInput::TakeOver(player) = *input {
            return self.take_over(player);
        }
        let mut seat = self.keyboard.clone().ok_or(EditError::NoKeyboardSeat)?;
        let player = seat.player;
        let is_in_meeting = self.game_state.meeting.is_some();
        match *input {
            KeyboardInput::TakeOver(_) | KeyboardInput::HandBack => {
                self.hand_back();
                return Ok(());
            }
            KeyboardInput::Steer(heading) => {
                seat.heading = heading;
                if heading != Heading::NONE {
                    seat.destination = None;
                    if !self
                        .actor(player)
                        .status
                        .activity
                        .work()
                        .is_some_and(WorkKind::is_held)
                    {
                        self.interrupt_keyboard_player(player);
                    }
                }
            }
            KeyboardInput::WalkTo(_) if is_in_meeting => return Err(EditError::InMeeting),
            KeyboardInput::WalkTo(to) => {
                seat.destination = Some(to);
                self.interrupt_keyboard_player(player);
            }
            KeyboardInput::Act(goal) if !self.controls(player).allow(goal) => {
                return Err(EditError::Illegal(player));
            }
            KeyboardInput::Say(_) if !self.may_speak(player) => {
                return Err(EditError::Illegal(player));
            }
            KeyboardInput::Vote(_) if !self.may_vote(player) => {
                return Err(EditError::Illegal(player));
            }
            KeyboardInput::Act(_)
            | KeyboardInput::Release
            | KeyboardInput::Say(_)
            | KeyboardInput::Vote(_) => {
                seat.pending.push(input.clone());
            }
        }
        self.keyboard = Some(seat);
        Ok(())
    }

    fn take_over(&mut self, player: PlayerId) -> Result<(), EditError> {
        if !self.game_state.everyone().contains(player) {
            return Err(EditError::NoSuchPlayer);
        }
        self.hand_back();
        self.emit(EventKind::Edit {
            what: format!("{player} is played from the keyboard"),
        });
        self.keyboard = Some(KeyboardSeat {
            player,
            heading: Heading::NONE,
            destination: None,
            pending: Vec::new(),
        });
        self.actor(player).stop();
        // An outside seat may have a question open.
        self.withdraw_prompt(player);
        Ok(())
    }

    fn hand_back(&mut self) {
        let Some(KeyboardSeat { player, .. }) = self.keyboard.take() else {
            return;
        };
        self.emit(EventKind::Edit {
            what: format!("{player} is handed back to its agent"),
        });
        self.actor(player).stop();
        self.prompt_for_goal(player, Occasion::Edited);
    }

    /// A crawl between vents goes on.
    fn interrupt_keyboard_player(&mut self, player: PlayerId) {
        if !self.actor(player).status.activity.is_venting() {
            self.actor(player).stop();
        }
    }

    fn controls(&self, player: PlayerId) -> Controls<'_> {
        Controls {
            reach: self.reach(),
            player,
            activity: self.actors[player.index()].status.activity,
            places: self.actors.iter().map(|actor| actor.at).collect(),
        }
    }

    fn may_speak(&self, player: PlayerId) -> bool {
        let meeting = self.game_state.meeting.as_ref();
        self.game_state.is_alive(player) && meeting.is_some_and(|meeting| meeting.verdict.is_none())
    }

    fn may_vote(&self, player: PlayerId) -> bool {
        let meeting = self.game_state.meeting.as_ref();
        self.may_speak(player)
            && meeting.is_some_and(|meeting| meeting.is_open_to_vote(player, self.tick))
    }

    /// Comes before anyone moves, so that what was within reach on screen still is.
    pub(in crate::sim) fn carry_out_pending_inputs(&mut self) {
        let Some(seat) = &mut self.keyboard else {
            return;
        };
        let player = seat.player;
        if self.game_state.meeting.is_some() {
            seat.destination = None;
        }
        for input in std::mem::take(&mut seat.pending) {
            match input {
                KeyboardInput::Act(goal) if self.controls(player).allow(goal) => {
                    self.act_at_once(player, goal)
                }
                KeyboardInput::Release => self.interrupt_keyboard_player(player),
                KeyboardInput::Say(claims) => self.say(player, claims, String::new()),
                KeyboardInput::Vote(ballot) if self.may_vote(player) => self.vote(player, ballot),
                _ => {}
            }
        }
    }

    fn act_at_once(&mut self, player: PlayerId, goal: Goal) {
        if !goal.is_instant() {
            self.set_keyboard_destination(None);
        }
        let is_in_vent = self.actor(player).status.activity.is_hidden();
        match goal {
            Goal::Report(victim) => self.begin_meeting(player, self.game_state.body_of(victim)),
            Goal::CallMeeting => self.press_button(player),
            Goal::Kill(victim) => self.kill(Some(player), victim),
            Goal::Vent(vent) if !is_in_vent => self.enter_vent(player, vent),
            _ => match self.console_of(player, goal) {
                Some(console) => {
                    let face = self.level.map.consoles[console.index()].at;
                    self.actor(player).status.goal = Some(goal);
                    self.actor(player).face(face);
                    self.begin_work(player, goal, console);
                    self.stay_at_screen(player);
                }
                None => self.adopt(player, goal),
            },
        }
    }

    /// A person looks at the cameras or the admin table for as long as they like.
    fn stay_at_screen(&mut self, player: PlayerId) {
        let Activity::Working { work, until, .. } = &mut self.actor(player).status.activity else {
            return;
        };
        if work.is_held() {
            return;
        }
        *until = Tick::NEVER;
        if *work == WorkKind::Admin {
            self.show_head_count(player);
        }
    }

    fn set_keyboard_destination(&mut self, destination: Option<Point>) {
        if let Some(seat) = &mut self.keyboard {
            seat.destination = destination;
        }
    }

    /// One tick of the keyboard's player, who is on foot and has no goal.
    pub(in crate::sim) fn step_keyboard_player(&mut self, player: PlayerId) {
        let Some(KeyboardSeat {
            heading,
            destination,
            ..
        }) = self.keyboard
        else {
            return;
        };
        if let Some(direction) = heading.direction() {
            self.steer(player, direction);
        } else if let Some(destination) = destination {
            if self.actor(player).route.is_none() {
                self.plan_walk_to(player, destination);
            }
            self.walk(player);
            if self.actor(player).route.is_none() {
                self.set_keyboard_destination(None);
            }
        } else {
            self.actor(player).stop();
        }
    }
}
