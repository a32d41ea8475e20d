//! Edits keep the references between items whole.

use super::*;

#[test]
fn removing_an_item_removes_what_refers_to_it() {
    let mut map = (*bundled("skeld").map).clone();
    while !map.consoles.is_empty() {
        map.remove(Item::Console(0));
    }
    assert_eq!(map.tasks, []);

    let id = map.vents[0].id.clone();
    let is_linked = |map: &Map| map.vents.iter().any(|vent| vent.links.contains(&id));
    assert!(is_linked(&map));
    map.remove(Item::Vent(0));
    assert!(!is_linked(&map));
}

#[test]
fn a_door_forgets_the_removed_room_or_corridor_that_it_named() {
    let mut map = square(Vec::new());
    map.corridors
        .push(area("hall", rectangle(10.0, 4.0, 14.0, 6.0)));
    for id in ["room", "hall"] {
        map.doors.push(Door {
            room: Some(id.to_owned()),
            ..door(id, pt(10.0, 4.0), pt(10.0, 6.0))
        });
    }
    let named = |map: &Map| {
        map.doors
            .iter()
            .map(|door| door.room.is_some())
            .collect::<Vec<_>>()
    };
    map.remove(Item::Corridor(0));
    assert_eq!(named(&map), [true, false]);
    map.remove(Item::Room(0));
    assert_eq!(named(&map), [false, false]);
}

#[test]
fn removing_one_of_two_items_with_one_id_keeps_the_references_to_the_other() {
    let mut original = Map::clone(&bundled("skeld").map);
    original.doors[0].room = Some(original.rooms[0].id.clone());
    let mut map = original.clone();
    map.rooms.extend(original.rooms.clone());
    map.consoles.extend(original.consoles.clone());
    map.vents.extend(original.vents.clone());
    let repeats: Vec<Item> = map
        .items()
        .filter(|&item| original.points(item).is_empty())
        .collect();
    map.remove_all(&repeats);
    assert_eq!(map, original);
}

#[test]
fn a_pasted_console_returns_to_its_own_stage() {
    let skeld = bundled("skeld").map;
    for id in ["upload", "power-electrical", "fuel-can", "fuel-upper"] {
        let item = skeld.items().find(|&item| skeld.id(item) == id).unwrap();
        let excerpt = skeld.excerpt(&[item]);
        let mut cut = Map::clone(&skeld);
        cut.remove(item);
        cut.merge(excerpt.clone());
        assert_eq!(cut.tasks, skeld.tasks, "{id}");
        let mut doubled = Map::clone(&skeld);
        doubled.merge(excerpt);
        for stage in doubled.tasks.iter().flat_map(|task| &task.stages) {
            assert_eq!(
                stage.consoles.contains(&id.to_owned()),
                stage.consoles.contains(&format!("{id}-1"))
            );
        }
    }
}

#[test]
fn a_console_of_another_kind_leaves_its_tasks_unless_a_twin_serves_them() {
    let mut map = Map::clone(&bundled("skeld").map);
    let tasks = map.tasks.clone();
    let first = map
        .consoles
        .iter()
        .position(|console| console.kind == ConsoleKind::Task)
        .unwrap();
    let id = map.consoles[first].id.clone();
    map.consoles.push(map.consoles[first].clone());
    map.set_console_kind(first, ConsoleKind::Lights);
    assert_eq!(map.tasks, tasks);
    map.set_console_kind(map.consoles.len() - 1, ConsoleKind::Lights);
    assert_ne!(map.tasks, tasks);
    assert!(
        map.tasks
            .iter()
            .flat_map(|task| &task.stages)
            .all(|stage| !stage.consoles.contains(&id))
    );
}
