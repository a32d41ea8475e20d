//! Kills, and what death does to a player.

use crate::params::Params;
use crate::sim::rules::sight::{onlookers, perceives};
use crate::sim::rules::vent::expel_from_vent;
use crate::sim::rules::victory::end_if_won;
use crate::sim::state::world_state::WorldState;
use crate::sim::{Body, EventKind, Life, Observation, Occasion, PlayerId, PlayerSet, SabotageKind};

/// Whether the victim is alive and within reach, and the killer's cooldown is over.
pub(in crate::sim) fn can_kill(world: &WorldState, killer: PlayerId, victim: PlayerId) -> bool {
    let from = world.actor(killer).at;
    let to = world.actor(victim).at;
    world.game_state.is_alive(victim)
        && world.tick >= world.game_state.player(killer).kill_ready
        && world.reach().can_kill(from, to)
}

/// Kills a player, leaves a body and tells the witnesses. With no killer it is an intervention, which nobody sees.
pub(in crate::sim) fn kill(world: &mut WorldState, killer: Option<PlayerId>, victim: PlayerId) {
    debug_assert!(
        world.game_state.is_alive(victim),
        "only the living are killed"
    );
    let at = world.actor(victim).at;
    world.game_state.players[victim.index()].life = Life::Killed {
        tick: world.tick,
        by: killer,
    };
    world.game_state.bodies.push(Body {
        victim,
        at,
        since: world.tick,
    });
    become_ghost(world, victim);
    world.prompt_for_goal(victim, Occasion::Died);

    let onlookers = killer.map_or(PlayerSet::NONE, |killer| onlookers(world, killer));
    let witnesses = onlookers - tell_of_kill_in_crowd(world, onlookers, victim);
    if let Some(killer) = killer {
        world.game_state.players[killer.index()].kill_ready =
            world.tick.after(world.rules.kill.cooldown);
        world.actor_mut(killer).face(at);
        world.finish_goal(killer);
        world.outbox.tell(
            witnesses.with(killer),
            &Observation::SawKill { killer, victim, at },
        );
        for onlooker in onlookers.with(killer).iter() {
            world.actor_mut(onlooker).note_body(victim);
        }
        world.prompt_all(onlookers, Occasion::SawCrime);
    }
    world.emit(EventKind::Kill {
        killer,
        victim,
        at,
        witnesses,
    });
    end_if_won(world);
}

/// Whether so many players within reach of a victim, the killer among them, hide who struck.
pub fn is_crowd(players: usize, rules: &Params, is_dark: bool) -> bool {
    rules.kill.crowd > 0 && players + usize::from(is_dark) >= rules.kill.crowd as usize
}

/// Tells each crewmate among the `onlookers` who cannot make out the killer whom it might have been. Gives those crewmates.
fn tell_of_kill_in_crowd(
    world: &mut WorldState,
    onlookers: PlayerSet,
    victim: PlayerId,
) -> PlayerSet {
    let at = world.actor(victim).at;
    let could_strike = |&player: &PlayerId| {
        let actor = world.actor(player);
        !actor.status.activity.is_venting() && world.reach().can_kill(actor.at, at)
    };
    let crowd: PlayerSet = world
        .game_state
        .living()
        .iter()
        .filter(could_strike)
        .collect();
    let mut puzzled = PlayerSet::NONE;
    if !is_crowd(
        crowd.len(),
        &world.rules,
        world.game_state.is_sabotaged(SabotageKind::Lights),
    ) {
        return puzzled;
    }
    for onlooker in (onlookers - world.game_state.impostors()).iter() {
        let is_seen = |&other: &PlayerId| perceives(world, onlooker, world.actor(other).at);
        let suspects: PlayerSet = crowd.without(onlooker).iter().filter(is_seen).collect();
        if suspects.len() > 1 {
            puzzled = puzzled.with(onlooker);
            world.outbox.tell_one(
                onlooker,
                Observation::SawKillInCrowd {
                    suspects,
                    victim,
                    at,
                },
            );
        }
    }
    puzzled
}

/// Tells a player that it has died, and ends all that it was doing.
pub(in crate::sim) fn become_ghost(world: &mut WorldState, player: PlayerId) {
    expel_from_vent(world, player, &world.level.map.clone());
    let ejected = matches!(world.game_state.player(player).life, Life::Ejected { .. });
    world.outbox.tell_one(player, Observation::Died { ejected });
    let actor = world.actor_mut(player);
    actor.reset();
    actor.awareness.forget_bodies();
    actor.awareness.forget_doors();
}
