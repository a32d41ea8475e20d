//! Moves the keyboard's player by the keys that are held, or to where a click has sent it.

use crate::geom::{DoorSet, Point};
use crate::sim::PlayerId;
use crate::sim::goals::route::find_route;
use crate::sim::goals::walk::{is_held_in_zone, move_to, stride, walk_along_route};
use crate::sim::state::actor::Walk;
use crate::sim::state::world_state::WorldState;

/// Units by which a steered ghost may leave the map's bounds.
const GHOST_MARGIN: f64 = 3.0;

/// A steered step that is shorter than this is not taken.
const STANDING_STILL: f64 = 1e-6;

/// One tick of the keyboard's player, who is on foot and has no goal.
pub(in crate::sim) fn step_keyboard_player(world: &mut WorldState, player: PlayerId) {
    let Some(seat) = &world.keyboard else {
        return;
    };
    if let Some(direction) = seat.direction() {
        steer(world, player, direction);
    } else if let Some(destination) = seat.destination() {
        if !world.actor(player).walk.is_under_way() {
            plan_walk_to(world, player, destination);
        }
        walk_along_route(world, player);
        if !world.actor(player).walk.is_under_way()
            && let Some(seat) = &mut world.keyboard
        {
            seat.cancel_walk();
        }
    } else {
        world.actor_mut(player).stop();
    }
}

/// Moves the player one tick in a direction of length 1, as far as walls and doors let it.
fn steer(world: &mut WorldState, player: PlayerId, direction: Point) {
    let from = world.actor(player).at;
    let step = direction * stride(world, player);
    let to = if world.game_state.is_alive(player) {
        world
            .level
            .router
            .slide(from, step, &world.game_state.closed)
    } else {
        world
            .level
            .bounds
            .grown(GHOST_MARGIN)
            .clamp(from + step)
            .limited()
    };
    world.actor_mut(player).status.facing = direction;
    if to.within(STANDING_STILL, from) || is_held_in_zone(world, player, to) {
        world.actor_mut(player).halt();
    } else {
        move_to(world, player, to);
    }
}

/// Plans a walk that has no goal, to the place nearest `to` where the player can be.
fn plan_walk_to(world: &mut WorldState, player: PlayerId, to: Point) {
    let to = if world.game_state.is_alive(player) {
        world.level.settle(to, &DoorSet::NONE)
    } else {
        world.level.bounds.grown(GHOST_MARGIN).clamp(to)
    };
    let route = find_route(world, player, to);
    world.actor_mut(player).walk = Walk::along(route);
}
