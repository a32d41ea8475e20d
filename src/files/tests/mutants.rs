//! Files with random damage are read or refused; what is read can be played and checked.

use std::path::Path;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::files::{Document, FileError, open, read_foreign};
use crate::game::Setup;
use crate::map::{Level, make_playable, problems};
use crate::params::Params;

const NUMBERS: [&str; 12] = [
    "0",
    "-1",
    "0.0001",
    "3",
    "12.5",
    "99999",
    "-100000",
    "1e-300",
    "1e308",
    "NaN",
    "4294967295",
    "2147483649",
];

/// `GHOSTLIGHT_MONKEY_SEED` sets the tests that use it on another course.
pub fn random_source(test_seed: u64) -> Pcg64Mcg {
    let course = std::env::var("GHOSTLIGHT_MONKEY_SEED").map_or(0, |seed| seed.parse().unwrap());
    Pcg64Mcg::seed_from_u64(test_seed + 100 * course)
}

/// Mostly swaps a number, which keeps the syntax whole; otherwise drops, repeats or cuts a line.
pub fn mutant(text: &str, random: &mut Pcg64Mcg) -> String {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    for _ in 0..random.random_range(1..4) {
        let index = random.random_range(0..lines.len());
        let line = lines[index].clone();
        let starts: Vec<usize> = line
            .match_indices(|c: char| c.is_ascii_digit())
            .map(|(at, _)| at)
            .filter(|&at| line[..at].ends_with([' ', '(', '[', '"']))
            .collect();
        lines[index] = match random.random_range(0..8) {
            0 => String::new(),
            1 => line.repeat(2),
            2 => line
                .chars()
                .take(random.random_range(0..=line.len()))
                .collect(),
            _ if starts.is_empty() => line,
            _ => {
                let (before, rest) = line.split_at(starts[random.random_range(0..starts.len())]);
                format!(
                    "{before}{}{}",
                    NUMBERS[random.random_range(0..NUMBERS.len())],
                    rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.')
                )
            }
        };
    }
    lines.join("\n")
}

fn import(path: &Path) -> Result<Document, FileError> {
    let imported = read_foreign(path)?.convert(Some(10.0), &Default::default())?;
    Ok(Document::Map(imported.level.into()))
}

fn play(level: Level, mut params: Params) {
    params.game.time_limit = 12.0;
    problems(&level);
    if level.play_area.check_playable().is_ok() {
        assert!(Setup::new(level, params, 1).play(|_, _| {}).unwrap().ticks <= 720);
    }
}

#[test]
fn no_mutated_map_preset_or_layout_panics_or_hangs() {
    let folder = tempfile::tempdir().unwrap();
    let mut random = random_source(1);
    for sample in [
        "tests/formats/map-1.ron",
        "tests/formats/preset-1.ron",
        "tests/formats/layout-1.ron",
        "tests/formats/traced.json",
    ] {
        let text = std::fs::read_to_string(sample).unwrap();
        let path = folder.path().join(Path::new(sample).file_name().unwrap());
        let mut read = 0;
        for _ in 0..120 {
            std::fs::write(&path, mutant(&text, &mut random)).unwrap();
            match open(&path).or_else(|_| import(&path)) {
                Ok(Document::Map(level)) => play(*level, Params::default()),
                Ok(Document::Preset(params)) => {
                    play(crate::map::tests::bundled("vision-lab"), *params)
                }
                Ok(_) => {}
                Err(_) => continue,
            }
            read += 1;
        }
        assert!((10..115).contains(&read), "{sample}: {read} were read");
    }
}

#[test]
fn no_mutated_tile_map_or_ldtk_project_panics_or_hangs() {
    let folder = tempfile::tempdir().unwrap();
    let mut random = random_source(2);
    for sample in ["tiles.tmx", "levels.ldtk", "tiled-export-1.tmj"] {
        let text = std::fs::read_to_string(Path::new("tests/formats").join(sample)).unwrap();
        let path = folder.path().join(sample);
        let mut read = 0;
        for _ in 0..40 {
            std::fs::write(&path, mutant(&text, &mut random)).unwrap();
            if let Ok(Document::Map(level)) = import(&path) {
                play(
                    make_playable(&level).map_or(*level, |completed| completed.level),
                    Params::default(),
                );
                read += 1;
            }
        }
        assert!((1..40).contains(&read), "{sample}: {read} were read");
    }
}

#[test]
fn deep_nesting_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let layout = r#"(kind: "layout", version: 1, dock: "#.to_owned()
        + &"beside(share: 0.5, left: ".repeat(100_000);
    let groups =
        r#"<map orientation="orthogonal" width="9" height="9" tilewidth="8" tileheight="8">"#
            .to_owned()
            + &"<group>".repeat(100_000)
            + &"</group>".repeat(100_000)
            + "</map>";
    for (name, text) in [
        ("a.ron", "(a:".repeat(100_000)),
        ("b.ron", layout),
        ("c.json", "{\"a\":".repeat(100_000)),
        ("d.tmx", groups),
        ("e.ron", "(".repeat(100_000)),
    ] {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        assert!(
            open(&path).is_err()
                && read_foreign(&path)
                    .and_then(|file| file.convert(None, &Default::default()))
                    .is_err(),
            "{name}"
        );
    }
}
