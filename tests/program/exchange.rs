//! Maps and sprites on their way to and from other programs.

use super::*;

#[test]
fn a_map_exported_for_tiled_comes_back_as_the_same_game() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| stdout(&ghostlight_in(folder.path(), arguments).assert().success());
    for name in ["skeld.tmx", "skeld.TMJ"] {
        run(&format!("export -o @{name}"));
        run(&format!("import @{name} -o @back.ron"));
        assert_eq!(
            run("run --map @back.ron --seed 5 --json"),
            run("run --seed 5 --json")
        );
    }
}

#[test]
fn a_map_with_only_walls_hosts_a_game_once_it_is_made_playable() {
    let folder = tempfile::tempdir().unwrap();
    let walls = r#"<layer name="Walls"><data encoding="csv">0,1,0,0,0,0,0,0,0</data></layer>"#;
    let text = format!(
        r#"<map orientation="orthogonal" width="3" height="3" tilewidth="80" tileheight="80">{walls}</map>"#
    );
    std::fs::write(folder.path().join("m.tmx"), text).unwrap();
    let bare = ghostlight_in(folder.path(), "import @m.tmx --scale 8 -o @m.ron")
        .assert()
        .success();
    assert!(stderr(&bare).contains("--make-playable would add"));
    let made = ghostlight_in(
        folder.path(),
        "import @m.tmx --scale 8 --make-playable -o @m.ron",
    )
    .assert()
    .success();
    assert!(stderr(&made).contains("13 tasks"));
    let game = ghostlight_in(folder.path(), "run --map @m.ron --json")
        .assert()
        .success();
    assert_ne!(printed_json(&game)["winner"], "none");
}

#[test]
fn a_map_that_was_not_imported_is_refused_with_the_way_to_do_it() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("m.tmx"), "<map/>").unwrap();
    std::fs::write(folder.path().join("m.ldtk"), "{}").unwrap();
    for arguments in ["check @m.tmx", "run --map @m.tmx", "balance --map @m.ldtk"] {
        let said = stderr(&ghostlight_in(folder.path(), arguments).assert().code(1));
        assert!(
            said.contains("needs `ghostlight import` first"),
            "{arguments}: {said}"
        );
    }
    std::fs::copy(
        "tests/formats/map-1.ron",
        folder.path().join("misnamed.tmx"),
    )
    .unwrap();
    ghostlight_in(folder.path(), "run --map @misnamed.tmx")
        .assert()
        .success();
}

#[test]
fn sprites_writes_an_atlas_and_never_over_a_preset() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
    ghostlight_in(
        folder.path(),
        "sprites --suit blue --pixels 16 --set ghost.tendrils=2 -o @a.png",
    )
    .assert()
    .success();
    let description: serde_json::Value = serde_json::from_slice(&read("a.json")).unwrap();
    let names: Vec<&String> = description["animations"]
        .as_object()
        .unwrap()
        .keys()
        .collect();
    assert_eq!(names, ["ghost", "idle", "walk", "body"]);
    assert_eq!(description["values"]["ghost.tendrils"], 2);
    assert_eq!(
        description["meta"]["size"]["w"],
        image::load_from_memory(&read("a.png")).unwrap().width()
    );

    std::fs::copy(
        "tests/formats/preset-1.json",
        folder.path().join("look.json"),
    )
    .unwrap();
    for arguments in [
        "sprites --pixels 8 -o @look.png",
        "sprites --preset @look.json -o @look.png",
    ] {
        ghostlight_in(folder.path(), arguments).assert().code(1);
    }
    assert_eq!(
        read("look.json"),
        std::fs::read("tests/formats/preset-1.json").unwrap()
    );
}

#[test]
fn two_atlases_share_no_name_of_an_animation_for_phaser() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["crew", "poltergeist"].map(|name| {
        ghostlight_in(folder.path(), &format!("sprites --pixels 8 -o @{name}.png"))
            .assert()
            .success();
        let text = std::fs::read(folder.path().join(format!("{name}.json"))).unwrap();
        let description: serde_json::Value = serde_json::from_slice(&text).unwrap();
        description["meta"]["frameTags"]
            .as_array()
            .unwrap()
            .iter()
            .map(|tag| tag["name"].clone())
            .collect::<Vec<_>>()
    });
    assert_eq!(first, ["crew-ghost", "crew-idle", "crew-walk", "crew-body"]);
    assert!(second.iter().all(|name| !first.contains(name)));
}
