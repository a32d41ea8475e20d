//! Presets and sprites with no window.

use super::*;

#[test]
fn params_writes_a_preset_that_a_map_can_name() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| ghostlight_in(folder.path(), arguments).assert();
    run("params --preset poltergeist --set game.players=5 --set ghost.tint=8cf -o @small.json")
        .success();
    run("params --preset @small.json --set game.impostors=1 -o @small.json").success();
    let preset: serde_json::Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("small.json")).unwrap()).unwrap();
    assert!(preset["values"]["ghost.tint"] == "#88CCFF" && preset["values"]["ghost.tendrils"] == 6);
    run("params --set game.players=4 -o @bad.ron").failure();
    run("params --set game.players=9").code(2);
    assert!(!folder.path().join("bad.ron").exists());

    let skeld = std::fs::read_to_string("maps/skeld.ron").unwrap();
    let named = skeld.replacen("version: 1,", "version: 2, preset: \"small.json\",", 1);
    std::fs::write(folder.path().join("ship.ron"), named).unwrap();
    let with_map = run("run --map @ship.ron").success();
    assert!(stderr(&with_map).contains("small.json, which the map names"));
    assert_eq!(stdout(&with_map), stdout(&run("run --preset @small.json")));
    assert_eq!(
        stdout(&run("run --map @ship.ron --preset default")),
        stdout(&run("run"))
    );
}

#[test]
fn sprites_makes_an_atlas_from_a_picture_and_refuses_one_with_no_transparency() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| ghostlight_in(folder.path(), arguments).assert();
    let own = [10, 200, 90, 255];
    let figure = |x, y| {
        image::Rgba(if (3..13).contains(&x) && y > 1 {
            own
        } else {
            [0; 4]
        })
    };
    image::RgbaImage::from_fn(16, 16, figure)
        .save(folder.path().join("hero.png"))
        .unwrap();
    run("sprites --art @hero.png --feet 8,16 --hem 11 --seconds 1 -o @atlas.png").success();
    let atlas = image::open(folder.path().join("atlas.png"))
        .unwrap()
        .into_rgba8();
    assert!(atlas.pixels().any(|pixel| pixel.0 == own));
    assert!(
        stderr(&run("sprites --art @hero.png --hem 40 -o @atlas.png").failure())
            .contains("16 x 16")
    );
    assert!(
        stderr(&run("sprites --art tests/formats/map-2.png -o @atlas.png").failure())
            .contains("no transparency")
    );
    run("sprites --art @hero.png -o @hero.png").failure();
}
