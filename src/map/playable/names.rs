//! Names for the rooms that are found, and for what the editor only numbered.

use crate::geom::{Bounds, Point};
use crate::map::Map;

/// The button's room gets the first name. Those with something to repair come next.
const ROOMS: [&str; 24] = [
    "Cafeteria",
    "Reactor",
    "O2",
    "Electrical",
    "Communications",
    "Security",
    "Admin",
    "Medbay",
    "Storage",
    "Navigation",
    "Weapons",
    "Shields",
    "Upper Engine",
    "Lower Engine",
    "Laboratory",
    "Workshop",
    "Greenhouse",
    "Armoury",
    "Quarters",
    "Library",
    "Hangar",
    "Laundry",
    "Observatory",
    "Airlock",
];
const TASKS: [&str; 10] = [
    "Fix Wiring",
    "Clean Filters",
    "Scan Badge",
    "Tune Antenna",
    "Count Stock",
    "Swap Battery",
    "Prime Pump",
    "Patch Leak",
    "Log Readings",
    "Empty Bins",
];

/// The first of `names` that is free, or else of those names with a number after them.
fn first_free(names: &[&str], is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).flat_map(|round| names.iter().map(move |name| format!("{name} {round}")));
    let mut all = names.iter().map(|&name| name.to_owned()).chain(numbered);
    all.find(|name| !is_taken(name)).unwrap_or_default()
}

pub fn fresh_room_name(map: &Map) -> String {
    first_free(&ROOMS, |name| {
        map.rooms.iter().any(|room| room.name == name)
    })
}

/// An unused id that reads like a name: "upper-engine", with a number only if that is taken.
pub fn id_for(map: &Map, name: &str) -> String {
    let stem = name.to_lowercase().replace(' ', "-");
    if map.items().any(|item| map.id(item) == stem) {
        map.fresh_id(&stem)
    } else {
        stem
    }
}

/// Gives real names to the likes of "Room 3", "Corridor 1" and "Task 2". Gives how many.
pub fn replace_numbers(map: &mut Map) -> usize {
    /// Finding a free name takes a look at every room, so a huge map keeps its numbers.
    const MAX_ITEMS: usize = 100;
    let is_numbered = |name: &str, kind: &str| {
        name.strip_prefix(kind)
            .is_some_and(|number| number.parse::<u32>().is_ok())
    };
    if map.areas().count().max(map.tasks.len()) > MAX_ITEMS {
        return 0;
    }
    let mut count = 0;
    let mut rooms: Vec<usize> = (0..map.rooms.len())
        .filter(|&index| is_numbered(&map.rooms[index].name, "Room "))
        .collect();
    rooms.sort_by_key(|&index| {
        !map.button
            .is_some_and(|button| map.rooms[index].contains(button))
    });
    for index in rooms {
        map.rooms[index].name = fresh_room_name(map);
        count += 1;
    }
    for index in 0..map.corridors.len() {
        let middle = |outline: &[Point]| Bounds::of(outline.iter().copied()).center();
        let own = middle(&map.corridors[index].outline);
        let nearest = map
            .rooms
            .iter()
            .min_by_key(|room| middle(&room.outline).distance(own).to_bits());
        if let Some(room) = nearest.filter(|_| is_numbered(&map.corridors[index].name, "Corridor "))
        {
            map.corridors[index].name = first_free(&[&format!("{} Hallway", room.name)], |name| {
                map.areas().any(|area| area.name == name)
            });
            count += 1;
        }
    }
    for index in 0..map.tasks.len() {
        if is_numbered(&map.tasks[index].name, "Task ") {
            map.tasks[index].name = first_free(&TASKS, |name| {
                map.tasks.iter().any(|task| task.name == name)
            });
            count += 1;
        }
    }
    count
}
