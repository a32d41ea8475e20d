//! Locking doors, and what players believe about them.

use crate::geom::{DoorId, DoorSet, Point, Segment};
use crate::map::{AreaId, RoomDoors};
use crate::sim::goals::route::plan_route;
use crate::sim::rules::sight::in_sight;
use crate::sim::state::awareness::{ClosedDoor, DoorNews};
use crate::sim::state::world_state::WorldState;
use crate::sim::{Activity, EventKind, Lock, Observation, Occasion, PlayerId};

/// Units within which a player can tell whether a door is closed, even in the dark.
const WITHIN_TOUCH: f64 = 1.0;

/// Whether someone who `sees` some places can tell that a door is open or closed: its middle must be among them.
pub fn sees_door(door: Segment, sees: impl Fn(Point) -> bool) -> bool {
    sees(door.middle())
}

/// Closes a room's doors for the lock time. With no `player`, it is an intervention.
pub(in crate::sim) fn lock_room(world: &mut WorldState, player: Option<PlayerId>, room: AreaId) {
    let level = world.level.clone();
    let Some(doors) = level.play_area.doors_of(room) else {
        return;
    };
    let since = world.tick;
    let ship = &world.rules.ship;
    let until = since.after(ship.lock_time);
    let ready = since.after(ship.lock_cooldown.max(ship.lock_time));
    world.game_state.locks.retain(|lock| lock.room != room);
    world.game_state.locks.push(Lock {
        room,
        doors,
        since,
        until,
        ready,
    });
    let floor = &level.floors[room.index()];
    world.emit(EventKind::Lock {
        player,
        room: floor.name.clone(),
        at: floor.bounds.center(),
    });
    update_closed_doors(world);
    if let Some(player) = player {
        learn_of_doors(world, player, doors, DoorSet::NONE);
    }
}

/// Opens the doors whose lock has run out, and forgets the locks that have cooled down.
pub(in crate::sim) fn step_doors(world: &mut WorldState) {
    let tick = world.tick;
    if world
        .game_state
        .locks
        .iter()
        .any(|lock| lock.until == tick || lock.ready <= tick)
    {
        world.game_state.locks.retain(|lock| lock.ready > tick);
        update_closed_doors(world);
    }
}

/// Closes exactly the doors of the locked rooms, and moves aside whoever stands in one.
pub(in crate::sim) fn update_closed_doors(world: &mut WorldState) {
    let locked = world
        .game_state
        .locks
        .iter()
        .filter(|lock| lock.until > world.tick);
    let closed: DoorSet = locked.flat_map(|lock| lock.doors.iter()).collect();
    world.game_state.closed = closed;
    for player in world.game_state.living().iter() {
        let actor = &mut world.actors[player.index()];
        if world
            .level
            .router
            .doors_at(actor.at, &closed)
            .next()
            .is_some()
        {
            actor.at = world.level.settle(actor.at, &closed);
            if matches!(actor.status.activity, Activity::Working { .. }) {
                actor.status.activity = Activity::Idle;
            }
            plan_route(world, player);
        }
    }
}

/// Notes the doors in view, and assumes that one out of view has opened once a lock would have run out.
pub(in crate::sim) fn look_at_doors(world: &mut WorldState, player: PlayerId) {
    let actor = world.actor(player);
    if world.game_state.closed.is_empty() && actor.awareness.closed_doors().is_empty() {
        return;
    }
    let in_view = |door: DoorId| {
        sees_door(world.level.doors[door.index()], |at| {
            in_sight(world, player, at)
        })
    };
    let believed = actor.awareness.believed_closed();
    let shut: DoorSet = world
        .game_state
        .closed
        .iter()
        .filter(|&door| !believed.contains(door) && in_view(door))
        .collect();
    let open = actor
        .awareness
        .closed_doors()
        .iter()
        .filter(|&&ClosedDoor { door, since }| {
            let at_hand = world.level.doors[door.index()].distance(actor.at) < WITHIN_TOUCH;
            let stale = world.tick.since(since) > world.rules.ship.lock_time;
            if at_hand || in_view(door) {
                !world.game_state.closed.contains(door)
            } else {
                stale
            }
        });
    let open = open.map(|known| known.door).collect();
    let level = world.level.clone();
    for RoomDoors { room, doors } in &level.play_area.locks {
        let has = |set: DoorSet| doors.iter().any(|door| set.contains(door));
        if has(shut) && !has(believed) {
            world
                .outbox
                .tell_one(player, Observation::SawLockedRoom(*room));
        }
    }
    learn_of_doors(world, player, shut, open);
}

/// Tells a player that some doors are `shut` and others `open`. If that is news, it plans its route
/// again, and may choose again among the goals that had been cut off.
pub(in crate::sim) fn learn_of_doors(
    world: &mut WorldState,
    player: PlayerId,
    shut: DoorSet,
    open: DoorSet,
) {
    let tick = world.tick;
    // A ghost walks through doors, so it has no need to remember them.
    let shut = if world.game_state.is_alive(player) {
        shut
    } else {
        DoorSet::NONE
    };
    let actor = world.actor_mut(player);
    let news = actor.awareness.note_doors(tick, shut, open);
    if news != DoorNews::None && actor.walk.is_under_way() {
        plan_route(world, player);
    }
    if news == DoorNews::WayOpened {
        world.prompt_for_goal(player, Occasion::WayLocked);
    }
}
