//! Writing recordings and reading them: sizes, limits, refusals and frozen files. The helpers here
//! also serve `replays` and the window's monkey.

use std::io::{Read, Write};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::Value;

use crate::files::recording::{Recording, decode, encode};
use crate::game::Run;
use crate::game::tests::{radius, run_to};
use crate::geom::pt;
use crate::map::Level;
use crate::map::tests::line;
use crate::params::Params;
use crate::sim::tests::{GREEN, SKELD};
use crate::sim::{Edit, Intervention, Tick};

pub fn bytes(run: &Run) -> Vec<u8> {
    encode(run, "", &[], &Params::default()).unwrap()
}

fn pack(text: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(text).unwrap();
    packer.finish().unwrap()
}

/// The header and the body of a recording, as JSON.
pub fn unpack(bytes: &[u8]) -> [Value; 2] {
    let mut text = String::new();
    flate2::read::GzDecoder::new(bytes)
        .read_to_string(&mut text)
        .unwrap();
    text.trim()
        .split_once('\n')
        .map(|lines| <[&str; 2]>::from(lines).map(|line| serde_json::from_str(line).unwrap()))
        .unwrap()
}

pub fn repack([header, body]: &[Value; 2]) -> Vec<u8> {
    pack(format!("{header}\n{body}\n").as_bytes())
}

/// A run in which a rule was changed, a wall added and a player killed.
pub fn edited(until: u32) -> Run {
    let mut run = run_to(1, 200);
    let mut walled = (*SKELD.map).clone();
    walled
        .walls
        .push(line("new", pt(30.0, -6.0), pt(31.0, 6.0)));
    run.edit(Tick(50), radius(8.0), None).unwrap();
    for (tick, edit) in [
        (90, Edit::Level(Level::compile(walled).unwrap().into())),
        (95, Edit::Intervene(Intervention::Kill(GREEN))),
    ] {
        run.wait_for(Tick(tick)).unwrap();
        run.edit(Tick(tick), edit, None).unwrap();
    }
    run.wait_for(Tick(until)).unwrap();
    run
}

#[test]
fn a_default_game_takes_at_most_a_megabyte() {
    for seed in 0..4 {
        let packed = bytes(&run_to(seed, u32::MAX));
        assert!(
            packed.len() <= 1_000_000,
            "seed {seed}: {} bytes",
            packed.len()
        );
        assert_eq!(
            decode(&packed).unwrap().run.replay().unwrap().difference,
            None
        );
    }
}

#[test]
fn a_bad_recording_is_refused_with_the_cause() {
    let whole = bytes(&run_to(1, 60));
    let changed = |part: usize, pointer: &str, value: Value| {
        let mut parts = unpack(&whole);
        *parts[part].pointer_mut(pointer).unwrap() = value;
        repack(&parts)
    };
    let mut flipped = whole.clone();
    flipped[whole.len() - 6] ^= 1;
    for (bytes, cause) in [
        (whole[..whole.len() / 2].to_vec(), "cut off"),
        (whole[..whole.len() - 1].to_vec(), "cut off"),
        (flipped, "damaged"),
        (pack(b"some text\n"), "not a Ghostlight recording"),
        (
            pack(&vec![b' '; 1 << 20]).repeat(65),
            "size limit of 64 MiB",
        ),
        (changed(0, "/version", 4.into()), "version 4 is newer"),
        (changed(1, "/run/last", 61.into()), "incomplete"),
        (
            changed(1, "/run/events/0/impostors/0", "Coral".into()),
            "`Coral` is not a player in this game",
        ),
        (
            changed(1, "/run/boards/0/1/closed", serde_json::json!([200])),
            "not on its map",
        ),
    ] {
        let said = decode(&bytes).err().unwrap().cause;
        assert!(said.contains(cause), "{cause}: {said}");
    }
}

#[test]
fn a_recording_past_a_limit_is_refused_as_that_and_not_as_damaged() {
    let whole = bytes(&run_to(1, 60));
    let empty_map = serde_json::json!({ "kind": "map", "version": 1 });
    let mut large_map = empty_map.clone();
    large_map["walls"] = serde_json::json!([{ "id": "long", "points": vec![[0, 0]; 45_455] }]);
    for (key, versions, limit) in [
        ("maps", vec![empty_map; 1_001], "1,000 versions of its map"),
        (
            "maps",
            vec![large_map; 11],
            "1,000 versions of its map, with 500,000 vertices",
        ),
        (
            "params",
            vec![serde_json::json!({}); 100_001],
            "100,000 versions of its parameters",
        ),
    ] {
        let mut parts = unpack(&whole);
        parts[1][key] = versions.into();
        let said = decode(&repack(&parts)).err().unwrap().cause;
        assert!(
            said.starts_with(&format!("the game is past the limit of {limit}")),
            "{said}"
        );
    }
}

