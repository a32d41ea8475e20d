//! How outside agents fare over many games, against the built-in ones on the same seeds.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{BuiltInTurns, Estimate, PairedGain};
use crate::game::{InputLog, Lineup, Run, Seat, Setup, Summary};
use crate::sim::{PlayerId, Role, Tick, Winner};

/// Only this many of the worst games are kept, since each holds all of its agents' answers.
const KEPT_GAMES: usize = 50;

/// One game of the outside agents, as the side that holds one seat fared in it.
#[derive(Clone, Serialize, Deserialize)]
pub struct EvaluatedGame {
    pub summary: Summary,
    /// The first player in that seat.
    pub player: PlayerId,
    pub role: Role,
    /// Whether that side wins this seed with built-in agents in every seat.
    pub built_in_won: bool,
    /// The inputs, which bring the game back even if the agents would not answer the same again.
    #[serde(skip)]
    pub log: Arc<InputLog>,
}

fn is_won_by(role: Role, summary: &Summary) -> bool {
    summary.winner
        == if role == Role::Crew {
            Winner::Crew
        } else {
            Winner::Impostors
        }
}

impl EvaluatedGame {
    /// Plays a game, and then its seed with built-in agents alone. `None` if `go_on` said no before
    /// the end.
    pub fn play(
        setup: &Setup,
        seat: Seat,
        go_on: impl Fn() -> bool,
    ) -> anyhow::Result<Option<Self>> {
        let mut run = Run::new(setup)?;
        let start = run.history().at(Tick(0)).game_state;
        let Some(player) = seat.players(start).iter().next() else {
            anyhow::bail!("{seat} is not in a game of {} players", start.players.len());
        };
        let role = start.player(player).role;
        run.play_while(go_on)?;
        let Some(summary) = run.game().and_then(|game| game.summary()) else {
            return Ok(None);
        };
        let built_in = Setup {
            lineup: Lineup::default(),
            ..setup.clone()
        }
        .play(|_, _| {})?;
        let log = Arc::new(run.input_log(Tick::NEVER));
        Ok(Some(Self {
            summary,
            player,
            role,
            built_in_won: is_won_by(role, &built_in),
            log,
        }))
    }

    pub fn is_won(&self) -> bool {
        is_won_by(self.role, &self.summary)
    }
}

/// Running totals over evaluated games.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Evaluation {
    pub games: u64,
    wins: u64,
    built_in_wins: u64,
    gain: PairedGain,
    pub built_in_turns: BuiltInTurns,
    /// Games that were not won, the worst first: those that the built-in agents win, and of those the shortest.
    pub worst: Vec<EvaluatedGame>,
}

impl Evaluation {
    pub fn add(&mut self, game: EvaluatedGame) {
        self.games += 1;
        self.wins += u64::from(game.is_won());
        self.built_in_wins += u64::from(game.built_in_won);
        self.gain.add(game.is_won(), game.built_in_won);
        self.built_in_turns.add(&game.summary);
        if !game.is_won() {
            self.worst.push(game);
            self.worst
                .sort_by_key(|game| (!game.built_in_won, game.summary.ticks));
            self.worst.truncate(KEPT_GAMES);
        }
    }

    pub fn win_rate(&self) -> Option<Estimate> {
        Estimate::of_trials(self.wins, self.games)
    }

    pub fn built_in_win_rate(&self) -> Option<Estimate> {
        Estimate::of_trials(self.built_in_wins, self.games)
    }

    /// The outside agents' win rate less that of the built-in ones, paired by seed.
    pub fn gain(&self) -> Option<Estimate> {
        self.gain.estimate()
    }
}
