//! Tests of sprite sheets.

use egui::{Color32, ColorImage};
use serde_json::{Value, json};

use super::sheet::{MAX_PAGE_SIDE, Sheet};
use super::*;
use crate::params::Params;
use crate::sim::{MAX_PLAYERS, PlayerId, PlayerSet};

/// A sheet as it is read back from its files.
struct Written {
    pages: Vec<ColorImage>,
    description: Value,
}

fn written(sheet: &Sheet) -> Written {
    let folder = tempfile::tempdir().unwrap();
    sheet.write(&folder.path().join("crew.png")).unwrap();
    let description: Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("crew.json")).unwrap()).unwrap();
    let page = |texture: &Value| {
        let image = image::open(folder.path().join(texture["image"].as_str().unwrap()))
            .unwrap()
            .into_rgba8();
        assert_eq!(
            texture["size"],
            json!({ "w": image.width(), "h": image.height() })
        );
        ColorImage::from_rgba_unmultiplied(
            [image.width() as usize, image.height() as usize],
            &image,
        )
    };
    Written {
        pages: description["textures"]
            .as_array()
            .unwrap()
            .iter()
            .map(page)
            .collect(),
        description,
    }
}

/// The atlas whose ghost is this loop.
fn atlas_with(ghost: &GhostLoop) -> Atlas {
    Atlas {
        suits: vec![ghost.player],
        rate: ghost.rate,
        seconds: Some(ghost.seconds),
        pixels: ghost.pixels,
    }
}

#[test]
fn an_exported_loop_is_seamless_and_described() {
    let export = GhostLoop {
        seconds: 2.0,
        rate: 12,
        pixels: 20,
        player: PlayerId(3),
    };
    let params = Params::default();
    let ghost = export.rounded(&params).ghost;
    assert_eq!(
        [
            ghost.hover_frequency,
            ghost.alpha_frequency,
            ghost.wave_frequency
        ],
        [1.0, 0.5, 2.0]
    );
    let written = written(&atlas_with(&export).sheet(&params, None, 1).unwrap());
    let Written { pages, description } = &written;
    let sheet = &pages[0];
    let frames = description["frames"].as_array().unwrap();
    let last = &frames.last().unwrap()["frame"];
    assert_eq!(
        (
            animation(&written, "ghost").len(),
            &description["values"]["ghost.wave_frequency"]
        ),
        (24, &json!(2.0))
    );
    assert_eq!(
        last["y"].as_u64().unwrap() + last["h"].as_u64().unwrap(),
        sheet.height() as u64
    );
    assert_eq!(
        (&frames[1]["frame"]["x"], &description["pixels_per_size"]),
        (&json!(last["w"].as_u64().unwrap() + 2), &json!(20))
    );
    assert!(sheet[(0, 0)].a() == 0 && sheet.pixels.iter().any(|pixel| pixel.a() > 120));
}

#[test]
fn durations_add_up_to_the_loop_at_any_rate() {
    let params = Params::default();
    for rate in [7, 12, 30, 50, 60] {
        let export = GhostLoop {
            seconds: 2.0,
            rate,
            pixels: 8,
            player: PlayerId(0),
        };
        let description =
            written(&atlas_with(&export).sheet(&params, None, 1).unwrap()).description;
        // The ghost's frames come first.
        let count = description["animations"]["ghost"].as_array().unwrap().len();
        let frames = &description["frames"].as_array().unwrap()[..count];
        assert_eq!(
            frames
                .iter()
                .map(|frame| frame["duration"].as_u64().unwrap())
                .sum::<u64>(),
            2_000
        );

        let bytes = export.gif(&params, None, 1, |_, _| Color32::WHITE).unwrap();
        let delays: Vec<u16> = gif::Decoder::new(&bytes[..])
            .unwrap()
            .into_iter()
            .map(|frame| frame.unwrap().delay)
            .collect();
        assert_eq!(
            (delays.len(), delays.iter().sum::<u16>()),
            (frames.len(), 200)
        );
    }
}

