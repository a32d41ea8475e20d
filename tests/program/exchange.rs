//! Maps and sprites on their way to and from other programs.

use super::*;

#[test]
fn a_map_exported_for_tiled_comes_back_as_the_same_game() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| stdout(&ghostlight_in(folder.path(), arguments).assert().success());
    for name in ["skeld.tmx", "skeld.TMJ"] {
        run(&format!("export -o @{name}"));
        run(&format!("import @{name} -o @back.ron"));
        assert_eq!(run("run --map @back.ron --seed 5 --json"), run("run --seed 5 --json"));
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
    let bare = ghostlight_in(folder.path(), "import @m.tmx --scale 8 -o @m.ron").assert().success();
    assert!(stderr(&bare).contains("--make-playable would add"));
    let made =
        ghostlight_in(folder.path(), "import @m.tmx --scale 8 --make-playable -o @m.ron").assert().success();
    assert!(stderr(&made).contains("13 tasks"));
    let game = ghostlight_in(folder.path(), "run --map @m.ron --json").assert().success();
    assert_ne!(json_lines(&stdout(&game))[0]["winner"], "none");
}

#[test]
fn sprites_writes_an_atlas_and_never_over_a_preset() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
    ghostlight_in(folder.path(), "sprites --suit blue --pixels 16 --set ghost.tendrils=2 -o @a.png")
        .assert()
        .success();
    let description: serde_json::Value = serde_json::from_slice(&read("a.json")).unwrap();
    let names: Vec<&String> = description["animations"].as_object().unwrap().keys().collect();
    assert_eq!(names, ["ghost", "idle", "walk", "body"]);
    assert_eq!(description["values"]["ghost.tendrils"], 2);
    assert_eq!(description["meta"]["size"]["w"], image::load_from_memory(&read("a.png")).unwrap().width());

    std::fs::copy("tests/formats/preset-1.json", folder.path().join("look.json")).unwrap();
    for arguments in ["sprites --pixels 8 -o @look.png", "sprites --preset @look.json -o @look.png"] {
        ghostlight_in(folder.path(), arguments).assert().code(1);
    }
    assert_eq!(read("look.json"), std::fs::read("tests/formats/preset-1.json").unwrap());
}

#[test]
fn a_link_is_drawn_as_its_flags_are() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |arguments: &str| {
        ghostlight_in(folder.path(), &format!("render --size 320x200 -o @a.png {arguments}"))
            .assert()
            .success();
        std::fs::read(folder.path().join("a.png")).unwrap()
    };
    let by_link =
        draw("--link https://example.org/#seed=14&tick=500&set=vision.crew_radius%3D7&view=blue&zoom=1");
    assert!(by_link == draw("--seed 14 --tick 500 --set vision.crew_radius=7 --view blue --zoom 1"));
    let refused = ghostlight("#map=maps/skeld.ron").assert().code(1);
    assert!(stderr(&refused).contains("only a bundled map"));
}

#[test]
fn a_dataset_has_the_games_of_its_seeds_in_order() {
    let folder = tempfile::tempdir().unwrap();
    ghostlight_in(folder.path(), "dataset --seeds 6..8 --jobs 2 --glances -o @games.jsonl")
        .assert()
        .success();
    let lines = json_lines(&std::fs::read_to_string(folder.path().join("games.jsonl")).unwrap());
    let hashes: Vec<_> =
        lines.iter().filter(|line| line["type"] == "game").map(|line| line["hash"].clone()).collect();
    let hash_of = |seed| {
        json_lines(&stdout(&ghostlight(&format!("run --json --seed {seed}")).assert()))[0]["hash"].clone()
    };
    assert_eq!(hashes, [6, 7].map(hash_of));
    assert!(lines.iter().any(|line| line["glances"][0]["saw"][0]["player"].is_string()));
}
