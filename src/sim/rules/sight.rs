//! Who can see what at this tick, by eye or on the cameras. Nothing here changes the world.

use crate::geom::{DoorSet, Point};
use crate::map::Level;
use crate::sim::state::world_state::WorldState;
use crate::sim::{PlayerId, PlayerSet, WorkKind};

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

/// Whether any of the map's cameras shows `p`.
pub fn any_camera_sees(level: &Level, p: Point, closed: &DoorSet) -> bool {
    (0..level.map.cameras.len()).any(|camera| camera_sees(level, camera, p, closed))
}

/// Whether a living player sees `p` with their own eyes.
pub(in crate::sim) fn in_sight(world: &WorldState, observer: PlayerId, p: Point) -> bool {
    let eye = world.actor(observer).at;
    p.within(world.game_state.vision_radius(observer, &world.rules), eye)
        && world.level.sight.sees(eye, p, &world.game_state.closed)
}

/// Whether a living player sees `p`, directly or on the cameras.
pub(in crate::sim) fn perceives(world: &WorldState, observer: PlayerId, p: Point) -> bool {
    in_sight(world, observer, p)
        || (world.actor(observer).status.activity.work() == Some(WorkKind::Cameras)
            && any_camera_sees(&world.level, p, &world.game_state.closed))
}

/// The other living players who see `player` at this very tick.
pub(in crate::sim) fn onlookers(world: &WorldState, player: PlayerId) -> PlayerSet {
    let at = world.actor(player).at;
    world
        .game_state
        .living()
        .without(player)
        .iter()
        .filter(|&observer| perceives(world, observer, at))
        .collect()
}
