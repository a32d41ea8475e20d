//! Where each goal leads, and the route that a player plans to get there.

use crate::geom::{DoorSet, Point};
use crate::map::{AreaId, ConsoleId};
use crate::sim::goals::legal::nearest_places;
use crate::sim::state::actor::Walk;
use crate::sim::state::world_state::WorldState;
use crate::sim::{Activity, Goal, Occasion, PlayerId, Route};

/// Within this many units of an area's middle, a patrol goes on to one of its consoles.
const AT_THE_MIDDLE: f64 = 3.0;

/// The best refuge is about this many units away, and each unit of head start on the threat is worth this many.
const REFUGE_DISTANCE: f64 = 12.0;
const HEAD_START_WORTH: f64 = 4.0;

/// Finds a route to the player's goal around the doors that they believe to be closed. If those
/// leave no way, the route leads up to one of them, and the mind is told.
pub(in crate::sim) fn plan_route(world: &mut WorldState, player: PlayerId) {
    let actor = world.actor(player);
    let believed = actor.awareness.believed_closed();
    let on_foot = matches!(actor.status.activity, Activity::Idle | Activity::Walking);
    let goal = actor.status.goal.filter(|_| on_foot);
    let destination = goal.and_then(|goal| destination(world, player, goal));
    let Some((goal, to)) = goal.zip(destination) else {
        world.actor_mut(player).walk.stop();
        return;
    };
    let route = find_route(world, player, to);
    let is_cut_off = route
        .as_ref()
        .is_some_and(|route| route.avoiding != believed);
    let actor = world.actor_mut(player);
    actor.walk = Walk::along(route);
    if is_cut_off && actor.awareness.note_cut_off(goal) {
        world.prompt_for_goal(player, Occasion::WayLocked);
    }
}

/// The shortest route to `to` around the doors believed closed or, if there is none, through them. A
/// ghost goes straight.
pub(in crate::sim) fn find_route(world: &WorldState, player: PlayerId, to: Point) -> Option<Route> {
    let actor = world.actor(player);
    let believed = actor.awareness.believed_closed();
    if !world.game_state.is_alive(player) {
        return Some(Route {
            points: vec![actor.at, to],
            avoiding: believed,
        });
    }
    let route = |avoiding: DoorSet| {
        let path = world.level.router.path(actor.at, to, &avoiding).ok()?;
        Some(Route {
            points: path.points,
            avoiding,
        })
    };
    route(believed).or_else(|| route(DoorSet::NONE))
}

/// Where the player's goal leads, as far as they know.
fn destination(world: &WorldState, player: PlayerId, goal: Goal) -> Option<Point> {
    let actor = world.actor(player);
    let play_area = &world.level.play_area;
    let last_seen = |other: PlayerId| actor.awareness.last_seen(other).map(|sighting| sighting.at);
    match goal {
        Goal::Report(victim) => world.game_state.body_of(victim).map(|body| body.at),
        Goal::CallMeeting => play_area.button.map(|button| button.stand),
        Goal::Follow(other) | Goal::Hunt(other) | Goal::Kill(other) => last_seen(other),
        Goal::KeepAway(other) => refuge(world, actor.at, last_seen(other)?),
        Goal::Patrol(area) => patrol_stop(world, player, area),
        Goal::Flee(area) => play_area.middle(area),
        Goal::Vent(vent) => play_area.vent(vent).map(|vent| vent.stand),
        _ => play_area
            .console(goal.console(&world.game_state.player(player).tasks)?)
            .map(|console| console.stand),
    }
}

/// The middle of an area or, for a player who is there already, one of its consoles.
fn patrol_stop(world: &WorldState, player: PlayerId, area: AreaId) -> Option<Point> {
    let actor = world.actor(player);
    let level = &world.level;
    let middle = level.play_area.middle(area)?;
    if actor.walk.is_under_way() || !middle.within(AT_THE_MIDDLE, actor.at) {
        return Some(middle);
    }
    let stands = ConsoleId::each(&level.map.consoles)
        .filter_map(|(id, _)| Some(level.play_area.console(id)?.stand));
    let stops: Vec<Point> = stands
        .filter(|&at| at != actor.at && level.area_at(at) == Some(area))
        .collect();
    // The tick and the seat stand in for chance, so the world needs no random stream.
    let turn = (world.tick.0 as usize + player.index()).checked_rem(stops.len());
    Some(turn.map_or(middle, |turn| stops[turn]))
}

/// Where to keep away from a threat: the middle of an area that is well away, and nearer to `from`
/// than to the threat.
fn refuge(world: &WorldState, from: Point, threat: Point) -> Option<Point> {
    let cost = |to: Point| {
        let own = world.level.walking_distance(from, to);
        let theirs = world.level.walking_distance(threat, to);
        (own - REFUGE_DISTANCE).abs() + HEAD_START_WORTH * (own - theirs)
    };
    let middles = world.level.play_area.middles.iter().map(|middle| middle.at);
    nearest_places(middles, |&at| Some(at), from)
        .into_iter()
        .min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
}
