//! One game with seats that learn. It keeps no history, only the answers, from which that can be played again.

use std::str::FromStr;
use std::sync::Arc;

use super::actions::ActionTable;
use super::features::Features;
use super::notes::Notes;
use crate::agent::{Answer, Question};
use crate::game::{Game, Input, InputLog, Run, Seat, SeatError, Setup, SetupError, Unscripted};
use crate::sim::{GameState, IllegalAnswer, Life, PlayerId, PlayerSet, Role};

/// Names the players who learn, once the roles are dealt.
#[derive(Clone, Copy)]
pub enum SeatChoice {
    All(Seat),
    /// The first player of a side.
    One(Role),
}

/// Why an episode cannot start, or cannot take an action.
#[derive(Debug, thiserror::Error)]
pub enum EpisodeError {
    #[error("{0}; crewmate or impostor is one of that side")]
    UnknownSeat(SeatError),
    #[error("the game is over")]
    GameOver,
    #[error("an episode holds only answers")]
    NotAnAnswer,
    #[error("there is no action {number}; they go from 0 to {last}")]
    NoSuchAction { number: usize, last: usize },
    #[error(transparent)]
    Seat(#[from] SeatError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Illegal(#[from] IllegalAnswer),
}

impl FromStr for SeatChoice {
    type Err = EpisodeError;

    fn from_str(text: &str) -> Result<Self, EpisodeError> {
        match &*text.trim().to_lowercase() {
            "crewmate" => Ok(Self::One(Role::Crew)),
            "impostor" => Ok(Self::One(Role::Impostor)),
            _ => text
                .parse()
                .map(Self::All)
                .map_err(EpisodeError::UnknownSeat),
        }
    }
}

impl SeatChoice {
    fn players(self, game_state: &GameState) -> PlayerSet {
        match self {
            Self::All(seat) => seat.players(game_state),
            Self::One(role) => Seat::Side(role)
                .players(game_state)
                .iter()
                .take(1)
                .collect(),
        }
    }
}

/// What a player has brought about so far, for shaping rewards.
pub struct ShapingCounts {
    /// Stages of its own tasks that are done.
    pub task: usize,
    pub kill: usize,
    /// 1 once it is killed or ejected.
    pub death: usize,
    /// Players of the other side who were ejected.
    pub ejection: usize,
}

#[derive(Clone, Default)]
struct SeatMemory {
    notes: Notes,
    /// How much of what was perceived since the last answer is in the notes.
    entries_read: usize,
    answers_given: u64,
}

/// A game that is stepped from one learner's question to the next. It always stands at a question,
/// or at the end.
#[derive(Clone)]
pub struct Episode {
    pub setup: Setup,
    pub game: Game,
    pub log: InputLog,
    actions: Arc<ActionTable>,
    /// What each player remembers, by seat.
    memories: Vec<SeatMemory>,
}

impl Episode {
    /// Starts a game in which `seats` learn, and plays up to their first question.
    pub fn new(setup: Setup, seats: &[SeatChoice]) -> Result<Self, EpisodeError> {
        for seat in seats {
            if let SeatChoice::All(seat) = seat {
                seat.check(setup.params.game.players)?;
            }
        }
        let outside = |game_state: &GameState| {
            seats
                .iter()
                .flat_map(|seat| seat.players(game_state).iter())
                .collect()
        };
        let game = Game::start_with(&setup, outside, &Unscripted)?;
        let mut episode = Self {
            log: InputLog {
                outside_seats: game.outside_seats,
                inputs: Vec::new(),
            },
            actions: Arc::new(ActionTable::new(&setup)),
            memories: vec![SeatMemory::default(); setup.params.game.players as usize],
            setup,
            game,
        };
        episode.go_to_next_question();
        Ok(episode)
    }

    /// The episode whose log this is.
    pub fn from_log(setup: Setup, log: &InputLog) -> Result<Self, EpisodeError> {
        let seats: Vec<SeatChoice> = log
            .outside_seats
            .iter()
            .map(Seat::Player)
            .map(SeatChoice::All)
            .collect();
        let mut episode = Self::new(setup, &seats)?;
        for (_, input) in &log.inputs {
            let Input::Answer(_, answer) = input else {
                return Err(EpisodeError::NotAnAnswer);
            };
            episode.apply(Answer::clone(answer))?;
        }
        Ok(episode)
    }

