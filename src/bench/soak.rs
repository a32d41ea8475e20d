//! Many games, checked as they are played.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::files;
use crate::game::{Game, Setup};
use crate::params::Params;
use crate::sim::{Activity, Tick};
use crate::study::{Pool, cores};

/// Ticks between two checks.
const INTERVAL: u32 = 30;

/// Nobody may stand idle in one place for longer, in seconds.
const STUCK: f64 = 45.0;

/// Plays seeds from 0 up, every tenth with another number of players. Gives the broken invariants.
pub fn soak(map: &Path, games: u64) -> Vec<String> {
    let (level, mut broken) = (Arc::new(files::load_map(map).expect("the map is valid")), Vec::new());
    let play = |seed: u64| {
        let (mut params, players) = (Params::default(), 4 + (seed / 10 % 12) as u32);
        if seed.is_multiple_of(10) {
            (params.game.players, params.game.impostors) = (players, players / 4);
        }
        check(Game::start(&Setup::new(level.clone(), params, seed)).expect("the map hosts a game"))
    };
    _ = Pool { threads: cores(), stop: &AtomicBool::new(false) }.run(games, play, |seed, fault| {
        broken.extend(fault.map(|fault| format!("seed {seed}: {fault}")));
        Ok::<_, ()>(())
    });
    broken
}

fn check(mut game: Game) -> Option<String> {
    let mut busy: Vec<_> = game.world.actors.iter().map(|actor| (actor.at, Tick(0))).collect();
    while !game.is_over() {
        (0..INTERVAL).for_each(|_| game.step());
        let world = &game.world;
        for player in world.game_state.living().iter() {
            let (actor, (was_at, since)) = (&world.actors[player.index()], &mut busy[player.index()]);
            if !world.level.can_stand(actor.at, &world.game_state.closed)
                && !actor.status.activity.is_hidden()
            {
                return Some(format!("{player} is in a wall or a door at tick {}", world.tick.0));
            }
            if *was_at != actor.at
                || actor.status.activity != Activity::Idle
                || world.game_state.meeting.is_some()
            {
                (*was_at, *since) = (actor.at, world.tick);
            } else if world.tick.since(*since) > STUCK {
                return Some(format!("{player} is stuck at tick {}", world.tick.0));
            }
        }
    }
    let truth = game.world.game_state.impostors();
    let has_ruled_it_out = |agent: &crate::agent::Agent| {
        !agent.belief().posterior().iter().any(|&(set, chance)| set == truth && chance > 0.0)
    };
    let wrong = (game.world.game_state.everyone() - truth)
        .iter()
        .find(|player| has_ruled_it_out(&game.agents[player.index()]));
    wrong.map(|player| format!("{player} has ruled out the true impostors"))
}
