//! Tests of importing Tiled's tile layers.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use rand::{RngExt, SeedableRng};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::*;

fn map_of(width: usize, height: usize, body: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="10" tileheight="10">{body}</map>"#
    )
}

fn csv(cells: &[u32]) -> String {
    cells
        .iter()
        .map(u32::to_string)
        .collect::<Vec<_>>()
        .join(",")
}

fn layer(name: &str, cells: &[u32]) -> String {
    format!(
        r#"<layer name="{name}"><data encoding="csv">{}</data></layer>"#,
        csv(cells)
    )
}

fn packed(cells: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
    STANDARD.encode(match compression {
        "gzip" => gzip.write_all(&bytes).and_then(|()| gzip.finish()).unwrap(),
        "zlib" => zlib.write_all(&bytes).and_then(|()| zlib.finish()).unwrap(),
        "zstd" => compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => bytes,
    })
}

#[test]
fn every_encoding_gives_the_same_wall() {
    let cells = [0, 1, 0, 0, 0x8000_0002, 0];
    let elements = cells.map(|gid| {
        if gid == 0 {
            "<tile/>".to_owned()
        } else {
            format!(r#"<tile gid="{gid}"/>"#)
        }
    });
    let mut xml = vec![
        format!("<data>{}</data>", elements.concat()),
        format!("<data encoding=\"csv\">\r\n{},\n</data>", csv(&cells)),
    ];
    let mut json = vec![format!(r#""data": [{}]"#, csv(&cells))];
    for compression in ["", "gzip", "zlib", "zstd"] {
        let data = packed(&cells, compression);
        xml.push(format!(
            "<data encoding=\"base64\" compression=\"{compression}\">\n   {data}\n </data>"
        ));
        json.push(format!(
            r#""encoding": "base64", "compression": "{compression}", "data": "{data}""#
        ));
    }
    let xml = xml.iter().map(|data| {
        (
            "m.tmx",
            map_of(3, 2, &format!(r#"<layer name="Walls">{data}</layer>"#)),
        )
    });
    let json = json.iter().map(|data| {
        let head =
            r#""orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 10, "tileheight": 10"#;
        ("m.tmj", format!(r#"{{{head}, "layers": [{{"name": "Walls", {data}}}]}}"#))
    });
    for (name, text) in xml.chain(json) {
        let map = import(&[(name, &text)], &[]).unwrap().level.map.clone();
        assert_eq!(
            (boxes(&map), map.walls[0].points.len()),
            (vec![[1.0, 0.0, 2.0, 2.0]], 4),
            "{text}"
        );
    }
}

#[test]
fn joined_cells_cover_exactly_the_cells() {
    for seed in 0..40 {
        let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(seed);
        let share = random.random_range(0.1..0.9);
        let mut cells = || -> Vec<u32> {
            (0..14 * 11)
                .map(|_| u32::from(random.random_bool(share)))
                .collect()
        };
        let [walls, floor] = [cells(), cells()];
        let text = map_of(14, 11, &(layer("Floor", &floor) + &layer("Walls", &walls)));
        let level = import(&[("m.tmx", &text)], &[]).unwrap().level;
        for (index, (wall, floor)) in walls.iter().zip(&floor).enumerate() {
            let middle = pt((index % 14) as f64 + 0.5, (index / 14) as f64 + 0.5);
            assert_eq!(
                level.walk.contains(middle),
                *floor == 1 && *wall == 0,
                "seed {seed} at {middle:?}"
            );
        }
        let area: f64 = level.walls.iter().map(|wall| wall.area()).sum();
        assert_eq!(area, f64::from(walls.iter().sum::<u32>()), "seed {seed}");
    }
}

#[test]
fn the_chunks_of_an_infinite_map_join_wherever_they_are() {
    let text = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="10" tileheight="10" infinite="1">
        <layer name="Empty" width="30" height="20"><data encoding="csv"/></layer>
        <layer name="Collision" offsetx="5"><data encoding="csv"><chunk x="-3" y="-1" width="3" height="1">0,1,1</chunk>
        <chunk x="0" y="-1" width="2" height="2">1,0,0,0</chunk></data></layer></map>"#;
    let ImportedMap { level, notes } = import(&[("m.tmx", text)], &[]).unwrap();
    assert_eq!(boxes(&level.map), [[-1.5, -1.0, 1.5, 0.0]]);
    assert_eq!(
        (level.bounds.min, &*notes[0]),
        (pt(-3.5, -3.0), "took 3 to be wall: Collision (3)")
    );
}

#[test]
fn collision_shapes_flip_with_their_cell() {
    let tileset = r#"{"tilewidth": 10, "tileheight": 10, "tiles": [{"id": 0, "objectgroup": {"objects": [{"x": 1, "y": 2, "width": 3, "height": 1}]}}]}"#;
    for (flips, expected) in [
        (0x0, [1, 2, 4, 3]),
        (0x8, [6, 2, 9, 3]),
        (0x4, [1, 7, 4, 8]),
        (0x2, [2, 1, 3, 4]),
        // A quarter turn clockwise.
        (0xA, [7, 1, 8, 4]),
        (0xF, [7, 6, 8, 9]),
    ] {
        let text = map_of(
            1,
            1,
            &format!(
                r#"<tileset firstgid="5" source="set.json"/>{}"#,
                layer("Any", &[flips << 28 | 5])
            ),
        );
        let map = import(&[("m.tmx", &text), ("set.json", tileset)], &[])
            .unwrap()
            .level
            .map
            .clone();
        assert_eq!(
            boxes(&map),
            [expected.map(|side| f64::from(side) / 10.0)],
            "{flips:x}"
        );
    }
}

#[test]
fn a_tile_is_known_by_its_class_or_a_property_before_its_layer() {
    let tileset = r#"<tileset firstgid="1" tilewidth="10" tileheight="10">
        <tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
        <tile id="1"><properties><property name="collides" type="bool" value="false"/></properties></tile>
        <tile id="2" class="Vent"/><tile id="3" type="crate"/>
        <tile id="4"><properties><property name="deep" type="int" value="1"/></properties></tile></tileset>"#;
    let text = map_of(
        6,
        1,
        &format!("{tileset}{}", layer("Map", &[1, 2, 3, 4, 2, 5])),
    );
    let plain = import(&[("m.tmx", &text)], &[]).unwrap();
    assert_eq!(
        (boxes(&plain.level.map), plain.level.map.vents[0].at),
        (vec![[0.0, 0.0, 1.0, 1.0]], pt(2.5, 0.5))
    );
    assert_eq!(
        plain.notes[..2],
        [
            "skipped 4 tiles of no known kind, which may be walls or floor: Map (4)",
            "took 1 to be wall: collides (1)"
        ]
    );
    let aliases = [
        ("crate", ObjectKind::Furniture),
        ("deep", ObjectKind::Curtain),
        ("collides", ObjectKind::Ignore),
    ];
    let told = import(&[("m.tmx", &text)], &aliases)
        .unwrap()
        .level
        .map
        .clone();
    assert_eq!(boxes(&told), [[3.0, 0.0, 4.0, 1.0], [5.0, 0.0, 6.0, 1.0]]);
    assert_eq!(
        [told.walls[0].blocks, told.walls[1].blocks],
        [Blocks::Walking, Blocks::Sight]
    );
}

#[test]
fn a_missing_tileset_is_reported_with_its_tiles() {
    let text = map_of(
        2,
        1,
        &format!(
            r#"<tileset firstgid="1" source="gone.tsx"/>{}"#,
            layer("Map", &[1, 7])
        ),
    );
    let note = import(&[("m.tmx", &text)], &[]).unwrap().notes.remove(0);
    assert!(
        note.contains("of 2 tiles are unknown") && note.ends_with("gone.tsx"),
        "{note}"
    );
}

#[test]
fn tile_data_is_bounded_by_its_declared_size_and_that_by_the_limit() {
    let data = |compression: &str, data: &str| {
        format!(
            r#"<layer name="Walls"><data encoding="base64" compression="{compression}">{data}</data></layer>"#
        )
    };
    let checks: Vec<u32> = (0..600 * 600)
        .map(|index| (index + index / 600) % 2)
        .collect();
    for (text, cause) in [
        (
            map_of(2, 2, &data("zlib", &packed(&vec![1; 1 << 20], "zlib"))),
            "layer Walls: it has more tiles than the 4",
        ),
        (
            map_of(2, 2, &layer("Walls", &[1, 1, 1])),
            "it has 3 tiles, where its size says 4",
        ),
        (
            map_of(5000, 5000, &data("zlib", "")),
            "past the limit of 16,777,216 cells",
        ),
        (
            map_of(2, 2, &data("gzip", "AAAA")),
            "its gzip data is damaged",
        ),
        (
            map_of(2, 2, &data("zstd", "AAAA")),
            "its zstd data is damaged",
        ),
        (map_of(2, 2, &data("", "?")), "not base64"),
        (
            map_of(2, 2, &data("lzma", "AAAA")),
            "`lzma` is not one of Tiled's compressions",
        ),
        (
            map_of(600, 600, &data("zlib", &packed(&checks, "zlib"))),
            "past the limit of 50,000 vertices",
        ),
    ] {
        let refusal = import(&[("m.tmx", &text)], &[]).err().unwrap();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[cfg(feature = "paint")]
#[test]
fn the_art_is_drawn_from_the_tilesets_image_with_its_flips() {
    let folder = tempfile::tempdir().unwrap();
    let sheet = image::RgbaImage::from_fn(23, 12, |x, y| image::Rgba([x as u8, y as u8, 0, 255]));
    sheet.save(folder.path().join("set.png")).unwrap();
    let tileset = r#"<tileset firstgid="1" tilewidth="10" tileheight="10" margin="1" spacing="1" columns="2"><image source="set.png"/></tileset>"#;
    let path = folder.path().join("m.tmx");
    std::fs::write(
        &path,
        map_of(
            3,
            1,
            &format!("{tileset}{}", layer("Art", &[2, 0, 0xA000_0001])),
        ),
    )
    .unwrap();
    let map = crate::files::tiled::read(&path).unwrap();
    let picture = pollster::block_on(map.draw_art()).unwrap().picture;
    assert!(map.has_art());
    assert_eq!(
        [(0, 0), (15, 5), (29, 0), (29, 9)].map(|at| picture[at].0),
        [[12, 1, 0, 255], [0; 4], [1, 1, 0, 255], [10, 1, 0, 255]]
    );
}

#[test]
fn walls_are_guessed_from_a_word_of_a_layers_name_or_named_by_a_tiles_number() {
    let walls = |layer: &str, aliases| {
        let text = format!(
            r#"<map orientation="orthogonal" width="5" height="1" tilewidth="8" tileheight="8"><layer name="{layer}"><data encoding="csv">1,0,2,0,2147483650</data></layer></map>"#
        );
        let ImportedMap { level, notes } = import(&[("m.tmx", &text)], aliases).unwrap();
        (
            level.map.walls.len(),
            notes
                .iter()
                .any(|note| note.starts_with("no walls were found")),
        )
    };
    assert_eq!(walls("Outer_Walls 2", &[]), (3, false));
    assert_eq!(walls("wall shadows", &[]), (0, true));
    assert_eq!(walls("Map", &[("tile 2", ObjectKind::Wall)]), (2, false));
}
