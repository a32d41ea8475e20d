//! Tests of what properties and collision shapes make of a tile.

use super::*;
use crate::geom::{DoorSet, Point};

/// Tile 1 at (1, 1) and tile 2 at (3, 1).
fn two_tiles(tileset: &str, layer: &str) -> String {
    tmx(&format!(
        r#"<tileset firstgid="1" tilewidth="10" tileheight="10">{tileset}</tileset><layer name="{layer}" width="5" height="2"><data encoding="csv">0,0,0,0,0,0,1,0,2,0</data></layer>"#
    ))
}

fn walls_of(files: &[(&str, &str)], aliases: &[(&str, ObjectKind)]) -> Vec<[f64; 4]> {
    boxes(&import(files, aliases).unwrap().level.map)
}

const FIRST: [f64; 4] = [1.0, 1.0, 2.0, 2.0];
const SECOND: [f64; 4] = [3.0, 1.0, 4.0, 2.0];

#[test]
fn the_value_of_a_property_says_what_a_tile_is_and_can_be_named() {
    let tile = |id, attributes| {
        format!(r#"<tile id="{id}"><properties><property {attributes}/></properties></tile>"#)
    };
    for [open, solid] in [
        [
            r#"name="collision" propertytype="Hit" value="water""#,
            r#"name="collision" propertytype="Hit" value="solid""#,
        ],
        [
            r#"name="collision" value="none""#,
            r#"name="collision" value="top""#,
        ],
        [
            r#"name="opens" value="door""#,
            r#"name="surface" value="wall""#,
        ],
    ] {
        assert_eq!(
            walls_of(
                &[("m.tmx", &two_tiles(&(tile(0, open) + &tile(1, solid)), "L"))],
                &[]
            ),
            [SECOND],
            "{open}"
        );
    }
    let text = two_tiles(
        &(tile(0, r#"name="surface" value="lava""#) + &tile(1, r#"name="surface" value="wall""#)),
        "L",
    );
    let aliases = [
        ("surface=lava", ObjectKind::Wall),
        ("surface=wall", ObjectKind::Unused),
    ];
    assert_eq!(walls_of(&[("m.tmx", &text)], &aliases), [FIRST]);
    assert_eq!(
        walls_of(
            &[(
                "m.tmx",
                &two_tiles(r#"<tile id="0" type="wall"/>"#, "Walls")
            )],
            &[("tile 1", ObjectKind::Ignore)]
        ),
        [SECOND]
    );
}

#[test]
fn an_object_overrides_its_tile_and_both_their_class() {
    let project = r#"{"propertyTypes": [{"name": "Boulder", "type": "class", "members": [{"name": "solid", "type": "bool", "value": true}]}, {"name": "E", "type": "enum", "values": ["a"]}]}"#;
    let off = r#"<properties><property name="solid" type="bool" value="false"/></properties>"#;
    let tiles = format!(r#"<tile id="0" type="Boulder">{off}</tile><tile id="1" type="Boulder"/>"#);
    let objects = format!(
        r#"<objectgroup><object gid="2" x="50" y="20"/><object gid="2" x="70" y="20">{off}</object></objectgroup></map>"#
    );
    let text = two_tiles(&tiles, "L").replace("</map>", &objects);
    assert_eq!(
        walls_of(&[("m.tmx", &text), ("game.tiled-project", project)], &[]),
        [[5.0, 1.0, 6.0, 2.0], SECOND]
    );
}

#[test]
fn a_stray_collision_shape_neither_removes_a_wall_nor_narrows_a_doorway() {
    let tiles = r#"<tile id="0"><objectgroup><object x="4" y="4"/></objectgroup></tile>
        <tile id="1"><objectgroup><object height="10"/><object width="10" height="10"/></objectgroup></tile>"#;
    assert_eq!(
        walls_of(&[("m.tmx", &two_tiles(tiles, "Walls"))], &[]),
        [FIRST, SECOND]
    );
    let edge = r#"<tile id="1"><objectgroup><object height="10"/></objectgroup></tile>"#;
    let level = import(&[("m.tmx", &two_tiles(edge, "Walls"))], &[])
        .unwrap()
        .level;
    let path = level
        .router
        .path(pt(2.5, 0.5), pt(2.5, 2.5), &DoorSet::NONE)
        .unwrap();
    assert_eq!(path.length(), 2.0);
}

#[test]
fn the_hit_box_of_an_object_is_a_guess_under_the_objects_own_name() {
    let tiles =
        r#"<tile id="4"><objectgroup><object width="10" height="10"/></objectgroup></tile>"#;
    let text = two_tiles(tiles, "Walls").replace(
        "</map>",
        r#"<objectgroup><object type="bat" gid="5" x="70" y="20"/></objectgroup></map>"#,
    );
    let notes = import(&[("m.tmx", &text)], &[]).unwrap().notes;
    assert!(
        notes
            .iter()
            .any(|note| note == "took 1 to be wall: bat (1)"),
        "{notes:?}"
    );
    assert_eq!(
        walls_of(&[("m.tmx", &text)], &[("bat", ObjectKind::Unused)]),
        [FIRST, SECOND]
    );
}

#[test]
fn a_tile_that_is_fitted_to_its_cell_keeps_its_shape_and_scales_its_offset() {
    let tiles = r#"<tileoffset x="0" y="20"/><tile id="0"><objectgroup><object width="20" height="40"/></objectgroup></tile>"#;
    let text = two_tiles(tiles, "L").replace(r#"firstgid="1" tilewidth="10" tileheight="10""#, r#"firstgid="1" tilewidth="20" tileheight="40" tilerendersize="grid" fillmode="preserve-aspect-fit""#);
    assert_eq!(walls_of(&[("m.tmx", &text)], &[]), [[1.25, 1.5, 1.75, 2.5]]);
}

#[test]
fn an_object_that_was_duplicated_from_an_export_is_a_new_one() {
    let map = Map::clone(&crate::sim::tests::SKELD.map);
    let mut file: serde_json::Value =
        serde_json::from_str(&crate::files::tiled::tmj(&map)).unwrap();
    for (id, layer) in (9000..).zip(file["layers"].as_array_mut().unwrap()) {
        if ["Consoles", "Vents"].contains(&layer["name"].as_str().unwrap()) {
            let mut copy = layer["objects"][0].clone();
            copy["id"] = id.into();
            copy["y"] = (copy["y"].as_f64().unwrap() + 16.0).into();
            layer["objects"].as_array_mut().unwrap().push(copy);
        }
    }
    let level = import(&[("m.tmj", &file.to_string())], &[]).unwrap().level;
    assert_eq!(problems(&level), []);
    let copy = Item::Console(map.consoles.len());
    assert_eq!(
        (level.map.id(copy), level.map.name(copy)),
        ("wires-electrical-2", "Fix Wiring")
    );
    assert_eq!(level.map.vents.last().unwrap().links, map.vents[0].links);
}

#[test]
fn ldtk_tiles_go_by_their_enum_tags_and_their_own_size_and_values_by_their_group() {
    let project = serde_json::json!({
        "defaultGridSize": 8,
        "defs": {
            "layers": [{ "uid": 2, "intGridValues": [{ "value": 1, "identifier": "stone", "groupUid": 5 }], "intGridValuesGroups": [{ "uid": 5, "identifier": "walls" }] }],
            "tilesets": [{ "uid": 1, "tileGridSize": 16, "enumTags": [{ "enumValueId": "Solid", "tileIds": [3] }] }],
        },
        "levels": [{ "pxWid": 64, "pxHei": 16, "layerInstances": [
            { "__identifier": "Art", "__cWid": 8, "__cHei": 2, "__gridSize": 8, "__tilesetDefUid": 1, "autoLayerTiles": [{ "px": [16, 0], "t": 3 }, { "px": [16, 0], "t": 4 }] },
            { "__identifier": "Cells", "__cWid": 8, "__cHei": 1, "__gridSize": 8, "layerDefUid": 2, "intGridCsv": [0, 0, 0, 0, 0, 0, 1, 0] },
        ] }],
    });
    assert_eq!(
        walls_of(&[("m.ldtk", &project.to_string())], &[]),
        [[2.0, 0.0, 4.0, 2.0], [6.0, 0.0, 7.0, 1.0]]
    );
}

#[test]
fn a_universal_vtt_map_brings_its_walls_doors_and_picture() {
    use base64::Engine as _;
    let picture = crate::files::Picture::from(image::RgbaImage::from_pixel(
        60,
        40,
        image::Rgba([9, 8, 7, 255]),
    ));
    let place = |x: f64, y: f64| serde_json::json!({ "x": x, "y": y });
    let file = serde_json::json!({
        "resolution": { "map_origin": place(1.0, 0.0), "map_size": place(6.0, 4.0), "pixels_per_grid": 10 },
        "line_of_sight": [[place(4.0, 0.0), place(4.0, 1.5)], [place(4.0, 2.5), place(4.0, 4.0)]],
        "portals": [{ "bounds": [place(4.0, 1.5), place(4.0, 2.5)] }],
        "image": base64::engine::general_purpose::STANDARD.encode(picture.encoded().unwrap()),
    });
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("crypt.dd2vtt");
    std::fs::write(&path, file.to_string()).unwrap();
    let crate::files::ForeignMap::Labelled(source) = read_foreign(&path).unwrap() else {
        panic!("it has labels")
    };
    let level = source
        .convert(source.usual_scale(&Aliases::default()), &Aliases::default())
        .unwrap()
        .level;
    let ends: [Point; 2] = [level.doors[0].a, level.doors[0].b];
    assert_eq!(
        (ends, level.bounds.min, level.map.walls.len()),
        ([pt(8.0, 3.0), pt(8.0, 5.0)], pt(2.0, 0.0), 2)
    );
    assert_eq!(
        pollster::block_on(source.draw_art()).unwrap().picture,
        picture.pixels
    );
}
