//! Plans routes and moves players along them.

use crate::geom::{DoorSet, Point, Segment, ring_contains};
use crate::sim::{Activity, Decontaminating, Occasion, PlayerId, Route, TICKS_PER_SECOND, World};

/// Units by which a steered ghost may leave the map's bounds.
const GHOST_MARGIN: f64 = 3.0;

/// A steered step that is shorter than this is not taken.
const STANDING_STILL: f64 = 1e-6;

impl World {
    /// Finds a route to the player's goal around the doors that they believe to be closed. If those
    /// leave no way, the route leads up to one of them, and the mind is told.
    pub(in crate::sim) fn plan(&mut self, player: PlayerId) {
        let actor = &self.actors[player.index()];
        let believed = actor.believed_closed();
        let on_foot = matches!(actor.status.activity, Activity::Idle | Activity::Walking);
        let goal = actor.status.goal.filter(|_| on_foot);
        let destination = goal.and_then(|goal| self.destination(player, goal));
        let Some((goal, to)) = goal.zip(destination) else {
            self.actor(player).route = None;
            return;
        };
        let route = self.find_route(player, to);
        let newly_cut_off = route
            .as_ref()
            .is_some_and(|route| route.avoiding != believed)
            && !actor.cut_off.contains(&goal);
        let actor = self.actor(player);
        actor.set_route(route);
        if newly_cut_off {
            actor.cut_off.push(goal);
            self.prompt_for_goal(player, Occasion::WayLocked);
        }
    }

    /// Plans a walk that has no goal, to the place nearest `to` where the player can be.
    pub(in crate::sim) fn plan_walk_to(&mut self, player: PlayerId, to: Point) {
        let to = if self.game_state.is_alive(player) {
            self.level.settle(to, &DoorSet::NONE)
        } else {
            self.level.bounds.grown(GHOST_MARGIN).clamp(to)
        };
        let route = self.find_route(player, to);
        self.actor(player).set_route(route);
    }

    fn find_route(&self, player: PlayerId, to: Point) -> Option<Route> {
        let actor = &self.actors[player.index()];
        let believed = actor.believed_closed();
        if !self.game_state.is_alive(player) {
            return Some(Route {
                points: vec![actor.at, to],
                avoiding: believed,
            });
        }
        let route = |avoiding: DoorSet| {
            let path = self.level.router.path(actor.at, to, &avoiding).ok()?;
            Some(Route {
                points: path.points,
                avoiding,
            })
        };
        route(believed).or_else(|| route(DoorSet::NONE))
    }

    /// How far the player moves in one tick.
    fn stride(&self, player: PlayerId) -> f64 {
        let rules = &self.rules;
        let speed = match self.actors[player.index()].status.decontaminating {
            Some(Decontaminating { zone, .. }) => rules
                .game
                .walk_speed
                .min(self.zones[zone].length / rules.ship.decontamination_time),
            None if self.game_state.is_alive(player) => rules.game.walk_speed,
            None => rules.ghost.speed,
        };
        speed / TICKS_PER_SECOND
    }

    /// Moves the player one tick in a direction of length 1, as far as walls and doors let it.
    pub(in crate::sim) fn steer(&mut self, player: PlayerId, direction: Point) {
        let from = self.actor(player).at;
        let step = direction * self.stride(player);
        let to = if self.game_state.is_alive(player) {
            self.level.router.slide(from, step, &self.game_state.closed)
        } else {
            self.level
                .bounds
                .grown(GHOST_MARGIN)
                .clamp(from + step)
                .limited()
        };
        self.actor(player).status.facing = direction;
        if to.within(STANDING_STILL, from) || self.is_held_in_zone(player, to) {
            self.halt(player);
        } else {
            self.move_to(player, to);
        }
    }

    /// Moves the player one tick along their route.
    pub(in crate::sim) fn walk(&mut self, player: PlayerId) {
        let actor = &self.actors[player.index()];
        let Some(route) = &actor.route else { return };
        let mut at = actor.at;
        let mut waypoint = actor.waypoint;
        let mut stride = self.stride(player);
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

        if self.is_held_in_zone(player, at) {
            return self.halt(player);
        }
        if !self.game_state.closed.is_empty() && self.game_state.is_alive(player) {
            let step = Segment::new(actor.at, at);
            let touched: DoorSet = self
                .level
                .router
                .doors_across(step, &self.game_state.closed)
                .collect();
            if !touched.is_empty() {
                self.halt(player);
                return self.learn_of_doors(player, touched, DoorSet::NONE);
            }
        }

        self.move_to(player, at);
        let actor = self.actor(player);
        let turned = waypoint != actor.waypoint;
        actor.waypoint = waypoint;
        match ahead {
            Some(ahead) if turned => actor.face(ahead),
            Some(_) => {}
            None => actor.route = None,
        }
    }

    /// Whether a step to `to` would leave a decontamination zone too soon.
    fn is_held_in_zone(&self, player: PlayerId, to: Point) -> bool {
        self.actors[player.index()]
            .status
            .decontaminating
            .is_some_and(|stay| {
                self.tick.since(stay.since) < self.rules.ship.decontamination_time
                    && self.zone_at(to) != Some(stay.zone)
            })
    }

    fn move_to(&mut self, player: PlayerId, to: Point) {
        let zone = if self.game_state.is_alive(player) {
            self.zone_at(to)
        } else {
            None
        };
        let since = self.tick;
        let actor = self.actor(player);
        actor.at = to;
        actor.status.activity = Activity::Walking;
        if actor.status.decontaminating.map(|stay| stay.zone) != zone {
            actor.status.decontaminating = zone.map(|zone| Decontaminating { zone, since });
        }
    }

    fn halt(&mut self, player: PlayerId) {
        self.actor(player).status.activity = Activity::Idle;
    }

    fn zone_at(&self, p: Point) -> Option<usize> {
        let mut zones = self.zones.iter().zip(&self.level.map.decontamination);
        zones
            .position(|(extent, zone)| extent.bounds.contains(p) && ring_contains(&zone.outline, p))
    }
}
