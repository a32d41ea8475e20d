//! Tests of the branches that an edit makes of a run.

use super::*;

fn rules(change: impl FnOnce(&mut Params)) -> Edit {
    Edit::Rules(setup("skeld", 0, change).params)
}

/// The original played to its end, and a fork of it.
fn forked(seed: u64, tick: Tick, edit: Edit) -> [Run; 2] {
    let mut fork = run_to(seed, u32::MAX);
    let original = fork.edit(tick, edit, None).unwrap().unwrap();
    fork.wait_for(Tick::NEVER).unwrap();
    [original, fork]
}

#[test]
fn a_fork_with_no_change_or_one_that_never_matters_has_the_originals_hash() {
    for (seed, tick) in [(1, 0), (2, 700), (3, 3_600), (4, 4_001)] {
        let same_map = Edit::Level(Arc::new(bundled("skeld")));
        for edit in [
            rules(|_| {}),
            same_map,
            rules(|rules| rules.game.time_limit = 1_100.0),
        ] {
            let [original, fork] = forked(seed, Tick(tick), edit);
            assert_eq!(
                original.game().unwrap().summary(),
                fork.game().unwrap().summary(),
                "seed {seed}"
            );
            assert_eq!(original.history().first_divergence(fork.history()), None);
        }
    }
}

#[test]
fn runs_diverge_at_the_first_decision_that_differs_and_not_before() {
    let [original, fork] = forked(1, Tick(900), radius(12.0));
    assert_eq!(
        original.game().unwrap().summary(),
        Some(finish(&setup("skeld", 1, |_| {})))
    );
    let divergence = original.history().first_divergence(fork.history()).unwrap();
    let [ours, theirs] =
        [&original, &fork].map(|run| divergence.decision(run.history()).unwrap().winner().choice);
    assert!(divergence.tick >= Tick(900) && ours != theirs);
    for player in PlayerSet::first(8).iter() {
        assert_eq!(
            original.history().at(divergence.tick).places(player),
            fork.history().at(divergence.tick).places(player)
        );
    }
}

#[test]
fn timing_alone_does_not_make_two_statements_differ() {
    // A later round would be played otherwise, so the games stop at their first verdict.
    let [original, fork] = [15.0, 15.1].map(|seconds| {
        let mut run = Run::new(&setup("skeld", 1, |rules| {
            rules.meeting.discussion = seconds
        }))
        .unwrap();
        while !run
            .history()
            .events()
            .iter()
            .any(|event| matches!(event.kind, EventKind::Verdict { .. }))
        {
            run.wait_for(run.history().last().plus(30)).unwrap();
        }
        run
    });
    assert_ne!(original.history().events(), fork.history().events());
    assert_eq!(
        original.history().first_other_statement(fork.history()),
        None
    );
}
