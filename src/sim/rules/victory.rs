//! How a game is won, and how it ends.

use crate::sim::state::world_state::WorldState;
use crate::sim::{Cause, EventKind, Observation};

/// Ends the game if one side has won on numbers or tasks.
pub(in crate::sim) fn end_if_won(world: &mut WorldState) {
    let living = world.game_state.living();
    let impostors = (living & world.game_state.impostors()).len();
    let (done, total) = world.game_state.task_bar();
    if impostors == 0 {
        end_game(world, Cause::Ejection);
    } else if impostors * 2 >= living.len() {
        end_game(world, Cause::Parity);
    } else if done == total && total > 0 {
        end_game(world, Cause::Tasks);
    }
}

/// Ends the game and tells everyone, unless it has ended already.
pub(in crate::sim) fn end_game(world: &mut WorldState, cause: Cause) {
    if world.game_state.ended.is_none() {
        world.game_state.ended = Some(cause);
        world.emit(EventKind::End {
            winner: cause.winner(),
            cause,
        });
        world.outbox.tell(
            world.game_state.everyone(),
            &Observation::GameOver {
                cause,
                impostors: world.game_state.impostors(),
            },
        );
    }
}
