//! Carries out goals: taking one up, getting within reach of it, and acting there.

use crate::sim::goals::route::plan_route;
use crate::sim::goals::walk::walk_along_route;
use crate::sim::goals::work::{begin_work, complete_work};
use crate::sim::keyboard::steering::step_keyboard_player;
use crate::sim::rules::doors::lock_room;
use crate::sim::rules::kill::{can_kill, kill};
use crate::sim::rules::meeting::{begin_meeting, press_button};
use crate::sim::rules::sabotage::start_sabotage;
use crate::sim::rules::vent::{enter_vent, step_vent};
use crate::sim::state::world_state::WorldState;
use crate::sim::{Activity, Goal, Occasion, PlayerId, Role, Tick};

/// Seconds that goals without an end of their own last before the mind is asked again.
const WAIT_SECONDS: f64 = 1.0;
const TRAIL_SECONDS: f64 = 4.0;

/// How far behind a follower or a stalker stays.
const TRAILING_DISTANCE: f64 = 2.5;

/// A follower who has stopped starts again at this many times that distance, so not at every glance.
const TRAILING_SLACK: f64 = 1.4;

/// Units that someone may move before the way to them is planned again.
const REPLAN_DISTANCE: f64 = 0.8;

/// The share of its reach at which a player stops before a console. There are five, so that two
/// players at one console do not stand in each other.
fn share_of_reach(player: PlayerId) -> f64 {
    const FURTHEST: f64 = 0.95;
    const STEP: f64 = 0.1;
    FURTHEST - STEP * f64::from(player.0 % 5)
}

/// Starts a player on a goal. A sabotage or a lock is done at once, and the current goal goes on.
pub(in crate::sim) fn adopt_goal(world: &mut WorldState, player: PlayerId, goal: Goal) {
    match goal {
        Goal::Sabotage(kind) => start_sabotage(world, Some(player), kind),
        Goal::Lock(room) => lock_room(world, Some(player), room),
        _ if world.actor(player).status.goal == Some(goal) => {}
        _ => {
            let patience = match goal {
                Goal::Wait => world.tick.after(WAIT_SECONDS),
                Goal::Follow(_) | Goal::Hunt(_) | Goal::Kill(_) => world.tick.after(TRAIL_SECONDS),
                _ => Tick::NEVER,
            };
            world.actor_mut(player).take_up(goal, patience);
            plan_route(world, player);
        }
    }
}

/// Advances one player by one tick: in a vent, at work, toward its goal or by the keyboard.
pub(in crate::sim) fn pursue_goal(world: &mut WorldState, player: PlayerId) {
    let tick = world.tick;
    let state = world.game_state.player(player);
    if state.role == Role::Impostor
        && (tick == state.kill_ready || tick == world.game_state.sabotage_ready)
    {
        world.prompt_for_goal(player, Occasion::CooldownOver);
    }
    let actor = world.actor(player);
    match (actor.status.activity, actor.status.goal) {
        (Activity::Venting { .. }, _) => step_vent(world, player),
        (Activity::Working { until, .. }, _) if tick < until => {}
        (Activity::Working { console, .. }, Some(goal)) => {
            complete_work(world, player, goal, console)
        }
        (_, Some(goal)) if actor.is_patient(tick) => approach(world, player, goal),
        (_, None) if world.keyboard_player() == Some(player) => step_keyboard_player(world, player),
        _ => world.finish_goal(player),
    }
}

/// Acts if the goal is within reach, and walks on if not.
fn approach(world: &mut WorldState, player: PlayerId, goal: Goal) {
    let at = world.actor(player).at;
    let arrived = !world.actor(player).walk.is_under_way();
    match goal {
        Goal::Wait => return,
        Goal::Report(victim) => {
            if let Some(body) = world.game_state.body_of(victim)
                && world.reach().can_report(
                    at,
                    body.at,
                    world.game_state.vision_radius(player, &world.rules),
                )
            {
                return begin_meeting(world, player, Some(body));
            }
        }
        Goal::CallMeeting if world.reach().is_at_button(at) => return press_button(world, player),
        Goal::Kill(victim) if can_kill(world, player, victim) => {
            return kill(world, Some(player), victim);
        }
        Goal::Kill(other) => return trail_player(world, player, other, 0.0),
        Goal::Follow(other) | Goal::Hunt(other) => {
            return trail_player(world, player, other, TRAILING_DISTANCE);
        }
        Goal::Vent(vent)
            if world
                .level
                .play_area
                .vent(vent)
                .is_some_and(|vent| vent.stand == at) =>
        {
            return enter_vent(world, player, vent);
        }
        _ => {
            let reach = world.rules.tasks.reach * share_of_reach(player);
            if let Some(console) = goal.console(&world.game_state.player(player).tasks)
                && let Some(station) = world.level.play_area.console(console)
                && world
                    .reach()
                    .can_use(world.actor(player).at, station, reach)
            {
                world.actor_mut(player).face(station.at);
                return begin_work(world, player, goal, console);
            }
        }
    }
    if arrived {
        world.finish_goal(player)
    } else {
        walk_along_route(world, player)
    }
}

/// Walks toward where `other` was last seen, as far as `distance` from them.
fn trail_player(world: &mut WorldState, player: PlayerId, other: PlayerId, distance: f64) {
    let actor = world.actor(player);
    let Some(seen) = actor.awareness.last_seen(other) else {
        return world.finish_goal(player);
    };
    let in_view = actor.status.sees.contains(other);

    // One who has stopped waits for a wider gap, or it would start and stop at every glance.
    let slack = if actor.status.activity == Activity::Walking {
        1.0
    } else {
        TRAILING_SLACK
    };
    if in_view && actor.at.within(distance * slack, seen.at) {
        world.actor_mut(player).halt();
        return world.actor_mut(player).face(seen.at);
    }
    match actor.walk.destination() {
        Some(end) if end.within(REPLAN_DISTANCE, seen.at) => {}
        // It has reached the last sighting and nobody is there, so the trail is cold.
        None if !in_view && actor.at.within(REPLAN_DISTANCE, seen.at) => {
            world.actor_mut(player).awareness.forget_sighting(other);
            return world.finish_goal(player);
        }
        _ => plan_route(world, player),
    }
    walk_along_route(world, player);
}
