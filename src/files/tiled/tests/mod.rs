//! Tests of importing Tiled's maps and their objects.

mod exporting;
mod properties;
mod tile_layers;

use crate::files::{Aliases, ImportedMap, ObjectKind, read_foreign};
use crate::geom::{Bounds, pt};
use crate::map::{Blocks, ConsoleKind, Item, Map, WallShape, problems};

fn tmx(body: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><map orientation="orthogonal" width="40" height="30" tilewidth="10" tileheight="10">{body}</map>"#
    )
}

/// The first file is the map.
fn import(files: &[(&str, &str)], aliases: &[(&str, ObjectKind)]) -> Result<ImportedMap, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let aliases = Aliases(
        aliases
            .iter()
            .map(|&(name, kind)| (name.to_owned(), kind))
            .collect(),
    );
    read_foreign(&folder.path().join(files[0].0))
        .and_then(|file| file.convert(None, &aliases))
        .map_err(|error| error.to_string())
}

fn walls(objects: &str, others: &[(&str, &str)]) -> Map {
    let text = tmx(&format!(
        r#"<tileset firstgid="1" source="gone.tsx"/><tileset firstgid="9" source="set.tsx"/><objectgroup name="Walls">{objects}</objectgroup>"#
    ));
    Map::clone(
        &import(&[&[("m.tmx", &*text)], others].concat(), &[])
            .unwrap()
            .level
            .map,
    )
}

fn boxes(map: &Map) -> Vec<[f64; 4]> {
    map.walls
        .iter()
        .map(|wall| Bounds::of(wall.points.iter().copied()))
        .map(|Bounds { min, max }| [min.x, min.y, max.x, max.y])
        .collect()
}

#[test]
fn shapes_turn_clockwise_about_tileds_own_pivot() {
    let objects = r#"
        <object x="100" y="100" width="40" height="20" rotation="90"/>
        <object x="100" y="100" width="40" height="20"><ellipse/></object>
        <object x="100" y="100" rotation="180"><polygon points="0,0 30,0 0,10"/></object>
        <object x="100" y="100"><polyline points="0,0 30,0 30,-10"/></object>
        <object x="100" y="100" width="40" height="20" gid="2147483650"/>
        <object x="100" y="100" width="40" height="20" gid="2" rotation="90"/>
        <object x="100" y="100" gid="9"/>
        <object x="100" y="100" width="40"/>
        <object width="90" height="20"><text>To do</text></object>"#;
    let map = walls(
        objects,
        &[(
            "set.tsx",
            r#"<tileset tilewidth="20" tileheight="20" objectalignment="center"/>"#,
        )],
    );
    let expected = [
        [8, 10, 10, 14],
        [10, 10, 14, 12],
        [7, 9, 10, 10],
        [10, 9, 13, 10],
        [10, 8, 14, 10],
        [10, 10, 12, 14],
        [9, 9, 11, 11],
        [10, 10, 14, 10],
    ];
    assert_eq!(boxes(&map), expected.map(|sides| sides.map(f64::from)));
    assert_eq!(
        [3, 7, 0].map(|index| map.walls[index].shape),
        [WallShape::Line, WallShape::Line, WallShape::Polygon]
    );
    assert_eq!(map.corridors[0].outline[2], pt(40.0, 30.0));
}

#[test]
fn an_instance_overrides_its_template_and_a_missing_one_is_reported() {
    let template =
        r#"<template><object type="furniture" width="20" height="30" rotation="90"/></template>"#;
    let objects = r#"<object template="t.tx" x="50" y="50"/><object template="t.tx" x="50" y="50" width="10" rotation="0" class="window"/>"#;
    let map = walls(objects, &[("t.tx", template)]);
    assert_eq!(boxes(&map), [[2.0, 5.0, 5.0, 7.0], [5.0, 5.0, 6.0, 8.0]]);
    assert_eq!(
        [&map.walls[0].id, &map.walls[1].id],
        ["furniture", "window"]
    );
    let text = tmx(
        r#"<objectgroup name="wall"><object template="lost.tx"/><object width="5" height="5"/></objectgroup>"#,
    );
    let note = import(&[("m.tmx", &text)], &[]).unwrap().notes.remove(0);
    assert!(
        note.starts_with("skipped 1 whose template is missing") && note.ends_with("lost.tx"),
        "{note}"
    );
}

