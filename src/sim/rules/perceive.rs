//! The glance: each player looks around, and is told what it sees.

use std::collections::BTreeMap;

use crate::geom::Point;
use crate::map::{AreaId, Level};
use crate::sim::rules::doors::look_at_doors;
use crate::sim::rules::sight::perceives;
use crate::sim::state::world_state::WorldState;
use crate::sim::{GameState, Observation, Occasion, PlayerId, PlayerSet, Role, WorkKind};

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

/// Has everyone look around. Each living player is told what it sees, ending with `Looked`.
pub(in crate::sim) fn glance(world: &mut WorldState) {
    let living = world.game_state.living();
    let visible: PlayerSet = living
        .iter()
        .filter(|&player| !world.actor(player).status.activity.is_hidden())
        .collect();
    let players = world.game_state.everyone().iter();
    let places = players.zip(world.actors.iter().map(|actor| actor.at));
    world.lines.forget_changed(places, world.game_state.closed);
    for observer in world.game_state.everyone().iter() {
        if living.contains(observer) {
            look_at_players(world, observer, visible.without(observer));
            look_for_bodies(world, observer);
            look_at_doors(world, observer);
            let from = world.actor(observer).at;
            let radius = world.game_state.vision_radius(observer, &world.rules);
            world
                .outbox
                .tell_one(observer, Observation::Looked { from, radius });
        } else {
            look_as_ghost(world, observer, living);
        }
    }
}

/// Those of `others` for whom [`perceives`] holds. Only the lines that are not known yet are worked out.
fn perceived_among(world: &mut WorldState, observer: PlayerId, others: PlayerSet) -> PlayerSet {
    let place = |player: PlayerId| world.actors[player.index()].at;
    if world.actor(observer).status.activity.work() == Some(WorkKind::Cameras) {
        return others
            .iter()
            .filter(|&other| perceives(world, observer, place(other)))
            .collect();
    }
    let radius = world.game_state.vision_radius(observer, &world.rules);
    let near: PlayerSet = others
        .iter()
        .filter(|&other| place(other).within(radius, place(observer)))
        .collect();
    let unknown = near - world.lines.known(observer);
    let sight = &world.level.sight;
    if !unknown.is_empty()
        && let Ok(eye) = sight.locate(place(observer))
    {
        for other in unknown.iter() {
            let is_clear = sight.sees_from(&eye, place(other), &world.game_state.closed);
            world.lines.note(observer, other, is_clear);
        }
    }
    near & world.lines.clear(observer)
}

/// Tells the observer which of the `visible` players it sees, and prompts it if its company has changed.
fn look_at_players(world: &mut WorldState, observer: PlayerId, visible: PlayerSet) {
    let sees = perceived_among(world, observer, visible);
    for other in sees.iter() {
        let sighting = world.actor(other).sighting(world.tick);
        world
            .actor_mut(observer)
            .awareness
            .note_sighting(other, sighting);
        world
            .outbox
            .tell_one(observer, Observation::Saw(other, sighting));
    }
    let before = std::mem::replace(&mut world.actor_mut(observer).status.sees, sees);
    // A crewmate has less to gain from someone leaving than an impostor has.
    let notable = if world.game_state.player(observer).role == Role::Crew {
        !(sees - before).is_empty()
    } else {
        sees != before
    };
    if notable {
        world.prompt_for_goal(observer, Occasion::CompanyChanged);
    }
}

/// Tells the observer of each body that it sees for the first time.
fn look_for_bodies(world: &mut WorldState, observer: PlayerId) {
    for index in 0..world.game_state.bodies.len() {
        let body = world.game_state.bodies[index];
        if !world
            .actor(observer)
            .awareness
            .known_bodies()
            .contains(body.victim)
            && perceives(world, observer, body.at)
        {
            world.actor_mut(observer).note_body(body.victim);
            let murdered = world.game_state.was_murdered(body.victim);
            world.outbox.tell_one(
                observer,
                Observation::SawBody {
                    victim: body.victim,
                    at: body.at,
                    murdered,
                },
            );
            world.prompt_for_goal(observer, Occasion::SawBody);
        }
    }
}

/// Shows a player the admin table.
pub(in crate::sim) fn show_head_count(world: &mut WorldState, observer: PlayerId) {
    let heads = world
        .game_state
        .head_count(&world.level, |other| world.actor(other).at);
    world
        .outbox
        .tell_one(observer, Observation::HeadCount(heads));
}

/// Lets a ghost see every living player. Its mind is told nothing, since it will never vote again.
fn look_as_ghost(world: &mut WorldState, ghost: PlayerId, living: PlayerSet) {
    for other in living.iter() {
        let sighting = world.actor(other).sighting(world.tick);
        world
            .actor_mut(ghost)
            .awareness
            .note_sighting(other, sighting);
    }
    let dead = world.game_state.everyone() - living;
    world.actor_mut(ghost).awareness.note_dead(dead);
    world.actor_mut(ghost).status.sees = living;
}
