//! A game that can be rewound and edited at any tick that it has played.

use std::mem::discriminant;
use std::sync::Arc;
use std::time::Duration;

use super::{AgentFailure, Difference, Game, History, Lineup, OutsideMinds, Setup, SetupError, put_question};
use crate::agent::Answer;
use crate::sim::{Edit, EditError, Goal, PlayerId, PlayerSet, Tick};

/// Ticks between the copies of the game that an edit in the past starts from.
const CHECKPOINT_INTERVAL: u32 = 3_600;

/// Past this many bytes to and from agents' processes, the raw lines are no longer logged.
const EXCHANGE_BUDGET: usize = 8 << 20;

/// Names one drag of a slider or a vertex. Its edits replace each other, so that it is logged once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gesture(pub u64);

/// Something from outside the game. With the setup, these decide a run.
#[derive(Clone)]
pub(super) enum Input {
    Edit(Edit, Option<Gesture>),
    Answer(PlayerId, Arc<Answer>),
    Dismiss(PlayerId),
}

/// Why a run stopped short of a tick, though its game is not over.
#[derive(Clone, Debug, PartialEq)]
pub enum Stall {
    Thinking(PlayerId),
    Failed(AgentFailure),
    Refused(EditError),
}

/// The game after the first `inputs` of the log, with its tick's events still to be read.
#[derive(Clone)]
struct Checkpoint {
    inputs: usize,
    game: Arc<Game>,
}

/// What it takes to go on playing.
struct Engine {
    /// At the history's last tick.
    game: Game,
    /// In order of tick. The first is at tick 0, before any input.
    checkpoints: Vec<Checkpoint>,
    /// From just before the last edit, so that a drag does not replay the game on every frame.
    before_edit: Option<Checkpoint>,
    /// `None` until they are needed; they are then taken through the past.
    outside_seats: Option<OutsideMinds>,
}

pub struct Run {
    pub(super) setup: Setup,
    /// The seats that guests had at the start.
    pub(super) first_outside_seats: PlayerSet,
    pub(super) history: History,
    pub(super) log: Vec<(Tick, Input)>,
    /// A run from a recording has none until it has been re-simulated, and an error if that differed.
    engine: Option<Result<Engine, Tick>>,
    failure: Option<AgentFailure>,
    exchanged: usize,
}

impl Run {
    pub fn new(setup: &Setup) -> Result<Self, SetupError> {
        Ok(Self::starting(setup.clone(), Game::new(setup)?))
    }

    fn starting(setup: Setup, mut game: Game) -> Self {
        let checkpoints = vec![Checkpoint { inputs: 0, game: game.clone().into() }];
        let mut run = Self::recorded(setup, game.outside_seats, History::new(&mut game), Vec::new());
        run.engine = Some(Ok(Engine { game, checkpoints, before_edit: None, outside_seats: None }));
        run
    }

