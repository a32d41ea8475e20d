//! A game that can be rewound and edited at any tick that it has played.

#![cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        reason = "only the window and the commands use some of this"
    )
)]

use std::mem::discriminant;
use std::sync::Arc;
use std::time::Duration;

use super::checkpoints::Checkpoints;
use super::outside_minds::{OutsideMinds, POLL_INTERVAL};
use super::replay::Replay;
use super::stepping::Unscripted;
use super::{AgentFailure, Game, Gesture, History, Input, InputLog, Lineup, Setup, SetupError};
use crate::agent::Answer;
use crate::sim::{Edit, EditError, Goal, KeyboardInput, PlayerId, PlayerSet, Tick};

/// The limit on logged exchanges with agents. Past this many bytes to and from agents' processes,
/// the raw lines are no longer logged.
const EXCHANGE_BUDGET: usize = 8 << 20;

/// Why a run stopped short of a tick, though its game is not over.
#[derive(Clone, Debug, PartialEq)]
pub enum Stall {
    Thinking(PlayerId),
    Failed(AgentFailure),
    Refused(EditError),
}

/// A game with its setup, its log of inputs and its history, so that it can be rewound and edited.
pub struct Run {
    setup: Setup,
    /// The outside seats at the start.
    first_outside_seats: PlayerSet,
    history: History,
    log: Vec<(Tick, Input)>,
    /// The live game, at the history's last tick. A recording has none until a replay of it has
    /// matched.
    game: Option<Game>,
    /// A recording has none until it has been replayed.
    checkpoints: Option<Checkpoints>,
    /// The first tick of a recording that today's rules do not reproduce.
    outdated_from: Option<Tick>,
    /// The minds in the outside seats. `None` until they are needed; they are then taken through
    /// the past.
    minds: Option<OutsideMinds>,
    failure: Option<AgentFailure>,
    exchanged_bytes: usize,
}

impl Run {
    pub fn new(setup: &Setup) -> Result<Self, SetupError> {
        Ok(Self::beginning(setup, Game::start(setup)?))
    }

    fn beginning(setup: &Setup, mut game: Game) -> Self {
        let checkpoints = Checkpoints::new(&game);
        let run = Self::recorded(
            setup.clone(),
            game.outside_seats,
            game.start_history(),
            Vec::new(),
        );
        Self {
            game: Some(game),
            checkpoints: Some(checkpoints),
            ..run
        }
    }

    /// Plays a log up to a tick, and asks no outside mind. An input that the game refuses is left out.
    pub fn from_log(setup: &Setup, log: &InputLog, until: Tick) -> Result<Self, SetupError> {
        let mut run = Self::beginning(
            setup,
            Game::start_with(setup, |_| log.outside_seats, &Unscripted)?,
        );
        run.follow(&log.inputs, until);
        Ok(run)
    }

    /// Plays to `until`, applying each input at its tick. It asks no outside mind, and skips an input that is refused.
    pub fn follow(&mut self, inputs: &[(Tick, Input)], until: Tick) {
        for (tick, input) in inputs.iter().take_while(|(tick, _)| *tick <= until) {
            self.step_unaided_to(*tick);
            self.feed(input.clone());
        }
        self.step_unaided_to(until);
    }

    fn step_unaided_to(&mut self, tick: Tick) {
        while self.history.last() < tick && !self.is_over() && !self.is_waiting() {
            self.step();
        }
    }

    /// The log of inputs up to a tick, without the raw lines of agents' processes.
    pub fn input_log(&self, until: Tick) -> InputLog {
        let mut inputs = self.log_until(until).to_vec();
        for (_, input) in &mut inputs {
            if let Input::Answer(_, answer) = input {
                Arc::make_mut(answer).exchange = None;
            }
        }
        InputLog {
            outside_seats: self.first_outside_seats,
            inputs,
        }
    }

