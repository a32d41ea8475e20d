//! Seats a person at the keyboard.

use super::Session;
use crate::game::{Input, Run};
use crate::sim::{Edit, EditError, Intervention, KeyboardInput, PlayerId, PlayerSet, Tick};

/// What a person can start a game as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayedRole {
    Crew,
    Impostor,
    Ghost,
}

/// How long a new ghost gets before a meeting.
const CALM_SECONDS: f64 = 10.0;

impl Session {
    /// The player who is played from the keyboard at the cursor.
    pub fn keyboard_player(&self) -> Option<PlayerId> {
        self.run()?.keyboard_player(self.cursor())
    }

    /// The player whom a person last took over in this game, even if it was handed back, and what it was then.
    pub fn last_seat(&self) -> Option<(PlayerId, PlayedRole)> {
        let run = self.run()?;
        let (tick, player) = run
            .log()
            .iter()
            .rev()
            .find_map(|(tick, input)| match input {
                Input::Edit(Edit::Keyboard(KeyboardInput::TakeOver(player)), _) => {
                    Some((*tick, *player))
                }
                _ => None,
            })?;
        let game_state = run.history().at(tick).game_state;
        let role = if !game_state.is_alive(player) {
            PlayedRole::Ghost
        } else if game_state.impostors().contains(player) {
            PlayedRole::Impostor
        } else {
            PlayedRole::Crew
        };
        Some((player, role))
    }

    /// Whether nothing has been played past the cursor, so that an input makes no new branch.
    pub fn is_live(&self) -> bool {
        self.run()
            .is_some_and(|run| run.history().last() <= self.cursor())
    }

    /// Whether a meeting stands still until the person speaks, passes or votes.
    pub fn is_waiting_for_keyboard(&self) -> bool {
        self.time.waits_in_meetings()
            && self.is_live()
            && self.run().is_some_and(|run| run.awaits_keyboard())
    }

    /// Hands a keyboard input to the game. Taking a seat ends a comparison, whose other game would
    /// tell the person what is to come.
    pub fn take_keyboard_input(&mut self, input: KeyboardInput) -> Result<(), EditError> {
        if let (KeyboardInput::TakeOver(_), Some(branches)) = (&input, self.branches_mut()) {
            branches.compare(None);
        }
        self.act_on_world(Edit::Keyboard(input))
    }

    /// The first tick from the cursor on after which nothing keeps a ghost from drifting about for a while.
    /// Only built-in agents can be played ahead to find it.
    fn next_calm_tick(&self) -> Option<Tick> {
        let mut ahead = Run::new(&self.setup())
            .ok()
            .filter(|_| self.agent_commands.seats.is_empty())?;
        let mut calm_since = self.cursor();
        let mut tick = calm_since;
        while tick.since(calm_since) < CALM_SECONDS {
            ahead.wait_for(tick).ok()?;
            let game_state = ahead.history().at(tick).game_state;
            if game_state.ended.is_some() {
                return None;
            }
            tick = tick.plus(1);
            if game_state.meeting.is_some() {
                calm_since = tick;
            }
        }
        Some(calm_since)
    }

    /// Starts the game of the next seed, since the user may have seen this one's roles. A ghost
    /// joins it after the first death, and after the meeting if one follows at once.
    pub fn play_as(&mut self, role: PlayedRole) -> Result<(), EditError> {
        self.level().play_area.check_playable()?;
        self.start_game(self.seed.wrapping_add(1));
        let Some(game_state) = self.moment().map(|moment| moment.game_state) else {
            return Ok(());
        };
        let pick = |players: PlayerSet| {
            players
                .iter()
                .nth((self.seed % players.len().max(1) as u64) as usize)
                .unwrap_or_default()
        };
        let impostor = pick(game_state.impostors());
        let crewmate = pick(game_state.everyone() - game_state.impostors());
        let player = match role {
            PlayedRole::Crew => crewmate,
            PlayedRole::Impostor => impostor,
            PlayedRole::Ghost => match self.jump_to_first_ghost().filter(|_| !self.is_at_end()) {
                Some(ghost) => {
                    self.seek(self.next_calm_tick().unwrap_or(self.cursor()));
                    ghost
                }
                None => {
                    self.start_game(self.seed);
                    self.intervene(Intervention::Kill(crewmate))?;
                    crewmate
                }
            },
        };
        self.take_keyboard_input(KeyboardInput::TakeOver(player))
    }
}