    pub(super) fn recorded(
        setup: Setup,
        first_outside_seats: PlayerSet,
        history: History,
        log: Vec<(Tick, Input)>,
    ) -> Self {
        let mut run =
            Self { setup, first_outside_seats, history, log, engine: None, failure: None, exchanged: 0 };
        let exchanges = run.answers(Tick::NEVER).filter_map(|(_, _, answer)| answer.exchange.as_ref());
        run.exchanged = exchanges.map(|exchange| exchange.bytes()).sum();
        run
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// At the history's last tick; `None` for a recording that has not been re-simulated.
    pub fn game(&self) -> Option<&Game> {
        Some(&self.engine.as_ref()?.as_ref().ok()?.game)
    }

    pub fn is_over(&self) -> bool {
        self.history.at(Tick::NEVER).game_state.ended.is_some()
    }

    /// Whether a guest has still to answer on the last tick.
    pub fn is_waiting(&self) -> bool {
        self.game().is_some_and(|game| game.awaited().is_some())
    }

    pub fn failure(&self) -> Option<&AgentFailure> {
        self.failure.as_ref()
    }

    pub fn is_edited(&self) -> bool {
        !self.log.is_empty()
    }

    /// What guests have answered up to a tick, oldest first.
    pub fn answers(&self, until: Tick) -> impl DoubleEndedIterator<Item = (Tick, PlayerId, &Answer)> {
        self.log[..self.log.partition_point(|(tick, _)| *tick <= until)].iter().filter_map(|(tick, input)| {
            match input {
                Input::Answer(player, answer) => Some((*tick, *player, &**answer)),
                _ => None,
            }
        })
    }

    /// Plays on until `tick` is in the history or the game is over. Each guest has `patience` to answer.
    pub fn reach(&mut self, tick: Tick, patience: Duration) -> Result<(), Stall> {
        if tick < self.history.last()
            || self.is_over()
            || (tick == self.history.last() && self.engine.is_none())
        {
            return Ok(());
        }
        loop {
            let game = &self.engine().map_err(Stall::Refused)?.game;
            match game.awaited() {
                Some(player) => self.consult(player, patience)?,
                None if game.is_over() || game.world.tick >= tick => return Ok(()),
                None => self.step(),
            }
        }
    }

    /// Like [`Self::reach`], but waits for guests however long they take.
    pub fn wait_for(&mut self, tick: Tick) -> anyhow::Result<()> {
        loop {
            match self.reach(tick, super::LEISURE) {
                Ok(()) => return Ok(()),
                Err(Stall::Thinking(_)) => {}
                Err(Stall::Failed(failure)) => return Err(failure.into()),
                Err(Stall::Refused(refusal)) => return Err(refusal.into()),
            }
        }
    }

    fn step(&mut self) {
        let Some(Ok(engine)) = &mut self.engine else { return };
        engine.game.step();
        if engine.game.world.tick.0.is_multiple_of(CHECKPOINT_INTERVAL) {
            engine.checkpoints.push(Checkpoint { inputs: self.log.len(), game: engine.game.clone().into() });
        }
        self.record();
    }

    fn record(&mut self) {
        let Some(Ok(Engine { game, outside_seats, .. })) = &mut self.engine else { return };
        outside_seats.iter_mut().for_each(|outside_seats| outside_seats.deliver(game));
        self.history.record(game);
        outside_seats.take_if(|_| game.is_over());
    }

    /// Applies an input at the last tick and logs it. Says whether it fitted.
    fn feed(&mut self, input: Input) -> bool {
        let Some(Ok(engine)) = &mut self.engine else { return false };
        let fitted = input.apply(&mut engine.game);
        if fitted {
            self.log.push((self.history.last(), input));
            self.record();
        }
        fitted
    }

    fn consult(&mut self, player: PlayerId, patience: Duration) -> Result<(), Stall> {
        let (Some(Ok(engine)), None) = (&mut self.engine, &self.failure) else {
            return Err(self.failure.clone().map_or(Stall::Thinking(player), Stall::Failed));
        };
        let (lineup, log, game) = (&self.setup.lineup, &self.log, &engine.game);
        let outside_seats = engine.outside_seats.get_or_insert_with(|| {
            let mut outside_seats = OutsideMinds::seat(lineup, game);
            engine.checkpoints[0].replay(log, game.world.tick, Some(&mut outside_seats));
            outside_seats
        });
        match outside_seats.ask(game, patience) {
            Ok(None) => Err(Stall::Thinking(player)),
            Ok(Some(mut answer)) => {
                if let Some(exchange) = &mut answer.exchange {
                    self.exchanged += exchange.bytes();
                    if self.exchanged > EXCHANGE_BUDGET {
                        (exchange.request, exchange.response) = Default::default();
                    }
                }
                self.feed(Input::Answer(player, answer.into()));
                Ok(())
            }
            Err(failure) => {
                self.rest();
                Err(Stall::Failed(self.failure.insert(failure).clone()))
            }
        }
    }

    /// Ends the guests' minds and forgets any failure. Fresh ones are seated when next needed.
    pub fn rest(&mut self) {
        self.failure = None;
        self.engine.iter_mut().flatten().for_each(|engine| engine.outside_seats = None);
    }

    pub fn set_lineup(&mut self, lineup: Lineup) {
        self.setup.lineup = lineup;
        self.rest();
    }

    /// Gives a guest's seat to its built-in agent, from the last tick on.
    pub fn dismiss(&mut self, player: PlayerId) -> Result<(), EditError> {
        self.engine()?.outside_seats.iter_mut().for_each(|outside_seats| outside_seats.dismiss(player));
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
        let (tick, is_past) = (tick.min(self.history.last()), tick < self.history.last());
        let mut kept = self.log.partition_point(|(logged, _)| *logged <= tick);
        if let Some((logged, Input::Edit(last, own))) = self.log[..kept].last()
            && *logged == tick
            && gesture.is_some()
            && *own == gesture
            && discriminant(last) == discriminant(&edit)
        {
            kept -= 1;
        }
        self.engine()?;
        let Some(Ok(engine)) = &mut self.engine else { return Ok(None) };
        // A guest's open question would be out of date after the edit.
        if !is_past && kept == self.log.len() && gesture.is_none() && engine.game.awaited().is_none() {
            engine.game.edit(&edit)?;
            self.log.push((tick, Input::Edit(edit, gesture)));
            self.record();
            return Ok(None);
        }
        let before = engine.rewound(&self.log[..kept], tick);
        let mut game = before.clone();
        game.edit(&edit)?;
        let checkpoints =
            engine.checkpoints.iter().filter(|checkpoint| checkpoint.precedes(kept, tick)).cloned().collect();
        let before_edit = Some(Checkpoint { inputs: kept, game: before.into() });
        self.rest();
        let old = is_past.then(|| {
            let copy = Self::recorded(
                self.setup.clone(),
                self.first_outside_seats,
                self.history.clone(),
                self.log[..kept].to_vec(),
            );
            std::mem::replace(self, copy)
        });
        match tick {
            Tick(0) => self.history = History::new(&mut game),
            _ => self.history.cut(tick.plus(-1)),
        }
        self.engine = Some(Ok(Engine { game, checkpoints, before_edit, outside_seats: None }));
        self.log.truncate(kept);
        self.log.push((tick, Input::Edit(edit, gesture)));
        self.record();
        Ok(old)
    }

    /// Re-simulates a recording first, if that has not been done.
    fn engine(&mut self) -> Result<&mut Engine, EditError> {
        if self.engine.is_none() {
            self.engine = match self.resimulate() {
                (Some(again), None) => again.engine,
                (_, difference) => Some(Err(difference.map_or(Tick(0), |difference| difference.tick))),
            };
        }
        self.engine.get_or_insert(Err(Tick(0))).as_mut().map_err(|tick| EditError::Outdated(*tick))
    }

    /// Plays the setup and the log again, and says where that first differs from the history.
    pub fn resimulate(&self) -> (Option<Self>, Option<Difference>) {
        let Ok(game) = Game::with_outside_seats(&self.setup, |_| self.first_outside_seats) else {
            return (None, Some(Difference { tick: Tick(0), what: "whether the map can host a game" }));
        };
        let mut again = Self::starting(self.setup.clone(), game);
        let play_to = |run: &mut Self, tick: Tick| {
            while run
                .game()
                .is_some_and(|game| game.world.tick < tick && !game.is_over() && game.awaited().is_none())
            {
                run.step();
            }
            run.history.last() == tick
        };
        let fitted = self
            .log
            .iter()
            .take_while(|(tick, input)| play_to(&mut again, *tick) && again.feed(input.clone()))
            .count();
        play_to(&mut again, if self.is_over() { Tick::NEVER } else { self.history.last() });
        let unfit = self
            .log
            .get(fitted)
            .map(|&(tick, _)| Difference { tick, what: "whether a logged edit or answer is accepted" });
        let difference = self
            .history
            .first_difference(&again.history)
            .into_iter()
            .chain(unfit)
            .min_by_key(|difference| difference.tick);
        (Some(again), difference)
    }

    /// The goals that a player could be ordered to take up at `tick`.
    pub fn orders(&self, tick: Tick, player: PlayerId) -> Vec<Goal> {
        let log = &self.log[..self.log.partition_point(|(logged, _)| *logged <= tick)];
        match &self.engine {
            Some(Ok(engine)) => engine.rewound(log, tick.min(self.history.last())).world.orders(player),
            Some(Err(_)) => Vec::new(),
            None => match self.resimulate() {
                (Some(again), None) => again.orders(tick, player),
                _ => Vec::new(),
            },
        }
    }
}

impl Input {
    /// Says whether it fitted. If not, the game is as it was.
    fn apply(&self, game: &mut Game) -> bool {
        match self {
            Self::Edit(edit, _) => return game.edit(edit).is_ok(),
            Self::Answer(player, answer) => {
                let objection =
                    put_question(&game.world, Duration::ZERO, |question| question.objection(&answer.action));
                if game.awaited() != Some(*player) || objection != Some(None) {
                    return false;
                }
                game.answer(answer);
            }
            Self::Dismiss(player) => game.dismiss(*player),
        }
        true
    }
}

impl Engine {
    /// The game at `tick` after `log`, with that tick's events still to be read.
    fn rewound(&self, log: &[(Tick, Input)], tick: Tick) -> Game {
        let usable = self
            .checkpoints
            .iter()
            .chain(&self.before_edit)
            .filter(|checkpoint| checkpoint.precedes(log.len(), tick));
        usable
            .max_by_key(|checkpoint| checkpoint.game.world.tick)
            .unwrap_or(&self.checkpoints[0])
            .replay(log, tick, None)
    }
}

impl Checkpoint {
    fn precedes(&self, inputs: usize, tick: Tick) -> bool {
        self.inputs <= inputs && self.game.world.tick <= tick
    }

    /// Plays on to `tick`, through the rest of `log`, and takes `guests` along.
    fn replay(
        &self,
        log: &[(Tick, Input)],
        tick: Tick,
        mut outside_seats: Option<&mut OutsideMinds>,
    ) -> Game {
        let (mut game, mut inputs) = (Game::clone(&self.game), log[self.inputs..].iter().peekable());
        loop {
            outside_seats.iter_mut().for_each(|outside_seats| outside_seats.deliver(&mut game));
            if let Some((_, input)) = inputs.next_if(|(logged, _)| *logged == game.world.tick) {
                if let (Input::Answer(_, answer), Some(outside_seats)) = (input, &mut outside_seats) {
                    outside_seats.recall(&game, answer);
                }
                input.apply(&mut game);
            } else if game.world.tick < tick && !game.is_over() {
                game.forget();
                game.step();
            } else {
                return game;
            }
        }
    }
}