#[test]
fn xml_and_json_give_the_same_map_with_offsets_added_up() {
    let xml = tmx(
        r#"<group name="Rooms" offsetx="10" offsety="20"><group offsetx="5"><objectgroup name="deck" offsety="-5">
        <object id="1" name="Reactor" width="100" height="100"/>
        <object id="2" name="Wires" type="Tasks" x="5" y="5"><point/></object>
        <object id="3" name="vent" x="20" y="20"><properties><property name="to" type="object" value="4"/></properties></object>
        <object id="4" class="VENTS" x="40" y="20"/>
        <object id="5" type="door" x="0" y="48" width="100" height="4"/>
        </objectgroup></group></group>"#,
    );
    let json = r#"{"orientation": "orthogonal", "width": 40, "height": 30, "tilewidth": 10, "tileheight": 10, "layers": [
        {"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2]},
        {"name": "Rooms", "offsetx": 10, "offsety": 20, "layers": [{"offsetx": 5, "layers": [{"name": "deck", "offsety": -5, "objects": [
        {"id": 1, "name": "Reactor", "type": "", "width": 100, "height": 100},
        {"id": 2, "name": "Wires", "class": "Tasks", "x": 5, "y": 5, "point": true},
        {"id": 3, "name": "vent", "x": 20, "y": 20, "properties": [{"name": "to", "type": "object", "value": 4}]},
        {"id": 4, "type": "VENTS", "x": 40, "y": 20},
        {"id": 5, "type": "door", "x": 0, "y": 48, "width": 100, "height": 4}]}]}]}]}"#;
    let [map, twin] = [("m.TMX", &*xml), ("m.tmj", json)]
        .map(|file| import(&[file], &[]).unwrap().level.map.clone());
    assert_eq!(map, twin);
    assert_eq!(map.rooms[0].name, "Reactor");
    assert_eq!(map.rooms[0].outline[0], pt(1.5, 1.5));
    assert_eq!(map.corridors, []);
    assert_eq!(map.tasks[0].name, "Wires");
    assert_eq!(map.consoles[0].at, pt(2.0, 2.0));
    assert_eq!(map.vents[0].links, ["vent-2"]);
    assert_eq!(map.vents[1].links, ["vent"]);
    assert_eq!(map.points(Item::Door(0)), [pt(1.5, 6.5), pt(11.5, 6.5)]);
}

