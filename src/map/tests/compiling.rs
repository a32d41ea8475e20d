//! What a map becomes as a level.

use super::*;

#[test]
#[cfg(feature = "app")]
fn the_skeld_has_all_its_rooms_and_equipment() {
    let level = bundled("skeld");
    let map = &level.map;
    assert_eq!(
        [
            map.rooms.len(),
            map.vents.len(),
            map.cameras.len(),
            map.decontamination.len()
        ],
        [14, 14, 4, 2]
    );
    assert_eq!(level.play_area.tasks.len(), 18);
    assert_eq!(problems(&level), []);
}

#[test]
fn crossings_count_toward_the_vertex_limit() {
    let lines = (0..230).map(f64::from).flat_map(|n| {
        [
            line("across", pt(0.0, n + 1.0), pt(240.0, n + 1.0)),
            line("down", pt(n + 1.0, 0.0), pt(n + 1.0, 240.0)),
        ]
    });
    assert_eq!(
        Level::compile(square(lines.collect())).err(),
        Some(MapError::TooManyVertices)
    );
}

#[test]
fn players_start_around_a_button_on_a_table() {
    let level = bundled("skeld");
    for seat in 0..15 {
        let at = level.seat(seat, 15);
        assert!(
            level.can_stand(at, &Default::default()) && at.within(2.5, pt(34.0, 3.5)),
            "{at:?}"
        );
    }
}