    fn go_to_next_question(&mut self) {
        self.game.next_question();
        for player in self.log.outside_seats.iter() {
            let SeatMemory {
                notes,
                entries_read,
                ..
            } = &mut self.memories[player.index()];
            for entry in &self.game.perceived(player)[*entries_read..] {
                notes.take_in(entry);
                *entries_read += 1;
            }
        }
    }

    /// The question that waits for an answer.
    pub fn question(&self) -> Result<Question<'_>, EpisodeError> {
        self.game.question().ok_or(EpisodeError::GameOver)
    }

    /// The number of the open question. It counts that player's own questions. A count of all would
    /// tell how busy the unseen others are.
    pub fn question_id(&self) -> u64 {
        self.game
            .awaited()
            .map_or(0, |player| self.memories[player.index()].answers_given)
            + 1
    }

    /// Carries out an answer, and plays up to the next question. An answer that is not legal
    /// changes nothing.
    pub fn apply(&mut self, answer: Answer) -> Result<(), EpisodeError> {
        let player = self.game.awaited().ok_or(EpisodeError::GameOver)?;
        self.game.check_answer(&answer)?;
        let tick = self.game.world.tick;
        self.game.carry_out(&answer, &Unscripted);
        self.log
            .inputs
            .push((tick, Input::Answer(player, Arc::new(answer))));
        self.memories[player.index()].entries_read = 0;
        self.memories[player.index()].answers_given += 1;
        self.go_to_next_question();
        Ok(())
    }

    /// The answer to the open question that an action's number stands for. It need not be a legal one.
    pub fn answer_numbered(&self, number: usize) -> Result<Answer, EpisodeError> {
        let question = self.question()?;
        let answer = self.actions.answer(
            number,
            &question,
            &self.memories[question.here.me.index()].notes,
        );
        answer.ok_or(EpisodeError::NoSuchAction {
            number,
            last: self.actions.count() - 1,
        })
    }

    pub fn action_names(&self) -> Vec<String> {
        self.actions.names(&self.setup.level)
    }

    /// A player's action mask. It is all 0 unless it is that player's turn.
    pub fn mask(&self, player: PlayerId) -> Vec<u8> {
        match self
            .game
            .question()
            .filter(|question| question.here.me == player)
        {
            Some(question) => self.actions.mask(&question),
            None => vec![0; self.actions.count()],
        }
    }

    /// What a player knows, as numbers from -1 to 1.
    pub fn observation(&self, player: PlayerId) -> Vec<f32> {
        let mut values = Vec::with_capacity(4 * self.actions.count());
        self.write_features(player, Features(&mut |_, value| values.push(value)));
        values
    }

    /// The name of each number in an observation.
    pub fn observation_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        self.write_features(
            PlayerId(0),
            Features(&mut |name, _| names.push(name.to_string())),
        );
        names
    }

    fn write_features(&self, player: PlayerId, mut features: Features) {
        let world = &self.game.world;
        let prompt = world
            .prompt()
            .filter(|&(asked, _)| asked == player)
            .map(|(_, prompt)| prompt);
        features.write(
            &world.situation(player),
            prompt,
            &self.memories[player.index()].notes,
            &self.actions,
        );
    }

    pub fn progress(&self, player: PlayerId) -> ShapingCounts {
        let game_state = &self.game.world.game_state;
        let own = game_state.player(player);
        let stages = own.tasks.iter().map(|task| task.stages_done).sum();
        ShapingCounts {
            task: if own.role == Role::Crew { stages } else { 0 },
            kill: game_state
                .select(|other| matches!(other.life, Life::Killed { by, .. } if by == Some(player)))
                .len(),
            death: usize::from(!game_state.is_alive(player)),
            ejection: game_state
                .select(|other| {
                    other.role != own.role && matches!(other.life, Life::Ejected { .. })
                })
                .len(),
        }
    }

    /// Plays the answers again as a run, which has the whole history so far.
    pub fn to_run(&self) -> Result<Run, SetupError> {
        Run::from_log(&self.setup, &self.log, self.game.world.tick)
    }
}