    /// A run from a stored history and log. It has no live game until an edit, or playing on, replays it.
    pub fn recorded(
        setup: Setup,
        first_outside_seats: PlayerSet,
        history: History,
        log: Vec<(Tick, Input)>,
    ) -> Self {
        let mut run = Self {
            setup,
            first_outside_seats,
            history,
            log,
            game: None,
            checkpoints: None,
            outdated_from: None,
            minds: None,
            failure: None,
            exchanged_bytes: 0,
        };
        let exchanges = run
            .answers(Tick::NEVER)
            .filter_map(|(_, _, answer)| answer.exchange.as_ref());
        run.exchanged_bytes = exchanges.map(|exchange| exchange.bytes()).sum();
        run
    }

    /// A copy of what a recording holds, for saving on another thread.
    pub fn to_recorded(&self) -> Self {
        Self::recorded(
            self.setup.clone(),
            self.first_outside_seats,
            self.history.clone(),
            self.log.clone(),
        )
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn first_outside_seats(&self) -> PlayerSet {
        self.first_outside_seats
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn log(&self) -> &[(Tick, Input)] {
        &self.log
    }

    pub fn log_until(&self, tick: Tick) -> &[(Tick, Input)] {
        &self.log[..self.log.partition_point(|(logged, _)| *logged <= tick)]
    }

    /// The live game at the history's last tick; `None` for a recording that has not been replayed.
    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    pub fn is_over(&self) -> bool {
        self.history.at(Tick::NEVER).game_state.ended.is_some()
    }

    /// Whether an outside seat has still to answer on the last tick.
    pub fn is_waiting(&self) -> bool {
        self.game().is_some_and(|game| game.awaited().is_some())
    }

    pub fn failure(&self) -> Option<&AgentFailure> {
        self.failure.as_ref()
    }

    /// Whether the log holds anything: an edit, a key, or an outside answer.
    pub fn is_edited(&self) -> bool {
        !self.log.is_empty()
    }

    /// Whether the log is empty, or holds only the taking of a seat while the game is still at tick 0.
    pub fn is_untouched(&self) -> bool {
        let is_taking_seat = |input: &Input| {
            matches!(
                input,
                Input::Edit(Edit::Keyboard(KeyboardInput::TakeOver(_)), _)
            )
        };
        self.log
            .iter()
            .all(|(_, input)| is_taking_seat(input) && self.history.last() == Tick(0))
    }

    /// Whether its log has more than changes to the map and the rules.
    pub fn is_played_from_outside(&self) -> bool {
        self.log
            .iter()
            .any(|(_, input)| !matches!(input, Input::Edit(Edit::Rules(_) | Edit::Level(_), _)))
    }

    /// What outside minds have answered up to a tick, oldest first.
    pub fn answers(
        &self,
        until: Tick,
    ) -> impl DoubleEndedIterator<Item = (Tick, PlayerId, &Answer)> {
        self.log_until(until)
            .iter()
            .filter_map(|(tick, input)| match input {
                Input::Answer(player, answer) => Some((*tick, *player, &**answer)),
                _ => None,
            })
    }

    /// Plays on until `tick` is in the history or the game is over. Each outside mind has `patience` to answer.
    pub fn reach(&mut self, tick: Tick, patience: Duration) -> Result<(), Stall> {
        let last = self.history.last();
        if tick < last || self.is_over() || (tick == last && self.game.is_none()) {
            return Ok(());
        }
        self.prepare_to_change(last).map_err(Stall::Refused)?;
        while let Some(game) = &self.game {
            match game.awaited() {
                Some(player) => self.consult(player, patience)?,
                None if game.is_over() || game.world.tick >= tick => break,
                None => self.step(),
            }
        }
        Ok(())
    }

    /// Plays up to a tick like [`Self::reach`], but waits for outside minds however long they take.
    pub fn wait_for(&mut self, tick: Tick) -> anyhow::Result<()> {
        while !self.try_to_reach(tick)? {}
        Ok(())
    }

    /// Plays to the end, unless `go_on` says no. That is asked on every tick, and while an outside mind thinks.
    pub fn play_while(&mut self, go_on: impl Fn() -> bool) -> anyhow::Result<()> {
        while !self.is_over() && go_on() {
            self.try_to_reach(self.history.last().plus(1))?;
        }
        Ok(())
    }

    /// Says false if an outside mind is still thinking.
    fn try_to_reach(&mut self, tick: Tick) -> anyhow::Result<bool> {
        match self.reach(tick, POLL_INTERVAL) {
            Ok(()) => Ok(true),
            Err(Stall::Thinking(_)) => Ok(false),
            Err(Stall::Failed(failure)) => Err(failure.into()),
            Err(Stall::Refused(refusal)) => Err(refusal.into()),
        }
    }

    fn step(&mut self) {
        let (Some(game), Some(checkpoints)) = (&mut self.game, &mut self.checkpoints) else {
            return;
        };
        game.step();
        checkpoints.offer(game, self.log.len());
        self.record();
    }

    fn record(&mut self) {
        let Some(game) = &mut self.game else { return };
        game.record_in(&mut self.history);
        if game.is_over()
            && let Some(mut minds) = self.minds.take()
        {
            minds.announce_end(game);
        }
    }

    /// Applies an input at the last tick, and logs it if it is accepted.
    fn feed(&mut self, input: Input) {
        let Some(game) = &mut self.game else { return };
        if input.apply(game, &Unscripted) {
            self.log.push((self.history.last(), input));
            self.record();
        }
    }

    /// Asks a player's outside mind for its answer, waiting at most `patience`, and feeds that to
    /// the game.
    fn consult(&mut self, player: PlayerId, patience: Duration) -> Result<(), Stall> {
        if let Some(failure) = &self.failure {
            return Err(Stall::Failed(failure.clone()));
        }
        let (Some(game), Some(checkpoints)) = (&self.game, &self.checkpoints) else {
            return Ok(());
        };
        // New minds have missed the game so far, so they are taken through its past first.
        let minds = self.minds.get_or_insert_with(|| {
            let mut minds = OutsideMinds::new(&self.setup.lineup, game);
            checkpoints.catch_up(&mut minds, game.world.tick, &self.log, &self.history);
            minds
        });
        match minds.ask(game, patience) {
            Ok(None) => Err(Stall::Thinking(player)),
            Ok(Some(mut answer)) => {
                if let Some(exchange) = &mut answer.exchange {
                    self.exchanged_bytes += exchange.bytes();
                    // The raw lines are only there to be shown, so a long game drops them to bound
                    // its memory.
                    if self.exchanged_bytes > EXCHANGE_BUDGET {
                        exchange.request = String::new();
                        exchange.response = String::new();
                    }
                }
                self.feed(Input::Answer(player, answer.into()));
                Ok(())
            }
            Err(failure) => {
                self.minds = None;
                self.failure = Some(failure.clone());
                Err(Stall::Failed(failure))
            }
        }
    }

    /// Ends the outside minds and forgets any failure. Fresh ones are seated when next needed.
    pub fn stop_outside_minds(&mut self) {
        self.failure = None;
        self.minds = None;
    }

    pub fn set_lineup(&mut self, lineup: Lineup) {
        self.setup.lineup = lineup;
        self.stop_outside_minds();
    }

    /// Gives an outside seat to its built-in agent, from the last tick on.
    pub fn dismiss(&mut self, player: PlayerId) -> Result<(), EditError> {
        self.prepare_to_change(self.history.last())?;
        if let Some(minds) = &mut self.minds {
            minds.dismiss(player);
        }
        self.failure = None;
        self.feed(Input::Dismiss(player));
        Ok(())
    }

    /// Applies an edit at `tick`. If that is in the past, gives back the run as it was, with its
    /// old future. A refused edit changes nothing.
    pub fn edit(
        &mut self,
        tick: Tick,
        edit: Edit,
        gesture: Option<Gesture>,
    ) -> Result<Option<Self>, EditError> {
        let is_past = tick < self.history.last();
        let tick = tick.min(self.history.last());
        self.prepare_to_change(tick)?;
        let kept = self.inputs_kept_by(tick, &edit, gesture);

        // An open question would be out of date after the edit. Each step of a drag replaces the last,
        // and so applies to the game from before that step.
        let needs_replay = is_past || gesture.is_some() || self.is_waiting();
        let mut old_run = None;
        if !needs_replay && let Some(game) = &mut self.game {
            game.edit(&edit, &Unscripted)?;
        } else if let Some(checkpoints) = &self.checkpoints {
            let before = checkpoints.game_at(tick, &self.log[..kept], &self.history);
            let mut game = before.clone();
            game.edit(&edit, &Unscripted)?;
            let checkpoints = checkpoints.for_edit_of(before, kept);
            self.stop_outside_minds();
            if is_past {
                let log = self.log[..kept].to_vec();
                let fork = Self::recorded(
                    self.setup.clone(),
                    self.first_outside_seats,
                    self.history.clone(),
                    log,
                );
                old_run = Some(std::mem::replace(self, fork));
            }
            match tick {
                Tick(0) => self.history = game.start_history(),
                _ => self.history.cut(tick.plus(-1)),
            }
            self.game = Some(game);
            self.checkpoints = Some(checkpoints);
            self.log.truncate(kept);
        }
        debug_assert!(
            self.log.last().is_none_or(|(last, _)| *last <= tick),
            "the log is in the order of its ticks"
        );
        self.log.push((tick, Input::Edit(edit, gesture)));
        self.record();
        Ok(old_run)
    }

    /// How many inputs of the log outlast an edit: those up to its tick, less one of the same drag that it replaces.
    fn inputs_kept_by(&self, tick: Tick, edit: &Edit, gesture: Option<Gesture>) -> usize {
        let log = self.log_until(tick);
        let replaces_last = matches!(log.last(), Some((logged, Input::Edit(last, last_gesture)))
            if *logged == tick
                && gesture.is_some()
                && *last_gesture == gesture
                && discriminant(last) == discriminant(edit));
        log.len() - usize::from(replaces_last)
    }

    /// Replays a recording, so that [`Self::game`] can say what it waits for.
    /// If today's rules play it otherwise, `game` stays `None`.
    pub fn prepare_to_play_on(&mut self) {
        _ = self.prepare_to_change(self.history.last());
    }

    /// Replays a recording if that has not been done, and refuses a tick that the replay did not reproduce.
    fn prepare_to_change(&mut self, tick: Tick) -> Result<(), EditError> {
        if self.checkpoints.is_none() && self.outdated_from.is_none() {
            match self.replay() {
                Some(Replay {
                    game,
                    difference,
                    checkpoints,
                }) => {
                    self.checkpoints = Some(checkpoints);
                    self.outdated_from =
                        difference.map(|difference| difference.tick.min(self.history.last()));
                    self.game = difference.is_none().then_some(game);
                }
                None => self.outdated_from = Some(Tick(0)),
            }
        }
        match self.outdated_from {
            Some(from) if tick >= from => Err(EditError::Outdated(from)),
            _ => Ok(()),
        }
    }

    /// Starts a replay of this run. `None` if the setup can no longer host a game.
    pub fn replay(&self) -> Option<Replay> {
        Replay::new(
            &self.setup,
            self.first_outside_seats,
            &self.log,
            &self.history,
        )
    }

    /// The goals that a player could be ordered to take up at `tick`.
    pub fn orders(&self, tick: Tick, player: PlayerId) -> Vec<Goal> {
        let tick = tick.min(self.history.last());
        let orders_from = |checkpoints: &Checkpoints, outdated_from: Option<Tick>| {
            if outdated_from.is_some_and(|from| tick >= from) {
                return Vec::new();
            }
            checkpoints
                .game_at(tick, self.log_until(tick), &self.history)
                .world
                .orders(player)
        };
        if let Some(checkpoints) = &self.checkpoints {
            return orders_from(checkpoints, self.outdated_from);
        }
        let Some(replay) = self.replay() else {
            return Vec::new();
        };
        orders_from(
            &replay.checkpoints,
            replay.difference.map(|difference| difference.tick),
        )
    }
}
