//! Climbing into vents, crawling between them and climbing out.

use crate::map::{Map, VentId};
use crate::sim::rules::sight::onlookers;
use crate::sim::state::world_state::WorldState;
use crate::sim::{Activity, EventKind, Goal, Observation, Occasion, PlayerId, VentPhase};

/// Seconds to crawl from one vent to a linked one.
const CRAWL_SECONDS: f64 = 0.5;

/// Puts a player who is in a vent of `map` on the floor at once, because of an edit. Nobody
/// witnesses it, since an edit may make anyone appear anywhere.
pub(in crate::sim) fn expel_from_vent(world: &mut WorldState, player: PlayerId, map: &Map) {
    let actor = world.actor_mut(player);
    let Activity::Venting { phase, vent, .. } = actor.status.activity else {
        return;
    };
    actor.status.activity = Activity::Idle;
    // A player who is climbing out has had its exit already.
    if phase != VentPhase::Leaving {
        let vent = &map.vents[vent.index()];
        world.emit(EventKind::VentExit {
            player,
            vent: vent.id.clone(),
            at: vent.at,
        });
    }
}

/// Keeps a player in the vent that had the same id on the `old` map, wherever that is now.
/// Says false if it is gone, and the player is out.
pub(in crate::sim) fn follow_vent(world: &mut WorldState, player: PlayerId, old: &Map) -> bool {
    let level = world.level.clone();
    let actor = world.actor_mut(player);
    let Activity::Venting { vent, .. } = &mut actor.status.activity else {
        return true;
    };
    let was = &old.vents[vent.index()];
    let found = level
        .play_area
        .vents()
        .find(|(id, _)| level.map.vents[id.index()].id == was.id);
    let Some((id, station)) = found else {
        expel_from_vent(world, player, old);
        return false;
    };
    *vent = id;
    if level.map.vents[id.index()].at != was.at {
        actor.at = station.stand;
    }
    true
}

/// Starts a player's climb into a vent.
pub(in crate::sim) fn enter_vent(world: &mut WorldState, player: PlayerId, vent: VentId) {
    climb(world, player, vent, VentPhase::Entering);
}

/// Starts a climb in or out, which cannot be broken off and which onlookers see.
fn climb(world: &mut WorldState, player: PlayerId, vent: VentId, phase: VentPhase) {
    let since = world.tick;
    let until = world.tick.after(world.rules.ship.vent_time);
    let actor = world.actor_mut(player);
    actor.begin_climb(vent, phase, since, until);
    world.prompts.withdraw(player);
    let place = &world.level.map.vents[vent.index()];
    let vent = place.id.clone();
    let at = place.at;
    world.emit(match phase {
        VentPhase::Leaving => EventKind::VentExit { player, vent, at },
        _ => EventKind::VentEnter { player, vent, at },
    });
    witness_climb(world, player);
}

/// Tells those who see a climb, each only once.
fn witness_climb(world: &mut WorldState, player: PlayerId) {
    let onlookers = onlookers(world, player);
    let actor = world.actor_mut(player);
    let new = actor.add_vent_witnesses(onlookers);
    let at = actor.at;

    world.outbox.tell(new, &Observation::SawVent { player, at });
    world.prompt_all(new, Occasion::SawCrime);
}

/// Advances a player who is in a vent, or climbing, by one tick.
pub(in crate::sim) fn step_vent(world: &mut WorldState, player: PlayerId) {
    let tick = world.tick;
    let actor = world.actor(player);
    let Activity::Venting {
        phase, vent, until, ..
    } = actor.status.activity
    else {
        return;
    };
    let goal = actor.status.goal;
    let is_patient = actor.is_patient(tick);
    // The kill cooldown stands still in a vent.
    let kill_ready = &mut world.game_state.players[player.index()].kill_ready;
    if *kill_ready >= tick {
        *kill_ready = kill_ready.plus(1);
    }
    let inside = |vent, until| Activity::Venting {
        phase: VentPhase::Inside,
        vent,
        since: tick,
        until,
    };
    match (phase, goal) {
        (VentPhase::Inside, _) if tick < until => {}
        (_, _) if tick < until => witness_climb(world, player),
        (VentPhase::Entering | VentPhase::Leaving, _) => {
            world.actor_mut(player).status.activity = if phase == VentPhase::Entering {
                inside(vent, tick)
            } else {
                Activity::Idle
            };
            world.finish_goal(player);
        }
        (VentPhase::Inside, Some(Goal::LeaveVent)) => {
            climb(world, player, vent, VentPhase::Leaving)
        }
        (VentPhase::Inside, Some(Goal::Vent(next))) if next != vent => {
            let Some(station) = world.level.play_area.vent(next) else {
                return world.finish_goal(player);
            };
            world.actor_mut(player).at =
                world.level.settle(station.stand, &world.game_state.closed);
            world.actor_mut(player).status.activity = inside(next, tick.after(CRAWL_SECONDS));
        }
        (VentPhase::Inside, Some(Goal::Wait)) if is_patient => {}
        (VentPhase::Inside, _) => world.finish_goal(player),
    }
}
