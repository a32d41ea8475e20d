//! Tests of loading and saving Ghostlight's own files, and of importing traced maps.

mod frozen;
pub mod mutants;
pub mod recordings;
mod replays;

use std::path::PathBuf;

use super::*;
use crate::geom::{DoorId, DoorSet, pt};
use crate::map::{Blocks, Rgb};

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn file(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        write(&path, bytes).unwrap();
        path
    }

    /// The refusal of a file, from its line number on.
    fn refusal(&self, text: impl AsRef<[u8]>) -> String {
        let error = open(&self.file("bad.ron", text))
            .err()
            .expect("it was accepted")
            .to_string();
        error.split_once("bad.ron:").unwrap().1.trim().to_owned()
    }
}

fn map_with(room: &str) -> String {
    format!("(\nkind: \"map\", version: 1,\nrooms: [\n{room}\n])")
}

fn preset_with(values: &str) -> String {
    format!("(kind: \"preset\", version: 1, values: {{\n{values}\n}})")
}

#[test]
fn saving_over_comments_keeps_a_copy_of_them_once() {
    let folder = Folder::new();
    let copy = |name: &str| std::fs::read_to_string(folder.0.path().join(name)).ok();
    for (comment, name) in [
        ("// For the demo", "my.ron.bak"),
        ("/* Ask first */", "my.ron.bak.1"),
    ] {
        let typed = preset_with(&format!("\"vision.crew_radius\": 4, {comment}"));
        let path = folder.file("my.ron", &typed);
        save_preset(&path, &load_preset(&path).unwrap()).unwrap();
        save_preset(&path, &Params::default()).unwrap();
        assert_eq!(copy(name), Some(typed));
        assert_eq!(load_preset(&path).unwrap(), Params::default());
    }
    assert_eq!(copy("my.ron.bak.2"), None);
}

#[test]
fn bundled_maps_are_saved_as_they_are_written() {
    for item in bundled::MAPS {
        assert_eq!(
            excerpt_text(&load_map(Path::new(item.name)).unwrap().map),
            item.text
                .replace("\r\n", "\n")
                .replace("version: 2", "version: 1")
                .replace(&format!("    preset: \"{}\",\n", item.name), "")
        );
    }
}

#[test]
fn presets_and_layouts_survive_a_round_trip() {
    let folder = Folder::new();
    for item in bundled::PRESETS {
        let mut params = load_preset(Path::new(&item.name.to_uppercase())).unwrap();
        params.ghost.size = 0.1 + 0.7;
        for path in ["p.ron", "p.JSON"].map(|name| folder.0.path().join(name)) {
            save_preset(&path, &params).unwrap();
            let text = std::fs::read_to_string(&path).unwrap();
            let before_about = text.lines().take_while(|line| !line.contains("\"about\""));
            assert_eq!(
                before_about
                    .filter(|line| line.contains("\": ") && line.contains('.'))
                    .count(),
                Params::keys().count()
            );
            assert_eq!(load_preset(&path).unwrap(), params);
        }
    }
    for item in bundled::LAYOUTS {
        let layout = load_layout(Path::new(item.name)).unwrap();
        assert_eq!(
            load_layout(&folder.file("l.ron", layout.text())).unwrap(),
            layout
        );
    }
}

#[test]
fn a_file_as_people_type_it_reads_like_a_clean_one() {
    let folder = Folder::new();
    let clean = map_with(
        r##"(id: "a", name: "Кухня 厨房", color: "#AABBCC", outline: [(0.0, 0.0), (5.0, 0.0), (0.0, 5.0)])"##,
    );
    let typed = map_with(
        r##"( /* one */ id:"a",name:"Кухня 厨房",color:"#aabbcc",outline:[(0,0),(5,0,),(0,5),(0,0),],), // two"##,
    );
    let typed = format!("\u{feff}{}", typed.replace('\n', "\r\n"));
    let utf16: Vec<u8> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let read = |bytes: &[u8]| load_map(&folder.file("m.ron", bytes)).unwrap().map;
    assert_eq!(read(typed.as_bytes()), read(clean.as_bytes()));
    assert_eq!(read(&utf16), read(clean.as_bytes()));
}

