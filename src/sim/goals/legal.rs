//! Which goals a player may take up.

use smallvec::SmallVec;

use crate::geom::Point;
use crate::map::{AreaId, ConsoleKind, Level};
use crate::sim::rules::sight::in_sight;
use crate::sim::state::world_state::WorldState;
use crate::sim::{Activity, Goal, PlayerId, Role, SabotageKind, VentPhase};

/// Where players can patrol or flee to: the rooms or, on a map that has none, the corridors.
pub fn patrol_areas(level: &Level) -> impl Iterator<Item = AreaId> + Clone {
    let is_room = |area: AreaId| level.floors[area.index()].is_room;
    let areas = level.play_area.middles.iter().map(|middle| middle.area);
    let has_rooms = areas.clone().any(is_room);
    areas.filter(move |&area| is_room(area) == has_rooms)
}

/// On a map with more rooms or vents than this, a player chooses among so many of the nearest.
const MAX_PLACES: usize = 64;

/// The [`MAX_PLACES`] of `places` that are nearest to `to` in a straight line, in their own order.
pub(in crate::sim) fn nearest_places<T>(
    places: impl Iterator<Item = T>,
    place: impl Fn(&T) -> Option<Point>,
    to: Point,
) -> SmallVec<[T; 32]> {
    let mut places: SmallVec<[T; 32]> = places.collect();
    if places.len() > MAX_PLACES {
        let distance = |own: &T| place(own).map_or(u64::MAX, |at| at.distance(to).to_bits());
        let mut distances: Vec<u64> = places.iter().map(distance).collect();
        let furthest = *distances.select_nth_unstable(MAX_PLACES - 1).1;
        places.retain(|own| distance(own) <= furthest);
    }
    places
}

/// Every goal that the player may take up now. It depends only on what they know.
pub(in crate::sim) fn legal_goals(world: &WorldState, me: PlayerId) -> Vec<Goal> {
    let mut goals = Vec::with_capacity(64);
    goals.push(Goal::Wait);
    let player = world.game_state.player(me);
    let actor = world.actor(me);
    let play_area = &world.level.play_area;
    let impostor = player.role == Role::Impostor;
    if impostor {
        add_sabotage_goals(world, &mut goals);
    }
    if let Activity::Venting {
        phase: VentPhase::Inside,
        vent,
        ..
    } = actor.status.activity
    {
        goals.push(Goal::LeaveVent);
        goals.extend(
            play_area
                .vent_links(vent)
                .iter()
                .map(|&next| Goal::Vent(next)),
        );
        return goals;
    }

    let alive = world.game_state.is_alive(me);
    for (slot, task) in (0..).zip(player.tasks.iter()) {
        if task.is_done() || (impostor && !alive) {
            continue;
        }
        let goal = if impostor {
            Goal::FakeTask(slot)
        } else {
            Goal::Task(slot)
        };
        // With no task list to read, a player can only finish what they had set out to do.
        if world.comms_work() || actor.status.goal == Some(goal) {
            goals.push(goal);
        }
    }
    let rooms = nearest_places(
        patrol_areas(&world.level),
        |&area| play_area.middle(area),
        actor.at,
    );
    goals.extend(rooms.iter().copied().map(Goal::Patrol));
    if !alive {
        return goals;
    }

    goals.extend(actor.awareness.known_bodies().iter().map(Goal::Report));
    if let Some(sabotage) = &world.game_state.sabotage {
        goals.extend(sabotage.panels.iter().copied().map(Goal::Repair));
    }
    let may_press = player.button_presses < world.rules.meeting.button_uses
        && world.game_state.sabotage.is_none();
    if may_press && play_area.button.is_some() {
        goals.push(Goal::CallMeeting);
    }
    if world.comms_work() {
        if !world.level.map.cameras.is_empty() {
            goals.extend(
                play_area
                    .equipment(ConsoleKind::Security)
                    .map(Goal::WatchCameras),
            );
        }
        goals.extend(
            play_area
                .equipment(ConsoleKind::Admin)
                .map(Goal::CheckAdmin),
        );
    }
    let known = world.game_state.everyone().without(me) - actor.awareness.known_dead();
    for other in known
        .iter()
        .filter(|&other| actor.awareness.last_seen(other).is_some())
    {
        let in_view = actor.status.sees.contains(other);
        for goal in [Goal::Follow(other), Goal::KeepAway(other)] {
            if in_view || actor.status.goal == Some(goal) {
                goals.push(goal);
            }
        }
        if impostor && world.game_state.player(other).role == Role::Crew {
            goals.push(Goal::Hunt(other));
            if in_view && world.tick >= player.kill_ready {
                goals.push(Goal::Kill(other));
            }
        }
    }
    if impostor {
        goals.extend(rooms.into_iter().map(Goal::Flee));
        let vents = nearest_places(play_area.vents(), |(_, vent)| Some(vent.stand), actor.at);
        goals.extend(vents.iter().map(|&(vent, _)| Goal::Vent(vent)));
    }
    goals
}

/// Adds the sabotages and locks that are ready. An impostor has these even as a ghost or in a vent.
fn add_sabotage_goals(world: &WorldState, goals: &mut Vec<Goal>) {
    let reach = world.reach();
    let kinds = SabotageKind::ALL
        .into_iter()
        .filter(|&kind| reach.check_sabotage(kind).is_ok());
    goals.extend(kinds.map(Goal::Sabotage));
    let rooms = world.level.play_area.locks.iter().map(|lock| lock.room);
    goals.extend(
        rooms
            .filter(|&room| reach.check_lock(room).is_ok())
            .map(Goal::Lock),
    );
}

/// The goals that a player can be ordered to take up: the legal ones, and reporting a body
/// that is in view but was not yet there at their last glance.
pub(in crate::sim) fn orderable_goals(world: &WorldState, player: PlayerId) -> Vec<Goal> {
    let actor = world.actor(player);
    if actor.status.activity.is_moving_in_vent(world.tick) {
        return Vec::new();
    }
    let mut goals = legal_goals(world, player);
    if world.game_state.is_alive(player) && !actor.status.activity.is_hidden() {
        let unknown = world
            .game_state
            .bodies
            .iter()
            .filter(|body| !actor.awareness.known_bodies().contains(body.victim));
        goals.extend(
            unknown
                .filter(|body| in_sight(world, player, body.at))
                .map(|body| Goal::Report(body.victim)),
        );
    }
    goals
}