/// Changes one value, chosen by a random walk down from the root so that the rare parts get their turn.
pub fn mutate(value: &mut Value, random: &mut Pcg64Mcg) {
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            let index = random.random_range(0..fields.len());
            mutate(fields.values_mut().nth(index).unwrap(), random);
        }
        Value::Array(items) if !items.is_empty() => {
            match (
                random.random_range(0..items.len()),
                random.random_range(0..12),
            ) {
                (index, 0) => _ = items.remove(index),
                (index, 1) => items.push(items[index].clone()),
                (_, 2) => items.clear(),
                (index, _) => mutate(&mut items[index], random),
            }
        }
        Value::Number(number) if number.is_f64() => {
            *value = [0.0, -1.0, 1e-300, 99_999.0, 1e38][random.random_range(0..5)].into()
        }
        Value::Number(_) => {
            *value = [0, 1, 7, 40, 255, 65_535, u32::MAX][random.random_range(0..7)].into()
        }
        Value::Bool(switch) => *switch ^= true,
        _ => {
            *value = ["", "Red", "White", "alive", "impostor", "skip", "tasks"]
                [random.random_range(0..7)]
            .into()
        }
    }
}

#[test]
fn a_frozen_recording_keeps_every_field() {
    fn assert_within(old: &Value, new: &Value, path: &str) {
        match old {
            Value::Object(fields) => {
                let is_retired = |key: &str| {
                    crate::params::RETIRED
                        .iter()
                        .any(|own| own.tunable.key == key)
                };
                for (key, old) in fields.iter().filter(|(key, _)| !is_retired(key)) {
                    assert_within(old, &new[key], &format!("{path}/{key}"));
                }
            }
            Value::Array(items) => {
                assert_eq!(Some(items.len()), new.as_array().map(Vec::len), "{path}");
                for (index, old) in items.iter().enumerate() {
                    assert_within(old, &new[index], path);
                }
            }
            _ => assert_eq!(old, new, "{path}"),
        }
    }
    for (name, frozen) in frozen_recordings() {
        let Recording {
            run,
            name: title,
            bookmarks,
            looks,
        } = decode(&frozen).unwrap();
        assert_within(
            &unpack(&frozen)[1],
            &unpack(&encode(&run, &title, &bookmarks, &looks).unwrap())[1],
            &name,
        );
    }
}

/// The name and the bytes of each recording in `tests/formats`.
pub fn frozen_recordings() -> Vec<(String, Vec<u8>)> {
    let mut recordings = Vec::new();
    for entry in std::fs::read_dir("tests/formats").unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "glr") {
            recordings.push((
                path.file_stem().unwrap().display().to_string(),
                std::fs::read(path).unwrap(),
            ));
        }
    }
    assert!(recordings.len() > 10);
    recordings
}

fn assert_opens_again(params: Params, seed: u64) {
    let changed: Vec<_> = params
        .differences(&Params::default())
        .map(|own| format!("{}={}", own.key, own.get(&params)))
        .collect();
    let mut run = Run::new(&crate::game::Setup::new(
        SKELD.clone(),
        params.clone(),
        seed,
    ))
    .unwrap();
    run.wait_for(Tick::NEVER).unwrap();
    let opened = encode(&run, "", &[], &params).map_err(|error| error.to_string());
    let opened = opened.and_then(|bytes| decode(&bytes).map_err(|error| error.cause));
    let last = opened.map(|recording| recording.run.history().last());
    assert_eq!(
        last,
        Ok(run.history().last()),
        "seed {seed} with {changed:?}"
    );
}

#[test]
fn a_game_with_no_sabotage_cooldown_is_recorded() {
    let mut params = Params::default();
    params.sabotage.cooldown = 0.0;
    assert_opens_again(params, 11);
}

/// `RANGE_CASES=2000 cargo test --release ends_of_the_ranges` tries more.
#[test]
fn games_at_the_ends_of_the_ranges_are_recorded_and_open_again() {
    let cases = std::env::var("RANGE_CASES").map_or(24, |cases| cases.parse().unwrap());
    for seed in 0..cases {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let mut params = Params::default();
        // From a few values at an end to all of them.
        let share = [0.15, 0.5, 1.0][seed as usize % 3];
        for tunable in crate::params::TUNABLES {
            let range = tunable.domain.range();
            if random.random_bool(share) {
                tunable.set_nearest(
                    &mut params,
                    if random.random() {
                        range.min
                    } else {
                        range.max
                    },
                );
            }
        }
        assert_opens_again(params, seed);
    }
}
