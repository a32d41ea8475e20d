//! Many games, checked as they are played.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::agent::LoopWatch;
use crate::files;
use crate::game::{Game, Setup};
use crate::geom::Point;
use crate::params::{Params, Tunable};
use crate::sim::{Activity, Tick};
use crate::study::{Pool, cores};

/// Ticks between two checks.
const INTERVAL: u32 = 30;

/// Nobody may stand idle in one place for longer, in seconds.
const STUCK: f64 = 45.0;

/// Each is drawn from its whole range.
const LOBBY_SETTINGS: [&str; 10] = [
    "meeting.anonymous_votes",
    "meeting.reveal_roles",
    "tasks.visual",
    "tasks.bar_updates",
    "tasks.common",
    "tasks.long",
    "tasks.short",
    "kill.range",
    "agents.crew",
    "agents.impostors",
];

/// Plays seeds from 0 up, every fourth in a lobby with random settings. Gives the broken invariants.
pub fn soak(map: &Path, games: u64) -> Vec<String> {
    let level = Arc::new(files::load_map(map).expect("the map is valid"));
    let play = |seed: u64| {
        let params = if seed.is_multiple_of(4) {
            random_lobby(seed)
        } else {
            Params::default()
        };
        check(Game::start(&Setup::new(level.clone(), params, seed)).expect("the map hosts a game"))
    };
    let mut broken = Vec::new();
    _ = Pool {
        threads: cores(),
        stop: &AtomicBool::new(false),
    }
    .run_on_threads(games, play, |seed, fault| {
        if let Some(fault) = fault {
            broken.push(format!("seed {seed}: {fault}"));
        }
        Ok::<_, ()>(())
    });
    broken
}

fn random_lobby(seed: u64) -> Params {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut params = Params::default();
    params.game.players = random.random_range(4..=15);
    params.game.impostors = random.random_range(1..=((params.game.players - 1) / 2).min(3));
    for key in LOBBY_SETTINGS {
        let tunable = Tunable::find(key).expect("it is a key");
        let range = tunable.domain.range();
        tunable.set_nearest(&mut params, random.random_range(range.min..=range.max));
    }
    params
}

/// Where and when a player last moved or did anything.
struct LastActive {
    at: Point,
    tick: Tick,
}

/// Plays the game, and gives the first invariant that it breaks.
fn check(mut game: Game) -> Option<String> {
    let mut last_active: Vec<_> = game
        .world
        .actors
        .iter()
        .map(|actor| LastActive {
            at: actor.at,
            tick: Tick(0),
        })
        .collect();
    let mut loops = LoopWatch::default();
    while !game.is_over() {
        for _ in 0..INTERVAL {
            game.step();
        }
        for (player, decision) in game.decisions.drain(..) {
            if loops.is_looping(player, &decision) {
                return Some(format!(
                    "{player} chooses {:?} over and over at tick {}",
                    decision.winner().choice,
                    decision.tick.0
                ));
            }
        }
        let world = &game.world;
        for player in world.game_state.living().iter() {
            let actor = &world.actors[player.index()];
            let last = &mut last_active[player.index()];
            if !world.level.can_stand(actor.at, &world.game_state.closed)
                && !actor.status.activity.is_hidden()
            {
                return Some(format!(
                    "{player} is in a wall or a door at tick {}",
                    world.tick.0
                ));
            }
            if last.at != actor.at
                || actor.status.activity != Activity::Idle
                || world.game_state.meeting.is_some()
            {
                *last = LastActive {
                    at: actor.at,
                    tick: world.tick,
                };
            } else if world.tick.since(last.tick) > STUCK {
                return Some(format!("{player} is stuck at tick {}", world.tick.0));
            }
        }
    }
    let truth = game.world.game_state.impostors();
    let has_ruled_it_out = |agent: &crate::agent::Agent| {
        !agent
            .belief()
            .posterior()
            .iter()
            .any(|&(set, chance)| set == truth && chance > 0.0)
    };
    let wrong = (game.world.game_state.everyone() - truth)
        .iter()
        .find(|player| has_ruled_it_out(&game.agents[player.index()]));
    wrong.map(|player| format!("{player} has ruled out the true impostors"))
}
