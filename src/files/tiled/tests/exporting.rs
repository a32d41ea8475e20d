//! Tests of exporting maps for Tiled, and importing them again.

use std::path::Path;

use super::*;
use crate::files::tiled::{tmj, tmx as to_tmx};
use crate::files::{bundled, load_map};

fn comes_back_the_same(map: &Map) {
    for (name, text) in [("m.tmx", to_tmx(map)), ("m.tmj", tmj(map))] {
        let ImportedMap { level, notes } = import(&[(name, &text)], &[]).unwrap();
        assert_eq!((&*level.map, notes), (map, Vec::new()), "{name}");
    }
}

#[test]
fn an_exported_map_comes_back_to_the_last_digit() {
    for name in bundled::MAPS
        .iter()
        .map(|map| map.name)
        .chain(["tests/formats/map-1.ron"])
    {
        let mut map = Map::clone(&load_map(Path::new(name)).unwrap().map);
        comes_back_the_same(&map);
        for item in map.items() {
            for point in map.points_mut(item) {
                *point = point.rotated(0.3) * 1.1 - pt(40.0 / 3.0, 17.7);
            }
        }
        map.rooms[0].name = " <Tom> & \"Cameras\" ".to_owned();
        map.vents[0].links.pop();
        comes_back_the_same(&map);
    }
}

#[test]
fn what_is_added_or_spoilt_in_tiled_is_taken_in_or_refused() {
    let text = to_tmx(&load_map(Path::new("vision-lab")).unwrap().map);
    let added = text.replace(
        "</map>",
        r#"<objectgroup name="Consoles"><object name="Dust" type="task" x="64" y="64"/></objectgroup></map>"#,
    );
    assert_eq!(
        import(&[("m.tmx", &added)], &[])
            .unwrap()
            .level
            .map
            .tasks
            .last()
            .unwrap()
            .name,
        "Dust"
    );
    for (old, new, cause) in [
        (
            r#"name="thickness" type="float" value=""#,
            r#"name="thickness" type="float" value="-"#,
            "a wall's thickness is from",
        ),
        (
            "&quot;stages&quot;",
            "&quot;stage&quot;",
            "in the map's property tasks: unknown key `stage`",
        ),
        (
            r#"_version" type="int" value="1"#,
            r#"_version" type="int" value="2"#,
            "update Ghostlight",
        ),
    ] {
        let refusal = import(&[("m.tmx", &text.replace(old, new))], &[])
            .err()
            .unwrap();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_frozen_export_that_tiled_saved_again_is_the_frozen_map() {
    let original = load_map(Path::new("tests/formats/map-1.ron")).unwrap();
    for name in [
        "tests/formats/tiled-export-1.tmx",
        "tests/formats/tiled-export-1.tmj",
    ] {
        let imported = read_foreign(Path::new(name))
            .unwrap()
            .convert(None, &Aliases::default())
            .unwrap();
        assert_eq!(imported.level.map, original.map);
    }
}
