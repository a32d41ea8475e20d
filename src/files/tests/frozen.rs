//! The frozen files in `tests/formats`: each opens whole, and is written again as it was.

use std::path::{Path, PathBuf};

use crate::files::kind::{
    LAYOUT_VERSION, MAP_VERSION, PRESET_VERSION, RECORDING_VERSION, SETTINGS_VERSION, SWEEP_VERSION,
};
use crate::files::{
    DockTree, HudParts, Settings, SweepTable, Tab, excerpt_text, load_layout, load_map,
    load_preset, load_recording, load_settings, read_excerpt, save_map, save_preset,
};

fn frozen(name: &str) -> PathBuf {
    Path::new("tests/formats").join(name)
}

fn text_of(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

#[test]
fn every_version_of_every_format_has_a_frozen_file_that_opens() {
    for version in 1..=MAP_VERSION {
        load_map(&frozen(&format!("map-{version}.ron"))).unwrap();
    }
    for version in 1..=PRESET_VERSION {
        load_preset(&frozen(&format!("preset-{version}.ron"))).unwrap();
    }
    for version in 1..=LAYOUT_VERSION {
        load_layout(&frozen(&format!("layout-{version}.ron"))).unwrap();
    }
    for version in 1..=RECORDING_VERSION {
        load_recording(&frozen(&format!("recording-{version}.glr"))).unwrap();
    }
    for version in 1..=SETTINGS_VERSION {
        load_settings(&frozen(&format!("settings-{version}.ron"))).unwrap();
    }
    for version in 1..=SWEEP_VERSION {
        SweepTable::default()
            .read(&frozen(&format!("sweep-{version}.csv")))
            .unwrap();
    }
}

/// A sweep's fingerprint hashes this text, so even its spacing must stay.
#[test]
fn a_version_1_map_is_written_as_it_was() {
    let level = load_map(&frozen("map-1.ron")).unwrap();
    assert_eq!(excerpt_text(&level.map), text_of(&frozen("map-1.ron")));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.json");
    save_map(&path, &level.map).unwrap();
    assert_eq!(
        load_map(&path).unwrap().map,
        load_map(&frozen("map-1.json")).unwrap().map
    );
}

#[test]
fn a_version_1_map_may_spell_out_the_names_of_its_inner_structs() {
    let named = r#"(
        kind: "map",
        version: 1,
        rooms: [Area(id: "a", outline: [(0, 0), (5, 0), (0, 5)])],
        walls: [Wall(id: "b", points: [(0, 0), (1, 1)])],
        doors: [Door(id: "c", from: (0, 0), to: (1, 1))],
        consoles: [Console(id: "d", at: (1, 1))],
        tasks: [Task(name: "e", stages: [Stage(seconds: 1, consoles: ["d"])])],
        vents: [Vent(id: "f", at: (1, 1))],
        cameras: [Camera(id: "g", at: (1, 1), direction: 0)],
        decontamination: [Zone(id: "h", outline: [(0, 0), (5, 0), (0, 5)])],
    )"#;
    let map = read_excerpt(named).unwrap();
    assert_eq!(map.walls[0].thickness, 0.5);
    assert_eq!(map.cameras[0].angle, 30.0);
    assert_eq!(map.cameras[0].range, 12.0);
}

#[test]
fn a_version_1_layout_keeps_its_splits_and_tabs() {
    use Tab::*;
    let group = |tabs: &[Tab], active| {
        Box::new(DockTree::Tabs {
            tabs: tabs.to_vec(),
            active,
        })
    };
    let expected = DockTree::Beside {
        share: 0.6,
        left: group(&[Canvas, Security, Admin, Performance], Some(Security)),
        right: Box::new(DockTree::Above {
            share: 0.25,
            top: group(
                &[
                    Tuning, GhostLab, VisionLab, MapEditor, Outline, Properties, Tasks, Problems,
                ],
                None,
            ),
            bottom: group(
                &[Agent, Suspicion, Paths, Sight, Meeting, Events, Intervene],
                None,
            ),
        }),
    };
    assert_eq!(load_layout(&frozen("layout-1.ron")).unwrap().dock, expected);
}

#[test]
fn version_1_settings_keep_every_value_and_are_written_as_they_were() {
    let expected = Settings {
        layout: None,
        page_address: String::new(),
        imports: Vec::new(),
        light: true,
        volume: 0.25,
        reduced_motion: true,
        symbols: true,
        centre_on_meetings: false,
        tips: false,
        parts: HudParts::NONE,
        recent: vec!["/maps/station.ron".into(), "/games/first.glr".into()],
    };
    assert_eq!(load_settings(&frozen("settings-1.ron")).unwrap(), expected);
    assert_eq!(expected.text(), text_of(&frozen("settings-1.ron")));
}

#[test]
fn a_saved_preset_says_what_each_number_means() {
    let folder = tempfile::tempdir().unwrap();
    let params = load_preset(&frozen("preset-1-about.json")).unwrap();
    let [ron, json] = ["p.ron", "p.json"].map(|name| {
        let path = folder.path().join(name);
        save_preset(&path, &params).unwrap();
        assert_eq!(load_preset(&path).unwrap(), params);
        text_of(&path)
    });
    assert!(
        ron.contains("// How often a ghost bobs. (0 to 5 Hz)"),
        "{ron}"
    );
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["about"]["ghost.hover_frequency"]["unit"], "Hz");
}
