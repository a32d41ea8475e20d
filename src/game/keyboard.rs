//! What the window needs to let a person play: who is steered, and what it can do.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use super::{Input, Moment, Run};
use crate::geom::Point;
use crate::map::Station;
use crate::sim::{Controls, Edit, Heading, KeyboardInput, PlayerId, Reach, Tick};

impl Run {
    /// The player who is played from the keyboard at a tick.
    pub fn keyboard_player(&self, tick: Tick) -> Option<PlayerId> {
        for input in self.keyboard_inputs(tick) {
            match *input {
                KeyboardInput::TakeOver(player) => return Some(player),
                KeyboardInput::HandBack => return None,
                _ => {}
            }
        }
        None
    }

    /// Whether the game is not over, and goes on only with a person at the keyboard.
    pub fn has_seated_person(&self) -> bool {
        !self.is_over() && self.keyboard_player(Tick::NEVER).is_some()
    }

    /// Where that player is being steered.
    pub fn keyboard_heading(&self, tick: Tick) -> Heading {
        let last = self.keyboard_inputs(tick).find_map(|input| match input {
            KeyboardInput::Steer(heading) => Some(*heading),
            KeyboardInput::TakeOver(_) => Some(Heading::NONE),
            _ => None,
        });
        last.unwrap_or_default()
    }

    /// The keyboard's inputs up to a tick, the newest first.
    pub fn keyboard_inputs(&self, until: Tick) -> impl Iterator<Item = &KeyboardInput> {
        self.log_until(until)
            .iter()
            .rev()
            .filter_map(|(_, input)| match input {
                Input::Edit(Edit::Keyboard(input), _) => Some(input),
                _ => None,
            })
    }

    /// Whether, at the last tick, it is the person's turn to speak or vote.
    pub fn awaits_keyboard(&self) -> bool {
        self.game().is_some_and(|game| game.world.awaits_keyboard())
    }
}

impl<'a> Moment<'a> {
    fn reach(&self) -> Reach<'a> {
        Reach {
            tick: self.tick,
            level: self.level,
            rules: self.rules,
            game_state: self.game_state,
        }
    }

    /// Whether a console or a vent is within a player's reach. One that is out of play is `None`.
    pub fn can_use(&self, player: PlayerId, station: Option<Station>) -> bool {
        station.is_some_and(|own| {
            self.reach()
                .can_use(self.place(player), own, self.rules.tasks.reach)
        })
    }

    /// Whether a body is within a player's reach.
    pub fn can_report(&self, player: PlayerId, body: Point) -> bool {
        self.reach()
            .can_report(self.place(player), body, self.vision_radius(player))
    }

    pub fn controls(&self, player: PlayerId) -> Controls<'a> {
        Controls {
            reach: self.reach(),
            player,
            activity: self.status(player).activity,
            places: self
                .game_state
                .everyone()
                .iter()
                .map(|other| self.place(other))
                .collect(),
        }
    }
}