#[test]
fn refusals_name_the_line_and_the_cause() {
    let folder = Folder::new();
    let cases = [
        (
            map_with("(id: \"a\", outlin: [])"),
            "4: unknown key `outlin`; did you mean `outline`?",
        ),
        (
            map_with("(id: \"a\", outline: [(NaN, 0)])"),
            "4: (NaN, 0) is not a place",
        ),
        (
            map_with("(id: \"a\", outline: [(0, 100001)])"),
            "4: (0, 100001) is past the coordinate limit",
        ),
        (map_with("(id: \"a\" outline: [])"), "4: Expected comma"),
        (
            map_with("").replace("version: 1", "version: 3, novelty: 1"),
            "2: version 3 is newer",
        ),
        (
            preset_with("\"ghost.tendril\": 3"),
            "2: unknown key `ghost.tendril`; did you mean `ghost.tendrils`?",
        ),
        (
            preset_with("\"ghost.size\": inf"),
            "2: ghost.size = inf is out of range",
        ),
        (
            preset_with("\"ghost.size\": 1,\n\"ghost.size\": 2"),
            "3: `ghost.size` is set twice",
        ),
        (
            preset_with("\"game.players\": 4"),
            "2: game.impostors = 2 needs game.players of at least 5",
        ),
        (
            "(kind: \"layout\", version: 1,\ndock: tabs(tabs: [canvs]))".to_owned(),
            "2: unknown name `canvs`; did you mean `canvas`?",
        ),
        (
            "(kind: \"layout\", version: 1,\ndock: tabs(tabs: [agent, agent]))".to_owned(),
            "2: the tab `agent` is there twice",
        ),
        (String::new(), "the file is empty"),
        (
            map_with(&"[".repeat(200)),
            "4: values are nested past the limit of 64 levels",
        ),
        (
            map_with(&"0,".repeat(1_000_001)),
            "the file is past the limit of 1,000,000 values",
        ),
    ];
    for (text, expected) in cases {
        let refusal = folder.refusal(&text);
        assert!(refusal.starts_with(expected), "{text}\ngave {refusal}");
    }
    assert!(
        open(&folder.file("m.ron", "(kind: \"map\", version: 1, button: Some((5, 5)))")).is_ok()
    );
    assert!(
        folder
            .refusal(b"(name: \"caf\xe9\")")
            .contains("save it as UTF-8")
    );
    assert!(
        load_map(&folder.file("m.ron", map_with("")))
            .err()
            .unwrap()
            .to_string()
            .ends_with(NO_FLOOR)
    );
    let wrong_kind = load_map(&folder.file("p.ron", preset_with("")))
        .err()
        .unwrap()
        .to_string();
    assert!(
        wrong_kind.ends_with("p.ron:1: this is a preset, where a map is needed"),
        "{wrong_kind}"
    );
}

#[test]
fn an_unfinished_write_leaves_the_old_file_alone() {
    let folder = Folder::new();
    let path = folder.file("kept.ron", "old");
    std::io::Write::write_all(&mut &Output::replacing(&path).unwrap(), b"new").unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(std::fs::read_dir(folder.0.path()).unwrap().count(), 1);
}

#[test]
fn a_traced_map_becomes_rooms_corridors_and_equipment() {
    let ImportedMap { level, notes } = read_foreign(Path::new("tests/formats/traced.json"))
        .unwrap()
        .convert(Some(10.0), &Aliases::default())
        .unwrap();
    let map = &level.map;
    let rooms: Vec<_> = level
        .floors
        .iter()
        .map(|floor| (&*floor.name, floor.region.area()))
        .collect();
    assert_eq!(
        rooms,
        [("West", 100.0), ("East", 96.0), ("Corridor by West", 12.0)]
    );
    assert_eq!(
        map.walls
            .iter()
            .map(|wall| (wall.blocks, wall.color))
            .collect::<Vec<_>>(),
        [
            (Blocks::Both, Some(Rgb::hex(0x80_8080))),
            (Blocks::Walking, None)
        ]
    );
    assert_eq!(
        [map.doors[0].from, map.doors[0].to],
        [pt(11.0, 4.0), pt(11.0, 7.0)]
    );
    assert_eq!(map.doors[0].room.as_deref(), Some("west"));
    assert!(!level.sight.sees(
        pt(9.0, 5.0),
        pt(15.0, 5.0),
        &[DoorId(0)].into_iter().collect::<DoorSet>()
    ));
    assert_eq!(
        map.vents
            .iter()
            .map(|vent| (&*vent.id, vent.links.join(" ")))
            .collect::<Vec<_>>(),
        [
            ("a", "b b-2".into()),
            ("b", "a".into()),
            ("b-2", String::new())
        ]
    );
    assert_eq!(
        level
            .play_area
            .tasks
            .iter()
            .map(|task| task.stages[0].len())
            .collect::<Vec<_>>(),
        [2, 1]
    );
    assert_eq!(map.cameras[0].range, 8.0);
    assert_eq!(map.cameras[0].angle, 60.0);
    assert_eq!(map.button, Some(pt(5.0, 5.0)));
    assert_eq!(
        notes,
        ["the vent id b is used again; the repeat is now b-2"]
    );
    assert_eq!(
        load_map(&Folder::new().file("m.ron", excerpt_text(map)))
            .unwrap()
            .map,
        *map
    );
}

