//! What can be checked of a project with no engine. `kits/tests` runs them in Godot and in a browser.

use std::fs;

use super::folder::{ProjectFile, write};
use super::godot::{exported_tunables, literal};
use super::godot_text::{GodotFile, quoted};
use crate::params::{Domain, Params};

/// The properties of `tuning.gd`, from the table of tunables.
fn tuning_properties() -> String {
    let mut text = String::new();
    let mut last_group = "";
    for tunable in exported_tunables() {
        let (prefix, _) = tunable.key.split_once('.').unwrap();
        if std::mem::replace(&mut last_group, tunable.group) != tunable.group {
            text += &format!("\n@export_group(\"{}\", \"{prefix}_\")\n", tunable.group);
        }
        let suffix = if tunable.unit.is_empty() {
            String::new()
        } else {
            format!(", \"suffix:{}\"", tunable.unit)
        };
        let annotation = match tunable.domain {
            Domain::Real(min, max) => format!("@export_range({min:?}, {max:?}, 0.001{suffix})"),
            Domain::Whole(min, max) => format!("@export_range({min}, {max}, 1{suffix})"),
            Domain::Choice(names) => format!(
                "@export_enum({})",
                Vec::from_iter(names.iter().copied().map(quoted)).join(", ")
            ),
            Domain::Switch => "@export".to_owned(),
            Domain::Color => "@export_color_no_alpha".to_owned(),
        };
        for line in textwrap::wrap(tunable.help(), 97) {
            text += &format!("## {line}\n");
        }
        let default = literal(tunable, &Params::default());
        text += &format!(
            "{annotation} var {} := {default}\n",
            tunable.key.replace('.', "_")
        );
    }
    text
}

#[test]
fn the_godot_resource_has_every_tunable_with_its_range_and_help() {
    let path = "kits/godot/addons/ghostlight/tuning.gd";
    let script = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let (head, _) = script.split_once("\n@export_group").unwrap();
    let (_, functions) = script.split_once("\n\n\n").unwrap();
    let wanted = format!("{head}{}\n\n{functions}", tuning_properties());
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        return fs::write(path, wanted).unwrap();
    }
    assert_eq!(script, wanted);
}

#[test]
fn a_name_stays_text_in_a_scene_and_no_two_nodes_share_one() {
    let mut scene = GodotFile::scene();
    let hostile = "a\"]\n[node name=\"x\\";
    for name in [hostile, hostile, " "] {
        scene.node(".", name, "Node", &[("title", quoted(name))]);
    }
    let text = scene.finish();
    let nodes: Vec<&str> = text
        .lines()
        .filter(|line| line.starts_with("[node"))
        .collect();
    assert!(
        nodes.len() == 3 && nodes[0] != nodes[1] && nodes[2].contains("name=\"Node\""),
        "{text}"
    );
    assert!(text.contains(r#"title = "a\"] [node name=\"x\\""#));
}

#[test]
fn exporting_again_replaces_and_removes_only_what_the_user_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("game");
    let export = |files: &[(&str, &str)]| {
        let files = Vec::from_iter(
            files
                .iter()
                .map(|&(path, text)| ProjectFile::new(path, text)),
        );
        write(&folder, &files).unwrap().kept
    };
    let text = |path: &str| fs::read_to_string(folder.join(path)).ok();
    let edit = |path: &str, text: &str| fs::write(folder.join(path), text).unwrap();
    export(&[
        ("a/map", "1\n"),
        ("script", "1"),
        ("same", "1"),
        ("page", "1"),
        ("old", "1"),
    ]);
    edit("a/map", "1\r\n");
    for path in ["script", "same", "old", "theirs"] {
        edit(path, "mine");
    }
    let second = [
        ("a/map", "2"),
        ("script", "2"),
        ("same", "1"),
        ("theirs", "2"),
    ];
    for _ in 0..2 {
        assert_eq!(export(&second), ["script", "theirs"]);
        let found = [
            "a/map",
            "script",
            "script.new",
            "same",
            "same.new",
            "page",
            "old",
            "theirs",
        ]
        .map(text);
        let wanted = [
            Some("2"),
            Some("mine"),
            Some("2"),
            Some("mine"),
            None,
            None,
            Some("mine"),
            Some("mine"),
        ];
        assert_eq!(found.each_ref().map(Option::as_deref), wanted);
    }
    edit("script.new", "merging");
    export(&[("script", "3")]);
    assert_eq!(
        ["script.new", "script.new.new"].map(|path| text(path).unwrap()),
        ["merging", "3"]
    );
}

#[test]
fn a_manifest_cannot_reach_out_of_its_folder() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("game");
    write(&folder, &[ProjectFile::new("inside", "1")]).unwrap();
    let manifest = folder.join(".ghostlight-export.json");
    fs::write(
        &manifest,
        fs::read_to_string(&manifest)
            .unwrap()
            .replace("inside", "../outside"),
    )
    .unwrap();
    fs::write(home.path().join("outside"), "1").unwrap();
    write(&folder, &[]).unwrap();
    assert!(home.path().join("outside").is_file());
}

#[test]
fn a_project_for_another_engine_is_not_exported_over() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &[ProjectFile::new("project.godot", "1")]).unwrap();
    assert!(write(folder.path(), &[ProjectFile::new("index.html", "1")]).is_err());
    assert!(
        folder.path().join("project.godot").exists() && !folder.path().join("index.html").exists()
    );
}

#[test]
fn a_frozen_manifest_tells_our_files_from_the_users() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path();
    fs::copy(
        "tests/formats/project-manifest-1.json",
        folder.join(".ghostlight-export.json"),
    )
    .unwrap();
    fs::write(folder.join("ours"), "as exported").unwrap();
    fs::write(folder.join("theirs"), "changed").unwrap();
    let files = ["ours", "theirs"].map(|path| ProjectFile::new(path, "newer"));
    assert_eq!(write(folder, &files).unwrap().kept, ["theirs"]);
    assert_eq!(fs::read_to_string(folder.join("ours")).unwrap(), "newer");
}
