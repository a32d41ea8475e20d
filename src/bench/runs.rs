use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::skeld;
use crate::app::Branches;
use crate::game::{Run, Setup};
use crate::params::Params;
use crate::remote::AgentCommands;
use crate::sim::{Edit, Tick};
use crate::study::Pool;

/// Each call plays the default games of `games` seeds on that many threads.
pub fn sweep(threads: usize, games: u64) -> impl Fn() {
    let base = Setup::new(skeld(), Params::default(), 0);
    move || {
        let pool = Pool {
            threads,
            stop: &AtomicBool::new(false),
        };
        pool.run_on_threads(
            games,
            |seed| {
                Setup {
                    seed,
                    ..base.clone()
                }
                .play(|_, _| {})
            },
            |_, game| game.map(drop),
        )
        .expect("it can be played");
    }
}

/// Plays a default game with the crew's seats given to a command, and gives the number of its answers.
pub fn play_with_agent(command: &str) -> impl Fn() -> usize + use<> {
    let commands = AgentCommands {
        seats: vec![format!("crew={command}").parse().expect("it is a seat")],
        ..AgentCommands::default()
    };
    let setup = Setup {
        lineup: commands.lineup(),
        ..Setup::new(skeld(), Params::default(), 1)
    };
    move || {
        let mut run = Run::new(&setup).expect("it can be played");
        run.wait_for(Tick::NEVER).expect("the agent works");
        run.answers(Tick::NEVER).count()
    }
}

/// 20 minutes.
const MAX_GAME_TICKS: u32 = 72_000;

/// A game of 15 players that lasts the full 20 minutes.
pub struct LongGame(Branches);

impl LongGame {
    /// Gives a function that plays it, so that finding it and compiling its map are not measured.
    pub fn find() -> impl Fn() -> Self {
        let mut params = Params::default();
        params.game.players = 15;
        params.game.impostors = 2;
        params.kill.cooldown = 120.0;
        params.agents.vote_threshold = 1.0;
        params.tasks.long = 5;
        params.tasks.short = 8;
        params.tasks.duration_factor = 5.0;
        let base = Setup::new(skeld(), params, 0);
        let mut setups = (0..).map(|seed| Setup {
            seed,
            ..base.clone()
        });
        let setup = setups
            .find(|setup| {
                setup
                    .play(|_, _| {})
                    .is_ok_and(|game| game.ticks == MAX_GAME_TICKS)
            })
            .expect("the seeds never run out");
        move || {
            let mut run = Run::new(&setup).expect("it was played before");
            run.wait_for(Tick::NEVER).expect("it has no outside seats");
            Self(Branches::new(run))
        }
    }

    /// Reads all that the history holds of a tick.
    pub fn seek(&self, tick: u32) {
        let at = self.0.current().history().at(Tick(tick));
        std::hint::black_box(at.events());
        for player in at.game_state.everyone().iter() {
            std::hint::black_box((
                at.place(player),
                at.status(player),
                at.route(player),
                at.decisions(player),
                at.evidence(player),
                at.suspicion(player),
            ));
        }
    }

    /// Forks with a wider vision, and deletes the fork.
    pub fn fork(&mut self, tick: u32) {
        let mut rules = self.0.current().history().at(Tick(0)).rules.clone();
        rules.vision.crew_radius = 8.0;
        self.0
            .edit(Tick(tick), Edit::Rules(Arc::new(rules)), None)
            .expect("rules are never refused");
        self.0.delete(self.0.current().id);
    }

    pub fn history(&self) -> impl Sized + use<> {
        self.0.current().history().clone()
    }

    pub fn recording_bytes(&self) -> anyhow::Result<usize> {
        crate::files::recording::encode(
            self.0.current().run().expect("it is ours"),
            "",
            &[],
            &Params::default(),
        )
        .map(|bytes| bytes.len())
    }

    /// Its first ticks as the lines of a trace that has every field in every frame.
    pub fn trace_lines(&self, frames: u32) -> Vec<String> {
        super::traces::full_frames(self.0.current().history(), frames)
    }
}