#[test]
fn refusals_of_json_name_the_cause() {
    let folder = Folder::new();
    for (rest, expected) in [
        (
            r#""button": [NaN, 0]"#,
            "2: NaN and infinity are not usable numbers",
        ),
        (
            r#""button": [0, Infinity]"#,
            "2: NaN and infinity are not usable numbers",
        ),
        ("// the button", "2: JSON allows no comments"),
        (r#""name": 'é'"#, "2: expected a value, but found `'é'}`"),
        (
            r#""roms": []"#,
            "2: unknown key `roms`; did you mean `rooms`?",
        ),
    ] {
        let path = folder.file(
            "m.json",
            format!("{{\"kind\": \"map\", \"version\": 1,\n{rest}}}"),
        );
        let said = open(&path).err().unwrap().to_string();
        assert!(said.ends_with(expected), "{said}");
    }
}

#[test]
fn foreign_maps_that_would_outgrow_memory_are_refused_but_large_tile_layers_are_not() {
    let folder = Folder::new();
    let tmx = |layer: &str, objects: String| {
        format!(
            r#"<map orientation="orthogonal" tilewidth="1" tileheight="1"><objectgroup name="{layer}">{objects}</objectgroup></map>"#
        )
    };
    let tmj = |layers: String| {
        format!(
            r#"{{"orientation": "orthogonal", "tilewidth": 1, "tileheight": 1, "layers": [{layers}]}}"#
        )
    };
    for (name, text, cause) in [
        (
            "a.tmx",
            tmx("walls", "<a/>".repeat(1_000_000)),
            "limit of 1,000,000 values",
        ),
        (
            "a.tmj",
            tmj("{},".repeat(1_000_000) + "{}"),
            "limit of 1,000,000 values",
        ),
        (
            "b.tmx",
            tmx(&"w".repeat(1 << 20), "<object/>".repeat(99)),
            "limit of 64 MiB once unfolded",
        ),
    ] {
        let said = read_foreign(&folder.file(name, text))
            .err()
            .unwrap()
            .to_string();
        assert!(said.contains(cause), "{said}");
    }
    let layers = format!(
        r#"{{"width": 1000002, "height": 1, "data": [{}0]}}, {{"objects": [{{"point": true}}]}}"#,
        "0,".repeat(1_000_001)
    );
    assert!(read_foreign(&folder.file("c.tmj", tmj(layers))).is_ok());
}

#[test]
fn a_list_of_plain_values_counts_toward_the_limit_unless_it_holds_tiles() {
    let folder = Folder::new();
    let list = format!("[{}0]", "0,".repeat(1_000_000));
    let import = |name: &str, text: &str| {
        let file = read_foreign(&folder.file(name, text.replace("LIST", &list)))?;
        file.convert(None, &Aliases::default())
    };
    let vent = r#"{"id": "a", "position": {"x": 1, "y": 1}, "connectedTo": ["a"]}"#;
    let floor = r#"{"vertices": [{"x": 0, "y": 0}, {"x": 99, "y": 0}, {"x": 0, "y": 99}]}"#;
    let linked_vents = format!(
        r#"{{"walkableZones": [{floor}], "vents": [{}]}}"#,
        [vent; 1_001].join(",")
    );
    for (name, text) in [
        (
            "a.tmj",
            r#"{"layers": [{"data": [0]}], "properties": [{"name": "\"data", "value": LIST}]}"#,
        ),
        (
            "a.ldtk",
            r#"{"levels": [{"layerInstances": [{"entityInstances": [{"fieldInstances": [{"__value": LIST}]}]}]}]}"#,
        ),
        (
            "b.tmj",
            r#"{"properties": [{"name": "p", "type": "class", "value": {"data": LIST}}]}"#,
        ),
        (
            "c.tmj",
            r#"{"layers": [{"objects": [{"text": ["data", LIST]}]}]}"#,
        ),
        (
            "c.ldtk",
            r#"{"levels": [{"fieldInstances": [{"__value": {"gridTiles": LIST}}]}]}"#,
        ),
        ("a.json", r#"{"vents": [{"connectedTo": LIST}]}"#),
        ("b.json", &linked_vents),
    ] {
        let said = import(name, text).err().unwrap().to_string();
        assert!(
            said.contains("past the limit of 1,000,000 values"),
            "{said}"
        );
    }
    let tiles = r#"{"defs": {}, "levels": [{"layerInstances": [
        {"__gridSize": 1, "__cWid": 1000001, "__cHei": 1, "intGridCsv": LIST}
    ]}]}"#;
    assert!(read_foreign(&folder.file("b.ldtk", tiles.replace("LIST", &list))).is_ok());
}

#[test]
fn nesting_is_refused_just_past_the_limit_that_is_named() {
    let lists = |levels: usize| "[".repeat(levels) + &"]".repeat(levels);
    let from_ron = |levels| {
        syntax::SourceText::ron(&lists(levels))
            .parse::<serde::de::IgnoredAny>()
            .err()
    };
    let from_json = |levels| syntax::from_json::<serde_json::Value>(&lists(levels)).err();
    assert!(from_ron(64).is_none() && from_ron(65).unwrap().cause.ends_with(" 64 levels"));
    assert!(from_json(127).is_none() && from_json(128).unwrap().cause.ends_with(" 127 levels"));
}

#[test]
fn saving_over_a_preset_whose_values_conflict_keeps_the_games_own() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.json");
    let text = r#"{ "kind": "preset", "version": 2, "values": { "vision.fade_start": 0.95 }, "game": { "lives": 7 } }"#;
    std::fs::write(&path, text).unwrap();
    assert!(load_preset(&path).is_err());
    save_preset(&path, &Params::default()).unwrap();
    assert_eq!(load_preset_values(&path).unwrap()["lives"].to_string(), "7");
}
