//! Locking doors, and what players believe about them.

use crate::geom::{DoorId, DoorSet, Point, Segment};
use crate::map::{AreaId, RoomDoors};
use crate::sim::state::actor::ClosedDoor;
use crate::sim::{Activity, EventKind, Lock, Observation, Occasion, PlayerId, World};

/// Units within which a player can tell whether a door is closed, even in the dark.
const WITHIN_TOUCH: f64 = 1.0;

/// Whether someone who `sees` some places can tell that a door is open or closed: its middle must be among them.
pub fn sees_door(door: Segment, sees: impl Fn(Point) -> bool) -> bool {
    sees(door.middle())
}

impl World {
    pub(in crate::sim) fn lock(&mut self, player: Option<PlayerId>, room: AreaId) {
        let level = self.level.clone();
        let Some(doors) = level.play_area.doors_of(room) else {
            return;
        };
        let since = self.tick;
        let ship = &self.rules.ship;
        let until = since.after(ship.lock_time);
        let ready = since.after(ship.lock_cooldown.max(ship.lock_time));
        self.game_state.locks.retain(|lock| lock.room != room);
        self.game_state.locks.push(Lock {
            room,
            doors,
            since,
            until,
            ready,
        });
        let floor = &level.floors[room.index()];
        self.emit(EventKind::Lock {
            player,
            room: floor.name.clone(),
            at: floor.bounds.center(),
        });
        self.update_closed();
        if let Some(player) = player {
            self.learn_of_doors(player, doors, DoorSet::NONE);
        }
    }

    pub(in crate::sim) fn step_doors(&mut self) {
        let tick = self.tick;
        if self
            .game_state
            .locks
            .iter()
            .any(|lock| lock.until == tick || lock.ready <= tick)
        {
            self.game_state.locks.retain(|lock| lock.ready > tick);
            self.update_closed();
        }
    }

    /// Closes exactly the doors of the locked rooms, and moves aside whoever stands in one.
    pub(in crate::sim) fn update_closed(&mut self) {
        let locked = self
            .game_state
            .locks
            .iter()
            .filter(|lock| lock.until > self.tick);
        let closed: DoorSet = locked.flat_map(|lock| lock.doors.iter()).collect();
        self.game_state.closed = closed;
        for player in self.game_state.living().iter() {
            let actor = &mut self.actors[player.index()];
            if self
                .level
                .router
                .doors_at(actor.at, &closed)
                .next()
                .is_some()
            {
                actor.at = self.level.settle(actor.at, &closed);
                if matches!(actor.status.activity, Activity::Working { .. }) {
                    actor.status.activity = Activity::Idle;
                }
                self.plan(player);
            }
        }
    }

    /// Notes the doors in view, and assumes that one out of view has opened once a lock would have run out.
    pub(in crate::sim) fn look_at_doors(&mut self, player: PlayerId) {
        let actor = &self.actors[player.index()];
        if self.game_state.closed.is_empty() && actor.known_closed.is_empty() {
            return;
        }
        let in_view = |door: DoorId| {
            sees_door(self.level.doors[door.index()], |at| {
                self.in_sight(player, at)
            })
        };
        let believed = actor.believed_closed();
        let shut: DoorSet = self
            .game_state
            .closed
            .iter()
            .filter(|&door| !believed.contains(door) && in_view(door))
            .collect();
        let open = actor
            .known_closed
            .iter()
            .filter(|&&ClosedDoor { door, since }| {
                let at_hand = self.level.doors[door.index()].distance(actor.at) < WITHIN_TOUCH;
                let stale = self.tick.since(since) > self.rules.ship.lock_time;
                if at_hand || in_view(door) {
                    !self.game_state.closed.contains(door)
                } else {
                    stale
                }
            });
        let open = open.map(|known| known.door).collect();
        let level = self.level.clone();
        for RoomDoors { room, doors } in &level.play_area.locks {
            let has = |set: DoorSet| doors.iter().any(|door| set.contains(door));
            if has(shut) && !has(believed) {
                self.observations
                    .push((player, Observation::SawLockedRoom(*room)));
            }
        }
        self.learn_of_doors(player, shut, open);
    }

    pub(in crate::sim) fn learn_of_doors(
        &mut self,
        player: PlayerId,
        shut: DoorSet,
        open: DoorSet,
    ) {
        let tick = self.tick;
        let alive = self.game_state.is_alive(player);
        let actor = self.actor(player);
        let before = actor.believed_closed();
        actor
            .known_closed
            .retain(|known| !open.contains(known.door));
        for door in shut.iter() {
            if alive && !before.contains(door) {
                actor.known_closed.push(ClosedDoor { door, since: tick });
            }
        }
        if actor.believed_closed() == before {
            return;
        }
        let way_opened = !open.is_empty() && !actor.cut_off.is_empty();
        if way_opened {
            actor.cut_off.clear();
        }
        if actor.route.is_some() {
            self.plan(player);
        }
        if way_opened {
            self.prompt_for_goal(player, Occasion::WayLocked);
        }
    }
}
