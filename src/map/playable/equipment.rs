//! Places repair panels, screens, vents and cameras.

use super::spots::Spots;
use crate::geom::{DoorSet, Point, Sight};
use crate::map::{Console, ConsoleKind, Level, Map, SecurityCamera, Vent};

/// Each kind, and words in the name of a room that suits it.
const STATIONS: [(ConsoleKind, &[&str]); 6] = [
    (ConsoleKind::Reactor, &["reactor"]),
    (ConsoleKind::Oxygen, &["o2", "oxygen"]),
    (ConsoleKind::Lights, &["electric", "power"]),
    (ConsoleKind::Comms, &["comm", "radio"]),
    (ConsoleKind::Security, &["security", "camera"]),
    (ConsoleKind::Admin, &["admin", "office"]),
];

/// There is a vent for each room, within these limits.
const MIN_VENTS: usize = 2;
const MAX_VENTS: usize = 10;

/// There is a camera for this many rooms, up to a limit.
const ROOMS_PER_CAMERA: usize = 3;
const MAX_CAMERAS: usize = 4;

/// A camera is turned to the longest view among directions this many degrees apart.
const CAMERA_STEP: usize = 15;

/// Puts a count into words: "a room" or "3 rooms". `None` for 0.
pub fn counted(count: usize, noun: &str) -> Option<String> {
    match count {
        0 => None,
        1 if noun.starts_with(['a', 'e', 'i', 'o', 'u']) => Some(format!("an {noun}")),
        1 => Some(format!("a {noun}")),
        _ => Some(format!("{count} {noun}s")),
    }
}

/// Adds the repair panels and screens that the map lacks, in rooms whose names suit them.
pub fn add_stations(map: &mut Map, level: &Level, spots: &mut Spots, added: &mut Vec<String>) {
    for (kind, words) in STATIONS {
        let suits = |name: &str| words.iter().any(|word| name.to_lowercase().contains(word));
        let mut room = spots
            .rooms()
            .into_iter()
            .find(|&room| suits(level.area_name(room)));
        let missing = kind
            .needed()
            .saturating_sub(level.play_area.equipment(kind).count());
        for placed in 0..missing {
            // The reactor's two panels are in one room, and the two oxygen keypads are not.
            let is_elsewhere = kind == ConsoleKind::Oxygen && placed > 0;
            let spot =
                spots.take(|spot| spot.room.is_some() && (spot.room == room) != is_elsewhere);
            room = spot.room;
            map.consoles.push(Console {
                id: map.fresh_id(&kind.name().replace(' ', "-")),
                kind,
                at: spot.at,
            });
        }
        added.extend(counted(missing, kind.name()));
    }
}

/// Adds linked vents, unless some vent already leads somewhere. Vents that the map has are linked
/// too.
pub fn add_vents(map: &mut Map, level: &Level, spots: &mut Spots, added: &mut Vec<String>) {
    let play_area = &level.play_area;
    if play_area
        .vents()
        .any(|(id, _)| !play_area.vent_links(id).is_empty())
    {
        return;
    }
    let mut vents: Vec<usize> = play_area.vents().map(|(id, _)| id.index()).collect();
    if vents.len() < MIN_VENTS {
        let mut rooms = spots.rooms();
        let missing = rooms.len().clamp(MIN_VENTS, MAX_VENTS) - vents.len();
        for _ in 0..missing {
            let spot = spots.take(|spot| spot.room.is_some_and(|room| rooms.contains(&room)));
            rooms.retain(|&room| Some(room) != spot.room);
            vents.push(map.vents.len());
            map.vents.push(Vent {
                id: map.fresh_id("vent"),
                at: spot.at,
                links: Vec::new(),
            });
        }
        added.extend(counted(missing, "vent"));
    }
    // Neighbours are paired from left to right, and the last three are joined if one would be left over.
    let mut links = 0;
    vents.sort_by(|&a, &b| map.vents[b].at.x.total_cmp(&map.vents[a].at.x));
    while let Some(own) = vents.pop() {
        let partners = if vents.len() == 2 { 2 } else { 1 };
        for _ in 0..partners {
            let gap = |&position: &usize| {
                map.vents[vents[position]]
                    .at
                    .distance(map.vents[own].at)
                    .to_bits()
            };
            if let Some(nearest) = (0..vents.len()).min_by_key(gap) {
                map.link_vents(own, vents.remove(nearest), true);
                links += 1;
            }
        }
    }
    added.extend(counted(links, "vent link"));
}

/// Adds cameras if the map has none, and gives how many.
pub fn add_cameras(map: &mut Map, level: &Level, spots: &mut Spots) -> usize {
    if !map.cameras.is_empty() {
        return 0;
    }
    let count = (spots.rooms().len() / ROOMS_PER_CAMERA).clamp(1, MAX_CAMERAS);
    for _ in 0..count {
        let at = spots.take(|spot| spot.room.is_none()).at;
        let view = |degrees: &u16| {
            let end = at
                + Point::from_angle(f64::from(*degrees).to_radians())
                    * 2.0
                    * SecurityCamera::USUAL_RANGE;
            match level.sight.sight(at, end, &DoorSet::NONE) {
                Ok(Sight::Blocked(hit)) => at.distance(hit.at).to_bits(),
                _ => u64::MAX,
            }
        };
        let direction = (0..360).step_by(CAMERA_STEP).max_by_key(view).unwrap_or(0);
        map.cameras.push(SecurityCamera::new(
            map.fresh_id("camera"),
            at,
            direction.into(),
        ));
    }
    count
}
