//! Tests of importing LDtk projects.

use serde_json::{Value, json};

use crate::files::{Aliases, ImportedMap, ObjectKind, read_foreign};
use crate::geom::{Bounds, pt};

/// The first file is the project.
fn import(files: &[(&str, &Value)], aliases: &[(&str, ObjectKind)]) -> Result<ImportedMap, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        std::fs::write(folder.path().join(name), contents.to_string()).unwrap();
    }
    let aliases = Aliases(
        aliases
            .iter()
            .map(|&(name, kind)| (name.to_owned(), kind))
            .collect(),
    );
    let file = read_foreign(&folder.path().join(files[0].0));
    file.and_then(|file| file.convert(None, &aliases))
        .map_err(|error| error.to_string())
}

/// Four cells by two, of 8 pixels, with a wall in the first and the unnamed value in the last.
fn level(x: i32, y: i32, entities: Value) -> Value {
    json!({ "identifier": "Deck", "worldX": x, "worldY": y, "pxWid": 32, "pxHei": 16, "layerInstances": [
        { "__identifier": "Things", "__gridSize": 16, "__pxTotalOffsetX": 4, "entityInstances": entities },
        { "__identifier": "Terrain", "layerDefUid": 7, "__gridSize": 8, "__cWid": 4, "__cHei": 2, "intGridCsv": [3, 0, 0, 0, 0, 0, 0, 1] },
    ] })
}

fn project(layout: Value, levels: Value, worlds: Value) -> Value {
    let values = json!([{ "value": 3, "identifier": "Walls" }, { "value": 1, "identifier": null }]);
    let defs = json!({ "layers": [{ "uid": 7, "intGridValues": values }] });
    json!({ "defs": defs, "defaultGridSize": 16, "worldLayout": layout, "levels": levels, "worlds": worlds })
}

fn wall_corners(imported: &ImportedMap) -> Vec<[f64; 2]> {
    let walls = imported.level.map.walls.iter();
    let mut corners: Vec<[f64; 2]> = walls
        .map(|wall| Bounds::of(wall.points.iter().copied()).min.into())
        .collect();
    corners.sort_by(|a, b| a.partial_cmp(b).unwrap());
    corners
}

#[test]
fn levels_keep_their_places_or_line_up_and_a_wall_cell_is_a_unit() {
    for (layout, expected) in [
        ("Free", [[-8.0, 2.0], [4.0, 0.0]]),
        ("GridVania", [[-8.0, 2.0], [4.0, 0.0]]),
        ("LinearHorizontal", [[0.0, 0.0], [4.0, 0.0]]),
        ("LinearVertical", [[0.0, 0.0], [0.0, 2.0]]),
    ] {
        let project = project(
            json!(layout),
            json!([level(32, 0, json!([])), level(-64, 16, json!([]))]),
            json!([]),
        );
        let imported = import(&[("p.ldtk", &project)], &[]).unwrap();
        assert_eq!(wall_corners(&imported), expected, "{layout}");
        assert_eq!(imported.level.walk_region.area(), 14.0);
        assert_eq!(
            imported.notes[0],
            "skipped 2 tiles of no known kind, which may be walls or floor: Terrain (2)"
        );
        for name in ["Terrain", "Terrain:1", "1"] {
            assert_eq!(
                import(&[("p.json", &project)], &[(name, ObjectKind::Wall)])
                    .unwrap()
                    .level
                    .walk_region
                    .area(),
                12.0
            );
        }
    }
}

#[test]
fn entities_stand_on_their_pivots_and_link_across_external_levels() {
    let entity = |class: &str, iid: &str, fields: Value| json!({ "__identifier": class, "iid": iid, "px": [16, 16], "__pivot": [0.5, 1], "width": 8, "height": 16, "fieldInstances": fields });
    let link = json!([{ "__identifier": "exits", "__value": [null, { "entityIid": "b" }] }]);
    let first = level(
        0,
        0,
        json!([
            entity("Duct", "a", link),
            entity(
                "Task",
                "t",
                json!([{ "__identifier": "Name", "__value": "Dust" }])
            )
        ]),
    );
    let second = level(
        32,
        0,
        json!([
            entity("Duct", "b", json!([])),
            entity("Goblin", "g", json!([]))
        ]),
    );
    let mut stub = second.clone();
    stub["layerInstances"] = Value::Null;
    stub["externalRelPath"] = json!("second.ldtkl");
    let project = project(json!("Free"), json!([first, stub]), json!([]));
    let imported = import(
        &[("p.ldtk", &project), ("second.ldtkl", &second)],
        &[("duct", ObjectKind::Vent)],
    )
    .unwrap();
    let map = &imported.level.map;
    assert_eq!(
        [map.vents[0].at, map.vents[1].at],
        [pt(2.5, 1.0), pt(6.5, 1.0)]
    );
    assert_eq!(
        (&*map.vents[1].links[0], &*map.tasks[0].name),
        ("duct", "Dust")
    );
    assert_eq!(imported.notes[0], "skipped 1 of no known kind: Goblin (1)");

    assert!(
        import(&[("p.ldtk", &project)], &[])
            .err()
            .unwrap()
            .contains("level Deck: its file is missing")
    );
    assert!(
        import(&[("second.ldtkl", &second)], &[])
            .err()
            .unwrap()
            .contains("one level of an LDtk project, not a map")
    );
}

#[test]
fn a_world_or_a_depth_that_would_lie_on_another_is_moved_aside() {
    let mut cellar = level(0, 0, json!([]));
    cellar["worldDepth"] = json!(-1);
    let world = |levels: Value| json!({ "worldLayout": "Free", "levels": levels });
    let worlds = json!([
        world(json!([cellar, level(0, 0, json!([]))])),
        world(json!([level(0, 16, json!([]))]))
    ]);
    let imported = import(&[("p.ldtk", &project(Value::Null, json!([]), worlds))], &[]).unwrap();
    assert_eq!(
        wall_corners(&imported),
        [[0.0, 0.0], [0.0, 2.0], [20.0, 0.0]]
    );
    assert!(imported.notes[0].starts_with("moved 1 of the levels aside"));
}

#[test]
fn a_tile_outside_its_layer_fills_no_cell() {
    let mut deck = level(0, 0, json!([]));
    let tiles =
        [[-8, 0], [8, -8], [16, 8]].map(|px| json!({ "px": px, "src": [0, 0], "f": 0, "t": 0 }));
    deck["layerInstances"] = json!([{ "__identifier": "Walls", "__gridSize": 8, "__cWid": 4, "__cHei": 2, "gridTiles": tiles }]);
    let project = project(json!("Free"), json!([deck]), json!([]));
    assert_eq!(
        wall_corners(&import(&[("p.ldtk", &project)], &[]).unwrap()),
        [[2.0, 1.0]]
    );
}
