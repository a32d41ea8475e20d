//! Who sees what.

use std::collections::BTreeMap;

use crate::geom::{DoorSet, Point};
use crate::map::{AreaId, Level};
use crate::sim::{
    Activity, Doing, GameState, Observation, Occasion, PlayerId, PlayerSet, Role, Sighting,
    WorkKind, World,
};

/// Whether the map's camera at `index` has `p` in its cone, with nothing in the way.
pub fn camera_sees(level: &Level, index: usize, p: Point, closed: &DoorSet) -> bool {
    let camera = &level.map.cameras[index];
    let Some(eye) = level.play_area.camera_eyes[index] else {
        return false;
    };
    p.within(camera.range, eye)
        && Point::from_angle(camera.direction.to_radians())
            .angle_to(p - eye)
            .abs()
            <= camera.angle.to_radians() / 2.0
        && level.sight.sees(eye, p, closed)
}

pub fn any_camera_sees(level: &Level, p: Point, closed: &DoorSet) -> bool {
    (0..level.map.cameras.len()).any(|camera| camera_sees(level, camera, p, closed))
}

impl GameState {
    /// Heads and bodies in each room that has any, as the admin table shows them.
    pub fn head_count(
        &self,
        level: &Level,
        place: impl Fn(PlayerId) -> Point,
    ) -> Vec<(AreaId, u32)> {
        let places = self
            .living()
            .iter()
            .map(place)
            .chain(self.bodies.iter().map(|body| body.at));
        let mut counts = BTreeMap::new();
        for room in places
            .filter_map(|at| level.area_at(at))
            .filter(|area| level.floors[area.index()].is_room)
        {
            *counts.entry(room).or_insert(0) += 1;
        }
        counts.into_iter().collect()
    }
}

impl World {
    /// Whether a living player sees `p` with their own eyes.
    pub(in crate::sim) fn in_sight(&self, observer: PlayerId, p: Point) -> bool {
        let eye = self.actors[observer.index()].at;
        p.within(self.game_state.vision_radius(observer, &self.rules), eye)
            && self.level.sight.sees(eye, p, &self.game_state.closed)
    }

    /// Whether a living player sees `p`, directly or on the cameras.
    fn perceives(&self, observer: PlayerId, p: Point) -> bool {
        self.in_sight(observer, p)
            || (self.actors[observer.index()].status.activity.work() == Some(WorkKind::Cameras)
                && any_camera_sees(&self.level, p, &self.game_state.closed))
    }

    /// The other living players who see `player` at this very tick.
    pub(in crate::sim) fn onlookers(&self, player: PlayerId) -> PlayerSet {
        let at = self.actors[player.index()].at;
        self.game_state
            .living()
            .without(player)
            .iter()
            .filter(|&observer| self.perceives(observer, at))
            .collect()
    }

    /// Everyone looks around.
    pub(in crate::sim) fn glance(&mut self) {
        let living = self.game_state.living();
        let visible: PlayerSet = living
            .iter()
            .filter(|player| !self.actors[player.index()].status.activity.is_hidden())
            .collect();
        for observer in self.game_state.everyone().iter() {
            if living.contains(observer) {
                self.look_at_players(observer, visible.without(observer));
                self.look_for_bodies(observer);
                self.look_at_doors(observer);
                let from = self.actors[observer.index()].at;
                let radius = self.game_state.vision_radius(observer, &self.rules);
                self.observations
                    .push((observer, Observation::Looked { from, radius }));
            } else {
                self.look_as_ghost(observer, living);
            }
        }
    }

    fn sighting(&self, player: PlayerId) -> Sighting {
        let actor = &self.actors[player.index()];
        let doing = match actor.status.activity {
            Activity::Walking => Doing::Walking,
            Activity::Working {
                work: WorkKind::VisualTask,
                ..
            } => Doing::VisualTask,
            Activity::Working { console, .. } => Doing::Using(console),
            Activity::Idle | Activity::Venting { .. } => Doing::Standing,
        };
        Sighting {
            tick: self.tick,
            at: actor.at,
            doing,
        }
    }

    /// Those of `others` for whom [`Self::perceives`] holds. The observer's eye is located once for them all.
    fn perceived_among(&self, observer: PlayerId, others: PlayerSet) -> PlayerSet {
        let place = |player: PlayerId| self.actors[player.index()].at;
        if self.actors[observer.index()].status.activity.work() == Some(WorkKind::Cameras) {
            return others
                .iter()
                .filter(|&other| self.perceives(observer, place(other)))
                .collect();
        }
        let radius = self.game_state.vision_radius(observer, &self.rules);
        let near: PlayerSet = others
            .iter()
            .filter(|&other| place(other).within(radius, place(observer)))
            .collect();
        let sight = &self.level.sight;
        if !near.is_empty()
            && let Ok(eye) = sight.locate(place(observer))
        {
            return near
                .iter()
                .filter(|&other| sight.sees_from(&eye, place(other), &self.game_state.closed))
                .collect();
        }
        PlayerSet::NONE
    }

    fn look_at_players(&mut self, observer: PlayerId, visible: PlayerSet) {
        let sees = self.perceived_among(observer, visible);
        for other in sees.iter() {
            let sighting = self.sighting(other);
            self.actor(observer).last_seen[other.index()] = Some(sighting);
            self.observations
                .push((observer, Observation::Saw(other, sighting)));
        }
        let before = std::mem::replace(&mut self.actor(observer).status.sees, sees);
        // A crewmate has less to gain from someone leaving than an impostor has.
        let notable = if self.game_state.player(observer).role == Role::Crew {
            !(sees - before).is_empty()
        } else {
            sees != before
        };
        if notable {
            self.prompt_for_goal(observer, Occasion::CompanyChanged);
        }
    }

    fn look_for_bodies(&mut self, observer: PlayerId) {
        for index in 0..self.game_state.bodies.len() {
            let body = self.game_state.bodies[index];
            if !self.actors[observer.index()]
                .known_bodies
                .contains(body.victim)
                && self.perceives(observer, body.at)
            {
                self.learn_of_body(observer, body.victim);
                let murdered = self.game_state.was_murdered(body.victim);
                self.observations.push((
                    observer,
                    Observation::SawBody {
                        victim: body.victim,
                        at: body.at,
                        murdered,
                    },
                ));
                self.prompt_for_goal(observer, Occasion::SawBody);
            }
        }
    }

    /// Shows a player the admin table.
    pub(in crate::sim) fn show_head_count(&mut self, observer: PlayerId) {
        let heads = self
            .game_state
            .head_count(&self.level, |other| self.actors[other.index()].at);
        self.observations
            .push((observer, Observation::HeadCount(heads)));
    }

    pub(in crate::sim) fn learn_of_body(&mut self, observer: PlayerId, victim: PlayerId) {
        let actor = self.actor(observer);
        actor.known_bodies = actor.known_bodies.with(victim);
        actor.known_dead = actor.known_dead.with(victim);
        actor.status.sees = actor.status.sees.without(victim);
    }

    fn look_as_ghost(&mut self, ghost: PlayerId, living: PlayerSet) {
        for other in living.iter() {
            self.actors[ghost.index()].last_seen[other.index()] = Some(self.sighting(other));
        }
        self.actors[ghost.index()].known_dead = self.game_state.everyone() - living;
        self.actor(ghost).status.sees = living;
    }
}
