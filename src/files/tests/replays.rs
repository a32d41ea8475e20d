//! Replaying and forking a run that was read from a recording.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::recordings::{bytes, edited, frozen_recordings, mutate, repack, unpack};
use crate::files::recording::{decode, encode};
use crate::game::tests::{radius, run_to};
use crate::game::{Bookmark, Difference, Run};
use crate::params::Params;
use crate::sim::tests::GREEN;
use crate::sim::{Edit, EditError, Event, EventKind, Tick};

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
                && ours.reasoning(GREEN).unwrap().prior.posterior()
                    == theirs.reasoning(GREEN).unwrap().prior.posterior()
        );
    }
    for run in [&mut run, &mut loaded.run] {
        run.wait_for(Tick::NEVER).unwrap();
    }
    assert_eq!(run.history().first_difference(loaded.run.history()), None);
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
            assert_eq!(
                past.reasoning(player).unwrap().temperament,
                before.reasoning(player).unwrap().temperament
            );
            assert_eq!(past.suspicions(player), before.suspicions(player));

            let now = history.at(tick);
            let explained = now
                .reasoning(player)
                .unwrap()
                .prior
                .replayed(now.evidence(player), None)
                .suspicion();
            assert_eq!(now.suspicion(player), &explained);
            assert_ne!(
                now.reasoning(player).unwrap().temperament,
                before.reasoning(player).unwrap().temperament
            );
        }
    }
}
