use std::io::{Read, Write};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::Value;

use crate::files::recording::{Recording, decode, encode};
use crate::game::tests::{radius, run_to};
use crate::game::{Bookmark, Difference, Run};
use crate::geom::pt;
use crate::map::Level;
use crate::map::tests::line;
use crate::params::Params;
use crate::sim::tests::{GREEN, SKELD};
use crate::sim::{Edit, EditError, Event, EventKind, Intervention, Tick};

pub fn bytes(run: &Run) -> Vec<u8> {
    encode(run, "", &[], &Params::default()).unwrap()
}

fn pack(text: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(text).unwrap();
    packer.finish().unwrap()
}

/// The header and the body.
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

/// With a rule, a wall and a kill.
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
fn a_saved_and_reloaded_run_shows_the_same_past_and_goes_on_identically() {
    let mut run = edited(2_000);
    let marks = [Bookmark {
        tick: Tick(7),
        name: "тут".to_owned(),
    }];
    let mut loaded = decode(&encode(&run, "named", &marks, &Params::default()).unwrap()).unwrap();
    assert!(loaded.run.game().is_none() && loaded.name == "named" && loaded.bookmarks == marks);
    assert_eq!(run.history().first_difference(loaded.run.history()), None);
    for tick in [49, 50, 90].map(Tick) {
        let [ours, theirs] = [&run, &loaded.run].map(|run| run.history().at(tick));
        assert!(
            ours.rules == theirs.rules
                && ours.level.map == theirs.level.map
                && ours.prior(GREEN).posterior() == theirs.prior(GREEN).posterior()
        );
    }
    for run in [&mut run, &mut loaded.run] {
        run.wait_for(Tick::NEVER).unwrap();
    }
    assert_eq!(run.history().first_difference(loaded.run.history()), None);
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
fn a_recording_from_other_rules_opens_and_cannot_be_changed_from_its_first_difference_on() {
    let mut parts = unpack(&bytes(&run_to(1, 900)));
    parts[1]["params"][0]["game.walk_speed"] = 4.5.into();
    let mut run = decode(&repack(&parts)).unwrap().run;
    assert_eq!(
        run.history().first_difference(run_to(1, 900).history()),
        None
    );
    assert_eq!(
        run.replay().unwrap().difference,
        Some(Difference {
            tick: Tick(1),
            what: "a position"
        })
    );
    assert_eq!(
        run.edit(Tick(300), radius(8.0), None).err(),
        Some(EditError::Outdated(Tick(1)))
    );
    assert!(run.wait_for(Tick(901)).is_err() && run.history().last() == Tick(900));
    assert!(run.edit(Tick(0), radius(8.0), None).unwrap().is_some());
    run.wait_for(Tick(901)).unwrap();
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
        (changed(0, "/version", 3.into()), "version 3 is newer"),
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
fn a_mutated_recording_never_panics_in_replay() {
    let parts = unpack(&bytes(&edited(120)));
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let opened = (0..150).filter_map(|_| {
        let mut parts = parts.clone();
        mutate(&mut parts[1]["run"], &mut random);
        decode(&repack(&parts)).ok()
    });
    let differing = opened
        .filter(|recording| recording.run.replay().unwrap().difference.is_some())
        .count();
    assert!(differing > 5, "{differing}");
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

fn frozen_recordings() -> Vec<(String, Vec<u8>)> {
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

#[test]
fn every_frozen_recording_replays_and_can_be_forked_up_to_its_first_task_through_glass() {
    for (name, frozen) in frozen_recordings() {
        let mut run = decode(&frozen).unwrap().run;
        if name == "recording-2-behind-glass" {
            assert_eq!(
                run.edit(Tick(1), radius(8.0), None).err(),
                Some(crate::sim::EditError::Outdated(Tick(0)))
            );
            continue;
        }
        let through_glass = (name == "recording-1-full-lobby").then_some(Tick(2186));
        assert_eq!(
            run.replay().unwrap().difference.map(|own| own.tick),
            through_glass,
            "{name}"
        );

        let tick = Tick(through_glass.unwrap_or(run.history().last()).0 / 3);
        let original = run.edit(tick, radius(8.0), None).unwrap().unwrap();
        for player in run.history().at(tick).outside_seats().iter() {
            run.dismiss(player).unwrap();
        }
        run.wait_for(tick.plus(300)).unwrap();
        assert_eq!(
            original
                .history()
                .first_difference(run.history())
                .unwrap()
                .tick,
            tick,
            "{name}"
        );
    }
}

/// A game whose stored parameters give agents that think and choose otherwise than those that played it.
fn recorded_by_other_agents() -> Run {
    let mut parts = unpack(&bytes(&run_to(1, u32::MAX)));
    parts[1]["params"][0]["agents.crew"] = "random".into();
    parts[1]["params"][0]["agents.temperament"] = 0.3.into();
    parts[1]["params"][0]["agents.inertia"] = 0.0.into();
    decode(&repack(&parts)).unwrap().run
}

#[test]
fn a_recording_replays_from_its_choices_whatever_todays_agents_would_choose() {
    let recorded = recorded_by_other_agents();
    let mut todays = Run::new(recorded.setup()).unwrap();
    todays.wait_for(Tick::NEVER).unwrap();
    assert!(
        todays
            .history()
            .first_divergence(recorded.history())
            .is_some()
    );

    let replay = recorded.replay().unwrap();
    assert_eq!(replay.difference, None);
    assert_eq!(
        replay.game.summary(),
        run_to(1, u32::MAX).game().unwrap().summary()
    );
}

#[test]
fn a_fork_keeps_the_recorded_past_and_todays_agents_play_on_from_it() {
    let mut run = recorded_by_other_agents();
    let is_verdict = |event: &&Event| matches!(event.kind, EventKind::Verdict { .. });
    let tick = run
        .history()
        .events()
        .iter()
        .find(is_verdict)
        .unwrap()
        .tick
        .plus(5);
    let original = run
        .edit(tick, Edit::Rules(run.setup().params.clone()), None)
        .unwrap()
        .unwrap();
    run.wait_for(Tick::NEVER).unwrap();
    assert!(
        original
            .history()
            .first_divergence(run.history())
            .unwrap()
            .tick
            >= tick
    );

    let reopened = decode(&bytes(&run)).unwrap().run;
    assert_eq!(reopened.replay().unwrap().difference, None);
    let before = original.history().at(tick.plus(-1));
    for history in [run.history(), reopened.history()] {
        for player in before.game_state.everyone().iter() {
            let past = history.at(before.tick);
            assert_eq!(past.evidence(player), before.evidence(player));
            assert_eq!(past.temperament(player), before.temperament(player));
            assert_eq!(past.suspicions(player), before.suspicions(player));

            let now = history.at(tick);
            let explained = now
                .prior(player)
                .replayed(now.evidence(player), None)
                .suspicion();
            assert_eq!(now.suspicion(player), &explained);
            assert_ne!(now.temperament(player), before.temperament(player));
        }
    }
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