/// Cut out as an engine would, by the description alone.
fn animation(Written { pages, description }: &Written, name: &str) -> Vec<ColorImage> {
    let cut = |key: &Value| {
        let frame = &description["frames"][key.as_str().unwrap().parse::<usize>().unwrap()];
        assert_eq!(frame["filename"], *key);
        let [x, y, w, h] =
            ["x", "y", "w", "h"].map(|side| frame["frame"][side].as_u64().unwrap() as usize);
        pages[frame["page"].as_u64().unwrap() as usize].region_by_pixels([x, y], [w, h])
    };
    description["animations"][name]
        .as_array()
        .unwrap()
        .iter()
        .map(cut)
        .collect()
}

fn difference(a: &ColorImage, b: &ColorImage) -> u32 {
    a.as_raw()
        .iter()
        .zip(b.as_raw())
        .map(|(a, b)| u32::from(a.abs_diff(*b)))
        .sum()
}

#[test]
fn every_animation_of_an_atlas_loops_without_a_jump_and_stays_inside_its_frames() {
    let mut extreme = Params::default();
    for (key, value) in [
        ("ghost.size", 0.3),
        ("look.idle_bob", 0.5),
        ("ghost.tail_length", 0.1),
        ("ghost.rim_width", 0.0),
    ] {
        extreme.set(key, value).unwrap();
    }
    for params in [Params::default(), extreme] {
        let atlas = Atlas {
            suits: vec![PlayerId(1)],
            rate: 20,
            seconds: None,
            pixels: 32,
        };
        let sheet = written(&atlas.sheet(&params, None, 1).unwrap());
        for name in ["ghost", "idle", "walk", "body"] {
            let frames = animation(&sheet, name);
            let steps: Vec<u32> = frames
                .windows(2)
                .map(|pair| difference(&pair[0], &pair[1]))
                .collect();
            let seam = difference(&frames[0], frames.last().unwrap());
            assert!(
                seam <= steps.iter().max().map_or(0, |most| most + most / 10),
                "{name}"
            );
            assert_eq!(steps.iter().any(|&step| step > 0), name != "body");
            for frame in frames {
                let [width, height] = frame.size;
                let mut rim = (0..width)
                    .flat_map(|x| [(x, 0), (x, height - 1)])
                    .chain((0..height).flat_map(|y| [(0, y), (width - 1, y)]));
                assert!(rim.all(|at| frame[at].a() == 0), "{name}");
                // Of a ghost, only the rim can be opaque.
                let count = |is_meant: fn(&Color32) -> bool| {
                    frame.pixels.iter().filter(|pixel| is_meant(pixel)).count()
                };
                assert_eq!(
                    count(Color32::is_opaque) * 3 > count(|pixel| pixel.a() > 0),
                    name != "ghost",
                    "{name}"
                );
            }
        }
        let used = sheet.description["values"]["ghost.alpha_frequency"]
            .as_f64()
            .unwrap();
        assert!(
            (used / params.ghost.alpha_frequency - 1.0).abs() <= 0.05,
            "{used}"
        );
    }
}

#[test]
fn all_suits_keep_their_size_over_several_pages() {
    let atlas = |suits| {
        let atlas = Atlas {
            suits,
            rate: 5,
            seconds: Some(1.0),
            pixels: Atlas::USUAL_PIXELS,
        };
        written(&atlas.sheet(&Params::default(), None, 1).unwrap())
    };
    let all = atlas(PlayerSet::first(MAX_PLAYERS).iter().collect());
    assert!(
        all.pages.len() > 1
            && all
                .pages
                .iter()
                .all(|page| page.size.iter().all(|&side| side <= MAX_PAGE_SIDE))
    );
    assert_eq!(all.description["pixels_per_size"], 64);
    assert_eq!(
        all.description["meta"]["frameTags"]
            .as_array()
            .unwrap()
            .len(),
        4 * MAX_PLAYERS + 4
    );
    assert!(animation(&all, "walk") == animation(&all, "red-walk"));

    let last = PlayerId(MAX_PLAYERS as u8 - 1);
    let alone = atlas(vec![last]);
    for name in ["ghost", "idle", "walk", "body"] {
        let among_all = animation(&all, &format!("{}-{name}", last.name().to_lowercase()));
        assert!(
            among_all == animation(&alone, name) && among_all != animation(&all, name),
            "{name}"
        );
    }
}
