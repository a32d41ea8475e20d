//! Plans routes and moves players along them.

use std::sync::Arc;

use super::{Activity, Decontaminating, Occasion, PlayerId, Route, TICKS_PER_SECOND, World};
use crate::geom::{DoorSet, Point, Segment, ring_contains};

impl World {
    /// Finds a route to the player's goal around the doors that they believe to be closed. If those
    /// leave no way, the route leads up to one of them, and the mind is told.
    pub(super) fn plan(&mut self, player: PlayerId) {
        let actor = &self.actors[player.index()];
        let from = actor.at;
        let believed = actor.believed_closed();
        let on_foot = matches!(actor.status.activity, Activity::Idle | Activity::Walking);
        let goal = actor.status.goal.filter(|_| on_foot);
        let Some((goal, to)) = goal.and_then(|goal| Some((goal, self.destination(player, goal)?))) else {
            self.actor(player).route = None;
            return;
        };
        let path = |avoiding: DoorSet| {
            self.level
                .router
                .path(from, to, &avoiding)
                .ok()
                .map(|path| Route { points: path.points, avoiding })
        };
        let route = if self.game_state.is_alive(player) {
            path(believed).or_else(|| path(DoorSet::NONE))
        } else {
            Some(Route { points: vec![from, to], avoiding: believed })
        };
        let newly_cut_off =
            route.as_ref().is_some_and(|r| r.avoiding != believed) && !actor.cut_off.contains(&goal);
        let actor = self.actor(player);
        actor.route = route.map(Arc::new);
        actor.waypoint = 0;
        if newly_cut_off {
            actor.cut_off.push(goal);
            self.prompt_for_goal(player, Occasion::WayLocked);
        }
    }

    /// Moves the player one tick along their route.
    pub(super) fn walk(&mut self, player: PlayerId) {
        let alive = self.game_state.is_alive(player);
        let actor = &self.actors[player.index()];
        let Some(route) = &actor.route else { return };
        let decontamination_time = self.rules.ship.decontamination_time;
        let speed = match actor.status.decontaminating {
            Some(Decontaminating { zone, .. }) => {
                self.rules.game.walk_speed.min(self.zones[zone].length / decontamination_time)
            }
            None if alive => self.rules.game.walk_speed,
            None => self.rules.ghost.speed,
        };

        let mut at = actor.at;
        let mut waypoint = actor.waypoint;
        let mut stride = speed / TICKS_PER_SECOND;
        while let Some(&target) = route.points.get(waypoint) {
            let distance = at.distance(target);
            if distance > stride {
                at = at.lerp(target, stride / distance);
                break;
            }
            at = target;
            waypoint += 1;
            stride -= distance;
        }
        let ahead = route.points.get(waypoint).copied();

        let zone = if alive { self.zone_at(at) } else { None };
        let decontaminating = match actor.status.decontaminating {
            Some(stay) if zone == Some(stay.zone) => Some(stay),
            Some(stay) if self.tick.since(stay.since) < decontamination_time => return self.halt(player),
            _ => zone.map(|zone| Decontaminating { zone, since: self.tick }),
        };
        if alive && !self.game_state.closed.is_empty() {
            let step = Segment::new(actor.at, at);
            let touched: DoorSet = self.level.router.doors_across(step, &self.game_state.closed).collect();
            if !touched.is_empty() {
                self.halt(player);
                return self.learn_of_doors(player, touched, DoorSet::NONE);
            }
        }

        let actor = self.actor(player);
        let turned = waypoint != actor.waypoint;
        actor.at = at;
        actor.waypoint = waypoint;
        actor.status.activity = Activity::Walking;
        actor.status.decontaminating = decontaminating;
        match ahead {
            Some(ahead) if turned => actor.face(ahead),
            Some(_) => {}
            None => actor.route = None,
        }
    }

    fn halt(&mut self, player: PlayerId) {
        self.actor(player).status.activity = Activity::Idle;
    }

    fn zone_at(&self, p: Point) -> Option<usize> {
        let mut zones = self.zones.iter().zip(&self.level.map.decontamination);
        zones.position(|(extent, zone)| extent.bounds.contains(p) && ring_contains(&zone.outline, p))
    }
}