#[test]
fn aliases_map_the_rest_and_what_is_skipped_is_counted() {
    let objects = ["Props", "prop", "bot", "bot", "junk", ""]
        .map(|name| format!(r#"<object name="{name}" width="9" height="9"/>"#))
        .concat();
    let text = tmx(&format!(
        r#"<objectgroup name="Stuff">{objects}</objectgroup>"#
    ));
    let imported = import(
        &[("m.tmx", &text)],
        &[
            ("props", ObjectKind::Furniture),
            ("JUNK", ObjectKind::Ignore),
            ("typo", ObjectKind::Wall),
        ],
    )
    .unwrap();
    assert_eq!(
        imported
            .level
            .map
            .walls
            .iter()
            .map(|wall| wall.blocks)
            .collect::<Vec<_>>(),
        [Blocks::Walking; 2]
    );
    assert_eq!(
        imported.notes[..2],
        [
            "skipped 3 of no known kind: bot (2), Stuff (1)",
            "no object or layer is called typo"
        ]
    );
}

#[test]
fn unusable_maps_say_why() {
    let deep = tmx(&["<group>".repeat(100_000), "</group>".repeat(100_000)].concat());
    for (text, cause) in [
        (
            tmx("").replace("orthogonal", "isometric"),
            "the map is isometric",
        ),
        (tmx("<layer/>"), "no usable object or tile"),
        (
            tmx(r#"<objectgroup><object name="bot"/></objectgroup>"#),
            "no usable object: say what these are: bot (1)",
        ),
        (
            tmx("<objectgroup>\n<object x=\"NaN\"/></objectgroup>"),
            "m.tmx:2: x=\"NaN\" is not a usable number",
        ),
        (
            tmx(r#"<objectgroup name="wall"><object x="2e6" width="1" height="1"/></objectgroup>"#),
            "past the coordinate limit",
        ),
        (tmx("<objectgroup>"), "bad XML"),
        (deep, "nested past the limit"),
    ] {
        let refusal = import(&[("m.tmx", &text)], &[]).err().unwrap();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn only_elements_count_as_nesting() {
    let wall = r#"<objectgroup name="Walls"><object width="5" height="5"/></objectgroup>"#;
    for flat in [
        r#"<!-- <object x="1"/> -->"#,
        r#"<group name='6"'/>"#,
        "<![CDATA[<group>]]>",
        "<group/> to do",
    ] {
        import(&[("m.tmx", &tmx(&(flat.repeat(100) + wall)))], &[]).unwrap();
    }
    for opening in [
        "<group>",
        "<group><!-- </group> -->",
        "<group>/>",
        "<group name='/>'>",
        "<group><?a </b>?>",
    ] {
        let nested =
            |levels| tmx(&[&opening.repeat(levels), &"</group>".repeat(levels), wall].concat());
        import(&[("m.tmx", &nested(63))], &[]).unwrap();
        let refusal = import(&[("m.tmx", &nested(64))], &[]).err().unwrap();
        assert!(
            refusal.contains("past the limit of 64 levels"),
            "{opening}: {refusal}"
        );
    }
    for doctype in [
        r#"<!DOCTYPE map SYSTEM "<!--">"#,
        "<!DOCTYPE map [<!ATTLIST a '>]>",
    ] {
        let text = format!("{doctype}<map>{}", "<group>".repeat(64));
        assert!(
            import(&[("m.tmx", &text)], &[])
                .err()
                .unwrap()
                .contains("64 levels"),
            "{doctype}"
        );
    }
}

#[test]
fn a_gap_in_a_hull_of_walls_is_found() {
    let hull = |end: &str| {
        let body = format!(
            r#"<objectgroup><object name="button" x="150" y="150"/><object name="task" x="120" y="120"/>
            <object name="wall" x="100" y="100"><polyline points="120,0 200,0 200,100 0,100 0,0 {end},0"/></object></objectgroup>"#
        );
        let found = problems(&import(&[("m.tmx", &tmx(&body))], &[]).unwrap().level);
        found
            .into_iter()
            .find(|problem| problem.message.contains("gap in its hull"))
            .and_then(|problem| problem.at)
    };
    assert!(
        hull("100").unwrap().within(0.6, pt(21.0, 10.0)),
        "{:?}",
        hull("100")
    );
    assert_eq!(hull("120"), None);
}

#[test]
fn a_tile_object_is_its_collision_shape_moved_by_its_tilesets_offset() {
    let tileset = r#"<tileset tilewidth="10" tileheight="10"><tileoffset x="-5" y="10"/>
        <tile id="1"><objectgroup><object x="2" y="6" width="3" height="4"/></objectgroup></tile></tileset>"#;
    let objects = r#"<object gid="9" x="100" y="100"/><object gid="10" x="100" y="100"/>
        <object gid="2147483658" x="100" y="100" width="20" height="20"/>"#;
    let expected = [
        [9.5, 10.0, 10.5, 11.0],
        [9.7, 10.6, 10.0, 11.0],
        [10.0, 11.2, 10.6, 12.0],
    ];
    assert_eq!(boxes(&walls(objects, &[("set.tsx", tileset)])), expected);
}

#[test]
fn a_capsule_has_round_ends_and_a_hidden_layer_counts_with_a_note() {
    let text = tmx(
        r#"<group visible="0"><objectgroup name="Walls"><object width="20" height="60"><capsule/></object></objectgroup></group>"#,
    );
    let ImportedMap { level, notes } = import(&[("m.tmx", &text)], &[]).unwrap();
    assert_eq!(boxes(&level.map), [[0.0, 0.0, 2.0, 6.0]]);
    assert!((level.walls[0].area() - (8.0 + std::f64::consts::PI)).abs() < 0.04);
    assert!(
        notes[0].starts_with("made 1 of the round shapes polygons"),
        "{notes:?}"
    );
    assert_eq!(notes[1], "used 1 from hidden layers: Walls (1)");
}

#[test]
fn on_a_layer_of_rooms_or_tasks_a_name_is_only_a_name() {
    let text = tmx(
        r#"<objectgroup name="Rooms"><object name="Decontamination" width="90" height="90"/>
            <object name="Cameras" x="90" width="90" height="90"/><object name="Door" x="90" width="2" height="90"/></objectgroup>
        <objectgroup name="Tasks"><object name="Radio" x="9" y="9"/><object type="SecurityDesk" x="30" y="9"/></objectgroup>
        <objectgroup name="Walls"><object name="window" width="9" height="9"/></objectgroup>"#,
    );
    let ImportedMap { level, notes } =
        import(&[("m.tmx", &text)], &[("door", ObjectKind::Door)]).unwrap();
    let map = &level.map;
    assert_eq!(
        map.rooms.iter().map(|room| &room.name).collect::<Vec<_>>(),
        ["Decontamination", "Cameras"]
    );
    assert_eq!(
        map.consoles.iter().map(|own| own.kind).collect::<Vec<_>>(),
        [ConsoleKind::Task, ConsoleKind::Security]
    );
    assert_eq!((map.doors.len(), map.walls[0].blocks), (1, Blocks::Walking));
    assert!(
        notes[0].starts_with("took 3 to be what their layer says"),
        "{notes:?}"
    );
}

#[test]
fn vents_link_from_inside_lists_and_classes() {
    let xml = tmx(
        r#"<objectgroup name="Vents"><object id="1" x="5" y="5"><properties><property name="to" type="list">
            <item type="object" value="2"/><item type="object" value="9"/></property></properties></object>
        <object id="2" x="25" y="5"/>
        <object id="3" x="45" y="5"><properties><property name="duct" type="class"><properties>
            <property name="to" type="object" value="2"/></properties></property></properties></object></objectgroup>"#,
    );
    let json = r#"{"orientation": "orthogonal", "width": 40, "height": 30, "tilewidth": 10, "tileheight": 10, "layers": [{"name": "Vents", "objects": [
        {"id": 1, "x": 5, "y": 5, "properties": [{"name": "to", "type": "list", "value": [{"type": "object", "value": 2}, {"type": "object", "value": 9}]}]},
        {"id": 2, "x": 25, "y": 5},
        {"id": 3, "x": 45, "y": 5, "properties": [{"name": "duct", "type": "class", "value": {"to": 2}}]}]}]}"#;
    for file in [("m.tmx", &*xml), ("m.tmj", json)] {
        let ImportedMap { level, notes } = import(&[file], &[]).unwrap();
        assert_eq!(level.map.vents[1].links, ["vent", "vent-3"]);
        assert!(notes.contains(&"skipped 1 of the vents' links, which lead to no vent".to_owned()));
    }
}
