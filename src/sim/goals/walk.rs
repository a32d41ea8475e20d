//! Moves players along their routes, tick by tick.

use crate::geom::{DoorSet, Point, Segment};
use crate::sim::rules::doors::learn_of_doors;
use crate::sim::state::world_state::WorldState;
use crate::sim::{Activity, Decontaminating, PlayerId, TICKS_PER_SECOND};

/// How far the player moves in one tick.
pub(in crate::sim) fn stride(world: &WorldState, player: PlayerId) -> f64 {
    let rules = &world.rules;
    let speed = match world.actor(player).status.decontaminating {
        Some(stay) => rules
            .game
            .walk_speed
            .min(world.zones.speed_limit(stay, rules)),
        None if world.game_state.is_alive(player) => rules.game.walk_speed,
        None => rules.ghost.speed,
    };
    speed / TICKS_PER_SECOND
}

/// Moves the player one tick along their route.
pub(in crate::sim) fn walk_along_route(world: &mut WorldState, player: PlayerId) {
    let actor = world.actor(player);
    let Some(step) = actor.walk.next_step(actor.at, stride(world, player)) else {
        return;
    };
    let at = step.to;

    if is_held_in_zone(world, player, at) {
        return world.actor_mut(player).halt();
    }
    // The route avoids only the doors that the player knows of, so it may walk into another.
    if !world.game_state.closed.is_empty() && world.game_state.is_alive(player) {
        let path = Segment::new(actor.at, at);
        let touched: DoorSet = world
            .level
            .router
            .doors_across(path, &world.game_state.closed)
            .collect();
        if !touched.is_empty() {
            world.actor_mut(player).halt();
            return learn_of_doors(world, player, touched, DoorSet::NONE);
        }
    }

    move_to(world, player, at);
    let actor = world.actor_mut(player);
    if let Some(ahead) = actor.walk.take_step(step) {
        actor.face(ahead);
    }
}

/// Puts a walking player at `to`, and notes if that enters or leaves a decontamination zone.
pub(in crate::sim) fn move_to(world: &mut WorldState, player: PlayerId, to: Point) {
    let zone = if world.game_state.is_alive(player) {
        world.zones.zone_at(&world.level, to)
    } else {
        None
    };
    let since = world.tick;
    let actor = world.actor_mut(player);
    actor.at = to;
    actor.status.activity = Activity::Walking;
    if actor.status.decontaminating.map(|stay| stay.zone) != zone {
        actor.status.decontaminating = zone.map(|zone| Decontaminating { zone, since });
    }
}

/// Whether a step to `to` would leave a decontamination zone too soon.
pub(in crate::sim) fn is_held_in_zone(world: &WorldState, player: PlayerId, to: Point) -> bool {
    world
        .actor(player)
        .status
        .decontaminating
        .is_some_and(|stay| {
            world.tick.since(stay.since) < world.rules.ship.decontamination_time
                && world.zones.zone_at(&world.level, to) != Some(stay.zone)
        })
}
