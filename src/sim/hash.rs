//! A fingerprint of the world, by which two games are told to be the same.

use std::hash::Hasher;

use fnv::FnvHasher;

use crate::sim::Life;
use crate::sim::state::world_state::WorldState;

/// A fingerprint of the state. Bytes are fed in by hand, since derived hashes differ between platforms.
pub(in crate::sim) fn fingerprint(world: &WorldState) -> u64 {
    let mut hasher = FnvHasher::default();
    let mut feed = |values: &[u64]| {
        for value in values {
            hasher.write(&value.to_le_bytes());
        }
    };
    let game_state = &world.game_state;
    feed(
        &[
            world.tick.0,
            game_state.meetings,
            game_state.sabotage_ready.0,
            game_state.button_ready.0,
        ]
        .map(u64::from),
    );
    feed(&[game_state.ended.map_or(0, |cause| cause as u64 + 1)]);
    for (player, actor) in game_state.players.iter().zip(&world.actors) {
        feed(&[
            actor.at.x.to_bits(),
            actor.at.y.to_bits(),
            player.role as u64,
        ]);
        feed(&[player.kill_ready.0, player.button_presses].map(u64::from));
        feed(&match player.life {
            Life::Alive => [0, 0],
            Life::Killed { tick, .. } => [1, tick.0.into()],
            Life::Ejected { tick } => [2, tick.0.into()],
        });
        for task in player.tasks.iter() {
            feed(&[task.stages_done as u64]);
        }
    }
    for body in &game_state.bodies {
        feed(&[
            body.victim.0.into(),
            body.at.x.to_bits(),
            body.at.y.to_bits(),
        ]);
    }
    for door in game_state.closed.iter() {
        feed(&[door.0.into()]);
    }
    if let Some(sabotage) = &game_state.sabotage {
        feed(&[sabotage.kind as u64, sabotage.since.0.into()]);
    }
    hasher.finish()
}
