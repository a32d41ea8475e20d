//! The one way to step a game from outside: whose turn it is, what that player knows, the legal
//! choices, and applying one.

use super::{Setup, SetupError};
use crate::agent::{
    Agent, Answer, AreaCache, CommonKnowledge, Decision, Perceived, PerceivedLog, Question,
    Suspicion,
};
use crate::sim::{
    Action, Edit, EditError, GameState, IllegalAnswer, KeyboardInput, PlayerId, PlayerSet, Prompt,
    Tick, World,
};

/// What the built-in agents chose when a game was first played. Played again with its script, a game
/// goes the same way, whatever today's agents would choose.
pub trait Script {
    /// A player's goal or vote number `index`, counted from 0.
    fn decision(&self, player: PlayerId, index: usize) -> Option<&Decision>;

    /// What a player said on its turn to speak at `tick`.
    fn statement(&self, player: PlayerId, tick: Tick) -> Option<Action>;
}

/// The script of a game that is played for the first time.
pub struct Unscripted;

impl Script for Unscripted {
    fn decision(&self, _: PlayerId, _: usize) -> Option<&Decision> {
        None
    }

    fn statement(&self, _: PlayerId, _: Tick) -> Option<Action> {
        None
    }
}

/// What the game keeps for one player besides its built-in agent.
#[derive(Clone, Default)]
struct SeatState {
    /// Goals and votes chosen so far.
    decisions_made: usize,
    /// What its outside mind last said that it suspects.
    reported_suspicion: Suspicion,
    /// What its built-in agent suspected, if the last turn was left to that.
    built_in_suspicion: Option<Suspicion>,
    /// What the seat's player has perceived. Empty unless the seat is an outside one.
    perceived: PerceivedLog,
}

/// A game that you step yourself. You answer for some seats, and built-in agents play the rest.
///
/// A clone is an independent game, for trying a choice out. The map is shared, not copied.
///
/// ```
/// use ghostlight::{Answer, Game, Map, Params};
///
/// let mut game = Game::new(&Map::load("skeld")?, &Params::default(), 1, &["red"])?;
/// while let Some(question) = game.next_question() {
///     let choices = question.choices();
///     let task = choices.iter().find(|offer| offer.kind() == "task");
///     game.apply(&Answer::new(task.unwrap_or(&choices[0])))?;
/// }
/// assert!(game.summary().is_some());
/// # Ok::<(), ghostlight::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    pub(crate) world: World,
    /// The built-in agent of each seat. It follows the game behind an outside seat too, so that it
    /// can take over at any tick.
    pub(crate) agents: Vec<Agent>,
    /// The seats whose answers come from outside the game.
    pub(crate) outside_seats: PlayerSet,
    pub(super) seed: u64,
    seats: Vec<SeatState>,
    /// How many turns the outside seats have left to their built-in agents.
    pub(super) built_in_turns: u32,
    /// How many turns they have had in all.
    pub(super) outside_turns: u32,
    /// The decisions made since the caller last emptied this.
    pub(crate) decisions: Vec<(PlayerId, Decision)>,
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Game")
            .field("seed", &self.seed)
            .field("tick", &self.tick())
            .finish_non_exhaustive()
    }
}

impl Game {
    /// The game's time, at 60 ticks per second.
    pub fn tick(&self) -> u32 {
        self.world.tick.0
    }

    /// Whether one side has won, or time has run out.
    pub fn is_over(&self) -> bool {
        self.world.game_state.ended.is_some()
    }

    /// The question that is open now, if one is. Time stands still until it is answered.
    pub fn question(&self) -> Option<Question<'_>> {
        let (player, prompt) = self.world.prompt()?;
        Some(Question::new(
            &self.world,
            player,
            prompt,
            Some(&self.seats[player.index()].perceived),
        ))
    }

    /// Plays on until one of your seats has to decide. `None` once the game is over.
    pub fn next_question(&mut self) -> Option<Question<'_>> {
        while self.awaited().is_none() && !self.is_over() {
            self.drop_unread();
            self.step();
        }
        self.question()
    }

    /// What one of your seats has perceived since it last answered. At the end, that includes the result.
    pub fn perceived(&self, player: PlayerId) -> &[Perceived] {
        self.seats
            .get(player.index())
            .map_or(&[], |seat| seat.perceived.entries())
    }

    /// Starts a game, with the outside seats that the setup's lineup takes.
    pub(crate) fn start(setup: &Setup) -> Result<Self, SetupError> {
        Self::start_with(
            setup,
            |game_state| setup.lineup.seats(game_state),
            &Unscripted,
        )
    }

    /// Starts a game whose outside seats are picked by `outside_seats`, once the roles are dealt.
    pub(crate) fn start_with(
        setup: &Setup,
        outside_seats: impl FnOnce(&GameState) -> PlayerSet,
        script: &impl Script,
    ) -> Result<Self, SetupError> {
        setup.params.check()?;
        let world = World::new(setup.level.clone(), setup.params.clone(), setup.seed)?;
        let agents = world
            .game_state
            .everyone()
            .iter()
            .map(|player| Agent::new(setup.seed, &world.situation(player)));
        let mut game = Self {
            agents: agents.collect(),
            outside_seats: outside_seats(&world.game_state),
            seats: vec![SeatState::default(); world.actors.len()],
            world,
            seed: setup.seed,
            built_in_turns: 0,
            outside_turns: 0,
            decisions: Vec::new(),
        };
        game.let_agents_decide(script);
        Ok(game)
    }

    /// The outside seat that must answer before the next step.
    pub(crate) fn awaited(&self) -> Option<PlayerId> {
        self.world.prompt().map(|(player, _)| player)
    }

    /// Advances one tick. Nobody may be awaited.
    pub(crate) fn step(&mut self) {
        self.step_with(&Unscripted);
    }

    pub(super) fn step_with(&mut self, script: &impl Script) {
        self.world.step();
        self.let_agents_decide(script);
    }

    pub(super) fn edit(&mut self, edit: &Edit, script: &impl Script) -> Result<(), EditError> {
        if let Edit::Keyboard(input) = edit {
            self.check_words(input).map_err(EditError::BadStatement)?;
        }
        self.world.edit(edit)?;
        self.let_agents_decide(script);
        Ok(())
    }

    /// A person's claims and ballots have to pass the same check as an outside agent's.
    fn check_words(&self, input: &KeyboardInput) -> Result<(), IllegalAnswer> {
        let Some(player) = self.world.keyboard_player() else {
            return Ok(());
        };
        let (prompt, action) = match input {
            KeyboardInput::Say(claims) => (Prompt::Speak, Action::claiming(claims.clone())),
            KeyboardInput::Vote(ballot) => (Prompt::Vote, Action::Vote(*ballot)),
            _ => return Ok(()),
        };
        Question::new(&self.world, player, prompt, None).check(&action)
    }

    /// Why this is no answer to the open question, if it is not.
    pub(crate) fn check_answer(&self, answer: &Answer) -> Result<(), IllegalAnswer> {
        self.question()
            .ok_or(IllegalAnswer::NoQuestion)?
            .check(&answer.action)
    }

    /// Carries out the awaited seat's answer, which must be a legal one.
    pub(crate) fn carry_out(&mut self, answer: &Answer, script: &impl Script) {
        let Some((player, prompt)) = self.world.prompt() else {
            return;
        };
        let seat = &mut self.seats[player.index()];
        seat.perceived.clear();
        self.outside_turns += 1;
        if answer.choice == Answer::BUILT_IN {
            seat.built_in_suspicion = Some(self.agents[player.index()].belief().suspicion());
            self.built_in_turns += 1;
            self.ask_agent(player, prompt, script);
            return self.let_agents_decide(script);
        }
        seat.built_in_suspicion = None;
        if let Some(suspicion) = &answer.suspicion {
            seat.reported_suspicion = **suspicion;
        }
        let decision = Decision::new(self.world.tick, prompt, answer.ranked.clone());
        self.act(answer.action.clone(), decision);
        self.let_agents_decide(script);
    }

    /// Gives an outside seat to its built-in agent.
    pub(super) fn dismiss(&mut self, player: PlayerId, script: &impl Script) {
        self.outside_seats = self.outside_seats.without(player);
        self.let_agents_decide(script);
    }

    pub(crate) fn reported_suspicion(&self, player: PlayerId) -> &Suspicion {
        let seat = &self.seats[player.index()];
        seat.built_in_suspicion
            .as_ref()
            .unwrap_or(&seat.reported_suspicion)
    }

    /// Drops the events and decisions that are waiting to be read.
    pub(super) fn drop_unread(&mut self) {
        self.world.clear_events();
        self.decisions.clear();
    }

    /// A turn to speak has no `decision`.
    fn act(&mut self, action: Action, decision: Option<Decision>) {
        let Some((player, _)) = self.world.next_prompt() else {
            return;
        };
        if let Some(decision) = decision {
            self.seats[player.index()].decisions_made += 1;
            self.decisions.push((player, decision));
        }
        self.world.act(player, action);
    }

    /// Hands out observations and asks agents until nobody has anything to decide, or an outside seat has.
    fn let_agents_decide(&mut self, script: &impl Script) {
        loop {
            self.hand_out_observations();
            match self.world.prompt() {
                Some((player, prompt)) if !self.outside_seats.contains(player) => {
                    self.ask_agent(player, prompt, script);
                }
                _ => return,
            }
        }
    }

    fn hand_out_observations(&mut self) {
        if self.world.observations().is_empty() {
            return;
        }
        let common = CommonKnowledge::of(&self.world);
        let mut areas = AreaCache::default();
        for &(player, ref observation) in self.world.observations() {
            self.agents[player.index()].observe(&common, observation);
            if self.outside_seats.contains(player) {
                self.seats[player.index()]
                    .perceived
                    .note(player, &common, observation, &mut areas);
            }
        }
        self.world.clear_observations();
    }

    /// The agent thinks even where the script overrules it. It is then in the same state after a replay
    /// as after the first time, so a fork that changes nothing goes on like the original.
    fn ask_agent(&mut self, player: PlayerId, prompt: Prompt, script: &impl Script) {
        let tick = self.world.tick;
        let question = Question::new(&self.world, player, prompt, None);
        let agent = &mut self.agents[player.index()];
        if prompt == Prompt::Speak {
            let own = agent.speak(&question.here);
            return self.act(script.statement(player, tick).unwrap_or(own), None);
        }

        let own = agent.decide(&question);
        let fits = |recorded: &&Decision| {
            recorded.tick == tick
                && recorded.prompt == prompt
                && question.check(&recorded.action()).is_ok()
        };
        let recorded = script
            .decision(player, self.seats[player.index()].decisions_made)
            .filter(fits);
        let decision = recorded.cloned().unwrap_or(own);
        agent.commit(&question.here, &decision);
        self.act(decision.action(), Some(decision));
    }
}
